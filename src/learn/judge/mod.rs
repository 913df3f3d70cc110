//! The trainer's judge of positions: a guess at a player's final score from the true state as a turn begins.
//! It only steadies learning; no commander ever consults it.

pub(super) mod net;
mod scene;
mod situation;

pub(super) use scene::Scene;

use crate::commander::trained::{Briefing, Fact, JUDGE_WEIGHTS, Lore};
use crate::game::Game;
use crate::scenario::Player;
use net::JudgeNet;
use scene::{TERMS, Term};
use situation::RACE_FACTS;

/// Stored weights are in this many parts of a unit of log odds.
const STORED_PARTS: f32 = 2048.0;
const _: () = assert!(JUDGE_WEIGHTS == 2 * TERMS);

/// Which points a turn's board is judged with: those at its start, or those at its end.
#[derive(Clone, Copy)]
enum Moment {
    Dawn,
    Dusk,
}

#[derive(Clone)]
pub(super) struct Judge {
    /// By moment, log odds for each term.
    tables: Box<[[f32; TERMS]; 2]>,
    net: Option<JudgeNet>,
}

/// The judge with one turn's board in hand.
pub(super) struct Hearing<'a> {
    judge: &'a mut Judge,
    scene: &'a Scene,
}

/// A judgement and what it rests on, so that it can be corrected.
pub(super) struct Opinion<'a> {
    pub score: f32,
    parts: [&'a [Term]; 2],
    race: &'a [Fact; RACE_FACTS],
    swing: Term,
    moment: Moment,
}

impl Judge {
    pub fn from_stored(lore: &Lore, sides: usize) -> Self {
        let mut tables = Box::new([[0.0; TERMS]; 2]);
        for (weight, &stored) in tables.as_flattened_mut().iter_mut().zip(&lore.judge) {
            *weight = f32::from(stored) / STORED_PARTS;
        }
        Judge { tables, net: lore.judge_net_for(sides).map(JudgeNet::from_stored) }
    }

    pub fn store_in(&self, lore: &mut Lore) {
        let round = |weight: &f32| ((weight * STORED_PARTS) as i16).max(-i16::MAX);
        lore.judge = self.tables.as_flattened().iter().map(round).collect();
        lore.judge_net = self.net.as_ref().map(JudgeNet::stored);
    }

    pub fn memory(&mut self) -> impl Iterator<Item = &mut f32> {
        self.tables.as_flattened_mut().iter_mut().chain(self.net.iter_mut().flat_map(JudgeNet::memory))
    }

    /// Notes in a scene all that it will need of the game, as a turn is about to begin.
    pub fn observe(&self, scene: &mut Scene, game: &Game, player: Player, briefing: &Briefing) {
        scene.observe(game, player, briefing);
        if self.net.is_some() {
            scene.observe_situation(game, player, briefing);
        }
    }

    #[inline(always)]
    pub fn hear<'a>(&'a mut self, scene: &'a Scene) -> Hearing<'a> {
        if let Some(net) = &mut self.net {
            net.take_up(&scene.situation);
        }
        Hearing { judge: self, scene }
    }
}

impl<'a> Hearing<'a> {
    /// The score to expect as the turn begins.
    #[inline(always)]
    pub fn foresee(&self) -> Opinion<'a> {
        self.form(self.scene, Moment::Dawn)
    }

    /// The score to expect given the turn's points too, but not its moves, which can't have changed them.
    #[inline(always)]
    pub fn review(&self, next: &'a Scene) -> Opinion<'a> {
        self.form(next, Moment::Dusk)
    }

    #[inline(always)]
    fn form(&self, scored: &'a Scene, moment: Moment) -> Opinion<'a> {
        let (parts, race) = ([&self.scene.board[..], &scored.points], &scored.situation.race);
        let (weights, swing) = (&self.judge.tables[moment as usize], self.scene.swing_to(scored));
        let sum = |terms: &[Term]| terms.iter().map(|term| weights[term.index()] * term.share).sum::<f32>();
        let mut log_odds = sum(parts[0]) + sum(parts[1]) + weights[swing.index()];
        if let Some(net) = &self.judge.net {
            log_odds += net.log_odds(moment, race);
        }
        Opinion { score: 1.0 / (1.0 + libm::expf(-log_odds)), parts, race, swing, moment }
    }

    #[inline(always)]
    pub fn correct(&mut self, opinion: &Opinion, score: f32, rate: f32) {
        let (step, weights) = (rate * (score - opinion.score), &mut self.judge.tables[opinion.moment as usize]);
        weights[opinion.swing.index()] += step;
        for terms in opinion.parts {
            terms.iter().for_each(|term| weights[term.index()] += step * term.share);
        }
        if let Some(net) = &mut self.judge.net {
            net.correct(opinion.moment, opinion.race, step);
        }
    }

    /// Completes its corrections.
    #[inline(always)]
    pub fn close(self) {
        if let Some(net) = &mut self.judge.net {
            net.put_down(&self.scene.situation);
        }
    }
}
