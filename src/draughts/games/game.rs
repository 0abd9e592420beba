//! A game that has been replayed: its moves, comments, variations and faults, each at its place.

use std::fmt;
use std::ops::Range;

use super::written::{Turn, Written};
use crate::draughts::{GameResult, Line, Position, ReadError, Tags};

/// A game of a PDN file, replayed as far as it is legal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// Its tags.
    pub tags: Tags,
    /// What the `Result` tag says, or else the result behind the moves.
    pub result: Option<GameResult>,
    /// That as it is written, unless the game is unfinished.
    pub score: Option<String>,
    /// The position before its [`movetext`](Self::movetext).
    pub start: Position,
    /// Whether the file gives that position, as it does for a problem.
    pub is_set_up: bool,
    /// All that it has behind its tags.
    pub movetext: Vec<Element>,
    /// The main line, as far as it is legal. A setup takes the place of the position that it follows.
    pub main: Line,
    /// The first illegal move of each line. Those of the variations come first.
    pub illegal: Vec<IllegalMove>,
    /// What has kept a line from being read to its end, with its place.
    pub error: Option<ReadError>,
    /// Whether that line is the main one.
    pub is_cut_off: bool,
    /// What had to be passed over or chosen, each with its line.
    pub notes: Vec<(usize, String)>,
    /// The main line's plies from the last setup before its illegal move to the next.
    pub(super) repairable: Range<usize>,
}

/// A part of a game's movetext.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Element {
    /// A move.
    Move(Written),
    /// Other moves in the place of the one before it.
    Variation(Vec<Element>),
    /// A position to go on from.
    Setup(Position),
    /// A comment, on one line.
    Comment(String),
    /// Words or signs outside any comment, which are skipped.
    Text(String),
    /// What is wrong with the text before it.
    Fault(String),
}

/// The first illegal move of a line. It displays as `move 4 (Black): 14-10 is illegal: …`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct IllegalMove {
    /// The move.
    pub written: Written,
    /// How many moves lead up to it from the game's start.
    pub plies_before: usize,
    /// Whether it is off the main line.
    pub is_in_variation: bool,
    /// The rule that it breaks, in words.
    pub reason: String,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { written: Written { turn, text, .. }, reason, .. } = self;
        let aside = if self.is_in_variation { " in a variation" } else { "" };
        write!(f, "{turn}{aside}: {text} is illegal: {reason}")
    }
}

impl Game {
    /// The moves of the main line, also past an illegal one.
    pub fn moves(&self) -> impl Iterator<Item = &Written> {
        self.movetext.iter().filter_map(|element| match element {
            Element::Move(written) => Some(written),
            _ => None,
        })
    }

    /// The illegal move of the main line.
    pub fn main_illegal(&self) -> Option<&IllegalMove> {
        self.illegal.iter().find(|illegal| !illegal.is_in_variation)
    }
}

impl Line {
    /// As a game would have it.
    pub(crate) fn movetext(&self) -> Vec<Element> {
        let moves = self.written().into_iter().zip(&self.moves).enumerate();
        let written = moves.map(|(ply, (text, played))| {
            let ((number, is_second), played) = (self.move_number(ply), Some(played.clone()));
            let turn = Turn { number, is_second, side: self.positions[ply].turn() };
            Written {
                turn,
                text,
                marks: vec![],
                line: 0,
                played,
                forms: Ok(vec![]),
                follows_gap: false,
            }
        });
        written.map(Element::Move).collect()
    }
}
