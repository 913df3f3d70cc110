use super::*;
use crate::battle;
use crate::scenario::Scenario;

/// How a table of `lanchester` that was made for this scope does over the usual one.
fn departure(typed: &str, scope: &Scope, battles: u64) -> Departure {
    let model = battle::build("lanchester", &typed.parse().unwrap()).unwrap();
    let table = Distilled::new(&*model, scope, battles, Key::new(1), &|_| true).unwrap().model();
    Departure::measure(&*model, &*table, &Scope::default(), battles, Key::new(2), &|_| true).unwrap()
}

#[test]
fn a_table_follows_quality_generals_and_ground() {
    // Under the square law numbers count for twice as much as quality, which odds alone can't show.
    let typed = "exponent = 2\ngeneral_bonus = 0.3\ndefender_bonus = 0.2\nfortress_bonus = 0.5";
    let departure = departure(typed, &Scope::default(), 300_000);
    assert!(departure.typical(Trial::score_gap) < 0.02, "{}", departure.typical(Trial::score_gap));
    assert!(departure.typical(Trial::loss_gap) < 0.01, "{}", departure.typical(Trial::loss_gap));
}

#[test]
fn a_models_own_ground_bonuses_are_within_its_table() {
    let typed = "defender_bonus = 1\nfortress_bonus = 1".parse().unwrap();
    let model = battle::build("lanchester", &typed).unwrap();
    let table = Distilled::new(&*model, &Scope::of_model(&*model), 300_000, Key::new(1), &|_| true).unwrap().model();
    let siege = battle::Matchup { field: battle::Ground::Fortress.field(), ..battle::Matchup::new([1200, 600]) };
    let [original, distilled] = [model, table].map(|it| siege.tally_on_one_thread(&*it, 4000, Key::new(2)).score());
    assert!((original - distilled).abs() < 0.08, "{original} and {distilled}");
}

#[test]
fn a_table_keeps_what_a_users_model_says_of_its_generals() {
    struct Told;

    impl BattleModel for Told {
        fn fight(&self, _: &mut battle::Battle, _: &mut crate::dice::Dice) -> battle::BattleResult {
            battle::BattleResult::Draw
        }

        fn profile(&self) -> battle::Profile {
            battle::Profile::slow().generals(0.5, 0.25)
        }
    }

    let scope = Scope { grounds: vec![battle::Ground::Open], quality: 1.0 };
    let bonuses = Distilled::on_one_thread(&Told, &scope, 1, Key::new(1)).model().profile().bonuses;
    assert_eq!([bonuses.general_bonus, bonuses.general_risk], [0.5, 0.25]);
}

#[test]
fn a_table_of_too_narrow_a_scope_is_seen_to_depart() {
    let departure = departure("exponent = 2", &Scope { quality: 1.0, ..Scope::default() }, 60_000);
    assert!(departure.typical(Trial::score_gap) > 0.1);
}

#[test]
fn a_table_keeps_the_luck_in_losses() {
    let model = battle::build("calculated-risk", &toml::Table::new()).unwrap();
    let scope = Scope { grounds: vec![battle::Ground::Open], quality: 1.0 };
    let table = Distilled::new(&*model, &scope, 30_000, Key::new(1), &|_| true).unwrap().model();
    // Of the difference between the armies' losses, over the battles that the first won without a rout.
    let deviation = |model: &dyn BattleModel| {
        let tally = battle::Matchup::new([1000; 2]).tally_on_one_thread(model, 5000, Key::new(2));
        let win = battle::Fortune::Win as usize;
        let [own, enemy, joint] = tally.products[win].map(|sum| sum as f64 / tally.battles[win] as f64);
        let [first, second] = tally.lost[win].map(|sum| sum as f64 / tally.battles[win] as f64);
        (own + enemy - 2.0 * joint - (first - second).powi(2)).sqrt()
    };
    let (original, table) = (deviation(&*model), deviation(&*table));
    assert!(original > 50.0 && (table / original - 1.0).abs() < 0.15, "{table} against {original}");
}

#[test]
fn threads_change_nothing_and_the_work_can_be_called_off() {
    let (model, scope) = (battle::build("odds", &toml::Table::new()).unwrap(), Scope::default());
    let distil = |go_on: bool| Distilled::new(&*model, &scope, 20_000, Key::new(1), &|_| go_on).map(|table| table.rows);
    assert_eq!(distil(true), Some(Distilled::on_one_thread(&*model, &scope, 20_000, Key::new(1)).rows));
    assert_eq!(distil(false), None);
}

#[test]
fn only_slow_models_are_swapped_for_training_and_variants_share_their_table() {
    let virginia = Scenario::built_in("virginia").unwrap();
    assert!(Arc::ptr_eq(&for_training(&virginia).model, &virginia.model));
    let slow = virginia.set("battle.model", "counter-fire").unwrap().set("battle.bounds", "1").unwrap();
    let table = for_training(&slow).model;
    assert!(slow.model.profile().slow && !table.profile().slow);
    let shares = |path, value| Arc::ptr_eq(&table, &for_training(&slow.set(path, value).unwrap()).model);
    assert_eq!([shares("sides.union.phonies", "1"), shares("battle.levels", "3")], [true, false]);
}

#[test]
fn a_table_makes_no_elites_or_conscripts_of_ordinary_troops() {
    let scope = Scope { grounds: vec![battle::Ground::Open], quality: 2.0 };
    let [usual, gradeless] = ["", "elite_quality = 100\nconscript_quality = 0"].map(|typed| {
        let model = battle::build("desert", &typed.parse().unwrap()).unwrap();
        let column = scope.columns(&model.profile(), 0, Key::new(1)).swap_remove(0);
        assert_eq!(column.quality, 0.5);
        column.matchup.tally_on_one_thread(&*model, 200, column.key)
    });
    assert_eq!(usual, gradeless);
}
