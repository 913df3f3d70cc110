//! Placing or moving one counter each in turn [3.1, 3.2], when somebody can tell the order.

use super::luck::Purpose;
use super::movement::Ask;
use super::sheet::{Leg, Legs, Sheet};
use super::turn::Flow;
use super::umpire::Umpire;
use super::{Event, Game, Seats};
use crate::battle::Flag;
use crate::scenario::{CounterSet, Player, PlayerSet};

impl Game<'_> {
    #[inline(always)]
    pub(super) fn queued_for(&self, player: Player) -> CounterSet {
        let mut all = CounterSet::EMPTY;
        for (_, leg) in self.queued.iter().filter(|(mover, _)| *mover == player) {
            all |= leg.counters;
        }
        all
    }
}

impl<S: Seats, const PLAIN: bool> Umpire<'_, '_, S, PLAIN> {
    #[inline(never)]
    pub(super) fn alternate(self) -> Flow {
        self.quickly(
            #[inline(always)]
            |umpire| umpire.take_turns(),
        )
    }

    #[inline(always)]
    fn take_turns(mut self) -> Flow {
        let from = self.movement.from;
        // Those who don't watch decide everything before anything is shown.
        for player in (self.movement.waiting - self.watchers[usize::from(from.is_some())]).iter() {
            while !self.hand(player).is_empty() {
                self.deputy().queue_moves(player)?;
            }
        }
        if !self.is_watched(from) {
            while let Some((player, leg)) = self.queued.pop() {
                self.make_leg(player, leg);
            }
            self.movement.waiting = PlayerSet::EMPTY;
            return Ok(());
        }
        let mut flag = self.movement.next.unwrap_or_else(|| self.toss());
        while !self.movement.waiting.is_empty() {
            self.movement.next = Some(flag);
            let due = self.movement.waiting & self.coalition(flag);
            if !due.is_empty() {
                let player = self.senior(flag, due);
                let mut queued = Self::narrow(self.queued_for(player));
                if queued.is_empty() {
                    queued = self.deputy().queue_moves(player)?;
                    queued -= self.skip_rounds();
                }
                let leg = self.take_one_queued(player, queued);
                self.make_leg(player, leg);
                if (self.hand(player) | (queued - leg.counters)).is_empty() {
                    self.movement.waiting -= PlayerSet::of(player);
                }
            }
            flag = flag.enemy();
        }
        Ok(())
    }

    /// Where each of two players has decided on one route, nobody is asked anything until the shorter list is nearly
    /// used up, so those rounds are made at once. Returns the counters of the player who decided last that went.
    #[inline(always)]
    fn skip_rounds(&mut self) -> CounterSet {
        let mut gone = CounterSet::EMPTY;
        if PLAIN
            && let [(one, first), (other, second)] = self.queued[..]
            && let rounds @ 1.. = Self::narrow(first.counters).len().min(Self::narrow(second.counters).len()) - 1
            && one != other
        {
            for index in 0..2 {
                let (player, leg) = self.queued[index];
                gone = Self::narrow(leg.counters).take(rounds);
                self.queued[index].1.counters -= gone;
                self.movement.made[player.index()] += rounds as u8;
                self.make_leg(player, Leg { counters: gone, ..leg });
            }
        }
        gone
    }

    #[inline(always)]
    fn make_leg(&mut self, player: Player, leg: Leg) {
        if self.movement.from.is_some() {
            return self.deputy().move_leg(player, leg);
        }
        let place = self.book.routes.onto_matrix(player).ways()[leg.way].leads_from(0);
        self.put_down(player, Self::narrow(leg.counters), place);
    }

    #[inline(never)]
    fn move_leg(mut self, player: Player, leg: Leg) {
        let march = self.march(player, self.movement.from, self.movement.battle);
        let mut legs = Legs::new();
        let mut sheet = Sheet::new(Some(&mut legs));
        sheet.write(leg.counters, leg.way);
        self.make_moves(march, &sheet, leg.counters);
    }

    #[inline(always)]
    fn toss(&mut self) -> Flag {
        let from = self.movement.from;
        let mut dice = self.luck.roll(Purpose::Toss, from.unwrap_or_default(), usize::from(from.is_some()));
        let first = Flag::first_if(dice.toss());
        self.tell(|_| Event::Toss { first });
        first
    }

    /// Has a player decide on some of its hand, and returns those counters.
    #[inline(never)]
    fn queue_moves(mut self, player: Player) -> Flow<CounterSet> {
        let (march, hand) = (self.march(player, self.movement.from, self.movement.battle), self.hand(player));
        let (asked, mut legs) = (self.movement.asked[player.index()], Legs::new());
        let (sheet, left) = self.ask_for_moves(march, hand, asked, Ask::Some, march.room_in(&mut legs))?;
        self.camps[player.index()].hand = left;
        self.movement.asked[player.index()] += 1;
        let (first, queued) = (self.game.queued.len(), &mut self.game.queued);
        sheet.each(|Leg { counters, way }| match queued[first..].iter_mut().find(|(_, leg)| leg.way == way) {
            Some((_, leg)) => leg.counters |= counters,
            None => queued.push((player, Leg { counters, way })),
        });
        Ok(hand - left)
    }

    /// Picks the route at random, since army-list order would tell the enemy which counters are phonies.
    #[inline(always)]
    fn take_one_queued(&mut self, player: Player, queued: CounterSet) -> Leg {
        let holding = |game: &Game, counters| {
            let found = game.queued.iter().position(|(mover, leg)| *mover == player && leg.counters.meets(counters));
            found.expect("the counters are queued")
        };
        let (mut index, mut chosen) = (holding(self, queued), queued);
        // Counters that all go one way can be told apart only by what they recover or lose, which is secret too.
        if self.queued[index].1.counters != queued {
            let (from, made) = (self.movement.from, self.movement.made[player.index()]);
            let repeat = 2 * usize::from(made) + usize::from(from.is_some());
            let mut dice = self.luck.ponder(player, Purpose::MoveOrder, from.unwrap_or_default(), repeat);
            chosen = queued.pick(&mut dice).map_or(queued, CounterSet::of);
            index = holding(self, chosen);
        }
        self.movement.made[player.index()] += 1;
        let leg = &mut self.queued[index].1;
        let taken = Leg { counters: Self::narrow(chosen).take(1), way: leg.way };
        leg.counters -= taken.counters;
        if leg.counters.is_empty() {
            self.queued.swap_remove(index);
        }
        taken
    }
}
