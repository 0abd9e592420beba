//! Answers checkers puzzles by SAT, and shows why the answer is right.
//!
//! - [`jump_all`]: which Black kings can capture every White piece in one move?
//!
//! Every move that a function of this crate returns has been replayed against the rules.

mod error;
mod grid;
pub mod jump_all;
mod limit;
mod random;
mod sat;
mod text;

pub use error::Error;
pub use grid::{InputError, Square};
pub use limit::Limit;
pub use sat::{Formula, ProofFormat, SolverCommand};
