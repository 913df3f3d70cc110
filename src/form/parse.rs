//! From bytes to text, and from text to nodes.

use super::names::excerpt;
use super::repair::repair;
use super::{At, Fault, Faults, Node, Value};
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
        Fault::new(At::Line(line), "", problem, syntax_remedy(message, whole, before))
    }
}

/// A table may be named only after a table inside it, and counts as written from there.
fn first_line(node: &Node) -> Option<usize> {
    node.values().filter_map(first_line).chain(node.at.line()).min()
}

/// `before` is the start of the line, up to the error.
fn syntax_remedy(message: &str, line: &str, before: &str) -> &'static str {
    let code = line.split('#').next().unwrap_or("");
    let is_of_a_value = message.starts_with("invalid") || message.contains("must be quoted");
    // Inside brackets, the value at fault need not be the line's first.
    let inner = before.rfind(['=', '[', ',']).filter(|_| is_of_a_value && before.contains(['[', '{']));
    let value = inner.or(code.find('=')).and_then(|mark| code.get(mark + 1..)).unwrap_or("").trim();
    let (key, code) = (code.split_once('=').map_or("", |(key, _)| key.trim()), code.trim());
    let lacks_comma = match message.contains("missing comma") {
        true => !value.trim_end_matches([' ', ',', '}', ']']).contains(' '),
        false => is_of_a_value && before.contains('[') && value.starts_with(|first: char| first.is_ascii_digit()),
    } && !value.contains('%');
    if message.contains("duplicate") {
        "write each key and each [heading] only once"
    } else if message.contains("cannot extend") {
        "an earlier line gives this a value, so it can't have parts; join the two, as in `pursuit = { enabled = true, divisor = 5 }`"
    } else if (1..=2).contains(&key.matches(' ').count())
        && key.chars().all(|letter| letter.is_alphanumeric() || " ._-".contains(letter))
    {
        "write _ for each space in a key, or put the key in double quotes"
    } else if code.contains('\t') && code.chars().all(|letter| "0123456789+-\t".contains(letter)) {
        "write each row in square brackets, with commas, as in `[0, 1, -1],`"
    } else if lacks_comma {
        "put a comma between each two items in brackets, at the end of a line too"
    } else if code.starts_with("```") {
        "delete this line, which was copied along with the example"
    } else if code.contains('%') {
        "write a share as a fraction, such as 0.2 for 20%"
    } else if code.contains(';') {
        "separate values with commas, and start a comment with #"
    } else if code.matches('"').count() % 2 == 1 {
        "close the text with a second \""
    } else if value.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        "write a number in plain digits, such as 1200 or 0.5, with nothing after it"
    } else if value.starts_with(char::is_alphabetic) {
        "put text in double quotes; a switch is true or false"
    } else if !code.contains(['=', '[', ']', '{', '}']) {
        "write `key = value`, or start the line with # if it is a comment"
    } else {
        "check the quotes, commas and brackets on this line and the one before; a key with spaces or accents needs quotes"
    }
}
