//! Finding a small board on which a contestant's program is wrong.
//!
//! ```
//! use checkers_sat::Limit;
//! use checkers_sat::jump_all::stress::{self, Flaw, Options};
//!
//! let says_none = ["echo".into(), "None".into()];
//! let report = stress::run(&says_none, &Options::default(), &Limit::none(), &|_| ())?;
//! let failure = report.failure.expect("some king wins on some board");
//! assert_eq!((failure.flaw, failure.board.white_pieces().len()), (Flaw::WrongAnswer, 1));
//! # Ok::<(), stress::Error>(())
//! ```

mod boards;
mod contest;
mod edits;
pub mod encoder;
mod figures;
mod judge;
mod shrink;
mod sketch;
mod test_set;
mod tours;
mod wraps;

use std::ffi::OsString;

use self::boards::Boards;
pub use self::contest::Contest;
use self::judge::BoardCase;
pub(crate) use self::test_set::test_set;
use super::Board;
use crate::Limit;
use crate::harness::{self, Program, Shrinker, Task};
pub use crate::harness::{Error, Flaw};

/// How to [`run`]. The task is the version of the problem that the program solves.
pub type Options = harness::Options<Contest>;
/// What [`run`] has found.
pub type Report = harness::Report<Board, Passed>;
/// A board on which a program fails.
pub type Failure = harness::Failure<Board>;

impl Task for Contest {}

/// A board that a program has been tried on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Passed {
    /// Its rows and columns.
    pub size: usize,
    /// How many kings win.
    pub winners: usize,
}

/// Runs `command`, a program and its arguments, on one board after another until it fails, and
/// then shrinks that board. No shell is involved. `on_progress` is called after each board that
/// is tried and each smaller one that fails.
///
/// # Errors
/// If the program cannot be started, or the options do not suit the contest.
pub fn run(
    command: &[OsString],
    options: &Options,
    limit: &Limit,
    on_progress: &dyn Fn(&Report),
) -> Result<Report, Error> {
    let program = Program::new(command, options, limit)?;
    let largest = Error::check_size(options.max_size, options.task.sizes())? as i32;
    let boards = Boards::for_search(options, largest);
    let cases = boards.filter_map(|sketch| BoardCase::new(options.task, sketch));
    let shrink = |shrinker: &mut Shrinker<_>| shrink::shrink(shrinker, options, largest);
    let sum_up = |case: &BoardCase, ()| {
        Ok(Passed { size: case.board.size(), winners: case.solution.moves().len() })
    };
    harness::search(program, cases, shrink, sum_up, on_progress)
}
