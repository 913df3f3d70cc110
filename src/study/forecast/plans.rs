//! Ways to move a stack out of its box.

use crate::game::{Moves, Route, View};
use crate::scenario::{CounterId, CounterSet, Kind, Place};

/// Where each of some counters goes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Plan {
    /// Each with its box and its [`Route::steps`], in order of counter.
    pub moves: Vec<(CounterId, Place, i32)>,
}

impl Plan {
    pub fn add(&mut self, counters: CounterSet, Route { to, steps }: Route) {
        self.moves.extend(counters.iter().map(|counter| (counter, to, steps)));
        self.moves.sort_unstable();
    }

    /// Sends whatever it can, and says whether that was anything.
    pub fn write(&self, moves: &mut Moves) -> bool {
        let hand = moves.hand();
        for &(counter, to, steps) in &self.moves {
            let route = moves.routes().position(|route| route == Route { to, steps });
            route.map(|route| moves.send(CounterSet::of(counter), route));
        }
        moves.hand() != hand
    }

    /// The same for the counters of `classes` alone, and one plan however the counters of a class are interchanged.
    pub fn tidied(&self, classes: &[CounterSet]) -> Plan {
        let mut moves = Vec::new();
        for class in classes {
            let own = self.moves.iter().filter(|(counter, ..)| class.contains(*counter));
            let mut routes: Vec<(Place, i32)> = own.map(|&(_, to, steps)| (to, steps)).collect();
            routes.sort_unstable();
            moves.extend(class.iter().zip(routes).map(|(counter, (to, steps))| (counter, to, steps)));
        }
        moves.sort_unstable();
        Plan { moves }
    }

    /// All straight down, by any number of lines; and all, or the strongest counter, to each neighbouring column.
    pub fn plain_ones(view: &View, moves: &Moves) -> Vec<Plan> {
        let (hand, home) = (moves.hand(), moves.from().map(|from| from.place.column));
        let troops = (hand & view.all(Kind::Combat)).iter();
        let strongest = troops.max_by_key(|&counter| view.usefulness(counter));
        let mut plans = Vec::new();
        for (index, route) in moves.routes().enumerate() {
            let parties = match Some(route.to.column) == home {
                true => [Some(hand), None],
                false => [Some(hand), strongest.map(CounterSet::of)].map(|party| party.filter(|_| route.steps == 1)),
            };
            for party in parties.into_iter().flatten() {
                let legs = moves.rehearse(|moves| {
                    if !moves.send(party, index).is_empty() {
                        moves.straight_on().map(|straight| moves.send(hand, straight));
                    }
                    Ok(())
                });
                let mut plan = Plan::default();
                legs.into_iter().flatten().for_each(|(counters, route)| plan.add(counters, moves.route(route)));
                plans.extend((plan.moves.len() == hand.len()).then_some(plan));
            }
        }
        plans
    }
}
