//! Each counter's strength, kept ready beside the estimates, so that a stack can be summed without a loop over it.

use super::Game;
use super::state::Troops;
use crate::scenario::{CounterId, CounterSet, MAX_COUNTERS, MAX_PLAYERS, Player};
use wide::f32x4;

/// Strengths are summed this many counters at a time, which takes in the troops of most armies.
pub(super) const BLOCK: usize = 16;

/// For each set of eight counters, 1 in the lanes of its members.
static MEMBERS: [[f32x4; 2]; 256] = {
    const fn four(set: usize) -> f32x4 {
        f32x4::from_array([(set & 1) as f32, (set >> 1 & 1) as f32, (set >> 2 & 1) as f32, (set >> 3 & 1) as f32])
    }
    let (mut members, mut set) = ([[f32x4::ZERO; 2]; 256], 0);
    while set < 256 {
        members[set] = [four(set), four(set >> 4)];
        set += 1;
    }
    members
};

/// There is room for any armies, so that no index needs a test.
#[derive(Clone)]
pub(super) struct Strengths([[f32; MAX_COUNTERS]; MAX_PLAYERS]);

impl Strengths {
    pub const NONE: Strengths = Strengths([[0.0; MAX_COUNTERS]; MAX_PLAYERS]);

    #[inline(always)]
    pub fn note(&mut self, player: Player, counter: CounterId, troops: &Troops) {
        self.0[player.index() % MAX_PLAYERS][counter.index() % MAX_COUNTERS] = troops.weight();
    }
}

impl Troops {
    /// Figures times quality, to single precision.
    #[inline(always)]
    pub fn weight(&self) -> f32 {
        self.figures.total() as i32 as f32 * self.quality as f32
    }

    /// The same for what it has just lost.
    #[inline(always)]
    pub fn lost_weight(&self) -> f32 {
        self.lost.total() as i32 as f32 * self.quality as f32
    }
}

impl Game<'_> {
    /// Brings every strength up to date, if estimates are kept.
    pub(super) fn weigh_armies(&mut self) {
        if self.estimates.are_kept() {
            for (player, roster) in self.book.rosters() {
                for counter in roster.combat.iter() {
                    self.strengths.note(player, counter, &self.troops[roster.first + counter.index()]);
                }
            }
        }
    }

    /// The strengths of some sets of counters, in parts still to be added up. Estimates must be kept.
    #[inline(always)]
    pub(super) fn strength_parts<const N: usize>(&self, player: Player, mut sets: [CounterSet; N]) -> [f32x4; N] {
        let blocks = self.strengths.0[player.index() % MAX_PLAYERS].as_chunks().0;
        let mut sums = [f32x4::ZERO; N];
        for (sum, set) in sums.iter_mut().zip(sets) {
            *sum = sum_block(&blocks[0], set);
        }
        // A call here, however rare, would make the caller keep all its vectors in memory.
        for block in 1..self.book.strength_blocks {
            std::hint::cold_path();
            for (sum, set) in sums.iter_mut().zip(&mut sets) {
                set.0 >>= BLOCK;
                *sum += sum_block(&blocks[block % blocks.len()], *set);
            }
        }
        sums
    }
}

#[inline(always)]
fn sum_block(strengths: &[f32; BLOCK], members: CounterSet) -> f32x4 {
    let fours = strengths.as_chunks::<4>().0;
    let eights = (members.0 as u16).to_le_bytes().map(|eight| &MEMBERS[usize::from(eight)]);
    let part = |four: usize| f32x4::from_array(fours[four]) * eights[four / 2][four % 2];
    (part(0) + part(1)) + (part(2) + part(3))
}
