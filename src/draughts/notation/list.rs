//! The reader of a list, which has a FEN on each line.

use std::iter;

use itertools::Itertools;

use super::cursor::Cursor;
use super::fen::looks_like_fen;
use super::fen_line::{bare_fen, comment, is_fen, too_long, unnumbered};
use super::lexer::{is_pdn, is_title, starts_tag};
use super::token::Token;
use crate::input::{TextLine, every_line};

/// Whether `text` has no tag and no move. A FEN may be damaged so that it looks like one.
pub(super) fn is_list(text: &str) -> bool {
    let is_meant_as_fen = |line: TextLine| {
        let mut text = unnumbered(line);
        is_fen(text)
            || text.peek().is_some_and(char::is_alphanumeric)
                && text.rest().split_whitespace().next().is_some_and(looks_like_fen)
    };
    every_line(text).all(|line| !starts_tag(line) && (is_meant_as_fen(line) || !is_pdn(line)))
}

/// The numbers of the lines above the first position that are titles.
pub(super) fn titles(text: &str) -> Vec<usize> {
    let mut lines = every_line(text).filter(|&line| has_entry(line)).peekable();
    let titles = lines.peeking_take_while(|&line| is_title(line)).map(|line| line.number).collect();
    // With nothing under them, they were meant as FENs.
    if lines.peek().is_some() { titles } else { Vec::new() }
}

/// Each line under the titles is a FEN, unless it is empty or a comment.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut lines = every_line(text).skip(titles(text).pop().unwrap_or(0));
    iter::from_fn(move || {
        loop {
            let line = lines.next()?;
            let token = too_long(line).or_else(|| bare_fen(line, &mut lines, is_written));
            if token.is_some() {
                return token;
            }
        }
    })
}

fn has_entry(line: TextLine) -> bool {
    comment(line).is_none() && is_written(unnumbered(line))
}

fn is_written(text: Cursor) -> bool {
    text.without_comment().peek().is_some()
}
