//! From a cast's recipe to commanders that can play.

use super::cast::Seat;
use super::{Cast, Fingerprint, Lab};
use crate::commander::{Policy, Recruiter, Spec, Table, trained};
use crate::dice::Key;
use crate::learn::exam::{Lapse, worst_lapse};
use crate::scenario::{Player, PlayerSet};
use crate::sim::{Halt, Lineup, training_of};
use crate::study::habits::{self, Habits};
use std::sync::Arc;

/// An exam seats each lineup once for every so many campaigns that habits are watched for.
const WATCHED_A_SITTING: usize = 4;
/// A lesser lapse says little about a verdict.
const TELLING_GAIN: f64 = 0.03;

impl Cast {
    pub(super) fn every_training(&self) -> Vec<usize> {
        (0..self.trainings()).collect()
    }

    /// Of the weights that one training plays with, once they are made.
    pub(super) fn weights_print(&self, training: usize) -> Fingerprint {
        let graduates = self.learners().filter_map(|learnt| learnt.schooling.graduate(training % learnt.trainings));
        graduates.fold(Fingerprint::of(""), |print, graduate| print.and_print(graduate.print))
    }
}

impl Lab<'_> {
    /// By training; none for a commander that does not learn.
    pub fn policies(&self, cast: &Cast, player: Player) -> Result<Vec<Arc<Policy>>, Halt> {
        let Seat::Learnt(learnt) = &cast.seats[player.index()] else { return Ok(Vec::new()) };
        self.teach((0..learnt.trainings).map(|training| (&*learnt.schooling, training)).collect())?;
        let graduates = (0..learnt.trainings).filter_map(|training| learnt.schooling.graduate(training));
        Ok(graduates.map(|graduate| graduate.policy).collect())
    }

    /// By player.
    pub fn recruiters(&self, cast: &Cast) -> Result<Vec<Arc<dyn Recruiter>>, Halt> {
        Ok(self.seated(cast)?.seats)
    }

    /// With every training made.
    pub(in crate::study) fn seated<'c>(&self, cast: &'c Cast) -> Result<Lineup<'c>, Halt> {
        self.teach(cast.pupils(&cast.every_training()))?;
        self.lineup(cast, None)
    }

    /// The commanders of one campaign. Only their own training is made.
    pub fn table(&self, cast: &Cast, campaign: u64) -> Result<Table, Halt> {
        let training = training_of(campaign, cast.trainings());
        self.teach(cast.pupils(&[training]))?;
        Ok(self.lineup(cast, None)?.table(training)?)
    }

    /// By player, how each side that learns plays against the others of its own training.
    pub fn learnt_habits(&self, cast: &Cast) -> Result<Vec<Option<Habits>>, Halt> {
        if !cast.learns() {
            return Ok(Vec::new());
        }
        self.remember(&format!("learnt habits {}", cast.key()), || {
            let (mut learnt, mut watched, mut seen) = (Vec::new(), Vec::new(), Vec::new());
            for player in cast.scenario.players() {
                let policies = self.policies(cast, player)?;
                let learns = !policies.is_empty();
                if learns && policies != watched {
                    let seats = vec![trained(policies.clone()); cast.seats.len()];
                    seen = habits::watch(&Lineup { scenario: &cast.scenario, seats }, false)?;
                    watched = policies;
                }
                learnt.push(learns.then(|| seen[player.index()].clone()));
            }
            Ok(learnt)
        })
    }

    /// A seat that a policy plays unaided and unhindered, and in which a hand-written commander plainly does better. Each
    /// policy is examined against itself, since a script may well be better at beating another script.
    pub fn lapse(&self, cast: &Cast) -> Result<Option<Lapse>, Halt> {
        let (scenario, specs) = (cast.scenario(), cast.specs());
        if !specs.iter().any(Spec::is_bare_policy) {
            return Ok(None);
        }
        self.remember(&format!("lapse {}", cast.key()), || {
            let (campaigns, key) =
                (habits::campaigns_to_watch(scenario) / WATCHED_A_SITTING, Key::default().named("exam"));
            for (player, spec) in scenario.players().zip(specs).filter(|(_, spec)| spec.is_bare_policy()) {
                let seats: PlayerSet = scenario.players().filter(|other| specs[other.index()] == *spec).collect();
                if seats.first() == Some(player) {
                    let lapse = worst_lapse(scenario, &trained(self.policies(cast, player)?), seats, campaigns, key)?;
                    if lapse.as_ref().is_some_and(|lapse| lapse.sure_gain > TELLING_GAIN) {
                        return Ok(lapse);
                    }
                }
            }
            Ok(None)
        })
    }

    /// By player, how the cast's commanders play against each other.
    pub fn habits(&self, cast: &Cast) -> Result<Vec<Habits>, Halt> {
        self.remember(&format!("habits {}", cast.key()), || habits::watch(&self.seated(cast)?, self.is_slow()))
    }

    /// Seats the policies made so far. The rest must never be played, so `stand_in`, or any other, holds their places.
    pub(super) fn lineup<'c>(&self, cast: &'c Cast, stand_in: Option<&Arc<Policy>>) -> Result<Lineup<'c>, Halt> {
        let mut seats = Vec::new();
        for (spec, seat) in cast.specs().iter().zip(&cast.seats) {
            seats.push(match seat {
                Seat::Given(_, recruiter) => recruiter.clone(),
                Seat::Fixed => spec.recruiter(spec.program().map(|program| self.host.program(program)).transpose()?)?,
                Seat::Learnt(learnt) => {
                    let made = |training| learnt.schooling.graduate(training).map(|graduate| graduate.policy);
                    let spare = stand_in.cloned().or_else(|| (0..learnt.trainings).find_map(made));
                    let policies = (0..learnt.trainings).map(|training| made(training).or_else(|| spare.clone()));
                    spec.recruiter(policies.collect::<Option<_>>().map(trained))?
                }
            });
        }
        Ok(Lineup { scenario: &cast.scenario, seats })
    }
}
