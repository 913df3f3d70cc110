//! What happened in a box, in words: scouting, orders, battle, pursuit and points.

use super::names::{decimal, grouped, points};
use super::{Narrator, Sentence};
use crate::battle::{BattleResult, Flag};
use crate::game::{BoxResult, Casualty, Event, Front, Order, Resolution};
use crate::report::words;
use crate::scenario::{Field, PlayerSet, Points};

impl Narrator<'_> {
    pub(super) fn box_event(&mut self, event: &Event) -> Option<Sentence> {
        Some(match *event {
            Event::Scouted { scouts: [0, 0], .. } => return None,
            Event::Scouted { front, scouts, sightings } => self.scouting(front, scouts, sightings),
            Event::Orders { front, orders } => {
                let order = |flag: Flag| {
                    let order = if orders[flag.index()] == Order::Fight { "fight" } else { "withdraw" };
                    format!("{}, {order}", self.side_on(front, flag))
                };
                Sentence::new("3.2", format!("Orders in {}: {}.", self.front(front), Flag::BOTH.map(order).join("; ")))
            }
            Event::Battle { front, result, ref counters } => self.battle(front, result, counters),
            Event::Pursuit { front, winner, pursuers, roll, toll, ref counters } => {
                let [more, fewer] = [winner, winner.enemy()].map(|flag| decimal(pursuers[flag.index()]));
                let divisor = self.scenario.rules.pursuit.map_or(1, |rule| rule.divisor);
                let divided = if divisor > 1 { format!(" / {divisor}") } else { String::new() };
                let text = format!(
                    "{} pursued, with pursuers worth {more} against {fewer}, and rolled {roll}: {roll} x {}{divided} \
                     made a toll of {toll}{}.",
                    self.side_on(front, winner),
                    decimal(more - fewer),
                    if toll > 0 && counters.iter().all(|it| it.lost.total() == 0) {
                        ", with nobody left to pay it"
                    } else {
                        ""
                    },
                );
                Sentence::new("7", text).with(self.casualties(counters.iter().filter(|it| it.lost.total() > 0)))
            }
            Event::GeneralLost { ref face, roll, returns, .. } => {
                let fate = returns.map_or("past the last line".into(), |line| format!("on line {line}"));
                Sentence::new(
                    "3.2.2",
                    format!("The battle cost {}; a roll of {roll} put the return {fate}.", self.face(face)),
                )
            }
            Event::Settled { ref resolution, ref points } => self.settlement(resolution, points),
            _ => return None,
        })
    }

    fn scouting(&self, front: Front, scouts: [u32; 2], sightings: Option<u32>) -> Sentence {
        let shown = Flag::BOTH.map(|flag| format!("{} {}", self.side_on(front, flag), scouts[flag.index()])).join(", ");
        let better = self.side_on(front, Flag::first_if(scouts[0] > scouts[1]));
        let outcome = match sightings {
            None => format!("Against none, {better} saw everything"),
            Some(0) => "Neither had 10% more, so neither saw anything".into(),
            Some(won) => {
                format!("At one for each full 10% more, {better} won {}", words::counted(won.into(), "sighting"))
            }
        };
        Sentence::new("6.2", format!("Scouts in {}: {shown}. {outcome}.", self.front(front)))
    }

    pub(super) fn turned_up(&self, front: Front, viewers: PlayerSet, run: &[Event]) -> Sentence {
        let faces = run.iter().filter_map(|event| match event {
            Event::TurnedUp { face, .. } => Some((face.player, face.counter?)),
            _ => None,
        });
        let lines = grouped(faces)
            .into_iter()
            .map(|(owner, seen)| format!("{}, {}", self.name(owner), self.counters(owner, seen)));
        let rule = if self.spying { "10" } else { "6.2" };
        Sentence::new(rule, format!("{} turned up, in {}:", self.names(viewers), self.front(front)))
            .with(lines.collect())
    }

    fn battle(&mut self, front: Front, result: BattleResult, counters: &[Casualty]) -> Sentence {
        let brought = Flag::BOTH.map(|flag| self.position.figures_on(front, flag));
        self.battle = (result, brought[0] + brought[1], counters.iter().map(|it| u64::from(it.lost.total())).sum());
        let army = |flag: Flag| {
            format!("{} with {}", self.side_on(front, flag), words::counted(brought[flag.index()], "figure"))
        };
        let outcome = match result {
            BattleResult::Draw => "It was drawn".into(),
            BattleResult::Win(winner) => format!("{} won", self.side_on(front, winner)),
            BattleResult::Rout(winner) => format!("{} cleared the table", self.side_on(front, winner)),
        };
        let text = format!("Battle in {}: {}. {outcome}.", self.front(front), Flag::BOTH.map(army).join(", against "));
        let ground = self.position.field(front).and_then(|field| self.ground(front, field));
        Sentence::new("3.2.2", text).with(ground.into_iter().chain(self.casualties(counters)).collect())
    }

    /// What a battlefield does, if it does anything.
    fn ground(&self, front: Front, field: &Field) -> Option<String> {
        // A coalition is favoured as its highest rank there is.
        let favoured = |flag| {
            let senior = self.scenario.senior(self.position.present(front, flag))?;
            let favour = field.favour[senior.index()];
            (favour != 1.0).then(|| format!("power x {favour} for {}", self.side_on(front, flag)))
        };
        let mut effects: Vec<_> = Flag::BOTH.into_iter().filter_map(favoured).collect();
        effects.extend((field.losses != 1.0).then(|| format!("losses x {}", field.losses)));
        effects.extend(field.fortress.map(|owner| format!("a fortress of {} [5.7]", self.name(owner))));
        effects.extend(field.model.as_ref().map(|(name, _)| format!("fought with `{name}`")));
        (!effects.is_empty()).then(|| format!("The ground [5.4], {}: {}", field.key, effects.join(", ")))
    }

    fn settlement(&self, settled: &Resolution, score: &[Points]) -> Sentence {
        let front = Front { place: settled.place, domain: settled.domain };
        let (rule, what) = self.result(front, settled);
        if settled.scorers.is_empty() {
            return Sentence::new(rule, format!("In {}, {what}: no points.", self.front(front)));
        }
        let each = if settled.scorers.len() > 1 { " each" } else { "" };
        let award =
            format!("{}{each} to {}{}", points(settled.award), self.names(settled.scorers), self.workings(settled));
        Sentence::new(rule, format!("In {}, {what}: {award}. Score: {}.", self.front(front), self.score(score)))
    }

    fn result(&self, front: Front, settled: &Resolution) -> (&'static str, String) {
        let better = settled.winner.unwrap_or(Flag::First);
        let (winner, loser) = (self.side_on(front, better), self.side_on(front, better.enemy()));
        let (on_the_table, brought, lost) = self.battle;
        let fortress = self.position.field(front).and_then(|field| field.fortress);
        match (settled.result, fortress) {
            (BoxResult::Unopposed, _) if settled.scorers.is_empty() => {
                ("4.2", format!("{winner} stood unopposed, but with no troops"))
            }
            (BoxResult::Unopposed, _) => ("4.2", format!("{winner} stood unopposed")),
            (BoxResult::BothWithdrew, _) => ("4.2", "both sides withdrew".into()),
            (BoxResult::Withdrawal, _) => ("4.2", format!("{loser} withdrew")),
            (BoxResult::BothBluffed, _) => ("4.2", "both sides stood, and neither had troops".into()),
            (BoxResult::CalledBluff, _) if self.position.figures_on(front, better) == 0 => {
                ("4.2.6", format!("{winner}, having seen every counter, called the bluff of {loser}"))
            }
            (BoxResult::CalledBluff, _) => ("4.2", format!("{loser} stood with no troops, a called bluff")),
            (BoxResult::Draw, Some(owner)) => ("5.7", format!("a draw at a fortress of {}", self.name(owner))),
            (BoxResult::Draw, None) if settled.scorers.is_empty() => {
                let least = decimal(100.0 * self.scenario.victory.minimum_activity);
                ("4.2.4", format!("a draw with {lost} of {brought} figures lost, under the {least}% needed"))
            }
            (BoxResult::Draw, None) => ("4.2.4", "a draw".into()),
            (BoxResult::Win, _) => ("4.2", "a victory".into()),
            (BoxResult::Rout, _) if on_the_table == BattleResult::Rout(better) => ("4.2.5", "a rout".into()),
            (BoxResult::Rout, _) => ("4.2.5", format!("a rout, since {loser} had no figures left")),
        }
    }

    /// How an award came to differ from the usual one.
    fn workings(&self, settled: &Resolution) -> String {
        let keyed = settled.result != BoxResult::Unopposed || self.scenario.rules.key_boxes_unopposed;
        let modifier = self.scenario.matrix.modifier(settled.place);
        let mut steps = Vec::new();
        if keyed && modifier != 0 {
            steps.push(format!("{modifier:+} for the key box [5.2.1]"));
        }
        if self.scenario.matrix.is_shared(settled.place.column) {
            steps.push("halved in a shared column [5.9.1]".into());
        }
        if steps.is_empty() { String::new() } else { format!(" ({}, {})", settled.result.points(), steps.join(", ")) }
    }
}
