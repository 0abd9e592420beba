//! Why a search ends without an answer.

use std::fmt;

use crate::Error;

/// What has kept a question open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The [`Limit`](crate::Limit) was reached.
    Limit,
    /// The search has filled its share of the [`Solver`](super::Solver)'s memory.
    Memory,
    /// The answer lies deeper than is searched: 100 moves for a gain, or 122 in an endgame table.
    Depth,
    /// A side question, such as an author's move, has had the fixed work that it is allowed.
    Work,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Limit => "out of time",
            Self::Memory => "out of memory",
            Self::Depth => "some win is longer than the endgame tables can hold",
            Self::Work => "the fixed effort for it is used up",
        })
    }
}

/// A search that stops still has something to report, and one that fails does not.
#[derive(Debug)]
pub(super) enum Halt {
    Stopped(Stop),
    /// Boxed, so that the result of an inner loop stays small.
    Failed(Box<Error>),
}

pub(super) type Halting<T> = Result<T, Halt>;

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfTime => Self::Stopped(Stop::Limit),
            other => Self::Failed(Box::new(other)),
        }
    }
}

/// Leaves a stop inside, and lets `?` pass a failure on.
pub(super) fn stopped<T>(result: Halting<T>) -> Result<Result<T, Stop>, Error> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::Stopped(stop)) => Ok(Err(stop)),
        Err(Halt::Failed(error)) => Err(*error),
    }
}
