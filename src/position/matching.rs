//! Finds room for counters in face-down stacks, as a bipartite matching.

use crate::game::Front;
use crate::scenario::{CounterId, CounterSet};

/// A front, how many backs lie there, and the counters that may be among them.
pub(super) type Stack = (Front, usize, CounterSet);

pub(super) struct Matching<'a> {
    stacks: &'a [Stack],
    /// By stack.
    held: Vec<CounterSet>,
}

impl<'a> Matching<'a> {
    pub fn new(stacks: &'a [Stack]) -> Self {
        Matching { stacks, held: vec![CounterSet::EMPTY; stacks.len()] }
    }

    /// Takes in a new counter if there can be room for it. Earlier ones may change stacks, but all stay.
    pub fn admit(&mut self, counter: CounterId) -> bool {
        self.place(counter, &mut vec![false; self.stacks.len()])
    }

    /// Takes in as many as it can, and tells whether that was all.
    pub fn admit_all(&mut self, counters: CounterSet) -> bool {
        counters.iter().filter(|&counter| self.admit(counter)).count() == counters.len()
    }

    pub fn is_full(&self) -> bool {
        self.stacks.iter().zip(&self.held).all(|(&(_, backs, _), held)| held.len() == backs)
    }

    fn place(&mut self, counter: CounterId, tried: &mut [bool]) -> bool {
        for (index, &(_, backs, allowed)) in self.stacks.iter().enumerate() {
            if !allowed.contains(counter) || std::mem::replace(&mut tried[index], true) {
                continue;
            }
            let held = self.held[index];
            if held.len() == backs {
                let Some(moved) = held.iter().find(|&other| self.place(other, tried)) else { continue };
                self.held[index] -= CounterSet::of(moved);
            }
            self.held[index] |= CounterSet::of(counter);
            return true;
        }
        false
    }
}
