//! The library, as another crate sees it.

use crate::support::Site;
use sandtable::{
    Army, Attention, Battle, BattleModel, BattleResult, Commander, Dice, Foul, Front, Kind, Moves, Order, Player,
    Pools, Scenario, Simulation, Unit, View, battle_models,
};

struct Plodder;

impl Commander for Plodder {
    fn deploy(&mut self, _: &View, moves: &mut Moves, _: &mut Dice) -> Result<(), Foul> {
        moves.send(moves.hand(), moves.straight_on().unwrap_or(0));
        Ok(())
    }

    fn order(&mut self, _: &View, _: Front, _: &mut Dice) -> Result<Order, Foul> {
        Ok(Order::Fight)
    }
}

/// Plods, and is shown each box that it writes an order for.
struct Onlooker<F>(F);

impl<F: Fn(&View, Front) -> Result<(), Foul> + 'static> Commander for Onlooker<F> {
    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        Plodder.deploy(view, moves, dice)
    }

    fn order(&mut self, view: &View, front: Front, _: &mut Dice) -> Result<Order, Foul> {
        self.0(view, front).map(|()| Order::Fight)
    }

    fn attention(&self) -> Attention {
        Attention::NONE
    }
}

/// What the first side of the standard game says of the first box of a turn that it fights for.
fn remark(changes: &[(&str, &str)], turn: usize, say: fn(&View, Front) -> String) -> String {
    let scenario = Scenario::built_in("standard").unwrap().set_all(changes).unwrap();
    let look = move |view: &View, front| match view.line().index() + 1 {
        now if now < turn => Ok(()),
        _ => Err(Foul::new(say(view, front))),
    };
    let simulation = Simulation::new(&scenario).threads(1).built_in(Player::new(1), "spread");
    simulation.commander(Player::new(0), move || Onlooker(look)).run(1).unwrap_err().to_string()
}

/// Draws every battle, and kills every general.
struct Sniper;

impl BattleModel for Sniper {
    fn fight(&self, battle: &mut Battle, dice: &mut Dice) -> BattleResult {
        battle.risk_generals(1.0, dice);
        BattleResult::Draw
    }
}

#[test]
fn a_commander_that_gives_up_is_named_and_no_troops_have_a_strength_of_plain_zero() {
    let said = remark(&[], 2, |view, _| (1.0 / view.strength(view.all(Kind::Phony))).to_string());
    assert_eq!(said, "in campaign 1, on turn 2 the commander of blue gave up: inf");
}

#[test]
fn guesses_follow_the_play_whatever_anyone_attends_to() {
    let seen =
        |view: &View, front| (view.enemy_estimate(front).doubt < 0.5 * view.enemy_count(front) as f64).to_string();
    assert!(remark(&[], 1, seen).ends_with("false") && remark(&[], 2, seen).ends_with("true"));
}

#[test]
#[should_panic(expected = "must set `record` in its `attention`")]
fn a_record_that_was_not_asked_for_is_not_passed_off_as_empty() {
    remark(&[], 1, |view, _| view.record().count().to_string());
}

#[test]
fn the_briefing_has_the_rules_and_keeps_a_secret_army() {
    let said = remark(&[("rules.recovery", "0.3"), ("sides.red.secret_army", "true")], 1, |view, _| {
        let briefing = view.briefing();
        let listed: Vec<_> = briefing.sides.iter().map(|side| side.forces.is_some()).collect();
        format!("{} {listed:?}", briefing.rules.recovery)
    });
    assert!(said.ends_with("0.3 [true, false]"), "{said}");
}

#[test]
fn losses_add_up_from_round_to_round_and_never_pass_what_was_brought() {
    let mut army = Army::new([Unit::new(Pools { rest: 100, pursuers: 20 }, 1.0)], 1);
    army.lose_share(0.5);
    army.lose_share(0.5);
    assert_eq!(army.units()[0].lost, Pools { rest: 75, pursuers: 15 });
    army.lose(0, Pools { rest: u32::MAX, pursuers: 1 });
    assert_eq!(army.units()[0].lost, Pools { rest: 100, pursuers: 16 });
    army.lose_general();
    army.lose_general();
    assert_eq!(army.generals_lost(), 1);
    for share in [30.0, -0.1, f64::NAN] {
        assert!(std::panic::catch_unwind(|| army.clone().lose_share(share)).is_err(), "{share}");
    }
}

#[test]
fn a_model_of_ones_own_has_its_generals_counted_and_is_refused_if_it_has_no_box() {
    let scenario = Scenario::built_in("virginia").unwrap().set("rules.general_losses", "true").unwrap();
    let play = |scenario: &Scenario| {
        let seated = scenario.players().fold(Simulation::new(scenario), |all, player| all.built_in(player, "steady"));
        seated.battle_model(Sniper).run(20)
    };
    let results = play(&scenario).unwrap();
    assert!(results.figure("generals_lost", None).unwrap().value > 0.0 && results.cautions().is_empty(), "{results:?}");
    let rows = ["['town', 'town', 'town']"; 10].join(", ");
    let towns =
        scenario.set("terrain", &format!("{{ fields.town.battle.model = 'table', boxes = [{rows}] }}")).unwrap();
    assert!(play(&towns).unwrap_err().to_string().contains("would fight no battle"));
}

#[test]
fn a_commander_and_a_model_may_be_chosen_while_the_program_runs() {
    let scenario = Scenario::built_in("virginia").unwrap();
    let [union, confederacy] = ["Union", "confederate"].map(|side| scenario.player(side).unwrap());
    let (name, model) = battle_models().find(|(name, _)| *name == "lanchester").unwrap();
    let seated = |scenario: &Scenario| Simulation::new(scenario).built_in(confederacy, "random");
    let named = seated(&scenario.set("battle.model", name).unwrap()).commander(union, || Plodder);
    let replaced = seated(&scenario).built_in(union, "trained:file=missing.json");
    let chosen = replaced.battle_model(model).commander(union, || Box::new(Plodder) as Box<dyn Commander>);
    let (chosen, named) = (chosen.threads(3).run(200).unwrap(), named.run(200).unwrap());
    assert!(named.figures().all(|row| chosen.figure(row.metric, row.side) == Some(row.estimate)));
    assert_eq!(scenario.player("prussia"), None);
}

#[test]
fn changes_that_need_each_other_are_made_together() {
    let scenario = Scenario::built_in("virginia").unwrap();
    assert!(scenario.set("matrix.turns", "1").is_err());
    assert!(scenario.set_all(&[("matrix.turns", "1"), ("matrix.key_boxes", "[[0, 1, -1]]")]).is_ok());
}

#[test]
fn a_scenario_with_a_long_table_beside_it_opens_and_so_does_its_copy() {
    let site = Site::new();
    site.write("war/table.csv", format!("odds,result,loss,enemy_loss\n{}", "1,draw,0.1,0.1\n".repeat(20_000)));
    site.run("new war/ours.toml");
    let standard = site.read("war/ours.toml");
    let (before, after) = standard.split_once("[battle]").unwrap_or((&standard, ""));
    let after = after.find("\n[").map_or("", |next| &after[next..]);
    site.write("war/ours.toml", format!("{before}[battle]\nmodel = 'table'\nfile = 'table.csv'\n{after}"));
    let copy = Scenario::from_file(site.path("war/ours.toml")).unwrap().to_toml();
    assert!(copy.len() > 1 << 20 && Scenario::from_toml(&copy).is_ok());
    assert!(Scenario::from_file(site.path("lost.toml")).unwrap_err().to_string().contains("lost.toml: can't be read"));
}

#[test]
fn a_stored_policy_plays_as_on_the_command_line_and_is_known_for_another_scenarios() {
    let site = Site::new();
    site.run("train standard --commander trained:budget=200,trainings=2 --out p");
    let stored = format!("trained:file={}", site.path("p/policy.json").display());
    site.run(&format!("run standard --commander steady --commander 'blue={stored}' --campaigns 300 --out r"));

    let scenario = Scenario::built_in("standard").unwrap();
    let [blue, red] = ["blue", "red"].map(|side| scenario.player(side).unwrap());
    let play = |scenario: &Scenario| Simulation::new(scenario).built_in(blue, &stored).built_in(red, "steady").run(300);
    let results = play(&scenario).unwrap();
    assert!((results.score(blue).value - site.rows("r/summary.csv")[0].number("value")).abs() < 1e-4);
    assert!(results.cautions().is_empty(), "{:?}", results.cautions());
    let changed = play(&scenario.set("sides.red.shift", "3").unwrap()).unwrap();
    assert!(changed.cautions()[0].contains("before it was changed"), "{:?}", changed.cautions());
    let seated = Simulation::new(&scenario).built_in(blue, &stored).built_in(red, "steady");
    assert!(seated.battle_model(Sniper).run(10).unwrap().cautions().iter().any(|it| it.contains("was made for")));
}
