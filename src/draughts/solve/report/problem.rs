//! A problem as it is set: a diagram, and what its author says of it.

use crate::draughts::{Element, Game, GameResult, Line, Position, Rank, RuleSet, Stipulation};
use crate::error::{Error, Result};
use crate::geometry::Colour;

/// How a task says that its gain counts kings.
pub(super) const KING_COUNTS: &str = " (a king counts 3)";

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
    /// The solution with its marks and variations.
    movetext: Vec<Element>,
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
            movetext: Vec::new(),
        }
    }

    /// The problem that a game sets: its first position, with the moves up to the next setup as the
    /// solution. The task is that of an `Exercise` tag, such as `White to play and gain 1 in 2`.
    pub fn of(game: &Game) -> Self {
        let movetext = before_any_setup(&game.movetext);
        let illegal = game.main_illegal().into_iter().chain(&game.illegal).find(|illegal| {
            any(&movetext, &|element| {
                matches!(element, Element::Move(it) if it.played.is_none()
                    && (it.line, it.turn) == (illegal.written.line, illegal.written.turn))
            })
        });
        let illegal = illegal.map(|it| Flaw::Illegal(format!("line {}, {it}", it.written.line)));
        let is_faulty = any(&movetext, &|element| matches!(element, Element::Fault(_)));
        let unreadable = game.error.as_ref().filter(|_| is_faulty).map(ToString::to_string);
        let unreadable = unreadable.and_then(|it| it.lines().next().map(str::to_owned));
        let mut solution = Line::at(game.start.clone());
        for element in &movetext {
            if let Element::Move(written) = element {
                written.played.iter().for_each(|played| solution.push(played.clone()));
            }
        }
        Self {
            solution,
            result: game.result,
            task: game.tags.get("Exercise").and_then(Stipulation::read).unwrap_or_default(),
            flaw: illegal.or(unreadable.map(Flaw::Unreadable)),
            movetext,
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

    /// The claim if the result is written with White's score first, as some programs for English
    /// draughts and pool do.
    pub(super) fn reversed_claim(&self) -> Option<GameResult> {
        let set = self.solution.start().rules().set();
        let is_in_doubt = matches!(set, RuleSet::English | RuleSet::Pool)
            && self.task == Stipulation::default()
            && !self.solution.moves.is_empty();
        match self.result {
            Some(GameResult::Win(winner)) if is_in_doubt => Some(GameResult::Win(!winner)),
            _ => None,
        }
    }

    /// The lines in which the author says that `side` gets its result: the main one, and then each
    /// variation against another defence. A try of that side is no part of them.
    pub(super) fn lines(&self, side: Colour) -> Vec<Line> {
        let mut lines = Vec::new();
        follow(&self.movetext, Line::at(self.solution.start().clone()), side, &mut lines);
        // The caller may have set a solution that no movetext has.
        if self.movetext.is_empty() || !self.solution.moves.starts_with(&lines[0].moves) {
            return vec![self.solution.clone()];
        }
        lines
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

/// Adds the `line` as the `movetext` goes on with it, and then its variations.
fn follow(movetext: &[Element], mut line: Line, side: Colour, lines: &mut Vec<Line>) {
    let (place, mut last_defence) = (lines.len(), None);
    lines.push(line.clone());
    for element in movetext {
        match element {
            Element::Move(written) => {
                let is_defence = line.end().turn() != side;
                let played =
                    written.played.as_ref().filter(|_| is_defence || !written.is_queried());
                let Some(played) = played else { break };
                last_defence = is_defence.then_some(line.moves.len());
                line.push(played.clone());
            }
            Element::Variation(inner) => {
                let is_first = line.moves.len() == lines[place].moves.len();
                let opening = (is_first && line.end().turn() != side).then_some(line.moves.len());
                if let Some(ply) = last_defence.or(opening) {
                    follow(inner, line.up_to(ply), side, lines);
                }
            }
            _ => {}
        }
    }
    lines[place] = line;
}

fn before_any_setup(movetext: &[Element]) -> Vec<Element> {
    let own = movetext.iter().take_while(|element| !matches!(element, Element::Setup(_)));
    let cut = own.map(|element| match element {
        Element::Variation(inner) => Element::Variation(before_any_setup(inner)),
        other => other.clone(),
    });
    cut.collect()
}

/// Whether some element is wanted, in a variation or not.
fn any(movetext: &[Element], is_wanted: &impl Fn(&Element) -> bool) -> bool {
    movetext.iter().any(|element| match element {
        Element::Variation(inner) => any(inner, is_wanted),
        other => is_wanted(other),
    })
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
        let counts_kings = aim.contains(KING_COUNTS);
        Some(Self { within: Some(within.trim().parse().ok()?), gain, counts_kings })
    }
}
