//! The backend without SAT. A winning move is an Euler trail, which Hierholzer's algorithm (1873)
//! finds in time linear in the size of the board.

use super::board::{Jump, LATTICES, lattice};
use super::{Board, Cell, Move};
use crate::geometry::Square;

/// A winning move for each king that has one.
pub(super) fn winning_moves(board: &Board) -> Vec<Move> {
    if board.white_pieces().is_empty() {
        return board.kings().into_iter().map(|king| Move::new(king, [])).collect();
    }
    // If one king can jump a piece, every other king of its lattice would have to use its square
    // to take that piece. So one search per lattice suffices, however many kings there are.
    let mut candidates = [None; LATTICES];
    for king in board.kings() {
        if open_jumps(board, king, king).next().is_some() {
            candidates[lattice(king)].get_or_insert(king);
        }
    }
    let moves = candidates.into_iter().flatten().map(|king| exhaust_jumps(board, king));
    moves.filter(|chain| board.verify(chain).is_ok()).collect()
}

fn open_jumps(board: &Board, king: Square, from: Square) -> impl Iterator<Item = Jump> {
    let is_free = move |square| square == king || board.cell(square) == Cell::Empty;
    board.jumps(from).filter(move |jump| is_free(jump.to))
}

/// Follows unused jumps as deep as they go, and lists the squares in reverse post-order.
/// If the king can win at all, this is a winning move; otherwise the replay rejects it.
fn exhaust_jumps(board: &Board, king: Square) -> Move {
    let mut captured = board.cells.same_size(false);
    let mut stack = vec![king];
    let mut finished = Vec::new();
    while let Some(&square) = stack.last() {
        if let Some(jump) = open_jumps(board, king, square).find(|jump| !captured[jump.over]) {
            captured[jump.over] = true;
            stack.push(jump.to);
        } else {
            finished.extend(stack.pop());
        }
    }
    Move::new(king, finished.into_iter().rev().skip(1))
}
