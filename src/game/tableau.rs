//! A game taken up at the start of a turn, with no past.

use super::state::Stage;
use super::{Front, Game, Guess, Holdings, Luck, Rulebook};
use crate::battle::Flag;
use crate::scenario::{Column, CounterSet, FieldId, Line, Place, Player, PlayerSet, Points};

/// Everything on the table as a turn begins.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tableau {
    /// One past the last line if that has been played.
    pub turn: Line,
    /// Whether the turn's talks, cards, replacements and scouting are over.
    pub at_orders: bool,
    /// By player, as are the next three.
    pub points: Vec<Points>,
    pub coalitions: Vec<Flag>,
    pub holdings: Vec<Holdings>,
    /// The counters whose faces others have seen. It may be empty, since a game keeps no note of that.
    pub seen: Vec<CounterSet>,
    /// The cards not yet drawn, in any order.
    pub deck: Vec<usize>,
    /// The supply cards that are about to take effect.
    pub shortages: Vec<(Player, Column, usize)>,
    /// By box, with terrain: the battlefield, and who knows it.
    pub fields: Vec<(FieldId, PlayerSet)>,
}

impl<'a> Game<'a> {
    /// `appearances` are what an onlooker would guess of every stack.
    pub fn from_tableau(
        book: &'a Rulebook,
        tableau: &Tableau,
        appearances: &[(Player, Front, Guess)],
        luck: Luck,
    ) -> Game<'a> {
        let mut game = Game::new(book);
        game.points[..tableau.points.len()].copy_from_slice(&tableau.points);
        // A campaign that is over ended on the turn before.
        let is_over = book.scenario.is_over(tableau.turn, &tableau.points);
        game.line = Line::new(tableau.turn.index().saturating_sub(is_over.into()));
        game.coalitions = Default::default();
        game.start_estimates();
        game.stage = Stage::Dawn;
        for player in book.scenario.players() {
            game.coalitions[tableau.coalitions[player.index()].index()] |= PlayerSet::of(player);
            game.install(player, &tableau.holdings[player.index()]);
        }
        for &(player, front, estimate) in appearances {
            game.set_estimate(front, player, estimate);
        }
        for (player, &seen) in book.scenario.players().zip(&tableau.seen) {
            for &domain in book.domains() {
                game.appraise(domain, player, seen & book.roster(player).domains[domain as usize]);
            }
        }
        game.standings.resize(game.line.index(), game.points);
        if game.rules().diplomacy.is_some() {
            game.talks.switches.resize(game.line.index(), PlayerSet::EMPTY);
        }
        game.fields.clone_from(&tableau.fields);
        game.cards.deck.clone_from(&tableau.deck);
        game.cards.shortages.clone_from(&tableau.shortages);
        game.reroll(luck);
        game.weigh_armies();
        if game.check_target().is_ok() && is_over {
            game.end_after_last_line();
        }
        if tableau.at_orders && !game.is_over() {
            game.survey();
            game.stage = Stage::Orders;
            game.passes.iter_mut().for_each(|passes| passes.unscouted = 0);
        }
        game
    }

    /// The table as this turn begins or, if the campaign is over, as the next would have.
    pub fn tableau(&self) -> Tableau {
        let players = self.book.scenario.players();
        let turn = Line::new(self.line.index() + usize::from(self.is_over()));
        let holdings = |player| {
            let mut holdings = self.holdings(player);
            for piece in &mut holdings.pieces {
                piece.place = piece.place.filter(|place: &Place| place.line >= turn);
            }
            holdings
        };
        // The last standings are from before any secret points were shown.
        let points = self.standings.last().filter(|_| self.is_over()).unwrap_or(&self.points);
        Tableau {
            turn,
            at_orders: false,
            points: points[..self.player_count()].to_vec(),
            coalitions: players.clone().map(|player| self.coalition_of(player)).collect(),
            holdings: players.map(holdings).collect(),
            seen: Vec::new(),
            deck: self.cards.deck.clone(),
            shortages: self.cards.shortages.clone(),
            fields: self.fields.clone(),
        }
    }
}
