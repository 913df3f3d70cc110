//! Random scenarios, with random mixes of all options and all commanders.

use super::inspection::inspect;
use super::scenarios::{mirrored_scenario, random_scenario};
use super::{COMMANDERS, Course, campaign, recruiter, referee, score, table};
use crate::commander::Spec;
use crate::dice::Dice;
use crate::game::{Foul, RuleUse, Rulebook};
use crate::scenario::Scenario;

/// Set `SANDTABLE_SCENARIOS` to try more.
fn scenarios() -> u64 {
    std::env::var("SANDTABLE_SCENARIOS").map_or(300, |count| count.parse().unwrap())
}

/// Adds up how often each rule came into play in `uses`.
fn try_out(scenario: &Scenario, specs: &[&str], seed: u64, uses: &mut [u64]) -> Result<(), Foul> {
    let book = Rulebook::new(scenario);
    let recruiters: Vec<_> = specs.iter().map(|spec| recruiter(spec, scenario)).collect();
    let seated = || table(scenario, &recruiters.iter().collect::<Vec<_>>());
    let mut table = seated();
    for number in 0..4 {
        let (watched, mut game) = (referee::watch(&book, number, &mut table)?, campaign(&book, number));
        table.play(&mut game)?;
        if Course::of(&game) != watched {
            return Err(Foul::new(format!("campaign {number} goes otherwise when nobody keeps its events")));
        }
        uses.iter_mut().zip(game.outcome().totals.uses).for_each(|(sum, more)| *sum += more);
    }
    inspect(campaign(&book, 0), [seated(), seated()], seed.is_multiple_of(3))
}

#[test]
fn any_commanders_play_any_scenario_by_the_rules_and_learn_no_secret() {
    let mut uses = [0; RuleUse::COUNT];
    for seed in 0..scenarios() {
        let (scenario, mut dice) = (random_scenario(seed), Dice::seeded(!seed));
        // Slow commanders sit out most scenarios.
        let quick = |spec: &&str| seed % 8 == 1 || !spec.parse::<Spec>().unwrap().is_slow();
        let field: Vec<&str> = COMMANDERS.iter().copied().filter(quick).collect();
        let mut specs: Vec<_> = scenario.players().map(|_| field[dice.below(field.len())]).collect();
        if seed.is_multiple_of(2) {
            specs[0] = "random";
        }
        let tried = std::panic::AssertUnwindSafe(|| try_out(&scenario, &specs, seed, &mut uses));
        let result = std::panic::catch_unwind(tried).unwrap_or_else(|_| Err(Foul::new("it panicked")));
        result.unwrap_or_else(|fault| panic!("seed {seed}, {specs:?}: {fault}\n{}", scenario.to_toml()));
    }
    let untried: Vec<_> = RuleUse::all().filter(|&rule| uses[rule as usize] == 0).collect();
    assert_eq!(untried, [], "these rules never came into play");
}

#[test]
fn a_mirrored_scenario_is_fair() {
    const CAMPAIGNS: u64 = 1000;
    let specs = ["random", "steady", "spread", "mass"];
    let tilt = |seed: u64| {
        let (scenario, spec) = (mirrored_scenario(seed), specs[seed as usize % specs.len()]);
        let commander = recruiter(spec, &scenario);
        // In standard errors at most, since draws only narrow the spread.
        let tilt = (score(&scenario, [&commander; 2], CAMPAIGNS) - 0.5) * 2.0 * (CAMPAIGNS as f64).sqrt();
        assert!(tilt.abs() < 4.5, "`{spec}` tilts it by {tilt} standard errors:\n{}", scenario.to_toml());
        tilt
    };
    let count = scenarios() / 10;
    let pooled = (0..count).map(tilt).sum::<f64>() / (count as f64).sqrt();
    assert!(pooled.abs() < 4.0, "the first seat is favoured by {pooled} standard errors");
}

/// Each side's mean points under `random` commanders, with the variance of that mean.
fn mean_points(scenario: &Scenario, campaigns: u64) -> Vec<(f64, f64)> {
    let book = Rulebook::new(scenario);
    let (mut table, mut sums) =
        (table(scenario, &[&recruiter("random", scenario)]), vec![(0.0, 0.0); scenario.sides.len()]);
    for number in 0..campaigns {
        let mut game = campaign(&book, number);
        table.play(&mut game).unwrap();
        for (sum, points) in sums.iter_mut().zip(game.outcome().points.map(f64::from)) {
            *sum = (sum.0 + points, sum.1 + points * points);
        }
    }
    let count = campaigns as f64;
    sums.into_iter().map(|(sum, squares)| (sum / count, (squares - sum * sum / count) / (count * count))).collect()
}

#[test]
fn the_order_of_sides_in_the_file_changes_nobodys_points() {
    for scenario in (0..scenarios() / 10).map(random_scenario) {
        let text = scenario.to_toml() + "\n";
        let mut parts: Vec<&str> = text.split("[sides.").collect();
        parts[1..].reverse();
        let reversed = Scenario::from_toml(&parts.join("[sides.")).unwrap();
        let [before, after] = [&scenario, &reversed].map(|scenario| mean_points(scenario, 500));
        for (before, after) in before.iter().zip(after.iter().rev()) {
            let allowed = 4.5 * (before.1 + after.1).max(1e-6).sqrt();
            assert!((before.0 - after.0).abs() < allowed, "{before:?} became {after:?}:\n{text}");
        }
    }
}
