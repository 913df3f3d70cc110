//! Make a battle model into a fast table. How far does the table depart from it?

use super::battle::watched;
use super::{Finding, Host, Lab, Plan};
use crate::battle::BattleModel;
use crate::commander::{Ignored, SpecKind};
use crate::dice::Key;
use crate::learn::distil::{Departure, Distilled, Scope};
use crate::scenario::Scenario;
use crate::sim::Halt;
use crate::stats::Confidence;

/// For every so many battles that make the table, one fresh one checks it.
const BATTLES_A_CHECK: u64 = 4;
/// And one campaign of a scenario does, with each model.
const BATTLES_A_CAMPAIGN: u64 = 200;
const FEWEST_CAMPAIGNS: u64 = 500;

pub(crate) struct Distillation {
    pub table: Distilled,
    pub departure: Departure,
}

pub(crate) fn distil(
    host: &dyn Host,
    model: &dyn BattleModel,
    scope: &Scope,
    battles: u64,
    seed: u64,
) -> Result<Distillation, Halt> {
    let (key, checks) = (Key::new(seed), battles / BATTLES_A_CHECK);
    watched(host, battles + checks, |go_on| {
        let table = Distilled::new(model, scope, battles, key.named("distil"), go_on)?;
        let departure = Departure::measure(model, &*table.model(), scope, checks, key.named("fresh"), go_on)?;
        Some(Distillation { table, departure })
    })
}

/// What a table made from so many battles does to the score that it moves most, between `steady` commanders. It may
/// match in every battle that was checked, and still miss what the model makes of an army of several kinds of troops.
pub(crate) fn campaign_gap(
    host: &dyn Host,
    original: &Scenario,
    with_table: Scenario,
    battles: u64,
    seed: u64,
) -> Result<Finding, Halt> {
    let sides = original.sides.len();
    let lab = Lab { seed, ..Lab::new(host, original, vec![SpecKind::Steady(Ignored::NONE).into(); sides]) };
    let plan = Plan::fixed(battles.div_ceil(BATTLES_A_CAMPAIGN).max(FEWEST_CAMPAIGNS));
    let comparison = lab.compare(&lab.cast(original)?, &[with_table], plan)?.remove(0);
    Ok(*Finding::strongest(&Finding::all(&comparison, Confidence::among(sides - 1))[..sides]))
}
