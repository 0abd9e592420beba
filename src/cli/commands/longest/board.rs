//! `longest` on a contest board.

use std::io::Read;

use checkers_sat::jump_all::{Board, Move, Options, longest};
use checkers_sat::{Error, Formula, Limit, Longest, render};

use super::args::LongestArgs;
use super::{claim, print};
use crate::cli::failure::Outcome;
use crate::cli::io::json;
use crate::cli::pipeline::{Job, Question, with_progress};

pub(super) fn run(args: &LongestArgs, options: &Options, job: Job, board: Board) -> Outcome {
    job.run(&OnBoard { args, options, job, board }, &Limit::after(args.time_limit))
}

struct OnBoard<'a> {
    args: &'a LongestArgs,
    options: &'a Options,
    job: Job<'a>,
    board: Board,
}

impl Question for OnBoard<'_> {
    type Answer = Longest<Move>;
    const WAY_OUT: &'static str = "the built-in solver takes any board, without an export";

    fn solve(&self, limit: &Limit) -> Result<Self::Answer, Error> {
        with_progress(limit, "capture", |limit, report| {
            longest::solve(&self.board, self.options, limit, report)
        })
    }

    fn formula(&self, limit: &Limit) -> Result<Formula, Error> {
        if self.args.wcnf.is_some() {
            return longest::weighted_formula(&self.board, limit);
        }
        longest::formula(&self.board, self.args.at_least.unwrap_or(0), limit)
    }

    fn claim(&self) -> String {
        claim(self.args.at_least.unwrap_or(0))
    }

    fn decode(&self, model: impl Read) -> Result<Option<Self::Answer>, Error> {
        longest::read_model(&self.board, self.args.at_least, model)
    }

    fn picture(&self, found: &Self::Answer) -> String {
        render::longest_svg(&self.board, found)
    }

    fn print(&self, found: &Self::Answer) -> Outcome {
        let names = |chain: &Move| [chain.path(), &chain.captured()].map(json::names);
        print(self.job, found, None, names)
    }
}
