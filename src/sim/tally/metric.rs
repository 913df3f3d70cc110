//! The rows of a summary: what each measures in one campaign, and on what scale.

use crate::game::{Outcome, RuleUse};
use crate::scenario::{MAX_PLAYERS, Player, PlayerSet, Scenario, Side};
use crate::stats::Scale;

/// A first place is this many parts, so that any tie splits it into whole numbers.
pub(crate) const SCORE_PARTS: i64 = 840;
/// The scale of [`score_parts`].
pub(crate) const SCORE: Scale = Scale::SHARE.per(SCORE_PARTS as f64);

/// A player's part of first place.
#[inline]
pub(crate) fn score_parts(outcome: &Outcome, player: Player) -> i64 {
    const SPLIT: [i64; MAX_PLAYERS + 1] = [0, 840, 420, 280, 210, 168, 140, 120, 105];
    SPLIT[outcome.winners.len()] * i64::from(outcome.winners.contains(player))
}

/// A quantity that a summary reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Score,
    WinRate,
    VictoryPoints,
    Losses,
    DrawRate,
    Battles,
    Routs,
    LopsidedBattles,
    BattleFigures,
    EarlyFinishRate,
    Turns,
    /// How often an optional rule came into play.
    Rule(RuleUse),
    /// Whether a player switched coalition at all.
    SwitchRate,
    /// How many times a player did.
    TimesSwitched,
    /// When a player first did, among the campaigns in which it did.
    FirstSwitchTurn,
}

/// A row of a summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Metric {
    pub measure: Measure,
    pub side: Option<Player>,
}

impl Metric {
    /// The rows for some variants of one scenario, with those of each rule that any of them has in force. The
    /// scores come first, by player.
    pub fn all(scenarios: &[&Scenario]) -> Vec<Metric> {
        use Measure::*;
        let players = scenarios.iter().map(|scenario| scenario.sides.len()).min().unwrap_or(0);
        let in_force = |rule: &RuleUse| scenarios.iter().any(|scenario| rule.in_force(scenario));
        let by_side = |measure| (0..players).map(move |index| Metric { measure, side: Some(Player::new(index)) });
        let overall = [DrawRate, Battles, Routs, LopsidedBattles, BattleFigures, EarlyFinishRate, Turns];
        let overall = overall.into_iter().chain(RuleUse::all().filter(in_force).map(Rule));

        let mut metrics: Vec<_> = [Score, WinRate, VictoryPoints, Losses].into_iter().flat_map(by_side).collect();
        metrics.extend(overall.map(|measure| Metric { measure, side: None }));
        if in_force(&RuleUse::Switches) {
            metrics.extend([SwitchRate, TimesSwitched, FirstSwitchTurn].into_iter().flat_map(by_side));
        }
        metrics
    }

    /// Its name in the `metric` column.
    pub fn name(self) -> &'static str {
        match self.measure {
            Measure::Score => "score",
            Measure::WinRate => "win_rate",
            Measure::VictoryPoints => "victory_points",
            Measure::Losses => "losses",
            Measure::DrawRate => "draw_rate",
            Measure::Battles => "battles",
            Measure::Routs => "routs",
            Measure::LopsidedBattles => "lopsided_battles",
            Measure::BattleFigures => "battle_figures",
            Measure::EarlyFinishRate => "early_finish_rate",
            Measure::Turns => "turns",
            Measure::Rule(rule) => rule.name(),
            Measure::SwitchRate => "switch_rate",
            Measure::TimesSwitched => "times_switched",
            Measure::FirstSwitchTurn => "first_switch_turn",
        }
    }

    /// Its amount in one campaign, in [`Metric::parts`].
    #[inline(always)]
    pub fn amount(self, outcome: &Outcome) -> i64 {
        let (player, totals) = (self.side.unwrap_or_default(), outcome.totals);
        let switched = || outcome.switches.iter().map(|switchers| switchers.contains(player));
        match self.measure {
            Measure::Score => score_parts(outcome, player),
            Measure::WinRate => (outcome.winners == PlayerSet::of(player)).into(),
            Measure::VictoryPoints => outcome.points[player.index()].halves().into(),
            Measure::Losses => outcome.losses[player.index()] as i64,
            Measure::DrawRate => (outcome.winners.len() != 1).into(),
            Measure::Battles => totals.battles.into(),
            Measure::Routs => totals.routs.into(),
            Measure::LopsidedBattles => totals.lopsided_battles.into(),
            Measure::BattleFigures => totals.battle_figures as i64,
            Measure::EarlyFinishRate => outcome.early_finish.into(),
            Measure::Turns => outcome.turns as i64,
            Measure::Rule(rule) => totals.uses[rule as usize] as i64,
            Measure::SwitchRate => switched().any(|did| did).into(),
            Measure::TimesSwitched => switched().filter(|&did| did).count() as i64,
            Measure::FirstSwitchTurn => {
                let skipped = outcome.turns.saturating_sub(outcome.switches.len());
                switched().position(|did| did).map_or(0, |index| (skipped + index + 1) as i64)
            }
        }
    }

    /// How many tallied parts make one reported unit.
    pub fn parts(self) -> f64 {
        match self.measure {
            Measure::Score => SCORE_PARTS as f64,
            Measure::VictoryPoints => 2.0,
            _ => 1.0,
        }
    }

    /// The metric that this one's total is divided by, if it is not a mean over campaigns.
    pub fn per(self) -> Option<Metric> {
        match self.measure {
            Measure::BattleFigures => Some(Metric { measure: Measure::Battles, ..self }),
            Measure::FirstSwitchTurn => Some(Metric { measure: Measure::SwitchRate, ..self }),
            _ => None,
        }
    }

    pub fn scale(self, scenario: &Scenario) -> Scale {
        let turns = scenario.matrix.turns as f64;
        // A battle or a card can strike a whole army at once.
        let army = || scenario.sides.iter().map(Side::starting_figures).fold(1, u64::max) as f64;
        let scale = match self.measure {
            Measure::Score | Measure::WinRate | Measure::DrawRate | Measure::EarlyFinishRate | Measure::SwitchRate => {
                Scale::SHARE
            }
            Measure::Turns | Measure::FirstSwitchTurn => Scale::between(1.0, turns),
            Measure::VictoryPoints => {
                // A target may be far out of reach, so that no campaign ends early.
                Scale::counts(
                    scenario.most_points_in(scenario.matrix.turns).min(scenario.victory.target.into()).max(1.0),
                )
            }
            Measure::Losses
            | Measure::BattleFigures
            | Measure::Rule(RuleUse::PursuitLosses | RuleUse::Replacements | RuleUse::FiguresSunk) => {
                Scale::counts(army())
            }
            _ => Scale::counts(1.0),
        };
        scale.per(self.parts())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unseen_loss_may_be_a_whole_army() {
        let losses = Metric { measure: Measure::Losses, side: Some(Player::new(0)) };
        assert_eq!(losses.scale(&Scenario::built_in("standard").unwrap()), Scale::counts(1200.0));
    }

    #[test]
    fn a_target_out_of_reach_does_not_widen_the_interval_of_points() {
        let scale = |target: u32| {
            let sides =
                "sides.a.forces.foot = { count = 2, figures = 9 }\nsides.b.forces.foot = { count = 2, figures = 9 }";
            let matrix = "matrix = { turns = 5, columns = ['left', 'right'] }";
            let text = format!("format = 1\nname = 'Far'\n{matrix}\nvictory.target = {target}\n{sides}");
            Metric { measure: Measure::VictoryPoints, side: None }.scale(&Scenario::from_toml(&text).unwrap())
        };
        // Ten boxes give 20 points at most.
        assert_eq!(scale(1000), scale(20));
        assert_ne!(scale(19), scale(20));
    }
}
