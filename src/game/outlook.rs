//! How boxes and columns stand if everyone marches straight on: quick summaries of what a player sees.

use super::hunch::{COUNTERS, DOUBT, Hunch, STRENGTH};
use super::{Front, Sight, View};
use crate::scenario::{Column, CounterSet, Domain, Place, Player, PlayerSet};
use std::ops::BitOr;
use wide::f32x4;

/// As far as a counter can go down its column in one move.
pub(crate) const HORIZON: usize = 4;

/// Three columns side by side, one in each lane. Lanes past the edge of the matrix mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Panorama {
    pub counters: [CounterSet; 3],
    /// Of those, and of what allies seem to have.
    pub own: f32x4,
    /// What the enemy is likely to take that for.
    pub apparent: f32x4,
    pub enemy: f32x4,
    pub enemy_counters: f32x4,
    /// Of the enemy's counters, as [`Guess::doubt`](super::Guess::doubt).
    pub doubt: f32x4,
}

/// One box or one column: the player's counters, and what the others probably have, as in a [`Guess`](super::Guess).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glance {
    pub own: CounterSet,
    pub enemy_counters: f32,
    pub enemy_combat: f32,
    pub enemy: f32,
    pub doubt: f32,
    pub allied: f32,
}

/// For some adjacent columns, the guesses summed by whose they are.
#[derive(Clone, Copy)]
struct Sums<const N: usize> {
    counters: [CounterSet; N],
    own: [Hunch; N],
    allied: [Hunch; N],
    enemy: [Hunch; N],
}

impl<const N: usize> Sums<N> {
    #[inline(always)]
    fn plus(mut self, more: Self) -> Self {
        for lane in 0..N {
            self.counters[lane] |= more.counters[lane];
            self.own[lane] += more.own[lane];
            self.allied[lane] += more.allied[lane];
            self.enemy[lane] += more.enemy[lane];
        }
        self
    }
}

impl<const PLAIN: bool> Sight<'_, PLAIN> {
    /// Sums up three columns, from the current line to `lines` below it. That may be up to [`HORIZON`] past the last.
    #[inline(always)]
    pub fn panorama(self, first: Column, domain: Domain, lines: usize) -> Panorama {
        self.summarise(self.sums(first, domain, lines))
    }

    /// The same for this line alone, with the next, with the next two, and to the horizon.
    #[inline(always)]
    pub fn panoramas(self, first: Column, domain: Domain) -> [Panorama; 4] {
        let now = self.across(first, domain, 0);
        let next = now.plus(self.across(first, domain, 1));
        let second = next.plus(self.across(first, domain, 2));
        let all = second.plus(self.across(first, domain, 3)).plus(self.across(first, domain, HORIZON));
        [self.summarise(now), self.summarise(next), self.summarise(second), self.summarise(all)]
    }

    #[inline(always)]
    fn summarise(self, sums: Sums<3>) -> Panorama {
        let by_lane = |[one, two, three]: [f32x4; 3]| f32x4::transpose([one, two, three, f32x4::ZERO]);
        let scale = f32x4::splat(self.game.book.priors.scale);
        let [enemy_counters, _, enemy, doubt] = by_lane(sums.enemy);
        let parts = by_lane(self.game.strength_parts(self.seat(), sums.counters));
        let (mut own, mut apparent) =
            ((parts[0] + parts[1]) + (parts[2] + parts[3]), by_lane(sums.own)[STRENGTH] * scale);
        if self.players() > 2 {
            let allied = by_lane(sums.allied)[STRENGTH] * scale;
            (own, apparent) = (own + allied, apparent + allied);
        }
        Panorama { counters: sums.counters, own, apparent, enemy: enemy * scale, enemy_counters, doubt }
    }

    /// As [`Self::panorama`], for the column of one front.
    #[inline(always)]
    pub fn glance_down_column(self, front: Front, lines: usize) -> Glance {
        let Sums { counters: [own], allied: [allied], enemy: [enemy], .. } =
            self.sums(front.place.column, front.domain, lines);
        self.glance(own, enemy, allied.as_array()[STRENGTH] * self.game.book.priors.scale)
    }

    /// One front of this line, before any counter has left it.
    #[inline(always)]
    pub fn glance_at_box(self, front: Front) -> Glance {
        let (game, own) =
            (self.game, self.backed(self.game.board[self.slot(front.place, self.seat())], front.domain, self.seat()));
        if self.players() == 2 && self.narrow(game.camps[self.rival().index()].face_up).is_empty() {
            return self.glance(own, self.guess_at(front, self.rival()), 0.0);
        }
        let (enemy, allied) = with_faces(*self, front);
        self.glance(own, enemy, allied)
    }

    /// Whether the player has counters in the box below a front of this line, and whether the enemy has in either.
    #[inline(always)]
    pub fn company(self, front: Front) -> [bool; 2] {
        let opposed = match self.players() {
            2 => !self.presence(front, self.rival()).into_iter().fold(CounterSet::EMPTY, BitOr::bitor).is_empty(),
            _ => self.enemies().iter().any(|enemy| self.presence(front, enemy) != [CounterSet::EMPTY; 2]),
        };
        [!self.presence(front, self.seat())[1].is_empty(), opposed]
    }

    /// A player's counters on a front of this line, and in the box below.
    #[inline(always)]
    fn presence(self, front: Front, player: Player) -> [CounterSet; 2] {
        let (slot, board) = (self.slot(front.place, player), &self.game.board[..]);
        let (here, below) =
            (board[slot] - self.game.camps[player.index()].gone, board[slot + self.columns() * self.players()]);
        [self.backed(here, front.domain, player), self.backed(below, front.domain, player)]
    }

    #[inline(always)]
    fn glance(self, own: CounterSet, enemy: Hunch, allied: f32) -> Glance {
        let [enemy_counters, enemy_combat, strength, doubt] = enemy.to_array();
        let allied = if PLAIN { 0.0 } else { allied };
        Glance { own, enemy_counters, enemy_combat, enemy: strength * self.game.book.priors.scale, doubt, allied }
    }

    #[inline(always)]
    fn guess_at(self, front: Front, player: Player) -> Hunch {
        self.game.estimates.stacks[self.plane(front.domain) + self.slot(front.place, player)]
    }

    #[inline(always)]
    fn plane(self, domain: Domain) -> usize {
        if PLAIN { 0 } else { self.game.plane(domain) }
    }

    /// From the current line to so many below it.
    #[inline(always)]
    fn sums<const N: usize>(self, first: Column, domain: Domain, lines: usize) -> Sums<N> {
        let mut sums = self.across(first, domain, 0);
        for line in 0..lines {
            sums = sums.plus(self.across(first, domain, line + 1));
        }
        sums
    }

    /// The one line that is so many below the current one. Of the true counters, it reads only the player's own.
    #[inline(always)]
    fn across<const N: usize>(self, first: Column, domain: Domain, lines: usize) -> Sums<N> {
        let (game, players, seat) = (self.game, self.players(), self.seat());
        // Once the compiler knows that these numbers are small, one test of the bounds serves the whole line.
        let corner = self.slot(Place { line: game.line, column: first }, Player::new(0)) as u16 as usize;
        let start = corner + lines * self.columns() as u8 as usize * players;
        let hunches = &game.estimates.stacks[self.plane(domain)..][..game.board.len()];
        let (board, hunches) = (&game.board[start..start + N * players], &hunches[start..start + N * players]);
        let gone = if lines == 0 { game.camps[seat.index()].gone } else { CounterSet::EMPTY };
        let none = [Hunch::ZERO; N];
        let mut sums = Sums { counters: [CounterSet::EMPTY; N], own: none, allied: none, enemy: none };
        for lane in 0..N {
            let slot = |player: Player| lane * players + player.index();
            sums.counters[lane] = self.backed(self.narrow(board[slot(seat)]) - gone, domain, seat);
            sums.own[lane] = hunches[slot(seat)];
            if players == 2 {
                sums.enemy[lane] = hunches[slot(self.rival())];
            } else {
                let total = |those: PlayerSet| those.iter().fold(Hunch::ZERO, |sum, other| sum + hunches[slot(other)]);
                (sums.allied[lane], sums.enemy[lane]) = (total(self.allies()), total(self.enemies()));
            }
        }
        sums
    }

    /// As [`View::strength`](super::View::strength), to single precision.
    #[inline(always)]
    pub fn quick_strength(self, counters: CounterSet) -> f32 {
        let [one, two, three, four] = self.game.strength_parts(self.seat(), [counters])[0].to_array();
        (one + three) + (two + four)
    }

    /// The share of the player's counters on a front that the enemy can only guess at.
    #[inline(always)]
    pub fn own_doubt(self, front: Front) -> f32 {
        let guess = self.guess_at(front, self.seat()).to_array();
        guess[DOUBT] / (guess[COUNTERS] + f32::EPSILON)
    }

    /// The strength that the enemy is likely to take the player's counters on a front for.
    #[inline(always)]
    pub fn apparent_strength(self, front: Front) -> f32 {
        self.guess_at(front, self.seat()).as_array()[STRENGTH] * self.game.book.priors.scale
    }
}

/// The enemy on a front and the allies' strength there, allowing for any counters on show.
#[inline(never)]
fn with_faces(view: View, front: Front) -> (Hunch, f32) {
    (view.game.book.priors.hunch(view.enemy_estimate(front)), view.allied_estimate(front).strength as f32)
}
