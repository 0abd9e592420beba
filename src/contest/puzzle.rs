//! The kinds of puzzle, and which of them is judged how.

use std::str::FromStr;

use super::board::InDialect;
use super::{Form, Judge, Verdict, captures, game};
use crate::draughts::Position;
use crate::input::{InputError, Kind, Layout};
use crate::jump_all::Board;
use crate::{Error, Limit, Progress, reconstruct};

/// What an answer is about. A text parses as a board or as two snapshots, by its shape.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Puzzle {
    /// A jump-all board.
    Board(Board),
    /// Two snapshots of a game.
    Game(reconstruct::Puzzle),
    /// A position of real draughts, whose captures are asked about.
    Position(Position),
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let layout = Layout::of(text)?;
        let is_tall = layout.rows.len() > layout.usual_width();
        match layout.kind().unwrap_or(if is_tall { Kind::Game } else { Kind::Board }) {
            Kind::Board => text.parse().map(Self::Board),
            Kind::Game => text.parse().map(Self::Game),
        }
    }
}

impl Judge {
    /// Checks `answer`. `limit` and `report` are for the search for a better one.
    ///
    /// # Errors
    /// [`Error::Input`] if the answer is malformed, [`Error::Usage`] if the form does not suit the
    /// puzzle, and [`Error::OutOfTime`].
    pub fn verdict(
        self,
        puzzle: &Puzzle,
        answer: &str,
        limit: &Limit,
        report: &dyn Fn(Progress),
    ) -> Result<Verdict, Error> {
        let unfit =
            |what| Err(Error::Usage(format!("this form of answer cannot be used with {what}")));
        match (puzzle, self.form) {
            (Puzzle::Game(game), None | Some(Form::Game)) => {
                game::verdict(self, game, answer, limit, report)
            }
            (Puzzle::Game(_), _) => unfit("a game of two snapshots"),
            (_, Some(Form::Game)) => unfit("a board or a position"),
            (Puzzle::Position(_), Some(Form::Usaco)) => unfit("a draughts position"),
            (Puzzle::Position(position), _) => {
                captures::verdict(self, position, answer, limit, report)
            }
            (Puzzle::Board(board), form) => {
                captures::verdict(self, &InDialect::new(board, form), answer, limit, report)
            }
        }
    }
}
