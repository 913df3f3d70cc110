//! What a job leaves in its report folder to go on from: its orders, what it read, its journal and its growing files.
//!
//! A new job sets the old checkpoint aside until it has results of its own. Each is one folder, moved by one renaming,
//! so no kill can leave half of either.

use super::{Journal, Manifest, remove, sealed};
use crate::cli::Failure;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Inside a report folder, while its job is not done.
pub(super) const WORK: &str = ".unfinished";

#[derive(Clone, PartialEq)]
pub(crate) struct Checkpoint {
    folder: PathBuf,
}

impl Checkpoint {
    pub(super) fn current(report: &Path) -> Self {
        Checkpoint { folder: report.join(WORK).join("checkpoint") }
    }

    fn set_aside(report: &Path) -> Self {
        Checkpoint { folder: report.join(WORK).join("set-aside") }
    }

    /// Those that can be resumed, the latest first. There are two if a job was killed before it had results.
    pub fn all_in(report: &Path) -> impl Iterator<Item = Checkpoint> + use<> {
        [Some(Self::current(report)).filter(Self::exists), Self::spared(report)].into_iter().flatten()
    }

    pub fn latest_in(report: &Path) -> Option<Checkpoint> {
        Self::all_in(report).next()
    }

    /// It holds a `run.json`, as a report does.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The one that is set aside, if nothing has taken its place yet.
    fn spared(report: &Path) -> Option<Self> {
        Some(Self::set_aside(report)).filter(|earlier| earlier.exists() && !Self::current(report).has_results())
    }

    /// Makes the current checkpoint: from the one that is `resumed`, or else an empty one.
    pub(super) fn begin(report: &Path, resumed: Option<&Checkpoint>, orders: &Manifest) -> io::Result<()> {
        let (current, set_aside, is_spared) =
            (Self::current(report), Self::set_aside(report), Self::spared(report).is_some());
        if !is_spared {
            set_aside.delete()?;
        }
        match resumed {
            Some(resumed) if *resumed == current => {}
            Some(resumed) => resumed.move_to(&current)?,
            None if current.exists() && !is_spared => current.move_to(&set_aside)?,
            None => current.delete()?,
        }
        fs::create_dir_all(current.journal().folder)?;
        fs::create_dir_all(current.inputs().folder)?;
        fs::create_dir_all(current.scratch())?;
        sealed::replace(&current.folder.join(Manifest::FILE), &orders.encode())
    }

    /// Puts back the one that was set aside, and tells whether there was one.
    pub(super) fn restore(report: &Path) -> bool {
        let earlier = Some(Self::set_aside(report)).filter(Self::exists);
        earlier.map(|earlier| earlier.move_to(&Self::current(report))).is_some()
    }

    /// Gives up the one that was set aside.
    pub(super) fn supersede(report: &Path) {
        let _ = Self::set_aside(report).delete();
    }

    /// The orders go first, so that what a kill leaves is no checkpoint.
    pub(super) fn delete(&self) -> io::Result<()> {
        remove(&self.folder.join(Manifest::FILE))?;
        remove(&self.folder)
    }

    fn move_to(&self, other: &Checkpoint) -> io::Result<()> {
        other.delete()?;
        fs::rename(&self.folder, &other.folder)
    }

    fn exists(&self) -> bool {
        self.folder.join(Manifest::FILE).is_file()
    }

    pub fn orders(&self) -> Result<Manifest, Failure> {
        Manifest::read(&self.folder)
    }

    pub(super) fn has_results(&self) -> bool {
        !self.journal().is_empty()
    }

    pub(super) fn journal(&self) -> Journal {
        Journal { folder: self.folder.join("journal") }
    }

    /// A copy of each file that the job has read. These are no results.
    pub(super) fn inputs(&self) -> Journal {
        Journal { folder: self.folder.join("inputs") }
    }

    /// A folder for files that grow as the job goes.
    pub(super) fn scratch(&self) -> PathBuf {
        self.folder.join("scratch")
    }
}
