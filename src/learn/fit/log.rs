//! A club's record of battles, read from a spreadsheet.

use crate::battle::{Flag, Notation, Record, RowFault, Sheet};

const REQUIRED: [&str; 3] = ["strength_a", "strength_b", "winner"];
const KNOWN: [&str; 6] = ["strength_a", "strength_b", "losses_a", "losses_b", "winner", "rout"];
const STRENGTHS: [&str; 2] = ["strength_a", "strength_b"];
const LOSSES: [&str; 2] = ["losses_a", "losses_b"];
/// What people write in an optional cell for "not known".
const UNKNOWN: [&str; 6] = ["?", "na", "n/a", "#n/a", "null", "unknown"];
/// What they write for an empty cell.
const DASHES: [&str; 3] = ["-", "–", "—"];

/// One battle. Side `a` is the first army.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fought {
    pub strengths: [f64; 2],
    /// The share of each army, where it is known.
    pub losses: [Option<f64>; 2],
    /// `None` for a draw.
    pub winner: Option<Flag>,
    /// `None` where the log doesn't say.
    pub rout: Option<bool>,
}

impl Fought {
    /// An army's strength over its enemy's.
    pub fn odds(&self, army: Flag) -> f64 {
        self.strengths[army.index()] / self.strengths[army.enemy().index()]
    }

    /// An army's win as 1, a draw as a half.
    pub fn score(&self, army: Flag) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(u8::from(winner == army)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Log {
    pub battles: Vec<Fought>,
    /// Whether empty `rout` cells were read as "no", because the column only ever says "yes" of a win.
    pub blank_means_no_rout: bool,
    /// If it has both: the columns that were not read, and the optional ones that are not there.
    pub perhaps_misnamed: Option<(Vec<String>, Vec<&'static str>)>,
}

impl Log {
    /// The battles, or every fault. No row is ever dropped.
    pub fn read(text: &str) -> Result<Log, Vec<RowFault>> {
        let sheet = Sheet::read(text, &REQUIRED, &KNOWN, &STRENGTHS)?;
        let notation = sheet.notation(&KNOWN[..4], true);
        // A draw is never a rout, so its `no` says nothing of what an empty cell means.
        let wins = || sheet.records.iter().filter(|record| !sheet.cell(record, "winner").is_some_and(is_draw));
        let marks = || wins().filter_map(|record| yes_or_no(sheet.cell(record, "rout")?));
        let blank_means_no_rout = marks().next().is_some()
            && marks().all(|rout| rout)
            && wins().any(|record| filled(&sheet, record, "rout").is_none());
        let mut faults = Vec::new();
        let mut read =
            |record| RowReader { sheet: &sheet, record, notation, faults: &mut faults }.battle(blank_means_no_rout);
        let battles: Vec<Fought> = sheet.records.iter().filter_map(&mut read).collect();
        if sheet.records.is_empty() {
            faults.push(RowFault::new(
                sheet.header_line,
                "there are no battles under the header",
                "add a row for each",
            ));
        }
        let perhaps_misnamed =
            Some(sheet.differences(&KNOWN)).filter(|(unread, lacking)| !unread.is_empty() && !lacking.is_empty());
        if faults.is_empty() { Ok(Log { battles, blank_means_no_rout, perhaps_misnamed }) } else { Err(faults) }
    }
}

fn filled<'a>(sheet: &Sheet, record: &'a Record, column: &str) -> Option<&'a str> {
    sheet.cell(record, column).filter(|cell| !DASHES.contains(cell))
}

fn is_draw(cell: &str) -> bool {
    ["draw", "drawn", "tie"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "x" | "rout" => Some(true),
        "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}

struct RowReader<'a> {
    sheet: &'a Sheet,
    record: &'a Record,
    notation: Notation,
    faults: &'a mut Vec<RowFault>,
}

impl<'a> RowReader<'a> {
    fn battle(&mut self, blank_means_no_rout: bool) -> Option<Fought> {
        let strengths = STRENGTHS.map(|column| self.strength(column));
        let losses = [0, 1].map(|army| self.losses(LOSSES[army], strengths[army]?));
        let (winner, rout) = (self.winner(), self.rout(blank_means_no_rout));
        if winner == Some(None) && rout == Some(true) {
            self.fault::<()>("a draw can't be a rout".into(), "name the winner, or put `no` under `rout`");
        }
        Some(Fought { strengths: [strengths[0]?, strengths[1]?], losses, winner: winner?, rout })
    }

    fn fault<T>(&mut self, problem: String, remedy: &str) -> Option<T> {
        self.faults.push(RowFault::new(self.record.line, problem, remedy));
        None
    }

    fn required(&mut self, column: &str) -> Option<&'a str> {
        let cell = self.sheet.cell(self.record, column);
        cell.or_else(|| self.fault(format!("`{column}` is empty"), "fill it in, or remove the row if it is no battle"))
    }

    fn optional(&self, column: &str) -> Option<&'a str> {
        filled(self.sheet, self.record, column).filter(|cell| !UNKNOWN.contains(&cell.to_lowercase().as_str()))
    }

    fn number(&mut self, column: &str, cell: &str) -> Option<f64> {
        match self.notation.number(cell) {
            Ok(number) => Some(number),
            Err(problem) => self.fault(format!("`{column}`: {problem}"), "write a plain number, such as 1200"),
        }
    }

    fn strength(&mut self, column: &str) -> Option<f64> {
        let cell = self.required(column)?;
        match self.number(column, cell)? {
            strength if (1e-6..=1e12).contains(&strength) && !cell.ends_with('%') => Some(strength),
            _ => self.fault(format!("`{column}` can't be {cell}"), "write the army's figures or points, above 0"),
        }
    }

    fn losses(&mut self, column: &str, strength: f64) -> Option<f64> {
        let cell = self.optional(column)?;
        let (number, is_share) = (self.number(column, cell)?, cell.ends_with('%'));
        let remedy = "write what was lost in the same measure as the strength, or a percentage such as 25%";
        match if is_share { number } else { number / strength } {
            _ if !is_share && number > 0.0 && number < 1.0 && strength >= 10.0 => {
                self.fault(format!("`{column}` is {cell}, which could be a share or less than one figure"), remedy)
            }
            share if (0.0..=1.0).contains(&share) => Some(share),
            _ => self.fault(format!("`{column}` can't be {cell} for an army of {strength}"), remedy),
        }
    }

    fn winner(&mut self) -> Option<Option<Flag>> {
        let cell = self.required("winner")?;
        match cell.to_lowercase().trim_start_matches("side ") {
            "a" => Some(Some(Flag::First)),
            "b" => Some(Some(Flag::Second)),
            other if is_draw(other) => Some(None),
            _ => self.fault(format!("`winner` can't be {cell:?}"), "write a, b or draw"),
        }
    }

    fn rout(&mut self, blank_means_no: bool) -> Option<bool> {
        if blank_means_no && filled(self.sheet, self.record, "rout").is_none() {
            return Some(false);
        }
        let cell = self.optional("rout")?;
        yes_or_no(cell).or_else(|| self.fault(format!("`rout` can't be {cell:?}"), "write yes or no"))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Fit;
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const CLEAN: &str = "battle,year,strength_a,strength_b,losses_a,losses_b,winner,rout\n\
        Mill Ford,1704,11500,9000,2300,450,b,no\n\
        Long Ridge,1705,800,1250,100,,a,yes\n\
        Two Oaks,1705,600,600,150,150,draw,no\n";

    fn faults(text: &str) -> Vec<(usize, String)> {
        Log::read(text).unwrap_err().into_iter().map(|fault| (fault.line, fault.problem)).collect()
    }

    #[test]
    fn a_clean_log_gives_shares_lost_and_results() {
        let first = Fought {
            strengths: [11500.0, 9000.0],
            losses: [Some(0.2), Some(0.05)],
            winner: Some(Flag::Second),
            rout: Some(false),
        };
        let battles = Log::read(CLEAN).unwrap().battles;
        assert_eq!((battles[0], battles[1].losses[1], battles[2].winner), (first, None, None));
    }

    #[test]
    fn a_log_reads_alike_however_a_spreadsheet_saved_it() {
        for saved in [
            "\u{feff}Club \"games;;\r\n\r\nWinner;Strength A;Strength B;Losses A;Losses B;Rout;Notes\r\n\
             B;11.500;9.000;2.300;450;No;\"wet;\r\nlate\"\r\n;;;\r\nA;800,0;1.250;100;n/a;YES\r\nDraw;600;600;25%;150;no\r\n",
            "sep=\t\nSTRENGTH_A\tSTRENGTH_B\tLOSSES_A\tLOSSES_B\tWINNER\tROUT\n\
             11 500\t9 000\t2 300\t450\tb\tFALSE\n800\t1 250\t100\t\ta\tTRUE\n600\t600\t150\t150\ttie\tFALSE",
            &CLEAN.replace("11500,9000", "\"11,500\", 9000 ").replace('\n', "\r"),
        ] {
            assert_eq!(Log::read(saved), Log::read(CLEAN), "{saved}");
        }
    }

    #[test]
    fn an_empty_rout_is_unknown_unless_no_win_says_no() {
        let routs =
            |text: String| Log::read(&text).unwrap().battles.iter().map(|battle| battle.rout).collect::<Vec<_>>();
        assert_eq!(routs(CLEAN.replace("a,yes", "a,")), [Some(false), None, Some(false)]);
        assert_eq!(routs(CLEAN.replace("b,no", "b,?")), [None, Some(true), Some(false)]);
        for (no, blank) in [(",no", ","), (",no", ",-"), ("b,no", "b,")] {
            assert_eq!(routs(CLEAN.replace(no, blank)), [Some(false), Some(true), Some(false)], "{blank}");
        }
    }

    #[test]
    fn headings_and_notes_may_run_over_lines() {
        let wrapped = CLEAN.replace("strength_a", "\"Strength\nA\"").replace("year", "\"Year\n(1, 2, or 3)\"");
        let noted = wrapped.replace("Two Oaks", "\"Present:\nAl, Bo, Cy, Di, Ed, Flo, Gus, and 2 guests\"");
        assert_eq!(Log::read(&noted), Log::read(CLEAN));
        assert_eq!(faults(&wrapped.replace(",draw", ",c"))[0].0, 6);
    }

    #[test]
    fn a_per_cent_sign_in_a_heading_covers_its_column_unless_that_could_hold_shares() {
        let headed = CLEAN.replace("losses_b", "Losses B (%)");
        assert_eq!(Log::read(&headed.replace(",450", ",5").replace("150,draw", "25%,draw")), Log::read(CLEAN));
        let shares = headed.replace(",450", ",0.05").replace("150,draw", "0.25,draw");
        assert_eq!(faults(&shares), [(1, "`losses_b` is headed as a percentage, but could hold shares".into())]);
    }

    #[test]
    fn every_bad_row_is_named() {
        let log = "strength_a,strength_b,losses_a,winner,rout\n\n0,5,,a,no\n50,many,60,c,no\n50,5,0.3,draw,yes\n5,5\n";
        let expected = [
            (3, "`strength_a` can't be 0"),
            (4, "`strength_b`: \"many\" is not a number"),
            (4, "`losses_a` can't be 60 for an army of 50"),
            (4, "`winner` can't be \"c\""),
            (5, "`losses_a` is 0.3, which could be a share or less than one figure"),
            (5, "a draw can't be a rout"),
            (6, "`winner` is empty"),
        ];
        assert_eq!(faults(log), expected.map(|(line, problem)| (line, problem.to_owned())));
    }

    #[test]
    fn rows_that_would_be_misread_or_swallowed_are_refused() {
        assert_eq!(faults(&CLEAN.replace("11500", "11,500"))[0].0, 2);
        assert_eq!(faults(&CLEAN.replace("Long", "\"Long"))[0].0, 3);
        assert_eq!(faults("strength_a,strength_b,notes,winner\n5,6,\"wet,a\n7,8,dry\",b\n")[0].0, 2);
        let strays = faults("strength_a,strength_b,winner,\"notes,year\n5,6,a,12\",1900\n7,8,b,dry,1901\n");
        assert_eq!(strays.iter().map(|fault| fault.0).collect::<Vec<_>>(), [2, 3]);
        assert_eq!(
            faults(&CLEAN.replace("losses_b", "loses_b")),
            [(1, "the column `loses_b` would be ignored".into())]
        );
        assert_eq!(faults(&CLEAN.replace("year", "winner")), [(1, "there are two columns `winner`".into())]);
        assert_eq!(faults(""), [(1, "there is no column `strength_a`, `strength_b`, `winner`".into())]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_damaged_log_is_refused_by_line_or_fitted_finitely(
            edits in prop::collection::vec((0..CLEAN.len(), 0..3_usize, "[,;\t\"\r\n .%'=e0-9abé\u{feff}-]{0,3}"), 1..4),
        ) {
            let mut letters: Vec<char> = CLEAN.chars().collect();
            for (at, cut, put) in edits {
                let at = at.min(letters.len());
                letters.splice(at..(at + cut).min(letters.len()), put.chars());
            }
            let text = String::from_iter(letters);
            match Log::read(&text) {
                Ok(log) => {
                    let fit = Fit::new(&log.battles);
                    prop_assert!(fit.parameters().all(|(_, fitted)| (0.0..=50.0).contains(&fitted.value)), "{:?}", fit);
                }
                Err(faults) => {
                    let lines = 1..=text.split(['\r', '\n']).count();
                    prop_assert!(!faults.is_empty() && faults.iter().all(|fault| lines.contains(&fault.line)));
                }
            }
        }
    }
}
