//! The legal moves of a position, and the position after one.

use super::all_captures::every_capture;
use crate::Limit;
use crate::draughts::{Move, Piece, Position, Rank};
use crate::error::{Error, Result};
use crate::geometry::Diagonal;

impl Position {
    /// One move for each outcome: a start, an end, a set of victims, and whether it crowns. They are
    /// sorted by the numbers of those squares. A side that has none has lost.
    ///
    /// # Errors
    /// On a crowded board from about 16×16 on, [`Error::TooManyRoutes`] and [`Error::OutOfTime`].
    pub fn legal_moves(&self, limit: &Limit) -> Result<Vec<Move>, Error> {
        let (mut moves, _) = every_capture(self, limit)?;
        if moves.is_empty() {
            moves = self.quiet_moves();
        }
        moves.sort_by_cached_key(Move::outcome);
        Ok(moves)
    }

    /// Each of the [`legal_moves`](Self::legal_moves), with the position after it.
    ///
    /// # Errors
    /// As for those.
    pub fn successors(&self, limit: &Limit) -> Result<Vec<(Move, Self)>, Error> {
        let moves = self.legal_moves(limit)?;
        Ok(moves.iter().map(|legal| (legal.clone(), self.after(legal))).collect())
    }

    /// Whether the side to move has no move.
    pub(crate) fn is_over(&self) -> bool {
        self.capturers().is_empty() && self.quiet_moves().is_empty()
    }

    /// The moves that take nothing. Whether a capture is compulsory is not looked at.
    pub(in crate::draughts) fn quiet_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for mover in self.squares_of(self.turn()).filter_map(|square| self.mover(square)) {
            let (from, rank) = (mover.start.square, mover.start.rank);
            let is_open =
                |&direction: &Diagonal| rank == Rank::King || mover.is_forwards(direction);
            for direction in Diagonal::ALL.into_iter().filter(is_open) {
                let run = mover.ray(from, direction).take_while(|&square| mover.is_empty(square));
                let run = run.take(if mover.flies(rank) { usize::MAX } else { 1 });
                moves.extend(run.filter_map(|to| self.replay_quiet(from, to).ok()));
            }
        }
        moves
    }

    /// The position after a move that is known to be legal here.
    pub(crate) fn after(&self, legal: &Move) -> Self {
        let mut next = self.clone();
        let piece = next.cells[legal.start()].take();
        for &victim in legal.captured() {
            next.cells[victim] = None;
        }
        let crowned = Piece { colour: self.turn(), rank: Rank::King };
        next.cells[legal.end()] = if legal.crowns() { Some(crowned) } else { piece };
        next.turn = !self.turn();
        next
    }
}
