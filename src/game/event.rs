//! Everything that happens in a campaign, and how much of each thing a player sees.

use super::{Front, Order, Resolution, Target};
use crate::battle::{BattleResult, Flag, Pools};
use crate::scenario::{Card, CounterId, Kind, Line, Place, Player, PlayerSet, Points, Scenario};
use serde::Serialize;

/// A counter seen face up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Face {
    /// Whose it is.
    pub player: Player,
    /// Which it is; only its owner can tell.
    pub counter: Option<CounterId>,
    /// Its force's index in the army list, unless that list is a secret from the viewer.
    pub force: Option<usize>,
    /// What it is.
    pub kind: Kind,
    /// Its figures.
    pub figures: Pools,
    /// Their quality.
    pub quality: f64,
}

/// A counter as it stood, and what it then lost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Casualty {
    /// The counter, before.
    pub face: Face,
    /// Its loss.
    pub lost: Pools,
}

/// Why figures were lost outside a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hardship {
    /// A disaster card.
    Disaster,
    /// A supply card.
    Supply,
    /// Their transports were hit.
    Sinking,
}

/// What ended a campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// A side reached the target.
    Target,
    /// A side led by the margin after the last line.
    Margin,
    /// Nobody did either.
    Draw,
    /// The last line of a game of diplomacy was played.
    MostPoints,
}

/// What a move did to the counter, which only its owner sees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Journey {
    /// The counter.
    pub counter: CounterId,
    /// As [`Route::steps`](super::Route::steps).
    pub steps: i32,
    /// Whether it went by ship.
    pub shipped: bool,
    /// Its figures as it set out.
    pub before: Pools,
    /// Its figures after recovery or a forced march.
    pub after: Pools,
}

/// One thing that happened. In a player's record, what that player didn't see is `None` or left out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)] // A field means what its name and its variant's line say.
pub enum Event {
    /// A box got the battlefield with this key, which `viewers` know.
    #[non_exhaustive]
    Battlefield { place: Place, field: String, viewers: PlayerSet },
    /// A toss picked who places, or moves, first.
    #[non_exhaustive]
    Toss { first: Flag },
    /// A counter went onto the matrix, at set-up or by a card.
    #[non_exhaustive]
    Placed { player: Player, counter: Option<CounterId>, to: Front },
    /// A turn began.
    #[non_exhaustive]
    TurnBegan { turn: Line },
    /// A player gave another a point.
    #[non_exhaustive]
    GavePoint { from: Player, to: Player },
    /// A player gave another a card.
    #[non_exhaustive]
    GaveCard { from: Player, to: Player, card: Option<Card> },
    /// All declared at once, and those who switched each paid `cost`.
    #[non_exhaustive]
    Declared { switched: PlayerSet, cost: Points },
    /// A player drew a card.
    #[non_exhaustive]
    Drew { player: Player, card: Option<Card> },
    /// A player played a card. Others see neither a card that brings or takes a counter, nor a counter as `target`.
    #[non_exhaustive]
    Played { player: Player, card: Option<Card>, target: Option<Target> },
    /// A card had no legal target. Others don't see which.
    #[non_exhaustive]
    Discarded { player: Player, card: Option<Card> },
    /// A counter lost figures for good.
    #[non_exhaustive]
    Suffered { place: Place, cause: Hardship, casualty: Casualty },
    /// A counter's quality changed, by the die `roll` if there was one. `face` is the counter before.
    #[non_exhaustive]
    QualityChanged { face: Face, quality: f64, roll: Option<u32> },
    /// A counter left the game by a card.
    #[non_exhaustive]
    Detached { player: Player, counter: Option<CounterId>, from: Front },
    /// A counter took in replacements.
    #[non_exhaustive]
    Replaced { player: Player, counter: CounterId, figures: Pools },
    /// Both sides showed their scouts, by [`Flag::index`]; the larger won so many sightings, or sees all if `None`.
    #[non_exhaustive]
    Scouted { front: Front, scouts: [u32; 2], sightings: Option<u32> },
    /// A counter was turned up for `viewers`.
    #[non_exhaustive]
    TurnedUp { front: Front, face: Face, viewers: PlayerSet },
    /// A box's orders were shown, by [`Flag::index`].
    #[non_exhaustive]
    Orders { front: Front, orders: [Order; 2] },
    /// A battle was fought by these combat counters and generals.
    #[non_exhaustive]
    Battle { front: Front, result: BattleResult, counters: Vec<Casualty> },
    /// A general was lost, to return on a later line if that is on the matrix.
    #[non_exhaustive]
    GeneralLost { front: Front, face: Face, roll: u32, returns: Option<Line> },
    /// The winner pursued. `pursuers` are weighted by rating, and by [`Flag::index`].
    #[non_exhaustive]
    Pursuit { front: Front, winner: Flag, pursuers: [f64; 2], roll: u32, toll: u64, counters: Vec<Casualty> },
    /// A box was settled, leaving the players with these points.
    #[non_exhaustive]
    Settled { resolution: Resolution, points: Vec<Points> },
    /// A counter moved; `to` is `None` if it had no figures, and so left the game.
    #[non_exhaustive]
    Moved { player: Player, from: Front, to: Option<Place>, battle_move: bool, journey: Option<Journey> },
    /// A player showed its secret points.
    #[non_exhaustive]
    SecretPoints { player: Player, points: Points },
    /// The campaign ended.
    #[non_exhaustive]
    Ended { ending: Ending, winners: PlayerSet, points: Vec<Points> },
}

impl Face {
    pub(super) fn seen_by(mut self, viewer: Player, scenario: &Scenario) -> Face {
        if self.player != viewer {
            self.counter = None;
            self.force = self.force.filter(|_| !scenario.side(self.player).secret_army);
        }
        self
    }

    /// An order that depends on nothing but what shows, since army-list order would tell counters apart.
    pub(super) fn sort_key(&self) -> impl Ord + use<> {
        let Face { player, counter, force, kind, figures, quality } = *self;
        (player, counter, kind as u8, force, figures.rest, figures.pursuers, quality.to_bits())
    }
}

impl Event {
    /// What one player saw of this, if anything.
    pub(crate) fn seen_by(&self, viewer: Player, scenario: &Scenario) -> Option<Event> {
        let mut seen = self.clone();
        match &mut seen {
            Event::Battlefield { viewers, .. } if !viewers.contains(viewer) => return None,
            Event::Suffered { casualty: Casualty { face, .. }, .. } | Event::QualityChanged { face, .. }
                if face.player != viewer =>
            {
                return None;
            }
            Event::Replaced { player, .. } if *player != viewer => return None,
            Event::TurnedUp { face, viewers, .. } if !viewers.contains(viewer) && face.player != viewer => return None,
            Event::TurnedUp { face, .. } | Event::GeneralLost { face, .. } => *face = face.seen_by(viewer, scenario),
            Event::Placed { player, counter, .. } | Event::Detached { player, counter, .. } if *player != viewer => {
                *counter = None;
            }
            Event::GaveCard { from, to, card } if ![*from, *to].contains(&viewer) => *card = None,
            Event::Drew { player, card } | Event::Discarded { player, card } if *player != viewer => *card = None,
            Event::Played { player, card, target } if *player != viewer => {
                *card = card.filter(|card| !matches!(card, Card::Reinforcement { .. } | Card::Detachment { .. }));
                *target = target.filter(|target| !matches!(target, Target::Own(_)));
            }
            Event::Moved { player, journey, .. } if *player != viewer => *journey = None,
            Event::Battle { counters, .. } | Event::Pursuit { counters, .. } => {
                for casualty in counters.iter_mut() {
                    casualty.face = casualty.face.seen_by(viewer, scenario);
                }
                counters.sort_by_key(|casualty| (casualty.face.sort_key(), casualty.lost.rest, casualty.lost.pursuers));
            }
            _ => {}
        }
        Some(seen)
    }
}
