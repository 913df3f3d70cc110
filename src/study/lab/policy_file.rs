//! `policy.json`: the policies of some independent trainings, and what they were made for.

use super::{Cast, Fingerprint};
use crate::commander::Policy;
use crate::learn;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU64;
use std::sync::Arc;

/// It covers what the weights mean, as well as their layout.
const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct PolicyFile {
    format: u64,
    /// The version of the method that learnt the weights. They play the same whichever it was.
    learning: u32,
    /// The scenario's name.
    pub(super) scenario: String,
    /// The fingerprint of all that is in the scenario.
    made_for: String,
    /// The keys of its sides, in order. A file need not give them.
    #[serde(default)]
    pub(super) sides: Vec<String>,
    pub(super) trainings: Vec<Arc<Policy>>,
}

impl PolicyFile {
    pub const NAME: &str = "policy.json";

    pub fn new(cast: &Cast, trainings: Vec<Arc<Policy>>) -> Self {
        let (scenario, made_for) = (cast.scenario().name.clone(), cast.scenario_print.to_string());
        PolicyFile {
            format: FORMAT,
            learning: learn::VERSION,
            scenario,
            made_for,
            sides: cast.scenario().side_keys(),
            trainings,
        }
    }

    pub fn encode(&self) -> String {
        serde_json::to_string_pretty(self).expect("a policy is plain data") + "\n"
    }

    /// The error follows the file's name.
    pub(super) fn decode(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Label {
            format: NonZeroU64,
        }

        let damaged = |error| format!("is damaged, or is not a policy: {error}\n  `sandtable train` makes one.");
        let Label { format } = serde_json::from_str(text).map_err(damaged)?;
        if format.get() > FORMAT {
            return Err("was made by a newer sandtable\n  Install that one, or train again with this.".into());
        }
        let file: PolicyFile = serde_json::from_str(text).map_err(damaged)?;
        match file.trainings.is_empty() {
            true => Err("holds no training\n  `sandtable train` makes one that does.".into()),
            false => Ok(file),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.trainings.iter().all(|policy| policy.is_solved())
    }

    pub(super) fn is_for(&self, scenario_print: Fingerprint) -> bool {
        self.made_for == scenario_print.to_string()
    }
}
