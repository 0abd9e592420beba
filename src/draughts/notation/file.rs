//! The games and positions of a text: a PDN file, or a FEN on each line.

use std::io::Read;

use itertools::{Either, Itertools};

use super::context::{Context, ReadError};
use super::cutter::records;
use super::fen_line::{is_fen, unnumbered};
use super::lexer::{self, holds_moves, starts_tag};
use super::list;
use super::record::{GameRecord, flattened, place_of};
use super::token::Node;
use crate::draughts::{Position, RuleSet, Rules};
use crate::input::{InputError, every_line, read_text};

/// One text may hold this many positions, and this many games.
const MOST_POSITIONS: usize = 1_000_000;
/// A [`Collection`] has all its positions in memory at once.
const MOST_COLLECTED: usize = 100_000;

/// One FEN of a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its line, counted from 1.
    pub line: usize,
    /// Its position, or what is wrong with it.
    pub position: Result<Position, ReadError>,
}

/// The positions of a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collection {
    /// Every FEN, in order. There is at least one, and a bad one does not affect the others.
    pub entries: Vec<Entry>,
    /// Whether the text also has moves. They are not played.
    pub has_moves: bool,
}

impl Collection {
    /// Reads a FEN from each line, or from each `FEN` tag and setup if the text is PDN.
    ///
    /// # Errors
    /// If the text holds no FEN, or more than 100,000.
    pub fn parse(text: &str, context: &Context) -> Result<Self, InputError> {
        let pdn = Pdn::up_to(MOST_COLLECTED, text.to_owned(), *context)?;
        let entries = pdn.diagrams(|_| true)?.map(|diagram| diagram.entry).collect();
        Ok(Self { entries, has_moves: pdn.census.has_moves })
    }
}

/// A PDN file, or a list of FENs. Its games are read one at a time, as they are asked for.
pub struct Pdn {
    text: String,
    context: Context,
    /// Which of the two readers it needs.
    is_list: bool,
    census: Census,
}

/// What a [`Pdn`] holds, found without building any position.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Census {
    /// The number of games. In a list, each FEN is one.
    pub games: usize,
    /// The number of FENs, in tags and among the moves.
    pub positions: usize,
    /// The number of games that have none.
    pub games_without_fen: usize,
    /// Whether any game has a move.
    pub has_moves: bool,
    /// Whether any game has a tag, unlike a list.
    pub has_tags: bool,
    /// Whether neither the [`Context`] nor any game names the rules.
    pub lacks_rules: bool,
    /// What may have been misread, each with its line.
    pub notes: Vec<(usize, &'static str)>,
}

/// A FEN with its own moves.
#[non_exhaustive]
pub struct Diagram<'a> {
    /// Its place among the file's FENs, from 1.
    pub number: usize,
    /// Its line and its position.
    pub entry: Entry,
    /// The game that starts from it, and ends at the next setup.
    pub record: GameRecord<'a>,
}

impl Pdn {
    /// The most that a file may have: room for a million games.
    pub(crate) const MEBIBYTES: u64 = 640;

    /// Takes stock of `text`.
    ///
    /// # Errors
    /// If it has more than a million games or positions.
    pub fn new(text: impl Into<String>, context: Context) -> Result<Self, InputError> {
        Self::up_to(MOST_POSITIONS, text.into(), context)
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if `reader` fails or has too much.
    pub fn read(reader: impl Read, context: Context) -> Result<Self, InputError> {
        Self::new(read_text(reader, Self::MEBIBYTES)?, context)
    }

    /// Refuses a text as soon as it is past the limit.
    fn up_to(most: usize, text: String, context: Context) -> Result<Self, InputError> {
        let (has_tags, lacks_rules) =
            (every_line(&text).any(starts_tag), context.rule_set.is_none());
        let mut census = Census { has_tags, lacks_rules, ..Census::default() };
        let pdn = Self { is_list: list::is_list(&text), text, context, census: Census::default() };
        if pdn.is_list {
            let title = list::titles(&pdn.text).first().copied();
            census.notes.extend(title.map(|line| (line, "the title above the list is skipped")));
        }
        for record in pdn.games() {
            let fens = record.fens().count();
            census.games += 1;
            census.positions += fens;
            census.games_without_fen += usize::from(fens == 0);
            census.has_moves |= record.has_moves();
            census.lacks_rules &= record.game_type().is_none() && record.variant().is_none();
            census.notes.extend(flattened(&record.nodes).filter_map(|node| match node {
                Node::Doubt(place, note) => Some((place.line_number(), *note)),
                _ => None,
            }));
            let is_over = census.positions.max(census.games_without_fen) > most;
            if let Some(place) = record.place.filter(|_| is_over) {
                let what = if fens == 0 { "games" } else { "positions" };
                return Err(place.error(format!("there are too many {what}: the limit is {most}")));
            }
        }
        Ok(Self { census, ..pdn })
    }

    /// What it holds.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// Every game, in order. A bad one does not affect the others.
    pub fn games(&self) -> impl Iterator<Item = GameRecord<'_>> {
        let tokens = if self.is_list {
            Either::Left(list::tokens(&self.text))
        } else {
            Either::Right(lexer::tokens(&self.text))
        };
        records(tokens, self.context)
    }

    /// The rule sets that would at least halve the number of `illegal` games among those that are
    /// wanted, and how many they would leave. Only the best are listed, so there may be none.
    pub fn likelier_rules(
        &self,
        is_wanted: impl Fn(usize) -> bool,
        illegal: usize,
    ) -> (Vec<RuleSet>, usize) {
        let left = |&set: &RuleSet| {
            let games = self.games().filter(|record| is_wanted(record.number()));
            let replayed = games.map(|record| record.under(set).replay());
            let faulty =
                replayed.filter(|game| !game.as_ref().is_ok_and(|it| it.illegal.is_empty()));
            (set, faulty.take(illegal / 2 + 1).count())
        };
        let fitting = RuleSet::ALL.iter().map(left).filter(|it| it.1 <= illegal / 2);
        let best = fitting.min_set_by_key(|it| it.1);
        (best.iter().map(|it| it.0).collect(), best.first().map_or(illegal, |it| it.1))
    }

    /// The FENs whose numbers are wanted. The others are not read.
    ///
    /// # Errors
    /// If there is no FEN at all.
    pub fn diagrams(
        &self,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<impl Iterator<Item = Diagram<'_>>, InputError> {
        if self.census.positions == 0 {
            let cause =
                "there is no position: expected a FEN such as `W:W31,K32:B20`, or a FEN tag";
            return Err(InputError::new(cause));
        }
        let fens = self.games().flat_map(GameRecord::into_diagrams);
        let wanted = (1..).zip(fens).filter(move |&(number, _)| is_wanted(number));
        Ok(wanted.map(|(number, (fen, record))| Diagram {
            number,
            entry: Entry { line: place_of(fen).line_number(), position: record.position(fen) },
            record,
        }))
    }
}

impl Position {
    /// Reads one FEN, in any form that [`Collection::parse`] does. `start` is one too.
    ///
    /// # Errors
    /// The first fault, with its place.
    pub fn from_fen(fen: &str, rules: impl Into<Rules>) -> Result<Self, InputError> {
        let rules: Rules = rules.into();
        let mut entries = Collection::parse(fen, &rules.into())?.entries;
        match (entries.swap_remove(0).position?, entries.is_empty()) {
            (position, true) => Ok(position),
            (_, false) => Err(InputError::new("there is more than one position")),
        }
    }
}

/// Whether some line of `text` starts as a FEN or a tag does, or a move follows a number or a move.
pub(crate) fn holds_positions(text: &str) -> bool {
    every_line(text).any(|line| starts_tag(line) || is_fen(unnumbered(line))) || holds_moves(text)
}
