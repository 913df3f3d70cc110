//! A tree of values that remember where they were written.

use super::same;
use std::ops::Index;

/// Where a value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum At {
    /// This line of the file, from 1.
    Line(usize),
    /// It is a default, for a table that starts on this line.
    Default(Option<usize>),
    /// The command line, or a program.
    Elsewhere,
}

impl At {
    pub fn line(self) -> Option<usize> {
        match self {
            At::Line(line) => Some(line),
            At::Default(line) => line,
            At::Elsewhere => None,
        }
    }
}

/// A value, and where it came from. Equality ignores the place.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub at: At,
}

/// A value of a file. `Display` writes it as on a command line, and [`Value::parse`] reads that.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// Not written, or found faulty.
    Missing,
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    /// In the order written.
    Table(Vec<(String, Node)>),
}

static MISSING: Node = Node { value: Value::Missing, at: At::Default(None) };

impl Value {
    /// A whole number or a fraction.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Value::Whole(whole) => Some(whole as f64),
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        Value::List(items.into_iter().map(Node::new).collect())
    }

    pub fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Value)>) -> Value {
        Value::Table(entries.into_iter().map(|(key, value)| (key.into(), Node::new(value))).collect())
    }
}

impl Node {
    /// A value that is not from a file.
    pub fn new(value: impl Into<Value>) -> Self {
        Node { value: value.into(), at: At::Elsewhere }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.value, Value::Missing)
    }

    /// Whether somebody gave this value, as against its being a default.
    pub fn is_given(&self) -> bool {
        !matches!(self.at, At::Default(_))
    }

    /// Whether this is `true`.
    pub fn is_on(&self) -> bool {
        matches!(self.value, Value::Flag(true))
    }

    pub fn whole(&self) -> Option<i64> {
        self.number().map(|number| number as i64)
    }

    /// A whole number that its shape keeps from being negative; 0 if it is missing.
    pub fn count(&self) -> usize {
        self.number().map_or(0, |number| number as usize)
    }

    pub fn number(&self) -> Option<f64> {
        self.value.number()
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// A list's items; none for anything else.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// A table's entries; none for anything else.
    pub fn entries(&self) -> &[(String, Node)] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    pub fn keys(&self) -> Vec<String> {
        self.entries().iter().map(|(key, _)| key.clone()).collect()
    }

    pub fn values(&self) -> impl Iterator<Item = &Node> + Clone {
        self.entries().iter().map(|(_, node)| node)
    }

    /// The texts in a list.
    pub fn texts(&self) -> Vec<&str> {
        self.items().iter().filter_map(Node::text).collect()
    }

    /// The value under plain keys joined by dots.
    pub fn dotted(&self, path: &str) -> &Node {
        path.split('.').fold(self, |node, key| &node[key])
    }

    /// The value that these keys lead to.
    pub fn under(&self, keys: &[impl AsRef<str>]) -> &Node {
        keys.iter().fold(self, |node, key| &node[key.as_ref()])
    }

    /// The same, with any table on the way added if need be.
    pub fn under_mut(&mut self, keys: &[String]) -> &mut Node {
        keys.iter().fold(self, |node, key| node.entry(key))
    }

    /// The entry of this key, added if need be. Anything but a table first becomes an empty one.
    pub fn entry(&mut self, key: &str) -> &mut Node {
        let mut entries = match std::mem::replace(&mut self.value, Value::Missing) {
            Value::Table(entries) => entries,
            _ => Vec::new(),
        };
        let index = entries.iter().position(|(known, _)| same(known, key)).unwrap_or_else(|| {
            entries.push((key.into(), Node::new(Value::Missing)));
            entries.len() - 1
        });
        self.value = Value::Table(entries);
        let Value::Table(entries) = &mut self.value else { unreachable!("it was just made a table") };
        &mut entries[index].1
    }

    pub fn remove(&mut self, key: &str) {
        if let Value::Table(entries) = &mut self.value {
            entries.retain(|(known, _)| !same(known, key));
        }
    }

    /// Says that this, and all in it, came from there.
    pub fn placed(mut self, at: At) -> Node {
        self.at = at;
        self.value = match self.value {
            Value::List(items) => Value::List(items.into_iter().map(|item| item.placed(at)).collect()),
            Value::Table(all) => Value::Table(all.into_iter().map(|(key, node)| (key, node.placed(at))).collect()),
            plain => plain,
        };
        self
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Node) -> bool {
        self.value == other.value || self.number().is_some_and(|number| other.number() == Some(number))
    }
}

/// A table's entry, however its key is spelt. What is not there is [`Value::Missing`].
impl Index<&str> for Node {
    type Output = Node;

    fn index(&self, key: &str) -> &Node {
        let entries = self.entries();
        let exact = entries.iter().find(|(known, _)| known == key);
        exact.or_else(|| entries.iter().find(|(known, _)| same(known, key))).map_or(&MISSING, |(_, node)| node)
    }
}

/// A list's item, from 0. What is not there is [`Value::Missing`].
impl Index<usize> for Node {
    type Output = Node;

    fn index(&self, index: usize) -> &Node {
        self.items().get(index).unwrap_or(&MISSING)
    }
}
