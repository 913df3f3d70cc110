//! Takes the position of a game.

use super::{Listed, Position, Standing};
use crate::belief::{Sighting, sightings};
use crate::dice::Dice;
use crate::game::{Event, Game, Piece, Rulebook, Tableau};
use crate::scenario::{Card, CounterId, FieldId, Kind, Line, Place, Player, PlayerSet, Scenario, Side};
use crate::sorting::Arrange;

impl Position {
    /// Of a game that has kept its events, as a turn is about to begin or when it is over: whole, or as one side knows it.
    pub fn taken(book: &Rulebook, game: &Game, viewer: Option<Player>) -> Position {
        viewer.map_or_else(|| Position::of(book, game), |viewer| Position::as_seen(book, game, viewer))
    }

    pub(super) fn of(book: &Rulebook, game: &Game) -> Position {
        Position::whole(book, game, None)
    }

    /// With an `invader`, only the battlefields that it has seen itself count as revealed.
    fn whole(book: &Rulebook, game: &Game, invader: Option<Player>) -> Position {
        let (scenario, tableau) = (book.scenario(), game.tableau());
        let used = used_up(scenario, &tableau, game.events());
        let played = |by: Option<Player>| used.iter().filter(|it| it.0 == by).map(|it| it.1.clone()).collect();

        let ahead = || {
            scenario
                .matrix
                .places()
                .zip(&tableau.fields)
                .map(|(place, &field)| (place, (place.line >= tableau.turn).then_some(field)))
        };
        let revealed = |&(place, field): &(Place, Option<(FieldId, PlayerSet)>)| {
            let is_blind = |player: &Player| !scenario.sees_ground(*player, place);
            field.is_some_and(|(_, viewers)| match invader.filter(is_blind) {
                Some(invader) => viewers.contains(invader),
                None => viewers.iter().any(|viewer| is_blind(&viewer)),
            })
        };
        let standing = |player| {
            let seen = sightings(book, &game.view(player), game.events(), player, &mut Dice::seeded(0));
            Standing { played: played(Some(player)), ..standing(scenario, &tableau, player, &seen) }
        };
        Position {
            turn: tableau.turn,
            at_orders: false,
            known_to: None,
            sides: scenario.players().map(standing).collect(),
            played: played(None),
            fields: ahead().map(|(_, field)| field.map(|field| field.0)).collect(),
            revealed: ahead().filter(revealed).map(|revealed| revealed.0).collect(),
        }
    }

    /// From nothing but what one player has seen. Where that leaves a counter's figures in doubt, as when
    /// it may have recovered for one line or for two, it gives a guess that fits.
    pub(super) fn as_seen(book: &Rulebook, game: &Game, viewer: Player) -> Position {
        let (scenario, view, dice) = (book.scenario(), game.view(viewer), &mut Dice::seeded(0));
        let (imagined, record) =
            (Rulebook::new(&scenario.imagined_by(viewer, dice)), view.record().collect::<Vec<_>>());
        let mut position = Position::whole(book, game, Some(viewer)).known_to(scenario, viewer);
        for (player, standing) in scenario.players().zip(&mut position.sides) {
            let Some(hidden) = &mut standing.hidden else { continue };
            let side = imagined.scenario().side(player);
            let listed = |sighting: &Sighting| {
                let listed = seen(side, sighting, sighting.piece, position.turn);
                Listed { place: None, force: listed.force.filter(|_| !side.secret_army), ..listed }
            };
            let seen = sightings(&imagined, &view, &record, player, dice);
            standing.lost = seen.iter().filter(|sighting| sighting.places.is_empty()).map(listed).collect();
            standing.counters =
                seen.iter().map(listed).filter(|listed| !listed.seen_in.is_empty() && !game.is_over()).collect();
            let placed =
                record.iter().filter(|event| matches!(event, Event::Placed { player: owner, .. } if *owner == player));
            hidden.reinforcements = placed.count() - side.counters_where(|force| force.raised_by.is_none()).len();
            *standing = standing.clone().sorted();
        }
        position
    }
}

/// The cards that are used up, in order of name, each with its player if nobody else saw which it was.
fn used_up(scenario: &Scenario, tableau: &Tableau, events: &[Event]) -> Vec<(Option<Player>, String)> {
    let raising = |event: &Event| match *event {
        Event::Placed { player, counter, .. } => {
            Some((Some(player), scenario.side(player).force_of(counter?).raised_by?))
        }
        _ => None,
    };
    let mut used: Vec<(Option<Player>, usize)> = events.iter().filter_map(raising).collect();
    for event in events {
        let (by, card) = match *event {
            Event::Played { player, card: Some(card), .. } if !matches!(card, Card::Reinforcement { .. }) => {
                (Some(player).filter(|_| !card.is_played_openly()), card)
            }
            Event::Discarded { player, card: Some(card) } => (Some(player), card),
            _ => continue,
        };
        // Cards that do the same may go by several names, and then those that are out of play are meant.
        let is_out = |index: &usize| {
            !tableau.deck.contains(index) && !tableau.holdings.iter().any(|holdings| holdings.cards.contains(index))
        };
        let is_meant = |&index: &usize| scenario.deck[index] == card && used.iter().all(|it| it.1 != index);
        used.extend((0..scenario.deck.len()).filter(is_out).find(is_meant).map(|index| (by, index)));
    }
    let names = scenario.card_names();
    let mut named: Vec<_> = used.into_iter().map(|(by, index)| (by, names[index].clone())).collect();
    named.arrange_by(|one, other| one.1.cmp(&other.1));
    named
}

fn standing(scenario: &Scenario, tableau: &Tableau, player: Player, sightings: &[Sighting]) -> Standing {
    let (side, holdings, names) = (scenario.side(player), &tableau.holdings[player.index()], scenario.card_names());
    let mut standing = Standing {
        points: tableau.points[player.index()],
        switched: tableau.coalitions[player.index()] != side.coalition,
        cards: holdings.cards.iter().map(|&card| names[card].clone()).collect(),
        replacements: side.replacements.map(|_| holdings.replacements),
        ..Standing::default()
    };
    let shortages = tableau.shortages.iter().filter(|shortage| shortage.0 == player);
    standing.shortages = shortages.map(|&(_, column, card)| (column, names[card].clone())).collect();
    for (counter, &piece) in side.counter_ids().zip(&holdings.pieces) {
        let sighting = sightings.iter().find(|sighting| sighting.counter == counter);
        let listed =
            sighting.map_or_else(|| listed(side, counter, piece), |sighting| seen(side, sighting, piece, tableau.turn));
        if piece.place.is_some() {
            standing.counters.push(listed);
        } else if sighting.is_some_and(|sighting| sighting.places.is_empty()) {
            standing.lost.push(listed);
        }
    }
    standing.sorted()
}

fn listed(side: &Side, counter: CounterId, Piece { place, figures, quality, .. }: Piece) -> Listed {
    Listed { place, figures, quality, ..Listed::fresh(side.counters[counter.index()].force, side.force_of(counter)) }
}

fn seen(side: &Side, sighting: &Sighting, piece: Piece, turn: Line) -> Listed {
    let mut listed = Listed { kind: sighting.kind, domain: sighting.domain, ..listed(side, sighting.counter, piece) };
    listed.seen_in = sighting.places.iter().copied().filter(|place| place.line >= turn).collect();
    let (force, first) = (side.force_of(sighting.counter), sighting.first_figures);
    if sighting.kind != Kind::Combat {
        (listed.figures, listed.quality) = (Default::default(), 1.0);
    } else if sighting.places.is_empty() {
        // A lost counter is written as it was when new, which is all that matters of it.
        (listed.figures, listed.quality) =
            if side.secret_army { (first, piece.quality) } else { (force.figures, force.quality) };
    }
    listed.first_seen = Some(first.total()).filter(|&first| side.secret_army && first > listed.figures.total());
    listed
}
