//! Files that users may have kept. Those in `tests/stored` are never made again: every release must read them as they are.

use crate::support::Site;

/// A folder in which `kept` is `tests/stored`.
#[cfg(unix)]
fn with_stored() -> Site {
    let site = Site::new();
    std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored"), site.path("kept")).unwrap();
    site
}

/// The first side's score, and what the command said.
fn play(arguments: &str, policy: &str) -> (f64, String) {
    let site = Site::new();
    site.write("tiny.toml", include_str!("../stored/tiny.toml"));
    site.write("policy.json", policy);
    let said = site.run(&format!("run {arguments} --out played"));
    let rows = site.rows("played/summary.csv");
    (rows.iter().find(|row| row["metric"] == "score").unwrap().number("value"), said)
}

#[test]
fn a_tiny_games_policy_still_plays_its_equilibrium() {
    let policy = include_str!("../stored/tiny-policy.json");
    // Its table is blank, so that only its solution can pass.
    let solved = include_str!("../stored/solved-policy.json");
    // A later method of learning is no reason to refuse a policy.
    for policy in [policy, solved, &policy.replacen("\"learning\": 3", "\"learning\": 99", 1)] {
        let (score, said) = play("tiny.toml --commander trained:file=policy.json --campaigns 20k", policy);
        assert!((score - 0.617356).abs() < 0.01, "{score}");
        assert!(!said.contains("was made for"), "{said}");
    }
}

#[test]
fn a_full_sized_games_policy_still_beats_steady() {
    let seats = "--commander blue=trained:file=policy.json --commander red=steady";
    let (score, said) =
        play(&format!("standard {seats} --campaigns 2k"), include_str!("../stored/standard-policy.json"));
    assert!(score > 0.64, "{score}");
    assert!(!said.contains("was made for"), "{said}");
}

#[test]
fn a_policy_that_has_lost_its_network_or_is_too_new_is_refused() {
    let (site, policy) = (Site::new(), include_str!("../stored/standard-policy.json"));
    for (text, cause) in [
        (policy.replace("\"net\"", "\"nett\""), "missing field `net`"),
        (policy.replacen("\"format\": 1", "\"format\": 0", 1), "damaged"),
        ("{ \"format\": 2 }".into(), "newer sandtable"),
    ] {
        site.write("policy.json", text);
        assert!(site.fail("run standard --commander trained:file=policy.json", 2).contains(cause), "{cause}");
    }
}

#[test]
#[cfg(unix)]
fn a_report_is_repeated_with_its_own_options() {
    let site = with_stored();
    site.run("sweep kept/sweep --out again");
    site.run("sweep virginia --vary sides.union.shift=2,3 --commander steady --campaigns 50 --seed 7 --out typed");
    assert_eq!(site.rows("again/sweep.csv").len(), site.rows("typed/sweep.csv").len());
    assert!(site.read("again/run.json").contains("sides.union.shift=2,3"));
}

/// These are labelled with a version before the first. A program played them, and `merge` starts none, so it can't pass by
/// playing them again.
#[test]
#[cfg(unix)]
fn shards_of_another_version_merge() {
    let site = with_stored();
    assert!(site.fail("merge kept/shards/1 kept/shards/2 --out whole", 0).contains("made by sandtable 0.0.0"));
    let score = &site.rows("whole/summary.csv")[0];
    assert_eq!((score.number("value"), score.number("n")), (0.6, 10.0));
}

#[test]
#[cfg(unix)]
fn a_position_is_forecast() {
    let forecast = "forecast virginia --position kept/position.toml --commander steady --campaigns 20 --side union";
    assert!(with_stored().run(forecast).contains("turn 5"));
}

#[test]
#[cfg(unix)]
fn a_battle_file_opens_with_its_table_unless_it_is_too_new() {
    let site = with_stored();
    site.run("battle kept/battle/battle.toml --battles 10");
    site.write("numbered.toml", "format = 1\n[battle]\nmodel = 'odds'");
    site.run("battle numbered.toml --battles 10");
    site.write("later.toml", "format = 2\n[battle]\nmodel = 'odds'");
    assert!(site.fail("battle later.toml", 2).contains("newer sandtable"));
}
