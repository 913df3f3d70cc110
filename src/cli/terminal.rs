//! Standard output and standard error, whatever they lead to.

use super::Failure;
use crate::report::Report;
use crate::report::text::{self, Screen};
use console::{Term, style};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

static QUIET: AtomicBool = AtomicBool::new(false);

/// Silences progress and remarks. Results, warnings and errors still show.
pub(super) fn be_quiet() {
    QUIET.store(true, Ordering::Relaxed);
}

/// `NO_COLOR` goes before any setting that forces colour.
pub(super) fn heed_no_colour() {
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        console::set_colors_enabled(false);
        console::set_colors_enabled_stderr(false);
    }
}

pub(super) fn is_quiet() -> bool {
    QUIET.load(Ordering::Relaxed)
}

/// Writes a result. A reader that has had enough, as `head` does, is no failure.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::running(format!("can't write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a report's blocks to fit the terminal, if there is one.
pub(crate) fn show(report: &Report) -> Result<(), Failure> {
    print(text::render(report, screen()))
}

/// What standard output leads to.
pub(crate) fn screen() -> Screen {
    let width = Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    Screen { width, colour: console::colors_enabled() }
}

/// Writes a line that is no part of the result. With nowhere to write it, there is nobody to tell.
pub(crate) fn say(line: &str) {
    if !is_quiet() {
        let _ = writeln!(io::stderr(), "{}", text::printable(line));
    }
}

pub(crate) fn warn(text: &str) {
    // Two versions of one scenario may give the same warning.
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if !GIVEN.lock().unwrap_or_else(PoisonError::into_inner).insert(text.into()) {
        return;
    }
    let _ = writeln!(io::stderr(), "{} {}", style("warning:").for_stderr().yellow().bold(), text::printable(text));
}

pub(super) fn complain(failure: &Failure) {
    let text = text::printable(&failure.to_string());
    let _ = writeln!(io::stderr(), "{} {text}", style("error:").for_stderr().red().bold());
}
