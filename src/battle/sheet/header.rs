//! Finds a sheet's header, and reads its names.

use super::{split, swallows_rows};

/// The most lines that may come above a header, and that it may take up.
const MOST_ABOVE: usize = 200;
const MOST_LINES: usize = 20;

pub(super) struct Header {
    /// It runs from the line of this index to just before that one.
    pub above: usize,
    pub below: usize,
    pub delimiter: u8,
    pub cells: Vec<String>,
}

impl Header {
    /// The first row with most of the `required` names. Each line is tried, so that a stray quote in a title hides none.
    pub fn find(lines: &[&str], required: &[&str]) -> Header {
        let mut best = (0, Header { above: 0, below: lines.len().min(1), delimiter: b',', cells: Vec::new() });
        for above in 0..lines.len().min(MOST_ABOVE) {
            for delimiter in [b',', b';', b'\t', b'|'] {
                let header = Header::at(lines, above, delimiter);
                let names: Vec<String> = header.cells.iter().map(|cell| column_name(cell)).collect();
                let found = required.iter().filter(|name| names.iter().any(|cell| cell == *name)).count();
                if found > best.0 {
                    best = (found, header);
                }
            }
        }
        best.1
    }

    /// The row that starts on a line. A quoted heading may run over several, unless they look like rows.
    fn at(lines: &[&str], above: usize, delimiter: u8) -> Header {
        let ending = |below: usize| {
            let rows = split(&lines[above..below].concat(), delimiter, above);
            let header =
                Header { above, below, delimiter, cells: rows.iter().flat_map(|row| row.cells.clone()).collect() };
            (header, rows.len())
        };
        let is_closed = |&below: &usize| lines[above..below].concat().matches('"').count().is_multiple_of(2);
        match (above + 1..=lines.len()).take(MOST_LINES).find(is_closed).map(ending) {
            Some((header, 1)) if !swallows_rows(&header.cells, delimiter) => header,
            _ => ending(above + 1).0,
        }
    }
}

/// `Strength A`, `strength-a` and `StrengthA` are all `strength_a`.
pub(super) fn column_name(cell: &str) -> String {
    let mut name = String::new();
    let mut last = ' ';
    for letter in cell.chars() {
        if letter.is_alphanumeric() {
            let new_word = !last.is_alphanumeric() || (last.is_lowercase() && letter.is_uppercase());
            if new_word && !name.is_empty() {
                name.push('_');
            }
            name.extend(letter.to_lowercase());
        }
        last = letter;
    }
    name
}
