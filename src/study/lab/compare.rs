//! Variants against a base, on the same luck.

use super::step::Step;
use super::{Cast, End, Lab, Measured, Plan};
use crate::scenario::{Player, Scenario};
use crate::sim::{Difference, Halt, Metric, Paired, Reading, Tallies};
use crate::stats::{Confidence, Estimate};
use std::sync::Arc;

/// How many variants share one playing of the base. Their policies are all in memory at once.
const GROUP: usize = 16;
const GROUP_OF_LEARNERS: usize = 4;

#[derive(Clone)]
pub(crate) struct Comparison {
    /// Over the same campaigns as the variant.
    pub base: Measured,
    pub variant: Measured,
    /// The scores come first, by player.
    pub differences: Vec<Difference>,
    /// Whether the variant is the base over again.
    pub identical: bool,
    tallies: Tallies<Paired>,
    /// The base and the variant.
    scenarios: [Arc<Scenario>; 2],
}

impl Comparison {
    /// A player's score in the variant, less its score in the base.
    pub fn score(&self, player: Player) -> Estimate {
        self.differences[player.index()].estimate
    }

    /// The differences with other intervals than the usual, as for a finding among many.
    pub fn differences_at(&self, confidence: Confidence) -> Vec<Difference> {
        self.tallies.differences(1, self.scenarios.each_ref().map(Arc::as_ref), self.identical, confidence)
    }
}

/// A variant in play.
struct Trial {
    cast: Cast,
    identical: bool,
    /// Of the base and this variant.
    tallies: Tallies<Paired>,
    end: Option<End>,
}

impl Trial {
    fn readings(&self) -> Vec<Reading> {
        self.cast.scenario().players().map(|player| self.tallies.reading(1, player)).collect()
    }
}

impl Lab<'_> {
    /// Each variant against the base's scenario. Both continue from the base's policies, with equal budgets and luck.
    pub fn compare(&self, base: &Cast, variants: &[Scenario], plan: Plan) -> Result<Vec<Comparison>, Halt> {
        let metrics = Metric::all(&[base.scenario()].into_iter().chain(variants).collect::<Vec<_>>());
        let casts = variants.iter().map(|variant| base.adapted(variant)).collect::<Result<_, _>>()?;
        self.contrast(&base.adapted(base.scenario())?, casts, &metrics, plan)
    }

    /// Each cast against the base, just as they are.
    pub fn compare_casts(&self, base: &Cast, casts: &[Cast], plan: Plan) -> Result<Vec<Comparison>, Halt> {
        let metrics = Metric::all(&[base].into_iter().chain(casts).map(Cast::scenario).collect::<Vec<_>>());
        self.contrast(base, casts.to_vec(), &metrics, plan)
    }

    /// Takes the casts, so as to drop each one's policies as soon as it is done.
    fn contrast(&self, base: &Cast, casts: Vec<Cast>, metrics: &[Metric], plan: Plan) -> Result<Vec<Comparison>, Halt> {
        let size = if casts.iter().any(Cast::learns) { GROUP_OF_LEARNERS } else { GROUP };
        let (count, mut comparisons) = (casts.len(), Vec::new());
        let mut trials = casts.into_iter().map(|cast| {
            let identical = cast.key() == base.key();
            let cast = if identical { base.clone() } else { cast };
            Trial { cast, identical, tallies: Tallies::new(Paired::new(metrics, 2)), end: None }
        });
        while comparisons.len() < count {
            let mut group: Vec<_> = trials.by_ref().take(size).collect();
            if count > size {
                self.stage(format!(
                    "Variants {} to {} of {count}",
                    comparisons.len() + 1,
                    comparisons.len() + group.len()
                ));
            }
            self.play_out(base, &mut group, metrics, plan)?;
            for trial in group {
                comparisons.push(self.conclude(base, trial, metrics, plan)?);
            }
        }
        Ok(comparisons)
    }

    fn play_out(&self, base: &Cast, group: &mut [Trial], metrics: &[Metric], plan: Plan) -> Result<(), Halt> {
        let (mut played, mut expected) = (0, 0);
        for upto in plan.looks() {
            let mut open: Vec<_> = group.iter_mut().filter(|trial| trial.end.is_none()).collect();
            if open.is_empty() {
                break;
            }
            let casts: Vec<_> = [base].into_iter().chain(open.iter().map(|trial| &trial.cast)).collect();
            let mut tallies = Tallies::new(Paired::new(metrics, casts.len()));
            tallies.campaigns = played;
            self.take(&Step { casts: &casts, upto, expected }, &mut tallies, None)?;
            for (variant, trial) in (1..).zip(&mut open) {
                trial.tallies.extend(&tallies.pair(variant));
                let readings = trial.readings();
                let settled = trial.identical && plan.precision.is_some();
                trial.end = if settled { Some(End::Precise) } else { plan.judge(&readings, upto) };
                expected = expected.max(plan.projected(&readings, upto));
            }
            played = upto;
        }
        Ok(())
    }

    fn conclude(&self, base: &Cast, trial: Trial, metrics: &[Metric], plan: Plan) -> Result<Comparison, Halt> {
        let end = trial.end.unwrap_or(End::CampaignCap);
        let more = plan.more_trainings(end, &trial.readings(), base.trainings().max(trial.cast.trainings()));
        if let Some(trainings) = more.filter(|_| base.may_grow() && trial.cast.may_grow()) {
            self.say(format!("The precision needs more trainings: going on to {trainings}."));
            let (base, cast) = (base.with_trainings(trainings), trial.cast.with_trainings(trainings));
            return Ok(self.contrast(&base, vec![cast], metrics, plan)?.remove(0));
        }
        Ok(Comparison {
            base: Measured::new(&trial.tallies.summary(0), base, plan, end),
            variant: Measured::new(&trial.tallies.summary(1), &trial.cast, plan, end),
            differences: trial.tallies.differences(
                1,
                [base.scenario(), trial.cast.scenario()],
                trial.identical,
                Confidence::USUAL,
            ),
            identical: trial.identical,
            tallies: trial.tallies,
            scenarios: [Arc::clone(&base.scenario), trial.cast.scenario],
        })
    }
}
