//! The `reports` folder: a numbered folder for each command, and a row for each in `history.csv`.

use super::{Checkpoint, Manifest};
use crate::cli::failure::unwritable;
use crate::report::{Cell, Dialect, Report};
use crate::scenario::{Scenario, ScenarioFile};
use crate::sim::Halt;
use crate::sorting::Arrange;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const HEADER: [&str; 14] = [
    "folder",
    "command",
    "scenario",
    "changed",
    "since_last_run",
    "commanders",
    "seed",
    "side",
    "score",
    "low",
    "high",
    "n",
    "partial",
    "note",
];
/// The characters that a cell gives to its changes. The rest are only counted.
const LONGEST_CELL: usize = 1000;

pub(crate) struct History {
    root: PathBuf,
}

impl History {
    pub fn here() -> Self {
        History { root: "reports".into() }
    }

    /// The numbered folders, newest first.
    fn folders(&self) -> Vec<(u64, PathBuf)> {
        let number = |entry: &fs::DirEntry| entry.file_name().to_str()?.split('-').next()?.parse().ok();
        let entries = fs::read_dir(&self.root).into_iter().flatten().flatten();
        let mut folders: Vec<_> = entries.filter_map(|entry| Some((number(&entry)?, entry.path()))).collect();
        folders.arrange_by(|one, other| other.cmp(one));
        folders
    }

    /// Makes the next folder, such as `007-run-virginia`.
    pub fn new_folder(&self, orders: &Manifest) -> Result<PathBuf, Halt> {
        let name = scenario_name(orders).and_then(|name| name.split([',', ':', '(']).next());
        let title = format!("{} {}", orders.command, name.unwrap_or_default()).to_lowercase();
        let words: Vec<_> =
            title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let slug: String = words[..words.len().min(4)].join("-").chars().take(40).collect();
        fs::create_dir_all(&self.root).map_err(unwritable(&self.root))?;
        let mut number = self.folders().first().map_or(0, |&(number, _)| number);
        loop {
            number = number.wrapping_add(1);
            let path = self.root.join(format!("{number:03}-{slug}"));
            match fs::create_dir(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
                made => return made.map(|()| path).map_err(unwritable(&self.root)),
            }
        }
    }

    /// The newest folder in which a job with such orders was left unfinished.
    pub fn unfinished(&self, is_wanted: impl Fn(Manifest) -> bool) -> Option<PathBuf> {
        let matches = |folder: &PathBuf| Checkpoint::all_in(folder).any(|left| left.orders().is_ok_and(&is_wanted));
        self.folders().into_iter().map(|(_, folder)| folder).find(matches)
    }

    /// Whether a folder is one of the numbered ones.
    pub fn holds(&self, folder: &Path) -> bool {
        self.folders().iter().any(|(_, own)| own.canonicalize().ok() == folder.canonicalize().ok())
    }

    pub fn record(&self, folder: &Path, manifest: &Manifest, report: &Report) -> Result<(), Halt> {
        let play = manifest.play.as_ref();
        let changed: Vec<_> = play.iter().flat_map(|play| &play.set).chain(&report.changed).cloned().collect();
        let seated = play.iter().flat_map(|play| play.commanders.values().flat_map(|spec| spec.as_str()));
        let mut commanders = report.commanders.clone().unwrap_or_else(|| seated.map(String::from).collect());
        if commanders.iter().all(|spec| *spec == commanders[0]) {
            commanders.truncate(1);
        }
        let score = report.score.filter(|_| manifest.shard.is_none());
        let row: [Cell; HEADER.len()] = [
            folder.file_name().map(|name| name.to_string_lossy().into_owned()).into(),
            manifest.shard.map_or(manifest.command.clone(), |shard| format!("{} {shard}", manifest.command)).into(),
            scenario_name(manifest).into(),
            summarised(&changed).into(),
            self.edits(folder, manifest).into(),
            commanders.join(" v ").into(),
            play.map(|play| play.seed.to_string()).into(),
            score.and(play).and_then(|play| play.commanders.keys().next()).into(),
            score.map(|score| score.value).into(),
            score.map(|score| score.low).into(),
            score.map(|score| score.high).into(),
            score.map(|score| score.n).into(),
            manifest.partial.then_some("partial").into(),
            manifest.note.as_ref().into(),
        ];
        let path = self.root.join("history.csv");
        append(&path, &row, manifest.csv).map_err(unwritable(&path))
    }

    /// How the scenario differs from the last one of its name that was played here.
    fn edits(&self, folder: &Path, manifest: &Manifest) -> Option<String> {
        let others = self.folders().into_iter().filter(|(_, other)| other.file_name() != folder.file_name()).take(50);
        let mut others = others.filter_map(|(_, other)| Manifest::read(&other).ok());
        let last = others.find(|other| scenario_name(other) == scenario_name(manifest))?;
        let edits: Vec<_> = played(&last)?.edits_to(&played(manifest)?).iter().map(ToString::to_string).collect();
        Some(summarised(&edits))
    }
}

/// As many whole changes as fit in a cell, or else the start of the first.
fn summarised(changes: &[String]) -> String {
    let mut length = 0;
    let fits = |change: &&String| {
        length += change.chars().count() + "; ".len();
        length <= LONGEST_CELL
    };
    let mut told: Vec<String> = changes.iter().take_while(fits).cloned().collect();
    if let (Some(first), true) = (changes.first(), told.is_empty()) {
        told.push(first.chars().take(LONGEST_CELL).chain("...".chars()).collect());
    }
    told.extend((changes.len() > told.len()).then(|| format!("and {} more", changes.len() - told.len())));
    told.join("; ")
}

fn played(manifest: &Manifest) -> Option<Scenario> {
    ScenarioFile::from_record(&manifest.play.as_ref()?.scenario, "run.json").validate().ok()
}

fn scenario_name(manifest: &Manifest) -> Option<&str> {
    manifest.play.as_ref()?.scenario.get("name")?.as_str()
}

/// Adds a row in the dialect that the file has, which a spreadsheet may have changed in saving it.
fn append(path: &Path, row: &[Cell], dialect: Dialect) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    // A file system that has no locks is used without.
    let _ = file.lock();
    let mut held = Vec::new();
    file.read_to_end(&mut held)?;
    if held.contains(&0) {
        return Err(io::Error::other("it has been saved as UTF-16, so save it as CSV in UTF-8"));
    }
    let (dialect, mut addition) = match held.iter().find(|byte| b",;".contains(byte)) {
        Some(b';') => (Dialect::Semicolon, Vec::new()),
        Some(_) => (Dialect::Comma, Vec::new()),
        None => (dialect, dialect.encode([HEADER.map(Cell::from)])),
    };
    if held.last().is_some_and(|&last| last != b'\n') {
        addition.insert(0, b'\n');
    }
    addition.extend(dialect.encode([row]));
    // Half a row would spoil the next.
    file.write_all(&addition).inspect_err(|_| drop(file.set_len(held.len() as u64)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_holds_only_so_much() {
        assert_eq!(summarised(&["a=1".into(), "b=2".into()]), "a=1; b=2");
        let many = summarised(&vec!["path=100".into(); 5000]);
        assert!(many.len() < 1100 && many.ends_with("path=100; and 4900 more"), "{many}");
        assert_eq!(summarised(&["é".repeat(5000), "b=2".into()]), "é".repeat(1000) + "...; and 1 more");
    }

    #[test]
    fn a_row_follows_the_dialect_that_a_spreadsheet_saved() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "\u{feff}folder;score\r\n001;0,5").unwrap();
        append(file.path(), &["002".into(), 0.25.into()], Dialect::Comma).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "\u{feff}folder;score\r\n001;0,5\n002;0,25\n");
    }
}
