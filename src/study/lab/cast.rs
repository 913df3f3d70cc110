//! A scenario and who plays it.

use super::Fingerprint;
use super::schooling::{Pupil, Schooling};
use crate::commander::{Recruiter, Spec};
use crate::dice::Key;
use crate::learn::{ADAPT_BUDGET, LONG_ADAPT_BUDGET};
use crate::scenario::{Player, Scenario};
use crate::sim::Halt;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A recipe, and cheap to make: nobody is trained until it is played. It then keeps its policies until it is dropped.
#[derive(Clone)]
pub(crate) struct Cast {
    pub(super) scenario: Arc<Scenario>,
    pub(super) scenario_print: Fingerprint,
    pub(super) specs: Vec<Spec>,
    /// By player.
    pub(super) seats: Vec<Seat>,
}

#[derive(Clone)]
pub(super) enum Seat {
    /// The spec says it all.
    Fixed,
    Learnt(Learnt),
    /// In place of the spec.
    Given(Fingerprint, Arc<dyn Recruiter>),
}

#[derive(Clone)]
pub(super) struct Learnt {
    pub schooling: Arc<Schooling>,
    pub trainings: usize,
    /// Whether the user left the number of trainings open.
    pub open: bool,
    /// The campaigns that each training spends on adapting to a variant, and their luck.
    pub adapting: (u64, Key),
}

impl Cast {
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// By player.
    pub fn specs(&self) -> &[Spec] {
        &self.specs
    }

    /// Campaign K is played by training K mod this.
    pub fn trainings(&self) -> usize {
        let trainings = self.seats.iter().map(|seat| match seat {
            Seat::Fixed => 1,
            Seat::Learnt(learnt) => learnt.trainings,
            Seat::Given(_, recruiter) => recruiter.trainings(),
        });
        trainings.max().unwrap_or(1)
    }

    pub fn learns(&self) -> bool {
        self.learners().next().is_some()
    }

    /// The most campaigns that any of its trainings takes, beyond the policies that it starts from.
    pub fn budget(&self) -> u64 {
        self.learners().map(|learnt| learnt.schooling.budget()).max().unwrap_or(0)
    }

    /// The same commanders on a variant. Those that learn continue from these policies, with the same budget and luck
    /// for every variant.
    pub fn adapted(&self, variant: &Scenario) -> Result<Cast, Halt> {
        let (before, after) = (self.seats.len(), variant.sides.len());
        if before != after {
            return Err(Halt::Refused(format!("a scenario of {before} sides can't be compared with one of {after}")));
        }
        let staged = self.moved_to(variant);
        let adapted = staged.with_learners(|learnt| {
            if let (budget @ 1.., luck) = learnt.adapting {
                learnt.schooling = Schooling::lessons(&staged, Some(&learnt.schooling), budget, luck);
                learnt.adapting.1 = luck.named("again");
            }
        });
        Ok(adapted.sharing_schoolings())
    }

    /// The same commanders, with the policies that they have now, on a variant with as many sides.
    pub fn moved_to(&self, variant: &Scenario) -> Cast {
        Cast { scenario: Arc::new(variant.clone()), scenario_print: print_of(variant), ..self.clone() }
    }

    /// With the first so many trainings, or as many as a file has.
    pub fn with_trainings(&self, trainings: usize) -> Cast {
        self.with_learners(|learnt| learnt.trainings = trainings.clamp(1, most_trainings(&learnt.schooling)))
    }

    /// With this budget for adapting to a variant; 0 keeps the policies as they are.
    pub fn adapting_for(&self, budget: u64) -> Cast {
        self.with_learners(|learnt| learnt.adapting.0 = budget)
    }

    /// With the longer course of adapting that a study of few variants can afford.
    pub fn adapting_at_length(&self) -> Cast {
        self.with_learners(|learnt| {
            learnt.adapting.0 = learnt.adapting.0.saturating_mul(LONG_ADAPT_BUDGET) / ADAPT_BUDGET
        })
    }

    /// With as much for adapting to a variant as learning from scratch took.
    pub fn adapting_in_full(&self) -> Cast {
        self.with_learners(|learnt| learnt.adapting.0 = learnt.schooling.budget())
    }

    /// Whether any commander learns more on a variant.
    pub fn adapts(&self) -> bool {
        self.learners().any(|learnt| learnt.adapting.0 > 0)
    }

    /// With a commander that no spec names. `label` must differ wherever results may.
    pub fn seating(&self, player: Player, label: impl AsRef<[u8]>, recruiter: Arc<dyn Recruiter>) -> Cast {
        let mut cast = self.clone();
        cast.seats[player.index()] = Seat::Given(Fingerprint::of(label), recruiter);
        cast
    }

    /// With the commander that another cast of the same scenario has in this seat.
    pub fn with_seat_of(&self, player: Player, other: &Cast) -> Cast {
        let (mut cast, seat) = (self.clone(), player.index());
        (cast.specs[seat], cast.seats[seat]) = (other.specs[seat].clone(), other.seats[seat].clone());
        cast
    }

    /// Gives every learner that left its number of trainings open the number that another has fixed. Intervals take
    /// each round of trainings for independent, which is false if one side goes round its own more than once.
    pub fn agree_on_trainings(casts: &mut [Cast]) -> Result<(), Halt> {
        // A single training is no sample, and gets a caution of its own.
        let fixed = casts.iter().flat_map(Cast::learners).filter(|learnt| !learnt.open && learnt.trainings > 1);
        let fixed: BTreeSet<usize> = fixed.map(|learnt| learnt.trainings).collect();
        let (Some(&least), Some(&most)) = (fixed.first(), fixed.last()) else { return Ok(()) };
        if least < most {
            return Err(Halt::Refused(format!(
                "one commander has {least} trainings and another {most}, which gives no honest interval\n  \
                 Add trainings={least} to the options of each."
            )));
        }
        for cast in casts {
            *cast = cast.with_learners(|learnt| {
                if std::mem::take(&mut learnt.open) {
                    learnt.trainings = least;
                }
            });
        }
        Ok(())
    }

    /// Whether a precision may add trainings.
    pub(super) fn may_grow(&self) -> bool {
        self.learns() && self.learners().all(|learnt| learnt.open)
    }

    /// Covers all that its results depend on, but for the seed.
    pub(in crate::study) fn key(&self) -> Fingerprint {
        self.specs.iter().zip(&self.seats).fold(self.scenario_print, |key, (spec, seat)| match seat {
            Seat::Fixed => key.and(spec.to_string()),
            Seat::Learnt(learnt) => key.and(spec.to_string()).and_data(&(learnt.schooling.key, learnt.trainings)),
            Seat::Given(label, _) => key.and_print(*label),
        })
    }

    pub(super) fn learners(&self) -> impl Iterator<Item = &Learnt> {
        self.seats.iter().filter_map(|seat| if let Seat::Learnt(learnt) = seat { Some(learnt) } else { None })
    }

    /// The policies that these trainings need.
    pub(super) fn pupils(&self, trainings: &[usize]) -> Vec<Pupil<'_>> {
        let mut pupils = Vec::new();
        for learnt in self.learners() {
            pupils.extend(trainings.iter().map(|training| (&*learnt.schooling, training % learnt.trainings)));
        }
        pupils
    }

    fn with_learners(&self, mut change: impl FnMut(&mut Learnt)) -> Cast {
        let mut cast = self.clone();
        for seat in &mut cast.seats {
            if let Seat::Learnt(learnt) = seat {
                change(learnt);
            }
        }
        cast
    }

    /// One training teaches every side, so seats with the same recipe need it only once.
    pub(super) fn sharing_schoolings(&self) -> Cast {
        self.schooled_with(self)
    }

    /// With the other cast's policies wherever their recipes agree, so that those are made only once.
    pub fn schooled_with(&self, other: &Cast) -> Cast {
        self.with_learners(|learnt| {
            let first = other.learners().find(|first| first.schooling.key == learnt.schooling.key);
            learnt.schooling = first.unwrap_or(learnt).schooling.clone();
        })
    }
}

pub(super) fn print_of(scenario: &Scenario) -> Fingerprint {
    let written = Fingerprint::of("scenario").and_data(&scenario.to_json());
    if scenario.has_replaced_model() { written.and(&scenario.model_name) } else { written }
}

fn most_trainings(schooling: &Schooling) -> usize {
    schooling.file().map_or(usize::MAX, |(_, file)| file.trainings.len())
}
