//! The text formats of other solvers: formulas, verdicts and models.

pub(super) mod maxsat_output;
pub(super) mod read;
pub(super) mod solver_output;
mod solver_text;
pub(super) mod write;
mod zeros;
