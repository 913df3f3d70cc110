//! Which counters change column. The policy detaches one party at a time, weighing each neighbour afresh, until it
//! is content; the rest go straight on.

use super::mind::Mind;
use super::pacing::{Party, go};
use super::stack::{Neighbour, Stack};
use super::weights::{Group, Journal};
use crate::dice::Dice;
use crate::game::{Moves, Sight};
use crate::scenario::{Column, CounterSet, Domain, Surface};

const MOST_PARTIES: usize = 3;
const MOST_PARTIES_OF_A_CHALLENGER: usize = 8;
/// Before anything is learnt, staying put has these odds against each way of shifting.
const INERTIA: f32 = 48.0;
/// As [`Sight::heading`] counts them.
const LEFT: usize = 0;
const STRAIGHT: usize = 1;
const RIGHT: usize = 2;

impl<J: Journal> Mind<'_, J> {
    #[inline(always)]
    pub(super) fn march<const PLAIN: bool>(&mut self, sight: Sight<PLAIN>, moves: &mut Moves, dice: &mut Dice) {
        let Some(from) = sight.origin(moves) else { return };
        let [left, right] = [!sight.heading(moves, LEFT).able.is_empty(), !sight.heading(moves, RIGHT).able.is_empty()];
        let straight = sight.heading(moves, STRAIGHT);
        if left | right | (straight.steps[1] > 1) {
            let mut stack = Stack::new(sight, moves, from, self.briefing);
            let neighbour = |side| neighbour(sight, moves, &stack, side);
            let mut neighbours = [neighbour(if left { LEFT } else { RIGHT }), Neighbour::default()];
            if left & right {
                neighbours[1] = neighbour(RIGHT);
            }
            let neighbours = &mut neighbours[..usize::from(left) + usize::from(right)];
            let idle = if straight.able.is_empty() { 0.0 } else { INERTIA };
            self.detach_parties(sight, &mut stack, neighbours, idle, dice);
            if stack.parties > 0 {
                for to in neighbours.iter().filter(|neighbour| !neighbour.party.is_empty()) {
                    self.pace(sight, moves, &stack, Party { counters: to.party, side: to.side, lane: to.lane }, dice);
                    go(sight, moves, to.party, to.side, 1);
                }
            }
            if moves.after_battle() {
                let rest = Party { counters: moves.hand(), side: STRAIGHT, lane: stack.lane };
                self.pace(sight, moves, &stack, rest, dice);
            }
        }
        moves.send(sight.narrow(moves.hand()), straight.routes[0].into());
        // Whoever could not go where it was told takes the first way open.
        for route in 0..if moves.hand().is_empty() { 0 } else { moves.routes().len() } {
            moves.send(moves.hand(), route);
        }
    }

    #[inline(always)]
    fn detach_parties<const PLAIN: bool>(
        &mut self,
        sight: Sight<PLAIN>,
        stack: &mut Stack,
        neighbours: &mut [Neighbour],
        idle: f32,
        dice: &mut Dice,
    ) {
        let size = stack.hand.len();
        while !neighbours.is_empty() {
            let mut groups = [Group::default(); 2];
            for (group, neighbour) in groups.iter_mut().zip(&*neighbours) {
                *group = self.weigh_shift(sight, stack, neighbour);
            }
            let Some((index, option)) = self.choose(&groups[..neighbours.len()], idle, dice) else { return };
            let to = &mut neighbours[index];
            let party = self.party(sight, stack, option, to);
            let seeming = sight.apparent_strength(stack.from) * party.len() as i32 as f32 / size as i32 as f32;
            stack.prospects.shift(sight, party, [stack.lane, to.lane], to.lines, seeming);
            to.party |= party;
            stack.hand -= party;
            stack.parties += 1;
            stack.last = Some((to.side, option > 3));
            let most = if self.is_challenger() { MOST_PARTIES_OF_A_CHALLENGER } else { MOST_PARTIES };
            if stack.parties == most || stack.hand.is_empty() {
                return;
            }
        }
    }

    /// The counters that an option stands for. A general goes with troops that would lack one, if he can be spared.
    #[inline(always)]
    fn party<const PLAIN: bool>(
        &self,
        sight: Sight<PLAIN>,
        stack: &Stack,
        option: usize,
        to: &Neighbour,
    ) -> CounterSet {
        let (able, kinds) = (stack.hand & to.able, sight.kinds());
        let (troops, generals, phonies) = (able & kinds[0], able & kinds[1], able & kinds[2]);
        let party = match option {
            0 => self.briefing.weakest(troops),
            1 => self.briefing.strongest(troops, (troops.len() + 1) / 3),
            2 => self.briefing.strongest(troops, 2 * troops.len() / 3),
            3 => troops,
            4 => return phonies.take(1),
            5 => return phonies.take(phonies.len() / 2),
            6 => return phonies,
            _ => return generals.take(1),
        };
        let leaderless = !stack.prospects.counters(to.lane).meets(kinds[1]);
        let spared = generals.len() > 1 || (option >= 2 && !phonies.is_empty());
        if leaderless && spared && !self.is_fussy() { party | generals.take(1) } else { party }
    }
}

#[inline(always)]
fn neighbour<const PLAIN: bool>(sight: Sight<PLAIN>, moves: &Moves, stack: &Stack, side: usize) -> Neighbour {
    let (heading, from) = (sight.heading(moves, side), stack.from);
    let (lane, lines) = (stack.lane + side - 1, heading.lines.into());
    let mut to = Neighbour { side, lane, able: heading.able, lines, party: CounterSet::EMPTY };
    let afloat = || sight.matrix().surface(Column::new(from.place.column.index() + side - 1)) == Surface::Water;
    // Troops take to the water for the sake of the far shore.
    if sight.has_fleets() && from.domain == Domain::Ground && !to.able.is_empty() && afloat() {
        let beyond = (to.lane + side).wrapping_sub(1);
        to.lane = if beyond < sight.columns().min(3) { beyond } else { to.lane };
        to.lines *= 2;
    }
    to
}
