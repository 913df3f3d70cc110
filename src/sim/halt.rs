//! Why work ended early.

use crate::game::Foul;
use crate::scenario::ScenarioError;

/// Why a study did not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Halt {
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
    /// Something went wrong on the way, such as a commander's illegal answer.
    #[error("{0}")]
    Failed(String),
    /// What was asked for can't be done.
    #[error("{0}")]
    Refused(String),
}

impl Halt {
    /// Fails once the user has asked to stop.
    pub(crate) fn check() -> Result<(), Halt> {
        if crate::interrupt::requested() { Err(Halt::Interrupted) } else { Ok(()) }
    }
}

impl From<Foul> for Halt {
    fn from(foul: Foul) -> Self {
        Halt::Failed(foul.to_string())
    }
}

impl From<ScenarioError> for Halt {
    fn from(faults: ScenarioError) -> Self {
        Halt::Refused(faults.to_string())
    }
}
