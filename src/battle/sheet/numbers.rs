//! Numbers as people write them, with decimal commas, thousands separators and per cent signs.

/// Which of `.` and `,` a file uses before decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Notation {
    /// `None` where no cell tells, or cells disagree.
    decimal: Option<char>,
    /// Whether a number such as `1,500` that nothing else explains is a count of thousands.
    counts: bool,
    /// Whether `decimal` would turn more counts into tiny fractions than there are cells that tell it.
    disputed: bool,
}

impl Notation {
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str>, counts: bool) -> Self {
        let (mut marks, mut doubtful, mut largest_plain) = (Vec::new(), Vec::new(), 0.0_f64);
        for cell in cells {
            match ['.', ','].map(|decimal| read(cell, decimal)) {
                [Some(_), None] => marks.push('.'),
                [None, Some(_)] => marks.push(','),
                [Some(point), Some(comma)] if point == comma => largest_plain = largest_plain.max(point),
                [Some(_), Some(_)] => doubtful.push(cell),
                [None, None] => {}
            }
        }
        let agreed = marks.iter().all(|&mark| mark == marks[0]);
        let decimal = marks.first().copied().filter(|_| agreed);
        let is_tiny = |number: f64| largest_plain == 0.0 || 10.0 * number < largest_plain;
        let fractions = decimal.map_or(0, |mark| {
            doubtful.iter().filter(|cell| cell.contains(mark) && read(cell, mark).is_some_and(is_tiny)).count()
        });
        Notation { decimal, counts: counts && agreed, disputed: counts && fractions > marks.len() }
    }

    /// The number in a cell, or what is wrong with it.
    pub fn number(self, cell: &str) -> Result<f64, String> {
        match (['.', ','].map(|decimal| read(cell, decimal)), self.decimal) {
            ([None, None], _) => Err(format!("{cell:?} is not a number")),
            ([Some(_), None] | [None, Some(_)], Some(mark)) if self.disputed => Err(format!(
                "{cell:?} makes {mark:?} the decimal mark, but more cells seem to put it between thousands"
            )),
            ([Some(number), None] | [None, Some(number)], _) => Ok(number),
            ([Some(number), _], Some('.')) | ([_, Some(number)], Some(_)) => Ok(number),
            ([Some(point), Some(comma)], None) if point == comma || self.counts => Ok(point.max(comma)),
            ([Some(point), Some(comma)], None) => Err(format!("{cell:?} could be {point} or {comma}")),
        }
    }
}

/// A cell's number if `decimal` is the decimal mark, and the other mark, spaces or apostrophes group thousands.
fn read(cell: &str, decimal: char) -> Option<f64> {
    let (cell, divisor) = cell.strip_suffix('%').map_or((cell, 1.0), |cell| (cell.trim_end(), 100.0));
    let cell = cell.replace('−', "-");
    let (whole, fraction) = cell.split_once(decimal).unwrap_or((&cell, ""));
    let groups: Vec<&str> = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '_']).collect();
    if let [first, middle @ .., last] = groups.as_slice() {
        let first = first.trim_start_matches(['-', '+']);
        // Twos are allowed in the middle, as in India.
        let grouped = (1..=3).contains(&first.len()) && middle.iter().all(|group| (2..=3).contains(&group.len()));
        if !grouped || first.starts_with('0') || last.len() != 3 {
            return None;
        }
    }
    let plain = if fraction.is_empty() { groups.concat() } else { format!("{}.{fraction}", groups.concat()) };
    plain.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number / divisor)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(cells: &[&str], counts: bool) -> Result<Vec<f64>, String> {
        let notation = Notation::of(cells.iter().copied(), counts);
        cells.iter().map(|cell| notation.number(cell)).collect()
    }

    #[test]
    fn one_clear_cell_explains_the_rest() {
        assert_eq!(column(&["1,500", "0,25"], false), Ok(vec![1.5, 0.25]));
        assert_eq!(column(&["1,500", "0.25"], false), Ok(vec![1500.0, 0.25]));
        assert_eq!(column(&["1.500", "1.234.567"], false), Ok(vec![1500.0, 1_234_567.0]));
        assert_eq!(column(&["11 500,5", "12,5 %", "1'000", "1,5E3"], false), Ok(vec![11500.5, 0.125, 1000.0, 1500.0]));
    }

    #[test]
    fn doubt_is_settled_only_for_counts() {
        assert_eq!(column(&["11.500", "400"], true), Ok(vec![11500.0, 400.0]));
        assert_eq!(column(&["1,500", "2"], false), Err("\"1,500\" could be 1500 or 1.5".into()));
        assert!(column(&["1,500", "2,5", "2.5"], true).is_err());
    }

    #[test]
    fn one_slip_does_not_turn_many_counts_into_fractions() {
        assert!(column(&["1,500", "2,250", "900", "1,50"], true).unwrap_err().starts_with("\"1,50\" makes ','"));
        assert!(column(&["1,500", "2,250", "1,50"], true).is_err());
        assert_eq!(column(&["126.225", "98.175", "96", "110.25"], true), Ok(vec![126.225, 98.175, 96.0, 110.25]));
        assert_eq!(column(&["1.500", "2.250", "1,5"], true), Ok(vec![1500.0, 2250.0, 1.5]));
    }

    #[test]
    fn other_text_is_no_number() {
        for cell in ["NaN", "inf", "1e999", "1,2,3", "12 34", "about 40", "%", "-"] {
            assert!(column(&[cell], true).is_err(), "{cell}");
        }
    }
}
