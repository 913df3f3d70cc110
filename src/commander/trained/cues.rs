//! Adding up all that bears on one group of options: the network's opinion, and some rows of the table.

use super::facts::Fact;
use super::mind::Mind;
use super::weights::{CHALLENGER_ROWS, Group, Journal, POLICY_ROWS, Row, Topic};
use crate::game::{Front, View};
use crate::scenario::Column;
use std::ops::Range;
use wide::i16x8;

/// Which of a view's fingerprints each exact row is for. The rough one is met far more often, and so is learnt sooner.
const EXACT_ROWS: [usize; 4] = [0, 0, 1, 1];

/// The sum so far.
#[derive(Clone, Copy)]
pub(super) struct Cues {
    topic: Topic,
    column: Column,
    sum: i16x8,
    /// Keeps one hashed row from another that happens to have the same facts.
    salt: u64,
}

impl Cues {
    pub fn blank(topic: Topic, front: Front) -> Cues {
        Cues { topic, column: front.place.column, sum: i16x8::ZERO, salt: 16 * topic as u64 }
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
            self.journal.thought(facts, &firing, opinion);
        }
        let row = hashed(0..POLICY_ROWS, (case as u64) << 14 | (topic as u64) << 11 | place(front));
        self.journal.read(row);
        Cues { sum: opinion + i16x8::from_array(self.table[row]), ..Cues::blank(topic, front) }
    }

    /// In a small game, adds rows for this very situation. Others may hash to one of them, but hardly to all.
    #[inline(never)]
    pub(super) fn exact(&mut self, cues: Cues, view: View, front: Front, detail: u64) -> Cues {
        if !self.briefing.small {
            return cues;
        }
        let prints = *self.fingerprints.get_or_insert_with(|| view.fingerprints());
        let detail = detail.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
        EXACT_ROWS.iter().fold(cues, |cues, &print| self.add(cues, 0..POLICY_ROWS, front, &[prints[print], detail]))
    }

    /// Adds a challenger's own row for each front and its facts.
    #[inline(never)]
    pub(super) fn extra(&mut self, cues: Cues, rows: &[(Front, &[usize])]) -> Cues {
        if !self.is_challenger() {
            return cues;
        }
        rows.iter().fold(cues, |cues, &(front, facts)| {
            let digest = facts.iter().fold(0u64, |all, &fact| all.rotate_left(12) ^ fact as u64);
            self.add(cues, POLICY_ROWS..CHALLENGER_ROWS, front, &[digest])
        })
    }

    /// `open` says which options there are, as bits. `bias` is added to their log odds, and is not learnt.
    #[inline(always)]
    pub(super) fn weigh(&mut self, cues: Cues, open: u8, bias: Row) -> Group {
        let group = Group::new(self.journal.whim(cues.topic, cues.column, cues.sum) + i16x8::from_array(bias), open);
        self.journal.weighed(cues.topic, cues.sum, &group);
        group
    }

    fn add(&mut self, cues: Cues, region: Range<usize>, front: Front, facts: &[u64]) -> Cues {
        let salt = cues.salt + 1;
        let digest = facts.iter().fold(salt << 11 | place(front), |all, fact| scrambled(all) ^ fact);
        let row = hashed(region, scrambled(digest));
        self.journal.read(row);
        Cues { sum: cues.sum + i16x8::from_array(self.table[row]), salt, ..cues }
    }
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
