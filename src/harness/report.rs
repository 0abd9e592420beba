//! What a stress test finds.

use std::process::ExitStatus;
use std::time::Duration;

/// What has been found, at the end of a test or on the way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<B, P> {
    /// Each input that was passed, with the time that the program took.
    pub passed: Vec<(P, Duration)>,
    /// Each other input that was tried, likewise, and with what went wrong.
    pub failed: Vec<(P, Duration, Flaw)>,
    /// The smallest failure found, of the kind that comes first in [`Flaw`].
    pub failure: Option<Failure<B>>,
    /// The smallest failure found of each other kind.
    pub other_failures: Vec<Failure<B>>,
    /// Whether the limit cut the search or the shrinking short.
    pub was_stopped: bool,
}

impl<B, P> Report<B, P> {
    pub(crate) const BLANK: Self = Self {
        passed: Vec::new(),
        failed: Vec::new(),
        failure: None,
        other_failures: Vec::new(),
        was_stopped: false,
    };

    /// The longest time that the program took over an input that it passed.
    pub fn longest_time(&self) -> Duration {
        self.passed.iter().map(|it| it.1).max().unwrap_or_default()
    }

    /// What a finished test says of the program.
    pub fn verdict(&self) -> Verdict {
        if self.failed.iter().any(|it| it.2 != Flaw::Undecided) {
            Verdict::Failed
        } else if self.was_stopped || !self.failed.is_empty() {
            Verdict::Undecided
        } else {
            Verdict::Passed
        }
    }
}

/// What a whole test says of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It was right on every input.
    Passed,
    /// It was at fault on some input.
    Failed,
    /// No fault was found, but the test was cut short or a formula was not decided.
    Undecided,
}

/// Why a program has not passed an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Its output is no right answer.
    WrongAnswer,
    /// Its formula has a model, but no king wins.
    WronglySatisfiable,
    /// Its formula has no model, but a king wins.
    WronglyUnsatisfiable,
    /// Its output cannot be read as a formula.
    NotDimacs,
    /// It dies by a signal or exits with a code other than 0, whatever it has printed.
    Crash(ExitStatus),
    /// It is still running at the time limit.
    TimeOut,
    /// It prints far more than any answer holds.
    Flood,
    /// Its clauses are right, but the header miscounts them or their variables. A test goes on
    /// after this flaw in any case.
    WrongHeader,
    /// The solver has not decided its formula in time, which may be right or wrong.
    Undecided,
}

impl Flaw {
    /// Its place in the list. All crashes are of one kind.
    pub(super) fn kind(self) -> u8 {
        match self {
            Self::WrongAnswer => 0,
            Self::WronglySatisfiable => 1,
            Self::WronglyUnsatisfiable => 2,
            Self::NotDimacs => 3,
            Self::Crash(_) => 4,
            Self::TimeOut => 5,
            Self::Flood => 6,
            Self::WrongHeader => 7,
            Self::Undecided => 8,
        }
    }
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
    /// What is wrong with the output: lines of text, each under a word such as `replay`.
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
