//! The families of boards, each with its construction.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;

use super::circuits::{Pattern, is_in_lattice};
use crate::error::Error;
use crate::geometry::{Grid, Square};
use crate::input::InputError;
use crate::jump_all::board::SIZES;
use crate::jump_all::{Board, Cell};
use crate::random::Random;
use crate::text::quoted;

/// The share of the harmless squares that get a decoy king.
const DECOY_SHARE: f64 = 0.5;
const MOST_RANDOM_KINGS: usize = 3;

/// A way to construct a board. It displays as its name, such as `two-winners`, and is parsed
/// from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// One winner, which returns to its start.
    Circuit,
    /// One winner, which ends elsewhere.
    Trail,
    /// One winner, which must clear one part before it crosses to the other.
    Bridge,
    /// One winner among many kings.
    Decoys,
    /// Two winners, in two lattices.
    TwoWinners,
    /// No winner: there is a route, but the king is not at its end.
    WrongStart,
    /// No winner: four squares have an odd number of jumps.
    FourOdd,
    /// No winner: the pieces lie in two separate parts.
    Split,
    /// No winner: two kings stand on one circuit.
    Blocked,
    /// Pieces and kings at random; the answer is not known.
    Random,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Circuit,
        Self::Trail,
        Self::Bridge,
        Self::Decoys,
        Self::TwoWinners,
        Self::WrongStart,
        Self::FourOdd,
        Self::Split,
        Self::Blocked,
        Self::Random,
    ];

    /// How many kings win on every board of the family, if that is known.
    pub fn winners(self) -> Option<usize> {
        match self {
            Self::Circuit | Self::Trail | Self::Bridge | Self::Decoys => Some(1),
            Self::TwoWinners => Some(2),
            Self::WrongStart | Self::FourOdd | Self::Split | Self::Blocked => Some(0),
            Self::Random => None,
        }
    }

    /// The smallest board that has room for the family.
    pub fn smallest_size(self) -> usize {
        match self {
            Self::Random => 2,
            Self::TwoWinners => 3,
            Self::Bridge | Self::Split => 13,
            _ => 5,
        }
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Circuit => "circuit",
            Self::Trail => "trail",
            Self::Bridge => "bridge",
            Self::Decoys => "decoys",
            Self::TwoWinners => "two-winners",
            Self::WrongStart => "wrong-start",
            Self::FourOdd => "four-odd",
            Self::Split => "split",
            Self::Blocked => "blocked",
            Self::Random => "random",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Family {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        Self::ALL.iter().copied().find(|family| family.name() == name).ok_or_else(|| {
            let known = Self::ALL.iter().join(", ");
            InputError::new(format!("{} is not a family: choose from {known}", quoted(name)))
        })
    }
}

/// Constructs a board with at least one piece of each colour.
///
/// `density`, from 0 to 1, is roughly the share of the capturable squares that hold a White
/// piece. The same arguments give the same board on every platform and in every release.
///
/// # Errors
/// [`Error::Usage`] if the size does not suit the family, or the density is out of range.
pub fn generate(family: Family, size: usize, density: f64, seed: u64) -> Result<Board, Error> {
    let (least, most) = (family.smallest_size(), *SIZES.end());
    if !(least..=most).contains(&size) {
        let fault = if size < least { "small" } else { "large" };
        return Err(Error::Usage(format!(
            "size {size} is too {fault}: the family `{family}` needs a size from {least} to {most}"
        )));
    }
    if !(0.0..=1.0).contains(&density) {
        return Err(Error::Usage(format!("the density must be from 0 to 1, not {density}")));
    }
    let mut builder = Builder { size, density, random: Random::new(seed) };
    let (pattern, kings) = builder.build(family);
    Ok(builder.turned_at_random(&pattern, &kings))
}

struct Builder {
    size: usize,
    density: f64,
    random: Random,
}

impl Builder {
    fn build(&mut self, family: Family) -> (Pattern, Vec<Square>) {
        match family {
            Family::Circuit => self.circuit(),
            Family::Trail => self.trail(),
            Family::Bridge => self.two_parts(true),
            Family::Split => self.two_parts(false),
            Family::Decoys => self.decoys(),
            Family::TwoWinners => self.two_winners(),
            Family::WrongStart => self.wrong_start(),
            Family::FourOdd => self.four_odd(),
            Family::Blocked => self.blocked(),
            Family::Random => self.random_board(),
        }
    }

    /// One of `squares`, which the construction guarantees not to be empty.
    fn one_of(&mut self, squares: impl IntoIterator<Item = Square>) -> Square {
        let squares = squares.into_iter().collect_vec();
        squares[self.random.below(squares.len())]
    }

    fn circuit_within(&mut self, rows: &Range<usize>, seed: Square, anchor: Square) -> Pattern {
        Pattern::circuit(self.size, rows, (seed, anchor), self.density, &mut self.random)
    }

    fn circuit(&mut self) -> (Pattern, Vec<Square>) {
        let rows = 0..self.size;
        let seed = self.one_of(Pattern::empty(self.size).centres(&rows));
        let pattern = self.circuit_within(&rows, seed, Square::new(seed.column(), seed.row() - 2));
        let king = self.one_of(pattern.squares());
        (pattern, vec![king])
    }

    fn trail(&mut self) -> (Pattern, Vec<Square>) {
        let (mut pattern, kings) = self.circuit();
        pattern.open_at(kings[0], &mut self.random);
        (pattern, kings)
    }

    fn wrong_start(&mut self) -> (Pattern, Vec<Square>) {
        let (mut pattern, kings) = self.circuit();
        let ends = [kings[0], pattern.open_at(kings[0], &mut self.random)];
        let king = self.one_of(pattern.squares().into_iter().filter(|at| !ends.contains(at)));
        (pattern, vec![king])
    }

    /// A circuit without two pieces that share no square.
    fn four_odd(&mut self) -> (Pattern, Vec<Square>) {
        let (mut pattern, kings) = self.circuit();
        let ends = [kings[0], pattern.remove_a_piece_at(kings[0])];
        let is_apart = |at: &Square| !ends.contains(at) && !ends.contains(&pattern.jumps(*at)[0].1);
        let apart = pattern.squares().into_iter().filter(is_apart).collect_vec();
        if let Some(square) = self.random.pick(&apart) {
            pattern.remove_a_piece_at(square);
        } else {
            // A lone diamond: the piece opposite the missing one.
            let (first, second) = (pattern.jumps(ends[0])[0].1, pattern.jumps(ends[1])[0].1);
            pattern.is_piece[first.midpoint(second)] = false;
        }
        (pattern, kings)
    }

    fn blocked(&mut self) -> (Pattern, Vec<Square>) {
        let (pattern, kings) = self.circuit();
        let other = self.one_of(pattern.squares().into_iter().filter(|&at| at != kings[0]));
        (pattern, vec![kings[0], other])
    }

    /// A circuit in each half of the board, and perhaps two pieces that join them.
    fn two_parts(&mut self, joined: bool) -> (Pattern, Vec<Square>) {
        let top_of_lower = (self.size - 5) / 8 * 4;
        let column = 2 + 4 * self.random.below((self.size - 1) / 4);
        let at = |rows_up| Square::new(column, top_of_lower + rows_up);
        let below = Square::new(column, top_of_lower - 2);
        let mut pattern = self.circuit_within(&(0..top_of_lower + 1), below, at(0));
        pattern.absorb(&self.circuit_within(&(top_of_lower + 4..self.size), at(6), at(4)));
        if joined {
            for rows_up in [1, 3] {
                pattern.is_piece[Square::new(column + 1, top_of_lower + rows_up)] = true;
            }
        }
        (pattern, vec![at(0)])
    }

    /// A circuit with kings that cannot win: on the pieces' rows, off the circuit in its
    /// lattice, and in the other lattice, where two beside one piece block each other and all.
    fn decoys(&mut self) -> (Pattern, Vec<Square>) {
        let (pattern, mut kings) = self.circuit();
        let (over, to) = pattern.jumps(kings[0])[0];
        let pair =
            [Square::new(kings[0].column(), to.row()), Square::new(to.column(), kings[0].row())];
        debug_assert_eq!(pair[0].midpoint(pair[1]), over);
        kings.extend(pair);
        for square in
            pattern.is_piece.squares().filter(|at| at.shade() == 0 && !pattern.is_piece[*at])
        {
            let is_on_circuit = is_in_lattice(square) && !pattern.jumps(square).is_empty();
            if !is_on_circuit && self.random.chance(DECOY_SHARE) {
                kings.push(square);
            }
        }
        (pattern, kings)
    }

    /// A full rectangle of pieces. Only its four corner squares have an odd number of jumps, and
    /// if one side holds an odd number of pieces, each lattice gets two of them.
    fn two_winners(&mut self) -> (Pattern, Vec<Square>) {
        let room = (self.size - 1) / 2;
        let side = ((room as f64 * self.density.sqrt()).round() as usize).max(1);
        let (wide, high) = ((side - 1) | 1, side);
        let left = 2 * self.random.below(room - wide + 1);
        let bottom = 2 * self.random.below(room - high + 1);
        let mut pattern = Pattern::empty(self.size);
        for (column, row) in (0..wide).cartesian_product(0..high) {
            pattern.is_piece[Square::new(left + 2 * column + 1, bottom + 2 * row + 1)] = true;
        }
        (pattern, vec![Square::new(left, bottom), Square::new(left + 2 * wide, bottom)])
    }

    fn random_board(&mut self) -> (Pattern, Vec<Square>) {
        let mut pattern = Pattern::empty(self.size);
        let dark = pattern.is_piece.squares().filter(|at| at.shade() == 0);
        let (piece_rows, king_rows): (Vec<_>, Vec<_>) = dark.partition(|at| at.row() % 2 == 1);
        for &square in &piece_rows {
            pattern.is_piece[square] =
                !pattern.is_piece.is_on_edge(square) && self.random.chance(self.density);
        }
        pattern.is_piece[piece_rows[0]] |= pattern.piece_count() == 0;
        let count = 1 + self.random.below(MOST_RANDOM_KINGS);
        (pattern, (0..count).map(|_| self.one_of(king_rows.iter().copied())).collect())
    }

    /// Applies one of the eight symmetries of the board.
    fn turned_at_random(&mut self, pattern: &Pattern, kings: &[Square]) -> Board {
        let [mirror, flip, transpose] = [(); 3].map(|()| self.random.chance(0.5));
        let reversed_if = |reverse, at: usize| if reverse { self.size - 1 - at } else { at };
        let turn = |at: Square| {
            let (column, row) = (reversed_if(mirror, at.column()), reversed_if(flip, at.row()));
            if transpose { Square::new(row, column) } else { Square::new(column, row) }
        };
        let mut cells = Grid::filled(self.size, self.size, Cell::Empty);
        for piece in pattern.is_piece.squares_with(&true) {
            cells[turn(piece)] = Cell::White;
        }
        for &king in kings {
            cells[turn(king)] = Cell::King;
        }
        Board { cells, dark_shade: turn(kings[0]).shade() }
    }
}
