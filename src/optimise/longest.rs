//! The answer to "how many pieces can one move take?", for any kind of move.

use std::fmt;

use super::{Best, Referee, Standing};
use crate::error::{Error, Result};
use crate::sat::Optimum;
use crate::text::counted;

/// The longest capture found, and how long one could be.
///
/// It displays as `126 captures, optimal` or `413 captures, at most 435`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Longest<M> {
    /// A move that has passed the replay, unless no capture was found.
    pub capture: Option<M>,
    /// How many pieces it takes, and the most that a move could.
    pub standing: Standing,
    /// Why the capture is another than the one in a solver's model.
    pub note: Option<String>,
}

impl<M> Longest<M> {
    pub(crate) fn of<R: Referee>(best: Best<Option<M>>) -> Self {
        let standing = best.standing::<R>().counting("capture");
        Self { capture: best.answer, standing, note: None }
    }
}

impl<M> fmt::Display for Longest<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.standing.fmt(f)
    }
}

impl<T> Best<T> {
    /// Takes a `MaxSAT` solver's word for the bound. Its cost is how many of the `pieces` are left.
    pub fn trusting(self, optimum: Option<Optimum>, pieces: usize) -> Result<Self> {
        let left = pieces - self.length;
        match optimum {
            Some(Optimum { cost: Some(cost) }) if cost != left => Err(Error::WrongAnswer(format!(
                "the solver's optimum leaves {}, but its move leaves {left}",
                counted(cost, "piece")
            ))),
            Some(_) if self.length < self.bound => {
                Ok(Self { bound: self.length, bound_is_unchecked: true, ..self })
            }
            _ => Ok(self),
        }
    }
}
