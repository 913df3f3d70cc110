//! What the judge's network is told of a two-sided campaign as a turn begins: both armies as they are, and as they seem.

use crate::commander::trained::grades::{Race, Unit};
use crate::commander::trained::{Briefing, Fact, Facts, Quartets, joined};
use crate::game::{Front, Panorama, Sight};
use crate::scenario::Place;
use wide::f32x4;

const COLUMN_FACTS: usize = 24;
pub(super) const BOARD_FACTS: usize = 3 * COLUMN_FACTS + 8;
pub(super) const RACE_FACTS: usize = 5;

#[derive(Clone, Default)]
pub(super) struct Situation {
    /// Each is of three adjacent columns in one domain. Together they cover the matrix.
    pub windows: Vec<[Fact; BOARD_FACTS]>,
    pub race: [Fact; RACE_FACTS],
}

impl Situation {
    /// `sights` are the player's and the enemy's.
    #[inline(always)]
    pub fn observe<const PLAIN: bool>(&mut self, sights: [Sight<PLAIN>; 2], briefing: &Briefing) {
        let [sight, _] = sights;
        self.race = Fact::of_race(Race::of(sight), sight);
        self.windows.clear();
        for &domain in sight.domains() {
            for first in (0..sight.columns()).step_by(3) {
                let place = Place::new(sight.line().index(), (first + 1).min(sight.columns() - 1));
                self.windows.push(window_round(sight.grounded(Front { place, domain }), sights, briefing));
            }
        }
    }
}

#[inline(always)]
fn window_round<const PLAIN: bool>(
    front: Front,
    sights: [Sight<PLAIN>; 2],
    briefing: &Briefing,
) -> [Fact; BOARD_FACTS] {
    let ([sight, rival], locale) = (sights, briefing.locale(front.place));
    let (first, unit) = (locale.window.first(), briefing.units[front.domain as usize]);
    let (own, enemy) = (sight.panoramas(first, front.domain), rival.panoramas(first, front.domain));
    let at = |lane: usize, lines: usize| {
        let line = (front.place.line.index() + lines).min(sight.turns() - 1);
        Front { place: Place::new(line, (first.index() + lane).min(sight.columns() - 1)), ..front }
    };
    let ground = |lines: usize| {
        let advantage = |lane| if sight.has_terrain() { sight.ground(at(lane, lines)).advantage as f32 } else { 1.0 };
        f32x4::from_array([advantage(0), advantage(1), advantage(2), 1.0])
    };
    let odds = |lines: usize| Facts::odds(own[lines].own, enemy[lines].own, unit);
    let ((strengths, backs), (enemy_strengths, enemy_backs)) =
        (army(sight, &own, &enemy, unit), army(rival, &enemy, &own, unit));
    let quartets = [
        Quartets::new([odds(0), odds(1), odds(2), odds(3)]),
        Quartets::new(strengths),
        Quartets::new(enemy_strengths),
        Quartets::new([backs[0], backs[1], backs[2], locale.keys[0]]),
        Quartets::new([enemy_backs[0], enemy_backs[1], enemy_backs[2], locale.keys[1]]),
        Quartets::new([
            Facts::each(|lane| briefing.locale(at(lane, 0).place).key),
            Facts::each(|lane| Fact::of_meetings(sight.meetings(at(lane, 0)))),
            Facts::odds(ground(0), f32x4::ONE, Unit::new(0.0)),
            Facts::odds(ground(1) * ground(2), f32x4::ONE, Unit::new(0.0)),
        ]),
    ];
    let column = |lane: usize| -> [Fact; COLUMN_FACTS] {
        let [one, two, three, four, five, six] = &quartets;
        let facts =
            [one.lane(lane), two.lane(lane), three.lane(lane), four.lane(lane), five.lane(lane), six.lane(lane)];
        if lane < sight.columns() { joined([facts.as_flattened()]) } else { Default::default() }
    };
    // The stronger flank comes first, so that left and right look alike.
    let flank = 2 * usize::from(sight.columns() > 2 && own[3].own.as_array()[2] > own[3].own.as_array()[0]);
    joined([
        &column(flank),
        &column(1),
        &column(2 - flank),
        &briefing.shifts,
        &[briefing.odds, briefing.rules(front), Fact::count(3 * sight.columns())],
        &[Fact::count(3 * front.place.line.index()), locale.window.shape(flank), Fact::flags([sight.has_seen_gaps()])],
    ])
}

/// One side's strengths, and then what else its counters hold and show.
#[inline(always)]
fn army<const PLAIN: bool>(
    sight: Sight<PLAIN>,
    [now, next, _, all]: &[Panorama; 4],
    enemy: &[Panorama; 4],
    unit: Unit,
) -> ([Facts; 4], [Facts; 3]) {
    let [_, generals, phonies] = sight.kinds();
    let idle = |lane: usize| {
        let counters = sight.narrow(all.counters[lane]);
        Fact::count(2 * (counters & phonies).len() + usize::from(counters.meets(generals)))
    };
    let presence = |lane: usize| {
        let (now, next) = (sight.narrow(now.counters[lane]), sight.narrow(next.counters[lane]));
        Fact::flags([!now.is_empty(), next != now, now.meets(generals)])
    };
    (
        [
            Facts::level(now.own, unit),
            Facts::level(all.own, unit),
            Facts::odds(all.apparent, all.own, unit),
            Facts::odds(now.apparent, enemy[0].own, unit),
        ],
        [Facts::amounts(enemy[3].doubt * 1.5), Facts::each(idle), Facts::each(presence)],
    )
}
