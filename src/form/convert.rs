//! Values to and from Rust's own types, JSON and TOML.

use super::{Node, Value};
use serde::{Serialize, Serializer};
use std::fmt;

/// In characters. A force with all its keys fits.
const LONGEST_IN_FULL: usize = 240;

macro_rules! value_from {
    ($($source:ty => |$given:ident| $value:expr),* $(,)?) => {
        $(impl From<$source> for Value {
            fn from($given: $source) -> Value {
                $value
            }
        })*
    };
}

value_from! {
    bool => |flag| Value::Flag(flag),
    i32 => |whole| Value::Whole(whole.into()),
    i64 => |whole| Value::Whole(whole),
    usize => |whole| Value::Whole(whole as i64),
    f64 => |number| Value::Number(number),
    &str => |text| Value::Text(text.into()),
    String => |text| Value::Text(text),
    &serde_json::Value => |json| match json {
        serde_json::Value::Null => Value::Missing,
        serde_json::Value::Bool(flag) => Value::Flag(*flag),
        serde_json::Value::Number(number) => {
            number.as_i64().map_or_else(|| Value::Number(number.as_f64().unwrap_or(f64::NAN)), Value::Whole)
        }
        serde_json::Value::String(text) => text.as_str().into(),
        serde_json::Value::Array(items) => Value::list(items),
        serde_json::Value::Object(entries) => Value::table(entries.iter().map(|(key, json)| (key, json.into()))),
    },
    &toml::Table => |table| Value::table(table.iter().map(|(key, value)| (key, value.into()))),
    &toml::Value => |toml| match toml {
        toml::Value::Boolean(flag) => Value::Flag(*flag),
        toml::Value::Integer(whole) => Value::Whole(*whole),
        toml::Value::Float(number) => Value::Number(*number),
        toml::Value::String(text) => text.as_str().into(),
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Array(items) => Value::list(items),
        toml::Value::Table(table) => table.into(),
    },
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Missing => out.serialize_none(),
            Value::Flag(flag) => flag.serialize(out),
            Value::Whole(whole) => whole.serialize(out),
            Value::Number(number) => number.serialize(out),
            Value::Text(text) => text.serialize(out),
            Value::List(items) => out.collect_seq(items.iter().map(|item| &item.value)),
            Value::Table(entries) => out.collect_map(present(entries).map(|(key, node)| (key, &node.value))),
        }
    }
}

fn present(entries: &[(String, Node)]) -> impl Iterator<Item = &(String, Node)> {
    entries.iter().filter(|(_, node)| !node.is_missing())
}

impl Value {
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// As `Display`, but in quotes if it is a text that [`Value::parse`] would take for something else.
    pub fn typed(&self) -> String {
        let plain = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || " _-".contains(letter));
        match self {
            Value::Text(text) if text.is_empty() || !plain(text) || Value::parse(text) != *self => {
                self.to_json().to_string()
            }
            other => other.to_string(),
        }
    }

    /// As [`Value::typed`], but only the start and the size of a long list or table. It can't be read back.
    pub fn abridged(&self) -> String {
        let typed = self.typed();
        let (size, closing) = match self {
            _ if typed.chars().count() <= LONGEST_IN_FULL => return typed,
            Value::List(items) => (items.len(), "]"),
            Value::Table(entries) => (present(entries).count(), " }"),
            _ => return typed,
        };
        let start: String = typed.chars().take(LONGEST_IN_FULL / 2).collect();
        let start = start.rsplit_once(", ").map_or(&*start, |(whole_items, _)| whole_items);
        format!("{start}, ...{closing} ({size} in all)")
    }

    /// As it would be written after `=` in a file.
    pub(super) fn to_inline(&self) -> toml_edit::Value {
        match self {
            Value::Missing => "".into(),
            Value::Flag(flag) => (*flag).into(),
            Value::Whole(whole) => (*whole).into(),
            Value::Number(number) => (*number).into(),
            Value::Text(text) => text.into(),
            Value::List(items) => items.iter().map(|item| item.value.to_inline()).collect(),
            Value::Table(entries) => present(entries).map(|(key, node)| (key, node.value.to_inline())).collect(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Missing => Ok(()),
            Value::Text(text) => text.fmt(out),
            Value::Number(number) if number.abs() < 1e15 => number.fmt(out),
            Value::Number(number) => write!(out, "{number:e}"),
            other => other.to_inline().fmt(out),
        }
    }
}
