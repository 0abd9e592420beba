//! The options that say where positions come from, and under which rules.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::str::FromStr;

use checkers_sat::draughts::{Context, Pdn, RuleSet, Rules};
use checkers_sat::{Colour, Content, InputError};
use clap::Args;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};

use super::{Selection, Source};
use crate::cli::args::one_of;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::console;
use crate::cli::io::input::{CharsetArgs, Input};

const DRAUGHTS: &str = "Draughts positions";
/// Stands for the file's name where the position is given as an option.
const FEN_OPTION: &str = "--fen";

#[derive(Args, Clone)]
pub(crate) struct PositionArgs {
    /// `international`, `english`, `russian` and six more
    #[arg(long, value_name = "NAME", help_heading = DRAUGHTS, value_parser = rule_set(),
        hide_possible_values = true, long_help = format!("The rules: {}", RuleSet::choices()))]
    rules: Option<RuleSet>,
    /// A position, such as `W:WK2:B7,8` or `start`
    #[arg(long, value_name = "FEN", help_heading = DRAUGHTS)]
    fen: Option<String>,
    /// Play on an N×N board; N is even, from 8 to 52
    #[arg(long, value_name = "N", help_heading = DRAUGHTS, hide_short_help = true)]
    size: Option<usize>,
    /// The side to move where a FEN has `?`
    #[arg(long, value_name = "SIDE", help_heading = DRAUGHTS, hide_short_help = true,
        value_parser = one_of([("white", Colour::White), ("black", Colour::Black)]))]
    turn: Option<Colour>,
    /// Take only these positions of each file, such as 7 or 1-30,42
    #[arg(long, value_name = "LIST", help_heading = DRAUGHTS, hide_short_help = true)]
    position: Option<Selection>,
    #[command(flatten)]
    pub charset: CharsetArgs,
}

/// What a text has turned out to be.
pub(crate) enum Subject<T> {
    Puzzle(T),
    Positions(Source),
}

impl PositionArgs {
    pub fn has_fen(&self) -> bool {
        self.fen.is_some()
    }

    pub fn is_one_chosen(&self) -> bool {
        self.position.is_some()
    }

    /// These options, with the starting position if neither they nor `paths` name another.
    pub fn or_start(&self, paths: &[PathBuf]) -> Outcome<Self> {
        if self.has_fen() || !paths.is_empty() {
            return Ok(self.clone());
        }
        if self.rules.is_none() {
            return Err(Failure::usage(format_args!(
                "the rules are not named by --rules; {}",
                RuleSet::choices()
            )));
        }
        Ok(Self { fen: Some("start".to_owned()), ..self.clone() })
    }

    fn first_given(&self) -> Option<&'static str> {
        let given = [
            self.rules.map(|_| "--rules"),
            self.fen.as_ref().map(|_| FEN_OPTION),
            self.size.map(|_| "--size"),
            self.turn.map(|_| "--turn"),
            self.position.as_ref().map(|_| "--position"),
        ];
        given.into_iter().flatten().next()
    }

    /// The inputs to go through: `paths`, or else a name for `--fen`.
    pub fn inputs<'a>(&self, paths: &'a [PathBuf]) -> Outcome<Vec<Input<'a>>> {
        if let Some(set) = self.rules {
            sized(set, self.size)?;
        }
        match (&self.fen, paths) {
            (None, _) => Ok(self.charset.inputs(paths)),
            (Some(_), []) => Ok(vec![Input::named(FEN_OPTION)]),
            (Some(_), _) => {
                Err(Failure::usage("--fen takes the place of a file: give one or the other"))
            }
        }
    }

    fn text(&self, input: Input) -> Outcome<String> {
        self.fen.clone().map_or_else(|| input.text(), Ok)
    }

    /// Reads positions, or else a puzzle of the contests, which is to be of the kind `wanted`.
    pub fn read<T: FromStr<Err = InputError>>(
        &self,
        input: Input,
        wanted: Option<Content>,
    ) -> Outcome<Subject<T>> {
        let text = self.text(input)?;
        if self.first_given().is_none() {
            match input.puzzle(&text, wanted) {
                Err(_) if Content::of(&text) == Some(Content::Draughts) => {}
                puzzle => return puzzle.map(Subject::Puzzle),
            }
        }
        self.source(input, text).map(Subject::Positions)
    }

    pub fn read_positions(&self, input: Input) -> Outcome<Source> {
        self.source(input, self.text(input)?)
    }

    fn source(&self, input: Input, text: String) -> Outcome<Source> {
        let name = input.name();
        if matches!(Content::of(&text), Some(Content::Board | Content::Game)) {
            return Err(Failure::usage(format_args!(
                "{name}: this looks like a contest puzzle, but {} is for draughts positions in FEN or PDN",
                self.first_given().unwrap_or("this command")
            )));
        }
        if let Some((before, _)) = text.split_once(char::REPLACEMENT_CHARACTER) {
            let line_ends = ['\n', '\r'].map(|end| before.matches(end).count());
            console::remark(format_args!(
                "{name}:{}: note: bytes that are not {} are replaced, first on this line; \
                 name the file's encoding with --charset, such as latin1 or windows-1251",
                1 + if line_ends[0] > 0 { line_ends[0] } else { line_ends[1] },
                input.charset
            ));
        }
        let mut context = Context::default();
        (context.rule_set, context.size, context.turn) = (self.rules, self.size, self.turn);
        let pdn = Pdn::new(text, context).map_err(|error| error.in_file(&name))?;
        for (line, note) in &pdn.census().notes {
            console::remark(format_args!("{name}:{line}: note: {note}"));
        }
        Ok(Source { name, pdn, chosen: self.position.clone() })
    }
}

pub(crate) fn sized(set: RuleSet, size: Option<usize>) -> Outcome<Rules> {
    size.map_or(Ok(set.into()), |size| Rules::with_size(set, size))
        .map_err(|error| Failure::usage(format_args!("--size {error}")))
}

/// Parses with the library's own messages, and lists the names for completion.
pub(crate) fn rule_set() -> impl TypedValueParser<Value = RuleSet> {
    #[derive(Clone)]
    struct Names;

    impl TypedValueParser for Names {
        type Value = RuleSet;

        fn parse_ref(
            &self,
            command: &clap::Command,
            arg: Option<&clap::Arg>,
            value: &OsStr,
        ) -> Result<RuleSet, clap::Error> {
            StringValueParser::new().try_map(|name| name.parse()).parse_ref(command, arg, value)
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
            Some(Box::new(RuleSet::ALL.iter().map(|set| PossibleValue::new(set.name()))))
        }
    }

    Names
}
