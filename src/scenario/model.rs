//! The validated scenario. A rule that is switched off leaves nothing here, so it can't act.

use super::{
    Card, Column, Domain, Force, HomeTerritory, Kind, Line, Place, Player, PlayerSet, Points, Side, Source, Terrain,
};
use crate::battle::BattleModel;
use crate::form;
use serde::Serialize;
use std::sync::Arc;

/// A battle move may go this many lines further than an ordinary one.
pub(crate) const BATTLE_REACH: usize = 3;

/// A campaign design that is known to be playable.
#[derive(Clone)]
pub struct Scenario {
    pub(crate) name: String,
    pub(crate) matrix: Matrix,
    pub(crate) victory: Victory,
    pub(crate) rules: Rules,
    pub(crate) model: Arc<dyn BattleModel>,
    pub(crate) model_name: String,
    /// Two, or three and more under diplomacy.
    pub(crate) sides: Vec<Side>,
    pub(crate) terrain: Option<Terrain>,
    /// Every event card, copies repeated. Empty without random events.
    pub(crate) deck: Vec<Card>,
    /// What it was made from.
    pub(super) source: Arc<Source>,
}

impl Scenario {
    /// The scenario's title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether one of two sides is ahead with the points that win at once [4.1]. `points` are by player.
    #[inline(always)]
    pub(crate) fn is_won_on(&self, points: &[Points]) -> bool {
        matches!(*points, [first, second] if first != second && first.max(second) >= self.victory.target)
    }

    /// Whether a campaign that has these points as this turn would begin is over.
    pub(crate) fn is_over(&self, turn: Line, points: &[Points]) -> bool {
        turn.index() == self.matrix.turns || self.is_won_on(points)
    }

    /// The sides, in the order written.
    pub fn players(&self) -> impl Iterator<Item = Player> + Clone + use<> {
        (0..self.sides.len()).map(Player::new)
    }

    /// The highest-ranking of some players, who decides for them.
    pub(crate) fn senior(&self, players: PlayerSet) -> Option<Player> {
        players.iter().min_by_key(|&player| self.side(player).rank)
    }

    /// How many counters all the sides have, with any that cards may raise.
    pub(crate) fn counters(&self) -> usize {
        self.sides.iter().map(|side| side.counters.len()).sum()
    }

    /// Whether scouts or a spy can turn counters face up.
    pub(crate) fn turns_counters_up(&self) -> bool {
        self.rules.scouting || self.deck.contains(&Card::Spy)
    }

    pub(crate) fn has_fortresses(&self) -> bool {
        self.terrain.iter().flat_map(|terrain| &terrain.fields).any(|field| field.fortress.is_some())
    }

    /// The side with this key, or else with this name, in any letter case.
    pub fn player(&self, side: &str) -> Option<Player> {
        let (keys, names): (Vec<_>, Vec<_>) = self.sides.iter().map(|side| (&side.key, &side.name)).unzip();
        form::find(side, &keys).or_else(|| form::find(side, &names)).map(Player::new)
    }

    #[inline]
    pub(crate) fn side(&self, player: Player) -> &Side {
        &self.sides[player.index()]
    }

    /// How many sides' scores are worth telling, from the first. Of two sides, the second's mirrors the first's.
    pub(crate) fn distinct_scores(&self) -> usize {
        if self.sides.len() == 2 { 1 } else { self.sides.len() }
    }

    /// What the deck's cards of secret points come to.
    pub(crate) fn secret_points(&self) -> Points {
        self.deck.iter().fold(Points::ZERO, |sum, card| sum + card.secret_points())
    }

    pub(crate) fn has_cards_to_hold(&self) -> bool {
        self.deck.iter().any(Card::may_be_held)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrix {
    pub turns: usize,
    pub columns: Vec<Theatre>,
    /// The columns in resolving order.
    pub order: Vec<Column>,
    /// A modifier for each box, by [`Matrix::index`].
    pub key_boxes: Vec<i32>,
}

impl Matrix {
    #[inline]
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    pub fn boxes(&self) -> usize {
        self.turns * self.width()
    }

    /// Boxes are numbered along each line in turn.
    #[inline]
    pub fn index(&self, place: Place) -> usize {
        place.line.index() * self.width() + place.column.index()
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        let width = self.width();
        (0..self.boxes()).map(move |index| Place::new(index / width, index % width))
    }

    #[inline]
    pub fn modifier(&self, place: Place) -> i32 {
        self.key_boxes[self.index(place)]
    }

    #[inline]
    pub fn surface(&self, column: Column) -> Surface {
        self.columns[column.index()].surface
    }

    /// Whether any column is for fleets.
    pub fn has_fleets(&self) -> bool {
        self.columns.iter().any(|column| column.surface != Surface::Land)
    }

    pub fn has_column(&self, surface: Surface) -> bool {
        self.columns.iter().any(|column| column.surface == surface)
    }

    /// Whether troops, or fleets, may stand in a column, other than afloat.
    #[inline]
    pub fn bears(&self, column: Column, domain: Domain) -> bool {
        self.surface(column) != if domain == Domain::Ground { Surface::Water } else { Surface::Land }
    }

    pub fn columns_bearing(&self, domain: Domain) -> impl Iterator<Item = Column> {
        (0..self.width()).map(Column::new).filter(move |&column| self.bears(column, domain))
    }

    #[inline]
    pub fn is_shared(&self, column: Column) -> bool {
        self.surface(column) == Surface::Shared
    }
}

/// A column.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Theatre {
    pub name: String,
    pub surface: Surface,
}

/// Who may be in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Surface {
    /// Troops.
    Land,
    /// Troops and fleets side by side, each for half the points [5.9.1].
    Shared,
    /// Fleets, and troops afloat [5.9.2].
    Water,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Victory {
    pub target: Points,
    pub margin: Points,
    pub check: VictoryCheck,
    pub minimum_activity: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VictoryCheck {
    Box,
    Turn,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rules {
    pub phonies_score: bool,
    pub key_boxes_unopposed: bool,
    pub recovery: Rate,
    /// The recovery of a wiped-out counter: lower than `recovery` under reduced recovery [9.3], else the same.
    pub wiped_out_recovery: Rate,
    pub forced_march: Option<ForcedMarch>,
    pub pursuit: Option<Pursuit>,
    pub scouting: bool,
    /// Whether generals that a battle model loses leave the matrix for a die roll of lines.
    pub general_losses: bool,
    /// Whether troops afloat share their fleet's battle losses.
    pub sinking: bool,
    pub home_territory: Option<HomeTerritory>,
    pub diplomacy: Option<Diplomacy>,
}

/// A share in millionths, so that rounding it down is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rate(u32);

impl Rate {
    pub fn new(share: f64) -> Self {
        Rate((share * 1e6).round() as u32)
    }

    pub fn share(self) -> f64 {
        f64::from(self.0) / 1e6
    }

    /// This share of an amount, rounded down.
    #[inline]
    pub fn of(self, amount: u32) -> u32 {
        (u64::from(amount) * u64::from(self.0) / 1_000_000) as u32
    }
}

/// Who may force a march \[8\].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ForcedMarch {
    /// Any ground counter.
    Anyone,
    /// `fast` forces and phonies.
    #[serde(rename = "fast")]
    FastOnly,
}

impl ForcedMarch {
    pub(crate) fn is_open_to(self, force: &Force) -> bool {
        match self {
            ForcedMarch::Anyone => true,
            ForcedMarch::FastOnly => force.fast || force.kind == Kind::Phony,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pursuit {
    pub divisor: u32,
    pub recoverable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Diplomacy {
    /// Whether players may switch coalition at all.
    pub switching: bool,
    /// Whether players may give each other points and cards.
    pub gifts: bool,
    pub switch_cost: Points,
}
