//! A guess at a face-down stack, as commanders read it and as the engine keeps it.

use super::Front;
use crate::scenario::{Domain, Kind, Scenario, Side};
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

/// A [`Guess`] as one vector, with strength in units of [`Priors::scale`].
pub(super) type Hunch = f32x4;

pub(super) const COUNTERS: usize = 0;
pub(super) const COMBAT: usize = 1;
pub(super) const STRENGTH: usize = 2;
pub(super) const DOUBT: usize = 3;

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

pub(super) struct Priors {
    /// For each slot on the ground, and then at sea: one counter placed there, sight unseen.
    pub counters: Vec<Hunch>,
    /// A power of two near the figures of an average counter.
    pub scale: f32,
}

impl Priors {
    /// `slots` is for one domain, and may run past the matrix.
    pub fn new(scenario: &Scenario, slots: usize) -> Self {
        let figures = scenario.sides.iter().map(|side| average_figures(side) as u32).fold(1, u32::max);
        let mut priors = Priors { counters: Vec::new(), scale: figures.next_power_of_two() as f32 };
        for domain in [Domain::Ground, Domain::Naval] {
            let unseen = |side: &Side| side.secret_army.then(|| Guess::at_secret_counter(scenario, side, domain));
            let secrets: Vec<_> = scenario.sides.iter().map(unseen).collect();
            for place in scenario.matrix.places() {
                for (side, secret) in scenario.sides.iter().zip(&secrets) {
                    let guess = secret.unwrap_or_else(|| open_prior(scenario, side, Front { place, domain }));
                    priors.counters.push(priors.hunch(guess));
                }
            }
            priors.counters.resize(slots * (domain as usize + 1), Hunch::ZERO);
        }
        priors
    }

    #[inline(always)]
    pub fn hunch(&self, estimate: Guess) -> Hunch {
        let Guess { counters, combat, strength, doubt } = estimate;
        coarse(Hunch::from_array([counters as f32, combat as f32, strength as f32 / self.scale, doubt as f32]))
    }

    #[inline(always)]
    pub fn estimate(&self, hunch: Hunch) -> Guess {
        let [counters, combat, strength, doubt] = hunch.to_array();
        let strength = (strength * self.scale).into();
        Guess { counters: whole(counters), combat: combat.into(), strength, doubt: doubt.into() }
    }
}

/// A small count as a whole number. Adding 2^23 leaves it in the float's low bits.
#[inline(always)]
pub(super) fn whole(count: f32) -> u32 {
    (count + 8_388_608.0).to_bits() & 0xffff
}

/// This much is known even of a secret army.
fn average_figures(side: &Side) -> f64 {
    let listed = || side.forces.iter().filter(|force| force.raised_by.is_none());
    let figures: f64 = listed().map(|force| f64::from(force.figures.total()) * force.count as f64).sum();
    figures / listed().map(|force| force.count).sum::<usize>().max(1) as f64
}

/// One counter of an army whose list is open.
fn open_prior(scenario: &Scenario, side: &Side, front: Front) -> Guess {
    let (mut weight, mut combat, mut strength) = (0.0, 0.0, 0.0);
    for force in side.forces.iter().filter(|force| force.raised_by.is_none() && force.domain == front.domain) {
        let fits = |column| {
            force.column.is_none_or(|fixed| fixed == column) && side.may_stand(force, &scenario.matrix, column)
        };
        let columns = scenario.matrix.order.iter().filter(|&&column| fits(column)).count();
        // The small weight of the others gives boxes where nobody starts the army's average.
        let likely = force.arrives == front.place.line && fits(front.place.column);
        let share = force.count as f64 * if likely { 1.0 / columns as f64 } else { 1e-6 };
        weight += share;
        combat += share * f64::from(force.kind == Kind::Combat);
        strength += share * f64::from(force.figures.total()) * force.quality;
    }
    let weight = f64::max(weight, f64::MIN_POSITIVE);
    Guess { counters: 1, combat: combat / weight, strength: strength / weight, doubt: 1.0 }
}
