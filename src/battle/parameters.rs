//! Reads a model's parameters. A model asks for each one once, which also describes it to `list` and the schema.

use crate::dice::Key;
use std::ops::RangeInclusive;
use toml::{Table, Value};

/// What is wrong with one key of a `[battle]` table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParameterFault {
    /// The key, dotted if nested; `model` for an unknown model.
    pub key: String,
    pub problem: String,
    pub remedy: String,
}

/// One key that a model takes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameter {
    pub key: &'static str,
    pub description: &'static str,
    pub default: Option<Value>,
    pub kind: ParameterKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ParameterKind {
    /// Any number between the two, whole numbers included.
    Real {
        least: f64,
        most: f64,
    },
    Whole {
        least: u32,
        most: u32,
    },
    Choice(&'static [&'static str]),
    /// The name of a file, which the scenario's loader replaces with what it holds.
    File,
    /// The rows of a combat results table.
    Rows,
}

/// Hands out parameters, or their defaults where they are missing or faulty, and keeps every fault.
pub(super) struct Reader<'a> {
    given: &'a Table,
    pub asked: Vec<Parameter>,
    faults: Vec<ParameterFault>,
}

impl<'a> Reader<'a> {
    pub fn new(given: &'a Table) -> Self {
        Reader { given, asked: Vec::new(), faults: Vec::new() }
    }

    pub fn real(&mut self, key: &'static str, default: f64, range: RangeInclusive<f64>, about: &'static str) -> f64 {
        let (least, most) = (*range.start(), *range.end());
        let given = self.ask(key, Some(default.into()), ParameterKind::Real { least, most }, about);
        let wanted = || format!("a number from {least} to {most}, such as {default}");
        self.accept(key, given, |value| number(value).filter(|value| range.contains(value)), wanted).unwrap_or(default)
    }

    /// A chance or a share, from 0 to 1.
    pub fn share(&mut self, key: &'static str, default: f64, about: &'static str) -> f64 {
        self.real(key, default, 0.0..=1.0, about)
    }

    pub fn whole(&mut self, key: &'static str, default: u32, range: RangeInclusive<u32>, about: &'static str) -> u32 {
        let (least, most) = (*range.start(), *range.end());
        let given = self.ask(key, Some(default.into()), ParameterKind::Whole { least, most }, about);
        // `1.000` is a thousand in some countries.
        let read = |value: &Value| u32::try_from(value.as_integer()?).ok().filter(|value| range.contains(value));
        let wanted = || format!("a whole number from {least} to {most} with no point in it, such as {default}");
        self.accept(key, given, read, wanted).unwrap_or(default)
    }

    /// The place in `choices` of the word given. The first is the default.
    pub fn choice(&mut self, key: &'static str, choices: &'static [&'static str], about: &'static str) -> usize {
        let given = self.ask(key, Some(choices[0].into()), ParameterKind::Choice(choices), about);
        let find = |value: &Value| choices.iter().position(|choice| Some(*choice) == value.as_str());
        self.accept(key, given, find, || format!("one of \"{}\"", choices.join("\", \""))).unwrap_or(0)
    }

    /// The value as typed, for a model to check itself.
    pub fn ask(
        &mut self,
        key: &'static str,
        default: Option<Value>,
        kind: ParameterKind,
        description: &'static str,
    ) -> Option<&'a Value> {
        self.asked.push(Parameter { key, description, default, kind });
        self.given.get(key)
    }

    fn accept<T>(
        &mut self,
        key: &str,
        given: Option<&Value>,
        read: impl Fn(&Value) -> Option<T>,
        wanted: impl Fn() -> String,
    ) -> Option<T> {
        let given = given?;
        let accepted = read(given);
        if accepted.is_none() {
            self.fault(key, format!("`{key}` can't be {}", describe(given)), format!("write {}", wanted()));
        }
        accepted
    }

    pub fn fault(&mut self, key: &str, problem: impl Into<String>, remedy: impl Into<String>) {
        self.faults.push(ParameterFault { key: key.into(), problem: problem.into(), remedy: remedy.into() });
    }

    /// Faults the first of two parameters if it is the larger.
    pub fn in_order<T: PartialOrd + std::fmt::Display>(
        &mut self,
        (low_key, low): (&str, T),
        (high_key, high): (&str, T),
    ) {
        if low > high {
            let key = if self.given.contains_key(low_key) { low_key } else { high_key };
            let problem = format!("`{low_key}` ({low}) is more than `{high_key}` ({high})");
            self.fault(key, problem, format!("lower `{low_key}` or raise `{high_key}`"));
        }
    }

    /// A hash of every key asked for so far, with its value.
    pub fn fingerprint(&self) -> Key {
        self.asked.iter().fold(Key::new(0), |hash, parameter| {
            let value = self.given.get(parameter.key).or(parameter.default.as_ref());
            hash.named(parameter.key).named(&value.map(Value::to_string).unwrap_or_default())
        })
    }

    /// Every fault, with one for each key that the model never asked for.
    pub fn finish(mut self, model: &str) -> Vec<ParameterFault> {
        let known: Vec<&str> = self.asked.iter().map(|parameter| parameter.key).collect();
        for key in self.given.keys().filter(|key| !known.contains(&key.as_str())) {
            self.fault(key, format!("the `{model}` battle model has no parameter `{key}`"), suggest(key, &known));
        }
        self.faults
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

pub(super) fn describe(value: &Value) -> String {
    match value {
        Value::String(text) => format!("the text {text:?}"),
        Value::Array(_) => "a list".into(),
        Value::Table(_) => "a table".into(),
        other => other.to_string(),
    }
}

/// The remedy for a word that is none of `known`: the nearest, or else all of them.
pub(super) fn suggest(word: &str, known: &[&str]) -> String {
    let likeness = |other: &str| strsim::jaro_winkler(&word.to_lowercase(), other);
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.85 => format!("did you mean `{nearest}`?"),
        _ => format!("use one of: {}", known.join(", ")),
    }
}
