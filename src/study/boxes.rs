//! What is a +1 or a -1 worth in each box, and to whom?

use super::variants::{key_box_path, ration, ration_count, variant};
use super::{Cast, Finding, Lab, Lapse, Measured, Plan, Skipped};
use crate::scenario::{Change, Place, Scenario};
use crate::sim::{Drama, Halt};
use crate::stats::{Confidence, Estimate};

/// How many variants are built and held at a time.
const AT_ONCE: usize = 64;

/// What one step of a box's modifier does to the balance.
pub(crate) struct BoxValue {
    pub place: Place,
    /// +1 or -1.
    pub change: i32,
    /// By player; of two, only the first one's.
    pub scores: Vec<Finding>,
}

impl BoxValue {
    /// The first side's.
    pub fn finding(&self) -> &Finding {
        &self.scores[0]
    }
}

pub(crate) struct Valued {
    pub base: Cast,
    pub lapse: Option<Lapse>,
    /// The scenario as written, from the longest of the comparisons.
    pub measured: Measured,
    /// Along each line in turn, +1 before -1.
    pub values: Vec<BoxValue>,
    /// By box, the share of campaigns whose winner would not be ahead had the runner-up got its points there.
    pub decisive: Vec<Estimate>,
    pub skipped: Vec<Skipped>,
}

pub(crate) fn boxes(lab: &Lab, scenario: &Scenario) -> Result<Valued, Halt> {
    scenario.check_acts("matrix.key_boxes")?;
    let marks: Vec<(Place, i32)> = scenario.matrix.places().flat_map(|place| [(place, 1), (place, -1)]).collect();
    let (base, plan) = ration(lab, lab.cast(scenario)?, Plan::to(0.001, 16_000, 120_000), marks.len());
    let written = base.adapted(scenario)?;
    lab.announce(&base, marks.len() as u64 + 1, plan)?;

    let scored = scenario.distinct_scores();
    let (mut values, mut skipped, mut measured) = (Vec::new(), Vec::new(), None::<Measured>);
    for batch in marks.chunks(AT_ONCE) {
        let (mut legal, mut variants) = (Vec::new(), Vec::new());
        for &(place, change) in batch {
            match variant(scenario, vec![Change::new(key_box_path(place), scenario.matrix.modifier(place) + change)]) {
                Ok(marked) => {
                    legal.push((place, change));
                    variants.push(marked);
                }
                Err(illegal) => skipped.push(illegal),
            }
        }
        for ((place, change), comparison) in legal.into_iter().zip(lab.compare(&base, &variants, plan)?) {
            // Scores are the first metrics.
            let scores = Finding::all(&comparison, Confidence::among(marks.len() * scored))[..scored].into();
            values.push(BoxValue { place, change, scores });
            measured =
                measured.filter(|longest| longest.campaigns >= comparison.base.campaigns).or(Some(comparison.base));
        }
    }
    let measured = measured.expect("every box allows one change or the other");
    let drama = lab.tally(&[&written], Drama::new(scenario), ration_count(lab, 40_000, 1))?;
    Ok(Valued { lapse: lab.lapse(&base)?, base, measured, values, decisive: drama.figures().decisive, skipped })
}
