//! How a stress test is run and told: failing inputs or JSON on standard output, and the rest on
//! standard error.

use std::ffi::OsString;
use std::mem::discriminant;

use checkers_sat::Limit;
use checkers_sat::harness::{self, Error, Flaw, Options, Report, Verdict};
use itertools::Itertools;
use serde_json::{Value, json};

use super::args::StressArgs;
use super::excerpt::{head, tail};
use super::totals::{self, Row};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::console::{self, StatusLine};
use crate::cli::io::interrupt::Watch;
use crate::cli::io::json;
use crate::cli::text::counted;

type OnTrial<'a, B, P> = &'a dyn Fn(&Report<B, P>);
type Run<T, B, P> =
    fn(&[OsString], &Options<T>, &Limit, OnTrial<B, P>) -> Result<Report<B, P>, Error>;

/// A test of the task `T`, on one kind of input, `B`.
pub(super) struct Account<'a, T, B> {
    pub args: &'a StressArgs,
    pub options: Options<T>,
    /// What an input is called, such as `board`.
    pub noun: &'a str,
    /// An input in a few words.
    pub outline: &'a dyn Fn(&B) -> String,
    /// The ways in which an output can be wrong.
    pub rows: &'a [Row],
}

/// What one kind of test has to say of a whole run.
pub(super) struct Summary {
    /// It is told if there is no failure to show.
    pub tally: String,
    /// Figures that follow, unless the run has ended at a failure.
    pub table: Option<String>,
    /// More fields for the JSON object.
    pub fields: Value,
}

impl From<String> for Summary {
    fn from(tally: String) -> Self {
        Self { tally, table: None, fields: json!({}) }
    }
}

/// What one kind of test has to add to a failure.
#[derive(Default)]
pub(super) struct Explanation {
    /// It takes the place of the expected output and the received one.
    pub cause: Option<&'static str>,
    pub notes: Vec<&'static str>,
    /// A diagram or the like.
    pub picture: String,
}

impl<T, B> Account<'_, T, B> {
    /// `on_trial` takes the place of the count on the status line.
    pub fn run<P>(
        &self,
        run: Run<T, B, P>,
        on_trial: Option<OnTrial<B, P>>,
    ) -> Outcome<Report<B, P>> {
        let (watch, status) = (Watch::new(&Limit::none()), StatusLine::new());
        let on_progress = |report: &Report<B, P>| match (&report.failure, on_trial) {
            (Some(it), _) => status.show(&format!("shrinking: {}", (self.outline)(&it.board))),
            (None, Some(on_trial)) => on_trial(report),
            (None, None) => {
                let (passed, failed) = (report.passed.len(), report.failed.len());
                let all = counted(self.options.runs, self.noun);
                status.show(&format!("{} of {all} tried, {passed} passed", passed + failed));
            }
        };
        let report = run(&self.args.command, &self.options, &watch.limit, &on_progress);
        report.map_err(|error| match error {
            Error::Size { .. } => Failure::usage(format_args!("--max-size: {error}")),
            Error::Referee(error) => error.into(),
            other => Failure::usage(other),
        })
    }

    /// Tells each failure and the `summary`, and ends as the verdict demands.
    pub fn tell<P>(
        &self,
        report: &Report<B, P>,
        summary: Summary,
        explain: impl Fn(&harness::Failure<B>) -> Explanation,
    ) -> Outcome {
        let StressArgs { keep_going, json, .. } = *self.args;
        let (mut printed, mut paragraphs) = (Ok(()), 0);
        let mut say = |input: Option<&str>, text: &str| {
            if paragraphs > 0 {
                console::remark("");
            }
            // Without --keep-going, what is printed can be saved and read as one input.
            match input.filter(|_| keep_going || paragraphs == 0) {
                Some(input) if json => console::remark(input.trim_end()),
                Some(input) if printed.is_ok() => printed = console::print(input),
                _ => {}
            }
            console::remark(text.trim_end());
            paragraphs += 1;
        };
        for failure in report.failure.iter().chain(&report.other_failures) {
            say(Some(&failure.input), &self.failure(report, failure, explain(failure)));
        }
        if report.failure.is_none() {
            say(None, &self.tally(report, &summary.tally));
        }
        if keep_going || report.failed.is_empty() {
            summary.table.inspect(|table| say(None, table));
        }
        if keep_going {
            say(None, &totals::table(report, self.rows, self.noun));
        }
        if json {
            printed = console::print(self.object(report, summary.fields));
        }
        match (printed, report.verdict()) {
            (Err(unwritten @ Failure::Error(..)), _) => Err(unwritten),
            (_, Verdict::Passed) => Ok(()),
            (_, Verdict::Failed) => Err(Failure::Reported(Status::Negative)),
            (_, Verdict::Undecided) => Err(Failure::Reported(Status::OutOfTime)),
        }
    }

    fn tally<P>(&self, report: &Report<B, P>, tally: &str) -> String {
        let interrupted = if report.was_stopped { "interrupted: " } else { "" };
        let slowest = report.longest_time().as_secs_f64();
        match (&report.passed[..], &report.failed[..]) {
            ([], []) => format!("{interrupted}no {} was answered", self.noun),
            ([], _) => format!("{interrupted}{tally}"),
            _ => format!("{interrupted}{tally}\nthe slowest took {slowest:.3} s"),
        }
    }

    fn object<P>(&self, report: &Report<B, P>, fields: Value) -> String {
        let program = self.args.command.iter().map(|word| word.to_string_lossy()).collect_vec();
        let verdict = match report.verdict() {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
            Verdict::Undecided => "undecided",
        };
        let run = json!({
            "version": 1,
            "program": program,
            "seed": self.options.seed,
            "runs": self.options.runs,
            "verdict": verdict,
            "interrupted": report.was_stopped,
        });
        json::one_line(json::both(run, json::both(totals::fields(report, self.rows), fields)))
    }

    fn failure<P>(
        &self,
        report: &Report<B, P>,
        failure: &harness::Failure<B>,
        Explanation { cause, notes, picture }: Explanation,
    ) -> String {
        let harness::Failure { flaw, stdout, stderr, findings, .. } = failure;
        let extent = if self.args.keep_going || *flaw == Flaw::WrongHeader {
            let alike = report.failed.iter().filter(|it| discriminant(&it.2) == discriminant(flaw));
            format!("on {}", counted(alike.count(), self.noun))
        } else {
            format!("after {} passed", counted(report.passed.len(), self.noun))
        };
        let (what, outline) = (self.in_words(*flaw), (self.outline)(&failure.board));
        let mut lines = vec![format!("{what} {extent}; smallest found: {outline}")];
        match cause {
            Some(cause) => lines.push(head("cause", cause)),
            None => lines.extend([head("expected", &failure.expected), head("received", stdout)]),
        }
        lines.extend((!stderr.trim().is_empty()).then(|| tail("stderr", stderr)));
        lines.extend(findings.iter().map(|(label, text)| head(label, text)));
        let notes = self.notes(report, failure).chain(notes.into_iter().map(str::to_owned));
        lines.extend(notes.map(|note| format!("note: {note}")).chain([picture]));
        lines.join("\n")
    }

    pub fn in_words(&self, flaw: Flaw) -> String {
        match flaw {
            Flaw::WronglySatisfiable => "wrongly satisfiable".to_owned(),
            Flaw::WronglyUnsatisfiable => "wrongly unsatisfiable".to_owned(),
            Flaw::NotDimacs => "not DIMACS".to_owned(),
            Flaw::WrongHeader => "wrong header".to_owned(),
            Flaw::Undecided => "undecided".to_owned(),
            Flaw::Crash(status) => format!("crash ({status})"),
            Flaw::TimeOut => format!("time-out (over {} s)", self.options.time_limit.as_secs_f64()),
            Flaw::Flood => "flood of output".to_owned(),
            _ => "wrong answer".to_owned(),
        }
    }

    /// The hints that hold for every kind of input.
    fn notes<P>(
        &self,
        report: &Report<B, P>,
        failure: &harness::Failure<B>,
    ) -> impl Iterator<Item = String> {
        let noun = self.noun;
        let is_silent = matches!(failure.flaw, Flaw::WrongAnswer | Flaw::NotDimacs)
            && failure.stdout.is_empty();
        [
            (report.was_stopped, format!("interrupted, so a smaller {noun} may fail too")),
            (
                !failure.is_repeatable,
                format!("it passed this {noun} on a second try, so its output varies"),
            ),
            (
                !failure.has_read_input,
                format!(
                    "it did not read the {noun}; if it opens a file, \
                     make it use standard input and output"
                ),
            ),
            (
                failure.has_read_input && is_silent && report.passed.is_empty(),
                "if it writes its answer to a file, make it use standard output".to_owned(),
            ),
        ]
        .into_iter()
        .filter_map(|(applies, note)| applies.then_some(note))
    }
}
