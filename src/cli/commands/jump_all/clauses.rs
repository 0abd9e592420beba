//! `--clauses` and `--core`: the jump-all formula, or the part that refutes it, for people to read.

use checkers_sat::jump_all::{self, Board, Encoding};
use checkers_sat::{Error, Formula, Limit, render};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::args::SatArgs;
use crate::cli::export::{export, uses_stdout};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::pipeline::Job;

fn failure(job: Job, error: Error) -> Failure {
    Failure::advising(&job.input.name(), error, "try a smaller board")
}

fn formula(job: Job, board: &Board, encoding: Encoding, limit: &Limit) -> Outcome<Formula> {
    jump_all::formula_within(board, encoding, limit).map_err(|error| failure(job, error))
}

pub(super) fn list(job: Job, board: &Board, encoding: Encoding) -> Outcome {
    job.answer_lines(formula(job, board, encoding, &Limit::none())?)
}

pub(super) fn list_core(
    job: Job,
    board: &Board,
    encoding: Encoding,
    sat: &SatArgs,
    limit: &Limit,
) -> Outcome {
    let core =
        formula(job, board, encoding, limit)?.core(limit).map_err(|error| failure(job, error))?;
    let Some(core) = core else {
        let message =
            format!("{}: a king wins, so no set of clauses refutes the formula", job.input.name());
        return Err(Failure::Error(Status::Negative, message));
    };
    export(&core, sat, limit)?;
    let print = || match job.wants_json() {
        true => job.print_json(fields(&core)),
        false if uses_stdout(sat) => Ok(()),
        false => job.answer_lines(&core),
    };
    job.show(|| render::core_svg(board, &core), print)
}

/// Its clauses, and the variables that occur in them.
fn fields(core: &Formula) -> Value {
    let clauses = core.each_clause().map(|clause| {
        json!({
            "literals": clause.literals().collect_vec(),
            "family": clause.family(),
            "square": clause.square().map(|square| square.to_string()),
            "text": clause.to_string(),
        })
    });
    let literals = core.each_clause().flat_map(|clause| clause.literals().collect_vec());
    let numbers = literals.map(isize::unsigned_abs).sorted().dedup();
    let variables =
        numbers.filter_map(|it| Some(json!({"number": it, "name": core.variable_name(it)?})));
    json!({"clauses": clauses.collect_vec(), "variables": variables.collect_vec()})
}
