//! What came of a [`Script`], in the terms that tests state their answers in.

use super::stand_ins::name_of;
use super::*;
use crate::battle::Battle;
use crate::scenario::{CounterId, Scenario};
use crate::sorting::Arrange;

pub(super) struct Played {
    pub scenario: Scenario,
    pub game: Game<'static>,
    pub events: Vec<Event>,
    /// As the battle model got them.
    pub battles: Vec<Battle>,
    pub offers: Vec<(String, usize, Vec<Spot>)>,
    /// Who was asked an optional rule's question, and the least and most that it could answer.
    pub questions: Vec<(Player, u32, u32)>,
    /// Who wrote each order.
    pub orders: Vec<(Player, Front)>,
}

impl Played {
    pub fn points(&self) -> Vec<f64> {
        self.scenario.players().map(|player| self.game.outcome().points[player.index()].into()).collect()
    }

    pub fn results(&self) -> Vec<BoxResult> {
        self.game.outcome().resolutions.iter().map(|settled| settled.result).collect()
    }

    pub fn ending(&self) -> Option<(Ending, Vec<Player>)> {
        told!(self.events, Event::Ended { ending, winners, .. } => (*ending, winners.iter().collect())).pop()
    }

    pub fn uses(&self, rule: RuleUse) -> u64 {
        self.game.outcome().totals.uses[rule as usize]
    }

    /// Each box settled as its column's number, and each move as its side's initial: `1 r b` and so on.
    pub fn sequence(&self) -> String {
        let word = |event: &Event| match event {
            Event::Settled { resolution, .. } => Some(resolution.place.column.to_string()),
            Event::Moved { player, .. } => Some(self.scenario.side(*player).key[..1].to_string()),
            _ => None,
        };
        self.events.iter().filter_map(word).collect::<Vec<_>>().join(" ")
    }

    /// The boxes that a counter could go to on a turn, or at set-up if that is 0.
    pub fn open_to(&self, counter: &str, turn: usize) -> Vec<Spot> {
        let offer = self.offers.iter().find(|offer| (offer.0.as_str(), offer.1) == (counter, turn));
        let mut spots = offer.unwrap_or_else(|| panic!("{counter} didn't move on turn {turn}")).2.clone();
        spots.arrange_by_key(|&(turn, column)| (column, turn));
        spots
    }

    pub fn id(&self, name: &str) -> (Player, CounterId) {
        let counters = |player| self.scenario.side(player).counter_ids().map(move |counter| (player, counter));
        let mut all = self.scenario.players().flat_map(counters);
        all.find(|&(player, counter)| name_of(&self.scenario, player, counter) == name).expect(name)
    }

    /// Where a counter is, unless it is off the matrix.
    pub fn spot(&self, name: &str) -> Option<Spot> {
        let (player, counter) = self.id(name);
        let (view, domain) = (self.game.view(player), self.scenario.side(player).force_of(counter).domain);
        self.scenario.matrix.places().find(|&place| view.counters(Front { place, domain }).contains(counter)).map(spot)
    }

    pub fn face(&self, name: &str) -> Face {
        let (player, counter) = self.id(name);
        self.game.view(player).face(counter)
    }

    pub fn figures(&self, name: &str) -> u32 {
        self.face(name).figures.total()
    }

    /// A counter's pursuers, and the rest.
    pub fn pools(&self, name: &str) -> (u32, u32) {
        let Pools { pursuers, rest } = self.face(name).figures;
        (pursuers, rest)
    }

    pub fn record(&self, player: Player) -> Vec<Event> {
        self.game.view(player).record().collect()
    }

    /// What the counters that were turned up showed.
    pub fn turned_up(&self) -> Vec<(Player, Kind)> {
        told!(self.events, Event::TurnedUp { face, .. } => (face.player, face.kind))
    }
}
