//! What does each optional rule do?

mod interplay;
mod usage;

use super::variants::{ration, ration_count, variant};
use super::{Cast, Comparison, Finding, Lab, Lapse, Measured, Plan, Skipped};
use crate::scenario::{Change, OptionalRule, Scenario};
use crate::sim::{Figure, Halt, Measure, Metric};
use crate::stats::{Confidence, Estimate};
use interplay::Interplay;
use usage::Usage;

/// One rule, on against off, with the others as written.
pub(crate) struct RuleEffect {
    pub rule: OptionalRule,
    /// Of on less off, with the scores first.
    pub findings: Vec<Finding>,
    /// The share of campaigns in which it came into play, when on.
    pub acted: Estimate,
    /// How many times it did in a campaign, if the game counts that.
    pub uses: Option<Figure>,
}

impl RuleEffect {
    /// The score that it moves most.
    pub fn strongest(&self) -> &Finding {
        let scores = self.findings.iter().take_while(|finding| finding.metric().measure == Measure::Score).count();
        Finding::strongest(&self.findings[..scores])
    }
}

/// How the first rule's effect changes when the second is on.
pub(crate) struct Interaction {
    pub rules: [OptionalRule; 2],
    pub findings: Vec<Finding>,
}

pub(crate) struct Weighed {
    pub base: Cast,
    pub lapse: Option<Lapse>,
    /// The scenario as written.
    pub measured: Measured,
    pub effects: Vec<RuleEffect>,
    pub interactions: Vec<Interaction>,
    /// The rules that have nothing to act on in this scenario.
    pub idle: Vec<OptionalRule>,
    pub skipped: Vec<Skipped>,
}

/// A rule, and the game with that rule switched the other way.
struct Switched {
    rule: OptionalRule,
    cast: Cast,
}

/// The study may be wrong 5% of the time in all: half of that on scores, a quarter on the other metrics, and a
/// quarter on pairs.
struct Bars {
    score: Confidence,
    other: Confidence,
    pair: Confidence,
}

impl Bars {
    fn new(scenario: &Scenario, rules: usize, pairs: usize) -> Self {
        let (scores, others) = (scenario.distinct_scores(), metrics(scenario).len() - scenario.sides.len());
        Bars {
            score: Confidence::among(2 * rules * scores),
            other: Confidence::among(4 * rules * others),
            pair: Confidence::among(4 * pairs * (scores + others)),
        }
    }
}

/// Scores, losses, draws, battles and length.
fn metrics(scenario: &Scenario) -> Vec<Metric> {
    use Measure::{Battles, DrawRate, Losses, Score, Turns};
    let wanted = |metric: &Metric| matches!(metric.measure, Score | Losses | DrawRate | Battles | Turns);
    Metric::all(&[scenario]).into_iter().filter(wanted).collect()
}

fn switch(rule: &OptionalRule) -> Change {
    Change::new(rule.switch, !rule.on)
}

pub(crate) fn rules(lab: &Lab, scenario: &Scenario) -> Result<Weighed, Halt> {
    let (able, idle): (Vec<_>, Vec<_>) = scenario.optional_rules().into_iter().partition(|rule| rule.has_data);
    let (base, plan) = ration(lab, lab.cast(scenario)?, Plan::to(0.002, 16_000, 240_000), 2 * able.len());
    let (written, mut singles, mut skipped) = (base.adapted(scenario)?, Vec::new(), Vec::new());
    for rule in able {
        match variant(scenario, vec![switch(&rule)]) {
            Ok(switched) => singles.push(Switched { rule, cast: base.adapted(&switched)? }),
            Err(illegal) => skipped.push(illegal),
        }
    }
    let pairs = pairs(scenario, &singles, &mut skipped);
    let bars = Bars::new(scenario, singles.len(), pairs.len());

    let pair_campaigns = ration_count(lab, if base.learns() { 16_000 } else { 40_000 }, 8 * pairs.len());
    let four_games = Plan::fixed(pair_campaigns.saturating_mul(4));
    // Rules slow play down, so the time is judged with all of them on.
    let all_on = singles.iter().filter(|single| !single.rule.on).map(|single| switch(&single.rule)).collect();
    let slowest = variant(scenario, all_on).map_or_else(|_| base.clone(), |all_on| base.moved_to(&all_on));
    lab.announce_all(&[(&slowest, singles.len() as u64 + 1, plan), (&slowest, pairs.len() as u64, four_games)])?;

    let casts: Vec<Cast> = singles.iter().map(|single| single.cast.clone()).collect();
    let comparisons = lab.compare_casts(&written, &casts, plan)?;
    let effect = |(single, comparison)| effect(lab, &written, single, comparison, &bars);
    let effects = singles.iter().zip(&comparisons).map(effect).collect::<Result<_, _>>()?;

    let mut interactions = Vec::new();
    for (first, second, both) in &pairs {
        lab.stage(format!("Pair {} of {}", interactions.len() + 1, pairs.len()));
        let games = [&written, &first.cast, &second.cast, &base.adapted(both)?];
        // From switched or not, to on or off.
        let written_on = usize::from(first.rule.on) + 2 * usize::from(second.rule.on);
        let games = [0, 1, 2, 3].map(|on: usize| games[on ^ written_on]);
        let tallies = lab.tally(&games, Interplay::new(&metrics(scenario)), pair_campaigns)?;
        let findings = Interplay::findings(&tallies, scenario, bars.pair);
        interactions.push(Interaction { rules: [first.rule, second.rule], findings });
    }
    let measured = match comparisons.into_iter().map(|comparison| comparison.base).max_by_key(|base| base.campaigns) {
        Some(longest) => longest,
        None => lab.measure(&written, plan)?,
    };
    Ok(Weighed { lapse: lab.lapse(&base)?, base, measured, effects, interactions, idle, skipped })
}

/// Each pair, with the scenario that switches both. A rule that is part of another makes no pair with it.
fn pairs<'a>(
    scenario: &Scenario,
    singles: &'a [Switched],
    skipped: &mut Vec<Skipped>,
) -> Vec<(&'a Switched, &'a Switched, Scenario)> {
    let outlives = |one: &Switched, other: &Switched| {
        other.cast.scenario().optional_rules().iter().any(|rule| rule.key == one.rule.key && rule.has_data)
    };
    let mut pairs = Vec::new();
    for (index, first) in singles.iter().enumerate() {
        for second in singles[index + 1..].iter().filter(|second| outlives(first, second) && outlives(second, first)) {
            match variant(scenario, vec![switch(&first.rule), switch(&second.rule)]) {
                Ok(both) => pairs.push((first, second, both)),
                Err(illegal) => skipped.push(illegal),
            }
        }
    }
    pairs
}

fn effect(
    lab: &Lab,
    written: &Cast,
    single: &Switched,
    comparison: &Comparison,
    bars: &Bars,
) -> Result<RuleEffect, Halt> {
    let (rule, wanted) = (single.rule, metrics(written.scenario()));
    let at_bar = |bar, is_score: bool| {
        let findings = Finding::all(comparison, bar).into_iter();
        findings.filter(move |finding| (finding.metric().measure == Measure::Score) == is_score)
    };
    let findings = at_bar(bars.score, true).chain(at_bar(bars.other, false));
    let findings = findings.filter(|finding| wanted.contains(&finding.metric()));
    let findings = findings.map(|finding| if rule.on { finding.flipped() } else { finding }).collect();

    let (on, off, measured_on) = match rule.on {
        true => (written, &single.cast, &comparison.base),
        false => (&single.cast, written, &comparison.variant),
    };
    let counter = usage::counter(&rule);
    let games = [on, &on.adapting_for(0).adapted(off.scenario())?];
    let games = if counter.is_some() { &games[..1] } else { &games };
    let acted = Usage::share(&lab.tally(games, Usage::new(counter), ration_count(lab, 16_000, 100))?);
    let is_counter = |figure: &&Figure| counter.is_some_and(|counter| figure.metric.measure == Measure::Rule(counter));
    Ok(RuleEffect { rule, findings, acted, uses: measured_on.figures.iter().find(is_counter).copied() })
}
