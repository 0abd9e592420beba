//! What `verify` has found, as lines of text or as JSON.

use std::fmt::Display;

use serde::Serialize;

use super::claim::Form;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::input::Input;
use crate::cli::io::json;
use crate::cli::pipeline::Job;
use crate::input::{InputError, read_puzzle_bytes};

/// What a judge's wrapper needs to know. Exit code 2 alone does not say whose fault it is.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ruling {
    Right,
    Wrong,
    MalformedAnswer,
    BadPuzzle,
    /// Neither the puzzle nor the answer is at fault.
    Undecided,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Score {
    pub score: usize,
    #[serde(flatten)]
    pub beside: Option<Comparison>,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Comparison {
    pub best_known: usize,
    pub upper_bound: usize,
}

#[derive(Serialize)]
struct Json<'a> {
    verdict: Ruling,
    message: &'a str,
    exit_code: u8,
    #[serde(flatten)]
    score: Option<Score>,
}

impl Ruling {
    /// Passes on `failure`, after its object if JSON is asked for.
    pub fn given_for(self, job: Job, failure: Failure) -> Failure {
        let (Failure::Error(status, message), true) = (&failure, job.wants_json()) else {
            return failure;
        };
        job.remark(format_args!("error: {message}"));
        let object = Json { verdict: self, message, exit_code: status.code(), score: None };
        // The exit code stands even if nobody reads this.
        let _ = job.print(json::line(job.input, object));
        Failure::Reported(*status)
    }
}

/// Reads `answer` by `parse`. A file that cannot be opened is not the fault of its author.
pub(super) fn read_answer<T>(
    job: Job,
    answer: Input,
    form: Option<Form>,
    parse: impl Fn(&str) -> Result<T, InputError>,
) -> Outcome<T> {
    let file = answer.open().map_err(|failure| Ruling::Undecided.given_for(job, failure))?;
    let in_file = |error: InputError| error.in_file(&answer.name()).into();
    let parsed = match form.and_then(Form::words_per_line) {
        Some(layout) => layout.read(file, parse).map_err(in_file),
        None => {
            answer.decoded(read_puzzle_bytes(file)).and_then(|text| parse(&text).map_err(in_file))
        }
    };
    parsed.map_err(|failure| Ruling::MalformedAnswer.given_for(job, failure))
}

/// The findings on an answer that could be read. One wrong finding makes it wrong.
#[derive(Default)]
pub(super) struct Verdict {
    lines: Vec<String>,
    is_wrong: bool,
    pub score: Option<Score>,
}

impl Verdict {
    pub fn say(&mut self, finding: impl Display) {
        self.lines.push(finding.to_string());
    }

    pub fn reject(&mut self, fault: impl Display) {
        self.is_wrong = true;
        self.say(fault);
    }

    pub fn print(&self, job: Job) -> Outcome {
        let message = &self.lines.join("\n");
        let printed = if job.wants_json() {
            let (verdict, exit_code) = if self.is_wrong {
                (Ruling::Wrong, Status::Negative.code())
            } else {
                (Ruling::Right, 0)
            };
            job.print(json::line(
                job.input,
                Json { verdict, message, exit_code, score: self.score },
            ))
        } else {
            job.answer(message)
        };
        // The exit code carries a rejection even if nobody reads it.
        if self.is_wrong { Err(Failure::Reported(Status::Negative)) } else { printed }
    }
}
