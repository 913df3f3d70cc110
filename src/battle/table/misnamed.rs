//! Spots a spreadsheet's weights or ground under a heading of the writer's own.

use super::Ground;
use crate::battle::sheet::{RowFault, Sheet};
use std::collections::HashMap;

/// How words start in the heading of a column of weights, and of one of rolls.
const WEIGHTS: [&str; 7] = ["faces", "chance", "prob", "freq", "likel", "weight", "ways"];
const ROLLS: [&str; 3] = ["die", "dice", "roll"];

/// A fault if a column would be ignored, though it seems to hold the weights or the ground that the table lacks.
pub(super) fn misnamed(sheet: &Sheet, name: &str) -> Option<RowFault> {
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

#[cfg(test)]
mod tests {
    use crate::battle::rows_from_csv;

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
