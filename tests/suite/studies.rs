//! `compare`, `sweep`, `boxes`, `rules` and `audit`, as a user runs them.

use crate::support::{Row, Site};

pub const VIRGINIA: &str = include_str!("../cases/virginia.toml");
pub const TINY_TRAINING: &str = "--commander trained:budget=200,trainings=2";

/// The Union's score in Virginia between `random` commanders. Each is from its own 600,000 campaigns of an
/// independent implementation of the rules, and has this standard error at most.
const REFERENCE_ERROR: f64 = 0.0006;
const AS_WRITTEN: f64 = 0.41397;
const BY_UNION_SHIFT: [(&str, f64); 3] = [("2", 0.67790), ("3", AS_WRITTEN), ("4", 0.21679)];
/// By turn, column and change.
const BY_MARK: [([&str; 3], f64); 5] = [
    (["1", "Shenandoah Valley", "1"], 0.41374),
    (["2", "Northern Virginia", "1"], 0.41545),
    (["2", "Northern Virginia", "-1"], 0.41303),
    (["5", "James River", "1"], 0.41076),
    (["6", "Shenandoah Valley", "-1"], 0.41719),
];

pub fn virginia() -> Site {
    let site = Site::new();
    site.write("v.toml", VIRGINIA);
    site
}

#[track_caller]
pub fn row(rows: &[Row], cells: &[(&str, &str)]) -> Row {
    let found = rows.iter().find(|row| cells.iter().all(|&(column, text)| row[column] == text));
    found.unwrap_or_else(|| panic!("no row has {cells:?}")).clone()
}

/// To within four standard errors, ours and those of so many reference runs together.
#[track_caller]
fn assert_agrees(row: &Row, column: &str, reference: f64, runs: f64) {
    let error = ((row.number("high") - row.number("low")) / 3.92).hypot(REFERENCE_ERROR * runs.sqrt());
    assert!((row.number(column) - reference).abs() < 4.0 * error, "{row:?} against {reference}");
}

#[test]
fn compare_sweep_and_boxes_agree_with_separate_reference_runs() {
    let (site, score) = (virginia(), [("metric", "score"), ("side", "union")]);
    let said = site.run("compare v.toml --change sides.union.shift=2 --commander random --campaigns 20000 --out c");
    assert_agrees(&row(&site.rows("c/compare.csv"), &score), "difference", BY_UNION_SHIFT[0].1 - AS_WRITTEN, 2.0);
    assert!(said.contains("The change helps Union") && said.contains("sides.union.shift from 3 to 2"), "{said}");

    site.run("sweep v.toml --vary sides.union.shift=2..4 --commander random --campaigns 20000 --out s");
    for (shift, reference) in BY_UNION_SHIFT {
        let found = row(&site.rows("s/sweep.csv"), &[("sides.union.shift", shift), score[0], score[1]]);
        assert_agrees(&found, "value", reference, 1.0);
    }
    let crossing = &site.rows("s/crossings.csv")[0];
    assert!((crossing.number("at") - 2.674).abs() < 0.05, "{crossing:?}");

    site.run("boxes v.toml --commander random --campaigns 4000 --out b");
    let values = site.rows("b/box_values.csv");
    assert_eq!(values.len(), 60);
    for ([turn, column, change], reference) in BY_MARK {
        let found = row(&values, &[("turn", turn), ("column", column), ("change", change)]);
        assert_agrees(&found, "difference", reference - AS_WRITTEN, 2.0);
    }
}

#[test]
fn a_change_that_changes_nothing_gives_exactly_0() {
    let site = virginia();
    site.write("tidied.toml", VIRGINIA.replace("shift = 2\n", "# the default\n"));
    for (change, commander) in [("--change sides.union.shift=3", "--commander random"), ("tidied.toml", TINY_TRAINING)]
    {
        let said = site.run(&format!("compare v.toml {change} {commander} --campaigns 300 --out c"));
        assert!(said.contains("Nothing changes"), "{said}");
        for row in site.rows("c/compare.csv") {
            assert_eq!(["difference", "low", "high"].map(|column| row.number(column)), [0.0; 3], "{row:?}");
        }
    }
}

#[test]
fn an_edited_file_is_compared_with_an_earlier_report_on_its_options() {
    let site = virginia();
    site.run("run v.toml --commander random --seed 7 --campaigns 500 --out first");
    site.write("v.toml", VIRGINIA.replace("[-1,  1,  0],\n  [ 0,  0, -1]", "[-1,  1,  0],\n  [ 0,  0,  0]"));
    let said = site.run("compare first v.toml --out c");
    assert!(said.contains("The effect on the balance") && said.contains("matrix.key_boxes.5.3 from -1 to 0"), "{said}");
    assert_eq!(site.rows("c/compare.csv")[0]["base"], site.rows("first/summary.csv")[0]["value"]);
}

#[test]
fn a_sweep_keeps_its_total_and_names_what_it_skips() {
    let site = virginia();
    let said = site.run(
        "sweep v.toml --vary sides.union.phonies=-1..8 --vary sides.union.generals=0..9 \
         --total sides.union.phonies+sides.union.generals=1 --commander random --campaigns 50 --out s",
    );
    let mut points: Vec<_> = site.rows("s/sweep.csv").iter().map(|row| row["sides.union.phonies"].clone()).collect();
    points.dedup();
    assert_eq!(points, ["0", "1"]);
    assert!(said.contains("sides.union.phonies=-1; sides.union.generals=2"), "{said}");
}

#[test]
fn a_study_that_makes_no_sense_is_refused_with_the_remedy() {
    let site = virginia();
    for (command, remedy) in [
        ("compare v.toml", "--change"),
        ("compare v.toml --change rules.pursuit.divisor=5", "rules.pursuit.enabled"),
        ("compare v.toml italian-wars", "sides"),
        ("sweep v.toml", "--vary"),
        ("sweep v.toml --vary rules.scouting=true,false", "scouts"),
        ("sweep v.toml --vary sides.union.shfit=1..3", "did you mean `shift`"),
        ("sweep v.toml --vary sides.union.shift=0,-1", "shift"),
        (
            "sweep v.toml --vary sides.union.forces.infantry.figures=1..9000 --vary sides.union.shift=1..4",
            "36000 points",
        ),
        ("sweep v.toml --vary sides.union.shift=1..3 --total sides.union.shift+sides.union.phonies=20", "--total"),
        ("sweep v.toml --vary sides.union.shift.1=1,3 --vary sides.union.shift=1,3", "give its --vary first"),
        ("tune v.toml --vary rules.pursuit.enabled=true,false --vary rules.pursuit=true,false", "varied twice"),
        (
            "sweep standard --vary matrix.turns=4..14 --total matrix.turns+victory.target=21",
            "moves with `matrix.turns`",
        ),
        ("boxes v.toml --set rules.key_boxes=false", "rules.key_boxes=true"),
        ("audit v.toml --model swathe", "did you mean `swath`"),
        ("tune v.toml", "--key-boxes"),
        ("tune v.toml --key-boxes plus_in=Vienna", "no column `Vienna`"),
        ("tune italian-wars --key-boxes", "two sides"),
    ] {
        let said = site.fail(command, 2);
        assert!(said.contains(remedy), "{command}: {said}");
    }
}

#[test]
fn rules_tells_never_from_no_effect_and_finds_a_pair_that_needs_each_other() {
    let site = virginia();
    // `spread` never shifts. Only a pursuit by this cavalry wipes counters out, so that they recover at the lower rate.
    let said = site.run(
        "rules v.toml --commander spread --campaigns 1000 --out r \
         --set sides.union.forces.cavalry.figures=200 --set sides.union.forces.cavalry.pursuers=200 \
         --set battle.rout_loss=0.1 --set battle.loser_loss=0.1",
    );
    assert!(said.contains("Forced march [8]: never"), "{said}");
    let rows = site.rows("r/rules.csv");
    let acted = |rule| row(&rows, &[("rule", rule), ("metric", "came_into_play")]).number("on");
    assert!(acted("interior_lines") == 0.0 && acted("pursuit") > 0.5);

    // A rule's effect is on less off, whichever is written.
    for (rule, change, sign) in [("pursuit", "rules.pursuit=true", 1.0), ("key_boxes", "rules.key_boxes=false", -1.0)] {
        site.run(&format!("compare r --change {change} --out c"));
        let turns = row(&site.rows("c/compare.csv"), &[("metric", "turns")]).number("difference");
        assert!(
            turns != 0.0 && row(&rows, &[("rule", rule), ("metric", "turns")]).number("difference") == sign * turns
        );
    }
    let pairs = site.rows("r/rule_pairs.csv");
    assert!(pairs.iter().all(|row| row["rule"] != "forced_march" || row["clear"] == "0"));
    let unrecovered = row(&pairs, &[("rule", "pursuit"), ("other", "reduced_recovery"), ("metric", "battles")]);
    let pursued = row(&rows, &[("rule", "pursuit"), ("metric", "battles")]);
    assert_eq!(unrecovered["without"], pursued["difference"]);
    assert!(
        pairs.iter().any(|row| row["rule"] == "pursuit" && row["other"] == "reduced_recovery" && row["clear"] == "1")
    );
}

#[test]
fn audit_says_what_the_verdict_depends_on() {
    let site = virginia();
    let options = "--commander random --players spread --model historical --campaigns 3000 --out a";
    let said = site.run(&format!("audit v.toml {options}"));
    let last = said.lines().rfind(|line| line.contains("verdict")).unwrap();
    assert!(last.contains("depends on who plays") && last.contains("but it favours Union with spread"), "{said}");
    assert_eq!(
        row(&site.rows("a/audit.csv"), &[("commander", "spread"), ("model", "odds")])["verdict"],
        "favours:union"
    );

    let said = site.run(&format!("audit standard {options}"));
    assert!(said.contains("The verdict holds: it is fair") && said.contains("No dominant plan"), "{said}");
    let strong = format!("audit standard --set sides.blue.forces.line.figures=900 {options}");
    let said = site.run(&format!("{strong} --set matrix.columns=A,B"));
    assert!(said.contains("blue has a dominant plan"), "{said}");
    let said = site.run(&format!("{strong} --set matrix.columns=A"));
    assert!(!said.contains("dominant") && !said.contains("Simple plans"), "{said}");
}

#[test]
fn merged_shards_of_each_study_equal_the_whole() {
    let site = virginia();
    let small = "v.toml --set rules.interior_lines=false --set rules.theatre_order=false --campaigns 41";
    for study in [
        format!("compare {small} --change sides.union.phonies=4 {TINY_TRAINING}"),
        format!("sweep {small} --vary sides.union.phonies=4,5 {TINY_TRAINING}"),
        format!("boxes {small} --commander random"),
        format!("rules {small} --commander steady"),
    ] {
        let name = study.split(' ').next().unwrap();
        site.run(&format!("{study} --threads 3 --out {name}"));
        (1..=2).for_each(|shard| drop(site.run(&format!("{study} --shard {shard}/2 --out {name}{shard}"))));
        site.run(&format!("merge {name}1 {name}2 --out {name}-merged"));
        site.assert_same(name, &format!("{name}-merged"));
    }
}

#[test]
fn a_sweep_finds_crossings_along_each_of_its_settings() {
    let site = Site::new();
    let (turns, count) = ("matrix.turns", "sides.blue.forces.line.count");
    site.run(&format!(
        "sweep standard --vary {turns}=4..6 --vary {count}=8,16 --commander spread --campaigns 300 --out s"
    ));
    let rows = site.rows("s/crossings.csv");
    assert_eq!(rows.iter().map(|row| &*row[turns]).collect::<Vec<_>>(), ["4", "5", "6"]);
    assert!(
        rows.iter().all(|row| row["path"] == count && row[count].is_empty() && (row.number("at") - 12.0).abs() < 1.0)
    );
}

#[test]
fn a_crossing_gives_a_setting_that_a_total_holds_still() {
    let site = Site::new();
    let [count, phonies, figures] =
        ["forces.line.count", "phonies", "forces.line.figures"].map(|key| format!("sides.blue.{key}"));
    site.run(&format!(
        "sweep standard --vary {figures}=50..150:50 --vary {count}=11,12 --vary {phonies}=4,5 \
         --total {count}+{phonies}=16 --commander spread --campaigns 300 --out s"
    ));
    let rows = site.rows("s/crossings.csv");
    let held = rows.iter().filter(|row| row["path"] == figures).map(|row| [&*row[&*count], &*row[&*phonies]]);
    assert_eq!(held.collect::<Vec<_>>(), [["11", "5"], ["12", "4"]]);
}

#[test]
fn settings_that_need_a_move_or_a_phony_are_not_varied_without() {
    let site = Site::new();
    let bare =
        ["blue", "red"].map(|side| format!("--set sides.{side}.phonies=0 --set sides.{side}.generals=0")).join(" ");
    for (set, vary, cause) in [
        ("--set matrix.turns=1", "sides.blue.shift=1..3", "nothing moves"),
        ("--set matrix.turns=1", "rules.recovery=0.1,0.3", "nothing moves"),
        ("--set matrix.turns=1", "rules.forced_march=true,false", "nothing moves"),
        (&bare, "rules.phonies_score=true,false", "no side has a phony"),
    ] {
        let said = site.fail(&format!("sweep standard {set} --vary {vary} --commander random"), 2);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn sides_in_another_order_are_not_taken_for_each_other() {
    let site = Site::new();
    let side = |key: &str| format!("sides.{key}.forces.line.figures = 100\n");
    for (file, [first, second]) in [("a", ["blue", "red"]), ("swapped", ["red", "blue"]), ("renamed", ["blue", "grey"])]
    {
        let head = "format = 1\nname = 'A'\nmatrix = { turns = 2, columns = ['A'] }\n";
        site.write(&format!("{file}.toml"), head.to_string() + &side(first) + &side(second));
    }
    assert!(site.fail("compare a.toml swapped.toml --commander random", 2).contains("blue and then red"));
    let stronger = "--change sides.grey.forces.line.figures=900";
    let said = site.run(&format!("compare a.toml renamed.toml {stronger} --commander spread --campaigns 2000"));
    assert!(said.contains("helps red") && said.contains("with the change it favours red"), "{said}");

    site.run("train a.toml --budget 10 --trainings 1 --campaigns 10 --out p");
    let with_policy = "--commander trained:file=p/policy.json --campaigns 10";
    assert!(site.fail(&format!("run swapped.toml {with_policy}"), 2).contains("blue and then red"));
    site.run(&format!("run renamed.toml {with_policy}"));
}

#[test]
fn an_effect_between_later_sides_leads_the_verdict() {
    let site = Site::new();
    site.write("three.toml", THREE_SIDES);
    for (command, headline) in
        [("boxes", "The strongest mark is a "), ("rules", "The rule that matters most is key boxes")]
    {
        let said = site.run(&format!("{command} three.toml --commander spread --campaigns 50 --out {command}"));
        let verdict = said.lines().find(|line| line.starts_with(headline)).unwrap_or_else(|| panic!("{said}"));
        assert!(verdict.contains("blue by") || verdict.contains("red by"), "{said}");
    }
    let values = site.rows("boxes/box_values.csv");
    let effect = |side| row(&values, &[("column", "B"), ("change", "1"), ("side", side)]).number("difference");
    assert_eq!(["idle", "blue", "red"].map(effect), [0.0, -0.5, 0.5]);
}

/// The first side can never score. The others hold a box each, and the key boxes turn a tie into a win for blue.
const THREE_SIDES: &str = "format = 1
    name = 'Three'
    matrix = { turns = 1, columns = ['A', 'B', 'C'], key_boxes = [[1, 0, -2]] }
    rules = { key_boxes_unopposed = true, diplomacy.switching = false, diplomacy.gifts = false }
    sides.idle = { coalition = 'x', forces.line = { figures = 100, column = 'C' } }
    sides.blue = { coalition = 'x', forces.line = { figures = 100, column = 'A' } }
    sides.red = { coalition = 'y', forces.line = { figures = 100, column = 'B' } }";

#[test]
fn players_named_twice_are_heard_once() {
    let (site, audit) = (Site::new(), "audit standard --commander spread --model odds --campaigns 20 --players random");
    site.run(&format!("{audit} --out once"));
    site.run(&format!("{audit} --players random --out twice"));
    assert_eq!(site.read("once/audit.csv"), site.read("twice/audit.csv"));
}

#[test]
fn an_audit_claims_no_more_than_it_has_shown() {
    let (site, others) = (Site::new(), "--players random --model lanchester");
    let said = site.run(&format!(
        "audit standard --set sides.blue.forces.line.figures=400 --commander steady {others} --campaigns 20"
    ));
    assert!(!said.contains("No dominant plan") && !said.contains("Every box matters"), "{said}");
    let said = site.run(&format!("audit italian-wars --commander spread {others} --campaigns 10000"));
    assert!(said.contains("holds in part") && said.contains("favours France with random"), "{said}");
}

#[test]
fn a_difference_lies_in_its_interval_whichever_version_is_the_longer() {
    let site = Site::new();
    for (before, after) in [(10, 1), (1, 10)] {
        let versions = format!("--set matrix.turns={before} --change matrix.turns={after}");
        site.run(&format!("compare standard {versions} --commander random --campaigns 500 --out c"));
        let turns = row(&site.rows("c/compare.csv"), &[("metric", "turns")]);
        let [low, value, high] = ["low", "difference", "high"].map(|column| turns.number(column));
        assert!(low < value && value < high && high - low < 0.5 && value.abs() > 7.0, "{turns:?}");
    }
}

#[test]
fn a_sweep_says_whose_score_crosses_even_and_how_its_points_were_learnt() {
    let site = Site::new();
    let figures = "sides.venice.forces.condottieri.figures=100,400";
    let said = site.run(&format!("sweep italian-wars --vary {figures} --commander steady --campaigns 1000"));
    assert!(said.contains("Where the score of France crosses even"), "{said}");

    let learnt = |turns| {
        let said = site.run(&format!(
            "sweep standard --vary matrix.turns={turns} --commander trained:budget=16,trainings=2 --campaigns 8"
        ));
        let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
        ["adapted to each variant", "from scratch"].map(|phrase| said.contains(phrase))
    };
    assert_eq!(["4,6", "4,10"].map(learnt), [[false, true], [true, true]]);
}

#[test]
fn every_study_warns_where_draws_make_the_scores_even() {
    let site = Site::new();
    let drawn = "standard --set matrix.turns=2 --set victory.target=40 --set victory.margin=20";
    for (command, warning) in [
        (format!("compare {drawn} --change victory.margin=1"), "That is so before the change."),
        (format!("audit {drawn} --players spread --model historical"), "no one winner"),
        (format!("boxes {drawn}"), "no one winner"),
        (format!("rules {drawn}"), "no one winner"),
    ] {
        let said = site.run(&format!("{command} --commander random --campaigns 200"));
        assert!(said.contains(warning), "{command}: {said}");
    }
}

#[test]
fn a_study_warns_of_the_armies_that_it_played_and_of_no_others() {
    let site = Site::new();
    let militia = "standard --set sides.red.forces.line.quality=0.5 --commander random --campaigns 20";
    let said = site.run(&format!("compare {militia} --change sides.red.secret_army=true"));
    assert!(said.contains("In 1 of the 2 versions played: The secret troops of red"), "{said}");
    let sweep = format!("sweep {militia} --set sides.red.secret_army=true --vary sides.red.forces.line.quality=1,1.05");
    assert!(!site.run(&sweep).contains("secret troops"));
    assert!(site.run(&format!("{sweep},0.8,0.3")).contains("This caution holds to different degrees in 2 of the 4"));
    assert!(site.run(&format!("run {militia} --set sides.blue.forces.line.figures=2")).contains("rounding may decide"));
}

#[test]
fn a_study_names_the_battle_models_that_it_played() {
    let site = Site::new();
    for (command, models) in [
        ("sweep standard --vary battle.model=lanchester,historical", "the lanchester and historical battle models"),
        ("compare standard --change battle.model=lanchester", "the odds and lanchester battle models"),
        ("audit standard --set battle.slope=1 --players random --model odds", "odds (defaults)"),
    ] {
        let said = site.run(&format!("{command} --commander random --campaigns 20"));
        assert!(said.contains(models), "{command}: {said}");
    }
}

#[test]
fn an_effect_is_called_small_only_if_its_whole_interval_is() {
    let (site, compare) = (Site::new(), "compare standard --change matrix.key_boxes.5.2=1 --commander random");
    assert!(site.run(&format!("{compare} --campaigns 10")).contains("More campaigns would tell"));
    assert!(site.run(&format!("{compare} --campaigns 2000")).contains("too small to tell"));
}

#[test]
fn a_sweep_names_no_nearest_among_points_that_tie() {
    let vary = "--vary sides.blue.forces.line.figures=3000,1000";
    let said = Site::new().run(&format!("sweep standard {vary} --commander spread --campaigns 50"));
    assert!(said.contains("No point is nearer to even than another"), "{said}");
}

#[test]
fn a_crossing_next_to_a_hopeless_score_is_given_only_as_a_range() {
    let vary = "--vary sides.blue.forces.line.figures=80,1000";
    let said = Site::new().run(&format!("sweep standard {vary} --commander steady --campaigns 200"));
    assert!(said.contains("somewhere between 80 and 1000"), "{said}");
}

#[test]
fn a_box_that_pays_allies_alike_decides_nothing_between_them() {
    let site = Site::new();
    let side = "forces.foot = { count = 1, figures = 100, column = 'A' }";
    site.write(
        "allies.toml",
        format!(
            "format = 1\nname = 'Allies'\nmatrix = {{ turns = 3, columns = ['A', 'B'] }}\nrules.diplomacy = false
            cards.prize = {{ kind = 'secret_points', count = 1, points = 1 }}
            cards.spy = {{ kind = 'spy', count = 5 }}
            [sides.ann]\n{side}\n[sides.cat]\ncoalition = 'ann'\n{side}
            [sides.bob]\nforces.foot = {{ count = 1, figures = 100, column = 'A', arrives = 3 }}"
        ),
    );
    site.run("boxes allies.toml --commander spread --campaigns 300 --out b");
    assert!(site.rows("b/deciding_boxes.csv").iter().all(|row| row.number("decides") == 0.0));
}

#[test]
fn a_war_that_often_stops_gets_a_caution() {
    let run = |cost| {
        Site::new().run(&format!(
            "run italian-wars --commander steady --campaigns 300 --set rules.diplomacy.switch_cost={cost}"
        ))
    };
    assert_eq!([0, 9].map(|cost| run(cost).contains("The war often stops")), [true, false]);
}

#[test]
fn an_audit_with_no_verdict_of_its_own_still_tells_of_hearings_that_disagree() {
    let options = "--commander steady --campaigns 2000 --tolerance 0.045 --players random --model lanchester";
    let said = Site::new().run(&format!("audit virginia {options}")).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(said.contains("depends on who plays and on the battle model: as you have it, it is neither"), "{said}");
}

#[test]
fn an_audit_heeds_a_hearing_that_rules_its_verdict_out_and_lists_every_model() {
    let site = virginia();
    let said = site.run("audit v.toml --commander spread --players random --model odds --campaigns 400 --out a");
    let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(said.contains("depends on who plays") && said.contains("fair or leans another way with random"), "{said}");
    assert!(site.rows("a/audit.csv").iter().any(|row| row["model"] == "odds (defaults)"));
}

#[test]
fn a_rule_that_nobody_could_use_says_why() {
    let said = Site::new()
        .run("rules standard --set sides.blue.shift=1 --set sides.red.shift=1 --commander random --campaigns 20");
    assert!(said.contains("never, because no counter that may force a march"), "{said}");
}
