//! `forecast`.

use crate::cli::{Failure, Job, Study, input};
use crate::position::Position;
use crate::report::{self, Report};
use crate::study::forecast::forecast;
use serde::Serialize;
use std::path::PathBuf;

pub(super) const EXAMPLES: &str = "Examples:
  sandtable forecast virginia --position turn5.toml
  sandtable forecast virginia --position turn5.toml --side union

For a position file to copy, use `sandtable replay SCENARIO --position-at 5`.";

#[derive(clap::Args, Serialize)]
pub(crate) struct Forecast {
    /// How the campaign stands: all of it, or as one side knows it
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
    /// The side to advise, from its own knowledge [default: the position's side, or each]
    #[arg(long, value_name = "SIDE")]
    side: Option<String>,
}

impl Study for Forecast {
    const NAME: &str = "forecast";

    fn report(&self, job: &Job) -> Result<Report, Failure> {
        let (lab, scenario) = (job.lab, job.scenario);
        let path = self.position.as_ref().ok_or_else(|| {
            Failure::input(
                "a forecast needs --position FILE\n  `sandtable replay SCENARIO --position-at 5` writes a position to copy.",
            )
        })?;
        let position = Position::parse(&job.read_text("position", path)?, &path.display().to_string(), scenario)?;
        let named = self.side.as_deref().map(|side| input::side(scenario, side)).transpose()?;
        if let Some((named, viewer)) = named.zip(position.known_to).filter(|(named, viewer)| named != viewer) {
            let [named, viewer] = [named, viewer].map(|player| &scenario.side(player).name);
            return Err(Failure::input(format!(
                "{} holds what is known to {viewer}, so it can't advise {named}\n  Give a position that is known to {named}, or a whole one.",
                path.display()
            )));
        }
        let advised = named.or(position.known_to).map_or_else(|| scenario.players().collect(), |side| vec![side]);
        Ok(report::forecast::report(lab, scenario, &position, &forecast(lab, scenario, &position, &advised)?))
    }
}
