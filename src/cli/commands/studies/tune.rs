//! `tune`.

use super::Varying;
use crate::cli::{Failure, Job, Study, numbers};
use crate::report::{Report, studies};
use crate::study::tune::{Request, tune};
use serde::Serialize;

pub(crate) const EXAMPLES: &str = "Examples:
  sandtable tune virginia --vary sides.union.forces.infantry.figures=90..150
  sandtable tune virginia --vary sides.union.phonies=3..9 --vary sides.union.shift=2..4 \\
      --require battles=4..8
  sandtable tune virginia --key-boxes \"plus=5,minus=5,plus_in=Northern Virginia,turns=2..10\"";

#[derive(clap::Args, Serialize)]
pub(crate) struct Tune {
    #[command(flatten)]
    #[serde(flatten)]
    varying: Varying,
    /// Lay out +1 and -1 marks that about cancel; the limits are plus, minus, plus_in, minus_in, turns and net
    #[arg(long, value_name = "LIMITS", num_args = 0..=1, default_missing_value = "", help_heading = "Study")]
    key_boxes: Option<String>,
    /// Keep a metric of summary.csv within bounds, such as draw_rate=..0.1 or losses.union=100..300; may be repeated
    #[arg(long, value_name = "METRIC=A..B", help_heading = "Study")]
    require: Vec<String>,
    /// The score wanted for the first side [default: 0.5]
    #[arg(long, value_name = "SCORE", value_parser = numbers::score, help_heading = "Study")]
    target: Option<f64>,
    /// How near the target is near enough [default: 0.01, or 0.02 with commanders that learn]
    #[arg(long, value_name = "D", value_parser = numbers::precision, help_heading = "Study")]
    within: Option<f64>,
}

impl Study for Tune {
    const NAME: &str = "tune";
    const REWRITES_SCENARIO: bool = true;

    fn report(&self, job: &Job) -> Result<Report, Failure> {
        let ((vary, totals), marks) = (&self.varying.parse()?, self.key_boxes.as_deref());
        if vary.is_empty() && marks.is_none() {
            let side = &job.scenario.sides[0].key;
            let remedy = format!("Give --key-boxes, or --vary, such as --vary sides.{side}.phonies=2..10.");
            return Err(Failure::input(format!("nothing is allowed to change\n  {remedy}")));
        }
        let target = self.target.unwrap_or(0.5);
        let request = Request { vary, totals, marks, require: &self.require, target, within: self.within };
        Ok(studies::tune::report(job.lab, &tune(job.lab, job.scenario, &request)?))
    }
}
