//! The measures that a policy and its trainer share.

use crate::game::Sight;
use wide::f32x4;

/// A usual strength for a column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub strength: f32,
}

impl Unit {
    pub fn new(strength: f32) -> Self {
        Unit { strength }
    }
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

/// The race for points, as one player stands in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Race {
    /// Over the best of the enemies, in half points.
    pub lead: i32,
    /// What the player and that other still need for the target, in half points.
    pub needs: [i32; 2],
    /// The lines likely to be played after this one.
    pub lines: i32,
}

impl Race {
    #[inline(always)]
    pub fn of<const PLAIN: bool>(sight: Sight<PLAIN>) -> Self {
        let ([own, rival], lines) = (sight.race(), (sight.turns() - 1 - sight.line().index()) as i32);
        if sight.players() > 2 {
            // Allies score alike, so the lead over them says nothing of how the war is going.
            let best_enemy = sight.enemies().iter().map(|enemy| sight.points(enemy)).max();
            return Race { lead: (own - best_enemy.unwrap_or(rival)).halves(), needs: [i32::MAX; 2], lines };
        }
        let needs = [(sight.target() - own).halves(), (sight.target() - rival).halves()];
        // A leader gains about two thirds of a point a column each turn.
        let to_target = needs[0].min(needs[1]).max(0) as u32 * 3 / (4 * sight.columns() as u32).max(1);
        Race { lead: (own - rival).halves(), needs, lines: lines.min(to_target as i32) }
    }

    /// The same, with the lead over allies too. That is what gifts and loyalty turn on.
    pub fn for_first_place(sight: Sight<false>) -> Self {
        let [own, best] = sight.race();
        Race { lead: (own - best).halves(), ..Race::of(sight) }
    }
}
