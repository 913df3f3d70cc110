//! What makes a placement or move legal besides the route tables: supply and political limits [5.2.2], and
//! fleets to cross water on [5.9.2].

use super::routes::Way;
use super::{Front, Game};
use crate::scenario::{
    Allocation, Column, CounterId, CounterSet, Domain, MAX_COLUMNS, MAX_COUNTERS, Place, Player, Surface,
};

#[derive(Clone)]
pub(super) struct Gate {
    /// For each column, the counters that may go there next.
    open: [CounterSet; MAX_COLUMNS],
    keeper: Keeper,
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant)] // It lasts for one decision.
enum Keeper {
    SetUp(Allocation),
    Move(Room),
}

/// Each pair is for all counters, then for combat counters.
#[derive(Clone)]
struct Room {
    from: Column,
    afloat: bool,
    combat: CounterSet,
    may_leave: [usize; 2],
    may_enter: [[usize; 2]; MAX_COLUMNS],
    /// For each column, the numbers of lines down at which a friendly fleet waits, as bits.
    fleets: [u64; MAX_COLUMNS],
}

impl Gate {
    pub fn for_set_up(allocation: Allocation) -> Gate {
        Gate { open: allocation.openings(), keeper: Keeper::SetUp(allocation) }
    }

    pub fn allocation(&self) -> Option<Allocation> {
        match self.keeper {
            Keeper::SetUp(allocation) => Some(allocation),
            Keeper::Move(_) => None,
        }
    }

    pub fn lets_through(&self, way: &Way) -> CounterSet {
        match &self.keeper {
            Keeper::Move(room) if way.boards && room.fleets[way.column.index()] >> way.lines & 1 == 0 => {
                CounterSet::EMPTY
            }
            _ => self.open[way.column.index()],
        }
    }

    /// Whether a limit keeps any of these counters from a shift that they could otherwise make.
    pub fn bars(&self, counters: CounterSet, ways: &[Way]) -> bool {
        let Keeper::Move(room) = &self.keeper else { return false };
        let mut shifts = ways.iter().filter(|way| way.column != room.from);
        shifts.any(|way| (way.allowed - self.open[way.column.index()]).meets(counters))
    }

    /// Lets counters through, lowest first, as far as there is room, and returns those. Any one of them may go next.
    pub fn pass(&mut self, counters: CounterSet, way: &Way, ways: &[Way]) -> CounterSet {
        match &mut self.keeper {
            Keeper::SetUp(allocation) => {
                let placed = counters.iter().filter(|&counter| allocation.place(counter, way.column)).collect();
                self.open = allocation.openings();
                placed
            }
            Keeper::Move(room) if way.column != room.from => {
                let shifted = counters.iter().filter(|&counter| room.admit(counter, way.column)).collect();
                self.open = room.openings(ways);
                shifted
            }
            Keeper::Move(_) => counters,
        }
    }
}

impl Room {
    /// The counters for which there is room to shift to a column.
    fn opening(&self, to: usize) -> CounterSet {
        match [0, 1].map(|pool| self.may_enter[to][pool].min(self.may_leave[pool])) {
            [0, _] => CounterSet::EMPTY,
            [_, 0] => CounterSet::ALL - self.combat,
            _ => CounterSet::ALL,
        }
    }

    fn admit(&mut self, counter: CounterId, to: Column) -> bool {
        let has_room = self.opening(to.index()).contains(counter);
        if has_room {
            self.shift(CounterSet::of(counter), to);
        }
        has_room
    }

    fn shift(&mut self, counters: CounterSet, to: Column) {
        for (pool, moved) in [counters.len(), (counters & self.combat).len()].into_iter().enumerate() {
            self.may_leave[pool] = self.may_leave[pool].saturating_sub(moved);
            self.may_enter[to.index()][pool] = self.may_enter[to.index()][pool].saturating_sub(moved);
        }
    }

    fn openings(&self, ways: &[Way]) -> [CounterSet; MAX_COLUMNS] {
        let (mut open, here) = ([CounterSet::EMPTY; MAX_COLUMNS], self.from.index());
        for to in [here.wrapping_sub(1), here + 1].into_iter().filter(|&to| to < MAX_COLUMNS) {
            open[to] = self.opening(to);
        }
        // Troops afloat must land if they can.
        let shores = ways.iter().filter(|way| self.afloat && way.column != self.from);
        open[here] = shores.fold(CounterSet::ALL, |stay, way| stay - (way.allowed & open[way.column.index()]));
        open
    }
}

impl Game<'_> {
    /// The gate for a player's moves out of a box, counting those that it has decided but not yet made.
    pub(super) fn gate_for(&self, player: Player, from: Front, ways: &[Way]) -> Gate {
        let (column, combat) = (from.place.column, self.book.roster(player).combat);
        let mut room = Room {
            from: column,
            afloat: from.domain == Domain::Ground && self.matrix().surface(column) == Surface::Water,
            combat,
            may_leave: [MAX_COUNTERS; 2],
            may_enter: [[MAX_COUNTERS; 2]; MAX_COLUMNS],
            fleets: [0; MAX_COLUMNS],
        };
        for limit in &self.book.scenario.side(player).limits {
            let there = self.counters_in_column(player, limit.column);
            let (pool, there) = if limit.combat_only { (1, (there & combat).len()) } else { (0, there.len()) };
            room.may_enter[limit.column.index()][pool] = limit.most.saturating_sub(there);
            if limit.column == column && limit.least > 0 {
                room.may_leave[pool] = there.saturating_sub(limit.least);
            }
        }
        for (_, leg) in self.queued.iter().filter(|(mover, leg)| *mover == player && ways[leg.way].column != column) {
            room.shift(leg.counters, ways[leg.way].column);
        }
        for way in ways.iter().filter(|way| way.boards) {
            let to = Place::new(self.line.index() + usize::from(way.lines), way.column.index());
            room.fleets[way.column.index()] |= u64::from(self.has_transport(player, to)) << way.lines;
        }
        Gate { open: room.openings(ways), keeper: Keeper::Move(room) }
    }

    pub(super) fn counters_in_column(&self, player: Player, column: Column) -> CounterSet {
        let (here, stride) = (Place { line: self.line, column }, self.matrix().width() * self.player_count());
        let below = self.board[self.slot(here, player) + stride..].iter().step_by(stride);
        below.fold(self.counters_in(here, player), |all, &counters| all | counters)
    }
}
