//! `--clauses` and `--core`: the jump-all formula, or the part that refutes it, for people to read.

use checkers_sat::jump_all::{self, Board, Encoding};
use checkers_sat::{Error, Formula, Limit, render};
use itertools::Itertools;
use serde::Serialize;

use crate::cli::args::SatArgs;
use crate::cli::export::{export, uses_stdout};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::json;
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
        true => job.print(json::line(job.input, JsonCore::of(&core))),
        false if uses_stdout(sat) => Ok(()),
        false => job.answer_lines(&core),
    };
    job.show(|| render::core_svg(board, &core), print)
}

#[derive(Serialize)]
struct JsonCore {
    clauses: Vec<JsonClause>,
    /// Only those that occur in the clauses.
    variables: Vec<JsonVariable>,
}

#[derive(Serialize)]
struct JsonClause {
    literals: Vec<isize>,
    family: &'static str,
    square: Option<String>,
    text: String,
}

#[derive(Serialize)]
struct JsonVariable {
    number: usize,
    name: String,
}

impl JsonCore {
    fn of(core: &Formula) -> Self {
        let clauses = core.each_clause().map(|clause| JsonClause {
            literals: clause.literals().collect(),
            family: clause.family(),
            square: clause.square().map(|square| square.to_string()),
            text: clause.to_string(),
        });
        let clauses = clauses.collect_vec();
        let literals = clauses.iter().flat_map(|clause| &clause.literals);
        let numbers = literals.map(|literal| literal.unsigned_abs()).sorted().dedup();
        let variables = numbers.filter_map(|number| {
            Some(JsonVariable { number, name: core.variable_name(number)?.into_owned() })
        });
        Self { variables: variables.collect(), clauses }
    }
}
