//! Openings that a policy would seldom try. Left alone, self-play soon drops all but a few, and then neither side
//! learns how to follow the others up, or how to meet them.

use crate::commander::trained::{DOUBLING, Row};
use crate::dice::Dice;
use crate::scenario::{Column, MAX_COLUMNS};
use wide::i16x8;

/// For each way of filling a handful, how much of it is troops: from -1 for none to 1 for all.
const TROOPS: [f32; 8] = [1.0, 1.0, 1.0, 1.0, -1.0, -0.4, 0.4, -1.0];
/// The most doublings by which a column may draw troops, or repel them.
const LEANING: f32 = 4.0;
/// What has been learnt is halved up to so many times.
const MOST_HALVINGS: usize = 2;

/// How one seat bends its set-up in one campaign.
#[derive(Default)]
pub(super) struct Whim {
    leanings: [Row; MAX_COLUMNS],
    halvings: u32,
}

impl Whim {
    /// A whim with this chance, and otherwise none.
    pub fn draw(chance: f32, columns: usize, dice: &mut Dice) -> Whim {
        let mut whim = Whim::default();
        if dice.chance(chance.into()) {
            whim.halvings = dice.below(MOST_HALVINGS + 1) as u32;
            for leaning in &mut whim.leanings[..columns] {
                let draw = (2.0 * dice.uniform() as f32 - 1.0) * LEANING * DOUBLING;
                *leaning = TROOPS.map(|troops| (troops * draw) as i16);
            }
        }
        whim
    }

    #[inline(always)]
    pub fn bend(&self, column: Column, log_odds: i16x8) -> i16x8 {
        (log_odds >> self.halvings) + i16x8::from_array(self.leanings[column.index()])
    }
}
