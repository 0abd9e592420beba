//! What every object shares that `--json` prints. Fields may be added; none may change within a version.

use checkers_sat::draughts::{Move, Position};
use checkers_sat::{Square, is_unprintable};
use serde::Serialize;
use serde_json::{Value, json};

use super::input::Input;

/// The fields of one object, and then those of another.
#[derive(Serialize)]
struct Both<A, B> {
    #[serde(flatten)]
    first: A,
    #[serde(flatten)]
    second: B,
}

pub(crate) fn both(first: impl Serialize, second: impl Serialize) -> impl Serialize {
    Both { first, second }
}

/// Leaves out the fields that are null.
pub(crate) fn present(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|it| it.retain(|_, value| !value.is_null()));
    object
}

pub(crate) fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

/// The names of a move's squares, and of its victims.
pub(crate) fn names_in(played: &Move) -> [Vec<String>; 2] {
    let name = |&square: &Square| played.rules().name(square);
    [played.path(), played.captured()].map(|squares| squares.iter().map(name).collect())
}

pub(crate) fn of_move(played: &Move) -> Value {
    let [path, captured] = names_in(played);
    json!({"text": played.to_string(), "path": path, "captured": captured, "crowned": played.crowns()})
}

pub(crate) fn of_position(position: &Position) -> Value {
    let rules = position.rules();
    json!({"rules": rules.set().name(), "size": rules.size(), "fen": position.to_string()})
}

/// The line for `input`: `version`, `file`, and then the fields of `body`.
pub(crate) fn line(version: u32, input: Input, body: impl Serialize) -> String {
    one_line(both(json!({"version": version, "file": input.path.to_string_lossy()}), body))
}

/// The line for an `object` that is about no file.
pub(crate) fn one_line(object: impl Serialize) -> String {
    let json = serde_json::to_string(&object).expect("strings and numbers always serialise");
    // JSON allows some characters unescaped that a terminal or a line reader would act on.
    let mut line = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        if is_unprintable(c) {
            line.extend(format!("\\u{:04x}", u32::from(c)).chars());
        } else {
            line.push(c);
        }
    }
    line + "\n"
}
