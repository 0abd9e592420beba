//! How `longest` and `reconstruct` report a best answer with its bound.

use checkers_sat::Standing;
use checkers_sat::draughts::Position;
use serde_json::{Value, json};

use super::failure::{CHECK_BY_PROOF, Outcome};
use super::io::json;
use super::pipeline::Job;

/// Prints the `answer`, or with `--json` its `standing` and then the `details`. A puzzle of the
/// contests has no `position`.
pub(super) fn print(
    job: Job,
    standing: Standing,
    answer: &str,
    position: Option<&Position>,
    details: Value,
) -> Outcome {
    if standing.bound_is_unchecked {
        job.remark(CHECK_BY_PROOF);
    }
    let fields = json!({
        "length": standing.length,
        "upper_bound": standing.bound,
        "optimal": standing.is_optimal(),
        "bound_is_unchecked": standing.bound_is_unchecked,
    });
    match position {
        _ if !job.wants_json() && job.is_one_of_many => return job.answer(standing),
        _ if !job.wants_json() => job.print(answer),
        Some(position) => job.print_json_on(position, json::both(fields, details)),
        None => job.print_json(json::both(fields, details)),
    }?;
    job.remark(standing);
    Ok(())
}
