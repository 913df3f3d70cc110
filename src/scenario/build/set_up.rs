//! Refuses an army that can't be set up.

use super::File;
use crate::form::Fault;
use crate::scenario::checks::too_many_counters;
use crate::scenario::{Allocation, Column, Domain, Force, Kind, Limit, MAX_COUNTERS, Matrix, Side};

pub(super) fn faults(file: File, matrix: &Matrix, side: &Side) -> Vec<Fault> {
    if side.counters.len() > MAX_COUNTERS {
        return vec![too_many_counters(file.0, &side.key, side.counters.len(), "home phonies and reinforcement cards")];
    }
    let mut starting = side.forces.iter().filter(|force| force.raised_by.is_none()).peekable();
    if starting.peek().is_none() {
        let remedy = "give a force a `count` of 1 or more; fleets are left out while their rule is off";
        return vec![Fault::under(file.0, &["sides", &side.key], "has no counters", remedy)];
    }
    let stranded: Vec<_> = starting.filter_map(|force| stranded(file, matrix, side, force)).collect();
    match Allocation::new(matrix, side) {
        Err(limit) if stranded.is_empty() => vec![unmet(file, matrix, side, limit)],
        _ => stranded,
    }
}

/// Why a limit can't be met: for want of counters, for counters that can go nowhere else, or for other limits.
fn unmet(file: File, matrix: &Matrix, side: &Side, limit: Limit) -> Fault {
    let counted = side.counters_where(|force| !limit.combat_only || force.kind == Kind::Combat);
    let welcome = side.may_start_in(matrix, limit.column) & counted;
    let others = (0..matrix.width()).map(Column::new).filter(|&column| column != limit.column);
    let bound = others.fold(welcome, |bound, column| bound - side.may_start_in(matrix, column));
    let name = &matrix.columns[limit.column.index()].name;
    let what = if limit.combat_only { "combat counters" } else { "counters" };
    let problem = if welcome.len() < limit.least {
        format!("needs at least {} {what} in {name}, but only {} may start there", limit.least, welcome.len())
    } else if bound.len() > limit.most {
        format!("allows at most {} {what} in {name}, but {} may start nowhere else", limit.most, bound.len())
    } else {
        format!("no set-up meets this limit on {what} in {name} together with the side's other limits")
    };
    let keys = file.0["sides"][side.key.as_str()]["limits"].keys();
    let key = &keys[side.limits.iter().position(|other| *other == limit).unwrap_or(0)];
    let remedy = "ease the limits, or change the forces' `count`, `column` or `nation`";
    Fault::under(file.0, &["sides", &side.key, "limits", key], problem, remedy)
}

/// Why a force has no legal box, if it has none.
fn stranded(file: File, matrix: &Matrix, side: &Side, force: &Force) -> Option<Fault> {
    let nation = &side.nations[force.nation];
    let (what, ground) = match force.domain {
        Domain::Ground => ("troops", "land"),
        Domain::Naval => ("fleets", "shared or water"),
    };
    let suits = |column: usize| matrix.bears(Column::new(column), force.domain);
    let (problem, remedy) = match force.column.map(|column| (column.index(), &matrix.columns[column.index()].name)) {
        _ if !(0..matrix.width()).any(suits) => (
            format!("{what} need a {ground} column, and there is none"),
            "list the fleets' columns in `rules.shared_fleets.columns` or `rules.water.columns`, and leave some for the troops",
        ),
        Some((column, name)) if !nation.columns[column] => (
            format!("must start in {name}, where `{}` may not go", nation.key),
            "change its `column`, or the nation's `columns`",
        ),
        Some((column, name)) if !suits(column) => {
            (format!("must start in {name}, but {what} need a {ground} column"), "change its `column`")
        }
        None if !(0..matrix.width()).any(|column| suits(column) && nation.columns[column]) => (
            format!("{what} need a {ground} column, and `{}` may go to none", nation.key),
            "change the nation's `columns`",
        ),
        _ => return None,
    };
    let (owner, key) = (side.key.as_str(), force.key.as_str());
    if !file.0["sides"][owner]["forces"][key].is_missing() {
        return Some(Fault::under(file.0, &["sides", owner, "forces", key], problem, remedy));
    }
    // These are only counted in the file, and are always ground counters.
    let counted = match force.kind {
        Kind::General => ["sides", owner, "generals"],
        _ if key.starts_with(super::sides::HOME_PHONY) => ["rules", "home_territory", "phonies"],
        _ => ["sides", owner, "phonies"],
    };
    Some(Fault::under(file.0, &counted, problem, "make this 0, and write a force of that `kind` with `naval = true`"))
}
