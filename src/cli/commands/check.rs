//! `check`.

use crate::cli::{Failure, input, terminal};
use crate::report::outline;
use crate::scenario::Change;
use std::path::PathBuf;

pub(super) const EXAMPLES: &str = "Examples:
  sandtable check my-war.toml
  sandtable check virginia --set rules.pursuit=true";

#[derive(clap::Args)]
pub(crate) struct Check {
    /// A scenario file, a built-in scenario's name, or an earlier report folder
    scenario: PathBuf,
    /// Change one value of the scenario, such as sides.union.shift=2; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<Change>,
    /// Exit with 2 for a warning, as for a fault
    #[arg(long)]
    strict: bool,
}

impl Check {
    pub fn obey(self) -> Result<(), Failure> {
        let file = input::scenario_file(&self.scenario)?;
        let warned = input::warn_of_additions(&file, &self.set);
        let scenario = input::changed(file, &self.set)?;
        terminal::show(&outline::checked(&scenario))?;
        if self.strict && (warned || !scenario.smells().is_empty()) {
            return Err(Failure::input("there are warnings, and --strict allows none"));
        }
        Ok(())
    }
}
