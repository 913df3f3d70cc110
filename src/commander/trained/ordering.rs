//! Fight or withdraw.

use super::chart::{Chart, Reading, band, facts};
use super::grades::{KEY_BOX, LAST_MEETING, Level, Race, Ratio, STANCE, whole_up_to};
use super::mind::Mind;
use super::weights::{Journal, Topic};
use crate::dice::Dice;
use crate::game::{Front, Glance, Order, Sight};
use std::hint::{cold_path, select_unpredictable};
use wide::f32x4;

/// In place of a ratio, for a stack with no troops.
const UNARMED: i32 = Ratio::LEAST;
const FINE: &[i32] = &[UNARMED + 1, -20, -12, -8, -5, -3, -1, 1, 2, 4, 7, 12, 20];
const COARSE: &[i32] = &[UNARMED + 1, -8, -3, 2, 7];
const DOUBTS: &[i32] = &[2, 7];
const CROWDS: &[i32] = &[2, 3, 5];
const NEEDS: &[i32] = &[3, 5, 9];

facts! {
    ODDS: Ratio::LEAST, Ratio::MOST;
    APPARENT_ODDS: Ratio::LEAST, Ratio::MOST;
    STRENGTH: 0, Level::MOST;
    ENEMY_COUNTERS: 0, 15;
    /// In tenths of a counter.
    ENEMY_TROOPS: 0, 15;
    /// In tenths of the enemy's counters.
    DOUBT: 0, 15;
    MODIFIER: -2, 2;
    /// None, the player's or the enemy's.
    FORTRESS: 0, 2;
    PURSUIT: 0, 1;
    LEAD: -12, 12;
    TIME: -1, 6;
    OWN_NEED: 0, 9;
    ENEMY_NEED: 0, 9;
    BEFORE: 0, LAST_MEETING;
    EARLIER: 0, LAST_MEETING;
}

pub(super) static CHART: Chart<9, TERMS> = Chart::new(
    super::placing::CHART.end,
    [
        &[ODDS.by(FINE), MODIFIER.by(KEY_BOX), FORTRESS.each()],
        &[ODDS.by(FINE), APPARENT_ODDS.by(Ratio::FINE)],
        &[ODDS.by(FINE), ENEMY_COUNTERS.by(CROWDS), ENEMY_TROOPS.by(&[1, 7, 15]), DOUBT.by(DOUBTS)],
        &[ODDS.by(COARSE), LEAD.by(Race::STANDING), TIME.by(Race::TIME)],
        &[ODDS.by(COARSE), BEFORE.each(), DOUBT.by(DOUBTS)],
        &[ODDS.by(COARSE), OWN_NEED.by(NEEDS), ENEMY_NEED.by(NEEDS), MODIFIER.by(&[1])],
        &[ODDS.by(FINE), STRENGTH.by(Level::FINE), PURSUIT.each()],
        &[ODDS.by(COARSE), BEFORE.by(STANCE), EARLIER.by(STANCE), APPARENT_ODDS.by(Ratio::ROUGH)],
        &[ODDS.by(COARSE)],
    ],
);

impl<J: Journal> Mind<'_, J> {
    #[inline(always)]
    pub(super) fn write_order<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        front: Front,
        dice: &mut Dice,
    ) -> Order {
        let (unit, ground, race) = (self.unit(front.domain), sight.ground(front), Race::of(sight));
        let Glance { own: counters, enemy_counters, enemy_combat, enemy, doubt, allied } = sight.glance_at_box(front);
        let own = sight.quick_strength(counters) + allied;
        let led = [0.95, 1.05][usize::from(counters.meets(sight.kinds()[1]))];
        let ours = f32x4::from_array([led * own, sight.apparent_strength(front) + allied, 0.0, 0.0]);
        let [ratio, apparent, ..] = Ratio::of_each(ours, f32x4::splat(enemy / ground.advantage as f32), unit);
        let odds = select_unpredictable(own > 0.0, ratio.whole(), UNARMED);
        let seen = [enemy_counters, 10.0 * enemy_combat, 10.0 * doubt / (enemy_counters + f32::EPSILON), 0.0];
        let [backs, troops, doubt, _] = whole_up_to(f32x4::from_array(seen), 15.0);
        let fortress = ground.fortress.map_or(0, |owner| 1 + usize::from(sight.enemies().contains(owner)));
        let [before, earlier] = sight.meetings(front);

        let rows = CHART.start
            + CHART.of(ODDS, odds)
            + CHART.of(APPARENT_ODDS, apparent)
            + CHART.of(STRENGTH, Level::new(own, unit))
            + CHART.of(ENEMY_COUNTERS, backs & 15)
            + CHART.of(ENEMY_TROOPS, troops & 15)
            + CHART.of(DOUBT, doubt & 15)
            + CHART.of(MODIFIER, sight.modifier(front.place))
            + CHART.of(FORTRESS, fortress)
            + CHART.of(PURSUIT, sight.rules().pursuit.is_some())
            + CHART.of(LEAD, race.lead)
            + CHART.of(TIME, race.lines)
            + CHART.of(OWN_NEED, race.needs[0])
            + CHART.of(ENEMY_NEED, race.needs[1])
            + CHART.of(BEFORE, before)
            + CHART.of(EARLIER, earlier);
        let mut cues = self.cues(Topic::Order, &CHART, rows, front);
        if self.is_unusual() {
            cold_path();
            let (fine, coarse, backs) = (band(odds, FINE), band(odds, COARSE), backs as usize);
            cues = self.exact(cues, *sight, front, enemy_combat.to_bits().into());
            let extras: [(_, &[_]); _] = [
                (front, &[fine, backs]),
                (Front::default(), &[coarse, before as usize, earlier as usize, band(backs as i32, CROWDS)]),
                (Front::default(), &[coarse, backs, counters.len()]),
                (front, &[coarse, band(race.lead, Race::STANDING), before as usize]),
            ];
            cues = self.extra(cues, &extras);
        }
        let fight = self.weigh(cues, 1, Default::default());
        let (total, lot) = (1.0 + fight.odds[0], dice.fraction());
        let fights = lot * total >= 1.0;
        self.journal.chose(1, total, fights.then_some((0, 0)));
        Order::fight_if(fights)
    }
}
