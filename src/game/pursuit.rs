//! Pursuit [7].

use super::combat::Toll;
use super::event::Casualty;
use super::luck::Purpose;
use super::turn::Flow;
use super::umpire::Umpire;
use super::{Event, Front, Game, Question, RuleUse, Seats};
use crate::battle::{BattleResult, Flag, Pools};

/// Keeps a toll that is whole on paper from being rounded down by a rating that floats can't hold.
const HAIR: f64 = 1e-9;

/// A won battle whose pursuit is still to be paid for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chase {
    pub front: Front,
    pub result: BattleResult,
    pub winner: Flag,
    pub battle: Toll,
    pub roll: u32,
}

impl<S: Seats, const PLAIN: bool> Umpire<'_, '_, S, PLAIN> {
    #[inline(never)]
    pub(super) fn finish_pursuit(self) -> Flow {
        match self.game.pay_for_pursuit(self.seats)? {
            Some(chase) => self.conclude_battle(Self::grounded(chase.front), chase.result, chase.battle),
            None => Ok(()),
        }
    }
}

impl Game<'_> {
    pub(super) fn begin_pursuit(&mut self, front: Front, result: BattleResult, winner: Flag, battle: Toll) {
        let roll = self.luck.roll(Purpose::Pursuit, front, 0).roll(6);
        self.chase = Some(Chase { front, result, winner, battle, roll });
    }

    /// Returns the battle with the pursuit's losses added.
    fn pay_for_pursuit(&mut self, seats: &mut impl Seats) -> Flow<Option<Chase>> {
        let (Some(mut chase), Some(rule)) = (self.chase, self.rules().pursuit) else { return Ok(None) };
        let Chase { front, winner, roll, .. } = chase;
        let loser = winner.enemy();
        let pursuers = Flag::BOTH.map(|flag| self.rated_pursuers(front, flag));
        let excess = pursuers[winner.index()] - pursuers[loser.index()];
        if excess > HAIR {
            let toll = (f64::from(roll) * excess / f64::from(rule.divisor) + HAIR) as u64;
            let survivors = self.each_counter(front, loser, |player| self.armed(player));
            let left = survivors.fold(Pools::default(), |sum, (player, id)| sum.plus(self.troops(player, id).figures));
            let most = toll.min(left.pursuers.into()) as u32;
            let least = toll.saturating_sub(u64::from(left.rest / 2)).min(most.into()) as u32;
            let player = self.book.senior(self.present(front, loser));
            let dice = self.luck.ponder(player, Purpose::Pursuit, front, 0);
            let paid = self.ask(seats, player, Question::Pursuit { front, toll, least, most }, dice)?;
            let due = Pools { pursuers: paid, rest: (2 * (toll - u64::from(paid))).min(left.rest.into()) as u32 };
            let counters = self.share_out(front, loser, due, left, rule.recoverable);
            chase.battle.lost[loser.index()] += u64::from(due.total());
            self.count_use(RuleUse::Pursuits, u64::from(due.total() > 0));
            self.count_use(RuleUse::PursuitLosses, due.total().into());
            self.tell(|_| Event::Pursuit { front, winner, pursuers, roll, toll, counters });
        }
        self.chase = None;
        Ok(Some(chase))
    }

    fn rated_pursuers(&self, front: Front, flag: Flag) -> f64 {
        let rated = self.each_counter(front, flag, |player| self.armed(player)).map(|(player, counter)| {
            let rating = self.book.scenario.side(player).force_of(counter).pursuit_rating;
            f64::from(self.troops(player, counter).figures.pursuers) * rating
        });
        // An empty `sum` is -0, which would be printed so.
        rated.fold(0.0, |sum, rated| sum + rated)
    }

    /// In army-list order, the first k counters together lose their share of each pool, rounded down.
    fn share_out(&mut self, front: Front, loser: Flag, due: Pools, left: Pools, recoverable: bool) -> Vec<Casualty> {
        let share = |due: u32, seen: u32, all: u32| (u64::from(due) * u64::from(seen) / u64::from(all.max(1))) as u32;
        let (mut seen, mut taken, mut casualties) = (Pools::default(), Pools::default(), Vec::new());
        for player in self.coalitions[loser.index()].iter() {
            for counter in (self.stack(front, player) & self.armed(player)).iter() {
                let figures = self.troops(player, counter).figures;
                seen = seen.plus(figures);
                let so_far = Pools {
                    rest: share(due.rest, seen.rest, left.rest),
                    pursuers: share(due.pursuers, seen.pursuers, left.pursuers),
                };
                let lost = so_far.minus(taken);
                taken = so_far;
                if self.keeps_events {
                    casualties.push(Casualty { face: self.face(player, counter), lost });
                }
                self.set_figures(player, counter, figures.minus(lost));
                if recoverable {
                    let troops = self.troops_mut(player, counter);
                    troops.lost = troops.lost.plus(lost);
                }
            }
        }
        casualties
    }
}
