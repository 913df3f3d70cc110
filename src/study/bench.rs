//! How fast is it on this machine? Of all the studies, only this one's results depend on the clock.

use super::{Cast, Lab};
use crate::sim::{Halt, Measure, Overview, speed};
use std::time::Duration;

/// Decisions are counted apart, so that counting them slows nothing that is timed.
const MOST_COUNTED: u64 = 500;

/// Each is per second.
pub(crate) struct Speed {
    pub commander: String,
    pub model: String,
    pub threads: usize,
    pub campaigns: f64,
    pub decisions: f64,
    pub battles: f64,
}

/// Times a cast with all the tallies of `run`, but not its training.
pub(crate) fn bench(lab: &Lab, cast: &Cast, threads: usize, duration: Duration) -> Result<Speed, Halt> {
    let (scenario, lineup) = (cast.scenario(), lab.seated(cast)?);
    let (campaigns, tallies) =
        speed::on_threads(threads, || speed::time(lineup.clone(), Overview::new(scenario), duration))??;
    let figures = tallies.part(Overview::summary).figures(scenario);
    let battles = figures.iter().find(|figure| figure.metric.measure == Measure::Battles);
    Ok(Speed {
        commander: cast.specs()[0].to_string(),
        model: scenario.main_model_name(),
        threads,
        campaigns,
        decisions: campaigns * speed::decisions(&lineup, (tallies.campaigns / 4).clamp(1, MOST_COUNTED))?,
        battles: campaigns * battles.map_or(0.0, |battles| battles.estimate.value),
    })
}
