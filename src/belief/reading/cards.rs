//! What a record says of event cards: where they went, and what they did unseen.

use super::Reader;
use crate::belief::Pack;
use crate::belief::trail::{Act, Among, Loss, Mood, Trail};
use crate::dice::Dice;
use crate::game::{Event, Front, Target, View};
use crate::scenario::{Card, Domain, MAX_PLAYERS, Place, Player, PlayerSet, Scenario, Victim};

#[derive(Default)]
pub(in crate::belief) struct CardsSeen {
    /// The cards that the reader holds, that raised its counters or that it is taken to have discarded, as indices into
    /// the deck.
    pub own: Vec<usize>,
    /// The other cards that were seen to be used up.
    pub spent: Vec<Card>,
    /// How many others were discarded unseen.
    pub discarded: usize,
    /// By player, the cards that it is thought to have been given and may still have.
    pub given: [Vec<Card>; MAX_PLAYERS],
    /// The players who may not yet have played the card that they drew last.
    pub fresh: PlayerSet,
}

impl CardsSeen {
    pub(super) fn new(view: &View, events: &[Event]) -> Self {
        let raised = events.iter().filter_map(|event| match *event {
            Event::Placed { player, counter, .. } if player == view.player() => {
                view.side().force_of(counter?).raised_by
            }
            _ => None,
        });
        CardsSeen { own: view.card_indices().into_iter().chain(raised).collect(), ..CardsSeen::default() }
    }

    /// Keeps the reinforcement cards that the reader discarded from raising the counters of others. The record doesn't tell
    /// like cards apart, so it guesses among those whose counters have not been seen.
    pub fn rule_out_discards(&mut self, scenario: &Scenario, trails: &mut [Trail], dice: &mut Dice) {
        for discard in self.spent.extract_if(.., |card| matches!(card, Card::Reinforcement { .. })) {
            let mut pack = Pack::new(&scenario.deck);
            let shown = trails.iter().flat_map(|trail| shown(scenario, trail));
            shown.chain(self.own.iter().copied()).for_each(|card| pack.remove(card));
            let Some(card) = pack.take(|card| *card == discard, dice) else { continue };
            self.own.push(card);
            for trail in &mut *trails {
                trail.keep_out(scenario.side(trail.player).counters_where(|force| force.raised_by == Some(card)));
            }
        }
    }

    /// A player has parted with a card; with any that it was known to have, if the card wasn't seen. Gives the known one.
    fn part_with(&mut self, player: Player, card: Option<Card>) -> Option<Card> {
        let given = &mut self.given[player.index()];
        given.iter().position(|&given| card.is_none_or(|card| card == given)).map(|index| given.remove(index))
    }

    /// A known card that may have been passed on unseen is taken to have been. It is in a hand either way.
    fn pass(&mut self, from: Player, to: Player, card: Option<Card>) {
        let known = self.part_with(from, card);
        self.given[to.index()].extend(card.or(known));
    }
}

/// The cards whose counters a side has shown.
fn shown(scenario: &Scenario, trail: &Trail) -> impl Iterator<Item = usize> {
    let faces = trail.steps.iter().filter_map(|step| step.act.face());
    faces.filter_map(|face| scenario.side(face.player).forces[face.force?].raised_by)
}

/// Keeps the cards whose counters one side has shown from raising those of others.
pub(in crate::belief) fn rule_out_shown(scenario: &Scenario, trails: &mut [Trail]) {
    let owned = trails.iter().flat_map(|trail| shown(scenario, trail).map(|card| (trail.player, card)));
    for (owner, card) in owned.collect::<Vec<_>>() {
        for trail in trails.iter_mut().filter(|trail| trail.player != owner) {
            trail.keep_out(scenario.side(trail.player).counters_where(|force| force.raised_by == Some(card)));
        }
    }
}

impl Reader<'_> {
    pub(super) fn note_card(&mut self, event: &Event) {
        match *event {
            Event::TurnBegan { turn } => {
                for (player, column, card) in std::mem::take(&mut self.shortages) {
                    if let Card::Supply { counters, percent, .. } = card {
                        self.afflict(player, Place { line: turn, column }, Loss::Hunger { percent, counters });
                    }
                }
            }
            Event::Drew { player, .. } => self.cards.fresh |= PlayerSet::of(player),
            Event::GaveCard { from, to, card } => self.cards.pass(from, to, card),
            Event::Discarded { player, card } => {
                self.cards.fresh -= PlayerSet::of(player);
                self.cards.spent.extend(card);
                self.cards.discarded += usize::from(card.is_none());
            }
            Event::Played { player, card, target } => {
                if card == Some(Card::Spy) {
                    self.cards.part_with(player, card);
                } else {
                    self.cards.fresh -= PlayerSet::of(player);
                }
                if let Some(card) = card.filter(|card| !matches!(card, Card::Reinforcement { .. })) {
                    self.cards.spent.push(card);
                    self.note_effect(player, card, target);
                }
            }
            _ => {}
        }
    }

    fn note_effect(&mut self, player: Player, card: Card, target: Option<Target>) {
        let (turn, enemy) = (self.turn.unwrap_or_default(), self.coalition_of(player).enemy());
        match (card, target) {
            (Card::Disaster { victim, percent }, Some(Target::Box(place))) => {
                for other in self.scenario.players() {
                    let suffers = match victim {
                        Victim::Enemy => self.coalition_of(other) == enemy,
                        Victim::Drawer => other == player,
                        Victim::Both => true,
                    };
                    if suffers {
                        self.afflict(other, place, Loss::Disaster { percent });
                    }
                }
            }
            (Card::Supply { .. }, Some(Target::Column(column))) => self.shortages.push((player, column, card)),
            (Card::Morale { column, levels }, _) => {
                self.trackers[player.index()].change_mood(Mood {
                    turn,
                    levels: Some(levels),
                    among: Among::Line(column),
                });
            }
            (Card::Spirits, Some(Target::Enemy(front))) => {
                let enemies = self.present(front, enemy).iter();
                if let Some(likeliest) = enemies.max_by_key(|enemy| self.trackers[enemy.index()].count(front)) {
                    self.trackers[likeliest.index()].change_mood(Mood {
                        turn,
                        levels: None,
                        among: Among::Front(front),
                    });
                }
            }
            (Card::Spirits, _) => {
                self.trackers[player.index()].change_mood(Mood { turn, levels: None, among: Among::Army })
            }
            _ => {}
        }
    }

    fn afflict(&mut self, player: Player, place: Place, loss: Loss) {
        let fronts = [Domain::Ground, Domain::Naval].map(|domain| Front { place, domain });
        let tracker = &mut self.trackers[player.index()];
        let there: usize = fronts.iter().map(|&front| tracker.count(front)).sum();
        if !matches!(loss, Loss::Hunger { counters, .. } if there < counters as usize) {
            fronts.into_iter().for_each(|front| tracker.each(front, Vec::new(), Act::Suffer(loss)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_card_that_is_passed_on_unseen_is_not_forgotten() {
        let (mut cards, [reader, first, second]) = (CardsSeen::default(), [0, 1, 2].map(Player::new));
        cards.pass(reader, first, Some(Card::Spy));
        cards.pass(first, second, None);
        assert_eq!(cards.given[..3], [vec![], vec![], vec![Card::Spy]]);
    }
}
