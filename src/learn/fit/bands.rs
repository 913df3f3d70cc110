//! The log's battles in bands of odds, to set beside the fitted curve.

use super::Fought;
use crate::battle::{Flag, OddsParameters};
use crate::sorting::Arrange;
use crate::stats::{Confidence, Estimate, Mean, Scale, estimate};

const MOST_BANDS: usize = 6;
const FEWEST_BATTLES: usize = 8;

/// Battles at like odds, as the stronger army saw them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Band {
    /// The shortest, the middle and the longest.
    pub odds: [f64; 3],
    pub score: Estimate,
    /// What the model expects of the same battles.
    pub expected: f64,
}

impl Band {
    /// Bands of about as many battles each. Equal odds share a band, and even battles are in none.
    pub fn all(battles: &[Fought], model: &OddsParameters) -> Vec<Band> {
        let stronger = |battle: &Fought| {
            let army = Flag::BOTH.into_iter().find(|&army| battle.odds(army) > 1.0)?;
            Some((battle.odds(army), battle.score(army)))
        };
        let mut seen: Vec<(f64, f64)> = battles.iter().filter_map(stronger).collect();
        seen.arrange_by(|a, b| a.0.total_cmp(&b.0));
        let size = seen.len().div_ceil(MOST_BANDS).max(FEWEST_BATTLES);
        let (mut bands, mut rest) = (Vec::new(), seen.as_slice());
        while let Some(&(longest, _)) = rest.get(size - 1).or(rest.last()) {
            let end = rest.partition_point(|&(odds, _)| odds <= longest);
            let (band, later) = rest.split_at(if rest.len() - end < size / 2 { rest.len() } else { end });
            bands.push(Band::of(band, model));
            rest = later;
        }
        bands
    }

    fn of(seen: &[(f64, f64)], model: &OddsParameters) -> Band {
        let mut halves = Mean::default();
        seen.iter().for_each(|&(_, score)| halves.add((2.0 * score) as i64));
        Band {
            odds: [0, seen.len() / 2, seen.len() - 1].map(|index| seen[index].0),
            score: estimate([halves], Scale::SHARE.per(2.0), Confidence::USUAL),
            expected: seen.iter().map(|&(odds, _)| model.score(odds)).sum::<f64>() / seen.len() as f64,
        }
    }
}
