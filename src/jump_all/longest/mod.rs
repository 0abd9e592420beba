//! The longest capture: when no king takes everything, how many pieces can one take?
//!
//! ```
//! use checkers_sat::Limit;
//! use checkers_sat::jump_all::{Board, Options, longest};
//!
//! let board: Board = "5
//!     B._._
//!     .W.W.
//!     _._._
//!     .W._.
//!     _._._"
//!     .parse()?;
//!
//! let options = Options::default();
//! let found = longest::solve(&board, &options, &Limit::none(), &|_| ())?;
//! assert_eq!(found.to_string(), "2 captures, optimal");
//! # Ok::<(), checkers_sat::Error>(())
//! ```

mod dfs;
mod export;
mod joins;
mod parity;
mod record;
mod sat;

use std::io::Read;

use itertools::Itertools;

pub use self::export::{formula, weighted_formula};
use self::record::Record;
use super::lattice::Lattice;
use super::{Backend, Board, Move, Options};
use crate::Limit;
use crate::error::{Error, Result};
use crate::optimise::{Best, Longest, Progress, Referee, Task, audit, audit_denial, cross_check};
use crate::sat::{Reply, Verdict, read_reply};

type Method<'a> = &'a (dyn Fn(&Board, &Record) -> Result<()> + Sync);

/// Finds the longest capture of any king that it can within `limit`, and stops early once that is
/// proved optimal. It calls `report` as it goes. The encoding in `options` plays no part.
///
/// # Errors
/// [`Error::OutOfTime`] if a cross-check does not finish. [`Error::TooLarge`] or [`Error::Solver`]
/// with an external solver, and [`Error::WrongAnswer`] if a check fails.
pub fn solve(
    board: &Board,
    options: &Options,
    limit: &Limit,
    report: &dyn Fn(Progress),
) -> Result<Longest<Move>, Error> {
    let found = search(board, options, limit, report);
    audit::<Board, _>(found, limit, |limit| own_search(board, limit)).map(Longest::of::<Board>)
}

fn own_search(board: &Board, limit: &Limit) -> Result<Best<Option<Move>>> {
    search(board, &Options::default(), limit, &|_| ())
}

fn search(
    board: &Board,
    options: &Options,
    limit: &Limit,
    report: &dyn Fn(Progress),
) -> Result<Best<Option<Move>>> {
    let (pieces, solver) = (board.white_pieces().len(), options.solver.as_ref());
    // The searches run side by side, and each is spared whatever another finds or proves.
    let by = |searches: &[Method]| {
        let record = &Record::new(board, pieces, limit);
        record.offer(None)?;
        let tasks = searches.iter().map(|search| move || search(board, record)).collect_vec();
        record.run(&tasks.iter().map(|task| task as Task).collect_vec(), report)
    };
    let prove: Method = &|board, record| sat::prove(board, solver, record);
    let is_large = pieces > sat::FEW_PIECES && solver.is_none();
    let by_sat = || if is_large { by(&[prove, &sat::grow]) } else { by(&[prove]) };
    let by_dfs = || by(&[&dfs::search]);
    match options.backend.without_flow(solver.is_some())? {
        Backend::Sat => by_sat(),
        Backend::Dfs => by_dfs(),
        Backend::CrossCheck => cross_check::<Board>(by_sat(), by_dfs),
        _ if is_large => by(&[&joins::search, &dfs::search]),
        _ => by(&[&joins::search, prove]),
    }
}

/// Turns a solver's answer to an exported [`formula`] into a replayed move. Its bound is only the
/// number of pieces that lie in one king's lattice, unless a `MaxSAT` solver claims an optimum.
///
/// `at_least` is what the formula asks for, if that is known. `None` is that no move takes so many.
/// That, and an optimum, are held against a search of two seconds.
///
/// # Errors
/// [`Error::Input`] if the answer is unreadable or cut off, [`Error::SolverGaveUp`] if it is
/// "unknown", [`Error::WrongAnswer`] if it is proved false, and [`Error::Unconfirmed`].
pub fn read_model(
    board: &Board,
    at_least: Option<usize>,
    answer: impl Read,
) -> Result<Option<Longest<Move>>, Error> {
    let own = |limit: &Limit| own_search(board, limit);
    let Reply { verdict: Verdict::Satisfiable(model), optimum } = read_reply(answer)? else {
        return audit_denial::<Board, _>(at_least, own).map(|()| None);
    };
    let (capture, claimed) = export::decode(board, &model);
    let length = board.measure(&capture)?;
    if capture.iter().flat_map(Move::captured).sorted().ne(claimed) {
        return Err(Error::WrongAnswer(
            "the model is no move on this board: its king cannot take the pieces that it names"
                .to_owned(),
        ));
    }
    Board::check_length(length, at_least)?;
    let bound = Lattice::all_of(board).map(|lattice| lattice.pieces.len()).max().unwrap_or(0);
    let found = Best { answer: capture, length, bound, bound_is_unchecked: false };
    let said = found.trusting(optimum, board.white_pieces().len());
    audit::<Board, _>(said, &Limit::none(), own).map(Longest::of::<Board>).map(Some)
}
