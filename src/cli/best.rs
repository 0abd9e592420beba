//! How `longest` and `reconstruct` report a best answer with its bound, a proof and a model.

use std::fmt::Display;

use checkers_sat::draughts::Position;
use checkers_sat::reconstruct::Solution;
use checkers_sat::{Error, Longest, Standing};
use serde_json::{Value, json};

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

/// With `--json`, the `details` follow the standing. A puzzle of the contests has no `position`.
pub(super) fn print(
    job: Job,
    best: &impl Best,
    position: Option<&Position>,
    details: impl FnOnce() -> Value,
) -> Outcome {
    let standing @ Standing { length, bound, bound_is_unchecked, .. } = best.standing();
    if bound_is_unchecked {
        job.remark(CHECK_BY_PROOF);
    }
    if job.wants_json() {
        let standing = json!({
            "length": length,
            "upper_bound": bound,
            "optimal": standing.is_optimal(),
            "bound_is_unchecked": bound_is_unchecked,
        });
        let fields = json::both(standing, details());
        match position {
            Some(position) => job.print_json_on(position, fields)?,
            None => job.print_json(fields)?,
        }
    } else if job.is_one_of_many {
        return job.answer(best);
    } else {
        job.print(best.text())?;
    }
    job.remark(best);
    Ok(())
}
