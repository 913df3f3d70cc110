//! A figure with its interval.

use super::{Confidence, Sample, Scale};
use serde::Serialize;

/// A measured figure, with an interval that holds the true one 95% of the time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure. It is NaN where there was nothing to measure, such as a battle's size with no battles.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
    /// How many observations it rests on.
    pub n: u64,
}

impl Estimate {
    /// A figure that is known without error, such as the difference between identical variants.
    pub(crate) fn exact(value: f64, n: u64) -> Self {
        Estimate { value, low: value, high: value, n }
    }

    /// The longer of the interval's two arms.
    pub fn margin(&self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }

    /// Whether the interval holds this figure.
    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The same difference, taken the other way round.
    pub(crate) fn flipped(&self) -> Self {
        Estimate { value: -self.value, low: -self.high, high: -self.low, n: self.n }
    }
}

/// The estimate from one sample for each independent training; fixed commanders have just one.
///
/// Each arm is the wider of Student's interval over observations and Student's interval over trainings. The first is
/// widened, in quadrature, for an outcome too rare to have shown yet: that makes it the exact binomial bound for a clean
/// sweep, and fades as observations grow.
pub(crate) fn estimate<S: Sample>(
    trainings: impl IntoIterator<Item = S>,
    scale: Scale,
    confidence: Confidence,
) -> Estimate {
    let (pooled, values) = pool(trainings);
    let (value, n) = (pooled.value() / scale.parts, pooled.count());
    if value.is_nan() {
        return Estimate::exact(value, n);
    }
    let between = margin_between(&values, confidence) / scale.parts;
    let [below, above] = dice_arms(&pooled, scale, confidence).map(|arm| arm.max(between));
    Estimate { value, low: scale.clamp(value - below), high: scale.clamp(value + above), n }
}

/// The margin to expect if all trainings had come out alike: the part that more campaigns shrink.
pub(crate) fn dice_margin<S: Sample>(trainings: impl IntoIterator<Item = S>, scale: Scale) -> f64 {
    let (pooled, values) = pool(trainings);
    // The dice alone set trainings apart, and a few of those take a larger multiplier than many campaigns.
    let multiplier = |count: u64| Confidence::USUAL.multiplier(count - 1);
    let widening = if values.len() > 1 { multiplier(values.len() as u64) / multiplier(pooled.count()) } else { 1.0 };
    pooled_margin([pooled], scale) * widening
}

/// The margin if all the observations had come from one training.
pub(crate) fn pooled_margin<S: Sample>(trainings: impl IntoIterator<Item = S>, scale: Scale) -> f64 {
    estimate([pool(trainings).0], scale, Confidence::USUAL).margin()
}

/// All the observations together, and the value of each training that has one.
fn pool<S: Sample>(trainings: impl IntoIterator<Item = S>) -> (S, Vec<f64>) {
    let mut pooled = S::default();
    let values = trainings.into_iter().inspect(|sample| pooled.merge(sample)).map(|sample| sample.value());
    let values = values.filter(|value| !value.is_nan()).collect();
    (pooled, values)
}

fn dice_arms(sample: &impl Sample, scale: Scale, confidence: Confidence) -> [f64; 2] {
    let telling = sample.telling();
    let share = telling as f64 / sample.count() as f64;
    let seen = student_margin(sample.scatter() * share * share, telling, confidence) / scale.parts;
    let unseen = confidence.unseen_chance(telling);
    scale.room(sample.value() / scale.parts).map(|room| libm::hypot(seen, room * unseen))
}

fn margin_between(values: &[f64], confidence: Confidence) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    student_margin(values.iter().map(|value| (value - mean) * (value - mean)).sum(), values.len() as u64, confidence)
}

fn student_margin(scatter: f64, count: u64, confidence: Confidence) -> f64 {
    if count < 2 || scatter <= 0.0 {
        return 0.0;
    }
    confidence.multiplier(count - 1) * (scatter / (count - 1) as f64 / count as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Mean, Ratio};

    fn share(trainings: &[(u64, u64)]) -> Estimate {
        estimate(trainings.iter().map(|&(hits, trials)| Mean::of_share(hits, trials)), Scale::SHARE, Confidence::USUAL)
    }

    #[test]
    fn one_campaign_says_almost_nothing() {
        let won = share(&[(1, 1)]);
        assert!((won.low - 0.025).abs() < 1e-12 && won.high == 1.0, "{won:?}");
    }

    #[test]
    fn a_clean_sweep_gets_the_exact_binomial_bound() {
        let none = share(&[(0, 1000)]);
        assert!(none.low == 0.0 && (none.high - 0.003682).abs() < 1e-6, "{none:?}");
    }

    #[test]
    fn a_trillion_campaigns_keep_their_precision() {
        let even = share(&[(500_000_000_000, 1_000_000_000_000)]);
        assert!((even.margin() - 0.98e-6).abs() < 1e-9, "{even:?}");
    }

    #[test]
    fn trainings_that_disagree_widen_the_interval_and_ones_that_agree_do_not_narrow_it() {
        // The three shares have a standard deviation of 0.1, and Student's multiplier is 4.303.
        let apart = share(&[(4000, 10_000), (5000, 10_000), (6000, 10_000)]);
        assert!((apart.margin() - 0.4303 / 3f64.sqrt()).abs() < 1e-4, "{apart:?}");
        assert_eq!(share(&[(5000, 10_000); 3]), share(&[(15_000, 30_000)]));
    }

    #[test]
    fn a_spread_that_the_dice_explain_is_put_down_to_them() {
        // Shares of 10,000 tosses have a standard deviation of 0.005, and so do these three.
        let trainings = [4950, 5000, 5050].map(|hits| Mean::of_share(hits, 10_000));
        let margin = estimate(trainings, Scale::SHARE, Confidence::USUAL).margin();
        assert!((dice_margin(trainings, Scale::SHARE) / margin - 1.0).abs() < 0.01);
    }

    #[test]
    fn a_difference_never_seen_is_still_not_ruled_out() {
        let same = estimate([Mean::of_share(0, 1000)], Scale::SHARE.difference(), Confidence::USUAL);
        assert!(same.value == 0.0 && same.low < -0.003 && same.high > 0.003, "{same:?}");
    }

    #[test]
    fn a_ratio_with_nothing_below_is_undefined() {
        let nothing = Mean::of_share(0, 10);
        let size =
            estimate([Ratio { top: nothing, bottom: nothing, products: 0 }], Scale::counts(1.0), Confidence::USUAL);
        assert!(size.value.is_nan() && size.n == 10);
    }
}
