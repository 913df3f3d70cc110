//! A commander of the user's own, as the engine meets it.

use crate::commander::Commander;
use crate::dice::Dice;
use crate::game::{Attention, Foul, Front, Moves, Order, Question, View};

/// Says who failed and when, and keeps the guesses whether or not it asks for them.
pub(super) struct Guest<C>(pub C);

fn blamed(view: &View, foul: Foul) -> Foul {
    Foul::new(format!("on turn {} the commander of {} gave up: {foul}", view.line(), view.side().name))
}

impl<C: Commander> Commander for Guest<C> {
    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        self.0.deploy(view, moves, dice).map_err(|foul| blamed(view, foul))
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        self.0.order(view, front, dice).map_err(|foul| blamed(view, foul))
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        self.0.answer(view, question, dice).map_err(|foul| blamed(view, foul))
    }

    fn begin(&mut self, view: &View, dice: &mut Dice) -> Result<(), Foul> {
        self.0.begin(view, dice).map_err(|foul| blamed(view, foul))
    }

    fn attention(&self) -> Attention {
        Attention { estimates: true, ..self.0.attention() }
    }
}
