//! One-turn campaigns played to a script, which is how the solver asks the engine for the rules.

use crate::commander::trained::{ATTENTION, Placement};
use crate::commander::usual_answer;
use crate::dice::Dice;
use crate::game::{Attention, Foul, Front, Game, Luck, Moves, Order, Question, Seats, View};
use crate::scenario::{Column, Player};

/// What one player does. When its placements run out, it makes any that are legal.
#[derive(Clone, Copy, Default)]
pub(super) struct Script<'a> {
    pub placements: &'a [Placement],
    /// Where it orders fight.
    pub fights: &'a [Column],
}

/// A decision that is about to be made.
pub(super) enum Cue {
    /// A placement that the script doesn't give, and what is open.
    Unscripted(Vec<Placement>),
    Order(Front, Order),
}

type Listener<'a> = &'a mut dyn FnMut(&View, Cue);

struct Actors<'a, 'l> {
    scripts: [Script<'a>; 2],
    listener: Option<Listener<'l>>,
}

/// Plays a whole campaign.
pub(super) fn act(game: &mut Game, luck: Luck, scripts: [Script; 2], listener: Option<Listener>) {
    game.reset(luck);
    game.play(&mut Actors { scripts, listener }, None).expect("a script has only legal moves");
}

/// Scripts for a campaign in which only one player has one.
pub(super) fn solo(player: Player, script: Script) -> [Script; 2] {
    [0, 1].map(|seat| if seat == player.index() { script } else { Script::default() })
}

impl Seats for Actors<'_, '_> {
    fn attention(&self, _player: Player) -> Attention {
        if self.listener.is_some() { ATTENTION } else { Attention::NONE }
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, _dice: &mut Dice) -> Result<(), Foul> {
        let open = Placement::open(view, moves);
        let scripted = self.scripts[view.player().index()].placements.split_off_first();
        if let (None, Some(listener)) = (scripted, &mut self.listener) {
            listener(view, Cue::Unscripted(open.iter().map(|&(placement, ..)| placement).collect()));
        }
        if let Some(&(_, counter, route)) = open.iter().find(|(open, ..)| scripted.is_none_or(|due| open == due)) {
            moves.send(counter, route);
        }
        Ok(())
    }

    fn order(&mut self, view: &View, front: Front, _dice: &mut Dice) -> Result<Order, Foul> {
        let order = Order::fight_if(self.scripts[view.player().index()].fights.contains(&front.place.column));
        if let Some(listener) = &mut self.listener {
            listener(view, Cue::Order(front, order));
        }
        Ok(order)
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        Ok(usual_answer(view, question, dice))
    }
}
