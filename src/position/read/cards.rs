//! Reads the cards of a position, and holds them against the deck.

use super::{Reader, Spot};
use crate::form;
use crate::position::Position;
use crate::position::boxes::find_column;
use crate::scenario::{Card, Column};
use crate::sorting::Arrange;

impl Reader<'_> {
    /// A card's name as the scenario spells it, and the card.
    fn card(&mut self, spot: &Spot) -> Option<(String, Card)> {
        let (typed, mut names) = (spot.node.text()?, self.scenario.card_names());
        match form::find(typed, &names) {
            Some(index) => Some((names.swap_remove(index), self.scenario.deck[index])),
            None if names.is_empty() => self.refuse(spot, "this scenario has no event cards", "remove it"),
            None => {
                names.arrange();
                names.dedup();
                self.refuse(spot, format!("there is no card `{typed}`"), form::suggest(typed, &names))
            }
        }
    }

    pub(super) fn played(&mut self, list: &Spot) -> Vec<String> {
        let mut names: Vec<String> = list.items().iter().filter_map(|spot| Some(self.card(spot)?.0)).collect();
        names.arrange();
        names
    }

    pub(super) fn hand(&mut self, list: &Spot) -> Vec<String> {
        let held = |spot: &Spot| match self.card(spot)? {
            (name, card) if card.may_be_held() => Some(name),
            (name, _) => {
                self.refuse(spot, format!("`{name}` can't be held [10]"), "it is played at once: list it in `played`")
            }
        };
        list.items().iter().filter_map(held).collect()
    }

    pub(super) fn shortages(&mut self, list: &Spot) -> Vec<(Column, String)> {
        let is_supply = |card: &Card| matches!(card, Card::Supply { .. });
        let shortage = |row: &Spot| {
            let column = find_column(&self.scenario.matrix, row.node["column"].text()?);
            let column =
                column.map_or_else(|(problem, remedy)| self.refuse(&row.key("column"), problem, remedy), Some)?;
            let named = if row.node["card"].is_given() { Some(self.card(&row.key("card"))?) } else { None };
            let mut deck = self.scenario.card_names().into_iter().zip(self.scenario.deck.iter().copied());
            match named.or_else(|| deck.find(|(_, card)| is_supply(card))) {
                Some((name, card)) if is_supply(&card) => Some((column, name)),
                _ => self.refuse(row, "this needs a supply card", "name one of the deck's, or remove it"),
            }
        };
        list.items().iter().filter_map(shortage).collect()
    }

    pub(super) fn check_deck(&mut self, root: &Spot, position: &Position) {
        let (names, deck) = (self.scenario.card_names(), &self.scenario.deck);
        let mut placed: Vec<&String> =
            position.sides.iter().flat_map(|side| &side.cards).chain(position.used_up()).collect();
        placed.arrange();
        let list_of = |name: &String| {
            let sides = self.scenario.sides.iter().zip(&position.sides);
            let mut lists = sides.flat_map(|(side, it)| [(side, "cards", &it.cards), (side, "played", &it.played)]);
            let own = lists.find(|(.., list)| list.contains(name));
            own.map_or(root.key("played"), |(side, key, _)| root.key("sides").key(&side.key).key(key))
        };
        for copies in placed.chunk_by(|one, other| one == other) {
            let (name, made) = (copies[0], names.iter().filter(|&name| name == copies[0]).count());
            if copies.len() > made {
                let problem = format!("{} of `{name}` are held or played, and the deck has {made}", copies.len());
                self.note(&list_of(name), problem, "list each card once");
            }
        }
        let holdable =
            |played: &&String| names.iter().zip(deck).any(|(name, card)| name == *played && card.may_be_held());
        let mut free = deck
            .iter()
            .filter(|card| card.may_be_held())
            .count()
            .saturating_sub(placed.iter().copied().filter(holdable).count());
        for (side, standing) in self.scenario.sides.iter().zip(&position.sides) {
            let unknown = standing.cards_held().saturating_sub(standing.cards.len());
            if unknown > free {
                let problem = format!("only {free} of the cards that can be held are unaccounted for");
                self.note(&root.key("sides").key(&side.key).key("cards_held"), problem, "count them again");
            }
            free = free.saturating_sub(unknown);
        }
    }
}
