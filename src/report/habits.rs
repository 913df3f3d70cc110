//! How a side plays, in plain words, or beside another way of playing it.

use super::{Table, words};
use crate::scenario::{Force, Kind, Player, Scenario};
use crate::study::{Cast, Habits, Rate};

/// A habit kept this often is no mix at all.
const ALL_BUT_ALWAYS: f64 = 0.97;

/// A habit once play has begun.
struct Habit {
    rate: fn(&Habits) -> Rate,
    /// What goes before and after its figure in a sentence.
    sentence: [&'static str; 2],
    label: &'static str,
    /// Whether it is of orders, which a junior ally seldom gives.
    is_order: bool,
}

const IN_PLAY: [Habit; 7] = [
    Habit {
        rate: |habits| habits.withdrawals,
        sentence: ["Facing the enemy with troops, it withdraws", "of the time"],
        label: "Withdraws with troops in the box",
        is_order: true,
    },
    Habit {
        rate: |habits| habits.bluffs,
        sentence: ["With no troops in the box, it bluffs", "of the time"],
        label: "Bluffs with no troops in the box",
        is_order: true,
    },
    Habit {
        rate: |habits| habits.troop_shifts,
        sentence: ["Its troops shift column on", "of their moves"],
        label: "Troops' moves that shift column",
        is_order: false,
    },
    Habit {
        rate: |habits| habits.phony_shifts,
        sentence: ["Its phonies shift on", "of their moves"],
        label: "Phonies' moves that shift column",
        is_order: false,
    },
    Habit {
        rate: |habits| habits.rests,
        sentence: ["After a battle", "of its troops drop back to rest"],
        label: "Troops that rest after a battle",
        is_order: false,
    },
    Habit {
        rate: |habits| habits.naval_withdrawals,
        sentence: ["Facing the enemy at sea, its fleets withdraw", "of the time"],
        label: "Withdraws at sea with a fleet in the box",
        is_order: true,
    },
    Habit {
        rate: |habits| habits.naval_bluffs,
        sentence: ["At sea with no fleet, it bluffs", "of the time"],
        label: "Bluffs at sea with no fleet in the box",
        is_order: true,
    },
];

impl Habit {
    fn proviso(&self, scenario: &Scenario) -> &'static str {
        if self.is_order && scenario.sides.len() > 2 { ", where it gives its coalition's order" } else { "" }
    }
}

/// Empty if there was never a chance.
fn percent(rate: Rate) -> String {
    rate.share().map(words::percent).unwrap_or_default()
}

fn split(habits: &Habits) -> String {
    habits.split.iter().copied().map(percent).collect::<Vec<_>>().join(" / ")
}

/// One for each side that has habits. They are by player.
pub(super) fn paragraphs(scenario: &Scenario, habits: &[Option<Habits>]) -> Vec<String> {
    let paragraph = |(player, habits): (Player, &Option<Habits>)| {
        let habits = habits.as_ref()?;
        let mut text = format!("{}: {}", scenario.side(player).name, set_up(scenario, player, habits));
        for habit @ Habit { rate, sentence: [before, after], .. } in IN_PLAY {
            let after = format!("{after}{}", habit.proviso(scenario));
            text.extend(rate(habits).share().map(|share| format!(" {before} {} {after}.", words::percent(share))));
        }
        Some(text)
    };
    scenario.players().zip(habits).filter_map(paragraph).collect()
}

/// For a cast whose campaigns are not those of plain self-play.
pub(super) fn caveat(cast: &Cast) -> Option<String> {
    let first = &cast.specs()[0];
    let is_self_play = first.is_bare_policy() && cast.specs().iter().all(|spec| spec == first);
    let caveat =
        "These are the habits of the learnt policy against itself, with no handicap or search. This run's may differ.";
    (cast.learns() && !is_self_play).then(|| caveat.into())
}

fn set_up(scenario: &Scenario, player: Player, habits: &Habits) -> String {
    if habits.split[0].share().is_none() {
        return "it has no troops to set up.".into();
    } else if scenario.matrix.width() == 1 {
        return "the army has one column to hold.".into();
    }
    let columns = scenario.matrix.columns.iter().map(|column| &column.name).zip(&habits.main_body);
    let main_body = match columns.clone().find(|(_, rate)| rate.share() > Some(ALL_BUT_ALWAYS)) {
        Some((name, _)) => format!("Its main body all but always starts in {name}"),
        None => {
            let each: Vec<_> = columns.map(|(name, &rate)| format!("{name} {}", percent(rate))).collect();
            format!("Where its main body starts: {}", each.join(", "))
        }
    };
    let is_late = |force: &Force| force.kind == Kind::Combat && force.arrives.index() > 0;
    let reserves = if scenario.side(player).starting().any(is_late) { " Reserves count in both." } else { "" };
    format!("the army splits about {}, largest share first. {main_body}.{reserves}", split(habits))
}

/// A row for each habit: a commander's, and then those of the best answer in the same seat.
pub(super) fn side_by_side(scenario: &Scenario, [one, other]: &[Habits; 2]) -> Table {
    let mut table = Table::new(["Habit", "The commander", "The best answer"]);
    if scenario.matrix.width() > 1 {
        table.row(["Split of the army, largest share first".into(), split(one), split(other)]);
        for (column, (&one, &other)) in scenario.matrix.columns.iter().zip(one.main_body.iter().zip(&other.main_body)) {
            table.row([format!("Main body starts in {}", column.name), percent(one), percent(other)]);
        }
    }
    let rows = IN_PLAY.map(|habit @ Habit { rate, label, .. }| {
        [format!("{label}{}", habit.proviso(scenario)), percent(rate(one)), percent(rate(other))]
    });
    table.rows(rows.into_iter().filter(|[_, one, other]| !one.is_empty() || !other.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::Lab;

    #[test]
    fn a_plan_that_never_varies_is_named() {
        let pinned = Scenario::built_in("standard").unwrap().with("sides.blue.forces.line.column", "Center").unwrap();
        let lab = Lab::for_tests(&pinned, "trained:budget=1,trainings=1");
        let told = paragraphs(&pinned, &lab.learnt_habits(&lab.cast(&pinned).unwrap()).unwrap());
        assert!(told[0].contains("100% / 0% / 0%") && told[0].contains("all but always starts in Center"), "{told:?}");
        assert!(!told[1].contains("all but always"), "{told:?}");
    }
}
