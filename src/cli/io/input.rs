//! A file to read, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use checkers_sat::{Charset, Content, InputError};
use clap::Args;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::text::printable;

/// No solver's answer to one of our formulas is larger.
const MODEL_MEBIBYTES: u64 = 256;

#[derive(Args, Clone, Copy, Default)]
pub(crate) struct CharsetArgs {
    /// The encoding of all input, if not UTF-8: `latin1`, `utf-16le`, …
    #[arg(long, value_name = "LABEL", hide_short_help = true, value_parser = charset)]
    charset: Option<Charset>,
}

fn charset(label: &str) -> Result<Charset, &'static str> {
    Charset::named(label)
        .ok_or("expected an encoding such as `latin1`, `windows-1251`, `koi8-r` or `utf-16le`")
}

impl CharsetArgs {
    pub fn input(self, path: &Path) -> Input<'_> {
        Input { path, charset: self.charset.unwrap_or_default() }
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
pub(crate) struct Input<'a> {
    pub path: &'a Path,
    pub charset: Charset,
}

impl Input<'_> {
    /// A name for what comes from no file.
    pub fn named(name: &str) -> Input<'_> {
        CharsetArgs::default().input(Path::new(name))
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

    /// What is wrong with this input.
    pub fn fault(self, error: impl Into<InputError>) -> Failure {
        error.into().in_file(&self.name()).into()
    }

    /// A solver's answer.
    pub fn model(self) -> Outcome<impl Read + use<>> {
        let text = self.charset.read_up_to(self.open()?, MODEL_MEBIBYTES);
        text.map(io::Cursor::new).map_err(|error| self.fault(error))
    }

    pub fn text(self) -> Outcome<String> {
        self.charset.read(self.open()?).map_err(|error| self.fault(error))
    }

    /// The beginning of a regular file, to tell its kind by. A pipe could not be read again.
    pub fn head(self) -> Option<String> {
        let file = (!self.is_stdin() && self.path.is_file()).then(|| File::open(self.path))?;
        let mut head = Vec::new();
        file.ok()?.take(1 << 20).read_to_end(&mut head).ok()?;
        Some(self.charset.decode(&head))
    }

    /// Parses this input's `text`. A puzzle of another kind than `wanted` is pointed to its command.
    pub fn puzzle<T: FromStr<Err = InputError>>(
        self,
        text: &str,
        wanted: Option<Content>,
    ) -> Outcome<T> {
        text.parse().map_err(|error: InputError| {
            let advice = match (wanted, Content::of(text)) {
                (Some(Content::Board), Some(Content::Game)) => {
                    "a game of two snapshots: use `checkers-sat reconstruct` \
                     (a board starts with a single number, its size)"
                }
                (Some(Content::Game), Some(Content::Board)) => {
                    "a jump-all board: use `checkers-sat FILE`, without `reconstruct` \
                     (a reconstruction puzzle starts with two numbers, its columns and its rows)"
                }
                _ => return self.fault(error),
            };
            let place =
                error.position().map_or(String::new(), |(line, at)| format!(":{line}:{at}"));
            Failure::usage(format_args!("{}{place}: this looks like {advice}", self.name()))
        })
    }
}

/// Standard input has one text to give.
pub(crate) fn check_stdin_is_read_once(inputs: &[Input]) -> Outcome {
    if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
        return Err(Failure::usage(
            "standard input can be read only once: name a file for the other input",
        ));
    }
    Ok(())
}
