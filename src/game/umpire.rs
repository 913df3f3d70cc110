//! The one who runs a campaign: it holds the game and the seats, and keeps to the sequence of play.

use super::{Event, Front, Game};
use crate::battle::Flag;
use crate::processor::accelerated;
use crate::scenario::{CounterSet, Domain, Player, PlayerSet};
use std::ops::{Deref, DerefMut};

/// The rules are written once and compiled twice. `PLAIN` is for a [plain](super::Rulebook::is_plain) scenario with
/// no record kept. The methods here then give answers that the compiler can see through, so the loops over players,
/// domains and the upper half of each set fall away. Nobody takes a copy of such a game, so a move under way
/// isn't written down either.
pub(super) struct Umpire<'u, 'a, S, const PLAIN: bool> {
    pub game: &'u mut Game<'a>,
    pub seats: &'u mut S,
    /// The first slot of the current line.
    pub row: usize,
}

impl<'a> Game<'a> {
    #[inline(always)]
    pub(super) fn umpire<'u, S, const PLAIN: bool>(&'u mut self, seats: &'u mut S) -> Umpire<'u, 'a, S, PLAIN> {
        Umpire { row: self.slot(self.this_turn().place, Player::new(0)), game: self, seats }
    }
}

impl<'a, S, const PLAIN: bool> Deref for Umpire<'_, 'a, S, PLAIN> {
    type Target = Game<'a>;

    #[inline(always)]
    fn deref(&self) -> &Game<'a> {
        self.game
    }
}

impl<S, const PLAIN: bool> DerefMut for Umpire<'_, '_, S, PLAIN> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.game
    }
}

impl<'a, S, const PLAIN: bool> Umpire<'_, 'a, S, PLAIN> {
    /// A copy for a call that isn't inlined, so that this one can stay in registers.
    #[inline(always)]
    pub fn deputy(&mut self) -> Umpire<'_, 'a, S, PLAIN> {
        Umpire { game: self.game, seats: self.seats, row: self.row }
    }

    /// Runs a large step out of line, with the processor's newer instructions.
    #[inline(always)]
    pub fn quickly<T>(mut self, step: impl FnOnce(Umpire<'_, 'a, S, PLAIN>) -> T) -> T {
        accelerated(
            #[inline(always)]
            move || step(self.deputy()),
        )
    }

    /// The same set.
    #[inline(always)]
    pub fn narrow(counters: CounterSet) -> CounterSet {
        if PLAIN { counters.lower_half() } else { counters }
    }

    /// The same front.
    #[inline(always)]
    pub fn grounded(front: Front) -> Front {
        if PLAIN { Front { domain: Domain::Ground, ..front } } else { front }
    }

    #[inline(always)]
    pub fn player_count(&self) -> usize {
        if PLAIN { 2 } else { self.game.player_count() }
    }

    #[inline(always)]
    pub fn domains(&self) -> &'static [Domain] {
        if PLAIN { &[Domain::Ground] } else { self.book.domains() }
    }

    #[inline(always)]
    pub fn has_fleets(&self) -> bool {
        !PLAIN && self.book.has_fleets
    }

    #[inline(always)]
    pub fn keeps_events(&self) -> bool {
        !PLAIN && self.keeps_events
    }

    #[inline(always)]
    pub fn tell(&mut self, event: impl FnOnce(&Game<'a>) -> Event) {
        if !PLAIN {
            self.game.tell(event);
        }
    }

    #[inline(always)]
    pub fn coalition(&self, flag: Flag) -> PlayerSet {
        if PLAIN { PlayerSet::of(Player::new(flag.index())) } else { self.coalitions[flag.index()] }
    }

    /// A coalition's players, in the order written.
    #[inline(always)]
    pub fn members(&self, flag: Flag) -> impl Iterator<Item = Player> + use<S, PLAIN> {
        let (mut only, mut all) = (Some(Player::new(flag.index())), self.coalitions[flag.index()].iter());
        std::iter::from_fn(move || if PLAIN { only.take() } else { all.next() })
    }

    /// The highest-ranking of some of a coalition's players.
    #[inline(always)]
    pub fn senior(&self, flag: Flag, players: PlayerSet) -> Player {
        if PLAIN { Player::new(flag.index()) } else { self.book.senior(players) }
    }

    /// As [`Game::present`].
    #[inline(always)]
    pub fn present(&self, front: Front, flag: Flag) -> PlayerSet {
        if PLAIN { self.coalition(flag) } else { self.game.present(front, flag) }
    }

    /// The slot of a front on the current line.
    #[inline(always)]
    pub fn slot_of(&self, front: Front, player: Player) -> usize {
        self.row + front.place.column.index() * self.player_count() + player.index()
    }

    /// As [`Game::stack`].
    #[inline(always)]
    pub fn stack(&self, front: Front, player: Player) -> CounterSet {
        let there = Self::narrow(self.board[self.slot_of(front, player)] - self.camps[player.index()].gone);
        if PLAIN { there } else { there & self.book.roster(player).domains[front.domain as usize] }
    }

    /// As [`Game::armed`].
    #[inline(always)]
    pub fn armed(&self, player: Player) -> CounterSet {
        Self::narrow(self.game.armed(player))
    }

    #[inline(always)]
    pub fn has_troops(&self, front: Front, flag: Flag) -> bool {
        self.members(flag).any(|player| self.stack(front, player).meets(self.armed(player)))
    }
}
