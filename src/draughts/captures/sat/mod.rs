//! Captures as formulas.
//!
//! The solver decides. The encoder states the rules, prunes by coordinates, and adds clauses that
//! every capture satisfies. It never searches the board.

mod board_terms;
mod capture;
mod decide;
mod export;
mod leg;
mod opening;
mod region_balance;
mod trail;

pub(in crate::draughts) use capture::Capture;
pub(in crate::draughts) use decide::Decider;
pub(in crate::draughts) use export::describe;
pub use export::{formula, read_model, weighted_formula};
