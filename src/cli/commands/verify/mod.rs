//! The `verify` command.

mod args;
mod games;
mod verdict;

use std::io::{self, IsTerminal};
use std::path::Path;

use checkers_sat::contest::Puzzle;

pub(super) use self::args::VerifyArgs;
use self::verdict::Ruling;
use crate::cli::args::{SatArgs, ShowArgs};
use crate::cli::draughts::Subject;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::input::{Input, check_stdin_is_read_once};
use crate::cli::pipeline::{Job, for_each_input};

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat board.txt | checkers-sat verify board.txt
  checkers-sat verify game.txt moves.txt --explain
  checkers-sat verify games.pdn --rules english --repair";

const ONE_PUZZLE: &str =
    "verify takes one puzzle and one answer; only PDN games and --strict take more files";

pub(super) fn run(args: &VerifyArgs) -> Outcome {
    let show = ShowArgs::new(args.json, args.svg.clone());
    let files = [args.puzzle.as_slice(), args.answer.as_slice(), &args.more].concat();
    let files = &args.position.charset.inputs(&files);
    if args.strict {
        return for_each_input(files, &show, &SatArgs::NONE, |job| verdict::on_input(args, job));
    }
    if games::are_all_meant(args, files) {
        return for_each_input(files, &show, &SatArgs::NONE, |job| {
            match args.position.read::<Puzzle>(job.input, None)? {
                Subject::Positions(source) => games::run(args, job, &source),
                Subject::Puzzle(_) => {
                    Err(Failure::usage(format_args!("{}: {ONE_PUZZLE}", job.name())))
                }
            }
        });
    }
    if !args.more.is_empty() {
        return Err(Failure::usage(ONE_PUZZLE));
    }
    let (puzzle, named_answer) = if args.position.has_fen() {
        (&[][..], args.puzzle.as_deref())
    } else {
        (args.puzzle.as_slice(), args.answer.as_deref())
    };
    let answer = args.position.charset.input(named_answer.unwrap_or(Path::new("-")));
    // The answer is a second input, under the same rules as a solver's model.
    let is_apart = named_answer.is_some() || !puzzle.iter().any(|path| path == Path::new("-"));
    let second_input = SatArgs { model: is_apart.then(|| answer.path.to_owned()), ..SatArgs::NONE };
    for_each_input(&args.position.inputs(puzzle)?, &show, &second_input, |job| {
        let subject = args.position.read(job.input, None);
        let subject = subject.map_err(|failure| Ruling::BadPuzzle.given_for(job, failure))?;
        match &subject {
            Subject::Positions(source)
                if named_answer.is_none() && games::are_meant(args, job, source) =>
            {
                return games::run(args, job, source);
            }
            _ if args.repair || args.game.is_some() => {
                let option = if args.repair { "--repair" } else { "--game" };
                return Err(Failure::usage(format_args!(
                    "{option} is for a PDN file alone, with no answer"
                )));
            }
            _ => expect_answer(job, answer)?,
        }
        let puzzle = match subject {
            Subject::Puzzle(puzzle) => Ok(puzzle),
            Subject::Positions(source) => source.only_position().map(Puzzle::Position),
        };
        let puzzle = puzzle.map_err(|failure| Ruling::BadPuzzle.given_for(job, failure))?;
        verdict::on_answer(args, job, &puzzle, answer)
    })
}

fn expect_answer(job: Job, answer: Input) -> Outcome {
    check_stdin_is_read_once(&[job.input, answer])?;
    if answer.is_stdin() && io::stdin().is_terminal() {
        job.remark("note: type the answer, and end it with Ctrl-D");
    }
    Ok(())
}
