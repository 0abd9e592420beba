//! Why a command did not answer, and the exit code that says so.

use std::fmt::Display;
use std::io;

use checkers_sat::{Error, InputError};

use super::io::pressed::was_pressed;

pub(super) const CHECK_BY_PROOF: &str = "tip: give the length by --at-least or --plies; --proof then writes a proof that can be checked";

/// The exit codes, in the order of their gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// A checked answer is wrong, or no sequence exists.
    Negative,
    OutOfTime,
    BadInput,
    Inconsistent,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Negative => 1,
            Self::BadInput => 2,
            Self::OutOfTime => 3,
            Self::Inconsistent => 4,
        }
    }
}

#[derive(Debug)]
pub(super) enum Failure {
    /// The message has yet to be printed.
    Error(Status, String),
    /// All that there is to say has been said.
    Reported(Status),
    /// Nobody is reading the output any more.
    ClosedPipe,
}

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn usage(message: impl Display) -> Self {
        Self::Error(Status::BadInput, message.to_string())
    }

    pub fn cannot_write(name: &str, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::usage(format_args!("{name}: cannot be written: {error}")),
        }
    }

    /// A library error about the input called `name`.
    pub fn about(name: &str, error: Error) -> Self {
        match error {
            Error::Input(fault) => fault.in_file(name).into(),
            other => Self::Error(status_of(&other), format!("{name}: {}", message_of(&other))),
        }
    }

    /// Like [`Self::about`], and suggests `way_out` if the formula was too large.
    pub fn advising(name: &str, error: Error, way_out: &str) -> Self {
        match error {
            Error::TooLarge { .. } => {
                Self::usage(format_args!("{name}: too large for SAT: {error}; {way_out}"))
            }
            other => Self::about(name, other),
        }
    }
}

/// To the library, Ctrl-C is one more limit.
fn message_of(error: &Error) -> String {
    match error {
        Error::OutOfTime if was_pressed() => "interrupted with no answer".to_owned(),
        Error::Unconfirmed(_) => format!("{error}\n{CHECK_BY_PROOF}"),
        other => other.to_string(),
    }
}

fn status_of(error: &Error) -> Status {
    match error {
        Error::Impossible(_) | Error::Unconfirmed(_) => Status::Negative,
        Error::OutOfTime | Error::Unproved(_) | Error::SolverGaveUp => Status::OutOfTime,
        Error::WrongAnswer(_) => Status::Inconsistent,
        _ => Status::BadInput,
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(status_of(&error), message_of(&error))
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        let tip = "\ntip: name its encoding with --charset, such as utf-16le or utf-16be";
        Self::usage(format_args!("{error}{}", if error.is_undecoded() { tip } else { "" }))
    }
}
