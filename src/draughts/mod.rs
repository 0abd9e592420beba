//! Real draughts under nine rule sets.
//!
//! - One move: [`Position::legal_moves`], [`captures()`], [`longest()`], [`winners()`], [`verify()`],
//!   and [`compose()`] for a record capture.
//! - Whole games: a [`Pdn`] for a file of them, a [`Solver`] for forced wins and sound problems, [`reach()`] for the game between two positions,
//!   [`combinations`] for composed problems, and [`perft()`].
//!
//! ```
//! use checkers_sat::Limit;
//! use checkers_sat::draughts::{self, Brief, Options, Position, Rank, RuleSet};
//!
//! let start = Position::start(RuleSet::English);
//! let moves = start.legal_moves(&Limit::none())?;
//! assert_eq!((moves.len(), start.play(&moves[0])?.pieces().count()), (7, 24));
//!
//! let position = Position::from_fen("W:WK2:B7,8,17,18", RuleSet::International)?;
//! let captures = draughts::captures(&position, &Options::default(), &Limit::none())?;
//! assert_eq!(captures.moves()[0].to_string(), "2x11x22x13x2");
//! assert_eq!((captures.moves().len(), captures.routes()), (1, 2));
//!
//! let brief = Brief::new(RuleSet::English, Rank::King);
//! let record = draughts::compose(&brief, &Limit::none(), &|_| ())?;
//! assert_eq!((record.capture().captured().len(), record.upper_bound()), (9, 9));
//! # Ok::<(), checkers_sat::Error>(())
//! ```

mod captures;
mod compose;
mod engine;
mod game_sat;
mod games;
mod notation;
mod reach;
mod rules;
mod solve;
pub mod stress;

pub use captures::list::{Captures, captures};
pub use captures::longest::longest;
pub use captures::options::Options;
pub use captures::sat::{formula, read_model, weighted_formula};
pub use captures::winners::{Winners, winners};
pub use compose::{
    Brief, Combination, CombinationSpec, Composition, Count, combinations, compose, compose_formula,
};
pub use engine::Counting;
pub use engine::perft::{divide, perft};
pub use games::game::{Element, Game, IllegalMove};
pub use games::repair::{Repair, Repairs};
pub use games::verify::verify;
pub use games::written::{Turn, Written};
pub(crate) use notation::holds_positions;
pub use notation::{
    Census, Collection, Context, Diagram, Entry, GameRecord, GameResult, Notation, Pdn, ReadError,
    Tags,
};
pub use reach::{ReachQuery, Reached, reach, reach_formula, read_reach_model};
pub use rules::fault::{Breach, Fault};
pub use rules::line::Line;
pub use rules::moves::Move;
pub use rules::position::{Piece, Position, Rank};
pub use rules::table::{RuleSet, Rules};
use solve::Rivals;
pub use solve::{
    Activity, Alternative, Author, Choice, Course, Estimate, Finding, Flaw, Inquiry, Judgement,
    Origin, Outlook, Problem, Prospect, Report, Ruling, Solution, Solver, Soundness, Stipulation,
    Stop, Tactic, Tactics, TacticsQuery,
};
pub(crate) use solve::{Attempt, Drill, Failing, Sequel, Verdict};

pub use crate::optimise::Backend;

/// How long it may take to find out whether another capture has priority.
pub(crate) const PRIORITY_LIMIT: std::time::Duration = std::time::Duration::from_secs(60);
