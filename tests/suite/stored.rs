//! Files that users may have kept. Those in `tests/stored` are never made again: every release must read them as they are.

use crate::support::Site;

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
    // A later method of learning is no reason to refuse a policy.
    for policy in [policy, &policy.replacen("\"learning\": 3", "\"learning\": 99", 1)] {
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
