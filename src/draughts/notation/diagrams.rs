//! Cutting a game at its setups, so that each diagram has its own moves and no others.

use std::mem;

use super::record::{GameRecord, Tag, Value, place_of};
use super::token::Node;

/// A FEN with the moves that follow it in its line, up to the next setup.
struct Part<'a> {
    /// There is none for the moves before the first setup.
    fen: Option<Value<'a>>,
    nodes: Vec<Node<'a>>,
}

impl<'a> GameRecord<'a> {
    /// A game for each of its FENs. All have its tags, and the last of the main line its terminator.
    pub(super) fn into_diagrams(mut self) -> impl Iterator<Item = (Value<'a>, Self)> {
        let tag = self.find("FEN").map(|tag| tag.value);
        let mut parts = vec![Part { fen: tag, nodes: Vec::new() }];
        let last = cut(mem::take(&mut self.nodes), 0, &mut parts);
        if tag.is_none() && parts.len() > 1 && parts[0].nodes.iter().all(Node::is_annotation) {
            let opening_words = mem::take(&mut parts[0].nodes);
            parts[1].nodes.splice(0..0, opening_words);
        }
        parts.into_iter().enumerate().filter_map(move |(index, Part { fen, nodes })| {
            let mut record = Self { nodes, ..self.clone() };
            record.terminator = record.terminator.filter(|_| index == last);
            if index > 0 {
                record.tags.retain(|tag| !tag.name.eq_ignore_ascii_case("FEN"));
                record.tags.push(Tag { name: "FEN", value: fen?, paragraph: 0 });
                record.place = Some(place_of(fen?));
            }
            Some((fen?, record))
        })
    }
}

/// Adds a line's `nodes` to the `current` part, and starts another at each setup. Returns the part
/// in which the line ends.
fn cut<'a>(nodes: Vec<Node<'a>>, mut current: usize, parts: &mut Vec<Part<'a>>) -> usize {
    for node in nodes {
        match node {
            Node::Setup(fen) => {
                // Text that only may have been a setup may as well have been more moves.
                parts[current].nodes.extend(fen.err().map(Node::Unreadable));
                current = parts.len();
                parts.push(Part { fen: Some(fen), nodes: Vec::new() });
            }
            Node::Variation(inner) => {
                let start = parts[current].nodes.len();
                cut(inner, current, parts);
                let before_any_setup = parts[current].nodes.split_off(start);
                parts[current].nodes.push(Node::Variation(before_any_setup));
            }
            other => parts[current].nodes.push(other),
        }
    }
    current
}
