//! Where policies come from. Each is trained when it is first wanted, unless the cache has it.

use super::fingerprint::to_json;
use super::proctor::Proctor;
use super::{Cast, Fingerprint, Lab, PolicyFile, Task};
use crate::commander::Policy;
use crate::dice::Key;
use crate::learn;
use crate::parallel;
use crate::scenario::Scenario;
use crate::sim::Halt;
use crate::sorting::Arrange;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A recipe for any number of independent trainings, and those that have been made from it.
pub(super) struct Schooling {
    /// Covers all that the policies depend on.
    pub key: Fingerprint,
    source: Source,
    /// By training.
    made: Mutex<BTreeMap<usize, Graduate>>,
}

enum Source {
    File { path: String, file: PolicyFile },
    Lessons { scenario: Arc<Scenario>, start: Option<Arc<Schooling>>, budget: u64, luck: Key },
}

#[derive(Clone)]
pub(super) struct Graduate {
    pub policy: Arc<Policy>,
    /// Of the weights themselves, so that shards can prove that they learnt alike.
    pub print: Fingerprint,
}

/// One training of a schooling.
pub(super) type Pupil<'a> = (&'a Schooling, usize);

impl Schooling {
    pub fn from_file(path: &str, text: &str) -> Result<Arc<Self>, Halt> {
        let file = PolicyFile::decode(text).map_err(|fault| Halt::Refused(format!("{path} {fault}")))?;
        let key = Fingerprint::of(text);
        let graduates = file.trainings.iter().map(|policy| Graduate { policy: policy.clone(), print: key });
        let made = Mutex::new(graduates.enumerate().collect());
        Ok(Arc::new(Schooling { key, source: Source::File { path: path.into(), file }, made }))
    }

    /// Learning the cast's scenario for `budget` campaigns, from nothing or from the same training of `start`.
    pub fn lessons(cast: &Cast, start: Option<&Arc<Schooling>>, budget: u64, luck: Key) -> Arc<Self> {
        let recipe = (learn::VERSION, start.map(|start| start.key), budget, luck.number());
        let source = Source::Lessons { scenario: cast.scenario.clone(), start: start.cloned(), budget, luck };
        Arc::new(Schooling { key: cast.scenario_print.and_data(&recipe), source, made: Mutex::default() })
    }

    /// The file that it all began with, if any, and its path.
    pub fn file(&self) -> Option<(&str, &PolicyFile)> {
        match &self.source {
            Source::File { path, file } => Some((path, file)),
            Source::Lessons { start, .. } => start.as_ref()?.file(),
        }
    }

    /// The campaigns that one training takes.
    pub fn budget(&self) -> u64 {
        match self.source {
            Source::File { .. } => 0,
            Source::Lessons { budget, .. } => budget,
        }
    }

    pub fn graduate(&self, training: usize) -> Option<Graduate> {
        self.made().get(&training).cloned()
    }

    fn made(&self) -> MutexGuard<'_, BTreeMap<usize, Graduate>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> Option<&Schooling> {
        match &self.source {
            Source::File { .. } => None,
            Source::Lessons { start, .. } => start.as_deref(),
        }
    }

    /// None if it was interrupted.
    fn train(&self, training: usize, proctor: &Proctor) -> Option<Policy> {
        let Source::Lessons { scenario, budget, luck, .. } = &self.source else {
            unreachable!("a file's policies are all made, and no more are asked of it")
        };
        let start = self.start().and_then(|start| start.graduate(training));
        let lot = learn::Lot { luck: *luck, training };
        learn::train(scenario, start.as_ref().map(|start| &*start.policy), *budget, lot, proctor)
    }
}

impl Lab<'_> {
    /// Those that are neither made yet nor in the cache.
    pub(super) fn untaught<'a>(&self, mut pupils: Vec<Pupil<'a>>) -> Vec<Pupil<'a>> {
        let identity = |&(schooling, training): &Pupil| (std::ptr::from_ref(schooling), training);
        pupils.retain(|(schooling, training)| schooling.graduate(*training).is_none());
        pupils.arrange_by_key(identity);
        pupils.dedup_by_key(|pupil| identity(pupil));
        let fetch = |&(schooling, training): &Pupil| {
            let json = self.host.cached(schooling.key.and_data(&training))?;
            let graduate = Graduate { policy: serde_json::from_str(&json).ok()?, print: Fingerprint::of(&json) };
            schooling.made().insert(training, graduate);
            Some(())
        };
        let Ok(missing) =
            parallel::try_each(pupils, |pupil| Ok::<_, Infallible>(fetch(&pupil).is_none().then_some(pupil)));
        missing.into_iter().flatten().collect()
    }

    /// Makes all these policies, each on one thread.
    pub(super) fn teach(&self, pupils: Vec<Pupil>) -> Result<(), Halt> {
        let pupils = self.untaught(pupils);
        if pupils.is_empty() {
            return Ok(());
        }
        self.teach(pupils.iter().filter_map(|&(schooling, training)| Some((schooling.start()?, training))).collect())?;
        let bar = self.host.begin(Task::Training, pupils.iter().map(|(schooling, _)| schooling.budget()).sum());
        parallel::try_each(pupils, |(schooling, training)| {
            Halt::check()?;
            let key = schooling.key.and_data(&training);
            let policy = schooling
                .train(training, &Proctor { host: self.host, bar: &*bar, key: Some(key) })
                .ok_or(Halt::Interrupted)?;
            Halt::check()?;
            let json = to_json(&policy);
            self.host.cache(key, &json);
            schooling.made().insert(training, Graduate { policy: Arc::new(policy), print: Fingerprint::of(json) });
            Ok(())
        })
        .map(drop)
    }
}
