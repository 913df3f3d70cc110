//! A scenario as typed, which may be faulty, and the way from it to a [`Scenario`].

use super::keys::{FORMAT, SCENARIO};
use super::{Change, Scenario, ScenarioError, battles, build, checks};
use crate::form::{self, At, Fault, Node, Step, Value};
use crate::text;
use std::path::Path;
use std::sync::Arc;

/// The one key of a record that is no key of a scenario.
const WRITTEN_DEFAULTS: &str = "written_defaults";

/// A scenario file with any changes made to it. Only its syntax is known to be sound.
#[derive(Clone, Debug)]
pub(crate) struct ScenarioFile {
    /// What messages call it.
    origin: String,
    text: Arc<str>,
    written: Node,
}

/// What a [`Scenario`] was made from.
pub(super) struct Source {
    pub file: ScenarioFile,
    /// The file with its names spelt as defined and its defaults filled in.
    pub full: Node,
}

impl ScenarioFile {
    pub fn parse(text: &str, origin: &str) -> Result<Self, ScenarioError> {
        let (text, written) = form::parse(text, origin)?;
        Ok(ScenarioFile { origin: origin.into(), text: text.into(), written })
    }

    /// Reads a file in whatever encoding it was saved.
    pub fn from_bytes(bytes: &[u8], origin: &str) -> Result<Self, ScenarioError> {
        Self::parse(&form::decode(bytes, origin)?, origin)
    }

    /// The same for the bytes of the file at a path, with the tables that it names taken in from beside it.
    pub fn found_at(path: &Path, bytes: &[u8]) -> Result<Self, ScenarioError> {
        let mut file = Self::from_bytes(bytes, &path.display().to_string())?;
        file.inline_files_from(path.parent().unwrap_or(path))?;
        Ok(file)
    }

    /// Reads back [`Scenario::to_record`]. Values that were defaults become defaults again.
    pub fn from_record(json: &serde_json::Value, origin: &str) -> Self {
        let kept: Vec<&str> =
            json[WRITTEN_DEFAULTS].as_array().into_iter().flatten().filter_map(|path| path.as_str()).collect();
        let mut full = Node::new(json);
        full.remove(WRITTEN_DEFAULTS);
        Self::from_tree(form::prune(&full, &SCENARIO, &kept), origin)
    }

    pub(super) fn from_tree(written: Node, origin: &str) -> Self {
        ScenarioFile { origin: origin.into(), text: "".into(), written }
    }

    /// For a text that is kept inside another file, whose lines are not its own.
    pub fn without_lines(self) -> Self {
        ScenarioFile { written: self.written.placed(At::Elsewhere), ..self }
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The file with its changes, and its comments and layout as they were.
    pub fn to_toml(&self) -> String {
        let text = form::rewrite(&self.text, &self.written);
        let in_order = |read: &Node| {
            read["sides"].keys().iter().zip(self.written["sides"].keys()).all(|(one, other)| form::same(one, &other))
        };
        if form::parse(&text, "").is_ok_and(|(_, read)| in_order(&read)) {
            return text;
        }
        // Which side comes first matters more than their layout.
        let mut bare = self.written.clone();
        bare.remove("sides");
        form::rewrite(&form::rewrite(&text, &bare), &self.written)
    }

    /// Takes in each CSV file that a battle table names. `read` gives its bytes, or why it can't.
    pub fn inline_files(&mut self, read: &dyn Fn(&str) -> Result<Vec<u8>, String>) -> Result<(), ScenarioError> {
        for keys in battles::tables(&self.written) {
            if !self.written.under(&keys)["file"].is_missing() {
                let table = self.written.under_mut(&keys);
                battles::inline(table, &form::join(&keys), &self.origin, read)?;
            }
        }
        Ok(())
    }

    /// The same for files in a folder.
    pub fn inline_files_from(&mut self, folder: &Path) -> Result<(), ScenarioError> {
        self.inline_files(&|name| match folder.join(name) {
            // A pipe or a terminal that a file names could keep us waiting for ever.
            path if path.exists() && !path.is_file() => Err("it is not a file".into()),
            path => text::read(&path, battles::MAX_TABLE_BYTES).map_err(|error| error.to_string()),
        })
    }

    /// Changes the value at a dotted path. Whether the value is allowed is left to [`validate`](Self::validate).
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<(), ScenarioError> {
        let (full, _) = form::conform(&self.written, &SCENARIO);
        let mut location = form::locate(path, &full, &SCENARIO).map_err(|fault| self.error(fault))?;
        location.clone().set(&mut self.written, &full, value.into()).map_err(|fault| self.error(fault))?;
        if location.shape.is_none() && location.steps.pop() == Some(Step::Key("model".into())) {
            let table = self.written.under_mut(&location.keys());
            battles::drop_leftovers(table, location.get(&full));
        }
        Ok(())
    }

    /// For a path to a part of a force, card or the like that the file doesn't have: that there is none of that name.
    pub fn unknown_owner(&self, path: &str) -> Option<Fault> {
        let (full, _) = form::conform(&self.written, &SCENARIO);
        let mut location = form::locate(path, &full, &SCENARIO).ok()?;
        location.steps.pop();
        location.novelty.take().filter(|_| location.shape.is_some() && location.get(&full).is_missing())
    }

    /// The paths of the changes that would have an [unknown owner](Self::unknown_owner) when their turn came.
    pub fn additions<'a>(&self, changes: &'a [Change]) -> Vec<(&'a str, Fault)> {
        let (mut file, mut additions) = (self.clone(), Vec::new());
        for Change { path, value } in changes {
            additions.extend(file.unknown_owner(path).map(|fault| (path.as_str(), fault)));
            if file.set(path, value.clone()).is_err() {
                break;
            }
        }
        additions
    }

    /// Makes each change in turn.
    pub fn apply(&mut self, changes: &[Change]) -> Result<(), ScenarioError> {
        changes.iter().try_for_each(|change| self.set(&change.path, change.value.clone()))
    }

    /// Checks everything, and lists every fault.
    pub fn validate(self) -> Result<Scenario, ScenarioError> {
        if self.written.entries().is_empty() {
            let remedy = "check that it was saved; `sandtable new FILE` writes one to start from";
            return Err(self.error(Fault::under(&self.written, &[], "the file has no keys in it", remedy)));
        }
        check_format(&self.written, &self.origin)?;
        let (full, mut faults) = form::conform(&self.written, &SCENARIO);
        faults.extend(checks::agreement(&full));
        let mut models = Vec::new();
        for keys in battles::tables(&full) {
            match battles::build(&full, &keys) {
                Ok(model) => models.push(model),
                Err(more) => faults.extend(more),
            }
        }
        let origin = self.origin.clone();
        ScenarioError::check(&origin, faults)?;
        build::scenario(Source { file: self, full }, models).map_err(|faults| ScenarioError::new(&origin, faults))
    }

    pub(super) fn error(&self, fault: Fault) -> ScenarioError {
        ScenarioError::one(&self.origin, fault)
    }
}

/// Refuses a file from a later version before anything else is said of it.
pub(super) fn check_format(written: &Node, origin: &str) -> Result<(), ScenarioError> {
    let Some(format) = written["format"].whole().filter(|&format| format > FORMAT) else { return Ok(()) };
    let problem = format!("this file is in format {format}, and this sandtable reads only format {FORMAT}");
    Err(ScenarioError::one(origin, Fault::under(written, &["format"], problem, "install a newer sandtable")))
}

impl Scenario {
    /// Reads the text of a scenario file.
    ///
    /// # Errors
    /// Lists every fault in it, each with its line and a remedy.
    pub fn from_toml(text: &str) -> Result<Scenario, ScenarioError> {
        ScenarioFile::parse(text, "")?.validate()
    }

    /// Reads a scenario file in whatever encoding it was saved, and any battle tables that it names.
    ///
    /// # Errors
    /// If it can't be read, or as for [`from_toml`](Self::from_toml).
    pub fn from_file(path: impl AsRef<Path>) -> Result<Scenario, ScenarioError> {
        let path = path.as_ref();
        let bytes = text::read(path, form::MAX_BYTES).map_err(|error| {
            let fault = Fault::new(At::Elsewhere, "", format!("can't be read: {error}"), "check the path");
            ScenarioError::one(&path.display().to_string(), fault)
        })?;
        ScenarioFile::found_at(path, &bytes)?.validate()
    }

    /// The text of its file, with any changes made, and comments and layout kept.
    pub fn to_toml(&self) -> String {
        self.file().to_toml()
    }

    pub(crate) fn file(&self) -> &ScenarioFile {
        &self.source.file
    }

    /// Everything in it, defaults included. Files that differ only in spelling or layout give the same.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        self.source.full.value.to_json()
    }

    /// The same for keeping. A target that the file writes stays put when the turns change, even if it equals the
    /// default, so the record says which values are like that.
    pub(crate) fn to_record(&self) -> serde_json::Value {
        let (mut json, written) = (self.to_json(), form::written_defaults(&self.source.full, &SCENARIO));
        if !written.is_empty() {
            json[WRITTEN_DEFAULTS] = written.into();
        }
        json
    }
}

impl std::fmt::Debug for Scenario {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Scenario").field("name", &self.name).finish_non_exhaustive()
    }
}
