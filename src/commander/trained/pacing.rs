//! How far a party goes: the usual distance, further to rest after a battle, or less by a forced march.

use super::cues::Cues;
use super::facts::{Fact, Facts, joined};
use super::mind::{Mind, options};
use super::stack::{Stack, losses};
use super::weights::{Journal, Row, Topic};
use crate::dice::Dice;
use crate::game::{Front, Moves, Sight};
use crate::processor::accelerated;
use crate::scenario::{CounterSet, Place};

/// Before anything is learnt, the usual distance is the likeliest.
const HABIT: Row = [768, 0, 0, 0, 0, 0, 0, 0];
/// Steps that no route has, which therefore mean the quickest there is.
const FLAT_OUT: i32 = -100;

/// Counters bound for one column.
#[derive(Clone, Copy)]
pub(super) struct Party {
    pub counters: CounterSet,
    /// As [`Sight::heading`] counts it.
    pub side: usize,
    /// That column's lane of the prospects.
    pub lane: usize,
}

impl<J: Journal> Mind<'_, J> {
    /// Sends those of a party that are not to go the usual distance.
    #[inline(always)]
    pub(super) fn pace<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        moves: &mut Moves,
        stack: &Stack,
        party: Party,
        dice: &mut Dice,
    ) {
        let [least, most] = sight.heading(moves, party.side).steps;
        if least < most && !party.counters.is_empty() {
            accelerated(
                #[inline(always)]
                move || self.choose_pace(sight, moves, stack, party, dice),
            );
        }
    }

    #[inline(always)]
    fn choose_pace<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        moves: &mut Moves,
        stack: &Stack,
        party: Party,
        dice: &mut Dice,
    ) {
        let (Party { counters, side, lane }, prospects) = (party, &stack.prospects);
        let [least, most] = sight.heading(moves, side).steps;
        let (counters, from, kinds) = (sight.narrow(counters), sight.grounded(stack.from), sight.kinds());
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

        let place = Place::new(from.place.line.index(), from.place.column.index() + side - 1);
        let screened = (counters != troops) | sight.company(Front { place, ..from })[0];
        let [there, beside, third] = prospects.window.roles_from(lane);
        let strength = Facts::level(sight.quick_strength(troops).into(), self.unit(from.domain)).lane(0);
        let facts: [Fact; Topic::Pace.facts()] = joined([
            &prospects.of(there),
            &[prospects.odds(beside), prospects.odds(third), prospects.window.shape(there)],
            &stack.race,
            &[losses(sight, troops, from, self.briefing), strength, Fact::count(troops.len())],
            &[Fact::flags([shifting, moves.shipped()]), Fact::flags([screened]), self.briefing.rules(from)],
            &self.briefing.shifts,
        ]);
        let mut cues = self.cues(Topic::Pace, &facts, from, side);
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
            _ => return self.pace_each(sight.general_sight(), moves, stack, party, dice),
        };
        go(sight, moves, sent, side, steps);
    }

    /// A challenger may give every counter a distance of its own.
    #[inline(never)]
    fn pace_each(&mut self, sight: Sight<false>, moves: &mut Moves, stack: &Stack, party: Party, dice: &mut Dice) {
        const STEPS: [i32; 8] = [1, 2, 3, 4, 0, -1, -2, -3];
        let ([least, most], from) = (sight.heading(moves, party.side).steps.map(i32::from), stack.from);
        for (sent, counter) in party.counters.iter().enumerate() {
            let (kind, way) = (sight.face(counter).kind as usize, usize::from(party.side != 1));
            let odds = stack.prospects.odds(party.lane).value() / 3;
            let extras: [(_, &[_]); _] = [(Front::default(), &[kind, way, odds, sent.min(3)]), (from, &[kind, way])];
            let cues = self.extra(Cues::blank(Topic::Pace, from), &extras);
            let cues = self.exact(cues, *sight, from, (counter.index() << 4 | party.side) as u64);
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
