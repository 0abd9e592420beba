//! The squares that are played on, with their numbers and names.

use itertools::Itertools;

use super::table::{SquareOne, Style};
use crate::draughts::Rules;
use crate::geometry::{Diagonal, Square};
use crate::text::{listed, quoted};

impl Rules {
    /// The square with this number, counted from 1 as the rule set's players do.
    pub fn square(self, number: usize) -> Option<Square> {
        let index = number.checked_sub(1).filter(|&index| index < self.square_count())?;
        let (line, place) = (index / (self.size() / 2), index % (self.size() / 2));
        let [first, second] = [0, 1].map(|step| {
            let (column, row) = self.in_reading_order(2 * place + step, line);
            Square::new(column, row)
        });
        Some(if self.is_in_play(first) { first } else { second })
    }

    /// What the rule set's players call `square`: its number, or a name such as `c3`. A square
    /// that is not played on has no number.
    pub fn name(self, square: Square) -> String {
        if self.has_numbers() && self.is_in_play(square) {
            self.number(square).to_string()
        } else {
            square.to_string()
        }
    }

    /// The number of a square that is played on.
    pub(crate) fn number(self, square: Square) -> usize {
        let (place, line) = self.in_reading_order(square.column(), square.row());
        line * (self.size() / 2) + place / 2 + 1
    }

    /// Mirrors a column and a row to count from the corner where the numbers start, or back.
    fn in_reading_order(self, column: usize, row: usize) -> (usize, usize) {
        let last = self.size() - 1;
        match self.set().row().square_one {
            SquareOne::BottomRight => (last - column, row),
            SquareOne::TopLeft | SquareOne::BesideTopLeft => (column, last - row),
        }
    }

    pub(crate) fn has_numbers(self) -> bool {
        self.style() == Style::Numbers
    }

    pub(crate) fn is_in_play(self, square: Square) -> bool {
        let shade = usize::from(self.set().row().square_one != SquareOne::BesideTopLeft);
        square.shade() == shade && square.column().max(square.row()) < self.size()
    }

    /// The squares that follow `from` in one direction, to the edge.
    pub(in crate::draughts) fn ray(
        self,
        from: Square,
        direction: Diagonal,
    ) -> impl Iterator<Item = Square> {
        let step = move |at: &Square| {
            let column = at.column().checked_add_signed(direction.columns)?;
            let next = Square::new(column, at.row().checked_add_signed(direction.rows)?);
            self.is_in_play(next).then_some(next)
        };
        std::iter::successors(step(&from), step)
    }

    pub(in crate::draughts) fn square_count(self) -> usize {
        self.size() * self.size() / 2
    }

    /// The squares that are played on, in the order of their numbers.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.size()).flat_map(move |line| {
            let at = move |place| {
                let (column, row) = self.in_reading_order(place, line);
                Square::new(column, row)
            };
            (usize::from(!self.is_in_play(at(0)))..self.size()).step_by(2).map(at)
        })
    }

    /// The names of some squares, for a sentence: `7, 8 and 17`.
    pub fn listed(self, squares: &[Square]) -> String {
        listed(&squares.iter().map(|&square| self.name(square)).collect_vec())
    }

    /// Reads a number or a name, or says why it is no square to stand on.
    pub(in crate::draughts) fn read_square(self, word: &str) -> Result<Square, String> {
        if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) {
            return word.parse().ok().and_then(|number| self.square(number)).ok_or_else(|| {
                let (word, last) = (quoted(word), self.square_count());
                format!("square {word} is off the board: under {self} they run from 1 to {last}")
            });
        }
        let meant = |named: Square| match self.size().checked_sub(named.column() + 1) {
            Some(column) if self.has_mirrored_letters => Square::new(column, named.row()),
            _ => named,
        };
        match Square::from_name(word) {
            Some(square) if self.is_in_play(meant(square)) => Ok(meant(square)),
            Some(square) if square.column().max(square.row()) < self.size() => {
                Err(format!("{square} is not a square that is played on under {self}"))
            }
            Some(_) if !word.starts_with(char::is_uppercase) => {
                Err(format!("square {} is off the {1}x{1} board", quoted(word), self.size()))
            }
            _ => Err(format!("{} is not a square such as `28` or `c3`", quoted(word))),
        }
    }
}
