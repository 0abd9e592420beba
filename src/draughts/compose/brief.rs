//! What is to be composed.

use std::fmt;

use crate::draughts::{Move, Piece, Position, Rank, Rules};
use crate::error::{Error, Result};
use crate::geometry::{Colour, Square};
use crate::text::counted;

/// A position and its capture.
pub(super) type Problem = (Position, Move);

/// How many pieces the move must take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// As many as any position allows.
    #[default]
    Most,
    /// This many.
    Exactly(usize),
    /// This many or more.
    AtLeast(usize),
}

/// What to [`compose`](super::compose). Start from [`Brief::new`] and set what you need.
///
/// It displays as what follows "a" or "no": `king takes 20 pieces in one move under english rules`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Brief {
    /// The rules and the board.
    pub rules: Rules,
    /// What the White piece is at the start.
    pub piece: Rank,
    /// How many Black men it takes.
    pub captures: Count,
    /// Whether they can be taken in one order only. Records and refusals then hold only for boards
    /// with no other piece, since one that stands in the way can rule out a second order.
    pub is_unique: bool,
    /// Picks among the positions that fit. The same seed gives the same position.
    pub seed: u64,
}

impl Brief {
    /// The most that `piece` can take, in any order.
    pub fn new(rules: impl Into<Rules>, piece: Rank) -> Self {
        Self { rules: rules.into(), piece, captures: Count::Most, is_unique: false, seed: 0 }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.captures {
            Count::Exactly(0) | Count::AtLeast(0) => {
                Err(Error::Usage("a capture takes at least one piece".to_owned()))
            }
            _ => Ok(()),
        }
    }

    /// The White piece on `start` among Black `men`.
    pub(super) fn set_up(&self, start: Square, men: &[Square]) -> Result<Position> {
        let black =
            men.iter().map(|&square| (square, Piece { colour: Colour::Black, rank: Rank::Man }));
        let white = (start, Piece { colour: Colour::White, rank: self.piece });
        Ok(Position::new(self.rules, Colour::White, black.chain([white]))?)
    }

    /// A piece on the edge cannot be jumped, so no capture takes more than this.
    pub(super) fn inner_squares(&self) -> usize {
        (self.rules.size() - 2).pow(2) / 2
    }

    /// Whether some positions that fit are better than others.
    pub(super) fn has_preferences(&self) -> bool {
        self.seed != 0 || self.is_unique
    }
}

impl fmt::Display for Brief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = match self.captures {
            Count::Most => "the most pieces".to_owned(),
            Count::Exactly(count) => counted(count, "piece"),
            Count::AtLeast(count) => format!("{} or more", counted(count, "piece")),
        };
        write!(f, "{} takes {pieces} in ", self.piece.name())?;
        if self.is_unique {
            write!(f, "a single order under {} with no other piece on the board", self.rules)
        } else {
            write!(f, "one move under {}", self.rules)
        }
    }
}
