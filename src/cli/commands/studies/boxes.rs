//! `boxes`.

use crate::cli::{Failure, Job, Study};
use crate::report::{Report, studies};
use crate::study::boxes::boxes;
use serde::Serialize;

pub(crate) const EXAMPLES: &str = "Examples:
  sandtable boxes virginia
  sandtable boxes my-war.toml --commander steady
  sandtable boxes my-war.toml --quick";

#[derive(clap::Args, Serialize)]
pub(crate) struct Boxes {}

impl Study for Boxes {
    const NAME: &str = "boxes";

    fn report(&self, job: &Job) -> Result<Report, Failure> {
        Ok(studies::boxes::report(job.lab, &boxes(job.lab, job.scenario)?))
    }
}
