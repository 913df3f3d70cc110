//! What an attentive onlooker would guess about each face-down stack. It is built from public facts alone: army
//! lists, how many counters went where, and what battles, bluffs, scouts and cards have shown.

use super::appraisal::Appraisal;
use super::hunch::{COUNTERS, DOUBT, Hunch, LINGERING_DOUBT, STRENGTH, coarse, each, only, times};
use super::meeting::Meetings;
use super::state::Stage;
use super::{Front, Game, Guess};
use crate::scenario::{CounterSet, Domain, MAX_PLAYERS, Player};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Estimates {
    /// Laid out as the board, once for each domain in play. An entry keeps its value until the last of its counters
    /// has left. Empty unless a commander wants them.
    pub stacks: Vec<Hunch>,
    /// No counter has been in a later slot.
    pub frontier: usize,
    pub meetings: Meetings,
    /// By player, the strength that its stack lost in its last battle, as a [`Hunch`] counts it.
    pub just_lost: [f32; MAX_PLAYERS],
    /// As [`Appraisal::first_guesses`].
    pub appraisals: Vec<Appraisal>,
    /// A hash of who placed where, in order.
    pub order_of_set_up: u64,
}

impl Estimates {
    #[inline(always)]
    pub fn are_kept(&self) -> bool {
        !self.stacks.is_empty()
    }

    pub fn stop(&mut self) {
        self.stacks.clear();
        self.appraisals.clear();
        (self.frontier, self.meetings, self.just_lost, self.order_of_set_up) = Default::default();
    }
}

impl Game<'_> {
    /// Where a domain's estimates start.
    #[inline(always)]
    pub(super) fn plane(&self, domain: Domain) -> usize {
        self.board.len() * domain as usize
    }

    /// The guess for every counter that a player has had on a front.
    #[inline(always)]
    pub(super) fn hunch(&self, front: Front, player: Player) -> Hunch {
        let index = self.plane(front.domain) + self.slot(front.place, player);
        *self.estimates.stacks.get(index).unwrap_or_else(|| &self.book.priors.counters[index])
    }

    /// Replaces one guess, if they are kept.
    pub(super) fn set_estimate(&mut self, front: Front, player: Player, estimate: Guess) {
        let index = self.plane(front.domain) + self.slot(front.place, player);
        self.estimates.frontier = self.estimates.frontier.max(self.slot(front.place, player));
        if let Some(hunch) = self.estimates.stacks.get_mut(index) {
            *hunch = self.book.priors.hunch(estimate);
        }
    }

    /// Takes note that a counter has been lifted from a front of this line, sight unseen.
    pub(super) fn follow_detachment(&mut self, from: Front, player: Player) {
        let (index, left) = (self.plane(from.domain) + self.slot(from.place, player), self.stack(from, player).len());
        if let Some(hunch) = self.estimates.stacks.get_mut(index) {
            *hunch = times(each(*hunch), left);
        }
    }

    /// Takes note that a general was seen to fall in the battle just learnt from, and is to return in this slot.
    pub(super) fn follow_lost_general(&mut self, from: Front, player: Player, returns: Option<usize>) {
        if !self.estimates.are_kept() {
            return;
        }
        let (plane, slot) = (self.plane(from.domain), self.slot(from.place, player));
        let Estimates { stacks, frontier, .. } = &mut self.estimates;
        let general = coarse(only([COUNTERS]) + only([DOUBT]) * LINGERING_DOUBT);
        stacks[plane + slot] = (stacks[plane + slot] - general).fast_max(Hunch::ZERO);
        if let Some(slot) = returns {
            stacks[plane + slot] += only([COUNTERS]);
            *frontier = slot.max(*frontier);
        }
    }

    /// Takes note that a front's troops were seen to lose this share of their figures, outside any battle.
    pub(super) fn follow_losses(&mut self, front: Front, player: Player, share: f64) {
        let index = self.plane(front.domain) + self.slot(front.place, player);
        if let Some(hunch) = self.estimates.stacks.get_mut(index) {
            *hunch = coarse(*hunch - *hunch * only([STRENGTH]) * share as f32);
        }
    }

    /// Once set-up is over, the counters that had no choice are known to be where they must.
    #[inline]
    pub(super) fn allow_for_garrisons(&mut self) {
        for garrison in &self.book.priors.garrisons {
            if let Some(stack) = self.estimates.stacks.get_mut(garrison.index) {
                *stack = garrison.correct(*stack);
            }
        }
    }

    /// Begins the guesses from nothing but the counters on the matrix.
    pub(super) fn start_estimates(&mut self) {
        self.estimates.stacks.clear();
        self.estimates.stacks.resize(self.board.len() * self.book.domains().len(), Hunch::ZERO);
        self.estimates.appraisals.clone_from(&self.book.priors.appraisals);
        self.weigh_armies();
        if self.stage != Stage::Fresh {
            for place in self.places_ahead() {
                for player in self.book.scenario.players() {
                    self.follow_placement(player, self.counters_in(place, player), self.slot(place, player));
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn follow_placement(&mut self, player: Player, counters: CounterSet, slot: usize) {
        if self.stage == Stage::SetUp && !counters.is_empty() {
            let order = self.estimates.order_of_set_up ^ (slot as u64 + 1);
            self.estimates.order_of_set_up = order.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23);
        }
        if !counters.is_empty() {
            self.estimates.frontier = self.estimates.frontier.max(slot);
        }
        let mut troops = counters;
        if self.book.has_fleets {
            troops = counters & self.book.roster(player).domains[Domain::Ground as usize];
            let at_sea = self.plane(Domain::Naval) + slot;
            self.estimates.stacks[at_sea] += times(self.book.priors.counters[at_sea], (counters - troops).len());
        }
        self.estimates.stacks[slot] += times(self.book.priors.counters[slot], troops.len());
    }
}
