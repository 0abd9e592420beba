//! Jump-all as a formula.
//!
//! The solver decides. The encoders state the rules, prune by coordinates, add clauses that
//! every winning move satisfies, and break symmetry. They never test degrees or connectivity,
//! and never search.

mod formula;
mod graph;
mod lazy;
mod path;
mod plain;
mod route;
mod solve;
mod walk;

pub use self::formula::Encoding;
pub(super) use self::formula::{decode, formula};
pub(super) use self::solve::winning_moves;
