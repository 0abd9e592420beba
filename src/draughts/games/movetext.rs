//! A game as a person reads it: moves, marks, comments, variations and faults, each at its place.

use itertools::Itertools;

use super::review::{Slip, Written};
use crate::draughts::notation::Annotation;
use crate::draughts::{Line, Position};

pub(crate) struct Movetext {
    pub start: Position,
    pub elements: Vec<Element>,
}

#[derive(PartialEq)]
pub(crate) enum Element {
    /// A move with its number and its marks, and the position that it leads to unless it is not played.
    Move(String, Option<Position>),
    Setup(Position),
    Comment(String),
    Fault(String),
    /// It branches off after so many of the moves and setups of the line around it.
    Variation(usize, Vec<Element>),
    /// The rest of the line, under a summary of it.
    Fold(String, Vec<Element>),
}

impl From<&Line> for Movetext {
    fn from(line: &Line) -> Self {
        let moves = line.numbered().into_iter().zip(&line.positions[1..]);
        let elements = moves.map(|(name, after)| Element::Move(name, Some(after.clone())));
        Self { start: line.start().clone(), elements: elements.collect() }
    }
}

/// The order of things in one line. A review keeps only this, as few of its callers want the words.
pub(super) struct Outline<'a> {
    pub start: Position,
    pub items: Vec<Item<'a>>,
}

pub(super) enum Item<'a> {
    /// That of this ply.
    Move(usize),
    Setup(Position),
    Annotation(Annotation<'a>),
    Fault(String),
    /// With the ply that it starts from.
    Variation(usize, Box<(Outline<'a>, Line, Vec<Written<'a>>)>),
    /// A variation or a setup behind an illegal move.
    Skipped,
}

impl Item<'_> {
    pub fn illegal(Slip { written, reason, .. }: &Slip) -> Self {
        Self::Fault(format!(
            "line {}: {} is illegal: {reason}",
            written.line_number(),
            written.text()
        ))
    }
}

impl Outline<'_> {
    /// A setup that `opens_game` takes the place of the usual start.
    pub fn set_up(&mut self, position: Position, opens_game: bool) {
        if opens_game && self.start == Position::start(position.rules()) {
            self.start = position;
        } else {
            self.items.push(Item::Setup(position));
        }
    }

    /// `line` is what could be played of the `written` moves.
    pub fn movetext(&self, line: &Line, written: &[Written]) -> Movetext {
        let (mut elements, mut setups) = (Vec::new(), 0);
        for item in &self.items {
            let element = match *item {
                Item::Move(ply) => {
                    let (turn, text) = (written[ply].turn, written[ply].text());
                    let name = match (turn.is_second(), elements.last()) {
                        (false, _) => format!("{}. {text}", turn.number()),
                        (true, Some(Element::Move(..))) => text,
                        (true, _) => format!("{}... {text}", turn.number()),
                    };
                    // The line's next position may be a setup's.
                    let after = line.moves.get(ply).map(|it| line.positions[ply].after(it));
                    Element::Move(name, after)
                }
                Item::Setup(ref position) => {
                    setups += 1;
                    Element::Setup(position.clone())
                }
                Item::Annotation(Annotation::Mark(mark)) => {
                    if let Some(Element::Move(name, _)) = elements.last_mut() {
                        name.push_str(symbol(mark));
                        continue;
                    }
                    Element::Comment(symbol(mark).to_owned())
                }
                Item::Annotation(Annotation::Comment(text)) => {
                    Element::Comment(text.split_whitespace().join(" "))
                }
                Item::Annotation(Annotation::Word(_)) => continue,
                Item::Annotation(Annotation::Doubt(note)) => Element::Fault(note.to_owned()),
                Item::Fault(ref text) => Element::Fault(text.clone()),
                Item::Variation(ply, ref variation) => {
                    let (outline, line, written) = &**variation;
                    Element::Variation(ply + setups, outline.movetext(line, written).elements)
                }
                Item::Skipped => Element::Comment("(left out, behind an illegal move)".to_owned()),
            };
            elements.push(element);
        }
        Movetext { start: self.start.clone(), elements }
    }
}

/// The first six numeric annotation glyphs stand for the usual marks.
fn symbol(mark: &str) -> &str {
    let glyphs = [("$1", "!"), ("$2", "?"), ("$3", "!!"), ("$4", "??"), ("$5", "!?"), ("$6", "?!")];
    glyphs.into_iter().find(|glyph| glyph.0 == mark).map_or(mark, |glyph| glyph.1)
}
