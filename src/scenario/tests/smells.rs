//! Doubts about a design.

use super::*;

#[test]
fn each_doubtful_design_gets_one_warning() {
    assert_eq!(small("").smells(), []);
    assert_eq!(changed(&small(""), &["sides.red.forces.line.fast=false"]).unwrap().smells(), []);
    let harmless = ["sides.red.coalition=South", "sides.red.forces.line.pursuit_rating=1", "rules.pursuit=false"];
    assert_eq!(changed(&small(""), &harmless).unwrap().smells(), []);
    // Four steps of rest bring back 1 of 100 figures, and four pursuers who roll 6 take 1.
    let one_figure =
        ["rules.recovery=0.0025", "sides.red.forces.line.pursuers=1", "rules.pursuit=true", "rules.pursuit.divisor=24"];
    assert_eq!(changed(&small(""), &one_figure).unwrap().smells(), []);
    for (changes, expected) in [
        (&["matrix.key_boxes.1=[1,1,1]"][..], "the modifiers add up to +3"),
        (&["matrix.key_boxes.1=[-3,1,2]"], "-3 acts just like -2"),
        (&["victory.target=25"], "25 points can't be reached: a side can win at most 24"),
        (&["sides.red.forces.line.figures=7", "sides.red.forces.line.quality=14"], "rounding may decide the balance"),
        (&["victory.margin=25"], "a lead of 25 can't be reached"),
        (&["matrix.turns=10", "victory.target=12"], "can be reached on turn 2 of 10"),
        (&["rules.scouting=true"], "nothing to act on"),
        (&["sides.red.forces.line.scouts=3"], "is off by default"),
        (&["rules.pursuit.divisor=5"], "is off by default"),
        (&["terrain.fields.hill={}"], "lies in no box"),
        (&["cards.spy={kind='spy'}"], "for 8 draws"),
        (&["rules.water.columns=[2]"], "no side has a fleet for St. Louis"),
        (&["sides.red.forces.line.figures=300"], "is 3.0 times as strong"),
        (&["sides.red.forces.line.count=0"], "has no combat counter"),
        (
            &["sides.red.secret_army=true", "sides.blue.secret_army=true", "sides.red.forces.line.quality=2"],
            "unseen troops for 0.67 times their strength",
        ),
        (&["sides.red.phonies=0"], "can hardly bluff"),
        (&["sides.red.shift=4"], "is never made"),
        (&["matrix.turns=2", "victory.target=9", "sides.red.shift=2"], "a shift of 2 lines"),
        (&["rules.recovery=0.0024"], "no rest ever brings back a whole figure"),
        (
            &["sides.red.forces.line.pursuers=1", "rules.pursuit=true", "rules.pursuit.divisor=25"],
            "no pursuit ever takes a whole figure",
        ),
        (&["sides.red.shift=4", "rules.forced_march=true"], "is made only by forced march"),
        (&["sides.red.nations.n={shift=9}", "sides.red.forces.line.nation=n"], "a shift of 9 lines"),
        (&["sides.red.forces.line.fast=true"], "is off by default"),
        (
            &["sides.green={coalition='red',forces.a.figures=800}", "matrix.key_boxes.1=[1,1,1]"],
            "with its allies, is 3.0 times as strong as `blue`",
        ),
        (&["sides.red.nations.n={columns=[1]}"], "has no counters"),
        (&["battle.general_risk=0.2", "rules.general_losses=false"], "can't act, because no side has a general"),
        (&["matrix.turns=1", "rules.recovery=0.1", "victory.target=4"], "nothing moves in a campaign of one turn"),
        (&["sides.red.forces.line.pursuit_rating=2", "rules.pursuit=false"], "the force has no `pursuers`"),
        (&["sides.red.rank=3"], "there are only two `sides`"),
        (&["matrix.columns=A", "sides.red.shift=1"], "there is only one column"),
        (&["sides.red.limits.a={column=1,most=4}"], "can never bind"),
        (
            &[
                "sides.red.limits.a={column=1,most=1}",
                "sides.red.nations.n.columns=[2]",
                "sides.red.forces.line.nation=n",
            ],
            "only 0 such counters may go there",
        ),
        (&["rules.forced_march=true", "sides.red.shift=1", "sides.blue.shift=1"], "has a shift of 2 or more"),
        (&["battle.general_bonus=0.5"], "no side has a general"),
        (&["battle.defender_bonus=0.5"], "no battlefield has a `defender`"),
        (&["battle.fortress_bonus=0.5"], "no battlefield is a `fortress`"),
        (&["rules.key_boxes_unopposed=true"], "no box is a key box"),
        (&["rules.diplomacy.switch_cost=5"], "only two `sides`"),
        (&["matrix.columns=['A, B, C']"], "is one column"),
    ] {
        let smells = changed(&small(""), changes).unwrap().smells();
        assert!(matches!(&smells[..], [only] if only.problem.contains(expected)), "{changes:?} gave {smells:?}");
    }
}

#[test]
fn a_side_can_win_only_as_many_boxes_of_a_line_as_it_has_counters() {
    let army = "forces.line = { count = 2, figures = 10 }";
    let matrix = "matrix = { turns = 3, columns = ['A', 'B', 'C'], key_boxes = [[0, 0, 1], [0, 0, 0], [0, 0, 0]] }";
    let thin = format!("format = 1\nname = 'Thin'\n{matrix}\n[sides.blue]\n{army}\n[sides.red]\n{army}");
    assert_eq!([1, 3].map(|turns| Scenario::from_toml(&thin).unwrap().most_points_in(turns)), [5.0, 13.0]);
}

#[test]
fn ships_shorten_a_shift_for_troops_and_gain_nothing_by_being_fast() {
    let fleets = ["rules.shared_fleets.columns=[2]", "sides.red.forces.ships={figures=50,naval=true}"];
    let warns = |changes: &[&str], warning: &str| {
        let scenario = changed(&small(""), &[&fleets, changes].concat()).unwrap();
        scenario.smells().iter().any(|smell| smell.problem.contains(warning))
    };
    assert!(warns(&["sides.red.shift=4"], "is made only by ship"));
    assert!(warns(&["rules.forced_march=true", "sides.red.forces.ships.fast=true"], "fleets never force a march"));
}

#[test]
fn a_forced_march_is_idle_where_every_gap_is_water() {
    let straits = Scenario::built_in("straits").unwrap().set("rules.forced_march", "true").unwrap();
    assert!(straits.smells().iter().any(|smell| smell.problem.contains("can change column overland")));
}
