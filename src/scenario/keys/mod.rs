//! Every key of a scenario file: the one table behind checking, paths, suggestions and the JSON Schema.

mod axes;
mod cards;
mod rules;
mod sides;
mod terrain;

use super::{MAX_CARDS, MAX_COLUMNS, MAX_PLAYERS, MAX_TURNS, battles};
use crate::form::Fallback::{Derived, Empty, Number, Required, Whole, Word};
use crate::form::{Key, Scope, Shape, Value};
use axes::{COLUMNS, TURNS};

pub(super) use axes::SIDES;
pub(crate) use sides::STANDARD_SHIFT;
pub(super) use terrain::OPEN_GROUND;

/// The newest format that this version reads, and the one that it writes.
pub(super) const FORMAT: i64 = 1;

/// Bounds that keep every sum of points far inside an `i32`.
const MAX_AWARD: i64 = 1000;
const MAX_POINTS: i64 = 10_000_000;

const SHARE: Shape = Shape::Number(0.0, 1.0);

pub(super) static SCENARIO: Shape = Shape::Table(&[
    Key::new("format", Shape::Whole(FORMAT, FORMAT), Required("format = 1"), "The version of this file format."),
    Key::new("name", Shape::Text, Required("name = \"My campaign\""), "The scenario's title."),
    Key::new("matrix", Shape::Table(MATRIX), Required("[matrix]"), "The turns and theatres [2.1]."),
    Key::new("victory", Shape::Table(VICTORY), Empty, "How the campaign is won [4.1]."),
    Key::new("rules", Shape::Table(rules::RULES), Empty, "Readings, and the switches of the optional rules."),
    Key::new("battle", Shape::Open(battles::resolve), Empty, "The battle model and its parameters."),
    Key::new(
        "sides",
        Shape::Named { noun: "side", entry: &Shape::Table(sides::SIDE), least: 2, most: MAX_PLAYERS },
        Required("[sides.blue]"),
        "Two sides, or more in two coalitions.",
    ),
    Key::new("terrain", Shape::Table(terrain::TERRAIN), Empty, "Battlefields, and where they lie [2.2]."),
    Key::new(
        "cards",
        Shape::Named { noun: "card", entry: &Shape::Table(cards::CARD), least: 0, most: MAX_CARDS },
        Empty,
        "The event cards [10].",
    ),
]);

const MATRIX: &[Key] = &[
    Key::new("turns", Shape::Whole(1, MAX_TURNS as i64), Required("turns = 10"), "How many lines the matrix has."),
    Key::new(
        "columns",
        Shape::List { item: &Shape::Text, least: 1, most: MAX_COLUMNS, distinct: true },
        Required("columns = [\"West\", \"Center\", \"East\"]"),
        "The theatres, from left to right.",
    ),
    Key::new(
        "order",
        axes::SOME_COLUMNS,
        Derived("as written", axes::all_columns),
        "Every column, in the order in which they are resolved [5.3].",
    ),
    Key::new(
        "key_boxes",
        Shape::Per(&TURNS, &Shape::Per(&COLUMNS, &Shape::Whole(-MAX_AWARD, MAX_AWARD))),
        Derived("all 0", |scope| axes::grid(scope, 0.into())),
        "A row for each turn, of modifiers to the points won in each box [5.2.1].",
    ),
];

const VICTORY: &[Key] = &[
    Key::new(
        "target",
        Shape::Whole(1, MAX_POINTS),
        Derived("half the boxes, plus 1", standard_target),
        "The points that win at once, for a side that is ahead.",
    ),
    Key::new("margin", Shape::Whole(1, MAX_POINTS), Whole(3), "The lead that wins after the last turn."),
    Key::new(
        "check",
        Shape::Word(&["box", "turn"]),
        Word("box"),
        "When the target is tested: after each box, or each turn.",
    ),
    Key::new(
        "minimum_activity",
        SHARE,
        Number(0.0),
        "A drawn battle scores nothing if less than this share of its figures was lost [4.2.4].",
    ),
];

fn standard_target(scope: &Scope) -> Value {
    axes::size(scope).map_or(Value::Missing, |(turns, width)| (turns * width / 2 + 1).into())
}

/// Whether writing its rule's data turns on the switch at this path.
pub(super) fn is_implied(switch: &str) -> bool {
    let key = switch.split('.').try_fold((SCENARIO, Empty), |(shape, _), name| match shape {
        Shape::Table(keys) => keys.iter().find(|key| key.name == name).map(|key| (key.shape, key.fallback)),
        _ => None,
    });
    matches!(key, Some((_, Derived(..))))
}
