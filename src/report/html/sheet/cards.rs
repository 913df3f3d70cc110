//! The event deck of a play sheet.

use super::column_name;
use crate::form;
use crate::report::html::Table;
use crate::scenario::{Card, Column, Scenario, Victim};

pub(super) fn deck(scenario: &Scenario) -> Table {
    let mut kinds: Vec<((&str, String), usize)> = Vec::new();
    for (&card, key) in scenario.deck.iter().zip(scenario.card_names()) {
        let face = describe(scenario, card, &key);
        match kinds.iter_mut().find(|(kind, _)| *kind == face) {
            Some((_, copies)) => *copies += 1,
            None => kinds.push((face, 1)),
        }
    }
    let rows = kinds.into_iter().map(|((name, effect), copies)| [name.into(), copies.to_string(), effect]);
    Table::new(["Card", "Copies", "Effect"]).rows(rows)
}

/// What the card with this key gives a new combat counter.
fn size(scenario: &Scenario, key: &str) -> String {
    let given = |what| scenario.get(&form::join(&["cards", key, what])).ok().and_then(|value| value.number());
    let told = ["figures", "quality"].map(|what| match given(what) {
        Some(amount) => format!(" Its {what}: {amount}."),
        None => {
            format!(" Its {what}: as your most numerous ground force (the larger, in a tie), or with none your fleet.")
        }
    });
    told.concat()
}

fn describe(scenario: &Scenario, card: Card, key: &str) -> (&'static str, String) {
    let place =
        |column: Option<Column>| column.map_or("a column of your choice", |column| column_name(scenario, column));
    let counter = |phony| if phony { "phony" } else { "combat counter" };
    match card {
        Card::Spy => {
            ("Spy", "Look at enemy counters on this line until you meet a phony. You may hold this card.".into())
        }
        Card::Disaster { victim, percent } => {
            let loser = match victim {
                Victim::Enemy => "the enemy loses",
                Victim::Drawer => "you lose",
                Victim::Both => "both sides lose",
            };
            ("Disaster", format!("Pick a box on this line: there {loser} {percent}% of the figures, rounded up."))
        }
        Card::Supply { column, counters, percent } => {
            let stack = format!("a stack of {counters} or more of your combat counters in {}", place(column));
            ("Supply", format!("Next turn, {stack} loses {percent}%, rounded up."))
        }
        Card::Reinforcement { turn, phony } => {
            let turn = turn.map_or("this turn".into(), |turn| format!("turn {turn}"));
            let size = if phony { String::new() } else { size(scenario, key) };
            ("Reinforcement", format!("Put a new {} in any box of {turn}, unless that is past.{size}", counter(phony)))
        }
        Card::Detachment { column, phony } => (
            "Detachment",
            format!("Remove one {} of yours, unseen, from this line in {}.", counter(phony), place(column)),
        ),
        Card::Morale { column, levels } => {
            let change = f64::from(levels) / 10.0;
            ("Morale", format!("Quality {change:+} for one combat counter of yours on this line in {}.", place(column)))
        }
        Card::Spirits => ("Spirits", "Pick any counter and roll a die: its quality is +0.1 on 1-3, else -0.1.".into()),
        Card::SecretPoints { points } => ("Secret points", format!("Keep it hidden. Points at the end: {points}.")),
    }
}
