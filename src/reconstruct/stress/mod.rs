//! Testing and scoring a contestant's program.

mod games;
mod sample;
mod shrink;

use std::ffi::OsString;

pub use self::games::USUAL_RUNS;
pub(crate) use self::games::test_set;
use self::sample::Sample;
use super::{Puzzle, Style};
use crate::Limit;
use crate::harness::{self, Program, Shrinker, Trial};
pub use crate::harness::{Error, Flaw};

/// How to [`run`].
pub type Options = harness::Options<OnFailure>;
/// What [`run`] has found.
pub type Report = harness::Report<Puzzle, Scored>;

/// What follows a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnFailure {
    /// The test ends with the smallest puzzle found that fails in the same way.
    #[default]
    Shrink,
    /// The puzzle is listed as passed with a score of 0, and the test goes on.
    ScoreZero,
}

/// A puzzle that a program has been scored on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scored {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// How its game was played.
    pub style: Style,
    /// The length of the program's game, or how it has failed.
    pub score: Result<usize, Flaw>,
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
    let program = Program::new(command, options.time_limit, limit)?;
    let samples = games::games(options.runs, options.seed, options.max_size)?;
    let scored = |sample: &Sample, score| {
        let (best, puzzle) = (sample.best_known(limit)?, sample.puzzle.clone());
        let (best_known, upper_bound) = (best.length(), best.upper_bound);
        Ok(Scored { puzzle, style: sample.style, score, best_known, upper_bound })
    };
    if options.task == OnFailure::Shrink {
        let shrink = |shrinker: &mut Shrinker<_>| shrinker.greedily(shrink::smaller);
        return harness::search(
            program,
            samples,
            shrink,
            |it, score| scored(it, Ok(score)),
            on_progress,
        );
    }
    let mut report = Report::BLANK;
    for sample in samples {
        let (scored, time) = match program.try_on(&sample)? {
            Trial::Passed { merit, time } => (scored(&sample, Ok(merit)), time),
            Trial::Failed(failure) => (scored(&sample, Err(failure.flaw)), failure.time),
            Trial::Stopped => break,
        };
        if limit.is_reached() {
            break;
        }
        report.passed.push((scored?, time));
        on_progress(&report);
    }
    Ok(Report { was_stopped: limit.is_reached(), ..report })
}
