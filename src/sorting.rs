//! Stable sorts for wherever speed doesn't matter. The standard ones are compiled afresh for each call, at several
//! kilobytes a time. These all share one copy.

use std::cmp::Ordering;

pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Each item's key is worked out once.
    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps_to_sort(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        make_swaps(swaps, self);
    }

    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        make_swaps(swaps_to_sort(keys.len(), &mut |one, other| keys[one].cmp(&keys[other])), self);
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps_to_sort(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..count {
        // An item that was in an earlier place has since been swapped away from it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[inline(never)]
fn make_swaps<T>(swaps: Vec<usize>, items: &mut [T]) {
    swaps.into_iter().enumerate().for_each(|(place, source)| items.swap(place, source));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn they_agree_with_the_standard_sorts_even_on_ties() {
        let mut dice = Dice::seeded(1);
        for count in 0..200 {
            let items: Vec<(usize, usize)> = (0..count).map(|place| (dice.below(count / 3 + 1), place)).collect();
            let [mut expected, mut plainly, mut by_comparing, mut by_key] = [(); 4].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            plainly.arrange();
            by_comparing.arrange_by(|one, other| one.0.cmp(&other.0));
            by_key.arrange_by_key(|item| item.0);
            assert_eq!([&plainly, &by_comparing, &by_key], [&expected; 3]);
        }
    }
}
