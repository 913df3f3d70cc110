//! The form on which a commander writes its placements or moves.

use super::Front;
use super::gate::Gate;
use super::routes::{Exit, Heading, Manner, NEAR};
use super::sheet::{Leg, Sheet};
use crate::scenario::{CounterSet, Place};
use serde::Serialize;

/// A box that some of the counters in hand may go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Route {
    /// The box.
    pub to: Place,
    /// 1 for the usual distance. After a battle, 1 to 4 are the steps of recovery. 0 or less is a forced march
    /// that saves `1 - steps` lines.
    pub steps: i32,
}

/// Counters to be placed or moved, and the routes open to them.
///
/// A commander sends as many as it likes, at least one, and is asked again about the rest. Where the sides take
/// turns, counters that were sent together go one a turn, in random order. Routes are known by their index, and are
/// in order of line and then column. The first route of a move is not always straight down.
pub struct Moves<'a> {
    pub(super) from: Option<Front>,
    pub(super) manner: Manner,
    pub(super) exit: &'a Exit,
    pub(super) hand: CounterSet,
    pub(super) sheet: Sheet<'a>,
    pub(super) gate: Option<&'a mut Gate>,
}

impl Moves<'_> {
    /// Where the counters are; `None` at set-up.
    #[inline]
    pub fn from(&self) -> Option<Front> {
        self.from
    }

    /// Whether these are battle moves, which may go further and recover losses.
    #[inline]
    pub fn after_battle(&self) -> bool {
        self.manner.battle
    }

    /// Whether a forced march costs nothing, because the counters go by ship [5.9.1].
    #[inline]
    pub fn shipped(&self) -> bool {
        self.manner.shipped
    }

    /// The counters not yet sent.
    #[inline]
    pub fn hand(&self) -> CounterSet {
        self.hand
    }

    /// Every route, whether or not any counter may take it now.
    #[inline]
    pub fn routes(&self) -> impl ExactSizeIterator<Item = Route> + Clone {
        (0..self.exit.ways().len()).map(|route| self.route(route))
    }

    /// One route.
    ///
    /// # Panics
    /// If there is none with this index.
    #[inline]
    pub fn route(&self, route: usize) -> Route {
        let way = &self.exit.ways()[route];
        Route { to: way.leads_from(self.from.map_or(0, |from| from.place.line.index())), steps: way.steps.into() }
    }

    /// The counters in hand of which any one may take this route next. Every counter in hand may take some route.
    #[inline]
    pub fn allowed(&self, route: usize) -> CounterSet {
        let Some(way) = self.exit.ways().get(route) else { return CounterSet::EMPTY };
        match &self.gate {
            None => way.allowed & self.hand,
            Some(gate) => way.allowed & self.hand & gate.lets_through(way),
        }
    }

    /// Sends those of these counters that may take the route, as far as limits have room, and returns them.
    #[inline(always)]
    pub fn send(&mut self, counters: CounterSet, route: usize) -> CounterSet {
        if self.gate.is_some() {
            return self.aside(|moves| moves.send_through_gate(counters, route));
        }
        let Some(way) = self.exit.ways().get(route) else { return CounterSet::EMPTY };
        let counters = counters & way.allowed & self.hand;
        self.hand -= counters;
        self.sheet.write(counters, route);
        counters
    }

    /// The route one line straight down, which every counter may take unless it is afloat. `None` at set-up.
    #[inline]
    pub fn straight_on(&self) -> Option<usize> {
        let column = self.from?.place.column;
        self.exit.ways().iter().position(|way| way.column == column)
    }

    /// The routes of a move that lead to another column, and take no rest.
    #[inline(always)]
    pub(crate) fn prompt_shifts(&self) -> impl Iterator<Item = usize> {
        let mut routes = self.exit.prompt_shifts;
        std::iter::from_fn(move || {
            let route = (routes != 0).then(|| routes.trailing_zeros() as usize)?;
            routes &= routes - 1;
            Some(route)
        })
    }

    /// As [`Sight::heading`](super::Sight::heading), where there is a gate.
    #[inline(never)]
    pub(super) fn limited_heading(&self, from: Front, side: usize) -> Heading {
        let (usual, column) = (self.exit.headings[side], (from.place.column.index() + side).wrapping_sub(1));
        let route_by_route = || Heading::new(self.exit.ways(), column, |route| self.allowed(route));
        if !usual.is_uniform {
            return route_by_route();
        }
        let able = self.allowed(usual.routes[0].into());
        let heading = if able.is_empty() { Heading::CLOSED } else { Heading { able, ..usual } };
        debug_assert_eq!(heading, route_by_route());
        heading
    }

    /// Whether sending one counter may change what the others may do.
    #[inline]
    pub(crate) fn is_limited(&self) -> bool {
        self.gate.is_some()
    }

    /// Whether every counter in hand may take every route.
    #[inline]
    pub(crate) fn is_free(&self) -> bool {
        self.gate.is_none() && (self.hand - self.exit.unrestricted).is_empty()
    }

    /// Whether the form [is free](Self::is_free), and has at most three routes, each of the usual distance.
    #[inline(always)]
    pub(crate) fn is_simple(&self) -> bool {
        self.sheet.legs.is_none() && self.is_free()
    }

    /// Sends the whole hand, in parts, by the first three routes of a simple form. A route that isn't there must get none.
    #[inline(always)]
    pub(crate) fn send_parts(&mut self, parts: [CounterSet; NEAR]) {
        debug_assert!((0..NEAR).all(|route| (parts[route] - self.allowed(route)).is_empty()));
        debug_assert!(parts.iter().map(|part| part.len()).sum::<usize>() == self.hand.len());
        self.hand = CounterSet::EMPTY;
        for (sent, part) in self.sheet.by_route.iter_mut().zip(parts) {
            *sent |= part;
        }
    }

    /// Sends every counter of a free form, lowest first, by the route that `choose` gives it.
    #[inline(always)]
    pub(crate) fn send_each(&mut self, mut choose: impl FnMut() -> usize) {
        let counters = std::mem::take(&mut self.hand).singles();
        match &mut self.sheet.legs {
            Some(legs) => legs.extend(counters.map(|counters| Leg { counters, way: choose() })),
            None => counters.for_each(|counter| self.sheet.by_route[choose()] |= counter),
        }
    }

    /// Lends a copy to code that is seldom run, so that the usual path can keep this one in registers.
    #[inline(always)]
    pub(crate) fn aside<T>(&mut self, act: impl FnOnce(&mut Moves) -> T) -> T {
        let sheet = Sheet { by_route: self.sheet.by_route, legs: self.sheet.legs.as_deref_mut() };
        let mut copy = Moves { sheet, gate: self.gate.as_deref_mut(), ..*self };
        let result = act(&mut copy);
        (self.hand, self.sheet.by_route) = (copy.hand, copy.sheet.by_route);
        result
    }

    /// The counters sent so far, in groups by route.
    pub(crate) fn written(&self) -> Vec<(CounterSet, usize)> {
        let mut groups = vec![CounterSet::EMPTY; self.exit.ways().len()];
        self.sheet.each(|Leg { counters, way }| groups[way] |= counters);
        groups.into_iter().zip(0..).filter(|(counters, _)| !counters.is_empty()).collect()
    }

    /// Turns every shift written so far into a move down the same column, with as much rest. Not for troops afloat.
    pub(crate) fn cancel_shifts(&mut self) {
        let Some(from) = self.from else { return };
        let written = self.written();
        self.sheet = Sheet::new(self.sheet.legs.take());
        for (counters, route) in written {
            let straight = (from.place.column, self.exit.ways()[route].steps.max(1));
            let instead = self.exit.ways().iter().position(|way| (way.column, way.steps) == straight);
            self.sheet.write(counters, instead.unwrap_or(route));
        }
    }

    #[inline(never)]
    fn send_through_gate(&mut self, counters: CounterSet, route: usize) -> CounterSet {
        let wanting = self.allowed(route) & counters;
        let (Some(gate), false) = (&mut self.gate, wanting.is_empty()) else { return CounterSet::EMPTY };
        let sent = gate.pass(wanting, &self.exit.ways()[route], self.exit.ways());
        self.hand -= sent;
        self.sheet.write(sent, route);
        sent
    }
}
