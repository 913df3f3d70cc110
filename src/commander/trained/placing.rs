//! Set-up: what to put down next, and in which column, having seen where the enemy's counters went.

use super::cues::own_row;
use super::facts::{Fact, Facts, Quartets, joined};
use super::mind::{Mind, options};
use super::weights::{Group, Journal, LANES, Topic};
use crate::dice::Dice;
use crate::game::{Front, Moves, Sight};
use crate::scenario::{Column, CounterSet, Domain, MAX_COLUMNS};
use arrayvec::ArrayVec;
use std::hint::cold_path;

/// Early in set-up there is little to react to, so one decision places this share of the counters for a line. Fleets and
/// reserves are shared out by themselves, or a few of them could never be split between columns.
const HANDFUL: usize = 3;
/// Before anything is learnt, a challenger seldom places a single counter where `trained` would place a handful.
const RELUCTANCE: i16 = -1024;

/// A box that counters might go in, and how its column stands.
struct Site {
    route: usize,
    front: Front,
    allowed: CounterSet,
    /// The player's strength, the enemy's, the counters of each, a general, the key boxes, and the edge of the matrix.
    facts: [Fact; 7],
}

type Sites = ArrayVec<Site, MAX_COLUMNS>;

/// How far set-up has got.
struct Tally {
    /// The troops, phonies and generals in hand, the enemy's counters still to come, and the sites.
    facts: [Fact; 5],
    handful: usize,
    /// The player's troops, generals and phonies, placed or not.
    kinds: [CounterSet; 3],
}

impl<J: Journal> Mind<'_, J> {
    #[inline(always)]
    pub(super) fn place<const PLAIN: bool>(&mut self, sight: Sight<PLAIN>, moves: &mut Moves, dice: &mut Dice) {
        let mut sites = Sites::new();
        self.find_sites(sight, moves, &mut sites);
        let tally = Tally::new(sight, &sites, self.is_fussy());
        let handful = tally.handful;
        let mut groups = ArrayVec::<Group, { 2 * MAX_COLUMNS }>::new();
        for site in 0..sites.len() {
            groups.push(self.weigh_site(sight, &sites, site, &tally, handful));
        }
        if self.is_challenger() && handful > 1 {
            groups.extend((0..sites.len()).map(|site| self.weigh_single_counters(sight, &sites, site, &tally)));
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
            let panorama = match line.index().max(self.briefing.reserves_in_sight) {
                0 => sight.panorama(Column::new(first), domain, 0),
                lines => sight.panorama(Column::new(first), domain, lines),
            };
            let stacks = Quartets::new([
                Facts::level(panorama.own, unit),
                Facts::level(panorama.enemy, unit),
                Facts::each(|lane| Fact::count(sight.narrow(panorama.counters[lane]).len())),
                Facts::amounts(panorama.enemy_counters),
            ]);
            while let Some((place, allowed)) =
                next.filter(|(place, _)| place.line == line && place.column.index() >= first)
            {
                let lane = (place.column.index() - first).min(2);
                let led = Fact::flags([sight.narrow(panorama.counters[lane]).meets(kinds[1])]);
                let facts = joined([&stacks.lane(lane), &[led], &self.briefing.locale(place).site]);
                sites.push(Site { route, front: Front { place, domain }, allowed, facts });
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
        sites: &[Site],
        index: usize,
        tally: &Tally,
    ) -> Group {
        self.weigh_site(sight, sites, index, tally, 1)
    }

    #[inline(always)]
    fn weigh_site<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        sites: &[Site],
        index: usize,
        tally: &Tally,
        size: usize,
    ) -> Group {
        let site = &sites[index];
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

        let ([beside, third], briefing) = (neighbours(sites, index), self.briefing);
        let facts: [Fact; Topic::Placement.facts()] = joined([
            &site.facts,
            &beside,
            &third,
            &tally.facts,
            &[Fact::count(2 * size), Fact::count(3 * front.place.line.index()), briefing.odds, briefing.rules(front)],
            &briefing.shifts,
        ]);
        let [own, _, counters, enemy_counters, ..] = site.facts;
        let mut cues = self.cues(Topic::Placement, &facts, front, case(own));
        if self.is_unusual() {
            cold_path();
            cues = self.exact(cues, *sight, front, 0);
            let [troops, _, _, to_come, _] = tally.facts.map(Fact::value);
            let extras: [(_, &[_]); _] = [
                (front, &[size, enemy_counters.value(), to_come]),
                (front, &[size, counters.value(), own.value(), troops]),
                (Front::default(), &[size]),
            ];
            cues = self.extra(cues, &extras);
        }
        self.weigh(cues, options(open), [if size == tally.handful { 0 } else { RELUCTANCE }; LANES])
    }
}

/// A box has a row of the table for each band of the player's strength there.
#[inline(always)]
fn case(own: Fact) -> usize {
    own.value() / 2
}

/// Every such row for a front.
pub(crate) fn placement_rows(front: Front) -> impl Iterator<Item = usize> {
    (0..=case(Fact::count(Fact::VALUES))).map(move |case| own_row(Topic::Placement, front, case))
}

/// The two sites nearest to one. Of two that flank it, the stronger comes first, so that left and right look alike.
#[inline(always)]
fn neighbours(sites: &[Site], index: usize) -> [[Fact; 7]; 2] {
    let facts = |index: usize| sites.get(index).map_or_else(Default::default, |site| site.facts);
    let (before, after) = (facts(index.wrapping_sub(1)), facts(index + 1));
    match index {
        0 => [after, facts(2)],
        _ if index + 1 == sites.len() => [before, facts(index.wrapping_sub(2))],
        _ if after[0].value() > before[0].value() => [after, before],
        _ => [before, after],
    }
}

impl Tally {
    #[inline(always)]
    fn new<const PLAIN: bool>(sight: Sight<PLAIN>, sites: &[Site], singly: bool) -> Self {
        let hand = sites.iter().fold(CounterSet::EMPTY, |hand, site| hand | sight.narrow(site.allowed));
        let to_come = match sight.players() {
            2 => sight.unplaced(sight.rival()),
            _ => sight.enemies().iter().map(|enemy| sight.unplaced(enemy)).sum(),
        };
        let kinds = sight.kinds();
        let twelfths = (12 * (hand & kinds[0]).len() as u32).div_ceil(kinds[0].len().max(1) as u32);
        let facts = [
            Fact::count(twelfths as usize),
            Fact::count(2 * (hand & kinds[2]).len()),
            Fact::count(5 * (hand & kinds[1]).len()),
            Fact::count((2 * to_come).div_ceil(3)),
            Fact::count(3 * sites.len()),
        ];
        Tally { facts, handful: if singly { 1 } else { (hand.len() / HANDFUL).max(1) }, kinds }
    }
}
