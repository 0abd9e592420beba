//! What every object shares that `--json` prints. Fields may be added; none may change within a version.

use std::borrow::Cow;

use checkers_sat::Square;
use serde::Serialize;

use super::input::Input;
use crate::cli::failure::Status;
use crate::text::is_unprintable;

#[derive(Serialize)]
struct Object<'a, T> {
    version: u32,
    file: Cow<'a, str>,
    #[serde(flatten)]
    body: T,
}

#[derive(Serialize)]
struct NoAnswer<'a> {
    error: &'a str,
    exit_code: u8,
}

/// The capture that `longest` has found.
#[derive(Serialize)]
pub(crate) struct JsonCapture {
    r#move: Vec<String>,
    captured: Vec<String>,
}

impl JsonCapture {
    /// `names` are those of the move's squares and of its victims.
    pub fn of(names: Option<[Vec<String>; 2]>) -> Self {
        let [r#move, captured] = names.unwrap_or_default();
        Self { r#move, captured }
    }
}

pub(crate) fn failure(input: Input, status: Status, error: &str) -> String {
    line(input, NoAnswer { error, exit_code: status.code() })
}

pub(crate) fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

/// The line for `input`: `version`, `file`, and then the fields of `body`.
pub(crate) fn line(input: Input, body: impl Serialize) -> String {
    line_in_version(1, input, body)
}

pub(crate) fn line_in_version(version: u32, input: Input, body: impl Serialize) -> String {
    let object = Object { version, file: input.path.to_string_lossy(), body };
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
