//! A solver's output as lines and words. Unlike in a puzzle, `#` starts no comment here.

use crate::input::{self, InputError};

pub(super) struct Text(String);

impl Text {
    /// Drops the colours that splr prints even into a pipe.
    pub fn new(text: &str) -> Self {
        Self(anstream::adapter::strip_str(text).collect())
    }

    pub fn lines(&self) -> impl Iterator<Item = OutputLine<'_>> {
        let whole = self.0.trim_start_matches('\u{feff}');
        let mut end = 0;
        whole.split_inclusive(['\n', '\r']).map(move |text| {
            end += text.len();
            OutputLine { text, so_far: &whole[..end] }
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct OutputLine<'a> {
    /// With its line break, if it has one.
    text: &'a str,
    /// The output up to the end of this line.
    so_far: &'a str,
}

impl<'a> OutputLine<'a> {
    pub fn words(self) -> impl Iterator<Item = &'a str> {
        self.text.split_whitespace()
    }

    /// The index of the word in which the output ends, if it ends in one.
    pub fn unfinished_word(self) -> Option<usize> {
        (!self.text.ends_with(char::is_whitespace)).then(|| self.words().count() - 1)
    }

    pub fn ends_in_space_and_break(self) -> bool {
        self.text.strip_suffix(['\n', '\r']).is_some_and(|text| text.ends_with(' '))
    }

    pub fn error(self, message: impl Into<String>) -> InputError {
        self.error_at_word(0, message)
    }

    pub fn error_at_word(self, index: usize, message: impl Into<String>) -> InputError {
        let from_word = (0..index).fold(self.text.trim_start(), |rest, _| {
            rest.trim_start_matches(|c: char| !c.is_whitespace()).trim_start()
        });
        self.error_after(&self.text[..self.text.len() - from_word.len()], message)
    }

    pub fn error_at_end(self, message: impl Into<String>) -> InputError {
        self.error_after(self.text.trim_end(), message)
    }

    /// Lines are numbered and quoted as in every other message about an input.
    fn error_after(self, before: &str, message: impl Into<String>) -> InputError {
        match input::lines(self.so_far).last() {
            Some(line) => line.error_at(before.chars().count() + 1, message),
            None => InputError::new(message),
        }
    }
}
