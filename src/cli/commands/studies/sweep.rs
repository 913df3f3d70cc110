//! `sweep`.

use super::{Retraining, Varying};
use crate::cli::{Failure, Job, Study};
use crate::report::{Report, studies};
use crate::study::sweep::sweep;
use serde::Serialize;

pub(crate) const EXAMPLES: &str = "Examples:
  sandtable sweep virginia --vary sides.union.shift=1..4 --vary sides.confederate.shift=1..3
  sandtable sweep late-reserves --vary rules.pursuit.divisor=1,2,5,10
  sandtable sweep standard --vary sides.blue.forces.line.count=8..16 \\
      --vary sides.blue.phonies=2..10 --total sides.blue.forces.line.count+sides.blue.phonies=18";

#[derive(clap::Args, Serialize)]
pub(crate) struct Sweep {
    #[command(flatten)]
    #[serde(flatten)]
    varying: Varying,
    #[command(flatten)]
    #[serde(flatten)]
    retraining: Retraining,
}

impl Study for Sweep {
    const NAME: &str = "sweep";

    fn report(&self, job: &Job) -> Result<Report, Failure> {
        let (axes, totals) = self.varying.parse()?;
        if axes.is_empty() {
            let side = &job.scenario.sides[0].key;
            return Err(Failure::input(format!(
                "there is nothing to sweep\n  Give --vary, such as --vary sides.{side}.shift=1..4."
            )));
        }
        let found = sweep(job.lab, job.scenario, &axes, &totals, self.retraining.learning())?;
        Ok(studies::sweep::report(job.lab, &found))
    }
}
