//! Set-up: what to put down next, and in which column, having seen where the enemy's counters went.

use super::chart::{Chart, Reading, Rows, band, facts};
use super::grades::{KEY_BOX, Level, Ratio, whole, whole_up_to};
use super::mind::{Mind, options};
use super::weights::{Group, Journal, LANES, Topic};
use crate::dice::Dice;
use crate::game::{Front, Moves, Sight};
use crate::scenario::{Column, CounterSet, Domain, MAX_COLUMNS};
use arrayvec::ArrayVec;
use std::hint::cold_path;
use wide::f32x4;

/// Early in set-up there is little to react to, so one decision places this share of the hand.
const HANDFUL: usize = 3;
/// Before anything is learnt, a challenger seldom places a single counter where `trained` would place a handful.
const RELUCTANCE: i16 = -1024;

const TROOPS: &[i32] = &[1, 2, 4, 7, 10];
const DECOYS: &[i32] = &[1, 2, 4];
const CROWDS: &[i32] = &[3, 5, 7, 9, 11, 14];
const STAGES: &[i32] = &[3, 8, 13, 17];

facts! {
    OWN: 0, Level::MOST;
    APPARENT: 0, Level::MOST;
    ODDS: Ratio::LEAST, Ratio::MOST;
    /// How many other sites have more.
    RANK: 0, 2;
    SITES: 0, 4;
    /// The enemy's counters there, in eighths of its average for a site.
    CROWDING: 0, 15;
    LED: 0, 1;
    SCREENED: 0, 1;
    FLANK: 0, 1;
    RESERVE: 0, 1;
    PRIZE: -2, 2;
    /// In twelfths of all the player's troops.
    TROOPS_LEFT: 0, 10;
    DECOYS_LEFT: 0, 4;
    /// How much of the enemy is down, in twentieths.
    PROGRESS: 0, 17;
}

pub(super) static CHART: Chart<7, TERMS> = Chart::new(
    0,
    [
        &[OWN.by(Level::FINE), TROOPS_LEFT.by(TROOPS), RANK.each(), SITES.by(&[2, 3, 4])],
        &[OWN.by(Level::FINE), CROWDING.by(CROWDS), PROGRESS.by(STAGES), RESERVE.each()],
        &[ODDS.by(Ratio::FINE), TROOPS_LEFT.by(TROOPS), DECOYS_LEFT.by(DECOYS)],
        &[OWN.by(Level::FINE), APPARENT.by(Level::FINE), PROGRESS.by(STAGES)],
        &[OWN.by(Level::FINE), LED.each(), SCREENED.each(), DECOYS_LEFT.by(DECOYS), PROGRESS.by(STAGES)],
        &[OWN.by(Level::FINE), FLANK.each(), PRIZE.by(KEY_BOX), RESERVE.each()],
        &[OWN.by(Level::FINE)],
    ],
);

/// A box that counters might go in, and how its column stands.
struct Site {
    /// For the facts that don't depend on the other sites.
    rows: Rows,
    route: usize,
    front: Front,
    allowed: CounterSet,
    counters: usize,
    strength: f32,
    enemy_counters: f32,
}

type Sites = ArrayVec<Site, MAX_COLUMNS>;

/// How far set-up has got.
struct Tally {
    rows: Rows,
    handful: usize,
    /// The player's troops, generals and phonies, placed or not.
    kinds: [CounterSet; 3],
    enemy_placed: f32,
    /// What a site's enemy counters, and half of one more, are multiplied by for its crowding.
    crowding: f32,
    troops_left: usize,
}

impl<J: Journal> Mind<'_, J> {
    #[inline(always)]
    pub(super) fn place<const PLAIN: bool>(&mut self, sight: Sight<PLAIN>, moves: &mut Moves, dice: &mut Dice) {
        let mut sites = Sites::new();
        self.find_sites(sight, moves, &mut sites);
        let handful = if self.briefing.small { 1 } else { (sight.narrow(moves.hand()).len() / HANDFUL).max(1) };
        let tally = Tally::new(sight, &sites, handful);
        let mut groups = ArrayVec::<Group, { 2 * MAX_COLUMNS }>::new();
        for site in &sites {
            groups.push(self.weigh_site(sight, site, &sites, &tally, handful));
        }
        if self.is_challenger() && handful > 1 {
            groups.extend(sites.iter().map(|site| self.weigh_single_counters(sight, site, &sites, &tally)));
        }
        if let Some((index, option)) = self.choose(&groups, 0.0, dice) {
            let (site, size) =
                if index < sites.len() { (&sites[index], handful) } else { (&sites[index - sites.len()], 1) };
            moves.send(self.handful(&tally, sight.narrow(site.allowed), option, size), site.route);
        }
    }

    /// Fleets go down before troops and late reserves before early ones, which keeps the front line for last.
    #[inline(always)]
    fn find_sites<const PLAIN: bool>(&self, sight: Sight<PLAIN>, moves: &Moves, sites: &mut Sites) {
        let (mut domain, mut hand) = (Domain::Ground, sight.narrow(moves.hand()));
        if sight.has_fleets() && hand.meets(sight.all_in(Domain::Naval)) {
            (domain, hand) = (Domain::Naval, hand & sight.all_in(Domain::Naval));
        }
        let (unit, kinds) = (self.unit(domain), sight.kinds());
        let mut route = moves.routes().len();
        let mut next = sight.open_before(moves, &mut route, hand);
        let Some(line) = next.map(|(place, _)| place.line) else { return };
        while let Some((last, _)) = next.filter(|(place, _)| place.line == line) {
            let first = last.column.index().saturating_sub(2);
            let panorama = match line.index() {
                0 => sight.panorama(Column::new(first), domain, 0),
                lines => sight.panorama(Column::new(first), domain, lines),
            };
            let (own, apparent) = (Level::of_each(panorama.own, unit), Level::of_each(panorama.apparent, unit));
            let ratios = Ratio::of_each(panorama.own, panorama.enemy, unit);
            while let Some((place, allowed)) =
                next.filter(|(place, _)| place.line == line && place.column.index() >= first)
            {
                let (column, lane) = (place.column.index(), (place.column.index() - first).min(2));
                let there = sight.narrow(panorama.counters[lane]);
                let rows = CHART.of(OWN, own[lane])
                    + CHART.of(APPARENT, apparent[lane])
                    + CHART.of(ODDS, ratios[lane])
                    + CHART.of(LED, there.meets(kinds[1]))
                    + CHART.of(SCREENED, there.meets(kinds[2]))
                    + CHART.of(FLANK, (column == 0) | (column + 1 == sight.columns()))
                    + CHART.of(RESERVE, line.index() > 0)
                    + CHART.of(PRIZE, self.briefing.prize(line.index(), column));
                let (strength, enemy_counters) =
                    (panorama.own.as_array()[lane], panorama.enemy_counters.as_array()[lane]);
                let front = Front { place, domain };
                sites.push(Site { rows, route, front, allowed, counters: there.len(), strength, enemy_counters });
                next = sight.open_before(moves, &mut route, hand);
            }
        }
    }

    /// The counters that an option stands for: up to `size` of them.
    #[inline(always)]
    fn handful(&self, tally: &Tally, allowed: CounterSet, option: usize, size: usize) -> CounterSet {
        let (mut classes, general) = (self.briefing.classes_of(allowed), (allowed & tally.kinds[1]).take(1));
        let (first, rest) = match option {
            0 => (classes.next().unwrap_or_default().take(size), CounterSet::EMPTY),
            1 => (classes.next_back().unwrap_or_default().take(size), CounterSet::EMPTY),
            2 => (classes.nth(classes.clone().count() / 2).unwrap_or_default().take(size), CounterSet::EMPTY),
            3 => (general, classes.next().unwrap_or_default()),
            4 => (CounterSet::EMPTY, tally.kinds[2]),
            5 => (classes.next().unwrap_or_default().take(size / 3), tally.kinds[2]),
            6 => (classes.next().unwrap_or_default().take(2 * size / 3), tally.kinds[2]),
            _ => (general, tally.kinds[2]),
        };
        first | (rest & allowed).take(size - first.len())
    }

    #[inline(never)]
    fn weigh_single_counters<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        site: &Site,
        sites: &[Site],
        tally: &Tally,
    ) -> Group {
        self.weigh_site(sight, site, sites, tally, 1)
    }

    #[inline(always)]
    fn weigh_site<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        site: &Site,
        sites: &[Site],
        tally: &Tally,
        size: usize,
    ) -> Group {
        let (front, allowed) = (sight.grounded(site.front), sight.narrow(site.allowed));
        let classes = self.briefing.count_classes(allowed);
        let (generals, phonies) = (allowed.meets(tally.kinds[1]), allowed.meets(tally.kinds[2]));
        let mixes = (classes > 0) & phonies;
        let (few, several) = (size > 1, size > 2);
        let open = [
            classes > 0,
            classes > 1,
            classes > 2,
            generals,
            phonies,
            mixes & several,
            mixes & few,
            generals & phonies & few,
        ];

        let mut rank = 0;
        for other in sites {
            rank += usize::from(other.strength > site.strength);
        }
        let crowding = whole_up_to(f32x4::splat((site.enemy_counters + 0.5) * tally.crowding), 15.0)[0] & 15;
        let rows = tally.rows + site.rows + CHART.of(RANK, rank) + CHART.of(CROWDING, crowding);
        let mut cues = self.cues(Topic::Placement, &CHART, rows, front);
        if self.is_unusual() {
            cold_path();
            cues = self.exact(cues, *sight, front, 0);
            let own = band(Level::new(site.strength, self.unit(front.domain)).whole(), Level::FINE);
            let troops = band(tally.troops_left.whole(), TROOPS);
            let extras: [(_, &[_]); _] = [
                (front, &[size, site.enemy_counters as usize, tally.enemy_placed as usize]),
                (front, &[size, site.counters, own, troops]),
                (front, &[size, own, band(crowding, CROWDS), troops, rank]),
                (Front::default(), &[size]),
            ];
            cues = self.extra(cues, &extras);
        }
        self.weigh(cues, options(open), [if size == tally.handful { 0 } else { RELUCTANCE }; LANES])
    }
}

impl Tally {
    #[inline(always)]
    fn new<const PLAIN: bool>(sight: Sight<PLAIN>, sites: &[Site], handful: usize) -> Self {
        let (mut hand, mut enemy_placed) = (CounterSet::EMPTY, 0.0);
        for site in sites {
            (hand, enemy_placed) = (hand | sight.narrow(site.allowed), enemy_placed + site.enemy_counters);
        }
        let to_come = match sight.players() {
            2 => sight.unplaced(sight.rival()),
            _ => sight.enemies().iter().map(|enemy| sight.unplaced(enemy)).sum(),
        };
        let kinds = sight.kinds();
        let troops = hand & kinds[0];
        let troops_left = (12 * troops.len() as u32).div_ceil(kinds[0].len().max(1) as u32) as usize;
        let rows = CHART.start
            + CHART.of(SITES, sites.len())
            + CHART.of(PROGRESS, whole(20.0 * enemy_placed / (enemy_placed + to_come as i32 as f32 + 0.01)))
            + CHART.of(TROOPS_LEFT, troops_left)
            + CHART.of(DECOYS_LEFT, (hand - troops).len());
        let crowding = 8.0 / (enemy_placed / sites.len() as i32 as f32 + 0.5);
        Tally { rows, handful, kinds, enemy_placed, crowding, troops_left }
    }
}
