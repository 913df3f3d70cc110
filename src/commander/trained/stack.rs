//! A stack on the move, and what the policy weighs before it sends a party from it to an adjacent column.

use super::briefing::Briefing;
use super::facts::{Fact, Facts, joined};
use super::grades::Race;
use super::mind::Mind;
use super::prospects::Prospects;
use super::weights::{Group, Journal, Topic};
use crate::game::{Front, Moves, Sight};
use crate::scenario::{CounterSet, Place};
use std::hint::cold_path;

/// By how many counters there are: which of the parties that they can make differ, as bits.
static TROOP_PARTIES: [u8; 6] = [0b0000, 0b0001, 0b1101, 0b1101, 0b1101, 0b1111];
static PHONY_PARTIES: [u8; 5] = [0b000, 0b001, 0b101, 0b101, 0b111];

/// An adjacent column, and the party detached to it so far.
#[derive(Default)]
pub(super) struct Neighbour {
    pub side: usize,
    /// Its lane of the prospects, or for water that of the far shore.
    pub lane: usize,
    /// The counters that may go there, and how many lines that takes.
    pub able: CounterSet,
    pub lines: usize,
    pub party: CounterSet,
}

/// What is the same for either neighbour.
pub(super) struct Stack<'a> {
    pub from: Front,
    pub prospects: Prospects<'a>,
    pub lane: usize,
    pub hand: CounterSet,
    pub parties: usize,
    /// The last party's side, and whether it was of decoys.
    pub last: Option<(usize, bool)>,
    pub race: [Fact; 5],
    /// What it has just lost in battle.
    losses: Fact,
    /// How little the enemy knows of it.
    mystery: Fact,
    /// Whether others of the player's will hold the next box down.
    relieved: bool,
}

impl<'a> Stack<'a> {
    #[inline(always)]
    pub fn new<const PLAIN: bool>(sight: Sight<PLAIN>, moves: &Moves, from: Front, briefing: &'a Briefing) -> Self {
        let hand = sight.narrow(moves.hand());
        let losses = if moves.after_battle() { losses(sight, hand, from, briefing) } else { Fact::default() };
        let prospects = Prospects::around(sight, from, briefing);
        Stack {
            from,
            lane: prospects.window.here(),
            prospects,
            hand,
            parties: 0,
            last: None,
            race: Fact::of_race(Race::of(sight), sight),
            losses,
            mystery: Fact::share(sight.own_doubt(from)),
            relieved: sight.company(from)[0],
        }
    }
}

/// What some counters have lost in the battle just fought.
#[inline(always)]
pub(super) fn losses<const PLAIN: bool>(
    sight: Sight<PLAIN>,
    counters: CounterSet,
    front: Front,
    briefing: &Briefing,
) -> Fact {
    let lost = sight.just_lost(counters & sight.kinds()[0]);
    Facts::level((3.0 * lost).into(), briefing.units[front.domain as usize]).lane(0)
}

impl<J: Journal> Mind<'_, J> {
    #[inline(always)]
    pub(super) fn weigh_shift<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        stack: &Stack,
        to: &Neighbour,
    ) -> Group {
        let (able, kinds, prospects) = (sight.narrow(stack.hand & to.able), sight.kinds(), &stack.prospects);
        let (troops, generals, phonies) = ((able & kinds[0]).len(), (able & kinds[1]).len(), (able & kinds[2]).len());
        let [here, there, third] = prospects.window.roles_towards(to.lane);
        let last = stack.last.map_or(0, |(side, decoys)| if side != to.side { 1 } else { 2 + usize::from(decoys) });
        let kept = stack.relieved | (sight.narrow(stack.hand) != able);
        let ground = [prospects.window.shape(here), Fact::count(4 * to.lines.saturating_sub(1))];
        let facts: [Fact; Topic::Shift.facts()] = joined([
            &prospects.of(here),
            &prospects.of(there),
            &prospects.of(third),
            &stack.race,
            &[Fact::count(troops), Fact::count(5 * generals), Fact::count(2 * phonies), stack.losses, stack.mystery],
            &[Fact::count(4 * last + stack.parties.min(3)), Fact::flags([kept]), ground[0], ground[1]],
            &[self.briefing.rules(stack.from), self.briefing.shifts[1]],
        ]);
        let odds = |lane| prospects.odds(lane).value();
        let mut cues = self.cues(Topic::Shift, &facts, stack.from, 4 * to.side + odds(there) / 5);
        if self.is_unusual() {
            cold_path();
            let detail = (stack.hand.0 as u64) << 32 | (to.party.0 as u64) << 4 | to.side as u64;
            cues = self.exact(cues, *sight, stack.from, detail);
            let anywhen = Front { place: Place::new(0, stack.from.place.column.index()), ..stack.from };
            let backs = |lane| prospects.enemy_counters(lane).value();
            let extras: [(_, &[_]); _] = [
                (stack.from, &[to.side, odds(here) / 3, odds(there) / 3, last]),
                (anywhen, &[to.side, backs(here), backs(there)]),
                (anywhen, &[to.side, troops, phonies, odds(there) / 3]),
            ];
            cues = self.extra(cues, &extras);
        }
        let open = TROOP_PARTIES[troops.min(5)] | PHONY_PARTIES[phonies.min(4)] << 4 | u8::from(generals > 0) << 7;
        self.weigh(cues, open, Default::default())
    }
}
