//! An optional rule that is switched off leaves no trace in the reports, and one that is on changes play.

use crate::support::Site;

const BASE: &str = "format = 1
name = 'Base'
matrix = { turns = 6, columns = ['West', 'Center', 'East'] }
sides.blue = { generals = 1, phonies = 3, forces = { line = { count = 6, figures = 60 }, horse = { count = 2, figures = 40 } } }
sides.red = { generals = 1, phonies = 3, forces = { line = { count = 6, figures = 60 }, few = { count = 3, figures = 1 } } }
";

const FLEETS: &str =
    "sides.blue.forces.fleet={count=4,figures=50,naval=true} sides.red.forces.fleet={count=4,figures=50,naval=true}";
const HILLS: &str = "terrain.fields.hills={favour={red=1.5}} terrain.pools.Center=[\"hills\"]";

type Words = &'static [&'static str];

/// A rule's switch; what it needs besides; its own data; and the rows that it must fill in `summary.csv`.
const RULES: &[(&str, Words, Words, Words)] = &[
    ("secret_armies", &[], &["sides.red.secret_army=true"], &[]),
    ("general_losses", &[], &["battle.general_risk=0.3"], &["generals_lost"]),
    ("key_boxes", &[], &["matrix.key_boxes.1=[1,2,-1] rules.key_boxes_unopposed=true"], &["key_box_awards"]),
    (
        "limits",
        &[],
        &["sides.red.limits.a={column=2,most=2} sides.blue.limits.a={column=1,least=2,secret=true}"],
        &["limited_moves"],
    ),
    ("theatre_order", &[], &["matrix.order=[3,1,2]"], &[]),
    ("terrain", &[], &[HILLS], &["terrain_battles"]),
    ("interior_lines", &[], &["sides.blue.shift=[1,3]"], &[]),
    ("fortresses", &[HILLS], &["terrain.fields.hills.fortress=red"], &["sieges"]),
    (
        "nations",
        &[],
        &["sides.blue.nations.n={columns=[1,2],shift=1} sides.blue.forces.horse.nation=n"],
        &["nation_moves"],
    ),
    (
        "shared_fleets.enabled",
        &[],
        &["rules.shared_fleets.columns=[1]", FLEETS],
        &["naval_battles", "counters_shipped"],
    ),
    ("water.enabled", &[], &["rules.water.columns=[2]", FLEETS], &["naval_battles", "crossings"]),
    ("water.sinking", &["rules.water.columns=[2]", FLEETS], &[], &["figures_sunk"]),
    ("home_territory.enabled", &[HILLS], &["rules.home_territory.defender=red"], &["blind_orders"]),
    ("scouting", &[], &["sides.blue.forces.horse.scouts=9 sides.red.forces.line.scouts=2"], &["counters_scouted"]),
    (
        "pursuit.enabled",
        &[],
        &["sides.blue.forces.horse.pursuers=40 rules.pursuit.divisor=5"],
        &["pursuits", "pursuit_losses"],
    ),
    ("forced_march", &[], &["sides.blue.forces.horse.fast=true"], &["forced_marches"]),
    ("reserves", &[], &["sides.blue.forces.horse.arrives=3"], &[]),
    ("replacements", &[], &["sides.red.replacements={figures=80,from=2}"], &["replacements"]),
    ("reduced_recovery", &["battle.rout_loss=1"], &[], &["reduced_recoveries"]),
    ("events", &[], &["rules.ready_deck=true cards.more={kind=\"reinforcement\"}"], &["cards_played"]),
];

const TRAINED: &str = "trained:budget=40,trainings=2";

/// A report's CSV files, which are left in the folder `out`.
fn reports(site: &Site, commander: &str, changes: &[&[&str]]) -> [String; 3] {
    let changes = changes.concat().join(" ");
    let sets: String = changes.split_whitespace().map(|change| format!(" --set '{change}'")).collect();
    site.run(&format!("run base.toml{sets} --commander {commander} --campaigns 200 --threads 1 --out out"));
    ["summary", "boxes", "turns"].map(|name| site.read(&format!("out/{name}.csv")))
}

fn mean_of(site: &Site, metric: &str) -> Option<f64> {
    site.rows("out/summary.csv").iter().find(|row| row["metric"] == metric).map(|row| row.number("value"))
}

#[test]
fn off_is_the_same_as_absent_and_on_is_not() {
    let site = Site::new();
    site.write("base.toml", BASE);
    for commander in ["random", "steady"] {
        let plain = reports(&site, commander, &[]);
        for &(switch, besides, data, metrics) in RULES {
            let absent = if besides.is_empty() { plain.clone() } else { reports(&site, commander, &[besides]) };
            let off = reports(&site, commander, &[besides, data, &[&format!("rules.{switch}=false")]]);
            assert!(off == absent, "{switch} leaves a trace when off, with {commander}");
            assert!(metrics.iter().all(|metric| mean_of(&site, metric).is_none()), "{switch}");
            // `random` looks at nothing, so only `steady` can show that knowledge changes play.
            if commander == if ["secret_armies", "scouting"].contains(&switch) { "steady" } else { "random" } {
                let on = reports(&site, commander, &[besides, data, &[&format!("rules.{switch}=true")]]);
                assert!(
                    on[1] != off[1] || on[0].lines().take(9).ne(off[0].lines().take(9)),
                    "{switch} changes nothing"
                );
                assert!(metrics.iter().all(|metric| mean_of(&site, metric) > Some(0.0)), "{switch}");
            }
        }
    }
}

#[test]
fn rules_that_are_off_change_nothing_that_is_learnt() {
    let site = Site::new();
    site.write("base.toml", BASE);
    let switches: Vec<String> = RULES.iter().map(|rule| format!("rules.{}=false", rule.0)).collect();
    let data = RULES.iter().flat_map(|rule| rule.2).copied();
    let all_off: Vec<&str> = data.chain(switches.iter().map(String::as_str)).collect();
    assert!(reports(&site, TRAINED, &[&all_off]) == reports(&site, TRAINED, &[]));
}

#[test]
fn with_diplomacy_off_the_coalitions_are_fixed() {
    let site = Site::new();
    site.write(
        "base.toml",
        format!("{BASE}sides.green = {{ coalition = 'blue', forces.line = {{ count = 4, figures = 60 }} }}"),
    );
    for commander in ["random", "steady", TRAINED] {
        let absent = reports(&site, commander, &[&["rules.diplomacy={switching=false,gifts=false}"]]);
        assert!(
            absent == reports(&site, commander, &[&["rules.diplomacy={enabled=false,switch_cost=1}"]]),
            "{commander}"
        );
        assert_eq!(mean_of(&site, "switches"), None);
    }
    reports(&site, "random", &[]);
    for metric in ["gifts", "switches", "turns_of_peace", "switch_rate", "times_switched", "first_switch_turn"] {
        assert!(mean_of(&site, metric) > Some(0.0), "{metric}");
    }
}

#[test]
fn no_rule_is_left_untried() {
    let listing = Site::new().run("list rules");
    let switches = listing.lines().skip(4).map(|row| row.split_once(" rules.").unwrap().1.split(' ').next().unwrap());
    let untried: Vec<_> = switches.filter(|&switch| RULES.iter().all(|rule| rule.0 != switch)).collect();
    assert_eq!(untried, ["diplomacy.enabled"]);
}
