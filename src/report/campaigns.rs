//! `campaigns.csv`: a row for each campaign.

use super::{Cell, Dialect};
use crate::scenario::Scenario;
use crate::sim::{Listed, Measure, Metric};
use std::io::Write;

pub(crate) const FILE: &str = "campaigns.csv";

/// The columns for one scenario. Every row is one line, so that lists can be cut and joined without parsing them.
pub(crate) struct Layout<'a> {
    scenario: &'a Scenario,
    dialect: Dialect,
    pub metrics: Vec<Metric>,
    /// By player, its key as a finished cell.
    winners: Vec<Vec<u8>>,
}

impl<'a> Layout<'a> {
    pub fn new(scenario: &'a Scenario, dialect: Dialect) -> Self {
        let mut metrics = Metric::all(&[scenario]);
        metrics.retain(|metric| !matches!(metric.measure, Measure::WinRate | Measure::DrawRate | Measure::SwitchRate));
        let winners = scenario.sides.iter().map(|side| cell(dialect, one_line(&side.key))).collect();
        Layout { scenario, dialect, metrics, winners }
    }

    pub fn header(&self) -> Vec<u8> {
        let title = |metric: &Metric| {
            let name = metric.name().trim_end_matches("_rate");
            metric.side.map_or(name.into(), |side| format!("{name}_{}", one_line(&self.scenario.side(side).key)))
        };
        let titles = ["campaign".into(), "winner".into()].into_iter().chain(self.metrics.iter().map(title));
        self.dialect.encode([titles.map(Cell::Text).collect::<Vec<_>>()])
    }

    /// There are millions of these, so whole numbers go straight into the buffer.
    pub fn rows(&self, campaigns: &[Listed]) -> Vec<u8> {
        let (mut out, delimiter) = (Vec::with_capacity(64 * campaigns.len()), self.dialect.delimiter());
        let column = |metric: &Metric| (metric.parts() as i64, metric.measure == Measure::FirstSwitchTurn);
        let columns: Vec<(i64, bool)> = self.metrics.iter().map(column).collect();
        for listed in campaigns {
            push_whole(&mut out, listed.campaign as i64);
            out.push(delimiter);
            let winner = listed.winners.first().filter(|_| listed.winners.len() == 1);
            out.extend_from_slice(winner.map_or(b"draw", |winner| &self.winners[winner.index()]));
            for (&amount, &(parts, zero_is_never)) in listed.amounts.iter().zip(&columns) {
                out.push(delimiter);
                match amount % parts {
                    _ if zero_is_never && amount == 0 => {}
                    0 => push_whole(&mut out, amount / parts),
                    _ => out.extend(self.dialect.spell(&Cell::Number(amount as f64 / parts as f64)).bytes()),
                }
            }
            out.push(b'\n');
        }
        out
    }
}

fn push_whole(out: &mut Vec<u8>, number: i64) {
    write!(out, "{number}").expect("memory takes any write");
}

fn cell(dialect: Dialect, text: String) -> Vec<u8> {
    let mut line = dialect.encode([[Cell::Text(text)]]);
    line.pop();
    line
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
