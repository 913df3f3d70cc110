//! What the policy weighs before it sends a party to an adjacent column.

use super::chart::{Chart, Rows, facts};
use super::grades::{LAST_MEETING, Level, Race, Ratio, STANCE};
use super::mind::Mind;
use super::prospects::Prospects;
use super::weights::{Group, Journal, Topic};
use crate::game::{Front, Moves, Sight};
use crate::scenario::{CounterSet, Place};
use std::hint::cold_path;

/// By how many counters there are: which of the parties that they can make differ, as bits.
static TROOP_PARTIES: [u8; 6] = [0b0000, 0b0001, 0b1101, 0b1101, 0b1101, 0b1111];
static PHONY_PARTIES: [u8; 5] = [0b000, 0b001, 0b101, 0b101, 0b111];

const SIZE: &[i32] = &[2, 3, 5, 8];
const FEW: &[i32] = &[1, 2];
const DOUBTS: &[i32] = &[1, 3, 6];

// "Here" is the stack's column, "there" the neighbour, and "else" the third of the prospects.
facts! {
    ODDS_HERE: Ratio::LEAST, Ratio::MOST;
    ODDS_THERE: Ratio::LEAST, Ratio::MOST;
    ODDS_ELSE: Ratio::LEAST, Ratio::MOST;
    SEEMS_HERE: Ratio::LEAST, Ratio::MOST;
    SEEMS_THERE: Ratio::LEAST, Ratio::MOST;
    OWN_HERE: 0, Level::MOST;
    OWN_THERE: 0, Level::MOST;
    ENEMY_HERE: 0, Level::MOST;
    ENEMY_THERE: 0, Level::MOST;
    SURPLUS_HERE: 0, 15;
    SURPLUS_THERE: 0, 15;
    UNSURE_HERE: 0, 1;
    UNSURE_THERE: 0, 1;
    DOUBT_HERE: 0, 7;
    DOUBT_THERE: 0, 7;
    MET_HERE: 0, LAST_MEETING;
    MET_THERE: 0, LAST_MEETING;
    MET_ELSE: 0, LAST_MEETING;
    /// Of those that may go.
    TROOPS: 0, 8;
    GENERALS: 0, 2;
    PHONIES: 0, 3;
    PARTIES: 0, 2;
    /// The last party: none, one to the other side, troops to this side, or decoys to it.
    LAST: 0, 3;
    AFTER_BATTLE: 0, 1;
    /// Whether the player will have the next box here held, whoever goes.
    KEPT: 0, 1;
    OPPOSED_HERE: 0, 1;
    HELD_THERE: 0, 1;
    OPPOSED_THERE: 0, 1;
    INWARDS: 0, 1;
    WIDE: 0, 1;
    RIGHT: 0, 1;
    LEAD: -12, 12;
    /// The lines left once the party has arrived.
    TIME: -1, 6;
    LINES: 0, 4;
    /// The key modifiers there, less those here.
    PRIZE: -3, 3;
}

const SURPLUSES: &[i32] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

#[rustfmt::skip]
pub(super) static CHART: Chart<14, TERMS> = Chart::new(super::ordering::CHART.end, [
    &[LAST.each(), PARTIES.each(), AFTER_BATTLE.each(), TROOPS.by(SIZE), PHONIES.each()],
    &[ODDS_HERE.by(Ratio::FINE), ODDS_THERE.by(Ratio::FINE), PARTIES.by(&[1])],
    &[SURPLUS_HERE.by(SURPLUSES), SURPLUS_THERE.by(SURPLUSES), ODDS_ELSE.by(Ratio::ROUGH)],
    &[OWN_HERE.by(Level::FINE), ENEMY_HERE.by(Level::FINE), TROOPS.by(SIZE)],
    &[OWN_THERE.by(Level::FINE), ENEMY_THERE.by(Level::FINE), INWARDS.each(), WIDE.each()],
    &[TROOPS.by(FEW), PHONIES.by(FEW), GENERALS.each(), KEPT.each(), HELD_THERE.each(), OPPOSED_HERE.each(),
        OPPOSED_THERE.each()],
    &[TIME.by(Race::TIME), LEAD.by(Race::STANDING), ODDS_HERE.by(Ratio::ROUGH), ODDS_THERE.by(Ratio::ROUGH)],
    &[TIME.by(Race::TIME), ODDS_HERE.by(Ratio::COARSE), ODDS_THERE.by(Ratio::COARSE), ODDS_ELSE.by(Ratio::COARSE)],
    &[PRIZE.by(&[-2, 0, 1, 3]), LINES.by(&[2, 3, 4]), ODDS_THERE.by(Ratio::COARSE), ODDS_HERE.by(Ratio::ROUGH)],
    &[SEEMS_HERE.by(Ratio::COARSE), SEEMS_THERE.by(Ratio::COARSE), UNSURE_HERE.each(), UNSURE_THERE.each(),
        ODDS_HERE.by(Ratio::ROUGH), ODDS_THERE.by(Ratio::ROUGH)],
    &[MET_HERE.by(STANCE), MET_THERE.by(STANCE), UNSURE_HERE.each(), UNSURE_THERE.each(), ODDS_HERE.by(Ratio::ROUGH),
        ODDS_THERE.by(Ratio::COARSE)],
    &[OWN_HERE.by(Level::COARSE), MET_HERE.by(STANCE), DOUBT_HERE.by(DOUBTS), MET_ELSE.by(STANCE),
        ODDS_THERE.by(Ratio::ROUGH)],
    &[OWN_THERE.by(Level::COARSE), MET_THERE.by(STANCE), DOUBT_THERE.by(DOUBTS), ODDS_ELSE.by(Ratio::ROUGH),
        LINES.by(&[3]), INWARDS.each()],
    &[RIGHT.each(), ODDS_THERE.by(Ratio::ROUGH)],
]);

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
pub(super) struct Stack {
    pub from: Front,
    pub lane: usize,
    pub hand: CounterSet,
    pub parties: usize,
    /// The last party's side, and whether it was of decoys.
    pub last: Option<(usize, bool)>,
    lines_left: i32,
    /// Whether others of the player's will hold the next box down.
    relieved: bool,
    /// For the facts that no party changes.
    settled: Rows,
}

impl Stack {
    #[inline(always)]
    pub fn new<const PLAIN: bool>(
        sight: Sight<PLAIN>,
        moves: &Moves,
        from: Front,
        race: Race,
        prospects: &Prospects,
    ) -> Self {
        let (lane, [relieved, opposed]) = ((from.place.column.index() - prospects.first) % 4, sight.company(from));
        let settled = CHART.start
            + CHART.of(ENEMY_HERE, prospects.enemy[lane])
            + CHART.of(UNSURE_HERE, prospects.in_doubt >> lane & 1 == 1)
            + CHART.of(DOUBT_HERE, prospects.doubts[lane] & 7)
            + CHART.of(MET_HERE, sight.meetings(from)[0])
            + CHART.of(OPPOSED_HERE, opposed)
            + CHART.of(AFTER_BATTLE, moves.after_battle())
            + CHART.of(WIDE, sight.columns() > 2)
            + CHART.of(LEAD, race.lead);
        let hand = sight.narrow(moves.hand());
        Stack { from, lane, hand, parties: 0, last: None, lines_left: race.lines, relieved, settled }
    }
}

/// The stack's own part, as it now stands.
#[inline(always)]
pub(super) fn of_stack(stack: &Stack, prospects: &Prospects) -> Rows {
    let here = stack.lane % 4;
    stack.settled
        + CHART.of(ODDS_HERE, prospects.ratios[here])
        + CHART.of(SEEMS_HERE, prospects.apparent_ratios[here])
        + CHART.of(OWN_HERE, prospects.own[here])
        + CHART.of(SURPLUS_HERE, prospects.surpluses[here] & 15)
        + CHART.of(PARTIES, stack.parties)
}

impl<J: Journal> Mind<'_, J> {
    /// `rows` are from [`of_stack`].
    #[inline(always)]
    pub(super) fn weigh_shift<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        stack: &Stack,
        prospects: &Prospects,
        to: &Neighbour,
        rows: Rows,
    ) -> Group {
        let (able, kinds) = (sight.narrow(stack.hand & to.able), sight.kinds());
        let (troops, generals, phonies) = ((able & kinds[0]).len(), (able & kinds[1]).len(), (able & kinds[2]).len());
        // The third lane is the other neighbour, or the column past the only one.
        let (here, there) = (stack.lane % 4, to.lane % 4);
        let other = 3usize.wrapping_sub(here + there) % 4;
        let (line, column) = (stack.from.place.line.index(), prospects.first + there);
        let beside = |lane: usize| Front { place: Place::new(line, prospects.first + lane), ..stack.from };
        let prize =
            self.briefing.prize(line + to.lines, column) - self.briefing.prize(line + 1, prospects.first + here);
        let last = stack.last.map_or(0, |(side, decoys)| if side != to.side { 1 } else { 2 + usize::from(decoys) });
        let held = !sight.narrow(prospects.panorama.counters[to.lane] | to.party).is_empty();

        let rows = rows
            + CHART.of(ODDS_THERE, prospects.ratios[there])
            + CHART.of(ODDS_ELSE, if sight.columns() > 2 { prospects.ratios[other] } else { Ratio::EVEN })
            + CHART.of(SEEMS_THERE, prospects.apparent_ratios[there])
            + CHART.of(OWN_THERE, prospects.own[there])
            + CHART.of(ENEMY_THERE, prospects.enemy[there])
            + CHART.of(SURPLUS_THERE, prospects.surpluses[there] & 15)
            + CHART.of(UNSURE_THERE, prospects.in_doubt >> there & 1 == 1)
            + CHART.of(DOUBT_THERE, prospects.doubts[there] & 7)
            + CHART.of(MET_THERE, sight.meetings(beside(there))[0])
            + CHART.of(MET_ELSE, sight.meetings(beside(other))[0])
            + CHART.of(TROOPS, troops)
            + CHART.of(GENERALS, generals)
            + CHART.of(PHONIES, phonies)
            + CHART.of(LAST, last)
            + CHART.of(KEPT, stack.relieved | (sight.narrow(stack.hand) != able))
            + CHART.of(HELD_THERE, held)
            + CHART.of(OPPOSED_THERE, prospects.contested >> there & 1 == 1)
            + CHART.of(INWARDS, (column != 0) & (column + 1 != sight.columns()))
            + CHART.of(RIGHT, to.side > 1)
            + CHART.of(TIME, stack.lines_left - to.lines as i32)
            + CHART.of(LINES, to.lines)
            + CHART.of(PRIZE, prize);
        let mut cues = self.cues(Topic::Shift, &CHART, rows, stack.from);
        if self.is_unusual() {
            cold_path();
            let detail = (stack.hand.0 as u64) << 32 | (to.party.0 as u64) << 4 | to.side as u64;
            cues = self.exact(cues, *sight, stack.from, detail);
            let anywhen = Front { place: Place::new(0, stack.from.place.column.index()), ..stack.from };
            let backs = |lane: usize| prospects.panorama.enemy_counters.as_array()[lane] as usize;
            let odds = |lane: usize, edges| prospects.ratios[lane].band(edges);
            let met = |lane| sight.meetings(beside(lane))[0] as usize;
            let extras: [(_, &[_]); _] = [
                (stack.from, &[to.side, odds(here, Ratio::COARSE), odds(there, Ratio::COARSE), last]),
                (anywhen, &[to.side, backs(here), backs(there)]),
                (anywhen, &[to.side, troops, phonies, odds(there, Ratio::COARSE)]),
                (Front::default(), &[met(here), met(there), odds(here, Ratio::ROUGH), odds(there, Ratio::ROUGH)]),
            ];
            cues = self.extra(cues, &extras);
        }
        let open = TROOP_PARTIES[troops.min(5)] | PHONY_PARTIES[phonies.min(4)] << 4 | u8::from(generals > 0) << 7;
        self.weigh(cues, open, Default::default())
    }
}
