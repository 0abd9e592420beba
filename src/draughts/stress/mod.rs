//! Testing someone's move generator: a FEN in, the legal moves out.

mod lessons;
mod positions;

use std::collections::BTreeSet;
use std::ffi::OsString;

use itertools::Itertools;

use self::positions::{positions, smaller};
use super::games::verify::readings;
use super::{Move, Notation, Position, Rules};
use crate::Limit;
use crate::error::Result;
use crate::harness::{self, Case, Program, Ruling, Shrinker, Task};
pub use crate::harness::{Error, Flaw};
use crate::text::quoted;

/// How to [`run`]. The task is to list the moves under these rules.
pub type Options = harness::Options<Rules>;
/// What [`run`] has found.
pub type Report = harness::Report<Position, ()>;

impl Task for Rules {}

/// A position, with its legal moves.
struct Exercise {
    position: Position,
    legal: Vec<Move>,
}

impl Exercise {
    fn new(position: Position) -> Option<Self> {
        Some(Self { legal: position.legal_moves(&Limit::none()).ok()?, position })
    }

    /// The legal moves that a line could stand for, or why there is none.
    fn read(&self, line: &str) -> Result<Vec<Move>, String> {
        let position = &self.position;
        let written = Notation::parse_all(line, position.rules());
        let written = written.map_err(|error| error.message().to_owned())?;
        let verdict =
            readings(position, &written[0], &Limit::none()).map_err(|it| it.to_string())?;
        verdict.map_err(|breach| position.fault(breach).to_string())
    }
}

impl Case for Exercise {
    type Merit = ();
    type Board = Position;

    fn board(&self) -> &Position {
        &self.position
    }

    fn expected(&self) -> String {
        self.legal.iter().join("\n")
    }

    fn input(&self) -> String {
        format!("{}\n", self.position)
    }

    /// A generator may print every route, and a few pieces can have thousands.
    fn longest_answer(&self) -> usize {
        1 << 20
    }

    /// An outcome may be given several times. A short form that fits several counts for one.
    fn judge(&self, output: &str) -> Result<Ruling<()>> {
        let (mut extra, mut given, mut read) = (Vec::new(), BTreeSet::new(), Vec::new());
        for line in output.lines().map(str::trim).filter(|line| !line.is_empty()) {
            match self.read(line) {
                Ok(moves) => read.push(moves),
                Err(reason) => extra.push(format!("{}: {reason}", quoted(line))),
            }
        }
        for moves in read.iter().sorted_by_key(|moves| moves.len()) {
            given.extend(moves.iter().map(Move::outcome).find(|outcome| !given.contains(outcome)));
        }
        let missing = self.legal.iter().filter(|it| !given.contains(&it.outcome()));
        let missing = missing.map(|legal| match legal.captured() {
            [] => format!("{legal}: there is no capture, and the way is free"),
            victims => {
                let victims = self.position.rules().listed(victims);
                format!("{legal}: it takes {victims}, and no capture outranks it")
            }
        });
        let mut findings = vec![("missing", { missing }.join("\n")), ("extra", extra.join("\n"))];
        findings.retain(|(_, lines)| !lines.is_empty());
        Ok(if findings.is_empty() { Ruling::right(()) } else { Ruling::wrong(findings) })
    }
}

/// Runs `command`, a program and its arguments, on one position after another until it fails, and
/// then shrinks that position.
///
/// # Errors
/// If the program cannot be started.
pub fn run(
    command: &[OsString],
    options: &Options,
    limit: &Limit,
    on_progress: &dyn Fn(&Report),
) -> Result<Report, Error> {
    let program = Program::new(command, options, limit)?;
    let exercises = positions(options.task, options.seed).filter_map(Exercise::new);
    let smaller =
        |failed: &Exercise| smaller(&failed.position).into_iter().filter_map(Exercise::new);
    let shrink = |shrinker: &mut Shrinker<_>| shrinker.greedily(smaller);
    harness::search(program, exercises.take(options.runs), shrink, |_, ()| Ok(()), on_progress)
}
