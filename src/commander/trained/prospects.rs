//! Three columns round a stack, as they will stand over the next lines once it has moved.

use super::briefing::{Briefing, Locale};
use super::facts::{Fact, Facts, Quartets, joined};
use super::grades::Unit;
use super::window::Window;
use crate::game::{Front, Sight, View};
use crate::scenario::{CounterSet, Place};
use wide::f32x4;

/// Each triple is for the next line, the one after, and the horizon, if whoever has yet to move goes straight on.
pub(super) struct Prospects<'a> {
    pub window: &'a Window,
    own: [f32x4; 3],
    /// Corrected for the ground.
    enemy: [f32x4; 3],
    /// What the enemy is likely to take the player's strength for: on this line, and up to the horizon.
    apparent: [f32x4; 2],
    /// The player's counters: for the next line, and up to the horizon.
    counters: [[CounterSet; 3]; 2],
    /// As bits, the lanes that the enemy can hold on the next line.
    opposed: u32,
    generals: CounterSet,
    unit: Unit,
    /// The first two change as parties are detached.
    facts: [Quartets; 4],
}

impl<'a> Prospects<'a> {
    #[inline(always)]
    pub fn around<const PLAIN: bool>(sight: Sight<PLAIN>, from: Front, briefing: &'a Briefing) -> Self {
        let (Locale { window, keys, .. }, unit) = (briefing.locale(from.place), briefing.units[from.domain as usize]);
        let first = window.first().index();
        let ground = if sight.has_terrain() { advantages(*sight, from, first) } else { f32x4::ONE };
        let [now, next, second, all] = sight.panoramas(window.first(), from.domain);
        let enemy = [next.enemy / ground, second.enemy / ground, all.enemy / ground];
        let place = |lane| Place::new(from.place.line.index(), first + lane);
        let strengths = Quartets::new([
            Facts::level(now.enemy, unit),
            Facts::level(enemy[0], unit),
            Facts::level(enemy[2], unit),
            Facts::amounts(all.enemy_counters),
        ]);
        let omens = Quartets::new([
            Facts::amounts(all.doubt * 1.5),
            Facts::each(|lane| Fact::of_meetings(sight.meetings(Front { place: place(lane), ..from }))),
            keys[0],
            keys[1],
        ]);
        let mut prospects = Prospects {
            window,
            own: [next.own, second.own, all.own],
            enemy,
            apparent: [now.apparent, all.apparent],
            counters: [next.counters, all.counters],
            opposed: next.enemy_counters.simd_gt(f32x4::ZERO).to_bitmask(),
            generals: sight.kinds()[1],
            unit,
            facts: [Quartets::default(), Quartets::default(), strengths, omens],
        };
        prospects.take_stock(sight);
        prospects
    }

    /// Sends a party from one lane to another, so many lines down. `seeming` is its apparent strength.
    #[inline(always)]
    pub fn shift<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        party: CounterSet,
        [from, to]: [usize; 2],
        lines: usize,
        seeming: f32,
    ) {
        let lanes = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
        let only = |lane: usize| lanes.simd_eq(f32x4::splat(lane as i32 as f32)) & f32x4::ONE;
        let moved = |amounts: &mut f32x4, amount: f32, arrives: bool| {
            *amounts = (*amounts + (only(to) * f32::from(arrives) - only(from)) * amount).fast_max(f32x4::ZERO);
        };
        let strength = sight.quick_strength(party);
        moved(&mut self.own[0], strength, lines <= 1);
        moved(&mut self.own[1], strength, lines <= 2);
        moved(&mut self.own[2], strength, true);
        moved(&mut self.apparent[0], seeming, false);
        moved(&mut self.apparent[1], seeming, true);
        for (counters, arrives) in self.counters.iter_mut().zip([lines <= 1, true]) {
            counters[from] -= party;
            counters[to] |= if arrives { party } else { CounterSet::EMPTY };
        }
        self.take_stock(sight);
    }

    #[inline(always)]
    fn take_stock<const PLAIN: bool>(&mut self, sight: Sight<PLAIN>) {
        let (own, enemy, unit) = (self.own, self.enemy, self.unit);
        self.facts[0] = Quartets::new([
            Facts::odds(own[2], enemy[2], unit),
            Facts::odds(own[0], enemy[0], unit),
            Facts::odds(own[1], enemy[1], unit),
            Facts::odds(self.apparent[1], enemy[2], unit),
        ]);
        let presence = |lane: usize| {
            let (next, all) = (sight.narrow(self.counters[0][lane]), sight.narrow(self.counters[1][lane]));
            Fact::flags([!next.is_empty(), !all.is_empty(), self.opposed >> lane & 1 == 1, all.meets(self.generals)])
        };
        self.facts[1] = Quartets::new([
            Facts::level(self.apparent[0], unit),
            Facts::level(own[0], unit),
            Facts::level(own[2], unit),
            Facts::each(presence),
        ]);
    }

    /// All that is known of one lane.
    #[inline(always)]
    pub fn of(&self, lane: usize) -> [Fact; 16] {
        let [odds, own, enemy, omens] = &self.facts;
        joined([&odds.lane(lane), &own.lane(lane), &enemy.lane(lane), &omens.lane(lane)])
    }

    /// Up to the horizon, as are the next two.
    #[inline(always)]
    pub fn odds(&self, lane: usize) -> Fact {
        self.facts[0].lane(lane)[0]
    }

    #[inline(always)]
    pub fn enemy_counters(&self, lane: usize) -> Fact {
        self.facts[2].lane(lane)[3]
    }

    #[inline(always)]
    pub fn counters(&self, lane: usize) -> CounterSet {
        self.counters[1][lane]
    }
}

/// What the ground is worth in the box that a stack would reach in each of three columns.
#[inline(never)]
fn advantages(view: View, from: Front, first: usize) -> f32x4 {
    let ground = |column: usize| {
        let (here, shifts) = (from.place.column.index(), &view.side().nations[0].shift);
        let gap = if column < here { here - 1 } else { here };
        let line = from.place.line.index() + if column == here { 1 } else { shifts.get(gap).copied().unwrap_or(1) };
        let place = Place::new(line.min(view.turns() - 1), column.min(view.columns() - 1));
        view.ground(Front { place, ..from }).advantage as f32
    };
    f32x4::from_array([ground(first), ground(first + 1), ground(first + 2), 1.0])
}
