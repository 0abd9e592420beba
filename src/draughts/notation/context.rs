//! What a reader is told, and how it says that this is not enough.

use crate::draughts::{RuleSet, Rules};
use crate::error::Error;
use crate::geometry::Colour;
use crate::input::InputError;

/// What the reader is told beside the text. Start from the default and set what you know.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Context {
    /// The rules. A `GameType` tag must agree with them.
    pub rule_set: Option<RuleSet>,
    /// The size of the board, if it is not the usual one.
    pub size: Option<usize>,
    /// The side to move where a FEN has `?`.
    pub turn: Option<Colour>,
    /// Without a `GameType` tag, pool is the kind that is written in letters.
    pub(crate) is_in_letters: bool,
    /// As in the rules that it was made from.
    pub(crate) has_mirrored_letters: bool,
    /// The side that opens a game, unless a `GameType` tag names it.
    pub(crate) first_to_move: Option<Colour>,
}

impl From<Rules> for Context {
    fn from(rules: Rules) -> Self {
        let is_in_letters = !rules.has_numbers();
        let first_to_move = Some(rules.first_to_move());
        Self {
            rule_set: Some(rules.set()),
            size: Some(rules.size()),
            turn: None,
            is_in_letters,
            has_mirrored_letters: rules.has_mirrored_letters,
            first_to_move,
        }
    }
}

/// Why a FEN gives no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is wrong, or contradicts the [`Context`].
    #[error(transparent)]
    Invalid(#[from] InputError),
    /// Neither a `GameType` tag nor the [`Context`] names the rules.
    #[error(transparent)]
    RulesMissing(InputError),
    /// Neither the FEN nor the [`Context`] says which side is to move.
    #[error(transparent)]
    TurnMissing(InputError),
}

impl From<ReadError> for InputError {
    fn from(error: ReadError) -> Self {
        let (ReadError::Invalid(cause)
        | ReadError::RulesMissing(cause)
        | ReadError::TurnMissing(cause)) = error;
        cause
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self::Input(error.into())
    }
}
