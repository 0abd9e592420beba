//! What `verify` has found, as lines of text or as JSON.

use checkers_sat::contest::{Puzzle, Score};
use checkers_sat::{Error, Limit};
use serde::Serialize;
use serde_json::json;

use super::args::VerifyArgs;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::input::Input;
use crate::cli::io::json;
use crate::cli::pipeline::{Job, with_progress};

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

impl Ruling {
    /// Passes on `failure`, after its object if JSON is asked for.
    pub fn given_for(self, job: Job, failure: Failure) -> Failure {
        let (Failure::Error(status, message), true) = (&failure, job.wants_json()) else {
            return failure;
        };
        job.remark(format_args!("error: {message}"));
        // The exit code stands even if nobody reads this.
        let _ = self.print(job, message, status.code(), None);
        Failure::Reported(*status)
    }

    fn print(self, job: Job, message: &str, exit_code: u8, score: Option<Score>) -> Outcome {
        if !job.wants_json() {
            return job.answer(message);
        }
        let (best_known, upper_bound) = score.and_then(|it| it.best_and_bound).unzip();
        job.print_json(json::present(json!({
            "verdict": self,
            "message": message,
            "exit_code": exit_code,
            "score": score.map(|it| it.length),
            "best_known": best_known,
            "upper_bound": upper_bound,
        })))
    }
}

/// `--strict`.
pub(super) fn on_input(args: &VerifyArgs, job: Job) -> Outcome {
    let file = job.input.open().map_err(|failure| Ruling::Undecided.given_for(job, failure))?;
    let breach = |error| Ruling::BadPuzzle.given_for(job, Failure::about(&job.name(), error));
    let contest = args.judge().validate(file).map_err(breach)?;
    Ruling::Right.print(job, &format!("valid for {contest}"), 0, None)
}

pub(super) fn on_answer(args: &VerifyArgs, job: Job, puzzle: &Puzzle, answer: Input) -> Outcome {
    let (judge, name, is_game) = (args.judge(), job.name(), matches!(puzzle, Puzzle::Game(_)));
    if args.explain && !is_game {
        return Err(Failure::usage(format_args!(
            "{name}: `verify --explain` is for games; use `checkers-sat {name} --explain`"
        )));
    }
    // A file that cannot be opened is not the fault of its author.
    let file = answer.open().map_err(|failure| Ruling::Undecided.given_for(job, failure))?;
    let verdict = judge.read(file, answer.charset).map_err(Error::from).and_then(|text| {
        let (limit, unit) =
            (Limit::after(args.time_limit), if is_game { "move" } else { "capture" });
        with_progress(&limit, unit, |limit, report| judge.verdict(puzzle, &text, limit, report))
    });
    let verdict = verdict.map_err(|error| match (error, args.form()) {
        (Error::Input(fault), _) => Ruling::MalformedAnswer.given_for(job, answer.fault(fault)),
        (Error::Usage(unfit), Some((option, _))) => {
            Failure::usage(format_args!("{name}: {option}: {unfit}"))
        }
        (other, _) => Ruling::Undecided.given_for(job, Failure::about(&name, other)),
    })?;
    verdict.note.inspect(|note| job.remark(format_args!("note: {note}")));
    let message = &verdict.findings.join("\n");
    job.show(
        || verdict.svg.unwrap_or_default(),
        || {
            if verdict.is_right {
                return Ruling::Right.print(job, message, 0, verdict.score);
            }
            // The exit code carries a rejection even if nobody reads it.
            let _ = Ruling::Wrong.print(job, message, Status::Negative.code(), verdict.score);
            Err(Failure::Reported(Status::Negative))
        },
    )
}
