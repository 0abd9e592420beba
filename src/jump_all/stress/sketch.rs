//! A board under construction: sets of points that are easy to move, and may not be a board yet.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{Add, Mul, Sub};

use itertools::Itertools;

use crate::geometry::Square;
use crate::jump_all::{Board, Move, solve_by_dfs};

/// A column and a row, which may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Coord(pub i32, pub i32);

pub(super) const DIAGONALS: [Coord; 4] = [Coord(1, 1), Coord(-1, 1), Coord(-1, -1), Coord(1, -1)];

impl Coord {
    pub fn midpoint(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0), self.1.midpoint(other.1))
    }

    pub fn shade(self) -> i32 {
        (self.0 + self.1).rem_euclid(2)
    }

    pub fn transposed(self) -> Self {
        Self(self.1, self.0)
    }
}

impl From<Square> for Coord {
    fn from(square: Square) -> Self {
        Self(square.column() as i32, square.row() as i32)
    }
}

impl Add for Coord {
    type Output = Self;

    fn add(self, Self(columns, rows): Self) -> Self {
        Self(self.0 + columns, self.1 + rows)
    }
}

impl Mul<i32> for Coord {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

impl Sub for Coord {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sketch {
    pub size: i32,
    pub kings: BTreeSet<Coord>,
    pub whites: BTreeSet<Coord>,
}

impl Sketch {
    pub fn empty(size: i32) -> Self {
        Self { size, kings: BTreeSet::new(), whites: BTreeSet::new() }
    }

    pub fn of(board: &Board) -> Self {
        let [kings, whites] = [board.kings(), board.white_pieces()]
            .map(|squares| squares.into_iter().map(Coord::from).collect());
        Self { size: board.size() as i32, kings, whites }
    }

    /// The board, unless a piece is off it, on another, or on the wrong colour.
    pub fn board(&self) -> Option<Board> {
        let square = |&Coord(column, row): &Coord| {
            Square::at(column.try_into().ok()?, row.try_into().ok()?).ok()
        };
        let [kings, whites] = [&self.kings, &self.whites]
            .map(|points| points.iter().map(square).collect::<Option<Vec<_>>>());
        Board::new(self.size.try_into().ok()?, &kings?, &whites?).ok()
    }

    /// The start and the landings of a move for each king that wins.
    pub fn winning_routes(&self) -> Vec<Vec<Coord>> {
        let route = |chain: &Move| chain.path().iter().map(|&at| at.into()).collect();
        let routes = |board| solve_by_dfs(&board).moves().iter().map(route).collect();
        self.board().map(routes).unwrap_or_default()
    }

    /// Stands for the sketch in a set of those already tried.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }

    pub fn pieces(&self) -> impl Iterator<Item = Coord> {
        self.kings.iter().chain(&self.whites).copied()
    }

    pub fn contains(&self, Coord(column, row): Coord) -> bool {
        (0..self.size).contains(&column) && (0..self.size).contains(&row)
    }

    pub fn is_free(&self, point: Coord) -> bool {
        self.contains(point) && !self.kings.contains(&point) && !self.whites.contains(&point)
    }

    /// The lowest and the highest corner of the smallest rectangle that holds every piece.
    pub fn bounds(&self) -> (Coord, Coord) {
        let range = |axis: fn(Coord) -> i32| {
            self.pieces().map(axis).minmax().into_option().unwrap_or_default()
        };
        let ((left, right), (bottom, top)) = (range(|at| at.0), range(|at| at.1));
        (Coord(left, bottom), Coord(right, top))
    }

    /// The landing beyond each White piece next to `from`, wherever that is.
    pub fn landings(&self, from: Coord) -> impl Iterator<Item = Coord> {
        let over_white =
            DIAGONALS.into_iter().filter(move |&way| self.whites.contains(&(from + way)));
        over_white.map(move |way| from + way * 2)
    }

    /// Moves each piece, or drops it for `None`.
    pub fn mapped(&self, size: i32, new_place: impl Fn(Coord) -> Option<Coord>) -> Self {
        let [kings, whites] = [&self.kings, &self.whites]
            .map(|points| points.iter().copied().filter_map(&new_place).collect());
        Self { size, kings, whites }
    }

    pub fn shifted(&self, size: i32, shift: Coord) -> Self {
        self.mapped(size, |at| Some(at + shift))
    }

    /// Applies one of the board's symmetries, which are numbered from 0 to 7.
    pub fn turned(&self, symmetry: usize) -> Self {
        let mirrored = |bit, at| if symmetry & bit == 0 { at } else { self.size - 1 - at };
        self.mapped(self.size, |Coord(column, row)| {
            let point = Coord(mirrored(1, column), mirrored(2, row));
            Some(if symmetry & 4 == 0 { point } else { point.transposed() })
        })
    }
}
