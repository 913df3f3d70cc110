//! Tables of the legal placements and moves [3.1, 3.2.1, 3.2.2.4, 5.6, 5.8.1, 5.9, 8].

use super::marching::Recovery;
use super::rulebook::Roster;
use crate::scenario::{
    BATTLE_REACH, Column, CounterSet, Domain, Force, Matrix, Place, Player, Scenario, Side, Surface,
};
use crate::sorting::Arrange;
use std::sync::Arc;

/// A way out of a box, on whatever line that is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Way {
    pub allowed: CounterSet,
    pub column: Column,
    /// Lines down; for a placement, down from the first.
    pub lines: u8,
    /// 1 for the usual distance, more beyond it, and 0 or less short of it.
    pub steps: i8,
    /// Whether it puts troops on water, and so needs a fleet there.
    pub boards: bool,
    /// From [`Exit::base`] to the slot that it leads to.
    pub offset: u16,
    /// What a counter with figures gets back by it.
    pub recovery: Recovery,
}

impl Way {
    /// Whether it is a forced march, a voyage or an embarkation.
    #[inline(always)]
    pub fn is_eventful(&self) -> bool {
        self.steps < 1 || self.boards
    }

    #[inline(always)]
    pub fn leads_from(&self, line: usize) -> Place {
        Place::new(line + usize::from(self.lines), self.column.index())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Manner {
    pub battle: bool,
    pub shipped: bool,
}

/// An ordinary move seldom has more routes than this, and then whole stacks move at once.
pub(super) const NEAR: usize = 3;

/// All the routes of a move that lead to one column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heading {
    /// The counters that may take at least one.
    pub able: CounterSet,
    /// How far down the usual one goes.
    pub lines: u8,
    /// The fewest steps and the most.
    pub steps: [i8; 2],
    /// For 1 to 4 steps, a route that has them, or an index past the last.
    pub routes: [u16; 4],
    /// Whether whoever may take the usual one may take them all, and nobody else any.
    pub(super) is_uniform: bool,
}

impl Heading {
    pub(super) const CLOSED: Heading =
        Heading { able: CounterSet::EMPTY, lines: 0, steps: [1; 2], routes: [u16::MAX; 4], is_uniform: true };

    /// `allowed` gives the counters that may take each of the ways.
    pub(super) fn new(ways: &[Way], column: usize, allowed: impl Fn(usize) -> CounterSet) -> Self {
        let mut heading = Heading::CLOSED;
        for (route, way) in ways.iter().enumerate().rev().filter(|(_, way)| way.column.index() == column) {
            let allowed = allowed(route);
            if !allowed.is_empty() {
                heading.is_uniform &= !way.boards && (heading.able.is_empty() || heading.able == allowed);
                heading.able |= allowed;
                heading.steps = [heading.steps[0].min(way.steps), heading.steps[1].max(way.steps)];
                if way.steps >= 1 || heading.lines == 0 {
                    heading.lines = way.lines;
                }
                if let Some(by_steps) = heading.routes.get_mut((way.steps - 1) as usize) {
                    *by_steps = route as u16;
                }
            }
        }
        // Near the last line, only a forced march may fit.
        heading.is_uniform &= heading.able.is_empty() || heading.routes[0] != u16::MAX;
        heading
    }
}

/// One player's ways out of one box in one manner, or onto the matrix.
pub(super) struct Exit {
    /// Those that end on the matrix, in order of lines. Most lines share theirs.
    ways: Arc<[Way]>,
    /// The slots that the first ways lead to, and for any that it lacks, some slot.
    pub near: [usize; NEAR],
    /// Whether each of those is in another column.
    pub shifts: [bool; NEAR],
    /// As bits, the ways to another column that take no rest.
    pub prompt_shifts: u128,
    /// The slot that ways count from.
    pub base: usize,
    /// The counters that may take every one of the ways.
    pub unrestricted: CounterSet,
    /// Whether its ways are all among the near ones, and do nothing to a counter but move it.
    pub is_simple: bool,
    /// Whether any of its ways [is eventful](Way::is_eventful).
    pub is_eventful: bool,
    /// To the left, straight on, and to the right.
    pub headings: [Heading; 3],
}

impl Exit {
    fn new(ways: &Arc<[Way]>, from: Place, battle: bool, scenario: &Scenario, player: Player) -> Self {
        let (line, column) = (from.line.index(), from.column.index());
        let fitting = ways.partition_point(|way| line + usize::from(way.lines) < scenario.matrix.turns);
        let (open, base) = (&ways[..fitting], line * scenario.matrix.width() * scenario.sides.len() + player.index());
        let is_prompt_shift = |(_, way): &(u32, &Way)| way.column != from.column && way.steps <= 1;
        let is_eventful = open.iter().any(Way::is_eventful);
        Exit {
            prompt_shifts: (0..u128::BITS).zip(open).filter(is_prompt_shift).map(|(route, _)| 1 << route).sum(),
            near: std::array::from_fn(|route| base + open.get(route).map_or(0, |way| way.offset.into())),
            shifts: std::array::from_fn(|route| open.get(route).is_some_and(|way| way.column != from.column)),
            unrestricted: open.iter().fold(CounterSet::ALL, |all, way| all & way.allowed),
            is_simple: !battle && fitting <= NEAR && !is_eventful,
            is_eventful,
            headings: [0, 1, 2]
                .map(|side| Heading::new(open, (column + side).wrapping_sub(1), |way| open[way].allowed)),
            ways: if fitting == ways.len() { Arc::clone(ways) } else { open.into() },
            base,
        }
    }

    #[inline(always)]
    pub fn ways(&self) -> &[Way] {
        &self.ways
    }
}

/// Every player's exits.
pub(super) struct Routes {
    /// By player.
    set_up: Vec<Exit>,
    /// By slot, and then by [`Routes::kind`] as far as the scenario needs.
    moves: Vec<Exit>,
}

impl Routes {
    pub fn new(scenario: &Scenario, rosters: &[Roster], has_fleets: bool) -> Self {
        let (matrix, players) = (&scenario.matrix, scenario.sides.len());
        let ordered = |mut ways: Vec<Way>| -> Arc<[Way]> {
            ways.arrange_by_key(|way| (way.lines, way.column, way.steps));
            for way in &mut ways {
                way.offset = ((usize::from(way.lines) * matrix.width() + way.column.index()) * players) as u16;
                way.recovery = Recovery::new(scenario.rules.recovery, way.steps.into());
            }
            ways.into()
        };
        let mut line = Vec::new();
        for column in (0..matrix.width()).map(Column::new) {
            for (player, roster) in scenario.players().zip(rosters) {
                for kind in 0..Routes::kinds(has_fleets) {
                    let domain = if kind & 4 == 0 { Domain::Ground } else { Domain::Naval };
                    let manner = Manner { battle: kind & 1 != 0, shipped: kind & 2 != 0 };
                    let ways = ways_out(matrix, scenario.side(player), roster.marchers, column, domain, manner);
                    line.push((player, column, manner, ordered(ways)));
                }
            }
        }
        let exits = |from| {
            line.iter().map(move |(player, column, manner, ways)| {
                Exit::new(ways, Place::new(from, column.index()), manner.battle, scenario, *player)
            })
        };
        let entry = |player| {
            Exit::new(&ordered(placements(matrix, scenario.side(player))), Place::default(), false, scenario, player)
        };
        Routes { set_up: scenario.players().map(entry).collect(), moves: (0..matrix.turns).flat_map(exits).collect() }
    }

    #[inline(always)]
    fn kinds(has_fleets: bool) -> usize {
        if has_fleets { 6 } else { 2 }
    }

    /// Fleets are never shipped, so the last two kinds don't arise.
    #[inline(always)]
    fn kind(domain: Domain, manner: Manner) -> usize {
        (domain as usize) << 2 | usize::from(manner.shipped) << 1 | usize::from(manner.battle)
    }

    #[inline(always)]
    pub fn onto_matrix(&self, player: Player) -> &Exit {
        &self.set_up[player.index()]
    }

    #[inline(always)]
    pub fn out_of(&self, slot: usize, domain: Domain, manner: Manner, has_fleets: bool) -> &Exit {
        &self.moves[slot * Routes::kinds(has_fleets) + Routes::kind(domain, manner)]
    }
}

fn placements(matrix: &Matrix, side: &Side) -> Vec<Way> {
    let ways = matrix.places().map(|place| Way {
        allowed: side.may_start_in(matrix, place.column) & side.counters_where(|force| force.arrives == place.line),
        column: place.column,
        lines: place.line.index() as u8,
        steps: 1,
        boards: false,
        offset: 0,
        recovery: Recovery::NONE,
    });
    ways.filter(|way| !way.allowed.is_empty()).collect()
}

fn ways_out(
    matrix: &Matrix,
    side: &Side,
    marchers: CounterSet,
    from: Column,
    domain: Domain,
    manner: Manner,
) -> Vec<Way> {
    let on_water = |column| domain == Domain::Ground && matrix.surface(column) == Surface::Water;
    let mut ways: Vec<Way> = Vec::new();
    for counter in side.counter_ids().filter(|&counter| side.force_of(counter).domain == domain) {
        let force: &Force = side.force_of(counter);
        let nation = &side.nations[force.nation];
        for to in (from.index().saturating_sub(1)..matrix.width().min(from.index() + 2)).map(Column::new) {
            let boards = to != from && on_water(to) && !on_water(from) && nation.columns[to.index()];
            if to != from && !boards && !side.may_stand(force, matrix, to) {
                continue;
            }
            let usual = if to == from { 1 } else { nation.shift[to.min(from).index()] };
            let overland = domain == Domain::Ground && !on_water(from) && !on_water(to);
            let least = if overland && (manner.shipped || marchers.contains(counter)) { 1 } else { usual };
            let most = usual + if manner.battle { BATTLE_REACH } else { 0 };
            for lines in least..=most.min(matrix.turns - 1) {
                let (lines, steps) = (lines as u8, lines as i8 - usual as i8 + 1);
                match ways.iter_mut().find(|way| (way.column, way.lines, way.steps) == (to, lines, steps)) {
                    Some(way) => way.allowed |= CounterSet::of(counter),
                    None => ways.push(Way {
                        allowed: CounterSet::of(counter),
                        column: to,
                        lines,
                        steps,
                        boards,
                        offset: 0,
                        recovery: Recovery::NONE,
                    }),
                }
            }
        }
    }
    ways
}
