//! A story as one side saw it.

use super::{Narrator, Sentence};
use crate::game::Event;
use crate::report::words;
use crate::scenario::{CounterSet, Kind, Place, Player, Scenario};
use crate::sorting::Arrange;

impl<'a> Narrator<'a> {
    /// One that tells only what `viewer` saw, if there is one.
    pub fn to(scenario: &'a Scenario, viewer: Option<Player>) -> Self {
        let mut narrator = Narrator::new(scenario);
        narrator.viewer = viewer;
        narrator
    }

    /// As [`tell_run`](Self::tell_run). It must still be given every event, with nothing hidden.
    pub(super) fn tell_seen(&mut self, run: &[Event]) -> Vec<Sentence> {
        let Some(viewer) = self.viewer else { return self.tell_run(run) };
        let (mut shown, mut face_down) = (Vec::new(), Vec::new());
        for (event, seen) in run.iter().filter_map(|event| Some((event, event.seen_by(viewer, self.scenario)?))) {
            match seen {
                Event::Placed { player, counter: None, to } => face_down.push((player, Some(to.place))),
                Event::Moved { player, journey: None, to, .. } => face_down.push((player, to)),
                Event::TurnBegan { .. } => {}
                // Counters that were shown are told by their faces, which takes knowing which they are.
                Event::Battle { .. } | Event::Pursuit { .. } | Event::TurnedUp { .. } | Event::GeneralLost { .. } => {
                    shown.push(event.clone());
                }
                _ => shown.push(seen),
            }
        }
        let mut sentences = self.put_in_words(&shown);
        // The order of the army list would tell counters apart.
        if matches!(run, [Event::Battle { .. } | Event::Pursuit { .. }]) {
            sentences.iter_mut().for_each(|sentence| sentence.details.arrange());
        }
        face_down.arrange();
        sentences.extend(face_down.chunk_by(|one, next| one.0 == next.0).map(|sent| self.face_down(&run[0], sent)));
        self.follow(run);
        sentences
    }

    fn face_down(&self, first: &Event, sent: &[(Player, Option<Place>)]) -> Sentence {
        let name = self.name(sent[0].0);
        let (rule, text, to) = match *first {
            Event::Moved { from, battle_move: true, .. } => {
                ("3.2.2.4", format!("{name} made battle moves from {}:", self.front(from)), "to ")
            }
            Event::Moved { from, .. } => ("3.2.1", format!("{name} moved from {}:", self.front(from)), "to "),
            _ => (if self.position.turn.is_none() { "3.1" } else { "10" }, format!("{name} placed:"), ""),
        };
        let leg = |alike: &[(Player, Option<Place>)]| {
            let place = alike[0].1.map_or("out of the game".into(), |place| format!("{to}{}", self.place(place)));
            format!("{place}: {}", words::counted(alike.len() as u64, "counter"))
        };
        Sentence::new(rule, text).with(sent.chunk_by(|one, next| one == next).map(leg).collect())
    }

    /// Counters by their faces alone, as `3 infantry; 1 general`, if they are not the viewer's own.
    pub(super) fn strangers(&self, player: Player, counters: CounterSet) -> Option<String> {
        self.viewer.filter(|&viewer| viewer != player)?;
        let side = self.scenario.side(player);
        let name = |counter| match side.force_of(counter) {
            force if !side.secret_army => force.key.as_str(),
            force if force.kind == Kind::Combat => "combat",
            force if force.kind == Kind::General => "general",
            _ => "phony",
        };
        let mut names: Vec<&str> = counters.iter().map(name).collect();
        names.arrange();
        let groups = names.chunk_by(|one, next| one == next).map(|alike| format!("{} {}", alike.len(), alike[0]));
        Some(groups.collect::<Vec<_>>().join("; "))
    }
}
