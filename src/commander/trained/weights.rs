//! Options, their odds, and drawing among them.

use super::facts::Fact;
use super::net::Neurons;
use crate::dice::Dice;
use crate::scenario::Column;
use std::hint::select_unpredictable;
use wide::{f32x4, i16x8, i32x8};

/// The options that one row speaks of.
pub(crate) const LANES: usize = 8;
/// A weight of this much doubles an option's odds.
pub(crate) const DOUBLING: f32 = 256.0;
/// No sum has more than the network and nine rows, so this keeps it within an `i16`, and its odds within an `f32`.
pub(crate) const HEAVIEST: i16 = 2500;

pub(crate) type Row = [i16; LANES];

/// A kind of decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Placement,
    Order,
    Shift,
    Pace,
    Question,
}

impl Topic {
    pub(crate) const ALL: [Topic; 5] = [Topic::Placement, Topic::Order, Topic::Shift, Topic::Pace, Topic::Question];
}

/// A policy's table. Its rows are found by hashing.
pub(crate) const POLICY_ROWS: usize = 8192;
/// A challenger's table goes on with more.
pub(crate) const CHALLENGER_ROWS: usize = POLICY_ROWS + 32768;

/// Up to eight options, weighed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Group {
    /// 0 for an option that isn't open.
    pub odds: [f32; LANES],
    pub total: f32,
}

impl Group {
    /// `open` says which options there are, as bits.
    #[inline(always)]
    pub(super) fn new(log_odds: i16x8, open: u8) -> Self {
        const BITS: i16x8 = i16x8::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
        const ONE: i16 = 127 * DOUBLING as i16;
        let log_odds = (i16x8::splat(open.into()) & BITS).simd_eq(BITS).select(log_odds, i16x8::splat(-ONE));
        // Writing log odds into a float's exponent is an exponential, drawn in straight lines between doublings.
        let bits: i32x8 = (i32x8::from(log_odds) + i32x8::splat(ONE.into())) << 15;
        let odds = bits.to_array().map(|bits| f32::from_bits(bits as u32));
        let [one, two, three, four, five, six, seven, eight] = odds;
        let halves = f32x4::from_array([one, two, three, four]) + f32x4::from_array([five, six, seven, eight]);
        let [one, two, three, four] = halves.to_array();
        Group { odds, total: (one + three) + (two + four) }
    }
}

/// Picks a group and a lane by their odds, or nothing, which has the odds `idle`. `total` is the sum of all three.
#[inline(always)]
pub(super) fn draw(groups: &[Group], idle: f32, total: f32, dice: &mut Dice) -> Option<(usize, usize)> {
    let mut left = dice.fraction() * total - idle;
    if left < 0.0 {
        return None;
    }
    let (mut index, mut so_far) = (0, 0.0);
    let point = left;
    for group in &groups[..groups.len().saturating_sub(1)] {
        so_far += group.total;
        (index, left) = select_unpredictable(so_far <= point, (index + 1, point - so_far), (index, left));
    }
    let (odds, mut lane, mut so_far) = (&groups.get(index)?.odds, 0, 0.0);
    for odds in &odds[..LANES - 1] {
        so_far += odds;
        lane += usize::from(so_far <= left);
    }
    if odds[lane] > 0.0 { Some((index, lane)) } else { last_option(groups) }
}

/// For when rounding carries a draw past the end.
#[cold]
fn last_option(groups: &[Group]) -> Option<(usize, usize)> {
    let last_lane = |(index, group): (usize, &Group)| Some((index, group.odds.iter().rposition(|&odds| odds > 0.0)?));
    groups.iter().enumerate().rev().find_map(last_lane)
}

/// Hears of each choice as it is made. Play for its own sake keeps no journal.
pub(crate) trait Journal {
    /// The log odds to choose with in a column, given those learnt. Training sometimes tries what the policy seldom
    /// would.
    #[inline(always)]
    fn whim(&self, _topic: Topic, _column: Column, learnt: i16x8) -> i16x8 {
        learnt
    }

    /// What the network made of the next group.
    fn thought<const N: usize>(&mut self, _topic: Topic, _facts: &[Fact; N], _firing: &Neurons, _opinion: i16x8) {}

    /// A row of the table that bears on the next group.
    fn read(&mut self, _row: usize) {}

    /// A group, and the part of its log odds that came from those.
    fn weighed(&mut self, _topic: Topic, _learnt: i16x8, _group: &Group) {}

    /// The choice among the last `groups`, as from [`draw`].
    fn chose(&mut self, _groups: usize, _total: f32, _chosen: Option<(usize, usize)>) {}
}

impl Journal for () {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_drawn_by_their_odds_and_closed_ones_never() {
        let log_odds = i16x8::from_array([256, 512, 0, 0, 0, 0, 0, HEAVIEST]);
        let groups = [0b1011, 0, 0b100, 0].map(|open| Group::new(log_odds, open));
        let (mut dice, mut seen) = (Dice::seeded(1), std::collections::BTreeMap::new());
        for _ in 0..45_000 {
            *seen.entry(draw(&groups, 1.0, 9.0, &mut dice)).or_insert(0.0) += 1.0;
        }
        let odds = [(None, 1.0), (Some((0, 0)), 2.0), (Some((0, 1)), 4.0), (Some((0, 3)), 1.0), (Some((2, 2)), 1.0)];
        assert_eq!(seen.len(), odds.len());
        for (option, odds) in odds {
            let expected: f64 = odds * 5000.0;
            assert!((seen[&option] - expected).abs() <= 4.0 * expected.sqrt(), "{option:?}: {}", seen[&option]);
        }
    }
}
