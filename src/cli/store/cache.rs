//! Trainings kept between runs. Losing any of it costs only time.

use super::{BUILD, sealed};
use crate::cli::terminal;
use crate::sorting::Arrange;
use crate::study::Fingerprint;
use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

/// Names the cache's folder; empty or `off` turns the cache off.
const PLACE: &str = "SANDTABLE_CACHE";
/// Past this, the entries that have gone longest unused are deleted.
const MOST_BYTES: u64 = 512 << 20;

pub(crate) struct Cache {
    folder: Option<PathBuf>,
    written: AtomicU64,
    warning: Once,
}

impl Cache {
    pub fn open() -> Self {
        Cache { folder: place().map(|place| place.join("trainings")), written: 0.into(), warning: Once::new() }
    }

    pub fn get(&self, key: Fingerprint) -> Option<String> {
        let (folder, key) = (self.folder.as_ref()?, key.and(BUILD));
        let json = sealed::get(folder, key)?;
        let _ = File::open(folder.join(key.to_string())).and_then(|entry| entry.set_modified(SystemTime::now()));
        Some(json)
    }

    pub fn put(&self, key: Fingerprint, json: &str) {
        let Some(folder) = &self.folder else { return };
        if let Err(error) = fs::create_dir_all(folder).and_then(|()| sealed::put(folder, key.and(BUILD), json)) {
            let warning =
                format!("can't keep trainings in {}: {error}. Set {PLACE} to another folder.", folder.display());
            self.warning.call_once(|| terminal::warn(&warning));
        }
        let before = self.written.fetch_add(json.len() as u64, Ordering::Relaxed);
        if before == 0 || before > MOST_BYTES / 8 {
            self.written.store(1, Ordering::Relaxed);
            self.prune(MOST_BYTES);
        }
    }

    fn prune(&self, most_bytes: u64) {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let is_ours = |name: &str| name.len() == 16 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let mut entries: Vec<_> = entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_ours))
            .filter_map(|entry| entry.metadata().and_then(|file| Ok((file.modified()?, file.len(), entry.path()))).ok())
            .collect();
        entries.arrange();
        let mut kept = 0;
        for (_, size, path) in entries.into_iter().rev() {
            kept += size;
            if kept > most_bytes {
                let _ = fs::remove_file(path);
            }
        }
    }
}

fn place() -> Option<PathBuf> {
    if let Some(chosen) = std::env::var_os(PLACE) {
        return (!chosen.is_empty() && chosen != "off").then(|| chosen.into());
    }
    let named = |variable| std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let caches = named("XDG_CACHE_HOME").or_else(|| named("LOCALAPPDATA")).or_else(|| Some(named("HOME")?.join(usual)));
    Some(caches?.join("sandtable"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn pruning_takes_the_longest_unused_and_nothing_of_the_users() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: Some(folder.path().into()), ..Cache::open() };
        let [used, unused] = ["used", "unused"].map(Fingerprint::of);
        fs::write(folder.path().join("notes.txt"), "mine").unwrap();
        [used, unused].into_iter().for_each(|key| cache.put(key, "[1]"));
        for entry in fs::read_dir(folder.path()).unwrap() {
            File::open(entry.unwrap().path())
                .unwrap()
                .set_modified(SystemTime::now() - Duration::from_secs(99))
                .unwrap();
        }
        cache.get(used);
        cache.prune(50);
        assert_eq!([cache.get(used), cache.get(unused)], [Some("[1]".into()), None]);
        assert!(folder.path().join("notes.txt").exists());
    }
}
