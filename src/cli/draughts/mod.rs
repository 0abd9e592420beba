//! What the commands share when their input is a draughts position.

mod args;
mod selection;
mod source;

use checkers_sat::draughts::{Backend, Move, Options, Position};
use checkers_sat::{SolverCommand, Square};
use serde::Serialize;

pub(super) use self::args::{PositionArgs, Subject, rule_set, sized};
pub(super) use self::selection::Selection;
pub(super) use self::source::Source;
use super::pipeline::Job;

pub(super) fn options(backend: Backend, solver: Option<&SolverCommand>) -> Options {
    let mut options = Options::default();
    (options.backend, options.solver) = (backend, solver.cloned());
    options
}

/// The fields that say what a JSON object is about.
#[derive(Serialize)]
pub(super) struct JsonPosition {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    rules: &'static str,
    size: usize,
    fen: String,
}

impl JsonPosition {
    pub fn of(job: Job, position: &Position) -> Self {
        Self { line: job.part.map(|part| part.line), ..Self::alone(position) }
    }

    /// For an object whose `line` is one of play.
    pub fn alone(position: &Position) -> Self {
        let rules = position.rules();
        Self {
            line: None,
            rules: rules.set().name(),
            size: rules.size(),
            fen: position.to_string(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct JsonMove {
    text: String,
    path: Vec<String>,
    captured: Vec<String>,
    crowned: bool,
}

impl JsonMove {
    pub fn of(capture: &Move) -> Self {
        let [path, captured] = names(capture);
        Self { text: capture.to_string(), path, captured, crowned: capture.crowns() }
    }
}

/// The names of a move's squares, and of its victims.
pub(super) fn names(capture: &Move) -> [Vec<String>; 2] {
    let name = |&square: &Square| capture.rules().name(square);
    [capture.path(), capture.captured()].map(|squares| squares.iter().map(name).collect())
}
