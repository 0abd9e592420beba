//! The contests, by the form of their answers.

use std::fmt;

use crate::Error;
use crate::harness::Test;
use crate::input::WordsPerLine;
use crate::jump_all::stress::Contest;
use crate::jump_all::{self, usaco};
use crate::reconstruct::{self, Game};

/// What an answer consists of. It displays as the contest that asks for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// A square, `Multiple` or `None`.
    Location,
    /// The number of winning kings.
    Count,
    /// A move in USACO's rows and columns, or `impossible`.
    Usaco,
    /// The list of moves between two snapshots.
    Game,
    /// A number of pieces, and a move that takes them. No contest asks for it.
    Longest,
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Location => "ICPC Pacific Northwest (the location)",
            Self::Count => "ICPC Southeast USA (the count)",
            Self::Usaco => "USACO",
            Self::Game => "the reconstruction contest",
            Self::Longest => "the longest capture",
        })
    }
}

impl Form {
    /// A judge's data for this contest, the smallest kinds first. The same seed gives the same tests.
    pub fn test_set(self, seed: u64) -> Box<dyn Iterator<Item = Result<Test, Error>>> {
        let contest = match self {
            Self::Location => Contest::Location,
            Self::Count => Contest::Count,
            Self::Usaco => Contest::Usaco,
            Self::Game => return Box::new(reconstruct::stress::test_set(seed)),
            Self::Longest => return Box::new([Err(self.is_no_contest())].into_iter()),
        };
        Box::new(jump_all::stress::test_set(contest, seed).map(Ok))
    }

    pub(super) fn is_no_contest(self) -> Error {
        Error::Usage(format!("no contest asks for {self}"))
    }

    /// For the forms that a contest has, which are read as its judge would.
    pub(super) fn words_per_line(self) -> Option<WordsPerLine> {
        match self {
            Self::Location | Self::Count => Some(WordsPerLine(1, 1)),
            Self::Usaco => Some(usaco::WORDS_PER_LINE),
            Self::Game => Some(Game::WORDS_PER_LINE),
            Self::Longest => None,
        }
    }
}
