//! Testing and scoring a contestant's program.

mod games;
mod sample;
mod shrink;

use std::ffi::OsString;

pub(crate) use self::games::test_set;
use self::sample::Sample;
use super::{Puzzle, Style};
use crate::Limit;
use crate::harness::{self, Program, Shrinker, Task};
pub use crate::harness::{Error, Flaw};

/// How to [`run`]. To keep going is to score a partial solution, so no failure is shrunk then.
pub type Options = harness::Options<()>;
/// What [`run`] has found.
pub type Report = harness::Report<Puzzle, Scored>;

impl Task for () {
    const RUNS: usize = games::USUAL_RUNS;
}

/// A puzzle that a program has been scored on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scored {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// How its game was played.
    pub style: Style,
    /// The length of the program's game, or 0 if it has failed.
    pub score: usize,
    /// The longest game that a fixed amount of work finds.
    pub best_known: usize,
    /// No game is longer.
    pub upper_bound: usize,
}

/// Runs `command`, a program and its arguments, on puzzles that grow to the largest size.
/// `on_progress` is called after each that is scored and each smaller one that fails.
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
    let samples = games::games(options.runs, options.seed, options.max_size)?;
    let scored = |sample: &Sample, score| {
        let (best, puzzle) = (sample.best_known(limit)?, sample.puzzle.clone());
        let (best_known, upper_bound) = (best.standing.length, best.standing.bound);
        Ok(Scored { puzzle, style: sample.style, score, best_known, upper_bound })
    };
    let shrink = |shrinker: &mut Shrinker<_>| {
        if options.keep_going { Ok(()) } else { shrinker.greedily(shrink::smaller) }
    };
    harness::search(program, samples, shrink, scored, on_progress)
}
