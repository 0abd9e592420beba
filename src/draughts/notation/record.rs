//! A game as it is written, and the position that it starts from.

use itertools::Itertools;

use super::context::{Context, ReadError};
use super::cursor::Cursor;
use super::fen::read_fen;
use super::game_type::{settle_rules, stated_first};
use super::moves::read_in_game;
use super::tags::Tags;
use super::token::{Damage, Node};
use crate::draughts::{Position, RuleSet, Rules};
use crate::geometry::{Colour, Square};
use crate::input::InputError;

/// A stretch of text, or why it cannot be read.
pub(super) type Value<'a> = Result<Cursor<'a>, Damage<'a>>;

#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub value: Value<'a>,
    /// How many blank lines have come before it.
    pub paragraph: usize,
}

/// One game of a [`Pdn`](super::Pdn), as it is written. [`replay`](Self::replay) reads its moves.
#[derive(Clone, Default)]
pub struct GameRecord<'a> {
    pub(super) number: usize,
    pub(super) context: Context,
    /// Where it begins. Words alone have no such place, and are no game.
    pub(in crate::draughts) place: Option<Cursor<'a>>,
    pub(super) tags: Vec<Tag<'a>>,
    /// The comment of a FEN that stands in no tag. It may be empty.
    pub(super) title: String,
    pub(in crate::draughts) nodes: Vec<Node<'a>>,
    /// The `*` or the result behind the moves.
    pub(in crate::draughts) terminator: Option<Cursor<'a>>,
    /// The limit that it is past.
    pub(super) refusal: Option<&'static str>,
}

impl<'a> GameRecord<'a> {
    /// Its place among the file's games, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The line that it begins on, from 1.
    pub fn line(&self) -> usize {
        self.place.map_or(1, Cursor::line_number)
    }

    /// Its tags. The comment of a bare FEN is its `Event`, unless it has one.
    pub fn tags(&self) -> Tags {
        let text = |tag: &Tag| {
            let value = tag.value.ok()?.rest().split_whitespace().join(" ");
            let value = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).join("\\");
            Some((tag.name.to_owned(), value))
        };
        let is_titled = !self.title.is_empty() && self.find("Event").is_none();
        let title = is_titled.then(|| ("Event".to_owned(), self.title.clone()));
        Tags(title.into_iter().chain(self.tags.iter().filter_map(text)).collect())
    }

    /// Whether it starts from a position of its own.
    pub(in crate::draughts) fn is_set_up(&self) -> bool {
        self.find("FEN").is_some() || matches!(self.steps().next(), Some(Node::Setup(_)))
    }

    /// Whether it has a move, or a word that may be one.
    pub fn has_moves(&self) -> bool {
        flattened(&self.nodes).any(|node| matches!(node, Node::Move(_) | Node::Unreadable(_)))
    }

    /// The main line without its annotations.
    fn steps(&self) -> impl Iterator<Item = &Node<'a>> {
        self.nodes.iter().filter(|node| !node.is_annotation())
    }

    pub(super) fn find(&self, name: &str) -> Option<Tag<'a>> {
        self.tags.iter().copied().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn variant(&self) -> Option<Cursor<'a>> {
        self.find("Variant")?.value.ok().filter(|name| !["", "?"].contains(&name.rest().trim()))
    }

    pub(super) fn game_type(&self) -> Option<Value<'a>> {
        let value = self.find("GameType")?.value;
        Some(value).filter(|value| !value.is_ok_and(|mut text| text.peek().is_none()))
    }

    /// The `FEN` tag, and then each position that is set up among the moves.
    pub(super) fn fens(&self) -> impl Iterator<Item = Value<'a>> {
        let setups = flattened(&self.nodes).filter_map(|node| match node {
            Node::Setup(fen) => Some(*fen),
            _ => None,
        });
        self.find("FEN").map(|tag| tag.value).into_iter().chain(setups)
    }

    /// The same game under other rules, whatever its tags say.
    pub(super) fn under(mut self, set: RuleSet) -> Self {
        self.tags.retain(|tag| !tag.name.eq_ignore_ascii_case("GameType"));
        Self { context: Context { rule_set: Some(set), ..self.context }, ..self }
    }

    /// One of its [FENs](Self::fens), under its rules.
    pub(in crate::draughts) fn position(&self, fen: Value) -> Result<Position, ReadError> {
        self.position_if(fen, self.context.turn)
    }

    fn position_if(&self, fen: Value, unknown_turn: Option<Colour>) -> Result<Position, ReadError> {
        let fen = fen.map_err(Damage::error)?;
        read_fen(fen, self.rules(fen)?, unknown_turn)
    }

    fn rules(&self, place: Cursor) -> Result<Rules, ReadError> {
        if let Some(limit) = self.refusal {
            return Err(self.place.unwrap_or(place).error(limit).into());
        }
        let game_type = self.game_type().transpose().map_err(Damage::error)?;
        let mut rules = settle_rules(place, game_type, self.variant(), &self.context)?;
        // PlayStrategy has one board for all its 8×8 games: a1 is dark, and White is the first player.
        let lettered = self.first_lettered_square().filter(|_| rules.size() == 8);
        let is_from_site = game_type.is_none()
            && (self.find("P1").is_some() || self.variant().is_some() && lettered.is_some());
        let a1 = Square::new(0, 0);
        rules.has_mirrored_letters = self.context.has_mirrored_letters
            || (is_from_site || !self.is_set_up())
                && !rules.is_in_play(a1)
                && lettered.is_some_and(|square| square.shade() == a1.shade());
        Ok(if is_from_site && self.is_set_up() { rules.begun_by(Colour::White) } else { rules })
    }

    fn first_move(&self) -> Option<Cursor<'a>> {
        self.steps().find_map(|node| match *node {
            Node::Move(place) => Some(place),
            _ => None,
        })
    }

    /// In the FEN, or else in the first move.
    fn first_lettered_square(&self) -> Option<Square> {
        let text = self
            .fens()
            .next()
            .filter(|_| self.is_set_up())
            .and_then(Result::ok)
            .or_else(|| self.first_move())?
            .rest();
        let is_name = |pair: &[u8]| matches!(pair, [b'a'..=b'h', b'1'..=b'8']);
        let at = text.as_bytes().windows(2).position(is_name)?;
        Square::from_name(&text[at..at + 2])
    }

    /// The side whose piece the first move moves in `start`.
    fn first_mover(&self, start: &Position) -> Option<Colour> {
        let forms = read_in_game(self.first_move()?, start.rules()).ok()?;
        let owners = forms.iter().filter_map(|form| {
            let [from, to] = [form.squares[0], form.squares[1]];
            start
                .piece(from)
                .filter(|_| forms.len() == 1 || from.direction_to(to).is_some())
                .map(|piece| (from.row().abs_diff(to.row()), piece.colour))
        });
        Some(owners.min_by_key(|owner| owner.0)?.1)
    }

    /// The side that opens the game although the rules name the other. Sites that write English
    /// draughts in letters let White begin, and a `GameType` tag may name the wrong side. Any other
    /// first move by the wrong side is illegal.
    pub(in crate::draughts) fn other_opener(&self, start: &Position) -> Option<Colour> {
        let mut before = self.steps().take_while(|node| !matches!(node, Node::Move(_)));
        if self.is_set_up() || before.any(|node| matches!(node, Node::Gap | Node::Number(_, true)))
        {
            return None;
        }
        let side = self.first_mover(start)?;
        let is_meant = match self.game_type().and_then(Result::ok).and_then(stated_first) {
            Some(_) => side == Rules::from(start.rules().set()).first_to_move(),
            None => {
                side == Colour::White && self.first_move()?.rest().starts_with(char::is_alphabetic)
            }
        };
        (is_meant && side != start.turn()).then_some(side)
    }

    /// The `FEN` tag's position, or that of a setup before the moves, or else the usual one. Where a
    /// FEN has `?` for the side to move, the first move tells.
    pub(in crate::draughts) fn start(&self) -> Result<Position, ReadError> {
        let Some(fen) = self.fens().next().filter(|_| self.is_set_up()) else {
            let place = self.place.ok_or_else(|| InputError::new("there is no game"))?;
            return self.rules(place).map(Position::start);
        };
        let mover = || self.first_mover(&self.position_if(fen, Some(Colour::White)).ok()?);
        match self.position(fen) {
            Err(ReadError::TurnMissing(_)) => self.position_if(fen, mover()),
            start => start,
        }
    }
}

/// These `nodes` in the order of the text, with those of their variations.
pub(in crate::draughts) fn flattened<'n, 'a>(
    nodes: &'n [Node<'a>],
) -> impl Iterator<Item = &'n Node<'a>> {
    let mut lines = vec![nodes.iter()];
    std::iter::from_fn(move || {
        loop {
            match lines.last_mut()?.next() {
                Some(Node::Variation(inner)) => lines.push(inner.iter()),
                Some(node) => return Some(node),
                None => drop(lines.pop()),
            }
        }
    })
}

pub(super) fn place_of(text: Value<'_>) -> Cursor<'_> {
    text.unwrap_or_else(|damage| damage.place)
}
