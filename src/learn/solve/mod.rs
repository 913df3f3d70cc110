//! Solving a small one-turn game outright. Its orders of set-up are too many to learn by trial, but few enough to list.

mod chart;
mod layouts;
mod payoffs;
mod regret;
mod script;
#[cfg(test)]
mod tests;

use super::watch::Watch;
use crate::commander::trained::Solution;
use crate::dice::Key;
use crate::game::{Game, Rulebook};
use crate::scenario::{Player, Scenario};
use chart::{Chart, Toss};
use layouts::{Spread, spreads};
use payoffs::{Bookmaker, without_target};

/// A round takes about as long as a campaign of training for so many plans, and for so many pairs of them that meet.
const PLANS_A_CAMPAIGN: u64 = 300;
const PAIRS_A_CAMPAIGN: u64 = 20_000;
/// In campaigns. It keeps a solver to about 150 MB.
const DEAREST_ROUND: u64 = 10_000;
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
        let book = is_set_up_and_orders(scenario).then(|| Rulebook::new(scenario))?;
        let mut game = Game::new(&book);
        let [first, second] = [0, 1].map(|side| spreads(&mut game, Player::new(side), MOST_LAYOUTS));
        let spreads = [first?, second?];
        let round_price = round_price(&spreads)?;
        Some(Puzzle { book, spreads, round_price })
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
        let mut game = Game::new(&self.book);
        let tosses = Toss::both(&mut game);
        let chart = self.work_out(&tosses, budget, key, watch)?;
        Some([0, 1].map(|side| chart.solution(&mut game, Player::new(side))))
    }

    fn work_out<'a>(&'a self, tosses: &'a [Toss], budget: u64, key: Key, watch: &dyn Watch) -> Option<Chart<'a>> {
        let (endless, rounds) = (without_target(self.book.scenario()), self.rounds(budget));
        let mut bookmaker = Bookmaker::new([&self.book, &endless], &meetings(&self.spreads), budget / 3, key);
        let mut chart = Chart::new(&self.spreads, tosses, &mut bookmaker);
        watch.advance(budget - rounds * self.round_price).then_some(())?;
        for round in 1..=rounds {
            chart.contest.play_round(round);
            watch.advance(self.round_price).then_some(())?;
        }
        chart.contest.settle(RAREST_CHOICE);
        Some(chart)
    }
}

fn finished(spreads: &[Spread]) -> impl Iterator<Item = &Spread> {
    spreads.iter().filter(|spread| spread.is_complete())
}

/// Every pair of finished spreads.
fn meetings([firsts, seconds]: &[Vec<Spread>; 2]) -> Vec<[&Spread; 2]> {
    finished(firsts).flat_map(|first| finished(seconds).map(move |second| [first, second])).collect()
}

/// `None` if it is too dear.
fn round_price(spreads: &[Vec<Spread>; 2]) -> Option<u64> {
    let orders = |spreads| finished(spreads).fold(0, |sum: u64, spread| sum.saturating_add(spread.orders));
    if orders(&spreads[0]).saturating_mul(orders(&spreads[1])) > DEAREST_ROUND * PLANS_A_CAMPAIGN {
        return None;
    }
    let (mut plans, mut pairs) = (0, 0);
    for [first, second] in meetings(spreads) {
        // Either side may win the toss.
        let (endings, contested) = (2 * first.orders * second.orders, first.contested(second).len());
        let [ones, others] = [first, second].map(|spread| (spread.layouts.len() as u64) << contested);
        plans += endings * (ones + others);
        pairs = endings.saturating_mul(ones * others).saturating_add(pairs);
    }
    Some(1 + plans / PLANS_A_CAMPAIGN + pairs / PAIRS_A_CAMPAIGN).filter(|&price| price <= DEAREST_ROUND)
}
