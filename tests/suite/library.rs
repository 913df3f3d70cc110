//! The library, as another crate sees it.

use crate::support::Site;
use sandtable::{Commander, Dice, Foul, Front, Moves, Order, Scenario, Simulation, View, battle_models};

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

#[test]
fn a_commander_and_a_model_may_be_chosen_while_the_program_runs() {
    let scenario = Scenario::built_in("virginia").unwrap();
    let [union, confederacy] = ["Union", "confederate"].map(|side| scenario.player(side).unwrap());
    let (name, model) = battle_models().find(|(name, _)| *name == "lanchester").unwrap();
    let seated = |scenario: &Scenario| Simulation::new(scenario).built_in(confederacy, "random");
    let named = seated(&scenario.set("battle.model", name).unwrap()).commander(union, || Plodder);
    let replaced = seated(&scenario).built_in(union, "trained:file=missing.json");
    let chosen = replaced.battle_model(model).commander(union, || Box::new(Plodder) as Box<dyn Commander>);
    assert_eq!(chosen.run(200).unwrap(), named.run(200).unwrap());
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
}
