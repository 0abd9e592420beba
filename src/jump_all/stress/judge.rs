//! A board as a test case.

use super::Contest;
use super::sketch::Sketch;
use crate::error::Result;
use crate::harness::{Case, Ruling};
use crate::jump_all::{Board, Solution, solve_by_dfs};

pub(super) struct BoardCase {
    pub contest: Contest,
    pub sketch: Sketch,
    pub board: Board,
    pub solution: Solution,
}

impl BoardCase {
    /// Unless the sketch is no board.
    pub fn new(contest: Contest, sketch: Sketch) -> Option<Self> {
        let board = sketch.board()?;
        Some(Self { contest, solution: solve_by_dfs(&board), sketch, board })
    }
}

/// A case that is shrunk as its board is.
pub(super) trait OnBoard: Case + Sized {
    fn case(&self) -> &BoardCase;
    /// The same question about another board, unless that cannot show the same fault.
    fn on(&self, case: BoardCase) -> Option<Self>;
}

impl OnBoard for BoardCase {
    fn case(&self) -> &BoardCase {
        self
    }

    fn on(&self, case: BoardCase) -> Option<Self> {
        Some(case)
    }
}

impl Case for BoardCase {
    type Board = Board;
    type Merit = ();

    fn board(&self) -> &Board {
        &self.board
    }

    fn input(&self) -> String {
        self.contest.input(&self.board)
    }

    fn expected(&self) -> String {
        self.contest.output(&self.board, &self.solution)
    }

    fn longest_answer(&self) -> usize {
        self.expected().len()
    }

    fn judge(&self, output: &str) -> Result<Ruling<()>> {
        if output.split_ascii_whitespace().eq(self.expected().split_ascii_whitespace()) {
            return Ok(Ruling::right(()));
        }
        let dialect = self.contest.dialect(&self.board);
        let chain = self.contest.move_in(&self.board, output);
        Ok(match chain.map(|chain| self.board.verify_in(dialect, &chain)) {
            Some(Ok(())) => Ruling::right(()),
            Some(Err(fault)) => Ruling::wrong(vec![("replay", fault.in_words(dialect))]),
            None => Ruling::wrong(vec![]),
        })
    }
}
