//! How boxes and columns stand if everyone marches straight on: quick summaries of what a player sees.

use super::hunch::{COUNTERS, DOUBT, Hunch, STRENGTH};
use super::{Front, Sight};
use crate::scenario::{Column, CounterSet, Domain, Place, Player};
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

impl<const PLAIN: bool> Sight<'_, PLAIN> {
    /// Sums up three columns, from the current line to `lines` below it. That may be up to [`HORIZON`] past the last.
    #[inline(always)]
    pub fn panorama(self, first: Column, domain: Domain, lines: usize) -> Panorama {
        let [sums] = self.sums(first, domain, [lines]);
        self.summarise(sums)
    }

    /// The same for this line alone, with the next, with the next two, and to the horizon.
    #[inline(always)]
    pub fn panoramas(self, first: Column, domain: Domain) -> [Panorama; 4] {
        let [now, next, second, all] = self.sums(first, domain, [0, 1, 2, HORIZON]);
        [self.summarise(now), self.summarise(next), self.summarise(second), self.summarise(all)]
    }

    #[inline(always)]
    fn summarise(self, sums: Sums<3>) -> Panorama {
        let across = |[one, two, three]: [f32x4; 3]| f32x4::transpose([one, two, three, f32x4::ZERO]);
        let scale = f32x4::splat(self.game.book.priors.scale);
        let [enemy_counters, _, enemy, doubt] = across(sums.enemy);
        let parts = across(self.game.strength_parts(self.seat(), sums.counters));
        let (mut own, mut apparent) =
            ((parts[0] + parts[1]) + (parts[2] + parts[3]), across(sums.own)[STRENGTH] * scale);
        if self.players() > 2 {
            let allied = across(sums.allied)[STRENGTH] * scale;
            (own, apparent) = (own + allied, apparent + allied);
        }
        Panorama { counters: sums.counters, own, apparent, enemy: enemy * scale, enemy_counters, doubt }
    }

    /// As [`Self::panorama`], for the column of one front.
    #[inline(always)]
    pub fn glance_down_column(self, front: Front, lines: usize) -> Glance {
        let [Sums { counters: [own], allied: [allied], enemy: [enemy], .. }] =
            self.sums(front.place.column, front.domain, [lines]);
        self.glance(own, enemy, allied.as_array()[STRENGTH] * self.game.book.priors.scale)
    }

    /// One front of this line, before any counter has left it.
    #[inline(always)]
    pub fn glance_at_box(self, front: Front) -> Glance {
        let (game, own) =
            (self.game, self.backed(self.game.board[self.slot(front.place, self.seat())], front.domain, self.seat()));
        if PLAIN || (self.players() == 2 && game.camps[self.rival().index()].face_up.is_empty()) {
            return self.glance(own, self.guess_at(front, self.rival()), 0.0);
        }
        self.glance(
            own,
            game.book.priors.hunch(self.enemy_estimate(front)),
            self.allied_estimate(front).strength as f32,
        )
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

    /// Down to each of some numbers of lines below the current one, which must be in rising order.
    #[inline(always)]
    fn sums<const N: usize, const D: usize>(self, first: Column, domain: Domain, depths: [usize; D]) -> [Sums<N>; D] {
        let none = [Hunch::ZERO; N];
        let mut sums = [Sums { counters: [CounterSet::EMPTY; N], own: none, allied: none, enemy: none }; D];
        self.sum_for::<N, D>(self.seat(), first, domain, depths, |depth, lane, counters, hunch| {
            (sums[depth].counters[lane], sums[depth].own[lane]) = (counters, hunch);
        });
        if self.players() == 2 {
            self.sum_for::<N, D>(self.rival(), first, domain, depths, |depth, lane, _, hunch| {
                sums[depth].enemy[lane] = hunch
            });
            return sums;
        }
        for other in (self.enemies() | self.allies()).iter() {
            self.sum_for::<N, D>(other, first, domain, depths, |depth, lane, _, hunch| {
                let Sums { enemy, allied, .. } = &mut sums[depth];
                (if self.enemies().contains(other) { enemy } else { allied })[lane] += hunch;
            });
        }
        sums
    }

    /// For each depth and lane, shows a player's true counters, which only it may see, and the guesses at them.
    #[inline(always)]
    fn sum_for<const N: usize, const D: usize>(
        self,
        player: Player,
        first: Column,
        domain: Domain,
        depths: [usize; D],
        mut show: impl FnMut(usize, usize, CounterSet, Hunch),
    ) {
        let (game, players) = (self.game, self.players());
        // The compiler needs only one test of the bounds once it knows that these numbers are small.
        let (stride, slot) = (
            self.columns() as u8 as usize * players,
            self.slot(Place { line: game.line, column: first }, player) as u16 as usize,
        );
        let span = depths[D - 1] * stride + (N - 1) * players + 1;
        let (board, hunches) =
            (&game.board[slot..slot + span], &game.estimates.stacks[self.plane(domain) + slot..][..span]);
        let (mut counters, mut sums, mut reached) = ([CounterSet::EMPTY; N], [Hunch::ZERO; N], 0);
        for lane in 0..N {
            (counters[lane], sums[lane]) =
                (board[lane * players] - game.camps[player.index()].gone, hunches[lane * players]);
        }
        for (depth, lines) in depths.into_iter().enumerate() {
            for lane in 0..N {
                for line in reached..lines {
                    counters[lane] |= board[(line + 1) * stride + lane * players];
                    sums[lane] += hunches[(line + 1) * stride + lane * players];
                }
                show(depth, lane, self.backed(counters[lane], domain, player), sums[lane]);
            }
            reached = lines;
        }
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
