//! What the commands share when their input is a draughts position.

mod args;
mod selection;
mod source;

use std::time::Duration;

use serde::Serialize;

pub(super) use self::args::{PositionArgs, Subject, rule_set, sized};
pub(super) use self::selection::Selection;
pub(super) use self::source::Source;
use super::failure::{Failure, Outcome};
use super::io::input::Input;
use super::pipeline::Job;
use crate::draughts::{self, Move, Notation, Options, Position};
use crate::geometry::Square;
use crate::jump_all::Backend;
use crate::{Limit, SolverCommand};

/// How long it may take to find out whether another capture has priority.
pub(super) const PRIORITY_LIMIT: Duration = Duration::from_secs(60);

pub(super) fn options(backend: Backend, solver: Option<&SolverCommand>) -> Options {
    Options { backend, solver: solver.cloned() }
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

/// The capture in a solver's `model`, or the one that the rules demand in its place.
pub(super) fn legal_move_in(
    job: Job,
    position: &Position,
    at_least: usize,
    model: Input,
) -> Outcome<Option<Move>> {
    let found = draughts::read_model(position, Some(at_least), model.model()?);
    let found = found.map_err(|error| Failure::about(&model.name(), error))?;
    let capture = found.and_then(|found| found.capture);
    capture.map_or(Ok(None), |capture| made_legal(job, position, capture, model))
}

/// The `capture` of `model`, or the one that the rules demand in its place.
pub(super) fn made_legal(
    job: Job,
    position: &Position,
    capture: Move,
    model: Input,
) -> Outcome<Option<Move>> {
    let failure = |error| Failure::about(&model.name(), error);
    let written = Notation::new(capture.path().iter().copied());
    let limit = Limit::after(PRIORITY_LIMIT);
    let Err(fault) = draughts::verify(position, &written, &limit).map_err(failure)? else {
        return Ok(Some(capture));
    };
    job.remark(format_args!("note: the model holds {capture}, but {fault}"));
    Ok(draughts::longest(position, &Options::default(), &limit, &|_| ()).map_err(failure)?.capture)
}
