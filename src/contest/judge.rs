//! The judge, and how it reads an answer.

use std::io::Read;

use serde::de::DeserializeOwned;

use super::Form;
use crate::Charset;
use crate::input::{InputError, PUZZLE_MEBIBYTES, read_puzzle_bytes};
use crate::text::printable;

/// A checker of answers. Start from the default and set what you need.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Judge {
    /// The form that an answer must have. Without one, it may be whatever the program prints.
    pub form: Option<Form>,
    /// Also compare a legal reconstruction with the best that can be found.
    pub appraises: bool,
    /// Also draw the moves.
    pub draws: bool,
}

impl Judge {
    /// The text of an answer. One in a contest's form must be ASCII, whatever the `charset`.
    ///
    /// # Errors
    /// As for [`Charset::read`].
    pub fn read(self, answer: impl Read, charset: Charset) -> Result<String, InputError> {
        if self.form.and_then(Form::words_per_line).is_none() {
            return charset.read_up_to(answer, PUZZLE_MEBIBYTES);
        }
        Ok(encoding_rs::UTF_8.decode_with_bom_removal(&read_puzzle_bytes(answer)?).0.into_owned())
    }

    pub(super) fn parse<T>(
        self,
        answer: &str,
        parse: impl Fn(&str) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        match self.form.and_then(Form::words_per_line) {
            Some(layout) => layout.parse(answer, parse),
            None => parse(answer),
        }
    }
}

/// The fields of an object that the program has printed, if `text` is meant as one.
pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<Option<T>, InputError> {
    let object = text.trim_start().starts_with('{').then(|| serde_json::from_str(text));
    object.transpose().map_err(|error| {
        InputError::new(format!("this JSON is no answer: {}", printable(&error.to_string())))
    })
}
