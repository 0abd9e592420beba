//! From bytes to lines, words and rows of squares, each with its place in the text.

mod error;
mod judged;
mod layout;
mod names;
mod source;
mod symbols;

pub use error::InputError;
pub(crate) use judged::WordsPerLine;
pub(crate) use layout::{Kind, Layout};
pub(crate) use source::{
    PUZZLE_MEBIBYTES, TextLine, Word, check_size, decode, every_line, is_blank, lines, read_bytes,
    read_head, read_puzzle_bytes, read_puzzle_text, read_text,
};
pub(crate) use symbols::Symbols;
