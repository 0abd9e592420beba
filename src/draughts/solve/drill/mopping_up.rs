//! Where a combination ends, and the rest of a win is routine.

use crate::draughts::{Line, Move, Position, Rank};
use crate::geometry::Colour;

/// Fewer plies are not worth leaving out.
const SHORTEST: usize = 6;

impl Line {
    /// The ply at which the combination of a won line is over. Something has been captured, no capture
    /// or sacrifice is near, and the winner is ahead at every such place from there on.
    pub(crate) fn mopping_up(&self) -> Option<usize> {
        let (moves, positions, winner) = (self.moves(), self.positions(), !self.end().turn());
        // A king counts as three men. That only chooses the place, and nothing is claimed by it.
        let lead = |ply: usize| {
            let [own, other] = [winner, !winner].map(|side| positions[ply].kings_and_men(side));
            (3 * own[0] + own[1]) as isize - (3 * other[0] + other[1]) as isize
        };
        let is_capture = |played: &Move| !played.captured().is_empty();
        let first_capture = moves.iter().position(is_capture)?;
        let is_near = |ply: usize| {
            let is_sacrifice = |at: usize| positions[at].turn() != winner && at < ply + SHORTEST;
            (ply..moves.len())
                .any(|at| is_capture(&moves[at]) && (at < ply + 2 || is_sacrifice(at)))
        };
        let quiet = (first_capture..moves.len()).filter(|&ply| !is_near(ply));
        let ply = quiet.rev().take_while(|&ply| lead(ply) >= lead(0).max(1)).last()?;
        (moves.len() - ply >= SHORTEST).then_some(ply)
    }
}

impl Position {
    pub(crate) fn kings_and_men(&self, side: Colour) -> [usize; 2] {
        let count =
            |rank| self.pieces().filter(|it| it.1.colour == side && it.1.rank == rank).count();
        [Rank::King, Rank::Man].map(count)
    }
}
