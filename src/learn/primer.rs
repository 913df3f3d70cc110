//! What every training starts from: a network and a judge, learnt once on thousands of made-up scenarios. The table is
//! blank, so a primer knows no scenario in particular.

use crate::commander::trained::{Lore, Size};
use crate::scenario::Scenario;
use std::sync::LazyLock;

static ON_LAND: LazyLock<Lore> = LazyLock::new(|| read(include_str!("primers/land.json")));
static AT_SEA: LazyLock<Lore> = LazyLock::new(|| read(include_str!("primers/sea.json")));

fn read(text: &str) -> Lore {
    serde_json::from_str(text).expect("a primer is a stored lore")
}

/// A tiny game is nothing like those scenarios, and is learnt better with an open mind.
pub(super) fn primer(scenario: &Scenario) -> Lore {
    if Size::of(scenario) == Size::Tiny {
        Lore::of(None)
    } else if scenario.matrix.has_fleets() {
        AT_SEA.clone()
    } else {
        ON_LAND.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::curriculum::{self, FIRST, SECOND, Stage, beginner};
    use crate::learn::tests::{named, score, seated, standard};

    #[test]
    fn a_little_of_the_curriculum_beats_none() {
        let learnt = Stage { rounds: 0..1, courses: 30, campaigns: 4000, batch: 32, ..FIRST }.learn(beginner());
        assert!(score(&standard(), [seated(learnt), seated(beginner())], 500) > 0.7);
    }

    #[test]
    fn no_primer_has_rows_for_any_one_scenario() {
        assert!([&ON_LAND, &AT_SEA].iter().flat_map(|lore| lore.table.as_flattened()).all(|&weight| weight == 0));
    }

    #[test]
    #[ignore = "takes about half an hour in a release build, and rewrites the primers"]
    fn relearn() {
        let on_land = SECOND.learn(FIRST.learn(beginner()));
        assert!(score(&standard(), [seated(on_land.clone()), named("steady")], 5000) > 0.6);
        for (name, lore) in [("sea", curriculum::AT_SEA.learn(on_land.clone())), ("land", on_land)] {
            let path = format!("{}/src/learn/primers/{name}.json", env!("CARGO_MANIFEST_DIR"));
            std::fs::write(path, serde_json::to_string_pretty(&lore).unwrap()).unwrap();
        }
    }
}
