//! What the user names on the command line: a scenario, or any other file.

use super::store::{Checkpoint, Manifest};
use super::{Failure, terminal};
use crate::scenario::{Change, Player, Scenario, ScenarioFile};
use crate::{form, text};
use std::io;
use std::path::Path;

/// Room for the policies of many trainings.
const MOST_BYTES: usize = 256 << 20;

/// A file, a built-in scenario or a report folder, with these changes made.
pub(crate) fn scenario(typed: impl AsRef<Path>, changes: &[Change]) -> Result<Scenario, Failure> {
    let file = scenario_file(typed)?;
    warn_of_additions(&file, changes);
    changed(file, changes)
}

/// Any file that a change names is found from the current folder.
pub(crate) fn changed(mut file: ScenarioFile, changes: &[Change]) -> Result<Scenario, Failure> {
    file.apply(changes)?;
    file.inline_files_from(Path::new(""))?;
    Ok(file.validate()?)
}

/// A slip in the name of a force or a card would make a new one. Returns whether there was a warning.
pub(crate) fn warn_of_additions(file: &ScenarioFile, changes: &[Change]) -> bool {
    let additions = file.additions(changes);
    for (path, form::Fault { problem, .. }) in &additions {
        terminal::warn(&format!(
            "{path}: {problem} in the file, so this adds one\n  If that was not meant, check its name."
        ));
    }
    !additions.is_empty()
}

/// A file, a built-in scenario or a report folder, unchecked. Any battle tables that it names are taken in.
pub(crate) fn scenario_file(typed: impl AsRef<Path>) -> Result<ScenarioFile, Failure> {
    let path = typed.as_ref();
    let origin = path.display().to_string();
    if let Some(manifest) = report_at(path)? {
        if ScenarioFile::built_in(&origin).is_ok() {
            terminal::warn(&format!(
                "this is the report in ./{origin}, with its changes and options, and not the built-in scenario\n  \
                 For that one, rename the folder. For this one without the warning, write ./{origin}."
            ));
        }
        let command = manifest.command;
        if let Some(answer) = manifest.files.iter().find(|name| command == "tune" && name.ends_with(".toml")) {
            let answer = report_folder(path).join(answer);
            terminal::warn(&format!("this is the scenario before tuning\n  The changed one is {}.", answer.display()));
        }
        let play = manifest
            .play
            .ok_or_else(|| Failure::input(format!("{origin} is a report of `{command}`, and holds no scenario")))?;
        return Ok(play.scenario_file(&origin));
    }
    if path.is_dir() || !path.exists() {
        return built_in(path, &origin);
    }
    let bytes = text::read(path, form::MAX_BYTES).map_err(|error| unreadable(path, &error))?;
    warn_of_doubtful_letters(path, &bytes);
    Ok(ScenarioFile::found_at(path, &bytes)?)
}

fn warn_of_doubtful_letters(path: &Path, bytes: &[u8]) {
    if let Some([western, central]) = text::doubtful_word(bytes).filter(|_| text::decode(bytes).is_ok()) {
        terminal::warn(&format!(
            "{} is not in UTF-8, and was read as Windows-1252, which gives `{western}`\n  \
             In Windows-1250 that is `{central}`. Save the file as UTF-8 to leave no doubt.",
            path.display()
        ));
    }
}

fn built_in(path: &Path, name: &str) -> Result<ScenarioFile, Failure> {
    ScenarioFile::built_in(name).map_err(|_| {
        let with_ending = format!("{name}.toml");
        let names: Vec<_> = Scenario::built_in_names().collect();
        Failure::input(if path.is_dir() {
            format!("{name} is a folder, but not a report's: it has no {}\n  Name a scenario file or one report's folder.", Manifest::FILE)
        } else if Path::new(&with_ending).is_file() {
            format!("there is no file or built-in scenario `{name}`\n  did you mean `{with_ending}`?")
        } else if path.extension().is_some() || path.components().count() > 1 {
            format!("there is no file or folder {name}\n  Check the path, or see `sandtable list` for the built-in scenarios.")
        } else {
            format!("there is no file or built-in scenario `{name}`\n  {}", form::suggest(name, &names))
        })
    })
}

/// The orders of the report that a path names, by its folder or its `run.json`. An unfinished job counts.
pub(super) fn report_at(path: &Path) -> Result<Option<Manifest>, Failure> {
    let folder = report_folder(path);
    match () {
        _ if path.as_os_str().is_empty() => Ok(None),
        _ if folder.join(Manifest::FILE).is_file() => Manifest::read(folder).map(Some),
        _ => Checkpoint::latest_in(folder).map(|left| left.orders()).transpose(),
    }
}

pub(super) fn report_folder(path: &Path) -> &Path {
    match path.parent().filter(|_| path.ends_with(Manifest::FILE)) {
        Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
        folder => folder.unwrap_or(path),
    }
}

/// A text file, in whatever encoding it was saved.
pub(crate) fn read_text(path: &Path) -> Result<String, Failure> {
    let bytes = text::read(path, MOST_BYTES).map_err(|error| unreadable(path, &error))?;
    if bytes.len() > MOST_BYTES {
        let (path, most) = (path.display(), MOST_BYTES >> 20);
        return Err(Failure::input(format!("{path} is larger than {most} MiB\n  Check that it is the right file.")));
    }
    // A position names sides and columns. No name in a spreadsheet is shown.
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
        warn_of_doubtful_letters(path, &bytes);
    }
    text::decode(&bytes).map_err(|error| Failure::input(format!("can't read {}: {error}", path.display())))
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let path = path.display();
    Failure::input(match error.kind() {
        io::ErrorKind::NotFound => format!("there is no file {path}\n  Check the path."),
        io::ErrorKind::IsADirectory => format!("{path} is a folder\n  Name the file in it."),
        _ => format!("can't read {path}: {error}"),
    })
}

/// The side that `--side` names, by its key or its name.
pub(crate) fn side(scenario: &Scenario, typed: &str) -> Result<Player, Failure> {
    scenario.player(typed).ok_or_else(|| {
        let keys = scenario.side_keys();
        Failure::input(format!("--side {typed}: there is no such side\n  {}", form::suggest(typed, &keys)))
    })
}
