//! What the next battle is worth, in words and as `next_battle.csv`.

use super::{front_cells, front_name};
use crate::report::{Block, Cell, Sheet, Table, words};
use crate::scenario::Scenario;
use crate::study::forecast::{BattleWorth, Fortune};

/// The score after a result that came about less often than this would only mislead, so it is left to the sheet.
pub(super) const FEWEST: u64 = 30;

pub(super) const HEADING: &str = "What the next battle is worth";

/// Its name in the sheet, and for people.
fn names(fortune: Fortune) -> [&'static str; 2] {
    match fortune {
        Fortune::Rout => ["rout", "routs the enemy"],
        Fortune::Win => ["win", "wins"],
        Fortune::Draw => ["draw", "draws"],
        Fortune::Loss => ["loss", "loses"],
        Fortune::Routed => ["routed", "is routed"],
    }
}

pub(super) fn label(fortune: Fortune) -> &'static str {
    names(fortune)[1]
}

pub(super) fn title(scenario: &Scenario, worth: &BattleWorth) -> String {
    let place = worth.front.map_or("The next battle, wherever it is".into(), |front| front_name(scenario, front));
    format!("{place}, if {}", scenario.side(worth.side).name)
}

pub(super) fn lead(worths: &[BattleWorth]) -> &'static str {
    match worths.first().and_then(|worth| worth.front) {
        Some(_) => {
            "If both sides stand in a box this turn: how likely each result is, and that side's score for the campaign after it."
        }
        None => {
            "As the sides now stand, no battle can be fought this turn. For the next: how likely each result is, and that side's score after it."
        }
    }
}

pub(super) fn blocks(scenario: &Scenario, worths: &[BattleWorth]) -> Vec<Block> {
    let table = |worth: &BattleWorth| {
        let rows = worth.results.iter().map(|after| {
            [
                label(after.fortune).into(),
                words::percent(after.chance.value),
                Some(&after.scores[worth.side.index()])
                    .filter(|score| score.n >= FEWEST)
                    .map_or(String::new(), words::interval),
            ]
        });
        Block::Table(Table::new([&title(scenario, worth), "Chance", "Score after it"]).rows(rows))
    };
    let head = [Block::Heading(HEADING.into()), Block::Paragraph(lead(worths).into())];
    head.into_iter().filter(|_| !worths.is_empty()).chain(worths.iter().map(table)).collect()
}

pub(super) fn sheet(scenario: &Scenario, worths: &[BattleWorth]) -> Sheet {
    let header = [
        "turn",
        "column",
        "domain",
        "result_for",
        "result",
        "chance",
        "chance_low",
        "chance_high",
        "side",
        "score",
        "low",
        "high",
        "n",
    ];
    let mut sheet = Sheet::new("next_battle.csv", header);
    for worth in worths {
        for after in &worth.results {
            let result: [Cell; 2] = [(&scenario.side(worth.side).key).into(), names(after.fortune)[0].into()];
            let chance = [after.chance.value, after.chance.low, after.chance.high].map(Cell::from);
            for (side, score) in scenario.sides.iter().zip(&after.scores) {
                let cells = front_cells(scenario, worth.front).into_iter().chain(result.clone()).chain(chance.clone());
                sheet.row_with(cells.chain([(&side.key).into()]), score);
            }
        }
    }
    sheet
}
