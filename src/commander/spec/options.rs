//! The `key=value,key=value` part of a commander's name.

use crate::{form, numeral};
use std::ops::RangeInclusive;

/// Options whose values may hold commas. One ends only where another option of the same commander begins.
const FREE_TEXT: [&str; 2] = ["file", "command"];

pub(super) struct Options<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Options<'a> {
    /// Reads the options of the commander `name`, which takes these `keys`.
    pub fn parse(name: &str, mut text: &'a str, keys: &[&'static str]) -> Result<Self, String> {
        let mut options = Options(Vec::new());
        loop {
            text = text.trim_start_matches(is_filler);
            if text.is_empty() {
                return Ok(options);
            }
            let (typed, rest) = text.split_at(text.find(['=', ',']).unwrap_or(text.len()));
            let key = keys[form::find(typed, keys).ok_or_else(|| match options.0.last() {
                Some(("ignore", rule)) if !rest.starts_with('=') => {
                    format!("join rules with +, as in `ignore={rule}+{typed}`")
                }
                Some(("command", _)) => {
                    format!("{} If it is for the program, put it in quotes.", no_such_option(name, typed.trim(), keys))
                }
                _ => no_such_option(name, typed.trim(), keys),
            })?];
            let rest = rest.strip_prefix('=').unwrap_or_default();
            let (value, rest) = rest.split_at(end_of_value(key, rest, keys));
            let value = value.trim_start().trim_end_matches(is_filler);
            if value.is_empty() {
                return Err(format!("`{key}` needs a value, as in `{key}={}`", example(key)));
            }
            if options.text(key).is_some() {
                return Err(format!("`{key}` is given twice; keep one"));
            }
            options.0.push((key, value));
            text = rest;
        }
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|option| option.0 == key).map(|option| option.1)
    }

    /// A whole number, which may be written `2_000_000`, `2e6` or `2M`.
    pub fn count(&self, key: &str, range: RangeInclusive<u64>) -> Result<Option<u64>, String> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(key, &wanted, |text| numeral::whole(text).filter(|count| range.contains(count)))
    }

    /// A number, which may be written as a percentage.
    pub fn number(&self, key: &str, range: RangeInclusive<f64>) -> Result<Option<f64>, String> {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        self.read(key, &wanted, |text| numeral::decimal(text).filter(|number| range.contains(number)))
    }

    /// Whether a tactic is forbidden.
    pub fn never(&self, key: &str) -> Result<bool, String> {
        let among = |text, words: [&str; 3]| form::find(text, &words).is_some();
        let never = self.read(key, "`never`, or leave the option out", |text| {
            let never = among(text, ["never", "no", "false"]);
            (never || among(text, ["allowed", "yes", "true"])).then_some(never)
        });
        Ok(never?.unwrap_or(false))
    }

    fn read<T>(&self, key: &str, wanted: &str, read: impl Fn(&'a str) -> Option<T>) -> Result<Option<T>, String> {
        self.text(key).map(|text| read(text).ok_or_else(|| format!("`{key}={text}`: give {wanted}"))).transpose()
    }
}

fn is_filler(letter: char) -> bool {
    letter == ',' || letter.is_whitespace()
}

/// A slip counts too, so that it is refused: among a program's arguments it might never be noticed. A path that goes
/// on after the `=` is no slip.
fn begins_option(text: &str, keys: &[&str]) -> bool {
    let Some((typed, rest)) = text.split_once('=') else { return false };
    let (word, is_path) = (typed.trim().to_lowercase(), rest.contains(['/', '\\']));
    let is_slip = |key: &&str| word.len() >= 4 && strsim::damerau_levenshtein(&word, key) <= 1 + key.len() / 7;
    form::find(typed, keys).is_some() || (!is_path && keys.iter().any(is_slip))
}

fn end_of_value(key: &str, text: &str, keys: &[&str]) -> usize {
    let mut quote = None;
    for (at, letter) in text.char_indices() {
        match letter {
            '\'' | '"' if key == "command" && quote.is_none() => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            ',' if quote.is_none() && (!FREE_TEXT.contains(&key) || begins_option(&text[at + 1..], keys)) => return at,
            _ => {}
        }
    }
    text.len()
}

fn no_such_option(name: &str, typed: &str, keys: &[&str]) -> String {
    if !typed.is_empty() && typed.bytes().all(|byte| byte.is_ascii_digit()) {
        return format!(
            "`{typed}` stands alone: write options as key=value, and numbers as 0.5 or 1000, with no comma"
        );
    }
    let remedy = match keys.iter().find(|key| FREE_TEXT.contains(key)) {
        Some(key) if typed.contains(['.', '/', '\\']) => format!("write `{name}:{key}={typed}`"),
        _ => form::suggest(typed, keys),
    };
    format!("`{name}` has no option `{typed}`; {remedy}")
}

fn example(key: &str) -> &'static str {
    match key {
        "withdraw" | "bluff" | "shift" => "never",
        "blunder" => "0.1",
        "ignore" => "terrain",
        "file" => "policy.json",
        "command" => "python3 bot.py",
        _ => "2",
    }
}
