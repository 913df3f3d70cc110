//! Adding up all that bears on one group of options: the network's opinion, and some rows of the table.

use super::facts::Fact;
use super::mind::Mind;
use super::size::Size;
use super::weights::{CHALLENGER_ROWS, Group, Journal, POLICY_ROWS, Row, Topic};
use crate::dice::Key;
use crate::game::{Front, View};
use crate::scenario::Column;
use std::ops::Range;
use wide::i16x8;

/// The sum so far.
#[derive(Clone, Copy)]
pub(super) struct Cues {
    topic: Topic,
    column: Column,
    sum: i16x8,
}

impl Cues {
    pub fn blank(topic: Topic, front: Front) -> Cues {
        Cues { topic, column: front.place.column, sum: i16x8::ZERO }
    }
}

impl<J: Journal> Mind<'_, J> {
    /// The network's opinion, and a row for this box and `case`, which holds what is true of one scenario only.
    #[inline(always)]
    pub(super) fn cues<const N: usize>(&mut self, topic: Topic, facts: &[Fact; N], front: Front, case: usize) -> Cues {
        let mut opinion = i16x8::ZERO;
        if let Some(net) = self.net {
            let firing;
            (firing, opinion) = net.think(topic, facts);
            self.journal.thought(topic, facts, &firing, opinion);
        }
        Cues { sum: opinion + self.read(own_row(topic, front, case)), ..Cues::blank(topic, front) }
    }

    /// In a tiny or small game, adds rows for this very situation. Others may hash to one of them, but hardly to all.
    #[inline(always)]
    pub(super) fn exact(&mut self, mut cues: Cues, view: View, front: Front, detail: u64) -> Cues {
        if self.is_fussy() {
            cues.sum += self.exact_rows(cues.topic, view, front, detail);
        }
        cues
    }

    #[inline(never)]
    fn exact_rows(&mut self, topic: Topic, view: View, front: Front, detail: u64) -> i16x8 {
        let prints = *self.fingerprints.get_or_insert_with(|| view.fingerprints());
        let (decision, mut sum) = (Key::new(detail).with((topic as u64) << 11 | place(front)), i16x8::ZERO);
        // Only in a tiny game does each order of set-up come up often enough to be more than noise.
        let ordered = self.briefing.size == Size::Tiny || self.is_challenger();
        for print in prints.into_iter().take(1 + usize::from(ordered)) {
            let digest = decision.with(print).number();
            sum += self.read(hashed(0..POLICY_ROWS, digest)) + self.read(hashed(0..POLICY_ROWS, scrambled(digest)));
        }
        sum
    }

    /// Adds a challenger's own row for each front and its facts.
    #[inline(always)]
    pub(super) fn extra(&mut self, mut cues: Cues, rows: &[(Front, &[usize])]) -> Cues {
        if self.is_challenger() {
            cues.sum += self.extra_rows(cues.topic, rows);
        }
        cues
    }

    #[inline(never)]
    fn extra_rows(&mut self, topic: Topic, rows: &[(Front, &[usize])]) -> i16x8 {
        let mut sum = i16x8::ZERO;
        // The salt keeps one row from another that happens to have the same facts.
        for (salt, &(front, facts)) in (16 * topic as u64 + 1..).zip(rows) {
            let facts = facts.iter().fold(0u64, |all, &fact| all.rotate_left(12) ^ fact as u64);
            let digest = scrambled(scrambled(salt << 11 | place(front)) ^ facts);
            sum += self.read(hashed(POLICY_ROWS..CHALLENGER_ROWS, digest));
        }
        sum
    }

    /// `open` says which options there are, as bits. `bias` is added to their log odds, and is not learnt.
    #[inline(always)]
    pub(super) fn weigh(&mut self, cues: Cues, open: u8, bias: Row) -> Group {
        let group = Group::new(self.journal.whim(cues.topic, cues.column, cues.sum) + i16x8::from_array(bias), open);
        self.journal.weighed(cues.topic, cues.sum, &group);
        group
    }

    #[inline(always)]
    fn read(&mut self, row: usize) -> i16x8 {
        self.journal.read(row);
        i16x8::from_array(self.table[row])
    }
}

#[inline(always)]
pub(super) fn own_row(topic: Topic, front: Front, case: usize) -> usize {
    hashed(0..POLICY_ROWS, (case as u64) << 14 | (topic as u64) << 11 | place(front))
}

#[inline(always)]
fn place(front: Front) -> u64 {
    (front.place.line.index() << 5 | front.place.column.index() << 1 | front.domain as usize) as u64
}

fn scrambled(digest: u64) -> u64 {
    let hash = digest.wrapping_mul(0xbf58_476d_1ce4_e5b9);
    hash ^ hash >> 32
}

#[inline(always)]
fn hashed(region: Range<usize>, digest: u64) -> usize {
    region.start + (((digest.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * region.len() as u64) >> 32) as usize
}
