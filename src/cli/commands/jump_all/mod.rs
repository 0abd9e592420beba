//! The main command: jump-all.

mod args;
mod board;
mod clauses;
mod position;

use std::time::Instant;

use checkers_sat::Content;

pub(super) use self::args::BoardArgs;
use crate::cli::draughts::Subject;
use crate::cli::failure::Outcome;
use crate::cli::pipeline::{check_stdout_is_free, for_each_input};

pub(super) fn run(args: &BoardArgs) -> Outcome {
    let options = &args.options()?;
    check_stdout_is_free(&args.show, args.count || args.moves || args.explain || args.usaco)?;
    for_each_input(&args.position.inputs(&args.inputs)?, &args.show, &args.sat, |job| {
        let started = Instant::now();
        match args.position.read(job.input, Some(Content::Board))? {
            Subject::Puzzle(board) => board::run(args, options, job, board, started),
            Subject::Positions(source) => position::run(args, job, &source),
        }
    })
}
