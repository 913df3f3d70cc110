//! Leaving no column empty, since an unopposed box is the dearest to lose; and feints.

use super::{March, REACH};
use crate::game::{Moves, View};
use crate::scenario::{Column, CounterSet, Kind};

impl<const PLAIN: bool> March<'_, PLAIN> {
    /// The counter that must go straight on so that the next box isn't given away: the least useful in battle.
    #[inline(always)]
    pub(super) fn rearguard(&self, hand: CounterSet) -> CounterSet {
        let [relieved, _] = self.view.company(self.from);
        if relieved { CounterSet::EMPTY } else { least_useful(&self.view, hand) }
    }

    /// Sends one counter to hold each empty neighbouring column, and perhaps the spare phonies as a feint.
    #[inline(never)]
    pub(super) fn send_pickets(self, moves: &mut Moves, feints: bool, left_first: bool) {
        let (view, free) = (&self.view, moves.hand() - self.rearguard(moves.hand()));
        let (here, idle) = (self.from.place.column.index(), free - view.all(Kind::Combat));
        let (left, right) = (here.wrapping_sub(1), here + 1);
        for column in
            if left_first { [left, right] } else { [right, left] }.into_iter().filter(|&next| next < view.columns())
        {
            let column = Column::new(column);
            let there = view.glance_down_column(self.front(0, self.beyond_water(column)), REACH).own;
            let quickest = (0..moves.routes().len()).find(|&index| {
                let route = moves.route(index);
                route.to.column == column && self.able(moves, index).meets(if route.steps < 1 { idle } else { free })
            });
            let Some(route) = quickest else { continue };
            let able = self.able(moves, route) & if moves.route(route).steps < 1 { idle } else { free };
            if there.is_empty() {
                moves.send(least_useful(view, able), route);
            } else if feints && !self.is_water(column) {
                moves.send(able & view.all(Kind::Phony), route);
            }
        }
    }
}

/// The one of these counters that a battle would miss least.
#[inline(always)]
pub(in crate::commander::steady) fn least_useful(view: &View, counters: CounterSet) -> CounterSet {
    let (phonies, generals) = (counters & view.all(Kind::Phony), counters & view.all(Kind::General));
    if !(phonies | generals).is_empty() {
        return if phonies.is_empty() { generals } else { phonies }.take(1);
    }
    weakest(view, counters)
}

#[inline(never)]
fn weakest(view: &View, counters: CounterSet) -> CounterSet {
    counters.iter().min_by_key(|&counter| view.usefulness(counter)).map_or(CounterSet::EMPTY, CounterSet::of)
}
