//! `tune`, as a user runs it.

use crate::studies::{VIRGINIA, row, virginia};
use crate::support::Site;

const FIGURES: &str = "sides.union.forces.infantry.figures";

#[test]
fn the_tuned_file_is_fair_on_other_seeds_and_differs_by_one_line() {
    let site = virginia();
    let written = VIRGINIA.replace("figures = 120 }", "figures = 120 }   # line troops");
    site.write("v.toml", &written);
    site.run(&format!("tune v.toml --vary {FIGURES}=100..200:4 --commander random --campaigns 20000 --out t"));
    let tuned = site.read("t/tuned.toml");
    let changed: Vec<_> = written.lines().zip(tuned.lines()).filter(|(before, after)| before != after).collect();
    assert!(matches!(changed[..], [(_, line)] if line.ends_with(" }   # line troops")), "{changed:?}");

    site.run("run t/tuned.toml --commander random --seed 99 --campaigns 60000 --out r");
    let score = site.rows("r/summary.csv")[0].number("value");
    assert!((score - 0.5).abs() < 0.02, "{score}");
    assert!(site.fail("check t", 0).contains("The changed one is t/tuned.toml"));
}

#[test]
fn a_report_of_tune_keeps_the_comments_for_a_repeat_until_its_scenario_is_edited() {
    let site = virginia();
    site.write("v.toml", format!("# Our club's draft\n{VIRGINIA}"));
    let terms = "--set sides.union.phonies=5 --commander random --campaigns 2000";
    site.run(&format!("tune v.toml --vary {FIGURES}=120,122 {terms} --out first"));
    site.run("tune first --out again");
    site.assert_same("first", "again");
    assert!(site.read("again/nearest.toml").starts_with("# Our club's draft"));

    site.write("first/run.json", site.read("first/run.json").replace("\"phonies\": 5", "\"phonies\": 4"));
    site.run("tune first --out edited");
    assert!(site.read("edited/nearest.toml").contains("phonies = 4"));
}

#[test]
fn an_answer_is_replaced_by_another_only_until_it_is_edited() {
    let site = virginia();
    let tune = format!("tune v.toml --vary {FIGURES}=118,120 --commander random --campaigns 2000 --out t");
    site.run(&tune);
    site.run(&tune);
    site.write("t/nearest.toml", site.read("t/nearest.toml") + "# mine");
    assert!(site.fail(&tune, 2).contains("your changes to nearest.toml"));
    assert!(site.read("t/nearest.toml").ends_with("# mine"));
}

#[test]
fn when_nothing_allowed_is_fair_it_shows_the_nearest_and_what_else_to_try() {
    let site = virginia();
    let tune = format!("tune v.toml --vary {FIGURES}=118..122:2 --tolerance 0.02 --commander random --campaigns 2000");
    let said = site.run(&format!("{tune} --out t"));
    assert!(
        said.contains(&format!("Nothing allowed is fair. The best found is to change {FIGURES} from 120 to 122")),
        "{said}"
    );
    assert!(said.contains("sides.union.shift=2 helps Union"), "{said}");
    assert!(!said.contains("Answer 2"), "118 figures is worse than as written, and so no answer: {said}");
    assert!(site.path("t/nearest.toml").exists() && !site.path("t/tuned.toml").exists());
}

#[test]
fn a_requirement_is_kept_or_said_to_be_missed() {
    let site = virginia();
    let tune =
        "tune v.toml --vary sides.union.shift=2..4 --target 0.68 --within 0.03 --commander random --campaigns 3000";
    site.run(&format!("{tune} --require battles=4.5.. --out t"));
    let best = row(&site.rows("t/tune.csv"), &[("answer", "1")]);
    assert_eq!([&best["changes"], &best["result"]], ["sides.union.shift=2", "on_target"]);
    assert!(
        site.run(&format!("{tune} --require battles=9.. --out u")).contains("Nothing allowed meets the requirements")
    );
}

#[test]
fn a_total_that_the_scenario_does_not_keep_is_pointed_out() {
    let (site, [phonies, generals]) = (Site::new(), ["sides.blue.phonies", "sides.blue.generals"]);
    let tune = format!(
        "tune standard --vary {phonies}=5..7 --vary {generals}=1..3 --commander random --quick --campaigns 200"
    );
    let warned =
        [8, 9].map(|sum| site.run(&format!("{tune} --total {phonies}+{generals}={sum}")).contains("does not keep"));
    assert_eq!(warned, [false, true]);
}

#[test]
fn a_scenario_that_is_on_target_as_written_is_left_alone() {
    let said = Site::new().run("tune standard --vary sides.blue.phonies=2..10 --commander random --campaigns 40000");
    assert!(said.contains("Change nothing: it is already on target.") && !said.contains("Answer 2"), "{said}");
}

#[test]
fn whole_values_of_a_fractional_range_are_tried_and_a_list_with_none_is_refused() {
    let (site, [blue, red]) = (Site::new(), ["blue", "red"].map(|side| format!("sides.{side}.forces.line.figures")));
    let tune = format!("tune standard --commander spread --campaigns 2000 --within 0.03 --set {red}=150 --vary {blue}");
    assert!(site.run(&format!("{tune}=100..200:12.5")).contains("from 100 to 150"));
    assert!(site.fail(&format!("{tune}=120.5,150.5"), 2).contains("none of the changes is legal"));
}

#[test]
fn the_nearest_to_a_requirement_is_the_one_that_misses_it_by_least() {
    let tune = "tune standard --commander random --campaigns 300 --vary victory.target=4,9,14 --require turns=..1";
    assert!(Site::new().run(tune).contains(" to 4."));
}

#[test]
fn fairness_that_comes_from_draws_is_pointed_out() {
    let site = Site::new();
    let options = "standard --commander spread --campaigns 2000 --set victory.target=100 \
                   --set sides.blue.forces.line.figures=130 --vary victory.margin=3,70";
    for command in ["tune", "sweep"] {
        assert!(site.run(&format!("{command} {options}")).contains("no one winner"), "{command}");
    }
}

#[test]
fn the_scenario_as_written_has_one_score_even_where_it_is_the_answer() {
    let site = virginia();
    site.run(&format!("tune v.toml --vary {FIGURES}=40,120 --commander random --campaigns 300 --within 0.001 --out t"));
    let rows = site.rows("t/tune.csv");
    let scores = rows.iter().filter(|row| row["metric"] == "score" && row["side"] == "union");
    let scores: Vec<_> = scores.map(|row| row.number("value")).collect();
    assert!(matches!(scores[..], [before, answer] if before == answer), "{scores:?}");
}

#[test]
fn a_fair_change_that_only_a_requirement_rules_out_is_named() {
    let options = "--set sides.red.forces.line.figures=130 --commander random --campaigns 2000 --within 0.03";
    let vary = "--vary sides.blue.forces.line.figures=110,130 --require battles=..1";
    let said = Site::new().run(&format!("tune standard {options} {vary}"));
    assert!(said.contains("in the search, sides.blue.forces.line.figures=130 scored"), "{said}");
}

#[test]
fn trying_all_that_a_total_allows_is_trying_everything() {
    let vary = "--vary sides.blue.phonies=0..60 --vary sides.blue.generals=0..30";
    let said = Site::new().run(&format!(
        "tune standard --set sides.red.forces.line.count=24 {vary} --total sides.blue.phonies+sides.blue.generals=8 \
         --require battles=1.. --commander random --campaigns 300"
    ));
    assert!(said.contains("Nothing allowed") && !said.contains("did not try"), "{said}");
}

#[test]
fn a_search_that_gives_up_speaks_only_of_what_it_tried() {
    let said = Site::new().run(
        "tune standard --set sides.red.forces.line.figures=900 --vary sides.blue.forces.line.figures=1..200 \
         --commander spread --campaigns 100",
    );
    assert!(said.contains("Nothing tried is fair"), "{said}");
}
