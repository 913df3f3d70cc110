//! A combat results table: columns of odds, each with weighted rows.

mod chart;
mod misnamed;
mod row;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod typed;

pub(crate) use row::{Fortune, Ground, Row, parse_odds};
pub(crate) use spreadsheet::rows_from_csv;

use super::parameters::{ParameterKind, Reader, describe};
use super::{Battle, BattleModel, BattleResult, Bonuses, Flag, Profile};
use crate::dice::Dice;
use chart::{Chart, Entry};
use toml::Value;

pub(crate) struct Table {
    /// By [`Ground`].
    charts: [Chart; 3],
    blend: bool,
    bonuses: Bonuses,
}

impl Table {
    pub(super) fn read(reader: &mut Reader) -> Self {
        if reader.ask("file", None, ParameterKind::File, "A CSV file of the rows, beside the scenario").is_some() {
            reader.fault(
                "file",
                "`file` can't be read here",
                "name it in a scenario file, or type the table as `rows`",
            );
        }
        let usual = typed::usual_rows();
        let about = "The rows: each has `odds`, `weight`, `result`, `loss` and `enemy_loss`";
        let given = reader.ask("rows", Some(usual.clone()), ParameterKind::Rows, about);
        let rows = given.and_then(|given| checked(given, reader)).or_else(|| checked(&usual, reader));
        let about =
            "Odds between two columns round \"down\", or \"blend\" by chance; \"auto\" blends only a distilled table";
        let is_graded = |row: &Value| row.get("size").or(row.get("quality")).is_some();
        let graded = given.and_then(Value::as_array).is_some_and(|rows| rows.iter().any(is_graded));
        let blend = [graded, false, true][reader.choice("between", &["auto", "down", "blend"], about)];
        Table::new(&rows.expect("the usual table is sound"), blend, Bonuses::read(reader))
    }

    /// Some row has a weight above 0.
    pub fn new(rows: &[Row], blend: bool, bonuses: Bonuses) -> Self {
        let rows = || rows.iter().filter(|row| row.weight > 0.0);
        let chart = |wanted: Ground| {
            // Ground without rows takes those of the next more open kind, or failing that the most open that has any.
            let grounds = || rows().map(|row| row.ground);
            let ground = grounds().filter(|&ground| ground <= wanted).max().or(grounds().min());
            let rows: Vec<Row> = rows().filter(|row| Some(row.ground) == ground).copied().collect();
            let attacker_rolls = rows.iter().any(|row| row.ground != Ground::Open || row.odds < 1.0);
            Chart::new(rows, attacker_rolls)
        };
        Table { charts: Ground::ALL.map(chart), blend, bonuses }
    }
}

fn checked(given: &Value, reader: &mut Reader) -> Option<Vec<Row>> {
    let Some(typed) = given.as_array() else {
        reader.fault("rows", format!("`rows` can't be {}", describe(given)), "write a list of rows in square brackets");
        return None;
    };
    match typed::read_rows(typed) {
        Ok(rows) if rows.iter().any(|row| row.weight > 0.0) => return Some(rows),
        Ok(_) => reader.fault("rows", "the table has no row that can be rolled", "add a row with a weight above 0"),
        Err(flaws) => {
            for flaw in flaws {
                let row = flaw.row + 1;
                reader.fault(&format!("rows.{row}.{}", flaw.key), format!("row {row}: {}", flaw.problem), flaw.remedy);
            }
        }
    }
    None
}

impl Table {
    /// Who rolls, at what odds, and what it gets.
    #[inline]
    fn roll(&self, battle: &Battle, dice: &mut Dice) -> (Flag, f64, Entry) {
        let chart = &self.charts[Ground::of(&battle.field) as usize];
        let powers = self.bonuses.powers(battle);
        let roller =
            if chart.attacker_rolls { battle.field.defender.map(Flag::enemy) } else { Flag::with_more(powers) };
        let roller = roller.unwrap_or_else(|| Flag::first_if(dice.toss()));
        let (own, enemy) = (roller.index(), roller.enemy().index());
        let figures = [own, enemy].map(|army| battle.armies[army].figures() as f64);
        let odds = powers[own] / powers[enemy];
        (roller, odds, chart.roll(figures[0].max(figures[1]), odds * figures[1] / figures[0], odds, self.blend, dice))
    }
}

impl BattleModel for Table {
    fn fight(&self, battle: &mut Battle, dice: &mut Dice) -> BattleResult {
        let (roller, _, entry) = self.roll(battle, dice);
        let shares = [entry.losses[roller.index()], entry.losses[roller.enemy().index()]];
        battle.settle(shares, self.bonuses.general_risk, dice);
        entry.result.result(roller)
    }

    fn narrate(&self, battle: &mut Battle, dice: &mut Dice, story: &mut Vec<String>) -> BattleResult {
        let (roller, odds, entry) = self.roll(battle, &mut dice.clone());
        story.push(format!("{} rolls at odds of {odds:.2} to 1, and gets: {}.", roller.letter(), entry.result.name()));
        self.fight(battle, dice)
    }

    fn profile(&self) -> Profile {
        let sizes = self.charts.iter().flat_map(Chart::sizes);
        let sizes = sizes.fold([f64::MAX, 1.0], |[least, most], &size| [size.min(least), size.max(most)]);
        Profile { bonuses: self.bonuses, sizes, ..Profile::default() }
    }
}
