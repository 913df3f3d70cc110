//! `audit`.

use super::parse_each;
use crate::cli::{Failure, Job, Study};
use crate::commander::Spec;
use crate::report::{Report, studies};
use crate::study::audit::audit;
use serde::Serialize;

pub(crate) const EXAMPLES: &str = "Examples:
  sandtable audit virginia
  sandtable audit my-war.toml --quick
  sandtable audit my-war.toml --players steady --players steady:withdraw=never \\
      --model historical --model two-deck";

#[derive(clap::Args, Serialize)]
pub(crate) struct Audit {
    /// A commander to try on all sides, in place of the usual four from novice to expert; may be repeated
    #[arg(long, value_name = "SPEC", help_heading = "Study")]
    players: Vec<String>,
    /// A battle model to try, in place of all of them; may be repeated
    #[arg(long, value_name = "NAME", help_heading = "Study")]
    model: Vec<String>,
}

impl Study for Audit {
    const NAME: &str = "audit";

    fn report(&self, job: &Job) -> Result<Report, Failure> {
        let players: Vec<Spec> = parse_each("--players", &self.players)?;
        Ok(studies::audit::report(job.lab, &audit(job.lab, job.scenario, &players, &self.model)?))
    }
}
