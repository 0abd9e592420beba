//! Playing a move on the board, literally by the rules. Every backend's answer passes here.

use super::{Board, Cell, Dialect, Move};
use crate::geometry::{Grid, Square};
use crate::text::counted;

/// Why a move does not win.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_words(Dialect::Icpc))]
#[non_exhaustive]
pub enum Fault {
    /// The move does not start on a Black king.
    NoKing(Square),
    /// A jump breaks the rules.
    #[non_exhaustive]
    IllegalJump {
        /// Which jump, counted from 1.
        number: usize,
        /// Its take-off.
        from: Square,
        /// Its landing.
        to: Square,
        /// The rule it breaks, in words.
        reason: String,
    },
    /// Every jump is legal, but these White pieces remain.
    PiecesLeft(Vec<Square>),
}

impl Fault {
    /// `dialect` must be the one in which the fault was found.
    pub(crate) fn in_words(&self, dialect: Dialect) -> String {
        match self {
            Self::NoKing(square) => {
                format!("there is no {} on {}", dialect.king(), dialect.square(*square))
            }
            Self::IllegalJump { number, from, to, reason } => {
                let (from, to) = (dialect.square(*from), dialect.square(*to));
                format!("jump {number}, from {from} to {to}, is illegal: {reason}")
            }
            Self::PiecesLeft(left) => {
                let pieces = counted(left.len(), dialect.victim());
                format!("the move is legal, but leaves {pieces}: {}", dialect.squares(left))
            }
        }
    }
}

impl Board {
    /// Replays `chain`, and accepts it if it is legal and captures every White piece.
    ///
    /// # Errors
    /// The first [`Fault`].
    pub fn verify(&self, chain: &Move) -> Result<(), Fault> {
        self.verify_in(Dialect::Icpc, chain)
    }

    pub(crate) fn verify_in(&self, dialect: Dialect, chain: &Move) -> Result<(), Fault> {
        let king = chain.start();
        if !self.cells.contains(king) || self.cells[king] != Cell::King {
            return Err(Fault::NoKing(king));
        }
        let mut cells = self.cells.clone();
        cells[king] = Cell::Empty;
        for (number, (from, to)) in (1..).zip(chain.jumps()) {
            let captured = self
                .captured_by(dialect, &cells, from, to)
                .map_err(|reason| Fault::IllegalJump { number, from, to, reason })?;
            cells[captured] = Cell::Empty;
        }
        let left = cells.squares_with(&Cell::White);
        if left.is_empty() { Ok(()) } else { Err(Fault::PiecesLeft(left)) }
    }

    fn captured_by(
        &self,
        dialect: Dialect,
        cells: &Grid<Cell>,
        from: Square,
        to: Square,
    ) -> Result<Square, String> {
        if !cells.contains(to) {
            return Err(format!("{} is off the board", dialect.square(to)));
        }
        if from.gaps(to) != (2, 2) {
            return Err("a jump goes exactly two squares along a diagonal".to_owned());
        }
        let over = from.midpoint(to);
        match (cells[over], cells[to]) {
            (Cell::White, Cell::Empty) => Ok(over),
            (Cell::White, _) => Err(format!("{} is occupied", dialect.square(to))),
            _ if self.cells[over] == Cell::White => {
                Err(format!("the piece on {} is already captured", dialect.square(over)))
            }
            _ => Err(format!("there is no {} on {}", dialect.victim(), dialect.square(over))),
        }
    }
}
