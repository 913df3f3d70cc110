//! A few campaigns that are worth replaying.

use super::Tally;
use super::drama::lead_changes;
use crate::game::Outcome;
use crate::scenario::{Player, PlayerSet, Points, Scenario};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// Only this many campaigns are looked at, so that the choice costs a long run nothing and stays put as it grows.
pub(crate) const NOTABLE_AMONG: u64 = 10_000;
/// One of so many is always near enough to the middle.
const TYPICAL_AMONG: u64 = 200;

/// One campaign in brief.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sketch {
    pub campaign: u64,
    pub winner: Option<Player>,
    /// By player, in half points.
    halves: Vec<i32>,
    pub turns: usize,
    pub battles: u32,
    pub lead_changes: usize,
    /// In half points.
    deficit: i32,
}

impl Sketch {
    fn of(campaign: u64, outcome: &Outcome, players: usize) -> Self {
        let winner = outcome.winners.first().filter(|&first| outcome.winners == PlayerSet::of(first));
        let standings = outcome.standings.iter().map(|points| &points[..players]);
        let behind = |points: &[Points]| Some((*points.iter().max()? - points[winner?.index()]).halves());
        Sketch {
            campaign,
            winner,
            halves: outcome.points[..players].iter().map(|points| points.halves()).collect(),
            turns: outcome.turns,
            battles: outcome.totals.battles,
            lead_changes: lead_changes(standings.clone()) as usize,
            deficit: standings.filter_map(behind).max().unwrap_or(0),
        }
    }

    /// The final points, by player.
    pub fn points(&self) -> impl Iterator<Item = Points> {
        self.halves.iter().map(|&halves| Points::from_halves(halves))
    }

    /// The furthest that the winner was behind at the end of a turn.
    pub fn deficit(&self) -> Points {
        Points::from_halves(self.deficit)
    }

    /// A small gap between first and second, then many changes of lead.
    fn closeness(&self) -> impl Ord + use<> {
        let mut halves = self.halves.clone();
        halves.sort_unstable_by_key(|&halves| Reverse(halves));
        (Reverse(halves[0] - halves[1]), self.lead_changes, self.turns, Reverse(self.campaign))
    }

    fn features(&self) -> Vec<f64> {
        self.halves.iter().map(|&halves| f64::from(halves)).chain([self.turns as f64, self.battles.into()]).collect()
    }
}

/// The campaigns worth replaying.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notable {
    /// Of those with the commonest result, the nearest to their mean in points, length and battles.
    pub typical: Option<Sketch>,
    pub closest: Option<Sketch>,
    /// None if no winner was ever behind.
    pub comeback: Option<Sketch>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Candidates {
    players: usize,
    early: Vec<Sketch>,
    closest: Option<Sketch>,
    comeback: Option<Sketch>,
}

impl Candidates {
    pub fn new(scenario: &Scenario) -> Self {
        Candidates { players: scenario.sides.len(), early: Vec::new(), closest: None, comeback: None }
    }

    fn consider(&mut self, sketch: &Sketch) {
        if self.closest.as_ref().is_none_or(|best| sketch.closeness() > best.closeness()) {
            self.closest = Some(sketch.clone());
        }
        let comeback = |sketch: &Sketch| (sketch.deficit, Reverse(sketch.campaign));
        if sketch.deficit > 0 && self.comeback.as_ref().is_none_or(|best| comeback(sketch) > comeback(best)) {
            self.comeback = Some(sketch.clone());
        }
    }

    /// `commonest` is the most frequent result of the whole run: a winner, or none for a draw.
    pub fn choose(mut self, commonest: Option<Player>) -> Notable {
        self.early.sort_unstable_by_key(|sketch| sketch.campaign);
        if self.early.iter().any(|sketch| sketch.winner == commonest) {
            self.early.retain(|sketch| sketch.winner == commonest);
        }
        Notable { typical: most_central(&self.early).cloned(), closest: self.closest, comeback: self.comeback }
    }
}

fn most_central(sketches: &[Sketch]) -> Option<&Sketch> {
    let features: Vec<_> = sketches.iter().map(Sketch::features).collect();
    let mut distances = vec![0.0; sketches.len()];
    for feature in 0..features.first()?.len() {
        let mean = features.iter().map(|row| row[feature]).sum::<f64>() / features.len() as f64;
        let squares = features.iter().map(|row| (row[feature] - mean) * (row[feature] - mean));
        let spread = squares.clone().sum::<f64>().max(f64::EPSILON);
        distances.iter_mut().zip(squares).for_each(|(distance, square)| *distance += square / spread);
    }
    sketches.iter().zip(distances).min_by(|one, other| one.1.total_cmp(&other.1)).map(|(sketch, _)| sketch)
}

impl Tally for Candidates {
    #[inline]
    fn record(&mut self, campaign: u64, outcomes: &[Outcome]) {
        if campaign <= NOTABLE_AMONG {
            let sketch = Sketch::of(campaign, &outcomes[0], self.players);
            self.consider(&sketch);
            if campaign <= TYPICAL_AMONG {
                self.early.push(sketch);
            }
        }
    }

    fn merge(&mut self, other: &Self) {
        self.early.extend_from_slice(&other.early);
        other.closest.iter().chain(&other.comeback).for_each(|sketch| self.consider(sketch));
    }
}
