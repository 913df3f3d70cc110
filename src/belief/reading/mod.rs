//! Reads a record of events into a trail for each side, and what is known of the cards.

mod cards;
mod tracker;

use super::trail::{Act, Loss, Shown, Trail};
use crate::battle::Flag;
use crate::game::{BoxResult, Casualty, Event, Front, Resolution, Rulebook, View};
use crate::scenario::{Card, Column, Domain, Line, Place, Player, PlayerSet, Scenario, Surface};
pub(super) use cards::{CardsSeen, rule_out_shown};
use tracker::Tracker;

pub(super) struct Reading {
    /// For each of the players asked for, in order.
    pub trails: Vec<Trail>,
    pub cards: CardsSeen,
}

/// Reads the `events` that led up to a view: those that its player saw, or all. They need not go back to set-up.
pub(super) fn read(book: &Rulebook, view: &View, events: &[Event], of: PlayerSet) -> Reading {
    let scenario = book.scenario();
    let switched = events.iter().fold(0, |all, event| match event {
        Event::Declared { switched, .. } => all ^ switched.0,
        _ => all,
    });
    let first_now =
        if view.coalition() == Flag::First { view.allies() | PlayerSet::of(view.player()) } else { view.enemies() };
    let mut reader = Reader {
        scenario,
        trackers: scenario.players().map(|player| Tracker::new(book, player, of.contains(player))).collect(),
        first: PlayerSet(first_now.0 ^ switched),
        turn: None,
        cards: CardsSeen::new(view, events),
        shortages: Vec::new(),
        tolls: [[0; 2]; 2],
        sea_lanes: Vec::new(),
    };
    reader.find_earlier_counters(view, events);
    events.iter().for_each(|event| reader.note(event));
    fronts(view, view.line()).for_each(|front| reader.look_at(view, front));
    let trackers = reader.trackers.into_iter().zip(scenario.players()).filter(|(_, player)| of.contains(*player));
    let trails = trackers.map(|(tracker, player)| tracker.finish(view.unplaced(player) > 0));
    Reading { trails: trails.collect(), cards: reader.cards }
}

fn fronts(view: &View, line: Line) -> impl Iterator<Item = Front> + use<> {
    let domains = view.domains();
    let places = (0..view.columns()).map(move |column| Place::new(line.index(), column));
    places.flat_map(move |place| domains.iter().map(move |&domain| Front { place, domain }))
}

struct Reader<'a> {
    scenario: &'a Scenario,
    /// By player.
    trackers: Vec<Tracker<'a>>,
    /// The first coalition.
    first: PlayerSet,
    /// `None` until a turn begins.
    turn: Option<Line>,
    cards: CardsSeen,
    /// Supply cards that take effect next turn.
    shortages: Vec<(Player, Column, Card)>,
    /// By coalition, the figures brought to the last battle, and lost in it.
    tolls: [[u64; 2]; 2],
    /// The boxes out of which a coalition has won the right to ship its troops.
    sea_lanes: Vec<(Place, Flag)>,
}

impl<'a> Reader<'a> {
    fn coalition_of(&self, player: Player) -> Flag {
        Flag::first_if(self.first.contains(player))
    }

    /// The members of a coalition who have counters on a front.
    fn present(&self, front: Front, flag: Flag) -> PlayerSet {
        let members = self.scenario.players().filter(|&player| self.coalition_of(player) == flag);
        members.filter(|player| self.trackers[player.index()].count(front) > 0).collect()
    }

    /// The tracker of a coalition's only member on a front. Of several, nothing can be said of any one.
    fn alone(&mut self, front: Front, flag: Flag) -> Option<&mut Tracker<'a>> {
        let present = self.present(front, flag);
        let player = present.first().filter(|_| present.len() == 1)?;
        Some(&mut self.trackers[player.index()])
    }

    /// Whatever stands on the matrix now, or has been seen to leave it, and was not seen to come, was there already.
    fn find_earlier_counters(&mut self, view: &View, events: &[Event]) {
        let mut flows: Vec<(Player, Front, isize)> = Vec::new();
        for event in events {
            match *event {
                Event::Placed { player, to, .. } => flows.push((player, to, -1)),
                Event::Detached { player, from, .. } => flows.push((player, from, 1)),
                Event::Moved { player, from, to, .. } => {
                    flows.push((player, from, 1));
                    flows.extend(to.map(|place| (player, Front { place, ..from }, -1)));
                }
                Event::GeneralLost { front, face, returns, .. } => {
                    flows.push((face.player, front, 1));
                    let back = |line| Front { place: Place { line, ..front.place }, ..front };
                    flows.extend(returns.map(|line| (face.player, back(line), -1)));
                }
                _ => {}
            }
        }
        let slot = |player: Player, front: Front| {
            (player.index() * view.matrix().boxes() + view.matrix().index(front.place)) * 2 + front.domain as usize
        };
        let mut net = vec![0; self.trackers.len() * view.matrix().boxes() * 2];
        flows.into_iter().for_each(|(player, front, change)| net[slot(player, front)] += change);
        for player in self.scenario.players() {
            for front in (0..view.turns()).flat_map(|line| fronts(view, Line::new(line))) {
                for _ in 0..view.count(front, player) as isize + net[slot(player, front)] {
                    self.trackers[player.index()].find(front);
                }
            }
        }
    }

    /// Adds what shows on a front now, and is in no event: allies' faces, and which face-up counters a card has left.
    fn look_at(&mut self, view: &View, front: Front) {
        for ally in view.allies().iter() {
            let seen =
                view.allied_faces(front, ally).into_iter().map(|face| (Act::Seen { face, turned_up: false }, None));
            self.trackers[ally.index()].each(front, seen.collect(), Act::Wait);
        }
        let is_settled =
            view.resolutions().iter().any(|settled| (settled.place, settled.domain) == (front.place, front.domain));
        for enemy in view.enemies().iter().filter(|_| !is_settled) {
            let face_up = view.turned_up(front).into_iter().filter(|face| face.player == enemy);
            self.trackers[enemy.index()].has_face_up(front, face_up);
        }
    }

    fn note(&mut self, event: &Event) {
        self.note_card(event);
        match *event {
            Event::Placed { player, counter, to } => match self.turn {
                None if self.trackers[player.index()].is_whole() => self.trackers[player.index()].set_up(to, counter),
                _ => self.trackers[player.index()].reinforce(to, counter, self.turn, &self.cards.own),
            },
            Event::TurnBegan { turn } => self.turn = Some(turn),
            Event::Declared { switched, .. } => self.first.0 ^= switched.0,
            Event::Detached { player, counter, from } => self.trackers[player.index()].detach(from, counter),
            Event::TurnedUp { front, face, .. } => self.trackers[face.player.index()].turn_up(front, face),
            Event::Scouted { front, scouts, .. } => {
                for flag in Flag::BOTH {
                    if let Some(tracker) = self.alone(front, flag) {
                        tracker.had_scouts(front, scouts[flag.index()]);
                    }
                }
            }
            Event::Orders { front, orders } => {
                for flag in Flag::BOTH {
                    let enemies = self.present(front, flag.enemy()).iter();
                    let facing = enemies.map(|enemy| self.trackers[enemy.index()].count(front)).sum();
                    if let Some(tracker) = self.alone(front, flag) {
                        tracker.stack(front).order = Some((orders[flag.index()], facing));
                    }
                }
            }
            Event::Battle { front, ref counters, .. } => self.note_battle(front, counters),
            Event::Pursuit { front, winner, ref counters, .. } => {
                self.tolls[winner.enemy().index()][1] +=
                    counters.iter().map(|it| u64::from(it.lost.total())).sum::<u64>();
                for player in self.present(front, winner.enemy()).iter() {
                    self.trackers[player.index()].each(front, acts(counters, player, Act::Pursued), Act::Unarmed);
                }
            }
            Event::Settled { resolution, .. } => self.note_result(&resolution),
            Event::GeneralLost { front, face, returns, .. } => {
                self.trackers[face.player.index()].lose_general(front, returns, face.counter);
            }
            Event::Moved { player, from, to, battle_move, journey } => {
                let flag = self.coalition_of(player);
                let shipped = from.domain == Domain::Ground && self.sea_lanes.contains(&(from.place, flag));
                let counter = journey.map(|journey| journey.counter);
                self.trackers[player.index()].march(from, to, [battle_move, shipped], counter);
                let afloat = |place: &Place| self.scenario.matrix.surface(place.column) == Surface::Water;
                let boarded = to.filter(|to| from.domain == Domain::Ground && afloat(to) && !afloat(&from.place));
                if let Some(fleet) = boarded.map(|place| Front { place, domain: Domain::Naval })
                    && self.present(fleet, flag) == PlayerSet::of(player)
                {
                    self.trackers[player.index()].stack(fleet).least_armed = 1;
                }
            }
            _ => {}
        }
    }

    fn note_battle(&mut self, front: Front, counters: &[Casualty]) {
        self.tolls = [[0; 2]; 2];
        for Casualty { face, lost } in counters {
            let toll = &mut self.tolls[Flag::first_if(self.first.contains(face.player)).index()];
            *toll = [toll[0] + u64::from(face.figures.total()), toll[1] + u64::from(lost.total())];
        }
        for player in (self.present(front, Flag::First) | self.present(front, Flag::Second)).iter() {
            self.trackers[player.index()].each(front, acts(counters, player, Act::Fought), Act::Blank);
            self.trackers[player.index()].stack(front).shown = Shown::Everything;
        }
    }

    fn note_result(&mut self, settled: &Resolution) {
        let (place, rules) = (settled.place, &self.scenario.rules);
        let (front, surface) = (Front { place, domain: settled.domain }, self.scenario.matrix.surface(place.column));
        if let (Some(winner), Domain::Naval, Surface::Shared) = (settled.winner, settled.domain, surface) {
            self.sea_lanes.extend((settled.result != BoxResult::Unopposed).then_some((place, winner)));
        }
        for flag in Flag::BOTH {
            let won = settled.winner == Some(flag);
            let armed = match settled.result {
                // A side that has turned up every counter can call a bluff with no troops of its own.
                BoxResult::CalledBluff if won => {
                    let mut bluffers = self.present(front, flag.enemy()).iter();
                    bluffers.any(|bluffer| !self.trackers[bluffer.index()].may_be_laid_bare(front)).then_some(true)
                }
                BoxResult::CalledBluff | BoxResult::BothBluffed => Some(false),
                BoxResult::Unopposed if won && !rules.phonies_score => Some(!settled.scorers.is_empty()),
                _ => None,
            };
            if armed == Some(false) {
                self.present(front, flag).iter().for_each(|player| self.trackers[player.index()].had_no_troops(front));
            } else if let (Some(true), Some(tracker)) = (armed, self.alone(front, flag)) {
                tracker.stack(front).had_troops = true;
            }
            if settled.result.is_battle() && rules.sinking && surface == Surface::Water {
                let ([brought, lost], aboard) = (self.tolls[flag.index()], Front { place, domain: Domain::Ground });
                let sinking = Act::Suffer(Loss::Sinking { share: lost as f64 / brought.max(1) as f64 });
                for player in self.present(aboard, flag).iter() {
                    self.trackers[player.index()].each(aboard, Vec::new(), sinking.clone());
                }
            }
        }
    }
}

/// A step for each of one player's casualties.
fn acts(counters: &[Casualty], player: Player, act: fn(Casualty) -> Act) -> Vec<tracker::Taken> {
    let own = counters.iter().filter(|casualty| casualty.face.player == player);
    own.map(|&casualty| (act(casualty), casualty.face.counter)).collect()
}
