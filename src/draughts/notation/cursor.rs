//! A place in a text, which moves on as it reads.

use crate::input::{InputError, TextLine, every_line, is_blank};
use crate::text::quoted;

/// The unread part of a stretch of one line, or of a few that have been joined.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    first_line: TextLine<'a>,
    /// From the start of that line to the end of the last.
    text: &'a str,
    /// Byte offsets into `text`.
    at: usize,
    end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(line: TextLine<'a>) -> Self {
        Self { first_line: line, text: line.text(), at: 0, end: line.text().len() }
    }

    /// Goes on to the end of a later `line`. Both are parts of `whole`.
    pub fn join(&mut self, line: TextLine<'a>, whole: &'a str) {
        let offset = |part: &str| part.as_ptr().addr() - whole.as_ptr().addr();
        self.text = &whole[offset(self.text)..offset(line.text()) + line.text().len()];
        self.end = self.text.len();
    }

    /// How far it has come in the `whole` text that it is a part of.
    pub fn offset_in(self, whole: &str) -> usize {
        self.rest().as_ptr().addr() - whole.as_ptr().addr()
    }

    /// The length of all its lines.
    pub fn span(self) -> usize {
        self.text.len()
    }

    /// The line that it has come to, and the part of that line before it.
    fn place(self) -> (TextLine<'a>, &'a str) {
        let before = &self.text[..self.at];
        if self.at <= self.first_line.text().len() {
            return (self.first_line, before);
        }
        let lines = every_line(self.text).zip(every_line(before));
        lines.last().map_or((self.first_line, before), |(mut line, before)| {
            line.number += self.first_line.number - 1;
            (line, before.text())
        })
    }

    pub fn line_number(self) -> usize {
        self.place().0.number
    }

    pub fn rest(self) -> &'a str {
        &self.text[self.at..self.end]
    }

    /// The stretch from here to where `later` has come.
    pub fn up_to(self, later: Self) -> Self {
        Self { at: self.at, end: later.at, ..later }
    }

    /// Both stretches as one, if only spaces part them on their line.
    pub fn followed_by(self, later: Self) -> Option<Self> {
        let gap =
            std::ptr::eq(self.text, later.text).then(|| self.text.get(self.end..later.at))??;
        gap.chars().all(is_blank).then_some(Self { end: later.end, ..self })
    }

    /// The next character that is not a space. The spaces before it are skipped.
    pub fn peek(&mut self) -> Option<char> {
        self.at = self.end - self.rest().trim_start_matches(is_blank).len();
        self.rest().chars().next()
    }

    /// Skips the next character if it is one of `wanted`.
    pub fn eat(&mut self, wanted: &[char]) -> bool {
        let next = self.peek().filter(|next| wanted.contains(next));
        self.at += next.map_or(0, char::len_utf8);
        next.is_some()
    }

    /// Splits off the next `bytes`.
    pub fn take(&mut self, bytes: usize) -> Self {
        let taken = Self { end: self.at + bytes, ..*self };
        self.at += bytes;
        taken
    }

    /// Skips spaces, and splits off the characters that are `wanted`.
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> Self {
        self.peek();
        self.take(self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len()))
    }

    /// Splits off all that is left.
    pub fn take_rest(&mut self) -> Self {
        self.take(self.end - self.at)
    }

    pub fn starts_word(self) -> bool {
        self.text[..self.at].chars().next_back().is_none_or(is_blank)
    }

    /// All before a `#` that starts a word. One inside a word is damage, not a comment.
    pub fn without_comment(mut self) -> Self {
        let text = self.rest();
        let starts_word = |&at: &usize| text[..at].chars().next_back().is_none_or(is_blank);
        self.take(text.match_indices('#').map(|(at, _)| at).find(starts_word).unwrap_or(text.len()))
    }

    pub fn error(mut self, message: impl Into<String>) -> InputError {
        self.peek();
        let (line, before) = self.place();
        line.error_at(before.chars().count() + 1, message)
    }

    /// An error that names what stands here in place of `wanted`.
    pub fn expected(mut self, wanted: &str) -> InputError {
        let found = match self.peek() {
            None => "nothing".to_owned(),
            Some(char::REPLACEMENT_CHARACTER) => "a byte that is not UTF-8".to_owned(),
            Some(other) => quoted(&other.to_string()),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }
}

/// Word processors curl the straight one.
pub(super) const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// Word processors lengthen the hyphen.
pub(super) const DASHES: [char; 4] = ['-', '‑', '–', '−'];
