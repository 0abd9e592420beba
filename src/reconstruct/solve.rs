//! Choosing the backends, running them side by side, and saying how good their answer is.

use std::fmt;
use std::io::Read;

use super::bounds::{Playable, check_ends, cone_bound, linear_bound, tighten};
use super::encoding::{self, LARGEST_PLAN, Plan};
use super::field::Field;
use super::flow::{self, Statistics, Strategy};
use super::{Game, Puzzle, Record, dfs};
use crate::Limit;
use crate::error::{Error, Result};
use crate::optimise::{
    Backend, Best, Progress, Referee, Standing, Task, audit, audit_denial, cross_check,
};
use crate::sat::{SolverCommand, Verdict, read_verdict};

/// `auto` hands a puzzle to SAT only if its formula is estimated at no more clauses than this.
const MOST_CLAUSES_FOR_AUTO: u64 = 1_000_000;

/// How to [`solve`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// By default the flow search runs, while a second thread bounds the length and, if it can, runs
    /// SAT. SAT and the DFS are exact, but only for games of some tens of moves.
    pub backend: Backend,
    /// A program to use in place of varisat.
    pub solver: Option<SolverCommand>,
    /// Seeds the flow search.
    pub seed: u64,
    /// Stops the flow search after this much work, of which it does a few million units a
    /// second. Unlike a time limit, this makes [`Backend::Flow`] repeatable.
    pub work_budget: Option<u64>,
}

/// The longest game found, and how long a game could be.
///
/// It displays as `13 moves, optimal` or `26091 moves, at most 32539`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A game that has passed the replay.
    pub game: Game,
    /// Its moves, and the most that a game could have.
    pub standing: Standing,
}

impl Solution {
    pub(super) fn of(best: Best<Game>) -> Self {
        Self { standing: best.standing::<Puzzle>(), game: best.answer }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.standing.fmt(f)
    }
}

/// Finds the longest game that it can within `limit`, and stops early once that is proved optimal.
///
/// # Errors
/// [`Error::Impossible`] if it is proved that there is no game, and [`Error::OutOfTime`] if none
/// was found. [`Error::TooLarge`] from the SAT backend, [`Error::Solver`] or
/// [`Error::SolverGaveUp`] from an external solver, and [`Error::WrongAnswer`] if a check fails.
pub fn solve(puzzle: &Puzzle, options: &Options, limit: &Limit) -> Result<Solution, Error> {
    solve_observed(puzzle, options, limit, &|_| (), &Statistics::default())
}

/// Like [`solve`], but tells `report` how far it has come, and counts in `statistics` what the flow
/// search does, even if it fails.
///
/// # Errors
/// As for [`solve`].
pub fn solve_observed(
    puzzle: &Puzzle,
    options: &Options,
    limit: &Limit,
    report: &dyn Fn(Progress),
    statistics: &Statistics,
) -> Result<Solution, Error> {
    let mut found = search(puzzle, options, limit, report, statistics);
    if options.solver.is_some() {
        found = audit::<Puzzle, _>(found, limit, |limit| own_search(puzzle, limit));
    }
    found.map(Solution::of)
}

fn own_search(puzzle: &Puzzle, limit: &Limit) -> Result<Best<Game>> {
    search(puzzle, &Options::default(), limit, &|_| (), &Statistics::default())
}

fn search(
    puzzle: &Puzzle,
    options: &Options,
    limit: &Limit,
    report: &dyn Fn(Progress),
    statistics: &Statistics,
) -> Result<Best<Game>> {
    let backend = options.backend.with_solver(options.solver.is_some())?;
    if puzzle.earlier == puzzle.later {
        return Ok(Best {
            answer: Game::default(),
            length: 0,
            bound: 0,
            bound_is_unchecked: false,
        });
    }
    let field = &Field::of(puzzle);
    let bound = cone_bound(field)?;
    check_ends(field)?;
    let new_record = || Record::new(puzzle, bound, limit);
    let record = &new_record();
    let by_flow = |strategy, seed| {
        flow::search(field, record, statistics, strategy, seed, options.work_budget)
    };
    let by_first_flow = || by_flow(Strategy::NearCaptures, options.seed);
    let by_bound = || tighten(field, record).map(drop);
    let by_sat = || search_by_sat(field, record, options.solver.as_ref());
    let by_second_thread = || {
        // On a large board the bound takes half a second, and a game matters more.
        flow::find_any_game(
            field,
            record,
            statistics,
            options.seed ^ (1 << 63),
            options.work_budget,
        )?;
        record.limit.check()?;
        let playable = tighten(field, record)?;
        match Plan::new(field, &playable.hops, record.bound(), MOST_CLAUSES_FOR_AUTO) {
            Ok(plan) => encoding::search(&plan, record, None),
            Err(_) => by_flow(Strategy::FarCaptures, !options.seed),
        }
    };
    let run = |tasks: &[Task]| record.run(tasks, report);
    match backend {
        Backend::Auto => run(&[&by_first_flow, &by_second_thread]),
        Backend::Flow => run(&[&by_first_flow, &by_bound]),
        Backend::Sat => run(&[&by_sat]),
        Backend::Dfs => run(&[&|| dfs::search(field, record)]),
        Backend::CrossCheck => cross_check::<Puzzle>(run(&[&by_sat]), || {
            let other = &new_record();
            other.run(&[&|| dfs::search(field, other)], report)
        }),
    }
}

fn search_by_sat(field: &Field, record: &Record, solver: Option<&SolverCommand>) -> Result<()> {
    // Planned on the cone bound first, so that too large a puzzle is refused without waiting.
    let mut plan = Plan::unpruned(field, record.bound())?;
    if solver.is_none() {
        let playable = tighten(field, record)?;
        plan = Plan::new(field, &playable.hops, record.bound(), LARGEST_PLAN)?;
    }
    encoding::search(&plan, record, solver)
}

/// Turns a solver's answer to an exported [`formula`](super::formula) into a replayed game.
///
/// Models from any release are understood. `at_least` is what the formula asks for, if that is
/// known. `None` is that no game is so long, as a search of two seconds has confirmed.
///
/// # Errors
/// [`Error::Input`] if the answer is unreadable or cut off, [`Error::SolverGaveUp`] if it is
/// "unknown", [`Error::WrongAnswer`] if it is proved false, and [`Error::Unconfirmed`].
pub fn read_model(
    puzzle: &Puzzle,
    at_least: Option<usize>,
    answer: impl Read,
) -> Result<Option<Solution>, Error> {
    let Verdict::Satisfiable(model) = read_verdict(answer)? else {
        let own = |limit: &Limit| own_search(puzzle, limit);
        return audit_denial::<Puzzle, _>(at_least, own).map(|()| None);
    };
    let field = Field::of(puzzle);
    let game = puzzle.replayed(encoding::decode(&field, &model)?)?;
    Puzzle::check_length(game.moves().len(), at_least)?;
    let playable = Playable::unblocked(&field, &Limit::none());
    let bound = cone_bound(&field)?.min(linear_bound(&field, &playable, &Limit::none())?);
    Ok(Some(Solution { standing: Standing::new::<Puzzle>(game.moves().len(), bound), game }))
}
