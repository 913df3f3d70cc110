//! Numbers and lists as people read them.

use crate::sorting::Arrange;
use crate::stats::Estimate;

/// `1,234,567`.
pub(crate) fn count(count: u64) -> String {
    let digits = count.to_string();
    let comma = |index: usize| if index > 0 && (digits.len() - index).is_multiple_of(3) { "," } else { "" };
    digits.chars().enumerate().map(|(index, digit)| format!("{}{digit}", comma(index))).collect()
}

/// `1 campaign`, `2,000 campaigns`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `0.412 (0.409 to 0.415)`.
pub(crate) fn interval(estimate: &Estimate) -> String {
    let (Estimate { value, low, high, .. }, places) = (estimate, places(estimate));
    if value.is_nan() { "-".into() } else { format!("{value:.places$} ({low:.places$} to {high:.places$})") }
}

/// `+0.012 (-0.002 to +0.026)`. A value that rounds to 0 has no sign.
pub(crate) fn signed(estimate: &Estimate) -> String {
    let (Estimate { value, low, high, .. }, places) = (estimate, places(estimate));
    let mut middle = format!("{value:+.places$}");
    if middle.parse() == Ok(0.0) {
        middle.remove(0);
    }
    if value.is_nan() { "-".into() } else { format!("{middle} ({low:+.places$} to {high:+.places$})") }
}

/// Three figures or so, and more where the interval would otherwise vanish.
fn places(estimate: &Estimate) -> usize {
    let size = estimate.low.abs().max(estimate.high.abs());
    let usual = [100.0, 10.0, 1.0].iter().take_while(|&&bound| size <= bound).count();
    let shows = |places: &usize| estimate.margin() == 0.0 || estimate.margin() * 10f64.powi(*places as i32) >= 0.5;
    (usual..7).find(shows).unwrap_or(7)
}

/// `0.45`, or `0.283` where two places would not do.
pub(crate) fn share(share: f64) -> String {
    let digits = format!("{share:.3}");
    digits.strip_suffix('0').unwrap_or(&digits).into()
}

/// `41%`, and never 0% or 100% for what is merely rare or usual.
pub(crate) fn percent(share: f64) -> String {
    match share * 100.0 {
        rare if rare > 0.0 && rare <= 0.5 => "<1%".into(),
        usual if (99.5..100.0).contains(&usual) => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

/// `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}

/// Shares of a whole as counts of 100 that add up, by largest remainder.
pub(crate) fn of_a_hundred(shares: &[f64]) -> Vec<u32> {
    let mut counts: Vec<u32> = shares.iter().map(|share| (share * 100.0) as u32).collect();
    let mut order: Vec<usize> = (0..shares.len()).collect();
    // A tie goes to the larger share, so that the order in which they are given makes no difference.
    let remainder = |index: usize| (shares[index] * 100.0).fract();
    order.arrange_by(|&one, &other| {
        remainder(other).total_cmp(&remainder(one)).then(shares[other].total_cmp(&shares[one]))
    });
    let short = 100u32.saturating_sub(counts.iter().sum());
    order.into_iter().take(short as usize).for_each(|index| counts[index] += 1);
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!([count(0), count(999), count(1_234_567)], ["0", "999", "1,234,567"]);
        assert_eq!([0.0, 0.001, 0.41, 0.999, 1.0].map(percent), ["0%", "<1%", "41%", ">99%", "100%"]);
        assert_eq!([list(["a"]), list(["a", "b", "c"])], ["a", "a, b and c"]);
        assert_eq!(of_a_hundred(&[0.335, 0.336, 0.329]), [33, 34, 33]);
        assert_eq!([of_a_hundred(&[0.125, 0.875]), of_a_hundred(&[0.875, 0.125])], [[12, 88], [88, 12]]);
    }

    #[test]
    fn an_interval_shows_enough_places() {
        let around = |value: f64, margin: f64| Estimate { value, low: value - margin, high: value + margin, n: 9 };
        assert_eq!(interval(&around(0.412, 0.003)), "0.412 (0.409 to 0.415)");
        assert_eq!(interval(&around(0.412, 0.0001)), "0.4120 (0.4119 to 0.4121)");
        assert_eq!(signed(&around(170.2, 2.0)), "+170 (+168 to +172)");
        assert_eq!(signed(&around(-0.0001, 0.003)), "0.000 (-0.003 to +0.003)");
    }
}
