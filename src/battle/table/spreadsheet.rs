//! Turns a table kept in a spreadsheet into the rows that a scenario holds.

use super::{Ground, Row, typed};
use crate::battle::sheet::{RowFault, Sheet};
use crate::sorting::Arrange;
use std::collections::HashMap;
use toml::{Table, Value};

/// How words start in the heading of a column of weights, and of one of rolls.
const WEIGHTS: [&str; 8] = ["faces", "chance", "prob", "freq", "likel", "count", "weight", "ways"];
const ROLLS: [&str; 3] = ["die", "dice", "roll"];

/// The value for `rows` that says the same as this CSV text, or every fault in it.
pub(crate) fn rows_from_csv(text: &str) -> Result<Value, Vec<RowFault>> {
    let sheet = Sheet::read(text, &Row::REQUIRED, &Row::KEYS)?;
    let notation = sheet.notation(&["odds", "weight", "loss", "enemy_loss", "size", "quality"], false);
    let mut faults: Vec<_> = sheet.differences(&Row::KEYS).0.iter().filter_map(|name| misnamed(&sheet, name)).collect();
    let mut rows = Vec::new();
    for record in &sheet.records {
        let mut row = Table::new();
        for (key, cell) in Row::KEYS.into_iter().filter_map(|key| Some((key, sheet.cell(record, key)?))) {
            let value = match (key, notation.number(cell)) {
                ("result" | "ground", _) => cell.to_lowercase().into(),
                ("odds", Err(_)) => odds_from_time(cell).into(),
                (_, Ok(number)) => number.into(),
                (_, Err(problem)) => {
                    faults.push(RowFault::new(record.line, format!("`{key}`: {problem}"), "write it like 2 or 0.25"));
                    1.into()
                }
            };
            row.insert(key.into(), value);
        }
        if sheet.has("weight") && !row.contains_key("weight") {
            faults.push(RowFault::new(record.line, "this row has no `weight`", "give every row its `weight`"));
        }
        rows.push(Value::Table(row));
    }
    if rows.is_empty() {
        faults.push(RowFault::new(sheet.header_line, "there are no rows under the header", "add the table's rows"));
    }
    let flaws = typed::read_rows(&rows).err().unwrap_or_default();
    faults.extend(flaws.into_iter().map(|flaw| RowFault::new(sheet.records[flaw.row].line, flaw.problem, flaw.remedy)));
    faults.arrange_by_key(|fault| fault.line);
    if faults.is_empty() { Ok(Value::Array(rows)) } else { Err(faults) }
}

/// A fault if a column would be ignored, though it seems to hold the weights or the ground that the table lacks.
fn misnamed(sheet: &Sheet, name: &str) -> Option<RowFault> {
    let place = |record| ["odds", "ground", "size", "quality"].map(|key| sheet.cell(record, key));
    let rows: Vec<_> = sheet.records.iter().filter_map(|row| Some((place(row), sheet.cell(row, name)?))).collect();
    let cells = || rows.iter().map(|row| row.1.to_lowercase());
    let is_called = |starts: &[&str]| name.split('_').any(|word| starts.iter().any(|start| word.starts_with(start)));
    let is_dice = name.split('_').any(|word| word.trim_matches(|letter: char| letter.is_ascii_digit()) == "d");
    let differ = |one: &str, other: &str| match is_called(&WEIGHTS) {
        true => one != other,
        false => (is_dice || is_called(&ROLLS)) && faces(one) != faces(other),
    };
    // Only rows of one column of the table are weighed against each other.
    let mut firsts = HashMap::new();
    let is_uneven = cells().all(|cell| cell.starts_with(|first: char| first.is_ascii_digit()))
        && rows.iter().any(|&(place, cell)| differ(firsts.entry(place).or_insert(cell), cell));
    let is_ground = cells().all(|cell| Ground::NAMES.contains(&cell.as_str()));
    let remedy = if !sheet.has("ground") && is_ground && cells().any(|cell| cell != Ground::Open.name()) {
        "if it holds the ground, name it `ground`; if not, remove it"
    } else if !sheet.has("weight") && is_uneven {
        "add a column `weight`, with how many faces of the die give each row"
    } else {
        return None;
    };
    Some(RowFault::new(sheet.header_line, format!("the column `{name}` would be ignored"), remedy))
}

/// How many faces a roll such as `4`, `2-6`, `3+` or `5 or 6` stands for.
fn faces(roll: &str) -> usize {
    let numbers: Vec<usize> = roll.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse).collect();
    match numbers[..] {
        [least, most] if roll.contains(['-', '–']) || roll.contains("to") => least.abs_diff(most).saturating_add(1),
        [least @ ..=6] if roll.ends_with('+') => 7 - least,
        _ => numbers.len(),
    }
}

/// A spreadsheet takes `3:2` for a time of day, and saves it as `03:02:00` or `3:02:00 AM`.
fn odds_from_time(cell: &str) -> String {
    let lower = cell.to_lowercase();
    let time = lower.trim_end_matches("am").trim_end_matches("pm").trim_end();
    let odds = time.strip_suffix(":00").filter(|odds| odds.contains(':')).unwrap_or(time);
    match odds.split_once(':').and_then(|(hour, rest)| Some((hour.parse::<u8>().ok()?, rest))) {
        Some((hour, rest)) if lower.ends_with("pm") => format!("{}:{rest}", hour % 12 + 12),
        Some(_) => odds.into(),
        None => cell.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_are_won_back_from_any_clock() {
        let times = ["03:02:00", "3:02:00 am", "12:01:00 PM", "3:01:00 PM", "3 to 2"];
        assert_eq!(times.map(odds_from_time), ["03:02", "3:02", "12:01", "15:01", "3 to 2"]);
    }

    #[test]
    fn weights_or_ground_under_another_name_are_not_passed_over() {
        let refusal = |name: &str, [one, two]: [&str; 2]| {
            let text = format!("odds,{name},result,loss,enemy_loss\n1,{one},lose,10%,30%\n1,{two},win,30%,10%");
            rows_from_csv(&text).err().map(|faults| faults[0].problem.clone())
        };
        for (name, cells) in
            [("prob", ["1", "2"]), ("2d6", ["2", "3-12"]), ("die", ["1", "2+"]), ("terrain", ["Open", "fortress"])]
        {
            assert_eq!(refusal(name, cells), Some(format!("the column `{name}` would be ignored")));
        }
        for (name, cells) in [
            ("Die roll", ["1-2", "3 or 4"]),
            ("d10", ["9", "0"]),
            ("faces", ["3", "3"]),
            ("retreat", ["2", "0"]),
            ("pursuit chance", ["none", "high"]),
            ("terrain", ["open", "open"]),
        ] {
            assert_eq!(refusal(name, cells), None, "{name}");
        }
    }
}
