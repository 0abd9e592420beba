//! Jump-all: which Black kings can capture every White piece in one move?
//!
//! ```
//! use checkers_sat::Limit;
//! use checkers_sat::jump_all::{self, Board, Encoding, Options};
//!
//! let board: Board = "5
//!     B._._
//!     .W.W.
//!     _._._
//!     ._._.
//!     _._._"
//!     .parse()?;
//!
//! let solution = jump_all::solve(&board, &Options::default(), &Limit::none())?;
//! assert_eq!(solution.location().to_string(), "a5");
//! assert_eq!(solution.moves()[0].to_string(), "a5 c3 e5");
//! let chain = &solution.moves()[0];
//! assert_eq!([chain.start(), chain.end()], [chain.path()[0], chain.path()[2]]);
//!
//! let mut dimacs = Vec::new();
//! jump_all::formula(&board, Encoding::Strong)?.write_dimacs(&mut dimacs)?;
//! assert!(dimacs.starts_with(b"c description: "));
//! # Ok::<(), checkers_sat::Error>(())
//! ```

mod board;
mod dfs;
mod dialect;
mod encoding;
mod explain;
mod generate;
mod lattice;
pub mod longest;
mod moves;
mod parse;
mod replay;
mod solve;
pub mod stress;
pub mod usaco;

pub use board::Board;
pub(crate) use board::Cell;
pub(crate) use dialect::Dialect;
pub use encoding::Encoding;
pub use explain::{Obstacle, Reason, explain};
pub use generate::{Family, generate, generate_with_pieces};
pub use moves::Move;
pub use replay::Fault;
pub(crate) use solve::solve_by_dfs;
pub use solve::{Location, Options, Solution, formula, formula_within, read_model, solve};

pub use crate::optimise::Backend;
