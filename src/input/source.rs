//! From bytes, however they were saved, to numbered lines and words.

use std::fmt::Display;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;

use super::InputError;
use crate::text::quoted;

/// Room for the largest board, spaced out, in UTF-16.
pub(crate) const PUZZLE_MEBIBYTES: u64 = 16;

/// Reads a puzzle or a move list.
pub(crate) fn read_puzzle_text(reader: impl Read) -> Result<String, InputError> {
    read_text(reader, PUZZLE_MEBIBYTES)
}

pub(crate) fn read_puzzle_bytes(reader: impl Read) -> Result<Vec<u8>, InputError> {
    read_bytes(reader, PUZZLE_MEBIBYTES)
}

/// Reads and decodes at most `mebibytes` of text.
pub(crate) fn read_text(reader: impl Read, mebibytes: u64) -> Result<String, InputError> {
    decode(&read_bytes(reader, mebibytes)?, UTF_8)
}

/// A byte order mark overrides `charset`. The only error is a NUL, which no format here has.
pub(crate) fn decode(bytes: &[u8], charset: &'static Encoding) -> Result<String, InputError> {
    let text = charset.decode(bytes).0.into_owned();
    let mut lines = text.contains('\0').then(|| every_line(&text)).into_iter().flatten();
    if let Some((line, at)) = lines.find_map(|line| Some((line, line.text.find('\0')?))) {
        let cause =
            "this is a NUL character: the file is damaged, or is UTF-16 with no byte order mark";
        return Err(line.error_at(line.text[..at].chars().count() + 1, cause).undecoded());
    }
    drop(lines);
    Ok(text)
}

/// More than `mebibytes` is refused without being read.
pub(crate) fn read_bytes(reader: impl Read, mebibytes: u64) -> Result<Vec<u8>, InputError> {
    let bytes = read_head(reader, mebibytes)?;
    check_size(bytes.len() as u64, mebibytes).map(|()| bytes)
}

/// Reads up to one byte more than `mebibytes`.
pub(crate) fn read_head(reader: impl Read, mebibytes: u64) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    reader
        .take((mebibytes << 20) + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| InputError::new(format!("cannot be read: {error}")))?;
    Ok(bytes)
}

pub(crate) fn check_size(bytes: u64, mebibytes: u64) -> Result<(), InputError> {
    if bytes > mebibytes << 20 {
        return Err(InputError::new(format!(
            "the input is too large: the limit is {mebibytes} MiB"
        )));
    }
    Ok(())
}

/// The lines of `text` that hold more than spaces and a `#` comment.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = TextLine<'_>> + Clone {
    every_line(text).filter(|line| line.cells().next().is_some())
}

/// The lines of `text`, however they end, with the empty ones.
pub(crate) fn every_line(text: &str) -> impl Iterator<Item = TextLine<'_>> + Clone {
    const DOS_END_OF_FILE: char = '\x1a';
    text.trim_start_matches('\u{feff}')
        .trim_end_matches(DOS_END_OF_FILE)
        .split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split(['\r', '\u{2028}', '\u{2029}']))
        .zip(1..)
        .map(|(text, number)| TextLine { number, text })
}

/// Spaces of every width, the invisible ones that come with pasted text included.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// In a grid an undecodable byte counts as a space: it may be a code page's, and in place of a
/// square it leaves the row short.
fn is_space(c: char) -> bool {
    is_blank(c) || c == char::REPLACEMENT_CHARACTER
}

/// One line of the input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextLine<'a> {
    pub number: usize,
    text: &'a str,
}

impl<'a> TextLine<'a> {
    /// The whole line, with any comment.
    pub fn text(self) -> &'a str {
        self.text
    }

    fn content(self) -> &'a str {
        self.text.split('#').next().unwrap_or_default()
    }

    /// Every character that is not a space, with its column.
    pub fn cells(self) -> impl Iterator<Item = (usize, char)> + use<'a> {
        (1..).zip(self.content().chars()).filter(|&(_, c)| !is_space(c))
    }

    pub fn words(self) -> impl Iterator<Item = Word<'a>> {
        let mut next_column = 1;
        self.content()
            .split(is_space)
            .map(move |text| {
                let column = next_column;
                next_column += text.chars().count() + 1;
                Word { text, line: self, column }
            })
            .filter(|word| !word.text.is_empty())
    }

    /// The words of the line, if there are exactly `N`.
    pub fn exactly<const N: usize>(self) -> Option<[Word<'a>; N]> {
        self.words().collect_array()
    }

    /// An error that points at the first character of the line.
    pub fn error(self, message: impl Into<String>) -> InputError {
        self.error_at(self.cells().next().map_or(1, |(column, _)| column), message)
    }

    /// An error that points just past the last character of the line.
    pub fn error_at_end(self, message: impl Into<String>) -> InputError {
        self.error_at(self.cells().last().map_or(1, |(column, _)| column + 1), message)
    }

    pub fn error_at(self, column: usize, message: impl Into<String>) -> InputError {
        InputError::new(message).at(self.number, column, self.text)
    }
}

/// A run of characters between spaces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    line: TextLine<'a>,
    column: usize,
}

impl Word<'_> {
    /// The word as a whole number. One too large to hold becomes the largest there is.
    pub fn number(self) -> Option<usize> {
        let is_number = self.text.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| self.text.parse().unwrap_or(usize::MAX))
    }

    /// Like [`Self::number`], with the error `otherwise` unless the only fault is a sign.
    pub fn unsigned(self, otherwise: impl Display) -> Result<usize, InputError> {
        self.number().ok_or_else(|| {
            let digits =
                self.text.strip_prefix(['-', '\u{2212}', '+']).filter(|text| !text.is_empty());
            let fault = match digits.and_then(|text| Self { text, ..self }.number()) {
                None => return self.error(otherwise.to_string()),
                Some(1..) if !self.text.starts_with('+') => {
                    "is negative, and no number here may be"
                }
                Some(_) => "must be written without its sign",
            };
            self.error(format!("{} {fault}", quoted(self.text)))
        })
    }

    pub fn error(self, message: impl Into<String>) -> InputError {
        self.line.error_at(self.column, message)
    }
}
