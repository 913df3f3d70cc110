//! What is the least change that makes it fair?
//!
//! A round searches with commanders that adapt to each candidate, then measures its picks on fresh seeds, with
//! commanders trained afresh. If none holds up, the next round starts from the one that came nearest.

mod answer;
mod goal;
mod guide;
mod levers;
mod marks;
mod search;
#[cfg(test)]
mod search_tests;
mod setting;
mod space;
mod surface;

pub(crate) use answer::Answer;
pub(crate) use goal::{Goal, Reading, Requirement, Standing};
pub(crate) use levers::Lever;

use super::variants::{ration_plan, variant};
use super::{Cast, Lab, Lapse, Learning, Measured, Plan, Skipped};
use crate::scenario::{Change, Scenario, Total, Variation};
use crate::sim::Halt;
use crate::sorting::Arrange;
use search::{ANSWERS, Search};
use space::{Candidate, Space};

const ROUNDS: usize = 3;
/// After the survey; only the estimate of time uses it.
const USUAL_TRIALS: usize = 30;

/// What the designer allows and asks for.
pub(crate) struct Request<'a> {
    pub vary: &'a [Variation],
    pub totals: &'a [Total],
    /// The limits after `--key-boxes`, if that was given.
    pub marks: Option<&'a str>,
    pub require: &'a [String],
    pub target: f64,
    pub within: Option<f64>,
}

pub(crate) struct Tuned {
    pub base: Cast,
    /// The same commanders, but never from a file, so that the scenario as written is judged as the answers are.
    pub judges: Cast,
    /// With the best answer.
    pub lapse: Option<Lapse>,
    pub goal: Goal,
    /// The scenario as written.
    pub before: Measured,
    /// The best first. There is at least one.
    pub answers: Vec<Answer>,
    /// What the search measured, in order.
    pub trials: Vec<(Vec<Change>, Reading)>,
    /// Whether it ran out of trials while some candidates still had a chance.
    pub cut_short: bool,
    /// Whether the space was small enough for every candidate to be tried.
    pub tried_all: bool,
    /// Whether some trial was on another matrix, and so learnt from scratch.
    pub relearnt: bool,
    pub skipped: Vec<Skipped>,
    /// Empty unless the best answer meets the requirements, and is not even near.
    pub levers: Vec<Lever>,
    /// Those that the scenario as written does not keep.
    pub broken_totals: Vec<Total>,
}

/// How much the search may spend.
struct Allowance {
    survey: usize,
    first_round: usize,
    later_round: usize,
    /// How many are confirmed in a round.
    answers: usize,
    trial: Plan,
    confirmation: Plan,
}

impl Allowance {
    fn new(lab: &Lab, base: &Cast, goal: &Goal) -> Self {
        let (survey, first_round, later_round) = match (lab.quick, base.learns()) {
            (true, _) => (16, 12, 0),
            (false, true) => (24, 30, 10),
            (false, false) => (80, 150, 40),
        };
        let window = 2.0 * goal.within;
        let most = if base.learns() { 40_000 } else { 200_000 };
        let trial = Plan::to(goal.within / 4.0, 8_000, most).or_outside(goal.target - window, goal.target + window);
        let confirmation = Plan::to(goal.within / 8.0, 16_000, 800_000);
        // The user's precision is for the answers.
        let trial = ration_plan(
            &Lab { precision: None, campaigns: lab.campaigns.filter(|_| lab.precision.is_none()), ..lab.clone() },
            trial,
            survey + first_round,
        );
        let confirmation = ration_plan(lab, confirmation, 1);
        let answers = if lab.quick && base.learns() { 1 } else { ANSWERS };
        Allowance { survey, first_round, later_round, answers, trial, confirmation }
    }
}

pub(crate) fn tune(lab: &Lab, scenario: &Scenario, request: &Request) -> Result<Tuned, Halt> {
    if scenario.sides.len() != 2 {
        return Err(Halt::Refused("`tune` needs a scenario with two sides; for more, use `sweep`".into()));
    }
    let space = Space::new(scenario, request.vary, request.totals, request.marks)?;
    let base = if lab.quick { lab.cast(scenario)?.adapting_for(0) } else { lab.cast(scenario)? };
    let goal = goal(lab, &base, request)?;
    let allowance = Allowance::new(lab, &base, &goal);

    let trials = (space.survey().len().min(allowance.survey) + allowance.first_round.min(USUAL_TRIALS))
        .min(space.combinations());
    let confirmations = (&base.adapting_in_full(), allowance.answers as u64, allowance.confirmation);
    lab.announce_all(&[(&base, trials as u64, allowance.trial), confirmations])?;

    let judges = lab.cast_afresh(scenario, &base)?.schooled_with(&base);
    let before = lab.measure(&judges, allowance.confirmation)?;
    let mut tuned = Tuned {
        base,
        judges,
        lapse: None,
        goal,
        before,
        answers: Vec::new(),
        trials: Vec::new(),
        cut_short: false,
        tried_all: false,
        relearnt: false,
        skipped: Vec::new(),
        levers: Vec::new(),
        broken_totals: request
            .totals
            .iter()
            .filter(|total| total.holds(scenario, &[]).is_ok_and(|holds| !holds))
            .cloned()
            .collect(),
    };
    let as_written = tuned.as_written(&space, lab.tolerance);
    if as_written.as_ref().is_none_or(|as_written| as_written.standing != Standing::OnTarget) {
        tuned.seek(lab, &space, &allowance)?;
    }
    if let Some(illegal) = tuned.skipped.first().filter(|_| tuned.trials.iter().all(|trial| trial.0.is_empty())) {
        return Err(Halt::Refused(format!("none of the changes is legal ({})", illegal.reason)));
    }
    tuned.keep_if_best(as_written);
    let Some(best) = tuned.answers.first() else {
        let why = tuned.skipped.first().map(|illegal| format!(" ({})", illegal.reason)).unwrap_or_default();
        return Err(Halt::Refused(format!("no legal change keeps the totals and limits{why}; loosen them")));
    };
    tuned.lapse = lab.lapse(&best.cast)?;
    let is_far = best.standing > Standing::Near && tuned.goal.distance(&best.reading.score) > tuned.goal.within;
    if is_far && tuned.goal.unmet(&best.reading).next().is_none() {
        tuned.levers = levers::strongest(lab, &best.cast, &space, tuned.goal.target - best.reading.score.value)?;
    }
    Ok(tuned)
}

fn goal(lab: &Lab, base: &Cast, request: &Request) -> Result<Goal, Halt> {
    let mut requirements = Vec::new();
    for typed in request.require {
        let refuse = |fault| Halt::Refused(format!("--require {typed}: {fault}"));
        requirements.extend(Requirement::parse(typed, base.scenario()).map_err(refuse)?);
    }
    // The luck of training alone moves a score by about 0.01.
    let usual = [0.01, 0.02, 0.03][usize::from(lab.quick) + usize::from(base.learns())];
    Ok(Goal { target: request.target, within: request.within.unwrap_or(lab.tolerance.min(usual)), requirements })
}

impl Tuned {
    fn seek(&mut self, lab: &Lab, space: &Space, allowance: &Allowance) -> Result<(), Halt> {
        let (goal, mut search) = (self.goal.clone(), Search::new(space));
        for round in 0..if allowance.later_round == 0 { 1 } else { ROUNDS } {
            let teacher = self.answers.first().map_or(&self.base, |nearest| &nearest.cast).clone();
            let bench = lab.fresh(&format!("search {round}"));
            let mut measure =
                |candidate: &Candidate| self.trial(&bench, &teacher, space.changes(candidate), allowance.trial);
            if round == 0 {
                search.survey(&goal, allowance.survey, &mut measure)?;
            }
            let budget = if round == 0 { allowance.first_round } else { allowance.later_round };
            self.cut_short = !search.pursue(&goal, budget, &mut measure)?;
            self.tried_all |= search.has_tried_all();

            let hits = search.answers(&goal);
            let (is_hopeful, picks) =
                (!hits.is_empty(), if hits.is_empty() { search.improvements(&goal) } else { hits });
            let court = lab.fresh(&format!("confirm {round}"));
            for candidate in picks.into_iter().take(allowance.answers).chain(search.unlucky(&goal)) {
                self.confirm(&court, space, candidate, allowance.confirmation)?;
            }
            match self.answers.first() {
                Some(best) if !goal.seems_met(&best.reading) && (is_hopeful || best.standing < Standing::Misses) => {
                    search = search.doubting(if self.base.learns() { 2.0 * goal.within } else { 0.0 });
                    for answer in &self.answers {
                        search.record(answer.candidate.clone(), Some(answer.reading.clone()));
                    }
                }
                _ => break,
            }
        }
        self.answers.truncate(ANSWERS);
        Ok(())
    }

    /// Leaving the scenario alone, if that keeps the totals and limits.
    fn as_written(&self, space: &Space, tolerance: f64) -> Option<Answer> {
        let answer =
            Answer::new(space, space.origin(), self.judges.clone(), self.before.clone(), &self.goal, tolerance);
        (space.breaches(&answer.candidate) == 0).then_some(answer)
    }

    /// So that no change is advised that the report's own figures show to be worse than none.
    fn keep_if_best(&mut self, as_written: Option<Answer>) {
        let Some(as_written) = as_written else { return };
        let beats = |best: &Answer| best.candidate != as_written.candidate && as_written.rank(best, &self.goal).is_lt();
        if self.answers.first().is_none_or(beats) {
            self.answers = vec![as_written];
        }
    }

    fn trial(&mut self, lab: &Lab, teacher: &Cast, changes: Vec<Change>, plan: Plan) -> Result<Option<Reading>, Halt> {
        lab.stage(format!("Trial {}", self.trials.len() + 1));
        match variant(self.base.scenario(), changes.clone()) {
            Ok(scenario) => {
                self.relearnt |= Learning::Adapt.between(teacher.scenario(), &scenario) == Learning::FromScratch;
                let reading = self.goal.read(&lab.measure(&Learning::Adapt.cast(lab, teacher, &scenario)?, plan)?);
                self.trials.push((changes, reading.clone()));
                Ok(Some(reading))
            }
            Err(illegal) => {
                self.skipped.extend((!self.skipped.contains(&illegal)).then_some(illegal));
                Ok(None)
            }
        }
    }

    /// Adds a candidate to the answers. None gets a second chance, which would let luck confirm it.
    fn confirm(&mut self, lab: &Lab, space: &Space, candidate: &Candidate, plan: Plan) -> Result<(), Halt> {
        if self.answers.iter().any(|answer| answer.candidate == *candidate) {
            return Ok(());
        }
        if *candidate == space.origin() {
            self.answers.extend(self.as_written(space, lab.tolerance));
        } else {
            lab.stage(format!("Confirming answer {}", self.answers.len() + 1));
            let cast = lab.cast_afresh(&self.base.scenario().changed(&space.changes(candidate))?, &self.base)?;
            let measured = lab.measure(&cast, plan)?;
            self.answers.push(Answer::new(space, candidate.clone(), cast, measured, &self.goal, lab.tolerance));
        }
        self.answers.arrange_by(|one, other| one.rank(other, &self.goal));
        Ok(())
    }
}
