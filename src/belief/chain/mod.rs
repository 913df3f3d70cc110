//! Threads a side's counters through a trail, by Metropolis's method. A move has two counters that met exchange their
//! steps from there on, or until they meet again.

mod mending;

use super::marcher::{Army, Marcher};
use super::trail::{Act, Group, GroupId, StepId, Trail};
use crate::dice::Dice;
use crate::scenario::{CounterId, Kind, Place};
use std::ops::Range;

const END: usize = usize::MAX;

/// Who takes which step, as a doubly linked list for each counter. After the steps comes a head for each counter.
#[derive(Clone)]
pub(super) struct Links {
    next: Vec<usize>,
    previous: Vec<usize>,
}

impl Links {
    fn join(&mut self, before: usize, after: usize) {
        (self.next[before], self.previous[after]) = (after, before);
    }

    /// Has the takers of two steps exchange them and all that follows. Doing it twice undoes it.
    #[inline]
    fn cross(&mut self, [one, other]: [StepId; 2]) {
        let (before_one, before_other) = (self.previous[one], self.previous[other]);
        self.join(before_one, other);
        self.join(before_other, one);
    }
}

/// What one counter's steps add to the whole.
#[derive(Clone, Default)]
struct Thread {
    faults: u32,
    /// The steps from its last good sighting to its first fault, among which it most likely went wrong.
    doubtful: Range<StepId>,
    lean: f32,
    armed: bool,
    general: bool,
    scouting: bool,
    /// The stack in which it was a combat counter, but no troops by the time of the orders.
    emptied_in: Option<GroupId>,
    /// Its groups, and the scouts that it brought to each.
    groups: Vec<(GroupId, u32)>,
}

impl Thread {
    #[inline]
    fn counts_like(&self, other: &Thread) -> bool {
        let is_plain = |thread: &Thread| !thread.scouting && thread.emptied_in.is_none();
        (self.armed, self.general) == (other.armed, other.general) && is_plain(self) && is_plain(other)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// The combat counters that came.
    pub armed: usize,
    /// Those of them that were still troops at the orders.
    pub troops: usize,
    pub generals: usize,
    scouts: u64,
}

impl Tally {
    #[inline]
    fn faults(&self, group: &Group) -> i64 {
        let astray = group.least_armed.saturating_sub(self.armed) + self.armed.saturating_sub(group.most_armed);
        astray as i64
            + i64::from(group.had_troops && self.troops == 0)
            + i64::from(self.scouts < group.least_scouts.into())
    }

    #[inline]
    fn weight(&self, group: &Group) -> f32 {
        group.weights.get(self.troops).map_or(0.0, |weights| weights[usize::from(self.generals > 0)])
    }
}

#[derive(Clone)]
pub(crate) struct Chain<'a> {
    pub(super) army: Army<'a>,
    pub(super) trail: &'a Trail,
    links: Links,
    threads: Vec<Thread>,
    spares: [Thread; 2],
    pub(super) tallies: Vec<Tally>,
    faults: i64,
}

impl<'a> Chain<'a> {
    /// A first guess, made junction by junction with no looking ahead. It is the truth if the trail names who took
    /// each step.
    pub fn new(army: Army<'a>, trail: &'a Trail, dice: &mut Dice) -> Self {
        let (steps, counters) = (trail.steps.len(), army.side.counters.len());
        let mut links = Links { next: vec![END; steps + counters], previous: vec![END; steps + counters] };
        let mut marchers: Vec<_> =
            army.side.counter_ids().map(|id| (Marcher::new(&army, trail, id), steps + id.index())).collect();
        let mut due = Vec::new();
        for (index, junction) in trail.junctions.iter().enumerate() {
            let is_here = |marcher: &Marcher| {
                junction.stack.is_none_or(|stack| marcher.at.is_some_and(|at| at.stack == stack && at.since <= index))
            };
            due.extend((0..counters).filter(|&counter| is_here(&marchers[counter].0)));
            dice.shuffle(&mut due);
            for step in junction.steps.clone() {
                let after = |counter: usize| {
                    let mut marcher = marchers[counter].0;
                    marcher.take(&army, trail, step, |_| 0);
                    marcher
                };
                let fits = |&counter: &usize| match trail.steps[step].counter {
                    Some(named) => named.index() == counter,
                    None => after(counter).faults == marchers[counter].0.faults,
                };
                let counter = due.swap_remove(due.iter().position(fits).unwrap_or(0));
                links.join(marchers[counter].1, step);
                marchers[counter] = (after(counter), step);
            }
        }
        Chain::linked(army, trail, links)
    }

    /// Takes over the threading that another chain found for the same steps.
    pub(super) fn linked(army: Army<'a>, trail: &'a Trail, links: Links) -> Self {
        let tallies = vec![Tally::default(); trail.groups.len()];
        let faults = trail.groups.iter().map(|group| Tally::default().faults(group)).sum();
        let mut chain = Chain { army, trail, links, threads: Vec::new(), spares: Default::default(), tallies, faults };
        for counter in army.side.counter_ids() {
            let mut thread = Thread::default();
            chain.follow(counter, &mut thread, i64::MAX);
            chain.faults += i64::from(thread.faults) + count(trail, &mut chain.tallies, &thread, true).0;
            chain.threads.push(thread);
        }
        chain
    }

    pub(super) fn into_links(self) -> Links {
        self.links
    }

    /// Whether nothing that has been seen is contradicted.
    pub fn is_consistent(&self) -> bool {
        self.faults == 0
    }

    /// Moves on among the threadings that are as consistent, with so many tries for each step of the trail.
    pub fn wander(&mut self, sweeps: usize, dice: &mut Dice) {
        for _ in 0..sweeps * self.trail.steps.len() {
            self.try_exchange(self.any_step(dice), 0, dice, |faults, weight, dice| {
                faults < 0 || weight >= 0.0 || dice.chance(libm::expf(weight).into())
            });
        }
    }

    /// Where each counter ends up.
    pub fn places(&self) -> impl Iterator<Item = Option<Place>> {
        self.marchers().map(|marcher| marcher.piece.place)
    }

    /// Each counter at the end of its steps.
    pub(super) fn marchers(&self) -> impl Iterator<Item = Marcher> {
        self.army.side.counter_ids().map(|counter| {
            let mut marcher = Marcher::new(&self.army, self.trail, counter);
            for step in self.steps_of(counter) {
                marcher.take(&self.army, self.trail, step, |stack| self.tallies[stack].armed);
            }
            marcher
        })
    }

    #[inline]
    pub(super) fn steps_of(&self, counter: CounterId) -> impl Iterator<Item = StepId> + Clone {
        let after = |&step: &usize| Some(self.links.next[step]).filter(|&next| next != END);
        std::iter::successors(after(&(self.trail.steps.len() + counter.index())), after)
    }

    /// The first junction gets more than its share, since it decides which counter is which.
    #[inline]
    fn any_step(&self, dice: &mut Dice) -> StepId {
        let among = if dice.below(4) == 0 { self.threads.len() } else { self.trail.steps.len() };
        dice.below(among)
    }

    #[inline]
    fn taker_of(&self, mut step: StepId) -> CounterId {
        while step < self.trail.steps.len() {
            step = self.links.previous[step];
        }
        CounterId::new(step - self.trail.steps.len())
    }

    /// One of the later junctions at which the takers of two steps meet again, or none, all equally likely.
    #[inline]
    fn reunion(&self, steps: [StepId; 2], dice: &mut Dice) -> Option<[StepId; 2]> {
        let [mut one, mut other] = steps.map(|step| self.links.next[step]);
        let (mut chosen, mut choices) = (None, 1);
        while one != END && other != END {
            let order = self.trail.steps[one].junction.cmp(&self.trail.steps[other].junction);
            if order.is_eq() {
                choices += 1;
                chosen = if dice.below(choices) == 0 { Some([one, other]) } else { chosen };
            }
            one = if order.is_le() { self.links.next[one] } else { one };
            other = if order.is_ge() { self.links.next[other] } else { other };
        }
        chosen
    }

    /// A move may add at most `allowance` faults. `accepts` is told how many it would add, and how much weight.
    #[inline]
    fn try_exchange(
        &mut self,
        step: StepId,
        allowance: i64,
        dice: &mut Dice,
        accepts: impl Fn(i64, f32, &mut Dice) -> bool,
    ) {
        let fellows = &self.trail.junctions[self.trail.steps[step].junction].steps;
        let parting = [step, fellows.start + dice.below(fellows.len())];
        if parting[0] == parting[1] {
            return;
        }
        let (counters, reunion) = (parting.map(|step| self.taker_of(step)), self.reunion(parting, dice));
        let cross = |links: &mut Links| [Some(parting), reunion].into_iter().flatten().for_each(|at| links.cross(at));
        cross(&mut self.links);
        let (mut threads, most_faults) = (std::mem::take(&mut self.spares), self.faults + allowance);
        let may_fit = (0..2).all(|which| self.follow(counters[which], &mut threads[which], most_faults));
        match may_fit.then(|| self.exchange(counters, &mut threads)) {
            Some((faults, weight)) if faults <= allowance && accepts(faults, weight, dice) => self.faults += faults,
            Some(_) => {
                self.exchange(counters, &mut threads);
                cross(&mut self.links);
            }
            None => cross(&mut self.links),
        }
        self.spares = threads;
    }

    /// Exchanges two counters' threads for these, and returns the faults and weight that that adds.
    #[inline]
    fn exchange(&mut self, counters: [CounterId; 2], threads: &mut [Thread; 2]) -> (i64, f32) {
        // Between them they visit the same groups as before, so counters that count alike change no tally.
        let [one, other] = counters.map(|counter| &self.threads[counter.index()]);
        let alike = [other, &threads[0], &threads[1]].iter().all(|thread| thread.counts_like(one));
        let (mut faults, mut weight) = (0, 0.0);
        for adding in [false, true] {
            for (counter, spare) in counters.into_iter().zip(threads.iter_mut()) {
                let thread = &mut self.threads[counter.index()];
                if adding {
                    std::mem::swap(thread, spare);
                }
                faults += if adding { 1 } else { -1 } * i64::from(thread.faults);
                if !alike {
                    let change = count(self.trail, &mut self.tallies, thread, adding);
                    (faults, weight) = (faults + change.0, weight + change.1);
                }
            }
        }
        (faults, weight)
    }

    /// Works out a counter's thread. Gives up, and returns false, once it has over so many faults.
    #[inline]
    fn follow(&self, counter: CounterId, thread: &mut Thread, most_faults: i64) -> bool {
        let (force, mut marcher) = (self.army.side.force_of(counter), Marcher::new(&self.army, self.trail, counter));
        let (mut lean, mut doubtful) = (0.0, 0..0);
        thread.groups.clear();
        for id in self.steps_of(counter) {
            let step = &self.trail.steps[id];
            doubtful.end = if marcher.faults == 0 { id + 1 } else { doubtful.end };
            marcher.take(&self.army, self.trail, id, |_| 0);
            if i64::from(marcher.faults) > most_faults {
                return false;
            }
            if marcher.faults == 0 && step.act.face().is_some() {
                doubtful.start = id + 1;
            }
            lean += step.lean;
            if let Some(arrival) = step.act.arrival() {
                thread.groups.push((arrival.stack, marcher.scouts(force)));
            }
            if let Act::Enter { also, .. } = step.act {
                thread.groups.extend(also.into_iter().flatten().map(|group| (group, 0)));
            }
        }
        (thread.faults, thread.doubtful, thread.armed) = (marcher.faults, doubtful, marcher.may_fight());
        (thread.general, thread.scouting) = (marcher.kind == Some(Kind::General), force.scouts > 0);
        thread.emptied_in = marcher.emptied_in.filter(|_| thread.armed);
        thread.lean = if thread.armed { lean } else { 0.0 };
        true
    }
}

/// Adds a thread to the tallies or takes it off them, and returns the change in the groups' faults, and in weight.
#[inline]
fn count(trail: &Trail, tallies: &mut [Tally], thread: &Thread, adding: bool) -> (i64, f32) {
    let sign: i64 = if adding { 1 } else { -1 };
    let (mut faults, mut weight) = (0, sign as f32 * thread.lean);
    for &(group, scouts) in thread.groups.iter().filter(|group| thread.armed || thread.general || group.1 > 0) {
        let (troops, scouts) = if thread.emptied_in == Some(group) { (false, 0) } else { (thread.armed, scouts) };
        let (before, tally, group) = (tallies[group], &mut tallies[group], &trail.groups[group]);
        tally.armed = tally.armed.wrapping_add_signed(sign as isize * isize::from(thread.armed));
        tally.troops = tally.troops.wrapping_add_signed(sign as isize * isize::from(troops));
        tally.generals = tally.generals.wrapping_add_signed(sign as isize * isize::from(thread.general));
        tally.scouts = tally.scouts.wrapping_add_signed(sign * i64::from(scouts));
        faults += tally.faults(group) - before.faults(group);
        weight += tally.weight(group) - before.weight(group);
    }
    (faults, weight)
}
