//! When nothing allowed will do: the settings outside the search that push hardest towards the target.

use super::space::Space;
use crate::scenario::{Change, Player, Scenario, Tunable};
use crate::sim::Halt;
use crate::sorting::Arrange;
use crate::stats::{Confidence, Estimate};
use crate::study::variants::{ration_count, ration_plan};
use crate::study::{Cast, Finding, Lab, Plan};

const MOST_NAMED: usize = 5;
/// A number that is a fraction, or large, is nudged by this share of itself.
const NUDGE: f64 = 0.1;

/// One small step of a setting, and what it does to the first side's score.
pub(crate) struct Lever {
    pub change: Change,
    pub effect: Estimate,
}

/// The strongest first. `wanted` has the sign of the change of score that is needed.
pub(super) fn strongest(lab: &Lab, base: &Cast, space: &Space, wanted: f64) -> Result<Vec<Lever>, Halt> {
    let scenario = base.scenario();
    let legal = |change: Change| Some((scenario.changed(std::slice::from_ref(&change)).ok()?, change));
    let untried = nudges(scenario).into_iter().filter(|change| !space.covers(&change.path));
    let (variants, changes): (Vec<Scenario>, Vec<Change>) = untried.filter_map(legal).unzip();

    // A first sifting can do without commanders that adapt.
    lab.stage("Trying other settings");
    let sifted =
        lab.compare(&base.adapting_for(0), &variants, Plan::fixed(ration_count(lab, 8_000, 4 * variants.len())))?;
    let pull = |index: usize| sifted[index].score(Player::new(0)).value * wanted.signum();
    let mut best: Vec<usize> = (0..variants.len()).filter(|&index| pull(index) > 0.0).collect();
    best.arrange_by(|&one, &other| pull(other).total_cmp(&pull(one)));
    best.truncate(MOST_NAMED);

    let variants: Vec<Scenario> = best.iter().map(|&index| variants[index].clone()).collect();
    let again = lab.fresh("levers").compare(base, &variants, ration_plan(lab, Plan::to(0.005, 8_000, 64_000), 30))?;
    let mut levers = Vec::new();
    for (index, comparison) in best.into_iter().zip(again) {
        let finding = Finding::all(&comparison, Confidence::among(MOST_NAMED))[0];
        if finding.is_clear() && finding.value() * wanted > 0.0 {
            levers.push(Lever { change: changes[index].clone(), effect: finding.difference.estimate });
        }
    }
    levers.arrange_by(|one, other| other.effect.value.abs().total_cmp(&one.effect.value.abs()));
    Ok(levers)
}

/// A step up and down for each number, and the switch of each rule that could act. The battle model is left out: it
/// describes the club's table, and is not the designer's to choose.
fn nudges(scenario: &Scenario) -> Vec<Change> {
    let numbers = scenario.tunables().into_iter().filter(|it| !it.path.split('.').any(|key| key == "battle"));
    let rules = scenario.optional_rules().into_iter().filter(|rule| rule.has_data);
    numbers.flat_map(steps).chain(rules.map(|rule| Change::new(rule.switch, !rule.on))).collect()
}

fn steps(tunable: Tunable) -> Vec<Change> {
    let Tunable { path, value, whole, least, most } = tunable;
    let step = if whole { (value * NUDGE).round().max(1.0) } else { (value * NUDGE).max(0.05) };
    let values = [value - step, value + step].map(|value| (value * 100.0).round() / 100.0);
    let change = |value: f64| if whole { Change::new(&path, value as i64) } else { Change::new(&path, value) };
    values.into_iter().filter(|value| (least..=most).contains(value)).map(change).collect()
}
