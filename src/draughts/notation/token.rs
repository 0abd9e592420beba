//! What both readers cut a text into.

use super::cursor::Cursor;
use crate::input::InputError;

/// Text that cannot be read. Its message is only made when it is wanted, as there may be millions.
#[derive(Clone, Copy)]
pub(crate) struct Damage<'a> {
    pub place: Cursor<'a>,
    cause: Cause,
}

#[derive(Clone, Copy)]
enum Cause {
    Expected(&'static str),
    Stated(&'static str),
}

impl<'a> Damage<'a> {
    pub(super) fn expected(place: Cursor<'a>, wanted: &'static str) -> Self {
        Self { place, cause: Cause::Expected(wanted) }
    }

    pub(super) fn stated(place: Cursor<'a>, cause: &'static str) -> Self {
        Self { place, cause: Cause::Stated(cause) }
    }

    pub fn error(self) -> InputError {
        match self.cause {
            Cause::Expected(wanted) => self.place.expected(wanted),
            Cause::Stated(cause) => self.place.error(cause),
        }
    }
}

/// What can stand in a game behind its tags.
#[derive(Clone)]
pub(crate) enum Node<'a> {
    /// `12.`, or with `true`, `12...`.
    Number(usize, bool),
    Move(Cursor<'a>),
    /// `...`, in place of a move.
    Gap,
    /// A position to go on from, or text that may have been one.
    Setup(Result<Cursor<'a>, Damage<'a>>),
    Variation(Vec<Self>),
    /// Text that may have been a move.
    Unreadable(Damage<'a>),
    Comment(&'a str),
    /// `!?`, `(!?)`, `$5`, `±` or the `*` of a forced move.
    Mark(&'a str),
    /// A word without a digit, a title, or a broken tag, outside any comment.
    Word(Cursor<'a>),
    /// Why the text at this place may have been misread.
    Doubt(Cursor<'a>, &'static str),
}

impl Node<'_> {
    /// Whether it has no bearing on the play.
    pub fn is_annotation(&self) -> bool {
        matches!(self, Self::Comment(_) | Self::Mark(_) | Self::Word(_) | Self::Doubt(..))
    }
}

#[derive(Clone)]
pub(super) enum Token<'a> {
    Tag(&'a str, Result<Cursor<'a>, Damage<'a>>),
    /// A FEN outside any tag, with its comment.
    Fen(Cursor<'a>, String),
    Node(Node<'a>),
    Open(Cursor<'a>),
    Close(Cursor<'a>),
    /// `*`, or a result such as `1-0`.
    Result(Cursor<'a>),
    /// A `*` right behind a move. It says that the move is forced, or else ends the game.
    Star,
    BlankLine,
}

impl Token<'_> {
    /// Whether it has no bearing on the play, nor on where a game ends.
    pub fn is_annotation(&self) -> bool {
        match self {
            Self::Node(node) => node.is_annotation(),
            other => matches!(other, Self::BlankLine),
        }
    }
}
