//! A difference that is one among many, and so must clear a higher bar.

use super::Comparison;
use crate::sim::{Difference, Metric};
use crate::stats::{Confidence, Estimate};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finding {
    /// With its own 95% interval.
    pub difference: Difference,
    /// The same difference, with the interval widened for the number of findings in the study.
    pub strict: Estimate,
}

impl Finding {
    /// A finding for each metric of a comparison.
    pub fn all(comparison: &Comparison, confidence: Confidence) -> Vec<Finding> {
        let pairs = comparison.differences.iter().zip(comparison.differences_at(confidence));
        pairs.map(|(&difference, strict)| Finding { difference, strict: strict.estimate }).collect()
    }

    /// Of some scores: the greatest change that is clear, or else the greatest. Of two sides, it is the first one's.
    pub fn strongest(scores: &[Finding]) -> &Finding {
        let rivals = if scores.len() == 2 { &scores[..1] } else { scores };
        let weight = |finding: &Finding| (finding.is_clear(), finding.value().abs());
        rivals.iter().fold(&scores[0], |best, next| if weight(next) > weight(best) { next } else { best })
    }

    pub fn metric(&self) -> Metric {
        self.difference.metric
    }

    pub fn value(&self) -> f64 {
        self.strict.value
    }

    /// Whether luck can't explain it.
    pub fn is_clear(&self) -> bool {
        self.strict.low > 0.0 || self.strict.high < 0.0
    }

    /// The smallest difference that would have been clear.
    pub fn least_visible(&self) -> f64 {
        self.strict.margin()
    }

    /// The same, taken the other way round.
    pub fn flipped(&self) -> Finding {
        let Difference { metric, base, variant, estimate } = self.difference;
        let difference = Difference { metric, base: variant, variant: base, estimate: estimate.flipped() };
        Finding { difference, strict: self.strict.flipped() }
    }
}
