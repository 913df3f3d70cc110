//! Solving a small one-turn game outright. Its orders of set-up are too many to learn by trial, but few enough to list.

mod chart;
mod layouts;
mod payoffs;
mod price;
mod regret;
mod script;
#[cfg(test)]
mod tests;
mod transcript;

use super::watch::Watch;
use crate::commander::trained::Solution;
use crate::dice::Key;
use crate::game::{Game, Rulebook};
use crate::scenario::{Player, Scenario};
use chart::{Chart, Toss};
use layouts::{Spread, meetings, spreads};
use payoffs::{Bookmaker, without_target};
use price::round_price;

/// Counters are scripted one by one, which is slow with many.
const MOST_COUNTERS: usize = 32;
/// For each side.
const MOST_LAYOUTS: usize = 5000;

/// Fewer would be no better than learning by trial.
const FEWEST_ROUNDS: u64 = 50;
const USUAL_ROUNDS: u64 = 500;
const MOST_ROUNDS: u64 = 2000;
/// The least share of a decision that a choice must have to be kept.
const RAREST_CHOICE: f32 = 0.002;

/// A scenario that can be solved.
pub(super) struct Puzzle {
    book: Rulebook,
    /// By side.
    spreads: [Vec<Spread>; 2],
    tosses: Vec<Toss>,
    /// What one round of solving counts for, in campaigns.
    round_price: u64,
}

/// Whether the sides only set up and write orders, and know everything but each other's counters and orders.
fn is_set_up_and_orders(scenario: &Scenario) -> bool {
    let (matrix, rules) = (&scenario.matrix, &scenario.rules);
    (matrix.turns, scenario.sides.len()) == (1, 2)
        && !(matrix.has_fleets() || rules.scouting)
        && scenario.deck.is_empty()
        && scenario.terrain.iter().flat_map(|terrain| &terrain.boxes).all(|pool| pool.len() == 1)
        && scenario.players().all(|player| !scenario.has_secrets_from(player))
}

impl Puzzle {
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let may_fit = is_set_up_and_orders(scenario) && scenario.counters() <= MOST_COUNTERS;
        let book = may_fit.then(|| Rulebook::new(scenario))?;
        let mut game = Game::new(&book);
        let [first, second] = [0, 1].map(|side| spreads(&mut game, Player::new(side), MOST_LAYOUTS));
        let (spreads, tosses) = ([first?, second?], Toss::both(&mut game));
        let round_price = round_price(&spreads, &tosses)?;
        Some(Puzzle { book, spreads, tosses, round_price })
    }

    /// Two thirds of a solver's budget go on rounds, and the rest on measuring battles.
    pub fn usual_budget(&self) -> u64 {
        USUAL_ROUNDS * self.round_price * 3 / 2
    }

    fn rounds(&self, budget: u64) -> u64 {
        ((budget - budget / 3) / self.round_price).min(MOST_ROUNDS)
    }

    pub fn is_affordable(&self, budget: u64) -> bool {
        self.rounds(budget) >= FEWEST_ROUNDS
    }

    /// By side. `None` if the watch stopped it.
    pub fn solve(&self, budget: u64, key: Key, watch: &dyn Watch) -> Option<[Solution; 2]> {
        let (chart, mut game) = (self.work_out(budget, key, watch)?, Game::new(&self.book));
        let [first, second] = [0, 1].map(|side| chart.solution(&mut game, Player::new(side), watch));
        Some([first?, second?])
    }

    fn work_out(&self, budget: u64, key: Key, watch: &dyn Watch) -> Option<Chart<'_>> {
        let (endless, rounds) = (without_target(self.book.scenario()), self.rounds(budget));
        let mut bookmaker = Bookmaker::new([&self.book, &endless], &meetings(&self.spreads), budget / 3, key, watch)?;
        let mut chart = Chart::new(&self.spreads, &self.tosses, &mut bookmaker, watch)?;
        watch.advance(budget - rounds * self.round_price).then_some(())?;
        for round in 1..=rounds {
            chart.contest.play_round(round);
            watch.advance(self.round_price).then_some(())?;
        }
        chart.contest.settle(RAREST_CHOICE);
        Some(chart)
    }
}
