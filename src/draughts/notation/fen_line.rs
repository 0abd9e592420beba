//! A FEN on a line of its own, with the comment that is its title.

use std::iter;

use itertools::Itertools;

use super::cursor::Cursor;
use super::fen::{is_start, looks_like_fen, starts_fen};
use super::moves::{abbreviation_length, skip_move_number};
use super::token::{Damage, Node, Token};
use crate::input::TextLine;

/// A longer line is refused, as each error on a line costs a pass over it. The longest game fits.
const LONGEST_LINE: usize = 1_000_000;
const MOST_LINES_OF_A_TITLE: usize = 8;

/// The refusal of a `line` that is past the limit.
pub(super) fn too_long(line: TextLine) -> Option<Token> {
    let cause = "the line is too long: the limit is 1,000,000 bytes";
    let refusal = || Token::Node(Node::Setup(Err(Damage::stated(Cursor::new(line), cause))));
    (line.text().len() > LONGEST_LINE).then(refusal)
}

/// Whether the text begins as a FEN does. The Russian capture `b:d4` does not.
pub(super) fn is_fen(mut text: Cursor) -> bool {
    text.peek();
    starts_fen(text) && abbreviation_length(text.rest()).is_none()
        || is_start(text.without_comment())
}

/// A line without the number that may stand before its FEN.
pub(super) fn unnumbered(line: TextLine) -> Cursor {
    let mut text = Cursor::new(line);
    skip_move_number(&mut text);
    text
}

/// The text of a line that is a comment as a whole.
pub(super) fn comment(line: TextLine<'_>) -> Option<&str> {
    let mut text = Cursor::new(line);
    text.eat(&['#', ';', '%']).then(|| text.rest())
}

/// The FEN on this `line`, or right under the comment that begins there. In that case the `later`
/// lines go on behind it. A comment behind the FEN takes the place of the one above.
pub(super) fn bare_fen<'a>(
    line: TextLine<'a>,
    later: &mut (impl Iterator<Item = TextLine<'a>> + Clone),
    is_meant: impl Fn(Cursor) -> bool,
) -> Option<Token<'a>> {
    let (mut ahead, mut above) = (later.clone(), Vec::new());
    let mut lines = iter::once(line).chain(&mut ahead).take(MOST_LINES_OF_A_TITLE + 1);
    let line = lines.find(|&line| comment(line).inspect(|&text| above.push(text)).is_none())?;
    if too_long(line).is_some() || !is_meant(unnumbered(line)) {
        return None;
    }
    *later = ahead;
    // A FEN that has been commented out is no title.
    above.retain(|text| !looks_like_fen(text));
    Some(match with_comment(unnumbered(line)) {
        Token::Fen(fen, behind) if behind.is_empty() => Token::Fen(fen, title(&above)),
        titled => titled,
    })
}

/// The FEN that is the rest of a line.
pub(super) fn with_comment(text: Cursor) -> Token {
    let fen = text.without_comment();
    Token::Fen(fen, title(&[&text.rest()[fen.rest().len()..]]))
}

fn title(comments: &[&str]) -> String {
    let lines = comments.iter().map(|text| text.trim_start_matches(['#', ';', '%']));
    lines.flat_map(str::split_whitespace).join(" ")
}
