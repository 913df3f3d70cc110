//! `train`.

use crate::cli::{Failure, Job, Study, numbers};
use crate::commander::{Spec, SpecKind, Training};
use crate::learn;
use crate::report::{self, Report};
use crate::scenario::Scenario;
use crate::study::{PolicyFile, train};
use serde::Serialize;
use std::path::PathBuf;

pub(super) const EXAMPLES: &str = "Examples:
  sandtable train virginia --out learnt
  sandtable train virginia --budget 2M --trainings 16
  sandtable train virginia --set sides.union.shift=2 --from learnt/policy.json
  sandtable run virginia --commander trained:file=learnt/policy.json";

// These only shape the commander, and `run.json` keeps them there.
#[derive(clap::Args, Serialize)]
pub(crate) struct Train {
    /// How many campaigns each training learns from [default: as for `run`, or with --from as for a variant]
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    #[serde(skip)]
    budget: Option<u64>,
    /// How many independent trainings to make [default: as for `run`, or as many as --from holds]
    #[arg(long, value_name = "R", value_parser = numbers::trainings)]
    #[serde(skip)]
    trainings: Option<usize>,
    /// Start from these policies, which may be for another scenario of as many sides
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    from: Option<PathBuf>,
}

impl Study for Train {
    const NAME: &str = "train";

    fn appoint(&self, scenario: &Scenario, commanders: &mut [Spec]) -> Result<(), Failure> {
        let named = commanders[0].training().cloned().unwrap_or_default();
        if commanders.iter().any(|spec| *spec != SpecKind::Trained(named.clone()).into()) {
            return Err(Failure::input(
                "`train` teaches the trained commander every side at once, with no handicap\n  Give --commander trained.",
            ));
        }
        let from =
            self.from.as_ref().map(|from| if from.is_dir() { from.join(PolicyFile::NAME) } else { from.clone() });
        let file = from.map(|from| from.display().to_string()).or(named.file);
        let budget = self.budget.or(named.budget).or(file.as_ref().map(|_| learn::usual_adapting(scenario)));
        if budget == Some(0) {
            return Err(Failure::input(
                "with budget=0, `train` would learn nothing\n  Give a budget, or leave it out.",
            ));
        }
        let training = Training { file, budget, trainings: self.trainings.or(named.trainings) };
        commanders.fill(SpecKind::Trained(training).into());
        Ok(())
    }

    fn report(&self, job: &Job) -> Result<Report, Failure> {
        let cast = job.lab.cast(job.scenario)?;
        Ok(report::train::report(job.lab, &cast, &train::train(job.lab, &cast)?))
    }
}
