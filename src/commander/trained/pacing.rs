//! How far a party goes: the usual distance, further to rest after a battle, or less by a forced march.

use super::chart::{Chart, facts};
use super::cues::Cues;
use super::grades::{KEY_BOX, Level, Race, Ratio};
use super::mind::{Mind, options};
use super::weights::{Journal, Row, Topic};
use crate::dice::Dice;
use crate::game::{Front, Moves, Sight};
use crate::processor::accelerated;
use crate::scenario::{CounterSet, Place};

/// Before anything is learnt, the usual distance is the likeliest.
const HABIT: Row = [768, 0, 0, 0, 0, 0, 0, 0];
/// Steps that no route has, which therefore mean the quickest there is.
const FLAT_OUT: i32 = -100;

facts! {
    /// As [`Sight::heading`] counts it.
    SIDE: 0, 2;
    SHIFTING: 0, 1;
    SHIPPED: 0, 1;
    TROOPS: 0, 2;
    LOSSES: 0, Level::MOST;
    ODDS: Ratio::LEAST, Ratio::MOST;
    /// Whether the next box of that column can be held without the troops, and whether the enemy is bound for it.
    SCREENED: 0, 1;
    AWAITED: 0, 1;
    MODIFIER: -2, 2;
    LEAD: -12, 12;
    TIME: -1, 6;
}

pub(super) static CHART: Chart<5, TERMS> = Chart::new(
    super::shift_chart::CHART.end,
    [
        &[SHIFTING.each(), LOSSES.by(&[1, 3, 6]), ODDS.by(Ratio::FINE), SHIPPED.each()],
        &[SHIFTING.each(), SCREENED.each(), AWAITED.each(), TROOPS.each(), TIME.by(Race::TIME)],
        &[SHIFTING.each(), MODIFIER.by(KEY_BOX), LEAD.by(Race::STANDING), ODDS.by(Ratio::ROUGH)],
        &[SHIFTING.each(), SCREENED.each(), TIME.by(Race::TIME), ODDS.by(Ratio::COARSE)],
        &[SIDE.each()],
    ],
);

/// Counters bound for one column.
#[derive(Clone, Copy)]
pub(super) struct Party {
    pub counters: CounterSet,
    pub from: Front,
    /// As [`Sight::heading`] counts it.
    pub side: usize,
    /// How that column will stand.
    pub ratio: Ratio,
    pub race: Race,
}

impl<J: Journal> Mind<'_, J> {
    /// Sends those of a party that are not to go the usual distance.
    #[inline(always)]
    pub(super) fn pace<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        moves: &mut Moves,
        party: Party,
        dice: &mut Dice,
    ) {
        let [least, most] = sight.heading(moves, party.side).steps;
        if least < most && !party.counters.is_empty() {
            accelerated(
                #[inline(always)]
                move || self.choose_pace(sight, moves, party, [least.into(), most.into()], dice),
            );
        }
    }

    #[inline(always)]
    fn choose_pace<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        moves: &mut Moves,
        party: Party,
        [least, most]: [i32; 2],
        dice: &mut Dice,
    ) {
        let Party { counters, from, side, ratio, race } = party;
        let (counters, from, kinds) = (sight.narrow(counters), sight.grounded(from), sight.kinds());
        let (troops, shifting) = (counters & kinds[0], side != 1);
        let free = if moves.shipped() { counters } else { counters & sight.free_marchers() };
        let rests = |steps| (most >= steps) & !troops.is_empty();
        let [fourth, fifth, sixth] = match shifting {
            true => [least < 1 && !free.is_empty(), least < 1 && free != counters, least < 0 && free != counters],
            false => [rests(2) & (troops.len() > 1), rests(3) & (troops.len() > 1), false],
        };
        let open = options([true, rests(2), rests(3), rests(4), fourth, fifth, sixth, self.is_challenger()]);
        if open == 1 {
            return;
        }

        let (line, column) = (from.place.line.index(), from.place.column.index() + side - 1);
        let lost: u32 = troops.iter().map(|counter| sight.just_lost(counter)).sum();
        let [relieved, awaited] = sight.company(Front { place: Place::new(line, column), ..from });
        let rows = CHART.start
            + CHART.of(SIDE, side)
            + CHART.of(SHIFTING, shifting)
            + CHART.of(SHIPPED, moves.shipped())
            + CHART.of(TROOPS, troops.len())
            + CHART.of(LOSSES, Level::new(lost as i32 as f32, self.unit(from.domain)))
            + CHART.of(ODDS, ratio)
            + CHART.of(SCREENED, (counters != troops) | relieved)
            + CHART.of(AWAITED, awaited)
            + CHART.of(MODIFIER, sight.modifier(Place::new(line + 1, column)))
            + CHART.of(LEAD, race.lead)
            + CHART.of(TIME, race.lines - 1);
        let mut cues = self.cues(Topic::Pace, &CHART, rows, from);
        if self.is_unusual() {
            cues = self.exact(cues, *sight, from, (counters.0 as u64) << 4 | side as u64);
        }
        let group = self.weigh(cues, open, HABIT);

        let generals = counters & kinds[1];
        let main_body = |mind: &Self| (troops - mind.briefing.weakest(troops)) | generals;
        let (sent, steps) = match (self.choose_lane(group, dice), shifting) {
            (0, _) => return,
            // A general rests with his troops, unless he is all that is left to hold the next box.
            (lane @ 1..=3, _) if counters.meets(kinds[2]) => (troops | generals, lane as i32 + 1),
            (lane @ 1..=3, _) => (troops, lane as i32 + 1),
            (4, true) => (free, FLAT_OUT),
            (5, true) => (counters, 0),
            (6, _) => (counters, FLAT_OUT),
            (4, false) => (main_body(self), 2),
            (5, false) => (main_body(self), 4),
            _ => return self.pace_each(sight.general_sight(), moves, party, [least, most], dice),
        };
        go(sight, moves, sent, side, steps);
    }

    /// A challenger may give every counter a distance of its own.
    #[inline(never)]
    fn pace_each(
        &mut self,
        sight: Sight<false>,
        moves: &mut Moves,
        party: Party,
        [least, most]: [i32; 2],
        dice: &mut Dice,
    ) {
        const STEPS: [i32; 8] = [1, 2, 3, 4, 0, -1, -2, -3];
        for (sent, counter) in party.counters.iter().enumerate() {
            let (kind, way) = (sight.face(counter).kind as usize, usize::from(party.side != 1));
            let extras: [(_, &[_]); _] = [
                (Front::default(), &[kind, way, party.ratio.band(Ratio::COARSE), sent.min(3)]),
                (party.from, &[kind, way]),
            ];
            let cues = self.extra(Cues::blank(Topic::Pace, party.from), &extras);
            let cues = self.exact(cues, *sight, party.from, (counter.index() << 4 | party.side) as u64);
            let group = self.weigh(cues, options(STEPS.map(|steps| (least..=most).contains(&steps))), HABIT);
            go(sight, moves, CounterSet::of(counter), party.side, STEPS[self.choose_lane(group, dice)]);
        }
    }
}

/// Sends counters to one side by so many steps, or the nearest to that which each may take.
#[inline(always)]
pub(super) fn go<const PLAIN: bool>(
    sight: Sight<PLAIN>,
    moves: &mut Moves,
    counters: CounterSet,
    side: usize,
    steps: i32,
) {
    if let Some(&route) = sight.heading(moves, side).routes.get((steps - 1) as usize) {
        moves.send(counters, route.into());
    }
    if moves.hand().meets(counters) {
        go_as_nearly(moves, counters, side, steps);
    }
}

fn go_as_nearly(moves: &mut Moves, counters: CounterSet, side: usize, steps: i32) {
    let column = moves.from().map_or(0, |from| from.place.column.index() + side - 1);
    let nearest = |moves: &Moves| {
        let routes = moves.routes().enumerate().filter(|(_, route)| route.to.column.index() == column);
        let open = routes.filter(|&(index, _)| moves.allowed(index).meets(counters));
        open.min_by_key(|(_, route)| (route.steps - steps).abs()).map(|(index, _)| index)
    };
    while let Some(route) = nearest(moves) {
        moves.send(counters, route);
    }
}
