//! Exact sums, and the intervals that come of them. Nothing here knows the game.

mod confidence;
#[cfg(test)]
mod coverage;
mod estimate;
mod sample;
mod scale;
mod stopping;

pub(crate) use confidence::Confidence;
pub use estimate::Estimate;
pub(crate) use estimate::{dice_margin, estimate, pooled_margin};
pub(crate) use sample::{Mean, PairedRatio, Ratio, Sample};
pub(crate) use scale::Scale;
pub(crate) use stopping::looks;
