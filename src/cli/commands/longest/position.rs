//! `longest` on a position.

use std::io::Read;

use checkers_sat::draughts::{self, Move, Options, Position};
use checkers_sat::{Error, Formula, Limit, Longest, render};

use super::args::LongestArgs;
use super::{claim, print};
use crate::cli::draughts::{Source, options};
use crate::cli::failure::Outcome;
use crate::cli::io::json;
use crate::cli::pipeline::{Job, Question, with_progress};

pub(super) fn run(args: &LongestArgs, job: Job, source: &Source) -> Outcome {
    let options = &options(args.sat.backend(args.backend)?, args.sat.solver.as_ref());
    job.for_each_position(source, |job, position| {
        job.run(&OnPosition { args, options, job, position }, &Limit::after(args.time_limit))
    })
}

struct OnPosition<'a> {
    args: &'a LongestArgs,
    options: &'a Options,
    job: Job<'a>,
    position: Position,
}

impl OnPosition<'_> {
    /// A model of a position's formula is a capture, so it takes a piece whatever is asked for.
    fn at_least(&self) -> usize {
        self.args.at_least.unwrap_or(0).max(1)
    }
}

impl Question for OnPosition<'_> {
    type Answer = Longest<Move>;
    const WAY_OUT: &'static str = "the built-in solver takes any position, without an export";

    fn solve(&self, limit: &Limit) -> Result<Self::Answer, Error> {
        let found = with_progress(limit, "capture", |limit, report| {
            draughts::longest(&self.position, self.options, limit, report)
        });
        if matches!(found, Err(Error::Unproved(_))) && !self.args.sat.cross_check {
            self.job.remark(format_args!(
                "note: under {} only the best capture is legal, so none is printed; raise --time-limit",
                self.position.rules()
            ));
        }
        found
    }

    fn formula(&self, limit: &Limit) -> Result<Formula, Error> {
        if self.args.wcnf.is_some() {
            return draughts::weighted_formula(&self.position, limit);
        }
        draughts::formula(&self.position, self.at_least(), limit)
    }

    fn claim(&self) -> String {
        claim(self.at_least())
    }

    fn decode(&self, model: impl Read) -> Result<Option<Self::Answer>, Error> {
        draughts::read_model(&self.position, self.args.at_least, model)
    }

    fn picture(&self, found: &Self::Answer) -> String {
        render::position_svg(&self.position, found.capture.as_slice(), &found.to_string())
    }

    fn print(&self, found: &Self::Answer) -> Outcome {
        print(self.job, found, Some(&self.position), json::names_in)
    }
}
