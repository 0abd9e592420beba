//! How a stress test is run and told: a failing input on standard output, and the rest on standard
//! error.

use std::ffi::OsString;

use checkers_sat::Limit;
use checkers_sat::harness::{self, Error, Flaw, Options, Report};
use itertools::Itertools;

use super::args::StressArgs;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::console::{self, StatusLine};
use crate::cli::io::interrupt::Watch;
use crate::text::{counted, printable};

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 160;

type OnPass<B, P> = fn(&Report<B, P>, &StressArgs);
type Run<T, B, P> =
    fn(&[OsString], &Options<T>, &Limit, &dyn Fn(&Report<B, P>)) -> Result<Report<B, P>, Error>;

/// A test on one kind of input, `B`.
pub(super) struct Account<'a, B> {
    pub args: &'a StressArgs,
    /// What an input is called, such as `board`.
    pub noun: &'a str,
    /// An input in a few words.
    pub outline: &'a dyn Fn(&B) -> String,
}

impl<B> Account<'_, B> {
    /// `on_pass` takes the place of the count on the status line.
    pub fn run<T, P>(
        &self,
        run: Run<T, B, P>,
        mut options: Options<T>,
        on_pass: Option<OnPass<B, P>>,
    ) -> Outcome<Report<B, P>> {
        let &StressArgs { ref command, runs, seed, max_size, time_limit, .. } = self.args;
        (options.runs, options.seed) = (runs.unwrap_or(options.runs), seed);
        (options.max_size, options.time_limit) = (max_size, time_limit);
        let (watch, status) = (Watch::new(&Limit::none()), StatusLine::new());
        let report =
            run(command, &options, &watch.limit, &|report| match (&report.failure, on_pass) {
                (Some(it), _) => status.show(&format!("shrinking: {}", (self.outline)(&it.board))),
                (None, Some(on_pass)) => on_pass(report, self.args),
                (None, None) => {
                    let (passed, all) = (report.passed.len(), counted(options.runs, self.noun));
                    status.show(&format!("{passed} of {all} passed"));
                }
            });
        report.map_err(|error| match error {
            Error::Size { .. } => Failure::usage(format_args!("--max-size: {error}")),
            Error::Referee(error) => error.into(),
            other => Failure::usage(other),
        })
    }

    /// Tells the `tally` if nothing has failed. Else it tells the failure, with what `explain` has
    /// to add: notes, and a diagram or the like.
    pub fn tell<P>(
        &self,
        report: &Report<B, P>,
        tally: &str,
        explain: impl FnOnce(&harness::Failure<B>) -> (Vec<&'static str>, String),
    ) -> Outcome {
        let Some(failure) = &report.failure else {
            let slowest = report.longest_time().as_secs_f64();
            let tally = match report.passed[..] {
                [] => format!("no {} was answered", self.noun),
                _ => format!("{tally}\nthe slowest took {slowest:.3} s"),
            };
            if report.was_stopped {
                return Err(Failure::Error(Status::OutOfTime, format!("interrupted: {tally}")));
            }
            console::remark(tally);
            return Ok(());
        };
        let harness::Failure { flaw, stdout, stderr, findings, .. } = failure;
        let (what, passed) = (in_words(*flaw, self.args), counted(report.passed.len(), self.noun));
        let outline = (self.outline)(&failure.board);
        let mut lines = vec![
            format!("{what} after {passed} passed; smallest found: {outline}"),
            labelled("expected", excerpt(failure.expected.lines())),
            labelled("received", excerpt(stdout.trim_end().lines())),
        ];
        if !stderr.trim().is_empty() {
            let last = excerpt(stderr.trim_end().lines().rev());
            lines.push(labelled("stderr", last.into_iter().rev().collect()));
        }
        // A part of a core would contradict nothing.
        let shown = |label, text: &String| {
            if label == "core" {
                text.lines().map(printable).collect()
            } else {
                excerpt(text.lines())
            }
        };
        lines.extend(findings.iter().map(|(label, text)| labelled(label, shown(*label, text))));
        let (notes, explanation) = explain(failure);
        let notes = self.notes(report, failure).chain(notes.into_iter().map(str::to_owned));
        lines.extend(notes.map(|note| format!("note: {note}")).chain([explanation]));
        let printed = console::print(&failure.input);
        console::remark(lines.join("\n").trim_end());
        match printed {
            Ok(()) | Err(Failure::ClosedPipe) => Err(Failure::Reported(Status::Negative)),
            unwritten => unwritten,
        }
    }

    /// The hints that hold for every kind of input.
    fn notes<P>(
        &self,
        report: &Report<B, P>,
        failure: &harness::Failure<B>,
    ) -> impl Iterator<Item = String> {
        let noun = self.noun;
        let is_silent = failure.flaw == Flaw::WrongAnswer && failure.stdout.is_empty();
        [
            (report.was_stopped, format!("interrupted, so a smaller {noun} may fail too")),
            (
                !failure.is_repeatable,
                format!("it passed this {noun} on a second try, so its output varies"),
            ),
            (
                !failure.has_read_input,
                format!(
                    "it did not read the {noun}; if it opens a file, as USACO's programs do, \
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

pub(super) fn in_words(flaw: Flaw, args: &StressArgs) -> String {
    match flaw {
        Flaw::Crash(status) => format!("crash ({status})"),
        Flaw::TimeOut => format!("time-out (over {} s)", args.time_limit.as_secs_f64()),
        Flaw::Flood => "flood of output".to_owned(),
        _ => "wrong answer".to_owned(),
    }
}

/// The first few lines, cut short and made harmless.
fn excerpt<'a>(mut lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let harmless = |line: &str| {
        let shown: String = line.chars().take(LONGEST_LINE).collect();
        let ellipsis = if shown.len() < line.len() { "…" } else { "" };
        printable(&shown.replace('\t', " ").replace('\u{feff}', "\u{fffd}")) + ellipsis
    };
    let mut shown = lines.by_ref().take(MOST_LINES).map(harmless).collect_vec();
    match lines.count() {
        0 if shown.is_empty() => shown.push("(nothing)".to_owned()),
        0 => {}
        more => shown.push(format!("({} not shown)", counted(more, "line"))),
    }
    shown
}

fn labelled(label: &str, lines: Vec<String>) -> String {
    format!("{:10}{}", format!("{label}:"), lines.into_iter().join("\n          "))
}
