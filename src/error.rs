//! The ways a call into this crate can fail.

use std::io;

use crate::geometry::SetupError;
use crate::input::InputError;
use crate::optimise::Standing;

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board, game, move list or model could not be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// An option is out of range, or does not fit the others.
    #[error("{0}")]
    Usage(String),
    /// The formula was not built, because it would be too large.
    #[error("the formula would have about {estimate} clauses, and the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The estimated number of clauses.
        estimate: u64,
        /// The largest estimate that is accepted.
        limit: u64,
    },
    /// It is proved that no legal sequence of moves exists.
    #[error("no legal sequence exists: {0}")]
    Impossible(String),
    /// An external solver says that there is no answer, and a short search could not tell.
    #[error("{0}; that is the solver's word, unchecked")]
    Unconfirmed(String),
    /// The [`Limit`](crate::Limit) was reached before any answer was found.
    #[error("out of time with no answer")]
    OutOfTime,
    /// The search has ended with an answer that is of no use without a proof that it is the best.
    #[error("no answer is proved to be the best; the search has reached {}", .0.with_bound())]
    Unproved(Standing),
    /// An external solver stopped without a verdict.
    #[error("the solver gave up: its verdict is unknown")]
    SolverGaveUp,
    /// A solver could not be run, crashed, or printed no usable answer.
    #[error("{0}")]
    Solver(String),
    /// Two backends disagree, or a solver's answer fails the replay.
    #[error("{0}")]
    WrongAnswer(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Squares and pieces do not make a board.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A draughts position has more routes than can be gone through.
    #[error(
        "there are too many routes to go through: the limit is {limit} states \
         (a square and a set of victims) for one piece; only a longest capture can be found here"
    )]
    #[non_exhaustive]
    TooManyRoutes {
        /// The most states that are kept for one piece.
        limit: usize,
    },
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
