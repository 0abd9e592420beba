//! The words of a PDN file, or of a list of FENs, by the standard's reading grammar.

use super::cursor::{Cursor, DASHES, QUOTES};
use super::fen::{is_start, looks_like_fen, starts_fen};
use super::moves::{CAPTURE_SIGNS, abbreviation_length, skip_bracketed_mark};
use crate::input::{InputError, TextLine, every_line, is_blank};

/// A longer line is refused, as each error on a line costs a pass over it. The longest game fits.
const LONGEST_LINE: usize = 1_000_000;
/// Tags and moves that are broken over lines are joined up to this length.
const LONGEST_JOINED: usize = 100_000;
/// A tag's value may run over this many line ends.
const MOST_BREAKS_IN_A_TAG: usize = 16;
const RESULTS: [&str; 6] = ["1-0", "0-1", "2-0", "0-2", "1-1", "0-0"];
/// The results that do not look like moves. Some tournaments score a near win above a draw.
const SCORES: [&str; 10] =
    ["1/2-1/2", "1/2", "½-½", "0.5-0.5", "1.5-0.5", "0.5-1.5", "1½-½", "½-1½", "1+-1-", "1--1+"];

/// Text that cannot be read. Its message is only made when it is wanted, as there may be millions.
#[derive(Clone, Copy)]
pub(crate) struct Damage<'a> {
    pub place: Cursor<'a>,
    cause: Cause,
}

#[derive(Clone, Copy)]
enum Cause {
    Expected(&'static str),
    Stated(&'static str),
}

impl<'a> Damage<'a> {
    pub(super) fn stated(place: Cursor<'a>, cause: &'static str) -> Self {
        Self { place, cause: Cause::Stated(cause) }
    }

    pub fn error(self) -> InputError {
        match self.cause {
            Cause::Expected(wanted) => self.place.expected(wanted),
            Cause::Stated(cause) => self.place.error(cause),
        }
    }
}

/// What can stand in a game behind its tags.
#[derive(Clone)]
pub(crate) enum Node<'a> {
    /// `12.`, or with `true`, `12...`.
    Number(usize, bool),
    Move(Cursor<'a>),
    /// `...`, in place of a move.
    Gap,
    /// A position to go on from, or text that may have been one.
    Setup(Result<Cursor<'a>, Damage<'a>>),
    Variation(Vec<Self>),
    /// Text that may have been a move.
    Unreadable(Damage<'a>),
    Comment(&'a str),
    /// `!?`, `(!?)`, `$5`, `±` or the `*` of a forced move.
    Mark(&'a str),
    /// A word without a digit, or a broken tag, outside any comment.
    Word(Cursor<'a>),
    /// Why the text at this place may have been misread.
    Doubt(Cursor<'a>, &'static str),
}

impl Node<'_> {
    /// Whether it has no bearing on the play.
    pub fn is_annotation(&self) -> bool {
        matches!(self, Self::Comment(_) | Self::Mark(_) | Self::Word(_) | Self::Doubt(..))
    }
}

#[derive(Clone)]
pub(super) enum Token<'a> {
    Tag(&'a str, Result<Cursor<'a>, Damage<'a>>),
    /// A FEN outside any tag.
    Fen(Cursor<'a>),
    Node(Node<'a>),
    Open(Cursor<'a>),
    Close(Cursor<'a>),
    /// `*`, or a result such as `1-0`.
    Result(Cursor<'a>),
    /// A `*` right behind a move. It says that the move is forced, or else ends the game.
    Star,
    BlankLine,
}

/// Whether the line starts with a tag such as `[Event "`.
pub(super) fn starts_tag(line: TextLine) -> bool {
    let mut text = Cursor::new(line);
    text.eat(&['[']) && {
        let name = tag_name(&mut text);
        let is_broken = name.chars().all(char::is_alphanumeric) && text.peek().is_none();
        name.eq_ignore_ascii_case("FEN") || (!name.is_empty() && (is_broken || text.eat(&QUOTES)))
    }
}

/// Whether a game cannot be read rightly without the tag of this `name`.
fn is_needed(name: &str) -> bool {
    ["FEN", "GameType", "Variant"].iter().any(|it| it.eq_ignore_ascii_case(name))
}

fn tag_name<'a>(text: &mut Cursor<'a>) -> &'a str {
    text.take_while(|c| !is_blank(c) && !QUOTES.contains(&c) && !matches!(c, '[' | ']')).rest()
}

pub(super) fn tokens(whole: &str) -> impl Iterator<Item = Token<'_>> {
    lexer(whole, !every_line(whole).any(starts_tag))
}

fn lexer(whole: &str, is_list: bool) -> impl Iterator<Item = Token<'_>> {
    let lines = every_line(whole);
    let mut lexer = lines.clone().next().map(|first| {
        let mut here = Cursor::new(first);
        here.take_rest();
        Lexer { whole, lines, here, is_list, is_line_fresh: true, pending: None }
    });
    std::iter::from_fn(move || lexer.as_mut()?.next())
}

#[derive(Clone)]
struct Lexer<'a, Lines> {
    whole: &'a str,
    /// Those after `here`.
    lines: Lines,
    here: Cursor<'a>,
    /// Without any tag, a line that has no move is meant as a FEN.
    is_list: bool,
    /// The line has had no move and no tag yet.
    is_line_fresh: bool,
    /// The second of two tokens that were read at once.
    pending: Option<Token<'a>>,
}

impl<'a, Lines: Iterator<Item = TextLine<'a>> + Clone> Lexer<'a, Lines> {
    fn next(&mut self) -> Option<Token<'a>> {
        if let Some(token) = self.pending.take() {
            return Some(token);
        }
        loop {
            let token = if let Some(next) = self.here.peek() {
                self.token(next)
            } else {
                let line = self.lines.next()?;
                self.start_line(line)
            };
            if token.is_some() {
                return token;
            }
        }
    }

    fn start_line(&mut self, line: TextLine<'a>) -> Option<Token<'a>> {
        (self.here, self.is_line_fresh) = (Cursor::new(line), true);
        if line.text().len() > LONGEST_LINE {
            let place = self.here.take_rest();
            let cause = "the line is too long: the limit is 1,000,000 bytes";
            return Some(Token::Node(Node::Setup(Err(Damage::stated(place, cause)))));
        }
        self.here.peek().is_none().then_some(Token::BlankLine)
    }

    /// Takes in the next line, unless that starts something new.
    fn join_line(&mut self) -> bool {
        let fits = |line: &TextLine| self.here.span() + line.text().len() <= LONGEST_JOINED;
        let Some(line) = self.lines.clone().next().filter(|line| fits(line) && !starts_tag(*line))
        else {
            return false;
        };
        self.lines.next();
        self.here.join(line, self.whole);
        true
    }

    /// Reads on from `next`. A stray dot or comma gives no token.
    fn token(&mut self, next: char) -> Option<Token<'a>> {
        let start = self.here;
        if let Some(length) = abbreviation_length(start.rest()) {
            let written = self.here.take(length);
            return Some(self.played(written));
        }
        if starts_fen(start) && (self.is_line_fresh || looks_like_fen(first_word(start).rest()))
            || self.is_line_fresh
                && matches!(next, 's' | 'S' | '"')
                && is_start(start.without_comment())
        {
            return Some(Token::Fen(self.here.take_rest().without_comment()));
        }
        if let Some(score) = SCORES.iter().find(|&score| start.rest().starts_with(score)) {
            return Some(Token::Result(self.here.take(score.len())));
        }
        if let Some(token) = self.number().or_else(|| self.result_or_move()) {
            return Some(token);
        }
        if matches!(next, ';' | '%' | '#') {
            let comment = Node::Comment(&self.here.take_rest().rest()[1..]);
            // In a list, it would be taken for the comment of the FEN before it.
            return (!(self.is_list && self.is_line_fresh)).then_some(Token::Node(comment));
        }
        if next.is_alphanumeric() {
            return Some(self.word());
        }
        self.here.take(next.len_utf8());
        Some(Token::Node(match next {
            '{' => self.comment(start),
            '[' => return Some(self.tag(start)),
            '/' if self.starts_setup() => self.setup(),
            '*' => return Some(Token::Result(start.up_to(self.here))),
            '(' if !skip_bracketed_mark(&mut self.here) => return Some(Token::Open(start)),
            ')' => return Some(Token::Close(start)),
            '…' => Node::Gap,
            '.' if !self.here.take_while(|c| c == '.').rest().is_empty() => Node::Gap,
            '.' => return None,
            _ if next.is_control() => {
                let cause = "this control character is no part of a game";
                Node::Unreadable(Damage::stated(start.up_to(self.here), cause))
            }
            _ if self.is_list
                && self.is_line_fresh
                && !matches!(next, '(' | '$' | '!' | '?' | '/') =>
            {
                self.here = start;
                return Some(self.word());
            }
            ',' => return None,
            '}' | ']' => Node::Word(start.up_to(self.here)),
            _ => {
                let goes_on = |c: char| {
                    if next == '$' { c.is_ascii_digit() } else { "!?+-−=/".contains(c) }
                };
                self.here.take(
                    self.here.rest().len() - self.here.rest().trim_start_matches(goes_on).len(),
                );
                Node::Mark(start.up_to(self.here).rest())
            }
        }))
    }

    fn number(&mut self) -> Option<Token<'a>> {
        let mut ahead = self.here;
        let digits = ahead.take_while(|c| c.is_ascii_digit()).rest();
        let dots = ahead.rest().len() - ahead.rest().trim_start_matches(['.', '…']).len();
        if digits.is_empty() || dots == 0 {
            return None;
        }
        let number = digits.parse::<u32>().ok()?;
        ahead.take(dots);
        self.here = ahead;
        Some(Token::Node(Node::Number(number as usize, dots > 1)))
    }

    fn result_or_move(&mut self) -> Option<Token<'a>> {
        let start = self.here;
        let mut ahead = self.clone();
        let mut squares = usize::from(skip_square(&mut ahead.here));
        while squares > 0 && ahead.skip_leg() {
            squares += 1;
            *self = ahead.clone();
        }
        if squares < 2 {
            return None;
        }
        self.is_line_fresh = false;
        let written = start.up_to(self.here);
        let plain = written.rest().chars().map(|c| if DASHES.contains(&c) { '-' } else { c });
        if RESULTS.iter().any(|result| plain.clone().eq(result.chars())) {
            return Some(Token::Result(written));
        }
        Some(self.played(written))
    }

    /// The move that has just been read.
    fn played(&mut self, written: Cursor<'a>) -> Token<'a> {
        self.is_line_fresh = false;
        if self.here.rest().starts_with('*') {
            self.here.take(1);
            self.pending = Some(Token::Star);
        }
        Token::Node(Node::Move(written))
    }

    /// Skips a sign and a square. Between squares with letters, as in `a3b4`, the sign may be missing.
    fn skip_leg(&mut self) -> bool {
        let is_joined = self.here.rest().starts_with(|c: char| c.is_ascii_lowercase());
        if self.here.eat(&CAPTURE_SIGNS) || self.here.eat(&DASHES) {
            // A padded move may have been broken at its space.
            if self.here.peek().is_none() && self.join_line() {
                self.here.peek();
            }
        } else if !is_joined {
            return false;
        }
        skip_square(&mut self.here)
    }

    fn word(&mut self) -> Token<'a> {
        let (word, is_fresh) = (first_word(self.here), self.is_line_fresh);
        if looks_like_fen(word.rest()) || (self.is_list && is_fresh) {
            return Token::Fen(self.here.take_rest().without_comment());
        }
        self.here.take(word.rest().len());
        let mut behind = self.here;
        if word.rest() == "FEN" && behind.eat(&QUOTES) {
            self.here.take_rest();
            let cause = "a FEN tag must read `[FEN \"W:W31:B20\"]`";
            return Token::Node(Node::Setup(Err(Damage::stated(word, cause))));
        }
        if word.rest().contains(|c: char| c.is_ascii_digit()) {
            let cause = "this is no move such as `32-28`; other text belongs in `{ }`";
            return Token::Node(Node::Unreadable(Damage::stated(word, cause)));
        }
        Token::Node(Node::Word(word))
    }

    /// Reads a comment from behind its brace. One that runs over moves or tags into another `{` has
    /// lost its `}`, and then reading goes on at the next game.
    fn comment(&mut self, brace: Cursor<'a>) -> Node<'a> {
        let rest = &self.whole[self.here.offset_in(self.whole)..];
        let mut length = 0;
        let last = rest.split_inclusive(['{', '}']).find(|part| {
            length += part.len();
            part.strip_suffix('{').is_none_or(holds_play)
        });
        let text = rest[..length].strip_suffix(['{', '}']).unwrap_or(rest);
        let tag = every_line(text).skip(1).find(|line| starts_tag(*line));
        if last.is_some_and(|part| part.ends_with('}')) {
            self.skip(length);
            let doubt =
                tag.map(|_| Node::Doubt(brace, "this comment holds a tag, which is not read"));
            self.pending = doubt.map(Token::Node);
            return Node::Comment(text);
        }
        let text = tag.map_or(text, |line| &text[..Cursor::new(line).offset_in(text)]);
        self.skip(text.len());
        self.pending = Some(Token::Node(Node::Comment(text)));
        Node::Setup(Err(Damage::stated(brace, "this comment is never closed: its `}` is missing")))
    }

    /// Goes on so many `bytes` later, on whichever line that is.
    fn skip(&mut self, bytes: usize) {
        let end = self.here.offset_in(self.whole) + bytes;
        while self.here.offset_in(self.whole) + self.here.rest().len() < end
            && let Some(line) = self.lines.next()
        {
            self.here = Cursor::new(line);
        }
        self.here
            .take(end.saturating_sub(self.here.offset_in(self.whole)).min(self.here.rest().len()));
    }

    /// Whether `/FEN "W:W31:B20"/` goes on behind its first slash. The word `FEN` is skipped.
    fn starts_setup(&mut self) -> bool {
        let mut ahead = self.here;
        let is_named = ahead.take_while(|c| c.is_ascii_alphabetic()).rest() == "FEN";
        self.here = if is_named { ahead } else { self.here };
        is_named || starts_fen(self.here)
    }

    fn setup(&mut self) -> Node<'a> {
        let fen = self.here.take_while(|c| c != '/');
        self.here.eat(&['/']);
        self.is_line_fresh = false;
        if !fen.rest().contains(|c: char| c.is_ascii_digit()) && !is_start(fen) {
            self.pending = Some(Token::Node(Node::Doubt(
                fen,
                "this setup has no piece, and empties the board",
            )));
        }
        Node::Setup(Ok(fen))
    }

    /// Reads a tag from behind its bracket.
    fn tag(&mut self, bracket: Cursor<'a>) -> Token<'a> {
        self.is_line_fresh = false;
        let name = tag_name(&mut self.here);
        let mut ahead = self.clone();
        for _ in 0..MOST_BREAKS_IN_A_TAG {
            if ahead.here.peek().is_some() || !ahead.join_line() {
                break;
            }
        }
        let is_quoted = ahead.here.eat(&QUOTES);
        if is_quoted {
            *self = ahead;
        }
        let (value, is_closed) = if is_quoted {
            let value = self.tag_value();
            (value, value.is_ok())
        } else {
            let place = self.here;
            self.here.take_while(|c| !matches!(c, '[' | ']'));
            let damage = Damage { place, cause: Cause::Expected("a tag's value in quotes") };
            (Err(damage), self.here.eat(&[']']))
        };
        let written = bracket.up_to(self.here);
        let value = match value {
            Ok(_) if name.contains(char::REPLACEMENT_CHARACTER) => {
                Err(Damage::stated(bracket, "the tag's name has a byte that is not UTF-8"))
            }
            value => value,
        };
        match value {
            Ok(_) => Token::Tag(name, value),
            Err(_) if is_needed(name) => Token::Tag(name, value),
            Err(_) if looks_like_fen(written.rest()) => Token::Tag("FEN", value),
            // The rest of the line has gone into it, and may have held moves.
            Err(damage)
                if !is_closed && (is_quoted || written.rest().contains(char::is_numeric)) =>
            {
                Token::Node(Node::Unreadable(damage))
            }
            Err(_) => Token::Node(Node::Word(written)),
        }
    }

    /// Reads `value"]`. Real files leave quotes inside a value unescaped, so only `"]` ends it.
    fn tag_value(&mut self) -> Result<Cursor<'a>, Damage<'a>> {
        let mut ahead = self.clone();
        for _ in 0..=MOST_BREAKS_IN_A_TAG {
            if let Some(length) = value_length(ahead.here.rest()) {
                *self = ahead;
                let value = self.here.take(length);
                self.here.eat(&QUOTES);
                self.here.eat(&[']']);
                return Ok(value);
            }
            if !ahead.join_line() {
                break;
            }
        }
        self.here.take_rest();
        Err(Damage { place: self.here, cause: Cause::Expected("`\"]` at the end of the tag") })
    }
}

/// Whether a stretch of a comment has a move, a result or a tag.
fn holds_play(text: &str) -> bool {
    let is_play =
        |token| matches!(token, Token::Node(Node::Move(_)) | Token::Result(_) | Token::Tag(..));
    lexer(text, false).any(is_play)
}

fn value_length(text: &str) -> Option<usize> {
    let closes = |&(at, quote): &(usize, &str)| {
        let behind = text[at + quote.len()..].trim_start().strip_prefix(']');
        // `\"` is a quote, unless the value ends in a backslash, as a Windows folder does.
        let backslashes = text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count();
        behind.is_some_and(|behind| backslashes % 2 == 0 || behind.trim().is_empty())
    };
    text.match_indices(QUOTES).find(closes).map(|(at, _)| at)
}

fn first_word(mut text: Cursor) -> Cursor {
    let first = text.peek().map_or(0, char::len_utf8);
    let ends = |c| is_blank(c) || matches!(c, '{' | '[' | '(' | ')');
    text.take(text.rest()[first..].find(ends).map_or(text.rest().len(), |more| first + more))
}

/// Skips `28` or `c3`.
fn skip_square(text: &mut Cursor) -> bool {
    const MOST_LETTERS: usize = 2;
    text.peek();
    let bytes = text.rest().as_bytes();
    let letters = bytes.iter().take(MOST_LETTERS).take_while(|it| it.is_ascii_alphabetic()).count();
    let digits = bytes[letters..].iter().take_while(|it| it.is_ascii_digit()).count();
    text.take(letters + digits);
    digits > 0
}
