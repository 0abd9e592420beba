//! What each contest promises about its input, and how it judges the output.

use std::ops::RangeInclusive;

use super::sketch::{Coord, Sketch};
use crate::jump_all::{Board, Dialect, Move, Solution, solve_by_dfs, usaco};

/// A version of the problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contest {
    /// ICPC Pacific Northwest: the square of the only winning king, else `Multiple` or `None`.
    #[default]
    Location,
    /// ICPC Southeast USA: the number of winning kings.
    Count,
    /// USACO, in its own symbols: any winning move, else `impossible`.
    Usaco,
}

impl Contest {
    pub(crate) fn dialect(self, board: &Board) -> Dialect {
        if self == Self::Usaco { Dialect::Usaco { size: board.size() } } else { Dialect::Icpc }
    }

    pub(crate) fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Self::Location | Self::Count => 2..=26,
            Self::Usaco => 4..=500,
        }
    }

    pub(super) fn promises_both_colours(self) -> bool {
        self != Self::Count
    }

    /// The sketch as a board that this contest could set, moved by a square if that is needed.
    pub(super) fn admitted(self, sketch: Sketch) -> Option<Sketch> {
        let lacks_colour = sketch.kings.is_empty() || sketch.whites.is_empty();
        if !self.sizes().contains(&(sketch.size as usize))
            || lacks_colour && self.promises_both_colours()
        {
            return None;
        }
        let is_board = |sketch: &Sketch| sketch.board().is_some();
        // USACO's top-left square is never played on.
        let top_left = Coord(0, sketch.size - 1);
        if self == Self::Usaco && sketch.pieces().any(|at| at.shade() == top_left.shade()) {
            let shifts = [Coord(1, 0), Coord(0, 1), Coord(-1, 0), Coord(0, -1)];
            return shifts.into_iter().map(|by| sketch.shifted(sketch.size, by)).find(is_board);
        }
        Some(sketch).filter(is_board)
    }

    /// Like [`Self::admitted`], on a slightly larger board if that is needed. As many kings win as
    /// before, though a move by a square can push a landing off the board.
    pub(super) fn fitted(self, sketch: &Sketch) -> Option<Sketch> {
        let winners =
            |sketch: &Sketch| sketch.board().map(|board| solve_by_dfs(&board).moves().len());
        let larger = (0..=2).map(|more| sketch.shifted(sketch.size + more, Coord(0, 0)));
        let mut admitted = larger.filter_map(|larger| self.admitted(larger));
        admitted.find(|moved| moved == sketch || winners(moved) == winners(sketch))
    }

    /// The text that a program is given for `board`.
    pub fn input(self, board: &Board) -> String {
        match self {
            Self::Location | Self::Count => board.to_string(),
            Self::Usaco => usaco::board_text(board),
        }
    }

    /// A right output.
    pub(super) fn output(self, board: &Board, solution: &Solution) -> String {
        match self {
            Self::Location => format!("{}\n", solution.location()),
            Self::Count => format!("{}\n", solution.moves().len()),
            Self::Usaco => usaco::answer(board, solution.moves().first()),
        }
    }

    /// The move in `output`, if this contest asks for one.
    pub(super) fn move_in(self, board: &Board, output: &str) -> Option<Move> {
        let read = || usaco::WORDS_PER_LINE.parse(output, |text| usaco::read_answer(board, text));
        (self == Self::Usaco).then(read)?.ok()?
    }
}
