//! `arena`.

use crate::cli::{Failure, Job, Study, terminal};
use crate::commander::{Spec, SpecKind};
use crate::report::{self, Report};
use crate::scenario::Scenario;
use crate::study::arena::arena;
use serde::Serialize;

pub(super) const EXAMPLES: &str = "Examples:
  sandtable arena standard
  sandtable arena virginia --entrant steady --entrant steady:bluff=never
  sandtable arena standard --entrant steady --entrant \"exec:command=python3 bot.py\"";

#[derive(clap::Args, Serialize)]
pub(crate) struct Arena {
    /// Commanders to enter, such as steady or mass:columns=2; give them after SCENARIO. With fewer than two, the built-in ones join in
    #[arg(long, value_name = "SPEC", num_args = 1..)]
    entrant: Vec<String>,
}

impl Study for Arena {
    const NAME: &str = "arena";
    const INHERITS_COMMANDERS: bool = false;

    fn appoint(&self, _scenario: &Scenario, commanders: &mut [Spec]) -> Result<(), Failure> {
        let usual = Spec::from(SpecKind::Trained(Default::default()));
        if commanders.iter().any(|spec| *spec != usual) {
            terminal::warn("--commander plays no part in an arena; name each commander with --entrant");
        }
        commanders.fill(usual);
        Ok(())
    }

    fn report(&self, job: &Job) -> Result<Report, Failure> {
        let read = |typed: &String| typed.parse().map_err(|fault| Failure::input(format!("--entrant: {fault}")));
        let entrants = self.entrant.iter().map(read).collect::<Result<Vec<Spec>, _>>()?;
        let findings = arena(job.lab, job.scenario, &entrants)?;
        Ok(report::arena::report(job.scenario, &findings, job.lab.seed))
    }
}
