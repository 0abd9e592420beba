//! `verify` on a contest board.

use std::slice;

use super::args::VerifyArgs;
use super::claim::{Claim, Form, Notation};
use super::judge::{self, Rules};
use super::verdict::Comparison;
use crate::cli::failure::Outcome;
use crate::cli::io::input::Input;
use crate::cli::pipeline::Job;
use crate::geometry::Square;
use crate::input::{InputError, Word};
use crate::jump_all::{self, Backend, Board, Dialect, Fault, Move, Options, longest, usaco};
use crate::text::counted;
use crate::{Error, Limit, Progress, render};

pub(super) fn run(args: &VerifyArgs, job: Job, board: &Board, answer: Input) -> Outcome {
    let dialect = match args.form() {
        Some((_, Form::Usaco)) => Dialect::Usaco { size: board.size() },
        _ => Dialect::Icpc,
    };
    judge::run(args, job, &InDialect { board, dialect }, answer)
}

/// A board, and how the verdicts on moves name its squares.
struct InDialect<'a> {
    board: &'a Board,
    dialect: Dialect,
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

    fn usaco_move(&self, text: &str) -> Option<Result<Option<Move>, InputError>> {
        Some(usaco::read_answer(self.board, text))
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

fn winning_moves(board: &Board, limit: &Limit) -> Result<Vec<Move>, Error> {
    let by_dfs = Options { backend: Backend::Dfs, ..Options::default() };
    Ok(jump_all::solve(board, &by_dfs, limit)?.moves().to_vec())
}

impl Rules for InDialect<'_> {
    const MOVER: &'static str = "king";
    const WINS: &'static str = "captures every White piece";

    /// The verdict on `impossible` is that on `None`, whose wording is a released output.
    fn note(&self, claims: &[Claim<Move>]) -> Option<String> {
        let (Dialect::Usaco { .. }, [Claim::Location(_)]) = (self.dialect, claims) else {
            return None;
        };
        let king = winning_moves(self.board, &Limit::none()).ok()?.first()?.start();
        Some(format!("note: by USACO's row and column, {king} is {}", self.dialect.square(king)))
    }

    fn winners(&self, limit: &Limit) -> Result<Vec<String>, Error> {
        Ok(winning_moves(self.board, limit)?
            .iter()
            .map(|chain| chain.start().to_string())
            .collect())
    }

    fn longest(&self, limit: &Limit, report: &dyn Fn(Progress)) -> Result<Comparison, Error> {
        let options = Options { backend: Backend::Auto, ..Options::default() };
        let found = longest::solve(self.board, &options, limit, report)?;
        Ok(Comparison { best_known: found.length, upper_bound: found.upper_bound })
    }

    fn judge(&self, chain: &Move) -> Result<Result<String, String>, Error> {
        let jumps = counted(chain.jumps().count(), "jump");
        let (king, victim) = (self.dialect.square(chain.start()), self.dialect.victim());
        let reason = |()| format!("{king} captures every {victim}, in {jumps}");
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
            _ => render::board_svg(
                self.board,
                &winning_moves(self.board, &Limit::none()).unwrap_or_default(),
            ),
        }
    }
}
