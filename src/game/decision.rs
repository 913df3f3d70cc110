//! What the rules ask of players, and the seats that answer.

use super::{Moves, View};
use crate::dice::Dice;
use crate::scenario::{Card, Column, CounterId, Domain, Place, Player};
use serde::Serialize;
use std::ops::RangeInclusive;

/// A box's troops, or its fleets. Each has its own orders and its own result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Front {
    /// The box.
    pub place: Place,
    /// On land, or at sea.
    pub domain: Domain,
}

/// A secret order for a contested box [3.2].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Give up the box.
    Withdraw,
    /// Stand.
    Fight,
}

impl Order {
    /// `Fight` if so, else `Withdraw`.
    #[inline]
    pub fn fight_if(fight: bool) -> Order {
        if fight { Order::Fight } else { Order::Withdraw }
    }
}

/// A choice that an optional rule gives. Each is answered with one of [`Question::answers`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "question", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question<'a> {
    /// How much of its scouting value the side commits [6.2].
    #[non_exhaustive]
    Scouts {
        /// Where.
        front: Front,
        /// All that it has there.
        most: u32,
    },
    /// Whether an invader spends one of its sightings on the battlefield (1) or not (0) [6.2].
    #[non_exhaustive]
    Reconnoitre {
        /// Where.
        front: Front,
        /// How many sightings it has won.
        sightings: u32,
    },
    /// How many points of a pursuit's toll the loser pays with pursuers. Each other point costs two figures \[7\].
    #[non_exhaustive]
    Pursuit {
        /// Where.
        front: Front,
        /// The toll.
        toll: u64,
        /// The fewest that it may pay so.
        least: u32,
        /// The most.
        most: u32,
    },
    /// How many replacements go to one pool of one counter. While any are left, each pool on the matrix that is
    /// below strength is asked about in turn [9.2].
    #[non_exhaustive]
    Replacements {
        /// Whose pool.
        counter: CounterId,
        /// Where that counter is.
        place: Place,
        /// Whether it is the pool of pursuers.
        pursuers: bool,
        /// The most that it can be given.
        most: u32,
    },
    /// Where a card is played, as an index into `targets` \[10\]. A spy is asked about again for each counter.
    #[non_exhaustive]
    Card {
        /// The card.
        card: Card,
        /// What may be done with it.
        targets: &'a [Target],
    },
    /// What the player gives away, as an index into `gifts`. It is asked again until it gives nothing, or has
    /// made all the gifts that a turn allows [5.8.2].
    #[non_exhaustive]
    Gift {
        /// What it may give. The first is nothing.
        gifts: &'a [Gift],
    },
    /// Whether the player switches coalition (1) or stays loyal (0) [5.8.2].
    #[non_exhaustive]
    Loyalty,
}

impl Question<'_> {
    /// The legal answers.
    pub fn answers(&self) -> RangeInclusive<u32> {
        match *self {
            Question::Scouts { most, .. } | Question::Replacements { most, .. } => 0..=most,
            Question::Pursuit { least, most, .. } => least..=most,
            Question::Card { targets, .. } => 0..=targets.len().saturating_sub(1) as u32,
            Question::Gift { gifts } => 0..=gifts.len().saturating_sub(1) as u32,
            Question::Reconnoitre { .. } | Question::Loyalty => 0..=1,
        }
    }
}

/// What a card is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    /// Nothing yet: the card is kept for a later turn.
    Hold,
    /// A box.
    Box(Place),
    /// A column.
    Column(Column),
    /// A box's battlefield, to be looked at.
    Battlefield(Place),
    /// One of the player's own counters.
    Own(CounterId),
    /// A face-down enemy counter there, picked blind.
    Enemy(Front),
}

/// A bribe. Whatever is promised for it doesn't bind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gift {
    /// No more this turn.
    Nothing,
    /// One victory point, to this player.
    Point(Player),
    /// A held card, to this player.
    Card(Player, Card),
}

/// What a commander looks at. The engine skips the work for whatever nobody does.
///
/// A field that a later release adds will govern only what is added with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attention {
    /// Whether it sees each enemy placement before its next. If not, it places everything before anyone does.
    pub watches_set_up: bool,
    /// The same, where sides move out of a box one counter each in turn.
    pub watches_moves: bool,
    /// Whether it reads the guesses at face-down stacks. They are always kept for a commander of the user's own.
    pub(crate) estimates: bool,
    /// Whether it calls [`View::record`].
    pub record: bool,
}

impl Attention {
    /// Looks at everything.
    pub const FULL: Attention = Attention { watches_set_up: true, watches_moves: true, estimates: true, record: true };
    /// Looks only at how things stand, and not at how they came about.
    pub const NONE: Attention =
        Attention { watches_set_up: false, watches_moves: false, estimates: false, record: false };
}

/// Why a campaign could not go on: a commander failed, or gave an illegal answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
// One thin pointer, since every decision returns a `Result` of it.
#[allow(clippy::box_collection)]
pub struct Foul(Box<String>);

impl Foul {
    /// A failure with this explanation for the user.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Foul(Box::new(message.into()))
    }
}

/// Whoever answers for the players. The view says which one is being asked.
pub(crate) trait Seats {
    fn attention(&self, player: Player) -> Attention;
    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul>;
    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul>;
    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul>;
}

impl Seats for &mut dyn Seats {
    fn attention(&self, player: Player) -> Attention {
        (**self).attention(player)
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        (**self).deploy(view, moves, dice)
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        (**self).order(view, front, dice)
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        (**self).answer(view, question, dice)
    }
}
