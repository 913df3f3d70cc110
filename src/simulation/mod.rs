//! The library's way to run a scenario, with commanders and a battle model of one's own.

mod guest;
mod results;

pub use results::{Figure, Results, SimulationError};

use crate::battle::BattleModel;
use crate::commander::{Commander, Recruiter, Spec, SpecKind, Training};
use crate::report::summary;
use crate::scenario::{Player, Scenario};
use crate::sim::Halt;
use crate::study::{Host, Lab, MOST_CAMPAIGNS, Plan};
use guest::Guest;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// A scenario, who plays it, and a seed. It gives the figures that `sandtable run` does, and writes no file.
///
/// ```
/// use sandtable::{Scenario, Simulation};
///
/// let scenario = Scenario::built_in("standard")?;
/// let (blue, red) = (scenario.player("blue").unwrap(), scenario.player("red").unwrap());
/// let results = Simulation::new(&scenario).built_in(blue, "spread").built_in(red, "random").run(1000)?;
/// assert!(results.score(blue).low > 0.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Simulation {
    scenario: Scenario,
    seed: u64,
    threads: Option<usize>,
    seats: BTreeMap<Player, Seat>,
}

#[derive(Clone)]
enum Seat {
    BuiltIn(String),
    Own(Arc<dyn Recruiter>),
}

/// Lends a study the files that commanders' options name, and nothing else.
struct Files;

impl Host for Files {
    fn read(&self, path: &Path) -> Result<String, Halt> {
        crate::cli::read_text(path).map_err(|failure| Halt::Refused(failure.to_string()))
    }
}

impl Simulation {
    /// With seed 1, and `trained` commanders for the sides that are given no other.
    pub fn new(scenario: &Scenario) -> Self {
        Simulation { scenario: scenario.clone(), seed: Lab::SEED, threads: None, seats: BTreeMap::new() }
    }

    /// Sets where all luck comes from.
    pub fn seed(self, seed: u64) -> Self {
        Simulation { seed, ..self }
    }

    /// Sets how many threads play, which changes no result. By default, and with 0, there is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Simulation { threads: Some(threads), ..self }
    }

    /// Seats a commander of your own. `make` may be called several times on each thread that plays.
    pub fn commander<C: Commander>(mut self, player: Player, make: impl Fn() -> C + Send + Sync + 'static) -> Self {
        let recruiter = move |_: &Scenario, _| Box::new(Guest(make())) as Box<dyn Commander>;
        self.seats.insert(player, Seat::Own(Arc::new(recruiter)));
        self
    }

    /// Seats a commander named as after `--commander`. One that needs a program is refused when run.
    ///
    /// Nothing is cached, so `trained` learns anew for each run. `trained:file=policy.json` spares that.
    pub fn built_in(mut self, player: Player, spec: &str) -> Self {
        self.seats.insert(player, Seat::BuiltIn(spec.into()));
        self
    }

    /// Fights with this model in place of the scenario's. A battlefield that names its own keeps that.
    pub fn battle_model(mut self, model: impl BattleModel) -> Self {
        self.scenario.replace_model(Arc::new(model));
        self
    }

    /// Trains whoever learns, and plays so many campaigns.
    ///
    /// # Errors
    /// If a seat, a commander's name or the count is wrong, if no box would be fought with a model of your own, or if a
    /// commander breaks a rule or gives up.
    pub fn run(&self, campaigns: u64) -> Result<Results, SimulationError> {
        let results = match self.threads.map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build()) {
            None => self.play(campaigns),
            Some(Ok(pool)) => pool.install(|| self.play(campaigns)),
            Some(Err(error)) => Err(Halt::Failed(format!("the threads could not be started: {error}"))),
        };
        results.map_err(SimulationError)
    }

    fn play(&self, campaigns: u64) -> Result<Results, Halt> {
        if self.scenario.has_replaced_model() && !self.scenario.uses_main_model() {
            return Err(Halt::Refused("your model would fight no battle: every battlefield names its own".into()));
        }
        if !(1..=MOST_CAMPAIGNS).contains(&campaigns) {
            return Err(Halt::Refused(format!("{campaigns} campaigns can't be played: give 1 to {MOST_CAMPAIGNS}")));
        }
        let sides = self.scenario.sides.len();
        if let Some((player, _)) = self.seats.last_key_value().filter(|(player, _)| player.index() >= sides) {
            return Err(Halt::Refused(format!("there is no player {player}: the scenario has {sides} sides")));
        }
        let spec = |player| match self.seats.get(&player) {
            Some(Seat::BuiltIn(spec)) => spec.parse().map_err(Halt::Refused),
            // It only holds the seat, and must not be one that learns.
            Some(Seat::Own(_)) => Ok(Spec::from(SpecKind::Steady(Default::default()))),
            None => Ok(Spec::from(SpecKind::Trained(Training::default()))),
        };
        let specs = self.scenario.players().map(spec).collect::<Result<Vec<_>, _>>()?;
        if let Some(spec) = specs.iter().find(|spec| spec.program().is_some()) {
            return Err(Halt::Refused(format!("only the command line can start `{spec}`")));
        }
        let lab = Lab { seed: self.seed, ..Lab::new(&Files, &self.scenario, specs) };
        let mut cast = lab.cast(&self.scenario)?;
        for (&player, seat) in &self.seats {
            if let Seat::Own(recruiter) = seat {
                cast = cast.seating(player, "own", recruiter.clone());
            }
        }
        let measured = lab.measure(&cast, Plan::fixed(campaigns))?;
        Ok(Results { measured, cautions: summary::cautions(&lab, &cast, lab.lapse(&cast)?.as_ref()) })
    }
}
