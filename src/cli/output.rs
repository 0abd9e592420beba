//! Writing a file whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use same_file::Handle;
use tempfile::NamedTempFile;

use super::failure::{Failure, Outcome, Status};
use super::input::Input;
use super::interrupt::{self, Watch};
use crate::Limit;
use crate::text::printable;

/// A file to write, or standard output.
#[derive(Clone, Copy)]
pub(super) struct Output<'a>(pub &'a Path);

impl Output<'_> {
    pub fn is_stdout(self) -> bool {
        self.0 == Path::new("-")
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

    /// Whether the target is a pipe or a device, which must be written to and not replaced.
    fn is_stream(self) -> bool {
        let is_alias = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|alias| self.0.starts_with(alias));
        self.is_stdout()
            || is_alias
            || fs::metadata(self.0).is_ok_and(|file| !file.is_file() && !file.is_dir())
    }

    /// Where the bytes end up, with links followed, whether or not the file exists yet.
    fn destination(self) -> io::Result<PathBuf> {
        const MOST_LINKS: usize = 40;
        let mut path = std::path::absolute(self.0)?;
        for _ in 0..MOST_LINKS {
            let (Some(folder), Some(name), false) =
                (path.parent(), path.file_name(), path.is_dir())
            else {
                return Err(io::ErrorKind::IsADirectory.into());
            };
            let folder = folder.canonicalize()?;
            match fs::read_link(&path) {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(folder.join(name)),
            }
        }
        Err(io::Error::other("too many symbolic links"))
    }

    /// A temporary file beside the destination, with the permissions that the result should have.
    fn draft(self) -> io::Result<(NamedTempFile, PathBuf)> {
        let destination = self.destination()?;
        let permissions = fs::metadata(&destination).ok().map(|file| file.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::other("it is read-only"));
        }
        let folder = destination.parent().unwrap_or(&destination);
        let draft = tempfile::Builder::new()
            .prefix(".checkers-sat-")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(permissions) = permissions {
            draft.as_file().set_permissions(permissions)?;
        }
        Ok((draft, destination))
    }

    fn stream(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut stream: Box<dyn Write> = if self.is_stdout() {
            Box::new(io::stdout())
        } else {
            Box::new(File::options().append(true).open(self.0)?)
        };
        fill(&mut stream)?;
        stream.flush()
    }

    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        if self.is_stream() {
            return self.stream(fill).map_err(|error| self.failure(&error));
        }
        self.write_if(|file| fill(file).map(|()| true).map_err(|error| self.failure(&error)))
            .map(drop)
    }

    /// Lets `fill` write a draft, which becomes the output only if `fill` returns true.
    pub fn write_if(self, fill: impl FnOnce(&mut dyn Write) -> Outcome<bool>) -> Outcome<bool> {
        let failure = |error: io::Error| self.failure(&error);
        if self.is_stream() {
            let mut draft = tempfile::tempfile().map_err(failure)?;
            let is_wanted = fill(&mut draft)?;
            if is_wanted {
                draft.rewind().map_err(failure)?;
                self.stream(|stream| io::copy(&mut draft, stream).map(drop)).map_err(failure)?;
            }
            return Ok(is_wanted);
        }
        // Ctrl-C must wait until the draft is either in place or removed.
        let _watch = Watch::new(&Limit::none());
        let was_pressed_before = interrupt::was_pressed();
        let (mut draft, destination) = self.draft().map_err(failure)?;
        let is_wanted = fill(draft.as_file_mut())?;
        if interrupt::was_pressed() && !was_pressed_before {
            return Err(Failure::Error(
                Status::OutOfTime,
                format!("interrupted: {} is not written", self.name()),
            ));
        }
        if is_wanted {
            draft.as_file().sync_all().map_err(failure)?;
            draft.persist(destination).map_err(|error| failure(error.error))?;
        }
        Ok(is_wanted)
    }

    fn overwrites(self, input: Input) -> bool {
        // Only regular files are compared, since opening a pipe to look at it would block.
        if self.is_stdout() || !self.0.is_file() || !(input.is_stdin() || input.0.is_file()) {
            return false;
        }
        let read = if input.is_stdin() { Handle::stdin() } else { Handle::from_path(input.0) };
        read.is_ok_and(|read| Handle::from_path(self.0).is_ok_and(|written| read == written))
    }
}

/// Refuses, before any work is done, outputs that cannot be written or would destroy something.
pub(super) fn check_outputs(outputs: &[(&str, Output)], inputs: &[Input]) -> Outcome {
    let mut places = Vec::new();
    for &(option, output) in outputs {
        if let Some(input) = inputs.iter().find(|&&input| output.overwrites(input)) {
            return Err(Failure::usage(format_args!(
                "{option} would overwrite the input {}",
                input.name()
            )));
        }
        let place = if output.is_stream() { Ok(output.0.to_owned()) } else { output.destination() };
        places.push((option, place.map_err(|error| output.failure(&error))?));
    }
    match places.iter().array_combinations().find(|[first, second]| first.1 == second.1) {
        Some([(first, _), (second, _)]) => {
            Err(Failure::usage(format_args!("{first} and {second} name the same file")))
        }
        None => Ok(()),
    }
}
