//! Everything that commands keep on disk.

mod cache;
mod checkpoint;
mod folder;
mod history;
mod journal;
mod listing;
mod lock;
mod manifest;
mod sealed;
mod shards;

pub(super) use cache::Cache;
pub(super) use checkpoint::Checkpoint;
pub(super) use folder::Folder;
pub(super) use history::History;
pub(super) use journal::Journal;
pub(super) use listing::Listing;
pub(super) use manifest::{Input, Manifest, Play};
pub(super) use shards::Shards;

use std::path::Path;
use std::{fs, io};

/// The fingerprint of this program's source, from `build.rs`.
const BUILD: &str = env!("SANDTABLE_BUILD");

/// A file or a folder, if it is there.
fn remove(path: &Path) -> io::Result<()> {
    match path.is_dir() {
        true => fs::remove_dir_all(path),
        false if path.exists() => fs::remove_file(path),
        false => Ok(()),
    }
}
