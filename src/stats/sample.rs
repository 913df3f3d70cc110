//! Sums of whole numbers, which merge exactly in any order and hold 10^12 observations of up to 2^43.

use serde::{Deserialize, Serialize};

/// Observations that give an estimate.
pub(crate) trait Sample: Copy + Default {
    fn merge(&mut self, other: &Self);

    fn count(&self) -> u64;

    /// How many observations it is as good as. A ratio learns nothing from those with nothing below.
    fn telling(&self) -> u64 {
        self.count()
    }

    /// The estimate, in tallied units. NaN if there is nothing to go on.
    fn value(&self) -> f64;

    /// The sum of the squares of each observation's pull on the estimate, times the count squared.
    fn scatter(&self) -> f64;
}

/// Observations of one quantity, for its mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mean {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Mean {
    pub fn from_sums(count: u64, sum: i128, squares: i128) -> Self {
        Mean { count, sum, squares }
    }

    /// Of a thing that happened so many times in so many trials.
    pub fn of_share(hits: u64, trials: u64) -> Self {
        Mean::from_sums(trials, hits.into(), hits.into())
    }

    #[inline]
    pub fn add(&mut self, value: i64) {
        self.count += 1;
        self.sum += i128::from(value);
        self.squares += i128::from(value) * i128::from(value);
    }

    /// Of each observation here less its partner in `base`, given the sum of the partners' products.
    pub fn minus(&self, base: &Mean, products: i128) -> Mean {
        Mean::from_sums(self.count, self.sum - base.sum, self.squares + base.squares - 2 * products)
    }
}

impl Sample for Mean {
    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn value(&self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    fn scatter(&self) -> f64 {
        self.squares as f64 - self.sum as f64 * self.value()
    }
}

/// Observations of two quantities, for the ratio of their totals, such as figures per battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ratio {
    pub top: Mean,
    pub bottom: Mean,
    /// The sum of top times bottom.
    pub products: i128,
}

impl Sample for Ratio {
    fn merge(&mut self, other: &Self) {
        self.top.merge(&other.top);
        self.bottom.merge(&other.bottom);
        self.products += other.products;
    }

    fn count(&self) -> u64 {
        self.top.count
    }

    /// Kish's effective sample size.
    fn telling(&self) -> u64 {
        let sum = self.bottom.sum as f64;
        (sum * sum / self.bottom.squares as f64).round() as u64
    }

    fn value(&self) -> f64 {
        if self.bottom.sum == 0 { f64::NAN } else { self.top.sum as f64 / self.bottom.sum as f64 }
    }

    fn scatter(&self) -> f64 {
        joint_scatter(self, self, [[self.top.squares, self.products], [self.products, self.bottom.squares]])
    }
}

/// A ratio observed in two variants on the same luck, for the difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PairedRatio {
    pub base: Ratio,
    pub variant: Ratio,
    /// The sums of the base's top, then bottom, times the variant's top and bottom.
    pub products: [[i128; 2]; 2],
}

impl Sample for PairedRatio {
    fn merge(&mut self, other: &Self) {
        self.base.merge(&other.base);
        self.variant.merge(&other.variant);
        for (sum, more) in self.products.as_flattened_mut().iter_mut().zip(other.products.as_flattened()) {
            *sum += more;
        }
    }

    fn count(&self) -> u64 {
        self.base.count()
    }

    fn telling(&self) -> u64 {
        self.base.telling().min(self.variant.telling())
    }

    fn value(&self) -> f64 {
        self.variant.value() - self.base.value()
    }

    fn scatter(&self) -> f64 {
        self.base.scatter() + self.variant.scatter() - 2.0 * joint_scatter(&self.base, &self.variant, self.products)
    }
}

/// By the delta method, an observation pulls a ratio by (top - ratio * bottom) / mean bottom. This sums the products
/// of the pulls on two ratios.
fn joint_scatter(first: &Ratio, second: &Ratio, products: [[i128; 2]; 2]) -> f64 {
    let [[tops, top_bottom], [bottom_top, bottoms]] = products.map(|row| row.map(|sum| sum as f64));
    let (one, other) = (first.value(), second.value());
    (tops - other * top_bottom - one * bottom_top + one * other * bottoms)
        / (first.bottom.value() * second.bottom.value())
}
