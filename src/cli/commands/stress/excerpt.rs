//! Showing a little of a text that may be long, or hold anything.

use itertools::Itertools;

use crate::cli::text::{counted, printable};

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 160;

/// The start of `text`, beside its `label`.
pub(super) fn head(label: &str, text: &str) -> String {
    labelled(label, excerpt(text.trim_end().lines()).into_iter())
}

/// The end of `text`, beside its `label`.
pub(super) fn tail(label: &str, text: &str) -> String {
    labelled(label, excerpt(text.trim_end().lines().rev()).into_iter().rev())
}

/// The first few lines, cut short and made harmless.
fn excerpt<'a>(mut lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let harmless = |line: &str| {
        let shown: String = line.chars().take(LONGEST_LINE).collect();
        let ellipsis = if shown.len() < line.len() { "…" } else { "" };
        printable(&shown.replace('\t', " ").replace('\u{feff}', "\u{fffd}")) + ellipsis
    };
    let mut shown = lines.by_ref().take(MOST_LINES).map(harmless).collect_vec();
    match lines.count() {
        0 if shown.is_empty() => shown.push("(nothing)".to_owned()),
        0 => {}
        more => shown.push(format!("({} not shown)", counted(more, "line"))),
    }
    shown
}

fn labelled(label: &str, mut lines: impl Iterator<Item = String>) -> String {
    format!("{:10}{}", format!("{label}:"), lines.join("\n          "))
}
