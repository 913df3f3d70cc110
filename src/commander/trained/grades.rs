//! Quantities as small whole numbers, which is how a policy sees them, and their usual bands.

use super::chart::{Reading, band};
use crate::game::{Meeting, Sight};
use wide::f32x4;

/// One strength against another, in eighths of a doubling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio(u32);

impl Ratio {
    pub const LEAST: i32 = -32;
    pub const MOST: i32 = 31;
    pub const EVEN: Ratio = Ratio(32);
    pub const FINE: &[i32] = &[-20, -12, -8, -5, -3, -1, 1, 2, 4, 7, 12, 20];
    pub const COARSE: &[i32] = &[-8, -3, 2, 7];
    pub const ROUGH: &[i32] = &[-3, 2];

    /// `unit` is a usual strength for a column. A little of it on each side keeps empty boxes finite.
    #[inline(always)]
    pub fn new(own: f32, enemy: f32, unit: Unit) -> Self {
        Ratio::of_each(f32x4::splat(own), f32x4::splat(enemy), unit)[0]
    }

    #[inline(always)]
    pub fn of_each(own: f32x4, enemy: f32x4, unit: Unit) -> [Self; 4] {
        let little = f32x4::splat(unit.little);
        let ratios = ((own + little) / (enemy + little)).fast_max(f32x4::splat(0.125)).fast_min(f32x4::splat(8.0));
        ratios.to_array().map(|ratio| Ratio((ratio.to_bits() - 0.0625f32.to_bits()) >> 20))
    }

    #[inline(always)]
    pub fn eighths(self) -> i32 {
        (self.0 % 64) as i32 + Ratio::LEAST
    }

    #[inline(always)]
    pub fn band(self, edges: &[i32]) -> usize {
        band(self.whole(), edges)
    }
}

impl Reading for Ratio {
    #[inline(always)]
    fn whole(self) -> i32 {
        self.eighths()
    }
}

/// A usual strength for a column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub strength: f32,
    little: f32,
    sixteenths: f32,
}

impl Unit {
    pub fn new(strength: f32) -> Self {
        Unit { strength, little: 0.02 * strength, sixteenths: 16.0 / strength }
    }
}

/// A strength in sixteenths of a column's worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level(i32);

impl Level {
    pub const MOST: i32 = 31;
    pub const FINE: &[i32] = &[1, 5, 9, 13, 18, 23, 30];
    pub const COARSE: &[i32] = &[1, 7, 15, 23];

    #[inline(always)]
    pub fn of_each(strengths: f32x4, unit: Unit) -> [Self; 4] {
        whole_up_to(strengths * f32x4::splat(unit.sixteenths) + f32x4::splat(0.5), 31.0).map(Level)
    }

    #[inline(always)]
    pub fn new(strength: f32, unit: Unit) -> Self {
        Level::of_each(f32x4::splat(strength), unit)[0]
    }
}

impl Reading for Level {
    #[inline(always)]
    fn whole(self) -> i32 {
        self.0 & Level::MOST
    }
}

/// What is over or short, in quarters of a column's worth, with 6 for neither.
#[inline(always)]
pub(super) fn surpluses(own: f32x4, enemy: f32x4, unit: Unit) -> [i32; 4] {
    whole_up_to((own - enemy) * f32x4::splat(0.25 * unit.sixteenths) + f32x4::splat(6.5), 12.0)
}

#[inline(always)]
pub(super) fn whole_up_to(amounts: f32x4, most: f32) -> [i32; 4] {
    amounts.fast_max(f32x4::ZERO).fast_min(f32x4::splat(most)).fast_trunc_int().to_array()
}

/// An amount that isn't negative, rounded down. It is quicker than `as`, which must see to every float.
#[inline(always)]
pub(crate) fn whole(amount: f32) -> i32 {
    whole_up_to(f32x4::splat(amount), 1e6)[0]
}

pub(super) const KEY_BOX: &[i32] = &[-1, 0, 1, 2];

pub(super) const LAST_MEETING: i32 = Meeting::CalledBluff as i32;
/// What a meeting showed of the enemy: nothing, its troops, that it would stand, or its weakness.
pub(super) const STANCE: &[i32] = &[Meeting::Drew as i32, Meeting::Withdrew as i32, Meeting::BothWithdrew as i32];

/// The race for points, as one player stands in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Race {
    /// Over the best of the others, in half points.
    pub lead: i32,
    /// What the player and that other still need for the target, in half points.
    pub needs: [i32; 2],
    /// The lines likely to be played after this one.
    pub lines: i32,
}

impl Race {
    pub const STANDING: &[i32] = &[-11, -5, -1, 2, 6, 12];
    pub const TIME: &[i32] = &[0, 1, 2, 3, 4, 6];

    #[inline(always)]
    pub fn of<const PLAIN: bool>(sight: Sight<PLAIN>) -> Self {
        let ([own, rival], lines) = (sight.race(), (sight.turns() - 1 - sight.line().index()) as i32);
        let lead = (own - rival).halves();
        if sight.players() > 2 {
            return Race { lead, needs: [i32::MAX; 2], lines };
        }
        let needs = [(sight.target() - own).halves(), (sight.target() - rival).halves()];
        // A leader gains about two thirds of a point a column each turn.
        let to_target = needs[0].min(needs[1]).max(0) as u32 * 3 / (4 * sight.columns() as u32).max(1);
        Race { lead, needs, lines: lines.min(to_target as i32) }
    }
}
