//! What is known of one side's counters: the steps that they took, with no word of which took which.

use super::marcher::Army;
use crate::game::{Casualty, Face, Front, Order};
use crate::scenario::{Column, CounterId, CounterSet, Line, Player, Side};
use std::ops::Range;

pub(super) type GroupId = usize;
pub(super) type StepId = usize;

/// Each counter takes one step at the first junction, and one at every later junction of each stack that it is in.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    pub(super) player: Player,
    pub(super) groups: Vec<Group>,
    pub(super) steps: Vec<Step>,
    /// In order of time.
    pub(super) junctions: Vec<Junction>,
    pub(super) moods: Vec<Mood>,
    /// Whether the record goes back to set-up, so that every counter began it at full strength.
    pub(super) whole: bool,
}

/// Counters of which something is known all together. Most groups are stacks: all that ever stood on a front.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub front: Front,
    pub backs: usize,
    /// Bounds on how many are combat counters.
    pub least_armed: usize,
    pub most_armed: usize,
    /// Whether a box's result showed that it had troops at the orders.
    pub had_troops: bool,
    pub least_scouts: u32,
    pub shown: Shown,
    /// The turn at whose start these counters were the whole stack, if habits are to be judged by that.
    pub opening: Option<Line>,
    /// The stack's order, and how many counters it faced.
    pub order: Option<(Order, usize)>,
    /// The logarithm of how well it suits the side's habits, by combat counters and then by whether it has a general.
    pub weights: Vec<[f32; 2]>,
}

/// How much of a stack has been given away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shown {
    Nothing,
    /// A bluff showed that it had no troops.
    Unarmed,
    /// A battle showed every counter for what it is.
    Everything,
}

impl Group {
    pub fn new(front: Front) -> Group {
        Group {
            front,
            backs: 0,
            least_armed: 0,
            most_armed: usize::MAX,
            had_troops: false,
            least_scouts: 0,
            shown: Shown::Nothing,
            opening: None,
            order: None,
            weights: Vec::new(),
        }
    }
}

/// A moment at which the counters of a stack can't be told apart, and the steps that they took from it.
#[derive(Clone, Debug)]
pub(super) struct Junction {
    /// `None` for the first junction, at which all counters are still off the matrix.
    pub stack: Option<GroupId>,
    pub steps: Range<StepId>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub act: Act,
    pub junction: usize,
    /// Who took it, if the record is that of someone who could see.
    pub counter: Option<CounterId>,
    /// The logarithm of the odds by which the side's habits make this a combat counter's step.
    pub lean: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub stack: GroupId,
    /// The first junction after it.
    pub since: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Act {
    /// One of these counters is not on the matrix.
    Absent(CounterSet),
    /// One of `allowed` came onto the matrix, and is counted in `also` besides its stack.
    Enter {
        allowed: CounterSet,
        arrival: Arrival,
        also: [Option<GroupId>; 2],
    },
    Wait,
    /// It was turned up, or shown to an ally.
    Seen {
        face: Face,
        turned_up: bool,
    },
    /// It is lying with this face up, or face down.
    Lies(Option<Face>),
    Fought(Casualty),
    /// It stood in a battle as neither troops nor a general.
    Blank,
    Pursued(Casualty),
    /// It had no troops.
    Unarmed,
    Suffer(Loss),
    /// One of these counters was taken away by a card.
    Detach(CounterSet),
    /// A general was lost, perhaps to return.
    Fall(Option<Arrival>),
    /// `passages` says who could, in how many steps.
    Move {
        passages: Vec<(CounterSet, i32)>,
        shipped: bool,
        arrival: Arrival,
    },
    /// It had no figures to move with.
    Disband,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Loss {
    Disaster { percent: u32 },
    Hunger { percent: u32, counters: u32 },
    Sinking { share: f64 },
}

/// A change of quality, by a card, to a counter that wasn't shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mood {
    pub turn: Line,
    /// `None` for up or down by a die.
    pub levels: Option<i32>,
    pub among: Among,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Among {
    /// The combat counters on the turn's line, in one column or any.
    Line(Option<Column>),
    /// All the counters on a front, picked blind.
    Front(Front),
    /// The combat counters anywhere.
    Army,
}

impl Trail {
    /// Nothing has happened yet. Also gives, for each column that limits combat counters, the group that counts them.
    pub(super) fn new(army: &Army) -> (Trail, Vec<Option<GroupId>>) {
        let (player, side) = (army.player, army.side);
        let mut trail = Trail {
            player,
            groups: Vec::new(),
            steps: Vec::new(),
            junctions: Vec::new(),
            moods: Vec::new(),
            whole: true,
        };
        trail.add_junction(None, side.counters.len(), Act::Absent(CounterSet::ALL));
        let mut limits = vec![None; army.book.scenario().matrix.width()];
        for limit in side.limits.iter().filter(|limit| limit.combat_only && !side.secret_army) {
            let least_armed = if limit.secret { 0 } else { limit.least };
            limits[limit.column.index()] = Some(trail.groups.len());
            trail.groups.push(Group { least_armed, most_armed: limit.most, ..Group::new(Front::default()) });
        }
        (trail, limits)
    }

    /// Stacks as a turn begins, with no past: each with its size, and the counters that may be in it. The army's other
    /// counters are among `absent`.
    pub fn of_stacks(
        army: &Army,
        turn: Line,
        stacks: impl IntoIterator<Item = (Front, usize, CounterSet)>,
        absent: CounterSet,
    ) -> Trail {
        let (mut trail, limits) = Trail::new(army);
        trail.whole = false;
        // Losses and reinforcements break no limit.
        for limit in trail.groups.iter_mut().filter(|_| turn > Line::default()) {
            limit.least_armed = 0;
            if army.side.forces.iter().any(|force| force.raised_by.is_some()) {
                limit.most_armed = usize::MAX;
            }
        }
        trail.steps.iter_mut().for_each(|step| step.act = Act::Absent(absent));
        let mut steps = trail.steps.iter_mut();
        for (front, backs, allowed) in stacks {
            let arrival = Arrival { stack: trail.groups.len(), since: 1 };
            trail.groups.push(Group { backs, opening: Some(turn), ..Group::new(front) });
            for step in steps.by_ref().take(backs) {
                step.act = Act::Enter { allowed, arrival, also: [limits[front.place.column.index()], None] };
            }
        }
        trail
    }

    /// Lets counters enter only their own domain. That of a secret army's reinforcements is open until it is guessed.
    pub(super) fn keep_to_domains(&mut self, side: &Side) {
        for step in &mut self.steps {
            if let Act::Enter { allowed, arrival, .. } = &mut step.act {
                let domain = self.groups[arrival.stack].front.domain;
                *allowed = *allowed & side.counters_where(|force| force.domain == domain);
            }
        }
    }

    /// Lets none of these counters enter.
    pub(super) fn keep_out(&mut self, counters: CounterSet) {
        for step in &mut self.steps {
            if let Act::Enter { allowed, .. } = &mut step.act {
                *allowed -= counters;
            }
        }
    }

    /// Adds a junction at which so many counters all do the same, and returns its steps.
    pub(super) fn add_junction(&mut self, stack: Option<GroupId>, counters: usize, act: Act) -> Range<StepId> {
        let (junction, steps) = (self.junctions.len(), self.steps.len()..self.steps.len() + counters);
        self.steps.resize(steps.end, Step { act, junction, counter: None, lean: 0.0 });
        self.junctions.push(Junction { stack, steps: steps.clone() });
        steps
    }
}

impl Act {
    /// The stack that it brings a counter to.
    pub fn arrival(&self) -> Option<Arrival> {
        match *self {
            Act::Enter { arrival, .. } | Act::Move { arrival, .. } => Some(arrival),
            Act::Fall(arrival) => arrival,
            _ => None,
        }
    }

    /// The face that it shows.
    pub fn face(&self) -> Option<&Face> {
        match self {
            Act::Seen { face, .. } | Act::Fought(Casualty { face, .. }) | Act::Pursued(Casualty { face, .. }) => {
                Some(face)
            }
            _ => None,
        }
    }
}
