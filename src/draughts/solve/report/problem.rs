//! A problem as it is set: a diagram, and what its author says of it.

use crate::draughts::{Game, GameResult, Line, Position, Rank, Stipulation};
use crate::error::{Error, Result};
use crate::geometry::Colour;

/// A position with its author's claim and solution. Start from [`Problem::new`], and set what you know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The author's moves from the diagram, which may be none.
    pub solution: Line,
    /// The result that is claimed. Moves with no result claim a win: for the side that they win for,
    /// or else for the side to move.
    pub result: Option<GameResult>,
    /// The length or the gain that the author claims for the side to move.
    pub task: Stipulation,
    /// What is wrong with the solution as it is written, in any of its variations.
    pub flaw: Option<Flaw>,
}

/// Why a written solution breaks off, with the place in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// A move is illegal.
    Illegal(String),
    /// Some text cannot be read.
    Unreadable(String),
}

impl Problem {
    /// A diagram alone.
    pub fn new(position: Position) -> Self {
        Self {
            solution: Line::at(position),
            result: None,
            task: Stipulation::default(),
            flaw: None,
        }
    }

    /// The problem that a game sets: its first position, with its main line as the solution. The task
    /// is that of an `Exercise` tag, such as `White to play and gain 1 in 2`.
    pub fn of(game: &Game) -> Self {
        let illegal = game.main_illegal().or(game.illegal.first());
        let illegal = illegal.map(|it| Flaw::Illegal(format!("line {}, {it}", it.written.line)));
        let unreadable =
            game.error.as_ref().and_then(|it| it.to_string().lines().next().map(str::to_owned));
        Self {
            solution: game.main.clone().without_setups(),
            result: game.result,
            task: game.tags.get("Exercise").and_then(Stipulation::read).unwrap_or_default(),
            flaw: illegal.or(unreadable.map(Flaw::Unreadable)),
        }
    }

    /// A gain counts as a win of the side to move here.
    pub(super) fn claim(&self) -> Option<GameResult> {
        let (start, end) = (self.solution.start(), self.solution.end());
        if self.task != Stipulation::default() {
            return Some(GameResult::Win(start.turn()));
        }
        let is_written = !self.solution.moves.is_empty() || self.flaw.is_some();
        let winner = if end.is_over() { !end.turn() } else { start.turn() };
        self.result.or(is_written.then_some(GameResult::Win(winner)))
    }

    /// Refuses a diagram that has been miscopied, as its verdict would be on another problem.
    pub(in crate::draughts::solve) fn check(&self) -> Result<()> {
        let position = self.solution.start();
        let rules = position.rules();
        let empty =
            Colour::BOTH.into_iter().filter(|&side| position.squares_of(side).next().is_none());
        let mut men = position.pieces().filter(|(_, piece)| piece.rank == Rank::Man);
        let cause = match men.find(|&(square, piece)| rules.crowns(piece.colour, square)) {
            Some((square, piece)) => {
                let (side, name) = (piece.colour, rules.name(square));
                format!("the {side} man on {name} stands on its crowning row: write K{name}")
            }
            None => match empty.collect::<Vec<_>>()[..] {
                [_, _] => "the board has no pieces".to_owned(),
                [side] if self.claim().is_some() => format!("{side} has no pieces"),
                _ => return Ok(()),
            },
        };
        Err(Error::Usage(cause))
    }
}

impl Stipulation {
    /// Reads a task as [`Report::task`](super::Report::task) words it: `White to play and gain 1 in 2`.
    fn read(task: &str) -> Option<Self> {
        let aim = task.split(';').next()?.split_once(" to play and ")?.1;
        let (aim, within) = aim.rsplit_once(" in ")?;
        let gain = match aim.strip_prefix("gain ") {
            Some(rest) => Some(rest.split(' ').next()?.parse().ok()?),
            None if aim == "win" => None,
            None => return None,
        };
        Some(Self { within: Some(within.trim().parse().ok()?), gain })
    }
}
