//! A move, and its text form.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::geometry::Square;
use crate::input::{InputError, TextLine, lines};
use crate::text::quoted;

/// One king's chain of jumps: its start and every landing. As text, `b6 d4 f6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Never empty.
    squares: Vec<Square>,
}

impl Move {
    /// The move from `start` by way of each landing. [`Board::verify`](super::Board::verify) says
    /// whether it wins.
    pub fn new(start: Square, landings: impl IntoIterator<Item = Square>) -> Self {
        Self { squares: [start].into_iter().chain(landings).collect() }
    }

    /// The square of the king that moves.
    pub fn start(&self) -> Square {
        self.squares[0]
    }

    /// Where the king ends.
    pub fn end(&self) -> Square {
        self.squares[self.squares.len() - 1]
    }

    /// The start, then every landing.
    pub fn path(&self) -> &[Square] {
        &self.squares
    }

    /// The square that each jump passes over, in order: the victims, if the move is legal.
    pub fn captured(&self) -> Vec<Square> {
        self.jumps().map(|(from, to)| from.midpoint(to)).collect()
    }

    /// The take-off and the landing of each jump.
    pub(crate) fn jumps(&self) -> impl Iterator<Item = (Square, Square)> + Clone {
        self.squares.iter().copied().tuple_windows()
    }

    /// Reads one move from each line, of which there must be at least one.
    pub(crate) fn parse_all(text: &str) -> Result<Vec<Self>, InputError> {
        let moves: Vec<Self> = lines(text).map(Self::parse_line).try_collect()?;
        if moves.is_empty() {
            return Err(no_move());
        }
        Ok(moves)
    }

    fn parse_line(line: TextLine) -> Result<Self, InputError> {
        let squares = line.words().map(|word| {
            Square::from_name(word.text).ok_or_else(|| {
                let word_shown = quoted(word.text);
                word.error(format!("{word_shown} is not a square: a move reads `b6 d4 f6`"))
            })
        });
        Ok(Self { squares: squares.try_collect()? })
    }
}

fn no_move() -> InputError {
    InputError::new("there is no move: expected squares such as `b6 d4 f6`")
}

impl FromStr for Move {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut lines = lines(text);
        let first = Self::parse_line(lines.next().ok_or_else(no_move)?)?;
        match lines.next() {
            Some(line) => Err(line.error("a move is a single line")),
            None => Ok(first),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.squares.iter().format(" "))
    }
}
