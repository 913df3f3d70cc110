//! The quality of a secret army. Its figures are open, so once some troops have shown theirs, the rest are taken to be
//! much the same.

use super::Game;
use super::hunch::{COUNTERS, DOUBT, STRENGTH, coarse, only};
use crate::scenario::{CounterSet, Domain, Player, Scenario};

/// The first guess counts for as much as seeing this share of the army.
const PREJUDICE: f64 = 0.1;

/// All that has been seen of one army in one domain, with the first guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Appraisal {
    figures: f64,
    strength: f64,
}

impl Appraisal {
    /// By domain and then player. Empty if no army is secret.
    pub fn first_guesses(scenario: &Scenario) -> Vec<Appraisal> {
        let mut guesses = Vec::new();
        for domain in [Domain::Ground, Domain::Naval].into_iter().filter(|_| scenario.has_secret_army()) {
            guesses.extend(scenario.sides.iter().map(|side| {
                let strength = PREJUDICE * scenario.presumed_strength(side, domain) + f64::EPSILON;
                Appraisal { figures: strength / scenario.presumed_quality(domain), strength }
            }));
        }
        guesses
    }
}

impl Game<'_> {
    /// Takes note of the quality of some counters that are on show, with any figures that they have just lost.
    #[inline(never)]
    pub(super) fn appraise(&mut self, domain: Domain, player: Player, shown: CounterSet) {
        if !self.book.scenario.side(player).secret_army {
            return;
        }
        let (players, index) = (self.player_count(), domain as usize * self.player_count() + player.index());
        let before = self.estimates.appraisals[index];
        let mut after = before;
        for troops in (shown & self.book.roster(player).combat).iter().map(|counter| self.troops(player, counter)) {
            let figures = f64::from(troops.figures.total()) + f64::from(troops.lost.total());
            (after.figures, after.strength) = (after.figures + figures, after.strength + figures * troops.quality);
        }
        self.estimates.appraisals[index] = after;

        let rise = ((after.strength / after.figures) / (before.strength / before.figures) - 1.0) as f32;
        let (plane, slots) = (self.plane(domain), self.board.len());
        for stack in self.estimates.stacks[plane..][..slots].iter_mut().skip(player.index()).step_by(players) {
            let unseen = stack.as_array()[DOUBT] / stack.as_array()[COUNTERS].max(1.0);
            *stack = coarse(*stack + *stack * only([STRENGTH]) * (rise * unseen));
        }
    }
}
