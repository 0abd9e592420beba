//! How many inputs had each outcome, as a table or as JSON.

use std::time::Duration;

use checkers_sat::harness::{Failure, Flaw, Report};
use itertools::{Itertools, chain};
use serde_json::{Value, json};

/// A row of the totals: its name, and which flaws it counts.
pub(super) type Row = (&'static str, fn(Flaw) -> bool);

/// For a program that prints an answer.
pub(super) const ANSWERS: &[Row] = &[("wrong answer", |it| it == Flaw::WrongAnswer)];
/// For one that prints a formula.
pub(super) const FORMULAS: &[Row] = &[
    ("wrongly satisfiable", |it| it == Flaw::WronglySatisfiable),
    ("wrongly unsatisfiable", |it| it == Flaw::WronglyUnsatisfiable),
    ("format", |it| matches!(it, Flaw::NotDimacs | Flaw::WrongHeader)),
    ("undecided", |it| it == Flaw::Undecided),
];
/// For any program.
const ENDINGS: &[Row] = &[
    ("crash", |it| matches!(it, Flaw::Crash(_))),
    ("time-out", |it| it == Flaw::TimeOut),
    ("flood", |it| it == Flaw::Flood),
];

fn counts<B, P>(
    report: &Report<B, P>,
    rows: &[Row],
) -> impl Iterator<Item = (&'static str, usize)> {
    let count =
        |&(name, holds): &Row| (name, report.failed.iter().filter(|it| holds(it.2)).count());
    chain!([("right", report.passed.len())], chain(rows, ENDINGS).map(count))
}

pub(super) fn table<B, P>(report: &Report<B, P>, rows: &[Row], noun: &str) -> String {
    let total = ("total", report.passed.len() + report.failed.len());
    let mut lines = counts(report, rows).chain([total]).map(|(name, n)| format!("{name:22}{n:9}"));
    format!("{:22}{:>9}\n{}", "outcome", format!("{noun}s"), lines.join("\n"))
}

pub(super) fn fields<B, P>(report: &Report<B, P>, rows: &[Row]) -> Value {
    let key = |name: &str| name.replace([' ', '-'], "_");
    let example = |failure: &Failure<B>| {
        let findings = failure.findings.iter().map(|(label, text)| (*label, text.as_str()));
        json!({
            "outcome": chain(rows, ENDINGS).find(|row| row.1(failure.flaw)).map(|row| key(row.0)),
            "input": failure.input,
            "expected": failure.expected,
            "findings": findings.collect::<Value>(),
            "stderr": failure.stderr,
        })
    };
    let times = chain(report.passed.iter().map(|it| it.1), report.failed.iter().map(|it| it.1));
    json!({
        "tried": report.passed.len() + report.failed.len(),
        "outcomes": counts(report, rows).map(|(name, n)| (key(name), n)).collect::<Value>(),
        "seconds": times.clone().sum::<Duration>().as_secs_f64(),
        "slowest_seconds": times.max().unwrap_or_default().as_secs_f64(),
        "failures": report.failure.iter().chain(&report.other_failures).map(example).collect_vec(),
    })
}
