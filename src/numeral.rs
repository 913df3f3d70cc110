//! Numbers as people type them, after a flag or in a commander's options.

/// `1500000`, `1_500_000`, `1,500,000`, `1.5e6`, `1500k` or `1.5M`.
pub(crate) fn whole(text: &str) -> Option<u64> {
    let text = text.trim().to_lowercase().replace('_', "");
    let (digits, power) = [("k", "e3"), ("m", "e6")]
        .into_iter()
        .find_map(|(suffix, power)| Some((text.strip_suffix(suffix)?, power)))
        .unwrap_or((&text, ""));
    // `1,5M` and `1.000` mean different things in different countries.
    let grouped = digits.split(',').skip(1).all(|group| group.len() == 3);
    let plain = !digits.contains('.') || digits.contains('e') || !power.is_empty();
    let number: f64 = format!("{}{power}", digits.replace(',', "")).parse().ok()?;
    (grouped && plain && number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&number)).then_some(number as u64)
}

/// `0.05` or `0,05`.
pub(crate) fn amount(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok()
}

/// The same, or `5%`.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    match text.trim().strip_suffix('%') {
        Some(percent) => amount(&format!("{}e-2", percent.trim_end())),
        None => amount(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_decimal_may_be_a_percentage() {
        assert_eq!(["0.05", " 0,05", "5%"].map(amount), [Some(0.05), Some(0.05), None]);
        assert_eq!(["0.05", " 0,05", "5%", "0,5 %"].map(decimal), [0.05, 0.05, 0.05, 0.005].map(Some));
    }
}
