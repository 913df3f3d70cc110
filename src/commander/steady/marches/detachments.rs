//! Which troops leave a stack's column, or stay out of it to rest.

use super::{March, Theatre};
use crate::dice::Dice;
use crate::game::{Moves, Route};
use crate::scenario::{CounterId, CounterSet, Kind, MAX_COUNTERS};
use arrayvec::ArrayVec;
use wide::f32x4;

/// The least gain, in points, that is worth a shift, and the most that a whim adds to it.
const INERTIA: f32 = 0.25;
const MARCH_WHIM: f32 = 0.2;
/// The same least gain for a rest.
const RESTLESSNESS: f32 = 0.12;
/// The share of troops afloat that is written off where the enemy's fleet is the stronger.
const SUNK: f32 = 0.3;

/// Combat counters that might leave the beaten track, taken to be all alike.
#[derive(Clone, Copy)]
struct Party {
    troops: CounterSet,
    count: usize,
    strength: f32,
    /// What one step of recovery gives back.
    recovery: f32,
}

/// So many of some troops, sent by a route.
#[derive(Clone, Copy, Default)]
struct Choice {
    gain: f32,
    troops: CounterSet,
    count: usize,
    route: usize,
}

impl<const PLAIN: bool> March<'_, PLAIN> {
    /// Sends off the troops, if any, that would gain most by not going straight on.
    #[inline(always)]
    pub(super) fn redeploy(&self, moves: &mut Moves, troops: CounterSet, dice: &mut Dice) {
        let (view, hand, column) = (self.view, self.view.narrow(moves.hand()), self.from.place.column);
        let mut here = self.theatre(column, hand, 1);
        let mut strength = view.quick_strength(troops);
        if here.contest.is_close(here.strength + strength) {
            return;
        }
        let rearguard = if hand == troops { self.rearguard(hand) } else { CounterSet::EMPTY };
        if !rearguard.is_empty() {
            here.strength += view.quick_strength(rearguard);
            strength = view.quick_strength(troops - rearguard);
        }
        let all = self.party(troops - rearguard, strength, moves);
        let mut best = Choice { gain: INERTIA + MARCH_WHIM * dice.fraction(), ..Choice::default() };
        let yields_ties = dice.toss();
        for route in moves.prompt_shifts() {
            self.weigh_shift(moves, route, &here, &all, &mut best, yields_ties);
        }
        if all.recovery > 0.0 {
            self.weigh_rest(moves, &here, &all, &mut best);
        }
        if best.count > 0 {
            let spare = hand - troops - self.rearguard(hand);
            let escort = if 2 * best.count > all.count { spare & view.all(Kind::General) } else { CounterSet::EMPTY };
            self.send_cross_section(moves, best);
            moves.send(escort, best.route);
        }
    }

    /// Sends strong and weak troops in proportion, since a party is weighed as average counters.
    #[inline(never)]
    fn send_cross_section(self, moves: &mut Moves, Choice { troops, count, route, .. }: Choice) {
        if count == troops.len() && !moves.is_limited() {
            moves.send(troops, route);
            return;
        }
        // One number sorts quicker than a pair.
        let mut ranked = ArrayVec::<u64, MAX_COUNTERS>::new();
        for counter in self.view.narrow(troops).iter() {
            ranked.push(self.view.usefulness(counter) << 8 | counter.index() as u64);
        }
        ranked.sort_unstable();
        let pick = |part: usize| {
            let rank = ((2 * part + 1) * ranked.len()) as u32 / (2 * count) as u32;
            CounterId::new(usize::from(ranked[rank as usize] as u8))
        };
        if !moves.is_limited() {
            moves.send((0..count).map(pick).collect(), route);
            return;
        }
        // The strongest go first, in case a limit leaves no room for the rest.
        for part in (0..count).rev() {
            moves.send(CounterSet::of(pick(part)), route);
        }
    }

    /// Tries a route with all the troops that may take it, all but one, a half and a quarter. Unless the best so far
    /// sometimes `yields_ties`, they would all go to the left.
    #[inline(always)]
    fn weigh_shift(
        &self,
        moves: &Moves,
        index: usize,
        here: &Theatre,
        all: &Party,
        best: &mut Choice,
        yields_ties: bool,
    ) {
        let (route, able) = (moves.route(index), self.view.narrow(all.troops & self.able(moves, index)));
        if able.is_empty() {
            return;
        }
        let party = if able == all.troops { *all } else { self.party(able, self.view.quick_strength(able), moves) };
        let count = party.count as i32;
        let counts = f32x4::from_array([count as f32, (count - 1) as f32, (count / 2) as f32, (count / 4) as f32]);
        let counts = counts.fast_max(f32x4::ONE);
        let shares = counts / count as f32;
        let lines = route.to.line.index() - self.from.place.line.index();
        let (there, whole) =
            (self.theatre(self.beyond_water(route.to.column), moves.hand(), lines), all.strength + all.recovery);

        let arriving = shares * self.on_arrival(&party, route, moves) + there.strength;
        let gained = there.contest.worth(arriving) - there.contest.worth(there.strength.into());
        let left = whole - shares * (party.strength + party.recovery) + here.strength;
        let lost = here.contest.worth((whole + here.strength).into()) - here.contest.worth(left);
        let gains = gained * self.lines_there(route) - lost * self.lines as i32 as f32;
        if gains.simd_ge(best.gain).any()
            && let (gain, lane) = greatest(gains)
            && (gain > best.gain || yields_ties)
        {
            *best = Choice { gain, troops: able, count: counts.to_array()[lane] as usize, route: index };
        }
    }

    /// Tries 1 to 4 steps of recovery in the same column.
    #[inline(always)]
    fn weigh_rest(&self, moves: &Moves, here: &Theatre, all: &Party, best: &mut Choice) {
        let (steps, lines) = (f32x4::from_array([1.0, 2.0, 3.0, 4.0]), self.lines as i32 as f32);
        let recovered = steps.fast_min(self.steady.recovery.recip().into()) * all.recovery;
        let rested = here.contest.worth(recovered + (here.strength + all.strength));
        let worth = (rested - here.contest.worth(here.strength.into())) * (lines + 1.0 - steps).fast_max(f32x4::ZERO);
        let gains = worth - worth.to_array()[0] + (INERTIA - RESTLESSNESS);
        if gains.simd_gt(best.gain).any() {
            let (gain, lane) = greatest(gains);
            let rest = |route: Route| (route.to.column, route.steps) == (self.from.place.column, lane as i32 + 1);
            // Recovery is rounded down, which may leave small counters little or none.
            let is_real = || {
                self.view.strength_after(all.troops, lane as i32 + 1) - all.strength >= 0.5 * recovered.to_array()[lane]
            };
            if let Some(route) = moves.routes().position(rest).filter(|_| is_real()) {
                *best = Choice { gain, troops: all.troops, count: all.count, route };
            }
        }
    }

    #[inline(always)]
    fn party(&self, troops: CounterSet, strength: f32, moves: &Moves) -> Party {
        let mut party = Party { troops, count: troops.len(), strength, recovery: 0.0 };
        if moves.after_battle() {
            party.recovery = self.view.just_lost(troops) * self.steady.recovery;
        }
        party
    }

    /// A party's strength at the end of a route.
    #[inline(always)]
    fn on_arrival(&self, party: &Party, route: Route, moves: &Moves) -> f32 {
        if route.steps >= 1 {
            let perilous = self.is_water(route.to.column) && self.is_perilous(route.to);
            return (party.strength + party.recovery) * if perilous { 1.0 - SUNK } else { 1.0 };
        }
        if moves.shipped() { party.strength } else { self.view.strength_after(party.troops, route.steps) }
    }
}

/// The greatest of four, and the first lane that holds it.
#[inline(always)]
fn greatest(four: f32x4) -> (f32, usize) {
    let most = four.to_array().into_iter().reduce(|most, next| if next > most { next } else { most }).unwrap_or(0.0);
    (most, four.simd_eq(most).to_bitmask().trailing_zeros() as usize % 4)
}
