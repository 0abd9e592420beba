//! The reader of PDN, by the standard's reading grammar.

use itertools::Itertools;

use super::cursor::{Cursor, DASHES, QUOTES};
use super::fen::{is_start, looks_like_fen, starts_fen};
use super::fen_line::{bare_fen, is_fen, too_long, with_comment};
use super::moves::{CAPTURE_SIGNS, abbreviation_length, skip_bracketed_mark};
use super::result::{repeated_length, score_length};
use super::token::{Damage, Node, Token};
use crate::input::{TextLine, every_line, is_blank};

/// Tags and moves that are broken over lines are joined up to this length.
const LONGEST_JOINED: usize = 100_000;
/// A tag's value may run over this many line ends.
const MOST_BREAKS_IN_A_TAG: usize = 16;
/// So many comments and words are looked past for the end of a game.
const MOST_REMARKS_BEHIND_A_RESULT: usize = 100;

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
    tokens_from(Stage::BetweenGames, whole)
}

fn tokens_from(stage: Stage, whole: &str) -> impl Iterator<Item = Token<'_>> {
    let lines = every_line(whole);
    let mut lexer = lines.clone().next().map(|first| {
        let mut here = Cursor::new(first);
        here.take_rest();
        Lexer { whole, lines, here, stage, variations: 0, result: None, pending: None }
    });
    std::iter::from_fn(move || lexer.as_mut()?.next())
}

/// What has been read last, not counting annotations.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    BetweenGames,
    Tags,
    MoveNumber,
    Moves,
}

#[derive(Clone)]
struct Lexer<'a, Lines> {
    whole: &'a str,
    /// Those after `here`.
    lines: Lines,
    here: Cursor<'a>,
    stage: Stage,
    /// How many are open.
    variations: usize,
    /// The game's `Result` tag.
    result: Option<&'a str>,
    /// The second of two tokens that were read at once.
    pending: Option<Token<'a>>,
}

impl<'a, Lines: Iterator<Item = TextLine<'a>> + Clone> Lexer<'a, Lines> {
    fn next(&mut self) -> Option<Token<'a>> {
        let mut token = self.pending.take();
        while token.is_none() {
            token = if let Some(next) = self.here.peek() {
                self.token(next)
            } else {
                let line = self.lines.next()?;
                self.start_line(line)
            };
        }
        token.inspect(|token| self.pass(token))
    }

    /// Keeps track of the place in the game.
    fn pass(&mut self, token: &Token<'a>) {
        match *token {
            Token::BlankLine => {}
            Token::Node(ref node) if node.is_annotation() => {}
            Token::Tag(name, value) => {
                let own = value.ok().filter(|_| name.eq_ignore_ascii_case("Result"));
                let earlier = self.result.filter(|_| self.stage == Stage::Tags);
                (self.stage, self.variations) = (Stage::Tags, 0);
                self.result = own.map(Cursor::rest).or(earlier);
            }
            Token::Result(_) if self.variations == 0 => {
                (self.stage, self.result) = (Stage::BetweenGames, None);
            }
            Token::Node(Node::Number(..) | Node::Gap) => self.stage = Stage::MoveNumber,
            Token::Open(_) => (self.stage, self.variations) = (Stage::Moves, self.variations + 1),
            Token::Close(_) => self.variations = self.variations.saturating_sub(1),
            _ => self.stage = Stage::Moves,
        }
    }

    fn start_line(&mut self, line: TextLine<'a>) -> Option<Token<'a>> {
        self.here = Cursor::new(line);
        let whole_line = too_long(line).or_else(|| bare_fen(line, &mut self.lines, is_fen));
        if whole_line.is_some() {
            self.here.take_rest();
            return whole_line;
        }
        if self.stage == Stage::BetweenGames && is_title(line) {
            return Some(Token::Node(Node::Word(take_title(&mut self.here))));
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
        if starts_fen(start) && looks_like_fen(first_word(start).rest()) {
            return Some(with_comment(self.here.take_rest()));
        }
        if let Some(length) = self.tagged_result().or_else(|| score_length(start.rest())) {
            return Some(Token::Result(self.here.take(length)));
        }
        if let Some(token) = self.number().or_else(|| self.written_move()) {
            return Some(token);
        }
        if matches!(next, ';' | '%' | '#') {
            return Some(Token::Node(Node::Comment(&self.here.take_rest().rest()[1..])));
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
            '.' | ',' => return None,
            _ if next.is_control() => {
                let cause = "this control character is no part of a game";
                Node::Unreadable(Damage::stated(start.up_to(self.here), cause))
            }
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

    /// The length of what stands here, if it repeats the `Result` tag and ends the game. A score such
    /// as `2-8` looks like a move, and behind a move number it is one.
    fn tagged_result(&self) -> Option<usize> {
        let length = repeated_length(self.here.rest(), self.result?)?;
        if self.stage == Stage::MoveNumber || self.variations > 0 || !self.here.starts_word() {
            return None;
        }
        let mut ahead = Self { stage: Stage::BetweenGames, result: None, ..self.clone() };
        ahead.here.take(length);
        let mut later = std::iter::from_fn(|| ahead.next()).take(MOST_REMARKS_BEHIND_A_RESULT);
        let ends_game = later.find(|token| !token.is_annotation()).is_none_or(|token| {
            matches!(token, Token::Tag(..) | Token::Fen(..) | Token::Node(Node::Number(1, false)))
        });
        ends_game.then_some(length)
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

    fn written_move(&mut self) -> Option<Token<'a>> {
        let start = self.here;
        let mut ahead = self.clone();
        let mut squares = usize::from(skip_square(&mut ahead.here));
        while squares > 0 && ahead.skip_leg() {
            squares += 1;
            *self = ahead.clone();
        }
        (squares >= 2).then(|| self.played(start.up_to(self.here)))
    }

    /// The move that has just been read.
    fn played(&mut self, written: Cursor<'a>) -> Token<'a> {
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
        let word = first_word(self.here);
        if looks_like_fen(word.rest()) {
            return with_comment(self.here.take_rest());
        }
        self.here.take(word.rest().len());
        let mut behind = self.here;
        if word.rest() == "FEN" && behind.eat(&QUOTES) {
            self.here.take_rest();
            let cause = "a FEN tag must read `[FEN \"W:W31:B20\"]`";
            return Token::Node(Node::Setup(Err(Damage::stated(word, cause))));
        }
        if word.rest().contains(|c: char| c.is_ascii_digit()) {
            return no_move(word);
        }
        Token::Node(Node::Word(word))
    }

    /// Reads a comment from behind its brace. One that swallows a numbered move or a tag before the
    /// next `{` has lost its `}`, and then reading goes on at the next game.
    fn comment(&mut self, brace: Cursor<'a>) -> Node<'a> {
        let rest = &self.whole[self.here.offset_in(self.whole)..];
        let mut length = 0;
        let last = rest.split_inclusive(['{', '}']).find(|part| {
            length += part.len();
            part.strip_suffix('{').is_none_or(holds_a_tag_or_a_numbered_move)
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
            let damage = Damage::expected(place, "a tag's value in quotes");
            (Err(damage), self.here.eat(&[']']))
        };
        let written = bracket.up_to(self.here);
        let value = match value {
            Ok(_) if name.contains(char::REPLACEMENT_CHARACTER) => {
                Err(Damage::stated(bracket, "the tag's name has a byte that is not UTF-8"))
            }
            value => value,
        };
        let has_digit = written.rest().contains(char::is_numeric);
        let is_among_tags = matches!(self.stage, Stage::BetweenGames | Stage::Tags)
            && name.chars().all(char::is_alphabetic);
        match value {
            Ok(_) => Token::Tag(name, value),
            Err(_) if is_needed(name) => Token::Tag(name, value),
            Err(_) if looks_like_fen(written.rest()) => Token::Tag("FEN", value),
            // The rest of the line has gone into it, and may have held moves.
            Err(damage) if !is_closed && (is_quoted || has_digit) => {
                Token::Node(Node::Unreadable(damage))
            }
            Err(_) if has_digit && !is_among_tags => no_move(written),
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
        Err(Damage::expected(self.here, "`\"]` at the end of the tag"))
    }
}

fn no_move(text: Cursor) -> Token {
    let cause = "this is no move such as `32-28`; other text belongs in `{ }`";
    Token::Node(Node::Unreadable(Damage::stated(text, cause)))
}

/// The tokens of a stretch of text that bear on the play. A date such as `2024-05-12` does not.
fn steps(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens_from(Stage::Moves, text).filter(|token| match token {
        Token::Node(Node::Move(written)) => !has_year(written.rest()),
        Token::Node(Node::Gap) | Token::Star => false,
        _ => !token.is_annotation(),
    })
}

fn has_year(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == 4)
        && text.matches(DASHES).count() == 2
}

fn holds_a_tag_or_a_numbered_move(text: &str) -> bool {
    steps(text).chain([Token::BlankLine]).tuple_windows().any(|pair| {
        matches!(
            pair,
            (Token::Tag(..), _) | (Token::Node(Node::Number(..)), Token::Node(Node::Move(_)))
        )
    })
}

/// Whether a move follows a number or another move.
pub(super) fn holds_moves(text: &str) -> bool {
    steps(text).tuple_windows().any(|pair| {
        matches!(pair, (Token::Node(Node::Number(..) | Node::Move(_)), Token::Node(Node::Move(_))))
    })
}

/// Whether the line begins as only PDN does, or holds moves.
pub(super) fn is_pdn(line: TextLine) -> bool {
    let begins = |token| match token {
        Token::Node(Node::Move(written)) => !has_year(written.rest()),
        Token::Node(Node::Setup(_)) | Token::Tag(..) | Token::Result(_) => true,
        _ => false,
    };
    let first = || tokens_from(Stage::Moves, line.text()).next();
    starts_tag(line)
        || Cursor::new(line).peek() == Some('{')
        || first().is_some_and(begins)
        || holds_moves(line.text())
}

/// Whether a line above a game or a position is its title. A damaged FEN or move is none, so a line
/// with digits needs a real word or a date too.
pub(super) fn is_title(line: TextLine) -> bool {
    let mut title = take_title(&mut Cursor::new(line));
    let text = title.rest();
    let is_word = |word: &str| {
        has_year(word)
            || !word.contains(char::is_numeric) && word.matches(char::is_alphabetic).count() > 1
    };
    let opens_badly = || {
        let opening = steps(text).next_tuple();
        matches!(opening, Some((Token::Node(Node::Number(1, _)), Token::Node(Node::Unreadable(_)))))
    };
    title.peek().is_some_and(|first| !matches!(first, '#' | ';' | '%'))
        && (!text.contains(char::is_numeric) || text.split_whitespace().any(is_word))
        && !(is_fen(title) || looks_like_fen(text) || is_pdn(line) || opens_badly())
}

/// A comment or a tag may stand behind it.
fn take_title<'a>(line: &mut Cursor<'a>) -> Cursor<'a> {
    line.take_while(|c| !matches!(c, '{' | '['))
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
