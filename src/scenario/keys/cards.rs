//! The keys under `[cards.KEY]`.

use super::MAX_AWARD;
use super::axes::{COLUMN, TURN};
use super::sides::{FIGURES, QUALITY};
use crate::form::Fallback::{Absent, Flag, Required, Whole, Word};
use crate::form::{Key, Shape};
use crate::scenario::{MAX_CARDS, MAX_COUNTERS};

const KINDS: &[&str] =
    &["spy", "disaster", "supply", "reinforcement", "detachment", "morale", "spirits", "secret_points"];
const REINFORCEMENT: &[&str] = &["reinforcement"];

pub(super) const CARD: &[Key] = &[
    Key::new("kind", Shape::Word(KINDS), Required("kind = \"spy\""), "What the card does."),
    Key::new("count", Shape::Whole(0, MAX_CARDS as i64), Whole(1), "How many copies the deck holds."),
    Key::new("column", COLUMN, Absent("the drawer's choice"), "Where it acts.").only_for(&[
        "supply",
        "detachment",
        "morale",
    ]),
    Key::new("victim", Shape::Word(&["enemy", "drawer", "both"]), Word("enemy"), "Who suffers.")
        .only_for(&["disaster"]),
    Key::new("percent", Shape::Whole(1, 100), Whole(10), "The figures lost, rounded up.")
        .only_for(&["disaster", "supply"]),
    Key::new("counters", Shape::Whole(1, MAX_COUNTERS as i64), Whole(3), "The fewest combat counters that go hungry.")
        .only_for(&["supply"]),
    Key::new("phony", Shape::Flag, Flag(false), "Whether the counter is a phony.")
        .only_for(&["reinforcement", "detachment"]),
    Key::new("turn", TURN, Absent("the turn of the draw"), "The line that the counter arrives on.")
        .only_for(REINFORCEMENT),
    Key::new("figures", FIGURES, Absent("as the drawer's most numerous ground force"), "The counter's figures.")
        .only_for(REINFORCEMENT),
    Key::new("quality", QUALITY, Absent("as the drawer's most numerous ground force"), "The counter's quality.")
        .only_for(REINFORCEMENT),
    Key::new("levels", Shape::Whole(-20, 20), Whole(1), "Tenths of quality, up or down.").only_for(&["morale"]),
    Key::new("points", Shape::Whole(1, MAX_AWARD), Whole(1), "What it is worth at the end.")
        .only_for(&["secret_points"]),
];
