//! The tally behind `summary.csv`.

use super::sums::add_counts;
use super::{Metric, SCORE, Tallies, Tally};
use crate::game::{Outcome, RuleUse};
use crate::scenario::{MAX_PLAYERS, Player, Scenario};
use crate::stats::{self, Confidence, Estimate, Mean, Ratio, Scale};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Seven metrics for each side, seven overall, and those of the rules.
pub(super) const MAX_METRICS: usize = 7 * MAX_PLAYERS + 7 + RuleUse::COUNT;

/// A metric with its estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    pub metric: Metric,
    pub estimate: Estimate,
}

/// An estimate, with what it takes to decide whether playing on would sharpen it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reading {
    pub estimate: Estimate,
    /// The part of its margin that more campaigns would shrink.
    pub dice_margin: f64,
    /// The margin that commanders who don't learn would have after as many campaigns.
    pub pooled_margin: f64,
}

impl Reading {
    pub fn of(trainings: impl Iterator<Item = Mean> + Clone, scale: Scale) -> Self {
        let dice_margin = stats::dice_margin(trainings.clone(), scale);
        let pooled_margin = stats::pooled_margin(trainings.clone(), scale);
        Reading { estimate: stats::estimate(trainings, scale, Confidence::USUAL), dice_margin, pooled_margin }
    }
}

/// Which metrics are tallied.
#[derive(Default)]
pub(super) struct Layout {
    pub metrics: Vec<Metric>,
    /// For each metric that is a ratio, its index and that of the metric that divides it.
    pub ratios: Vec<[usize; 2]>,
}

impl Layout {
    /// Where a metric is among the ratios, if it is one.
    pub fn ratio(&self, index: usize) -> Option<usize> {
        self.ratios.iter().position(|&[top, _]| top == index)
    }
}

/// Every metric of the first variant of a batch.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Summary {
    #[serde(skip)]
    pub(super) layout: Arc<Layout>,
    campaigns: u64,
    /// For each metric, the sum of its amounts and of their squares.
    sums: Vec<[i128; 2]>,
    /// For each ratio, the sum of top times bottom.
    products: Vec<i128>,
}

impl Summary {
    pub fn new(scenario: &Scenario) -> Self {
        Self::of(Metric::all(&[scenario]))
    }

    pub(super) fn of(metrics: Vec<Metric>) -> Self {
        let place = |wanted: Metric| metrics.iter().position(|&metric| metric == wanted);
        let ratios: Vec<_> = (0..metrics.len()).filter_map(|top| Some([top, place(metrics[top].per()?)?])).collect();
        let (sums, products) = (vec![[0; 2]; metrics.len()], vec![0; ratios.len()]);
        Summary { layout: Arc::new(Layout { metrics, ratios }), campaigns: 0, sums, products }
    }

    /// Counts a campaign, and shows each metric's index and amount to `also`.
    #[inline]
    pub(super) fn count(&mut self, outcome: &Outcome, mut also: impl FnMut(usize, i64)) {
        let Layout { metrics, ratios } = &*self.layout;
        self.campaigns += 1;
        for (index, (metric, [sum, squares])) in metrics.iter().zip(&mut self.sums).enumerate() {
            let amount = metric.amount(outcome);
            *sum += i128::from(amount);
            *squares += product(amount, amount);
            also(index, amount);
        }
        for (&[top, bottom], sum) in ratios.iter().zip(&mut self.products) {
            *sum += product(metrics[top].amount(outcome), metrics[bottom].amount(outcome));
        }
    }

    pub(super) fn mean(&self, index: usize) -> Mean {
        let [sum, squares] = self.sums[index];
        Mean::from_sums(self.campaigns, sum, squares)
    }

    pub(super) fn ratio(&self, ratio: usize) -> Ratio {
        let [top, bottom] = self.layout.ratios[ratio].map(|index| self.mean(index));
        Ratio { top, bottom, products: self.products[ratio] }
    }

    /// The observations of a player's score, on the scale [`SCORE`].
    pub fn score(&self, player: Player) -> Mean {
        self.mean(player.index())
    }
}

#[inline]
pub(super) fn product(one: i64, other: i64) -> i128 {
    i128::from(one) * i128::from(other)
}

impl Tally for Summary {
    #[inline]
    fn record(&mut self, _: u64, outcomes: &[Outcome]) {
        self.count(&outcomes[0], |_, _| ());
    }

    fn merge(&mut self, other: &Self) {
        self.campaigns += other.campaigns;
        add_counts(self.sums.as_flattened_mut(), other.sums.as_flattened());
        add_counts(&mut self.products, &other.products);
    }
}

impl Tallies<Summary> {
    /// The rows of `summary.csv`.
    pub fn figures(&self, scenario: &Scenario) -> Vec<Figure> {
        let layout = &self.blank.layout;
        let figure = |(index, &metric): (usize, &Metric)| {
            let scale = metric.scale(scenario);
            let estimate = match layout.ratio(index) {
                Some(ratio) => self.estimate(|summary| summary.ratio(ratio), scale, Confidence::USUAL),
                None => self.estimate(|summary| summary.mean(index), scale, Confidence::USUAL),
            };
            Figure { metric, estimate }
        };
        layout.metrics.iter().enumerate().map(figure).collect()
    }

    /// A player's score.
    pub fn reading(&self, player: Player) -> Reading {
        Reading::of(self.trainings.iter().map(|summary| summary.score(player)), SCORE)
    }
}
