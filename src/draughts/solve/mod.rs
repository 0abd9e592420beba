//! Forced wins. "Whatever the reply" is a quantifier for each move, so this is search and not SAT.
//!
//! Three methods prove things: `depth_limited`, `dfpn` and the `tablebase`. `check` plays each of
//! their wins out. The other modules each put them to one question.

#[cfg(test)]
mod against_value_iteration;
mod check;
mod depth_limited;
mod dfpn;
mod drill;
mod env;
mod finding;
mod goal;
mod halt;
mod keys;
mod open_ended;
mod report;
mod tablebase;
mod tactics;

use std::sync::{PoisonError, RwLock};

pub(crate) use self::drill::{Attempt, Drill, Failing, Sequel, Verdict};
pub use self::env::Activity;
use self::env::Env;
pub(super) use self::finding::Rivals;
pub use self::finding::{Finding, Solution, Stipulation};
pub use self::halt::Stop;
pub(super) use self::report::Cooks;
pub use self::report::{
    Alternative, Author, Choice, Course, Flaw, Inquiry, Judgement, Problem, Prospect, Report,
    Ruling, Soundness,
};
use self::tablebase::{Cache, Tablebase};
pub use self::tactics::{Estimate, Origin, Outlook, Tactic, Tactics, TacticsQuery};
use super::engine::{too_large, with_engine};
use super::{Game, Line, Position};
use crate::Limit;
use crate::error::{Error, Result};
use crate::in_order::in_order;

/// Evaluates `$work` with an `$env` of the `$solver` on the board of `$position`.
macro_rules! with_env {
    ($solver:expr, $position:expr, $limit:expr, |$env:ident| $work:expr) => {
        with_engine!($position.rules(), |engine| {
            let $env = Env { engine, limit: $limit, solver: $solver };
            $work
        })
        .unwrap_or_else(|| Err(too_large("problems are solved")))
    };
}

/// Proves wins, gains and draws on boards up to 12×12. It keeps its endgame tables from one position
/// to the next, which saves time and never changes an answer.
///
/// ```
/// use checkers_sat::Limit;
/// use checkers_sat::draughts::{Finding, Position, RuleSet, Solver, Stipulation};
///
/// let position = Position::from_fen("W:W6,11,18,22,28:B17,32,36,37,43", RuleSet::International)?;
/// let mut stipulation = Stipulation::default();
/// stipulation.within = Some(3);
/// let Finding::Win(solution) = Solver::new().solve(&position, stipulation, &Limit::none())? else {
///     panic!("White wins in 3");
/// };
/// assert_eq!(solution.line.moves()[0].to_string(), "6-1");
/// # Ok::<(), checkers_sat::Error>(())
/// ```
pub struct Solver<'a> {
    megabytes: usize,
    report: &'a (dyn Fn(Activity) + Sync),
    cache: Cache,
    room: RwLock<()>,
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Solver<'a> {
    /// A solver that keeps within 1 GB.
    pub fn new() -> Self {
        Self { megabytes: 1000, report: &|_| (), cache: Cache::default(), room: RwLock::default() }
    }

    /// Keeps within about so many `megabytes`, from 1 up.
    #[must_use]
    pub fn with_memory(self, megabytes: u16) -> Self {
        Self { megabytes: megabytes.max(1).into(), ..self }
    }

    /// Calls `report` whenever the work has moved on, which may be every millisecond.
    #[must_use]
    pub fn with_progress(self, report: &'a (dyn Fn(Activity) + Sync)) -> Self {
        Self { report, ..self }
    }

    /// Lets two threads share the solver's memory. `work` on an ending waits until it is alone,
    /// since its tables need most of the memory and two cores.
    fn in_turn<T>(&self, position: &Position, work: impl FnOnce() -> T) -> T {
        let is_ending = with_env!(self, position, &Limit::none(), |env| {
            Ok(Tablebase::new(env).is_ending(env.engine.state(position)))
        });
        if matches!(is_ending, Ok(true)) {
            let _alone = self.room.write().unwrap_or_else(PoisonError::into_inner);
            work()
        } else {
            let _shared = self.room.read().unwrap_or_else(PoisonError::into_inner);
            work()
        }
    }

    /// What the side to move can force. Reaching the `limit` is a [`Finding::Unknown`].
    ///
    /// # Errors
    /// [`Error::Usage`] for a larger board or a stipulation out of range, and
    /// [`Error::WrongAnswer`] if a win fails its check.
    pub fn solve(
        &self,
        position: &Position,
        stipulation: Stipulation,
        limit: &Limit,
    ) -> Result<Finding, Error> {
        stipulation.check()?;
        with_env!(self, position, limit, |env| if (stipulation.within, stipulation.gain)
            == (None, None)
        {
            open_ended::solve(env, position)
        } else {
            keys::solve(env, position, stipulation)
        })
    }

    /// All that can be proved of a `problem`: its result, its keys, and whether it is sound. A
    /// [`batch`](Self::batch) works on several at once.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and [`Error::Usage`] for a diagram that no game can have.
    pub fn report(
        &self,
        problem: &Problem,
        inquiry: Inquiry,
        limit: &Limit,
    ) -> Result<Report, Error> {
        problem.check()?;
        problem.task.check()?;
        let position = problem.solution.start();
        self.in_turn(position, || {
            with_env!(self, position, limit, |env| Report::of(env, problem, inquiry))
        })
    }

    /// The combinations of a `game`'s main line, each as a problem: those that were played, those that
    /// were missed, and the traps that another move would have fallen into. What is found before
    /// the `limit` is kept.
    ///
    /// # Errors
    /// As for [`report`](Self::report).
    pub fn tactics(
        &self,
        game: &Game,
        query: &TacticsQuery,
        limit: &Limit,
    ) -> Result<Tactics, Error> {
        let line = &game.main;
        Problem::new(line.start().clone()).check()?;
        Stipulation { within: Some(*query.moves.end()), gain: query.gain, counts_kings: false }
            .check()?;
        with_env!(self, line.start(), limit, |env| tactics::find(env, line, query))
    }

    /// The `report` with a verdict on every move that a pupil may make, so that its
    /// [`Card`](crate::render::Card) can be played. Of the `inquiry`, only the time limit counts.
    ///
    /// # Errors
    /// [`Error::WrongAnswer`] if a win fails its check.
    pub fn worksheet(
        &self,
        report: Report,
        inquiry: Inquiry,
        limit: &Limit,
    ) -> Result<Report, Error> {
        let position = &report.position;
        let drill = self.in_turn(position, || {
            with_env!(self, position, limit, |env| Drill::of(env, &report, inquiry))
        })?;
        Ok(report.with_drill(drill))
    }

    /// Lets `consume` draw the results of `work` on the `items`, in their order. The work runs on as
    /// many threads as may share a solver, whose stacks hold any search. It is given the `limit`,
    /// which is also reached once no more is wanted.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn batch<T, U: Send, R>(
        &self,
        items: impl Iterator<Item = T> + Send,
        limit: &Limit,
        work: impl Fn(T, &Limit) -> U + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = U>) -> R,
    ) -> Result<R, Error> {
        in_order(items, limit, work, consume)
    }

    /// A quick look for second solutions of a `line` that wins, which ends at the first cook.
    pub(super) fn cooks(&self, line: &Line, limit: &Limit) -> Result<Cooks> {
        with_env!(self, line.start(), limit, |env| Cooks::at_any_length(env, line, false))
    }
}
