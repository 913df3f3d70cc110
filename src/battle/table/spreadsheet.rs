//! Turns a table kept in a spreadsheet into the rows that a scenario holds.

use super::misnamed::misnamed;
use super::{Row, typed};
use crate::battle::sheet::{RowFault, Sheet};
use crate::sorting::Arrange;
use toml::{Table, Value};

/// The value for `rows` that says the same as this CSV text, or every fault in it.
pub(crate) fn rows_from_csv(text: &str) -> Result<Value, Vec<RowFault>> {
    let sheet = Sheet::read(text, &Row::REQUIRED, &Row::KEYS, &[])?;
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
}
