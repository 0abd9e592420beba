//! The victims of a move so far, and tables keyed by them.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use rustc_hash::FxBuildHasher;

use crate::draughts::Position;
use crate::geometry::Square;

/// Boards up to 16×16 need no more words than this, and so no allocation.
const INLINE_WORDS: usize = 2;

/// A set of squares that are played on.
#[derive(Clone, Debug, Eq)]
pub(in crate::draughts) struct Taken {
    first: [u64; INLINE_WORDS],
    rest: Box<[u64]>,
    size: u8,
}

impl Taken {
    pub fn none(position: &Position) -> Self {
        let rules = position.rules();
        let rest = vec![0; rules.square_count().div_ceil(64).saturating_sub(INLINE_WORDS)];
        Self { first: [0; INLINE_WORDS], rest: rest.into(), size: rules.size() as u8 }
    }

    pub fn of(position: &Position, victims: &[Square]) -> Self {
        let mut taken = Self::none(position);
        for &victim in victims {
            taken.toggle(victim);
        }
        taken
    }

    fn place(&self, square: Square) -> (usize, u64) {
        let index = square.row() * usize::from(self.size / 2) + square.column() / 2;
        (index / 64, 1 << (index % 64))
    }

    pub fn contains(&self, square: Square) -> bool {
        let (word, bit) = self.place(square);
        self.first.get(word).unwrap_or_else(|| &self.rest[word - INLINE_WORDS]) & bit != 0
    }

    pub fn toggle(&mut self, square: Square) {
        let (word, bit) = self.place(square);
        *self.first.get_mut(word).unwrap_or_else(|| &mut self.rest[word - INLINE_WORDS]) ^= bit;
    }

    fn words(&self) -> impl Iterator<Item = u64> {
        self.first.iter().chain(&self.rest).copied()
    }
}

// Word by word, as the derived forms go through bytes and take several times as long.
impl PartialEq for Taken {
    fn eq(&self, other: &Self) -> bool {
        self.words().eq(other.words())
    }
}

impl Hash for Taken {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words().for_each(|word| hasher.write_u64(word));
    }
}

/// What a search remembers of each place with each set of victims.
pub(in crate::draughts) type States<Place, Value> = HashMap<(Place, Taken), Value, FxBuildHasher>;
