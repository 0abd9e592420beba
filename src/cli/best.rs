//! How `longest` and `reconstruct` report a best answer with its bound, a proof and a model.

use std::fmt::Display;

use checkers_sat::reconstruct::Solution;
use checkers_sat::{Error, Longest, Standing};
use serde::Serialize;

use super::export::Proof;
use super::failure::{CHECK_BY_PROOF, Failure, Outcome};
use super::io::input::Input;
use super::io::json;
use super::pipeline::Job;

/// The longest answer found. It displays as its summary.
pub(super) trait Best: Display {
    /// That there is an answer of this length or more, after "a" or "no".
    fn claim(at_least: usize) -> String;
    fn standing(&self) -> Standing;
    /// The answer as it is printed, in whole lines.
    fn text(&self) -> String;
}

impl<M: Display> Best for Longest<M> {
    fn claim(at_least: usize) -> String {
        format!("move captures {at_least} or more pieces")
    }

    fn standing(&self) -> Standing {
        self.standing()
    }

    fn text(&self) -> String {
        match &self.capture {
            Some(capture) => format!("{}\n{capture}\n", self.length),
            None => format!("{}\n", self.length),
        }
    }
}

impl Best for Solution {
    fn claim(at_least: usize) -> String {
        format!("game of {at_least} or more moves exists")
    }

    fn standing(&self) -> Standing {
        self.standing()
    }

    fn text(&self) -> String {
        self.game.to_string()
    }
}

/// Says what the export of the formula for `at_least` has found out.
pub(super) fn tell_of<B: Best>(job: Job, at_least: usize, proof: Proof) {
    proof.tell(|text| job.remark(text), &B::claim(at_least));
}

/// Passes on what was `read` from `model`, if that is an answer.
pub(super) fn decoded<B: Best>(
    model: Input,
    at_least: Option<usize>,
    read: Result<Option<B>, Error>,
) -> Outcome<B> {
    read.map_err(|error| Failure::about(&model.name(), error))?
        .ok_or_else(|| Failure::denied(&model.name(), &B::claim(at_least.unwrap_or(0))))
}

/// With `--json`, the standing comes between the fields of `subject` and those of `details`.
pub(super) fn print<D: Serialize>(
    job: Job,
    best: &impl Best,
    subject: impl Serialize,
    details: impl FnOnce() -> D,
) -> Outcome {
    #[derive(Serialize)]
    struct Json<S, D> {
        #[serde(flatten)]
        subject: S,
        length: usize,
        upper_bound: usize,
        optimal: bool,
        bound_is_unchecked: bool,
        #[serde(flatten)]
        details: D,
    }
    let standing @ Standing { length, bound: upper_bound, bound_is_unchecked, .. } =
        best.standing();
    if bound_is_unchecked {
        job.remark(CHECK_BY_PROOF);
    }
    if job.wants_json() {
        let (optimal, details) = (standing.is_optimal(), details());
        let object = Json { subject, length, upper_bound, optimal, bound_is_unchecked, details };
        job.print(json::line(job.input, object))?;
    } else if job.is_one_of_many {
        return job.answer(best);
    } else {
        job.print(best.text())?;
    }
    job.remark(best);
    Ok(())
}
