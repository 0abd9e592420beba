//! The main command: jump-all.

use std::time::Instant;

use super::args::BoardArgs;
use super::batch::{Job, check_stdout_is_free, for_each_input};
use super::export::{Proof, export, uses_stdout};
use super::failure::{Failure, Outcome};
use super::input::Input;
use super::interrupt::Watch;
use super::output::Output;
use super::{console, json};
use crate::jump_all::{self, Backend, Board, Location, Options, Solution};
use crate::{Error, Limit, render};

pub(super) fn run(args: &BoardArgs) -> Outcome {
    let options = options(args)?;
    check_stdout_is_free(&args.show, args.count || args.moves || args.explain || args.show.json)?;
    for_each_input(&args.inputs, &args.show, &args.sat, |job| {
        let started = Instant::now();
        let board = job.input.parse(str::parse)?;
        let limit = args.time_limit.map_or(Limit::none(), Limit::after);
        let task = Task { args, options: &options, job, board, limit, started };
        if task.board.white_pieces().is_empty() {
            job.remark(
                "note: there is no White piece to capture, so every Black king counts as a winner",
            );
        }
        match &args.sat.model {
            Some(path) => task.decode(Input(path)),
            None if args.sat.exports() => task.export(),
            None => task.show(&task.solve()?),
        }
    })
}

fn options(args: &BoardArgs) -> Outcome<Options> {
    let backend =
        if args.sat.cross_check { Backend::CrossCheck } else { args.backend.unwrap_or_default() };
    let needing_sat = args.sat.needing_sat().or(args.encoding.map(|_| "--encoding"));
    if let (Backend::Dfs, Some(option)) = (backend, needing_sat) {
        return Err(Failure::usage(format_args!(
            "{option} cannot be used with --backend dfs, which builds no formula"
        )));
    }
    Ok(Options {
        backend,
        encoding: args.encoding.unwrap_or_default(),
        solver: args.sat.solver.clone(),
    })
}

struct Task<'a> {
    args: &'a BoardArgs,
    options: &'a Options,
    job: Job<'a>,
    board: Board,
    limit: Limit,
    started: Instant,
}

impl Task<'_> {
    fn failure(&self, error: Error) -> Failure {
        Failure::advising(
            &self.job.input.name(),
            error,
            "use --backend dfs, which answers any board",
        )
    }

    fn solve(&self) -> Outcome<Solution> {
        // Only a child process needs tidying up. varisat runs faster if it has no limit to watch.
        let watch = self.options.solver.as_ref().map(|_| Watch::new(&self.limit));
        let limit = watch.as_ref().map_or(&self.limit, |watch| &watch.limit);
        let solution = jump_all::solve(&self.board, self.options, limit)
            .map_err(|error| self.failure(error))?;
        if let Some(stats) = solution.sat_stats {
            self.stat(format_args!(
                "sat: {} variables, {} clauses, {} solver calls, {:.1?} in the solver",
                stats.variables, stats.clauses, stats.calls, stats.solving
            ));
        }
        if let Some(time) = solution.dfs_time {
            self.stat(format_args!("dfs: {time:.1?}"));
        }
        self.stat(format_args!("total time: {:.1?}", self.started.elapsed()));
        Ok(solution)
    }

    fn stat(&self, line: std::fmt::Arguments) {
        if self.args.stats {
            self.job.remark(line);
        }
    }

    fn show(&self, solution: &Solution) -> Outcome {
        let Self { args, job, ref board, .. } = *self;
        let needs_reasons = args.explain || args.show.json || args.show.svg.is_some();
        let reasons = if needs_reasons { jump_all::explain(board) } else { Vec::new() };
        if let Some(path) = &args.show.svg {
            let picture = render::board_svg(board, solution.moves(), &reasons);
            Output(path).write(|file| file.write_all(picture.as_bytes()))?;
        }
        if args.show.json {
            job.print(json::board(job.input, solution, &reasons))
        } else if args.count {
            job.answer(solution.moves().len())
        } else if args.moves && !(solution.moves().is_empty() && job.is_one_of_many) {
            solution.moves().iter().try_for_each(|chain| job.answer(chain))
        } else if args.explain {
            job.answer(solution.location())?;
            job.print(render::explanation(
                board,
                solution.moves(),
                &reasons,
                console::wants_colour(),
            ))
        } else {
            job.answer(solution.location())
        }
    }

    fn export(&self) -> Outcome {
        let formula = jump_all::formula(&self.board, self.options.encoding)
            .map_err(|error| self.failure(error))?;
        let proof = export(&formula, &self.args.sat, &self.limit)?;
        self.stat(format_args!(
            "formula: {} variables, {} clauses, {:.1?}",
            formula.variables(),
            formula.clauses(),
            self.started.elapsed()
        ));
        if proof == Proof::NotAskedFor {
            return Ok(());
        }
        let by_dfs = Options { backend: Backend::Dfs, ..Options::default() };
        let location = jump_all::solve(&self.board, &by_dfs, &self.limit)?.location();
        if (proof == Proof::Written) != (location == Location::None) {
            let disagreement = format!(
                "the backends disagree: the DFS answers {location}, against the SAT solver"
            );
            return Err(self.failure(Error::WrongAnswer(disagreement)));
        }
        if proof == Proof::NothingToRefute {
            self.job
                .remark("note: a king wins, so there is nothing to refute and no proof is written");
        }
        if uses_stdout(&self.args.sat) { Ok(()) } else { self.job.answer(location) }
    }

    fn decode(&self, model: Input) -> Outcome {
        let chain = jump_all::read_model(&self.board, model.open()?)
            .map_err(|error| Failure::about(&model.name(), error))?;
        if let Some(chain) = chain {
            return self.job.answer(chain);
        }
        self.job.remark("note: `None` is the solver's word, unchecked; --proof writes a proof that can be checked");
        self.job.answer(Location::None)
    }
}
