//! The `stress` command. Each kind of input has a file, and they share the others.

mod account;
mod args;
mod board;
mod encoder;
mod excerpt;
mod game;
mod hints;
mod rules;
mod totals;

use checkers_sat::jump_all::stress::Contest;

pub(super) use self::args::StressArgs;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::console;

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat stress -- ./a.out > board.txt
  checkers-sat stress --encoder -- python3 encoder.py
  checkers-sat stress --rules russian -- python3 mine.py";

pub(super) fn run(args: &StressArgs) -> Outcome {
    let outcome = match args.rules {
        Some(set) => rules::run(args, set),
        None if args.encoder => encoder::run(args),
        None if args.game => game::run(args),
        None if args.count => board::run(args, Contest::Count),
        None if args.usaco => board::run(args, Contest::Usaco),
        None => board::run(args, Contest::Location),
    };
    let notes = hints::about(&args.command, outcome.is_ok()).map(|hint| format!("note: {hint}"));
    if let Err(Failure::Error(status, message)) = outcome {
        return Err(Failure::Error(status, notes.fold(message, |text, note| text + "\n" + &note)));
    }
    notes.for_each(console::remark);
    outcome
}
