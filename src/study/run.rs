//! Is it fair?

use super::{Cast, End, Habits, Lab, Lapse, Ledger, Measured, Plan};
use crate::sim::{BoxFigures, Halt, Notable, Overview, TurnFigures};

const CAMPAIGNS: u64 = 100_000;
const QUICK_CAMPAIGNS: u64 = 20_000;

pub(crate) struct Findings {
    /// They are partial if this ended by an interruption.
    pub measured: Measured,
    pub boxes: Vec<BoxFigures>,
    pub turns: Vec<TurnFigures>,
    pub notable: Notable,
    /// By player, for each side that learnt.
    pub habits: Vec<Option<Habits>>,
    pub lapse: Option<Lapse>,
}

/// How long `run` plays.
pub(crate) fn plan(lab: &Lab) -> Plan {
    lab.plan(Plan::fixed(if lab.quick { QUICK_CAMPAIGNS } else { CAMPAIGNS }))
}

pub(crate) fn run(lab: &Lab, cast: &Cast, plan: Plan, ledger: Option<&mut dyn Ledger>) -> Result<Findings, Halt> {
    let scenario = cast.scenario();
    let (tallies, mut measured) = lab.follow(cast, plan, Overview::new(scenario), Overview::summary, ledger)?;
    let cast = if measured.trainings > cast.trainings() { &cast.with_trainings(measured.trainings) } else { cast };
    let (habits, lapse) = match Halt::check().and_then(|()| Ok((lab.learnt_habits(cast)?, lab.lapse(cast)?))) {
        Err(Halt::Interrupted) => {
            measured.end = End::Interrupted;
            (Vec::new(), None)
        }
        found => found?,
    };
    let (boxes, turns, notable) = (tallies.boxes(scenario), tallies.turns(scenario), tallies.notable(scenario));
    Ok(Findings { measured, boxes, turns, notable, habits, lapse })
}
