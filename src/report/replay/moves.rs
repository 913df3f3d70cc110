//! Placements and moves, in words.

use super::names::{figures, grouped};
use super::{Narrator, Sentence};
use crate::game::{Event, Front, Journey};
use crate::report::words;
use crate::scenario::{Column, CounterId, Domain, Place, Player, STANDARD_SHIFT, Surface};
use crate::sorting::Arrange;

impl Narrator<'_> {
    pub(super) fn placements(&self, run: &[Event]) -> Vec<Sentence> {
        let placed = run.iter().filter_map(|event| match *event {
            Event::Placed { player, counter, to } => Some(((player, to.place), counter?)),
            _ => None,
        });
        let mut stacks = grouped(placed);
        stacks.arrange_by_key(|stack| stack.0);
        let rule = if self.position.turn.is_none() { "3.1" } else { "10" };
        let sentences = stacks.chunk_by(|one, next| one.0.0 == next.0.0).map(|stacks| {
            let lines = stacks.iter().map(|&((player, place), counters)| {
                let reserve =
                    if self.position.turn.is_none() && place.line.index() > 0 { ", in reserve [9.1]" } else { "" };
                format!(
                    "line {} of {}{reserve}: {}",
                    place.line,
                    self.column(place.column),
                    self.counters(player, counters)
                )
            });
            Sentence::new(rule, format!("{} placed:", self.name(stacks[0].0.0))).with(lines.collect())
        });
        sentences.collect()
    }

    /// A sentence for each player who moved out of one box, in the order that they began.
    pub(super) fn moves(&self, run: &[Event]) -> Vec<Sentence> {
        let Some(&Event::Moved { from, battle_move, .. }) = run.first() else { return Vec::new() };
        let moves = run.iter().filter_map(|event| match *event {
            Event::Moved { player, to, journey, .. } => Some((player, to, journey?)),
            _ => None,
        });
        let movers = grouped(moves.clone().map(|(player, _, journey)| (player, journey.counter)));
        let (rule, kind) = if battle_move { ("3.2.2.4", "made battle moves") } else { ("3.2.1", "moved") };
        let sentence = |(player, _): (Player, _)| {
            let own = moves.clone().filter(|made| made.0 == player);
            let mut groups =
                grouped(own.map(|(_, to, journey)| ((to, self.effect(player, from, to, journey)), journey.counter)));
            groups.arrange_by_key(|((to, _), counters)| (*to, counters.first()));
            let lines = groups.into_iter().map(|((to, effect), counters)| {
                let to = to.map_or("out of the game, with no figures".into(), |to| format!("to {}", self.place(to)));
                format!("{to}: {}{effect}", self.counters(player, counters))
            });
            Sentence::new(rule, format!("{} {kind} from {}:", self.name(player), self.front(from)))
                .with(lines.collect())
        };
        movers.into_iter().map(sentence).collect()
    }

    /// The lines that a change of column takes this counter, unless they are the standard ones.
    fn unusual_shift(&self, player: Player, counter: CounterId, from: Column, to: Column) -> Option<String> {
        let side = self.scenario.side(player);
        let nation = &side.nations[side.force_of(counter).nation];
        let gap = (from != to).then(|| from.min(to).index())?;
        match nation.shift[gap] {
            lines if lines != side.nations[0].shift[gap] => Some(format!("shift {lines}, for {} [5.8.1]", nation.key)),
            STANDARD_SHIFT => None,
            lines => Some(format!("shift {lines} [5.6]")),
        }
    }

    /// What a move did, if it did more than move.
    fn effect(&self, player: Player, from: Front, to: Option<Place>, journey: Journey) -> String {
        let Journey { steps, shipped, before, after, .. } = journey;
        let (matrix, rules) = (&self.scenario.matrix, &self.scenario.rules);
        let saved = || words::counted((1 - steps).unsigned_abs().into(), "line");
        let on_water = |place: Place| from.domain == Domain::Ground && matrix.surface(place.column) == Surface::Water;
        let mut notes =
            Vec::from_iter(to.and_then(|to| self.unusual_shift(player, journey.counter, from.place.column, to.column)));
        match to.map(|to| (on_water(from.place), on_water(to))) {
            Some((false, true)) => notes.push("embarked [5.9.2]".into()),
            Some((true, false)) => notes.push("landed [5.9.2]".into()),
            Some((true, true)) => notes.push("stayed afloat, with no shore open [5.9.2]".into()),
            _ => {}
        }
        if shipped {
            notes.push(format!("shipped, saving {} [5.9.1]", saved()));
        } else if steps < 1 && after == before {
            notes.push(format!("forced march without loss, saving {} [8]", saved()));
        } else if steps < 1 {
            let (lost, left) = (figures(before.minus(after)), after.total());
            notes.push(format!("forced march saving {}, which cost {lost} and left {left} [8]", saved()));
        } else if after != before {
            let reduced = before.total() == 0 && rules.wiped_out_recovery != rules.recovery;
            let rate = if reduced { " at the reduced rate [9.3]" } else { "" };
            let (steps, gained) = (words::counted(steps.unsigned_abs().into(), "step"), figures(after.minus(before)));
            notes.push(format!("{steps}{rate} recovered {gained}, making {}", after.total()));
        }
        if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) }
    }
}
