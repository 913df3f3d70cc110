//! From bytes to text, and from text to nodes.

use super::names::excerpt;
use super::repair::repair;
use super::{At, Fault, Faults, Node, Value, slips};
use crate::sorting::Arrange;
use crate::text;
use toml::de::{DeTable, DeValue};

/// The size of the largest file that is read. Only `rows`, a table taken in from a spreadsheet, can need so much.
pub(crate) const MAX_BYTES: usize = 8 << 20;
const MAX_BYTES_WITHOUT_ROWS: usize = 1 << 20;

fn check_size(bytes: usize, most: usize, origin: &str) -> Result<(), Faults> {
    if bytes <= most {
        return Ok(());
    }
    let problem = format!("the file is larger than {} MiB", most >> 20);
    let fault = Fault::new(At::Elsewhere, "", problem, "check that it is the right file");
    Err(Faults::one(origin, fault))
}

/// The text of a file, in whatever encoding it was saved.
pub(crate) fn decode(bytes: &[u8], origin: &str) -> Result<String, Faults> {
    check_size(bytes.len(), MAX_BYTES, origin)?;
    let fault = |error: text::DecodeError| Fault::new(At::Elsewhere, "", "the file can't be read", error.to_string());
    text::decode(bytes).map_err(|error| Faults::one(origin, fault(error)))
}

/// The text as valid TOML, mended if it had to be, and its values. `origin` names it in faults.
pub(crate) fn parse(text: &str, origin: &str) -> Result<(String, Node), Faults> {
    check_size(text.len(), if text.contains("rows") { MAX_BYTES } else { MAX_BYTES_WITHOUT_ROWS }, origin)?;
    let mut text = text::tidy(text);
    let root = read(&text).or_else(|_| {
        text = repair(&text);
        read(&text)
    });
    Ok((text, root.map_err(|faults| Faults::new(origin, faults))?))
}

impl Value {
    /// A value as typed on a command line: TOML if it is that, else plain text.
    pub fn parse(typed: &str) -> Value {
        let typed = typed.trim();
        let parsed = parse(&format!("value = {typed}"), "").ok().filter(|(_, root)| root.entries().len() == 1);
        let commented = typed.contains('#') && !typed.ends_with(['"', '\'', ']', '}']);
        match parsed {
            Some((_, root)) if !commented => root["value"].clone().placed(At::Elsewhere).value,
            _ => typed.into(),
        }
    }
}

fn read(text: &str) -> Result<Node, Vec<Fault>> {
    let source = Source { text, breaks: text.match_indices('\n').map(|(offset, _)| offset).collect() };
    let (table, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        return Ok(Node { value: source.table(table.get_ref()), at: At::Elsewhere });
    }
    let mut faults: Vec<Fault> = errors.iter().take(1000).map(|error| source.syntax_fault(error)).collect();
    faults.arrange_by_key(|fault| fault.line);
    faults.dedup_by_key(|fault| fault.line);
    Err(faults)
}

struct Source<'a> {
    text: &'a str,
    /// The offset of each line's end.
    breaks: Vec<usize>,
}

impl Source<'_> {
    fn line(&self, offset: usize) -> usize {
        self.breaks.partition_point(|&end| end < offset) + 1
    }

    fn table(&self, table: &DeTable) -> Value {
        let node = |offset, value| Node { value: self.value(value), at: At::Line(self.line(offset)) };
        let entries =
            table.iter().map(|(key, value)| (key.get_ref().to_string(), node(key.span().start, value.get_ref())));
        let mut entries: Vec<_> = entries.collect();
        entries.arrange_by_key(|(_, node)| first_line(node));
        Value::Table(entries)
    }

    fn value(&self, value: &DeValue) -> Value {
        let number = |digits: &str| Value::Number(digits.parse().unwrap_or(f64::NAN));
        match value {
            DeValue::String(text) => text.as_ref().into(),
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).map_or_else(|_| number(whole.as_str()), Value::Whole)
            }
            DeValue::Float(float) => number(float.as_str()),
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::Datetime(date) => date.to_string().into(),
            DeValue::Array(items) => {
                let node = |offset, value| Node { value: self.value(value), at: At::Line(self.line(offset)) };
                Value::List(items.iter().map(|item| node(item.span().start, item.get_ref())).collect())
            }
            DeValue::Table(table) => self.table(table),
        }
    }

    fn syntax_fault(&self, error: &toml::de::Error) -> Fault {
        let line = error.span().map_or(1, |span| self.line(span.start.min(self.text.trim_end().len())));
        let whole = self.text.lines().nth(line - 1).unwrap_or("");
        let start = if line > 1 { self.breaks[line - 2] + 1 } else { 0 };
        let before = error.span().and_then(|span| whole.get(..span.start.checked_sub(start)?)).unwrap_or(whole);
        let message = error.message().split(", expected").next().unwrap_or("this is not TOML");
        // A bare word such as `no` is taken for the start of `nan`.
        let message = if message.starts_with("invalid float") { "invalid value" } else { message };
        let problem = format!("{message}, in `{}`", excerpt(&whole.trim().replace('\t', " ")));
        Fault::new(At::Line(line), "", problem, slips::remedy(message, whole, before))
    }
}

/// A table may be named only after a table inside it, and counts as written from there.
fn first_line(node: &Node) -> Option<usize> {
    node.values().filter_map(first_line).chain(node.at.line()).min()
}
