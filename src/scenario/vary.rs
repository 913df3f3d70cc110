//! What is typed after `--set`, `--vary` and `--total`.

use super::{Scenario, ScenarioError};
use crate::form::{At, Fault, Value};
use std::fmt;
use std::str::FromStr;

/// `PATH=VALUE`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub path: String,
    pub value: Value,
}

/// `PATH=a,b,c`, `PATH=a..b` or `PATH=a..b:step`. It has at least one value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variation {
    pub path: String,
    values: Values,
}

#[derive(Clone, Debug, PartialEq)]
enum Values {
    List(Vec<Value>),
    /// In units of the last decimal place, so that steps add up exactly.
    Range {
        first: i64,
        step: i64,
        count: u64,
        decimals: u32,
    },
}

/// `PATH+PATH=N`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Total {
    pub paths: Vec<String>,
    pub sum: f64,
}

/// Splits at each `separator` that is outside quotes and brackets.
fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut depth, mut quote, mut previous) = (0usize, None, ' ');
    let splits = |letter: char| {
        match (quote, letter) {
            (Some('"'), _) if previous == '\\' => {
                previous = ' ';
                return false;
            }
            (Some(open), _) if letter == open => quote = None,
            (None, '"' | '\'') if !previous.is_alphanumeric() => quote = Some(letter),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = letter;
        letter == separator && depth == 0 && quote.is_none()
    };
    let cuts: Vec<usize> = text.match_indices(splits).map(|(index, _)| index).chain([text.len()]).collect();
    let starts = std::iter::once(0).chain(cuts.iter().map(|cut| cut + 1));
    starts.zip(&cuts).map(|(start, &end)| &text[start..end]).collect()
}

fn assignment<'a>(typed: &'a str, example: &str) -> Result<(&'a str, &'a str), String> {
    let path = split(typed, '=')[0];
    match typed.get(path.len() + 1..).map(str::trim) {
        Some(value) if !value.is_empty() && !path.trim().is_empty() => Ok((path.trim(), value)),
        _ => Err(format!("write a path, `=` and a value, such as `{example}`")),
    }
}

impl Change {
    pub fn new(path: impl Into<String>, value: impl Into<Value>) -> Self {
        Change { path: path.into(), value: value.into() }
    }
}

impl FromStr for Change {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (path, value) = assignment(typed, "sides.blue.shift=3")?;
        Ok(Change::new(path, Value::parse(value)))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.path, self.value.typed())
    }
}

impl Variation {
    pub fn len(&self) -> u64 {
        match &self.values {
            Values::List(values) => values.len() as u64,
            Values::Range { count, .. } => *count,
        }
    }

    /// The value at an index below [`len`](Self::len).
    pub fn value(&self, index: u64) -> Value {
        match self.values {
            Values::List(ref values) => values[index as usize].clone(),
            Values::Range { first, step, decimals, .. } => unscaled(first + step * index as i64, decimals),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        (0..self.len()).map(|index| self.value(index))
    }

    /// The changes to its first value and its last.
    pub fn ends(&self) -> [Change; 2] {
        [0, self.len() - 1].map(|index| self.change(index))
    }

    pub fn change(&self, index: u64) -> Change {
        Change::new(&self.path, self.value(index))
    }
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (path, values) = assignment(typed, "sides.blue.shift=1..4")?;
        let is_range = values.contains("..") && !values.starts_with(['"', '\'', '[', '{']);
        Ok(Variation { path: path.into(), values: if is_range { range(values)? } else { list(values)? } })
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}=", self.path)?;
        match self.values {
            Values::List(ref values) => values.iter().map(Value::typed).collect::<Vec<_>>().join(",").fmt(out),
            Values::Range { step: 1, decimals: 0, count, .. } => {
                write!(out, "{}..{}", self.value(0), self.value(count - 1))
            }
            Values::Range { step, decimals, count, .. } => {
                write!(out, "{}..{}:{}", self.value(0), self.value(count - 1), unscaled(step, decimals))
            }
        }
    }
}

fn list(typed: &str) -> Result<Values, String> {
    let mut values: Vec<Value> = Vec::new();
    for item in split(typed, ',').into_iter().map(str::trim) {
        let value = Value::parse(item);
        if item.is_empty() {
            return Err("a value is missing: put one comma between each two".into());
        } else if item.len() == 3 && item.starts_with('0') && item.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(format!(
                "`{item}` looks like part of a number; commas separate values, so write 1000, not 1,000"
            ));
        } else if values
            .iter()
            .any(|known| *known == value || known.number().is_some_and(|known| value.number() == Some(known)))
        {
            return Err(format!("`{item}` is listed twice; commas separate values, so write fractions with a point"));
        }
        values.push(value);
    }
    Ok(Values::List(values))
}

const MOST_DECIMALS: u32 = 6;

fn range(typed: &str) -> Result<Values, String> {
    let (ends, step) = typed.split_once(':').map_or((typed, None), |(ends, step)| (ends, Some(step)));
    let (first, last) = ends.split_once("..").unwrap_or((ends, ""));
    let grouped = [first, last, step.unwrap_or("")].into_iter().map(str::trim).find(|end| end.ends_with(".000"));
    let [first, last, stride] = [first, last, step.unwrap_or("1")].map(millionths);
    let (Some(first), Some(last), Some(stride)) = (first, last, stride) else {
        return Err(format!(
            "`{typed}` is not a range: write `1..4` or `0.8..1.2:0.1`, with decimal points, at most {MOST_DECIMALS} decimals and numbers below 1000000000"
        ));
    };
    if stride <= 0 {
        return Err("the step must be above 0".into());
    } else if last < first {
        return Err("write the smaller end of the range first".into());
    } else if (last - first) % stride != 0 {
        let advice = if step.is_some() { "change the step or the end" } else { "add a step, as in `0.8..1.2:0.1`" };
        return Err(format!("steps of {} miss the end of `{ends}`: {advice}", step.unwrap_or("1").trim()));
    }
    if let Some(end) = grouped {
        let (units, thousands) = (end.replace(".000", ""), end.replace('.', ""));
        return Err(format!("`{end}` means different things in different countries: write {units} or {thousands}"));
    }
    let unit = |decimals| 10i64.pow(MOST_DECIMALS - decimals);
    let decimals = (0..MOST_DECIMALS).find(|&decimals| first % unit(decimals) == 0 && stride % unit(decimals) == 0);
    let (decimals, count) = (decimals.unwrap_or(MOST_DECIMALS), ((last - first) / stride + 1) as u64);
    Ok(Values::Range { first: first / unit(decimals), step: stride / unit(decimals), count, decimals })
}

/// A plain decimal number below a thousand million, times a million.
fn millionths(typed: &str) -> Option<i64> {
    let typed = typed.trim();
    let (whole, fraction) = typed.split_once('.').unwrap_or((typed, ""));
    let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
    let plain = format!("{digits}{fraction}").bytes().all(|byte| byte.is_ascii_digit());
    let sized = (1..=9).contains(&digits.len()) && fraction.len() <= MOST_DECIMALS as usize && !typed.ends_with('.');
    (plain && sized).then(|| format!("{whole}{fraction:0<6}").parse().ok())?
}

fn unscaled(units: i64, decimals: u32) -> Value {
    let one = 10i64.pow(decimals);
    if units % one == 0 { Value::Whole(units / one) } else { Value::Number(units as f64 / one as f64) }
}

impl FromStr for Total {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let example = "sides.blue.forces.line.count+sides.blue.forces.reserve.count=12";
        let (paths, sum) = assignment(typed, example)?;
        let paths: Vec<String> = split(paths, '+').into_iter().map(|path| path.trim().into()).collect();
        let sum = Value::parse(sum).number().filter(|sum| sum.is_finite() && !paths.iter().any(String::is_empty));
        Ok(Total {
            paths,
            sum: sum.ok_or_else(|| format!("write paths joined by `+`, `=` and a number, such as `{example}`"))?,
        })
    }
}

impl fmt::Display for Total {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.paths.join("+"), self.sum)
    }
}

impl Total {
    /// Whether the sum would be right after these changes, legal or not. Its paths must hold numbers.
    pub fn holds(&self, base: &Scenario, changes: &[Change]) -> Result<bool, ScenarioError> {
        let mut sum = 0.0;
        for path in &self.paths {
            let spelt = base.canonical_path(path)?;
            let changed =
                changes.iter().rfind(|change| base.canonical_path(&change.path).is_ok_and(|other| other == spelt));
            let value = changed.map_or_else(|| base.get(path), |change| Ok(change.value.clone()))?;
            let fault = || Fault::new(At::Elsewhere, &spelt, "is not a number", "add up only numbers in `--total`");
            sum += value.number().ok_or_else(|| base.file().error(fault()))?;
        }
        Ok((sum - self.sum).abs() <= 1e-9 * self.sum.abs().max(1.0))
    }
}
