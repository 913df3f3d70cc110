//! `new`, `check`, `list` and `schema`, and what every command makes of a scenario file.

use crate::support::Site;

const SMALL: &str = "format = 1
name = \"Liège\"
[matrix]
turns = 4
columns = [\"West\", \"East\"]
[sides.blue]
phonies = 2
forces.line = { count = 4, figures = 100, quality = 1.25 }
[sides.red]
phonies = 2
forces.line = { count = 4, figures = 100 }
";

const BRIEFLY: &str = "--commander random --campaigns 50";

#[test]
fn a_new_file_keeps_its_comments_and_plays_as_its_original_does() {
    let site = Site::new();
    site.run("new my-war.toml --from virginia --set sides.union.shift=4");
    let text = site.read("my-war.toml");
    assert!(text.contains("name = \"My war\"") && text.contains("shift = 4   # the lines"), "{text}");
    assert!(site.run("check my-war.toml --strict").contains("shift 4 lines"));
    site.run(&format!("run my-war.toml {BRIEFLY} --out mine"));
    site.run(&format!("run virginia --set sides.union.shift=4 {BRIEFLY} --out original"));
    assert_eq!(site.read("mine/summary.csv"), site.read("original/summary.csv"));
    assert_eq!(site.run("new"), include_str!("../../scenarios/standard.toml"));
}

#[test]
fn new_overwrites_nothing_and_writes_no_faulty_file() {
    let site = Site::new();
    site.write("mine.toml", "my work");
    assert!(site.fail("new mine.toml", 2).contains("is there already"));
    assert_eq!(site.read("mine.toml"), "my work");
    assert!(site.fail("new other.toml --from virgina", 2).contains("did you mean `virginia`?"));
    assert!(site.fail("new other.toml --set matrix.turns=0", 2).contains("matrix.turns"));
    assert!(!site.path("other.toml").exists());
}

#[test]
fn a_smell_is_a_warning_with_its_line_unless_the_check_is_strict() {
    let site = Site::new();
    site.write("war.toml", format!("{SMALL}[victory]\ntarget = 99"));
    assert!(
        site.run("check war.toml").contains("warning: war.toml, line 13: victory.target: 99 points can't be reached")
    );
    site.fail("check war.toml --strict", 2);
}

#[test]
fn all_that_is_listed_can_be_used() {
    let site = Site::new();
    let names = |shelf: &str| -> Vec<String> {
        let listing = site.run(&format!("list {shelf}"));
        assert!(site.run("list").contains(listing.split_once("\n\n").unwrap().1));
        listing.lines().skip(4).map(|row| row.split_whitespace().next().unwrap().into()).collect()
    };
    let (scenarios, models) = (names("scenarios"), names("models"));
    assert_eq!(scenarios.len(), std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap().count());
    for name in scenarios {
        assert!(site.run(&format!("check {name} --strict")).contains("ready to run"));
    }
    assert!(models.contains(&"odds".into()) && names("commanders").contains(&"steady".into()));
}

#[test]
fn the_schema_is_the_one_in_the_docs() {
    assert!(Site::new().run("schema").lines().eq(include_str!("../../docs/scenario.schema.json").lines()));
}

#[test]
fn check_and_run_refuse_in_the_same_words_with_the_cause() {
    let site = Site::new();
    let columns = format!("{:?}", ('a'..='m').map(String::from).collect::<Vec<_>>());
    let more = |lines: &str| format!("{SMALL}{lines}");
    for (text, cause) in [
        (
            more(
                "nations.n.columns = ['East']\nforces.a = { count = 3, figures = 9, nation = 'n' }\nlimits.a = { column = 'East', most = 2 }",
            ),
            "line 14: sides.red.limits.a: allows at most 2 combat counters in East, but 3 may start nowhere else",
        ),
        (
            more("limits.a = { column = 1, least = 3 }\nlimits.b = { column = 2, least = 2 }"),
            "no set-up meets this limit",
        ),
        (more("forces.a = { figures = 9, naval = true }"), "fleets need a shared or water column"),
        (more("[rules.water]\ncolumns = [1, 2]"), "troops need a land column"),
        (SMALL.replace("turns = 4", "turns = 61"), "from 1 to 60"),
        (SMALL.replace("[\"West\", \"East\"]", &columns), "the limit is 12"),
        (more("generals = 123"), "has 129 counters"),
        (more("forces.a = { count = 4000000000, figures = 9 }"), "from 0 to 128"),
        (more("forces.a.figures = 1000001"), "from 1 to 1000000"),
        (more(&"# padding\n".repeat(880_000)), "larger than 8 MiB"),
        (SMALL.replace("format = 1", "format = 2"), "install a newer sandtable"),
    ] {
        site.write("war.toml", text);
        let refusal = site.fail("check war.toml", 2);
        assert!(refusal.contains("war.toml") && refusal.contains(cause), "{refusal}");
        assert_eq!(site.fail("run war.toml", 2), refusal);
    }
    assert!(!site.path("reports").exists());
}

#[test]
fn degenerate_and_extreme_scenarios_finish() {
    let site = Site::new();
    site.write("war.toml", SMALL);
    let lone = |force: &str| format!("--set 'sides.blue={{forces.a={force}}}' --set 'sides.red={{forces.a={force}}}'");
    let widest = format!("--set 'matrix.columns={:?}'", ('a'..='l').map(String::from).collect::<Vec<_>>());
    for changes in [
        "--set matrix.turns=1".into(),
        "--set 'matrix.columns=[\"Only\"]'".into(),
        format!("--set matrix.turns=1 --set 'matrix.columns=[\"Only\"]' {}", lone("{figures=1}")),
        lone("{figures=1}"),
        lone("{kind=\"phony\"}") + " --set rules.phonies_score=false --set rules.events=true",
        lone("{figures=9,arrives=4}") + " --set sides.red.shift=60 --set rules.recovery=0",
        format!(
            "--set matrix.turns=60 {widest} --set rules.pursuit=true {}",
            lone("{count=128,figures=1000000,pursuers=500000}")
        ),
    ] {
        // Describing what a trained commander has learnt takes many seconds on the largest matrix.
        let trained = (!changes.contains("turns=60")).then_some("trained:budget=4,trainings=2");
        for commander in ["random", "spread", "mass", "steady"].into_iter().chain(trained) {
            site.run(&format!("run war.toml {changes} --commander {commander} --campaigns 4 --out done"));
            let rows = site.rows("done/summary.csv");
            assert_eq!(rows[0].number("value") + rows[1].number("value"), 1.0, "{changes} {commander}");
        }
        assert!(site.run(&format!("replay war.toml {changes} --commander random")).contains("Final score"));
    }
}

#[test]
fn a_file_as_editors_save_it_is_understood_as_the_clean_one_is() {
    let site = Site::new();
    site.write("war.toml", SMALL);
    let clean = site.run("check war.toml");
    let windows = SMALL.replace('\n', "\r\n");
    for saved in [
        format!("\u{feff}{windows}").into_bytes(),
        format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.chars().map(|letter| u8::try_from(letter).unwrap()).collect(),
        SMALL.replace("\"West\"", "“West”").replace("1.25", "1,25").replace("[matrix]", "[Matrix]").into_bytes(),
    ] {
        site.write("war.toml", saved);
        assert_eq!(site.run("check war.toml"), clean);
    }
    site.write("war.toml", b"{\\rtf1 format = 1}");
    assert!(site.fail("check war.toml", 2).contains("save it as plain text"));
}

#[test]
fn a_name_that_may_be_in_either_of_two_code_pages_gets_a_warning() {
    let site = Site::new();
    site.write("war.toml", SMALL);
    assert_eq!(site.fail("check war.toml", 0), "");
    let czech = b"format = 1\nname = '\xc8echy'\nmatrix = { turns = 1, columns = ['A'] }
        sides.a.forces.x.figures = 9\nsides.b.forces.x.figures = 9";
    site.write("war.toml", czech);
    let warning = site.fail("check war.toml", 0);
    assert!(["Èechy", "Čechy", "as UTF-8"].iter().all(|part| warning.contains(part)), "{warning}");
}

#[test]
fn a_target_among_many_sides_gets_a_warning() {
    assert!(Site::new().run("check italian-wars --set victory.target=3").contains("the most points win"));
}

#[test]
fn a_force_that_a_path_makes_up_is_warned_of() {
    let site = Site::new();
    let warnings = |change: &str| site.fail(&format!("check standard --set {change} --set matrix.turns=0"), 2);
    assert!(
        warnings("sides.red.forces.horse.figures=80")
            .contains("there is no force `horse` in the file, so this adds one")
    );
    assert!(!warnings("sides.red.forces.horse={figures=80}").contains("adds one"));

    let (adding, warning) = ("sides.red.forces.horse.figures=80", "so this adds one");
    assert!(site.fail(&format!("compare standard --change {adding} --change matrix.turns=0"), 2).contains(warning));
    site.run("check standard --strict --set sides.red.forces.horse={figures=80}");
    assert!(site.fail(&format!("check standard --strict --set {adding}"), 2).contains(warning));
}

#[test]
fn a_new_file_inside_a_file_is_bad_input_and_a_spreadsheets_lock_is_no_strangers_file() {
    let site = Site::new();
    let run = "run standard --commander random --campaigns 1 --out";
    site.run(&format!("{run} o"));
    site.write("o/~$summary.csv", "");
    site.run(&format!("{run} o"));
    site.fail("new o/summary.csv/x.toml", 2);
}
