//! What a story calls players, boxes, counters and amounts.

use super::Narrator;
use crate::battle::{Flag, Pools};
use crate::game::{Casualty, Face, Front};
use crate::report::words;
use crate::scenario::{Column, CounterId, CounterSet, Domain, Kind, Place, Player, PlayerSet, Points};

impl Narrator<'_> {
    pub(super) fn name(&self, player: Player) -> &str {
        &self.scenario.side(player).name
    }

    pub(super) fn names(&self, players: PlayerSet) -> String {
        crate::report::summary::names(self.scenario, players)
    }

    /// Those of a coalition who are on a front.
    pub(super) fn side_on(&self, front: Front, flag: Flag) -> String {
        self.names(self.position.present(front, flag))
    }

    pub(super) fn column(&self, column: Column) -> &str {
        &self.scenario.matrix.columns[column.index()].name
    }

    /// A box of the current line goes by its column alone.
    pub(super) fn place(&self, place: Place) -> String {
        match self.column(place.column) {
            column if Some(place.line) == self.position.turn => column.into(),
            column => format!("line {} of {column}", place.line),
        }
    }

    pub(super) fn front(&self, front: Front) -> String {
        let kind = match front.domain {
            _ if !self.scenario.matrix.is_shared(front.place.column) => "",
            Domain::Ground => " (land)",
            Domain::Naval => " (sea)",
        };
        self.place(front.place) + kind
    }

    /// `infantry 1, 4, 5; general`.
    pub(super) fn counters(&self, player: Player, counters: CounterSet) -> String {
        if let Some(faces) = self.strangers(player, counters) {
            return faces;
        }
        let side = self.scenario.side(player);
        let listed: Vec<CounterId> = counters.iter().collect();
        let force = |run: &[CounterId]| {
            let more = run[1..].iter().map(|counter| format!(", {}", side.counters[counter.index()].number));
            side.counter_name(run[0]) + &more.collect::<String>()
        };
        let alike = |one: &CounterId, other: &CounterId| side.force_of(*one).key == side.force_of(*other).key;
        listed.chunk_by(alike).map(force).collect::<Vec<_>>().join("; ")
    }

    /// `infantry 3 of Union`.
    pub(super) fn face(&self, face: &Face) -> String {
        let counter = face.counter.map_or("a counter".into(), |it| self.counters(face.player, CounterSet::of(it)));
        format!("{counter} of {}", self.name(face.player))
    }

    /// A line for each group of counters that stood and suffered alike.
    pub(super) fn casualties<'c>(&self, casualties: impl IntoIterator<Item = &'c Casualty>) -> Vec<String> {
        let fate = |Casualty { face, lost }: &Casualty| match face.kind {
            Kind::Combat if face.quality == 1.0 => format!(": lost {}", part_of(*lost, face.figures)),
            Kind::Combat => format!(" (quality {}): lost {}", face.quality, part_of(*lost, face.figures)),
            _ => ": in command".into(),
        };
        let fates = casualties.into_iter().filter_map(|it| Some(((it.face.player, fate(it)), it.face.counter?)));
        let line = |((player, fate), counters): ((Player, String), CounterSet)| {
            let each = if counters.len() > 1 && fate.contains("lost") { " each" } else { "" };
            format!("{}, {}{fate}{each}", self.name(player), self.counters(player, counters))
        };
        grouped(fates).into_iter().map(line).collect()
    }

    /// `Union 5, Confederacy 3`.
    pub(super) fn score(&self, points: &[Points]) -> String {
        let each =
            self.scenario.players().zip(points).map(|(player, points)| format!("{} {points}", self.name(player)));
        each.collect::<Vec<_>>().join(", ")
    }
}

/// The counters of each key, with keys in the order that they first come.
pub(super) fn grouped<K: PartialEq>(items: impl IntoIterator<Item = (K, CounterId)>) -> Vec<(K, CounterSet)> {
    let mut groups: Vec<(K, CounterSet)> = Vec::new();
    for (key, counter) in items {
        match groups.iter_mut().find(|group| group.0 == key) {
            Some(group) => group.1 |= CounterSet::of(counter),
            None => groups.push((key, CounterSet::of(counter))),
        }
    }
    groups
}

pub(super) fn points(points: Points) -> String {
    format!("{points} point{}", if points == Points::whole(1) { "" } else { "s" })
}

/// `80 figures`, `20 pursuers`, or `20 pursuers and 80 others`.
pub(super) fn figures(pools: Pools) -> String {
    let (rest, pursuers) = (u64::from(pools.rest), words::counted(pools.pursuers.into(), "pursuer"));
    match pools {
        Pools { pursuers: 0, .. } => words::counted(rest, "figure"),
        Pools { rest: 0, .. } => pursuers,
        _ => format!("{pursuers} and {}", words::counted(rest, "other")),
    }
}

/// The same, with a part of each pool: `12 of 80 figures`.
fn part_of(part: Pools, whole: Pools) -> String {
    let of = |part: u32, whole: u32, noun| {
        format!("{} of {}", words::count(part.into()), words::counted(whole.into(), noun))
    };
    let pursuers = of(part.pursuers, whole.pursuers, "pursuer");
    match whole {
        Pools { pursuers: 0, .. } => of(part.rest, whole.rest, "figure"),
        Pools { rest: 0, .. } => pursuers,
        _ => format!("{pursuers} and {}", of(part.rest, whole.rest, "other")),
    }
}

/// A number that may be a product of decimals, without the dust of floating point.
pub(super) fn decimal(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
