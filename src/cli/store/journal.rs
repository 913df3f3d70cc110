//! The results of a job's steps so far: its checkpoint, and all that a shard has to hand over.

use super::sealed;
use crate::cli::failure::unwritable;
use crate::sim::Halt;
use crate::sorting::Arrange;
use crate::study::Fingerprint;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

/// A folder with a file for each step.
pub(crate) struct Journal {
    pub(super) folder: PathBuf,
}

impl Journal {
    /// A damaged step is as good as none: it is done again.
    pub fn get(&self, key: Fingerprint) -> Option<String> {
        sealed::get(&self.folder, key)
    }

    pub fn put(&self, key: Fingerprint, json: &str) -> Result<(), Halt> {
        sealed::put(&self.folder, key, json).map_err(unwritable(&self.folder))
    }

    pub fn is_empty(&self) -> bool {
        fs::read_dir(&self.folder).map_or(true, |mut steps| steps.next().is_none())
    }

    /// Writes every step, one to a line, in order of key.
    pub(super) fn export(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut steps = fs::read_dir(&self.folder)?.map(|step| Ok(step?.path())).collect::<io::Result<Vec<_>>>()?;
        steps.arrange();
        for step in steps {
            let line = String::from_utf8(fs::read(&step)?).unwrap_or_default();
            // A file that is not named by its key is what a killed write left behind.
            if sealed::unseal(&line).is_some_and(|(key, _)| step.ends_with(key)) {
                out.write_all(line.as_bytes())?;
            }
        }
        Ok(())
    }
}
