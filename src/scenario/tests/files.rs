//! Reading files as people save them, and writing them back.

use super::*;
use crate::battle::{Flag, Pools};

#[test]
fn every_built_in_is_sound_and_reads_back_from_its_json_and_its_text() {
    for name in Scenario::built_in_names() {
        let scenario = Scenario::built_in(name).unwrap();
        assert_eq!(scenario.smells(), [], "{name}");
        assert_eq!(scenario.to_toml(), text_of_built_in(name));
        let again = ScenarioFile::from_record(&scenario.to_record(), "run.json").validate().unwrap();
        assert_eq!((again.smells(), again.to_record()), (vec![], scenario.to_record()), "{name}");
        assert_eq!(again.to_json().to_string(), scenario.to_json().to_string());
        assert_eq!(played(&again), played(&scenario));
        assert_eq!(Scenario::from_toml(&again.to_toml()).unwrap().to_json(), scenario.to_json());
    }
}

#[test]
fn defaults_read_back_from_json_still_follow_changes() {
    let again = ScenarioFile::from_record(&small("").to_record(), "run.json").validate().unwrap();
    let longer = changed(&again, &["matrix.turns=10", "matrix.key_boxes.9.1=1", "cards.spy={kind='spy'}"]).unwrap();
    assert_eq!(longer.victory.target, Points::whole(16));
    assert_eq!(longer.matrix.modifier(Place::new(8, 0)), 1);
    assert_eq!(longer.deck, [Card::Spy]);
}

#[test]
fn a_record_answers_any_change_as_its_original_does() {
    let pinned =
        ["victory.target=7", "sides.red.nations.n.shift=2", "sides.red.forces.line.nation=n", "rules.terrain=false"];
    let later = ["matrix.turns=10", "sides.red.shift=3", "terrain.fields.hill.losses=2", "rules.recovery=0.5"];
    let random = (0..40).map(crate::commander::tests::scenarios::random_scenario);
    for scenario in random.chain([changed(&small(""), &pinned).unwrap()]) {
        let again = ScenarioFile::from_record(&scenario.to_record(), "run.json").validate().unwrap();
        assert_eq!(again.to_record(), scenario.to_record());
        for change in later {
            let [ours, theirs] = [&scenario, &again].map(|it| changed(it, &[change]).ok().map(|it| it.to_json()));
            assert_eq!(ours, theirs, "{change}\n{}", scenario.to_toml());
        }
    }
}

#[test]
fn the_defaults_are_those_of_the_basic_game() {
    let scenario = small("forces.horse = { figures = 50, pursuers = 20 }");
    let Scenario { victory, rules, sides, .. } = &scenario;
    assert_eq!((victory.target, victory.margin), (Points::whole(7), Points::whole(3)));
    assert_eq!((rules.recovery.of(100), rules.wiped_out_recovery.of(100)), (20, 20));
    assert!(rules.phonies_score && !rules.key_boxes_unopposed && rules.pursuit.is_none());
    assert_eq!((sides[1].name.as_str(), sides[1].coalition, sides[1].counters.len()), ("red", Flag::Second, 7));
    assert_eq!(sides[1].nations[0].shift, [2, 2]);
    assert_eq!(sides[1].forces[1].figures, Pools { rest: 30, pursuers: 20 });
    assert!(scenario.optional_rules().iter().all(|rule| !rule.is_in_force()));
}

#[test]
fn a_file_as_people_type_it_reads_like_a_clean_one() {
    let clean = small("forces.horse = { figures = 50, quality = 1.25, fast = true, column = \"St. Louis\" }");
    let typed = format!("{SMALL}Forces.horse = {{ FIGURES = 50, quality = 1,25, fast = True, column = “st. louis” }}");
    let typed = typed.replace("[matrix]", "[Matrix]").replace("[sides.red]", "[sides.red]\nSecret-Army = FALSE");
    let saved: Vec<u8> =
        format!("\u{feff}{}", typed.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    // `Forces` and `forces` in one table would be two keys to TOML.
    let fault = ScenarioFile::from_bytes(&saved, "").unwrap().validate().unwrap_err();
    assert!(fault.to_string().contains("written twice"), "{fault}");
    let typed = typed.replace("Forces", "forces");
    assert_eq!(Scenario::from_toml(&typed).unwrap().to_json().to_string(), clean.to_json().to_string());
}

#[test]
fn the_side_written_first_is_first() {
    let head = SMALL.split("[sides").next().unwrap();
    let text = format!(
        "{head}[sides.zulu.forces.impi]\nfigures = 9\n[sides.boer]\nforces.a.figures = 9\n[sides.zulu]\nshift = 1"
    );
    assert_eq!(Scenario::from_toml(&text).unwrap().sides[0].key, "zulu");
}

#[test]
fn changes_are_written_back_with_comments_and_layout_kept() {
    let changes = [
        "sides.union.shift=2",
        "matrix.key_boxes.2.1=0",
        "matrix.key_boxes.3.James River=-1",
        "sides.confederate.forces.infantry.arrives=2",
        "rules.pursuit.divisor=5",
        "victory.margin=4",
    ];
    let before = Scenario::from_toml(include_str!("written.toml")).unwrap();
    let after = changed(&before, &changes).unwrap();
    insta::assert_snapshot!(after.to_toml());
    assert_eq!(Scenario::from_toml(&after.to_toml()).unwrap().to_json(), after.to_json());
}

#[test]
fn rows_that_are_added_or_dropped_leave_the_others_comments_beside_them() {
    let grid = |rows: &[&str]| format!("key_boxes = [\n  {}\n]", rows.join("\n  "));
    let rows = ["[0, 1, 0], # one", "[0, 0, 0], # two", "[0, 0, 0],", "[-1, 0, 0], # four"];
    let before = Scenario::from_toml(&SMALL.replace("turns = 4", &format!("turns = 4\n{}", grid(&rows)))).unwrap();
    let longer = ["matrix.turns=5", "matrix.key_boxes=[[0,1,0],[0,0,0],[0,0,0],[-1,0,0],[1,1,1]]"];
    assert!(changed(&before, &longer).unwrap().to_toml().contains(&grid(&[&rows[..], &["[1, 1, 1],"]].concat())));
    let shorter = ["matrix.turns=2", "matrix.key_boxes=[[0,1,0],[0,0,0]]"];
    assert!(changed(&before, &shorter).unwrap().to_toml().contains(&grid(&rows[..2])));
}

#[test]
fn comments_in_long_braces_and_in_lists_of_tables_outlive_a_change() {
    let before = small(
        "forces.horse = {\n  figures = 9, # few\n  count = 2,\n}\n[rules.home_territory]\ndefender = 'red'\n\
         [[rules.home_territory.known]]\nturn = 1 # the border",
    );
    let changes = ["sides.red.forces.horse.quality=2", "rules.home_territory.known.1.turn=2"];
    let text = changed(&before, &changes).unwrap().to_toml();
    assert!(text.contains("figures = 9, # few") && text.contains("turn = 2 # the border"), "{text}");
    assert_eq!(Scenario::from_toml(&text).unwrap().to_json(), changed(&before, &changes).unwrap().to_json());
}

#[test]
fn the_first_side_is_still_first_when_written_back() {
    let head = SMALL.split("[sides").next().unwrap();
    let forces =
        ["blue.forces.a", "red.forces.a", "blue.forces.b"].map(|force| format!("[sides.{force}]\nfigures = 9\n"));
    let before = Scenario::from_toml(&format!("{head}{}", forces.concat())).unwrap();
    for change in ["sides.blue.forces={b={figures=7}}", "sides={red.forces.a.figures=9,blue.forces.a.figures=9}"] {
        let after = changed(&before, &[change]).unwrap();
        assert_eq!(Scenario::from_toml(&after.to_toml()).unwrap().sides[0].key, after.sides[0].key, "{change}");
    }
}

#[test]
fn a_battle_table_takes_in_its_csv_file() {
    let read = |name: &str| match name {
        "crt.csv" => Ok(b"odds;weight;result;loss;enemy_loss\r\n1:1;1;draw;0,1;0,1\r\n".to_vec()),
        _ => Err("no such file".into()),
    };
    let load = |name| {
        let mut file = ScenarioFile::parse(&format!("{SMALL}[battle]\nmodel = 'table'\nfile = '{name}'"), "war.toml")?;
        file.inline_files(&read)?;
        file.validate()
    };
    let scenario = load("crt.csv").unwrap();
    assert_eq!(scenario.get("battle.rows.1.loss").unwrap(), Value::Number(0.1));
    assert_eq!(Scenario::from_toml(&scenario.to_toml()).unwrap().to_json(), scenario.to_json());
    assert!(
        load("other.csv")
            .unwrap_err()
            .to_string()
            .starts_with("war.toml, line 14: battle.file: can't read `other.csv`")
    );
}

#[test]
fn reinforcements_follow_the_most_numerous_force_and_the_ready_deck_fits_any_army() {
    let scenario =
        small("forces.guard = { figures = 30 }\n[cards]\nnew = { kind = 'reinforcement', count = 2, turn = 3 }");
    let raised: Vec<_> = scenario.sides[1].forces.iter().filter(|force| force.raised_by.is_some()).collect();
    let described = raised.iter().map(|force| (force.key.as_str(), force.figures.total(), force.raised_by));
    assert_eq!(described.collect::<Vec<_>>(), [("reinforcement", 100, Some(0)), ("reinforcement B", 100, Some(1))]);

    assert_eq!(small("[rules]\nevents = true").deck.len(), 24);
    let large = changed(&small(""), &["rules.events=true", "matrix.turns=60", "sides.red.phonies=123"]).unwrap();
    assert_eq!((large.deck.len(), large.sides[1].counters.len()), (6 * 21 + 1, MAX_COUNTERS));
}
