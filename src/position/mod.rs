//! A campaign in progress, as a turn begins: all of it, or as much as one side knows.
//!
//! A position is read from a file or taken from a game. A [`Setting`] then deals out whole games from it.

mod boxes;
mod keys;
mod matching;
mod muster;
mod read;
mod setting;
mod take;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use setting::Setting;

use crate::battle::{Flag, Pools};
use crate::game::Front;
use crate::scenario::{Column, Domain, FieldId, Force, Kind, Line, Place, Player, Points, Scenario, Side};
use crate::sorting::Arrange;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Position {
    /// One past the last line if that has been played.
    pub turn: Line,
    /// Whether the turn's talks, cards, replacements and scouting are over.
    pub at_orders: bool,
    /// The side whose knowledge this is, unless it is everything.
    pub known_to: Option<Player>,
    /// By player.
    pub sides: Vec<Standing>,
    /// The names of the cards that are known to be used up.
    pub played: Vec<String>,
    /// By box, with terrain: the battlefield, if it is given.
    pub fields: Vec<Option<FieldId>>,
    /// The battlefields that invaders have seen since the campaign began.
    pub revealed: Vec<Place>,
}

/// How one side stands.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Standing {
    pub points: Points,
    /// Whether it is now in the coalition that it didn't start in.
    pub switched: bool,
    /// All that it has on the matrix or, if it is hidden, those that have been seen. They are sorted.
    pub counters: Vec<Listed>,
    /// Those that all have seen leave the game.
    pub lost: Vec<Listed>,
    /// The names of the cards that it is known to hold.
    pub cards: Vec<String>,
    /// The names of the cards that it has used up unseen: its reinforcements, detachments and discards.
    pub played: Vec<String>,
    pub replacements: Option<u32>,
    /// The supply cards, by name, that are about to take effect.
    pub shortages: Vec<(Column, String)>,
    /// Present if the position is another side's knowledge.
    pub hidden: Option<Hidden>,
}

/// What anyone can count of a side's counters and cards.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hidden {
    /// How many counters it has on each front that has any, seen ones included, in order.
    pub backs: Vec<(Front, usize)>,
    /// How many it holds, unless the position is silent where it might hold some more than are named.
    pub cards: Option<usize>,
    /// How many counters cards have brought it.
    pub reinforcements: usize,
}

/// One counter.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Listed {
    /// Its box, unless it is lost or its side is hidden.
    pub place: Option<Place>,
    /// If other sides have seen it, the boxes that they know it to be in one of, in order.
    pub seen_in: Vec<Place>,
    /// Whether scouts or a spy have turned it face up this turn. Then it has been seen where it is.
    pub turned_up: bool,
    /// An index into its army list, unless that is a secret.
    pub force: Option<usize>,
    pub kind: Kind,
    pub domain: Domain,
    pub figures: Pools,
    pub quality: f64,
    /// In a secret army, its figures when it was first seen, if it has lost any since.
    pub first_seen: Option<u32>,
}

impl Listed {
    fn fresh(index: usize, force: &Force) -> Listed {
        let Force { kind, domain, figures, quality, .. } = *force;
        Listed {
            place: None,
            seen_in: Vec::new(),
            turned_up: false,
            force: Some(index),
            kind,
            domain,
            figures,
            quality,
            first_seen: None,
        }
    }

    fn front(&self) -> Option<Front> {
        self.place.map(|place| Front { place, domain: self.domain })
    }
}

fn front_order(front: Front) -> impl Ord {
    (front.place, front.domain as u8)
}

impl Standing {
    /// Puts the lists in an order that tells nothing.
    fn sorted(mut self) -> Standing {
        for list in [&mut self.counters, &mut self.lost] {
            list.arrange_by_key(|it| {
                let face = (it.domain as u8, it.kind as u8, it.force, it.figures.total(), it.figures.pursuers);
                (
                    it.place,
                    it.place.is_none().then(|| it.seen_in.clone()),
                    face,
                    it.quality.to_bits(),
                    it.first_seen,
                    it.seen_in.clone(),
                    it.turned_up,
                )
            });
        }
        self.cards.arrange();
        self
    }

    /// The coalition that the side is in now.
    pub fn coalition(&self, side: &Side) -> Flag {
        if self.switched { side.coalition.enemy() } else { side.coalition }
    }

    pub fn cards_held(&self) -> usize {
        self.hidden.as_ref().and_then(|hidden| hidden.cards).unwrap_or(self.cards.len())
    }

    /// How many counters it has on each front that has any.
    pub fn backs(&self) -> Vec<(Front, usize)> {
        if let Some(hidden) = &self.hidden {
            return hidden.backs.clone();
        }
        let mut fronts: Vec<Front> = self.counters.iter().filter_map(Listed::front).collect();
        fronts.arrange_by_key(|&front| front_order(front));
        fronts.chunk_by(|one, other| one == other).map(|stack| (stack[0], stack.len())).collect()
    }

    /// What the other sides know of it, given its army list.
    fn as_seen(&self, forces: &[Force]) -> Standing {
        if self.hidden.is_some() {
            return self.clone();
        }
        let raised = |listed: &&Listed| listed.force.is_some_and(|force| forces[force].raised_by.is_some());
        let reinforcements = self.counters.iter().chain(&self.lost).filter(raised).count();
        let seen = self.counters.iter().filter(|listed| !listed.seen_in.is_empty());
        let standing = Standing {
            counters: seen.map(|listed| Listed { place: None, ..listed.clone() }).collect(),
            cards: Vec::new(),
            played: Vec::new(),
            replacements: None,
            hidden: Some(Hidden { backs: self.backs(), cards: Some(self.cards.len()), reinforcements }),
            ..self.clone()
        };
        standing.sorted()
    }

    /// The same, with no word of a secret army's list.
    fn as_seen_of(&self, scenario: &Scenario, player: Player) -> Standing {
        let side = scenario.side(player);
        let mut seen = self.as_seen(&side.forces);
        if side.secret_army {
            seen.counters.iter_mut().chain(&mut seen.lost).for_each(|listed| listed.force = None);
        }
        seen.sorted()
    }
}

impl Position {
    /// By player.
    pub fn points(&self) -> Vec<Points> {
        self.sides.iter().map(|standing| standing.points).collect()
    }

    pub fn is_over(&self, scenario: &Scenario) -> bool {
        scenario.is_over(self.turn, &self.points())
    }

    /// How many times each side has drawn from the deck, or found it empty.
    pub fn draws(&self) -> usize {
        self.turn.index() + usize::from(self.at_orders)
    }

    /// The names of all the cards that it has as used up, openly or not.
    pub fn used_up(&self) -> impl Iterator<Item = &String> {
        self.played.iter().chain(self.sides.iter().flat_map(|standing| &standing.played))
    }

    /// As much of it as one side knows. It must be whole, or that side's already.
    pub fn known_to(&self, scenario: &Scenario, viewer: Player) -> Position {
        if self.known_to.is_some() {
            return self.clone();
        }
        let standing = |(player, standing): (Player, &Standing)| {
            if player == viewer { standing.clone() } else { standing.as_seen_of(scenario, player) }
        };
        let field = |(place, field): (Place, &Option<FieldId>)| {
            field.filter(|_| scenario.sees_ground(viewer, place) || self.revealed.contains(&place))
        };
        let names = scenario.card_names();
        let open = |played: &&String| {
            names.iter().zip(&scenario.deck).any(|(name, card)| name == *played && card.is_played_openly())
        };
        Position {
            known_to: Some(viewer),
            sides: scenario.players().zip(&self.sides).map(standing).collect(),
            played: self.played.iter().filter(open).cloned().collect(),
            fields: scenario.matrix.places().zip(&self.fields).map(field).collect(),
            ..self.clone()
        }
    }

    /// For each force of a side that is listed in full, how many counters are neither on the matrix nor said to be lost.
    pub fn unlisted<'a>(&self, scenario: &'a Scenario, player: Player) -> Vec<(&'a Force, usize)> {
        let standing = &self.sides[player.index()];
        let listed =
            |index| standing.counters.iter().chain(&standing.lost).filter(|it| it.force == Some(index)).count();
        let forces = scenario.side(player).forces.iter().enumerate();
        let deployed = forces.filter(|(_, force)| standing.hidden.is_none() && force.raised_by.is_none());
        deployed.map(|(index, force)| (force, force.count - listed(index))).filter(|missing| missing.1 > 0).collect()
    }

    /// For a side that is hidden, how many of its counters are neither face down nor said to be lost.
    pub fn uncounted(&self, scenario: &Scenario, player: Player) -> usize {
        let Standing { hidden: Some(hidden), lost, .. } = &self.sides[player.index()] else { return 0 };
        let army = scenario.side(player).counters_where(|force| force.raised_by.is_none()).len();
        let face_down: usize = hidden.backs.iter().map(|&(_, count)| count).sum();
        (army + hidden.reinforcements).saturating_sub(face_down + lost.len())
    }

    /// The boxes still to be played whose battlefields have been drawn and can be seen, but are not given.
    pub fn missing_battlefields(&self, scenario: &Scenario) -> usize {
        let pools = scenario.terrain.iter().flat_map(|terrain| &terrain.boxes);
        let missing = |&((place, field), pool): &((Place, &Option<FieldId>), &Vec<FieldId>)| {
            let visible = self.known_to.is_none_or(|viewer| scenario.sees_ground(viewer, place));
            place.line >= self.turn && visible && field.is_none() && pool.iter().any(|&other| other != pool[0])
        };
        scenario.matrix.places().zip(&self.fields).zip(pools).filter(missing).count()
    }
}
