//! Reading and changing values by their paths.

use super::*;

#[test]
fn any_value_can_be_read_and_set_whether_written_or_not() {
    let base = small("[terrain]\nfields.hill = {}\npools.East = ['hill']");
    for (path, spelt, before, after) in [
        ("Victory.Target", "victory.target", "7", "9"),
        ("rules.pursuit.divisor", "rules.pursuit.divisor", "1", "5"),
        ("matrix.key_boxes.2.St. Louis", "matrix.key_boxes.2.2", "0", "-1"),
        ("matrix.key_boxes.4.\"st. louis\"", "matrix.key_boxes.4.2", "0", "3"),
        ("sides.RED.shift.2", "sides.red.shift.2", "2", "4"),
        ("sides.red.name", "sides.red.name", "red", "1812"),
        ("sides.red.forces.line.column", "sides.red.forces.line.column", "", "St. Louis"),
        ("sides.red.replacements.figures", "sides.red.replacements.figures", "0", "50"),
        ("battle.draw-band", "battle.draw_band", "0.4", "0.25"),
        ("terrain.fields.hill.favour.blue", "terrain.fields.hill.favour.blue", "1", "1.5"),
        ("terrain.boxes.1.West", "terrain.boxes.1.1", "", "hill"),
        ("terrain.pools.2.1", "terrain.pools.\"St. Louis\".1", "open", "hill"),
    ] {
        assert_eq!(base.canonical_path(path).unwrap(), spelt);
        assert_eq!(base.get(spelt).unwrap().to_string(), before, "{path}");
        let after_set = base.set(path, after).unwrap();
        assert_eq!(after_set.get(path).unwrap().to_string(), after, "{path}");
        assert_eq!(Scenario::from_toml(&after_set.to_toml()).unwrap().to_json(), after_set.to_json(), "{path}");
        if !before.is_empty() {
            assert_eq!(
                after_set.set(path, before).unwrap().to_json().to_string(),
                base.to_json().to_string(),
                "{path}"
            );
        }
    }
}

#[test]
fn a_change_touches_only_what_it_names() {
    let base = small("shift = 3\n[rules.pursuit]\ndivisor = 5\n[battle]\nslope = 2\ngeneral_bonus = 0.3");
    assert_eq!(base.set("sides.red.shift.2", "1").unwrap().sides[1].nations[0].shift, [3, 1]);
    assert_eq!(base.set("rules.pursuit", "true").unwrap().rules.pursuit.unwrap().divisor, 5);
    assert_eq!(base.set("matrix.order", "East, West, 2").unwrap().matrix.order, [2, 0, 1].map(Column::new));
    assert_eq!(base.set("rules.recovery", "0,25").unwrap().rules.recovery.of(100), 25);
    let other_model = base.set("battle.model", "Lanchester").unwrap();
    assert_eq!(other_model.model_name, "lanchester");
    assert_eq!(other_model.get("battle.general_bonus").unwrap(), Value::Number(0.3));
    let grown = changed(&base, &["sides.red.forces.reserve.arrives=3", "sides.red.forces.reserve.figures=70"]).unwrap();
    assert_eq!(grown.sides[1].forces[1].arrives, Line::new(2));
}

#[test]
fn a_wrong_path_is_refused_with_a_suggestion() {
    for (change, expected) in [
        ("sides.rde.shift=3", "there is no side `rde`"),
        ("sides.red.forces.lines.count=3", "did you mean `line`?"),
        ("rules.persuit.divisor=3", "did you mean `pursuit`?"),
        ("sides.red.forces.li.count=3", "did you mean `line`?"),
        ("matrix.columns=[\"A\",\"B\"", "has a stray bracket or quote"),
        ("matrix.columns=3", "can't be 3"),
        ("turns=3", "did you mean `matrix.turns`?"),
        ("matrix.key_boxes.5.1=1", "use a number from 1 to 4"),
        ("matrix.key_boxes.1.0=1", "there is no column `0`"),
        ("sides.red.shift.3=1", "there is no gap between columns `3`"),
        ("matrix.turns.1=1", "`matrix.turns` has no parts"),
        ("matrix..turns=1", "this is not a path"),
        ("battle.slop=1", "did you mean `slope`?"),
        ("matrix.turns=many", "can't be the text \"many\""),
    ] {
        let said = changed(&small(""), &[change]).unwrap_err().to_string();
        assert!(said.contains(expected), "{change} gave: {said}");
    }
}

#[test]
fn varying_what_cannot_act_names_the_missing_key() {
    let base = small("forces.horse = { figures = 9, pursuers = 9 }\nforces.none = { count = 0, figures = 9 }");
    let check =
        |typed: &[&str]| base.check_variations(&typed.iter().map(|one| one.parse().unwrap()).collect::<Vec<_>>());
    for (varied, missing) in [
        ("rules.pursuit.divisor=1,5", "`rules.pursuit.enabled` is off"),
        ("sides.red.forces.horse.pursuers=1,5", "`rules.pursuit.enabled` is off"),
        ("rules.scouting=true,false", "`sides.SIDE.forces.FORCE.scouts`"),
        ("sides.red.forces.line.scouts=1..3", "`rules.scouting` is off"),
        ("sides.red.forces.line.fast=true,false", "`rules.forced_march` is off"),
        ("rules.key_boxes_unopposed=true,false", "`matrix.key_boxes`"),
        ("rules.water.sinking=true,false", "`rules.water.columns`"),
        ("sides.red.replacements.from=1..3", "`sides.SIDE.replacements.figures`"),
        ("sides.red.forces.none.figures=1..3", "`count` is 0"),
        ("battle.general_risk=0,0.5", "`sides.SIDE.generals`"),
        ("sides.red.forces.guard.figures=10,20", "there is no force `guard`"),
        ("battle.general_bonus=0,1", "`sides.SIDE.generals`"),
        ("sides.red.forces.reserve.arrives=1..3", "there is no force `reserve`"),
    ] {
        let said = check(&[varied]).expect_err(varied).to_string();
        assert!(said.contains(missing), "{varied} gave: {said}");
    }
    for varied in [
        &["rules.pursuit=true,false", "rules.pursuit.divisor=1,5"][..],
        &["sides.red.forces.none.count=0..2", "sides.red.forces.none.arrives=1..3"],
        &["rules.pursuit.divisor=1,5", "rules.pursuit=true,false"],
        &["sides.red.shift=1,3", "sides.red.shift.1=1,3"],
        &["matrix.key_boxes.1.1=-1..1"],
        &["sides.red.shift=1..3"],
        &["rules.events=true,false"],
    ] {
        check(varied).unwrap();
    }
    assert!(check(&["sides.red.shift=1,2", "Sides.Red.Shift=3,4"]).unwrap_err().to_string().contains("varied twice"));
}

#[test]
fn tunables_are_the_numbers_that_can_act() {
    let tunables = small("shift = [1, 3]").tunables();
    let find = |path: &str| {
        tunables.iter().find(|one| one.path == path).map(|one| (one.value, one.whole, one.least, one.most))
    };
    assert_eq!(find("sides.red.shift.2"), Some((3.0, true, 1.0, 60.0)));
    assert_eq!(find("sides.blue.forces.line.arrives"), Some((1.0, true, 1.0, 4.0)));
    assert_eq!(find("battle.rout_loss"), Some((0.5, false, 0.0, 1.0)));
    assert_eq!([find("format"), find("rules.pursuit.divisor"), find("sides.red.rank")], [None; 3]);
}

#[test]
fn a_thousands_mark_is_refused_as_in_a_file_and_never_read_as_one() {
    for change in ["sides.red.forces.line.figures=1,000", "sides.red.forces.line.figures=1.000", "sides.red.shift=1,0"]
    {
        let refusal = changed(&small(""), &[change]).unwrap_err().to_string();
        assert!(refusal.contains("whole number"), "{change}: {refusal}");
    }
}

#[test]
fn a_pool_that_is_keyed_by_its_columns_number_can_be_changed() {
    let hilly = small("[terrain]\nfields = { hill = {}, wood = {} }\npools.1 = ['hill']");
    let wooded = changed(&hilly, &["terrain.pools.West=wood"]).unwrap();
    assert!(wooded.to_toml().contains("pools.1 = [\"wood\"]"), "{}", wooded.to_toml());
}

#[test]
fn a_list_may_have_lost_its_quotes_to_a_shell_or_have_one_item() {
    let base = small("").set("matrix.columns", "[North,Center, South]").unwrap();
    assert!(base.matrix.columns.iter().map(|column| &column.name).eq(["North", "Center", "South"]));
    assert_eq!(base.set("rules.water.columns", "2").unwrap().get("rules.water.columns.1").unwrap(), "Center".into());
}

#[test]
fn a_thousands_mark_in_a_list_of_values_is_not_taken_for_two_values() {
    assert!("sides.red.forces.line.figures=900,1,000".parse::<Variation>().unwrap_err().contains("not 1,000"));
}
