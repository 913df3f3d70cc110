//! Summaries of several variants on the same luck, for their differences from the first.

use super::summary::{MAX_METRICS, product};
use super::sums::add_counts;
use super::{Figure, Metric, Reading, SCORE, Summary, Tallies, Tally};
use crate::game::Outcome;
use crate::scenario::{Player, Scenario};
use crate::stats::{Confidence, Estimate, Mean, PairedRatio};
use serde::{Deserialize, Serialize};

/// A metric in the base and in a variant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Difference {
    pub metric: Metric,
    pub base: f64,
    pub variant: f64,
    /// Of the variant less the base.
    pub estimate: Estimate,
}

/// Every metric of every variant. Variant 0 is the base.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Paired {
    variants: Vec<Partner>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Partner {
    summary: Summary,
    /// For each metric, the sum of its amount here times its amount in the base.
    products: Vec<i128>,
    /// For each ratio, the sums of the base's top times this bottom, and of the base's bottom times this top.
    crossed: Vec<[i128; 2]>,
}

impl Paired {
    /// `variants` counts the base.
    pub fn new(metrics: &[Metric], variants: usize) -> Self {
        let summary = Summary::of(metrics.to_vec());
        let (products, crossed) = (vec![0; summary.layout.metrics.len()], vec![[0; 2]; summary.layout.ratios.len()]);
        Paired { variants: vec![Partner { summary, products, crossed }; variants] }
    }

    fn summary(&self, variant: usize) -> &Summary {
        &self.variants[variant].summary
    }

    fn difference(&self, variant: usize, metric: usize) -> Mean {
        let partner = &self.variants[variant];
        partner.summary.mean(metric).minus(&self.summary(0).mean(metric), partner.products[metric])
    }

    fn paired_ratio(&self, variant: usize, ratio: usize) -> PairedRatio {
        let Partner { summary, products, crossed } = &self.variants[variant];
        let [tops, bottoms] = summary.layout.ratios[ratio].map(|index| products[index]);
        let [top_bottom, bottom_top] = crossed[ratio];
        let products = [[tops, top_bottom], [bottom_top, bottoms]];
        PairedRatio { base: self.summary(0).ratio(ratio), variant: summary.ratio(ratio), products }
    }
}

impl Tally for Paired {
    fn record(&mut self, _: u64, outcomes: &[Outcome]) {
        let (mut base, mut amounts) = ([0; MAX_METRICS], [0; MAX_METRICS]);
        for (variant, (partner, outcome)) in self.variants.iter_mut().zip(outcomes).enumerate() {
            partner.summary.count(outcome, |index, amount| {
                if variant == 0 {
                    base[index] = amount;
                }
                amounts[index] = amount;
                partner.products[index] += product(base[index], amount);
            });
            for (&[top, bottom], sums) in partner.summary.layout.ratios.iter().zip(&mut partner.crossed) {
                add_counts(sums, &[product(base[top], amounts[bottom]), product(base[bottom], amounts[top])]);
            }
        }
    }

    fn merge(&mut self, other: &Self) {
        for (partner, other) in self.variants.iter_mut().zip(&other.variants) {
            partner.summary.merge(&other.summary);
            add_counts(&mut partner.products, &other.products);
            add_counts(partner.crossed.as_flattened_mut(), other.crossed.as_flattened());
        }
    }
}

impl Tallies<Paired> {
    /// The base and one variant alone, which becomes variant 1.
    pub fn pair(&self, variant: usize) -> Self {
        self.map(|paired| Paired { variants: [0, variant].map(|index| paired.variants[index].clone()).into() })
    }

    /// One variant's own summary.
    pub fn summary(&self, variant: usize) -> Tallies<Summary> {
        self.part(|paired| paired.summary(variant))
    }

    /// A player's score in a variant, less its score in the base.
    pub fn reading(&self, variant: usize, player: Player) -> Reading {
        let differences = self.trainings.iter().map(|paired| paired.difference(variant, player.index()));
        Reading::of(differences, SCORE.difference())
    }

    /// Each metric of a variant against the base. Only where the two are `identical` has an interval no width.
    pub fn differences(
        &self,
        variant: usize,
        [before, after]: [&Scenario; 2],
        identical: bool,
        confidence: Confidence,
    ) -> Vec<Difference> {
        let layout = &self.blank.summary(0).layout;
        let figures = self.summary(0).figures(before).into_iter().zip(self.summary(variant).figures(after));
        let difference = |(index, (base, changed)): (usize, (Figure, Figure))| {
            let scale = base.metric.scale(after).minus(base.metric.scale(before));
            let estimate = match layout.ratio(index) {
                _ if identical => Estimate::exact(0.0, base.estimate.n),
                Some(ratio) => self.estimate(|paired| paired.paired_ratio(variant, ratio), scale, confidence),
                None => self.estimate(|paired| paired.difference(variant, index), scale, confidence),
            };
            Difference { metric: base.metric, base: base.estimate.value, variant: changed.estimate.value, estimate }
        };
        figures.enumerate().map(difference).collect()
    }
}
