//! A board's answer and its reasons, as JSON.

use checkers_sat::jump_all::{Reason, Solution};
use serde::Serialize;

use crate::cli::io::json;

#[derive(Serialize)]
pub(super) struct Json {
    location: String,
    count: usize,
    moves: Vec<Vec<String>>,
    reasons: Vec<JsonReason>,
}

#[derive(Serialize)]
struct JsonReason {
    kind: &'static str,
    kings: Vec<String>,
    squares: Vec<String>,
    text: String,
}

impl Json {
    pub fn of(solution: &Solution, reasons: &[Reason]) -> Self {
        let entry = |reason: &Reason| JsonReason {
            kind: reason.obstacle.name(),
            kings: json::names(&reason.kings),
            squares: json::names(&reason.squares),
            text: reason.to_string(),
        };
        Self {
            location: solution.location().to_string(),
            count: solution.moves().len(),
            moves: solution.moves().iter().map(|chain| json::names(chain.path())).collect(),
            reasons: reasons.iter().map(entry).collect(),
        }
    }
}
