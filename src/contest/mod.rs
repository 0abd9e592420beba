//! What a contest's judge needs: a checker of answers, a validator of inputs, and test data.
//!
//! ```
//! use checkers_sat::Limit;
//! use checkers_sat::contest::{Judge, Puzzle};
//!
//! let puzzle: Puzzle = "3\nB._\n.W.\n_._".parse()?;
//! let verdict = Judge::default().verdict(&puzzle, "None", &Limit::none(), &|_| ())?;
//! assert!(!verdict.is_right && verdict.findings[0].contains("only the king on a3"));
//! # Ok::<(), checkers_sat::Error>(())
//! ```

mod board;
mod captures;
mod claim;
mod form;
mod game;
mod judge;
mod position;
mod puzzle;
mod strict;
mod verdict;

pub use self::form::Form;
pub use self::judge::Judge;
pub use self::puzzle::Puzzle;
pub use self::verdict::{Score, Verdict};
