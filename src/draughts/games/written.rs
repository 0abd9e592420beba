//! A move as a game has it, and the legal moves that it may stand for.

use std::fmt;

use itertools::Itertools;

use super::verify::{captures_through, readings};
use crate::Limit;
use crate::draughts::notation::{Cursor, Node, read_in_game};
use crate::draughts::{Breach, Move, Notation, Position, Rules};
use crate::error::Result;
use crate::geometry::Colour;
use crate::text::printable;

/// Whose move it is, and the number that the game gives it. It displays as `move 12 (Black)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The move's number.
    pub number: usize,
    /// Whether it is the second under that number, as after `12...`.
    pub is_second: bool,
    /// The side that makes it.
    pub side: Colour,
}

impl Turn {
    pub(super) fn next(self) -> Self {
        Self {
            number: self.number + usize::from(self.is_second),
            is_second: !self.is_second,
            side: !self.side,
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {} ({})", self.number, self.side)
    }
}

/// A move as a game has it.
#[derive(Clone, Debug)]
pub struct Written {
    /// Its number and its side.
    pub turn: Turn,
    /// Its squares and signs, such as `28x19`.
    pub text: String,
    /// What stands behind it, such as `!?`, `±` or `$14`.
    pub marks: Vec<String>,
    /// Its line in the file.
    pub line: usize,
    /// The legal move that it is, unless it or something before it is illegal or unreadable.
    pub played: Option<Move>,
    /// What it may stand for, or why it names no squares.
    pub(super) forms: Result<Vec<Notation>, String>,
    pub(super) follows_gap: bool,
}

impl Written {
    pub(super) fn read(place: Cursor, rules: Rules, turn: Turn, follows_gap: bool) -> Self {
        let forms = read_in_game(place, rules).map_err(|error| error.message().to_owned());
        let (text, line) = (text_of(place), place.line_number());
        Self { turn, text, marks: Vec::new(), line, played: None, forms, follows_gap }
    }

    /// Whether it is marked as a mistake, or as doubtful.
    pub(in crate::draughts) fn is_queried(&self) -> bool {
        let is_query = |mark: &str| mark.starts_with('?') || ["$2", "$4", "$6"].contains(&mark);
        self.marks.iter().any(|mark| is_query(mark.trim_start_matches('(')))
    }

    /// This move and those of the later `nodes` that each go on from where the last has ended, as one
    /// capture, with the number of those.
    pub(super) fn joined(&self, nodes: &[Node], rules: Rules) -> Option<(Self, usize)> {
        let [first] = self.forms.as_deref().ok()? else { return None };
        let (mut whole, mut further) = (first.clone(), Vec::new());
        let is_passed =
            |node: &&Node| node.is_annotation() || matches!(node, Node::Number(..) | Node::Gap);
        // No capture takes more pieces than the board has squares.
        for node in nodes.iter().filter(|node| !is_passed(node)).take(rules.square_count()) {
            let &Node::Move(place) = node else { break };
            match read_in_game(place, rules).as_deref() {
                Ok([next]) if next.squares.first() == whole.squares.last() => {
                    whole.squares.extend(&next.squares[1..]);
                    whole.claims_capture &= next.claims_capture;
                }
                _ => break,
            }
            further.push(text_of(place));
        }
        let text = || format!("{} {}", self.text, further.join(" "));
        (!further.is_empty())
            .then(|| (Self { text: text(), forms: Ok(vec![whole]), ..self.clone() }, further.len()))
    }

    /// The legal moves that it fits in `position`, of which there is one at least, or else why not.
    pub(super) fn readings(
        &self,
        position: &Position,
        limit: &Limit,
    ) -> Result<Result<Vec<Move>, String>> {
        let forms = match &self.forms {
            Ok(forms) => forms,
            Err(reason) => return Ok(Err(reason.clone())),
        };
        let (mut moves, mut breaches) = (Vec::new(), Vec::new());
        let is_own = |form: &&Notation| position.mover(form.squares[0]).is_some();
        for Notation { squares, .. } in forms.iter().filter(|form| forms.len() == 1 || is_own(form))
        {
            // Some files write a quiet move with an `x`.
            match readings(position, &Notation::new(squares.iter().copied()), limit)? {
                Ok(legal) => moves.extend(legal),
                Err(breach) => {
                    if squares.len() > 2 {
                        moves.extend(captures_through(position, squares, limit)?);
                    }
                    breaches.push(breach);
                }
            }
        }
        if !moves.is_empty() {
            return Ok(Ok(moves));
        }
        let (turn, owner) = (position.turn(), position.piece(forms[0].squares[0]));
        let is_skipped = forms.len() == 1 && owner.is_some_and(|piece| piece.colour != turn);
        let compulsory = breaches.iter().find(|breach| matches!(breach, Breach::MustCapture(_)));
        Ok(Err(match compulsory.or(breaches.iter().exactly_one().ok()) {
            _ if self.follows_gap && is_skipped => format!("{turn}'s move before it is left out"),
            Some(breach) => position.fault(breach.clone()).to_string(),
            None => format!("{turn} is to move, and has no such move from that file"),
        }))
    }
}

fn text_of(place: Cursor) -> String {
    printable(&place.rest().replace(char::is_whitespace, ""))
}
