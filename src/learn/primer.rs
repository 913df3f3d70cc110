//! What every training starts from: a network and a judge, learnt once on thousands of made-up scenarios. Its table is
//! blank, so it knows no scenario in particular.

use crate::commander::trained::net::Net;
use crate::commander::trained::{Lore, is_small};
use crate::scenario::Scenario;
use std::sync::LazyLock;

static PRIMER: LazyLock<Lore> =
    LazyLock::new(|| serde_json::from_str(include_str!("primer.json")).expect("the primer is a stored lore"));

/// A small game is nothing like those scenarios, and is learnt better with an open mind.
pub(super) fn primer(scenario: &Scenario) -> Lore {
    if is_small(scenario) { Lore::of(Net::silent()) } else { PRIMER.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::curriculum::{beginner, learn_round, syllabus};
    use crate::learn::method::Method;
    use crate::learn::tests::{named, score, seated, standard};

    #[test]
    fn a_little_of_the_curriculum_beats_none() {
        let method = Method { batch: 32, ..syllabus().next().unwrap() };
        let learnt = learn_round(&beginner(), 0, method, 30, 4000);
        assert!(score(&standard(), [seated(learnt), seated(beginner())], 500) > 0.7);
    }

    #[test]
    fn the_primer_has_no_rows_for_any_one_scenario() {
        assert!(PRIMER.table.as_flattened().iter().all(|&weight| weight == 0));
    }

    #[test]
    #[ignore = "takes about half an hour in a release build, and rewrites primer.json"]
    fn relearn() {
        let rounds = syllabus().enumerate();
        let learnt = rounds.fold(beginner(), |lore, (round, method)| learn_round(&lore, round, method, 150, 150_000));
        let text = serde_json::to_string_pretty(&learnt).unwrap();
        assert!(score(&standard(), [seated(learnt), named("steady")], 5000) > 0.6);
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/learn/primer.json"), text).unwrap();
    }
}
