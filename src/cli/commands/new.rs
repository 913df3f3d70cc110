//! `new`.

use crate::cli::{Failure, input, terminal};
use crate::scenario::Change;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(super) const EXAMPLES: &str = "Examples:
  sandtable new my-war.toml
  sandtable new my-war.toml --from virginia --set sides.union.shift=2";

#[derive(clap::Args)]
pub(crate) struct New {
    /// The file to write, which must not exist yet [default: standard output]
    file: Option<PathBuf>,
    /// The built-in scenario, file or report folder to start from
    #[arg(long, value_name = "SCENARIO", default_value = "standard")]
    from: PathBuf,
    /// Change one value in the new file, such as matrix.turns=12; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<Change>,
}

impl New {
    pub fn obey(self) -> Result<(), Failure> {
        let title = self.file.as_deref().and_then(title_for).map(|title| Change::new("name", title));
        let changes: Vec<Change> = title.into_iter().chain(self.set).collect();
        let text = input::scenario(&self.from, &changes)?.to_toml();
        let Some(file) = self.file else { return terminal::print(text) };
        create(&file, &text).map_err(|error| not_created(&file, &error))?;
        let (file, from) = (file.display(), self.from.display());
        terminal::say(&format!(
            "Wrote {file}, starting from {from}. Edit it in any text editor, then give it to `sandtable check` and \
             `sandtable run`."
        ));
        Ok(())
    }
}

/// `my-war.toml` is titled `My war`, so that its reports are not taken for the original's.
fn title_for(file: &Path) -> Option<String> {
    let words = file.file_stem()?.to_str()?.replace(|it: char| it == '-' || it == '_' || it.is_control(), " ");
    let mut letters = words.trim().chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    let written = std::fs::File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| _ = std::fs::remove_file(path))
}

fn not_created(path: &Path, error: &io::Error) -> Failure {
    let path = path.display();
    match error.kind() {
        io::ErrorKind::AlreadyExists => Failure::input(format!("{path} is there already\n  Choose another name.")),
        io::ErrorKind::NotFound => Failure::input(format!("the folder for {path} is not there\n  Make it first.")),
        io::ErrorKind::IsADirectory | io::ErrorKind::NotADirectory => {
            Failure::input(format!("{path} can't be a file: {error}\n  Give a name such as my-war.toml."))
        }
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            Failure::running(format!("can't write {path}: {error}\n  Make room on that disk, or choose another."))
        }
        _ => Failure::running(format!("can't write {path}: {error}\n  Choose a folder that you may write to.")),
    }
}
