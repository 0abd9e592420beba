//! Standard output and standard error. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use crate::cli::failure::{Failure, Outcome};

pub(crate) fn print(text: impl Display) -> Outcome {
    let mut stdout = BufWriter::new(io::stdout().lock());
    write!(stdout, "{text}")
        .and_then(|()| stdout.flush())
        .map_err(|error| Failure::cannot_write("standard output", &error))
}

/// A line on standard error. If that fails, there is nowhere left to say so.
pub(crate) fn remark(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub(crate) fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// A line on standard error that is overwritten as it changes, on a terminal only.
pub(crate) struct StatusLine {
    is_shown: bool,
}

impl StatusLine {
    const WIDTH: usize = 50;

    pub fn new() -> Self {
        Self { is_shown: io::stderr().is_terminal() }
    }

    pub fn show(&self, text: &str) {
        if self.is_shown {
            let _ = write!(io::stderr(), "\r{text:width$}\r", width = Self::WIDTH);
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.show("");
    }
}
