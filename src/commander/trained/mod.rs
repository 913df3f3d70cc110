//! The commander that plays a learnt policy. `learn` makes the policies; this is only how they decide.

mod answering;
mod briefing;
mod cues;
mod facts;
pub(crate) mod grades;
mod mind;
pub(crate) mod net;
mod ordering;
mod pacing;
mod placing;
mod policy;
mod prospects;
mod shifting;
mod size;
mod solution;
mod stack;
mod weights;
mod window;

pub(crate) use briefing::Briefing;
pub(crate) use facts::{Fact, Facts, Quartets, joined};
pub(crate) use mind::{ATTENTION, Mind};
pub(crate) use placing::placement_rows;
pub(crate) use policy::{JUDGE_NET_ROWS, JUDGE_WEIGHTS, Lore, Policy};
pub(crate) use size::Size;
pub(crate) use solution::{Choice, Juncture, Placement, Solution};
pub(crate) use weights::{CHALLENGER_ROWS, DOUBLING, Group, HEAVIEST, Journal, LANES, Row, Topic};

use super::{Commander, Recruiter};
use crate::dice::Dice;
use crate::game::{Attention, Foul, Front, Moves, Order, Question, View, with_sight};
use crate::scenario::{Player, Scenario};
use solution::Solved;
use std::sync::Arc;

impl<J: Journal> Mind<'_, J> {
    #[inline(always)]
    pub fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) {
        if moves.from().is_some() {
            with_sight!(view, |sight| self.march(sight, moves, dice));
        } else {
            with_sight!(view, |sight| self.place(sight, moves, dice));
        }
    }

    #[inline(always)]
    pub fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Order {
        with_sight!(view, |sight| self.write_order(sight, sight.grounded(front), dice))
    }
}

struct Trained {
    policy: Arc<Policy>,
    seat: Player,
    briefing: Briefing,
}

impl Trained {
    #[inline(always)]
    fn think<T>(&self, decide: impl FnOnce(Mind<()>) -> T) -> Result<T, Foul> {
        let Lore { net, table, .. } = &self.policy.sides[self.seat.index()];
        Ok(decide(Mind::new(&self.briefing, net.as_ref(), table, &mut ())))
    }
}

impl Commander for Trained {
    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        self.think(|mut mind| mind.deploy(view, moves, dice))
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        self.think(|mut mind| mind.order(view, front, dice))
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        self.think(|mut mind| mind.answer(view, question, dice))
    }

    fn attention(&self) -> Attention {
        ATTENTION
    }
}

struct Graduates(Vec<Arc<Policy>>);

/// Recruits from independent trainings, of which there must be at least one.
pub(crate) fn trained(policies: Vec<Arc<Policy>>) -> Arc<dyn Recruiter> {
    Arc::new(Graduates(policies))
}

impl Recruiter for Graduates {
    fn recruit(&self, scenario: &Scenario, seat: Player, training: usize) -> Result<Box<dyn Commander>, Foul> {
        self.understudy(scenario, seat, seat, training)
    }

    fn understudy(
        &self,
        scenario: &Scenario,
        seat: Player,
        teacher: Player,
        training: usize,
    ) -> Result<Box<dyn Commander>, Foul> {
        let policy = Arc::clone(&self.0[training % self.0.len()]);
        if !policy.fits(scenario) {
            let (made, needed) = (policy.sides.len(), scenario.sides.len());
            return Err(Foul::new(format!("the policy is for {made} sides, but the scenario has {needed}")));
        }
        let solution = policy.sides[teacher.index()].solution.clone();
        let learnt = Trained { policy, seat: teacher, briefing: Briefing::new(scenario, seat) };
        Ok(match solution {
            Some(solution) => Box::new(Solved { solution, learnt }),
            None => Box::new(learnt),
        })
    }

    fn trainings(&self) -> usize {
        self.0.len()
    }
}
