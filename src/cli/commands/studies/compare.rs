//! `compare`.

use super::{Retraining, parse_each};
use crate::cli::{Failure, Job, Study, input};
use crate::report::{Report, studies};
use crate::scenario::Change;
use crate::study::compare::compare;
use serde::Serialize;

pub(crate) const EXAMPLES: &str = "Examples:
  sandtable compare virginia --change sides.union.shift=2
  sandtable compare old.toml new.toml
  sandtable compare reports/001-run-my-war my-war.toml
  sandtable compare virginia --change rules.pursuit=true --change rules.pursuit.divisor=5";

#[derive(clap::Args, Serialize)]
pub(crate) struct Compare {
    /// The scenario after the change: a file, a built-in scenario's name, or a report folder
    other: Option<String>,
    /// Change one value in the second scenario only; may be repeated
    #[arg(long, value_name = "PATH=VALUE", help_heading = "Study")]
    change: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    retraining: Retraining,
}

impl Study for Compare {
    const NAME: &str = "compare";

    fn report(&self, job: &Job) -> Result<Report, Failure> {
        let changes: Vec<Change> = parse_each("--change", &self.change)?;
        let other = match &self.other {
            Some(typed) => job.other_scenario(typed)?,
            None if changes.is_empty() => {
                let remedy = "Name a second scenario, or give --change PATH=VALUE.";
                return Err(Failure::input(format!("there is nothing to compare it with\n  {remedy}")));
            }
            None => job.scenario.clone(),
        };
        input::warn_of_additions(other.file(), &changes);
        let found = compare(job.lab, job.scenario, &other, &changes, self.retraining.learning())?;
        Ok(studies::compare::report(job.lab, &found))
    }
}
