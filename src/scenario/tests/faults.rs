//! Bad files, and what is said of them.

use super::*;

fn refusal(text: &str) -> String {
    ScenarioFile::parse(text, "war.toml").and_then(ScenarioFile::validate).unwrap_err().to_string()
}

#[test]
fn every_fault_is_listed_at_once_with_its_line_and_remedy() {
    insta::assert_snapshot!(refusal(include_str!("faulty.toml")));
}

#[test]
fn every_syntax_fault_is_listed_with_its_remedy() {
    let lines = "name = Red Army\nshift = 2 lines\nphonies = 3\nreplacements.figures = 20%\nMy notes\ngenerals = 1";
    insta::assert_snapshot!(refusal(&format!("{SMALL}{lines}")));
}

/// What is added to the small scenario, and the one fault that it must give.
const CASES: &[(&str, &str)] = &[
    ("forces.a = { figures = 1,000 }", "line 12: sides.red.forces.a.figures: must be a whole number, with no point"),
    ("forces.a = { figures = 1000001 }", "1000001 is out of range\n  write a whole number from 1 to 1000000"),
    ("forces.a = { figures = 99999999999999999999999 }", "must be a whole number"),
    ("[sides.Draw]\ncoalition = 'red'\nforces.a.figures = 1", "reports say `draw` where no side wins"),
    ("name = 'blue'", "another side is called blue too"),
    ("[terrain.fields.keep]\nfortress = 'red'\ndefender = 'blue'", "its owner always defends it"),
    ("forces.a = { count = 2 }", "line 12: sides.red.forces.a.figures: is missing"),
    ("forces.a = { figurs = 2 }", "did you mean `figures`?"),
    ("forces.a = { kind = 'phony', figures = 2 }", "has no meaning where `kind` is phony"),
    ("forces.a = { count = 123, figures = 2 }", "sides.red: has 129 counters"),
    ("generals = 121\n[rules.home_territory]\ndefender = 'red'", "has 129 counters, home phonies"),
    ("forces.a = { figures = 2, arrives = 5 }", "there is no turn `5`\n  use a number from 1 to 4"),
    ("forces.a = { figures = 2, nation = 'x' }", "there is no nation `x`\n  the file defines none"),
    ("forces.a = { figures = 2, naval = true }", "fleets need a shared or water column, and there is none"),
    (
        "forces.a = { figures = 2, column = 'West' }\n[rules.water]\ncolumns = ['West']",
        "must start in West, but troops",
    ),
    ("nations.n.columns = ['East']\nforces.a = { figures = 2, nation = 'n', column = 1 }", "where `n` may not go"),
    (
        "limits.a = { column = 'West', least = 5 }",
        "needs at least 5 combat counters in West, but only 4 may start there",
    ),
    (
        "limits.a = { column = 1, least = 3 }\nlimits.b = { column = 2, least = 3 }",
        "together with the side's other limits",
    ),
    (
        "nations.n.columns = ['East']\nforces.a = { count = 3, figures = 2, nation = 'n' }\nlimits.a = { column = 3, most = 2 }",
        "line 14: sides.red.limits.a: allows at most 2 combat counters in East, but 3 may start nowhere else",
    ),
    ("limits.a = { column = 1, least = 3, most = 2 }", "`least` is 3, more than `most`, 2"),
    ("limits.a = { column = 1, least = 1 }\nlimits.b = { column = 1, most = 3 }", "`a` already limits"),
    ("```toml", "which was copied along with the example"),
    ("rules.scouting = true", "`rules` is a key of the top level"),
    ("nations.n.column = 1", "did you mean `columns`, or `sides.NAME."),
    ("[rules]\npursuit = true\npursuit.divisor = 5", "join the two"),
    ("shift = [1 2]", "put a comma between"),
    ("shift = [1, 2]]", "check the quotes, commas and brackets"),
    ("nations.n.columns = ['West', East]", "put text in double quotes"),
    ("secret army = true", "write _ for each space"),
    ("forces.a = { figures = 2, fast = yes }", "a switch is true or false"),
    ("forces.a = { figures = 2, quality = .5 }", "plain digits"),
    ("nations.n.columns = [West, East]", "put text in double quotes"),
    ("0\t1\t-1", "`0 1 -1`\n  write each row in square brackets"),
    ("pursuit = true", "did you mean `rules.pursuit`?"),
    ("[sides.green]\nforces.a.figures = 2", "the 3 sides must start in two coalitions"),
    ("[sides.green]\nforces.a = {\ncount = 2\nfigures = 2 }", "put a comma between"),
    ("forces.late = { figures = 1, column = 1.10 }", "put a name in double quotes"),
    ("[sides.Red]\nforces.a.figures = 2", "sides.Red: is written twice"),
    ("rank = 1", "`blue` has rank 1 too"),
    ("name = \"a\\u001b[2J\"", "a control character"),
    ("[rules]\ndiplomacy = true", "diplomacy needs three or more sides"),
    ("[rules.home_territory]\nphonies = 3", "rules.home_territory.defender: is missing"),
    ("[rules]\nwater.columns = [1]\nshared_fleets.columns = ['west']", "West is in `rules.shared_fleets.columns` too"),
    ("[cards]\na = { kind = 'spy', count = 200 }\nb = { kind = 'spy', count = 51 }", "the deck has 251 cards"),
    ("[terrain]\nfields.hill = {}\npools.West = ['hil']", "there is no battlefield `hil`\n  did you mean `hill`?"),
    ("[terrain.fields.hill]\nbattle.slope = -1", "line 13: terrain.fields.hill.battle.slope:"),
    ("[[cards]]\nkind = 'spy'", "can't be a list\n  write a table with a name for each card"),
];

#[test]
fn each_fault_is_named_with_its_cause() {
    for (more, expected) in CASES {
        let said = refusal(&format!("{SMALL}{more}"));
        assert!(said.contains(expected) && said.lines().count() == 2, "{more}\ngave: {said}");
    }
}

#[test]
fn files_past_the_limits_or_from_a_newer_version_are_refused() {
    let columns = format!("{:?}", ('a'..='m').map(String::from).collect::<Vec<_>>());
    for (text, expected) in [
        (SMALL.replace("format = 1", "format = 2\nnovelty = 1"), "this file is in format 2"),
        ("# To do".into(), "war.toml: the file has no keys in it"),
        (SMALL.replace("turns = 4", "turns = 61"), "from 1 to 60"),
        (SMALL.replace(r#"["West", "St. Louis", "East"]"#, &columns), "has 13 items\n  the limit is 12"),
        (SMALL.split("[sides.red]").next().unwrap().into(), "has 1 side\n  write at least 2 sides"),
        (format!("{SMALL}#{}", " ".repeat(1 << 20)), "larger than 1 MiB"),
        (format!("{SMALL}battle.rows = [{}]", " ".repeat(8 << 20)), "larger than 8 MiB"),
    ] {
        let said = refusal(&text);
        assert!(said.contains(expected) && said.lines().count() == 2, "{said}");
    }
    assert!(refusal(&format!("a = {}", "[".repeat(100_000))).contains("line 1"));
}

#[test]
fn a_column_may_be_named_by_its_own_number_but_not_by_anothers() {
    let named = |columns| SMALL.replace(r#""West", "St. Louis", "East""#, columns);
    assert!(refusal(&named("'0', '1', '2'")).contains("column 2 is called `1`"));
    assert!(ScenarioFile::parse(&named("'1', '2', '30'"), "war.toml").unwrap().validate().is_ok());
}
