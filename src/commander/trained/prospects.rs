//! Three columns round a stack, as they will stand once it has moved.

use super::grades::{Level, Ratio, Unit, surpluses, whole_up_to};
use crate::game::{Front, HORIZON, Panorama, Sight, View};
use crate::scenario::{Column, Place};
use wide::f32x4;

/// Each array has a lane for each column.
pub(super) struct Prospects {
    /// The column in lane 0.
    pub first: usize,
    /// With the enemy's strength corrected for the ground.
    pub panorama: Panorama,
    pub ratios: [Ratio; 4],
    /// The same as the enemy is likely to see them.
    pub apparent_ratios: [Ratio; 4],
    pub own: [Level; 4],
    pub enemy: [Level; 4],
    pub surpluses: [i32; 4],
    /// How many counters' worth of the enemy is guesswork, up to 7.
    pub doubts: [i32; 4],
    /// As bits: the lanes where that is much of the enemy, and those where there is any enemy.
    pub in_doubt: u32,
    pub contested: u32,
    unit: Unit,
}

impl Prospects {
    /// The stack's column is in the middle, unless it is at the edge of the matrix.
    #[inline(always)]
    pub fn around<const PLAIN: bool>(sight: Sight<PLAIN>, from: Front, unit: Unit) -> Self {
        let first = from.place.column.index().saturating_sub(1).min(sight.columns().saturating_sub(3));
        let mut panorama = sight.panorama(Column::new(first), from.domain, HORIZON);
        if sight.has_terrain() {
            panorama.enemy /= advantages(*sight, from, first);
        }
        let Panorama { own, apparent, enemy, enemy_counters, doubt, .. } = panorama;
        Prospects {
            first,
            panorama,
            ratios: Ratio::of_each(own, enemy, unit),
            apparent_ratios: Ratio::of_each(apparent, enemy, unit),
            own: Level::of_each(own, unit),
            enemy: Level::of_each(enemy, unit),
            surpluses: surpluses(own, enemy, unit),
            doubts: whole_up_to(doubt, 7.0),
            in_doubt: doubt.simd_gt(enemy_counters * f32x4::splat(0.4)).to_bitmask(),
            contested: enemy_counters.simd_gt(f32x4::ZERO).to_bitmask(),
            unit,
        }
    }

    /// Moves so much strength, true and apparent, from one lane to another.
    #[inline(always)]
    pub fn shift(&mut self, from: usize, to: usize, strength: f32, seeming: f32) {
        let lanes = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
        let only = |lane: usize| lanes.simd_eq(f32x4::splat(lane as i32 as f32)) & f32x4::ONE;
        let (change, Panorama { own, apparent, enemy, .. }) = (only(to) - only(from), &mut self.panorama);
        *own = (*own + change * f32x4::splat(strength)).fast_max(f32x4::ZERO);
        *apparent = (*apparent + change * f32x4::splat(seeming)).fast_max(f32x4::ZERO);
        self.ratios = Ratio::of_each(*own, *enemy, self.unit);
        self.apparent_ratios = Ratio::of_each(*apparent, *enemy, self.unit);
        self.own = Level::of_each(*own, self.unit);
        self.surpluses = surpluses(*own, *enemy, self.unit);
    }
}

/// What the ground is worth in the box that a stack would reach in each of three columns.
#[inline(never)]
fn advantages(view: View, from: Front, first: usize) -> f32x4 {
    let ground = |column: usize| {
        let line = from.place.line.index() + 1 + usize::from(column != from.place.column.index());
        let place = Place::new(line.min(view.turns() - 1), column.min(view.columns() - 1));
        view.ground(Front { place, ..from }).advantage as f32
    };
    f32x4::from_array([ground(first), ground(first + 1), ground(first + 2), 1.0])
}
