//! One cast, played to a plan.

use super::step::Step;
use super::{Cast, End, Lab, Ledger, Plan};
use crate::scenario::{Player, Scenario};
use crate::sim::{Figure, Halt, Measure, Metric, Reading, Summary, Tallies, Tally};
use crate::stats::Estimate;
use std::ops::Range;

/// A summary, and what it rests on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Measured {
    /// The scores come first, by player.
    pub figures: Vec<Figure>,
    pub campaigns: u64,
    pub trainings: usize,
    pub end: End,
    /// The precision that the user asked for.
    pub asked: Option<f64>,
    /// The part of the first side's margin that more campaigns would shrink.
    pub dice_margin: f64,
    /// Whether a precision could add trainings.
    pub may_grow: bool,
}

impl Measured {
    pub(super) fn new(summary: &Tallies<Summary>, cast: &Cast, plan: Plan, end: End) -> Self {
        Measured {
            figures: summary.figures(cast.scenario()),
            campaigns: summary.campaigns,
            trainings: cast.trainings(),
            end,
            asked: plan.precision.filter(|_| plan.insists),
            dice_margin: summary.reading(Player::new(0)).dice_margin,
            may_grow: cast.may_grow(),
        }
    }

    pub fn score(&self, player: Player) -> Estimate {
        self.figures[player.index()].estimate
    }

    /// By player.
    pub fn scores(&self) -> Vec<Estimate> {
        let scores = self.figures.iter().take_while(|figure| figure.metric.measure == Measure::Score);
        scores.map(|figure| figure.estimate).collect()
    }

    /// None for the metric of a rule that is not in force.
    pub fn figure(&self, metric: Metric) -> Option<Estimate> {
        self.figures.iter().find(|figure| figure.metric == metric).map(|figure| figure.estimate)
    }
}

fn readings(summary: &Tallies<Summary>, scenario: &Scenario) -> Vec<Reading> {
    scenario.players().map(|player| summary.reading(player)).collect()
}

impl Lab<'_> {
    pub fn measure(&self, cast: &Cast, plan: Plan) -> Result<Measured, Halt> {
        let (_, measured) = self.follow(cast, plan, Summary::new(cast.scenario()), |summary| summary, None)?;
        if measured.end == End::Interrupted { Err(Halt::Interrupted) } else { Ok(measured) }
    }

    /// Follows the plan with campaigns that a study plays in its own way. `play` counts those of each stretch, from 0.
    pub fn measure_by(
        &self,
        cast: &Cast,
        plan: Plan,
        mut play: impl FnMut(Range<u64>, &mut Tallies<Summary>) -> Result<(), Halt>,
    ) -> Result<Measured, Halt> {
        let (mut summary, mut end) = (Tallies::new(Summary::new(cast.scenario())), None);
        for upto in plan.looks() {
            play(summary.campaigns..upto, &mut summary)?;
            summary.campaigns = upto;
            end = plan.judge(&readings(&summary, cast.scenario()), upto);
            if end.is_some() {
                break;
            }
        }
        Ok(Measured::new(&summary, cast, plan, end.unwrap_or(End::CampaignCap)))
    }

    /// Follows the plan with any tally that has a summary in it. An interruption is an error only if nothing was played.
    pub(in crate::study) fn follow<T: Tally>(
        &self,
        cast: &Cast,
        plan: Plan,
        blank: T,
        summary_in: fn(&T) -> &Summary,
        mut ledger: Option<&mut (dyn Ledger + '_)>,
    ) -> Result<(Tallies<T>, Measured), Halt> {
        let (mut tallies, mut expected) = (Tallies::new(blank), plan.likely());
        let mut end = End::CampaignCap;
        for upto in plan.looks() {
            match self.take(&Step { casts: &[cast], upto, expected }, &mut tallies, ledger.as_deref_mut()) {
                Err(Halt::Interrupted) if tallies.campaigns > 0 => end = End::Interrupted,
                taken => taken?,
            }
            let readings = readings(&tallies.part(summary_in), cast.scenario());
            expected = plan.projected(&readings, upto);
            if let Some(judged) = if end == End::Interrupted { Some(end) } else { plan.judge(&readings, upto) } {
                end = judged;
                break;
            }
        }

        let summary = tallies.part(summary_in);
        let more = plan.more_trainings(end, &readings(&summary, cast.scenario()), cast.trainings());
        if let Some(trainings) = more.filter(|_| cast.may_grow()) {
            self.say(format!("The precision needs more trainings: going on to {trainings}."));
            let (larger, blank) = (cast.with_trainings(trainings), tallies.blank().clone());
            match self.follow(&larger, plan, blank, summary_in, ledger.as_deref_mut()) {
                Err(Halt::Interrupted) => end = End::Interrupted,
                followed => return followed,
            }
            ledger.map(|ledger| ledger.open(self.players_key(&[cast]))).transpose()?;
        }
        Ok((tallies, Measured::new(&summary, cast, plan, end)))
    }
}
