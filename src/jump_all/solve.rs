//! Choosing a backend, and checking what it answers.

use std::fmt;
use std::io::Read;

use itertools::Itertools;

use super::{Board, Encoding, Move, dfs, encoding};
use crate::Limit;
use crate::error::{Error, Result};
use crate::geometry::Square;
use crate::optimise::Backend;
use crate::sat::{Formula, SolverCommand, Verdict, read_verdict};
use crate::text::listed;

/// How to [`solve`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What decides the puzzle.
    pub backend: Backend,
    /// The SAT backend's formula.
    pub encoding: Encoding,
    /// A program to use in place of varisat. Its answers are always cross-checked, since nothing
    /// else would expose a false "unsatisfiable".
    pub solver: Option<SolverCommand>,
}

/// The answer in the words of the contest. It displays as `d2`, `Multiple` or `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// No king wins.
    None,
    /// Only the king on this square wins.
    One(Square),
    /// More than one king wins.
    Multiple,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::One(square) => square.fmt(f),
            Self::Multiple => f.write_str("Multiple"),
        }
    }
}

/// Every king that wins, each with a move that has passed the replay.
#[derive(Clone, Debug)]
pub struct Solution {
    moves: Vec<Move>,
}

impl Solution {
    /// One move for each winning king, in ascending order of the kings' squares.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The only winning king, if there is just one.
    pub fn location(&self) -> Location {
        match &self.moves[..] {
            [] => Location::None,
            [only] => Location::One(only.start()),
            _ => Location::Multiple,
        }
    }
}

/// Finds the Black kings that can capture every White piece in one move.
///
/// If there is no White piece, every king wins with a move of no jumps.
///
/// # Errors
/// [`Error::TooLarge`] or [`Error::OutOfTime`] from the SAT backend, [`Error::Solver`] or
/// [`Error::SolverGaveUp`] from an external solver, and [`Error::WrongAnswer`] if a check fails.
pub fn solve(board: &Board, options: &Options, limit: &Limit) -> Result<Solution, Error> {
    let solver = options.solver.as_ref();
    let by_sat = || -> Result<Solution> {
        let mut moves = encoding::winning_moves(board, options.encoding.on(board), solver, limit)?;
        moves.sort_by_key(Move::start);
        Ok(Solution { moves })
    };
    let by_dfs = || limit.timing(|| solve_by_dfs(board));
    match options.backend.without_flow(solver.is_some())? {
        Backend::Dfs => Ok(by_dfs()),
        // There is no jump to encode.
        _ if board.white_pieces().is_empty() => Ok(by_dfs()),
        Backend::Auto | Backend::Sat if solver.is_none() => by_sat(),
        _ => {
            let by_sat = by_sat()?;
            cross_check(&by_sat.moves, &by_dfs().moves).map(|()| by_sat)
        }
    }
}

pub(crate) fn solve_by_dfs(board: &Board) -> Solution {
    let mut moves = dfs::winning_moves(board);
    moves.sort_by_key(Move::start);
    Solution { moves }
}

fn cross_check(by_sat: &[Move], by_dfs: &[Move]) -> Result<()> {
    let [by_sat, by_dfs] =
        [by_sat, by_dfs].map(|moves| moves.iter().map(Move::start).collect_vec());
    if by_sat != by_dfs {
        return Err(Error::WrongAnswer(format!(
            "the backends disagree on the winning kings: the SAT solver finds {}, the DFS finds {}",
            listed(&by_sat),
            listed(&by_dfs)
        )));
    }
    Ok(())
}

/// The formula that is satisfiable exactly when some king can capture every White piece.
///
/// [`Formula::refute`] compares its verdict with that of the DFS, of which the clauses know nothing.
///
/// # Errors
/// [`Error::TooLarge`], before anything is built, and [`Error::Usage`] for [`Encoding::Lazy`].
pub fn formula(board: &Board, encoding: Encoding) -> Result<Formula, Error> {
    formula_within(board, encoding, &Limit::none())
}

/// Like [`formula`], but gives up at `limit`.
///
/// # Errors
/// As for [`formula`], and [`Error::OutOfTime`].
pub fn formula_within(board: &Board, encoding: Encoding, limit: &Limit) -> Result<Formula, Error> {
    let formula = encoding::formula(board, encoding, limit)?;
    Ok(formula.expecting(!solve_by_dfs(board).moves.is_empty()))
}

/// Turns a solver's answer to an exported [`formula`] into a replayed move.
///
/// `None` is that no king wins, as the DFS has confirmed. A move shows one winner, and says
/// nothing about other kings. Models of either encoding, from any release, are understood.
///
/// # Errors
/// [`Error::Input`] if the answer is unreadable or cut off, [`Error::SolverGaveUp`] if it is
/// "unknown", and [`Error::WrongAnswer`] if the model is not a winning move on `board`, or if it
/// is "unsatisfiable" although a king wins.
pub fn read_model(board: &Board, answer: impl Read) -> Result<Option<Move>, Error> {
    match read_verdict(answer)? {
        Verdict::Satisfiable(model) => board.replayed(encoding::decode(board, &model)?).map(Some),
        Verdict::Unsatisfiable => cross_check(&[], solve_by_dfs(board).moves()).map(|()| None),
    }
}

impl Board {
    /// Passes on a solver's move if the replay accepts it.
    pub(super) fn replayed(&self, chain: Move) -> Result<Move> {
        self.verify(&chain).map_err(|fault| {
            Error::WrongAnswer(format!("the model's move fails the replay: {fault}"))
        })?;
        Ok(chain)
    }
}
