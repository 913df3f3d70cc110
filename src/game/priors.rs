//! What the army lists say of each stack, before anything has been seen.

use super::appraisal::Appraisal;
use super::hunch::{COUNTERS, Hunch, LINGERING_DOUBT, coarse, times, whole};
use super::{Front, Guess};
use crate::scenario::{Column, Domain, Force, Kind, Scenario, Side};

pub(super) struct Priors {
    /// For each slot on the ground, and then at sea: one counter placed there, sight unseen.
    pub counters: Vec<Hunch>,
    /// The stacks that some counters have no choice but to start in.
    pub garrisons: Vec<Garrison>,
    pub appraisals: Vec<Appraisal>,
    /// A power of two near the figures of an average counter.
    pub scale: f32,
}

pub(super) struct Garrison {
    /// Into [`Priors::counters`].
    pub index: usize,
    bound: Hunch,
    /// Any other counter there.
    free: Hunch,
}

impl Garrison {
    /// A better guess at its stack than one that took every counter for an average one.
    pub fn correct(&self, stack: Hunch) -> Hunch {
        self.bound + times(self.free, whole(stack.as_array()[COUNTERS] - self.bound.as_array()[COUNTERS]) as usize)
    }
}

impl Priors {
    /// `slots` is for one domain, and may run past the matrix.
    pub fn new(scenario: &Scenario, slots: usize) -> Self {
        let figures = scenario.sides.iter().map(|side| average_figures(side) as u32).fold(1, u32::max);
        let mut priors = Priors {
            counters: Vec::new(),
            garrisons: Vec::new(),
            appraisals: Appraisal::first_guesses(scenario),
            scale: figures.next_power_of_two() as f32,
        };
        for domain in [Domain::Ground, Domain::Naval] {
            let unseen = |side: &Side| side.secret_army.then(|| Guess::at_secret_counter(scenario, side, domain));
            let secrets: Vec<_> = scenario.sides.iter().map(unseen).collect();
            for place in scenario.matrix.places() {
                for (side, secret) in scenario.sides.iter().zip(&secrets) {
                    let front = Front { place, domain };
                    let guess = secret.unwrap_or_else(|| open_prior(scenario, side, front, |_| true));
                    priors.garrisons.extend(priors.garrison(scenario, side, front));
                    priors.counters.push(priors.hunch(guess));
                }
            }
            priors.counters.resize(slots * (domain as usize + 1), Hunch::ZERO);
        }
        priors
    }

    /// For the next of [`Self::counters`].
    fn garrison(&self, scenario: &Scenario, side: &Side, front: Front) -> Option<Garrison> {
        let is_free = |force: &Force| columns_for(scenario, side, force) > 1;
        let mut bound = Guess::default();
        for force in side.starting().filter(|force| starts_on(scenario, side, force, front) && !is_free(force)) {
            bound.counters += 1;
            bound.combat += f64::from(force.kind == Kind::Combat);
            bound.strength += force.strength();
            bound.doubt += f64::from(LINGERING_DOUBT);
        }
        (bound.counters > 0 && !side.secret_army).then(|| Garrison {
            index: self.counters.len(),
            bound: self.hunch(bound),
            free: self.hunch(open_prior(scenario, side, front, is_free)),
        })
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

/// This much is known even of a secret army.
fn average_figures(side: &Side) -> f64 {
    let listed = || side.forces.iter().filter(|force| force.raised_by.is_none());
    let figures: f64 = listed().map(|force| f64::from(force.figures.total()) * force.count as f64).sum();
    figures / listed().map(|force| force.count).sum::<usize>().max(1) as f64
}

fn fits(scenario: &Scenario, side: &Side, force: &Force, column: Column) -> bool {
    force.column.is_none_or(|fixed| fixed == column) && side.may_stand(force, &scenario.matrix, column)
}

/// How many columns a force may start in.
fn columns_for(scenario: &Scenario, side: &Side, force: &Force) -> usize {
    scenario.matrix.order.iter().filter(|&&column| fits(scenario, side, force, column)).count()
}

/// Whether it may.
fn starts_on(scenario: &Scenario, side: &Side, force: &Force, Front { place, domain }: Front) -> bool {
    (force.domain, force.arrives) == (domain, place.line) && fits(scenario, side, force, place.column)
}

/// One counter from `among` the forces of an army whose list is open.
fn open_prior(scenario: &Scenario, side: &Side, front: Front, among: impl Fn(&Force) -> bool) -> Guess {
    let (mut weight, mut combat, mut strength) = (0.0, 0.0, 0.0);
    let listed = side.forces.iter().filter(|force| force.raised_by.is_none() && force.domain == front.domain);
    for force in listed.filter(|force| among(force)) {
        // The small weight of the others gives boxes where nobody starts the army's average.
        let (likely, columns) = (starts_on(scenario, side, force, front), columns_for(scenario, side, force));
        let share = force.count as f64 * if likely { 1.0 / columns as f64 } else { 1e-6 };
        weight += share;
        combat += share * f64::from(force.kind == Kind::Combat);
        strength += share * force.strength();
    }
    let weight = f64::max(weight, f64::MIN_POSITIVE);
    Guess { counters: 1, combat: combat / weight, strength: strength / weight, doubt: 1.0 }
}
