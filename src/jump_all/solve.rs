//! Choosing a backend, and checking what it answers.

use std::fmt;
use std::io::Read;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::{Board, Encoding, Move, dfs, encoding};
use crate::Limit;
use crate::error::{Error, Result};
use crate::geometry::Square;
use crate::optimise::Backend;
use crate::sat::{Formula, SolverCommand, Stats, Verdict, read_verdict};
use crate::text::listed;

/// How to [`solve`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What decides the puzzle.
    pub backend: Backend,
    /// The SAT backend's formula. On a large board [`Encoding::Strong`] gives way to
    /// [`Encoding::Lazy`], unless `keep_encoding` is set.
    pub encoding: Encoding,
    /// Use `encoding` whatever it costs, or else refuse the board.
    pub keep_encoding: bool,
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
    sat: Option<(Encoding, Stats)>,
    dfs_time: Option<Duration>,
}

impl Solution {
    /// One move for each winning king, in ascending order of the kings' squares.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Which formula the SAT solver was given and how large it was, if a solver ran.
    pub fn sat_stats(&self) -> Option<(Encoding, Stats)> {
        self.sat
    }

    /// How long the DFS took, if it ran.
    pub fn dfs_time(&self) -> Option<Duration> {
        self.dfs_time
    }

    /// The only winning king, if there is just one.
    pub fn location(&self) -> Location {
        match &self.moves[..] {
            [] => Location::None,
            [only] => Location::One(only.king()),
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
    let mut solution = Solution { moves: Vec::new(), sat: None, dfs_time: None };
    if board.white_pieces().is_empty() {
        solution.moves = board.kings().into_iter().map(|king| Move::new(king, [])).collect();
        return Ok(solution);
    }
    if options.backend != Backend::Dfs {
        let chosen = match options.encoding {
            Encoding::Strong if !options.keep_encoding => encoding::by_default(board),
            given => given,
        };
        let (moves, stats) =
            encoding::winning_moves(board, chosen, options.solver.as_ref(), limit)?;
        (solution.moves, solution.sat) = (moves, Some((chosen, stats)));
    }
    if options.backend.or(Backend::Sat) != Backend::Sat || options.solver.is_some() {
        let started = Instant::now();
        let moves = dfs::winning_moves(board);
        solution.dfs_time = Some(started.elapsed());
        if options.backend == Backend::Dfs {
            solution.moves = moves;
        } else {
            cross_check(&solution.moves, &moves)?;
        }
    }
    solution.moves.sort_by_key(Move::king);
    Ok(solution)
}

pub(crate) fn solve_by_dfs(board: &Board) -> Solution {
    let by_dfs = Options { backend: Backend::Dfs, ..Options::default() };
    solve(board, &by_dfs, &Limit::none()).expect("the DFS has no limit and no other way to fail")
}

fn cross_check(by_sat: &[Move], by_dfs: &[Move]) -> Result<()> {
    let [by_sat, by_dfs] =
        [by_sat, by_dfs].map(|moves| moves.iter().map(Move::king).sorted().collect_vec());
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
