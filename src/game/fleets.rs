//! What fleets do for troops: shipping in shared columns [5.9.1], and crossings of water [5.9.2].

use super::combat::Toll;
use super::event::{Casualty, Hardship};
use super::{BoxResult, Event, Front, Game, RuleUse};
use crate::battle::{Flag, Pools};
use crate::scenario::{CounterSet, Domain, Place, Player, Surface};

impl Game<'_> {
    /// Whether the player's coalition has just won the sea in this box, and so may ship its troops out.
    pub(super) fn may_ship(&self, player: Player, from: Front) -> bool {
        let mut this_turn = self.resolutions.iter().rev().take_while(|settled| settled.place.line == self.line);
        from.domain == Domain::Ground
            && self.matrix().is_shared(from.place.column)
            && this_turn.any(|settled| {
                (settled.place, settled.domain) == (from.place, Domain::Naval)
                    && settled.result != BoxResult::Unopposed
                    && settled.winner == Some(self.coalition_of(player))
            })
    }

    /// A player can board its own combat fleets, or any ally's naval counter, since it can't see their faces.
    pub(super) fn has_transport(&self, player: Player, place: Place) -> bool {
        self.coalitions[self.coalition_of(player).index()].iter().any(|friend| {
            let ships = self.counters_in(place, friend) & self.book.roster(friend).domains[Domain::Naval as usize];
            if friend == player { ships.meets(self.armed(player)) } else { !ships.is_empty() }
        })
    }

    /// Troops afloat lose the share that their fleet did, rounded as battle losses are.
    pub(super) fn sink_passengers(&mut self, front: Front, toll: Toll) {
        if self.matrix().surface(front.place.column) != Surface::Water {
            return;
        }
        for flag in Flag::BOTH {
            let share = toll.lost[flag.index()] as f64 / toll.brought[flag.index()] as f64;
            for player in self.coalitions[flag.index()].iter() {
                let aboard = self.stack(Front { domain: Domain::Ground, ..front }, player);
                let sunk = self.suffer(player, aboard, front.place, Hardship::Sinking, |figures| figures.share(share));
                self.count_use(RuleUse::FiguresSunk, sunk);
                self.follow_losses(Front { domain: Domain::Ground, ..front }, player, share);
            }
        }
    }

    /// Takes figures from counters for good, and returns how many.
    pub(super) fn suffer(
        &mut self,
        player: Player,
        counters: CounterSet,
        place: Place,
        cause: Hardship,
        loss: impl Fn(Pools) -> Pools,
    ) -> u64 {
        let mut total = 0;
        for counter in (counters & self.armed(player)).iter() {
            let figures = self.troops(player, counter).figures;
            let lost = loss(figures).zip(figures, u32::min);
            self.tell(|game| Event::Suffered {
                place,
                cause,
                casualty: Casualty { face: game.face(player, counter), lost },
            });
            self.set_figures(player, counter, figures.minus(lost));
            total += u64::from(lost.total());
        }
        total
    }
}
