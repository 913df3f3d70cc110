//! The battles that a table must cover, and the grid that spans them.

use super::column::Column;
use crate::battle::{BattleModel, Battlefield, Ground, Matchup, Profile};
use crate::dice::Key;
use crate::scenario::{Kind, Scenario};
use crate::sorting::Arrange;
use std::sync::Arc;

/// Close together where a small change in the odds tells most.
const ODDS: [f64; 20] =
    [1.0, 1.05, 1.1, 1.16, 1.23, 1.3, 1.4, 1.5, 1.65, 1.8, 2.0, 2.3, 2.7, 3.3, 4.0, 5.0, 7.0, 10.0, 20.0, 50.0];
/// The widest ratio between neighbouring sizes or qualities, unless that would take too many.
const STEP: f64 = 1.35;
const MOST_SIZE_STEPS: f64 = 4.0;
const MOST_QUALITY_STEPS: f64 = 8.0;
/// A grid that would have no more columns than this takes the most steps in quality, however narrow its range.
const FEW_COLUMNS: usize = 1000;
/// With two rows for each result, a larger grid might not fit in a file that a scenario may name.
const MOST_SPLIT_COLUMNS: usize = 2500;
/// Enough figures for rounding not to matter.
const PLENTY: f64 = 10_000.0;
const FEWEST_IN_A_COLUMN: u64 = 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scope {
    pub grounds: Vec<Ground>,
    /// The most by which one army's power for each figure may exceed the other's.
    pub quality: f64,
}

impl Default for Scope {
    fn default() -> Self {
        Scope { grounds: Ground::ALL.into(), quality: STEP * STEP }
    }
}

impl Scope {
    /// For a model with no scenario. A table looks up quality after the bonuses for holding ground, so those widen it.
    pub fn of_model(model: &dyn BattleModel) -> Self {
        let (usual, holding) = (Scope::default(), model.profile().bonuses.holding(true));
        Scope { quality: usual.quality * libm::pow(STEP, steps_in(holding)), ..usual }
    }

    /// The battles that one of a scenario's models will have to fight.
    pub fn of(scenario: &Scenario, model: &Arc<dyn BattleModel>) -> Self {
        let bonuses = model.profile().bonuses;
        let mut grounds = Vec::new();
        let mut tilt = 1.0_f64;
        for field in scenario.terrain.iter().flat_map(|terrain| &terrain.fields) {
            if Arc::ptr_eq(model, field.model.as_ref().map_or(&scenario.model, |(_, own)| own)) {
                let (held, fortified) = (field.defender.is_some(), field.fortress.is_some());
                grounds.push(Ground::ALL[usize::from(held) + usize::from(fortified)]);
                let holding = if held { bonuses.holding(fortified) } else { 1.0 };
                tilt = tilt.max(spread(field.favour.iter().copied()) * holding);
            }
        }
        // Fleets, and armies whose ally holds the ground, may fight in the open on any battlefield.
        grounds.push(Ground::Open);
        grounds.arrange();
        grounds.dedup();
        let forces = scenario.sides.iter().flat_map(|side| &side.forces).filter(|force| force.kind == Kind::Combat);
        let quality = spread(forces.map(|force| force.quality)) * tilt * (1.0 + bonuses.general_bonus);
        // In whole steps, so that close variants of a scenario share one table.
        Scope { grounds, quality: libm::pow(STEP, steps_in(quality)) }
    }

    /// The grid, with about `battles` shared out over it.
    pub(super) fn columns(&self, profile: &Profile, battles: u64, key: Key) -> Vec<Column> {
        let [least, most] = profile.sizes;
        let sizes = steps(least, most, steps_in(most / least).min(MOST_SIZE_STEPS));
        let for_each_quality = sizes.len() * self.grounds.iter().map(|&ground| odds_on(ground).len()).sum::<usize>();
        let qualities = self.qualities(for_each_quality);
        let splits = for_each_quality * qualities.len() <= MOST_SPLIT_COLUMNS;
        let mut columns = Vec::new();
        for &ground in &self.grounds {
            for &size in &sizes {
                // The last size stands for every larger one.
                let figures = if Some(&size) == sizes.last() { size.max(PLENTY) } else { size };
                for &quality in &qualities {
                    for odds in odds_on(ground) {
                        let matchup = matchup(ground, figures, quality, odds, profile);
                        let key = key.with(columns.len() as u64);
                        columns.push(Column { ground, size, quality, odds, matchup, battles: 0, key, splits });
                    }
                }
            }
        }
        // Close battles are the commonest, and their results the least certain.
        let closeness = |column: &Column| column.odds.min(1.0 / column.odds);
        let each = battles as f64 / columns.iter().map(closeness).sum::<f64>();
        for column in &mut columns {
            column.battles = ((each * closeness(column)).round() as u64).max(FEWEST_IN_A_COLUMN);
        }
        columns
    }

    /// They always include 1.
    fn qualities(&self, columns_for_each: usize) -> Vec<f64> {
        let has_room = columns_for_each * (MOST_QUALITY_STEPS as usize + 1) <= FEW_COLUMNS;
        let count = if has_room { MOST_QUALITY_STEPS } else { (2.0 * steps_in(self.quality)).min(MOST_QUALITY_STEPS) };
        steps(1.0 / self.quality, self.quality, count)
    }
}

/// In the open the stronger army rolls, so there are no odds against.
fn odds_on(ground: Ground) -> Vec<f64> {
    let against = ODDS[1..].iter().rev().map(|odds| tidy(1.0 / odds)).filter(|_| ground != Ground::Open);
    against.chain(ODDS).collect()
}

/// Armies whose powers stand at exactly these odds, and whose figures come as near to this size and quality as they can.
pub(super) fn matchup(ground: Ground, size: f64, quality: f64, odds: f64, profile: &Profile) -> Matchup {
    let numbers = odds / quality;
    let figures = [numbers.min(1.0), (1.0 / numbers).min(1.0)].map(|share| (size * share).round().max(1.0));
    let root = (odds * figures[1] / figures[0]).sqrt();
    // A table adds the defender's bonus for itself.
    let holding = if ground == Ground::Open { 1.0 } else { profile.bonuses.holding(ground == Ground::Fortress) };
    // A column stands for any troops at this ratio, so it must not make elites or conscripts of them.
    let (edge, even) = ([root, 1.0 / root], [1.0; 2]);
    let (quality, [own, enemy]) = if profile.has_grades { (even, edge) } else { (edge, even) };
    let field = Battlefield { favour: [holding * own, enemy], ..ground.field() };
    Matchup { quality, field, ..Matchup::new(figures.map(|figures| figures as u32)) }
}

/// The largest over the smallest.
fn spread(values: impl Iterator<Item = f64>) -> f64 {
    let (least, most) = values.fold((f64::MAX, 0.0), |(least, most), value| (value.min(least), value.max(most)));
    (most / least).max(1.0)
}

/// How many times [`STEP`] goes into a ratio of at least 1, rounded up.
fn steps_in(ratio: f64) -> f64 {
    (libm::log(ratio) / libm::log(STEP) - 1e-9).ceil().max(0.0)
}

/// From one value to another in so many equal ratios.
fn steps(least: f64, most: f64, count: f64) -> Vec<f64> {
    let step = |index: u32| tidy(least * libm::pow(most / least, f64::from(index) / count.max(1.0)));
    let mut steps: Vec<f64> = (0..=count as u32).map(step).collect();
    steps.dedup();
    steps
}

/// To three significant digits, so that a table reads well and a spreadsheet gives it back unchanged.
fn tidy(value: f64) -> f64 {
    format!("{:.2e}", value.clamp(1e-6, 1e12)).parse().unwrap_or(value)
}
