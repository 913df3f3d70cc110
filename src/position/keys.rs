//! The keys of a position file. What their values may be in one scenario is for `read` to say.

use crate::form::Fallback::{Absent, Empty, Flag, Required, Whole, Word};
use crate::form::{Key, Shape};
use crate::scenario::{MAX_CARDS, MAX_COLUMNS, MAX_COUNTERS, MAX_FIGURES, MAX_PLAYERS, MAX_TURNS};

pub(super) const FORMAT: i64 = 1;

const MAX_BOXES: usize = MAX_TURNS * MAX_COLUMNS;
const FIGURES: Shape = Shape::Whole(0, MAX_FIGURES as i64);
const COUNTERS: Shape = Shape::Whole(0, MAX_COUNTERS as i64);
const BOXES: Shape = Shape::List { item: &Shape::Text, least: 0, most: MAX_BOXES, distinct: true };
const CARDS: Shape = Shape::List { item: &Shape::Text, least: 0, most: MAX_CARDS, distinct: false };
const ROWS: Shape = Shape::List { item: &Shape::Table(ROW), least: 0, most: MAX_COUNTERS, distinct: false };
const BACKS: Shape = Shape::Named { noun: "box", entry: &COUNTERS, least: 0, most: MAX_BOXES };
const FIELDS: Shape = Shape::List { item: &Shape::Text, least: 0, most: MAX_COLUMNS, distinct: false };

pub(super) const POSITION: Shape = Shape::Table(&[
    Key::new("format", Shape::Whole(FORMAT, FORMAT), Required("format = 1"), "The version of this file's format."),
    Key::new("turn", Shape::Whole(1, MAX_TURNS as i64 + 1), Required("turn = 5"), "The turn about to be played."),
    Key::new("stage", Shape::Word(&["start", "orders"]), Word("start"), "How far into the turn it is."),
    Key::new("known_to", Shape::Text, Absent("everything is given"), "The side whose knowledge this is."),
    Key::new("played", CARDS, Empty, "The cards that are used up."),
    Key::new("revealed", BOXES, Empty, "The battlefields that invaders have seen."),
    Key::new(
        "battlefields",
        Shape::Named { noun: "turn", entry: &FIELDS, least: 0, most: MAX_TURNS },
        Empty,
        "For each turn, the battlefield of each column.",
    ),
    Key::new(
        "sides",
        Shape::Named { noun: "side", entry: &Shape::Table(SIDE), least: 0, most: MAX_PLAYERS },
        Required("[sides.blue]"),
        "How each side stands.",
    ),
]);

const SIDE: &[Key] = &[
    Key::new("points", Shape::Number(0.0, 1e6), Required("points = 7"), "Its victory points, without secret ones."),
    Key::new("switched", Shape::Flag, Flag(false), "Whether it is now in the other coalition."),
    Key::new("counters", ROWS, Empty, "Its counters on the matrix; of a hidden side, those that have been seen."),
    Key::new("lost", ROWS, Empty, "Its counters that have been seen to leave the game."),
    Key::new("face_down", BACKS, Absent("none"), "How many ground counters a hidden side has in each box."),
    Key::new("face_down_naval", BACKS, Absent("none"), "The same for naval counters."),
    Key::new("cards", CARDS, Empty, "The cards that it holds."),
    Key::new("played", CARDS, Empty, "The cards that it has used up unseen."),
    Key::new("cards_held", Shape::Whole(0, MAX_CARDS as i64), Absent("as in `cards`"), "How many a hidden side holds."),
    Key::new("reinforcements", COUNTERS, Absent("as few as need be"), "The counters that cards brought a hidden side."),
    Key::new("replacements", Shape::Whole(0, 100 * MAX_FIGURES as i64), Absent("all"), "What is left in its pool."),
    Key::new(
        "shortages",
        Shape::List { item: &Shape::Table(SHORTAGE), least: 0, most: MAX_CARDS, distinct: false },
        Empty,
        "Its supply cards that are about to take effect.",
    ),
];

const ROW: &[Key] = &[
    Key::new("box", Shape::Text, Absent("not known"), "Where they are."),
    Key::new("force", Shape::Text, Absent("a secret"), "Which force they are of."),
    Key::new("kind", Shape::Word(&["combat", "general", "phony"]), Word("combat"), "In a secret army, what they are."),
    Key::new("naval", Shape::Flag, Flag(false), "In a secret army, whether they are naval."),
    Key::new("count", COUNTERS, Whole(1), "How many counters are alike."),
    Key::new("figures", FIGURES, Absent("full strength"), "The figures in each."),
    Key::new("pursuers", FIGURES, Absent("in proportion"), "How many of those pursue."),
    Key::new("quality", Shape::Number(0.1, 1000.0), Absent("the force's"), "Their quality."),
    Key::new("first_seen", FIGURES, Absent("as now"), "In a secret army, their figures when first seen."),
    Key::new("seen", Shape::Flag, Flag(false), "Whether the other sides know that they are in this box."),
    Key::new("turned_up", Shape::Flag, Flag(false), "Whether scouts or a spy have turned them face up this turn."),
    Key::new("seen_in", BOXES, Empty, "The boxes that the other sides know each to be in one of."),
];

const SHORTAGE: &[Key] = &[
    Key::new("column", Shape::Text, Required("column = \"Center\""), "Where it will be felt."),
    Key::new("card", Shape::Text, Absent("the deck's first supply card"), "Which card it is."),
];
