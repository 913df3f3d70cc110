//! What a study needs from the world outside. The command line supplies it.

use super::Fingerprint;
use crate::commander::{Program, Recruiter};
use crate::sim::{Halt, Listed, Metric, Shard};
use std::path::Path;
use std::sync::Arc;

/// How this process takes part in a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It plays every campaign.
    Whole,
    /// It plays some, and only its journal is wanted.
    Shard(Shard),
    /// It plays only what the journals of this many shards lack.
    Merge(u64),
}

/// A stretch of work that is worth a progress bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// Counted in campaigns.
    Training,
    /// Counted in campaigns.
    Playing,
    /// Counted in battles.
    Fighting,
}

/// Shows how far a task has come, until it is dropped.
pub(crate) trait Progress: Send + Sync {
    fn advance(&self, _amount: u64) {}

    /// Counts work that was done before, and so says nothing of the pace.
    fn skip(&self, _amount: u64) {}
}

impl Progress for () {}

/// Every method has a default that does without, so `()` is a host that lends nothing.
/// Threads are those of the current rayon pool.
pub(crate) trait Host: Sync {
    fn role(&self) -> Role {
        Role::Whole
    }

    /// Whether anyone hears what is said.
    fn listens(&self) -> bool {
        false
    }

    /// Tells the user something that is no part of the result.
    fn say(&self, _text: &str) {}

    /// Names the part of the study that is under way.
    fn stage(&self, _text: &str) {}

    fn begin(&self, _task: Task, _amount: u64) -> Box<dyn Progress> {
        Box::new(())
    }

    /// What [`Host::cache`] was given under this key, by any run, if it is still there and whole.
    fn cached(&self, _key: Fingerprint) -> Option<String> {
        None
    }

    fn cache(&self, _key: Fingerprint, _json: &str) {}

    /// What [`Host::keep`] was last given under this key in this job: in a merge, by each shard that kept any.
    fn recall(&self, _key: Fingerprint) -> Vec<String> {
        Vec::new()
    }

    /// Puts a step's result in the job's journal.
    fn keep(&self, _key: Fingerprint, _json: &str) -> Result<(), Halt> {
        Ok(())
    }

    /// A file that a commander's options name.
    fn read(&self, path: &Path) -> Result<String, Halt> {
        Err(Halt::Refused(format!("no file can be read here, and so not {}", path.display())))
    }

    /// What starts an outside program for each seat that it plays.
    fn program(&self, program: &Program) -> Result<Arc<dyn Recruiter>, Halt> {
        Err(Halt::Refused(format!("only the command line can start `{}`", program.command)))
    }
}

impl Host for () {}

/// Takes down every campaign of a run, in order.
pub(crate) trait Ledger: Send {
    /// What it takes down of each.
    fn metrics(&self) -> Vec<Metric>;

    /// Turns to the list of the run with this key, and gives the last campaign that it holds from before.
    fn open(&mut self, key: Fingerprint) -> Result<u64, Halt>;

    /// Adds those of these campaigns that it does not hold yet.
    fn append(&mut self, campaigns: &[Listed]) -> Result<(), Halt>;
}
