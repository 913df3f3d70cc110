//! `steady`: a sensible player, written by hand. It judges each choice by the points that it expects a turn.
//!
//! Studies play it millions of times, so it works out once whatever the scenario fixes, and weighs four sizes of
//! detachment at a time.

mod briefing;
mod contest;
mod feel;
mod ignored;
mod marches;
mod orders;
mod set_up;
mod stakes;

pub(crate) use ignored::Ignored;

use super::{Commander, random, sensible};
use crate::dice::Dice;
use crate::game::{Attention, Foul, Front, Moves, Order, Question, Target, View, with_sight};
use crate::scenario::{Allocation, Card, Domain, Player, Scenario, Surface};
use briefing::Briefing;
use feel::Feel;
use ignored::Rule;
use set_up::Openings;
use stakes::Stakes;

#[derive(Clone)]
pub(crate) struct Steady {
    ignored: Ignored,
    /// By domain.
    briefings: [Briefing; 2],
    feel: Feel,
    has_terrain: bool,
    /// Whether scouts or spies can turn its counters up.
    may_be_exposed: bool,
    /// The share of a loss that each step of rest brings back.
    recovery: f32,
    /// The fewest lines that a rest or a change of column can take.
    shortest_detour: usize,
    /// The set-ups that its limits allow, if it has any and heeds them.
    allocation: Option<Box<Allocation>>,
    stakes: Stakes,
    openings: Openings,
}

impl Steady {
    /// It reads only those parts of the scenario that are open to this seat.
    pub fn new(scenario: &Scenario, seat: Player, ignored: Ignored) -> Steady {
        let has_fortresses = ignored.heeds(Rule::Fortresses) && scenario.has_fortresses();
        let has_ships = scenario.matrix.has_column(Surface::Shared);
        let shifts = scenario.side(seat).nations.iter().flat_map(|nation| nation.shift.iter().copied());
        let hurries = has_ships || scenario.rules.forced_march.is_some();
        let is_limited = ignored.heeds(Rule::Limits) && !scenario.side(seat).limits.is_empty();
        Steady {
            ignored,
            briefings: [Domain::Ground, Domain::Naval].map(|domain| Briefing::new(scenario, seat, domain, ignored)),
            feel: Feel::new(scenario.commonest_model(seat), has_fortresses),
            has_terrain: scenario.terrain.is_some(),
            may_be_exposed: scenario.turns_counters_up(),
            recovery: scenario.rules.recovery.share() as f32,
            shortest_detour: if hurries { 1 } else { shifts.fold(2, usize::min) },
            allocation: is_limited
                .then(|| Allocation::new(&scenario.matrix, scenario.side(seat)).ok())
                .flatten()
                .map(Box::new),
            stakes: Stakes::default(),
            openings: Openings::default(),
        }
    }

    #[inline]
    fn heeds(&self, rule: Rule) -> bool {
        self.ignored.heeds(rule)
    }

    /// The answer of a player who makes no use of the rule that asks, if it is one to be ignored.
    fn shrug(&self, view: &View, question: &Question, dice: &mut Dice) -> Option<u32> {
        let ignores = |rule| !self.heeds(rule);
        match *question {
            Question::Scouts { .. } if ignores(Rule::Scouting) => Some(0),
            Question::Reconnoitre { .. } if ignores(Rule::HomeTerritory) => Some(0),
            Question::Replacements { .. } if ignores(Rule::Replacements) => Some(0),
            Question::Pursuit { .. } if ignores(Rule::Pursuit) => Some(random::any_answer(question, dice)),
            Question::Gift { .. } if ignores(Rule::Diplomacy) || ignores(Rule::Gifts) => Some(0),
            Question::Loyalty if ignores(Rule::Diplomacy) => Some(0),
            Question::Card { targets: [Target::Hold, ..], .. } if ignores(Rule::Events) => Some(0),
            Question::Card { .. } if ignores(Rule::Events) => Some(random::answer(question, dice)),
            Question::Card { card: Card::Spy, targets } if ignores(Rule::HomeTerritory) => {
                // Battlefields are listed last.
                let counters = targets.iter().take_while(|target| !matches!(target, Target::Battlefield(_))).count();
                Some(sensible::answer(view, &Question::Card { card: Card::Spy, targets: &targets[..counters] }, dice))
            }
            _ => None,
        }
    }
}

impl Commander for Steady {
    fn begin(&mut self, view: &View, _dice: &mut Dice) -> Result<(), Foul> {
        if self.stakes.is_empty() {
            self.stakes = Stakes::new(view, self.feel, self.heeds(Rule::KeyBoxes));
        }
        Ok(())
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        if moves.from().is_some() {
            let (steady, moves, dice) = (&*self, &mut *moves, &mut *dice);
            with_sight!(view, |sight| steady.march(sight, moves, dice));
        } else {
            self.set_up(view, moves, dice);
        }
        // Limits may have turned some counters away, and troops afloat may have no way straight on.
        if !moves.hand().is_empty() {
            random::scatter(moves, dice);
        }
        Ok(())
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        Ok(with_sight!(view, |sight| self.write_order(sight, front, dice)))
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        Ok(self.shrug(view, question, dice).unwrap_or_else(|| sensible::answer(view, question, dice)))
    }

    fn attention(&self) -> Attention {
        Attention { estimates: true, ..Attention::NONE }
    }
}
