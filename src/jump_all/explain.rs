//! Why a king loses, in terms that a person can check by eye.
//!
//! The reasons are the ways in which Euler's theorem can fail. They are worked out from the
//! board alone, so they are a third opinion beside the two backends.

use std::fmt;

use itertools::Itertools;

use super::board::lattice;
use super::{Board, Cell, Dialect};
use crate::geometry::Square;
use crate::text::counted;

/// A kind of obstacle. A king gets the first in this list that applies to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The squares are White pieces on the edge, which nobody can jump.
    PieceOnEdge,
    /// The squares are White pieces on rows that the king lands on, and so never jumps over.
    NeverJumped,
    /// No White piece that could be jumped is next to the king. There are no squares.
    NoFirstJump,
    /// The squares are another king, then a White piece that can only be taken through it.
    Blocked,
    /// The squares are White pieces that no chain of jumps leads to.
    CutOff,
    /// The squares, more than two, each have an odd number of jumps.
    DeadEnds,
    /// The squares are the two with an odd number of jumps; the king is on neither.
    WrongStart,
}

impl Obstacle {
    /// Its name in JSON, such as `dead_ends`.
    pub fn name(self) -> &'static str {
        match self {
            Self::PieceOnEdge => "piece_on_edge",
            Self::NeverJumped => "never_jumped",
            Self::NoFirstJump => "no_first_jump",
            Self::Blocked => "blocked",
            Self::CutOff => "cut_off",
            Self::DeadEnds => "dead_ends",
            Self::WrongStart => "wrong_start",
        }
    }
}

/// Why some kings cannot win. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The kings that fail for this reason, in ascending order.
    pub kings: Vec<Square>,
    /// What is in their way.
    pub obstacle: Obstacle,
    /// Where to look; [`Obstacle`] says what the squares are.
    pub squares: Vec<Square>,
}

/// Gives every king that cannot win a reason. Kings with the same reason share it.
pub fn explain(board: &Board) -> Vec<Reason> {
    let pieces = board.white_pieces();
    let mut reasons = Reasons(Vec::new());
    if pieces.is_empty() {
        return reasons.0;
    }
    let pieces_that = |test: &dyn Fn(Square) -> bool| {
        pieces.iter().copied().filter(|&piece| test(piece)).collect_vec()
    };
    let on_edge = pieces_that(&|piece| board.cells.is_on_edge(piece));
    if !on_edge.is_empty() {
        reasons.add(board.kings(), Obstacle::PieceOnEdge, on_edge);
        return reasons.0;
    }
    let by_lattice = board.kings().into_iter().into_group_map_by(|&king| lattice(king));
    for kings in by_lattice.into_values() {
        let never_jumped = pieces_that(&|piece| piece.row() % 2 == kings[0].row() % 2);
        if !never_jumped.is_empty() {
            reasons.add(kings, Obstacle::NeverJumped, never_jumped);
            continue;
        }
        let (mobile, stranded): (Vec<_>, _) =
            kings.into_iter().partition(|&king| board.jumps(king).next().is_some());
        reasons.add(stranded, Obstacle::NoFirstJump, Vec::new());
        match mobile[..] {
            [] => {}
            [king] => {
                if let Some((obstacle, squares)) = obstacle_to_a_trail(board, king, &pieces) {
                    reasons.add(mobile, obstacle, squares);
                }
            }
            [first, second, ..] => {
                reasons.add(vec![first], Obstacle::Blocked, blocker(board, second));
                reasons.add(mobile[1..].to_vec(), Obstacle::Blocked, blocker(board, first));
            }
        }
    }
    // The reasons that take more thought come first: they belong to the kings that nearly win.
    reasons.0.sort_by_key(|reason| (std::cmp::Reverse(reason.obstacle as u8), reason.kings[0]));
    reasons.0
}

struct Reasons(Vec<Reason>);

impl Reasons {
    fn add(&mut self, kings: Vec<Square>, obstacle: Obstacle, squares: Vec<Square>) {
        let is_same =
            |reason: &&mut Reason| reason.obstacle == obstacle && reason.squares == squares;
        if let Some(reason) = self.0.iter_mut().find(is_same) {
            reason.kings.extend(kings);
            reason.kings.sort_unstable();
        } else if !kings.is_empty() {
            self.0.push(Reason { kings, obstacle, squares });
        }
    }
}

fn blocker(board: &Board, king: Square) -> Vec<Square> {
    let piece = board.jumps(king).take(1).map(|jump| jump.over);
    [king].into_iter().chain(piece).collect()
}

/// Euler's two conditions, for a king that has its lattice to itself.
fn obstacle_to_a_trail(
    board: &Board,
    king: Square,
    pieces: &[Square],
) -> Option<(Obstacle, Vec<Square>)> {
    let mut reached = board.cells.same_size(false);
    reached[king] = true;
    let mut frontier = vec![king];
    let mut dead_ends = Vec::new();
    while let Some(square) = frontier.pop() {
        if board.jumps(square).count() % 2 == 1 {
            dead_ends.push(square);
        }
        for jump in board.jumps(square) {
            debug_assert!(jump.to == king || board.cell(jump.to) == Cell::Empty);
            reached[jump.over] = true;
            if !std::mem::replace(&mut reached[jump.to], true) {
                frontier.push(jump.to);
            }
        }
    }
    dead_ends.sort_unstable();
    let cut_off = pieces.iter().copied().filter(|&piece| !reached[piece]).collect_vec();
    if !cut_off.is_empty() {
        Some((Obstacle::CutOff, cut_off))
    } else if dead_ends.len() > 2 {
        Some((Obstacle::DeadEnds, dead_ends))
    } else if dead_ends.len() == 2 && !dead_ends.contains(&king) {
        Some((Obstacle::WrongStart, dead_ends))
    } else {
        None
    }
}

impl Reason {
    pub(crate) fn in_words(&self, dialect: Dialect) -> String {
        let (squares, victim) = (dialect.squares(&self.squares), dialect.victim());
        let s = if self.squares.len() == 1 { "" } else { "s" };
        let king = if self.kings.len() == 1 { "this king" } else { "these kings" };
        let why = match (self.obstacle, &self.squares[..]) {
            (Obstacle::PieceOnEdge, _) => {
                format!("the {victim}{s} on {squares} cannot be jumped, being on the edge.")
            }
            (Obstacle::NeverJumped, [piece, ..]) => {
                let (lands, jumps) = if dialect.row(piece.row()) % 2 == 1 {
                    ("odd", "even")
                } else {
                    ("even", "odd")
                };
                format!(
                    "landing only on {lands} rows and jumping over {jumps} ones, \
                     {king} can never jump the piece{s} on {squares}."
                )
            }
            (Obstacle::Blocked, &[other, piece]) => format!(
                "jumping {} means taking off from or landing on {}, which is held by another king.",
                dialect.square(piece),
                dialect.square(other)
            ),
            (Obstacle::CutOff, _) => format!(
                "it is cut off from the piece{s} on {squares}; no chain of jumps leads there."
            ),
            (Obstacle::DeadEnds, all) => format!(
                "there are {} (squares with an odd number of jumps), on {squares}; \
                 a move has only two ends.",
                counted(all.len(), "dead end")
            ),
            (Obstacle::WrongStart, &[first, second]) => format!(
                "the route would have to start on {} or {}, \
                 the two squares with an odd number of jumps.",
                dialect.square(first),
                dialect.square(second)
            ),
            _ => format!("no {victim} is next to {king}, so there is no first jump."),
        };
        format!("{} cannot win: {why}", dialect.squares(&self.kings))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Dialect::Icpc))
    }
}
