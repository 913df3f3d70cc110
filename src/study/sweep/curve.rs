//! The points of a sweep as curves along one setting, and where each crosses even.

use super::{Grid, Point};
use crate::scenario::{Change, Player};
use crate::sorting::Arrange;
use crate::stats::Estimate;
use std::collections::BTreeMap;

pub(crate) struct Curve<'a> {
    /// The axis that it runs along.
    pub axis: usize,
    /// The other settings, which stay the same along it.
    pub held: Vec<Change>,
    /// Each with that axis's value, or its index if it is no number; in that order.
    pub points: Vec<(f64, &'a Point)>,
    /// Of the first side's score.
    pub crossings: Vec<Crossing>,
}

impl Curve<'_> {
    /// The index of an axis's value, if that is the same all along, whether it is held or follows from those that are.
    pub fn constant(&self, axis: usize) -> Option<u64> {
        let mut indexes = self.points.iter().map(|(_, point)| point.at[axis]);
        indexes.next().filter(|&first| indexes.all(|index| index == first))
    }
}

/// A change of the favoured side that luck can't explain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crossing {
    /// The nearest values that clearly lie on either side of even.
    pub between: [f64; 2],
    /// Where a straight line between neighbouring points meets even.
    pub at: f64,
    /// Whether one of those points is so one-sided that the line says little.
    pub is_rough: bool,
}

/// A score this near to 0 or 1 has all but stopped moving.
const ONE_SIDED: f64 = 0.05;

pub(super) fn curves<'a>(grid: &Grid, axis: usize, points: &'a [Point], even: f64) -> Vec<Curve<'a>> {
    let others: Vec<usize> = grid.free_axes().into_iter().filter(|&other| other != axis).collect();
    let numeric = grid.is_numeric(axis);
    let mut lines: BTreeMap<Vec<u64>, Vec<(f64, &Point)>> = BTreeMap::new();
    for point in points {
        let along = grid.value(&point.at, axis).number().filter(|_| numeric).unwrap_or(point.at[axis] as f64);
        lines.entry(others.iter().map(|&other| point.at[other]).collect()).or_default().push((along, point));
    }
    let curve = |(held, mut points): (Vec<u64>, Vec<(f64, &'a Point)>)| {
        points.arrange_by(|one, other| one.0.total_cmp(&other.0));
        let scores: Vec<_> =
            points.iter().map(|(along, point)| (*along, point.measured.score(Player::new(0)))).collect();
        let held = others.iter().zip(held).map(|(&other, index)| grid.axes[other].change(index)).collect();
        Curve { axis, held, points, crossings: if numeric { crossings(&scores, even) } else { Vec::new() } }
    };
    lines.into_iter().map(curve).collect()
}

fn crossings(scores: &[(f64, Estimate)], even: f64) -> Vec<Crossing> {
    let is_above = |index: usize| scores[index].1.value > even;
    let clear: Vec<usize> = (0..scores.len()).filter(|&index| !scores[index].1.contains(even)).collect();
    let crossing = |&[from, to]: &[usize; 2]| {
        let meets = |index: usize| {
            let [(x, before), (next_x, after)] = [scores[index], scores[index + 1]];
            x + (next_x - x) * (even - before.value) / (after.value - before.value)
        };
        // Near even, luck may take the score back and forth.
        let meetings: Vec<usize> = (from..to).filter(|&index| is_above(index) != is_above(index + 1)).collect();
        let index = meetings[meetings.len() / 2];
        let is_rough = scores[index..][..2].iter().any(|(_, score)| score.value.min(1.0 - score.value) < ONE_SIDED);
        Crossing { between: [scores[from].0, scores[to].0], at: meets(index), is_rough }
    };
    clear.array_windows().filter(|&&[from, to]| is_above(from) != is_above(to)).map(crossing).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(scores: &[f64]) -> Vec<([f64; 2], f64)> {
        let around = |value: f64| Estimate { value, low: value - 0.02, high: value + 0.02, n: 9 };
        let scores: Vec<_> = (1..).zip(scores).map(|(x, &score)| (f64::from(x), around(score))).collect();
        crossings(&scores, 0.5).iter().map(|found| (found.between, (found.at * 100.0).round() / 100.0)).collect()
    }

    #[test]
    fn each_crossing_is_placed_between_its_points() {
        assert_eq!(found(&[0.2, 0.4, 0.8, 0.2]), [([2.0, 3.0], 2.25), ([3.0, 4.0], 3.5)]);
    }

    #[test]
    fn wavering_about_even_is_one_crossing_or_none() {
        assert_eq!(found(&[0.4, 0.51, 0.49, 0.51, 0.6]), [([1.0, 5.0], 2.5)]);
        assert_eq!(found(&[0.4, 0.51, 0.49, 0.51, 0.4]), []);
    }
}
