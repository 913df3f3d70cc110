//! Random events [10]: the deck, the hands, and whose turn it is to play.

use super::luck::Purpose;
use super::turn::Flow;
use super::{Event, Front, Game, Question, RuleUse, Seats, Target};
use crate::scenario::{Card, Column, MAX_PLAYERS, Player, PlayerSet};
use arrayvec::ArrayVec;

/// An index into the scenario's deck.
pub(super) type CardId = usize;

pub(super) type Round = ArrayVec<Player, MAX_PLAYERS>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cards {
    /// The top card is last.
    pub deck: Vec<CardId>,
    /// Spies and secret points, in the order got.
    pub held: Vec<(Player, CardId)>,
    /// The cards that may still be played this turn, in column order.
    pub due: Vec<(Player, CardId)>,
    /// The order in which the players get a go, from the one who is next.
    pub round: Round,
    /// A spy that is still turning up counters.
    pub spying: Option<Player>,
    /// Supply cards that take effect next turn.
    pub shortages: Vec<(Player, Column, CardId)>,
    /// How many choices have been made this turn. It keys the dice.
    pub choices: usize,
}

impl Game<'_> {
    pub(super) fn card(&self, card: CardId) -> Card {
        self.book.scenario.deck[card]
    }

    pub(super) fn cards_held(&self, player: Player) -> impl Iterator<Item = Card> {
        self.cards.held.iter().filter(move |held| held.0 == player).map(|held| self.card(held.1))
    }

    pub(super) fn shuffle_deck(&mut self) {
        if self.book.scenario.deck.is_empty() {
            return;
        }
        let Cards { deck, held, due, shortages, spying, .. } = &mut self.cards;
        deck.clear();
        deck.extend(0..self.book.scenario.deck.len());
        self.luck.roll(Purpose::Deck, Front::default(), 0).shuffle(deck);
        held.clear();
        due.clear();
        shortages.clear();
        *spying = None;
    }

    pub(super) fn draw_cards(&mut self) {
        if self.book.scenario.deck.is_empty() {
            return;
        }
        self.suffer_shortages();
        // Where the deck runs out, the order of the sides in the file must not decide who goes without.
        let drawers: PlayerSet = self.toss_for_order(1).into_iter().take(self.cards.deck.len()).collect();
        for player in drawers.iter() {
            if let Some(card) = self.cards.deck.pop() {
                self.cards.held.push((player, card));
                self.tell(|game| Event::Drew { player, card: Some(game.card(card)) });
            }
        }
        let (deck, order) = (&self.book.scenario.deck, &self.matrix().order);
        let playable = |&&(_, card): &&(Player, CardId)| !matches!(deck[card], Card::SecretPoints { .. });
        self.cards.due.extend(self.cards.held.iter().filter(playable));
        self.cards.due.sort_by_key(|&(_, card)| match deck[card] {
            Card::Supply { column, .. } | Card::Detachment { column, .. } | Card::Morale { column, .. } => {
                order.iter().position(|&next| Some(next) == column).unwrap_or(usize::MAX)
            }
            _ => usize::MAX,
        });
        self.cards.round = self.toss_for_order(0);
        self.cards.choices = 0;
    }

    /// All the players. Every order is as likely, so of any few each is as likely to come first.
    fn toss_for_order(&self, repeat: usize) -> Round {
        let mut dice = self.luck.roll(Purpose::CardToss, self.this_turn(), repeat);
        let mut round: Round = self.book.scenario.players().collect();
        round.swap(0, dice.below(self.player_count()));
        dice.shuffle(&mut round[1..]);
        round
    }

    pub(super) fn play_cards(&mut self, seats: &mut impl Seats) -> Flow {
        loop {
            while let Some(spy) = self.cards.spying {
                let mut targets = Vec::new();
                self.add_spy_targets(spy, &mut targets);
                match self.choose_target(seats, spy, Card::Spy, &targets)? {
                    Some(target) => self.spy_on(spy, target),
                    None => self.cards.spying = None,
                }
            }
            let first_due = |player: &Player| self.cards.due.iter().position(|due| due.0 == *player);
            let mut goes = self.cards.round.iter().enumerate();
            let Some((go, index)) = goes.find_map(|(go, player)| Some((go, first_due(player)?))) else { return Ok(()) };
            let (player, id) = self.cards.due[index];
            let card = self.card(id);
            let target = self.choose_target(seats, player, card, &self.targets(player, id))?;
            self.cards.due.remove(index);
            if target == Some(Target::Hold) {
                continue;
            }
            self.cards.held.retain(|held| held.1 != id);
            self.cards.round.rotate_left(go + 1);
            match target {
                Some(target) => {
                    self.count_use(RuleUse::CardsPlayed, 1);
                    self.tell(|_| Event::Played { player, card: Some(card), target: Some(target) });
                    self.take_effect(player, id, target);
                }
                None => self.tell(|_| Event::Discarded { player, card: Some(card) }),
            }
        }
    }

    fn choose_target(
        &mut self,
        seats: &mut impl Seats,
        player: Player,
        card: Card,
        targets: &[Target],
    ) -> Flow<Option<Target>> {
        let dice = self.luck.ponder(player, Purpose::Card, self.this_turn(), self.cards.choices);
        let choice = self.ask(seats, player, Question::Card { card, targets }, dice)?;
        let target = targets.get(choice as usize).copied();
        // Holding is unseen, so it must not show in anyone's dice either.
        self.cards.choices += usize::from(target != Some(Target::Hold));
        Ok(target)
    }

    pub(super) fn hand_over(&mut self, from: Player, to: Player, card: Card) {
        let deck = &self.book.scenario.deck;
        if let Some(held) = self.cards.held.iter_mut().find(|held| held.0 == from && deck[held.1] == card) {
            held.0 = to;
        }
    }

    pub(super) fn show_secret_points(&mut self) {
        for index in 0..self.cards.held.len() {
            let (player, card) = self.cards.held[index];
            if let Card::SecretPoints { points } = self.card(card) {
                self.points[player.index()] += points;
                self.count_use(RuleUse::CardsPlayed, 1);
                self.tell(|_| Event::SecretPoints { player, points });
            }
        }
    }
}
