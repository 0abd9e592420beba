//! Files that no output may replace. `--html *.pdn` takes the first input for the output's name.

use std::path::Path;

use crate::cli::io::input::Charset;
use crate::draughts::holds_positions;
use crate::input::{Kind, Layout};

/// What the file holds, if that looks like an input, even a damaged one.
pub(super) fn content_of(path: &Path) -> Option<&'static str> {
    // In whatever encoding it is, its ASCII tells.
    let text = &Charset::default().input(path).head()?.replace('\0', "");
    if is_an_output(text) {
        return None;
    }
    match Layout::of(text).map(|layout| layout.kind()) {
        _ if holds_positions(text) => Some("draughts games or positions"),
        Ok(Some(Kind::Game)) => Some("a reconstruction puzzle"),
        Ok(_) => Some("a board or a list of moves"),
        Err(_) => None,
    }
}

/// Whether it is a page, a picture, a formula or a proof. Each may quote its puzzle.
fn is_an_output(text: &str) -> bool {
    let is_proof_step = |line: &str| line == "0" || line.ends_with(" 0");
    ["<!DOCTYPE html", "<svg", "c description:"].iter().any(|start| text.starts_with(start))
        || text.lines().take(10).all(is_proof_step)
}
