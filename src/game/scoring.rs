//! Points for a box [4.2, 5.2.1], and who wins [4.1].

use super::state::Stage;
use super::turn::{Flow, Halt};
use super::umpire::Umpire;
use super::{BoxResult, Ending, Event, Front, Game, Resolution, RuleUse};
use crate::battle::Flag;
use crate::scenario::{PlayerSet, Points, VictoryCheck};

impl BoxResult {
    /// The points for it in a plain box.
    #[inline]
    pub(crate) fn points(self) -> i32 {
        match self {
            BoxResult::BothWithdrew | BoxResult::BothBluffed => 0,
            BoxResult::Withdrawal | BoxResult::Draw | BoxResult::Win => 1,
            BoxResult::Unopposed | BoxResult::CalledBluff | BoxResult::Rout => 2,
        }
    }

    #[inline(always)]
    fn award(self, modifier: i32, halved: bool) -> Points {
        let points = (self.points() + modifier).max(0);
        if halved { Points::from_halves(points) } else { Points::whole(points) }
    }
}

impl<S, const PLAIN: bool> Umpire<'_, '_, S, PLAIN> {
    /// Settles a box whose points go to its winner, if it has one.
    #[inline(always)]
    pub(super) fn settle(&mut self, front: Front, result: BoxResult, winner: Option<Flag>) -> Flow {
        let earned =
            |&flag: &Flag| result != BoxResult::Unopposed || self.rules().phonies_score || self.has_troops(front, flag);
        let paid = winner.filter(earned).map_or(PlayerSet::EMPTY, |flag| self.coalition(flag));
        self.settle_paying(front, result, winner, paid)
    }

    /// Settles a box, with points for those of `paid` who are in it.
    #[inline(always)]
    pub(super) fn settle_paying(
        &mut self,
        front: Front,
        result: BoxResult,
        winner: Option<Flag>,
        paid: PlayerSet,
    ) -> Flow {
        let present = match (result, winner) {
            (BoxResult::Unopposed, Some(alone)) => self.present(front, alone),
            _ => self.present(front, Flag::First) | self.present(front, Flag::Second),
        };
        let scorers = paid & present;
        let unpaid = if PLAIN { paid.is_empty() } else { scorers.is_empty() };
        let award = if unpaid { Points::ZERO } else { self.award(front, result) };
        match winner {
            Some(flag) if PLAIN => self.points[flag.index()] += award,
            _ => scorers.iter().for_each(|player| self.points[player.index()] += award),
        }
        let resolution =
            Resolution { place: front.place, domain: front.domain, result, winner, present, scorers, award };
        self.resolutions.push(resolution);
        self.estimates.meetings.note(front, result, winner);
        self.tell(|game| Event::Settled { resolution, points: game.points_by_player() });
        let checks = !unpaid && self.book.scenario.victory.check == VictoryCheck::Box;
        if checks { self.check_target() } else { Ok(()) }
    }

    #[inline(always)]
    fn award(&mut self, front: Front, result: BoxResult) -> Points {
        let modifier = self.modifier_for(front, result);
        self.count_use(RuleUse::KeyBoxAwards, u64::from(modifier != 0));
        result.award(modifier, self.has_fleets() && self.matrix().is_shared(front.place.column))
    }
}

impl Game<'_> {
    #[inline(always)]
    fn modifier_for(&self, front: Front, result: BoxResult) -> i32 {
        let keyed = result.points() > 0 && (result != BoxResult::Unopposed || self.rules().key_boxes_unopposed);
        if keyed { self.matrix().modifier(front.place) } else { 0 }
    }

    /// What a result in a box gives those that it pays.
    #[inline(always)]
    pub(super) fn worth(&self, front: Front, result: BoxResult) -> Points {
        result.award(
            self.modifier_for(front, result),
            self.book.has_fleets && self.matrix().is_shared(front.place.column),
        )
    }

    #[inline(always)]
    pub(super) fn check_target(&mut self) -> Flow {
        if self.is_target_reached() { Err(self.end_on_target()) } else { Ok(()) }
    }

    #[inline(always)]
    fn is_target_reached(&self) -> bool {
        self.book.scenario.is_won_on(&self.points[..2]) && self.rules().diplomacy.is_none()
    }

    #[inline(never)]
    fn end_on_target(&mut self) -> Halt {
        self.standings.push(self.points);
        self.end(Ending::Target, self.leaders())
    }

    pub(super) fn end_after_last_line(&mut self) -> Halt {
        self.standings.push(self.points);
        self.show_secret_points();
        let victory = &self.book.scenario.victory;
        let [first, second, ..] = self.points;
        let (most, least) = (first.max(second), first.min(second));
        if self.rules().diplomacy.is_some() {
            self.end(Ending::MostPoints, self.leaders())
        } else if most > least && most >= victory.target {
            self.end(Ending::Target, self.leaders())
        } else if most > least && most - least >= victory.margin {
            self.end(Ending::Margin, self.leaders())
        } else {
            self.end(Ending::Draw, self.everyone())
        }
    }

    /// Makes this a one-turn campaign that is over, in which boxes came out so, in this order, for as long as it lasted.
    pub fn end_with(&mut self, results: &[Resolution]) {
        self.reset(self.luck);
        for result in results {
            result.scorers.iter().for_each(|player| self.points[player.index()] += result.award);
            if self.book.scenario.victory.check == VictoryCheck::Box && self.check_target().is_err() {
                return;
            }
        }
        self.end_after_last_line();
    }

    fn leaders(&self) -> PlayerSet {
        let points = &self.points[..self.player_count()];
        let most = points.iter().max();
        let leads = |index| u8::from(points.get(index) == most) << index;
        PlayerSet((0..points.len()).map(leads).sum())
    }

    fn end(&mut self, ending: Ending, winners: PlayerSet) -> Halt {
        self.stage = Stage::Over;
        self.winners = winners;
        self.tell(|game| Event::Ended { ending, winners, points: game.points_by_player() });
        Halt::Over
    }

    fn points_by_player(&self) -> Vec<Points> {
        self.points[..self.player_count()].to_vec()
    }
}
