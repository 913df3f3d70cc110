//! Trying out moves without making them.

use super::routes::Manner;
use super::sheet::{Legs, Sheet};
use super::{Foul, Front, Moves, Rulebook};
use crate::scenario::{CounterSet, Domain, Place, Player};

/// Counters, and the index of the route that they are sent along.
pub(crate) type Sending = (CounterSet, usize);

impl Moves<'_> {
    /// What `write` would send, on a copy of the form.
    pub(crate) fn rehearse(&self, write: impl FnOnce(&mut Moves) -> Result<(), Foul>) -> Result<Vec<Sending>, Foul> {
        let (mut legs, mut gate) = (Legs::new(), self.gate.as_deref().cloned());
        let sheet = Sheet::new(self.sheet.legs.is_some().then_some(&mut legs));
        let mut copy = Moves { sheet, gate: gate.as_mut(), ..*self };
        write(&mut copy)?;
        Ok(copy.written())
    }
}

impl Rulebook {
    /// Which of a player's counters could have gone from one box to another, each set with its steps.
    pub fn passages(
        &self,
        player: Player,
        from: Front,
        to: Place,
        battle: bool,
        shipped: bool,
    ) -> Vec<(CounterSet, i32)> {
        let slot = self.scenario.matrix.index(from.place) * self.scenario.sides.len() + player.index();
        let manner = Manner { battle, shipped: shipped && self.has_fleets && from.domain == Domain::Ground };
        let lines = to.line.index() - from.place.line.index();
        let ways = self.routes.out_of(slot, from.domain, manner, self.has_fleets).ways().iter();
        let ways = ways.filter(|way| (way.column, usize::from(way.lines)) == (to.column, lines));
        ways.map(|way| (way.allowed, way.steps.into())).collect()
    }
}
