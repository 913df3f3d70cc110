//! What a battle, a bluff or a scout shows of one stack, and so of the others.

use super::Front;
use super::estimate::Estimates;
use super::hunch::{COMBAT, COUNTERS, DOUBT, Hunch, LINGERING_DOUBT, STRENGTH, coarse, only};
use super::umpire::Umpire;
use crate::battle::Flag;
use crate::scenario::{MAX_PLAYERS, Player};
use wide::f32x4;

/// A share of a counter that is only rounding. A stack that was known this well tells nothing new of the others.
const SLIGHT: f32 = 0.01;

impl<S, const PLAIN: bool> Umpire<'_, '_, S, PLAIN> {
    #[inline(always)]
    pub(super) fn learn_from_battle(mut self, front: Front) {
        let front = Self::grounded(front);
        let (recovery, per_unit) = (self.rules().recovery.share() as f32, self.book.priors.scale.recip());
        for player in (0..self.player_count()).map(Player::new) {
            let (fought, game) = (self.stack(front, player) & self.book.roster(player).combat, &mut *self.game);
            if !game.estimates.appraisals.is_empty() {
                game.appraise(front.domain, player, fought);
            }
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
            self.game.estimates.just_lost[player.index() % MAX_PLAYERS] = lost * per_unit;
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

    /// Once orders are written, takes in the counters that were turned up, so that they are remembered when they move.
    /// Only between two sides does everyone know what was seen.
    pub(super) fn learn_from_sightings(&mut self) {
        if !self.estimates.are_kept() || self.player_count() > 2 {
            return;
        }
        for player in self.book.scenario.players() {
            if self.camps[player.index()].face_up.is_empty() {
                continue;
            }
            for &domain in self.domains() {
                for position in 0..self.matrix().width() {
                    self.learn_from_faces(self.front_at(position, domain), player);
                }
            }
        }
    }

    fn learn_from_faces(&mut self, front: Front, player: Player) {
        let stack = self.stack(front, player);
        let shown = stack & self.camps[player.index()].face_up;
        if shown.is_empty() {
            return;
        }
        self.appraise(front.domain, player, shown);
        let (thought, seen, unseen) = (self.hunch(front, player), shown.len() as f32, (stack - shown).len() as f32);
        let strength = self.strength(player, shown) as f32 / self.book.priors.scale;
        let certain = Hunch::from_array([seen, (shown & self.armed(player)).len() as f32, strength, 0.0]);
        // A surprise says as much of the whole stack as the stack was in doubt. The rest is made up for within it.
        let average = thought / (seen + unseen);
        let doubt = average.as_array()[DOUBT];
        let rest = average * unseen + (average * seen - certain) * (1.0 - doubt);
        let [_, combat, strength, _] = rest.fast_max(Hunch::ZERO).to_array();
        let [_, combat, strength, _] =
            (certain + Hunch::from_array([0.0, combat.min(unseen), strength * unseen.min(1.0), 0.0])).to_array();
        self.correct(front, player, combat, strength, strength);
        let index = self.plane(front.domain) + self.slot_of(front, player);
        self.game.estimates.stacks[index] += coarse(only([DOUBT]) * unseen * (doubt - LINGERING_DOUBT).max(0.0));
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
