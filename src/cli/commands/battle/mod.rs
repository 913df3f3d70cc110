//! `battle`: what does a model do?

mod forces;
mod variants;

use crate::cli::models::{self, Named};
use crate::cli::{Desk, Failure, Output, numbers};
use crate::report::{self, Report};
use crate::scenario::{Change, Variation};
use crate::study::battle::{fight, tell};
use forces::Forces;
use serde::Serialize;
use std::collections::BTreeSet;

pub(super) const EXAMPLES: &str = "Examples:
  sandtable battle odds historical two-deck
  sandtable battle swath --figures 120:90 --quality 1:1.2 --ground defended
  sandtable battle two-deck --vary out_of_ammunition=0.2,0.4
  sandtable battle desert --story --seed 7";

#[derive(clap::Args)]
pub(crate) struct Battle {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args, Serialize)]
struct Options {
    /// A battle model, as NAME or NAME:key=value,key=value; `all`; a table's CSV; a battle.toml; or a scenario, for
    /// its model. Several are set side by side [default: odds]
    #[arg(value_name = "MODEL")]
    models: Vec<String>,
    /// One more model, written in the same way
    #[arg(long, value_name = "MODEL")]
    model: Vec<String>,
    /// Change a parameter, in every model that takes it
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Try a parameter at several values: a,b,c or a..b or a..b:step
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Tell one battle blow by blow
    #[arg(long, conflicts_with = "battles")]
    story: bool,
    /// The battles to fight for each model at each odds
    #[arg(long, value_name = "N", default_value = "20000", value_parser = numbers::count)]
    battles: u64,
    /// The seed of all luck
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    #[serde(flatten)]
    forces: Forces,
}

impl Battle {
    pub fn answer(self) -> Result<(), Failure> {
        self.output.produce("battle", &self.options, |desk| self.options.report(desk))
    }
}

impl Options {
    fn report(&self, desk: &Desk) -> Result<Report, Failure> {
        let changes: Vec<Change> = models::parsed("--set", &self.set)?;
        let variations: Vec<Variation> = models::parsed("--vary", &self.vary)?;
        let mut models = self.models(desk)?;
        let matchups = self.forces.matchups(self.story)?;
        models::set(&mut models, &changes, &variations)?;
        let (contenders, cautions) = variants::contenders(desk, models, &variations, &matchups[0])?;
        let remarks = report::battle::Remarks { set: &changes, cautions, seed: self.seed };
        match &matchups[..] {
            _ if !self.story => {
                Ok(report::battle::report(&fight(desk, contenders, &matchups, self.battles, self.seed)?, remarks))
            }
            [matchup] => {
                let stories: Vec<_> = contenders.into_iter().map(|each| tell(each, matchup, self.seed)).collect();
                Ok(report::battle::stories(&stories, matchup, remarks))
            }
            _ => Err(Failure::input("--story tells one battle, so it takes one odds\n  write `--odds 3:2`, say")),
        }
    }

    fn models(&self, desk: &Desk) -> Result<Vec<Named>, Failure> {
        let (mut models, mut seen) = (Vec::new(), BTreeSet::new());
        for typed in self.models.iter().chain(&self.model) {
            let names = if typed.eq_ignore_ascii_case("all") { crate::battle::names() } else { vec![typed.as_str()] };
            for name in names {
                let model = Named::find(desk, name)?;
                // Two scenarios may have one name.
                if seen.insert(if model.scenario.is_some() { name.into() } else { model.name.clone() }) {
                    models.push(model);
                }
            }
        }
        Ok(if models.is_empty() { vec![Named::usual()] } else { models })
    }
}
