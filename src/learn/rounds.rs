//! Long learning, in rounds that can be undone. Now and then a run of bad steps leaves a network so sure of a poor
//! choice that it never tries another, and in millions of campaigns that is apt to happen.

use super::watch::Watch;
use crate::dice::Key;
use crate::game::Foul;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A round that scores this far below the best is undone. Less may be the luck of the examination.
const SETBACK: f32 = 0.02;

/// What one round ended with.
pub(super) struct Examined<T> {
    pub learnt: T,
    pub score: f32,
}

/// All that one round hands on to the next.
#[derive(Serialize, Deserialize)]
struct Standing<T> {
    rounds_done: u64,
    learnt: T,
    best_score: f32,
}

/// Shares `campaigns` among even rounds of at most `longest`. `study` is given what the last round that was no setback
/// learnt, and its own campaigns and key. `None` if the watch stopped it.
pub(super) fn in_rounds<T: Serialize + DeserializeOwned>(
    start: T,
    campaigns: u64,
    longest: u64,
    key: Key,
    watch: &dyn Watch,
    mut study: impl FnMut(&T, u64, Key) -> Result<Option<Examined<T>>, Foul>,
) -> Result<Option<T>, Foul> {
    let rounds = campaigns.div_ceil(longest);
    let played = |rounds_done: u64| (u128::from(campaigns) * u128::from(rounds_done) / u128::from(rounds)) as u64;
    let bookmark = watch.recall(key).and_then(|bookmark| serde_json::from_str(&bookmark).ok());
    let mut standing = bookmark.unwrap_or(Standing { rounds_done: 0, learnt: start, best_score: 0.0 });
    if standing.rounds_done > 0 && !watch.advance(played(standing.rounds_done)) {
        return Ok(None);
    }
    for round in standing.rounds_done..rounds {
        let share = played(round + 1) - played(round);
        let Some(Examined { learnt, score }) = study(&standing.learnt, share, key.with(round))? else {
            return Ok(None);
        };
        if score >= standing.best_score - SETBACK {
            (standing.learnt, standing.best_score) = (learnt, score.max(standing.best_score));
        }
        standing.rounds_done = round + 1;
        watch.keep(key, &serde_json::to_string(&standing).expect("what is learnt can be stored"));
    }
    Ok(Some(standing.learnt))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::tests::Timekeeper;

    const SCORES: [f32; 6] = [0.70, 0.75, 0.54, 0.74, 0.72, 0.76];

    /// What is learnt is a list of the rounds that stand, with their campaigns. Only `open` rounds are finished.
    fn standing(open: std::ops::Range<usize>, watch: &dyn Watch) -> Option<Vec<(usize, u64)>> {
        let key = Key::new(1);
        let study = |so_far: &Vec<_>, campaigns, own: Key| {
            let round = (0..SCORES.len()).find(|&round| key.with(round as u64).number() == own.number()).unwrap();
            let learnt = [&so_far[..], &[(round, campaigns)]].concat();
            Ok(open.contains(&round).then_some(Examined { learnt, score: SCORES[round] }))
        };
        in_rounds(Vec::new(), 61, 11, key, watch, study).unwrap()
    }

    #[test]
    fn a_round_well_below_the_best_is_undone_even_if_it_got_there_by_degrees() {
        assert_eq!(standing(0..6, &()).unwrap(), [(0, 10), (1, 10), (3, 10), (5, 11)]);
    }

    #[test]
    fn rounds_go_on_from_a_bookmark_as_if_never_stopped() {
        let watch = Timekeeper::default();
        assert_eq!(standing(0..2, &watch), None);
        assert_eq!(standing(2..6, &watch), standing(0..6, &()));
    }
}
