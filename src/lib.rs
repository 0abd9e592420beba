//! Answers checkers puzzles by SAT, and shows why the answer is right.
//!
//! The main job is [`jump_all`]: which Black kings can capture every White piece in one move?
//!
//! ```
//! use checkers_sat::Limit;
//! use checkers_sat::jump_all::{self, Board, Options};
//!
//! let board: Board = "3\nB._\n.W.\n_._".parse()?;
//! let solution = jump_all::solve(&board, &Options::default(), &Limit::none())?;
//! assert_eq!(solution.location().to_string(), "a3");
//! # Ok::<(), checkers_sat::Error>(())
//! ```
//!
//! [`draughts`] reads the files that players have, walks their games and solves their positions:
//!
//! ```
//! use checkers_sat::Limit;
//! use checkers_sat::draughts::{Context, Element, Inquiry, Pdn, Problem, Solver, Soundness};
//!
//! let file = std::fs::File::open("docs/examples/combinations.pdn")?;
//! let pdn = Pdn::read(file, Context::default())?;
//! let game = pdn.games().next().expect("the file has a game").replay()?;
//! for element in &game.movetext {
//!     match element {
//!         Element::Move(written) => println!("{}: {}", written.turn, written.text),
//!         Element::Comment(comment) => println!("{comment}"),
//!         _ => {}
//!     }
//! }
//!
//! let mut inquiry = Inquiry::default();
//! inquiry.cooks = true;
//! let report = Solver::new().report(&Problem::of(&game), inquiry, &Limit::none())?;
//! assert_eq!(report.to_string(), "White wins: 1. 6-1 32x12 2. 1x31 36x18 3. 11x13");
//! assert_eq!(report.soundness(), Soundness::Sound);
//! # Ok::<(), checkers_sat::Error>(())
//! ```
//!
//! - For contests: [`jump_all::longest`] finds the most pieces that a king can take, and
//!   [`reconstruct`] the longest legal game between two snapshots. [`contest`] judges answers.
//! - For draughts players and programmers: [`draughts`] has nine rule sets, captures, forced wins,
//!   the game between two positions, and composed problems.
//! - For teaching: each module exports its [`Formula`], and [`render`] draws answers as text or SVG.
//!
//! Every move that a function of this crate returns has been replayed against the rules.

pub mod contest;
pub mod draughts;
mod error;
mod file;
mod geometry;
pub mod harness;
mod input;
pub mod jump_all;
mod limit;
mod optimise;
pub mod reconstruct;
pub mod render;
mod sat;
mod stats;
mod support;

pub use error::Error;
pub use file::{Charset, Content};
pub use geometry::{Colour, SetupError, Square};
pub use input::InputError;
pub use limit::Limit;
pub use optimise::{Longest, Progress, Standing};
pub use sat::{Clause, Formula, ProofFormat, SolverCommand};
pub use stats::Stats;
pub use support::text::is_unprintable;
use support::{in_order, process, random, text, union_find};

#[cfg(doctest)]
#[doc = include_str!("../docs/guide/library.md")]
struct LibraryGuide;
