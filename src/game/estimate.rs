//! What an attentive onlooker would guess about each face-down stack. It is built from public facts alone: army
//! lists, how many counters went where, and what battles and bluffs have shown.

use super::hunch::{COMBAT, COUNTERS, DOUBT, Hunch, STRENGTH, coarse, each, times};
use super::meeting::Meetings;
use super::state::Stage;
use super::umpire::Umpire;
use super::{Front, Game, Guess};
use crate::battle::Flag;
use crate::scenario::{CounterSet, Domain, Player};
use wide::f32x4;

/// The doubt left in each counter of a stack that has been seen, since it may yet split.
const LINGERING_DOUBT: f32 = 0.1;
/// A share of a counter that is only rounding. A stack that was known this well tells nothing new of the others.
const SLIGHT: f32 = 0.01;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Estimates {
    /// Laid out as the board, once for each domain in play. An entry keeps its value until the last of its counters
    /// has left. Empty unless a commander wants them.
    pub stacks: Vec<Hunch>,
    /// No counter has been in a later slot.
    pub frontier: usize,
    pub meetings: Meetings,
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
        (self.frontier, self.meetings, self.order_of_set_up) = Default::default();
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

    /// Begins the guesses from nothing but the counters on the matrix.
    pub(super) fn start_estimates(&mut self) {
        self.estimates.stacks.clear();
        self.estimates.stacks.resize(self.board.len() * self.book.domains().len(), Hunch::ZERO);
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

impl<S, const PLAIN: bool> Umpire<'_, '_, S, PLAIN> {
    #[inline(always)]
    pub(super) fn learn_from_battle(mut self, front: Front) {
        let front = Self::grounded(front);
        let (recovery, per_unit) = (self.rules().recovery.share() as f32, self.book.priors.scale.recip());
        for player in (0..self.player_count()).map(Player::new) {
            let (fought, game) = (self.stack(front, player) & self.book.roster(player).combat, &mut *self.game);
            let army = &game.troops[game.book.roster(player).first..];
            let (mut left, mut lost, mut combat) = (0.0, 0.0, 0);
            for counter in fought.iter() {
                let troops = &army[counter.index()];
                game.strengths.note(player, counter, troops);
                left += troops.weight();
                lost += troops.lost_weight();
                // Counters that came with no figures didn't show.
                combat += i32::from(troops.figures.total() + troops.lost.total() > 0);
            }
            let [brought, recovered] = [left + lost, left + lost * recovery].map(|strength| strength * per_unit);
            self.correct(front, player, combat as f32, brought, recovered);
        }
    }

    #[inline(always)]
    pub(super) fn learn_from_bluff(&mut self, front: Front, armed: [bool; 2]) {
        if self.estimates.are_kept() {
            for flag in Flag::BOTH.into_iter().filter(|flag| !armed[flag.index()]) {
                for player in self.present(front, flag).iter() {
                    self.correct(front, player, 0.0, 0.0, 0.0);
                }
            }
        }
    }

    /// Takes note of what a stack `brought`, and what it is likely to leave with. What was not here after all must
    /// be elsewhere, and likeliest where least is known.
    #[inline(always)]
    fn correct(&mut self, front: Front, player: Player, combat: f32, brought: f32, leaving: f32) {
        let plane = if PLAIN { 0 } else { self.plane(front.domain) };
        let (slot, players, row) = (self.slot_of(front, player), self.player_count(), self.row);
        debug_assert_eq!(self.hunch(front, player).as_array()[COUNTERS], self.stack(front, player).len() as f32);
        let Estimates { stacks, frontier, .. } = &mut self.game.estimates;
        let thought = std::mem::take(&mut stacks[plane + slot]);
        let [counters, expected, _, own_doubt] = thought.to_array();
        let seen = |strength| coarse(Hunch::from_array([counters, combat, strength, LINGERING_DOUBT * counters]));
        if (own_doubt > (LINGERING_DOUBT + SLIGHT) * counters) | ((expected - combat).abs() > SLIGHT) {
            let ahead = &mut stacks[plane + row..plane + *frontier + players];
            let doubt: f32 = ahead.chunks_exact(players).map(|stacks| stacks[player.index()].as_array()[DOUBT]).sum();
            let spare = (thought - seen(brought)) * only([COMBAT, STRENGTH]);
            let spare = spare / f32x4::splat(doubt + LINGERING_DOUBT * own_doubt + f32::EPSILON);
            ahead.chunks_exact_mut(players).for_each(|stacks| take_up(&mut stacks[player.index()], spare));
        }
        stacks[plane + slot] = seen(leaving);
    }
}

/// Adds so much for each counter's worth of doubt, within what the stack could hold.
#[inline(always)]
fn take_up(stack: &mut Hunch, spare: Hunch) {
    let [counters, doubt] = [COUNTERS, DOUBT].map(|lane| f32x4::splat(stack.as_array()[lane]));
    let most = counters + only([STRENGTH]) * f32x4::splat(f32::MAX);
    *stack = coarse(*stack + spare * doubt).fast_max(Hunch::ZERO).fast_min(most);
}

/// 1 in these lanes, and 0 in the others.
#[inline(always)]
fn only<const N: usize>(lanes: [usize; N]) -> Hunch {
    Hunch::from_array(std::array::from_fn(|lane| f32::from(lanes.contains(&lane))))
}
