//! Keeping other processes out of a folder until this one ends, however it ends.

use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

const FILE: &str = "lock";
/// Each try can fail only because another process has just finished there.
const TRIES: usize = 100;

pub(super) struct Lock {
    folder: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Makes the folder and locks it. `None` if another process has it.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        let attempts = (1..TRIES).map(|_| Lock::try_once(folder));
        let mut outcomes = attempts.filter(|outcome| !outcome.as_ref().is_err_and(is_gone));
        outcomes.next().unwrap_or_else(|| Lock::try_once(folder))
    }

    fn try_once(folder: &Path) -> io::Result<Option<Self>> {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join(FILE))?;
        // A file system that has no locks is used without.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // The last holder may have deleted the file since it was opened, and a lock on that keeps nobody out.
        let held = Handle::from_file(file)?;
        match held == Handle::from_path(folder.join(FILE))? {
            true => Ok(Some(Lock { folder: folder.into(), _held: held })),
            false => Err(io::ErrorKind::NotFound.into()),
        }
    }

    /// Deletes the folder as far as it can. The lock goes last, so that nothing of the next holder's is deleted.
    pub fn delete_folder(self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if entry.file_name() != FILE {
                let _ = super::remove(&entry.path());
            }
        }
        let _ = fs::remove_file(self.folder.join(FILE));
        let _ = fs::remove_dir(&self.folder);
    }
}

/// Making a folder fails in the second way if another process deletes it at that moment.
fn is_gone(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::AlreadyExists)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_who_take_turns_never_disturb_each_other() {
        let site = tempfile::tempdir().unwrap();
        let folder = site.path().join("work");
        let take_turns = |name: &str| {
            let mut turns = 0;
            while turns < 300 {
                let Some(lock) = Lock::take(&folder).unwrap() else { continue };
                File::create_new(folder.join("mine")).unwrap();
                fs::write(folder.join("mine"), name).unwrap();
                assert_eq!(fs::read_to_string(folder.join("mine")).unwrap(), name);
                lock.delete_folder();
                turns += 1;
            }
        };
        std::thread::scope(|scope| ["a", "b", "c"].map(|name| scope.spawn(move || take_turns(name))).map(drop));
    }
}
