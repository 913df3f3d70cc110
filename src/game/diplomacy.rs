//! Coalition diplomacy [5.8.2]: bribes, and switching sides.

use super::luck::Purpose;
use super::turn::Flow;
use super::{Event, Game, Gift, Question, RuleUse, Seats};
use crate::scenario::{Player, PlayerSet, Points};

/// Talks must end, so a player makes at most this many gifts a turn.
const MOST_GIFTS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Talks {
    pub still_giving: PlayerSet,
    pub undeclared: PlayerSet,
    /// Who has declared a switch. It is secret until all have declared.
    pub switching: PlayerSet,
    /// This turn's gifts, as giver and receiver.
    pub gifts: Vec<(Player, Player)>,
    /// For each turn so far, who switched.
    pub switches: Vec<PlayerSet>,
}

impl Talks {
    pub fn reset(&mut self) {
        self.open(PlayerSet::EMPTY);
        self.switches.clear();
    }

    #[inline]
    pub fn open(&mut self, players: PlayerSet) {
        (self.still_giving, self.undeclared, self.switching) = (players, players, PlayerSet::EMPTY);
        self.gifts.clear();
    }
}

impl Game<'_> {
    /// Players give in order of rank.
    pub(super) fn negotiate(&mut self, seats: &mut impl Seats) -> Flow {
        while self.rules().diplomacy.is_some_and(|rule| rule.gifts) && !self.talks.still_giving.is_empty() {
            let from = self.book.senior(self.talks.still_giving);
            let made = self.talks.gifts.iter().filter(|gift| gift.0 == from).count();
            let gifts = if made < MOST_GIFTS { self.possible_gifts(from) } else { vec![Gift::Nothing] };
            let dice = self.luck.ponder(from, Purpose::Gift, self.this_turn(), made);
            let to = match gifts[self.ask(seats, from, Question::Gift { gifts: &gifts }, dice)? as usize] {
                Gift::Nothing => {
                    self.talks.still_giving -= PlayerSet::of(from);
                    continue;
                }
                Gift::Point(to) => {
                    self.points[from.index()] += Points::whole(-1);
                    self.points[to.index()] += Points::whole(1);
                    self.tell(|_| Event::GavePoint { from, to });
                    to
                }
                Gift::Card(to, card) => {
                    self.hand_over(from, to, card);
                    self.tell(|_| Event::GaveCard { from, to, card: Some(card) });
                    to
                }
            };
            self.talks.gifts.push((from, to));
            self.count_use(RuleUse::Gifts, 1);
        }
        Ok(())
    }

    fn possible_gifts(&self, from: Player) -> Vec<Gift> {
        let others = (self.everyone() - PlayerSet::of(from)).iter();
        let mut gifts = vec![Gift::Nothing];
        if self.points[from.index()] >= Points::whole(1) {
            gifts.extend(others.clone().map(Gift::Point));
        }
        for gift in self.cards_held(from).flat_map(|card| others.clone().map(move |to| Gift::Card(to, card))) {
            if !gifts.contains(&gift) {
                gifts.push(gift);
            }
        }
        gifts
    }

    pub(super) fn declare(&mut self, seats: &mut impl Seats) -> Flow {
        let Some(rule) = self.rules().diplomacy else { return Ok(()) };
        for player in self.talks.undeclared.iter() {
            let dice = self.luck.ponder(player, Purpose::Loyalty, self.this_turn(), 0);
            let may_switch = rule.switching && self.points[player.index()] >= rule.switch_cost;
            if may_switch && self.ask(seats, player, Question::Loyalty, dice)? == 1 {
                self.talks.switching |= PlayerSet::of(player);
            }
            self.talks.undeclared -= PlayerSet::of(player);
        }
        let switched = self.talks.switching;
        for player in switched.iter() {
            self.points[player.index()] = self.points[player.index()] - rule.switch_cost;
        }
        let [first, second] = self.coalitions;
        self.coalitions = [(first - switched) | (second & switched), (second - switched) | (first & switched)];
        self.talks.switches.push(switched);
        self.count_use(RuleUse::Switches, switched.len() as u64);
        self.count_use(RuleUse::TurnsOfPeace, self.coalitions.contains(&PlayerSet::EMPTY).into());
        self.tell(|_| Event::Declared { switched, cost: rule.switch_cost });
        Ok(())
    }
}
