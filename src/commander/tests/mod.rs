//! What must hold for every commander. A new kind joins these suites by a line in [`COMMANDERS`].

mod conformance;
mod handicaps;
mod inspection;
mod invariance;
mod peeking;
mod properties;
mod referee;
pub(crate) mod scenarios;
mod steady;
mod trained;
mod yardsticks;

use super::{Recruiter, Spec, Table, exec};
use crate::game::{Game, Luck, Resolution, Rulebook};
use crate::learn;
use crate::scenario::{MAX_PLAYERS, PlayerSet, Points, Scenario};
use std::sync::Arc;

/// Every kind of commander, with budgets that are enough to run all of its code.
const COMMANDERS: &[&str] = &[
    "random",
    "spread",
    "mass:columns=1",
    "mass:columns=2",
    "steady",
    "steady:withdraw=never,bluff=never,shift=never,blunder=0.2",
    "trained:budget=100,trainings=1",
    "search:simulations=4,budget=100,trainings=1",
    "exec:command=bot",
];

fn recruiter(spec: &str, scenario: &Scenario) -> Arc<dyn Recruiter> {
    let spec: Spec = spec.parse().unwrap();
    let learnt = spec.training().map(|training| {
        let policy = learn::train(scenario, None, training.budget.unwrap(), learn::Lot::default(), &());
        super::trained(vec![Arc::new(policy.unwrap())])
    });
    let program = spec.program().map(|_| Arc::new(exec::tests::sensitive) as Arc<dyn Recruiter>);
    spec.recruiter(learnt.or(program)).unwrap()
}

/// Seats the recruiters' commanders in turn, and round again if there are more sides.
fn table(scenario: &Scenario, recruiters: &[&Arc<dyn Recruiter>]) -> Table {
    let seats = scenario.players().zip(recruiters.iter().cycle());
    Table::new(seats.map(|(seat, recruiter)| recruiter.recruit(scenario, seat, 0).unwrap()).collect())
}

fn campaign(book: &Rulebook, number: u64) -> Game<'_> {
    let mut game = Game::new(book);
    game.reset(Luck::new(1, number));
    game
}

/// Enough of a finished campaign to tell it from any other.
#[derive(Debug, PartialEq)]
struct Course {
    winners: PlayerSet,
    points: [Points; MAX_PLAYERS],
    losses: [u64; MAX_PLAYERS],
    resolutions: Vec<Resolution>,
}

impl Course {
    fn of(game: &Game) -> Course {
        assert!(game.is_over());
        let outcome = game.outcome();
        let resolutions = outcome.resolutions.to_vec();
        Course { winners: outcome.winners, points: *outcome.points, losses: outcome.losses, resolutions }
    }
}

/// The first side's score in a two-sided scenario.
fn score(scenario: &Scenario, sides: [&Arc<dyn Recruiter>; 2], campaigns: u64) -> f64 {
    let book = Rulebook::new(scenario);
    let (mut table, mut game) = (table(scenario, &sides), Game::new(&book));
    let share = |number| {
        game.reset(Luck::new(1, number));
        table.play(&mut game).unwrap();
        game.score(Default::default())
    };
    (0..campaigns).map(share).sum::<f64>() / campaigns as f64
}

/// One commander's score against another, over both seats.
fn score_against(scenario: &Scenario, commander: &str, opponent: &str, campaigns: u64) -> f64 {
    let [one, other] = [commander, opponent].map(|spec| recruiter(spec, scenario));
    (score(scenario, [&one, &other], campaigns / 2) + 1.0 - score(scenario, [&other, &one], campaigns / 2)) / 2.0
}

#[test]
fn every_kind_of_commander_is_in_the_suites() {
    for name in Spec::names() {
        assert!(COMMANDERS.iter().any(|spec| spec.split(':').next() == Some(name)), "add `{name}` to COMMANDERS");
    }
}
