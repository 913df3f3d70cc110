//! What is wrong with a file, where, and what to do about it.

use super::{At, Node};
use crate::sorting::Arrange;
use std::fmt;

/// One thing that is wrong or doubtful in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Its line, from 1, unless the value came from elsewhere.
    pub line: Option<usize>,
    /// The dotted path of the value; empty for the file as a whole.
    pub path: String,
    /// What is wrong.
    pub problem: String,
    /// What to do about it.
    pub remedy: String,
}

impl Fault {
    pub(crate) fn new(at: At, path: impl Into<String>, problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Fault { line: at.line(), path: path.into(), problem: problem.into(), remedy: remedy.into() }
    }

    /// A fault in the value that these keys lead to from `root`.
    pub(crate) fn under(root: &Node, keys: &[&str], problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        let (mut node, mut at) = (root, root.at);
        for key in keys {
            node = &node[*key];
            at = if node.is_missing() { at } else { node.at };
        }
        Fault::new(at, super::join(keys), problem, remedy)
    }

    /// Two lines: the place and the problem, then the remedy.
    pub(crate) fn in_file(&self, origin: &str) -> String {
        let line = self.line.map(|line| format!("line {line}"));
        let place = [origin, line.as_deref().unwrap_or("")].into_iter().filter(|part| !part.is_empty());
        let parts = [place.collect::<Vec<_>>().join(", "), self.path.clone(), self.problem.clone()];
        let headline = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
        // A file must not be able to send control codes to the terminal.
        let printable = |text: &str| text.replace(char::is_control, "\u{fffd}");
        format!("{}\n  {}", printable(&headline), printable(&self.remedy))
    }
}

/// Every fault that was found in one file.
#[derive(Clone, PartialEq, Eq)]
pub struct Faults {
    origin: String,
    faults: Vec<Fault>,
}

/// More than this many faults are counted, not shown.
const MOST_SHOWN: usize = 50;

impl Faults {
    pub(crate) fn new(origin: &str, mut faults: Vec<Fault>) -> Self {
        faults.arrange_by_key(|fault| fault.line);
        faults.dedup();
        Faults { origin: origin.into(), faults }
    }

    pub(crate) fn one(origin: &str, fault: Fault) -> Self {
        Faults::new(origin, vec![fault])
    }

    /// `Ok` if there are none.
    pub(crate) fn check(origin: &str, faults: Vec<Fault>) -> Result<(), Self> {
        if faults.is_empty() { Ok(()) } else { Err(Faults::new(origin, faults)) }
    }

    /// The faults, in the order of their lines.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut lines: Vec<_> = self.faults.iter().take(MOST_SHOWN).map(|fault| fault.in_file(&self.origin)).collect();
        if self.faults.len() > MOST_SHOWN {
            lines.push(format!("and {} more faults", self.faults.len() - MOST_SHOWN));
        }
        out.write_str(&lines.join("\n"))
    }
}

/// As `Display`, since `unwrap` and a `main` that returns an error show this one.
impl fmt::Debug for Faults {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Faults {}
