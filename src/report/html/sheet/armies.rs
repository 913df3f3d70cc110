//! The army lists of a play sheet. What a side keeps secret goes on a page of its own.

use super::{column_name, column_names};
use crate::report::html::{Table, bullets};
use crate::report::words;
use crate::scenario::{Column, Domain, FieldId, Force, Kind, Limit, MAX_COUNTERS, Place, Scenario, Side};
use maud::{Markup, html};

/// What all players may see.
pub(super) fn open(scenario: &Scenario) -> Markup {
    html! {
        @for side in &scenario.sides {
            div.army {
                h3 { (side.name) }
                @if !side.secret_army { (forces(scenario, side)) }
                (bullets(terms(scenario, side)))
            }
        }
    }
}

/// A page for each side that has a secret.
pub(super) fn secrets(scenario: &Scenario) -> Markup {
    html! {
        @for side in &scenario.sides {
            @let limits: Vec<_> = side.limits.iter().filter(|limit| limit.secret).collect();
            @let ground = secret_ground(scenario, side);
            @if side.secret_army || !limits.is_empty() || !ground.is_empty() {
                section.secret {
                    h2 { "Secret: for " (side.name) " only" }
                    @if side.secret_army { (forces(scenario, side)) }
                    (bullets(limits.into_iter().filter_map(|&limit| describe_limit(scenario, limit)).chain(ground)))
                }
            }
        }
    }
}

/// For a side that is at home, or starts as its ally, the battlefields that invaders may not see.
fn secret_ground(scenario: &Scenario, side: &Side) -> Vec<String> {
    let at_home = scenario
        .rules
        .home_territory
        .as_ref()
        .is_some_and(|home| scenario.side(home.defender).coalition == side.coalition);
    let Some(terrain) = scenario.terrain.as_ref().filter(|_| at_home) else { return Vec::new() };
    let hidden = scenario.matrix.places().zip(&terrain.boxes).filter(|&(place, _)| scenario.has_secret_ground(place));
    let line = |(place, fields): (Place, &Vec<FieldId>)| {
        let (column, field) = (column_name(scenario, place.column), &terrain.fields[usize::from(fields[0])].key);
        format!("The battlefield of turn {} in {column}: {field}.", place.line)
    };
    hidden.map(line).collect()
}

fn at_start(side: &Side) -> impl Iterator<Item = &Force> {
    side.forces.iter().filter(|force| force.raised_by.is_none())
}

fn forces(scenario: &Scenario, side: &Side) -> Table {
    Table::new(["Force", "Counters", "Figures each", "Quality", "Notes"]).rows(at_start(side).map(|force| {
        let if_combat = |text: String| if force.kind == Kind::Combat { text } else { String::new() };
        [
            force.key.clone(),
            force.count.to_string(),
            if_combat(force.figures.total().to_string()),
            if_combat(force.quality.to_string()),
            notes(scenario, side, force).join("; "),
        ]
    }))
}

/// Whatever is special about a force, leaving out what no rule in force reads.
fn notes(scenario: &Scenario, side: &Side, force: &Force) -> Vec<String> {
    let rules = &scenario.rules;
    let pursues = rules.pursuit.is_some() && force.figures.pursuers > 0;
    [
        (force.kind == Kind::General && !force.key.contains("general")).then(|| "generals".into()),
        (force.kind == Kind::Phony && !force.key.contains("phon")).then(|| "phonies".into()),
        (force.domain == Domain::Naval).then(|| "naval".into()),
        (force.nation > 0).then(|| format!("nation: {}", side.nations[force.nation].key)),
        pursues.then(|| format!("{} pursuers each", force.figures.pursuers)),
        (pursues && force.pursuit_rating != 1.0).then(|| format!("pursuit rating {}", force.pursuit_rating)),
        (rules.scouting && force.scouts > 0).then(|| format!("scouting value {}", force.scouts)),
        force.fast.then(|| "fast".into()),
        (force.arrives.index() > 0).then(|| format!("arrives on turn {}", force.arrives)),
        force.column.map(|column| format!("starts in {}", column_name(scenario, column))),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// A side's totals, and all that binds it openly.
fn terms(scenario: &Scenario, side: &Side) -> Vec<String> {
    let (counters, figures) = (side.starting().count(), side.starting_figures());
    let secret = if side.secret_army { " The list is secret." } else { "" };
    let mut terms = vec![format!("Counters: {counters}. Figures: {figures}.{secret}")];
    if scenario.rules.diplomacy.is_some() {
        let allies = scenario.sides.iter().filter(|other| other.coalition == side.coalition && other.key != side.key);
        let allies = Some(words::list(allies.map(|ally| &ally.name))).filter(|names| !names.is_empty());
        terms.push(format!(
            "Rank {}. Starts in a coalition with {}.",
            side.rank + 1,
            allies.unwrap_or("nobody".into())
        ));
    }
    if scenario.matrix.width() > 1 {
        terms.push(format!("Lines to change column: {}.", shift(scenario, &side.nations[0].shift)));
    }
    for nation in &side.nations[1..] {
        if nation.columns.contains(&false) {
            let allowed = (0..nation.columns.len()).filter(|&column| nation.columns[column]).map(Column::new);
            terms.push(format!("Nation {} is confined to {}.", nation.key, column_names(scenario, allowed)));
        }
        if nation.shift != side.nations[0].shift {
            terms.push(format!(
                "Lines for nation {} to change column: {}.",
                nation.key,
                shift(scenario, &nation.shift)
            ));
        }
    }
    let openly = |limit: &Limit| Limit { least: if limit.secret { 0 } else { limit.least }, ..*limit };
    terms.extend(side.limits.iter().filter_map(|limit| describe_limit(scenario, openly(limit))));
    let secrets = side.limits.iter().filter(|limit| limit.secret);
    terms.extend(
        secrets.map(|limit| format!("It may have a secret minimum in {}.", column_name(scenario, limit.column))),
    );
    terms.extend(
        side.replacements.map(|pool| format!("Replacements: {} figures, from turn {}.", pool.figures, pool.from)),
    );
    terms
}

fn shift(scenario: &Scenario, gaps: &[usize]) -> String {
    if let [first, others @ ..] = gaps
        && others.iter().all(|lines| lines == first)
    {
        return first.to_string();
    }
    let between = scenario.matrix.columns.windows(2).zip(gaps);
    let gaps = between.map(|(pair, lines)| format!("{lines} between {} and {}", pair[0].name, pair[1].name));
    gaps.collect::<Vec<_>>().join(", ")
}

fn describe_limit(scenario: &Scenario, limit: Limit) -> Option<String> {
    let amount = match (limit.least, limit.most) {
        (0, MAX_COUNTERS) => return None,
        (0, most) => format!("at most {most}"),
        (least, MAX_COUNTERS) => format!("at least {least}"),
        (least, most) => format!("from {least} to {most}"),
    };
    let counted = if limit.combat_only { "Combat counters" } else { "Counters" };
    Some(format!("{counted} in {}: {amount}.", column_name(scenario, limit.column)))
}
