//! Reading positions, moves and games from FEN and PDN, and writing them.

mod context;
mod cursor;
mod fen;
mod file;
mod game_type;
mod moves;
mod pdn;
mod result;
mod tokens;
mod write;

pub use context::{Context, ReadError};
pub(super) use cursor::Cursor;
pub(crate) use file::{Census, Diagram, diagrams, has_tags, holds_positions};
pub use file::{Collection, Entry};
pub use moves::Notation;
pub(super) use moves::read_in_game;
pub(crate) use pdn::{Score, scores};
pub use result::GameResult;
pub(super) use tokens::{Annotation, Step};
