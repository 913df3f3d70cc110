//! How far a table departs from its original, on battles that it was not made from.

use super::scope::{Scope, matchup};
use crate::battle::{BattleModel, Flag, Fortune, GoOn, Ground, Matchup, Tally};
use crate::dice::{Dice, Key};
use crate::parallel;
use crate::stats::Estimate;

const TRIALS: u64 = 60;
/// The odds tried reach this far either way, and are thickest near evens.
const LONGEST_ODDS: f64 = 4.0;
/// The table is quick, so its own luck can be made small.
const TABLE_BATTLES: u64 = 10;

/// One matchup, fought by the original and by the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trial {
    pub matchup: Matchup,
    pub original: Tally,
    pub table: Tally,
}

impl Trial {
    /// The table's score less the original's.
    pub fn score_gap(&self) -> f64 {
        self.table.score() - self.original.score()
    }

    /// The standard error that luck alone puts on that.
    pub fn luck(&self) -> f64 {
        [self.original, self.table]
            .iter()
            .map(|tally| tally.score_variance() / tally.count() as f64)
            .sum::<f64>()
            .sqrt()
    }

    /// The same gap with its 95% interval, which leaves room for a result too rare to have shown.
    pub fn score_difference(&self) -> Estimate {
        let [original, table] = [self.original, self.table].map(|tally| tally.score_estimate(Flag::First));
        let (value, margin) = (self.score_gap(), libm::hypot(original.margin(), table.margin()));
        Estimate { value, low: value - margin, high: value + margin, n: original.n }
    }

    /// The table's chance of any of these results, less the original's.
    pub fn chance_gap(&self, results: &[Fortune]) -> f64 {
        results.iter().map(|&result| self.table.share(result) - self.original.share(result)).sum()
    }

    /// The larger of the two gaps in an army's mean share lost.
    pub fn loss_gap(&self) -> f64 {
        let gap = |flag: Flag| {
            let mean = |tally: Tally| tally.figures_lost(flag) as f64 / tally.count() as f64;
            (mean(self.table) - mean(self.original)).abs() / f64::from(self.matchup.figures[flag.index()])
        };
        gap(Flag::First).max(gap(Flag::Second))
    }
}

pub(crate) struct Departure {
    pub trials: Vec<Trial>,
}

impl Departure {
    /// Shares about `battles` of the original out over matchups drawn from between the grid's points.
    pub fn measure(
        original: &dyn BattleModel,
        table: &dyn BattleModel,
        scope: &Scope,
        battles: u64,
        key: Key,
        go_on: &GoOn,
    ) -> Option<Self> {
        let each = (battles / TRIALS).max(100);
        let trial = |index| {
            let key = key.with(index);
            let matchup = draw(original, scope, &mut key.dice());
            Some(Trial {
                matchup,
                original: matchup.tally_on_all_threads(original, each, key.named("original"), go_on)?,
                table: matchup.tally_on_all_threads(table, TABLE_BATTLES * each, key.named("table"), &|_| go_on(0))?,
            })
        };
        Some(Departure { trials: parallel::each_or_none(0..TRIALS, trial)? })
    }

    /// The trials that either army might well win, if there are any. The others flatter a table.
    pub fn in_close_battles(&self) -> Option<Departure> {
        let is_close = |trial: &&Trial| (0.1..=0.9).contains(&trial.original.score());
        Some(Departure { trials: self.trials.iter().filter(is_close).copied().collect() })
            .filter(|close| !close.trials.is_empty())
    }

    /// The root mean square of something over the trials.
    pub fn typical(&self, gap: impl Fn(&Trial) -> f64) -> f64 {
        (self.trials.iter().map(|trial| gap(trial) * gap(trial)).sum::<f64>() / self.trials.len() as f64).sqrt()
    }

    /// The typical gap in score, less the part that the luck of the trials explains.
    pub fn beyond_luck(&self) -> f64 {
        let (gap, luck) = (self.typical(Trial::score_gap), self.typical(Trial::luck));
        (gap * gap - luck * luck).max(0.0).sqrt()
    }

    pub fn worst(&self, gap: impl Fn(&Trial) -> f64) -> f64 {
        self.trials.iter().map(|trial| gap(trial).abs()).fold(0.0, f64::max)
    }
}

fn draw(model: &dyn BattleModel, scope: &Scope, dice: &mut Dice) -> Matchup {
    let profile = model.profile();
    let ground: Ground = scope.grounds[dice.below(scope.grounds.len())];
    let odds = libm::pow(LONGEST_ODDS, dice.uniform() - dice.uniform());
    let mut between = |least: f64, most: f64| least * libm::pow(most / least, dice.uniform());
    let size = between((profile.sizes[0] / 2.0).max(40.0), (profile.sizes[1] * 2.0).max(1000.0));
    let quality = between(1.0 / scope.quality, scope.quality);
    let mut matchup = matchup(ground, size, quality, odds, &profile);
    // A general makes up part of that quality.
    for army in 0..2 {
        matchup.generals[army] = dice.toss().into();
        matchup.quality[army] /= 1.0 + profile.bonuses.general_bonus * f64::from(matchup.generals[army]);
    }
    matchup
}
