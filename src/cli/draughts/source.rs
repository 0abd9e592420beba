//! The text of `--fen`, a list of FENs or a PDN file, as positions or as games.

use std::fmt::Display;

use checkers_sat::InputError;
use checkers_sat::draughts::{Diagram, Game, GameRecord, IllegalMove, Pdn, Position, ReadError};

use super::Selection;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::console;
use crate::cli::pipeline::{Job, Part};
use crate::cli::text::counted;

pub(crate) struct Source {
    pub name: String,
    pub pdn: Pdn,
    /// By `--position`.
    pub chosen: Option<Selection>,
}

impl Source {
    /// How many positions are to be answered, and each as it is asked for.
    pub fn diagrams(&self) -> Outcome<(usize, impl Iterator<Item = Diagram<'_>>)> {
        let (census, chosen) = (self.pdn.census(), self.chosen.clone().unwrap_or_default());
        let passed_over = format!("{} without a FEN", counted(census.games_without_fen, "game"));
        let tip = "`checkers-sat show` prints the positions of a game";
        if census.positions == 0 && census.games > 0 {
            return Err(
                self.refusal(&format!("there is no position: it has {passed_over}\ntip: {tip}"))
            );
        }
        let count = chosen.count(census.positions, "position").map_err(|it| self.refusal(&it));
        let diagrams = self
            .pdn
            .diagrams(move |it| chosen.contains(it))
            .map_err(|it| it.in_file(&self.name))?;
        // If every game lacks its rules, one message will do.
        let count = if census.lacks_rules { count?.min(1) } else { count? };
        if census.games_without_fen > 0 && !census.lacks_rules {
            console::remark(format_args!("{}: note: passed over {passed_over}; {tip}", self.name));
        }
        Ok((count, diagrams.take(count)))
    }

    /// Like [`Self::diagrams`], for a command that does not look at a game's moves.
    pub fn positions(&self) -> Outcome<(usize, impl Iterator<Item = (Part, Outcome<Position>)>)> {
        let (count, diagrams) = self.diagrams()?;
        if self.pdn.census().has_moves && !self.pdn.census().lacks_rules {
            let name = &self.name;
            console::remark(format_args!(
                "{name}: note: the moves are not played: each FEN is a position"
            ));
        }
        Ok((
            count,
            diagrams.map(|it| (Part::of(&it), it.entry.position.map_err(|it| self.failure(it)))),
        ))
    }

    pub fn only_position(&self) -> Outcome<Position> {
        let (count, mut positions) = self.positions()?;
        match positions.next() {
            Some((_, position)) if count == 1 => position,
            _ => Err(Failure::usage(format_args!(
                "{} has {count} positions: choose one with --position",
                self.name
            ))),
        }
    }

    /// How many games are `chosen`, and each of them.
    pub fn games(
        &self,
        chosen: Option<&Selection>,
    ) -> Outcome<(usize, impl Iterator<Item = GameRecord<'_>> + use<'_>)> {
        if self.chosen.is_some() {
            let cause =
                "--position counts FENs, and this command reads games: choose them with --game";
            return Err(self.refusal(cause));
        }
        let (census, chosen) = (self.pdn.census(), chosen.cloned().unwrap_or_default());
        if census.games == 0 {
            return Err(self.refusal("there is no game: expected tags, moves or a FEN"));
        }
        let count = chosen.count(census.games, "game").map_err(|it| self.refusal(&it))?;
        let mut games =
            self.pdn.games().filter(move |it| chosen.contains(it.number())).take(count).peekable();
        match games.peek().filter(|_| census.lacks_rules).map(GameRecord::replay) {
            Some(Err(error @ ReadError::RulesMissing(_))) => Err(self.failure(error)),
            _ => Ok((count, games)),
        }
    }

    pub fn replay(&self, record: &GameRecord) -> Outcome<Game> {
        record.replay().map_err(|error| self.failure(error))
    }

    /// Words about a `line` of a game.
    pub fn at(&self, record: &GameRecord, line: usize, text: impl Display) -> String {
        format!("{}:{line}: game {}, {text}", self.name, record.number())
    }

    pub fn in_words(&self, record: &GameRecord, illegal: &IllegalMove) -> String {
        self.at(record, illegal.written.line, illegal)
    }

    /// Says what had to be passed over or chosen.
    pub fn tell_notes(&self, record: &GameRecord, game: &Game) {
        game.notes.iter().for_each(|(line, note)| console::remark(self.at(record, *line, note)));
    }

    fn refusal(&self, cause: &str) -> Failure {
        Failure::usage(format_args!("{}: {cause}", self.name))
    }

    /// A fault with its place, and the option that would mend it.
    pub fn failure(&self, error: ReadError) -> Failure {
        let tip = match error {
            ReadError::RulesMissing(_) => "\ntip: name them with --rules, or in a GameType tag",
            ReadError::TurnMissing(_) => "\ntip: add --turn white or --turn black",
            _ => "",
        };
        Failure::usage(format_args!("{}{tip}", InputError::from(error).in_file(&self.name)))
    }
}

impl Part {
    pub(crate) fn of(Diagram { entry, number, .. }: &Diagram) -> Self {
        let rules = entry.position.as_ref().ok().map(|position| position.rules().set().name());
        Self { number: *number, line: entry.line, rules, is_answered: false }
    }
}

impl Job<'_> {
    /// Calls `answer` for each position. A bad one is reported, and the rest are still answered.
    pub(crate) fn for_each_position(
        self,
        source: &Source,
        answer: impl Fn(Job, Position) -> Outcome,
    ) -> Outcome {
        let (count, positions) = source.positions()?;
        self.for_each_part(count, positions, |job, position| answer(job, position?))
    }
}
