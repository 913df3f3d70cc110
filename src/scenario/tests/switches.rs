//! What the switches do to the validated form. Their effect on play is tested with the whole program.

use super::*;
use crate::battle::Flag;

#[test]
fn a_rules_data_turns_it_on_and_its_switch_leaves_nothing_of_it() {
    for (key, data) in [
        ("secret_armies", "sides.red.secret_army=true"),
        ("key_boxes", "matrix.key_boxes.1.1=1"),
        ("limits", "sides.red.limits.a={column=1,most=2}"),
        ("theatre_order", "matrix.order=[3,2,1]"),
        ("terrain", "terrain={fields.hill={},pools.West=['hill']}"),
        ("interior_lines", "sides.red.shift=3"),
        ("nations", "sides.red={phonies=2,nations.n.columns=[1],forces.line={count=4,figures=100,nation='n'}}"),
        ("shared_fleets", "rules.shared_fleets.columns=[1]"),
        ("water", "rules.water={columns=[1],sinking=true}"),
        ("home_territory", "rules.home_territory.defender=red"),
        ("reserves", "sides.red.forces.line.arrives=2"),
        ("replacements", "sides.red.replacements.figures=10"),
        ("events", "cards.new={kind='reinforcement'}"),
    ] {
        let with_data = changed(&small(""), &[data]).unwrap();
        let rule = with_data.optional_rules().into_iter().find(|rule| rule.key == key).unwrap();
        assert!(rule.is_in_force(), "{key}");
        assert_ne!(played(&with_data), played(&small("")), "{key}");
        assert_eq!(played(&with_data.with(rule.switch, false).unwrap()), played(&small("")), "{key}");
    }
}

#[test]
fn every_rule_of_every_built_in_can_be_switched() {
    for scenario in Scenario::built_in_names().map(|name| Scenario::built_in(name).unwrap()) {
        for rule in scenario.optional_rules().into_iter().filter(|rule| rule.has_data) {
            let switched = scenario.with(rule.switch, !rule.on).unwrap();
            assert_ne!(played(&switched), played(&scenario), "{} in {}", rule.key, scenario.name);
        }
    }
}

#[test]
fn fleets_with_nowhere_to_be_are_left_out() {
    let fleets = "forces.a = { figures = 9, naval = true, column = 1 }\nforces.b = { figures = 9, naval = true }";
    let both = small(&format!("{fleets}\n[rules]\nwater.columns = [1]\nshared_fleets.columns = [2]"));
    let keys = |off: &[&str]| {
        changed(&both, off).unwrap().sides[1].forces.iter().map(|force| force.key.clone()).collect::<Vec<_>>()
    };
    assert_eq!(keys(&[]), ["line", "a", "b", "phony"]);
    assert_eq!(keys(&["rules.water=false"]), ["line", "b", "phony"]);
    assert_eq!(keys(&["rules.water=false", "rules.shared_fleets=false"]), ["line", "phony"]);
}

#[test]
fn without_diplomacy_many_sides_play_in_fixed_coalitions() {
    let many = small("[sides.green]\ncoalition = 'Blue'\nforces.a.figures = 9");
    assert_eq!(
        many.sides.iter().map(|side| side.coalition).collect::<Vec<_>>(),
        [Flag::First, Flag::Second, Flag::First]
    );
    assert_eq!(many.rules.diplomacy, Some(Diplomacy { switching: true, gifts: true, switch_cost: Points::whole(2) }));
    let fixed = many.with("rules.diplomacy", false).unwrap().rules.diplomacy.unwrap();
    assert!(!fixed.switching && !fixed.gifts);
}

#[test]
fn a_reinforcement_is_the_same_in_whatever_order_the_forces_are_written() {
    let forces = ["forces.foot = { count = 3, figures = 150 }", "forces.horse = { count = 3, figures = 40 }"];
    for [first, second] in [forces, [forces[1], forces[0]]] {
        let scenario = small(&format!(
            "[sides.green]\ncoalition = 'red'\n{first}\n{second}\n[cards.more]\nkind = 'reinforcement'"
        ));
        assert_eq!(scenario.sides[2].forces.last().unwrap().figures.total(), 150);
    }
}

#[test]
fn pace_and_pursuers_set_counters_apart_only_under_their_rules() {
    for (key, rule) in [("fast = true", "rules.forced_march"), ("pursuers = 100", "rules.pursuit")] {
        let scenario = small(&format!("forces.horse = {{ figures = 100, {key} }}"));
        let best = |on| scenario.with(rule, on).unwrap().sides[1].counters.iter().map(|counter| counter.merit).max();
        assert!(best(false) == Some(0) && best(true) > Some(0), "{key}");
    }
}

#[test]
fn a_reinforcement_has_no_pursuers() {
    let scenario = changed(&small("[cards.more]\nkind = 'reinforcement'"), &["sides.red.forces.line.pursuers=60"]);
    let figures = scenario.unwrap().sides[1].forces.last().unwrap().figures;
    assert_eq!((figures.rest, figures.pursuers), (100, 0));
}

#[test]
fn the_ready_deck_lasts_even_without_its_reinforcements() {
    let crowded = changed(&small(""), &["rules.events=true", "sides.red.phonies=124", "matrix.turns=12"]).unwrap();
    assert_eq!(crowded.deck.len(), 42);
}

#[test]
fn home_phonies_with_no_land_are_refused_by_their_own_key() {
    let fleet = "{forces.fleet={figures=9,naval=true}}";
    let sides = format!("sides={{blue={fleet},red={fleet}}}");
    let at_sea = [&sides, "rules.water.columns=[1,2,3]", "rules.home_territory={defender='red',phonies=1}"];
    let error = changed(&small(""), &at_sea).unwrap_err().to_string();
    assert!(error.contains("rules.home_territory.phonies"), "{error}");
}

#[test]
fn a_shift_acts_only_over_a_gap_that_some_nation_may_cross() {
    let acting = |owner: &str, columns: &str| {
        let side = format!("sides.red={{nations.n.columns={columns},forces.line={{count=4,figures=100,nation='n'}}}}");
        let scenario = changed(&small(""), &[&side]).unwrap();
        ["", ".1", ".2"].map(|gap| scenario.check_acts(&format!("{owner}.shift{gap}")).is_ok())
    };
    for owner in ["sides.red", "sides.red.nations.n"] {
        assert_eq!([acting(owner, "[1, 2]"), acting(owner, "[1, 3]")], [[true, true, false], [false; 3]], "{owner}");
    }
}

#[test]
fn a_shift_acts_only_if_some_counter_takes_it() {
    let acting = |nations: &str, more: &str| {
        let side = format!("sides.red={{nations={{{nations}}},forces={{line={{figures=100,nation='n'}}{more}}}}}");
        let scenario = changed(&small(""), &[&side]).unwrap();
        ["shift", "nations.m.shift"].map(|path| scenario.check_acts(&format!("sides.red.{path}")).is_ok())
    };
    let militia = ",militia={figures=50,nation='m'}";
    assert_eq!(acting("n.shift=1,m={}", ""), [false, false]);
    assert_eq!(acting("n.shift=1,m={}", ",guard.figures=50"), [true, false]);
    assert_eq!(acting("n.shift=1,m={}", militia), [true, true]);
    assert_eq!(acting("n.shift=1,m.shift=3", militia), [false, true]);
    assert_eq!(acting("n.shift=1,m.columns=[1]", militia), [false, false]);
}
