//! Crossing water [5.9.2].

use super::March;
use crate::commander::steady::ignored::Rule;
use crate::game::{Front, Moves, Route};
use crate::scenario::{Column, CounterSet, Domain, Place};
use wide::f32x4;

impl<const PLAIN: bool> March<'_, PLAIN> {
    /// Troops afloat make for the shore where they would earn more.
    #[inline(never)]
    pub(super) fn land(self, moves: &mut Moves, left_first: bool) {
        let strength = self.view.quick_strength(moves.hand());
        let gain = |route: Route| {
            let there =
                self.theatre(route.to.column, CounterSet::EMPTY, route.to.line.index() - self.from.place.line.index());
            let [without, with, ..] =
                there.contest.worth(f32x4::from_array([0.0, strength, 0.0, 0.0]) + there.strength).to_array();
            self.lines_there(route) * (with - without + f32::from(there.counters.is_empty()))
        };
        let shores = moves.routes().enumerate().filter(|&(index, _)| !moves.allowed(index).is_empty());
        let is_first = |route: Route| (route.to.column < self.from.place.column) == left_first;
        let gains = shores.map(|(index, route)| (gain(route), is_first(route), index));
        if let Some((.., route)) = gains.max_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1))) {
            moves.send(moves.hand(), route);
        }
    }

    #[inline(never)]
    pub(super) fn is_perilous(self, place: Place) -> bool {
        let (view, sea) = (self.view, Front { place, domain: Domain::Naval });
        let outmatched = || view.enemy_estimate(sea).strength > 0.7 * view.strength(view.counters(sea));
        view.rules().sinking && self.steady.heeds(Rule::Sinking) && outmatched()
    }

    /// Where troops that shift into a column are bound for: the far shore, if it is water.
    #[inline(always)]
    pub(super) fn beyond_water(&self, column: Column) -> Column {
        let far = (2 * column.index()).wrapping_sub(self.from.place.column.index());
        match self.is_water(column) {
            true if far < self.view.columns() && !self.is_water(Column::new(far)) => Column::new(far),
            true => self.from.place.column,
            false => column,
        }
    }

    /// Whether this stack would be afloat in a column.
    #[inline(always)]
    pub(super) fn is_water(&self, column: Column) -> bool {
        self.view.has_fleets() && self.steady.briefings[self.from.domain as usize].water >> column.index() & 1 == 1
    }
}
