//! The one mechanism behind every study: casts of commanders play variants of a scenario on the same luck, until the
//! answer is precise enough.
//!
//! A study that is a pure function of its inputs needs nothing more to be cached, sharded, interrupted and resumed.

mod announce;
mod cast;
mod casting;
mod challenge;
mod compare;
mod fingerprint;
mod host;
mod measure;
mod plan;
mod policy_file;
mod proctor;
mod recruit;
mod schooling;
mod step;
#[cfg(test)]
mod tests;

pub(crate) use cast::Cast;
pub(crate) use compare::Comparison;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use host::{Host, Ledger, Progress, Role, Task};
pub(crate) use measure::Measured;
pub(crate) use plan::{End, MOST_CAMPAIGNS, MOST_TRAININGS, Plan};
pub(crate) use policy_file::PolicyFile;

use crate::commander::Spec;
use crate::dice::Key;
use crate::scenario::Scenario;
use crate::sim::Halt;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The options that all studies share, and the means to play.
#[derive(Clone)]
pub(crate) struct Lab<'a> {
    pub host: &'a dyn Host,
    pub seed: u64,
    /// How far from even a score may be, and still be fair.
    pub tolerance: f64,
    /// Whether a rough answer will do.
    pub quick: bool,
    /// By player.
    pub commanders: Vec<Spec>,
    /// The user's own count of campaigns; with a precision, the most to play.
    pub campaigns: Option<u64>,
    /// The user's own goal for a score's margin.
    pub precision: Option<f64>,
    /// In place of the usual number, for a learnt commander that names none.
    pub trainings: Option<usize>,
    /// Whether the scenario has a slow battle model, so that plans should be shorter.
    pub slow_battles: bool,
}

impl<'a> Lab<'a> {
    pub const SEED: u64 = 1;
    pub const TOLERANCE: f64 = 0.05;

    pub fn new(host: &'a dyn Host, scenario: &Scenario, commanders: Vec<Spec>) -> Self {
        let fields = scenario.terrain.iter().flat_map(|terrain| &terrain.fields);
        let mut models = fields.filter_map(|field| Some(&field.model.as_ref()?.1)).chain([&scenario.model]);
        Lab {
            host,
            seed: Self::SEED,
            tolerance: Self::TOLERANCE,
            quick: false,
            commanders,
            campaigns: None,
            precision: None,
            trainings: None,
            slow_battles: models.any(|model| model.profile().slow),
        }
    }

    #[cfg(test)]
    pub fn for_tests(scenario: &Scenario, commander: &str) -> Lab<'static> {
        Lab::new(&(), scenario, vec![commander.parse().unwrap(); scenario.sides.len()])
    }

    /// The same, with plans cut to suit this cast's commanders and battle models.
    pub fn suited_to(&self, cast: &Cast) -> Self {
        let Lab { commanders, slow_battles, .. } = Lab::new(self.host, cast.scenario(), cast.specs().into());
        Lab { commanders, slow_battles, ..self.clone() }
    }

    /// Whether a campaign takes far longer than usual.
    pub fn is_slow(&self) -> bool {
        self.slow_battles || self.commanders.iter().any(Spec::is_slow)
    }

    /// The same with other luck, for measuring again what a search has chosen.
    pub fn fresh(&self, purpose: &str) -> Self {
        Lab { seed: Key::new(self.seed).named(purpose).number(), ..self.clone() }
    }

    pub fn say(&self, text: impl AsRef<str>) {
        self.host.say(text.as_ref());
    }

    /// Names the part of the study that is under way, for the progress bar.
    pub fn stage(&self, text: impl AsRef<str>) {
        self.host.stage(text.as_ref());
    }

    /// Does slow work at most once in a job, however often that is resumed. Of shards, only the first does it.
    ///
    /// `label` must tell it from all else in the job.
    pub fn remember<T: Serialize + DeserializeOwned + Default>(
        &self,
        label: &str,
        work: impl FnOnce() -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        if matches!(self.host.role(), Role::Shard(shard) if shard.number() > 1) {
            return Ok(T::default());
        }
        let key = Fingerprint::of(label).and_data(&self.seed);
        if let Some(result) = self.host.recall(key).first().and_then(|json| serde_json::from_str(json).ok()) {
            return Ok(result);
        }
        let result = work()?;
        Halt::check()?;
        self.host.keep(key, &fingerprint::to_json(&result))?;
        Ok(result)
    }
}
