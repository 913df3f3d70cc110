//! What every training starts from: one side's lore, learnt once on hundreds of made-up scenarios. It has only
//! general rows, and so knows no scenario in particular.

use crate::commander::trained::{Lore, is_small};
use crate::scenario::Scenario;
use std::sync::LazyLock;

static PRIMER: LazyLock<Lore> =
    LazyLock::new(|| serde_json::from_str(include_str!("primer.json")).expect("the primer is a stored lore"));

/// A small game is nothing like those scenarios, and is learnt better with an open mind.
pub(super) fn primer(scenario: &Scenario) -> Lore {
    if is_small(scenario) { Lore::blank() } else { PRIMER.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commander::trained::GENERAL_ROWS;
    use crate::learn::curriculum::{STAGES, learn_stage};
    use crate::learn::tests::{score, seated, standard};

    #[test]
    fn a_little_of_the_curriculum_beats_none() {
        let learnt = learn_stage(Lore::blank(), 0, 60, 5000);
        assert!(score(&standard(), [seated(learnt), seated(Lore::blank())], 500) > 0.7);
    }

    #[test]
    fn the_primer_has_no_rows_for_any_one_scenario() {
        assert!(PRIMER.table[GENERAL_ROWS..].as_flattened().iter().all(|&weight| weight == 0));
    }

    #[test]
    #[ignore = "takes about half an hour in a release build, and rewrites primer.json"]
    fn relearn() {
        let learnt = (0..STAGES.len()).fold(Lore::blank(), |lore, stage| learn_stage(lore, stage, 400, 8_000_000));
        let text = serde_json::to_string_pretty(&learnt).unwrap();
        assert!(score(&standard(), [seated(learnt), crate::learn::tests::named("steady")], 5000) > 0.55);
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/learn/primer.json"), text).unwrap();
    }
}
