//! Why a program could not be tested.

use std::ffi::OsString;
use std::io;
use std::ops::RangeInclusive;

use crate::process::why_not_run;
use crate::text::quoted;

/// Why a program could not be tested.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The command has no words.
    #[error("there is no program to run")]
    NoProgram,
    /// The largest size asked for is one that the contest does not have.
    #[error("the contest's boards are of size {} to {}, not {size}", .allowed.start(), .allowed.end())]
    #[non_exhaustive]
    Size {
        /// The size asked for.
        size: usize,
        /// The contest's sizes.
        allowed: RangeInclusive<usize>,
    },
    /// The program could not be started.
    #[error("the program {} {}", quoted(&.program.to_string_lossy()), why_not_run(.cause))]
    #[non_exhaustive]
    CannotRun {
        /// The first word of the command.
        program: OsString,
        /// What the system said.
        cause: io::Error,
    },
    /// An input could not be put into a temporary file, which is the program's standard input.
    #[error("an input cannot be written to a temporary file: {0}")]
    TemporaryFile(io::Error),
    /// The search for what the output is held against has failed.
    #[error(transparent)]
    Referee(#[from] crate::Error),
}

impl Error {
    /// The largest size to try: the one asked for, if the contest has it, or else its own largest.
    pub(crate) fn check_size(
        asked: Option<usize>,
        allowed: RangeInclusive<usize>,
    ) -> Result<usize, Self> {
        let size = asked.unwrap_or(*allowed.end());
        if allowed.contains(&size) { Ok(size) } else { Err(Self::Size { size, allowed }) }
    }
}
