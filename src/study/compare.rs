//! What does this change do?

use super::variants::ration;
use super::{Cast, Comparison, Finding, Lab, Lapse, Learning, Plan};
use crate::form::listed;
use crate::scenario::{Change, Edit, Scenario};
use crate::sim::{Halt, Measure};
use crate::stats::Confidence;

pub(crate) struct Compared {
    pub base: Cast,
    /// Before the change, or else after it.
    pub lapse: Option<Lapse>,
    pub variant: Scenario,
    pub edits: Vec<Edit>,
    pub learning: Learning,
    pub comparison: Comparison,
    /// The scores are the question that was asked. The other metrics are corrected for their number.
    pub findings: Vec<Finding>,
}

/// Compares `base` with `other`, once that has had the changes made to it.
pub(crate) fn compare(
    lab: &Lab,
    base: &Scenario,
    other: &Scenario,
    changes: &[Change],
    learning: Learning,
) -> Result<Compared, Halt> {
    let variant = &other.changed(changes)?;
    // A setting must act before the change or after it.
    for Change { path, .. } in changes {
        variant.check_acts(path).or_else(|idle| other.check_acts(path).map_err(|_| idle))?;
    }
    let sides = [base, variant].map(|scenario| scenario.sides.len());
    if sides[0] != sides[1] {
        let [one, other] = sides;
        return Err(Halt::Refused(format!("one scenario has {one} sides and the other {other}; `run` each by itself")));
    }
    if let Some(key) = variant.side_out_of_place(&base.side_keys()) {
        let order = listed(base.side_keys(), "and then");
        return Err(Halt::Refused(format!(
            "the side `{key}` is in another place in the second scenario\n  Write its sides in the same order: {order}."
        )));
    }
    let learning = learning.between(base, variant);
    let (teacher, plan) = ration(lab, lab.cast(base)?, Plan::to(0.002, 8_000, 400_000), 2);
    let [before, after] = [learning.cast(lab, &teacher, base)?, learning.cast(lab, &teacher, variant)?];
    match learning {
        Learning::Adapt if base.model_names() != variant.model_names() => {
            lab.announce_all(&[(&teacher, 1, plan), (&after, 0, plan)])?;
        }
        Learning::Adapt => lab.announce(&teacher, 2, plan)?,
        Learning::FromScratch => lab.announce_all(&[(&before, 0, plan), (&after, 0, plan)])?,
    }
    let comparison = lab.compare_casts(&before, std::slice::from_ref(&after), plan)?.remove(0);
    let lapse = lab.lapse(&before)?.or(lab.lapse(&after)?);

    let scores = Finding::all(&comparison, Confidence::among(base.distinct_scores()));
    let others = Finding::all(&comparison, Confidence::among(comparison.differences.len() - sides[0]));
    let pick =
        |(score, other): (Finding, Finding)| if score.metric().measure == Measure::Score { score } else { other };
    let findings = scores.into_iter().zip(others).map(pick).collect();
    let edits = base.edits_to(variant);
    Ok(Compared { base: before, lapse, variant: variant.clone(), edits, learning, comparison, findings })
}
