//! The text of `--fen`, a list of FENs or a PDN file, as positions or as games.

use super::Selection;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::console;
use crate::cli::pipeline::{Job, Part};
use crate::draughts::{Census, Context, Diagram, Position, ReadError, Score, diagrams, scores};
use crate::input::InputError;
use crate::text::counted;

pub(in crate::cli) struct Source {
    pub name: String,
    pub text: String,
    pub context: Context,
    pub census: Census,
    /// By `--position`.
    pub chosen: Option<Selection>,
}

impl Source {
    /// Whether every game lacks its rules, for which one message will do.
    fn lacks_rules(&self) -> bool {
        self.context.rule_set.is_none() && !self.census.names_rules
    }

    /// How many positions are to be answered, and each as it is asked for.
    pub fn diagrams(&self) -> Outcome<(usize, impl Iterator<Item = Diagram<'_>>)> {
        let Self { name, census, .. } = self;
        let passed_over = counted(census.games_without_fen, "game");
        let tip = "`checkers-sat show` prints the positions of a game";
        if let Err(error) = census.check_positions() {
            return Err(Failure::usage(match census.games {
                0 => error.in_file(name).to_string(),
                _ => format!(
                    "{name}: there is no position: it has {passed_over} without a FEN\ntip: {tip}"
                ),
            }));
        }
        let chosen = self.chosen.clone().unwrap_or_default();
        let count = chosen.count(census.positions, "position").map_err(|it| self.refusal(&it))?;
        let count = if self.lacks_rules() { 1 } else { count };
        if census.games_without_fen > 0 && !self.lacks_rules() {
            console::remark(format_args!(
                "{name}: note: passed over {passed_over} without a FEN; {tip}"
            ));
        }
        Ok((count, diagrams(&self.text, self.context, move |it| chosen.contains(it)).take(count)))
    }

    /// Like [`Self::diagrams`], for a command that does not look at a game's moves.
    pub fn positions(&self) -> Outcome<(usize, impl Iterator<Item = (Part, Outcome<Position>)>)> {
        let (count, diagrams) = self.diagrams()?;
        if self.census.has_moves && !self.lacks_rules() {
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

    /// How many games are `chosen`, and each with its number.
    pub fn games(
        &self,
        chosen: Option<&Selection>,
    ) -> Outcome<(usize, impl Iterator<Item = (usize, Score<'_>)> + use<'_>)> {
        if self.chosen.is_some() {
            let cause =
                "--position counts FENs, and this command reads games: choose them with --game";
            return Err(self.refusal(cause));
        }
        if self.census.games == 0 {
            return Err(self.refusal("there is no game: expected tags, moves or a FEN"));
        }
        let chosen = chosen.cloned().unwrap_or_default();
        let count = chosen.count(self.census.games, "game").map_err(|it| self.refusal(&it))?;
        let games = (1..).zip(scores(&self.text)).filter(move |it| chosen.contains(it.0));
        let mut games = games.take(count).peekable();
        match games.peek().map(|(_, score)| score.start(&self.context)) {
            Some(Err(error @ ReadError::RulesMissing(_))) if self.lacks_rules() => {
                Err(self.failure(error))
            }
            _ => Ok((count, games)),
        }
    }

    fn refusal(&self, cause: &str) -> Failure {
        Failure::usage(format_args!("{}: {cause}", self.name))
    }

    /// A fault with its place, and the option that would mend it.
    pub fn failure(&self, error: ReadError) -> Failure {
        let tip = match error {
            ReadError::RulesMissing(_) => "\ntip: name them with --rules, or in a GameType tag",
            ReadError::TurnMissing(_) => "\ntip: add --turn white or --turn black",
            ReadError::Invalid(_) => "",
        };
        Failure::usage(format_args!("{}{tip}", InputError::from(error).in_file(&self.name)))
    }
}

impl Part {
    pub(in crate::cli) fn of(Diagram { entry, number, .. }: &Diagram) -> Self {
        let rules = entry.position.as_ref().ok().map(|position| position.rules().set().name());
        Self { number: *number, line: entry.line, rules }
    }
}

impl Job<'_> {
    /// Calls `answer` for each position. A bad one is reported, and the rest are still answered.
    pub(in crate::cli) fn for_each_position(
        self,
        source: &Source,
        answer: impl Fn(Job, Position) -> Outcome,
    ) -> Outcome {
        let (count, positions) = source.positions()?;
        self.for_each_part(count, positions, |job, position| answer(job, position?))
    }
}
