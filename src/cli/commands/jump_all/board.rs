//! Jump-all on a contest board.

use std::io::Read;
use std::time::Instant;

use checkers_sat::jump_all::{self, Backend, Board, Location, Move, Options, Solution, usaco};
use checkers_sat::{Error, Formula, Limit, render};
use itertools::Itertools;
use serde_json::{Value, json};

use super::args::BoardArgs;
use super::clauses;
use crate::cli::export::Proof;
use crate::cli::failure::Outcome;
use crate::cli::io::interrupt::Watch;
use crate::cli::io::{console, json};
use crate::cli::pipeline::{Job, Question};

pub(super) fn run(
    args: &BoardArgs,
    options: &Options,
    job: Job,
    board: Board,
    started: Instant,
) -> Outcome {
    if board.white_pieces().is_empty() {
        job.remark(
            "note: there is no White piece to capture, so every Black king counts as a winner",
        );
    }
    let limit = args.time_limit.map_or(Limit::none(), Limit::after);
    if args.clauses {
        clauses::list(job, &board, options.encoding)
    } else if args.core {
        clauses::list_core(job, &board, options.encoding, &args.sat, &limit)
    } else {
        job.run(&JumpAll { args, options, job, board, started }, &limit)
    }
}

struct JumpAll<'a> {
    args: &'a BoardArgs,
    options: &'a Options,
    job: Job<'a>,
    board: Board,
    started: Instant,
}

enum Answer {
    Solved(Solution),
    /// A model shows one winner, and says nothing of the other kings.
    Decoded(Option<Move>),
}

impl Answer {
    fn moves(&self) -> &[Move] {
        match self {
            Self::Solved(solution) => solution.moves(),
            Self::Decoded(chain) => chain.as_slice(),
        }
    }
}

impl Question for JumpAll<'_> {
    type Answer = Answer;
    const WAY_OUT: &'static str =
        "--encoding lazy and --backend dfs answer any board, but export nothing";

    fn solve(&self, limit: &Limit) -> Result<Answer, Error> {
        // Only a child process needs tidying up. varisat runs faster if it has no limit to watch.
        let watch = self.options.solver.as_ref().map(|_| Watch::new(limit));
        let limit = watch.as_ref().map_or(limit, |watch| &watch.limit);
        let (solution, stats) =
            limit.metering(|limit| jump_all::solve(&self.board, self.options, limit));
        if self.args.stats && stats.calls > 0 {
            self.job
                .remark(format_args!("encoding: {}", self.options.encoding.on(&self.board).name()));
        }
        self.args.tell_cost(self.job, stats, self.started);
        solution.map(Answer::Solved)
    }

    fn formula(&self, limit: &Limit) -> Result<Formula, Error> {
        jump_all::formula_within(&self.board, self.options.encoding, limit)
    }

    fn exported(&self, job: Job, formula: &Formula, proof: Proof) -> Outcome {
        self.args.exported(job, formula, self.started, proof, &self.claim(), || {
            let mut by_dfs = Options::default();
            by_dfs.backend = Backend::Dfs;
            Ok(jump_all::solve(&self.board, &by_dfs, &Limit::none())?.location().to_string())
        })
    }

    fn claim(&self) -> String {
        "king wins".to_owned()
    }

    fn decode(&self, model: impl Read) -> Result<Option<Self::Answer>, Error> {
        Ok(Some(Answer::Decoded(jump_all::read_model(&self.board, model)?)))
    }

    fn picture(&self, answer: &Answer) -> String {
        render::board_svg(&self.board, answer.moves())
    }

    fn print(&self, answer: &Answer) -> Outcome {
        match answer {
            _ if self.args.usaco => {
                self.job.answer_lines(usaco::answer(&self.board, answer.moves().first()))
            }
            Answer::Solved(solution) => self.print_solution(solution),
            Answer::Decoded(Some(chain)) => self.job.answer(chain),
            Answer::Decoded(None) => self.job.answer(Location::None),
        }
    }
}

impl JumpAll<'_> {
    fn print_solution(&self, solution: &Solution) -> Outcome {
        let Self { args, job, ref board, .. } = *self;
        if args.show.json {
            job.print_json(fields(board, solution))
        } else if args.count {
            job.answer(solution.moves().len())
        } else if args.moves && !(solution.moves().is_empty() && job.is_one_of_many) {
            solution.moves().iter().try_for_each(|chain| job.answer(chain))
        } else if args.explain {
            job.answer(solution.location())?;
            job.print(render::explanation(board, solution, console::wants_colour()))?;
            if solution.moves().is_empty() && !board.kings().is_empty() {
                job.remark(
                    "tip: `checkers-sat longest` finds the most pieces that one move can take",
                );
            }
            Ok(())
        } else {
            job.answer(solution.location())
        }
    }
}

fn fields(board: &Board, solution: &Solution) -> Value {
    let reasons = jump_all::explain(board).into_iter().map(|reason| {
        json!({
            "kind": reason.obstacle.name(),
            "kings": json::names(&reason.kings),
            "squares": json::names(&reason.squares),
            "text": reason.to_string(),
        })
    });
    json!({
        "location": solution.location().to_string(),
        "count": solution.moves().len(),
        "moves": solution.moves().iter().map(|chain| json::names(chain.path())).collect_vec(),
        "reasons": reasons.collect_vec(),
    })
}
