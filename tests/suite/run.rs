//! `run`, its report folder and the history.

use crate::support::{Row, Site};
use sandtable::{Player, Scenario, Simulation};
use serde_json::Value;

const RANDOM: &str = "run virginia --commander random --campaigns 2000";
const TRAINED: &str = "run virginia --commander trained:budget=100,trainings=3 --campaigns 300";

fn total(rows: &[Row], metric: &str, side: &str) -> f64 {
    rows.iter().filter(|row| row["metric"] == metric && row["side"] == side).map(|row| row.number("value")).sum()
}

#[test]
fn reports_are_the_same_on_any_number_of_threads() {
    for command in [RANDOM, TRAINED, "run italian-wars --commander steady --precision 0.04"] {
        let site = Site::new();
        let said = [1, 2, 7, 64].map(|threads| {
            let mut run = site.command(&format!("{command} --each --threads {threads} --out {threads}"));
            let said = run.env("SANDTABLE_CACHE", "off").output().unwrap().stdout;
            site.assert_same("1", &threads.to_string());
            said
        });
        assert!(said.iter().all(|text| *text == said[0] && !text.is_empty()));
    }
}

#[test]
fn a_cold_a_warm_and_a_damaged_cache_give_the_same_report() {
    let site = Site::new();
    let run = |out: &str| {
        let output = site.command(&format!("{TRAINED} --out {out}")).env("SANDTABLE_CACHE", "cache").output().unwrap();
        site.assert_same("cold", out);
        String::from_utf8(output.stderr).unwrap().contains("must first learn")
    };
    assert!(run("cold") && !run("warm"));
    let entries = site.files("cache/trainings");
    assert_eq!(entries.len(), 3);
    let damage: [fn(&str) -> String; 3] =
        [|_| String::new(), |it| it[..it.len() / 2].into(), |it| it.replace(" 1", " 2")];
    for ((name, entry), damage) in entries.iter().zip(damage) {
        site.write(&format!("cache/trainings/{name}"), damage(entry));
    }
    assert!(run("damaged"));
    assert_eq!(site.files("cache/trainings"), entries);
}

#[test]
fn the_files_agree_with_each_other() {
    let site = Site::new();
    site.run("run standard --set victory.margin=2 --commander random --campaigns 2000 --each --out a");
    let [summary, boxes, turns, campaigns] =
        ["summary", "boxes", "turns", "campaigns"].map(|name| site.rows(&format!("a/{name}.csv")));
    let close = |one: f64, other: f64| assert!((one - other).abs() < 1e-6, "{one} against {other}");
    let mean = |column| campaigns.iter().map(|row| row.number(column)).sum::<f64>() / 2000.0;

    assert!(campaigns.iter().map(|row| row.number("campaign")).eq((1..=2000).map(f64::from)));
    close(total(&summary, "score", "blue"), mean("score_blue"));
    close(total(&summary, "losses", "red"), mean("losses_red"));
    close(total(&summary, "battle_figures", ""), mean("battle_figures") / mean("battles"));
    let draws = campaigns.iter().filter(|row| row["winner"] == "draw").count();
    close(total(&summary, "draw_rate", ""), draws as f64 / 2000.0);

    close(total(&boxes, "victory_points", "red"), total(&summary, "victory_points", "red"));
    close(total(&boxes, "battles", ""), total(&summary, "battles", ""));
    close(total(&boxes, "rout", "blue") + total(&boxes, "rout", "red"), total(&summary, "routs", ""));
    let results = boxes.iter().filter(|row| !["victory_points", "battles"].contains(&&*row["metric"]));
    close(results.map(|row| row.number("value")).sum(), 30.0);

    let last: Vec<_> = turns.iter().filter(|row| row["turn"] == "10").cloned().collect();
    close(total(&last, "victory_points", "blue"), total(&summary, "victory_points", "blue"));
    close(1.0 - total(&last, "last_turn_rate", ""), total(&summary, "early_finish_rate", ""));
    close(total(&last, "finished_rate", ""), 1.0);
}

#[test]
fn the_library_gives_the_figures_of_the_command() {
    let site = Site::new();
    site.run(&format!("{RANDOM} --commander confederate=steady --seed 9 --out a"));
    let simulation = Simulation::new(&Scenario::built_in("virginia").unwrap()).seed(9);
    let results =
        simulation.clone().built_in(Player::new(0), "random").built_in(Player::new(1), "steady").run(2000).unwrap();
    assert_eq!(results.figures().count(), site.rows("a/summary.csv").len());
    for (row, sandtable::Figure { metric, estimate, .. }) in site.rows("a/summary.csv").iter().zip(results.figures()) {
        assert!(row["metric"] == metric && (row.number("high") - estimate.high).abs() < 1e-8, "{row:?}");
    }
    assert!(simulation.run(0).is_err() && simulation.clone().built_in(Player::new(2), "random").run(1).is_err());
    assert!(simulation.built_in(Player::new(0), "exec:command=true").run(1).is_err());
}

#[test]
fn the_verdict_follows_the_whole_interval() {
    let site = Site::new();
    let said = site.run("run standard --commander random --campaigns 3000");
    assert!(
        said.contains("It is fair.") && said.contains("random commanders on both sides, and the odds battle model")
    );
    let said = site.run("run standard --commander random --campaigns 50");
    assert!(said.contains("Can't tell yet") && said.contains("--precision"), "{said}");
    assert!(
        site.run("run standard --commander random --commander RED=spread --campaigns 100")
            .to_lowercase()
            .contains("favours red")
    );
}

#[test]
fn a_side_that_never_switches_has_no_turn_for_it() {
    let site = Site::new();
    site.run("run italian-wars --commander random --campaigns 200 --each --out a");
    let campaigns = site.rows("a/campaigns.csv");
    let side = site.rows("a/summary.csv")[0]["side"].clone();
    let [times, turn] = ["times_switched", "first_switch_turn"].map(|metric| format!("{metric}_{side}"));
    assert!(campaigns.iter().any(|row| row[&times] == "0"));
    assert!(campaigns.iter().all(|row| (row[&times] == "0") == row[&turn].is_empty()));
}

#[test]
fn a_precision_is_reached_or_the_report_says_why_not() {
    let site = Site::new();
    site.run("run standard --commander random --precision 2% --out a");
    let score = &site.rows("a/summary.csv")[0];
    assert!(score.number("high") - score.number("value") <= 0.02 && score["n"] == "2250", "{score:?}");
    assert!(site.run(&format!("{RANDOM} --precision 0.001")).contains("stopped at the limit of 2,000 campaigns"));
}

#[test]
fn a_report_folder_brings_its_scenario_and_options() {
    let site = Site::new();
    site.run("new mine.toml --from peninsula");
    site.run("run mine.toml --set matrix.key_boxes.2.1=3 --commander spread --campaigns 99 --seed 5 --tolerance 0.1 --each --csv semicolon --out a");
    std::fs::remove_file(site.path("mine.toml")).unwrap();
    site.run("run a --out b");
    site.assert_same("a", "b");
    site.run("run a/run.json --seed 6 --out c");
    let [before, after] =
        ["a", "c"].map(|it| serde_json::from_str::<Value>(&site.read(&format!("{it}/run.json"))).unwrap());
    assert_eq!((&after["seed"], &after["scenario"]), (&6.into(), &before["scenario"]));
    assert!(site.read("a/campaigns.csv").starts_with("campaign;winner;") && !site.read("a/summary.csv").contains('.'));
}

#[test]
fn a_run_json_that_was_edited_wrongly_is_refused() {
    let site = Site::new();
    site.run(&format!("{TRAINED} --out a"));
    let sound = site.read("a/run.json");
    for (from, to, cause) in [
        ("\"format\": 1", "\"format\": 2", "newer sandtable"),
        ("\"trainings\": 3", "\"trainings\": 0", "`trainings` is wrong"),
        ("\"precision\": null", "\"precision\": 0", "`precision` is wrong"),
        ("\"format\": 1", "\"format\": 0", "damaged"),
        ("\"campaigns\"", "\"campains\"", "missing field `campaigns`"),
        ("\"union\": \"trained", "\"Union\": \"trained", "has none for `union`"),
        ("\"seed\": 1", "\"seed\": -1", "damaged"),
        ("\"turns\": 10", "\"turns\": 0", "matrix.turns"),
    ] {
        site.write("a/run.json", sound.replacen(from, to, 1));
        assert!(site.fail("replay a --campaign 1", 2).contains(cause), "{to}");
    }
}

#[test]
fn a_report_folder_starts_no_program() {
    let site = Site::new();
    site.run(&format!("{RANDOM} --out a"));
    site.write("a/run.json", site.read("a/run.json").replace("\"random\"", "\"exec:command=touch started\""));
    for command in ["run a", "replay a --campaign 1"] {
        assert!(site.fail(command, 2).contains("only the command line"));
    }
    assert!(!site.path("started").exists());
}

#[test]
fn the_history_says_what_changed() {
    let site = Site::new();
    site.run("run standard --commander random --campaigns 10");
    site.run("run standard --commander random --campaigns 10 --set sides.red.phonies=3 --note =slower");
    site.run("run standard --commander random --campaigns 10 --out elsewhere");
    let [first, second] = &site.rows("reports/history.csv")[..] else { panic!("two rows are due") };
    assert_eq!([&first["folder"], &second["changed"]], ["001-run-standard-game", "sides.red.phonies=3"]);
    assert_eq!([&second["since_last_run"], &second["note"]], ["sides.red.phonies from 6 to 3", "'=slower"]);
    assert_eq!(second["score"], site.rows("reports/002-run-standard-game/summary.csv")[0]["value"]);
}

#[test]
fn only_a_report_is_ever_replaced() {
    let site = Site::new();
    site.write("mine/summary.csv", "my own");
    assert!(site.fail(&format!("{RANDOM} --out mine"), 2).contains("summary.csv"));
    assert_eq!(site.read("mine/summary.csv"), "my own");

    site.run(&format!("{RANDOM} --each --out a"));
    assert!(site.fail("run a --seed 2 --out a", 2).contains("made from"));
    site.run(&format!("{RANDOM} --out a"));
    assert!(!site.path("a/campaigns.csv").exists(), "two reports never mix");
}

#[test]
fn bad_input_names_its_remedy_and_leaves_nothing_behind() {
    let site = Site::new();
    for (arguments, remedy) in [
        ("virgina", "did you mean `virginia`?"),
        ("lost.toml", "there is no file"),
        (".", "not a report's"),
        ("virginia --commander unoin=random", "did you mean `union`?"),
        ("virginia --commander stedy", "did you mean `steady`?"),
        ("virginia --commander random --commander spread", "--commander union=random"),
        ("virginia --commander trained:file=lost.json", "there is no file lost.json"),
        ("virginia --set sides.union.shfit=2", "did you mean `shift`?"),
        ("virginia --campaigns 0", "from 1"),
        ("virginia --precision 5", "such as 0.005"),
        ("virginia --threads 0", "from 1"),
        ("virginia --shard 1/2", "Give --campaigns"),
    ] {
        let complaint = site.fail(&format!("run {arguments}"), 2);
        assert!(complaint.contains(remedy), "{arguments}: {complaint}");
    }
    assert_eq!(std::fs::read_dir(site.path("reports")).map_or(0, Iterator::count), 0);
}

#[test]
fn the_pages_show_in_a_browser() {
    let site = Site::new();
    site.run(&format!("{TRAINED} --set 'sides.union.name=<b>North</b>' --out two"));
    site.run("run italian-wars --commander random --campaigns 1 --out many");
    site.run("exploit standard --commander spread --budget 100 --campaigns 100 --out exploit");
    site.run("train standard --budget 100 --trainings 2 --campaigns 100 --out train");
    site.run("bench --commander random --seconds 0.001 --out bench");
    let pages = ["two", "many", "exploit", "train", "bench"].map(|folder| site.path(folder).join("report.html"));
    let expected = ["<b>North</b> wins", "Can't tell yet", "lower bound", "policy.json holds", "Decisions/s"];
    for (shown, expected) in crate::browser::open(&pages).iter().zip(expected) {
        assert!(shown.text.contains(expected), "{}", shown.text);
    }
}

#[test]
fn settings_that_are_not_played_are_pointed_out() {
    let (site, run) = (Site::new(), "--commander random --campaigns 10 --out a");
    let said = site.fail(&format!("run standard --set rules.pursuit.divisor=5 --quiet {run}"), 0);
    assert!(said.contains("can't act") && said.contains("rules.pursuit"), "{said}");
    assert_eq!(site.fail(&format!("run standard --set rules.scouting=false --quiet {run}"), 0), "");
    site.run("new horse.toml --set sides.blue.forces.line.pursuers=50");
    for command in ["run horse.toml", "compare standard horse.toml", "sweep horse.toml --vary sides.red.phonies=1,2"] {
        let said = site.run(&format!("{command} --quiet {run}"));
        assert!([said, site.read("a/report.html")].iter().all(|text| text.contains("not play: pursuit")), "{command}");
    }
    for command in ["run horse.toml --set rules.pursuit=true", "sweep horse.toml --vary rules.pursuit=false,true"] {
        assert!(!site.run(&format!("{command} {run}")).contains("not play:"), "{command}");
    }
}

#[test]
fn a_report_folder_that_hides_a_built_in_scenario_says_so() {
    let site = Site::new();
    site.run("run standard --commander random --campaigns 10 --out virginia");
    assert!(site.fail("run virginia --quiet --out a", 0).contains("not the built-in scenario"));
    assert_eq!(site.fail("run ./virginia --quiet --out a", 0), "");
}

#[test]
fn a_shared_box_has_a_chance_of_battle_on_land_and_another_at_sea() {
    let site = Site::new();
    site.write(
        "coast.toml",
        "format = 1
        name = 'Coast'
        matrix = { turns = 1, columns = ['Shore'] }
        rules.shared_fleets.columns = ['Shore']
        victory.check = 'turn'
        sides.blue.forces = { army.figures = 100, fleet = { figures = 100, naval = true } }
        sides.red.forces = { army.figures = 100, fleet = { figures = 100, naval = true } }",
    );
    assert!(site.run("run coast.toml --commander spread --campaigns 10 --out a").contains(" 100%/100%"));
}

#[test]
fn a_campaign_that_nobody_can_win_is_not_called_fair_without_a_word() {
    let site = Site::new();
    let warned = ["--set victory.target=999 --set victory.margin=999", ""].map(|changes| {
        site.run(&format!("run standard --commander random --campaigns 500 {changes}")).contains("no one winner")
    });
    assert_eq!(warned, [true, false]);
}
