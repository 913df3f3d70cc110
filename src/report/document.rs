//! What a command has to say, before it is shown or saved.

use super::Sheet;
use crate::stats::Estimate;

/// A piece of a report for people to read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Block {
    /// The answer to the command's question.
    Verdict(String),
    /// Something that limits the trust to put in the answer.
    Caution(String),
    Heading(String),
    Paragraph(String),
    List(Vec<String>),
    Table(Table),
}

/// A table for people.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Table { header: strings(header), rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(strings(cells));
    }

    pub fn rows<Row: IntoIterator<Item = String>>(mut self, rows: impl IntoIterator<Item = Row>) -> Self {
        rows.into_iter().for_each(|row| self.row(row));
        self
    }

    /// Whether every cell of a column that is not empty opens with a number.
    pub fn is_numeric(&self, column: usize) -> bool {
        let mut cells = self
            .rows
            .iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.trim_start_matches(['+', '-', '<', '>']));
        cells.all(|cell| cell.chars().next().is_none_or(|first| first.is_ascii_digit()))
    }
}

fn strings(items: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    items.into_iter().map(Into::into).collect()
}

/// A command's results in every form. Nothing in it may depend on threads, folders or times.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub title: String,
    pub blocks: Vec<Block>,
    pub sheets: Vec<Sheet>,
    /// Files other than CSV, by name.
    pub files: Vec<(String, Vec<u8>)>,
    /// `report.html`, where the blocks alone would not do.
    pub page: Option<String>,
    /// The first side's score, for the history.
    pub score: Option<Estimate>,
    /// What the command itself changed in the scenario, for the history.
    pub changed: Vec<String>,
    /// Who played, for the history, if it was not the sides' commanders.
    pub commanders: Option<Vec<String>>,
    /// How many independent trainings played, for `replay` to seat the same ones.
    pub trainings: Option<usize>,
    /// Whether the work was cut short.
    pub partial: bool,
}

impl Report {
    pub fn new(title: impl Into<String>) -> Self {
        Report { title: title.into(), ..Report::default() }
    }

    pub fn verdict(&mut self, text: impl Into<String>) -> &mut Self {
        self.block(Block::Verdict(text.into()))
    }

    pub fn caution(&mut self, text: impl Into<String>) -> &mut Self {
        self.block(Block::Caution(text.into()))
    }

    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.block(Block::Heading(text.into()))
    }

    pub fn paragraph(&mut self, text: impl Into<String>) -> &mut Self {
        self.block(Block::Paragraph(text.into()))
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        self.block(Block::List(strings(items)))
    }

    pub fn table(&mut self, table: Table) -> &mut Self {
        self.block(Block::Table(table))
    }

    fn block(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    pub fn sheet(&mut self, sheet: Sheet) -> &mut Self {
        self.sheets.push(sheet);
        self
    }

    pub fn file(&mut self, name: &str, contents: impl Into<Vec<u8>>) -> &mut Self {
        self.files.push((name.into(), contents.into()));
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_bounds_and_gaps_leave_a_column_numeric() {
        let rows = [["+0.1", "<1%", "5"], ["-0.2", ">99%", "steady"], ["", "41%", "7"]];
        let table = Table::new(["a", "b", "c"]).rows(rows.map(|row| row.map(String::from)));
        assert_eq!([0, 1, 2].map(|column| table.is_numeric(column)), [true, true, false]);
    }
}
