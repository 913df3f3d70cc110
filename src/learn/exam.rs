//! A short test of a policy against hand-written commanders. One that has learnt a scenario has no seat in which they do
//! better.

use crate::commander::{Ignored, Recruiter, Spec, SpecKind};
use crate::dice::Key;
use crate::game::{Game, Rulebook};
use crate::scenario::{Player, PlayerSet, Scenario};
use crate::sim::{Halt, Lineup};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const EXAMINERS: [SpecKind; 2] = [SpecKind::Steady(Ignored::NONE), SpecKind::Spread];
/// A gain counts only as far as it passes so many standard errors.
const STRICTNESS: f64 = 3.0;

/// A seat in which a hand-written commander does better than the policy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Lapse {
    pub player: Player,
    pub examiner: String,
    /// The policy's score there, and the examiner's.
    pub scores: [f64; 2],
    /// The part of the difference that luck can't explain.
    pub sure_gain: f64,
}

/// Seats each examiner in each of these places in turn, for so many campaigns on the same luck.
pub(crate) fn worst_lapse(
    scenario: &Scenario,
    policy: &Arc<dyn Recruiter>,
    seats: PlayerSet,
    campaigns: usize,
    key: Key,
) -> Result<Option<Lapse>, Halt> {
    let book = Rulebook::new(scenario);
    let alone = Lineup { scenario, seats: vec![policy.clone(); scenario.sides.len()] };
    let (usual, mut worst) = (scores(&book, &alone, campaigns, key)?, None::<Lapse>);
    for (player, usual) in scenario.players().zip(&usual).filter(|(player, _)| seats.contains(*player)) {
        for examiner in EXAMINERS.map(Spec::from) {
            let mut lineup = alone.clone();
            lineup.seats[player.index()] = examiner.recruiter(None)?;
            let instead = &scores(&book, &lineup, campaigns, key)?[player.index()];
            let sure_gain = sure_gain(usual, instead);
            if sure_gain > worst.as_ref().map_or(0.0, |worst| worst.sure_gain) {
                let scores = [usual, instead].map(|scores| scores.iter().sum::<f64>() / campaigns as f64);
                worst = Some(Lapse { player, examiner: examiner.to_string(), scores, sure_gain });
            }
        }
    }
    Ok(worst)
}

/// By player and campaign.
fn scores(book: &Rulebook, lineup: &Lineup, campaigns: usize, key: Key) -> Result<Vec<Vec<f64>>, Halt> {
    let mut scores = vec![vec![0.0; campaigns]; lineup.seats.len()];
    lineup.deal(&mut Game::new(book), campaigns, key, |table, game, campaign| {
        table.play(game)?;
        lineup.scenario.players().zip(&mut scores).for_each(|(player, scores)| scores[campaign] = game.score(player));
        Ok(())
    })?;
    Ok(scores)
}

/// It uses only arithmetic that is the same on every machine, since a training may turn on it.
fn sure_gain(usual: &[f64], instead: &[f64]) -> f64 {
    let (gains, count) = (usual.iter().zip(instead).map(|(usual, instead)| instead - usual), usual.len().max(1) as f64);
    let mean = gains.clone().sum::<f64>() / count;
    // One whole surprise is added, or a few campaigns that happened to agree would seem certain.
    let scatter = gains.map(|gain| (gain - mean) * (gain - mean)).sum::<f64>() + 1.0;
    mean - STRICTNESS * scatter.sqrt() / count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::tests::{named, standard};

    #[test]
    fn a_gain_is_sure_only_beyond_three_standard_errors() {
        assert_eq!(sure_gain(&[0.0; 12], &[1.0; 12]), 0.75);
        assert_eq!(sure_gain(&[0.0; 12], &[1.0, 0.0].repeat(6)), 0.0);
        assert!(sure_gain(&[], &[]) < 0.0);
    }

    #[test]
    fn aimless_play_fails_and_sound_play_passes() {
        let sit = |commander| {
            worst_lapse(&standard(), &named(commander), standard().players().collect(), 200, Key::new(1)).unwrap()
        };
        let Lapse { scores: [own, examiners], .. } = sit("random").unwrap();
        assert!((own - 0.5).abs() < 0.1 && examiners > 0.9);
        assert!(sit("steady").is_none());
    }
}
