//! How often the studies are wrong, on scenarios whose truth is known.

use super::boxes::boxes;
use super::rules::rules;
use super::{Finding, Lab, Plan};
use crate::scenario::{Player, Scenario};
use crate::sim::Measure;

/// The sides are alike, so whatever is changed for both, each truly scores 0.5.
const MIRROR: &str = r#"
format = 1
name = "Mirror"
matrix = { turns = 3, columns = ["Left", "Right"], key_boxes = [[1, 0], [0, 1], [0, 0]] }
victory.margin = 1
sides.blue.forces.line = { count = 3, figures = 60, pursuers = 20 }
sides.red.forces.line = { count = 3, figures = 60, pursuers = 20 }
"#;

const STUDIES: u64 = 100;
/// A test that is wrong 5% of the time is wrong more often than this in one set of studies in a hundred.
const MOST_FALSE: usize = 11;

/// The findings on the score from many studies of the mirror, each with its own seed and with stopping on.
fn studies(study: impl Fn(&Lab, &Scenario) -> Vec<Finding>) -> Vec<Vec<Finding>> {
    let scenario = Scenario::from_toml(MIRROR).unwrap();
    let lab = Lab { precision: Some(0.012), campaigns: Some(1500), ..Lab::for_tests(&scenario, "random") };
    let on_score = |finding: &Finding| finding.metric().measure == Measure::Score;
    (1..=STUDIES)
        .map(|seed| study(&Lab { seed, ..lab.clone() }, &scenario).into_iter().filter(on_score).collect())
        .collect()
}

#[track_caller]
fn assert_honest(studies: &[Vec<Finding>]) {
    let moved: Vec<_> = studies.iter().flatten().filter(|finding| finding.value() != 0.0).collect();
    assert!(moved.len() > 5 * studies.len(), "single results must change, or this shows nothing");
    let covered = moved.iter().filter(|finding| finding.difference.estimate.contains(0.0)).count();
    let coverage = covered as f64 / moved.len() as f64;
    let false_studies = studies.iter().filter(|findings| findings.iter().any(Finding::is_clear)).count();
    println!("coverage {coverage:.3} of {}; false findings in {false_studies} of {STUDIES} studies", moved.len());
    assert!((0.925..0.985).contains(&coverage) && false_studies <= MOST_FALSE);
}

#[test]
fn boxes_seldom_finds_what_is_not_there() {
    assert_honest(&studies(|lab, scenario| {
        boxes(lab, scenario).unwrap().values.iter().map(|it| *it.finding()).collect()
    }));
}

#[test]
fn rules_seldom_finds_what_is_not_there() {
    assert_honest(&studies(|lab, scenario| {
        let found = rules(lab, scenario).unwrap();
        let pairs = found.interactions.into_iter().flat_map(|pair| pair.findings);
        found.effects.into_iter().flat_map(|effect| effect.findings).chain(pairs).collect()
    }));
}

#[test]
fn the_same_luck_narrows_a_key_boxs_interval_to_a_third() {
    let scenario = Scenario::from_toml(include_str!("../../tests/cases/virginia.toml")).unwrap();
    let (lab, first) = (Lab::for_tests(&scenario, "random"), Player::new(0));
    let marked = scenario.with("matrix.key_boxes.5.2", 1).unwrap();
    let paired = lab.compare(&lab.cast(&scenario).unwrap(), &[marked], Plan::fixed(10_000)).unwrap().remove(0);
    let independent = paired.base.score(first).margin().hypot(paired.variant.score(first).margin());
    assert!(paired.score(first).margin() <= independent / 3.0, "{:?} against {independent}", paired.score(first));
}
