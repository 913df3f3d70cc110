//! Openings that a policy would seldom try. Left alone, self-play soon drops all but a few, and then neither side
//! learns how to follow the others up, or how to meet them.

use crate::commander::trained::{DOUBLING, HEAVIEST, Row, placement_rows};
use crate::dice::Dice;
use crate::game::Front;
use crate::scenario::{Column, MAX_COLUMNS, Place};
use wide::i16x8;

/// For each way of filling a handful, how much of it is troops: from -1 for none to 1 for all.
const TROOPS: [f32; 8] = [1.0, 1.0, 1.0, 1.0, -1.0, -0.4, 0.4, -1.0];
/// The most doublings by which a column may draw troops, or repel them.
const LEANING: f32 = 4.0;
/// What has been learnt is halved up to so many times.
const MOST_HALVINGS: usize = 2;
/// For each way of filling a handful, the doublings that a feint gives it: in the column of the decoys, and elsewhere.
const DECOYS: [f32; 8] = [-1.2, -1.2, -1.2, -1.2, 2.0, 1.2, 0.6, 2.0];
const REAL_THRUSTS: [f32; 8] = [1.0, 1.0, 1.0, -2.0, -4.0, -4.0, -4.0, -4.0];

/// Makes a table lean towards setting up its phonies and generals in one column, and only troops in the others. Unlike
/// a whim, that stays until it is unlearnt.
pub(super) fn lean_to_feint(table: &mut [Row], decoys: Column, columns: usize) {
    for column in 0..columns {
        let leaning = if column == decoys.index() { DECOYS } else { REAL_THRUSTS };
        for row in placement_rows(Front { place: Place::new(0, column), ..Front::default() }) {
            for (weight, doublings) in table[row].iter_mut().zip(leaning) {
                *weight = (*weight + (doublings * DOUBLING) as i16).clamp(-HEAVIEST, HEAVIEST);
            }
        }
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commander::Table;
    use crate::game::{Game, Luck, Rulebook};
    use crate::learn::primer::primer;
    use crate::learn::tests::{seated, standard};
    use crate::scenario::{Kind, Line, Player};

    #[test]
    fn a_feint_puts_most_phonies_and_few_troops_in_its_column() {
        let (scenario, player) = (standard(), Player::new(0));
        let (book, mut lore) = (Rulebook::new(&scenario), primer(&scenario, 0));
        lean_to_feint(&mut lore.table, Column::new(2), 3);
        let recruit = |seat| seated(lore.clone()).recruit(&scenario, seat, 0).unwrap();
        let (mut table, mut game) = (Table::new(scenario.players().map(recruit).collect()), Game::new(&book));
        let mut there = [0; 2];
        for campaign in 0..100 {
            game.reset(Luck::new(1, campaign));
            table.play_until(&mut game, Line::new(0)).unwrap();
            let view = game.view(player);
            let stack = view.counters(Front { place: Place::new(0, 2), ..Front::default() });
            there[0] += (stack & view.all(Kind::Phony)).len();
            there[1] += (stack & view.all(Kind::Combat)).len();
        }
        // Each campaign has 6 phonies and 12 combat counters.
        assert!(there[0] > 400 && there[1] < 400, "{there:?}");
    }
}
