//! Where to play an event card [10].

use super::{Balance, best, coming_fronts};
use crate::dice::Dice;
use crate::game::{Front, Target, View};
use crate::scenario::{Card, Column, CounterId, CounterSet, Domain, Kind, Place, Victim};

/// Breaks ties, so that the choice says nothing of the order in which targets are listed.
const WHIM: f64 = 1e-6;

pub(super) fn target(view: &View, card: Card, targets: &[Target], dice: &mut Dice) -> u32 {
    best(targets.iter().map(|&target| worth(view, card, target) + WHIM * dice.uniform()))
}

/// Only comparable between the targets of one card.
fn worth(view: &View, card: Card, target: Target) -> f64 {
    match (card, target) {
        (Card::Spy, _) => worth_to_spy(view, target),
        (Card::Disaster { victim, .. }, Target::Box(place)) => {
            let harm = |&domain: &Domain| {
                let front = Front { place, domain };
                let own = if victim == Victim::Enemy { 0.0 } else { view.strength(view.counters(front)) };
                let theirs = if victim == Victim::Drawer { 0.0 } else { view.enemy_estimate(front).strength };
                (theirs - own) * weight(view, place.column, domain)
            };
            view.domains().iter().map(harm).sum()
        }
        (Card::Supply { counters, .. }, Target::Column(column)) => {
            let fronts = view.domains().iter().flat_map(|&domain| coming_fronts(view, column, domain).take(2));
            let mouths = fronts.flat_map(|front| (view.counters(front) & view.all(Kind::Combat)).iter()).collect();
            let strength = view.strength(mouths);
            if mouths.len() >= counters as usize { -strength } else { 0.0 }
        }
        (Card::Reinforcement { .. }, Target::Box(place)) => {
            let unheld = view.counters(Front { place, domain: Domain::Ground }).is_empty();
            f64::from(u8::from(unheld)) * 2.0 + weight(view, place.column, Domain::Ground)
        }
        (Card::Detachment { .. }, Target::Own(counter)) => {
            let Some(front) = front_of(view, counter) else { return 0.0 };
            let loss = (1.0 + view.strength(CounterSet::of(counter))) * weight(view, front.place.column, front.domain);
            let leaves_box_empty = view.counters(front).len() == 1;
            -loss * if leaves_box_empty { 100.0 } else { 1.0 }
        }
        (Card::Morale { levels, .. }, Target::Own(counter)) => {
            let weight = front_of(view, counter).map_or(0.0, |front| weight(view, front.place.column, front.domain));
            f64::from(levels) * f64::from(view.face(counter).figures.total()) * weight
        }
        // An even gamble suits the weaker side, so it is taken where the player is furthest behind.
        (Card::Spirits, Target::Enemy(front)) => {
            let balance = Balance::of(view, front.place.column, front.domain);
            (balance.enemies - balance.friends) * balance.closeness()
        }
        _ => 0.0,
    }
}

/// How much a figure more or less matters in a column.
fn weight(view: &View, column: Column, domain: Domain) -> f64 {
    0.25 + Balance::of(view, column, domain).closeness()
}

/// A spy goes where most is unknown about a stack that the player faces, and waits if that is little.
fn worth_to_spy(view: &View, target: Target) -> f64 {
    match target {
        Target::Hold if view.line().index() + 2 < view.turns() => 0.3,
        Target::Enemy(front) if !view.counters(front).is_empty() => {
            let estimate = view.enemy_estimate(front);
            // A few counters tell all about a small stack, and little about a large one.
            estimate.doubt / f64::from(estimate.counters.max(1)) * (0.5 + 1.0 / f64::from(estimate.counters.max(2)))
        }
        Target::Battlefield(place) if place.line == view.line() => 0.8 * battle_looms(view, place),
        _ => -1.0,
    }
}

fn battle_looms(view: &View, place: Place) -> f64 {
    let front = Front { place, domain: Domain::Ground };
    Balance { friends: view.strength(view.counters(front)), enemies: view.enemy_estimate(front).strength }.closeness()
}

/// Where on this line a counter is.
fn front_of(view: &View, counter: CounterId) -> Option<Front> {
    let domain = view.side().force_of(counter).domain;
    let mut fronts = (0..view.columns()).map(|column| Front { place: Place::new(view.line().index(), column), domain });
    fronts.find(|&front| view.counters(front).contains(counter))
}
