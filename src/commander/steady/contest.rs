//! What a box is worth to the player, in points a turn, with so much strength in it.

use super::Steady;
use super::ignored::Rule;
use super::stakes::Stake;
use crate::game::{Front, Glance, View};
use wide::f32x4;

/// How strongly a stack that has never been seen is suspected of being all phonies.
const SUSPICION: f32 = 0.06;
/// The share of an unseen stack's likely troops that is written off once it has been seen to withdraw.
const SHYNESS: f32 = 0.65;
/// The share of a battle's points, beyond a withdrawal's, that the stronger side gets; the weaker seldom stands.
const OVERKILL: f32 = 0.08;
/// A fight is close between these odds.
const LOSING: f32 = 0.8;
const WINNING: f32 = 1.6;
/// A box is worth fighting for if a win there brings this many points.
const WORTHWHILE: f32 = 0.9;

/// The enemy and the ground in one box, or down one column.
pub(super) struct Contest {
    pub stake: Stake,
    pub opposed: bool,
    /// The chance that the enemy has troops there.
    pub armed: f32,
    /// Their strength if so, after the ground.
    pub enemy: f32,
}

impl Contest {
    /// Whether the fight is so close, and so worth winning, that no troops can be spared from it.
    #[inline(always)]
    pub fn is_close(&self, strength: f32) -> bool {
        (LOSING * self.enemy < strength) & (strength < WINNING * self.enemy) & (self.stake.win >= WORTHWHILE)
    }

    /// The player's points less the enemy's, from a battle.
    #[inline(always)]
    pub fn battle(&self, strength: f32) -> f32 {
        let (lead, most) = ((strength - self.enemy) / (strength + self.enemy), self.stake.win + self.stake.rout);
        f32x4::splat(lead * self.stake.slope).fast_min(most.into()).fast_max((-most).into()).to_array()[0]
    }

    /// The same from a turn in which both sides give good orders, for four strengths at once. With none, the player
    /// still has a phony there.
    #[inline(always)]
    pub fn worth(&self, strength: f32x4) -> f32x4 {
        let Stake { win, rout, slope, unopposed, unarmed } = self.stake;
        let has_troops = strength.simd_gt(f32x4::ZERO);
        if !self.opposed {
            return has_troops.select(unopposed.into(), unarmed.into());
        }
        let battle = (strength - self.enemy) / (strength + self.enemy) * slope;
        let beyond_a_win = (battle - win).fast_min(rout.into()).fast_max((-2.0 * win).into());
        let with_troops = beyond_a_win.fast_min(beyond_a_win * OVERKILL) * self.armed + win;
        has_troops.select(with_troops, (-self.armed * win).into())
    }
}

impl Steady {
    /// The enemy is `shy` if it withdrew from the last box in the column. `advantage` is what the ground multiplies the
    /// player's strength by.
    #[inline(always)]
    pub(super) fn contest(&self, front: Front, shy: bool, seen: Glance, stake: Stake, advantage: f32) -> Contest {
        let shyness = f32::from(shy) * SHYNESS;
        let strength = seen.enemy * (1.0 - shyness * seen.doubt / (seen.enemy_counters + f32::EPSILON));
        let counter = self.briefings[front.domain as usize].enemy_counter;
        let if_armed = strength + SUSPICION * counter * seen.doubt + f32::EPSILON;
        Contest { stake, opposed: seen.enemy_counters > 0.0, armed: strength / if_armed, enemy: if_armed / advantage }
    }

    /// What the ground multiplies the player's strength by, on average over some fronts.
    #[inline(always)]
    pub(super) fn advantage(&self, view: &View, fronts: impl ExactSizeIterator<Item = Front>) -> f32 {
        match fronts.len() {
            count @ 1.. if self.has_terrain => fronts.map(|at| self.ground(*view, at)).sum::<f32>() / count as f32,
            _ => 1.0,
        }
    }

    #[inline(never)]
    fn ground(&self, view: View, front: Front) -> f32 {
        let ground = view.ground(front);
        let heeded = self.heeds(Rule::Terrain) && (ground.seen || self.heeds(Rule::HomeTerritory));
        let walls = match ground.fortress {
            Some(owner) if view.enemies().contains(owner) => 1.0 / self.feel.fortress,
            Some(_) => self.feel.fortress,
            None => 1.0,
        };
        walls * if heeded { ground.advantage as f32 } else { 1.0 }
    }
}
