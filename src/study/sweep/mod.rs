//! How does balance move with these settings?

mod curve;
mod grid;

pub(crate) use curve::Curve;
pub(crate) use grid::Grid;

use super::variants::{ration, ration_plan, variant};
use super::{Cast, Lab, Lapse, Learning, Measured, Plan, Skipped, Verdict};
use crate::scenario::{Premises, Scenario, Total, Variation};
use crate::sim::Halt;
use grid::Coordinates;
use std::collections::BTreeMap;

/// Over all points.
const MOST_CAMPAIGNS: u128 = 1_000_000_000_000;

pub(crate) struct Point {
    pub at: Coordinates,
    pub measured: Measured,
    pub verdict: Verdict,
}

pub(crate) struct Swept {
    pub base: Cast,
    pub lapse: Option<Lapse>,
    pub grid: Grid,
    pub learning: Learning,
    /// Whether, though it adapts, some points were on another matrix and so learnt from scratch.
    pub relearnt: bool,
    /// At least one.
    pub points: Vec<Point>,
    pub skipped: Vec<Skipped>,
    pub premises: Premises,
}

impl Swept {
    /// Along one of the grid's free axes.
    pub fn curves(&self, axis: usize) -> Vec<Curve<'_>> {
        curve::curves(&self.grid, axis, &self.points, 1.0 / self.base.scenario().sides.len() as f64)
    }
}

pub(crate) fn sweep(
    lab: &Lab,
    scenario: &Scenario,
    axes: &[Variation],
    totals: &[Total],
    learning: Learning,
) -> Result<Swept, Halt> {
    let grid = Grid::new(scenario, axes, totals)?;
    let Sifted { legal, skipped, by_model } = sift(scenario, &grid)?;
    let named = lab.cast(scenario)?;
    let base = if learning == Learning::FromScratch { lab.cast_afresh(scenario, &named)? } else { named };
    let (base, plan) = ration(lab, base, usual_plan(lab, scenario), legal.len());
    if legal.len() as u128 * u128::from(plan.likely()) > MOST_CAMPAIGNS {
        let size = format!("{} points of {} campaigns each", legal.len(), plan.likely());
        return Err(Halt::Refused(format!("this sweep of {size} is too large to finish; ask for fewer of either")));
    }
    // Each variant is built again when its turn comes, so that only one is ever in memory.
    let build = |at: &Coordinates| scenario.changed(&grid.changes(at));
    let learning_of_last = learning.between(scenario, &build(&legal[legal.len() - 1])?);
    let learner = if learning_of_last == Learning::Adapt { base.clone() } else { base.adapting_in_full() };
    let mut parts = Vec::new();
    for (at, points) in by_model.values() {
        let variant = build(at)?;
        let is_alike = variant.model_names() == scenario.model_names();
        parts.push((if is_alike { learner.clone() } else { learning.cast(lab, &base, &variant)? }, *points));
    }
    lab.announce_all(&parts.iter().map(|(cast, points)| (cast, *points, plan)).collect::<Vec<_>>())?;

    let (count, mut points, mut lapse) = (legal.len(), Vec::new(), None);
    let (mut adapted, mut premises) = (0, Premises::default());
    for at in legal {
        lab.stage(format!("Point {} of {count}", points.len() + 1));
        let cast = learning.cast(lab, &base, &build(&at)?)?;
        let plan = ration_plan(&lab.suited_to(&cast), usual_plan(lab, scenario), count);
        let measured = lab.measure(&cast, plan)?;
        if points.is_empty() {
            // Where each point is learnt from scratch, the base is never trained.
            lapse = lab.lapse(if learning == Learning::Adapt { &base } else { &cast })?;
        }
        adapted += usize::from(learning.between(scenario, cast.scenario()) == Learning::Adapt);
        premises.take_in(cast.scenario());
        points.push(Point { at, verdict: Verdict::of(&measured.scores(), lab.tolerance), measured });
    }
    let (learning, relearnt) =
        if adapted == 0 { (Learning::FromScratch, false) } else { (learning, adapted < points.len()) };
    Ok(Swept { base, lapse, grid, learning, relearnt, points, skipped, premises })
}

/// A point that is plainly unfair stops early, and leaves the campaigns to those near even.
fn usual_plan(lab: &Lab, scenario: &Scenario) -> Plan {
    let (even, plan) = (1.0 / scenario.sides.len() as f64, Plan::to(0.003, 16_000, 120_000));
    if lab.precision.is_some() { plan } else { plan.or_outside(even - lab.tolerance, even + lab.tolerance) }
}

struct Sifted {
    /// At least one.
    legal: Vec<Coordinates>,
    skipped: Vec<Skipped>,
    /// For each set of battle models, which may differ greatly in pace: its first point, and how many it has.
    by_model: BTreeMap<Vec<String>, (Coordinates, u64)>,
}

fn sift(scenario: &Scenario, grid: &Grid) -> Result<Sifted, Halt> {
    let (mut legal, mut skipped, mut by_model) = (Vec::new(), Vec::new(), BTreeMap::new());
    for at in grid.points()? {
        Halt::check()?;
        match variant(scenario, grid.changes(&at)) {
            Ok(variant) => {
                by_model.entry(variant.model_names()).or_insert_with(|| (at.clone(), 0)).1 += 1;
                legal.push(at);
            }
            Err(illegal) => skipped.push(illegal),
        }
    }
    if legal.is_empty() {
        scenario.changed(&skipped[0].changes)?;
    }
    Ok(Sifted { legal, skipped, by_model })
}
