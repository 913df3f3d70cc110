//! A guess at a face-down stack, as commanders read it and as the engine keeps it.

use crate::scenario::{Domain, Scenario, Side};
use serde::Serialize;
use wide::f32x4;

/// A guess at what some face-down counters hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// How many counters there are. This much is certain.
    pub counters: u32,
    /// How many are likely to be combat counters.
    pub combat: f64,
    /// Their likely figures times quality.
    pub strength: f64,
    /// How many counters' worth of this is guesswork: `counters` if never seen, and near 0 just after a battle.
    pub doubt: f64,
}

/// A secret army is taken to have about half as many phonies as combat counters, and a few generals.
const USUAL_COMBAT_SHARE: f64 = 0.6;

impl Guess {
    /// One counter of a secret army, sight unseen.
    pub(crate) fn at_secret_counter(scenario: &Scenario, side: &Side, domain: Domain) -> Guess {
        let strength = scenario.presumed_strength(side, domain) / side.backs(domain).max(1) as f64;
        Guess { counters: 1, combat: USUAL_COMBAT_SHARE, strength, doubt: 1.0 }
    }
}

/// A [`Guess`] as one vector, with strength in units of [`Priors::scale`](super::priors::Priors::scale).
pub(super) type Hunch = f32x4;

pub(super) const COUNTERS: usize = 0;
pub(super) const COMBAT: usize = 1;
pub(super) const STRENGTH: usize = 2;
pub(super) const DOUBT: usize = 3;

/// The doubt left in each counter of a stack that is known, since it may yet split.
pub(super) const LINGERING_DOUBT: f32 = 0.1;

/// Rounds to multiples of 2^-12. Sums of those are exact, so counters add up the same one by one as all at once.
#[inline(always)]
pub(super) fn coarse(hunch: Hunch) -> Hunch {
    const SHIFT: f32x4 = f32x4::splat(3072.0);
    hunch + SHIFT - SHIFT
}

/// One average counter of a stack.
#[inline(always)]
pub(super) fn each(stack: Hunch) -> Hunch {
    coarse(stack / f32x4::splat(stack.as_array()[COUNTERS]).fast_max(f32x4::ONE))
}

/// The same counter once it has been picked to shift. From a stack that is part troops, it could be either kind.
#[inline(always)]
pub(super) fn picked(counter: Hunch) -> Hunch {
    let combat = f32x4::splat(counter.as_array()[COMBAT]);
    counter.fast_max(coarse(combat * (f32x4::ONE - combat) * f32x4::from_array([0.0, 0.0, 0.0, 4.0])))
}

#[inline(always)]
pub(super) fn times(hunch: Hunch, count: usize) -> Hunch {
    hunch * f32x4::splat(count as i32 as f32)
}

/// 1 in these lanes, and 0 in the others.
#[inline(always)]
pub(super) fn only<const N: usize>(lanes: [usize; N]) -> Hunch {
    Hunch::from_array(std::array::from_fn(|lane| f32::from(lanes.contains(&lane))))
}

/// A small count as a whole number. Adding 2^23 leaves it in the float's low bits.
#[inline(always)]
pub(super) fn whole(count: f32) -> u32 {
    (count + 8_388_608.0).to_bits() & 0xffff
}
