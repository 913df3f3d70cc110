//! `train`, policy files, `exploit` and `bench`.

use crate::support::Site;

const TRAIN: &str = "train standard --budget 200 --trainings 2 --campaigns 200 --out learnt";
const FROM_FILE: &str = "--commander trained:file=learnt/policy.json --campaigns 200";

/// In `duel.toml` each side places its one counter and writes one order, and they fight.
fn site_with_a_duel() -> Site {
    let site = Site::new();
    let army = "forces.all.figures = 100";
    site.write(
        "duel.toml",
        format!("format = 1\nname = 'Duel'\nmatrix = {{ turns = 1, columns = ['A'] }}\nsides.a.{army}\nsides.b.{army}"),
    );
    site
}

#[test]
fn a_policy_file_plays_as_the_training_that_made_it() {
    let site = Site::new();
    assert!(site.run(TRAIN).contains("What each side learnt"));
    assert!(!site.run(&format!("run standard {FROM_FILE} --out filed")).contains("another scenario"));
    site.run("run standard --commander trained:budget=200,trainings=2 --campaigns 200 --out direct");
    assert_eq!(site.read("filed/boxes.csv"), site.read("direct/boxes.csv"));
    assert_eq!(site.read("learnt/summary.csv"), site.read("direct/summary.csv"));
    site.run("train learnt --out again");
    site.assert_same("learnt", "again");

    assert!(site.run(&format!("run virginia {FROM_FILE}")).contains("was made for another scenario"));
    let hardly_adapted = "run virginia --commander trained:file=learnt/policy.json,budget=1 --campaigns 20";
    assert!(site.run(hardly_adapted).contains("was made for another scenario"));
    assert!(site.run(&format!("run standard --set sides.red.shift=3 {FROM_FILE}")).contains("before it was changed"));
    assert!(site.fail(&format!("run italian-wars {FROM_FILE}"), 2).contains("is for 2 sides"));
    assert!(site.fail(&format!("run standard {FROM_FILE} --out learnt"), 2).contains("would be lost"));
}

#[test]
fn bench_warns_once_of_a_policy_for_another_scenario() {
    let site = Site::new();
    site.run(TRAIN);
    let warnings = |arguments: &str| {
        let said = site.run(&format!("bench {arguments} --commander trained:file=learnt/policy.json --seconds 0.001"));
        said.matches("was made for another scenario").count()
    };
    assert_eq!(["standard", "virginia --model odds --model lanchester"].map(warnings), [0, 1]);
}

#[test]
fn a_warm_start_goes_on_from_the_file() {
    let site = Site::new();
    site.run(TRAIN);
    assert!(site.run("train virginia --from learnt --budget 64 --campaigns 10 --out warm").contains("went on from"));
    site.fail("train virginia --commander trained:file=learnt/policy.json,budget=0", 2);
    site.run("train virginia --trainings 2 --budget 64 --campaigns 10 --out cold");
    let weights =
        |folder| site.read(&format!("{folder}/policy.json")).split_once("\"trainings\"").unwrap().1.to_owned();
    assert!(weights("warm") != weights("cold") && weights("warm") != weights("learnt"));
    assert!(
        !site.run("run virginia --commander trained:file=warm/policy.json --campaigns 10").contains("another scenario")
    );
}

#[test]
fn a_policy_that_is_damaged_or_too_new_is_refused() {
    let site = Site::new();
    site.run(TRAIN);
    let policy = site.read("learnt/policy.json");
    for (text, cause) in [
        (policy[..policy.len() / 2].into(), "damaged"),
        (policy.replacen("\"table\": \"", "\"table\": \"1 ", 1), "wrong size"),
        (policy.replacen("\"format\": 1", "\"format\": 2", 1), "newer sandtable"),
    ] {
        site.write("learnt/policy.json", text);
        assert!(site.fail(&format!("run standard {FROM_FILE}"), 2).contains(cause), "{cause}");
    }
}

#[test]
fn exploit_finds_the_known_answer_to_a_script() {
    let site = Site::new();
    let said = site.run("exploit standard --commander mass:columns=1 --budget 100 --campaigns 500 --out a");
    assert!(said.contains("lower bound"));
    let splits: Vec<_> = said.lines().filter(|line| line.contains("Split of the army")).collect();
    assert!(splits.len() == 2 && splits.iter().all(|line| line.matches("100% / 0% / 0%").count() == 1), "{said}");
    let rows = site.rows("a/exploit.csv");
    assert_eq!([&rows[0]["side"], &rows[1]["side"]], ["blue", "red"]);
    assert!((rows[0].number("score") + rows[1].number("score") - 1.0).abs() < 1e-8);
    for row in rows {
        assert!(row.number("low") > 0.95, "spread beats it nearly always: {row:?}");
        assert!((row.number("best_response_score") - row.number("score") - row.number("gain")).abs() < 1e-8);
    }
}

#[test]
fn bench_counts_each_decision_and_battle() {
    let site = site_with_a_duel();
    site.run("bench duel.toml --commander spread --model odds --model lanchester --threads 2 --seconds 0.001 --out a");
    let rows = site.rows("a/bench.csv");
    let kinds: Vec<_> = rows.iter().map(|row| format!("{} {}", row["model"], row["threads"])).collect();
    assert_eq!(kinds, ["odds 1", "odds 2", "lanchester 1", "lanchester 2"]);
    for row in rows {
        let each = |column| row.number(column) / row.number("campaigns_per_second");
        assert!((each("decisions_per_second") - 4.0).abs() < 0.05 && each("battles_per_second") == 1.0, "{row:?}");
    }
}

#[test]
fn a_verdict_from_commanders_that_a_hand_written_one_beats_comes_with_a_warning() {
    let (site, warning) = (Site::new(), "have not learnt this scenario well");
    let run = "run standard --commander trained:budget=10,trainings=2 --campaigns 10 --out a";
    assert!(!site.run(run).contains(warning));
    let duel = ["blue", "red"].map(|side| format!("--set 'sides.{side}={{ forces.line.figures = 100 }}'")).join(" ");
    assert!(site.run(&format!("{run} {duel}")).contains(warning));
    assert!(site.read("a/report.html").contains(warning));
    let with = |other| site.run(&format!("{run} {duel} --commander {other}"));
    assert!(with("blue=steady").contains("Playing red") && with("red=steady").contains("Playing blue"));
    let studies = ["compare --change victory.margin=1", "sweep --vary victory.margin=1,2", "boxes", "train"];
    for (index, study) in studies.into_iter().enumerate() {
        let (command, options) = study.split_once(' ').unwrap_or((study, ""));
        let line = run.replace("run", command).replace("--out a", &format!("--out {index}"));
        assert!(site.run(&format!("{line} {duel} {options}")).contains(warning), "{study}");
    }
}

#[test]
fn learning_from_scratch_sets_a_policy_file_aside() {
    let site = Site::new();
    site.run(TRAIN);
    let compare = "compare standard --set matrix.turns=2 --change sides.red.shift=1 --retrain --quick --campaigns 200";
    site.run(&format!("{compare} --commander trained:file=learnt/policy.json --out filed"));
    site.run(&format!("{compare} --commander trained:trainings=2 --out plain"));
    assert_eq!(site.read("filed/compare.csv"), site.read("plain/compare.csv"));
}

#[test]
fn commanders_that_meet_have_as_many_trainings() {
    let site = Site::new();
    let run = |red| {
        format!("run standard --commander blue=trained:budget=16,trainings=2 --commander red={red} --campaigns 20")
    };
    let said = site.run(&run("trained:budget=8"));
    assert!(said.contains("2 independent trainings") && said.contains("against itself"), "{said}");
    assert!(site.fail(&run("trained:budget=8,trainings=3"), 2).contains("Add trainings=2"));
    let arena = "arena standard --entrant trained:budget=8,trainings=2 trained:budget=8,trainings=3";
    assert!(site.fail(arena, 2).contains("Add trainings=2"));
}

#[test]
fn a_tiny_games_policy_is_refused_in_a_larger_one() {
    let site = Site::new();
    let armies = "sides.a.forces.foot.figures = 9\nsides.b.forces.foot.figures = 9";
    site.write(
        "tiny.toml",
        format!("format = 1\nname = 'Tiny'\nmatrix = {{ turns = 1, columns = ['A', 'B'] }}\n{armies}"),
    );
    site.run("train tiny.toml --budget 16 --trainings 2 --campaigns 10 --out tiny");
    assert!(site.fail("train standard --from tiny", 2).contains("tiny game"));
    let stale =
        "run tiny.toml --set sides.a.forces.foot.figures=8 --commander trained:file=tiny/policy.json --campaigns 1";
    assert!(site.run(stale).contains("budget=200000"));
}

#[test]
fn challengers_with_little_practice_clear_no_commander() {
    let site = site_with_a_duel();
    assert!(site.run("exploit duel.toml --commander spread --budget 100 --campaigns 2000").contains("little practice"));
}
