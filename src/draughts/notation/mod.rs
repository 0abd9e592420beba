//! Reading positions, moves and games from FEN and PDN, and writing them.

mod context;
mod cursor;
mod cutter;
mod diagrams;
mod fen;
mod fen_line;
mod file;
mod game_type;
mod lexer;
mod list;
mod moves;
mod record;
mod result;
mod tags;
mod token;
mod write;

pub use context::{Context, ReadError};
pub(super) use cursor::Cursor;
pub(crate) use file::holds_positions;
pub use file::{Census, Collection, Diagram, Entry, Pdn};
pub use moves::Notation;
pub(super) use moves::read_in_game;
pub use record::GameRecord;
pub(super) use record::flattened;
pub use result::GameResult;
pub use tags::Tags;
pub(super) use token::Node;
