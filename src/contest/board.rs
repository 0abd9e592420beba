//! How answers about a contest board are read and judged.

use std::slice;

use super::Form;
use super::captures::Rules;
use super::claim::{Claim, Notation};
use crate::geometry::Square;
use crate::input::{InputError, Word};
use crate::jump_all::stress::Contest;
use crate::jump_all::{Board, Dialect, Fault, Move, Options, longest, solve_by_dfs, usaco};
use crate::text::counted;
use crate::{Error, Limit, Progress, Standing, render};

/// A board, and how the verdicts name its squares.
pub(super) struct InDialect<'a> {
    board: &'a Board,
    dialect: Dialect,
}

impl<'a> InDialect<'a> {
    pub fn new(board: &'a Board, form: Option<Form>) -> Self {
        let contest = if form == Some(Form::Usaco) { Contest::Usaco } else { Contest::Location };
        Self { board, dialect: contest.dialect(board) }
    }
}

impl Notation for InDialect<'_> {
    type Move = Move;
    const SEPARATOR: &'static str = " ";

    fn square(&self, word: Word) -> Option<String> {
        Square::from_name(word.text).map(|square| square.to_string())
    }

    fn moves(&self, text: &str) -> Result<Vec<Move>, InputError> {
        Move::parse_all(text)
    }

    fn usaco_move(&self, text: &str) -> Result<Option<Move>, InputError> {
        usaco::read_answer(self.board, text)
    }

    /// With nothing to capture, a square alone is a winning move, and `longest` prints `0`.
    fn other_meaning(&self, word: Word) -> Option<Claim<Move>> {
        let meaning = match word.number() {
            Some(0) => Claim::Longest(0, None),
            _ => Claim::Moves(Move::parse_all(word.text).ok()?),
        };
        self.board.white_pieces().is_empty().then_some(meaning)
    }
}

impl Rules for InDialect<'_> {
    const MOVER: &'static str = "king";

    fn wins(&self) -> String {
        format!("captures every {}", self.dialect.victim())
    }

    fn winners(&self, _: &Limit) -> Result<Vec<String>, Error> {
        let king = |chain: &Move| self.dialect.square(chain.start());
        Ok(solve_by_dfs(self.board).moves().iter().map(king).collect())
    }

    fn longest(&self, limit: &Limit, report: &dyn Fn(Progress)) -> Result<Standing, Error> {
        Ok(longest::solve(self.board, &Options::default(), limit, report)?.standing)
    }

    fn judge(&self, chain: &Move) -> Result<Result<String, String>, Error> {
        let jumps = counted(chain.jumps().count(), "jump");
        let king = self.dialect.square(chain.start());
        let reason = |()| format!("{king} {}, in {jumps}", self.wins());
        Ok(self
            .board
            .verify_in(self.dialect, chain)
            .map(reason)
            .map_err(|fault| fault.in_words(self.dialect)))
    }

    fn captures(&self, chain: &Move) -> Result<Result<usize, String>, Error> {
        Ok(match self.board.verify_in(self.dialect, chain) {
            Ok(()) | Err(Fault::PiecesLeft(_)) => Ok(chain.jumps().count()),
            Err(fault) => Err(fault.in_words(self.dialect)),
        })
    }

    /// An answer without a move gets the picture of the right one.
    fn picture(&self, claims: &[Claim<Move>]) -> String {
        match claims.last() {
            Some(Claim::Moves(chains)) => render::board_svg(self.board, chains),
            Some(Claim::Longest(_, Some(chain))) => {
                render::board_svg(self.board, slice::from_ref(chain))
            }
            _ => render::board_svg(self.board, solve_by_dfs(self.board).moves()),
        }
    }
}
