//! The world outside, as a command at work sees it.

use super::program::Launcher;
use super::progress::Bars;
use super::store::{Cache, Folder, Input, Manifest, Shards};
use super::{Failure, input, terminal};
use crate::commander::{Program, Recruiter};
use crate::scenario::{Change, Scenario, ScenarioFile};
use crate::sim::{Halt, Shard};
use crate::study::{Fingerprint, Host, Progress, Role, Task};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) struct Desk {
    bars: Bars,
    cache: Cache,
    /// Where the report goes, if there is to be one.
    pub(super) folder: Option<Folder>,
    pub(super) shard: Option<Shard>,
    /// What `--set` changed this time.
    pub(super) changes: Vec<Change>,
    pub(super) merging: Option<Shards>,
    /// The inputs of a report that is being repeated or merged. They stand in for the files.
    pub(super) recorded: BTreeMap<String, Input>,
    /// Whether the checkpoint keeps what is read. A job that always starts again has no use for that.
    pub(super) keeps_inputs: bool,
    /// Where options came from a report, the only programs that may start: those that the user typed.
    pub(super) trusted: Option<Vec<Program>>,
    /// What has been read, by the part that it plays.
    inputs: Mutex<BTreeMap<String, Input>>,
}

impl Desk {
    /// From here on, Ctrl-C asks the work to stop, and a second one ends the process.
    pub(super) fn new() -> Self {
        // Without a handler Ctrl-C still ends the process, and the checkpoint still stands.
        let _ = ctrlc::set_handler(|| {
            if crate::interrupt::request() {
                std::process::exit(Failure::Interrupted.exit_code().into());
            }
        });
        let (recorded, inputs) = Default::default();
        Desk {
            bars: Bars::new(),
            cache: Cache::open(),
            folder: None,
            shard: None,
            changes: Vec::new(),
            merging: None,
            recorded,
            keeps_inputs: false,
            trusted: None,
            inputs,
        }
    }

    /// Reads a text file, and keeps it in `run.json` under `role`.
    pub fn read_text(&self, role: &str, path: impl AsRef<Path>) -> Result<String, Failure> {
        let path = path.as_ref();
        let text = self.text_as_begun(role, path, || match self.recorded.get(role) {
            Some(Input::Text(text)) => Ok(text.clone()),
            _ => input::read_text(self.guard(path)?),
        })?;
        self.note(role, Input::Text(text.clone()));
        Ok(text)
    }

    /// Reads a file, a built-in scenario or a report folder, with `--set` applied, and keeps it in `run.json`.
    pub fn scenario(&self, typed: &str) -> Result<Scenario, Failure> {
        let (read, record) =
            (|| self.find_scenario(typed), |scenario: &Scenario| Input::Scenario(scenario.to_record()));
        let scenario = self.as_begun(typed, Path::new(typed), read, record, |kept| match kept {
            Input::Scenario(json) => ScenarioFile::from_record(json, typed).validate().ok(),
            _ => None,
        })?;
        self.note(typed, Input::Scenario(scenario.to_record()));
        Ok(scenario)
    }

    fn find_scenario(&self, typed: &str) -> Result<Scenario, Failure> {
        match self.recorded.get(typed) {
            Some(Input::Scenario(json)) => {
                Ok(ScenarioFile::from_record(json, typed).validate()?.changed(&self.changes)?)
            }
            _ => input::scenario(self.guard(Path::new(typed))?, &self.changes),
        }
    }

    fn text_as_begun(
        &self,
        role: &str,
        path: &Path,
        read: impl Fn() -> Result<String, Failure>,
    ) -> Result<String, Failure> {
        let record = |text: &String| Input::Text(text.clone());
        self.as_begun(role, path, read, record, |kept| match kept {
            Input::Text(text) => Some(text.clone()),
            _ => None,
        })
    }

    /// An input as this job first read it, even in an earlier process. The checkpoint keeps its `record` to `restore`.
    fn as_begun<T>(
        &self,
        role: &str,
        path: &Path,
        read: impl Fn() -> Result<T, Failure>,
        record: impl Fn(&T) -> Input,
        restore: impl Fn(&Input) -> Option<T>,
    ) -> Result<T, Failure> {
        let Some(folder) = self.folder.as_ref().filter(|_| self.keeps_inputs) else { return read() };
        let (copies, key) = (folder.inputs(), Fingerprint::of(role));
        if let Some(kept) = copies.get(key).and_then(|json| serde_json::from_str(&json).ok())
            && let Some(begun) = restore(&kept)
        {
            if !self.noted().contains_key(role) && path.is_file() && !read().is_ok_and(|now| record(&now) == kept) {
                terminal::warn(&format!(
                    "{} has changed, and this goes on with it as it was\n  To use it as it is now, start again without --resume.",
                    path.display()
                ));
            }
            return Ok(begun);
        }
        let fresh = read()?;
        copies.put(key, &serde_json::to_string(&record(&fresh)).expect("an input is plain data"))?;
        Ok(fresh)
    }

    /// Whether it can tell that none of the files which a report was made from has changed.
    pub(super) fn would_read(&self, inputs: &BTreeMap<String, Input>) -> bool {
        inputs.iter().all(|(path, input)| match input {
            Input::Scenario(json) => self.find_scenario(path).is_ok_and(|scenario| scenario.to_record() == *json),
            Input::Checksum(_) => input::read_text(Path::new(path)).is_ok_and(|text| Input::checksum(&text) == *input),
            Input::Text(_) => false,
        })
    }

    /// Refuses an input that the report would replace.
    pub(super) fn guard<'a>(&self, input: &'a Path) -> Result<&'a Path, Failure> {
        match self.folder.as_ref().is_some_and(|folder| folder.endangers(input)) {
            true => Err(Failure::input(format!(
                "the report would replace {}, which it is made from\n  Give --out another folder.",
                input.display()
            ))),
            false => Ok(input),
        }
    }

    /// From here on, reads inputs as the job with this report or checkpoint did.
    pub(super) fn take_up(&mut self, earlier: &Manifest) -> Result<(), Failure> {
        let pending: Result<Vec<Change>, _> = earlier.pending.iter().map(|change| change.parse()).collect();
        self.changes.splice(..0, pending.map_err(Failure::input)?);
        self.recorded = earlier.inputs.clone();
        Ok(())
    }

    /// A job's orders, with what stands in for the inputs that it has yet to read.
    pub(super) fn for_checkpoint(&self, orders: &Manifest) -> Manifest {
        let pending = self.changes.iter().map(Change::to_string).collect();
        Manifest { inputs: self.recorded.clone(), pending, ..orders.clone() }
    }

    pub(super) fn inputs(&self) -> BTreeMap<String, Input> {
        self.noted().clone()
    }

    fn note(&self, role: &str, input: Input) {
        self.noted().insert(role.into(), input);
    }

    fn noted(&self) -> MutexGuard<'_, BTreeMap<String, Input>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for Desk {
    fn role(&self) -> Role {
        match (&self.merging, self.shard) {
            (Some(shards), _) => Role::Merge(shards.count()),
            (None, shard) => shard.map_or(Role::Whole, Role::Shard),
        }
    }

    fn listens(&self) -> bool {
        !terminal::is_quiet()
    }

    fn say(&self, text: &str) {
        self.bars.say(text);
    }

    fn stage(&self, text: &str) {
        self.bars.stage(text);
    }

    fn begin(&self, task: Task, amount: u64) -> Box<dyn Progress> {
        self.bars.begin(task, amount)
    }

    fn cached(&self, key: Fingerprint) -> Option<String> {
        self.cache.get(key)
    }

    fn cache(&self, key: Fingerprint, json: &str) {
        self.cache.put(key, json);
    }

    fn recall(&self, key: Fingerprint) -> Vec<String> {
        match &self.merging {
            Some(shards) => shards.recall(key),
            None => self.folder.iter().filter_map(|folder| folder.journal().get(key)).collect(),
        }
    }

    fn keep(&self, key: Fingerprint, json: &str) -> Result<(), Halt> {
        let own_folder = self.folder.as_ref().filter(|_| self.merging.is_none());
        own_folder.map_or(Ok(()), |folder| folder.journal().put(key, json))
    }

    fn read(&self, path: &Path) -> Result<String, Halt> {
        let (role, read) = (path.display().to_string(), || self.guard(path).and_then(input::read_text));
        let text = self.text_as_begun(&role, path, read).map_err(|failure| match failure {
            Failure::Input(_) => Halt::Refused(failure.to_string()),
            _ => Halt::Failed(failure.to_string()),
        })?;
        let checksum = Input::checksum(&text);
        if self.recorded.get(&role).is_some_and(|recorded| *recorded != checksum) {
            let changed = format!("{role} has changed since that report was made");
            match self.merging {
                Some(_) => return Err(Halt::Refused(format!("{changed}\n  Put back the file that the shards read."))),
                None if self.noted().contains_key(&role) => {}
                None => terminal::warn(&changed),
            }
        }
        self.note(&role, checksum);
        Ok(text)
    }

    fn program(&self, program: &Program) -> Result<Arc<dyn Recruiter>, Halt> {
        if self.trusted.as_ref().is_some_and(|trusted| !trusted.contains(program)) {
            return Err(Halt::Refused(format!(
                "only the command line may start a program, and `{}` comes from a report\n  \
                 If you trust it, type the whole command again.",
                program.command
            )));
        }
        Ok(Arc::new(Launcher::new(program.clone())))
    }
}
