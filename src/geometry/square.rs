//! A square, its name, and the four diagonals.

use std::fmt;

/// A square of a board. It displays as its name, such as `b6` or `aa130`, and is parsed from it.
///
/// Squares are ordered by row, then by column: `a1`, `b1`, …, `a2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u16,
    column: u16,
}

impl Square {
    pub(crate) fn new(column: usize, row: usize) -> Self {
        Self { row: row as u16, column: column as u16 }
    }

    /// The column, counted from 0 at the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The row, counted from 0 at the puzzle's row 1: the bottom line of a jump-all board, the
    /// first line of a snapshot.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// Which of the two checkerboard colours the square has, as 0 or 1.
    pub(crate) fn shade(self) -> usize {
        (self.column() + self.row()) % 2
    }

    /// How many columns and rows lie between the two squares.
    pub(crate) fn gaps(self, other: Self) -> (usize, usize) {
        (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()))
    }

    pub(crate) fn midpoint(self, other: Self) -> Self {
        Self { row: self.row.midpoint(other.row), column: self.column.midpoint(other.column) }
    }

    /// The diagonal that leads from this square to `other`, if there is one.
    pub(crate) fn direction_to(self, other: Self) -> Option<Diagonal> {
        let (columns, rows) = self.gaps(other);
        let sign = |from: u16, to: u16| to.cmp(&from) as isize;
        let direction = Diagonal::new(sign(self.column, other.column), sign(self.row, other.row));
        (columns == rows && rows > 0).then_some(direction)
    }

    /// The squares strictly between this one and `other`, which lies on one of its diagonals.
    pub(crate) fn towards(self, other: Self) -> impl Iterator<Item = Self> + Clone {
        let along = |from: u16, to: u16, steps| if from < to { from + steps } else { from - steps };
        (1..self.row.abs_diff(other.row)).map(move |steps| Self {
            row: along(self.row, other.row, steps),
            column: along(self.column, other.column, steps),
        })
    }

    /// Reads a name such as `b6` or `AA130`.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        let column = letters.bytes().try_fold(0u16, |column, letter| {
            let value = letter.to_ascii_lowercase() - b'a' + 1;
            column.checked_mul(26)?.checked_add(value.into())
        })?;
        let row: u16 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        Some(Self { row: row.checked_sub(1)?, column: column.checked_sub(1)? })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_name(self.column()), self.row() + 1)
    }
}

/// `a` to `z`, then `aa`, `ab` and so on, as in a spreadsheet.
pub(crate) fn column_name(column: usize) -> String {
    let mut name = (column / 26).checked_sub(1).map_or_else(String::new, column_name);
    name.push(char::from(b'a' + (column % 26) as u8));
    name
}

/// A diagonal direction: how the column and the row change in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Diagonal {
    pub columns: isize,
    pub rows: isize,
}

impl Diagonal {
    pub const ALL: [Self; 4] =
        [Self::new(-1, -1), Self::new(1, -1), Self::new(-1, 1), Self::new(1, 1)];

    pub const fn new(columns: isize, rows: isize) -> Self {
        Self { columns, rows }
    }
}
