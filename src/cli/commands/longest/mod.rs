//! The `longest` command.

mod args;
mod board;
mod position;

use checkers_sat::draughts::Position;
use checkers_sat::jump_all::Options;
use checkers_sat::{Content, Longest};
use serde_json::json;

pub(super) use self::args::LongestArgs;
use crate::cli::args::SatArgs;
use crate::cli::best;
use crate::cli::draughts::Subject;
use crate::cli::failure::Outcome;
use crate::cli::pipeline::{Job, for_each_input};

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

fn claim(at_least: usize) -> String {
    format!("move captures {at_least} or more pieces")
}

/// `names` gives those of a move's squares, and of its victims.
fn print<M: std::fmt::Display>(
    job: Job,
    found: &Longest<M>,
    position: Option<&Position>,
    names: impl Fn(&M) -> [Vec<String>; 2],
) -> Outcome {
    found.note.as_ref().inspect(|note| job.remark(format_args!("note: {note}")));
    let capture = found.capture.as_ref();
    let answer = format!(
        "{}\n{}",
        found.standing.length,
        capture.map_or(String::new(), |it| format!("{it}\n"))
    );
    let [path, captured] = capture.map(names).unwrap_or_default();
    best::print(job, found.standing, &answer, position, json!({"move": path, "captured": captured}))
}
