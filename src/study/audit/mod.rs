//! Does the verdict hold for other players and other battle models, and is the campaign worth playing?

mod plans;

pub(crate) use plans::FixedPlan;

use super::variants::{ration_count, ration_plan};
use super::{Cast, Lab, Lapse, Learning, Measured, Plan, Verdict};
use crate::battle;
use crate::commander::Spec;
use crate::form::{find, suggest};
use crate::scenario::{Player, Scenario, Value};
use crate::sim::{Drama, DramaFigures, Halt};
use crate::stats::{Confidence, Estimate};

/// From no plan at all to the best that we have.
const LADDER: [(&str, &str); 4] = [
    ("random", "aimless players"),
    ("steady:blunder=0.2", "novices"),
    ("steady", "club players"),
    ("trained", "experts"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Factor {
    Commanders,
    Model,
}

/// The scenario with one assumption changed.
pub(crate) struct Hearing {
    pub factor: Factor,
    /// The commander or the model, as it is typed. The scenario's own model is marked as being at its defaults.
    pub name: String,
    /// Who such commanders stand for, if they are on the ladder.
    pub level: Option<&'static str>,
    pub measured: Measured,
    /// From intervals that are widened for the number of hearings.
    pub verdict: Verdict,
    /// Whether those show that the user's own verdict doesn't hold here.
    refutes: bool,
}

pub(crate) struct Audited {
    pub base: Cast,
    pub lapse: Option<Lapse>,
    /// Of the other models.
    pub learning: Learning,
    /// With the user's own commanders and model.
    pub measured: Measured,
    pub verdict: Verdict,
    pub hearings: Vec<Hearing>,
    pub drama: DramaFigures,
    /// Empty with more than two sides, or with one column.
    pub plans: Vec<FixedPlan>,
}

/// Empty lists stand for the usual ladder, and for every model.
pub(crate) fn audit(lab: &Lab, scenario: &Scenario, commanders: &[Spec], models: &[String]) -> Result<Audited, Halt> {
    let base = lab.cast(scenario)?.adapting_for(0);
    let mut casts = Vec::new();
    for (spec, level) in ladder(&base, commanders) {
        let specs = vec![spec.clone(); scenario.sides.len()];
        let cast = if specs == base.specs() { base.clone() } else { lab.cast_of(scenario, &specs)? };
        casts.push((Factor::Commanders, spec.to_string(), level, cast));
    }
    let rivals: Vec<Cast> = casts.iter().map(|(.., cast)| cast.clone()).collect();
    // Another model makes another game, so commanders learn it from scratch where there is time.
    let learning = if lab.quick { Learning::Adapt } else { Learning::FromScratch };
    for model in other_models(scenario, models)?.into_iter().filter(|_| scenario.uses_main_model()) {
        let name = if model == scenario.model_name { format!("{model} (defaults)") } else { model.into() };
        casts.push((Factor::Model, name, None, learning.cast(lab, &base, &with_model(scenario, model)?)?));
    }
    let plan = |cast: &Cast| ration_plan(&lab.suited_to(cast), Plan::to(0.005, 8_000, 48_000), 30);
    let work = casts.iter().map(|(.., cast)| cast).chain([&base]).map(|cast| (cast, 0, plan(cast)));
    lab.announce_all(&work.collect::<Vec<_>>())?;

    let measured = lab.measure(&base, plan(&base))?;
    let (verdict, confidence) = (Verdict::of(&measured.scores(), lab.tolerance), Confidence::among(casts.len()));
    let mut hearings = Vec::new();
    for (factor, name, level, cast) in casts {
        lab.stage(format!("With {name}"));
        let measured = lab.measure(&cast, plan(&cast))?;
        let scores: Vec<_> = scenario.players().map(|side| strictly(&measured, side, confidence)).collect();
        let is_base = factor == Factor::Commanders && cast.specs() == base.specs();
        let refutes = !is_base && verdict.is_refuted_by(&scores, lab.tolerance);
        let verdict = if is_base { verdict } else { Verdict::of(&scores, lab.tolerance) };
        hearings.push(Hearing { factor, name, level, measured, verdict, refutes });
    }
    lab.stage("Is it worth playing?");
    let drama = lab.tally(&[&base], Drama::new(scenario), ration_count(lab, 24_000, 30))?.figures();
    let plans = if scenario.sides.len() == 2 { plans::fixed_plans(lab, &base, &measured, rivals)? } else { Vec::new() };
    Ok(Audited { lapse: lab.lapse(&base)?, base, learning, measured, verdict, hearings, drama, plans })
}

/// The user's own learnt commander, with its budget or its file, takes the top rung.
fn ladder(base: &Cast, chosen: &[Spec]) -> Vec<(Spec, Option<&'static str>)> {
    if !chosen.is_empty() {
        return distinct(chosen).map(|spec| (spec.clone(), None)).collect();
    }
    let own = base.specs().iter().find(|spec| spec.training().is_some() && spec.handicaps == Default::default());
    let rung = |(typed, level): (&str, _)| {
        let spec: Spec = typed.parse().expect("the ladder is well spelt");
        (own.filter(|_| spec.training().is_some()).cloned().unwrap_or(spec), Some(level))
    };
    LADDER.map(rung).into()
}

fn other_models(scenario: &Scenario, chosen: &[String]) -> Result<Vec<&'static str>, Halt> {
    let mut names = battle::names();
    if chosen.is_empty() {
        names.retain(|name| *name != scenario.model_name);
        return Ok(names);
    }
    let known = |typed: &String| {
        let unknown = || Halt::Refused(format!("there is no battle model `{typed}`; {}", suggest(typed, &names)));
        find(typed, &names).map(|index| names[index]).ok_or_else(unknown)
    };
    let chosen: Vec<_> = chosen.iter().map(known).collect::<Result<_, _>>()?;
    Ok(distinct(&chosen).copied().collect())
}

/// A repeat would be heard twice, and widen every interval for nothing.
fn distinct<T: PartialEq>(chosen: &[T]) -> impl Iterator<Item = &T> {
    chosen.iter().enumerate().filter(|&(index, one)| !chosen[..index].contains(one)).map(|(_, one)| one)
}

/// The model has its own defaults, but for the risk to generals, which is a rule of the campaign.
fn with_model(scenario: &Scenario, model: &str) -> Result<Scenario, Halt> {
    let table = Value::table([("model", model.into()), ("general_risk", scenario.get("battle.general_risk")?)]);
    Ok(scenario.with("battle", table)?)
}

/// A side's score, with its interval widened as far as this confidence asks.
fn strictly(measured: &Measured, side: Player, confidence: Confidence) -> Estimate {
    let score = measured.score(side);
    let freedom = if measured.trainings > 1 { measured.trainings as u64 } else { score.n }.saturating_sub(1);
    let widening = confidence.multiplier(freedom) / Confidence::USUAL.multiplier(freedom);
    let [low, high] = [score.low, score.high].map(|end| (score.value + (end - score.value) * widening).clamp(0.0, 1.0));
    Estimate { low, high, ..score }
}

impl Audited {
    /// The hearings whose verdict goes against its own, or is settled where its own is not.
    pub fn dissent(&self, factor: Factor) -> impl Iterator<Item = &Hearing> {
        self.by(factor).filter(|hearing| match self.verdict {
            Verdict::CantTell => hearing.verdict != Verdict::CantTell,
            _ => hearing.refutes,
        })
    }

    pub fn by(&self, factor: Factor) -> impl Iterator<Item = &Hearing> {
        self.hearings.iter().filter(move |hearing| hearing.factor == factor)
    }
}
