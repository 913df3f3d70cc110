//! The search against made-up scores, whose least changes are known.

use super::goal::{Goal, Reading, Requirement};
use super::search::Search;
use super::space::{Candidate, Space};
use crate::scenario::{Change, Scenario};
use crate::stats::Estimate;

const FIGURES: &str = "sides.blue.forces.line.figures";
const COUNT: &str = "sides.blue.forces.line.count";
const PHONIES: &str = "sides.blue.phonies";

/// What may change in the standard game, and what is required.
#[derive(Default)]
struct Puzzle<'a> {
    vary: &'a [String],
    total: Option<String>,
    marks: Option<&'a str>,
    require: Option<&'a str>,
}

impl Puzzle<'_> {
    /// The answers, and how many trials they took. `truth` gives the score's log-odds, and the required figure.
    fn solve(&self, truth: impl Fn(&[Change]) -> (f64, f64)) -> (Vec<Vec<Change>>, usize) {
        let scenario = Scenario::built_in("standard").unwrap();
        let vary: Vec<_> = self.vary.iter().map(|typed| typed.parse().unwrap()).collect();
        let totals: Vec<_> = self.total.iter().map(|typed| typed.parse().unwrap()).collect();
        let space = Space::new(&scenario, &vary, &totals, self.marks).unwrap();
        let requirements = self.require.map_or(Vec::new(), |typed| Requirement::parse(typed, &scenario).unwrap());
        let goal = Goal { target: 0.5, within: 0.01, requirements };
        let mut trials = 0;
        let mut measure = |candidate: &Candidate| {
            trials += 1;
            let (log_odds, figure) = truth(&space.changes(candidate));
            let score = Estimate::exact(1.0 / (1.0 + (-log_odds).exp()), 1);
            Ok(Some(Reading {
                score,
                lead: log_odds,
                required: vec![Estimate::exact(figure, 1); goal.requirements.len()],
            }))
        };
        let mut search = Search::new(&space);
        search.survey(&goal, 30, &mut measure).unwrap();
        search.pursue(&goal, 80, &mut measure).unwrap();
        (search.answers(&goal).into_iter().map(|answer| space.changes(answer)).collect(), trials)
    }
}

/// How far a path was moved from its value as written.
fn moved(changes: &[Change], path: &str, written: f64) -> f64 {
    changes.iter().find(|change| change.path == path).map_or(0.0, |change| change.value.number().unwrap() - written)
}

#[test]
fn one_long_range_takes_few_trials() {
    let puzzle = Puzzle { vary: &[format!("{FIGURES}=20..2000")], ..Puzzle::default() };
    // The score is within the search's reach of even from 293 to 308.
    let (answers, trials) = puzzle.solve(|changes| (((100.0 + moved(changes, FIGURES, 100.0)) / 300.0).ln(), 0.0));
    assert!((293.0..=296.0).contains(&(100.0 + moved(&answers[0], FIGURES, 100.0))), "{answers:?}");
    assert!(trials < 30, "{trials}");
}

#[test]
fn a_steep_rise_in_a_long_range_is_bisected() {
    let vary = [format!("{FIGURES}=1..100000"), format!("{PHONIES}=0..99999")];
    // The score is stuck at 0 or 1 but for a few dozen values, and is even at 70.
    let truth = |it: &[Change]| ((0.08 * (30.0 + moved(it, FIGURES, 100.0))).clamp(-5.0, 5.0), 0.0);
    let total = Some(format!("{FIGURES}+{PHONIES}=106"));
    for puzzle in [Puzzle { vary: &vary[..1], ..Puzzle::default() }, Puzzle { vary: &vary, total, ..Puzzle::default() }]
    {
        let (answers, trials) = puzzle.solve(truth);
        assert_eq!(answers.first().map(|answer| &answer[0]), Some(&Change::new(FIGURES, 70)), "{trials} trials");
    }
}

#[test]
fn an_answer_in_a_very_long_range_is_narrowed_in_few_trials() {
    let puzzle = Puzzle { vary: &[format!("{FIGURES}=1..100000")], ..Puzzle::default() };
    // The search's reach begins at 0.99115 of the even value.
    for (even, least) in [(70.0, 70), (300.0, 298), (4000.0, 3965), (60_000.0, 59_469)] {
        let truth = |it: &[Change]| ((3.0 * ((100.0 + moved(it, FIGURES, 100.0)) / even).ln()).clamp(-5.0, 5.0), 0.0);
        let (answers, trials) = puzzle.solve(truth);
        assert_eq!(answers, [[Change::new(FIGURES, least)]]);
        assert!(trials < 35, "{trials} trials for {least}");
    }
}

#[test]
fn a_jump_over_the_target_is_narrowed_and_then_given_up() {
    let puzzle = Puzzle { vary: &[format!("{FIGURES}=1..100000")], ..Puzzle::default() };
    let (answers, trials) = puzzle.solve(|it| (if moved(it, FIGURES, 100.0) < -30.0 { -5.0 } else { 5.0 }, 0.0));
    assert!(answers.is_empty() && trials < 60, "{trials} trials gave {answers:?}");
}

#[test]
fn fewest_settings_beat_fewest_steps() {
    let puzzle = Puzzle { vary: &[format!("{FIGURES}=60..140"), format!("{COUNT}=8..16")], ..Puzzle::default() };
    let truth = |it: &[Change]| (0.05 * moved(it, FIGURES, 100.0) + 0.6 * moved(it, COUNT, 12.0) - 1.0, 0.0);
    let (answers, _) = puzzle.solve(truth);
    assert_eq!(answers[0], [Change::new(FIGURES, 120)]);
    assert_eq!(answers[1], [Change::new(FIGURES, 96), Change::new(COUNT, 14)], "{answers:?}");
}

#[test]
fn a_requirement_rules_out_the_smaller_change() {
    let vary = [format!("{COUNT}=8..16"), format!("{PHONIES}=0..12")];
    let truth = |it: &[Change]| {
        let (count, phonies) = (moved(it, COUNT, 12.0), moved(it, PHONIES, 6.0));
        (0.6 * count + 0.2 * phonies - 0.6, 7.0 + count)
    };
    assert_eq!(Puzzle { vary: &vary, ..Puzzle::default() }.solve(truth).0[0], [Change::new(COUNT, 13)]);
    let bound = Puzzle { vary: &vary, require: Some("battles=..7.5"), ..Puzzle::default() };
    assert_eq!(bound.solve(truth).0[0], [Change::new(PHONIES, 9)]);
}

#[test]
fn a_total_is_kept() {
    let vary = [format!("{COUNT}=1..18"), format!("{PHONIES}=0..17")];
    let puzzle = Puzzle { vary: &vary, total: Some(format!("{COUNT}+{PHONIES}=18")), ..Puzzle::default() };
    let (answers, _) = puzzle.solve(|changes| (0.3 * moved(changes, COUNT, 12.0) + 0.9, 0.0));
    assert_eq!(answers, [[Change::new(COUNT, 9), Change::new(PHONIES, 9)]]);
}

#[test]
fn marks_go_where_they_do_most_within_their_limits() {
    let puzzle = Puzzle { marks: Some("plus=4,minus=4,plus_in=Center,turns=2..9"), ..Puzzle::default() };
    // A mark on turn T is worth 0.03 (T - 5), so four marks at best give 0.12 + 0.09 + 0.09 + 0.09.
    let worth = |change: &Change| {
        let turn: f64 = change.path.split('.').nth(2).unwrap().parse().unwrap();
        0.03 * (turn - 5.0) * change.value.number().unwrap()
    };
    let (answers, _) = puzzle.solve(|changes| (changes.iter().map(worth).sum::<f64>() - 0.39, 0.0));
    assert!(answers.len() > 1 && answers.iter().all(|marks| marks.len() == 4), "{answers:?}");
    for change in answers.iter().flatten() {
        assert!(change.value.number() == Some(-1.0) || change.path.ends_with(".2"), "{change}");
    }
}

#[test]
fn a_goal_out_of_reach_is_given_up_early() {
    let puzzle = Puzzle { vary: &[format!("{FIGURES}=60..140"), format!("{COUNT}=8..16")], ..Puzzle::default() };
    let (answers, trials) = puzzle.solve(|changes| (0.01 * moved(changes, FIGURES, 100.0) - 2.0, 0.0));
    assert!(answers.is_empty() && trials < 15, "{trials} trials gave {answers:?}");
}

#[test]
fn settings_that_only_help_together_are_tried_together() {
    let puzzle = Puzzle { vary: &[format!("{FIGURES}=90..200"), format!("{COUNT}=10..24")], ..Puzzle::default() };
    // Either alone leaves the score under a millionth. Both at their ends overshoot.
    let truth = |it: &[Change]| (0.2 * moved(it, FIGURES, 100.0) + 1.6 * moved(it, COUNT, 12.0) - 36.0, 0.0);
    let (answers, _) = puzzle.solve(truth);
    assert!(answers.first().is_some_and(|answer| truth(answer).0.abs() < 0.03), "{answers:?}");
}

#[test]
fn no_mark_is_put_beyond_a_shortened_matrix() {
    let puzzle = Puzzle { vary: &["matrix.turns=6..12".into()], marks: Some(""), ..Puzzle::default() };
    let turn = |change: &Change| change.path.split('.').nth(2).map_or(0.0, |turn| turn.parse::<f64>().unwrap());
    // Late marks do most, and a short campaign helps too.
    let truth = |it: &[Change]| {
        let marks: f64 = it.iter().map(|change| 0.03 * turn(change) * change.value.number().unwrap()).sum();
        assert!(it.iter().all(|change| turn(change) <= 10.0 + moved(it, "matrix.turns", 10.0)), "{it:?}");
        (marks - 0.1 * moved(it, "matrix.turns", 10.0) - 0.9, 0.0)
    };
    assert!(!puzzle.solve(truth).0.is_empty());
}

#[test]
fn a_lesser_change_that_luck_may_have_kept_out_is_heard_too() {
    let scenario = Scenario::built_in("standard").unwrap();
    let vary = [format!("{FIGURES}=100,110"), format!("{COUNT}=12,13")].map(|typed| typed.parse().unwrap());
    let (space, goal) = (
        Space::new(&scenario, &vary, &[], None).unwrap(),
        Goal { target: 0.5, within: 0.01, requirements: Vec::new() },
    );
    let unlucky = |margin: f64| {
        let mut measure = |candidate: &Candidate| {
            let changes = space.changes(candidate);
            let value = 0.3 + 0.019 * moved(&changes, FIGURES, 100.0) + 0.01 * moved(&changes, COUNT, 12.0);
            let score = Estimate { value, low: value - margin, high: value + margin, n: 9 };
            Ok(Some(Reading { score, lead: value, required: Vec::new() }))
        };
        let mut search = Search::new(&space);
        search.survey(&goal, 30, &mut measure).unwrap();
        search.pursue(&goal, 80, &mut measure).unwrap();
        assert_eq!(space.size(search.answers(&goal)[0]).settings, 2);
        search.unlucky(&goal).map(|candidate| space.changes(candidate))
    };
    assert_eq!([unlucky(0.001), unlucky(0.015)], [None, Some(vec![Change::new(FIGURES, 110)])]);
}

#[test]
fn a_default_that_would_follow_another_setting_is_held_at_its_chosen_value() {
    let scenario = Scenario::from_toml(
        "format = 1
        name = 'Short'
        matrix = { turns = 6, columns = ['A', 'B', 'C'] }
        sides.blue.forces.line = { figures = 100 }
        sides.red.forces.line = { figures = 100 }",
    )
    .unwrap();
    let vary = ["matrix.turns=6,9", "victory.target=10", "victory.margin=3"].map(|typed| typed.parse().unwrap());
    let space = Space::new(&scenario, &vary, &[], None).unwrap();
    let changes: Vec<_> = space.allowed().unwrap().map(|candidate| space.changes(&candidate)).collect();
    assert_eq!(changes, [vec![], vec![Change::new("matrix.turns", 9), Change::new("victory.target", 10)]]);
}

#[test]
fn a_near_miss_is_not_offered_again_with_an_idle_change_added() {
    let vary = [format!("{FIGURES}=100,110"), format!("{PHONIES}=6,7")].map(|typed| typed.parse().unwrap());
    let space = Space::new(&Scenario::built_in("standard").unwrap(), &vary, &[], None).unwrap();
    let mut search = Search::new(&space);
    for candidate in space.allowed().unwrap() {
        let value = 0.3 + 0.01 * moved(&space.changes(&candidate), FIGURES, 100.0);
        let score = Estimate { value, low: value, high: value, n: 9 };
        search.record(candidate, Some(Reading { score, lead: value, required: Vec::new() }));
    }
    let offered = search.improvements(&Goal { target: 0.5, within: 0.01, requirements: Vec::new() });
    assert_eq!(offered.into_iter().map(|one| space.changes(one)).collect::<Vec<_>>(), [[Change::new(FIGURES, 110)]]);
}
