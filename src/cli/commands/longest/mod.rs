//! The `longest` command.

mod args;
mod board;
mod position;

use checkers_sat::Content;
use checkers_sat::jump_all::Options;

pub(super) use self::args::LongestArgs;
use crate::cli::args::SatArgs;
use crate::cli::draughts::Subject;
use crate::cli::failure::Outcome;
use crate::cli::pipeline::for_each_input;

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat longest --rules international --fen 'W:WK2:B7,8,17,18'
  checkers-sat longest board.txt --at-least 11 --dimacs f.cnf --proof f.drat";

pub(super) fn run(args: &LongestArgs) -> Outcome {
    let sat = &SatArgs { wcnf: args.wcnf.clone(), ..args.sat.clone() };
    let mut options = Options::default();
    (options.backend, options.solver) = (sat.backend(args.backend)?, sat.solver.clone());
    for_each_input(&args.position.inputs(&args.inputs)?, &args.show, sat, |job| {
        match args.position.read(job.input, Some(Content::Board))? {
            Subject::Puzzle(board) => board::run(args, &options, job, board),
            Subject::Positions(source) => position::run(args, job, &source),
        }
    })
}
