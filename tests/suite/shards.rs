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
    // With 4 turns it has two faults, and the same one must be named.
    let sweep = "sweep late.toml --set victory.target=16 --vary matrix.turns=4,10,14 --commander random --campaigns 50";
    let late = "format = 1\nname = 'Late'\nmatrix = { turns = 10, columns = ['A', 'B', 'C'] }\n\
        [sides.blue]\nreplacements = { figures = 9, from = 6 }\nforces.a = { figures = 50, arrives = 6 }\n\
        [sides.red]\nforces.a.figures = 50";
    for (command, count) in
        [(RUN, 3), (trained, 2), (trained, 3), (fewer_campaigns_than_shards, 3), (compare, 2), (sweep, 2)]
    {
        let site = Site::new();
        site.write("late.toml", late);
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

/// Runs a script, with sandtable and the site's own programs on the path.
fn recipe(site: &Site, script: &str, arguments: &str) -> std::process::Output {
    let ours = Path::new(env!("CARGO_BIN_EXE_sandtable")).parent().unwrap();
    let path = format!("{}:{}:{}", site.path("").display(), ours.display(), std::env::var("PATH").unwrap());
    let mut recipe = site.program(&format!("{}/scripts/{script}", env!("CARGO_MANIFEST_DIR")));
    recipe.args(words(arguments)).env("PATH", path).env("PARALLEL_HOME", site.path("")).output().unwrap()
}

#[test]
fn the_gnu_parallel_recipe_gives_the_whole_run() {
    let site = Site::new();
    let command = format!(
        "{RUN} --set 'sides.union.forces.guard={{ figures = 50 }}' --note 'a b; $c {{}} {{#}} {{=1=}}' --quiet"
    );
    site.run(&format!("{command} --out whole"));
    let output = recipe(&site, "shard-with-parallel", &format!("3 'my report' {command}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    site.assert_same("whole", "my report");
}

/// Runs each job at once, and both tasks of an array.
const SBATCH: &str = r#"#!/usr/bin/env bash
job=$(cat) tasks=1
while [[ $1 != /dev/stdin ]]; do [[ $1 == --array ]] && tasks=2; shift; done
for task in $(seq $tasks); do SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=1 bash -c "$job" "$@" >&2; done
echo 1
"#;

#[test]
fn the_slurm_recipe_never_merges_the_shards_of_an_earlier_job() {
    let site = Site::new();
    site.write("sbatch", SBATCH);
    assert!(site.program("chmod").args(["+x", "sbatch"]).status().unwrap().success());
    recipe(&site, "shard-with-slurm", &format!("2 whole {RUN}"));
    std::fs::rename(site.path("whole"), site.path("merged")).unwrap();
    let failed = recipe(&site, "shard-with-slurm", &format!("2 whole {RUN} --set sides.union.phonys=1"));
    assert!(String::from_utf8_lossy(&failed.stderr).contains("whole-shards/2 did not finish"));
    assert!(site.path("merged/report.html").exists() && !site.path("whole").exists());
}
