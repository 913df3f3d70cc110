//! Boils a record down to what a position file can say: where each counter that has been seen may now be.

use super::chain::Chain;
use super::marcher::{Army, Marcher};
use super::reading::read;
use super::rivals::threaded;
use super::trail::{Act, GroupId, Shown, Trail};
use crate::battle::Pools;
use crate::dice::Dice;
use crate::game::{Event, Piece, Rulebook, View};
use crate::scenario::{CounterId, Domain, Kind, Place, Player, PlayerSet};

/// A counter that has been seen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sighting {
    /// Which it is, or one that it can't be told from.
    pub counter: CounterId,
    pub kind: Kind,
    pub domain: Domain,
    /// As it is thought to stand.
    pub piece: Piece,
    /// Its figures when first seen.
    pub first_figures: Pools,
    /// Where it may be; nowhere, if it has been seen to leave the game.
    pub places: Vec<Place>,
}

/// What `events` show of a player's counters as a turn begins. They are either those that the view's player saw, or
/// all, and then each counter is named truly.
pub(crate) fn sightings(
    book: &Rulebook,
    view: &View,
    events: &[Event],
    player: Player,
    dice: &mut Dice,
) -> Vec<Sighting> {
    let trail = &read(book, view, events, PlayerSet::of(player)).trails[0];
    let named = trail.steps.first().is_some_and(|step| step.counter.is_some());
    let army = Army::new(book, player);
    let chain = if named { Chain::new(army, trail, dice) } else { threaded(army, trail, dice) };
    let pieces = chain.holdings(view.line(), dice).pieces;
    let sighting = |marcher: Marcher| {
        let (last_seen, counter) = (marcher.last_seen?, marcher.counter);
        let last = &trail.steps[chain.steps_of(counter).last()?].act;
        let places = match last {
            // Nobody saw which counter went.
            Act::Detach(_) => return None,
            _ if marcher.at.is_none() => Vec::new(),
            _ => reach(trail, view, last_seen, marcher.may_fight()),
        };
        let first_figures = marcher.first_seen.and_then(|step| trail.steps[step].act.face()).map(|face| face.figures);
        Some(Sighting {
            counter,
            kind: marcher.kind.unwrap_or(Kind::Phony),
            domain: trail.groups[last_seen].front.domain,
            piece: pieces[counter.index()],
            first_figures: first_figures.unwrap_or_default(),
            places,
        })
    };
    chain.marchers().filter_map(sighting).collect()
}

/// The boxes that a counter can have come to from a stack without being seen again.
fn reach(trail: &Trail, view: &View, from: GroupId, armed: bool) -> Vec<Place> {
    let would_show = |stack: GroupId| match trail.groups[stack].shown {
        Shown::Nothing => false,
        Shown::Unarmed => armed,
        Shown::Everything => true,
    };
    let mut reached = vec![from];
    for junction in &trail.junctions {
        if junction.stack.is_some_and(|stack| reached.contains(&stack)) {
            let steps = trail.steps[junction.steps.clone()].iter();
            let steps = steps.filter(|step| !(armed && matches!(step.act, Act::Fall(_))));
            reached.extend(steps.filter_map(|step| Some(step.act.arrival()?.stack)).filter(|&to| !would_show(to)));
        }
    }
    let fronts = reached.into_iter().map(|stack| trail.groups[stack].front);
    let mut places: Vec<Place> =
        fronts.filter(|&front| view.count(front, trail.player) > 0).map(|front| front.place).collect();
    places.sort_unstable();
    places.dedup();
    places
}
