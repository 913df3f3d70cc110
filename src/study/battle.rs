//! What does a battle model do?

use super::{Host, Task};
use crate::battle::{Battle, BattleModel, BattleResult, Flag, Fortune, GoOn, Matchup, Tally};
use crate::dice::Key;
use crate::interrupt;
use crate::parallel;
use crate::scenario::Change;
use crate::sim::Halt;
use crate::stats::{Confidence, Estimate, Mean, Scale, estimate};
use std::sync::Arc;

/// A model with one choice of the varied parameters.
pub(crate) struct Contender {
    pub name: String,
    /// Only those that this model takes.
    pub varied: Vec<Change>,
    pub model: Arc<dyn BattleModel>,
}

/// One matchup, fought many times by one model.
pub(crate) struct Bout {
    pub matchup: Matchup,
    pub tally: Tally,
}

impl Bout {
    /// An army's wins and half the draws, as a share.
    pub fn score(&self, army: Flag) -> Estimate {
        self.tally.score_estimate(army)
    }

    /// Routs included.
    pub fn win_rate(&self, army: Flag) -> Estimate {
        self.rate(self.tally.wins(army))
    }

    /// How often these armies rout their enemy.
    pub fn rout_rate(&self, armies: &[Flag]) -> Estimate {
        self.rate(armies.iter().map(|&army| self.count(Fortune::of(BattleResult::Rout(army), Flag::First))).sum())
    }

    pub fn draw_rate(&self) -> Estimate {
        self.rate(self.count(Fortune::Draw))
    }

    /// In figures.
    pub fn losses(&self, army: Flag) -> Estimate {
        self.lost(army, Scale::between(0.0, self.matchup.figures[army.index()].into()))
    }

    pub fn share_lost(&self, army: Flag) -> Estimate {
        self.lost(army, Scale::SHARE.per(self.matchup.figures[army.index()].into()))
    }

    fn lost(&self, army: Flag, scale: Scale) -> Estimate {
        let [sum, squares] = [self.tally.figures_lost(army), self.tally.squares_lost(army)];
        estimate([Mean::from_sums(self.tally.count(), sum as i128, squares as i128)], scale, Confidence::USUAL)
    }

    fn count(&self, fortune: Fortune) -> u64 {
        self.tally.battles[fortune as usize]
    }

    fn rate(&self, count: u64) -> Estimate {
        estimate([Mean::of_share(count, self.tally.count())], Scale::SHARE, Confidence::USUAL)
    }
}

/// How one contender did, with a bout for each matchup.
pub(crate) struct Showing {
    pub contender: Contender,
    pub bouts: Vec<Bout>,
}

/// Has every contender fight every matchup so many times. A bout's luck doesn't depend on what else is fought.
pub(crate) fn fight(
    host: &dyn Host,
    contenders: Vec<Contender>,
    matchups: &[Matchup],
    battles: u64,
    seed: u64,
) -> Result<Vec<Showing>, Halt> {
    let total = battles.saturating_mul((contenders.len() * matchups.len()) as u64);
    watched(host, total, |go_on| {
        let show = |contender: Contender| {
            let bout = |&matchup: &Matchup| {
                let tally = matchup.tally_on_all_threads(&*contender.model, battles, luck(seed, &matchup), go_on)?;
                Some(Bout { matchup, tally })
            };
            Some(Showing { bouts: parallel::each_or_none(matchups, bout)?, contender })
        };
        parallel::each_or_none(contenders, show)
    })
}

/// Does some fighting under a progress bar, until it is finished or interrupted.
pub(super) fn watched<T>(host: &dyn Host, battles: u64, work: impl FnOnce(&GoOn) -> Option<T>) -> Result<T, Halt> {
    let progress = host.begin(Task::Fighting, battles);
    let go_on = |battles| {
        progress.advance(battles);
        !interrupt::requested()
    };
    work(&go_on).ok_or(Halt::Interrupted)
}

fn luck(seed: u64, matchup: &Matchup) -> Key {
    Key::new(seed).named("bout").with(matchup.figures[0].into()).with(matchup.figures[1].into())
}

/// One battle, blow by blow.
pub(crate) struct Story {
    pub contender: Contender,
    pub lines: Vec<String>,
    pub result: BattleResult,
    /// As it ended.
    pub battle: Battle,
}

pub(crate) fn tell(contender: Contender, matchup: &Matchup, seed: u64) -> Story {
    let (mut battle, mut lines) = (matchup.battle(), Vec::new());
    let result = contender.model.narrate(&mut battle, &mut luck(seed, matchup).with(0).dice(), &mut lines);
    Story { contender, lines, result, battle }
}
