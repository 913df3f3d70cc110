//! `run`.

use crate::cli::store::Listing;
use crate::cli::{Failure, Job, Study, terminal};
use crate::report::campaigns::Layout;
use crate::report::{self, Report};
use crate::sim::Shard;
use crate::study::{End, Ledger, run};
use serde::Serialize;

pub(super) const EXAMPLES: &str = "Examples:
  sandtable run virginia
  sandtable run my-war.toml --quick
  sandtable run virginia --set sides.union.shift=2 --precision 0.01
  sandtable run standard --commander steady --commander red=spread --campaigns 1M --each
  sandtable run reports/001-run-virginia --seed 2";

#[derive(clap::Args, Serialize)]
pub(crate) struct Run {
    /// Also write campaigns.csv, with a row for every campaign
    #[arg(long, help_heading = "Report")]
    each: bool,
}

impl Study for Run {
    const NAME: &str = "run";

    fn report(&self, job: &Job) -> Result<Report, Failure> {
        let (lab, desk) = (job.lab, job.desk);
        point_out_idle_settings(job);
        let (cast, plan) = (lab.cast(job.scenario)?, run::plan(lab));
        if cast.learns() {
            lab.announce(&cast, 0, plan)?;
        }
        let mut listing = desk.folder.as_ref().filter(|_| self.each).map(|folder| {
            let layout = Layout::new(job.scenario, job.dialect);
            Listing::new(folder, layout, desk.shard.unwrap_or(Shard::WHOLE), desk.merging.as_ref())
        });
        let findings = run::run(lab, &cast, plan, listing.as_mut().map(|listing| listing as &mut dyn Ledger))?;
        // Part of a shard is of no use but as a checkpoint, which its list must stay in.
        if findings.measured.end == End::Interrupted && (desk.shard.is_some() || desk.merging.is_some()) {
            return Err(Failure::Interrupted);
        }
        listing.map(|listing| listing.stage(findings.measured.campaigns)).transpose()?;
        Ok(report::run::report(lab, &cast, &findings))
    }
}

/// Or the designer would take the verdict for that of another game.
fn point_out_idle_settings(job: &Job) {
    let asked_for = job.desk.changes.iter().filter(|change| change.value != false.into());
    for fault in asked_for.filter_map(|change| job.scenario.check_acts(&change.path).err()) {
        terminal::warn(&fault.to_string());
    }
}
