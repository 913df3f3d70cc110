//! Learn this scenario.

use super::{Cast, Habits, Lab, Lapse, Measured, Plan, PolicyFile};
use crate::scenario::Player;
use crate::sim::Halt;

/// Enough for the dice to matter less than the luck of training.
const CAMPAIGNS: u64 = 20_000;

pub(crate) struct Findings {
    pub file: PolicyFile,
    /// How the policies fare against each other.
    pub measured: Measured,
    /// By player.
    pub habits: Vec<Option<Habits>>,
    pub lapse: Option<Lapse>,
}

/// Every seat of the cast must learn from one recipe.
pub(crate) fn train(lab: &Lab, cast: &Cast) -> Result<Findings, Halt> {
    let plan = lab.plan(Plan::fixed(CAMPAIGNS));
    lab.announce(cast, 0, plan)?;
    let measured = lab.measure(cast, plan)?;
    let cast = &cast.with_trainings(measured.trainings);
    let file = PolicyFile::new(cast, lab.policies(cast, Player::new(0))?);
    Ok(Findings { file, measured, habits: lab.learnt_habits(cast)?, lapse: lab.lapse(cast)? })
}
