//! Where a commander's moves are written down until they are made.

use super::routes::NEAR;
use crate::scenario::{CounterSet, MAX_COUNTERS};
use arrayvec::ArrayVec;

/// Counters sent along one route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leg {
    pub counters: CounterSet,
    pub way: usize,
}

/// None is empty, so there is room for any hand.
pub(super) type Legs = ArrayVec<Leg, MAX_COUNTERS>;

/// A [simple](super::routes::Exit::is_simple) move is written by route, which needs no loop. Any other is a list.
pub(super) struct Sheet<'a> {
    pub by_route: [CounterSet; NEAR],
    pub legs: Option<&'a mut Legs>,
}

impl<'a> Sheet<'a> {
    /// A blank sheet, which is by route if it is given no list.
    #[inline(always)]
    pub fn new(mut legs: Option<&'a mut Legs>) -> Self {
        if let Some(legs) = &mut legs {
            legs.clear();
        }
        Sheet { by_route: Default::default(), legs }
    }

    #[inline(always)]
    pub fn write(&mut self, counters: CounterSet, way: usize) {
        match &mut self.legs {
            None => self.by_route[way] |= counters,
            Some(legs) if !counters.is_empty() => legs.push(Leg { counters, way }),
            Some(_) => {}
        }
    }

    /// Visits what has been written. A route may come up more than once.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(Leg)) {
        match &self.legs {
            Some(legs) => legs.iter().copied().for_each(visit),
            None => {
                for (way, counters) in self.by_route.into_iter().enumerate() {
                    if !counters.is_empty() {
                        visit(Leg { counters, way });
                    }
                }
            }
        }
    }
}
