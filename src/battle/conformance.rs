//! What every model in the catalog must do.

use super::*;
use crate::dice::Dice;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::Arc;

const BATTLES: u64 = 1500;
/// Four standard errors of a score over [`BATTLES`].
const NOISE: f64 = 0.052;

fn models(typed: &str) -> impl Iterator<Item = (&'static str, Arc<dyn BattleModel>)> {
    names().into_iter().map(move |name| (name, build(name, &typed.parse().unwrap()).unwrap()))
}

fn tally(model: &dyn BattleModel, matchup: Matchup) -> Tally {
    matchup.tally(model, BATTLES, &mut Dice::seeded(1))
}

/// Scores may dip by noise alone, and must end clearly above where they began.
#[track_caller]
fn assert_rises(name: &str, scores: &[f64]) {
    let dips = scores.iter().enumerate().any(|(at, early)| scores[at..].iter().any(|late| late + NOISE < *early));
    assert!(!dips && scores[scores.len() - 1] > scores[0] + NOISE, "{name}: {scores:?}");
}

#[test]
fn equal_forces_score_a_half_and_every_result_occurs() {
    for (name, model) in models("") {
        for figures in [1, 500, 1_000_000] {
            let tally = tally(&*model, Matchup::new([figures; 2]));
            assert!((tally.score() - 0.5).abs() < NOISE, "{name} with {figures}: {tally:?}");
            assert!(tally.battles.iter().all(|&count| count > 0), "{name} with {figures}: {tally:?}");
        }
    }
}

/// In floats, 12 times 100 times 1.1 is not quite 10 times 120 times 1.1.
#[test]
fn equal_forces_score_a_half_however_they_are_split_among_counters() {
    let lopsided = "rows = [{ odds = 1, result = 'win', loss = 0.1, enemy_loss = 0.1 }]";
    let brittle = [("table", lopsided), ("lanchester", "luck = 0\nrounds = 50")];
    let brittle = brittle.map(|(name, typed)| (name, build(name, &typed.parse().unwrap()).unwrap()));
    for (name, model) in models("").chain(brittle) {
        let mut battle = Matchup::new([1200; 2]).battle();
        for (army, counters) in battle.armies.iter_mut().zip([12, 10]) {
            army.units = vec![Unit::new(Pools { rest: 1200 / counters, pursuers: 0 }, 1.1); counters as usize];
        }
        let mut dice = Dice::seeded(1);
        let mut share = |_| model.fight(&mut battle.clone(), &mut dice).winner().map_or(0.5, |won| won.index() as f64);
        let score = (0..600).map(&mut share).sum::<f64>() / 600.0;
        assert!((score - 0.5).abs() < 0.07, "{name}: {score}");
    }
}

#[test]
fn a_threshold_that_is_met_exactly_is_met() {
    let lanchester = build("lanchester", &"luck = 0\nexponent = 1".parse().unwrap()).unwrap();
    let [mut ahead, behind] =
        [[200, 100], [100, 200]].map(|figures| tally(&*lanchester, Matchup::new(figures)).battles);
    ahead.reverse();
    assert_eq!(ahead, behind);
    let [just_under, exactly] = ["4.99999", "5"].map(|margin| {
        let reaction = build("reaction", &format!("margin = {margin}").parse().unwrap()).unwrap();
        tally(&*reaction, Matchup::new([600; 2])).battles
    });
    assert_eq!(just_under, exactly);
}

/// Where many units meet in one cell, it tells if either army always acts first.
#[test]
fn a_crowded_field_favours_neither_army() {
    let crowded = "lanes = 1\nfewest_units = 24\nmost_units = 24".parse().unwrap();
    let tactical: Vec<_> = names().into_iter().filter_map(|name| Some((name, build(name, &crowded).ok()?))).collect();
    assert!(tactical.len() > 3);
    for (name, model) in tactical {
        let score = tally(&*model, Matchup::new([500; 2])).score();
        assert!((score - 0.5).abs() < NOISE, "{name}: {score}");
    }
}

#[test]
fn more_figures_never_hurt() {
    for (name, model) in models("") {
        for ground in [Ground::Open, Ground::Fortress] {
            let matchup = |figures| Matchup { field: ground.field(), ..Matchup::new([figures, 400]) };
            assert_rises(
                name,
                &[1, 200, 350, 450, 600, 1000, 1_000_000].map(|own| tally(&*model, matchup(own)).score()),
            );
        }
    }
}

#[test]
fn better_troops_never_hurt() {
    for (name, model) in models("") {
        let matchup = |quality| Matchup { quality: [quality, 1.0], ..Matchup::new([400; 2]) };
        assert_rises(name, &[0.1, 0.8, 1.0, 1.3, 2.0, 10.0].map(|own| tally(&*model, matchup(own)).score()));
    }
}

#[test]
fn generals_favour_and_held_ground_count_as_quality_does() {
    for (name, model) in models("general_bonus = 0.125\ndefender_bonus = 0.0625\nfortress_bonus = 0.0625") {
        let even = Matchup::new([400; 2]);
        let play = |matchup: Matchup| matchup.tally(&*model, 50, &mut Dice::seeded(1));
        let better = play(Matchup { quality: [1.125, 1.0], ..even });
        assert_eq!(play(Matchup { generals: [1, 0], ..even }), better, "{name}");
        assert_eq!(
            play(Matchup { field: Battlefield { favour: [1.125, 1.0], ..even.field }, ..even }),
            better,
            "{name}"
        );
        let fortress = Matchup { field: Ground::Fortress.field(), ..even };
        let without_bonuses = build(name, &toml::Table::new()).unwrap();
        let expected = Matchup { quality: [1.0, 1.125], ..fortress }.tally(&*without_bonuses, 50, &mut Dice::seeded(1));
        assert_eq!(play(fortress), expected, "{name}");
    }
}

#[test]
fn on_the_table_a_position_helps_its_holder_and_a_fortress_helps_more() {
    for (name, model) in models("").filter(|(_, model)| model.profile().slow) {
        let matchup = |ground: Ground| Matchup { field: ground.field(), ..Matchup::new([480, 400]) };
        assert_rises(name, &Ground::ALL.map(|ground| 1.0 - tally(&*model, matchup(ground)).score()));
    }
}

#[test]
fn the_ground_scales_losses_and_leaves_results_alone() {
    for (name, model) in models("") {
        let [usual, light] = [1.0, 0.5].map(|losses| {
            let matchup =
                Matchup { field: Battlefield { losses, ..Battlefield::default() }, ..Matchup::new([9999; 2]) };
            matchup.tally(&*model, 50, &mut Dice::seeded(1))
        });
        let ratio = light.figures_lost(Flag::First) as f64 / usual.figures_lost(Flag::First) as f64;
        assert!(light.battles == usual.battles && (ratio - 0.5).abs() < 0.001, "{name}: {ratio}");
    }
}

#[test]
fn generals_are_lost_only_at_their_risk() {
    for (risk, lost) in [("", [0, 0]), ("general_risk = 1", [2, 1])] {
        for (name, model) in models(risk) {
            let mut battle = Matchup { generals: [2, 1], ..Matchup::new([50; 2]) }.battle();
            model.fight(&mut battle, &mut Dice::seeded(1));
            assert_eq!(battle.armies.map(|army| army.generals_lost), lost, "{name}");
        }
    }
}

#[test]
fn listening_changes_nothing() {
    for (name, model) in models("") {
        for seed in 0..10 {
            let (mut quiet, mut story) = (Matchup::new([300, 280]).battle(), Vec::new());
            let mut told = quiet.clone();
            let result = model.narrate(&mut told, &mut Dice::seeded(seed), &mut story);
            assert_eq!((model.fight(&mut quiet, &mut Dice::seeded(seed)), quiet), (result, told), "{name}");
            assert!(!story.is_empty(), "{name}");
        }
    }
}

/// The model with each parameter at its least, its most or its default, if it accepts them together.
fn extreme(name: &str, dice: &mut Dice) -> Option<Arc<dyn BattleModel>> {
    let settings = parameters(name)?.into_iter().filter_map(|parameter| {
        let ends: [toml::Value; 2] = match parameter.kind {
            ParameterKind::Real { least, most } => [least.into(), most.into()],
            ParameterKind::Whole { least, most } => [least.into(), most.into()],
            _ => return None,
        };
        Some((parameter.key.to_owned(), ends.get(dice.below(5))?.clone()))
    });
    build(name, &settings.collect()).ok()
}

fn army() -> impl Strategy<Value = Army> {
    let figures = || prop_oneof![Just(1), 1..300_u32, Just(500_000)];
    let unit = (figures(), prop_oneof![Just(0), figures()], prop_oneof![Just(0.1), Just(1.0), Just(100.0)]);
    let unit = unit.prop_map(|(rest, pursuers, quality)| Unit::new(Pools { rest, pursuers }, quality));
    (prop::collection::vec(unit, 1..4), 0..3_u32).prop_map(|(units, generals)| Army {
        units,
        generals,
        generals_lost: 0,
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_battle_ends_and_losses_never_exceed_strength(
        armies in [army(), army()], ground in 0..3_usize, losses in 0.0..5.0, seed: u64,
    ) {
        let mut dice = Dice::seeded(seed);
        for name in names() {
            for model in build(name, &toml::Table::new()).into_iter().chain(extreme(name, &mut dice)) {
                let mut battle = Battle { armies: armies.clone(), field: Battlefield { losses, ..Ground::ALL[ground].field() } };
                model.fight(&mut battle, &mut dice);
                for army in &battle.armies {
                    prop_assert!(army.units.iter().all(|unit| unit.lost.minus(unit.figures).total() == 0), "{}", name);
                    prop_assert!(army.generals_lost <= army.generals, "{}", name);
                }
            }
        }
    }
}
