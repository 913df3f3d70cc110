//! `arena`.

use crate::support::Site;

#[test]
fn every_ordered_pair_has_a_row_and_a_circle_is_pointed_out() {
    let site = Site::new();
    let said = site.run("arena standard --entrant spread mass --entrant mass:columns=2 --campaigns 400 --out a");
    let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(said.contains("but loses to mass:columns=1") && said.contains("which beats"), "{said}");
    assert!(site.read("a/arena.csv").starts_with("commander,opponent,score,low,high,n"));
    let rows = site.rows("a/arena.csv");
    assert_eq!((rows.len(), site.rows("a/arena_seats.csv").len()), (6, 12));
    for row in &rows {
        let reverse =
            rows.iter().find(|it| (&it["commander"], &it["opponent"]) == (&row["opponent"], &row["commander"]));
        assert!((row.number("score") + reverse.unwrap().number("score") - 1.0).abs() < 1e-5);
        assert!(row.number("low") < row.number("high") && row["n"] == "400");
    }
}

#[test]
fn shards_threads_and_a_repeat_give_the_same_report() {
    let site = Site::new();
    let arena = "arena virginia --entrant steady random trained:budget=100,trainings=2 --campaigns 61";
    site.run(&format!("{arena} --threads 1 --out whole"));
    for shard in 1..=3 {
        site.run(&format!("{arena} --threads 3 --shard {shard}/3 --out shard{shard}"));
    }
    site.run("merge shard1 shard2 shard3 --out merged");
    site.assert_same("whole", "merged");
    site.run("arena whole --out again");
    site.assert_same("whole", "again");
}

#[test]
fn a_precision_that_is_missed_is_reported_and_the_history_names_the_entrants() {
    let (site, arena) = (Site::new(), "arena standard --entrant random spread --precision 0.05");
    assert!(!site.run(arena).contains("not reached"));
    assert!(site.run(&format!("{arena} --campaigns 20")).contains("The precision of 0.05 was not reached"));
    assert_eq!(&site.rows("reports/history.csv")[0]["commanders"], "spread v random");
}

#[test]
fn a_slip_in_the_entries_is_refused() {
    let site = Site::new();
    assert!(site.fail("arena standard --entrant stedy random", 2).contains("did you mean `steady`?"));
    assert!(site.fail("arena standard --entrant mass Mass:columns=1", 2).contains("entered twice"));
}

#[test]
fn two_that_each_gain_by_being_the_odd_one_out_do_not_beat_each_other() {
    let site = Site::new();
    let said = site.run("arena italian-wars --entrant steady steady:shift=never --campaigns 2000 --out a");
    assert!(site.rows("a/arena.csv").iter().all(|row| row.number("low") > 0.25));
    assert!(said.contains("Can't tell"), "{said}");
}

#[test]
fn a_scenario_that_a_flag_has_swallowed_is_pointed_out() {
    assert!(Site::new().fail("arena --entrant steady standard", 2).contains("put the scenario before --entrant"));
}

#[test]
fn a_learner_changes_nothing_in_the_meetings_of_others() {
    let site = Site::new();
    let meeting = |others: &str, out: &str| {
        site.run(&format!("arena standard --entrant steady mass:columns=2 {others} --campaigns 300 --out {out}"));
        let sheet = site.read(&format!("{out}/arena.csv"));
        sheet.lines().find(|row| row.starts_with("steady,mass")).unwrap().to_owned()
    };
    assert_eq!(meeting("", "a"), meeting("trained:budget=8,trainings=2", "b"));
}

#[test]
fn options_that_the_scenario_gives_nothing_to_act_on_are_named() {
    let said = Site::new().run("arena standard --entrant steady:ignore=terrain mass:columns=9 --campaigns 1");
    assert!(said.contains("told to ignore `terrain`") && said.contains("more columns than"), "{said}");
}

#[test]
fn only_a_commander_that_was_typed_is_said_to_play_no_part() {
    let site = Site::new();
    site.run("run standard --commander steady --campaigns 10 --out steady");
    let warns = |more: &str| {
        let output = site.command(&format!("arena steady --entrant random spread --campaigns 5 {more}")).output();
        String::from_utf8(output.unwrap().stderr).unwrap().contains("plays no part")
    };
    assert_eq!([warns(""), warns("--commander steady")], [false, true]);
}
