//! `longest` on a contest board.

use checkers_sat::jump_all::{Board, Move, Options, longest};
use checkers_sat::{Error, Formula, Limit, Longest, render};
use serde_json::json;

use super::args::LongestArgs;
use crate::cli::best;
use crate::cli::export::Proof;
use crate::cli::failure::Outcome;
use crate::cli::io::input::Input;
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

    fn exported(&self, _: &Formula, proof: Proof) -> Outcome {
        best::tell_of::<Self::Answer>(self.job, self.args.at_least.unwrap_or(0), proof);
        Ok(())
    }

    fn decode(&self, model: Input) -> Outcome<Self::Answer> {
        let read = longest::read_model(&self.board, self.args.at_least, model.model()?);
        best::decoded(model, self.args.at_least, read)
    }

    fn picture(&self, found: &Self::Answer) -> String {
        render::longest_svg(&self.board, found)
    }

    fn print(&self, found: &Self::Answer) -> Outcome {
        let names = |chain: &Move| [chain.path(), &chain.captured()].map(json::names);
        let [path, captured] = found.capture.as_ref().map(names).unwrap_or_default();
        best::print(self.job, found, None, || json!({"move": path, "captured": captured}))
    }
}
