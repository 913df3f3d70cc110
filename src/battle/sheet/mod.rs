//! Reads a table as a spreadsheet saves it: any delimiter, a title above the header, extra columns and empty rows.

mod header;
mod numbers;

pub(crate) use numbers::Notation;

use header::{Header, column_name};

/// What is wrong with one line of a spreadsheet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RowFault {
    /// From 1.
    pub line: usize,
    pub problem: String,
    pub remedy: String,
}

impl RowFault {
    pub fn new(line: usize, problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        RowFault { line, problem: problem.into(), remedy: remedy.into() }
    }
}

/// One line under the header.
pub(crate) struct Record {
    pub line: usize,
    cells: Vec<String>,
}

pub(crate) struct Sheet {
    pub header_line: usize,
    header: Vec<String>,
    delimiter: u8,
    pub records: Vec<Record>,
}

impl Sheet {
    /// Finds the header by its `required` columns. It may have the other `known` ones once each, and any more.
    /// A per cent sign in a heading applies to its cells, unless it is one of the `amounts`.
    pub fn read(text: &str, required: &[&str], known: &[&str], amounts: &[&str]) -> Result<Sheet, Vec<RowFault>> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let Header { above, below, delimiter, cells } = Header::find(&lines, required);
        let (header, records) = (cells.iter().map(|cell| column_name(cell)).collect(), lines[below..].concat());
        let mut sheet = Sheet { header_line: above + 1, header, delimiter, records: split(&records, delimiter, below) };
        // Two files joined together repeat their header.
        sheet.records.retain(|record| !record.cells.iter().map(|cell| column_name(cell)).eq(sheet.header.clone()));
        let mut faults = sheet.header_faults(required, known);
        for (column, heading) in cells.iter().enumerate() {
            let name = sheet.header[column].as_str();
            if heading.contains('%') && known.contains(&name) && !amounts.contains(&name) {
                faults.extend(sheet.mark_percentages(column));
            }
        }
        let faults = if faults.is_empty() { sheet.shape_faults() } else { faults };
        if faults.is_empty() { Ok(sheet) } else { Err(faults) }
    }

    /// Gives a column's bare numbers the per cent sign of its heading, unless they may all be shares.
    fn mark_percentages(&mut self, column: usize) -> Option<RowFault> {
        let cells = self.records.iter_mut().filter_map(|record| record.cells.get_mut(column));
        let bare: Vec<_> = cells.filter(|cell| cell.ends_with(|last: char| last.is_ascii_digit())).collect();
        let is_small = |cell: &str| cell.split(['.', ',']).next().is_some_and(|whole| ["", "0", "1"].contains(&whole));
        if bare.iter().all(|cell| is_small(cell)) && bare.iter().any(|cell| *cell != "0") {
            let problem = format!("`{}` is headed as a percentage, but could hold shares", self.header[column]);
            return Some(RowFault::new(
                self.header_line,
                problem,
                "write each like 25%, or take the % out of the heading",
            ));
        }
        bare.into_iter().for_each(|cell| cell.push('%'));
        None
    }

    /// Its columns that are not among these, and those of these that it lacks.
    pub fn differences<'a>(&self, known: &[&'a str]) -> (Vec<String>, Vec<&'a str>) {
        let others = self.header.iter().filter(|cell| !cell.is_empty() && !known.contains(&cell.as_str()));
        let lacking = known.iter().filter(|name| !self.header.iter().any(|cell| cell == *name));
        (others.cloned().collect(), lacking.copied().collect())
    }

    fn header_faults(&self, required: &[&str], known: &[&str]) -> Vec<RowFault> {
        let count = |name: &str| self.header.iter().filter(|cell| *cell == name).count();
        let fault = |problem: String, remedy: String| RowFault::new(self.header_line, problem, remedy);
        let mut faults = Vec::new();
        let (_, missing) = self.differences(required);
        if !missing.is_empty() {
            let problem = format!("there is no column `{}`", missing.join("`, `"));
            faults.push(fault(problem, format!("save as CSV, with a header row that names {}", required.join(", "))));
        }
        for name in known.iter().filter(|name| count(name) > 1) {
            faults.push(fault(format!("there are two columns `{name}`"), "rename or remove one of them".into()));
        }
        for cell in self.header.iter().filter(|cell| !known.contains(&cell.as_str())) {
            let slip =
                |name: &&&str| count(name) == 0 && name.len() > 5 && strsim::damerau_levenshtein(cell, name) == 1;
            if let Some(name) = known.iter().find(slip) {
                faults.push(fault(format!("the column `{cell}` would be ignored"), format!("did you mean `{name}`?")));
            }
        }
        faults
    }

    /// Rows whose cells can't be matched to the header's.
    fn shape_faults(&self) -> Vec<RowFault> {
        let delimiter = char::from(self.delimiter);
        let fault = |record: &Record| {
            if swallows_rows(&record.cells, self.delimiter) {
                let problem = "a quotation mark opens here and swallows the next rows";
                return Some(RowFault::new(record.line, problem, "close it or remove it"));
            }
            let extra = record.cells.iter().skip(self.header.len()).find(|cell| !cell.is_empty())?;
            let problem = format!("this row has more cells than the header, from {extra:?} on");
            Some(RowFault::new(record.line, problem, format!("put quotes round any cell with a {delimiter:?} in it")))
        };
        self.records.iter().filter_map(fault).collect()
    }

    pub fn has(&self, column: &str) -> bool {
        self.header.iter().any(|name| name == column)
    }

    /// A cell's text, unless it is empty or the column is missing.
    pub fn cell<'a>(&self, record: &'a Record, column: &str) -> Option<&'a str> {
        let cell = record.cells.get(self.header.iter().position(|name| name == column)?)?;
        (!cell.is_empty()).then_some(cell.as_str())
    }

    /// How the file writes the numbers in these columns. `counts` says that they are usually whole.
    pub fn notation(&self, columns: &[&str], counts: bool) -> Notation {
        let cells = self.records.iter().flat_map(|record| columns.iter().filter_map(|name| self.cell(record, name)));
        Notation::of(cells, counts)
    }
}

/// Whether a later line of some cell looks like a row, at least as far as that cell's column. Rows have two numbers.
fn swallows_rows(cells: &[String], delimiter: u8) -> bool {
    let is_row = |line: &str, column: usize| {
        let parts = || line.split(char::from(delimiter)).map(|part| part.trim_start_matches([' ', '"']));
        let numbers = parts().filter(|part| part.starts_with(|first: char| first.is_ascii_digit()));
        parts().count() > column.max(2) && numbers.count() >= 2
    };
    cells.iter().enumerate().any(|(column, cell)| cell.lines().skip(1).any(|line| is_row(line, column)))
}

/// The rows that have anything in them. `above` lines of the file come before `text`.
fn split(text: &str, delimiter: u8, above: usize) -> Vec<Record> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let record = |record: csv::StringRecord| {
        // The reader puts a record where the last one ended, before any empty lines.
        let start = record.position().map_or((0, 1), |position| (position.byte() as usize, position.line() as usize));
        let empty_lines = text.as_bytes()[start.0..].iter().take_while(|&&byte| byte == b'\n').count();
        Record { line: above + start.1 + empty_lines, cells: record.iter().map(tidy).collect() }
    };
    // Text that is already UTF-8, read flexibly from memory, gives no errors.
    reader.records().flatten().map(record).filter(|record| record.cells.iter().any(|cell| !cell.is_empty())).collect()
}

/// A cell without the padding and the marks that spreadsheets put round text.
fn tidy(cell: &str) -> String {
    let cell = cell.trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{200b}\u{1a}".contains(letter));
    let unquoted = cell.strip_prefix('=').unwrap_or(cell).strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    unquoted.unwrap_or(cell).trim_start_matches('\'').trim().to_owned()
}
