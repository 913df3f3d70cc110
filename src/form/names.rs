//! Matching names as people type them, and guessing what a wrong one meant.

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().filter(|&letter| letter != '\u{200b}').flat_map(char::to_lowercase).map(|letter| match letter {
        ' ' | '-' | '\u{a0}' => '_',
        '’' => '\'',
        other => other,
    })
}

/// Whether two names differ at most in letter case, or in having a space, `-` or `_`.
pub(crate) fn same(one: &str, other: &str) -> bool {
    one == other || folded(one).eq(folded(other))
}

/// Which of the names this is.
pub(crate) fn find(name: &str, names: &[impl AsRef<str>]) -> Option<usize> {
    names.iter().position(|known| same(name, known.as_ref()))
}

/// The name that this is most likely a slip for.
pub(super) fn nearest<'a>(name: &str, names: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let typed: String = folded(name).take(100).collect();
    let likeness = |known: &str| {
        let known: String = folded(known).collect();
        let part = typed.len().min(known.len()) >= 4 && (known.contains(&typed) || typed.contains(&known));
        let part = part || (typed.len() >= 2 && known.starts_with(&typed));
        strsim::normalized_damerau_levenshtein(&typed, &known).max(if part { 0.6 } else { 0.0 })
    };
    let scored = names.iter().rev().map(|known| (likeness(known.as_ref()), known.as_ref()));
    scored.filter(|&(score, _)| score >= 0.6).max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, known)| known)
}

/// A remedy for a name that is not among these.
pub(crate) fn suggest(name: &str, names: &[impl AsRef<str>]) -> String {
    match nearest(name, names) {
        Some(known) => format!("did you mean `{known}`?"),
        None if names.is_empty() => "the file defines none; add it first".into(),
        None => format!("use {}", listed(names.iter().map(|known| format!("`{}`", known.as_ref())), "or")),
    }
}

/// `a, b and c`, with the conjunction given.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The start of a text, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
