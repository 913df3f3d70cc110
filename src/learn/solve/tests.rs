//! The solver against values from linear programming, and against the engine that it stands in for.

use super::payoffs::plans;
use super::regret::{Contest, Ending, Table};
use super::script::act;
use super::*;
use crate::commander::trained::Lore;
use crate::commander::{Policy, trained};
use crate::game::Luck;
use crate::learn::tests::{EQUILIBRIUM, TINY, named, score};
use std::sync::Arc;

/// Blue has one weak counter and two phonies, and Red a strong one and a phony, in three columns.
const KEYED: &str = "
    format = 1
    name = 'Keyed'
    matrix = { turns = 1, columns = ['West', 'Center', 'East'], key_boxes = [[0, 1, 0]] }
    victory = { target = 99, margin = 1 }
    sides.blue = { phonies = 2, forces.line = { figures = 80 } }
    sides.red = { phonies = 1, forces.line = { figures = 150 } }";
/// By linear programming.
const KEYED_EQUILIBRIUM: f64 = 0.706265;

/// It can end before its last battle, and has all else that a puzzle may.
const ORNATE: &str = "
    format = 1
    name = 'Ornate'
    matrix = { turns = 1, columns = ['A', 'B', 'C'], key_boxes = [[1, 0, -1]], order = ['C', 'A', 'B'] }
    victory = { target = 2, margin = 1 }
    rules = { phonies_score = false, pursuit = true }
    terrain = { fields.keep = { fortress = 'red' }, boxes = [['open', 'keep', 'open']] }
    sides.blue = { generals = 1, forces.foot = { figures = 100 }, forces.horse = { figures = 70, pursuers = 60 } }
    sides.red = { phonies = 1, forces.line = { count = 2, figures = 80 }, limits.a = { column = 'A', most = 1 } }";

fn scenario(text: &str) -> Scenario {
    Scenario::from_toml(text).unwrap()
}

/// What the solver reckons that each side would score with its best answer.
fn best_scores(puzzle: &Puzzle, budget: u64) -> [f64; 2] {
    puzzle.work_out(budget, Key::new(1), &()).unwrap().contest.best_scores().map(f64::from)
}

#[test]
fn a_game_of_two_plans_each_is_solved() {
    // The first side scores 1 if both take their first plans, and 0.5 if both take their second. So each takes its
    // first plan one time in three, and the first side scores a third.
    let table = Table([vec![vec![1.0, 0.0], vec![0.0, 0.5]], vec![vec![0.0, 1.0], vec![1.0, 0.5]]]);
    let endings = vec![Ending { plans: [0, 0], table: 0 }];
    let mut contest = Contest { endings, tables: vec![table], ..Contest::default() };
    for side in &mut contest.sides {
        let plans = [(); 2].map(|()| side.add(false, std::iter::empty()));
        side.add(true, plans.into_iter());
    }
    (1..=100).for_each(|round| contest.play_round(round));
    contest.settle(0.0);
    let firsts = contest.sides.each_ref().map(|side| side.flows(2).next().unwrap());
    let found = [firsts[0], firsts[1], contest.best_scores()[0], 1.0 - contest.best_scores()[1]];
    assert!(found.iter().all(|third| (third - 1.0 / 3.0).abs() < 0.002), "{found:?}");
}

#[test]
fn no_answer_to_a_solution_beats_the_exact_value() {
    for (text, exact) in [(TINY, EQUILIBRIUM), (KEYED, KEYED_EQUILIBRIUM)] {
        let [blue, red] = best_scores(&Puzzle::of(&scenario(text)).unwrap(), 120_000);
        assert!((blue - exact).abs() < 0.005 && (1.0 - red - exact).abs() < 0.005, "{blue} and {red}, not {exact}");
    }
}

#[test]
fn commanders_score_in_the_engine_what_their_solution_promises() {
    for scenario in [KEYED, ORNATE].map(scenario) {
        let puzzle = Puzzle::of(&scenario).unwrap();
        let [blue, red] = best_scores(&puzzle, 100_000);
        // With nothing learnt, a juncture that isn't found is played at random.
        let lore = |solution| Lore { solution: Some(solution), ..Lore::of(None) };
        let sides = puzzle.solve(100_000, Key::new(1), &()).unwrap().map(lore).into();
        let solved = trained(vec![Arc::new(Policy { sides })]);
        let own = score(&scenario, [solved.clone(), solved.clone()], 20_000);
        assert!((own - blue).abs() < 0.02 && (1.0 - own - red).abs() < 0.02, "{own}, not {blue} or 1 - {red}");
        for rival in ["random", "steady"].map(named) {
            assert!(score(&scenario, [solved.clone(), rival.clone()], 5000) > own - 0.03);
            assert!(score(&scenario, [rival, solved.clone()], 5000) < own + 0.03);
        }
    }
}

#[test]
fn payoffs_are_what_the_same_plans_score_when_played() {
    for check in ["box", "turn"] {
        let puzzle = Puzzle::of(&scenario(ORNATE).set("victory.check", check).unwrap()).unwrap();
        let (endless, meetings) = (without_target(puzzle.book.scenario()), meetings(&puzzle.spreads));
        let mut bookmaker = Bookmaker::new([&puzzle.book, &endless], &meetings, 100_000, Key::new(1), &()).unwrap();
        let (mut game, mut dice) = (Game::new(&puzzle.book), Key::new(2).dice());
        let crowded: Vec<_> = meetings.iter().filter(|[first, second]| first.contested(second).len() > 1).collect();
        for _ in 0..60 {
            let &[first, second] = crowded[dice.below(crowded.len())];
            let choices = [plans(first, second), plans(second, first)];
            // Half of them are made to fight twice.
            let pair = choices.each_ref().map(|plans| &plans[dice.below(plans.len()) | (3 * dice.below(2))]);
            let play = |campaign| {
                act(&mut game, Luck::new(3, campaign), pair.map(|plan| plan.script()), None);
                game.score(Player::new(0)) / 1500.0
            };
            let (played, reckoned) = ((0..1500).map(play).sum::<f64>(), bookmaker.score(pair));
            assert!((played - reckoned).abs() < 0.06, "{played}, not {reckoned}");
        }
    }
}

#[test]
fn a_game_with_more_to_it_is_no_puzzle() {
    let changes = [
        ("matrix.turns", "2"),
        ("rules.scouting", "true"),
        ("sides.red.secret_army", "true"),
        ("sides.red.phonies", "100"),
    ];
    for (path, value) in changes {
        assert!(Puzzle::of(&scenario(TINY).set(path, value).unwrap()).is_none(), "{path}");
    }
    let drawn = format!("{TINY}\nterrain = {{ fields.hill = {{ losses = 2 }}, pools.West = ['hill', 'open'] }}");
    assert!(Puzzle::of(&scenario(&drawn)).is_none());
}

#[test]
fn a_fixed_deployment_is_too_dear_for_the_orders_in_which_it_can_be_made() {
    let army = |side| {
        (0..11).map(move |force| {
            format!(
                "sides.{side}.forces.f{force} = {{ figures = {}, column = '{}' }}\n",
                50 + force,
                ["A", "B"][force / 8]
            )
        })
    };
    let armies: String = army("blue").chain(army("red")).collect();
    let fixed = format!("format = 1\nname = 'Fixed'\nmatrix = {{ turns = 1, columns = ['A', 'B'] }}\n{armies}");
    assert!(Puzzle::of(&scenario(&fixed)).is_none());
}

#[test]
fn the_watch_hears_of_the_whole_budget_and_can_stop_it() {
    let (puzzle, heard) = (Puzzle::of(&scenario(TINY)).unwrap(), std::sync::Mutex::new(0));
    let count = |campaigns| {
        *heard.lock().unwrap() += campaigns;
        true
    };
    assert!(puzzle.solve(1001, Key::new(1), &count).is_some());
    assert_eq!(*heard.lock().unwrap(), 1001);
    assert!(puzzle.solve(1001, Key::new(1), &|_| false).is_none());
}
