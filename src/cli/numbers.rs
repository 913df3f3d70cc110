//! The numbers that flags take, each within its limits.

use crate::commander::Training;
use crate::numeral;
use crate::report::words;
use crate::study::MOST_CAMPAIGNS;

const MOST_THREADS: u64 = 1024;
/// What the most campaigns can reach.
const FINEST_PRECISION: f64 = 1e-6;

/// A count of campaigns or battles: `1000000`, `1_000_000`, `1,000,000`, `1e6` or `1M`.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    whole(text, MOST_CAMPAIGNS)
}

pub(super) fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| "give a whole number that is 0 or more, in plain digits".into())
}

pub(super) fn threads(text: &str) -> Result<usize, String> {
    whole(text, MOST_THREADS).map(|count| count as usize)
}

pub(super) fn trainings(text: &str) -> Result<usize, String> {
    whole(text, Training::MOST).map(|count| count as usize)
}

pub(super) fn precision(text: &str) -> Result<f64, String> {
    numeral::decimal(text)
        .filter(|share| (FINEST_PRECISION..0.5).contains(share))
        .ok_or_else(|| format!("give a share of at least {FINEST_PRECISION} and below 0.5, such as 0.005 or 0.5%"))
}

pub(super) fn tolerance(text: &str) -> Result<f64, String> {
    numeral::decimal(text)
        .filter(|&share| share > 0.0 && share < 0.5)
        .ok_or_else(|| "give a share above 0 and below 0.5, such as 0.05 or 5%".into())
}

pub(super) fn score(text: &str) -> Result<f64, String> {
    numeral::decimal(text)
        .filter(|&share| share > 0.0 && share < 1.0)
        .ok_or_else(|| "give a share between 0 and 1, such as 0.6".into())
}

fn whole(text: &str, most: u64) -> Result<u64, String> {
    numeral::whole(text)
        .filter(|number| (1..=most).contains(number))
        .ok_or_else(|| format!("give a whole number from 1 to {}", words::count(most)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them() {
        for text in ["1500000", "1_500_000", "1,500,000", "1.5e6", "1.5M", "1500k"] {
            assert_eq!(count(text), Ok(1_500_000), "{text}");
        }
        for text in ["", "0", "-1", "1.5", "1.000", "1,5M", "nan", "inf", "1e13", "ten"] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn shares_may_be_percentages_or_have_a_decimal_comma() {
        assert_eq!(["0.05", "0,05", "5%"].map(tolerance), [Ok(0.05), Ok(0.05), Ok(0.05)]);
        assert!(["5", "0", "nan", "-0.1", "%"].into_iter().all(|text| tolerance(text).and(precision(text)).is_err()));
    }
}
