//! The players of a campaign. A commander sees only its own `View`, never the live game's true state.

mod dealer;
mod exec;
mod handicap;
mod random;
mod search;
mod sensible;
mod spec;
mod steady;
mod table;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod trained;

pub(crate) use exec::{Exec, Program, Wire};
pub(crate) use spec::{Kind as SpecKind, Spec, Training};
pub(crate) use steady::{Ignored, Steady};
pub(crate) use table::Table;
pub(crate) use trained::{Policy, trained};

use crate::dice::Dice;
use crate::game::{Attention, Foul, Front, Moves, Order, Question, View};
use crate::scenario::{Player, Scenario};

/// Plays one side of a campaign. All its luck must come from the dice that it is handed, and it must keep nothing
/// from one campaign to the next, or results will depend on how campaigns fall to threads.
pub trait Commander: std::any::Any {
    /// Places counters at set-up, or moves them out of a box.
    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul>;

    /// Writes the secret order for a contested box. Only a coalition's highest-ranking player there is asked.
    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul>;

    /// Makes a choice that an optional rule gives, as one of [`Question::answers`]. One with a single legal answer is
    /// never asked.
    ///
    /// The default is [`usual_answer`].
    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        Ok(usual_answer(view, question, dice))
    }

    /// Takes command of a campaign, before any other call for it.
    fn begin(&mut self, _view: &View, _dice: &mut Dice) -> Result<(), Foul> {
        Ok(())
    }

    /// What it looks at. Leaving out what it ignores makes campaigns faster.
    fn attention(&self) -> Attention {
        Attention::FULL
    }
}

/// What a sensible player would answer, going by [`View::enemy_estimate`]. It serves for any question that a commander
/// doesn't know, such as one that a later release adds.
pub fn usual_answer(view: &View, question: &Question, dice: &mut Dice) -> u32 {
    sensible::answer(view, question, dice)
}

impl<C: Commander + ?Sized> Commander for Box<C> {
    #[inline]
    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        (**self).deploy(view, moves, dice)
    }

    #[inline]
    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        (**self).order(view, front, dice)
    }

    #[inline]
    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        (**self).answer(view, question, dice)
    }

    #[inline]
    fn begin(&mut self, view: &View, dice: &mut Dice) -> Result<(), Foul> {
        (**self).begin(view, dice)
    }

    #[inline]
    fn attention(&self) -> Attention {
        (**self).attention()
    }
}

/// Makes the commanders of one kind, for each thread that wants one.
pub(crate) trait Recruiter: Send + Sync {
    fn recruit(&self, scenario: &Scenario, seat: Player, training: usize) -> Result<Box<dyn Commander>, Foul>;

    /// A commander for `seat` that plays as the one for `teacher` has learnt to.
    fn understudy(
        &self,
        scenario: &Scenario,
        seat: Player,
        _teacher: Player,
        training: usize,
    ) -> Result<Box<dyn Commander>, Foul> {
        self.recruit(scenario, seat, training)
    }

    /// How many independent trainings there are. Campaign K uses training K mod this.
    fn trainings(&self) -> usize {
        1
    }
}

/// A function of the seat is a recruiter of commanders that learn nothing.
impl<F: Fn(&Scenario, Player) -> Box<dyn Commander> + Send + Sync> Recruiter for F {
    fn recruit(&self, scenario: &Scenario, seat: Player, _training: usize) -> Result<Box<dyn Commander>, Foul> {
        Ok(self(scenario, seat))
    }
}
