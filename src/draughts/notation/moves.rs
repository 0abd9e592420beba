//! Reading a move as players write it: `32-28`, `28x19`, `4x27x38x15` or `c5:g5`.

use super::cursor::{Cursor, DASHES};
use crate::draughts::Rules;
use crate::geometry::Square;
use crate::input::{InputError, every_line};

pub(super) const CAPTURE_SIGNS: [char; 4] = ['x', 'X', ':', '×'];

/// A move as it is written, which [`verify`](crate::draughts::verify()) judges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    pub(in crate::draughts) squares: Vec<Square>,
    /// Whether it has a sign of capture. Old books write captures with a dash too.
    pub(in crate::draughts) claims_capture: bool,
}

impl Notation {
    /// A start and an end, or a start and every landing.
    pub fn new(squares: impl IntoIterator<Item = Square>) -> Self {
        Self { squares: squares.into_iter().collect(), claims_capture: false }
    }

    /// Reads a move from each line. A move number before it is skipped, and so are marks and
    /// comments behind it.
    ///
    /// # Errors
    /// The first fault, with its place, or that there is no move.
    pub fn parse_all(text: &str, rules: Rules) -> Result<Vec<Self>, InputError> {
        let lines = every_line(text).map(Cursor::new);
        let moves =
            lines.filter(|&(mut line)| !skip_remarks(&mut line)).map(|line| read(line, rules));
        let moves: Vec<Self> = moves.collect::<Result<_, _>>()?;
        if moves.is_empty() {
            return Err(InputError::new("there is no move: expected one such as `28x19`"));
        }
        Ok(moves)
    }
}

fn read(mut text: Cursor, rules: Rules) -> Result<Notation, InputError> {
    skip_move_number(&mut text);
    let mut notation = Notation::new([square(&mut text, rules)?]);
    loop {
        // Between squares with letters, as in `a3b4`, the sign may be missing.
        let is_joined = matches!(text.rest().as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..]);
        let is_capture = text.eat(&CAPTURE_SIGNS);
        if !is_capture && !text.eat(&DASHES) && !is_joined {
            break;
        }
        notation.claims_capture |= is_capture;
        notation.squares.push(square(&mut text, rules)?);
    }
    if notation.squares.len() < 2 {
        return Err(text.expected("`x`, `:` or `-` and a second square, as in `28x19`"));
    }
    if !skip_remarks(&mut text) {
        return Err(text.expected("the end of the move, as a line holds only one"));
    }
    Ok(notation)
}

/// The length of a move at the start of `text` that gives only the file of its start, as Russian
/// books write it: `cd4`, `d:f6` or `d:f6:h8`.
pub(super) fn abbreviation_length(text: &str) -> Option<usize> {
    fn behind_leg(text: &str) -> Option<&str> {
        let text = text.strip_prefix(CAPTURE_SIGNS).or(text.strip_prefix(DASHES)).unwrap_or(text);
        matches!(text.as_bytes(), [b'a'..=b'h', b'1'..=b'8', ..]).then(|| &text[2..])
    }
    let legs = text.strip_prefix(|c| matches!(c, 'a'..='h'))?;
    let rest = std::iter::successors(behind_leg(legs), |rest| behind_leg(rest)).last()?;
    // Otherwise it is a square of a wide board, such as `ab4-ac5`, or a FEN, such as `b:b1,2`.
    let is_wide = !legs.starts_with(CAPTURE_SIGNS)
        && !legs.starts_with(DASHES)
        && legs.len() - rest.len() > 2;
    let goes_on =
        rest.starts_with(|c: char| {
            c.is_alphanumeric() || CAPTURE_SIGNS.contains(&c) || DASHES.contains(&c)
        }) || rest.strip_prefix(',').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    (!is_wide && !goes_on).then_some(text.len() - rest.len())
}

/// What a move of a game may stand for: itself, or one for each square of an abbreviation's file.
pub(in crate::draughts) fn read_in_game(
    mut text: Cursor,
    rules: Rules,
) -> Result<Vec<Notation>, InputError> {
    if abbreviation_length(text.rest()).is_none() {
        return Ok(vec![read(text, rules)?]);
    }
    let file = usize::from(text.take(1).rest().as_bytes()[0] - b'a');
    let (mut landings, mut claims_capture) = (Vec::new(), false);
    while text.peek().is_some() {
        claims_capture |= text.eat(&CAPTURE_SIGNS);
        text.eat(&DASHES);
        landings.push(square(&mut text, rules)?);
    }
    let from = |start| Notation { squares: [&[start], &landings[..]].concat(), claims_capture };
    Ok(rules.squares().filter(|start| start.column() == file).map(from).collect())
}

/// Skips marks and comments, and says whether that ends the line.
fn skip_remarks(text: &mut Cursor) -> bool {
    loop {
        let mut ahead = *text;
        // A `#` inside a word is damage, not a comment.
        if ahead.peek() == Some('#') && ahead.starts_word() || ahead.eat(&['%', ';']) {
            return true;
        }
        let is_remark = if ahead.eat(&['{']) {
            ahead.take_while(|c| c != '}');
            ahead.eat(&['}'])
        } else if ahead.eat(&['$']) {
            !ahead.take_while(|c| c.is_ascii_digit()).rest().is_empty()
        } else if ahead.eat(&['(']) {
            skip_bracketed_mark(&mut ahead)
        } else {
            ahead.eat(&['!', '?', '*', '.'])
        };
        if !is_remark {
            return text.peek().is_none();
        }
        *text = ahead;
    }
}

pub(super) fn skip_move_number(text: &mut Cursor) {
    let mut ahead = *text;
    ahead.take_while(|c| c.is_ascii_digit());
    if !ahead.take_while(|c| matches!(c, '.' | '…')).rest().is_empty() {
        ahead.take_while(|c| matches!(c, '.' | '…'));
        *text = ahead;
    }
}

/// A square ends with its digits, so an `x` behind them is a sign even on a board with a file x.
fn square(text: &mut Cursor, rules: Rules) -> Result<Square, InputError> {
    text.peek();
    let rest = text.rest();
    let digits = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let behind = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let word = text.take(rest.len() - behind.len());
    if word.rest().is_empty() {
        return Err(text.expected("a square"));
    }
    rules.read_square(word.rest()).map_err(|cause| word.error(cause))
}

/// Skips `!?)`, the rest of a mark in brackets.
pub(super) fn skip_bracketed_mark(text: &mut Cursor) -> bool {
    let mut ahead = *text;
    let is_mark =
        !ahead.take_while(|c| matches!(c, '!' | '?')).rest().is_empty() && ahead.eat(&[')']);
    if is_mark {
        *text = ahead;
    }
    is_mark
}
