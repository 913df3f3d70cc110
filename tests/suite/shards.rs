//! `--shard` and `merge`.

use crate::support::{Site, words};
use std::path::Path;

const RUN: &str = "run virginia --commander random --campaigns 1001 --each";

fn shard(site: &Site, command: &str, count: usize) -> String {
    for number in 1..=count {
        site.run(&format!("{command} --shard {number}/{count} --out part-{number}"));
    }
    (1..=count).rev().map(|number| format!(" part-{number}")).collect()
}

#[test]
fn merged_shards_are_the_whole_run() {
    let trained = "run standard --commander trained:budget=100,trainings=4 --campaigns 101";
    let fewer_campaigns_than_shards = "run italian-wars --commander steady --campaigns 2 --each --csv semicolon";
    let compare =
        "compare standard --change sides.red.shift=3 --commander trained:budget=100,trainings=2 --campaigns 50";
    // The target equals its default, which would follow the turns.
    let sweep = "sweep standard --set victory.target=16 --vary matrix.turns=10,14 --commander random --campaigns 50";
    for (command, count) in
        [(RUN, 3), (trained, 2), (trained, 3), (fewer_campaigns_than_shards, 3), (compare, 2), (sweep, 2)]
    {
        let site = Site::new();
        let said = site.run(&format!("{command} --out whole"));
        assert_eq!(site.run(&format!("merge {} --out merged", shard(&site, command, count))), said);
        site.assert_same("whole", "merged");
    }
}

#[test]
fn merging_trains_and_plays_nothing() {
    let site = Site::new();
    let parts = shard(&site, "run standard --commander trained:budget=100,trainings=2 --campaigns 50", 2);
    assert!(site.command(&format!("merge {parts}")).env("SANDTABLE_CACHE", "cache").output().unwrap().status.success());
    assert!(!site.path("cache").exists());
}

#[test]
fn wrong_shards_are_refused_by_name() {
    let site = Site::new();
    shard(&site, RUN, 3);
    site.run(&format!("{RUN} --shard 2/3 --out twin"));
    site.run(&format!("{RUN} --shard 3/3 --seed 2 --out reseeded"));
    site.run(&format!("{RUN} --shard 3/3 --set sides.union.shift=1 --out changed"));
    site.run(&format!("{RUN} --shard 3/4 --out quarter"));
    site.run(&format!("{RUN} --out whole"));
    for (folder, file) in [("counts", "shard.txt"), ("list", "campaigns.csv")] {
        site.run(&format!("{RUN} --shard 3/3 --out {folder}"));
        site.write(&format!("{folder}/{file}"), site.read(&format!("{folder}/{file}")).replacen(",1", ",2", 1));
    }
    site.run(&format!("{RUN} --shard 1/3 --out renamed"));
    site.write("renamed/run.json", site.read("renamed/run.json").replace("1/3", "3/3"));
    for (third, complaint) in [
        ("renamed", "renamed is damaged: its run.json"),
        ("", "shard 3/3 is missing"),
        ("part-3 twin", "shard 2/3 is repeated, in part-2 and twin"),
        ("reseeded", "reseeded does not match part-1: they differ in seed"),
        ("changed", "they differ in scenario"),
        ("quarter", "they differ in number of shards"),
        ("whole", "whole is not a shard"),
        ("counts", "counts is damaged: its shard.txt"),
        ("list", "list is damaged: its campaigns.csv"),
        ("lost", "lost does not exist"),
        ("part-3 --out part-1", "would replace part-1"),
    ] {
        let said = site.fail(&format!("merge part-1 part-2 {third}"), 2);
        assert!(said.contains(complaint), "{said}");
    }
    site.run("merge part-1 part-2 part-3");
}

#[test]
fn a_finished_shard_is_kept_only_while_the_files_that_it_read_stay_the_same() {
    let site = Site::new();
    let train =
        |seed| site.run(&format!("train standard --budget 10 --trainings 2 --campaigns 10 --seed {seed} --out p"));
    let compare = "compare standard other.toml --commander trained:file=p/policy.json,budget=10 --campaigns 50";
    let is_kept = || {
        let output = site.command(&format!("{compare} --shard 1/1 --resume --out part")).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap().contains("already finished")
    };
    train(1);
    site.run("new other.toml --set sides.red.shift=3");
    assert_eq!([is_kept(), is_kept()], [false, true]);
    site.write("other.toml", site.read("other.toml").replace("shift = 3", "shift = 1"));
    assert_eq!([is_kept(), is_kept()], [false, true]);
    train(2);
    assert_eq!([is_kept(), is_kept()], [false, true]);
    site.run("merge part --out merged");
    site.run(&format!("{compare} --out whole"));
    site.assert_same("whole", "merged");
}

#[test]
fn the_gnu_parallel_recipe_gives_the_whole_run() {
    let site = Site::new();
    let command = format!(
        "{RUN} --set 'sides.union.forces.guard={{ figures = 50 }}' --note 'a b; $c {{}} {{#}} {{=1=}}' --quiet"
    );
    site.run(&format!("{command} --out whole"));
    let ours = Path::new(env!("CARGO_BIN_EXE_sandtable")).parent().unwrap();
    let path = format!("{}:{}", ours.display(), std::env::var("PATH").unwrap());
    let mut recipe = site.program(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/shard-with-parallel"));
    recipe.args(["3", "my report"]).args(words(&command)).env("PATH", path).env("PARALLEL_HOME", site.path(""));
    let output = recipe.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    site.assert_same("whole", "my report");
}
