//! Building formulas and getting them solved. Nothing here knows about checkers.
//!
//! Each folder uses only those before it: [`encode`], [`dimacs`], [`solve`], [`export`].

mod dimacs;
mod encode;
mod export;
mod solve;

pub(crate) use dimacs::maxsat_output::{Optimum, Reply, read_reply};
pub(crate) use dimacs::read::Dimacs;
pub(crate) use dimacs::solver_output::read_verdict;
pub(crate) use encode::cardinality::reaches;
pub(crate) use encode::cnf::{Cnf, MOST_CLAUSES, Term, check_size};
pub(crate) use encode::connectivity::Network;
pub(crate) use encode::model::{Model, Verdict};
pub(crate) use encode::totalizer::{Misses, Totalizer};
pub use export::formula::Formula;
pub use export::listing::Clause;
pub(crate) use export::listing::implication;
pub use export::proof::ProofFormat;
pub use solve::external::SolverCommand;
pub(crate) use solve::maximise::{Goal, maximise};
pub(crate) use solve::session::Session;
