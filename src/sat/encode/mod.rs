//! Writing clauses: the store, cardinality and connectivity constraints, and their models.

pub(super) mod cardinality;
pub(super) mod cnf;
pub(super) mod connectivity;
mod intake;
pub(super) mod model;
pub(super) mod notes;
pub(super) mod totalizer;
