//! `run.json`: enough to repeat a command.

use super::BUILD;
use crate::cli::{Failure, numbers};
use crate::report::Dialect;
use crate::scenario::ScenarioFile;
use crate::sim::Shard;
use crate::study::Fingerprint;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::path::Path;

/// It covers the files of a shard too.
const FORMAT: NonZeroU64 = NonZeroU64::new(1).unwrap();

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub format: NonZeroU64,
    /// The version that made the report.
    pub sandtable: String,
    /// The fingerprint of that version's source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<String>,
    pub command: String,
    /// Whether the command was interrupted.
    pub partial: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    pub csv: Dialect,
    /// The command's own options.
    pub options: Value,
    /// None for a command that has no scenario.
    #[serde(flatten)]
    pub play: Option<Play>,
    /// Other things that the command read, by their path as typed or the part that they play.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<String, Input>,
    /// Only in a checkpoint: the `--set`s that were typed, which its inputs have yet to take.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pending: Vec<String>,
    /// How many independent trainings played, where the command reports on just one cast that learns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trainings: Option<usize>,
    /// The report's other files.
    pub files: Vec<String>,
    /// Of each file that is made for use, to notice edits; and for a shard, of each that `merge` reads, this one included.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub checksums: BTreeMap<String, String>,
}

/// A scenario and the common options that it was played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Play {
    pub seed: u64,
    /// As asked for; null if the command chose. Neither may be left out, or a misspelt one would go unnoticed.
    #[serde(deserialize_with = "Option::deserialize")]
    pub campaigns: Option<u64>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub precision: Option<f64>,
    pub quick: bool,
    pub tolerance: f64,
    /// Each side's key, with its commander.
    pub commanders: Map<String, Value>,
    /// What `--set` changed. It is in `scenario` already.
    pub set: Vec<String>,
    pub scenario: Value,
    /// The scenario's file, where the command hands it back changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenario_text: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    Text(String),
    Scenario(Value),
    /// Of a file too large to keep.
    Checksum(String),
}

impl Input {
    pub fn checksum(text: &str) -> Self {
        Input::Checksum(Fingerprint::of(text).to_string())
    }
}

impl Play {
    /// The scenario, with its comments and layout if they were kept. `origin` names it in faults.
    pub fn scenario_file(&self, origin: &str) -> ScenarioFile {
        let kept = self.scenario_text.as_ref().and_then(|text| ScenarioFile::parse(text, origin).ok());
        // An edit to `scenario` outdates the text.
        let agrees = |file: &ScenarioFile| file.clone().validate().is_ok_and(|kept| kept.to_record() == self.scenario);
        kept.filter(agrees)
            .map_or_else(|| ScenarioFile::from_record(&self.scenario, origin), ScenarioFile::without_lines)
    }

    fn side_without_commander(&self) -> Option<&String> {
        let mut sides = self.scenario["sides"].as_object()?.keys();
        sides.find(|side| !self.commanders.get(*side).is_some_and(Value::is_string))
    }
}

/// Of all in a manifest that decides what a shard played.
fn checksum(mut manifest: Value) -> String {
    if let Some(keys) = manifest.as_object_mut() {
        keys.retain(|key, _| !["note", "files", "checksums"].contains(&key.as_str()));
    }
    Fingerprint::of(manifest.to_string()).to_string()
}

impl Manifest {
    pub const FILE: &str = "run.json";

    pub fn new(command: &str, options: &impl Serialize, csv: Dialect, note: Option<String>) -> Self {
        Manifest {
            format: FORMAT,
            sandtable: env!("CARGO_PKG_VERSION").into(),
            build: Some(BUILD.into()),
            command: command.into(),
            partial: false,
            shard: None,
            note,
            csv,
            options: serde_json::to_value(options).expect("options are plain data"),
            play: None,
            inputs: BTreeMap::new(),
            pending: Vec::new(),
            trainings: None,
            files: Vec::new(),
            checksums: BTreeMap::new(),
        }
    }

    /// Reads the one in a report folder.
    pub fn read(folder: &Path) -> Result<Self, Failure> {
        Ok(Self::read_with_checksum(folder)?.0)
    }

    /// The checksum is of the file's own keys, whichever this version would write.
    pub(super) fn read_with_checksum(folder: &Path) -> Result<(Self, String), Failure> {
        let path = folder.join(Self::FILE);
        if !path.exists() {
            return Err(Failure::input(format!(
                "{} is not a report folder: it has no {}",
                folder.display(),
                Self::FILE
            )));
        }
        let damaged = |error| Failure::input(format!("{} is damaged, or not one of ours: {error}", path.display()));
        let value: Value = serde_json::from_str(&crate::cli::input::read_text(&path)?).map_err(damaged)?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT.get()) {
            let path = path.display();
            return Err(Failure::input(format!(
                "{path} is in format {format}, and this sandtable reads up to {FORMAT}\n  Install a newer sandtable."
            )));
        }
        if value.get("scenario").is_some() {
            // Flattening would hide what is wrong with this part.
            Play::deserialize(&value).map_err(damaged)?;
        }
        let manifest = Manifest::deserialize(&value).map_err(damaged)?;
        manifest.check().map_err(|fault| Failure::input(format!("{}: {fault}", path.display())))?;
        Ok((manifest, checksum(value)))
    }

    /// People edit these files, so their numbers must pass as typed ones do.
    fn check(&self) -> Result<(), String> {
        fn check<T>(
            key: &str,
            value: Option<impl ToString>,
            read: fn(&str) -> Result<T, String>,
        ) -> Result<(), String> {
            let fault = value.and_then(|value| read(&value.to_string()).err());
            fault.map_or(Ok(()), |remedy| Err(format!("`{key}` is wrong\n  {remedy}")))
        }
        let play = self.play.as_ref();
        check("campaigns", play.and_then(|play| play.campaigns), numbers::count)?;
        check("precision", play.and_then(|play| play.precision), numbers::precision)?;
        check("tolerance", play.map(|play| play.tolerance), numbers::tolerance)?;
        check("trainings", self.trainings, numbers::trainings)?;
        match play.and_then(Play::side_without_commander) {
            Some(side) => {
                Err(format!("`commanders` has none for `{side}`\n  Give each side's key a commander's name."))
            }
            None => Ok(()),
        }
    }

    /// The inputs that it can only recognise, not stand in for.
    pub fn checksums_of_inputs(&self) -> BTreeMap<String, Input> {
        self.inputs.clone().into_iter().filter(|(_, input)| matches!(input, Input::Checksum(_))).collect()
    }

    pub(super) fn checksum(&self) -> String {
        checksum(serde_json::to_value(self).expect("a manifest is plain data"))
    }

    pub fn encode(&self) -> Vec<u8> {
        (serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n").into_bytes()
    }

    /// The first thing in which two jobs' orders differ, leaving aside how they ended and which shards they are.
    pub fn differs_from(&self, other: &Manifest) -> Option<String> {
        let [ours, theirs] = [self, other].map(|manifest| serde_json::to_value(manifest).unwrap_or_default());
        let orders = [
            "sandtable",
            "build",
            "command",
            "scenario",
            "seed",
            "campaigns",
            "precision",
            "quick",
            "commanders",
            "tolerance",
            "options",
            "csv",
        ];
        let differs = |key: &&str| ours[key] != theirs[key];
        let named = |key| match key {
            "sandtable" => "version",
            "build" => "build of sandtable",
            _ => key,
        };
        orders.into_iter().find(differs).map(|key| named(key).into())
    }

    pub fn is_of_this_build(&self) -> bool {
        self.build.as_deref() == Some(BUILD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_of_two_builds_of_one_version_is_told_apart() {
        let ours = Manifest::new("run", &(), Dialect::default(), None);
        let theirs = Manifest { build: Some("0123456789abcdef".into()), ..ours.clone() };
        assert_eq!([ours.is_of_this_build(), theirs.is_of_this_build()], [true, false]);
        assert_eq!([ours.differs_from(&ours), ours.differs_from(&theirs)], [None, Some("build of sandtable".into())]);
    }
}
