//! What the stress tests of [boards](crate::jump_all::stress), [games](crate::reconstruct::stress)
//! and [move generators](crate::draughts::stress) share.

// A `Case` is one input and the way to judge its output. A `Program` is tried on one case, and
// `search` tries it on many. A `Shrinker` makes one that fails smaller.
mod error;
mod options;
mod program;
mod report;
mod search;
mod shrink;

pub use self::error::Error;
pub use self::options::Options;
pub(crate) use self::options::Task;
pub(crate) use self::program::{Case, Findings, Program, Ruling, Trial};
pub use self::report::{Failure, Flaw, Report, Verdict};
pub(crate) use self::search::search;
pub(crate) use self::shrink::{Budget, Shrinker};

/// An input for a judge's data, and a right output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// What it is there for, in a form fit for a file's name.
    pub name: String,
    /// What a program is given.
    pub input: String,
    /// What it may print.
    pub answer: String,
    /// In a contest with scores: the answer's, and a proved bound on any answer's.
    pub score_and_bound: Option<(usize, usize)>,
}
