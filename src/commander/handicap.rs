//! Faults laid over any commander, to measure what a tactic is worth and how novices fare.

use super::{Commander, Recruiter, random};
use crate::dice::{Dice, Key};
use crate::game::{Attention, Foul, Front, Moves, Order, Question, View};
use crate::scenario::{Domain, Kind, Player, Scenario, Surface};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Handicaps {
    /// With `never_bluffs` as well, this binds only stacks that have troops.
    pub never_withdraws: bool,
    pub never_bluffs: bool,
    pub never_shifts: bool,
    /// The chance that an order, an answer or one counter's move is left to luck.
    pub blunder: f64,
}

impl Handicaps {
    pub(super) fn impose(self, able: Arc<dyn Recruiter>) -> Arc<dyn Recruiter> {
        if self == Handicaps::default() { able } else { Arc::new(Handicapper { able, handicaps: self }) }
    }
}

struct Handicapper {
    able: Arc<dyn Recruiter>,
    handicaps: Handicaps,
}

impl Recruiter for Handicapper {
    fn recruit(&self, scenario: &Scenario, seat: Player, training: usize) -> Result<Box<dyn Commander>, Foul> {
        let able = self.able.recruit(scenario, seat, training)?;
        Ok(Box::new(Handicapped { able, handicaps: self.handicaps, lapses: Key::default() }))
    }

    fn trainings(&self) -> usize {
        self.able.trainings()
    }
}

struct Handicapped {
    able: Box<dyn Commander>,
    handicaps: Handicaps,
    /// Decides which counters stray. It lasts a campaign, so each counter has one chance a move, however often its
    /// commander is asked about it.
    lapses: Key,
}

/// Dice that leave the commander's own untouched, so that it plays as it otherwise would.
fn aside(dice: &Dice) -> Key {
    Key::new(dice.clone().bits())
}

impl Handicapped {
    /// The dice to blunder with, if it does.
    fn blunder(&self, dice: &Dice) -> Option<Dice> {
        let mut dice = aside(dice).dice();
        dice.chance(self.handicaps.blunder).then_some(dice)
    }

    fn let_counters_stray(&self, moves: &mut Moves) {
        let this_move = self.lapses.with(moves.from().map_or(0, |from| 1 + from.place.line.index() as u64));
        for counter in moves.hand().iter() {
            let mut dice = this_move.with(counter.index() as u64).dice();
            if dice.chance(self.handicaps.blunder) {
                random::send_anywhere(moves, counter, &mut dice);
            }
        }
    }
}

impl Commander for Handicapped {
    fn begin(&mut self, view: &View, dice: &mut Dice) -> Result<(), Foul> {
        self.lapses = aside(dice);
        self.able.begin(view, dice)
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        let hand = moves.hand();
        if self.handicaps.blunder > 0.0 {
            self.let_counters_stray(moves);
        }
        // After a stray, the commander is asked afresh about the rest.
        if moves.hand() == hand {
            self.able.deploy(view, moves, dice)?;
        }
        let afloat =
            |from: Front| from.domain == Domain::Ground && view.matrix().surface(from.place.column) == Surface::Water;
        if self.handicaps.never_shifts && !moves.from().is_some_and(afloat) {
            moves.cancel_shifts();
        }
        Ok(())
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        let has_troops =
            || view.counters(front).meets(view.all(Kind::Combat)) || view.allied_estimate(front).combat > 0.0;
        if self.handicaps.never_bluffs && !has_troops() {
            return Ok(Order::Withdraw);
        }
        if self.handicaps.never_withdraws {
            return Ok(Order::Fight);
        }
        match self.blunder(dice) {
            Some(mut dice) => Ok(Order::fight_if(dice.toss())),
            None => self.able.order(view, front, dice),
        }
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        match self.blunder(dice) {
            Some(mut dice) => Ok(random::any_answer(question, &mut dice)),
            None => self.able.answer(view, question, dice),
        }
    }

    fn attention(&self) -> Attention {
        self.able.attention()
    }
}
