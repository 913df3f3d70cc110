//! What `tune` offers, and which offer is best.

use super::goal::{Goal, Reading, Standing};
use super::space::{Candidate, Size, Space};
use crate::scenario::Change;
use crate::study::{Cast, Measured};
use std::cmp::Ordering;

/// A pick of the search, measured on fresh seeds and fresh training.
pub(crate) struct Answer {
    pub(super) candidate: Candidate,
    pub changes: Vec<Change>,
    pub size: Size,
    pub cast: Cast,
    pub measured: Measured,
    pub reading: Reading,
    pub standing: Standing,
}

impl Answer {
    pub(super) fn new(
        space: &Space,
        candidate: Candidate,
        cast: Cast,
        measured: Measured,
        goal: &Goal,
        tolerance: f64,
    ) -> Self {
        let (changes, size, reading) = (space.changes(&candidate), space.size(&candidate), goal.read(&measured));
        Answer { candidate, changes, size, cast, measured, standing: goal.judge(&reading, tolerance), reading }
    }

    /// The better is the less. Of answers on target the least is best; of the others the nearest, counted in steps of half
    /// of [`Goal::within`], and then the least.
    pub(super) fn rank(&self, other: &Answer, goal: &Goal) -> Ordering {
        let class = |answer: &Answer| {
            let size = goal.seems_met(&answer.reading).then_some(answer.size);
            (answer.standing, goal.unmet(&answer.reading).count(), size.is_none(), size)
        };
        let distance = |answer: &Answer| goal.distance(&answer.reading.score);
        let by = |far: &dyn Fn(&Answer) -> f64| far(self).total_cmp(&far(other));
        (class(self).cmp(&class(other)))
            .then(by(&|answer| goal.overshoot(&answer.reading)))
            .then(by(&|answer| (2.0 * distance(answer) / goal.within).floor()))
            .then(self.size.cmp(&other.size))
            .then(by(&distance))
    }
}
