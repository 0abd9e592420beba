//! A run of legal moves.

use itertools::Itertools;

use crate::Limit;
use crate::draughts::{Move, Position};
use crate::error::Result;

/// Legal moves, each with the position that it is played in.
#[derive(Clone, Debug)]
pub struct Line {
    /// One more than the moves. A setup takes the place of the position that it follows.
    pub(crate) positions: Vec<Position>,
    pub(crate) moves: Vec<Move>,
}

impl Line {
    /// The line of no moves.
    pub fn at(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The line through these `positions`, or else the first of them from which no move leads to the next.
    pub(crate) fn through(positions: &[Position]) -> Result<Result<Self, usize>> {
        let mut line = Self::at(positions[0].clone());
        for (ply, next) in positions[1..].iter().enumerate() {
            let mut legal = line.end().legal_moves(&Limit::none())?.into_iter();
            let Some(played) = legal.find(|it| line.end().after(it) == *next) else {
                return Ok(Err(ply));
            };
            line.push(played);
        }
        Ok(Ok(line))
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The moves, in the order of play.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position before each move, and then the last.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The position after the last move.
    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Adds a move.
    ///
    /// # Errors
    /// As for [`Position::play`].
    pub fn play(&mut self, chosen: &Move) -> Result<()> {
        self.positions.push(self.end().play(chosen)?);
        self.moves.push(chosen.clone());
        Ok(())
    }

    /// `legal` is a legal move at its end.
    pub(crate) fn push(&mut self, legal: Move) {
        self.positions.push(self.end().after(&legal));
        self.moves.push(legal);
    }

    /// Its first so many plies.
    pub(crate) fn up_to(&self, plies: usize) -> Self {
        Self { positions: self.positions[..=plies].to_vec(), moves: self.moves[..plies].to_vec() }
    }

    /// What is left after so many plies.
    pub(crate) fn after_plies(&self, plies: usize) -> Self {
        Self { positions: self.positions[plies..].to_vec(), moves: self.moves[plies..].to_vec() }
    }

    /// For how many plies it runs through the same positions as an `other` line from its start.
    pub(crate) fn plies_shared_with(&self, other: &Self) -> usize {
        self.positions.iter().zip(&other.positions).skip(1).take_while(|(a, b)| a == b).count()
    }

    /// Whether `other` differs from the move at this `ply` only in its landing square, and both end
    /// the game.
    pub(crate) fn only_lands_elsewhere(&self, ply: usize, other: &Move) -> bool {
        let victims = |played: &Move| played.captured().iter().copied().sorted().collect_vec();
        !other.captured().is_empty()
            && other.start() == self.moves[ply].start()
            && victims(other) == victims(&self.moves[ply])
            && [other, &self.moves[ply]].iter().all(|it| self.positions[ply].after(it).is_over())
    }
}
