//! What a stress test is asked to do, and what it finds.

use std::process::ExitStatus;
use std::time::Duration;

/// How to test a program. Start from [`Self::new`] or the default, and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options<T> {
    /// What the program is to do.
    pub task: T,
    /// How many inputs to try.
    pub runs: usize,
    /// The same seed gives the same inputs, within one release.
    pub seed: u64,
    /// The largest board to try, if not the contest's largest. Real draughts has its own size.
    pub max_size: Option<usize>,
    /// The wall-clock time that the program has for one input.
    pub time_limit: Duration,
}

impl<T> Options<T> {
    /// A thousand inputs, with two seconds for each.
    pub fn new(task: T) -> Self {
        Self { task, runs: 1000, seed: 0, max_size: None, time_limit: Duration::from_secs(2) }
    }
}

impl<T: Default> Default for Options<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

/// What has been found, at the end of a test or on the way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<B, P> {
    /// Each input that was passed before any failure, with the time that the program took.
    pub passed: Vec<(P, Duration)>,
    /// The smallest failure found.
    pub failure: Option<Failure<B>>,
    /// Whether the limit cut the search or the shrinking short.
    pub was_stopped: bool,
}

impl<B, P> Report<B, P> {
    pub(crate) const BLANK: Self = Self { passed: Vec::new(), failure: None, was_stopped: false };

    /// The longest time that the program took over an input that it passed.
    pub fn longest_time(&self) -> Duration {
        self.passed.iter().map(|it| it.1).max().unwrap_or_default()
    }
}

/// How a program fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Its output is no right answer.
    WrongAnswer,
    /// It dies by a signal or exits with a code other than 0, whatever it has printed.
    Crash(ExitStatus),
    /// It is still running at the time limit.
    TimeOut,
    /// It prints far more than any answer holds.
    Flood,
}

/// An input on which a program fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure<B> {
    /// The board, the puzzle or the position.
    pub board: B,
    /// Its text, as the program was given it.
    pub input: String,
    /// What went wrong.
    pub flaw: Flaw,
    /// What is wrong with a wrong answer: lines of text, each under a word such as `replay`.
    pub findings: Vec<(&'static str, String)>,
    /// A right output.
    pub expected: String,
    /// What the program printed, control characters included.
    pub stdout: String,
    /// The end of its standard error, likewise.
    pub stderr: String,
    /// How long it ran.
    pub time: Duration,
    /// False if it never looked at its standard input.
    pub has_read_input: bool,
    /// False if it was given the input once more, and then passed.
    pub is_repeatable: bool,
}
