//! Writing a file whole or not at all, and never over an input.

mod draft;
mod extension;
mod place;
mod precious;

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use same_file::Handle;

use self::draft::Draft;
use self::place::{Place, is_same_file};
use super::console;
use super::input::Input;
use super::interrupt::{self, Watch};
use crate::Limit;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::text::printable;

/// A file to write, or standard output.
#[derive(Clone, Copy)]
pub(in crate::cli) struct Output<'a>(pub &'a Path);

impl Output<'_> {
    /// Whether this is `-`, or any other name for standard output.
    pub fn is_stdout(self) -> bool {
        Place::of(self.0).is_ok_and(|place| place == Place::Stdout)
    }

    /// Whether writing would replace a file that is there.
    pub fn exists(self) -> bool {
        matches!(Place::of(self.0), Ok(Place::File(path)) if path.exists())
    }

    /// Writes what goes with a run's `outcome`, but never over an existing file if it has failed.
    pub fn write_after(
        self,
        outcome: Outcome,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome {
        if !matches!(outcome, Ok(()) | Err(Failure::ClosedPipe)) && self.exists() {
            let name = self.name();
            console::remark(format_args!("note: the run has failed, so {name} is left as it was"));
            return outcome;
        }
        self.write(fill).and(outcome)
    }

    pub fn name(self) -> String {
        if self.is_stdout() {
            "standard output".to_owned()
        } else {
            printable(&self.0.to_string_lossy())
        }
    }

    pub fn failure(self, error: &io::Error) -> Failure {
        Failure::cannot_write(&self.name(), error)
    }

    fn place(self) -> Outcome<Place> {
        Place::of(self.0).map_err(|error| self.failure(&error))
    }

    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        let failure = |error| self.failure(&error);
        match self.place()? {
            Place::File(path) => {
                self.replace(path, |file| fill(file).map(|()| true).map_err(failure)).map(drop)
            }
            stream => self.stream(&stream, fill),
        }
    }

    /// Lets `fill` write a draft, which becomes the output only if `fill` returns true.
    pub fn write_if(self, fill: impl FnOnce(&mut dyn Write) -> Outcome<bool>) -> Outcome<bool> {
        let stream = match self.place()? {
            Place::File(path) => return self.replace(path, fill),
            stream => stream,
        };
        let mut draft = tempfile::tempfile().map_err(|error| self.failure(&error))?;
        let is_wanted = fill(&mut draft)?;
        if is_wanted {
            self.stream(&stream, |stream| {
                draft.rewind()?;
                io::copy(&mut draft, stream).map(drop)
            })?;
        }
        Ok(is_wanted)
    }

    /// A reader that leaves standard output has had all it wants, and the other outputs are still
    /// due. Any other pipe was named to receive the whole, so there it is a failure.
    fn stream(self, place: &Place, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        let write = |stream: &mut dyn Write| fill(stream).and_then(|()| stream.flush());
        let written = match place {
            Place::Stdout => write(&mut io::stdout()),
            Place::Stderr => write(&mut io::stderr()),
            Place::Stream(path) | Place::File(path) => {
                File::options().append(true).open(path).and_then(|mut file| write(&mut file))
            }
        };
        match written.map_err(|error| self.failure(&error)) {
            Err(Failure::ClosedPipe) if *place == Place::Stdout => Ok(()),
            Err(Failure::ClosedPipe) => {
                Err(self.failure(&io::Error::other("its reader left before the end")))
            }
            other => other,
        }
    }

    fn replace(
        self,
        destination: PathBuf,
        fill: impl FnOnce(&mut dyn Write) -> Outcome<bool>,
    ) -> Outcome<bool> {
        // Ctrl-C must wait until the draft is either in place or removed.
        let _watch = Watch::new(&Limit::none());
        let was_pressed_before = interrupt::was_pressed();
        let mut draft = Draft::new(destination).map_err(|error| self.failure(&error))?;
        let is_wanted = fill(draft.file())?;
        if interrupt::was_pressed() && !was_pressed_before {
            return Err(Failure::Error(
                Status::OutOfTime,
                format!("interrupted: {} is not written", self.name()),
            ));
        }
        if is_wanted {
            draft.publish().map_err(|error| self.failure(&error))?;
        }
        Ok(is_wanted)
    }

    fn overwrites(self, input: Input) -> bool {
        match input {
            _ if self.0 == Path::new("-") => false,
            _ if input.is_stdin() => is_same_file(self.0, Handle::stdin()),
            Input { path, .. } => path.is_file() && is_same_file(self.0, Handle::from_path(path)),
        }
    }

    fn check_writable(self) -> Outcome<Place> {
        let place = self.place()?;
        let checked = match &place {
            Place::File(path) => Draft::check(path),
            // Opening a pipe to try it would block, and closing it would end its reader.
            #[cfg(unix)]
            Place::Stream(path) => {
                rustix::fs::access(path, rustix::fs::Access::WRITE_OK).map_err(io::Error::from)
            }
            _ => Ok(()),
        };
        checked.map(|()| place).map_err(|error| self.failure(&error))
    }
}

/// Refuses, before any work is done, outputs that cannot be written or would destroy something.
pub(in crate::cli) fn check_outputs(outputs: &[(&str, Output)], inputs: &[Input]) -> Outcome {
    let mut places = Vec::new();
    for &(option, output) in outputs {
        if let Some(input) = inputs.iter().find(|&&input| output.overwrites(input)) {
            return Err(Failure::usage(format_args!(
                "{option} would overwrite the input {}",
                input.name()
            )));
        }
        let place = output.check_writable()?;
        if let Place::File(path) = &place
            && let Some(content) = precious::content_of(path)
        {
            return Err(Failure::usage(format_args!(
                "{option} would overwrite {}, which holds {content}; the word after {option} names \
                 the file to write",
                output.name()
            )));
        }
        places.push((option, place));
    }
    if let Some([(first, _), (second, _)]) =
        places.iter().array_combinations().find(|[first, second]| first.1 == second.1)
    {
        return Err(Failure::usage(format_args!("{first} and {second} name the same file")));
    }
    for &(option, output) in outputs {
        if let Some(warning) = extension::warning(option, output.0) {
            console::remark(format_args!("warning: {}: {warning}", output.name()));
        }
    }
    Ok(())
}
