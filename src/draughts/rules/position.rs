//! A position, and its FEN.

use std::fmt;

use itertools::Itertools;

use crate::draughts::Rules;
use crate::geometry::{Colour, Grid, SetupError, Square};

/// A man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    /// A piece that has not been crowned.
    Man,
    /// A crowned piece.
    King,
}

impl Rank {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Man => "man",
            Self::King => "king",
        }
    }
}

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub colour: Colour,
    /// Whether it is crowned.
    pub rank: Rank,
}

impl Piece {
    pub(crate) const ALL: [Self; 4] = [
        Self { colour: Colour::Black, rank: Rank::Man },
        Self { colour: Colour::White, rank: Rank::Man },
        Self { colour: Colour::Black, rank: Rank::King },
        Self { colour: Colour::White, rank: Rank::King },
    ];

    /// Its place in [`Self::ALL`].
    pub(crate) fn index(self) -> usize {
        self.colour as usize + 2 * self.rank as usize
    }
}

/// Pieces on a board, the side to move, and the rules. It displays as its FEN.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    pub(in crate::draughts) turn: Colour,
    pub(in crate::draughts) cells: Grid<Option<Piece>>,
}

impl Position {
    /// The position with these pieces. A man on its own crowning row stays a man.
    ///
    /// # Errors
    /// A [`SetupError`] for a square that is off the board, not played on, or given twice.
    pub fn new(
        rules: Rules,
        turn: Colour,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, SetupError> {
        let size = rules.size();
        let cells = Grid::with_pieces(size, size, |square| rules.is_in_play(square), pieces)?;
        Ok(Self { rules, turn, cells })
    }

    /// The position in which a game starts: each side has men on all its rows but the foremost.
    pub fn start(rules: impl Into<Rules>) -> Self {
        let rules: Rules = rules.into();
        let (size, mut cells) = (rules.size(), Grid::filled(rules.size(), rules.size(), None));
        for square in rules.squares().filter(|at| !(size / 2 - 1..=size / 2).contains(&at.row())) {
            let colour = if square.row() < size / 2 { Colour::White } else { Colour::Black };
            cells[square] = Some(Piece { colour, rank: Rank::Man });
        }
        Self { rules, turn: rules.first_to_move(), cells }
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The side to move.
    pub fn turn(&self) -> Colour {
        self.turn
    }

    /// What stands on `square`, if anything.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        self.cells.contains(square).then(|| self.cells[square]).flatten()
    }

    /// Every piece, in the order of the squares' numbers.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.rules.squares().filter_map(|square| Some((square, self.cells[square]?)))
    }

    pub(in crate::draughts) fn squares_of(&self, colour: Colour) -> impl Iterator<Item = Square> {
        self.pieces().filter(move |(_, piece)| piece.colour == colour).map(|(square, _)| square)
    }

    /// The pieces of the side that is not to move.
    pub fn enemies(&self) -> Vec<Square> {
        self.squares_of(!self.turn).collect()
    }

    pub(in crate::draughts) fn has_king_on(&self, square: Square) -> bool {
        self.piece(square).is_some_and(|piece| piece.rank == Rank::King)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |colour| {
            let entry = |square| {
                let crown = if self.has_king_on(square) { "K" } else { "" };
                format!("{crown}{}", self.rules.name(square))
            };
            self.squares_of(colour).map(entry).join(",")
        };
        let turn = if self.turn == Colour::White { 'W' } else { 'B' };
        write!(f, "{turn}:W{}:B{}", list(Colour::White), list(Colour::Black))
    }
}
