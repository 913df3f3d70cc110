//! The kinds of random event [10].

use super::{Column, Line, Points, Scenario};
use crate::form;
use serde::Serialize;

/// An event card. Where its column is `None`, the drawer picks one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Card {
    /// Turns up enemy counters on this line until a phony shows, or shows an invader a battlefield. May be held.
    #[non_exhaustive]
    Spy,
    /// Costs figures in one box of this line.
    #[non_exhaustive]
    Disaster {
        /// Who suffers.
        victim: Victim,
        /// How much of each pool is lost, rounded up.
        percent: u32,
    },
    /// Next turn, costs a large stack of the drawer's some figures.
    #[non_exhaustive]
    Supply {
        /// Where.
        column: Option<Column>,
        /// The fewest combat counters that go hungry.
        counters: u32,
        /// How much of each pool is lost, rounded up.
        percent: u32,
    },
    /// Brings a new counter.
    #[non_exhaustive]
    Reinforcement {
        /// The line that it arrives on; `None` is the line of the draw.
        turn: Option<Line>,
        /// Whether it is a phony.
        phony: bool,
    },
    /// Takes one of the drawer's counters on this line out of the game.
    #[non_exhaustive]
    Detachment {
        /// Where.
        column: Option<Column>,
        /// Whether it takes a phony, or a combat counter.
        phony: bool,
    },
    /// Changes the quality of one of the drawer's combat counters on this line.
    #[non_exhaustive]
    Morale {
        /// Where.
        column: Option<Column>,
        /// By how many tenths, up or down.
        levels: i32,
    },
    /// Moves any one counter's quality a level, up or down by a die.
    #[non_exhaustive]
    Spirits,
    /// Is held unseen, and counts at the end.
    #[non_exhaustive]
    SecretPoints {
        /// What it is worth.
        points: Points,
    },
}

impl Card {
    pub(crate) fn secret_points(self) -> Points {
        if let Card::SecretPoints { points } = self { points } else { Points::ZERO }
    }

    /// Whether it can stay in a hand from one turn to the next.
    pub(crate) fn may_be_held(&self) -> bool {
        matches!(self, Card::Spy | Card::SecretPoints { .. })
    }

    /// Whether the other players see which card it is when it is played.
    pub(crate) fn is_played_openly(&self) -> bool {
        !matches!(self, Card::Reinforcement { .. } | Card::Detachment { .. })
    }

    /// What a card of the ready-made deck is called.
    fn ready_name(&self) -> &'static str {
        match *self {
            Card::Spy => "spy",
            Card::Disaster { victim: Victim::Enemy, .. } => "enemy disaster",
            Card::Disaster { victim: Victim::Drawer, .. } => "own disaster",
            Card::Disaster { victim: Victim::Both, .. } => "shared disaster",
            Card::Supply { .. } => "supply",
            Card::Reinforcement { phony: false, .. } => "reinforcement",
            Card::Reinforcement { phony: true, .. } => "phony reinforcement",
            Card::Detachment { phony: false, .. } => "detachment",
            Card::Detachment { phony: true, .. } => "phony detachment",
            Card::Morale { levels: 0.., .. } => "morale up",
            Card::Morale { .. } => "morale down",
            Card::Spirits => "spirits",
            Card::SecretPoints { .. } => "secret point",
        }
    }
}

impl Scenario {
    /// What each card of the deck is called: its key in the file or, if it is ready-made, words for what it does.
    pub(crate) fn card_names(&self) -> Vec<String> {
        let own = self.source.full["cards"].entries().iter();
        let mut names: Vec<String> = own.flat_map(|(key, card)| vec![key.clone(); card["count"].count()]).collect();
        names.truncate(self.deck.len());
        let written = names.len();
        // A `Card` doesn't say how large a counter it brings.
        let is_sized =
            |key: &str| ["figures", "quality"].iter().any(|size| self.source.full["cards"][key][*size].is_given());
        for card in &self.deck[written..] {
            let namesake = form::find(card.ready_name(), &names[..written]);
            names.push(match namesake {
                Some(own) if self.deck[own] == *card && !is_sized(&names[own]) => names[own].clone(),
                Some(_) => format!("ready {}", card.ready_name()),
                None => card.ready_name().into(),
            });
        }
        names
    }
}

/// Who suffers from a disaster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Victim {
    /// The drawer's enemies.
    Enemy,
    /// The drawer.
    Drawer,
    /// Everyone in the box.
    Both,
}
