//! The `verify` command.

mod args;
mod games;
mod verdict;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use checkers_sat::contest::Puzzle;

pub(super) use self::args::VerifyArgs;
use self::verdict::Ruling;
use crate::cli::args::{SatArgs, ShowArgs};
use crate::cli::draughts::Subject;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::input::{Input, check_stdin_is_read_once};
use crate::cli::io::output::{Format, Output, check_outputs};
use crate::cli::pipeline::{Job, for_each_input};

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat board.txt | checkers-sat verify board.txt
  checkers-sat verify game.txt moves.txt --explain
  checkers-sat verify games.pdn --rules english --repair";

const ONE_PUZZLE: &str =
    "verify takes one puzzle and one answer; only PDN games and --strict take more files";

/// What the command line asks for.
enum Mode<'a> {
    /// Each file is an input of a contest.
    Strict,
    /// Each file holds games.
    Games,
    /// One puzzle, which is named unless it is `--fen`. With no answer named, it may hold games too.
    One { puzzle: &'a [PathBuf], answer: Option<Input<'a>> },
}

impl<'a> Mode<'a> {
    fn of(args: &'a VerifyArgs, files: &[Input]) -> Outcome<Self> {
        let input = |path: &'a Option<PathBuf>| Some(args.position.charset.input(path.as_ref()?));
        Ok(if args.strict {
            Self::Strict
        } else if games::are_all_meant(args, files) {
            Self::Games
        } else if !args.more.is_empty() {
            return Err(Failure::usage(ONE_PUZZLE));
        } else if args.position.has_fen() {
            Self::One { puzzle: &[], answer: input(&args.puzzle) }
        } else {
            Self::One { puzzle: args.puzzle.as_slice(), answer: input(&args.answer) }
        })
    }
}

pub(super) fn run(args: &VerifyArgs) -> Outcome {
    let show = ShowArgs::new(args.json, args.svg.clone());
    let files = [args.puzzle.as_slice(), args.answer.as_slice(), &args.more].concat();
    let files = &args.position.charset.inputs(&files);
    let each = |inputs: &[Input], check: &dyn Fn(Job) -> Outcome| {
        for_each_input(inputs, &show, &SatArgs::NONE, check)
    };
    match Mode::of(args, files)? {
        Mode::Strict => each(files, &|job| verdict::on_input(args, job)),
        Mode::Games => each(files, &|job| match args.position.read::<Puzzle>(job.input, None)? {
            Subject::Positions(source) => games::run(args, job, &source),
            Subject::Puzzle(_) => Err(Failure::usage(format_args!("{}: {ONE_PUZZLE}", job.name()))),
        }),
        Mode::One { puzzle, answer } => {
            let puzzle = args.position.inputs(puzzle)?;
            check_stdin_is_read_once(&[&puzzle, answer.as_slice()].concat())?;
            if let Some(path) = &args.svg {
                let answer = answer.unwrap_or(Input::named("-"));
                check_outputs(&[(&Format::SVG, Output(path))], &[answer])?;
            }
            each(&puzzle, &|job| check_one(args, job, answer))
        }
    }
}

fn check_one(args: &VerifyArgs, job: Job, answer: Option<Input>) -> Outcome {
    let bad_puzzle = |failure| Ruling::BadPuzzle.given_for(job, failure);
    let subject = args.position.read(job.input, None).map_err(bad_puzzle)?;
    if let (Subject::Positions(source), None) = (&subject, answer)
        && games::are_meant(args, job, source)
    {
        return games::run(args, job, source);
    }
    if args.repair || args.game.is_some() {
        let option = if args.repair { "--repair" } else { "--game" };
        return Err(Failure::usage(format_args!(
            "{option} is for a PDN file alone, with no answer"
        )));
    }
    let answer = answer.unwrap_or(args.position.charset.input(Path::new("-")));
    expect_answer(job, answer)?;
    let puzzle = match subject {
        Subject::Puzzle(puzzle) => puzzle,
        Subject::Positions(source) => Puzzle::Position(source.only_position().map_err(bad_puzzle)?),
    };
    verdict::on_answer(args, job, &puzzle, answer)
}

fn expect_answer(job: Job, answer: Input) -> Outcome {
    check_stdin_is_read_once(&[job.input, answer])?;
    if answer.is_stdin() && io::stdin().is_terminal() {
        job.remark("note: type the answer, and end it with Ctrl-D");
    }
    Ok(())
}
