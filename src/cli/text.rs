//! Small helpers for the wording of the program's messages.

use checkers_sat::is_unprintable;

/// A user's text, with nothing that could steer a terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

/// The same in backticks.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", printable(text))
}

/// `1 move`, `2 moves`, `3 plies`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    let plural = if noun == "ply" { "plies".to_owned() } else { format!("{noun}s") };
    format!("{count} {}", if count == 1 { noun } else { &plural })
}
