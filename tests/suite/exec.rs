//! Outside programs as commanders.

use crate::support::Site;

const EXAMPLE: &str = include_str!("../../examples/bot.py");

fn with_bot(source: &str) -> Site {
    let site = Site::new();
    site.write("my bots/bot.py", source);
    site
}

fn playing(options: &str) -> String {
    format!(r#"--commander "exec:{options}command=python3 -S 'my bots/bot.py'""#)
}

#[test]
fn the_example_plays_every_built_in_scenario() {
    let site = with_bot(EXAMPLE);
    for name in sandtable::Scenario::built_in_names() {
        site.run(&format!("run {name} {} --campaigns 1 --threads 1 --out {name}", playing("")));
        assert_eq!(site.rows(&format!("{name}/summary.csv"))[0]["n"], "1");
    }
}

#[test]
fn the_example_beats_random_and_gives_the_same_report_on_any_threads() {
    let site = with_bot(EXAMPLE);
    for threads in [1, 3] {
        let seats = format!("{} --commander red=random", playing(""));
        site.run(&format!("run standard {seats} --campaigns 20 --threads {threads} --out {threads}"));
    }
    site.assert_same("1", "3");
    assert!(site.rows("1/summary.csv")[0].number("value") > 0.8);
}

#[test]
fn a_crash_silence_or_nonsense_ends_the_run_with_its_cause() {
    let greeting = "import sys, time\ninput()\nprint('{\"protocol\": 1}', flush=True)\n";
    for (then, timeout, cause) in [
        ("input()\nsys.exit('out of ideas')", 60.0, "was sent `deploy` on turn 1 and ended (exit status: 1)"),
        ("input()\nsys.exit('out of ideas')", 60.0, "out of ideas"),
        ("time.sleep(600)", 0.5, "gave no answer in 0.5 s"),
        ("input()\nprint('thinking...', flush=True)\nsys.stdin.read()", 60.0, "It wrote: thinking..."),
        ("input()\nsys.stdout.buffer.write(b'{\\xff\\n')", 60.0, "gave an illegal answer to `deploy`"),
        ("input()\nwhile True: print('x' * 9999, end='')", 60.0, "a line of over 1 MiB"),
    ] {
        let site = with_bot(&format!("{greeting}{then}"));
        let seats = format!("{} --commander red=random", playing(&format!("timeout={timeout},")));
        let error = site.fail(&format!("run standard {seats} --threads 1 --out a"), 1);
        assert!(error.contains(cause) && error.contains("playing blue"), "{error}");
        assert!(!site.path("a/summary.csv").exists());
    }
    let error = Site::new().fail("run standard --commander exec:command=./no-such-bot", 1);
    assert!(error.contains("`./no-such-bot` can't be started"), "{error}");
}

#[test]
fn no_file_can_start_a_program() {
    let site = with_bot(&EXAMPLE.replace("    main()", "    open('started', 'w')\n    main()"));
    let bot = playing("").replace("--commander", "");
    site.run(&format!("run standard --commander {bot} --campaigns 1 --out run"));
    site.run(&format!("arena standard --entrant random --entrant {bot} --campaigns 1 --out arena"));
    for shard in [1, 2] {
        site.run(&format!("run standard --commander {bot} --campaigns 2 --shard {shard}/2 --out shard{shard}"));
    }
    std::fs::remove_file(site.path("started")).unwrap();

    for repeat in ["run run", "run run/run.json", "replay run --campaign 1", "arena arena", "run shard1"] {
        let error = site.fail(repeat, 2);
        assert!(error.contains("only the command line"), "{repeat}: {error}");
    }
    site.run("merge shard1 shard2 --out merged");
    let scenario = "format = 1\nname = 'Trap'\ncommander = \"exec:command=python3 'my bots/bot.py'\"";
    site.write("trap.toml", scenario);
    site.fail("run trap.toml", 2);
    assert!(!site.path("started").exists());

    site.run(&format!("run run --commander {bot} --out again"));
    assert!(site.path("started").exists());
}

#[test]
fn a_forecast_keeps_its_bot_running_from_one_guess_at_a_secret_army_to_the_next() {
    let site = with_bot(&format!("open('starts', 'a').write('.')\n{EXAMPLE}"));
    site.write(
        "raid.toml",
        "format = 1
        name = 'Raid'
        matrix = { turns = 1, columns = ['Road'] }
        sides.blue.forces.line.figures = 100
        sides.red = { secret_army = true, forces.line.figures = 100 }",
    );
    let scenario = "raid.toml --commander steady";
    site.write("now.toml", site.run(&format!("replay {scenario} --position-at 1 --side blue")));
    let bot = playing("").replace("exec:", "red=exec:");
    site.run(&format!("forecast {scenario} {bot} --position now.toml --campaigns 64 --threads 1"));
    // Once for each stage of the work. A start for each guess would make about 30.
    assert!(site.read("starts").len() < 8, "{}", site.read("starts"));
}

#[cfg(unix)]
#[test]
fn a_silent_bot_is_ended_along_with_the_script_that_started_it() {
    let site = Site::new();
    // A survivor would hold standard error open, and so be waited for.
    for script in ["& wait", "&", ">/dev/null &"].map(|ending| format!("(sleep 20; touch survived) {ending}\n")) {
        site.write("wrapper.sh", &script);
        site.fail("run standard --commander 'exec:timeout=0.5,command=sh wrapper.sh' --campaigns 1 --threads 1", 1);
        assert!(!site.path("survived").exists(), "{script}");
    }
}
