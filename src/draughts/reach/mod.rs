//! The shortest legal game between two positions, or one of a given length.

mod beam;
mod bounds;
mod dfs;
mod encoding;
mod query;
mod sat;

use std::fmt;

use self::bounds::DistanceBounds;
pub use self::query::ReachQuery;
pub use self::sat::{reach_formula, read_reach_model};
use super::engine::{Bits, Engine, too_large, with_engine};
use super::{Backend, Line, Options, Rules};
use crate::Limit;
use crate::error::{Error, Result};
use crate::optimise::{Best, Progress, Standing, audit, cross_check, watch};
use crate::text::counted;

type Record<'a> = crate::optimise::Record<'a, ReachQuery>;

const JOB: &str = "games are found";

/// A game between two positions. It displays as `14 plies, optimal` or `20 plies, at least 16`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reached {
    /// The shortest game that was found.
    pub game: Line,
    /// Its plies, and the fewest that a game could have.
    pub standing: Standing,
}

impl Reached {
    /// With no better bound than counting gives.
    fn unproved(query: &ReachQuery, game: Line) -> Self {
        let least = with_engine!(query.from.rules(), |engine| {
            DistanceBounds::new(engine, query)
                .prospect(engine.state(&query.from))
                .map(|prospect| prospect.least)
        });
        let standing = Standing::new::<ReachQuery>(game.moves.len(), least.flatten().unwrap_or(0));
        Self { game, standing }
    }
}

impl fmt::Display for Reached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.standing.fmt(f)
    }
}

/// The shortest game between two positions that is found within `limit`, on boards up to 12×12.
/// `report` is told the plies of the best game so far, and the fewest that one could have.
///
/// ```
/// use checkers_sat::Limit;
/// use checkers_sat::draughts::{self, Options, Position, ReachQuery, RuleSet};
///
/// let to = Position::from_fen("B:W18,21,23,24,26-32:B1-10,12", RuleSet::English)?;
/// let query = ReachQuery::new(Position::start(RuleSet::English), to);
/// let reached = draughts::reach(&query, &Options::default(), &Limit::none(), &|_, _| ())?;
/// assert_eq!(reached.to_string(), "4 plies, optimal");
/// # Ok::<(), checkers_sat::Error>(())
/// ```
///
/// # Errors
/// [`Error::Impossible`] if there is no such game, [`Error::OutOfTime`] if none was found, and
/// [`Error::Usage`] for a query out of range.
pub fn reach(
    query: &ReachQuery,
    options: &Options,
    limit: &Limit,
    report: &dyn Fn(Option<usize>, usize),
) -> Result<Reached, Error> {
    let report = |progress: Progress| report(progress.length, progress.bound);
    let mut found = search(query, options, limit, &report);
    if options.solver.is_some() {
        found = audit::<ReachQuery, _>(found, limit, |limit| own_search(query, limit));
    }
    let best = found?;
    Ok(match query.plies {
        Some(_) => Reached::unproved(query, best.answer),
        None => Reached { standing: best.standing::<ReachQuery>(), game: best.answer },
    })
}

fn check_size(query: &ReachQuery) -> Result<()> {
    if query.from.rules().size() > Rules::LARGEST_REAL { Err(too_large(JOB)) } else { Ok(()) }
}

fn own_search(query: &ReachQuery, limit: &Limit) -> Result<Best<Line>> {
    search(query, &Options::default(), limit, &|_| ())
}

fn search(
    query: &ReachQuery,
    options: &Options,
    limit: &Limit,
    report: &dyn Fn(Progress),
) -> Result<Best<Line>> {
    with_engine!(query.from.rules(), |engine| search_with(engine, query, options, limit, report))
        .unwrap_or_else(|| Err(too_large(JOB)))
}

fn search_with<B: Bits>(
    engine: &Engine<B>,
    query: &ReachQuery,
    Options { backend, solver }: &Options,
    limit: &Limit,
    report: &dyn Fn(Progress),
) -> Result<Best<Line>> {
    query.check()?;
    let bounds = &DistanceBounds::new(engine, query);
    bounds.check(query)?;
    let new_record = || Record::new(query, query.plies.unwrap_or(query.parity()), limit);
    let record = &new_record();
    let by_sat = || sat::search(query, record, solver.as_ref());
    let beside_solver =
        || solver.as_ref().map_or(Ok(()), |_| watch(record, |it| own_search(query, it)));
    let by_dfs = || {
        let record = &new_record();
        record.run(&[&|| dfs::search(engine, bounds, query, record)], report)
    };
    match backend.without_flow(solver.is_some())? {
        Backend::Sat => record.run(&[&by_sat, &beside_solver], report),
        Backend::Dfs => by_dfs(),
        Backend::CrossCheck => {
            cross_check::<ReachQuery>(record.run(&[&by_sat, &beside_solver], report), by_dfs)
        }
        _ => {
            let prospect = bounds.prospect(engine.state(&query.from));
            let least = prospect.ok_or_else(|| query.denied("counting the moves"))?.least;
            if let Some(plies) = query.plies.filter(|&plies| plies < least) {
                let (least, plies) = (counted(least, "ply"), counted(plies, "ply"));
                return Err(Error::Impossible(format!("it takes at least {least}, not {plies}")));
            }
            record.tighten(least)?;
            let by_search = || {
                beam::search(engine, bounds, query, record)?;
                record.limit.check()?;
                dfs::search(engine, bounds, query, record)
            };
            record.run(&[&by_search, &by_sat], report)
        }
    }
}
