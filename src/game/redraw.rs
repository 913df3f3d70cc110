//! A whole game from one player's view, with guesses in place of all that the player can't see.

use super::cards::{Cards, Round};
use super::luck::Purpose;
use super::state::Stage;
use super::strengths::Strengths;
use super::{Face, Front, Game, Holdings, Luck, Rulebook, View};
use crate::battle::Flag;
use crate::scenario::{Card, CounterSet, FieldId, Player, PlayerSet};

/// Guesses at what a view leaves out.
pub(crate) struct Surmise {
    /// For every other player.
    pub holdings: Vec<(Player, Holdings)>,
    /// The cards not yet drawn, in any order.
    pub deck: Vec<usize>,
    /// By box, with terrain. Only those that the player hasn't seen are used.
    pub fields: Vec<FieldId>,
}

impl<'a> View<'a> {
    /// A game that stands at the same decision, under a rulebook that the player can't tell from the true one.
    /// Whatever others have decided in secret, they will decide again. Its luck is still to be [set](Game::reroll).
    pub(crate) fn redrawn(&self, book: &'a Rulebook, guess: &Surmise) -> Game<'a> {
        let (live, viewer) = (self.game, self.player);
        let field = |(&(true_field, viewers), &guessed): (&(FieldId, PlayerSet), _)| {
            (if viewers.contains(viewer) { true_field } else { guessed }, viewers)
        };
        let mut round: Round = book.scenario.players().collect();
        round.rotate_left(viewer.index());
        // Every field is named, so that a new one can't be carried over without a thought for its secrets.
        let mut game = Game {
            book,
            luck: Luck::default(),
            stage: live.stage,
            line: live.line,
            points: live.points,
            coalitions: live.coalitions,
            winners: live.winners,
            chase: live.chase,
            next_pool: live.next_pool,
            estimates: live.estimates.clone(),
            resolutions: live.resolutions.clone(),
            standings: live.standings.clone(),
            fields: live.fields.iter().zip(&guess.fields).map(field).collect(),
            queued: live.queued.iter().copied().filter(|queued| queued.0 == viewer).collect(),
            cards: Cards { deck: guess.deck.clone(), round, ..live.cards.clone() },
            // The others' parts of these are replaced below.
            board: live.board.clone(),
            troops: live.troops.clone(),
            camps: live.camps,
            passes: live.passes,
            movement: live.movement,
            patrol: live.patrol,
            allocations: live.allocations.clone(),
            talks: live.talks.clone(),
            totals: Default::default(),
            keeps_events: false,
            events: Vec::new(),
            watchers: Default::default(),
            strengths: Strengths::NONE,
            table: Default::default(),
        };
        game.cards.held.retain(|held| held.0 == viewer);
        game.cards.due.retain(|due| due.0 == viewer);
        for (player, holdings) in &guess.holdings {
            game.install(*player, holdings);
            game.unmake_moves(*player, holdings);
            let playable = |card: &&usize| !matches!(book.scenario.deck[**card], Card::SecretPoints { .. });
            let due = holdings.cards.iter().filter(playable).filter(|_| live.stage == Stage::Cards);
            game.cards.due.extend(due.map(|&card| (*player, card)));
        }
        game.unwrite_secrets(viewer);
        game.weigh_armies();
        game
    }

    /// The cards that the player holds, as indices into the deck.
    pub(crate) fn card_indices(&self) -> Vec<usize> {
        self.game.cards.held.iter().filter(|held| held.0 == self.player).map(|held| held.1).collect()
    }

    /// Whether this turn's cards have been drawn, and some may be still to play.
    pub(crate) fn is_playing_cards(&self) -> bool {
        self.game.stage == Stage::Cards
    }

    /// The counters that an ally is showing the player on a front, in an order that tells nothing.
    pub(crate) fn allied_faces(&self, front: Front, ally: Player) -> Vec<Face> {
        let face = |counter| self.game.face(ally, counter).seen_by(self.player, &self.game.book.scenario);
        let mut faces: Vec<Face> = self.shown(front, ally).iter().map(face).collect();
        faces.sort_by_key(Face::sort_key);
        faces
    }
}

impl Game<'_> {
    /// Gives all that is still to come new luck.
    pub fn reroll(&mut self, luck: Luck) {
        self.luck = luck;
        if !self.cards.deck.is_empty() {
            self.cards.deck.sort_unstable();
            self.luck.roll(Purpose::Deck, Front::default(), 0).shuffle(&mut self.cards.deck);
        }
    }

    /// Puts back in a player's hand whatever it has yet to be seen to place or move.
    fn unmake_moves(&mut self, player: Player, holdings: &Holdings) {
        let roster = self.book.roster(player);
        let pieces = self.book.scenario.side(player).counter_ids().zip(&holdings.pieces);
        let mut placed = pieces.filter_map(|(counter, piece)| Some((counter, piece.place?)));
        self.movement.asked[player.index()] = 0;
        if self.movement.waiting.contains(player) {
            self.camps[player.index()].hand = match self.movement.from {
                Some(from) => self.stack(from, player),
                None => roster.deployed - placed.clone().map(|placed| placed.0).collect::<CounterSet>(),
            };
        }
        if let Some(from) = self.movement.from.filter(|_| self.movement.waiting.contains(player)) {
            let moving = self.stack(from, player);
            self.camps[player.index()].face_up -= moving;
        }
        if let Some(allocation) = self.allocations.get_mut(player.index()) {
            // A guess that can't meet its limits finishes its set-up without them.
            *allocation = roster.allocation.filter(|_| self.stage == Stage::SetUp).and_then(|mut allocation| {
                placed.all(|(counter, place)| allocation.place(counter, place.column)).then_some(allocation)
            });
        }
    }

    /// Takes back the declarations, scouts and orders that others have written but not yet shown.
    fn unwrite_secrets(&mut self, viewer: Player) {
        if self.stage == Stage::Declarations {
            (self.talks.undeclared, self.talks.switching) = (self.everyone(), PlayerSet::EMPTY);
        }
        if self.patrol.committed[1].is_none() {
            self.patrol = Default::default();
        }
        if self.stage != Stage::Orders {
            return;
        }
        for &domain in self.book.domains() {
            let passes = self.passes[domain as usize];
            let contested = passes.held[0] & passes.held[1] & !passes.afloat;
            self.passes[domain as usize].fight = [0; 2];
            for position in (0..self.matrix().width()).filter(|position| contested >> position & 1 == 1) {
                for flag in Flag::BOTH {
                    if self.book.senior(self.present(self.front_at(position, domain), flag)) == viewer {
                        self.passes[domain as usize].fight[flag.index()] |= passes.fight[flag.index()] & 1 << position;
                    } else {
                        self.passes[domain as usize].unordered[flag.index()] |= 1 << position;
                    }
                }
            }
        }
    }
}
