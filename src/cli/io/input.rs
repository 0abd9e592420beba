//! A file to read, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use encoding_rs::{Encoding, UTF_8};

use crate::cli::failure::{Failure, Outcome};
use crate::draughts::holds_positions;
use crate::input::{
    InputError, Kind, Layout, PUZZLE_MEBIBYTES, check_size, decode, read_bytes, read_head,
};
use crate::sat::MODEL_MEBIBYTES;
use crate::text::printable;

/// Room for a million games.
const GAMES_MEBIBYTES: u64 = 640;

#[derive(Args, Clone, Copy, Default)]
pub(in crate::cli) struct Charset {
    /// The encoding of all input, if not UTF-8: `latin1`, `utf-16le`, …
    #[arg(long, value_name = "LABEL", hide_short_help = true, value_parser = encoding)]
    charset: Option<&'static Encoding>,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected an encoding such as `latin1`, `windows-1251`, `koi8-r` or `utf-16le`")
}

impl Charset {
    pub fn input(self, path: &Path) -> Input<'_> {
        Input { path, charset: self.charset.unwrap_or(UTF_8) }
    }

    /// The inputs on a command line; standard input if there is none.
    pub fn inputs(self, paths: &[PathBuf]) -> Vec<Input<'_>> {
        if paths.is_empty() {
            return vec![self.input(Path::new("-"))];
        }
        paths.iter().map(|path| self.input(path)).collect()
    }
}

#[derive(Clone, Copy)]
pub(in crate::cli) struct Input<'a> {
    pub path: &'a Path,
    pub charset: &'static Encoding,
}

impl Input<'_> {
    /// A name for what comes from no file.
    pub fn named(name: &str) -> Input<'_> {
        Charset::default().input(Path::new(name))
    }

    pub fn is_stdin(self) -> bool {
        self.path == Path::new("-")
    }

    /// The name for messages, safe to print.
    pub fn name(self) -> String {
        if self.is_stdin() { "<stdin>".to_owned() } else { printable(&self.path.to_string_lossy()) }
    }

    pub fn open(self) -> Outcome<Box<dyn Read>> {
        if self.is_stdin() {
            return Ok(Box::new(io::stdin()));
        }
        match File::open(self.path) {
            Ok(file) => Ok(Box::new(file)),
            Err(error) => {
                Err(Failure::usage(format_args!("{}: cannot be read: {error}", self.name())))
            }
        }
    }

    /// Decodes what has been `read`.
    pub fn decoded(self, read: Result<Vec<u8>, InputError>) -> Outcome<String> {
        let name = &self.name();
        decode(&read.map_err(|error| error.in_file(name))?, self.charset).map_err(|error| {
            let tip = "name its encoding with --charset, such as utf-16le or utf-16be";
            Failure::usage(format_args!("{}\ntip: {tip}", error.in_file(name)))
        })
    }

    /// A solver's answer.
    pub fn model(self) -> Outcome<impl Read + use<>> {
        self.decoded(read_bytes(self.open()?, MODEL_MEBIBYTES)).map(io::Cursor::new)
    }

    /// The text. It may be larger than a puzzle if it begins as games or positions do.
    pub fn text(self) -> Outcome<String> {
        let mut reader = self.open()?;
        self.decoded(read_head(&mut reader, PUZZLE_MEBIBYTES).and_then(|head| {
            match check_size(head.len() as u64, PUZZLE_MEBIBYTES) {
                Err(_) if holds_positions(&self.charset.decode(&head).0) => {}
                checked => return checked.map(|()| head),
            }
            let file = self.path.metadata().ok().filter(|_| !self.is_stdin());
            check_size(file.map_or(0, |file| file.len()), GAMES_MEBIBYTES)?;
            read_bytes(head.chain(reader), GAMES_MEBIBYTES)
        }))
    }

    /// The beginning of a regular file, to tell its kind by. A pipe could not be read again.
    pub fn head(self) -> Option<String> {
        let file = (!self.is_stdin() && self.path.is_file()).then(|| File::open(self.path))?;
        Some(self.charset.decode(&read_head(file.ok()?, 1).ok()?).0.into_owned())
    }

    /// Reads a puzzle of this kind. One of the other kind is pointed to its own command.
    pub fn puzzle<T: FromStr<Err = InputError>>(self, kind: Kind) -> Outcome<T> {
        Ok(parse_puzzle(&self.text()?, kind).map_err(|error| error.in_file(&self.name()))?)
    }
}

pub(in crate::cli) fn parse_puzzle<T: FromStr<Err = InputError>>(
    text: &str,
    kind: Kind,
) -> Result<T, InputError> {
    text.parse().or_else(|error| {
        let layout = Layout::of(text)?;
        Err(match layout.kind().filter(|&found| found != kind) {
            Some(Kind::Game) => layout.error(
                "this looks like a game of two snapshots: use `checkers-sat reconstruct` \
                 (a board starts with a single number, its size)",
            ),
            Some(Kind::Board) => layout.error(
                "this looks like a jump-all board: use `checkers-sat FILE`, without `reconstruct` \
                 (a reconstruction puzzle starts with two numbers, its columns and its rows)",
            ),
            None => error,
        })
    })
}

/// Standard input has one text to give.
pub(in crate::cli) fn check_stdin_is_read_once(inputs: &[Input]) -> Outcome {
    if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
        return Err(Failure::usage(
            "standard input can be read only once: name a file for the other input",
        ));
    }
    Ok(())
}
