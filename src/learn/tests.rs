//! Training and exploiting, on budgets small enough for a test.

use super::exploit::challengers;
use super::{Lot, Watch, train};
use crate::commander::trained::Lore;
use crate::commander::{Policy, Recruiter, Spec, Table, trained};
use crate::dice::Key;
use crate::game::{Game, Luck, Rulebook};
use crate::scenario::{Player, Scenario};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};

/// Blue has one strong counter and Red two weak ones, with a phony each, for one turn in two columns.
pub(super) const TINY: &str = "
    format = 1
    name = 'Tiny'
    matrix = { turns = 1, columns = ['West', 'East'] }
    victory = { target = 99, margin = 1 }
    sides.blue = { phonies = 1, forces.line = { figures = 150 } }
    sides.red = { phonies = 1, forces.line = { count = 2, figures = 60 } }";
/// By linear programming: Blue's score at equilibrium, and each side's with its best answer to `random`.
pub(super) const EQUILIBRIUM: f64 = 0.617356;
const BEST_ANSWERS: [f64; 2] = [0.839577, 0.872710];

pub(super) fn standard() -> Scenario {
    Scenario::built_in("standard").unwrap()
}

/// The same game. The solver won't take on scouting, though nobody has any scouts.
fn unsolvable() -> Scenario {
    Scenario::from_toml(TINY).unwrap().set("rules.scouting", "true").unwrap()
}

/// One box more than a tiny game has.
fn small() -> Scenario {
    unsolvable().set("matrix.columns", "['A', 'B', 'C', 'D', 'E']").unwrap()
}

pub(super) fn named(spec: &str) -> Arc<dyn Recruiter> {
    spec.parse::<Spec>().unwrap().recruiter(None).unwrap()
}

pub(super) fn seated(lore: Lore) -> Arc<dyn Recruiter> {
    trained(vec![Arc::new(Policy { sides: vec![lore; 2] })])
}

/// The first side's.
pub(super) fn score(scenario: &Scenario, recruiters: [Arc<dyn Recruiter>; 2], campaigns: u64) -> f64 {
    let book = Rulebook::new(scenario);
    let recruit = |(seat, recruiter): (Player, Arc<dyn Recruiter>)| recruiter.recruit(scenario, seat, 0).unwrap();
    let (mut table, mut game) =
        (Table::new(scenario.players().zip(recruiters).map(recruit).collect()), Game::new(&book));
    let share = |campaign| {
        game.reset(Luck::new(7, campaign));
        table.play(&mut game).unwrap();
        game.score(Player::new(0))
    };
    (0..campaigns).map(share).sum::<f64>() / campaigns as f64
}

fn lot(seed: u64) -> Lot {
    Lot { luck: Key::new(seed), training: 0 }
}

fn learnt(scenario: &Scenario, campaigns: u64, seed: u64) -> Arc<Policy> {
    Arc::new(train(scenario, None, campaigns, lot(seed), &()).unwrap())
}

/// The learnt challenger's own score.
fn challenge(scenario: &Scenario, rival: &Arc<dyn Recruiter>, seat: usize, campaigns: [u64; 2]) -> f64 {
    let mut seats = [rival.clone(), rival.clone()];
    let found = challengers(scenario, &seats, Player::new(seat), &[], campaigns[0], Key::new(1), &());
    seats[seat] = found.unwrap().unwrap().swap_remove(0).recruiter;
    let first = score(scenario, seats, campaigns[1]);
    [first, 1.0 - first][seat]
}

#[test]
fn a_tiny_game_is_learnt_to_its_equilibrium() {
    let tiny = Scenario::from_toml(TINY).unwrap();
    for (scenario, budget, is_solved) in [(unsolvable(), 250_000, false), (tiny, 20_000, true)] {
        let policy = learnt(&scenario, budget, 1);
        assert_eq!(policy.is_solved(), is_solved);
        let both = trained(vec![policy]);
        let blue = score(&scenario, [both.clone(), both], 40_000);
        assert!((blue - EQUILIBRIUM).abs() < 0.02, "{blue}");
    }
}

#[test]
fn a_variant_of_a_solved_game_is_solved_afresh_on_any_budget_if_it_can_be() {
    let tiny = Scenario::from_toml(TINY).unwrap();
    let solved = learnt(&tiny, 1000, 1);
    let [larger, longer] =
        [("sides.red.phonies", 2), ("matrix.turns", 2)].map(|(path, to)| tiny.with(path, to).unwrap());
    assert!(solved.is_solved() && !learnt(&larger, 100, 1).is_solved());
    let adapted = train(&larger, Some(&solved), 100, lot(1), &()).unwrap();
    assert!(adapted.is_solved() && adapted.sides[0].solution != solved.sides[0].solution);
    assert!(!train(&longer, Some(&solved), 100, lot(1), &()).unwrap().is_solved());
}

#[test]
fn a_scenario_unlike_the_primers_is_learnt_all_the_same() {
    let duel = Scenario::from_toml(
        "format = 1
        name = 'Duel'
        matrix = { turns = 14, columns = ['A', 'B', 'C'] }
        sides.blue = { forces.line = { figures = 100 } }
        sides.red = { shift = 3, forces.line = { figures = 100, column = 'A' } }",
    )
    .unwrap();
    // The primer keeps shifting to the empty columns, and so all but always loses to a plain march.
    let usual = learnt(&standard(), 0, 1);
    for (start, budget) in [(None, 20_000), (Some(&*usual), super::ADAPT_BUDGET)] {
        let policy = trained(vec![Arc::new(train(&duel, start, budget, lot(1), &()).unwrap())]);
        let blue = score(&duel, [policy.clone(), named("spread")], 1000);
        let red = 1.0 - score(&duel, [named("spread"), policy], 1000);
        assert!(blue + red > 1.0, "{blue} and {red} after {budget}");
    }
}

#[test]
fn a_challenger_finds_the_best_answer_to_random_play_in_a_tiny_game() {
    for (seat, best) in BEST_ANSWERS.into_iter().enumerate() {
        let found = challenge(&Scenario::from_toml(TINY).unwrap(), &named("random"), seat, [50_000, 20_000]);
        assert!((found - best).abs() < 0.02, "{found}, not {best}");
    }
}

#[test]
fn a_short_training_beats_every_script() {
    let commander = trained(vec![learnt(&standard(), 2000, 1)]);
    for script in ["spread", "mass:columns=1", "mass:columns=2", "steady"] {
        let score = score(&standard(), [commander.clone(), named(script)], 1000);
        assert!(score > 0.55, "{score} against {script}");
    }
}

#[test]
fn a_larger_game_is_not_learnt_from_a_tiny_ones_policy() {
    let tiny = learnt(&Scenario::from_toml(TINY).unwrap(), 300, 1);
    assert!(tiny.sides.iter().all(|lore| lore.net.is_none()));
    for larger in [small(), standard()] {
        let afresh = learnt(&larger, 300, 1);
        assert!(afresh.sides.iter().all(|lore| lore.net.is_some()));
        assert!(train(&larger, Some(&tiny), 300, lot(1), &()).as_ref() == Some(&*afresh));
    }
}

#[test]
fn a_training_depends_on_its_key_and_nothing_else() {
    let [one, same, other] = [1, 1, 2].map(|seed| learnt(&standard(), 300, seed));
    assert!(one == same && one != other);
}

#[test]
fn trainings_take_turns_among_four_primers() {
    for scenario in ["standard", "straits"].map(|name| Scenario::built_in(name).unwrap()) {
        let start = |training| train(&scenario, None, 0, Lot { training, ..lot(1) }, &()).unwrap();
        let starts: Vec<_> = (0..super::DEFAULT_TRAININGS).map(start).collect();
        let first_alike = starts.iter().map(|start| starts.iter().position(|other| other == start).unwrap());
        assert_eq!(first_alike.collect::<Vec<_>>(), [0, 1, 2, 3, 0, 1, 2, 3]);
    }
}

#[test]
fn a_side_learns_the_same_whatever_the_enemys_secret_army_is() {
    let secret = standard().set("sides.red.secret_army", "true").unwrap();
    let better = secret.with(&format!("sides.red.forces.{}.quality", secret.sides[1].forces[0].key), 2).unwrap();
    let [one, other] = [secret, better].map(|scenario| learnt(&scenario, 600, 1));
    assert!(one.sides[0] == other.sides[0] && one.sides[1] != other.sides[1]);
}

#[test]
fn a_challenger_learns_the_same_whatever_the_enemys_secret_army_is() {
    let secret = standard().set("sides.red.secret_army", "true").unwrap();
    let better = secret.with(&format!("sides.red.forces.{}.quality", secret.sides[1].forces[0].key), 2).unwrap();
    let rivals = [named("steady"), named("steady")];
    let score_after_learning = |seat: usize, scenario| {
        let found = challengers(scenario, &rivals, Player::new(seat), &[], 1500, Key::new(1), &());
        let mut seats = rivals.clone();
        seats[seat] = found.unwrap().unwrap().swap_remove(0).recruiter;
        score(&secret, seats, 1000)
    };
    assert_eq!(score_after_learning(0, &secret), score_after_learning(0, &better));
    assert_ne!(score_after_learning(1, &secret), score_after_learning(1, &better));
}

/// Stops after so many campaigns, and keeps bookmarks often.
#[derive(Default)]
struct Timekeeper {
    left: AtomicI64,
    bookmarks: Mutex<BTreeMap<u64, String>>,
}

impl Watch for Timekeeper {
    fn advance(&self, campaigns: u64) -> bool {
        // Campaigns that come back from a bookmark take no time.
        campaigns > 1 || self.left.fetch_sub(1, Ordering::Relaxed) > 0
    }

    fn bookmark_every(&self) -> u64 {
        2400
    }

    fn keep(&self, key: Key, bookmark: &str) {
        self.bookmarks.lock().unwrap().insert(key.number(), bookmark.into());
    }

    fn recall(&self, key: Key) -> Option<String> {
        self.bookmarks.lock().unwrap().get(&key.number()).cloned()
    }
}

#[test]
fn a_training_goes_on_from_its_bookmark_as_if_never_stopped() {
    // Each size of game has a method of its own, with other things to remember.
    for scenario in [unsolvable(), small(), standard()] {
        let watch = Timekeeper::default();
        let spell = || {
            watch.left.store(2800, Ordering::Relaxed);
            train(&scenario, None, 4500, lot(1), &watch)
        };
        assert!(spell().is_none());
        assert!(spell().as_ref() == Some(&*learnt(&scenario, 4500, 1)));
    }
}

#[test]
fn a_challenger_goes_on_from_its_bookmark_as_if_never_stopped() {
    let (scenario, rivals) = (standard(), [named("steady"), named("steady")]);
    let learnt = |watch: &dyn Watch| {
        let found = challengers(&scenario, &rivals, Player::new(0), &[], 3000, Key::new(1), watch).unwrap()?;
        Some(score(&scenario, [found[0].recruiter.clone(), named("steady")], 1000))
    };
    let watch = Timekeeper::default();
    let spell = || {
        watch.left.store(2500, Ordering::Relaxed);
        learnt(&watch)
    };
    assert_eq!(spell(), None);
    assert_eq!(spell(), learnt(&()));
}
