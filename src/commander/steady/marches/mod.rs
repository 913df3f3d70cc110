//! Moves out of a box: on down the column, to rest, or to where the troops would earn more.

mod crossings;
mod detachments;
mod pickets;

pub(super) use pickets::least_useful;

use super::Steady;
use super::contest::Contest;
use super::ignored::Rule;
use super::stakes::HORIZON;
use crate::dice::Dice;
use crate::game::{Front, Moves, Route, Sight};
use crate::scenario::{Column, CounterSet, Place};

/// Counters this many lines ahead are counted as part of their column's contest.
const REACH: usize = 3;
/// The chance that spare phonies make a feint.
const FEINT: f32 = 0.05;

/// A column over the lines ahead.
struct Theatre {
    contest: Contest,
    /// The player's counters there, apart from those in hand.
    counters: CounterSet,
    /// Their strength, with any allies'.
    strength: f32,
}

/// One stack's move, being worked out.
#[derive(Clone, Copy)]
struct March<'a, const PLAIN: bool> {
    steady: &'a Steady,
    view: Sight<'a, PLAIN>,
    from: Front,
    /// How many more lines it is judged over.
    lines: usize,
}

impl Steady {
    #[inline(always)]
    pub(super) fn march<const PLAIN: bool>(&self, view: Sight<PLAIN>, moves: &mut Moves, dice: &mut Dice) {
        let Some(from) = view.origin(moves) else { return };
        let lines = HORIZON.min(view.turns() - 1 - view.line().index());
        let march = March { steady: self, view, from, lines };
        let [_, generals, phonies] = view.kinds();
        let troops = view.narrow(moves.hand()) - phonies - generals;
        if march.is_water(from.place.column) {
            march.land(moves, dice.toss());
        } else {
            let feints = dice.fraction() < FEINT;
            if feints | view.has_seen_gaps() {
                march.send_pickets(moves, feints, dice.toss());
            }
            if troops.meets(moves.hand()) & (lines >= self.shortest_detour) {
                march.redeploy(moves, troops & moves.hand(), dice);
            }
        }
        view.send_straight_on(moves);
    }
}

impl<const PLAIN: bool> March<'_, PLAIN> {
    /// The counters that may take a route, as far as the rules that it heeds allow.
    #[inline(always)]
    fn able(&self, moves: &Moves, index: usize) -> CounterSet {
        let route = moves.route(index);
        let rule = match route {
            Route { steps: ..1, .. } if moves.shipped() => Rule::SharedFleets,
            Route { steps: ..1, .. } => Rule::ForcedMarch,
            _ if self.is_water(route.to.column) => Rule::Water,
            _ => return moves.allowed(index),
        };
        if self.steady.heeds(rule) { moves.allowed(index) } else { CounterSet::EMPTY }
    }

    /// For how many of the lines in view the counters that take a route will be in action.
    #[inline(always)]
    fn lines_there(&self, route: Route) -> f32 {
        let mut lines = route.to.line.index() as i32 - self.view.line().index() as i32;
        if !self.steady.heeds(Rule::InteriorLines) && route.to.column != self.from.place.column {
            lines = (route.steps + 1).max(1);
        }
        let legs = if self.is_water(route.to.column) { 2 } else { 1 };
        (self.lines as i32 + 1 - legs * lines).max(0) as f32
    }

    /// For troops that would get there in so many `lines`.
    #[inline(always)]
    fn theatre(&self, column: Column, hand: CounterSet, lines: usize) -> Theatre {
        let (steady, view, front) = (self.steady, &self.view, self.front(0, column));
        let (seen, shy) = (view.glance_down_column(front, REACH), view.meetings(front)[0].enemy_gave_way());
        let ahead = lines..(lines + REACH).min(self.lines + 1);
        let advantage = steady.advantage(view, ahead.map(|lines| self.front(lines, column)));
        let contest = steady.contest(front, shy, seen, steady.stakes.below(front.place), advantage);
        let counters = view.narrow(seen.own - hand);
        Theatre { contest, counters, strength: view.quick_strength(counters) + seen.allied }
    }

    #[inline(always)]
    fn front(&self, lines_down: usize, column: Column) -> Front {
        Front { place: Place::new(self.from.place.line.index() + lines_down, column.index()), ..self.from }
    }
}
