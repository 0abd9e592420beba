//! Small helpers for the wording of messages.

use std::fmt::Display;

use itertools::Itertools;

/// Whether `c` could steer a terminal, break a line or reorder the text around it. No message
/// of this crate has such a character from a user's text.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces each unprintable character with one that is harmless.
pub(crate) fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

/// A word from the input, in backticks and cut to a length fit for a message.
pub(crate) fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = word.chars().take(LONGEST).collect();
    let ellipsis = if shown.len() < word.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", printable(&shown))
}

/// `1 move`, `2 moves`, `3 plies`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "ply") => format!("{count} plies"),
        _ => format!("{count} {noun}s"),
    }
}

/// `a`, `a and b`, `a, b and c`; a long list ends in `and 9 more`.
pub(crate) fn listed<T: Display>(items: &[T]) -> String {
    const LONGEST: usize = 8;
    match items {
        [] => "none".to_owned(),
        [only] => only.to_string(),
        [most @ .., last] if items.len() <= LONGEST => {
            format!("{} and {last}", most.iter().join(", "))
        }
        _ => {
            let (shown, rest) = items.split_at(LONGEST - 2);
            format!("{} and {} more", shown.iter().join(", "), rest.len())
        }
    }
}

/// With a capital letter and a full stop.
pub(crate) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
