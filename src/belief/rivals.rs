//! Several hidden sides, threaded so that no card raises a counter for two of them.

use super::chain::Chain;
use super::marcher::Army;
use super::trail::Trail;
use crate::dice::Dice;
use crate::game::Rulebook;
use crate::scenario::{CounterSet, Side};
use crate::sorting::Arrange;

/// A consistent threading. A secret army's counters are whatever it needs them to be.
pub(super) fn threaded<'a>(army: Army<'a>, trail: &'a Trail, dice: &mut Dice) -> Chain<'a> {
    let mut chain = Chain::new(army.blank(), trail, dice);
    chain.mend(dice);
    chain
}

/// A threading of each trail, in order. Each side takes from the cards that those before it left, and one that can't
/// make do with them goes first in another try.
pub(super) fn all_threaded<'a>(book: &'a Rulebook, trails: &'a [Trail], dice: &mut Dice) -> Vec<Chain<'a>> {
    let (mut order, mut chains) = (Vec::from_iter(trails), Vec::new());
    let mut tries_left = trails.len();
    while let Some(&trail) = order.get(chains.len()) {
        let mut army = Army::new(book, trail.player);
        army.forestalled = forestalled(army.side, &chains);
        let chain = threaded(army, trail, dice);
        if chain.is_consistent() || army.forestalled.is_empty() || tries_left == 0 {
            chains.push(chain);
        } else {
            order[..=chains.len()].rotate_right(1);
            chains.clear();
            tries_left -= 1;
        }
    }
    chains.arrange_by_key(|chain| chain.trail.player.index());
    chains
}

/// Changes each chain in turn, while it is kept from the cards that the others have used.
pub(super) fn change_each(chains: &mut [Chain], mut change: impl FnMut(&mut Chain)) {
    for index in 0..chains.len() {
        let others = chains[..index].iter().chain(&chains[index + 1..]);
        chains[index].army.forestalled = forestalled(chains[index].army.side, others);
        change(&mut chains[index]);
    }
}

/// A side's counters whose cards have raised those of others.
fn forestalled<'a>(side: &Side, others: impl IntoIterator<Item = &'a Chain<'a>>) -> CounterSet {
    let used: Vec<usize> = others.into_iter().flat_map(Chain::raising_cards).collect();
    side.counters_where(|force| force.raised_by.is_some_and(|card| used.contains(&card)))
}

impl Chain<'_> {
    /// The cards that have brought it counters, as indices into the deck.
    pub(super) fn raising_cards(&self) -> impl Iterator<Item = usize> {
        self.army.side.counter_ids().filter_map(|counter| {
            self.army.side.force_of(counter).raised_by.filter(|_| self.fronts_of(counter).next().is_some())
        })
    }
}
