//! What a simulation found, or why it found nothing.

use crate::scenario::Player;
use crate::sim::Halt;
use crate::stats::Estimate;
use crate::study::Measured;

/// What a [`Simulation`](super::Simulation) found: the rows of `summary.csv`.
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) measured: Measured,
    pub(super) cautions: Vec<String>,
}

/// One row of `summary.csv`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure<'a> {
    /// What was measured.
    pub metric: &'a str,
    /// For whom; `None` for the whole campaign.
    pub side: Option<Player>,
    /// Its value is NaN if no campaign had one.
    pub estimate: Estimate,
}

impl Results {
    /// A side's share of first places, with ties split.
    ///
    /// # Panics
    /// If the scenario has no such player.
    pub fn score(&self, player: Player) -> Estimate {
        self.measured.scores()[player.index()]
    }

    /// The row with this name in the `metric` column, for a side or for the whole campaign.
    pub fn figure(&self, metric: &str, side: Option<Player>) -> Option<Estimate> {
        self.figures().find(|figure| (figure.metric, figure.side) == (metric, side)).map(|figure| figure.estimate)
    }

    /// Every row.
    pub fn figures(&self) -> impl Iterator<Item = Figure<'_>> {
        let rows = self.measured.figures.iter();
        rows.map(|row| Figure { metric: row.metric.name(), side: row.metric.side, estimate: row.estimate })
    }

    /// What limits the trust to put in these figures, such as a policy that was made for another scenario. They are
    /// for people to read, and their wording may change.
    pub fn cautions(&self) -> &[String] {
        &self.cautions
    }
}

/// Why a [`Simulation`](super::Simulation) did not finish, in words for people.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct SimulationError(pub(super) Halt);
