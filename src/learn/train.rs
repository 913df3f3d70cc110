//! One training: every side learns the scenario by playing the others.

use super::course::Course;
use super::distil;
use super::exam::worst_lapse;
use super::method::Method;
use super::primer::primer;
use super::school::{School, Seat};
use super::solve::Puzzle;
use super::watch::Watch;
use crate::commander::trained::{Lore, Size};
use crate::commander::{Policy, trained};
use crate::dice::Key;
use crate::scenario::Scenario;
use crate::sim::Halt;
use std::sync::Arc;

/// Changes whenever the same inputs would give another policy.
pub(crate) const VERSION: u32 = 15;
pub(crate) const DEFAULT_TRAININGS: usize = 8;
pub(crate) const DEFAULT_BUDGET: u64 = 50_000;
pub(crate) const ADAPT_BUDGET: u64 = 10_000;
/// Long enough to adapt at the full pace of self-play, which can find new plans where a gentle course can't.
pub(crate) const LONG_ADAPT_BUDGET: u64 = 25_000;

const TINY_BUDGET: u64 = 1_000_000;
const SMALL_BUDGET: u64 = 400_000;
/// In a tiny game each further counter multiplies the orders of set-up, which are learnt one by one.
const FEW_COUNTERS: usize = 5;

/// The entrance exam seats each lineup once for every so many campaigns of the budget, up to a limit.
const BUDGET_A_SITTING: u64 = 50;
const LONGEST_EXAM: u64 = 400;
/// It is failed if a hand-written commander surely gains this much.
const FAILING_GAIN: f64 = 0.1;

/// The campaigns in one training, unless the user says. Those of smaller games are quick, and the primer is less help.
pub(crate) fn usual_budget(scenario: &Scenario) -> u64 {
    budget_for(scenario, Puzzle::of(scenario).as_ref())
}

fn budget_for(scenario: &Scenario, puzzle: Option<&Puzzle>) -> u64 {
    match (Size::of(scenario), puzzle) {
        (Size::Tiny, Some(puzzle)) => (puzzle.usual_budget() * 4 / 3).next_multiple_of(TINY_BUDGET),
        (_, Some(puzzle)) => (puzzle.usual_budget() * 4 / 3).next_multiple_of(SMALL_BUDGET),
        (Size::Tiny, None) if scenario.counters() <= FEW_COUNTERS => TINY_BUDGET,
        (Size::Tiny, None) => 3 * TINY_BUDGET,
        (Size::Small, None) => SMALL_BUDGET,
        (Size::Full, None) => DEFAULT_BUDGET,
    }
}

/// For going on from another scenario's policy, where a whole training has this budget.
pub(crate) fn adapting_budget(budget: u64) -> u64 {
    (u128::from(budget) * u128::from(ADAPT_BUDGET)).div_ceil(DEFAULT_BUDGET.into()) as u64
}

pub(crate) fn usual_adapting(scenario: &Scenario) -> u64 {
    adapting_budget(usual_budget(scenario))
}

/// Which of a scenario's independent trainings one is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lot {
    /// Common to them all.
    pub luck: Key,
    /// From 0. It picks the primer, and the training's own part of that luck.
    pub training: usize,
}

impl Lot {
    fn key(self) -> Key {
        self.luck.with(self.training as u64)
    }
}

/// Learns from so many campaigns, on one thread. `None` if the watch stopped it.
pub(crate) fn train(
    scenario: &Scenario,
    start: Option<&Policy>,
    campaigns: u64,
    lot: Lot,
    watch: &dyn Watch,
) -> Option<Policy> {
    let scenario = &distil::for_training(scenario);
    let puzzle = Puzzle::of(scenario);
    // A solution is silent off its own paths, so a quarter of the budget still goes on learning by trial.
    let (trial, mut solving) = (campaigns / 4, campaigns - campaigns / 4);
    // A variant may be far larger than the base whose budget it has, and would seem to differ by being learnt worse.
    if start.is_some_and(Policy::is_solved) {
        solving = solving.max(adapting_budget(budget_for(scenario, puzzle.as_ref())) * 3 / 4);
    }
    let Some(puzzle) = puzzle.filter(|puzzle| puzzle.is_affordable(solving)) else {
        return learn_by_trial(scenario, start, campaigns, lot, watch);
    };
    let mut policy = learn_by_trial(scenario, start, trial, lot, watch)?;
    let solutions = puzzle.solve(solving, lot.key().named("solve"), watch)?;
    policy.sides.iter_mut().zip(solutions).for_each(|(lore, solution)| lore.solution = Some(solution));
    Some(policy)
}

fn learn_by_trial(
    scenario: &Scenario,
    start: Option<&Policy>,
    campaigns: u64,
    lot: Lot,
    watch: &dyn Watch,
) -> Option<Policy> {
    let key = lot.key();
    let start = start.filter(|policy| policy.can_start(scenario));
    let gently = start.is_some() && campaigns < LONG_ADAPT_BUDGET;
    let lore = match start {
        Some(policy) => policy.sides.clone(),
        None => vec![primer(scenario, lot.training); scenario.sides.len()],
    };
    // A side may not learn what it may not know, so each that is kept from a secret goes to a school of its own.
    let kept_in_the_dark: Vec<_> = scenario.players().filter(|&player| scenario.has_secrets_from(player)).collect();
    let any_informed = kept_in_the_dark.len() < scenario.sides.len();
    let schools = kept_in_the_dark.len() as u64 + u64::from(any_informed);
    let share = |school: usize| (campaigns + school as u64) / schools;

    let mut sides = match any_informed {
        true => self_play(&[Course::new(scenario)], lore.clone(), gently, share(kept_in_the_dark.len()), key, watch)?,
        false => lore.clone(),
    };
    for (school, player) in kept_in_the_dark.into_iter().enumerate() {
        let key = key.named("imagined").with(player.index() as u64);
        let courses = Course::open_to(player, scenario, key);
        let mut learnt = self_play(&courses, lore.clone(), gently, share(school), key, watch)?;
        sides[player.index()] = learnt.swap_remove(player.index());
    }
    Some(Policy { sides })
}

fn self_play(
    courses: &[Course],
    mut lore: Vec<Lore>,
    gently: bool,
    campaigns: u64,
    key: Key,
    watch: &dyn Watch,
) -> Option<Vec<Lore>> {
    // Of several guesses at the enemy's secrets, one will do for the exam.
    let (players, scenario) = (lore.len(), courses[0].scenario());
    let fails = lore.iter().any(|lore| lore.net.is_some()) && is_out_of_its_depth(scenario, &lore, campaigns, key)?;
    if fails {
        lore.iter_mut().flat_map(|lore| &mut lore.net).for_each(|net| net.soften());
    }
    let full_sized = if gently && !fails { Method::ADAPTING } else { Method::self_play(campaigns) };
    let method = match Size::of(scenario) {
        Size::Tiny => Method::TINY_SELF_PLAY,
        Size::Small => Method::SMALL_SELF_PLAY,
        Size::Full => full_sized.judged_by(&lore[0], players),
    };
    let mut school = School::new(lore, (0..players).map(Seat::Pupil).collect(), method);
    let finished = school.study(courses, campaigns, key, watch).expect("a policy makes only legal moves");
    finished.then(|| (0..players).map(|pupil| school.lore(pupil)).collect())
}

/// A network is as sure of itself in a scenario unlike any that it has met, and can't learn from what it never tries.
/// `None` if it was interrupted.
fn is_out_of_its_depth(scenario: &Scenario, lore: &[Lore], budget: u64, key: Key) -> Option<bool> {
    let policy = trained(vec![Arc::new(Policy { sides: lore.to_vec() })]);
    let campaigns = (budget / BUDGET_A_SITTING).min(LONGEST_EXAM) as usize;
    match worst_lapse(scenario, &policy, scenario.players().collect(), campaigns, key.named("exam")) {
        Err(Halt::Interrupted) => None,
        lapse => Some(lapse.expect("every move was legal").is_some_and(|lapse| lapse.sure_gain > FAILING_GAIN)),
    }
}
