//! Fight or withdraw.

use super::briefing::Locale;
use super::facts::{Fact, Facts, joined};
use super::grades::Race;
use super::mind::Mind;
use super::weights::{Journal, Topic};
use crate::dice::Dice;
use crate::game::{Front, Glance, Order, Sight};
use std::hint::{cold_path, select_unpredictable};
use wide::f32x4;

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
        let strengths = f32x4::from_array([led * own, sight.apparent_strength(front) + allied, enemy, 0.0]);
        let odds = Facts::odds(strengths, f32x4::splat(enemy / ground.advantage as f32), unit);
        // The worst odds are kept for a stack with no troops.
        let chances = Fact::count(select_unpredictable(own > 0.0, odds.lane(0).value().max(1), 0));
        let levels = Facts::level(strengths, unit);
        let seen = [enemy_counters, 10.0 * enemy_combat, 15.0 * doubt / (enemy_counters + f32::EPSILON), 0.0];
        let seen = Facts::amounts(f32x4::from_array(seen));
        let fortress = ground.fortress.map_or(0, |owner| if sight.enemies().contains(owner) { -5 } else { 5 });
        let met = Fact::of_meetings(sight.meetings(front));

        let Locale { window, key, .. } = self.briefing.locale(front.place);
        let line = sight.panorama(window.first(), front.domain, 0);
        let (others, enemies) = (Facts::odds(line.own, line.enemy, unit), Facts::level(line.enemy, unit));
        let [here, beside, third] = window.roles_from(window.here());
        let facts: [Fact; Topic::Order.facts()] = joined([
            &[chances, odds.lane(1), levels.lane(0), levels.lane(2), seen.lane(0), seen.lane(1), seen.lane(2), met],
            &[Fact::count(counters.len()), Fact::share(sight.own_doubt(front)), window.shape(here)],
            &[*key, Fact::signed(fortress)],
            &[self.briefing.rules(front), self.briefing.shifts[1]],
            &Fact::of_race(race, sight),
            &[others.lane(beside), enemies.lane(beside), others.lane(third), enemies.lane(third)],
        ]);
        let mut cues = self.cues(Topic::Order, &facts, front, chances.value().div_ceil(3));
        if self.is_unusual() {
            cold_path();
            cues = self.exact(cues, *sight, front, enemy_combat.to_bits().into());
            let (fine, coarse, backs) = (chances.value(), chances.value().div_ceil(3), seen.lane(0).value());
            let extras: [(_, &[_]); _] = [
                (front, &[fine, backs]),
                (Front::default(), &[coarse, met.value(), backs / 2]),
                (Front::default(), &[coarse, backs, counters.len()]),
                (front, &[coarse, Fact::signed(race.lead / 4).value(), met.value() / 3]),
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
