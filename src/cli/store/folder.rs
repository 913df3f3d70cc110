//! A report folder: claimed before the work, and filled only once every file has been written.

use super::checkpoint::{Checkpoint, WORK};
use super::lock::Lock;
use super::{Journal, Manifest, remove, sealed};
use crate::cli::Failure;
use crate::cli::failure::unwritable;
use crate::report::words;
use crate::sim::Halt;
use crate::sorting::Arrange;
use crate::study::Fingerprint;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Beside the checkpoint: the names of ours that the report folder may hold while one report replaces another.
const CLAIMED: &str = "claimed";
/// And a folder for the files of a report that has been replaced.
const REPLACED: &str = "replaced";
/// What a system leaves in any folder, besides hidden files.
const CLUTTER: [&str; 2] = ["Thumbs.db", "desktop.ini"];
/// How the name starts of what Excel leaves beside a file that it has open.
const OFFICE_LOCK: &str = "~$";
/// Guarding a report against a power cut takes tens of milliseconds, which one that is quickly made again is not worth.
const WORTH_SYNCING: Duration = Duration::from_secs(5);

pub(crate) struct Folder {
    path: PathBuf,
    work: PathBuf,
    /// The files of an earlier report.
    earlier: Vec<String>,
    /// Whether the folder is new, and so goes if nothing comes of the job.
    created: bool,
    /// Whether the checkpoint is from an earlier process.
    resumed: bool,
    since: Instant,
    lock: Lock,
}

impl Folder {
    /// Checks that the folder is ours to write, and that writing works. The job goes on from `resumed`, if given.
    pub fn claim(path: &Path, created: bool, orders: &Manifest, resumed: Option<&Checkpoint>) -> Result<Self, Failure> {
        let (created, work) = (created || !path.exists(), path.join(WORK));
        // Nothing is written in a folder that isn't ours. It is judged again once no other process can be changing it.
        if let Err(refusal) = earlier_files(path, &orders.command)
            && !work.exists()
        {
            return Err(refusal);
        }
        let Some(lock) = Lock::take(&work).map_err(unwritable(path))? else {
            let path = path.display();
            return Err(Failure::input(format!(
                "another sandtable is at work in {path}\n  Wait, or choose another --out."
            )));
        };
        let earlier = earlier_files(path, &orders.command)?;
        let folder = Folder {
            path: path.into(),
            work,
            earlier,
            created,
            resumed: resumed.is_some(),
            since: Instant::now(),
            lock,
        };
        match folder.prepare(orders, resumed) {
            Ok(()) => Ok(folder),
            Err(error) => {
                folder.abandon(false);
                Err(unwritable(path)(error).into())
            }
        }
    }

    fn prepare(&self, orders: &Manifest, resumed: Option<&Checkpoint>) -> io::Result<()> {
        for part in [&self.staged(""), &self.work.join(REPLACED)] {
            remove(part)?;
            fs::create_dir(part)?;
        }
        Checkpoint::begin(&self.path, resumed, orders)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether finishing would delete or replace this file, or the report in this folder.
    pub fn endangers(&self, input: &Path) -> bool {
        let file = if input.is_dir() { input.join(Manifest::FILE) } else { input.into() };
        let same = |name: &String| self.path.join(name).canonicalize().ok() == file.canonicalize().ok();
        file.is_file() && self.earlier.iter().any(same)
    }

    pub fn journal(&self) -> Journal {
        Checkpoint::current(&self.path).journal()
    }

    pub fn inputs(&self) -> Journal {
        Checkpoint::current(&self.path).inputs()
    }

    pub(super) fn scratch(&self) -> PathBuf {
        Checkpoint::current(&self.path).scratch()
    }

    /// Where a file of the report waits for the rest.
    pub(super) fn staged(&self, name: &str) -> PathBuf {
        self.work.join("staged").join(name)
    }

    pub fn stage(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Halt> {
        let staged = File::create(self.staged(name)).and_then(|file| {
            let mut out = BufWriter::new(file);
            write(&mut out)?;
            let file = out.into_inner()?;
            if self.since.elapsed() >= WORTH_SYNCING { file.sync_data() } else { Ok(()) }
        });
        staged.map_err(unwritable(&self.path.join(name)))
    }

    /// Puts the staged files in place of any earlier report.
    ///
    /// Only renaming is left by then, which needs no room and takes an instant. `run.json` goes first and comes last, so a
    /// folder that has one holds the whole of one report, and two reports never mix.
    pub fn publish(&self, mut manifest: Manifest) -> Result<(), Halt> {
        manifest.files = visible_names(&self.staged("")).map_err(unwritable(&self.path))?;
        for product in manifest.files.iter().filter(|name| is_made_for_use(name)) {
            manifest
                .checksums
                .insert(product.clone(), checksum(&self.staged(product)).map_err(unwritable(&self.path))?);
        }
        // It may have been edited while this job ran.
        if let Some(product) = Manifest::read(&self.path).ok().and_then(|earlier| edited_product(&self.path, &earlier))
        {
            return Err(Halt::Failed(format!(
                "your changes to {} would be lost\n  Move it elsewhere, and repeat the command with --resume.",
                self.path.join(product).display()
            )));
        }
        self.stage(Manifest::FILE, |out| out.write_all(&manifest.encode()))?;
        let fresh = manifest.files.iter().map(String::as_str).chain([Manifest::FILE]);
        let stale = [Manifest::FILE].into_iter().chain(self.earlier.iter().map(String::as_str));
        let claimed = stale.clone().chain(fresh.clone()).collect::<Vec<_>>().join("\n");
        sealed::replace(&self.work.join(CLAIMED), claimed.as_bytes()).map_err(unwritable(&self.path))?;
        for name in stale.filter(|name| self.path.join(name).exists()) {
            let path = self.path.join(name);
            fs::rename(&path, self.work.join(REPLACED).join(name)).map_err(unwritable(&path))?;
        }
        for name in fresh {
            fs::rename(self.staged(name), self.path.join(name)).map_err(unwritable(&self.path))?;
        }
        Ok(())
    }

    /// Deletes the checkpoint of a job that is done.
    pub fn finish(self) {
        Checkpoint::supersede(&self.path);
        let _ = Checkpoint::current(&self.path).delete();
        self.lock.delete_folder();
    }

    /// Leaves things as they were found, unless there is work that is `worth_resuming`. Tells whether there is.
    pub fn abandon(self, worth_resuming: bool) -> bool {
        let _ = fs::remove_dir_all(self.staged(""));
        let has_work = (worth_resuming || self.resumed) && Checkpoint::current(&self.path).has_results();
        if !has_work && Checkpoint::restore(&self.path) {
            return false;
        }
        Checkpoint::supersede(&self.path);
        let _ = remove(&self.work.join(REPLACED));
        let resumable = has_work || self.work.join(CLAIMED).exists();
        if !resumable {
            let (created, path) = (self.created, self.path.clone());
            self.finish();
            if created {
                let _ = fs::remove_dir(path);
            }
        }
        resumable
    }
}

/// The files of the report that a folder holds, if it holds nothing else.
fn earlier_files(path: &Path, command: &str) -> Result<Vec<String>, Failure> {
    let refuse =
        |cause: String| Failure::input(format!("{} {cause}\n  Give --out a new or empty folder.", path.display()));
    if !path.exists() {
        return Ok(Vec::new());
    }
    let present = visible_names(path).map_err(|error| refuse(format!("can't be used as a folder: {error}")))?;
    let claimed = fs::read_to_string(path.join(WORK).join(CLAIMED)).unwrap_or_default();
    let mut ours: Vec<String> = claimed.lines().map(Into::into).collect();
    if let Ok(earlier) = Manifest::read(path) {
        if let Some(product) = edited_product(path, &earlier) {
            return Err(refuse(format!("holds your changes to {product}, which would be lost")));
        }
        if let Some(product) = present.iter().find(|name| is_made_for_use(name) && earlier.files.contains(name))
            && earlier.command != command
        {
            return Err(refuse(format!("holds the {product} that `{}` made, which would be lost", earlier.command)));
        }
        ours.extend(earlier.files.into_iter().chain([Manifest::FILE.into()]));
    }
    let foreign: Vec<_> = present.iter().filter(|name| !ours.contains(name)).collect();
    match foreign.len() {
        0 => Ok(present),
        1..=3 => Err(refuse(format!("holds something other than a report: {}", words::list(foreign)))),
        count => Err(refuse(format!("holds something other than a report: {} and {} more", foreign[0], count - 1))),
    }
}

/// Whether people go on to play or edit a file, rather than just read it.
fn is_made_for_use(name: &str) -> bool {
    name.ends_with(".toml") || ["policy.json", "table.csv"].contains(&name)
}

/// A file made for use that is no longer as the folder's report left it.
fn edited_product(folder: &Path, report: &Manifest) -> Option<String> {
    let mut products = report.checksums.iter().filter(|(name, _)| is_made_for_use(name));
    products
        .find(|(name, made)| checksum(&folder.join(name)).is_ok_and(|now| now != **made))
        .map(|(name, _)| name.clone())
}

fn checksum(path: &Path) -> io::Result<String> {
    Ok(Fingerprint::of(fs::read(path)?).to_string())
}

fn visible_names(folder: &Path) -> io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.starts_with('.') && !name.starts_with(OFFICE_LOCK) && !CLUTTER.contains(&name.as_str()));
    names.arrange();
    Ok(names)
}
