//! Solvable puzzles, from random playouts.
//!
//! A seed gives the same puzzle in every release, so nothing here may change what it draws from
//! the random stream.

mod style;

use itertools::Itertools;

use self::style::Players;
pub use self::style::Style;
use super::field::Field;
use super::rules::puzzle::{Colour, SIZES, Snapshot, is_dark};
use super::{Game, Puzzle};
use crate::error::Error;
use crate::geometry::Grid;
use crate::random::Random;

/// Where the pawns start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// Packed on each side's own rows.
    #[default]
    Home,
    /// Anywhere.
    Scattered,
}

impl Placement {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Home => "home",
            Self::Scattered => "scattered",
        }
    }
}

/// What to [`generate`]. Start from [`Playout::new`] and set what you need.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playout {
    /// The width of the board.
    pub columns: usize,
    /// The height of the board.
    pub rows: usize,
    /// How many pawns each side starts with.
    pub pawns: usize,
    /// How many Black starts with, if that is not `pawns`.
    pub black_pawns: Option<usize>,
    /// How many White starts with, if that is not `pawns`.
    pub white_pawns: Option<usize>,
    /// How many moves to play. The playout ends sooner if a side cannot move.
    pub moves: usize,
    /// Where the pawns start.
    pub placement: Placement,
    /// How the moves are chosen. [`Style::Backwards`] starts from the later snapshot, where each
    /// side's home is the far side.
    pub style: Style,
    /// The chance, from 0 to 1, that a side captures when it can. At 0 it never does.
    pub captures: f64,
    /// The same settings and seed give the same puzzle on every platform and in every release.
    pub seed: u64,
}

impl Playout {
    /// A random playout from the home rows, with an appetite for captures of 0.2 and seed 0.
    pub fn new(columns: usize, rows: usize, pawns: usize, moves: usize) -> Self {
        Self {
            columns,
            rows,
            pawns,
            black_pawns: None,
            white_pawns: None,
            moves,
            placement: Placement::Home,
            style: Style::Random,
            captures: 0.2,
            seed: 0,
        }
    }

    fn counts(&self) -> (usize, usize) {
        (self.black_pawns.unwrap_or(self.pawns), self.white_pawns.unwrap_or(self.pawns))
    }

    fn check(&self) -> Result<(), String> {
        let Self { columns, rows, captures, .. } = *self;
        if !SIZES.contains(&columns) || !SIZES.contains(&rows) {
            let (least, most) = (SIZES.start(), SIZES.end());
            return Err(format!(
                "columns and rows must be from {least} to {most}, not {columns} and {rows}"
            ));
        }
        let ((black, white), room) = (self.counts(), columns * rows / 2);
        if black.saturating_add(white) > room {
            let has_room = format!("a {columns}×{rows} board has room for");
            return Err(if black == white {
                format!("{has_room} {} pawns a side, not {black}", room / 2)
            } else {
                format!("{has_room} {room} pawns, not {black} and {white}")
            });
        }
        if !(0.0..=1.0).contains(&captures) {
            return Err(format!("the appetite for captures must be from 0 to 1, not {captures}"));
        }
        Ok(())
    }

    fn first_snapshot(&self, random: &mut Random) -> Snapshot {
        let mut snapshot = Grid::filled(self.columns, self.rows, None);
        let mut dark = snapshot.squares().filter(|&square| is_dark(square)).collect_vec();
        if self.placement == Placement::Scattered {
            random.shuffle(&mut dark);
        }
        if self.style == Style::Backwards {
            dark.reverse();
        }
        let (black, white) = self.counts();
        dark.iter().take(white).for_each(|&square| snapshot[square] = Some(Colour::White));
        dark.iter().rev().take(black).for_each(|&square| snapshot[square] = Some(Colour::Black));
        snapshot
    }
}

/// Plays legal moves. Returns the puzzle, and the game that shows it can be solved.
///
/// # Errors
/// [`Error::Usage`] if a setting is out of range.
pub fn generate(playout: &Playout) -> Result<(Puzzle, Game), Error> {
    playout.check().map_err(Error::Usage)?;
    let mut random = Random::new(playout.seed);
    let earlier = playout.first_snapshot(&mut random);
    let mut puzzle = Puzzle { later: earlier.clone(), earlier };
    let field = Field::of(&puzzle);
    let mut position = field.earlier.clone();
    let Playout { style, captures, moves, .. } = *playout;
    let players = Players { field: &field, style, appetite: captures, moves, random };
    let (hops, other_end) = match style {
        Style::Backwards => (players.take_back(&mut position), &mut puzzle.earlier),
        _ => (players.play(&mut position), &mut puzzle.later),
    };
    for spot in field.spots() {
        other_end[field.square(spot)] = position[spot];
    }
    let game = puzzle.replayed(field.game(hops))?;
    Ok((puzzle, game))
}
