//! Makes a cast from the commanders that the user names.

use super::Lab;
use super::cast::{Cast, Learnt, Seat, print_of};
use super::schooling::Schooling;
use crate::commander::{Spec, SpecKind, Training};
use crate::dice::Key;
use crate::learn::{self, DEFAULT_TRAININGS};
use crate::scenario::Scenario;
use crate::sim::Halt;
use std::path::Path;
use std::sync::Arc;

const QUICK_TRAININGS: usize = 4;
const QUICK_SHARE: u64 = 5;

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
        Cast::agree_on_trainings(std::slice::from_mut(&mut cast))?;
        Ok(cast.sharing_schoolings())
    }

    /// The commanders of `base` on a variant, which they learn from nothing even if they came from a file.
    pub fn cast_afresh(&self, variant: &Scenario, base: &Cast) -> Result<Cast, Halt> {
        let mut specs = base.specs.clone();
        for (spec, seat) in specs.iter_mut().zip(&base.seats) {
            if let (Some(training), Seat::Learnt(learnt)) = (spec.training_mut().filter(|it| it.file.is_some()), seat) {
                *training = Training { trainings: Some(learnt.trainings), ..Training::default() };
            }
        }
        self.cast_of(variant, &specs)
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
        Ok(Learnt {
            schooling,
            trainings: training.trainings.or(in_file).or(self.trainings).unwrap_or(usual_trainings),
            open: training.trainings.or(in_file).is_none(),
            adapting: (learn::adapting_budget(budget), luck.named("adapting")),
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
            _ if held.iter().any(|policy| !policy.can_start(&cast.scenario)) => {
                "was learnt on a tiny game, and is of no use in a larger one\n  Train on this scenario without it."
                    .into()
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
        cautions.extend(cast.misfits());
        if cast.learners().any(|learnt| learnt.trainings == 1) {
            cautions.push("With one training, the intervals leave out the luck of training.".into());
        }
        cautions
    }
}

impl Cast {
    /// A caution for each commander whose policy or options don't suit the scenario.
    pub fn misfits(&self) -> Vec<String> {
        let mut cautions = Vec::new();
        for learnt in self.learners() {
            let Some((path, file)) = learnt.schooling.file() else { continue };
            let adapting = learn::usual_adapting(&self.scenario);
            if learnt.schooling.budget() < adapting && !file.is_for(self.scenario_print) {
                let other = match file.scenario == self.scenario.name {
                    true => "another scenario of this name, or before it was changed".into(),
                    false => format!("another scenario, {}", file.scenario),
                };
                cautions.push(format!(
                    "{path} was made for {other}, so it may play this one badly. \
                     Give it the option budget={adapting} to let it adapt."
                ));
            }
        }
        cautions.extend(self.specs.iter().filter_map(|spec| idle_option(spec, &self.scenario)));
        cautions.dedup();
        cautions
    }
}

/// A caution for a commander's option that the scenario gives nothing to act on.
fn idle_option(spec: &Spec, scenario: &Scenario) -> Option<String> {
    match spec.kind {
        SpecKind::Mass { columns } if columns > scenario.matrix.width() => {
            Some(format!("`{spec}` asks for more columns than there are, and so uses them all."))
        }
        SpecKind::Steady(ignored) => {
            let rules = scenario.optional_rules();
            let is_idle = |name: &&str| rules.iter().any(|rule| rule.key == *name && !rule.is_in_force());
            let idle = ignored.names().find(is_idle)?;
            Some(format!("`{spec}` is told to ignore `{idle}`, which this scenario doesn't play."))
        }
        _ => None,
    }
}
