//! A line's secret orders, and the three passes that settle its boxes [3.2].

use super::luck::Purpose;
use super::movement::Sequence;
use super::turn::Flow;
use super::umpire::Umpire;
use super::{BoxResult, Event, Front, Game, Order, RuleUse, Seats};
use crate::battle::Flag;
use crate::scenario::{Domain, Place, PlayerSet};

/// Some boxes of the current line, as bits in resolving order.
pub(super) type Boxes = u16;

/// The current line's fronts in one domain, and what is still to be done on them. Pairs are by [`Flag::index`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Passes {
    pub held: [Boxes; 2],
    pub unscouted: Boxes,
    pub unordered: [Boxes; 2],
    /// Where each has ordered fight. It is secret until the passes begin.
    pub fight: [Boxes; 2],
    pub withdrawals: Boxes,
    pub holders: Boxes,
    pub fights: Boxes,
    pub unopposed: Boxes,
    pub afloat: Boxes,
}

/// Takes the next box off a to-do list.
#[inline]
fn take_first(boxes: &mut Boxes) -> Option<usize> {
    let position = (*boxes != 0).then(|| boxes.trailing_zeros() as usize)?;
    *boxes &= *boxes - 1;
    Some(position)
}

#[inline]
fn has(boxes: Boxes, position: usize) -> bool {
    boxes >> position & 1 == 1
}

impl Game<'_> {
    /// As [`Umpire::survey`], for a game that is being put together.
    pub(super) fn survey(&mut self) {
        self.umpire::<_, false>(&mut ()).survey();
    }

    #[inline]
    pub(super) fn front_at(&self, position: usize, domain: Domain) -> Front {
        Front { place: Place { line: self.line, column: self.book.order[position % Boxes::BITS as usize] }, domain }
    }

    /// The players on a front that their coalition is known to be on.
    #[inline]
    pub(super) fn present(&self, front: Front, flag: Flag) -> PlayerSet {
        let members = self.coalitions[flag.index()];
        if self.player_count() == 2 {
            return members;
        }
        members.iter().filter(|&player| !self.stack(front, player).is_empty()).collect()
    }
}

impl<S, const PLAIN: bool> Umpire<'_, '_, S, PLAIN> {
    /// Notes who stands where on the current line.
    #[inline(always)]
    pub(super) fn survey(&mut self) {
        for &domain in self.domains() {
            let (mut both, pairs) = (0u32, self.board[self.row..].as_chunks::<2>().0);
            for &column in self.matrix().order.iter().rev() {
                let front = Front { place: Place { line: self.line, column }, domain };
                both <<= 1;
                let pair = PLAIN.then(|| &pairs[column.index()]);
                for flag in Flag::BOTH {
                    let there = match pair {
                        // In a plain game nobody leaves a box before the passes.
                        Some(pair) => !Self::narrow(pair[flag.index()]).is_empty(),
                        None => self.members(flag).any(|player| !self.stack(front, player).is_empty()),
                    };
                    both |= u32::from(there) << (Boxes::BITS as usize * flag.index());
                }
            }
            let held = [both as Boxes, (both >> Boxes::BITS) as Boxes];
            let water = if self.has_fleets() && domain == Domain::Ground { self.book.water } else { 0 };
            let contested = held[0] & held[1] & !water;
            if domain == Domain::Ground {
                self.estimates.meetings.any_gap |=
                    ((held[0] | held[1] | water).trailing_ones() as usize) < self.matrix().width();
            }
            self.passes[domain as usize] = Passes {
                held,
                unscouted: contested,
                unordered: [contested; 2],
                unopposed: (held[0] ^ held[1]) & !water,
                afloat: (held[0] | held[1]) & water,
                ..Passes::default()
            };
        }
    }
}

impl<S: Seats, const PLAIN: bool> Umpire<'_, '_, S, PLAIN> {
    #[inline(always)]
    pub(super) fn write_orders(&mut self) -> Flow {
        for &domain in self.domains() {
            let unordered = self.passes[domain as usize].unordered;
            let mut boxes = unordered[0] | unordered[1];
            while let Some(position) = take_first(&mut boxes) {
                let front = self.front_at(position, domain);
                if PLAIN || has(unordered[0], position) {
                    self.write_order(front, position, Flag::First)?;
                }
                if PLAIN || has(unordered[1], position) {
                    self.write_order(front, position, Flag::Second)?;
                }
            }
        }
        for &domain in self.domains() {
            self.show_orders(domain);
        }
        Ok(())
    }

    #[inline(always)]
    fn write_order(&mut self, front: Front, position: usize, flag: Flag) -> Flow {
        let player = self.senior(flag, self.present(front, flag));
        let mut dice = self.luck.ponder(player, Purpose::Order, front, 0);
        let order = self.seats.order(&self.game.view(player), front, &mut dice)?;
        let passes = &mut self.passes[front.domain as usize];
        passes.fight[flag.index()] |= Boxes::from(order == Order::Fight) << position;
        if !PLAIN {
            passes.unordered[flag.index()] &= !(1 << position);
        }
        if !PLAIN && self.field_applies(front) && !self.knows_battlefield(player, front.place) {
            self.count_use(RuleUse::BlindOrders, 1);
        }
        Ok(())
    }

    #[inline(always)]
    fn show_orders(&mut self, domain: Domain) {
        let passes = &mut self.passes[domain as usize];
        let (mut contested, fight) = (passes.held[0] & passes.held[1] & !passes.afloat, passes.fight);
        passes.fights = fight[0] & fight[1];
        passes.withdrawals = contested & !passes.fights;
        passes.holders = fight[0] ^ fight[1];
        while self.keeps_events()
            && let Some(position) = take_first(&mut contested)
        {
            let orders = fight.map(|boxes| Order::fight_if(has(boxes, position)));
            self.tell(|game| Event::Orders { front: game.front_at(position, domain), orders });
        }
    }

    #[inline(always)]
    pub(super) fn make_passes(&mut self, domain: Domain) -> Flow {
        let index = domain as usize;
        let Passes { held, fight, .. } = self.passes[index];
        while let Some(position) = take_first(&mut self.passes[index].withdrawals) {
            let front = self.front_at(position, domain);
            if has(fight[0] | fight[1], position) {
                let holder = Flag::first_if(has(fight[0], position));
                self.settle(front, BoxResult::Withdrawal, Some(holder))?;
                self.move_out(front, Sequence::Only(holder.enemy()), false)?;
            } else {
                self.settle(front, BoxResult::BothWithdrew, None)?;
                self.move_out(front, Sequence::InTurn, false)?;
            }
        }
        while let Some(position) = take_first(&mut self.passes[index].holders) {
            let holder = Flag::first_if(has(fight[0], position));
            self.move_out(self.front_at(position, domain), Sequence::Only(holder), false)?;
        }
        while let Some(position) = take_first(&mut self.passes[index].fights) {
            let front = self.front_at(position, domain);
            match [self.has_troops(front, Flag::First), self.has_troops(front, Flag::Second)] {
                [true, true] => self.deputy().quickly(
                    #[inline(always)]
                    move |umpire| umpire.fight_battle(front),
                )?,
                armed => self.deputy().settle_bluff(front, armed)?,
            }
        }
        while let Some(position) = take_first(&mut self.passes[index].unopposed) {
            let (front, alone) = (self.front_at(position, domain), Flag::first_if(has(held[0], position)));
            self.settle(front, BoxResult::Unopposed, Some(alone))?;
            self.move_out(front, Sequence::Only(alone), false)?;
        }
        while self.has_fleets()
            && let Some(position) = take_first(&mut self.passes[index].afloat)
        {
            let sequence = match held.map(|boxes| has(boxes, position)) {
                [true, true] => Sequence::InTurn,
                [first, _] => Sequence::Only(Flag::first_if(first)),
            };
            let front = self.front_at(position, domain);
            self.deputy().move_out_at_leisure(front, sequence)?;
        }
        Ok(())
    }

    /// Both sides ordered fight, and one at least has no troops.
    #[inline(never)]
    fn settle_bluff(mut self, front: Front, armed: [bool; 2]) -> Flow {
        self.learn_from_bluff(front, armed);
        let calls = |flag: Flag| {
            !armed[flag.enemy().index()] && (armed[flag.index()] || self.is_laid_bare(front, flag.enemy()))
        };
        let sequence = match Flag::BOTH.map(calls) {
            [first, second] if first != second => {
                let caller = Flag::first_if(first);
                self.settle(front, BoxResult::CalledBluff, Some(caller))?;
                Sequence::Before(caller.enemy())
            }
            _ => {
                self.settle(front, BoxResult::BothBluffed, None)?;
                Sequence::InTurn
            }
        };
        self.move_out_at_leisure(front, sequence)
    }
}
