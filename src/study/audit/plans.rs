//! Whether a side has a simple plan that nobody can punish.

use crate::commander::{Ignored, Spec, SpecKind};
use crate::scenario::{Player, Scenario};
use crate::sim::Halt;
use crate::stats::{Confidence, Estimate};
use crate::study::variants::ration_count;
use crate::study::{Cast, Lab, Measured, Plan};

/// A plan that one side follows in every campaign, against the reply that does best against it.
pub(crate) struct FixedPlan {
    pub side: Player,
    pub plan: Spec,
    pub reply: Spec,
    /// The side's score, measured on fresh luck once the reply was chosen.
    pub score: Estimate,
    /// Whether that is as good as the side does when it plays properly, and no worse than fair.
    /// `None` if it can't be told.
    pub dominant: Option<bool>,
}

/// `spread`, and `mass` on each number of columns short of all. One column leaves no choice of plan.
fn simple(scenario: &Scenario) -> Vec<Spec> {
    if scenario.matrix.width() == 1 {
        return Vec::new();
    }
    let masses = (1..scenario.matrix.width()).take(3).map(|columns| SpecKind::Mass { columns });
    std::iter::once(SpecKind::Spread).chain(masses).map(Spec::from).collect()
}

/// For each of two sides, every simple plan. `proper` is the scenario played by `base`. The replies tried are its
/// commanders, those of `rivals`, `steady`, and the simple plans themselves.
pub(super) fn fixed_plans(
    lab: &Lab,
    base: &Cast,
    proper: &Measured,
    rivals: Vec<Cast>,
) -> Result<Vec<FixedPlan>, Halt> {
    let (scenario, plans) = (base.scenario(), simple(base.scenario()));
    let mut replies = vec![base.clone()];
    replies.extend(rivals.into_iter().filter(|rival| rival.specs() != base.specs()));
    for spec in plans.iter().cloned().chain([SpecKind::Steady(Ignored::NONE).into()]) {
        let specs = [spec.clone(), spec];
        if replies.iter().all(|reply| reply.specs() != specs) {
            replies.push(lab.cast_of(scenario, &specs)?);
        }
    }
    let mut found = Vec::new();
    for (side, plan) in scenario.players().flat_map(|side| plans.iter().map(move |plan| (side, plan))) {
        let play = |lab: &Lab, reply: &Cast, campaigns| {
            let cast = reply.seating(side, plan.to_string(), plan.recruiter(None)?);
            lab.measure(&cast, Plan::fixed(ration_count(&lab.suited_to(reply), campaigns, 600)))
        };
        let mut best = (f64::INFINITY, base);
        for reply in &replies {
            let allowed = play(lab, reply, 2_000)?.score(side).value;
            best = if allowed < best.0 { (allowed, reply) } else { best };
        }
        let measured = play(&lab.fresh("plans"), best.1, 8_000)?;
        let Estimate { low, high, .. } = super::strictly(&measured, side, Confidence::among(2 * plans.len()));
        let bar = proper.score(side).value.max(0.5) - lab.tolerance;
        found.push(FixedPlan {
            side,
            plan: plan.clone(),
            reply: best.1.specs()[1 - side.index()].clone(),
            score: measured.score(side),
            dominant: (low >= bar || high < bar).then_some(low >= bar),
        });
    }
    Ok(found)
}
