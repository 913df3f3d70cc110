//! Fleets in shared columns [5.9.1], and water columns [5.9.2].

use super::*;

const FLEET: &str = "figures = 100, naval = true";

fn at_sea(spot: Spot) -> Front {
    Front { place: at(spot), domain: Domain::Naval }
}

fn shared(script: Script) -> Script {
    script.set("rules.shared_fleets.columns = ['West']").force("blue.fleet", WEST, FLEET)
}

fn both_kinds() -> Script {
    shared(duel()).force("red.fleet", WEST, FLEET)
}

#[test]
fn a_land_win_and_a_naval_loss_in_one_box_give_half_a_point_each() {
    let played = both_kinds().battle(RED_WINS, [0.0; 2]).battle(BLUE_WINS, [0.0; 2]).play(1);
    let settled = told!(played.events, Event::Settled { resolution: it, .. } => (it.domain, it.winner.unwrap()));
    assert_eq!(settled, [(Domain::Naval, Flag::Second), (Domain::Ground, Flag::First)]);
    assert_eq!((played.points(), played.uses(RuleUse::NavalBattles)), (vec![0.5, 0.5], 1));
    assert!(played.battles.iter().flat_map(|battle| &battle.armies).all(|army| army.figures() == 100));
}

#[test]
fn each_kind_has_its_own_orders_and_opposes_only_its_own() {
    assert_eq!(both_kinds().withdraws_from(RED, at_sea((1, WEST))).play(1).results(), [Withdrawal, Draw]);
    let played = shared(Script::new().troops("red.foot", WEST, 9)).play(1);
    assert_eq!((played.results(), played.points()), (vec![Unopposed; 2], vec![1.0, 1.0]));
}

#[test]
fn all_of_a_lines_naval_passes_come_before_its_ground_passes() {
    let played = shared(duel()).withdraws(RED, (1, WEST)).play(1);
    assert_eq!(played.results(), [Unopposed, Withdrawal]);
}

#[test]
fn an_award_is_halved_after_its_modifier() {
    let played = both_kinds().key_boxes([1, 0, 0]).battle(BLUE_ROUTS_RED, [0.0; 2]).battle(RED_WINS, [0.0; 2]).play(1);
    assert_eq!(played.points(), [1.5, 1.0]);
}

#[test]
fn fleets_keep_off_land_columns() {
    assert_eq!(shared(apart()).play(1).open_to("blue.fleet", 1), [(2, WEST)]);
}

#[test]
fn beating_the_enemy_at_sea_lets_troops_be_shipped() {
    let naval_phony = "kind = 'phony', naval = true";
    for (script, expected) in [
        (both_kinds().battle(BLUE_WINS, [0.0; 2]), [true, false]),
        (both_kinds().battle(RED_WINS, [0.0; 2]), [false, true]),
        (both_kinds().withdraws_from(RED, at_sea((1, WEST))), [true, false]),
        (shared(duel()).force("red.fleet", WEST, naval_phony), [true, false]),
        (both_kinds(), [false, false]),
        (shared(duel()), [false, false]),
    ] {
        let played = script.play(1);
        assert_eq!(["blue.foot", "red.foot"].map(|it| played.open_to(it, 1).contains(&(2, CENTER))), expected);
    }
}

#[test]
fn shipping_is_a_forced_march_without_loss_for_that_turn_only() {
    let script = both_kinds().set("sides.blue.shift = 3").battle(BLUE_WINS, [0.0; 2]).withdraws(RED, (1, WEST));
    for marches in ["rules.forced_march = false", "rules.forced_march = true"] {
        let played = script.clone().set(marches).moves("blue.foot", 1, (2, CENTER)).play(1);
        assert_eq!((played.figures("blue.foot"), played.uses(RuleUse::CountersShipped)), (100, 1));
    }
    assert!(!script.play(2).open_to("blue.foot", 2).contains(&(3, CENTER)));
}

#[test]
fn a_shared_columns_battlefield_is_the_lands() {
    let played =
        both_kinds().set("terrain.fields.fort = { fortress = 'red' }").set("terrain.pools.West = ['fort']").play(1);
    assert_eq!(played.points(), [0.5, 1.0]);
}

#[test]
fn only_the_troops_order_is_written_without_seeing_the_ground() {
    let script = both_kinds().set("terrain.fields.hills = {}").set("rules.home_territory.defender = 'red'");
    assert_eq!(script.play(1).uses(RuleUse::BlindOrders), 1);
}

/// The Center is water, and blue's fleet waits on line 3 of it.
fn strait() -> Script {
    let script = apart().set("rules.water.columns = ['Center']");
    script.force("blue.fleet", CENTER, &format!("{FLEET}, arrives = 3"))
}

fn embarked() -> Script {
    strait().moves("blue.foot", 1, (3, CENTER))
}

#[test]
fn troops_are_set_up_on_land_and_fleets_on_water() {
    let played = strait().free_force("blue.foot", "figures = 9").free_force("blue.fleet", FLEET).play(1);
    assert_eq!(played.open_to("blue.foot", 0), [(1, WEST), (1, EAST)]);
    assert_eq!(
        (played.open_to("blue.fleet", 0), played.open_to("blue.fleet", 1)),
        (vec![(1, CENTER)], vec![(2, CENTER)])
    );
    assert_eq!(played.points(), [4.0, 2.0], "land and water score in full");
}

#[test]
fn troops_embark_only_where_a_friendly_fleet_already_is() {
    let played = strait().play(2);
    assert_eq!(played.open_to("blue.foot", 1), [(2, WEST), (3, CENTER)]);
    assert_eq!(played.open_to("blue.foot", 2), [(3, WEST)]);
    assert_eq!(played.open_to("red.foot", 1), [(2, EAST)]);
    let phony = strait().force("blue.fleet", CENTER, "kind = 'phony', naval = true, arrives = 3");
    assert_eq!(phony.play(1).open_to("blue.foot", 1), [(2, WEST)]);
}

#[test]
fn troops_afloat_score_nothing_and_must_shift_to_either_shore() {
    let played = embarked().play(3);
    assert_eq!(played.open_to("blue.foot", 3), [(5, WEST), (5, EAST)]);
    assert_eq!((played.points(), played.uses(RuleUse::Crossings)), (vec![2.0 + 2.0, 6.0], 1));
}

#[test]
fn troops_with_no_shore_stay_afloat_one_line_down() {
    assert_eq!(
        embarked().set("matrix.turns = 4").set("victory.target = 99").play(3).open_to("blue.foot", 3),
        [(4, CENTER)]
    );
    let closed = embarked().set("sides.blue.limits.east = { column = 'East', most = 0 }");
    assert_eq!(closed.play(3).open_to("blue.foot", 3), [(5, WEST)]);
}

#[test]
fn troops_afloat_do_not_fight_but_may_sink_with_their_fleet() {
    let script =
        embarked().force("red.fleet", CENTER, &format!("{FLEET}, arrives = 3")).moves("red.foot", 1, (3, CENTER));
    let script = script.battle(RED_WINS, [0.4, 0.1]);
    let left = |played: Played| (played.battles.len(), played.figures("blue.foot"), played.figures("red.foot"));
    assert_eq!(left(script.play(3)), (1, 100, 100));
    assert_eq!(left(script.set("rules.water.sinking = true").play(3)), (1, 60, 90));
}

#[test]
fn shared_land_and_water_columns_mix() {
    let script = shared(apart()).set("rules.water.columns = ['Center']").force("red.fleet", CENTER, FLEET);
    let played = script.play(1);
    assert_eq!(played.points(), [1.0 + 1.0, 2.0 + 2.0]);
    assert_eq!(played.open_to("red.fleet", 1), [(3, WEST), (2, CENTER)]);
}
