mod advice;
mod calibration;

use super::{Forecast, forecast};
use crate::position::Position;
use crate::scenario::{Player, Scenario};
use crate::sim::{Measure, Metric};
use crate::study::Lab;

const BLUE: Player = Player::new(0);

fn forecast_from(scenario: &Scenario, position: &str, commander: &str, advised: &[Player]) -> Forecast {
    let lab = Lab { campaigns: Some(400), ..Lab::for_tests(scenario, commander) };
    forecast(&lab, scenario, &Position::parse(position, "", scenario).unwrap(), advised).unwrap()
}

/// Turn 9 of the standard game, on which both whole armies meet in the center. At most 12 points are left.
fn late_position(blue: u32, red: u32) -> String {
    let counters = r#"counters = [{ box = "Center", force = "line", count = 12 }, { box = "Center", force = "phony", count = 6 }]"#;
    format!("format = 1\nturn = 9\n[sides.blue]\npoints = {blue}\n{counters}\n[sides.red]\npoints = {red}\n{counters}")
}

#[test]
fn a_decided_position_gives_certainty() {
    let scenario = Scenario::built_in("standard").unwrap();
    let score = |blue, red| forecast_from(&scenario, &late_position(blue, red), "random", &[BLUE]).measured.score(BLUE);
    for (blue, red, expected) in [(16, 15, 1.0), (3, 17, 0.0), (15, 0, 1.0)] {
        let score = score(blue, red);
        assert_eq!([score.low, score.value, score.high], [expected; 3], "{blue} to {red}");
    }
    assert!(score(14, 0).low < 1.0, "twelve points to red would leave a lead short of the margin");
}

#[test]
fn secret_points_in_hand_decide_a_position_unless_the_other_side_could_reach_the_target_first() {
    let card = "{ kind = 'secret_points', points = 15 }";
    let scenario = Scenario::built_in("standard").unwrap().set("cards.treaty", card).unwrap();
    let is_certain = |red| {
        let position = late_position(3, red).replace("[sides.blue]", "[sides.blue]\ncards = ['treaty']");
        forecast_from(&scenario, &position, "random", &[]).measured.score(BLUE).low == 1.0
    };
    assert_eq!([is_certain(3), is_certain(4)], [true, false]);
}

#[test]
fn a_campaign_that_is_over_ended_on_the_turn_before() {
    let (scenario, position) = (Scenario::built_in("standard").unwrap(), late_position(16, 15));
    let found = forecast_from(&scenario, &position.replace("turn = 9", "turn = 10"), "random", &[]);
    let figure = |measure| found.measured.figure(Metric { measure, side: None }).unwrap().value;
    assert_eq!([Measure::Turns, Measure::EarlyFinishRate].map(figure), [9.0, 1.0]);
}

#[test]
fn points_are_exact_only_once_the_campaign_is_over() {
    let scenario = Scenario::built_in("standard").unwrap();
    let points = |blue, red| {
        let found = forecast_from(&scenario, &late_position(blue, red), "random", &[]);
        found.measured.figure(Metric { measure: Measure::VictoryPoints, side: Some(BLUE) }).unwrap()
    };
    assert_eq!([points(16, 15).low, points(16, 15).high], [16.0; 2]);
    assert!(points(15, 0).margin() > 0.0);
}

#[test]
fn a_battle_is_worth_what_its_points_decide() {
    // `spread` fights one battle a turn. Blue wins the campaign with any point but a draw's, which leaves it 16 all.
    let scenario = Scenario::built_in("standard").unwrap();
    let found = forecast_from(&scenario, &late_position(15, 15), "spread", &[]);
    let [battle] = &found.battles[..] else { panic!("only the center is contested") };
    let after: Vec<f64> = battle.results.iter().map(|after| after.scores[0].value).collect();
    assert!(matches!(after[..], [1.0, 1.0, drawn, 0.0, 0.0] if (0.2..0.8).contains(&drawn)), "{after:?}");
    let chances = battle.results.iter().map(|after| after.chance.value);
    let overall: f64 = chances.zip(after).map(|(chance, score)| chance * score).sum();
    assert!((overall - found.measured.score(BLUE).value).abs() < 1e-9);
}
