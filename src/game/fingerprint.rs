//! Telling situations apart, in games small enough to learn one situation at a time.

use super::View;
use super::state::Stage;
use crate::dice::Key;

impl View<'_> {
    /// A hash of nearly all that the player knows: without the order of set-up, and with it. Estimates must be kept.
    /// Stored policies depend on it.
    pub(crate) fn fingerprints(self) -> [u64; 2] {
        let (game, side) = (self.game, self.side());
        let mut key = Key::new(game.line.index() as u64);
        for place in self.matrix().places() {
            for player in game.book.scenario.players() {
                let there = game.board[game.slot(place, player)];
                let forces =
                    there.iter().map(|counter| 1u64.rotate_left(4 * side.counters[counter.index()].force as u32));
                key = key.with(if player == self.player {
                    forces.fold(0, u64::wrapping_add)
                } else {
                    there.len() as u64
                });
            }
        }
        for settled in self.resolutions() {
            key = key.with((settled.result as u64) << 8 | settled.winner.map_or(2, |winner| winner.index() as u64));
        }
        // A bluff in one box may only make sense beside a withdrawal from another. An ally's orders are secret.
        if game.stage == Stage::Orders && self.allies().is_empty() {
            key = game.passes.iter().fold(key, |key, passes| key.with(passes.fight[self.coalition().index()].into()));
        }
        [key, key.with(game.estimates.order_of_set_up)].map(Key::number)
    }
}
