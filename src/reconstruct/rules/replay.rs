//! Playing a game on the board, literally by the rules. Every backend's answer passes here.

use std::fmt;

use super::puzzle::{Colour, Snapshot, place};
use crate::error::{Error, Result};
use crate::geometry::{Diagonal, Square};
use crate::optimise::Referee;
use crate::reconstruct::{Game, Move, Puzzle};

/// Why a game does not lead from the earlier snapshot to the later one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A move breaks the rules.
    #[error("move {number} (`{attempt}`) is illegal: {reason}")]
    #[non_exhaustive]
    IllegalMove {
        /// Which move, counted from 1.
        number: usize,
        /// The move itself.
        attempt: Move,
        /// The rule it breaks, in words.
        reason: String,
    },
    /// Every move is legal, but the game ends in another position.
    #[error("the moves are legal, but do not end in the later snapshot: it differs at {}", place(*.0))]
    WrongEnd(Square),
}

/// A square on which a game's last position is not the later snapshot.
///
/// It displays as `column 2, row 1 holds a White pawn, but should be empty`.
pub(crate) struct Difference {
    square: Square,
    found: Option<Colour>,
    expected: Option<Colour>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&place(self.square))?;
        match self.found {
            Some(colour) => write!(f, " holds a {colour} pawn")?,
            None => f.write_str(" is empty")?,
        }
        match self.expected {
            Some(colour) => write!(f, ", but should hold a {colour} pawn"),
            None => f.write_str(", but should be empty"),
        }
    }
}

/// What a legal move did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Played {
    pub from: Square,
    pub to: Square,
    pub captured: Option<Square>,
}

pub(crate) struct PlayedOut {
    /// What each legal move did.
    pub history: Vec<Played>,
    last_position: Result<Snapshot, Fault>,
}

impl Puzzle {
    /// Replays `game`, and accepts it if it is legal and ends in the later snapshot.
    ///
    /// # Errors
    /// The first [`Fault`].
    pub fn verify(&self, game: &Game) -> Result<(), Fault> {
        self.differences(game)?.first().map_or(Ok(()), |first| Err(Fault::WrongEnd(first.square)))
    }

    /// The squares on which `game` does not end in the later snapshot, in reading order.
    pub(crate) fn differences(&self, game: &Game) -> Result<Vec<Difference>, Fault> {
        let board = self.play_out(game).last_position?;
        let at = |square| Difference { square, found: board[square], expected: self.later[square] };
        Ok(board.squares().map(at).filter(|at| at.found != at.expected).collect())
    }

    /// Plays `game` up to its first illegal move.
    pub(crate) fn play_out(&self, game: &Game) -> PlayedOut {
        let (mut board, mut history) = (self.earlier.clone(), Vec::new());
        let outcome = game.moves().iter().enumerate().try_for_each(|(ply, &attempt)| {
            let played = play(&mut board, Colour::to_move(ply), attempt);
            played.map(|played| history.push(played)).map_err(|reason| Fault::IllegalMove {
                number: ply + 1,
                attempt,
                reason,
            })
        });
        PlayedOut { history, last_position: outcome.map(|()| board) }
    }

    /// Passes on a backend's game if the replay accepts it.
    pub(in crate::reconstruct) fn replayed(&self, game: Game) -> Result<Game> {
        self.measure(&game)?;
        Ok(game)
    }
}

impl Referee for Puzzle {
    type Answer = Game;
    const ANSWER: &str = "game";
    const UNIT: &str = "move";

    fn measure(&self, game: &Game) -> Result<usize> {
        self.verify(game).map_err(|fault| {
            Error::WrongAnswer(format!("the solver's game fails the replay: {fault}"))
        })?;
        Ok(game.moves().len())
    }
}

pub(in crate::reconstruct) fn play(
    board: &mut Snapshot,
    colour: Colour,
    attempt: Move,
) -> Result<Played, String> {
    let Move { column, row, new_column } = attempt;
    if !(1..=board.columns()).contains(&column) || !(1..=board.rows()).contains(&row) {
        return Err("it starts off the board".to_owned());
    }
    let from = Square::new(column - 1, row - 1);
    match board[from] {
        None => return Err(format!("there is no pawn at {}", place(from))),
        Some(other) if other != colour => {
            return Err(format!(
                "it is {colour}'s turn, but the pawn at {} is {other}",
                place(from)
            ));
        }
        Some(_) => {}
    }
    let diagonal = Diagonal::new(if new_column > column { 1 } else { -1 }, colour.forwards());
    let onwards = |square| board.step(square, diagonal).ok_or("it lands off the board");
    let (to, captured) = match column.abs_diff(new_column) {
        1 => (onwards(from)?, None),
        2 => (onwards(onwards(from)?)?, Some(onwards(from)?)),
        _ => {
            return Err("the column must change by 1 for a step, or by 2 for a capture".to_owned());
        }
    };
    if let Some(over) = captured.filter(|&over| board[over] != Some(!colour)) {
        return Err(format!("there is no {} pawn to capture at {}", !colour, place(over)));
    }
    if board[to].is_some() {
        return Err(format!("it lands on {}, which is occupied", place(to)));
    }
    board[to] = board[from].take();
    if let Some(over) = captured {
        board[over] = None;
    }
    Ok(Played { from, to, captured })
}
