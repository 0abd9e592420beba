//! Squares, rectangles of squares, and reading a typed grid with source positions.

mod input_error;
mod layout;
mod source;
mod square;
mod table;

pub use input_error::InputError;
pub(crate) use layout::{Kind, Layout};
pub(crate) use source::{Line, Word, lines, read_puzzle_text, read_text};
pub use square::Square;
pub(crate) use square::{Diagonal, column_name};
pub(crate) use table::Grid;
