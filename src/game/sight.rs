//! A view for commanders that must decide in nanoseconds.

use super::routes::Heading;
use super::{Front, Meeting, Moves, View};
use crate::battle::Flag;
use crate::scenario::{CounterSet, Domain, Kind, Place, Player, Points};
use std::ops::Deref;

/// `PLAIN` is for a [duel](super::Rulebook::is_duel), and lets the compiler drop all that one lacks, as with the
/// [`Umpire`](super::umpire::Umpire). Estimates must be kept.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a, const PLAIN: bool>(View<'a>);

pub(crate) enum SightForm<'a> {
    Plain(Sight<'a, true>),
    General(Sight<'a, false>),
}

/// Evaluates an expression with the [`Sight`] that suits a view, and with the processor's newer instructions. Only
/// what is inlined into it gains by those.
macro_rules! with_sight {
    ($view:expr, |$sight:ident| $decide:expr) => {
        match $view.sight() {
            $crate::game::SightForm::Plain($sight) => $crate::processor::accelerated(
                #[inline(always)]
                move || $decide,
            ),
            $crate::game::SightForm::General($sight) => $crate::processor::accelerated(
                #[inline(always)]
                move || $decide,
            ),
        }
    };
}
pub(crate) use with_sight;

impl<'a> View<'a> {
    /// The plain form if it will do, and else the general one.
    #[inline(always)]
    pub(crate) fn sight(&self) -> SightForm<'a> {
        if self.game.book.is_duel { SightForm::Plain(Sight(*self)) } else { SightForm::General(Sight(*self)) }
    }

    #[inline(always)]
    pub(crate) fn general_sight(&self) -> Sight<'a, false> {
        Sight(*self)
    }
}

impl<'a, const PLAIN: bool> Deref for Sight<'a, PLAIN> {
    type Target = View<'a>;

    #[inline(always)]
    fn deref(&self) -> &View<'a> {
        &self.0
    }
}

impl<'a, const PLAIN: bool> Sight<'a, PLAIN> {
    /// Another view of the same game, in the same form.
    #[inline(always)]
    pub fn alike(self, other: View<'a>) -> Self {
        Sight(other)
    }

    /// The same set.
    #[inline(always)]
    pub fn narrow(self, counters: CounterSet) -> CounterSet {
        if PLAIN { counters.lower_half() } else { counters }
    }

    /// The same front.
    #[inline(always)]
    pub fn grounded(self, front: Front) -> Front {
        if PLAIN { Front { domain: Domain::Ground, ..front } } else { front }
    }

    /// As [`Moves::from`]. The engine has just written it a byte at a time, so it is read where it is needed: copying it
    /// whole on the way there would stall the processor.
    #[inline(always)]
    pub fn origin(self, moves: &Moves) -> Option<Front> {
        moves.from.map(|from| self.grounded(from))
    }

    #[inline(always)]
    pub fn players(self) -> usize {
        if PLAIN { 2 } else { self.game.player_count() }
    }

    #[inline(always)]
    pub fn has_fleets(self) -> bool {
        !PLAIN && self.game.book.has_fleets
    }

    #[inline(always)]
    pub fn has_terrain(self) -> bool {
        !self.game.fields.is_empty()
    }

    #[inline(always)]
    pub(super) fn seat(self) -> Player {
        if PLAIN { Player::new(self.player.index() & 1) } else { self.player }
    }

    /// The other of two players.
    #[inline(always)]
    pub fn rival(self) -> Player {
        Player::new(self.seat().index() ^ 1)
    }

    /// The player's open points, and the most that any other has.
    #[inline(always)]
    pub fn race(self) -> [Points; 2] {
        let best = match self.players() {
            2 => self.points(self.rival()),
            _ => (self.enemies() | self.allies()).iter().map(|other| self.points(other)).fold(Points::ZERO, Ord::max),
        };
        [self.points(self.seat()), best]
    }

    /// [`View::all`] for troops, generals and phonies.
    #[inline(always)]
    pub fn kinds(self) -> [CounterSet; 3] {
        let view = View { game: self.game, player: self.seat() };
        [self.narrow(view.all(Kind::Combat)), self.narrow(view.all(Kind::General)), self.narrow(view.all(Kind::Phony))]
    }

    /// How the last box settled in a front's column went, and the one before it.
    #[inline(always)]
    pub fn meetings(self, front: Front) -> [Meeting; 2] {
        let flag = if PLAIN { Flag::first_if(self.seat().index() == 0) } else { self.coalition() };
        self.game.estimates.meetings.recall(front, flag)
    }

    /// Whether any box so far has been left to one side, or to nobody.
    #[inline(always)]
    pub fn has_seen_gaps(self) -> bool {
        self.game.estimates.meetings.any_gap
    }

    /// The routes to the column on the left (0), straight on (1) or to the right (2). Not for set-up.
    #[inline(always)]
    pub fn heading(self, moves: &Moves, side: usize) -> Heading {
        match moves.from.filter(|_| moves.is_limited()) {
            None => {
                Heading { able: self.narrow(moves.exit.headings[side].able) & moves.hand, ..moves.exit.headings[side] }
            }
            Some(from) => {
                std::hint::cold_path();
                let heading = moves.limited_heading(from, side);
                Heading { able: self.narrow(heading.able), ..heading }
            }
        }
    }

    /// Sends what is left of a hand one line straight down, unless it is afloat.
    #[inline(always)]
    pub fn send_straight_on(self, moves: &mut Moves) {
        moves.send(self.narrow(moves.hand), moves.exit.headings[1].routes[0].into());
    }

    /// At set-up: steps back to the last route before this one that some of a hand may take, and gives its box and
    /// those counters.
    #[inline(always)]
    pub fn open_before(self, moves: &Moves, route: &mut usize, hand: CounterSet) -> Option<(Place, CounterSet)> {
        while let Some(earlier) = route.checked_sub(1) {
            *route = earlier;
            let way = &moves.exit.ways()[earlier];
            let allowed = hand & moves.allowed(earlier);
            if !allowed.is_empty() {
                return Some((way.leads_from(0), allowed));
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn slot(self, place: Place, player: Player) -> usize {
        self.matrix().index(place) * self.players() + player.index()
    }

    /// The counters with one kind of back, of a set of any player's.
    #[inline(always)]
    pub(super) fn backed(self, counters: CounterSet, domain: Domain, player: Player) -> CounterSet {
        if PLAIN { counters.lower_half() } else { counters & self.game.book.roster(player).domains[domain as usize] }
    }
}
