//! The judge, what it is given, and what it finds.

use std::fmt::Display;
use std::io::Read;
use std::str::FromStr;

use serde::de::DeserializeOwned;

use super::board::InDialect;
use super::{Form, captures, game};
use crate::draughts::Position;
use crate::input::{InputError, Kind, Layout, PUZZLE_MEBIBYTES, read_puzzle_bytes};
use crate::jump_all::Board;
use crate::text::printable;
use crate::{Charset, Error, Limit, Progress, reconstruct};

/// What an answer is about. A text parses as a board or as two snapshots, by its shape.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Puzzle {
    /// A jump-all board.
    Board(Board),
    /// Two snapshots of a game.
    Game(reconstruct::Puzzle),
    /// A position of real draughts, whose captures are asked about.
    Position(Position),
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let layout = Layout::of(text)?;
        let is_tall = layout.rows.len() > layout.usual_width();
        match layout.kind().unwrap_or(if is_tall { Kind::Game } else { Kind::Board }) {
            Kind::Board => text.parse().map(Self::Board),
            Kind::Game => text.parse().map(Self::Game),
        }
    }
}

/// A checker of answers. Start from the default and set what you need.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Judge {
    /// The form that an answer must have. Without one, it may be whatever the program prints.
    pub form: Option<Form>,
    /// Also compare a legal reconstruction with the best that can be found.
    pub appraises: bool,
    /// Also draw the moves.
    pub draws: bool,
}

/// The findings on an answer that could be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// One wrong finding makes the answer wrong.
    pub is_right: bool,
    /// Why each part of the answer is right or wrong.
    pub findings: Vec<String>,
    /// What helps to understand them.
    pub note: Option<&'static str>,
    /// What a legal game or longest capture earns.
    pub score: Option<Score>,
    /// A picture, if the judge [draws](Judge::draws).
    pub svg: Option<String>,
}

/// How long an answer is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Score {
    /// Its moves, or the pieces that it takes.
    pub length: usize,
    /// The best length known and a proved bound, if the judge has searched.
    pub best_and_bound: Option<(usize, usize)>,
}

impl Verdict {
    pub(super) const BLANK: Self =
        Self { is_right: true, findings: Vec::new(), note: None, score: None, svg: None };

    /// Adds why something is right, or why it is wrong.
    pub(super) fn add(&mut self, finding: Result<impl Display, impl Display>) {
        self.is_right &= finding.is_ok();
        self.findings.push(finding.map_or_else(|fault| fault.to_string(), |it| it.to_string()));
    }
}

impl Judge {
    /// The text of an answer. One in a contest's form must be ASCII, whatever the `charset`.
    ///
    /// # Errors
    /// As for [`Charset::read`].
    pub fn read(self, answer: impl Read, charset: Charset) -> Result<String, InputError> {
        if self.form.and_then(Form::words_per_line).is_none() {
            return charset.read_up_to(answer, PUZZLE_MEBIBYTES);
        }
        Ok(encoding_rs::UTF_8.decode_with_bom_removal(&read_puzzle_bytes(answer)?).0.into_owned())
    }

    /// Checks `answer`. `limit` and `report` are for the search for a better one.
    ///
    /// # Errors
    /// [`Error::Input`] if the answer is malformed, [`Error::Usage`] if the form does not suit the
    /// puzzle, and [`Error::OutOfTime`].
    pub fn verdict(
        self,
        puzzle: &Puzzle,
        answer: &str,
        limit: &Limit,
        report: &dyn Fn(Progress),
    ) -> Result<Verdict, Error> {
        let unfit =
            |what| Err(Error::Usage(format!("this form of answer cannot be used with {what}")));
        match (puzzle, self.form) {
            (Puzzle::Game(game), None | Some(Form::Game)) => {
                game::verdict(self, game, answer, limit, report)
            }
            (Puzzle::Game(_), _) => unfit("a game of two snapshots"),
            (_, Some(Form::Game)) => unfit("a board or a position"),
            (Puzzle::Position(_), Some(Form::Usaco)) => unfit("a draughts position"),
            (Puzzle::Position(position), _) => {
                captures::verdict(self, position, answer, limit, report)
            }
            (Puzzle::Board(board), form) => {
                captures::verdict(self, &InDialect::new(board, form), answer, limit, report)
            }
        }
    }

    pub(super) fn parse<T>(
        self,
        answer: &str,
        parse: impl Fn(&str) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        match self.form.and_then(Form::words_per_line) {
            Some(layout) => layout.parse(answer, parse),
            None => parse(answer),
        }
    }
}

/// The fields of an object that the program has printed, if `text` is meant as one.
pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<Option<T>, InputError> {
    let object = text.trim_start().starts_with('{').then(|| serde_json::from_str(text));
    object.transpose().map_err(|error| {
        InputError::new(format!("this JSON is no answer: {}", printable(&error.to_string())))
    })
}
