//! Boxes as a position file names them: a turn and a column, as in `5 Center`.

use crate::form;
use crate::scenario::{Column, Line, Matrix, Place};

/// A name in a file can't be much longer than this, so such a column goes by its number.
const LONGEST_COLUMN: usize = 56;

pub(super) fn box_name(matrix: &Matrix, place: Place) -> String {
    match &matrix.columns[place.column.index()].name {
        name if name.chars().count() <= LONGEST_COLUMN => format!("{} {name}", place.line),
        _ => format!("{} {}", place.line, place.column),
    }
}

/// The column with this name or number, or the problem and its remedy.
pub(super) fn find_column(matrix: &Matrix, typed: &str) -> Result<Column, (String, String)> {
    let names: Vec<&str> = matrix.columns.iter().map(|column| column.name.as_str()).collect();
    let numbered = typed.trim().parse::<usize>().ok().filter(|number| (1..=names.len()).contains(number));
    let index = form::find(typed, &names).or(numbered.map(|number| number - 1));
    index.map(Column::new).ok_or_else(|| (format!("there is no column `{typed}`"), form::suggest(typed, &names)))
}

/// A column alone means its box on the line of `turn`, before which no box may lie.
pub(super) fn find_box(matrix: &Matrix, turn: Line, typed: &str) -> Result<Place, (String, String)> {
    let parts = typed.split_once(|letter: char| letter.is_whitespace() || letter == ',' || letter == ':');
    let numbered = parts.and_then(|(number, column)| Some((number.parse::<usize>().ok()?, column.trim())));
    let on_this_line = find_column(matrix, typed).map(|column| (turn.index() + 1, column));
    let (number, column) = match numbered {
        Some((number, column)) => find_column(matrix, column)
            .map(|column| (number, column))
            .or_else(|fault| on_this_line.map_err(|_| fault))?,
        None => on_this_line.map_err(|(problem, remedy)| {
            (problem, format!("a box is a turn and a column, as in `{}`; {remedy}", example(matrix)))
        })?,
    };
    if !(1..=matrix.turns).contains(&number) {
        Err((format!("there is no line {number}"), format!("the matrix has lines 1 to {}", matrix.turns)))
    } else if number <= turn.index() {
        let problem = format!("line {number} is past, since this is turn {turn}");
        Err((problem, "every counter has moved on from there: give the box that it is in now".into()))
    } else {
        Ok(Place { line: Line::new(number - 1), column })
    }
}

fn example(matrix: &Matrix) -> String {
    box_name(matrix, Place::new(matrix.turns - 1, 0))
}
