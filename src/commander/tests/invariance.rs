//! Ways of writing a scenario that must not change how it is played.

use super::{recruiter, score};
use crate::scenario::Scenario;

const ARMY: &str = "phonies = 4\nforces.line = { count = 9, figures = 100 }";

fn scenario(blue: &str, red: &str) -> Scenario {
    let matrix = "matrix = { turns = 10, columns = ['A', 'B', 'C'] }";
    Scenario::from_toml(&format!("format = 1\nname = 'Twin'\n{matrix}\n[sides.blue]\n{blue}\n[sides.red]\n{red}"))
        .unwrap()
}

fn first_sides_score(scenario: &Scenario, commander: &str, campaigns: u64) -> f64 {
    let both = recruiter(commander, scenario);
    score(scenario, [&both, &both], campaigns)
}

/// Doubling is exact in floats, so hardly a campaign should go another way.
#[test]
fn only_the_ratios_of_qualities_matter_even_to_a_secret_army() {
    for commander in ["steady", "trained:budget=1"] {
        let [usual, doubled] = [1, 2].map(|quality| {
            let army = ARMY.replace("100", &format!("100, quality = {quality}"));
            first_sides_score(&scenario(&army, &format!("secret_army = true\n{army}")), commander, 2000)
        });
        assert!((usual - doubled).abs() < 0.005, "{commander}: {usual} and {doubled}");
    }
}

#[test]
fn the_order_of_forces_gives_no_side_an_edge() {
    let [foot, horse] = ["forces.foot = { count = 6, figures = 150 }", "forces.horse = { count = 6, figures = 40 }"];
    for limit in ["", "limits.supply = { column = 'A', most = 3 }"] {
        let twins = scenario(
            &format!("phonies = 6\n{foot}\n{horse}\n{limit}"),
            &format!("phonies = 6\n{horse}\n{foot}\n{limit}"),
        );
        let score = first_sides_score(&twins, "steady", 6000);
        assert!((score - 0.5).abs() < 0.025, "{score} with `{limit}`");
    }
}

#[test]
fn trained_shifts_its_quicker_troops_wherever_they_are_written() {
    let horse = "forces.horse = { count = 4, figures = 100, nation = 'riders' }";
    let [army, foot] = ["phonies = 6\nnations.riders.shift = 1", "forces.foot = { count = 8, figures = 100 }"];
    let twins = scenario(&format!("{army}\n{horse}\n{foot}"), &format!("{army}\n{foot}\n{horse}"));
    let score = first_sides_score(&twins, "trained:budget=1", 4000);
    assert!((score - 0.5).abs() < 0.03, "{score}");
}

#[test]
fn forces_that_differ_only_in_pursuers_are_used_alike_wherever_they_are_written() {
    let horse = "forces.horse = { count = 4, figures = 100, pursuers = 100 }";
    let [army, foot] = ["phonies = 6", "forces.foot = { count = 8, figures = 100 }"];
    for commander in ["steady", "trained:budget=1"] {
        let [first, last] = [[horse, foot], [foot, horse]].map(|forces| {
            let scenario = scenario(&format!("{army}\n{}", forces.join("\n")), ARMY).set("rules.pursuit", "true");
            first_sides_score(&scenario.unwrap().set("sides.red.forces.line.count", "13").unwrap(), commander, 2000)
        });
        assert!((first - last).abs() < 0.005, "{commander}: {first} and {last}");
    }
}
