//! A scenario as it was understood, so that its designer can see whether that is what was meant.

use super::{Report, Table, words};
use crate::scenario::{
    Column, Domain, Force, Kind, Limit, MAX_COUNTERS, Nation, Scenario, Side, Surface, VictoryCheck,
};

/// The whole of `check`'s report on a scenario that has no fault.
pub(crate) fn checked(scenario: &Scenario) -> Report {
    let mut report = Report::new(&scenario.name);
    describe(&mut report, scenario);
    let smells = scenario.smells();
    for smell in &smells {
        report.caution(format!("warning: {}", smell.in_file(scenario.file().origin())));
    }
    report.verdict(match smells.len() as u64 {
        0 => "No faults and no warnings: it is ready to run.".into(),
        count => format!("No faults, so it will run, but see the {} above.", words::counted(count, "warning")),
    });
    report
}

pub(super) fn describe(report: &mut Report, scenario: &Scenario) {
    let in_force = scenario.optional_rules().into_iter().filter(|rule| rule.is_in_force());
    let rules = words::list(in_force.map(|rule| format!("{} [{}]", rule.title.to_lowercase(), rule.number)));
    let mut facts = vec![
        matrix(scenario),
        victory(scenario),
        format!("Battle model: `{}`.", scenario.model_names().join("`, or on some ground `")),
        format!("Optional rules: {}.", if rules.is_empty() { "none" } else { &rules }),
    ];
    facts.extend(scenario.sides.iter().map(|side| standing_orders(scenario, side)));
    report.list(facts).table(armies(scenario));
}

fn column_name(scenario: &Scenario, column: Column) -> &str {
    &scenario.matrix.columns[column.index()].name
}

fn matrix(scenario: &Scenario) -> String {
    let matrix = &scenario.matrix;
    let columns = matrix.columns.iter().map(|column| match column.surface {
        Surface::Land => column.name.clone(),
        Surface::Shared => format!("{} (land and sea)", column.name),
        Surface::Water => format!("{} (water)", column.name),
    });
    let order = match matrix.order.is_sorted() {
        true => String::new(),
        false => format!(" Resolved as {}.", words::list(matrix.order.iter().map(|&it| column_name(scenario, it)))),
    };
    format!("{} in {}.{order}", words::counted(matrix.turns as u64, "turn"), words::list(columns))
}

fn victory(scenario: &Scenario) -> String {
    let victory = &scenario.victory;
    if scenario.rules.diplomacy.is_some() {
        return "The player with most points after the last turn wins.".into();
    }
    let when = if victory.check == VictoryCheck::Box { "at once" } else { "at the end of a turn" };
    format!("The target of {} wins {when}; after the last turn, so does a lead of {}.", victory.target, victory.margin)
}

/// What binds a side, besides its army list.
fn standing_orders(scenario: &Scenario, side: &Side) -> String {
    let mut facts = Vec::new();
    if scenario.sides.len() > 2 {
        let allies = scenario.sides.iter().filter(|other| other.coalition == side.coalition && other.key != side.key);
        let allies = words::list(allies.map(|ally| &ally.name));
        facts.push(format!(
            "rank {}, at first with {}",
            side.rank + 1,
            if allies.is_empty() { "nobody" } else { &allies }
        ));
    }
    let counters = words::counted(side.starting().count() as u64, "counter");
    facts.push(format!("{} in {counters}", words::counted(side.starting_figures(), "figure")));
    facts.extend(shift(&side.nations[0]));
    facts.extend(side.secret_army.then(|| "a secret army list".into()));
    facts.extend(side.nations[1..].iter().map(|it| nation(scenario, it, &side.nations[0])));
    facts.extend(side.limits.iter().map(|it| limit(scenario, it)));
    facts.extend(
        side.replacements
            .map(|pool| format!("{} from turn {}", words::counted(pool.figures.into(), "replacement"), pool.from)),
    );
    format!("{}: {}.", side.name, facts.join("; "))
}

fn shift(nation: &Nation) -> Option<String> {
    match nation.shift[..] {
        [] => None,
        [lines, ref rest @ ..] if rest.iter().all(|&other| other == lines) => {
            Some(format!("shift {}", words::counted(lines as u64, "line")))
        }
        _ => Some(format!("shifts of {} lines", words::list(nation.shift.iter().map(usize::to_string)))),
    }
}

fn nation(scenario: &Scenario, nation: &Nation, side: &Nation) -> String {
    let open = scenario.matrix.columns.iter().zip(&nation.columns).filter(|(_, open)| **open);
    let range = match nation.columns.contains(&false) {
        true => format!("only in {}", words::list(open.map(|(column, _)| &column.name))),
        false => "anywhere".into(),
    };
    let own_shift = shift(nation).filter(|_| nation.shift != side.shift).map_or(String::new(), |it| format!(", {it}"));
    format!("{} {range}{own_shift}", nation.key)
}

fn limit(scenario: &Scenario, limit: &Limit) -> String {
    let range = match (limit.least, limit.most) {
        (least, MAX_COUNTERS) => format!("at least {least}"),
        (0, most) => format!("at most {most}"),
        (least, most) => format!("{least} to {most}"),
    };
    let (kind, secret) = (if limit.combat_only { "combat " } else { "" }, if limit.secret { " (secret)" } else { "" });
    format!("{kind}counters in {} {range}{secret}", column_name(scenario, limit.column))
}

fn armies(scenario: &Scenario) -> Table {
    let mut table = Table::new(["Side", "Force", "Counters", "Figures", "Quality", "Notes"]);
    for side in &scenario.sides {
        for force in side.forces.iter().filter(|force| force.raised_by.is_none()) {
            let if_combat = |cell: String| if force.kind == Kind::Combat { cell } else { String::new() };
            table.row([
                side.name.clone(),
                force.key.clone(),
                force.count.to_string(),
                if_combat(words::count(force.figures.total().into())),
                if_combat(force.quality.to_string()),
                notes(scenario, side, force),
            ]);
        }
    }
    table
}

fn notes(scenario: &Scenario, side: &Side, force: &Force) -> String {
    let kind = match force.kind {
        Kind::General => Some("general"),
        Kind::Phony => Some("phony"),
        Kind::Combat => None,
    };
    let pursuit = scenario.rules.pursuit.is_some();
    let notes = [
        kind.filter(|kind| !force.key.contains(kind)).map(String::from),
        (force.domain == Domain::Naval).then(|| "naval".into()),
        (force.nation > 0).then(|| side.nations[force.nation].key.clone()),
        (pursuit && force.figures.pursuers > 0).then(|| words::counted(force.figures.pursuers.into(), "pursuer")),
        (pursuit && force.pursuit_rating != 1.0).then(|| format!("rated {}", force.pursuit_rating)),
        (force.scouts > 0).then(|| words::counted(force.scouts.into(), "scout")),
        force.fast.then(|| "fast".into()),
        (force.arrives.index() > 0).then(|| format!("arrives on turn {}", force.arrives)),
        force.column.map(|column| format!("starts in {}", column_name(scenario, column))),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
