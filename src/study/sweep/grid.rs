//! The points of a sweep: every combination of the varied values that keeps the totals.

use crate::scenario::{Change, Scenario, Total, Value, Variation};
use crate::sim::Halt;
use crate::study::variants::Sum;

const MOST_POINTS: usize = 10_000;
/// How many combinations are worth sifting for those that keep a total.
const MOST_SIFTED: u128 = 5_000_000;

/// For each axis, the index of a value.
pub(crate) type Coordinates = Vec<u64>;

pub(crate) struct Grid {
    /// With their paths as typed.
    pub axes: Vec<Variation>,
    sums: Vec<Sum>,
}

impl Grid {
    pub(super) fn new(scenario: &Scenario, axes: &[Variation], totals: &[Total]) -> Result<Self, Halt> {
        scenario.check_variations(axes)?;
        let sums = totals.iter().map(|total| Sum::new(scenario, total, axes)).collect::<Result<_, _>>()?;
        Ok(Grid { axes: axes.to_vec(), sums })
    }

    /// In order, with the last axis moving fastest.
    pub(super) fn points(&self) -> Result<Vec<Coordinates>, Halt> {
        let combinations = self.axes.iter().fold(1u128, |product, axis| product.saturating_mul(axis.len().into()));
        if combinations > if self.sums.is_empty() { MOST_POINTS as u128 } else { MOST_SIFTED } {
            return Err(self.too_large(combinations));
        }
        let keeps_totals = |at: &Coordinates| {
            self.sums.iter().all(|sum| sum.excess(|axis| self.value(at, axis).number().unwrap_or(f64::NAN)) == 0.0)
        };
        let mut kept = (0..combinations as u64).map(|index| self.coordinates(index)).filter(keeps_totals);
        let points: Vec<_> = kept.by_ref().take(MOST_POINTS).collect();
        match kept.count() {
            0 if points.is_empty() => {
                Err(Halt::Refused("no combination of these values adds up to the --total; widen a range".into()))
            }
            0 => Ok(points),
            more => Err(self.too_large((MOST_POINTS + more) as u128)),
        }
    }

    fn too_large(&self, points: u128) -> Halt {
        let sizes: Vec<_> = self.axes.iter().map(|axis| axis.len().to_string()).collect();
        Halt::Refused(format!(
            "this sweep has {points} points (from {} values), and the most is {MOST_POINTS}; \
             use larger steps, as in `80..120:10`, or let `tune` search the range",
            sizes.join(" x ")
        ))
    }

    fn coordinates(&self, mut index: u64) -> Coordinates {
        let mut at = vec![0; self.axes.len()];
        for (coordinate, axis) in at.iter_mut().zip(&self.axes).rev() {
            (index, *coordinate) = (index / axis.len(), index % axis.len());
        }
        at
    }

    pub fn value(&self, at: &Coordinates, axis: usize) -> Value {
        self.axes[axis].value(at[axis])
    }

    pub fn changes(&self, at: &Coordinates) -> Vec<Change> {
        self.axes.iter().zip(at).map(|(axis, &index)| axis.change(index)).collect()
    }

    pub fn is_numeric(&self, axis: usize) -> bool {
        self.axes[axis].values().all(|value| value.number().is_some())
    }

    /// The axis that curves run along: a numeric one if there is any, and the first of the longest.
    pub fn main_axis(&self) -> usize {
        (0..self.axes.len()).rev().max_by_key(|&axis| (self.is_numeric(axis), self.axes[axis].len())).unwrap_or(0)
    }

    /// The main axis and then the others, but for one in each total, which follows from the rest.
    pub fn free_axes(&self) -> Vec<usize> {
        let main = self.main_axis();
        let mut others: Vec<usize> = (0..self.axes.len()).filter(|&axis| axis != main).collect();
        for sum in &self.sums {
            // The longest can best make up for the others; one with a single value can't follow at all.
            let terms = others.iter().copied().filter(|axis| sum.terms.contains(axis));
            let follower = terms.max_by_key(|&axis| self.axes[axis].len());
            others.retain(|&axis| Some(axis) != follower);
        }
        [main].into_iter().chain(others).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(axes: &[&str], totals: &[&str]) -> Grid {
        let axes: Vec<_> = axes.iter().map(|typed| typed.parse().unwrap()).collect();
        let totals: Vec<_> = totals.iter().map(|typed| typed.parse().unwrap()).collect();
        Grid::new(&Scenario::built_in("standard").unwrap(), &axes, &totals).unwrap()
    }

    #[test]
    fn a_total_keeps_only_its_combinations_and_makes_one_curve_of_them() {
        let axes = ["sides.blue.shift=2,3", "sides.blue.phonies=1..3", "sides.blue.generals=0..2"];
        let grid = grid(&axes, &["sides.blue.phonies+sides.blue.generals+sides.red.generals=6"]);
        assert_eq!(grid.points().unwrap(), [[0, 1, 2], [0, 2, 1], [1, 1, 2], [1, 2, 1]]);
        assert_eq!(grid.free_axes(), [1, 0]);
    }

    #[test]
    fn a_setting_that_a_total_leaves_one_value_is_not_the_follower() {
        let total = "sides.blue.forces.line.count+sides.blue.phonies+sides.blue.generals=18";
        for generals in ["sides.blue.generals=2", "sides.blue.generals=1..2"] {
            let axes = ["sides.blue.forces.line.count=8..16:2", "sides.blue.phonies=0..8:2", generals];
            assert_eq!(grid(&axes, &[total]).free_axes(), [0, 2]);
        }
    }

    #[test]
    fn a_sweep_too_large_is_refused_with_its_size() {
        let axes = ["sides.blue.forces.line.figures=1..1000000", "sides.red.forces.line.figures=1..1000"];
        assert!(grid(&axes, &[]).points().unwrap_err().to_string().contains("1000000000 points"));
    }
}
