//! A fault in the input, with its place.

use std::fmt;

use crate::text::printable;

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT: usize = 52;

/// What is wrong with a text, and where. It displays with a snippet of the faulty line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    message: String,
    file: Option<String>,
    place: Option<Place>,
    is_undecoded: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    snippet: String,
    caret: usize,
}

impl InputError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), file: None, place: None, is_undecoded: false }
    }

    pub(crate) fn at(mut self, line: usize, column: usize, text: &str) -> Self {
        let skipped = (column - 1).saturating_sub(CONTEXT);
        let shown = text.chars().skip(skipped).take(2 * CONTEXT);
        let mut snippet = printable(&shown.collect::<String>().replace('\t', " "));
        if skipped > 0 {
            snippet.insert(0, '…');
        }
        self.place = Some(Place {
            line,
            column,
            snippet,
            caret: column - skipped + usize::from(skipped > 0),
        });
        self
    }

    pub(super) fn undecoded(self) -> Self {
        Self { is_undecoded: true, ..self }
    }

    /// The same fault, displayed as one of the file with this `name`.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        self.file = Some(printable(name));
        self
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the text may have been decoded by the wrong [`Charset`](crate::Charset).
    pub fn is_undecoded(&self) -> bool {
        self.is_undecoded
    }

    /// The line and the column of the fault, counted from 1, if it has a place.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position()) {
            (Some(file), Some((line, column))) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)?;
        if let Some(place) = &self.place {
            let margin = " ".repeat(place.line.to_string().len());
            write!(f, "\n {} | {}", place.line, place.snippet)?;
            write!(f, "\n {margin} | {:>width$}", "^", width = place.caret)?;
        }
        Ok(())
    }
}
