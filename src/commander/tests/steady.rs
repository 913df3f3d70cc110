//! `steady` plays as a sensible player would.

use super::{Course, campaign, recruiter, score_against, table};
use crate::game::{BoxResult, Event, Front, Order, Rulebook};
use crate::scenario::{Domain, Line, Place, Player, Scenario};
use std::collections::BTreeSet;

fn built_in(name: &str) -> Scenario {
    Scenario::built_in(name).unwrap()
}

/// The events of some campaigns in which every side is `steady`.
fn campaigns(scenario: &Scenario, count: u64) -> Vec<Vec<Event>> {
    let (book, mut table) = (Rulebook::new(scenario), table(scenario, &[&recruiter("steady", scenario)]));
    let play = |number| {
        let mut game = campaign(&book, number);
        game.keep_events();
        table.play(&mut game).unwrap();
        game.events().to_vec()
    };
    (0..count).map(play).collect()
}

/// The first side's strength in each of three columns, after some set-ups.
fn set_ups(scenario: &Scenario, spec: &str) -> Vec<[u32; 3]> {
    let (book, mut table) = (Rulebook::new(scenario), table(scenario, &[&recruiter(spec, scenario)]));
    let set_up = |number| {
        let mut game = campaign(&book, number);
        table.play_until(&mut game, Line::new(0)).unwrap();
        let view = game.view(Player::new(0));
        let front = |column| Front { place: Place::new(0, column), domain: Domain::Ground };
        [0, 1, 2].map(|column| view.strength(view.counters(front(column))) as u32)
    };
    (0..300).map(set_up).collect()
}

#[test]
fn it_beats_each_simple_plan() {
    for plan in ["spread", "mass:columns=1", "mass:columns=2"] {
        let score = score_against(&built_in("standard"), "steady", plan, 1000);
        assert!(score > 0.8, "{score} against {plan}");
    }
}

#[test]
fn it_sends_a_counter_to_a_column_that_both_sides_have_left_empty() {
    let army = "forces.line = { count = 4, figures = 100, column = 'A' }";
    let text = format!(
        "format = 1\nname = 'Gap'\nmatrix = {{ turns = 8, columns = ['A', 'B'] }}\n[sides.blue]\n{army}\n[sides.red]\n{army}"
    );
    for events in campaigns(&Scenario::from_toml(&text).unwrap(), 20) {
        let shifts_at_once = |event: &Event| matches!(event, Event::Moved { from, to: Some(to), .. } if from.place == Place::new(0, 0) && to.column.index() == 1);
        assert!(events.iter().any(shifts_at_once));
    }
}

#[test]
fn it_mixes_its_plans() {
    let set_ups = set_ups(&built_in("standard"), "steady");
    let held = |set_up: &[u32; 3]| set_up.iter().filter(|&&strength| strength > 200).count();
    assert_eq!(set_ups.iter().map(held).collect::<BTreeSet<_>>(), [1, 2, 3].into());
    for column in 0..3 {
        let weak = set_ups.iter().filter(|set_up| set_up[column] <= 200).count();
        assert!((60..140).contains(&weak), "column {column} is weak {weak} times");
    }
}

/// Blue has six counters of 100 figures, on three columns.
fn limited(blue: &str, red: &str) -> Scenario {
    Scenario::from_toml(&format!(
        "format = 1\nname = 'Limits'\nmatrix = {{ turns = 6, columns = ['A', 'B', 'C'] }}
        [sides.blue]\nphonies = 3\nforces.line = {{ count = 6, figures = 100 }}\n{blue}
        [sides.red]\nphonies = 2\nforces.line = {{ count = 4, figures = 100 }}\n{red}"
    ))
    .unwrap()
}

#[test]
fn it_does_not_mass_where_an_open_limit_bars_the_enemys_troops() {
    let barred = "limits = { b = { column = 'B', most = 0 }, c = { column = 'C', most = 0 } }";
    for secret in [false, true] {
        let set_ups = set_ups(&limited("", &format!("secret_army = {secret}\n{barred}")), "steady");
        assert!(set_ups.iter().all(|set_up| set_up[0] >= 400), "{secret}: {set_ups:?}");
    }
}

#[test]
fn it_gives_troops_the_only_place_in_a_column_that_it_means_to_win() {
    let red = "limits.a = { column = 'A', least = 1, most = 1 }";
    let set_ups = set_ups(&limited("limits.a = { column = 'A', most = 1, counters = 'all' }", red), "steady");
    assert!(set_ups.iter().filter(|set_up| set_up[0] == 100).count() > set_ups.len() / 2, "{set_ups:?}");
}

#[test]
fn it_goes_for_the_key_boxes() {
    let in_the_north = |spec| set_ups(&built_in("virginia"), spec).iter().map(|set_up| set_up[1]).sum::<u32>();
    assert!(4 * in_the_north("steady") > 5 * in_the_north("steady:ignore=key_boxes"));
}

#[test]
fn it_shifts_bluffs_withdraws_and_rests() {
    let events = campaigns(&built_in("standard"), 100).concat();
    let count = |wanted: fn(&Event) -> bool| events.iter().filter(|event| wanted(event)).count();
    let shifts = count(|it| matches!(it, Event::Moved { from, to: Some(to), .. } if to.column != from.place.column));
    let bluffs =
        count(|it| matches!(it, Event::Settled { resolution, .. } if resolution.result == BoxResult::CalledBluff));
    let withdrawals = count(|it| matches!(it, Event::Orders { orders, .. } if orders.contains(&Order::Withdraw)));
    let rests = count(|it| matches!(it, Event::Moved { journey: Some(journey), .. } if journey.steps > 1));
    let given_away =
        count(|it| matches!(it, Event::Settled { resolution, .. } if resolution.result == BoxResult::Unopposed));
    assert!(
        [shifts, bluffs, withdrawals, rests].iter().all(|&times| times >= 10),
        "{shifts} {bluffs} {withdrawals} {rests}"
    );
    assert_eq!(given_away, 0);
}

#[test]
fn it_never_withdraws_when_that_would_lose_the_campaign() {
    let mut last_stands = 0;
    for events in campaigns(&built_in("standard"), 200) {
        let mut score = [0.0; 2];
        for event in events {
            match event {
                Event::Settled { points, .. } => score = [points[0].into(), points[1].into()],
                Event::Orders { orders, .. } => {
                    for side in (0..2).filter(|&side| score[1 - side] == 15.0 && score[side] <= 15.0) {
                        assert_eq!(orders[side], Order::Fight);
                        last_stands += 1;
                    }
                }
                _ => {}
            }
        }
    }
    assert!(last_stands > 20);
}

#[test]
fn it_makes_some_use_of_every_rule() {
    for (name, rules) in [
        ("virginia", "key_boxes terrain interior_lines"),
        ("seven-years-war", "limits nations"),
        ("louis-xiv", "fortresses replacements"),
        ("peninsula", "shared_fleets home_territory scouting events"),
        ("straits", "water sinking"),
        ("italian-wars", "diplomacy gifts"),
        ("late-reserves", "pursuit forced_march reserves"),
    ] {
        let scenario = built_in(name);
        let book = Rulebook::new(&scenario);
        let courses = |spec: &str| {
            let (book, mut table) = (&book, table(&scenario, &[&recruiter(spec, &scenario)]));
            (0..200).map(move |number| {
                let mut game = campaign(book, number);
                table.play(&mut game).unwrap();
                Course::of(&game)
            })
        };
        for rule in rules.split(' ') {
            assert!(courses("steady").ne(courses(&format!("steady:ignore={rule}"))), "it ignores {rule} anyway");
        }
    }
}

#[test]
fn the_rules_that_give_it_most_choice_gain_it_most() {
    for (name, rule) in [("virginia", "key_boxes"), ("late-reserves", "forced_march"), ("louis-xiv", "replacements")] {
        let score = score_against(&built_in(name), "steady", &format!("steady:ignore={rule}"), 2000);
        assert!(score > 0.53, "{score} with {rule}");
    }
}

#[test]
fn its_one_spare_counter_goes_left_as_often_as_right() {
    let army = "forces.line = { count = 2, figures = 100, column = 'B' }";
    let matrix = "matrix = { turns = 8, columns = ['A', 'B', 'C'] }";
    let text = format!("format = 1\nname = 'Gaps'\n{matrix}\n[sides.blue]\n{army}\n[sides.red]\n{army}");
    let shift = |event: &Event| match *event {
        Event::Moved { from, to: Some(to), .. } if to.column != from.place.column => Some(to.column.index()),
        _ => None,
    };
    let campaigns = campaigns(&Scenario::from_toml(&text).unwrap(), 400);
    let left = campaigns.iter().filter(|events| events.iter().find_map(shift) == Some(0)).count();
    assert!((160..240).contains(&left), "{left}");
}

#[test]
fn it_does_not_force_a_march_that_would_cost_a_counter_its_only_figure() {
    let ships = ["blue", "red"].map(|side| format!("sides.{side}.forces.line.figures"));
    let standard = Scenario::built_in("standard").unwrap().set("rules.forced_march", "true").unwrap();
    let scenario = ships.iter().fold(standard, |scenario, path| scenario.set(path, "1").unwrap());
    let score = score_against(&scenario, "steady", "steady:ignore=forced_march", 1000);
    assert!(score > 0.45, "{score}");
}
