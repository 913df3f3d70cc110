//! The report of `bench`.

use super::{Report, Sheet, Table, words};
use crate::scenario::Scenario;
use crate::study::bench::Speed;

pub(crate) fn report(scenario: &Scenario, speeds: &[Speed], cautions: &[String]) -> Report {
    let mut table = Table::new(["Commander", "Model", "Threads", "Campaigns/s", "Decisions/s", "Battles/s"]);
    let mut sheet = Sheet::new(
        "bench.csv",
        ["commander", "model", "threads", "campaigns_per_second", "decisions_per_second", "battles_per_second"],
    );
    for Speed { commander, model, threads, campaigns, decisions, battles } in speeds {
        let rates = [*campaigns, *decisions, *battles].map(three_figures);
        let shown = rates.map(|rate| if rate < 100.0 { rate.to_string() } else { words::count(rate as u64) });
        table.row([commander.clone(), model.clone(), threads.to_string()].into_iter().chain(shown));
        sheet.row([commander.into(), model.into(), (*threads).into()].into_iter().chain(rates.map(Into::into)));
    }
    let mut report = Report::new(format!("Speed on {}", scenario.name));
    for caution in cautions {
        report.caution(caution);
    }
    report.table(table).sheet(sheet).paragraph(
        "A decision is one counter placed or moved, one order, or one answer. Training is not timed. \
         Other work on this machine lowers the figures.",
    );
    report
}

/// More would only show the clock's noise.
fn three_figures(rate: f64) -> f64 {
    format!("{rate:.2e}").parse().unwrap_or(rate)
}
