//! `rules`.

use crate::cli::{Failure, Job, Study};
use crate::report::{Report, studies};
use crate::study::rules::rules;
use serde::Serialize;

pub(crate) const EXAMPLES: &str = "Examples:
  sandtable rules virginia
  sandtable rules peninsula --commander steady
  sandtable rules my-war.toml --quick";

#[derive(clap::Args, Serialize)]
pub(crate) struct Rules {}

impl Study for Rules {
    const NAME: &str = "rules";

    fn report(&self, job: &Job) -> Result<Report, Failure> {
        Ok(studies::rules::report(job.lab, &rules(job.lab, job.scenario)?))
    }
}
