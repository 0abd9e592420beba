//! Files that no output may replace. `--html *.pdn` takes the first input for the output's name.

use std::path::Path;

use checkers_sat::Content;

use crate::cli::io::input::CharsetArgs;

/// What the file holds, if that looks like an input, even a damaged one.
pub(super) fn content_of(path: &Path) -> Option<&'static str> {
    // In whatever encoding it is, its ASCII tells.
    let text = &CharsetArgs::default().input(path).head()?.replace('\0', "");
    if is_an_output(text) {
        return None;
    }
    Some(match Content::of(text)? {
        Content::Draughts => "draughts games or positions",
        Content::Game => "a reconstruction puzzle",
        _ => "a board or a list of moves",
    })
}

/// Whether it is a page, a picture, a formula or a proof. Each may quote its puzzle.
fn is_an_output(text: &str) -> bool {
    let is_proof_step = |line: &str| line == "0" || line.ends_with(" 0");
    ["<!DOCTYPE html", "<svg", "c description:"].iter().any(|start| text.starts_with(start))
        || text.lines().take(10).all(is_proof_step)
}
