//! The things that one part of a file defines and other parts refer to.

use super::OPEN_GROUND;
use crate::form::{Axis, Naming, Node, Scope, Shape, Value, find};
use crate::scenario::{MAX_COLUMNS, MAX_TURNS};

pub(super) const TURNS: Axis =
    Axis { noun: "turn", naming: Naming::Number, members: |scope| turns(scope).map(numbers) };
pub(super) const COLUMNS: Axis = Axis { noun: "column", naming: Naming::NameOrNumber, members: columns };
pub(super) const GAPS: Axis = Axis {
    noun: "gap between columns",
    naming: Naming::Number,
    members: |scope| columns(scope).map(|columns| numbers(columns.len() - 1)),
};
pub(in crate::scenario) const SIDES: Axis = Axis {
    noun: "side",
    naming: Naming::Name,
    members: |scope| names(&scope.root["sides"]).filter(|all| all.len() > 1),
};
pub(super) const NATIONS: Axis =
    Axis { noun: "nation", naming: Naming::Name, members: |scope| names(&scope.ancestor(2)["nations"]) };
pub(super) const FIELDS: Axis = Axis { noun: "battlefield", naming: Naming::Name, members: fields };
/// The same, or "" for one that is to be drawn.
pub(super) const FIELDS_OR_BLANK: Axis =
    Axis { members: |scope| Some([fields(scope)?, vec![String::new()]].concat()), ..FIELDS };

pub(super) const TURN: Shape = Shape::Member(&TURNS);
pub(super) const COLUMN: Shape = Shape::Member(&COLUMNS);
pub(super) const SIDE: Shape = Shape::Member(&SIDES);
pub(super) const SOME_COLUMNS: Shape = Shape::List { item: &COLUMN, least: 0, most: MAX_COLUMNS, distinct: true };

fn numbers(count: usize) -> Vec<String> {
    (1..=count).map(|number| number.to_string()).collect()
}

/// More names than any table may hold; beyond it, the table is refused and its names are not worth listing.
const TOO_MANY: usize = 300;

fn names(table: &Node) -> Option<Vec<String>> {
    let sound = matches!(table.value, Value::Table(_) | Value::Missing) && table.entries().len() < TOO_MANY;
    sound.then(|| table.entries().iter().map(|(name, _)| name.trim().into()).collect())
}

fn turns(scope: &Scope) -> Option<usize> {
    Some(scope.root["matrix"]["turns"].count()).filter(|turns| (1..=MAX_TURNS).contains(turns))
}

fn columns(scope: &Scope) -> Option<Vec<String>> {
    let items = Some(scope.root["matrix"]["columns"].items()).filter(|all| (1..=MAX_COLUMNS).contains(&all.len()))?;
    let names: Vec<String> = items.iter().map(|item| item.value.to_string().trim().into()).collect();
    names.iter().enumerate().all(|(index, name)| find(name, &names) == Some(index)).then_some(names)
}

fn fields(scope: &Scope) -> Option<Vec<String>> {
    let mut names = names(&scope.root["terrain"]["fields"])?;
    if find(OPEN_GROUND, &names).is_none() {
        names.push(OPEN_GROUND.into());
    }
    Some(names)
}

/// The matrix's turns and columns.
pub(super) fn size(scope: &Scope) -> Option<(usize, usize)> {
    Some((turns(scope)?, columns(scope)?.len()))
}

pub(super) fn all_columns(scope: &Scope) -> Value {
    columns(scope).map_or(Value::Missing, Value::list)
}

/// The same value in every box.
pub(super) fn grid(scope: &Scope, value: Value) -> Value {
    size(scope).map_or(Value::Missing, |(turns, width)| Value::list(vec![Value::list(vec![value; width]); turns]))
}
