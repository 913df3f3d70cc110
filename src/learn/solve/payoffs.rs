//! The first side's expected score, for every pair of layouts and orders.

use super::layouts::{Layout, Spread};
use super::script::{Script, act};
use crate::commander::trained::Placement;
use crate::dice::Key;
use crate::game::{Game, Luck, Resolution, Rulebook};
use crate::learn::Watch;
use crate::scenario::{Column, Kind, Player, Points, Scenario};
use std::collections::BTreeMap;

/// More would pin a battle's chances down further than the rest of the solution.
const MOST_SAMPLES: u64 = 100_000;

/// A finished layout, and where it fights.
pub(super) struct Plan<'a> {
    pub layout: &'a Layout,
    pub fights: Vec<Column>,
}

impl Plan<'_> {
    pub fn script(&self) -> Script<'_> {
        Script { placements: &self.layout.placed, fights: &self.fights }
    }
}

/// Layout by layout, each with every set of orders.
pub(super) fn plans<'a>(own: &'a Spread, enemy: &Spread) -> Vec<Plan<'a>> {
    let contested = own.contested(enemy);
    let fights = |set: usize| (0..).zip(&contested).filter(move |(bit, _)| set >> bit & 1 == 1).map(|(_, &at)| at);
    let with_orders = |layout| (0..1 << contested.len()).map(move |set| Plan { layout, fights: fights(set).collect() });
    own.layouts.iter().flat_map(with_orders).collect()
}

/// Who would take part in a battle for one box, by side.
type Matchup = [Vec<Placement>; 2];

fn matchup(scenario: &Scenario, layouts: [&Layout; 2], column: Column) -> Matchup {
    [0, 1].map(|side| {
        let fights = |each: &&Placement| scenario.sides[side].forces[each.force].kind != Kind::Phony;
        layouts[side].placed.iter().filter(|each| each.column == column).filter(fights).copied().collect()
    })
}

/// Many plans lead to the same few battles. So each battle's chances are measured once, and combined by arithmetic.
pub(super) struct Bookmaker<'a> {
    scenario: &'a Scenario,
    /// With a target that is never reached, so that every box is settled.
    endless: Game<'a>,
    real: Game<'a>,
    battles: BTreeMap<Matchup, Vec<(Resolution, f64)>>,
}

pub(super) fn without_target(scenario: &Scenario) -> Rulebook {
    let mut endless = scenario.clone();
    endless.victory.target = Points::from_halves(i32::MAX);
    Rulebook::new(&endless)
}

impl<'a> Bookmaker<'a> {
    /// Plays up to `campaigns`, to measure the battles that these pairs of finished spreads can lead to. `None` if the
    /// watch stopped it.
    pub fn new(
        books: [&'a Rulebook; 2],
        meetings: &[[&Spread; 2]],
        campaigns: u64,
        key: Key,
        watch: &dyn Watch,
    ) -> Option<Self> {
        let ([real, endless], scenario) = (books.map(Game::new), books[0].scenario());
        let mut bookmaker = Bookmaker { scenario, endless, real, battles: BTreeMap::new() };
        let mut examples = BTreeMap::new();
        for [first, second] in meetings {
            let contested = first.contested(second);
            let pairs = first.layouts.iter().flat_map(|one| second.layouts.iter().map(move |other| [one, other]));
            for layouts in pairs {
                for &column in &contested {
                    examples.entry(matchup(scenario, layouts, column)).or_insert((layouts, column));
                }
            }
        }
        examples.retain(|matchup, _| matchup.iter().all(|side| !side.is_empty()));
        let samples = (campaigns / examples.len().max(1) as u64).clamp(1, MOST_SAMPLES);
        for (matchup, (layouts, column)) in examples {
            let chances = bookmaker.measure(layouts, column, samples, key);
            bookmaker.battles.insert(matchup, chances);
            watch.advance(0).then_some(())?;
        }
        Some(bookmaker)
    }

    /// Every battle meets the same luck, so that like ones seem alike.
    fn measure(&mut self, layouts: [&Layout; 2], column: Column, samples: u64, key: Key) -> Vec<(Resolution, f64)> {
        let (mut chances, fights) = (Vec::<(Resolution, f64)>::new(), &[column]);
        for sample in 0..samples {
            let scripts = layouts.map(|layout| Script { placements: &layout.placed, fights });
            act(&mut self.endless, Luck::keyed(key.with(sample)), scripts, None);
            for &result in self.endless.outcome().resolutions.iter().filter(|result| result.place.column == column) {
                match chances.iter_mut().find(|(seen, _)| *seen == result) {
                    Some((_, chance)) => *chance += 1.0 / samples as f64,
                    None => chances.push((result, 1.0 / samples as f64)),
                }
            }
        }
        chances
    }

    pub fn score(&mut self, plans: [&Plan; 2]) -> f64 {
        act(&mut self.endless, Luck::default(), plans.map(Plan::script), None);
        let mut results = self.endless.outcome().resolutions.to_vec();
        let layouts = plans.map(|plan| plan.layout);
        let chances = |column| &self.battles[&matchup(self.scenario, layouts, column)][..];
        let battles = results.iter().enumerate().filter(|(_, result)| result.result.is_battle());
        let battles: Vec<_> = battles.map(|(at, result)| (at, chances(result.place.column))).collect();
        expected_score(&mut self.real, &mut results, &battles)
    }
}

/// `battles` are places in `results`, each with all that may happen there.
fn expected_score(game: &mut Game, results: &mut [Resolution], battles: &[(usize, &[(Resolution, f64)])]) -> f64 {
    let Some((&(at, chances), later)) = battles.split_first() else {
        game.end_with(results);
        return game.score(Player::new(0));
    };
    let share = |&(result, chance): &(Resolution, f64)| {
        results[at] = result;
        chance * expected_score(game, results, later)
    };
    chances.iter().map(share).sum()
}
