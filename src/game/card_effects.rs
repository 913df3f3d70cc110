//! What each kind of card may be played on, and what it does [10].

use super::cards::CardId;
use super::event::Hardship;
use super::hunch::COMBAT;
use super::luck::Purpose;
use super::{Event, Front, Game, Target};
use crate::battle::Pools;
use crate::scenario::{Card, Column, CounterId, CounterSet, Domain, Place, Player, PlayerSet, Victim};

/// One level of quality, which is also the least there can be.
const LEVEL: f64 = 0.1;

/// It is rounded so that a level up and a level down cancel exactly.
pub(crate) fn quality_after(quality: f64, levels: i32) -> f64 {
    (((quality + LEVEL * f64::from(levels)) * 1e9).round() / 1e9).max(LEVEL)
}

fn percent_of(percent: u32) -> impl Fn(Pools) -> Pools {
    move |figures| figures.map(|pool| (u64::from(pool) * u64::from(percent)).div_ceil(100) as u32)
}

impl Game<'_> {
    /// What a card may be played on. The list depends on nothing that its holder can't see.
    pub(super) fn targets(&self, player: Player, id: CardId) -> Vec<Target> {
        let columns = |named: Option<Column>| {
            self.matrix().order.iter().copied().filter(move |&column| named.is_none_or(|named| named == column))
        };
        let boxes = |named| columns(named).map(|column| Place { line: self.line, column });
        let own = |named, which: CounterSet| {
            boxes(named).flat_map(move |place| (self.counters_in(place, player) & which).iter().map(Target::Own))
        };
        let (roster, troops) = (self.book.roster(player), self.armed(player));
        match self.card(id) {
            Card::Spy => {
                let mut targets = vec![Target::Hold];
                self.add_spy_targets(player, &mut targets);
                let unseen = self.places_ahead().filter(|&place| !self.knows_battlefield(player, place));
                targets.extend(unseen.map(Target::Battlefield));
                targets
            }
            Card::Disaster { victim, .. } => {
                let victims = self.victims(player, victim);
                let occupied =
                    |&place: &Place| victims.iter().any(|victim| !self.counters_in(place, victim).is_empty());
                boxes(None).filter(occupied).map(Target::Box).collect()
            }
            Card::Supply { .. } if self.on_last_line() => Vec::new(),
            Card::Supply { column, .. } => columns(column).map(Target::Column).collect(),
            Card::Reinforcement { turn, .. } => {
                let (side, line) = (self.book.scenario.side(player), turn.unwrap_or(self.line));
                let force = side.forces.iter().find(|force| force.raised_by == Some(id)).filter(|_| line >= self.line);
                let welcome =
                    |&column: &Column| force.is_some_and(|force| side.may_stand(force, self.matrix(), column));
                let named = force.and_then(|force| force.column);
                columns(named).filter(welcome).map(|column| Target::Box(Place { line, column })).collect()
            }
            Card::Detachment { column, phony } => own(column, if phony { roster.phonies } else { troops }).collect(),
            Card::Morale { column, .. } => own(column, troops).collect(),
            Card::Spirits => {
                let mut targets = Vec::new();
                for place in self.places_ahead() {
                    targets.extend((self.counters_in(place, player) & troops).iter().map(Target::Own));
                    let fronts = self.book.domains().iter().map(|&domain| Front { place, domain });
                    targets.extend(
                        fronts.filter(|&front| self.enemies_on(player, front).next().is_some()).map(Target::Enemy),
                    );
                }
                targets
            }
            Card::SecretPoints { .. } => vec![Target::Hold],
        }
    }

    pub(super) fn add_spy_targets(&self, spy: Player, targets: &mut Vec<Target>) {
        let enemy = self.coalition_of(spy).enemy();
        for &domain in self.book.domains() {
            let fronts = (0..self.matrix().width()).map(|position| self.front_at(position, domain));
            targets.extend(fronts.filter(|&front| !self.is_laid_bare(front, enemy)).map(Target::Enemy));
        }
    }

    pub(super) fn take_effect(&mut self, player: Player, id: CardId, target: Target) {
        let choices = self.cards.choices;
        match (self.card(id), target) {
            (Card::Spy, _) => self.spy_on(player, target),
            (Card::Disaster { victim, percent }, Target::Box(place)) => {
                for victim in self.victims(player, victim).iter() {
                    self.suffer(
                        victim,
                        self.counters_in(place, victim),
                        place,
                        Hardship::Disaster,
                        percent_of(percent),
                    );
                    self.follow_hardship(place, victim, percent);
                }
            }
            (Card::Supply { .. }, Target::Column(column)) => self.cards.shortages.push((player, column, id)),
            (Card::Reinforcement { .. }, Target::Box(place)) => {
                let raised = self.book.scenario.side(player).counters_where(|force| force.raised_by == Some(id));
                self.put_down(player, raised, place);
            }
            (Card::Detachment { .. }, Target::Own(counter)) => self.detach(player, counter),
            (Card::Morale { levels, .. }, Target::Own(counter)) => self.change_quality(player, counter, levels, None),
            (Card::Spirits, _) => {
                let mut dice = self.luck.roll(Purpose::Spirits, self.this_turn(), choices);
                let roll = dice.roll(6);
                let chosen = match target {
                    Target::Own(counter) => Some((player, counter)),
                    Target::Enemy(front) => {
                        self.enemies_on(player, front).nth(dice.below(self.enemies_on(player, front).count()))
                    }
                    _ => None,
                };
                if let Some((owner, counter)) = chosen.filter(|&(owner, id)| self.armed(owner).contains(id)) {
                    self.change_quality(owner, counter, if roll <= 3 { 1 } else { -1 }, Some(roll));
                }
            }
            _ => unreachable!("a card is only offered targets of its own kind"),
        }
    }

    pub(super) fn spy_on(&mut self, spy: Player, target: Target) {
        let flag = self.coalition_of(spy);
        self.cards.spying = None;
        match target {
            Target::Battlefield(place) => self.show_battlefield(flag, place),
            Target::Enemy(front) => {
                let mut dice = self.luck.roll(Purpose::BlindPick, front, 1 + self.cards.choices);
                let found = self.turn_up_one(front, flag, &mut dice);
                let real = found.is_some_and(|(owner, counter)| !self.book.roster(owner).phonies.contains(counter));
                self.cards.spying = real.then_some(spy);
            }
            _ => {}
        }
    }

    pub(super) fn suffer_shortages(&mut self) {
        for (player, column, card) in std::mem::take(&mut self.cards.shortages) {
            let place = Place { line: self.line, column };
            let hungry = self.counters_in(place, player) & self.armed(player);
            let Card::Supply { counters, percent, .. } = self.card(card) else { continue };
            if hungry.len() >= counters as usize {
                self.suffer(player, hungry, place, Hardship::Supply, percent_of(percent));
            }
            // Others are not told whether it struck, and go by how many they believe to be there.
            let likely = |&domain: &Domain| self.hunch(Front { place, domain }, player).as_array()[COMBAT];
            if self.book.domains().iter().map(likely).sum::<f32>().round() >= counters as f32 {
                self.follow_hardship(place, player, percent);
            }
        }
    }

    fn follow_hardship(&mut self, place: Place, player: Player, percent: u32) {
        for &domain in self.book.domains() {
            self.follow_losses(Front { place, domain }, player, f64::from(percent) / 100.0);
        }
    }

    fn victims(&self, drawer: Player, victim: Victim) -> PlayerSet {
        match victim {
            Victim::Enemy => self.enemies_of(drawer),
            Victim::Drawer => PlayerSet::of(drawer),
            Victim::Both => self.everyone(),
        }
    }

    fn enemies_on(&self, player: Player, front: Front) -> impl Iterator<Item = (Player, CounterId)> {
        self.enemies_of(player).iter().flat_map(move |enemy| {
            let there = self.counters_in(front.place, enemy) & self.book.roster(enemy).domains[front.domain as usize];
            there.iter().map(move |counter| (enemy, counter))
        })
    }

    /// A detached counter's figures count among its side's losses.
    fn detach(&mut self, player: Player, counter: CounterId) {
        let Some(place) = self.whereabouts(player, counter) else { return };
        let from = Front { place, domain: self.book.scenario.side(player).force_of(counter).domain };
        self.camps[player.index()].gone |= CounterSet::of(counter);
        self.follow_detachment(from, player);
        if self.book.roster(player).combat.contains(counter) {
            self.set_figures(player, counter, Pools::default());
        }
        self.tell(|_| Event::Detached { player, counter: Some(counter), from });
    }

    fn change_quality(&mut self, player: Player, counter: CounterId, levels: i32, roll: Option<u32>) {
        let quality = quality_after(self.troops(player, counter).quality, levels);
        self.tell(|game| Event::QualityChanged { face: game.face(player, counter), quality, roll });
        self.troops_mut(player, counter).quality = quality;
        self.weigh_armies();
    }
}
