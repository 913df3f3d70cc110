//! Whole games that a player can't tell from the one that it is in.

use super::chain::Chain;
use super::deal::Pack;
use super::habits::Habits;
use super::marcher::{Army, Marcher};
use super::reading::{CardsSeen, read, rule_out_shown};
use super::rivals::{all_threaded, change_each};
use super::secret_army::{Glimpse, revise};
use super::trail::Act;
use crate::dice::{Dice, Key};
use crate::game::{Event, Game, Holdings, Rulebook, Surmise, View};
use crate::scenario::{Card, Kind, Player, PlayerSet, Scenario, Side};
use std::sync::Arc;

/// How many guesses at a scenario's secrets a player keeps in mind.
const GUESSES: u64 = 8;
/// The tries for each step of a trail before the first world, and between worlds.
const FIRST_SWEEPS: usize = 6;
const SWEEPS: usize = 1;

/// All that a player may know of a scenario, and of how the others play it.
pub(crate) struct Imagination {
    /// The scenario itself, or guesses at it if it has secrets.
    pub books: Vec<Arc<Rulebook>>,
    /// By player.
    pub habits: Vec<Habits>,
}

/// Guesses that share one guess at the scenario.
pub(crate) struct Worlds {
    pub book: Arc<Rulebook>,
    guesses: Vec<Surmise>,
    /// Whether each contradicts nothing that was seen. If not, they are the nearest that were found.
    #[cfg(test)]
    pub consistent: bool,
}

impl Worlds {
    /// The games, each at the view's own decision. Their luck is still to be [set](Game::reroll).
    pub fn games<'a>(&'a self, view: &'a View<'a>) -> impl Iterator<Item = Game<'a>> {
        self.guesses.iter().map(|guess| view.redrawn(&self.book, guess))
    }
}

impl Imagination {
    /// Keeps nothing of the scenario that is a secret from this player.
    pub fn new(scenario: &Scenario, player: Player) -> Self {
        let guesses = 0..if scenario.has_secrets_from(player) { GUESSES } else { 1 };
        let guess = |number| scenario.imagined_by(player, &mut Key::new(number).named("imagination").dice());
        let books = guesses.map(|number| Arc::new(Rulebook::new(&guess(number)))).collect();
        Imagination { books, habits: vec![Habits::default(); scenario.sides.len()] }
    }

    /// So many guesses at what a view leaves out. They follow each other in one chain, so neighbours are alike.
    pub fn worlds(&self, view: &View, count: usize, dice: &mut Dice) -> Worlds {
        let guessed = &self.books[dice.below(self.books.len())];
        let events: Vec<Event> = view.record().collect();
        let others = guessed.scenario().players().filter(|&player| player != view.player()).collect::<PlayerSet>();
        let mut reading = read(guessed, view, &events, others);
        rule_out_shown(guessed.scenario(), &mut reading.trails);
        reading.cards.rule_out_discards(guessed.scenario(), &mut reading.trails, dice);

        let mut revised: Option<Scenario> = None;
        let mut links = Vec::new();
        for chain in all_threaded(guessed, &reading.trails, dice) {
            if chain.army.side.secret_army {
                let scenario = revised.get_or_insert_with(|| guessed.scenario().clone());
                let side = &mut scenario.sides[chain.trail.player.index()];
                revise(side, &glimpses(&chain), dice);
                match_backs(side, &chain);
            }
            links.push(chain.into_links());
        }
        let book = revised.map_or_else(|| Arc::clone(guessed), |scenario| Arc::new(Rulebook::new(&scenario)));

        let mut chains = Vec::new();
        for (trail, links) in reading.trails.iter_mut().zip(links) {
            let side = book.scenario().side(trail.player);
            trail.keep_to_domains(side);
            self.habits[trail.player.index()].weigh(trail, side);
            chains.push(Chain::linked(Army::new(&book, trail.player), trail, links));
        }
        change_each(&mut chains, |chain| {
            if chain.army.side.secret_army {
                chain.mend(dice);
            }
            chain.wander(FIRST_SWEEPS, dice);
        });
        #[cfg(test)]
        let consistent = chains.iter().all(Chain::is_consistent);
        let guess = |_| {
            change_each(&mut chains, |chain| chain.wander(SWEEPS, dice));
            guess(book.scenario(), view, &chains, &reading.cards, dice)
        };
        let guesses = (0..count).map(guess).collect();
        Worlds {
            book,
            guesses,
            #[cfg(test)]
            consistent,
        }
    }
}

fn glimpses(chain: &Chain) -> Vec<Glimpse> {
    let glimpse =
        |marcher: Marcher| match (marcher.first_seen.and_then(|step| chain.trail.steps[step].act.face()), marcher.kind)
        {
            (Some(face), _) => Glimpse::Face { kind: face.kind, figures: face.figures, quality: face.quality },
            (None, Some(kind)) => Glimpse::Face { kind, figures: marcher.piece.figures, quality: 1.0 },
            (None, None) if marcher.unarmed => Glimpse::Unarmed,
            (None, None) => Glimpse::Nothing,
        };
    chain.marchers().map(glimpse).collect()
}

/// A card's counter takes after its army, so a guess at a secret one may have put it in the wrong domain.
fn match_backs(side: &mut Side, chain: &Chain) {
    for counter in side.counters_where(|force| force.raised_by.is_some()).iter() {
        if let Some(front) = chain.fronts_of(counter).next() {
            side.forces[side.counters[counter.index()].force].domain = front.domain;
        }
    }
}

fn guess(scenario: &Scenario, view: &View, chains: &[Chain], cards: &CardsSeen, dice: &mut Dice) -> Surmise {
    let mut holdings: Vec<_> =
        chains.iter().map(|chain| (chain.trail.player, chain.holdings(view.line(), dice))).collect();
    let deck =
        if scenario.deck.is_empty() { Vec::new() } else { deal(scenario, view, chains, cards, &mut holdings, dice) };
    let pools = scenario.terrain.iter().flat_map(|terrain| &terrain.boxes);
    Surmise { holdings, deck, fields: pools.map(|pool| pool[dice.below(pool.len())]).collect() }
}

/// Gives the others their cards, and returns those left to draw.
fn deal(
    scenario: &Scenario,
    view: &View,
    chains: &[Chain],
    seen: &CardsSeen,
    holdings: &mut [(Player, Holdings)],
    dice: &mut Dice,
) -> Vec<usize> {
    let mut pack = Pack::new(&scenario.deck);
    seen.own.iter().for_each(|&card| pack.remove(card));
    let mut detached = Vec::new();
    for chain in chains {
        chain.raising_cards().for_each(|card| pack.remove(card));
        for (counter, force) in chain.army.side.counter_ids().map(|id| (id, chain.army.side.force_of(id))) {
            let Some(last) = chain.fronts_of(counter).last() else { continue };
            if chain.steps_of(counter).any(|step| matches!(chain.trail.steps[step].act, Act::Detach(_))) {
                detached.push((last.place.column, force.kind == Kind::Phony));
            }
        }
    }
    for spent in &seen.spent {
        pack.take(|card| card == spent, dice);
    }
    for (from, was_phony) in detached {
        let took_it = |card: &Card| matches!(*card, Card::Detachment { column, phony } if phony == was_phony && column.is_none_or(|it| it == from));
        pack.take(took_it, dice);
    }

    let fresh = if view.is_playing_cards() { seen.fresh } else { PlayerSet::EMPTY };
    for (player, Holdings { cards, .. }) in holdings.iter_mut() {
        let older = view.cards_held_by(*player).saturating_sub(fresh.contains(*player).into());
        let given = seen.given[player.index()].iter().take(older);
        cards.extend(given.filter_map(|given| pack.take(|card| card == given, dice)));
        cards.extend((cards.len()..older).map_while(|_| pack.take(Card::may_be_held, dice)));
    }
    for _ in 0..seen.discarded {
        pack.take(|card| !card.may_be_held(), dice);
    }
    for (player, Holdings { cards, .. }) in holdings {
        cards.extend((cards.len()..view.cards_held_by(*player)).map_while(|_| pack.take(|_| true, dice)));
    }
    pack.into_deck()
}
