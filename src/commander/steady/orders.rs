//! Fight or withdraw.

use super::Steady;
use crate::dice::Dice;
use crate::game::{Front, Order, Sight};
use crate::scenario::Points;
use std::hint::select_unpredictable;

/// The chance that an enemy with troops stands, and the same if it withdrew last time.
const STANDS: f32 = 0.95;
const STANDS_AFTER_ALL: f32 = 0.7;
/// What the troops lost in a defeat are worth, as a share of the points that it gives away.
const ATTRITION: f32 = 1.0;
/// The most that a whim adds to or takes from the case for fighting, in points.
const ORDER_WHIM: f32 = 0.15;
/// What each point by which the player trails adds to that case, near the end.
const NERVE: f32 = 0.04;
/// The end is near with fewer turns than this left, or with a side within so many points of the target.
const LAST_TURNS: usize = 3;
const LAST_POINTS: i32 = 5;

impl Steady {
    #[inline(always)]
    pub(super) fn write_order<const PLAIN: bool>(&self, view: Sight<PLAIN>, front: Front, dice: &mut Dice) -> Order {
        let front = view.grounded(front);
        let (seen, shy, stake) =
            (view.glance_at_box(front), view.meetings(front)[0].enemy_gave_way(), self.stakes.at(front.place));
        let contest = self.contest(front, shy, seen, stake, self.advantage(&view, std::iter::once(front)));
        let (strength, turns_left) =
            (view.quick_strength(seen.own) + seen.allied, view.turns() - 1 - view.line().index());

        // Each case is the points that fighting gains over withdrawing.
        let stands = contest.armed * [STANDS, STANDS_AFTER_ALL][usize::from(shy)];
        let attrition = f32::from(turns_left > 1) * ATTRITION;
        let for_battle = stake.win + stands * contest.battle(strength) * (1.0 + attrition);
        let for_bluff = (1.0 - stands) * stake.win - stands * stake.rout;
        if self.may_be_exposed && strength == 0.0 && view.is_exposed(front) {
            return Order::fight_if(contest.armed == 0.0);
        }
        let case = f32::from_bits(select_unpredictable(strength > 0.0, for_battle.to_bits(), for_bluff.to_bits()));
        Order::fight_if(case + ORDER_WHIM * (2.0 * dice.fraction() - 1.0) + urgency(view, stake.win, turns_left) > 0.0)
    }
}

/// A side that is losing must gamble, and one that is winning need not. None gives away the winning point.
#[inline(always)]
fn urgency<const PLAIN: bool>(view: Sight<PLAIN>, withdrawal: f32, turns_left: usize) -> f32 {
    const DESPERATION: f32 = 10_000.0;
    let [own, theirs] = view.race().map(Points::halves);
    // With more sides there is no target.
    let target = if view.players() > 2 { i32::MAX } else { view.target().halves() };
    let fatal = (theirs.max(target).max(own + 1) - theirs) as f32 <= 2.0 * withdrawal;
    let ending = (turns_left < LAST_TURNS) | (own.max(theirs) + 2 * LAST_POINTS >= target);
    let behind = select_unpredictable(ending, (theirs - own).clamp(-12, 12), 0);
    NERVE / 2.0 * behind as f32 + f32::from_bits(select_unpredictable(fatal, DESPERATION.to_bits(), 0))
}
