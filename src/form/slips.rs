//! Guesses which slip of typing is behind a fault of syntax.

/// What to do about the parser's `message`. `before` is the start of the line, up to the error.
pub(super) fn remedy(message: &str, line: &str, before: &str) -> &'static str {
    let code = line.split('#').next().unwrap_or("");
    let is_of_a_value = message.starts_with("invalid") || message.contains("must be quoted");
    // Inside brackets, the value at fault need not be the line's first.
    let inner = before.rfind(['=', '[', ',']).filter(|_| is_of_a_value && before.contains(['[', '{']));
    let value = inner.or(code.find('=')).and_then(|mark| code.get(mark + 1..)).unwrap_or("").trim();
    let (key, code) = (code.split_once('=').map_or("", |(key, _)| key.trim()), code.trim());
    let lacks_comma = match message.contains("missing comma") {
        true => !value.trim_end_matches([' ', ',', '}', ']']).contains(' '),
        false => is_of_a_value && before.contains('[') && value.starts_with(|first: char| first.is_ascii_digit()),
    };
    if message.contains("duplicate") {
        "write each key and each [heading] only once"
    } else if message.contains("cannot extend") {
        "an earlier line gives this a value, so it can't have parts; join the two, as in `pursuit = { enabled = true, divisor = 5 }`"
    } else if (1..=2).contains(&key.matches(' ').count())
        && key.chars().all(|letter| letter.is_alphanumeric() || " ._-".contains(letter))
    {
        "write _ for each space in a key, or put the key in double quotes"
    } else if code.contains('\t') && code.chars().all(|letter| "0123456789+-\t".contains(letter)) {
        "write each row in square brackets, with commas, as in `[0, 1, -1],`"
    } else if lacks_comma && !value.contains('%') {
        "put a comma between each two items in brackets, at the end of a line too"
    } else if code.starts_with("```") {
        "delete this line, which was copied along with the example"
    } else if code.contains('%') {
        "write a share as a fraction, such as 0.2 for 20%"
    } else if code.contains(';') {
        "separate values with commas, and start a comment with #"
    } else if code.matches('"').count() % 2 == 1 {
        "close the text with a second \""
    } else if value.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        "write a number in plain digits, such as 1200 or 0.5, with nothing after it"
    } else if value.starts_with(char::is_alphabetic) {
        "put text in double quotes; a switch is true or false"
    } else if !code.contains(['=', '[', ']', '{', '}']) {
        "write `key = value`, or start the line with # if it is a comment"
    } else {
        "check the quotes, commas and brackets on this line and the one before; a key with spaces or accents needs quotes"
    }
}
