//! Ctrl-C, killing, `--resume`, and disks that take no more.
#![cfg(unix)]

use crate::support::{Site, words};
use std::fs::{self, DirEntry};
use std::io::{BufRead, BufReader};
use std::process::{Output, Stdio};
use std::time::Duration;

const RUN: &str = "run standard --commander random --each --threads 2";

/// Sends a signal once the list of campaigns has grown to so many bytes, unless the command ends first.
fn stop(site: &Site, arguments: &str, folder: &str, bytes: u64, signal: &str) -> Output {
    let is_long = |list: DirEntry| list.metadata().is_ok_and(|list| list.len() >= bytes);
    stop_when(site, arguments, signal, || in_checkpoint(site, folder, "scratch").any(is_long))
}

fn stop_when(site: &Site, arguments: &str, signal: &str, is_time: impl Fn() -> bool) -> Output {
    let mut child = site.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        if is_time() {
            site.program("bash").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
            break;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    child.wait_with_output().unwrap()
}

fn in_checkpoint(site: &Site, folder: &str, part: &str) -> impl Iterator<Item = DirEntry> {
    fs::read_dir(site.path(folder).join(".unfinished/checkpoint").join(part)).into_iter().flatten().flatten()
}

/// No file may be larger than so many kibibytes.
fn on_a_small_disk(site: &Site, arguments: &str, kibibytes: u32) -> Output {
    let limited = format!("trap '' XFSZ; ulimit -f {kibibytes}; exec \"$@\"");
    let mut shell = site.program("bash");
    shell.args(["-c", &limited, "-", env!("CARGO_BIN_EXE_sandtable")]).args(words(arguments)).output().unwrap()
}

#[test]
fn ctrl_c_leaves_a_true_report_of_what_was_finished() {
    let site = Site::new();
    let output = stop(&site, &format!("{RUN} --campaigns 1e11 --out cut"), "cut", 100_000, "INT");
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8(output.stdout).unwrap().contains("This report is partial"));
    assert!(
        site.read("cut/run.json").contains("\"partial\": true") && site.read("cut/report.html").contains("partial")
    );

    site.run(&format!("{RUN} --campaigns {} --out short", site.rows("cut/summary.csv")[0]["n"]));
    for file in ["summary.csv", "boxes.csv", "turns.csv", "campaigns.csv"] {
        assert!(site.read(&format!("cut/{file}")) == site.read(&format!("short/{file}")), "{file}");
    }
    assert!(site.fail(&format!("{RUN} --campaigns 1e11 --seed 2 --out cut --resume"), 2).contains("in its seed"));
}

#[test]
fn a_run_that_is_stopped_again_and_again_ends_as_if_it_never_was() {
    let (site, run) = (Site::new(), format!("{RUN} --precision 0.004"));
    site.run(&format!("{run} --out straight"));
    let (size, folder) = (site.read("straight/campaigns.csv").len() as u64, "reports/001-run-standard-game");
    let mut stops = 0;
    for (tenths, signal) in [(0, "KILL"), (1, "INT"), (3, "KILL"), (4, "KILL"), (6, "INT"), (8, "KILL")] {
        if stop(&site, &format!("{run} --resume"), folder, size * tenths / 10, signal).status.success() {
            break;
        }
        stops += 1;
        assert!(!site.files(folder).get("run.json").is_some_and(|it| it.contains("\"partial\": false")) || tenths == 8);
    }
    if site.path(folder).join(".unfinished/checkpoint/run.json").exists() {
        site.run(&format!("run {folder} --resume"));
    }
    assert!(stops > 0);
    site.assert_same("straight", folder);
}

#[test]
fn a_resumed_folder_reads_the_other_scenario_as_the_stopped_command_did() {
    let site = Site::new();
    site.run("new other.toml --from standard");
    let options = "--set sides.blue.forces.line.figures=130 --commander random --campaigns 200";
    site.run(&format!("compare standard other.toml {options} --out straight"));
    // With no room for a report, it stops at its checkpoint.
    let stopped = |command: &str, folder: &str| {
        let output = on_a_small_disk(&site, &format!("{command} --out {folder}"), 12);
        assert!(output.status.code() == Some(1) && site.path(folder).join(".unfinished").exists());
        site.run(&format!("compare {folder} --resume"));
        site.assert_same("straight", folder);
    };
    stopped(&format!("compare standard other.toml {options}"), "typed");
    fs::remove_file(site.path("other.toml")).unwrap();
    stopped("compare straight", "repeated");
}

#[test]
fn a_resumed_job_keeps_to_the_files_that_it_began_with() {
    let site = Site::new();
    site.run("new other.toml --from standard");
    site.write("at.toml", site.run("replay standard --commander random --campaign 1 --position-at 8"));
    site.run("train standard --commander trained:budget=200,trainings=1 --out learnt");
    site.write("policy.json", site.read("learnt/policy.json"));
    for (name, options, file) in [
        ("compare", "other.toml --set sides.blue.forces.line.figures=130 --commander random", "other.toml"),
        ("forecast", "--position at.toml --side blue --commander random", "at.toml"),
        ("run", "--commander trained:file=policy.json", "policy.json"),
    ] {
        let command = format!("{name} standard {options} --campaigns 20 --quick");
        site.run(&format!("{command} --out {name}"));
        for folder in ["edited", "moved"] {
            // It stops at its checkpoint, since the report can't be put in place.
            let in_the_way = site.path(folder).join(".unfinished/claimed");
            fs::create_dir_all(&in_the_way).unwrap();
            site.fail(&format!("{command} --out {folder}"), 1);
            fs::remove_dir(in_the_way).unwrap();
        }
        site.write(file, site.read(file).replace("100", "101") + "\n");
        let said = site.fail(&format!("{command} --out edited --resume"), 0);
        assert!(said.contains(&format!("{file} has changed")), "{said}");
        fs::remove_file(site.path(file)).unwrap();
        site.run(&format!("{name} moved --resume"));
        for folder in ["edited", "moved"] {
            site.assert_same(name, folder);
            fs::remove_dir_all(site.path(folder)).unwrap();
        }
    }
}

#[test]
fn ctrl_c_in_a_sweep_spares_an_earlier_report() {
    let (site, sweep) =
        (Site::new(), "sweep standard --commander random --out w --vary sides.blue.forces.line.figures");
    site.run(&format!("{sweep}=90,100 --campaigns 10"));
    let (earlier, has_points) = (site.read("w/sweep.csv"), || in_checkpoint(&site, "w", "journal").count() > 2);
    let output = stop_when(&site, &format!("{sweep}=1..1000 --campaigns 20k"), "INT", has_points);
    assert_eq!((output.status.code(), site.read("w/sweep.csv")), (Some(130), earlier));
}

#[test]
fn a_mistyped_command_spares_a_checkpoint_and_another_job_warns_before_it_takes_its_place() {
    let site = Site::new();
    stop(&site, &format!("{RUN} --campaigns 1e11 --out long"), "long", 100_000, "INT");
    let checkpoint =
        || ["", "/journal", "/scratch"].map(|part| site.files(&format!("long/.unfinished/checkpoint{part}")));
    let before = checkpoint();
    assert!(!before[1].is_empty());
    site.fail("sweep standard --commander random --vary sides.red.shfit=1..3 --out long", 2);
    assert!(checkpoint() == before);
    assert!(site.fail(&format!("{RUN} --campaigns 10 --quiet --out long"), 0).contains("the unfinished `run` in long"));
    assert!(!site.path("long/.unfinished").exists());
}

#[test]
fn jobs_that_are_killed_before_they_have_results_spare_a_checkpoint() {
    let (site, run) = (Site::new(), format!("{RUN} --campaigns 1e11 --out long"));
    stop(&site, &run, "long", 100_000, "INT");
    let played = || site.rows("long/summary.csv")[0].number("n");
    let before = played();
    for seed in [2, 3] {
        let endless = format!("run standard --commander trained:budget=1e9 --seed {seed} --threads 1 --out long");
        let mut child = site.command(&endless).stderr(Stdio::piped()).spawn().unwrap();
        let warning = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(warning.contains("takes the place"), "{warning}");
    }
    let listed = site.read("long/campaigns.csv").len() as u64;
    assert_eq!(stop(&site, &format!("{run} --resume"), "long", 2 * listed, "INT").status.code(), Some(130));
    assert!(played() > before);
}

#[test]
fn a_full_disk_spoils_no_earlier_report() {
    let site = Site::new();
    site.run("run standard --commander random --campaigns 10 --out a");
    let earlier = site.files("a");
    for (command, kibibytes) in [(RUN, 1), (RUN, 30), ("run standard --commander random", 16)] {
        let output = on_a_small_disk(&site, &format!("{command} --campaigns 2000 --out a"), kibibytes);
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && complaint.contains("Make room"), "{complaint}");
        assert!(site.files("a") == earlier);
    }
    site.run("run standard --commander random --campaigns 2000 --out a --resume");
    site.run("run standard --commander random --campaigns 2000 --out b");
    site.assert_same("a", "b");
}

#[test]
fn an_unwritable_folder_is_found_before_the_work() {
    let site = Site::new();
    site.write("reports", "a file in the way");
    for out in ["", "--out reports/a"] {
        assert!(site.fail(&format!("{RUN} --campaigns 1e11 {out}"), 1).contains("can't write to reports"));
    }
}

#[test]
fn a_folder_resumes_its_unfinished_work_and_not_the_report_beside_it() {
    let (site, run) = (Site::new(), format!("{RUN} --seed 2 --campaigns 60000"));
    site.run(&format!("{run} --out straight"));
    site.run(&format!("{RUN} --campaigns 10 --out both"));
    assert!(site.fail("compare both --change sides.red.shift=3 --out both --resume", 2).contains("is made from"));

    if !stop(&site, &format!("{run} --out both"), "both", 100_000, "KILL").status.success() {
        site.run("run both --resume");
    }
    site.assert_same("straight", "both");
}

#[test]
fn work_that_another_build_began_is_not_resumed_and_the_user_is_told_why() {
    let (site, folder) = (Site::new(), "reports/001-run-standard-game");
    stop(&site, &format!("{RUN} --campaigns 300k"), folder, 100_000, "KILL");
    let orders = format!("{folder}/.unfinished/checkpoint/run.json");
    site.write(&orders, site.read(&orders).replace("\"build\": \"", "\"build\": \"0"));
    assert!(site.fail(&format!("run {folder} --resume"), 2).contains("Use the build that began it"));
    assert!(
        site.fail(&format!("{RUN} --campaigns 300k --resume"), 0).contains("only the build of sandtable that began")
    );
}
