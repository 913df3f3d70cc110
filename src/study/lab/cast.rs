//! A scenario and who plays it.

use super::schooling::{Pupil, Schooling};
use super::{Fingerprint, Lab};
use crate::commander::{Recruiter, Spec, Training};
use crate::dice::Key;
use crate::learn::{self, ADAPT_BUDGET, DEFAULT_BUDGET, DEFAULT_TRAININGS, LONG_ADAPT_BUDGET};
use crate::scenario::{Player, Scenario};
use crate::sim::Halt;
use std::path::Path;
use std::sync::Arc;

const QUICK_TRAININGS: usize = 4;
const QUICK_SHARE: u64 = 5;

/// A recipe, and cheap to make: nobody is trained until it is played. It then keeps its policies until it is dropped.
#[derive(Clone)]
pub(crate) struct Cast {
    pub(super) scenario: Arc<Scenario>,
    pub(super) scenario_print: Fingerprint,
    specs: Vec<Spec>,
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
    open: bool,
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
    fn sharing_schoolings(&self) -> Cast {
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

fn print_of(scenario: &Scenario) -> Fingerprint {
    Fingerprint::of("scenario").and_data(&scenario.to_json())
}

fn most_trainings(schooling: &Schooling) -> usize {
    schooling.file().map_or(usize::MAX, |(_, file)| file.trainings.len())
}

impl Lab<'_> {
    /// The user's commanders. Those that learn start from nothing, or from their file.
    pub fn cast(&self, scenario: &Scenario) -> Result<Cast, Halt> {
        self.cast_of(scenario, &self.commanders)
    }

    /// `specs` are by player.
    pub fn cast_of(&self, scenario: &Scenario, specs: &[Spec]) -> Result<Cast, Halt> {
        let (sides, named) = (scenario.sides.len(), specs.len());
        if sides != named {
            return Err(Halt::Refused(format!("{} has {sides} sides, and {named} commanders", scenario.name)));
        }
        let (scenario_print, scenario) = (print_of(scenario), Arc::new(scenario.clone()));
        let mut cast = Cast { scenario, scenario_print, specs: specs.into(), seats: Vec::new() };
        for spec in specs {
            let learnt = spec.training().map(|training| self.enrol(&cast, training)).transpose()?;
            cast.seats.push(learnt.map_or(Seat::Fixed, Seat::Learnt));
        }
        Ok(cast.sharing_schoolings())
    }

    fn enrol(&self, cast: &Cast, training: &Training) -> Result<Learnt, Halt> {
        let (share, usual_trainings) = if self.quick { (QUICK_SHARE, QUICK_TRAININGS) } else { (1, DEFAULT_TRAININGS) };
        let usual_budget = learn::usual_budget(&cast.scenario) / share;
        let (budget, luck) = (training.budget.unwrap_or(usual_budget), Key::new(self.seed));
        let schooling = match (&training.file, training.budget) {
            (None, _) => Schooling::lessons(cast, None, budget, luck.named("training")),
            (Some(path), None | Some(0)) => self.open(cast, path, training.trainings)?,
            (Some(path), Some(_)) => {
                let file = self.open(cast, path, training.trainings)?;
                Schooling::lessons(cast, Some(&file), budget, luck.with(file.key.number()))
            }
        };
        let in_file = schooling.file().map(|(_, file)| file.trainings.len());
        let adapting = (u128::from(budget) * u128::from(ADAPT_BUDGET)).div_ceil(DEFAULT_BUDGET.into()) as u64;
        Ok(Learnt {
            schooling,
            trainings: training.trainings.or(in_file).or(self.trainings).unwrap_or(usual_trainings),
            open: training.trainings.or(in_file).is_none(),
            adapting: (adapting, luck.named("adapting")),
        })
    }

    fn open(&self, cast: &Cast, path: &str, trainings: Option<usize>) -> Result<Arc<Schooling>, Halt> {
        let schooling = Schooling::from_file(path, &self.host.read(Path::new(path))?)?;
        let (held, order) = schooling.file().map_or((&[][..], &[][..]), |(_, file)| (&file.trainings, &file.sides));
        let fault = match (held.iter().find(|policy| !policy.fits(&cast.scenario)), trainings) {
            (Some(misfit), _) => {
                let (made, needed) = (misfit.sides.len(), cast.scenario.sides.len());
                format!("is for {made} sides, and this scenario has {needed}\n  Train on this scenario.")
            }
            (_, Some(asked)) if asked > held.len() => {
                format!("holds {} trainings, not {asked}\n  Ask for fewer, or leave `trainings` out.", held.len())
            }
            _ => match cast.scenario.side_out_of_place(order) {
                Some(key) => format!(
                    "has the side `{key}` in another place\n  Write this scenario's sides in the same order: {}.",
                    crate::form::listed(order, "and then")
                ),
                None => return Ok(schooling),
            },
        };
        Err(Halt::Refused(format!("{path} {fault}")))
    }

    /// What limits the trust to put in this cast's results.
    pub fn cautions(&self, cast: &Cast) -> Vec<String> {
        let mut cautions = Vec::new();
        if self.quick {
            cautions.push("This is a quick, rough answer. Leave out --quick before you rely on it.".into());
        }
        for learnt in cast.learners().filter(|learnt| learnt.schooling.is_file()) {
            let Some((path, file)) = learnt.schooling.file() else { continue };
            if !file.is_for(cast.scenario_print) {
                let other = match file.scenario == cast.scenario.name {
                    true => "another scenario of this name, or before it was changed".into(),
                    false => format!("another scenario, {}", file.scenario),
                };
                cautions.push(format!(
                    "{path} was made for {other}, so it may play this one badly. \
                     Add budget={ADAPT_BUDGET} to its options to let it adapt."
                ));
            }
        }
        cautions.dedup();
        if cast.learners().any(|learnt| learnt.trainings == 1) {
            cautions.push("With one training, the intervals leave out the luck of training.".into());
        }
        cautions
    }
}
