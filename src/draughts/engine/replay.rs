//! Playing the engine's moves again under the rules, before anyone sees them.

use super::{Bits, Engine, Ply};
use crate::Limit;
use crate::draughts::{Line, Position};
use crate::error::{Error, Result};

impl<B: Bits> Engine<B> {
    /// Finds each of the engine's `plies` among the legal moves.
    pub fn replayed(&self, start: &Position, plies: &[Ply<B>]) -> Result<Line> {
        let mut line = Line::at(start.clone());
        for &ply in plies {
            let (position, state) = (line.end(), self.state(line.end()));
            let mut legal = position.legal_moves(&Limit::none())?.into_iter();
            line.push(legal.find(|it| self.ply(state, it) == ply).ok_or_else(|| {
                Error::WrongAnswer(format!("the move found fails the replay in {position}"))
            })?);
        }
        Ok(line)
    }
}
