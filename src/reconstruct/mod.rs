//! Reconstruction: the longest legal game between two snapshots of a game of pawns.
//!
//! ```
//! use std::time::Duration;
//!
//! use checkers_sat::Limit;
//! use checkers_sat::reconstruct::{self, Options, Puzzle};
//!
//! let puzzle: Puzzle = "4 4
//!     .W..
//!     ....
//!     ....
//!     ..B.
//!
//!     ....
//!     W...
//!     ...B
//!     ...."
//!     .parse()?;
//!
//! let limit = Limit::after(Duration::from_secs(10));
//! let solution = reconstruct::solve(&puzzle, &Options::default(), &limit)?;
//! assert_eq!(solution.to_string(), "2 moves, optimal");
//! assert_eq!(solution.game.to_string(), "2\n3 4 4\n2 1 1\n");
//! # Ok::<(), checkers_sat::Error>(())
//! ```

mod appraisal;
mod bounds;
mod dfs;
mod encoding;
mod field;
mod flow;
mod generate;
mod rules;
mod solve;
pub mod stress;
mod trace;

pub(crate) use appraisal::Appraisal;
pub use encoding::formula;
pub use flow::Statistics;
pub use generate::{Placement, Playout, Style, generate};
pub use rules::game::{Game, Move};
pub use rules::puzzle::Puzzle;
pub(crate) use rules::puzzle::{Snapshot, is_dark};
pub use rules::replay::Fault;
pub(crate) use rules::replay::Played;
pub use solve::{Options, Solution, read_model, solve, solve_observed};
pub(crate) use trace::Trace;

pub use crate::optimise::Backend;

type Record<'a> = crate::optimise::Record<'a, Puzzle>;
