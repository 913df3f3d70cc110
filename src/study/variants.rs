//! What the studies share in making variants of a scenario.

use super::{Cast, Lab, Plan};
use crate::commander::trained::Size;
use crate::scenario::{Change, Place, Scenario, ScenarioError, Total, Variation};
use crate::sim::Halt;

const QUICK_CAMPAIGNS: u64 = 320_000;
const FEWEST_CAMPAIGNS: u64 = 200;
/// Commanders adapt to so few at length, and even in a quick study.
const FEW_VARIANTS: usize = 8;

/// How learnt commanders come to know a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Learning {
    /// They continue from what they learnt of the base, where that is the same board between the same sides, and
    /// both or neither are tiny.
    Adapt,
    FromScratch,
}

impl Learning {
    /// What this comes to for one variant.
    pub fn between(self, base: &Scenario, variant: &Scenario) -> Learning {
        let board =
            |scenario: &Scenario| (scenario.matrix.turns, scenario.matrix.width(), Size::of(scenario) == Size::Tiny);
        let same_sides = base.sides.iter().map(|side| &side.key).eq(variant.sides.iter().map(|side| &side.key));
        if same_sides && board(base) == board(variant) { self } else { Learning::FromScratch }
    }

    pub fn cast(self, lab: &Lab, base: &Cast, variant: &Scenario) -> Result<Cast, Halt> {
        match self.between(base.scenario(), variant) {
            Learning::Adapt => base.adapted(variant),
            Learning::FromScratch => lab.cast_afresh(variant, base),
        }
    }
}

/// The commanders and the plan for each of so many variants. A quick study shares out a few seconds among them.
pub(super) fn ration(lab: &Lab, base: Cast, usual: Plan, variants: usize) -> (Cast, Plan) {
    let base = match (lab.quick, variants <= FEW_VARIANTS) {
        (true, false) => base.adapting_for(0),
        (false, true) => base.adapting_at_length(),
        _ => base,
    };
    (base, ration_plan(lab, usual, variants))
}

pub(super) fn ration_plan(lab: &Lab, usual: Plan, variants: usize) -> Plan {
    let in_all = if lab.is_slow() { QUICK_CAMPAIGNS / 50 } else { QUICK_CAMPAIGNS };
    let each = (in_all / variants.max(10) as u64).max(FEWEST_CAMPAIGNS).min(usual.most());
    lab.plan(if lab.quick { Plan::fixed(each) } else { usual })
}

/// The campaigns for a side question, which a `--precision` does not bear on.
pub(super) fn ration_count(lab: &Lab, usual: u64, variants: usize) -> u64 {
    let campaigns = lab.campaigns.map(|most| if lab.precision.is_some() { most.min(usual) } else { most });
    ration_plan(&Lab { precision: None, campaigns, ..lab.clone() }, Plan::fixed(usual), variants).most()
}

/// A variant that can't be played.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Skipped {
    pub changes: Vec<Change>,
    pub reason: String,
}

impl Skipped {
    pub fn new(changes: Vec<Change>, error: &ScenarioError) -> Self {
        // Not by line, since the scenario in a shard has no lines.
        let first = error.faults().iter().min_by_key(|fault| (&fault.path, &fault.problem));
        Skipped { changes, reason: first.map(|fault| format!("{}: {}", fault.path, fault.problem)).unwrap_or_default() }
    }
}

/// The scenario with these changes, or why it is illegal.
pub(super) fn variant(scenario: &Scenario, changes: Vec<Change>) -> Result<Scenario, Skipped> {
    scenario.changed(&changes).map_err(|error| Skipped::new(changes, &error))
}

pub(super) fn key_box_path(place: Place) -> String {
    format!("matrix.key_boxes.{}.{}", place.line.index() + 1, place.column.index() + 1)
}

/// A `--total`, as a rule about the settings that are varied.
#[derive(Clone, Debug)]
pub(super) struct Sum {
    /// Indexes of varied settings.
    pub terms: Vec<usize>,
    /// What is left for them, after the paths that stay as written.
    wanted: f64,
}

impl Sum {
    pub fn new(scenario: &Scenario, total: &Total, varied: &[Variation]) -> Result<Self, Halt> {
        scenario.check_total(total, varied)?;
        let varied: Vec<_> = varied.iter().map(|each| scenario.canonical_path(&each.path)).collect::<Result<_, _>>()?;
        let mut sum = Sum { terms: Vec::new(), wanted: total.sum };
        for path in &total.paths {
            let path = scenario.canonical_path(path)?;
            match varied.iter().position(|known| *known == path) {
                Some(term) => sum.terms.push(term),
                None => sum.wanted -= scenario.get(&path)?.number().unwrap_or(0.0),
            }
        }
        if sum.terms.is_empty() {
            return Err(Halt::Refused(format!("no path of `--total {total}` is varied; give each a --vary")));
        }
        Ok(sum)
    }

    /// Exactly 0 where the total is kept. `number` gives a varied setting's value.
    pub fn excess(&self, number: impl Fn(usize) -> f64) -> f64 {
        let excess = self.terms.iter().map(|&term| number(term)).sum::<f64>() - self.wanted;
        if excess.abs() <= 1e-9 * self.wanted.abs().max(1.0) { 0.0 } else { excess }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commanders_adapt_for_longer_to_few_variants_than_to_many() {
        let scenario = Scenario::built_in("standard").unwrap();
        let adapting = |quick, variants| {
            let lab = Lab { quick, ..Lab::for_tests(&scenario, "trained:budget=1000") };
            let (base, _) = ration(&lab, lab.cast(&scenario).unwrap(), Plan::fixed(100), variants);
            base.adapts().then(|| base.adapted(&scenario).unwrap().budget())
        };
        assert_eq!([adapting(false, 8), adapting(false, 9)], [Some(500), Some(200)]);
        assert_eq!([adapting(true, 8), adapting(true, 9)], [Some(200), None]);
    }
}
