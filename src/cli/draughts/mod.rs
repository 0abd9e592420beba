//! What the commands share when their input is a draughts position.

mod args;
mod selection;
mod source;

use checkers_sat::SolverCommand;
use checkers_sat::draughts::{Backend, Options};

pub(super) use self::args::{PositionArgs, Subject, rule_set, sized};
pub(super) use self::selection::Selection;
pub(super) use self::source::Source;

pub(super) fn options(backend: Backend, solver: Option<&SolverCommand>) -> Options {
    let mut options = Options::default();
    (options.backend, options.solver) = (backend, solver.cloned());
    options
}
