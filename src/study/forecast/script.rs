//! Commanders who are told what to do in one box or one declaration, and are otherwise left to themselves.

use super::plans::Plan;
use crate::commander::Table;
use crate::dice::Dice;
use crate::game::{Attention, Foul, Front, Moves, Order, Question, Seats, View};
use crate::scenario::{Player, PlayerSet};

#[derive(Default)]
pub(super) struct Script<'a> {
    pub front: Front,
    /// Who must give which order there.
    pub orders: Option<(PlayerSet, Order)>,
    /// Who must switch coalition, or must not, as that box's turn begins.
    pub loyalty: Option<(Player, bool)>,
    /// Whose moves out of it are watched.
    pub mover: Option<Player>,
    /// What those are to be, if not the commander's own.
    pub plan: Option<&'a Plan>,
    /// Whether to note the plain alternatives to them.
    pub surveys: bool,
    pub seen: Seen,
}

/// What came up in the box.
#[derive(Default)]
pub(super) struct Seen {
    /// What a commander who was overruled would have ordered.
    pub inclination: Option<Order>,
    /// Whether one whose loyalty was overruled would have switched.
    pub would_switch: Option<bool>,
    /// Whether the mover's moves were battle moves, if it came to move.
    pub battle_moves: Option<bool>,
    /// Its commander's own moves, and the plain alternatives, if it `surveys`.
    pub own_plan: Plan,
    pub plain_plans: Vec<Plan>,
}

pub(super) struct Scripted<'a, 'b> {
    script: &'a mut Script<'b>,
    table: &'a mut Table,
}

impl<'b> Script<'b> {
    pub fn at<'a>(&'a mut self, table: &'a mut Table) -> Scripted<'a, 'b> {
        Scripted { script: self, table }
    }
}

impl Seats for Scripted<'_, '_> {
    fn attention(&self, player: Player) -> Attention {
        self.table.attention(player)
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        let Script { front, mover, plan, surveys, seen, .. } = self.script;
        if moves.from() != Some(*front) || *mover != Some(view.player()) {
            return self.table.deploy(view, moves, dice);
        }
        let is_first = seen.battle_moves.replace(moves.after_battle()).is_none();
        if let Some(plan) = plan.filter(|_| is_first)
            && plan.write(moves)
        {
            return Ok(());
        }
        if !*surveys {
            return self.table.deploy(view, moves, dice);
        }
        if is_first {
            seen.plain_plans = Plan::plain_ones(view, moves);
        }
        for (counters, route) in moves.rehearse(|moves| self.table.deploy(view, moves, dice))? {
            seen.own_plan.add(moves.send(counters, route), moves.route(route));
        }
        Ok(())
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        let own = self.table.order(view, front, dice)?;
        match self.script.orders {
            Some((players, order)) if front == self.script.front && players.contains(view.player()) => {
                self.script.seen.inclination = Some(own);
                Ok(order)
            }
            _ => Ok(own),
        }
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        let own = self.table.answer(view, question, dice)?;
        let is_due = *question == Question::Loyalty && view.line() == self.script.front.place.line;
        match self.script.loyalty {
            Some((player, switches)) if is_due && player == view.player() => {
                self.script.seen.would_switch = Some(own == 1);
                Ok(switches.into())
            }
            _ => Ok(own),
        }
    }
}
