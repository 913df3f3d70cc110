//! The trainer's judge of positions: a guess at a player's final score from the true state as a turn begins.
//! It only steadies learning; no commander ever consults it.

use super::scene::{Scene, TERMS, Term};
use crate::commander::trained::JUDGE_WEIGHTS;

/// Stored weights are in this many parts of a unit of log odds.
const STORED_PARTS: f32 = 2048.0;
const _: () = assert!(JUDGE_WEIGHTS == 2 * TERMS);

/// Log odds for each term. The second table judges a turn's board by the points at its end.
#[derive(Clone)]
pub(super) struct Judge(Box<[[f32; TERMS]; 2]>);

/// A judgement and what it rests on, so that it can be corrected.
pub(super) struct Opinion<'a> {
    pub score: f32,
    parts: [&'a [Term]; 2],
    swing: Term,
    table: usize,
}

impl Judge {
    pub fn from_stored(weights: &[i16]) -> Self {
        let mut tables = Box::new([[0.0; TERMS]; 2]);
        for (weight, &stored) in tables.as_flattened_mut().iter_mut().zip(weights) {
            *weight = f32::from(stored) / STORED_PARTS;
        }
        Judge(tables)
    }

    pub fn stored(&self) -> Vec<i16> {
        self.0.as_flattened().iter().map(|weight| ((weight * STORED_PARTS) as i16).max(-i16::MAX)).collect()
    }

    pub fn memory(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }

    /// The score to expect as the turn begins.
    #[inline(always)]
    pub fn foresee<'a>(&self, scene: &'a Scene) -> Opinion<'a> {
        self.form([&scene.board, &scene.points], scene.swing_to(scene), 0)
    }

    /// The score to expect given the turn's points too, but not its moves, which can't have changed them.
    #[inline(always)]
    pub fn review<'a>(&self, scene: &'a Scene, next: &'a Scene) -> Opinion<'a> {
        self.form([&scene.board, &next.points], scene.swing_to(next), 1)
    }

    #[inline(always)]
    fn form<'a>(&self, parts: [&'a [Term]; 2], swing: Term, table: usize) -> Opinion<'a> {
        let weights = &self.0[table];
        let sum = |terms: &[Term]| terms.iter().map(|term| weights[term.index()] * term.share).sum::<f32>();
        let log_odds = sum(parts[0]) + sum(parts[1]) + weights[swing.index()];
        Opinion { score: 1.0 / (1.0 + libm::expf(-log_odds)), parts, swing, table }
    }

    #[inline(always)]
    pub fn correct(&mut self, opinion: &Opinion, score: f32, rate: f32) {
        let (step, weights) = (rate * (score - opinion.score), &mut self.0[opinion.table]);
        weights[opinion.swing.index()] += step;
        for terms in opinion.parts {
            terms.iter().for_each(|term| weights[term.index()] += step * term.share);
        }
    }
}
