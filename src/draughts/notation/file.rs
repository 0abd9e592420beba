//! The positions of a text: a FEN on each line, or the `FEN` tags and setups of a PDN file.

use std::sync::Arc;

use itertools::Itertools;

use super::context::{Context, ReadError};
use super::cursor::Cursor;
use super::fen::{is_start, starts_fen};
use super::pdn::{Score, place_of, scores};
use super::tokens::{Step, Token, starts_tag, tokens};
use crate::draughts::{Position, Rules};
use crate::input::{InputError, every_line};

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
        let census = Census::up_to(MOST_COLLECTED, text)?;
        census.check_positions()?;
        let entries = diagrams(text, *context, |_| true).map(|diagram| diagram.entry).collect();
        Ok(Self { entries, has_moves: census.has_moves })
    }
}

/// What a text holds, found without building any position.
#[derive(Default)]
pub(crate) struct Census {
    pub games: usize,
    pub positions: usize,
    pub games_without_fen: usize,
    pub has_moves: bool,
    pub names_rules: bool,
    /// What may have been misread, each with its line.
    pub notes: Vec<(usize, &'static str)>,
}

impl Census {
    pub fn of(text: &str) -> Result<Self, InputError> {
        Self::up_to(MOST_POSITIONS, text)
    }

    /// Refuses a text as soon as it is past the limit.
    fn up_to(most: usize, text: &str) -> Result<Self, InputError> {
        let mut census = Self::default();
        for score in scores(text) {
            let fens = score.fens().count();
            census.games += 1;
            census.positions += fens;
            census.games_without_fen += usize::from(fens == 0);
            census.has_moves |= score.has_moves();
            census.names_rules |= score.game_type().is_some() || score.variant().is_some();
            census
                .notes
                .extend(score.notes.iter().map(|(place, note)| (place.line_number(), *note)));
            let is_over = census.positions.max(census.games_without_fen) > most;
            if let Some(place) = score.place().filter(|_| is_over) {
                let what = if fens == 0 { "games" } else { "positions" };
                let message = format!("there are too many {what}: the limit is {most}");
                return Err(place.error(message));
            }
        }
        Ok(census)
    }

    pub fn check_positions(&self) -> Result<(), InputError> {
        if self.positions == 0 {
            return Err(InputError::new(
                "there is no position: expected a FEN such as `W:W31,K32:B20`, or a FEN tag",
            ));
        }
        Ok(())
    }
}

/// A FEN with the game that it stands in.
pub(crate) struct Diagram<'a> {
    pub entry: Entry,
    /// Its number among the FENs, and that of its game, from 1.
    pub number: usize,
    pub game: usize,
    pub score: Arc<Score<'a>>,
    /// Whether the game's moves start from this position.
    pub starts_game: bool,
}

/// The FENs of `text` whose numbers are wanted, each read as it is asked for.
pub(crate) fn diagrams(
    text: &str,
    context: Context,
    is_wanted: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Diagram<'_>> {
    let fens = (1..).zip(scores(text).map(Arc::new)).flat_map(|(game, score)| {
        let fens = score.fens().enumerate().collect_vec();
        fens.into_iter().map(move |(place, fen)| (game, Arc::clone(&score), place, fen))
    });
    let wanted = (1..).zip(fens).filter(move |&(number, _)| is_wanted(number));
    wanted.map(move |(number, (game, score, place, fen))| Diagram {
        entry: Entry { line: place_of(fen).line_number(), position: score.position(fen, &context) },
        number,
        game,
        starts_game: place == 0 && score.is_set_up(),
        score,
    })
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

/// Whether some line of `text` starts as a tag does.
pub(crate) fn has_tags(text: &str) -> bool {
    every_line(text).any(starts_tag)
}

/// Whether some line of `text` starts as a FEN or a tag does, or a move follows a number or a move.
pub(crate) fn holds_positions(text: &str) -> bool {
    let is_fen = |text| starts_fen(text) || is_start(text);
    let words = tokens(text).filter(|token| {
        !matches!(token, Token::BlankLine | Token::Star | Token::Note(..) | Token::Annotation(_))
    });
    let is_play = |pair| {
        matches!(pair, (Token::Step(Step::Number(..) | Step::Move(_)), Token::Step(Step::Move(_))))
    };
    every_line(text).any(|line| starts_tag(line) || is_fen(Cursor::new(line)))
        || words.tuple_windows().any(is_play)
}
