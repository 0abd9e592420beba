//! Gathering the tokens of either reader into games. One game is held at a time.

use std::{iter, mem};

use itertools::Itertools;

use super::context::Context;
use super::cursor::Cursor;
use super::record::{GameRecord, Tag, flattened, place_of};
use super::token::{Damage, Node, Token};

const MOST_TAGS: usize = 1000;
const MOST_NODES: usize = 200_000;
const DEEPEST_VARIATION: usize = 100;

/// The games that the `tokens` make. Each has a tag, a move or a position.
pub(super) fn records<'a>(
    tokens: impl Iterator<Item = Token<'a>>,
    context: Context,
) -> impl Iterator<Item = GameRecord<'a>> {
    let (mut tokens, mut cutter) = (tokens.peekable(), Cutter::default());
    let records = iter::from_fn(move || {
        let finished = tokens.find_map(|token| cutter.take(token)).or_else(|| cutter.finish());
        let mut record = finished
            .or_else(|| Some(mem::take(&mut cutter).record).filter(|it| !it.nodes.is_empty()))?;
        // A comment right behind the result is still this game's.
        let is_behind = |token: &Token| matches!(token, Token::Node(node) if node.is_annotation());
        while record.terminator.is_some()
            && record.nodes.len() < MOST_NODES
            && let Some(Token::Node(node)) = tokens.next_if(is_behind)
        {
            record.nodes.push(node);
        }
        Some(record)
    });
    // So is all that follows the last game.
    #[expect(clippy::result_large_err, reason = "`coalesce` hands both back")]
    let records = records.coalesce(|mut record, rest| {
        if rest.place.is_some() {
            return Err((record, rest));
        }
        record.nodes.extend(rest.nodes);
        Ok(record)
    });
    let records = (1..).zip(records.filter(|record| record.place.is_some()));
    records.map(move |(number, record)| GameRecord { number, context, ..record })
}

#[derive(Default)]
struct Cutter<'a> {
    record: GameRecord<'a>,
    /// Each variation that is open, with its bracket.
    variations: Vec<(Cursor<'a>, Vec<Node<'a>>)>,
    nodes: usize,
    /// So many of the first nodes are a title.
    title: usize,
    /// A tag would now belong to the next game.
    is_past_tags: bool,
    paragraph: usize,
    /// The last move has a `*` right behind it, and only annotations have come since.
    is_starred: bool,
}

impl<'a> Cutter<'a> {
    /// Returns the game that `token` ends, if it ends one.
    fn take(&mut self, token: Token<'a>) -> Option<GameRecord<'a>> {
        match token {
            Token::Tag(name, value) => {
                return self.tag(Tag { name, value, paragraph: self.paragraph });
            }
            Token::Fen(fen, title) => return self.bare_fen(fen, title),
            Token::Result(result) if self.variations.is_empty() => {
                self.record.terminator = Some(result);
                return self.finish();
            }
            Token::Result(result) => self.push(Node::Comment(result.rest())),
            // The star has ended a game if the count of moves starts again.
            Token::Node(node @ Node::Number(1, false)) if self.is_starred => {
                let finished = self.finish();
                self.push(node);
                return finished;
            }
            Token::Node(node) => self.push(node),
            Token::Open(_) if self.variations.len() == DEEPEST_VARIATION => {
                self.record.refusal = Some("variations are nested too deep: the limit is 100");
            }
            Token::Open(bracket) => self.variations.push((bracket, Vec::new())),
            Token::Close(bracket) => {
                let stray =
                    Node::Unreadable(Damage::stated(bracket, "this bracket closes no variation"));
                let closed = self.variations.pop().map(|(_, nodes)| Node::Variation(nodes));
                self.push(closed.unwrap_or(stray));
            }
            Token::Star => {
                self.push(Node::Mark("*"));
                self.is_starred = self.variations.is_empty();
            }
            Token::BlankLine => self.paragraph += 1,
        }
        None
    }

    fn tag(&mut self, tag: Tag<'a>) -> Option<GameRecord<'a>> {
        let finished = match self.record.find(tag.name) {
            _ if self.is_past_tags || !self.variations.is_empty() => self.finish(),
            // Games need no moves between them, so a tag that comes again also starts a new one,
            // with the tags that follow the last blank line.
            Some(earlier) => {
                let is_old =
                    |it: &Tag| it.paragraph < tag.paragraph || earlier.paragraph == tag.paragraph;
                let kept = self.record.tags.split_off(self.record.tags.partition_point(is_old));
                let finished = self.finish();
                for tag in kept {
                    self.add(tag);
                }
                finished
            }
            None => None,
        };
        self.add(tag);
        finished
    }

    fn add(&mut self, tag: Tag<'a>) {
        self.record.place.get_or_insert(place_of(tag.value));
        if self.record.tags.len() < MOST_TAGS {
            self.record.tags.push(tag);
        } else {
            self.record.refusal = Some("the game has too many tags: the limit is 1,000");
        }
    }

    /// A `GameType` tag holds for a whole list of FENs under it.
    fn bare_fen(&mut self, fen: Cursor<'a>, title: String) -> Option<GameRecord<'a>> {
        // Unreadable text above it may have been another FEN, so it must not pass for a title.
        self.record.place = self.record.place.or_else(|| {
            self.record.nodes.iter().find_map(|node| match node {
                Node::Unreadable(damage) => Some(damage.place),
                _ => None,
            })
        });
        let is_new = self.is_past_tags || self.record.find("FEN").is_some();
        let game_type = self.record.find("GameType").filter(|_| is_new && !self.record.has_moves());
        let finished = is_new.then(|| self.finish()).flatten();
        let fen = Tag { name: "FEN", value: Ok(fen), paragraph: self.paragraph };
        game_type.into_iter().chain([fen]).for_each(|tag| self.add(tag));
        self.record.title = title;
        finished
    }

    fn push(&mut self, node: Node<'a>) {
        match node {
            Node::Move(place) => drop(self.record.place.get_or_insert(place)),
            Node::Setup(fen) => drop(self.record.place.get_or_insert(place_of(fen))),
            _ => {}
        }
        self.is_starred &= node.is_annotation();
        self.is_past_tags |= !node.is_annotation() && !matches!(node, Node::Number(..) | Node::Gap);
        self.nodes += 1;
        if self.nodes <= MOST_NODES {
            self.variations.last_mut().map_or(&mut self.record.nodes, |it| &mut it.1).push(node);
        } else {
            let limit = "the game is too long: the limit is 200,000 moves, numbers and comments";
            self.record.refusal = Some(limit);
        }
    }

    fn finish(&mut self) -> Option<GameRecord<'a>> {
        while let Some((bracket, nodes)) = self.variations.pop() {
            self.push(Node::Unreadable(Damage::stated(bracket, "this variation is never closed")));
            self.push(Node::Variation(nodes));
        }
        (self.is_past_tags, self.is_starred) = (false, false);
        if self.record.place.is_none() {
            self.keep_as_title();
            return None;
        }
        (self.nodes, self.title) = (0, 0);
        Some(mem::take(&mut self.record))
    }

    /// Words alone are no game, so they go with the next.
    fn keep_as_title(&mut self) {
        let nodes = self.record.nodes.split_off(self.title);
        self.record.nodes.extend(flattened(&nodes).filter_map(|node| match node {
            Node::Unreadable(damage) => Some(Node::Word(damage.place)),
            _ => Some(node.clone()).filter(Node::is_annotation),
        }));
        (self.title, self.record.terminator) = (self.record.nodes.len(), None);
    }
}
