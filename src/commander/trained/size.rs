//! The smaller a game, the more of its situations can be learnt one by one.

use crate::scenario::Scenario;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    /// Every situation comes up often enough to be learnt by the table alone, down to the order of set-up.
    Tiny,
    /// The network learns most of it, and the table corrects it where a situation comes up often.
    Small,
    Full,
}

impl Size {
    pub fn of(scenario: &Scenario) -> Size {
        match (scenario.matrix.boxes(), scenario.counters()) {
            (..=4, ..=8) => Size::Tiny,
            (..=9, ..=12) => Size::Small,
            _ => Size::Full,
        }
    }
}
