//! How a side's commander plays, learnt by watching it: what its stacks of each size tend to hold, which of them
//! stand and fight, and which counters it puts down first or sends to another column.

use super::chain::Chain;
use super::marcher::Army;
use super::reading::read;
use super::trail::{Act, Group, GroupId, StepId, Trail};
use crate::dice::Dice;
use crate::game::{Front, Game, Order, Rulebook};
use crate::scenario::{CounterId, Domain, Kind, Line, Player, PlayerSet, Side};
use std::collections::BTreeMap;

/// Stacks share one army, and a stack's orders one plan, so their habits in full would count the same thing twice.
const TRUST: f64 = 0.7;
/// A broader guess is worth this many observations.
const PRIOR: f64 = 3.0;
/// Each observation lends this share of itself to a stack with one combat counter more or less, and so on. That
/// leaves a chain a slope to climb.
const SPREAD: f64 = 0.02;

/// A situation that observations are filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cue {
    /// The outcome is how many combat counters a stack has. `site` is its column and how many lines ahead it is.
    Stack { backs: usize, naval: bool, site: Option<[usize; 2]> },
    /// The outcome is whether it has a general.
    Escort { armed: usize, others: usize, naval: bool },
    /// The outcome is whether it fights.
    Order { armed: usize, facing: usize, naval: bool },
    /// The outcome is whether the counter put down at this point of set-up is a combat counter.
    Placement(usize),
    /// The same, for a counter that changes column with so many of its stack. `by_chance` is what chance would give.
    Shift { party: usize, by_chance: bool },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Habits {
    /// For each cue, how often each outcome came.
    counts: BTreeMap<Cue, Vec<f64>>,
}

impl Habits {
    /// Learns from a player's stacks as a turn begins.
    pub fn watch_stacks(&mut self, book: &Rulebook, game: &Game, player: Player) {
        let view = game.view(player);
        let places = view.matrix().places().filter(|place| place.line >= view.line());
        for front in places.flat_map(|place| view.domains().iter().map(move |&domain| Front { place, domain })) {
            let (stack, side) = (view.counters(front), book.scenario().side(player));
            let [armed, generals] = [Kind::Combat, Kind::General]
                .map(|kind| stack.iter().filter(|&counter| side.force_of(counter).kind == kind).count());
            self.note_stack(
                &Group { backs: stack.len(), opening: Some(view.line()), ..Group::new(front) },
                armed,
                generals,
            );
        }
    }

    /// Learns from all that a player did in a game whose events were kept.
    pub fn watch_play(&mut self, book: &Rulebook, game: &Game, player: Player) {
        let trail = &read(book, &game.view(player), game.events(), PlayerSet::of(player)).trails[0];
        let truth = Chain::new(Army::new(book, player), trail, &mut Dice::seeded(0));
        for (group, tally) in trail.groups.iter().zip(&truth.tallies) {
            self.note_stack(group, tally.armed, tally.generals);
            if let Some((order, facing)) = group.order {
                self.note(order_cue(group, tally.troops, facing), usize::from(order == Order::Fight), 1.0);
            }
        }
        let is_armed =
            |counter: Option<CounterId>| counter.is_some_and(|it| truth.army.side.force_of(it).kind == Kind::Combat);
        for (point, step) in placements(trail, truth.army.side).enumerate() {
            self.note(Cue::Placement(point), usize::from(is_armed(trail.steps[step].counter)), 1.0);
        }
        for (step, stack, party) in shifts(trail) {
            let share = truth.tallies[stack].armed as f64 / trail.groups[stack].backs as f64;
            if share > 0.0 && share < 1.0 {
                self.note(
                    Cue::Shift { party, by_chance: false },
                    usize::from(is_armed(trail.steps[step].counter)),
                    1.0,
                );
                self.note(Cue::Shift { party, by_chance: true }, 1, share);
                self.note(Cue::Shift { party, by_chance: true }, 0, 1.0 - share);
            }
        }
    }

    /// Makes a chain on this trail favour the threadings that suit these habits.
    pub fn weigh(&self, trail: &mut Trail, side: &Side) {
        for group in trail.groups.iter_mut().filter(|group| group.opening.is_some() || group.order.is_some()) {
            group.weights = (0..=group.backs).map(|armed| self.weight(group, armed, side)).collect();
        }
        if trail.groups.iter().all(|group| group.opening.is_none()) {
            for (point, step) in placements(trail, side).enumerate() {
                trail.steps[step].lean = self.log_odds(Cue::Placement(point));
            }
        }
        for (step, _, party) in shifts(trail) {
            let [seen, by_chance] = [false, true].map(|by_chance| self.log_odds(Cue::Shift { party, by_chance }));
            trail.steps[step].lean = seen - by_chance;
        }
    }

    fn note(&mut self, cue: Cue, outcome: usize, times: f64) {
        let counts = self.counts.entry(cue).or_default();
        counts.resize(counts.len().max(outcome + 1), 0.0);
        counts[outcome] += times;
    }

    fn note_stack(&mut self, group: &Group, armed: usize, generals: usize) {
        if let Some(turn) = group.opening.filter(|_| group.backs > 0) {
            stack_cues(group, turn).into_iter().for_each(|cue| self.note(cue, armed, 1.0));
            self.note(escort_cue(group, armed), usize::from(generals > 0), 1.0);
        }
    }

    /// The chance of an outcome, drawn towards `broadly` where little has been seen.
    fn chance(&self, cue: Cue, outcome: usize, spread: f64, broadly: f64) -> f64 {
        let counts = self.counts.get(&cue).map_or(&[][..], Vec::as_slice);
        let lent = |(other, count): (usize, &f64)| (0..other.abs_diff(outcome)).fold(*count, |lent, _| lent * spread);
        let near: f64 = counts.iter().enumerate().map(lent).sum();
        (near + PRIOR * broadly) / (counts.iter().sum::<f64>() + PRIOR)
    }

    fn log_odds(&self, cue: Cue) -> f32 {
        (TRUST * libm::log(self.chance(cue, 1, 0.0, 0.5) / self.chance(cue, 0, 0.0, 0.5))) as f32
    }

    /// For a group with so many combat counters, without and with a general.
    fn weight(&self, group: &Group, armed: usize, side: &Side) -> [f32; 2] {
        let mut odds = [1.0; 2];
        if let Some((order, facing)) = group.order {
            odds = [self.chance(order_cue(group, armed, facing), usize::from(order == Order::Fight), 0.0, 0.5); 2];
        }
        if let Some(turn) = group.opening {
            let listed = |kind| {
                let counted = |force: &&crate::scenario::Force| {
                    (force.kind, force.domain, force.raised_by) == (kind, group.front.domain, None)
                };
                side.forces.iter().filter(counted).map(|force| force.count).sum::<usize>()
            };
            let [combat, generals, phonies] = [Kind::Combat, Kind::General, Kind::Phony].map(listed);
            let blind = blind_draw(armed, group.backs, combat, generals + phonies);
            let seen = stack_cues(group, turn)
                .into_iter()
                .fold(blind, |broadly, cue| self.chance(cue, armed, SPREAD, broadly));
            let unled = blind_draw(0, group.backs - armed, generals, phonies);
            for (led, blind_escort) in [unled, 1.0 - unled].into_iter().enumerate() {
                let escort = self.chance(escort_cue(group, armed), led, 0.0, blind_escort);
                odds[led] *= ratio(seen, blind) * ratio(escort, blind_escort);
            }
        }
        odds.map(|odds| (TRUST * libm::log(odds)) as f32)
    }
}

/// What an army list makes impossible can still come of cards, and habits then have nothing to say.
fn ratio(seen: f64, blind: f64) -> f64 {
    if blind > 0.0 { seen / blind } else { 1.0 }
}

/// The hypergeometric chance of so many `hits` in so many `draws`.
fn blind_draw(hits: usize, draws: usize, marked: usize, unmarked: usize) -> f64 {
    let ways = |all: usize, some: usize| {
        (0..some).map(|taken| all.saturating_sub(taken) as f64 / (taken + 1) as f64).product::<f64>()
    };
    let all = ways(marked + unmarked, draws);
    if all > 0.0 { ways(marked, hits) * ways(unmarked, draws - hits) / all } else { 0.0 }
}

fn is_naval(group: &Group) -> bool {
    group.front.domain == Domain::Naval
}

/// The broader one first.
fn stack_cues(group: &Group, turn: Line) -> [Cue; 2] {
    let site = [group.front.place.column.index(), group.front.place.line.index() - turn.index()];
    [None, Some(site)].map(|site| Cue::Stack { backs: group.backs, naval: is_naval(group), site })
}

fn escort_cue(group: &Group, armed: usize) -> Cue {
    Cue::Escort { armed: armed.min(2), others: group.backs - armed, naval: is_naval(group) }
}

fn order_cue(group: &Group, armed: usize, facing: usize) -> Cue {
    Cue::Order { armed: armed.min(8), facing: facing.div_ceil(2).min(5), naval: is_naval(group) }
}

/// The steps by which set-up puts counters down, or will, in order.
fn placements(trail: &Trail, side: &Side) -> impl Iterator<Item = StepId> + use<> {
    0..if trail.whole { side.counters_where(|force| force.raised_by.is_none()).len() } else { 0 }
}

/// Each step that changes column, with the stack that it leaves and roughly how many left with it.
fn shifts(trail: &Trail) -> Vec<(StepId, GroupId, usize)> {
    let mut shifts = Vec::new();
    for (junction, stack) in trail.junctions.iter().filter_map(|junction| Some((junction, junction.stack?))) {
        let bound_for = |step: StepId| match trail.steps[step].act {
            Act::Move { arrival, .. } => Some(trail.groups[arrival.stack].front.place.column),
            _ => None,
        };
        let home = trail.groups[stack].front.place.column;
        for step in junction.steps.clone().filter(|&step| bound_for(step).is_some_and(|column| column != home)) {
            let party = junction.steps.clone().filter(|&other| bound_for(other) == bound_for(step)).count();
            shifts.push((step, stack, party.min(4)));
        }
    }
    shifts
}
