//! Builds one side's trail, a happening at a time.

use crate::belief::Army;
use crate::belief::trail::{Act, Arrival, Group, GroupId, Mood, Shown, StepId, Trail};
use crate::game::{Face, Front, Rulebook};
use crate::scenario::{Card, CounterId, CounterSet, Domain, Force, Kind, Line, Place, Player, Side, Surface};
use std::ops::Range;

/// A step, and who took it if that is known.
pub(super) type Taken = (Act, Option<CounterId>);

/// How a front stands.
#[derive(Clone, Default)]
struct Spot {
    stack: Option<GroupId>,
    /// Those put there at set-up.
    opening: Option<GroupId>,
    count: usize,
    turned_up: usize,
    /// The steps still free at its last junction, and whether that was for leaving.
    free: (Range<StepId>, bool),
}

pub(super) struct Tracker<'a> {
    book: &'a Rulebook,
    side: &'a Side,
    /// If not, counters are only counted.
    follows: bool,
    trail: Trail,
    /// By box, then domain.
    spots: Vec<Spot>,
    /// By column, for those with limits on combat counters.
    limits: Vec<Option<GroupId>>,
    entered: usize,
}

impl<'a> Tracker<'a> {
    pub fn new(book: &'a Rulebook, player: Player, follows: bool) -> Self {
        let (matrix, side) = (&book.scenario().matrix, book.scenario().side(player));
        let (trail, limits) = Trail::new(&Army::new(book, player));
        Tracker { book, side, follows, trail, spots: vec![Spot::default(); 2 * matrix.boxes()], limits, entered: 0 }
    }

    /// `setting_up` is whether it still has counters to put down.
    pub fn finish(mut self, setting_up: bool) -> Trail {
        if self.trail.whole && !setting_up {
            let unraised = Act::Absent(self.side.counters_where(|force| force.raised_by.is_some()));
            self.trail.steps[self.entered..self.side.counters.len()]
                .iter_mut()
                .for_each(|step| step.act = unraised.clone());
            for group in self.spots.iter().filter_map(|spot| spot.opening) {
                self.trail.groups[group].opening = Some(Line::default());
            }
        } else {
            self.limits.into_iter().flatten().for_each(|limit| self.trail.groups[limit].least_armed = 0);
        }
        self.trail
    }

    pub fn is_whole(&self) -> bool {
        self.trail.whole
    }

    pub fn count(&self, front: Front) -> usize {
        self.spots[self.index(front)].count
    }

    /// Whether every counter there may be face up. Allies of the reader are turned up without its knowing.
    pub fn may_be_laid_bare(&self, front: Front) -> bool {
        let scenario = self.book.scenario();
        let unseen = scenario.sides.len() > 2 && scenario.turns_counters_up();
        unseen || self.spots[self.index(front)].turned_up >= self.count(front)
    }

    pub fn stack(&mut self, front: Front) -> &mut Group {
        let stack = self.stack_id(front);
        &mut self.trail.groups[stack]
    }

    /// A counter was on a front when the record began.
    pub fn find(&mut self, front: Front) {
        let matrix = &self.book.scenario().matrix;
        let afloat = front.domain == Domain::Ground && matrix.surface(front.place.column) == Surface::Water;
        let fits = |force: &Force| {
            force.domain == front.domain && (afloat || self.side.may_stand(force, matrix, front.place.column))
        };
        self.trail.whole = false;
        self.enter(front, self.side.counters_where(fits), [None; 2], None);
    }

    pub fn set_up(&mut self, front: Front, counter: Option<CounterId>) {
        let due = self.side.counters_where(|force| (force.arrives, force.domain) == (front.place.line, front.domain));
        let allowed = due & self.side.may_start_in(&self.book.scenario().matrix, front.place.column);
        let (index, groups) = (self.index(front), &mut self.trail.groups);
        let opening = *self.spots[index].opening.get_or_insert_with(|| {
            groups.push(Group::new(front));
            groups.len() - 1
        });
        groups[opening].backs += 1;
        self.enter(front, allowed, [Some(opening), self.limits[front.place.column.index()]], counter);
    }

    /// A card brought a counter on the turn `now`, if the record tells the turn. It was none of the cards that are known to
    /// have been `elsewhere`.
    pub fn reinforce(&mut self, front: Front, counter: Option<CounterId>, now: Option<Line>, elsewhere: &[usize]) {
        let scenario = self.book.scenario();
        let on_time = |card: usize| {
            let due = matches!(scenario.deck[card], Card::Reinforcement { turn, .. } if turn.or(now).is_none_or(|turn| turn == front.place.line));
            due && (counter.is_some() || !elsewhere.contains(&card))
        };
        let allowed = self.side.counters_where(|force| {
            let stands =
                force.domain == front.domain && self.side.may_stand(force, &scenario.matrix, front.place.column);
            force.raised_by.is_some_and(on_time) && (stands || self.side.secret_army)
        });
        self.enter(front, allowed, [None; 2], counter);
    }

    pub fn detach(&mut self, front: Front, counter: Option<CounterId>) {
        let takes = |kind: Kind, card: &Card| match *card {
            Card::Detachment { column, phony } => {
                column.is_none_or(|column| column == front.place.column)
                    && kind == if phony { Kind::Phony } else { Kind::Combat }
            }
            _ => false,
        };
        let allowed =
            self.side.counters_where(|force| self.book.scenario().deck.iter().any(|card| takes(force.kind, card)));
        self.one(front, (Act::Detach(allowed), counter), true);
    }

    pub fn turn_up(&mut self, front: Front, face: Face) {
        let index = self.index(front);
        self.spots[index].turned_up += 1;
        self.one(front, (Act::Seen { face, turned_up: true }, face.counter), false);
    }

    pub fn has_face_up(&mut self, front: Front, faces: impl Iterator<Item = Face>) {
        if self.spots[self.index(front)].turned_up > 0 {
            self.each(front, faces.map(|face| (Act::Lies(Some(face)), None)).collect(), Act::Lies(None));
        } else {
            // The record began after these were turned up.
            faces.for_each(|face| self.turn_up(front, face));
        }
    }

    pub fn had_scouts(&mut self, front: Front, scouts: u32) {
        let secret = self.side.secret_army;
        self.stack(front).least_scouts = if secret { 0 } else { scouts };
    }

    pub fn had_no_troops(&mut self, front: Front) {
        self.each(front, Vec::new(), Act::Unarmed);
        self.stack(front).shown = Shown::Unarmed;
    }

    pub fn change_mood(&mut self, mood: Mood) {
        self.trail.moods.push(mood);
    }

    pub fn lose_general(&mut self, front: Front, returns: Option<Line>, counter: Option<CounterId>) {
        let back = returns.map(|line| Front { place: Place { line, ..front.place }, ..front });
        let arrival = back.map(|back| self.arrive(back));
        self.one(front, (Act::Fall(arrival), counter), true);
    }

    pub fn march(&mut self, from: Front, to: Option<Place>, [battle, shipped]: [bool; 2], counter: Option<CounterId>) {
        let act = to.map_or(Act::Disband, |place| Act::Move {
            passages: if self.follows {
                self.book.passages(self.trail.player, from, place, battle, shipped)
            } else {
                Vec::new()
            },
            shipped,
            arrival: self.arrive(Front { place, ..from }),
        });
        self.one(from, (act, counter), true);
    }

    /// Some counters of a stack take these steps, and all the others the `rest`.
    pub fn each(&mut self, front: Front, taken: Vec<Taken>, rest: Act) {
        let (index, count) = (self.index(front), self.count(front));
        if !self.follows || count == 0 || taken.is_empty() && matches!(rest, Act::Wait) {
            return;
        }
        let stack = self.stack_id(front);
        for (step, (act, counter)) in self.trail.add_junction(Some(stack), count, rest).zip(taken) {
            (self.trail.steps[step].act, self.trail.steps[step].counter) = (act, counter);
        }
        self.spots[index].free.0 = 0..0;
    }

    /// One counter of a stack takes a step. Steps of one sort share a junction, since no counter takes two.
    fn one(&mut self, front: Front, (act, counter): Taken, leaves: bool) {
        let (index, count) = (self.index(front), self.count(front));
        if self.follows && (self.spots[index].free.0.is_empty() || self.spots[index].free.1 != leaves) {
            let stack = self.stack_id(front);
            self.spots[index].free = (self.trail.add_junction(Some(stack), count, Act::Wait), leaves);
        }
        if let Some(step) = self.spots[index].free.0.next() {
            (self.trail.steps[step].act, self.trail.steps[step].counter) = (act, counter);
        }
        self.spots[index].count -= usize::from(leaves);
    }

    fn enter(&mut self, front: Front, allowed: CounterSet, also: [Option<GroupId>; 2], counter: Option<CounterId>) {
        let act = Act::Enter { allowed, arrival: self.arrive(front), also };
        (self.trail.steps[self.entered].act, self.trail.steps[self.entered].counter) = (act, counter);
        self.entered += 1;
    }

    fn arrive(&mut self, front: Front) -> Arrival {
        let (index, stack) = (self.index(front), self.stack_id(front));
        self.trail.groups[stack].backs += 1;
        self.spots[index].count += 1;
        self.spots[index].free.0 = 0..0;
        Arrival { stack, since: self.trail.junctions.len() }
    }

    fn stack_id(&mut self, front: Front) -> GroupId {
        let (index, groups) = (self.index(front), &mut self.trail.groups);
        *self.spots[index].stack.get_or_insert_with(|| {
            groups.push(Group::new(front));
            groups.len() - 1
        })
    }

    fn index(&self, front: Front) -> usize {
        2 * self.book.scenario().matrix.index(front.place) + front.domain as usize
    }
}
