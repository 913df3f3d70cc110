//! The language in which a kind of file lists its keys.

use super::{Fault, Node, Value, find, same, suggest};

/// What a value may be.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Flag,
    /// From the first to the second.
    Whole(i64, i64),
    /// From the first to the second.
    Number(f64, f64),
    /// A name or title, on one line.
    Text,
    /// One of these words.
    Word(&'static [&'static str]),
    /// One of the things that the file defines elsewhere.
    Member(&'static Axis),
    /// From `least` to `most` items; if `distinct`, no two alike.
    List {
        item: &'static Shape,
        least: usize,
        most: usize,
        distinct: bool,
    },
    /// A list with an item for each member.
    Per(&'static Axis, &'static Shape),
    /// The same, or one value for them all.
    OneOrPer(&'static Axis, &'static Shape),
    /// These keys. If the first is `enabled`, `true` or `false` can stand for the whole table.
    Table(&'static [Key]),
    /// From `least` to `most` entries, under names of the writer's choice.
    Named {
        noun: &'static str,
        entry: &'static Shape,
        least: usize,
        most: usize,
    },
    /// An entry for each member; the function gives those that are not written.
    Keyed(&'static Axis, &'static Shape, fn() -> Value),
    /// A table whose keys another layer knows: the function checks it, fills it in, and gives faults with
    /// paths inside it.
    Open(fn(&Node) -> (Node, Vec<Fault>)),
}

impl Shape {
    pub(crate) fn has_switch(&self) -> bool {
        matches!(self, Shape::Table([first, ..]) if first.name == "enabled")
    }
}

/// One key of a table.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub fallback: Fallback,
    /// A sentence for editors and the manual.
    pub meaning: &'static str,
    /// The values of the table's `kind` that have this key; empty for all.
    pub kinds: &'static [&'static str],
}

impl Key {
    pub const fn new(name: &'static str, shape: Shape, fallback: Fallback, meaning: &'static str) -> Self {
        Key { name, shape, fallback, meaning, kinds: &[] }
    }

    pub const fn only_for(self, kinds: &'static [&'static str]) -> Self {
        Key { kinds, ..self }
    }
}

/// What a key is if it is not written.
#[derive(Clone, Copy)]
pub(crate) enum Fallback {
    /// It must be written; this is an example.
    Required(&'static str),
    /// It stays missing, which means what this says.
    Absent(&'static str),
    Flag(bool),
    Whole(i64),
    Number(f64),
    Word(&'static str),
    /// An empty list, or a table of defaults.
    Empty,
    /// It depends on the rest of the file, as this says.
    Derived(&'static str, fn(&Scope) -> Value),
}

impl Key {
    /// Its default, unless that depends on the file.
    pub(super) fn fixed_default(&self) -> Value {
        match self.fallback {
            Fallback::Flag(flag) => flag.into(),
            Fallback::Whole(whole) => whole.into(),
            Fallback::Number(number) => number.into(),
            Fallback::Word(word) => word.into(),
            Fallback::Empty if matches!(self.shape, Shape::List { .. }) => Value::List(Vec::new()),
            Fallback::Empty => Value::Table(Vec::new()),
            Fallback::Required(_) | Fallback::Absent(_) | Fallback::Derived(..) => Value::Missing,
        }
    }

    pub(super) fn default_in(&self, scope: &Scope) -> Value {
        if let Fallback::Derived(_, derive) = self.fallback { derive(scope) } else { self.fixed_default() }
    }
}

/// A place in a file that has not been checked yet, so anything in it may be missing or of the wrong type.
pub(crate) struct Scope<'a> {
    pub root: &'a Node,
    /// The keys that lead to the value in hand, its own last.
    pub path: &'a [String],
}

impl Scope<'_> {
    /// The table that the first `depth` keys of the path lead to.
    pub fn ancestor(&self, depth: usize) -> &Node {
        self.root.under(&self.path[..depth.min(self.path.len())])
    }

    /// The name of the table that holds the value in hand.
    pub fn owner(&self) -> &str {
        self.path.iter().rev().nth(1).map_or("", String::as_str)
    }
}

/// Things of one sort that a file defines, such as its columns.
pub(crate) struct Axis {
    pub noun: &'static str,
    pub naming: Naming,
    /// Their names, or `None` if the file's definition of them is itself at fault.
    pub members: fn(&Scope) -> Option<Vec<String>>,
}

/// How the members of an [`Axis`] are referred to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    Name,
    Number,
    NameOrNumber,
}

impl Axis {
    /// The index of the member that this name or number means, or the problem and its remedy.
    pub fn find(&self, typed: &str, members: &[String]) -> Result<usize, (String, String)> {
        let number = typed.trim().parse::<usize>().ok();
        let numbered = number.filter(|number| self.naming != Naming::Name && (1..=members.len()).contains(number));
        find(typed, members).or(numbered.map(|number| number - 1)).ok_or_else(|| {
            let remedy = match self.naming {
                Naming::Number if members.is_empty() => "this file has none".into(),
                Naming::Number => format!("use a number from 1 to {}", members.len()),
                _ => suggest(typed, &members.iter().filter(|name| !same(name, "")).collect::<Vec<_>>()),
            };
            (format!("there is no {} `{}`", self.noun, super::names::excerpt(typed)), remedy)
        })
    }
}

/// A remedy for a key that is not among these: the one meant, or the table that it belongs in.
pub(super) fn suggest_key(typed: &str, keys: &[Key], whole: &Shape) -> String {
    let names: Vec<_> = keys.iter().map(|key| key.name).collect();
    match (home_of(typed, whole), super::names::nearest(typed, &names)) {
        (Some(home), None) if !home.contains('.') => {
            format!("`{home}` is a key of the top level; in a file, each line belongs to the [heading] above it")
        }
        (Some(home), None) => format!("did you mean `{home}`?"),
        (Some(home), Some(near)) => format!("did you mean `{near}`, or `{home}`?"),
        (None, _) => suggest(typed, &names),
    }
}

fn home_of(typed: &str, shape: &Shape) -> Option<String> {
    match shape {
        Shape::Table(keys) => {
            let here = keys.iter().find(|key| same(key.name, typed)).map(|key| key.name.to_string());
            here.or_else(|| keys.iter().find_map(|key| Some(format!("{}.{}", key.name, home_of(typed, &key.shape)?))))
        }
        Shape::Named { entry, .. } => Some(format!("NAME.{}", home_of(typed, entry)?)),
        _ => None,
    }
}
