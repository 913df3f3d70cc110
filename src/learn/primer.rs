//! What a training starts from: a network and a judge, learnt once on thousands of made-up scenarios. The table is
//! blank, so a primer knows no scenario in particular.
//!
//! A primer's own luck can sway a verdict by about as much as its interval reaches. Trainings therefore take turns
//! among several that were learnt apart, so that this luck partly cancels, and shows in the spread between them.

use crate::commander::trained::{Lore, Size};
use crate::scenario::Scenario;

const PRIMERS: usize = 4;

macro_rules! stored {
    ($($number:literal)*) => {
        [$(Stored {
            on_land: include_str!(concat!("primers/land-", $number, ".json")),
            at_sea: include_str!(concat!("primers/sea-", $number, ".json")),
        }),*]
    };
}

/// The one for fleets went on from the other.
struct Stored {
    on_land: &'static str,
    at_sea: &'static str,
}

static STORED: [Stored; PRIMERS] = stored!(0 1 2 3);

/// A tiny game is nothing like those scenarios, and is learnt better with an open mind.
pub(super) fn primer(scenario: &Scenario, training: usize) -> Lore {
    if Size::of(scenario) == Size::Tiny {
        return Lore::of(None);
    }
    let Stored { on_land, at_sea } = STORED[training % PRIMERS];
    let text = if scenario.matrix.has_fleets() { at_sea } else { on_land };
    serde_json::from_str(text).expect("a primer is a stored lore")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Key;
    use crate::learn::curriculum::{AT_SEA, FIRST, SECOND, Stage, THIRD, beginner, beginning_judge};
    use crate::learn::tests::{named, score, seated, standard};
    use rayon::prelude::*;

    #[test]
    fn a_little_of_the_curriculum_beats_none() {
        let (stage, luck) = (Stage { rounds: 0..1, courses: 30, campaigns: 4000, batch: 32, ..FIRST }, Key::new(0));
        assert!(score(&standard(), [seated(stage.learn(beginner(luck), luck)), seated(beginner(luck))], 500) > 0.7);
    }

    #[test]
    fn every_primer_plays_well_and_has_no_rows_for_any_one_scenario() {
        for scenario in ["standard", "straits"].map(|name| Scenario::built_in(name).unwrap()) {
            for training in 0..PRIMERS {
                let lore = primer(&scenario, training);
                assert!(lore.judge_net.is_some() && lore.table.as_flattened().iter().all(|&weight| weight == 0));
                let score = score(&scenario, [seated(lore), named("random")], 200);
                assert!(score > 0.8, "{score} by primer {training} on {}", scenario.name);
            }
        }
    }

    #[test]
    #[ignore = "takes about three hours of processor time in a release build, and rewrites the primers"]
    fn relearn() {
        (0..PRIMERS).into_par_iter().for_each(|number| {
            let luck = Key::new(number as u64).named("primer");
            let learnt = SECOND.learn(FIRST.learn(beginner(luck), luck), luck);
            let on_land = THIRD.learn(Lore { judge_net: Some(beginning_judge(luck)), ..learnt }, luck);
            assert!(score(&standard(), [seated(on_land.clone()), named("steady")], 5000) > 0.6);
            for (name, lore) in [("sea", AT_SEA.learn(on_land.clone(), luck)), ("land", on_land)] {
                let path = format!("{}/src/learn/primers/{name}-{number}.json", env!("CARGO_MANIFEST_DIR"));
                std::fs::write(path, serde_json::to_string_pretty(&lore).unwrap()).unwrap();
            }
        });
    }
}
