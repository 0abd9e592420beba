//! Writing a file whole or not at all, and only over a file of its own kind.

mod format;

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use checkers_sat::Limit;
use itertools::Itertools;
use tempfile::NamedTempFile;

pub(crate) use self::format::Format;
use super::console;
use super::input::Input;
use super::interrupt::{self, Watch};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::text::printable;

/// A file to write, or standard output.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a>(pub &'a Path);

#[derive(PartialEq, Eq)]
enum Place {
    Stdout,
    Stderr,
    /// A pipe, a device or an open descriptor, which must be written to and not replaced.
    Stream,
    /// A file with every link followed. It may not exist yet.
    File(PathBuf),
}

impl Output<'_> {
    fn place(self) -> io::Result<Place> {
        let path = self.0;
        // `Path` reads `new/` and `new/.` as `new`, so the text itself has to end in the name.
        let text = path.as_os_str().as_encoded_bytes();
        let name = path.file_name().filter(|name| text.ends_with(name.as_encoded_bytes()));
        let name = name
            .filter(|_| !path.is_dir())
            .ok_or(io::Error::other("it names a folder, not a file"))?;
        Ok(if path == Path::new("-") || is_same_file(path, "/dev/stdout") {
            Place::Stdout
        } else if is_same_file(path, "/dev/stderr") {
            Place::Stderr
        } else if path.starts_with("/dev/fd") || path.exists() && !path.is_file() {
            Place::Stream
        } else if path.exists() {
            Place::File(path.canonicalize()?)
        } else {
            Place::File(std::path::absolute(path)?.with_file_name(".").canonicalize()?.join(name))
        })
    }

    /// Whether this is `-`, or any other name for standard output.
    pub fn is_stdout(self) -> bool {
        self.place().is_ok_and(|place| place == Place::Stdout)
    }

    /// Whether writing would replace a file that is there.
    pub fn exists(self) -> bool {
        matches!(self.place(), Ok(Place::File(path)) if path.exists())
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

    /// Writes what goes with a run's `outcome`, but never over an existing file if it has failed.
    pub fn write_after(self, outcome: Outcome, text: &str) -> Outcome {
        if !matches!(outcome, Ok(()) | Err(Failure::ClosedPipe)) && self.exists() {
            let name = self.name();
            console::remark(format_args!("note: the run has failed, so {name} is left as it was"));
            return outcome;
        }
        self.write(|file| file.write_all(text.as_bytes())).and(outcome)
    }

    /// A reader that leaves standard output has had all it wants, and the other outputs are still
    /// due. Any other pipe was named to receive the whole, so there it is a failure.
    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        let failure = |error| self.failure(&error);
        let mut stream: Box<dyn Write> = match self.place().map_err(failure)? {
            Place::Stdout => Box::new(io::stdout()),
            Place::Stderr => Box::new(io::stderr()),
            Place::Stream => Box::new(File::options().append(true).open(self.0).map_err(failure)?),
            Place::File(path) => {
                return self
                    .replace(&path, |file| fill(file).map(|()| true).map_err(failure))
                    .map(drop);
            }
        };
        match fill(&mut stream).and_then(|()| stream.flush()).map_err(failure) {
            Err(Failure::ClosedPipe) if self.is_stdout() => Ok(()),
            Err(Failure::ClosedPipe) => {
                Err(failure(io::Error::other("its reader left before the end")))
            }
            other => other,
        }
    }

    /// Lets `fill` write a draft, which becomes the output only if `fill` returns true.
    pub fn write_if(self, fill: impl FnOnce(&mut dyn Write) -> Outcome<bool>) -> Outcome<bool> {
        if let Ok(Place::File(path)) = self.place() {
            return self.replace(&path, fill);
        }
        let mut draft = tempfile::tempfile().map_err(|error| self.failure(&error))?;
        let is_wanted = fill(&mut draft)?;
        if is_wanted {
            self.write(|stream| {
                draft.rewind().and_then(|()| io::copy(&mut draft, stream)).map(drop)
            })?;
        }
        Ok(is_wanted)
    }

    fn replace(
        self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Outcome<bool>,
    ) -> Outcome<bool> {
        // Ctrl-C must wait until the draft is either in place or removed.
        let (_watch, was_pressed_before) = (Watch::new(&Limit::none()), interrupt::was_pressed());
        let failure = |error| self.failure(&error);
        let mut draft = draft_for(path).map_err(failure)?;
        let is_wanted = fill(draft.as_file_mut())?;
        if interrupt::was_pressed() && !was_pressed_before {
            let message = format!("interrupted: {} is not written", self.name());
            return Err(Failure::Error(Status::OutOfTime, message));
        }
        if is_wanted {
            draft.as_file().sync_all().map_err(failure)?;
            draft.persist(path).map_err(|refused| failure(refused.error))?;
        }
        Ok(is_wanted)
    }
}

/// A new file beside `path`, with its permissions and, if that is allowed, its owner.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let mut names = tempfile::Builder::new();
    let draft = names
        .prefix(".checkers-sat-")
        .make_in(path.with_file_name("."), |it| File::create_new(it))?;
    if let Ok(old) = path.metadata() {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&draft, Some(old.uid()), Some(old.gid())).or(fchown(
                &draft,
                None,
                Some(old.gid()),
            ));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}

/// Fails as a replacement would, with no file that an interrupt could leave behind.
fn check_writable(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(_) => drop(File::options().write(true).open(path)?),
        Err(_) => {}
    }
    tempfile::tempfile_in(path.with_file_name(".")).map(drop)
}

/// A terminal or `/dev/null` takes any number of writers, so it is nobody's own.
#[cfg(unix)]
fn is_same_file(one: &Path, other: impl AsRef<Path>) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    let files = fs::metadata(one).ok().zip(fs::metadata(other).ok());
    files.is_some_and(|(a, b)| {
        (a.dev(), a.ino()) == (b.dev(), b.ino()) && !a.file_type().is_char_device()
    })
}

#[cfg(not(unix))]
fn is_same_file(one: &Path, other: impl AsRef<Path>) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// Refuses, before any work is done, outputs that cannot be written or would destroy something.
pub(crate) fn check_outputs(outputs: &[(&Format, Output)], inputs: &[Input]) -> Outcome {
    let mut places = Vec::new();
    for &(format, output) in outputs {
        let Format { option, name: kind, extensions, .. } = format;
        let is_it = |input: &&Input| {
            is_same_file(
                output.0,
                if input.is_stdin() { Path::new("/dev/stdin") } else { input.path },
            )
        };
        if let Some(input) = inputs.iter().find(is_it).map(|input| input.name()) {
            return Err(Failure::usage(format_args!("{option} would overwrite the input {input}")));
        }
        let place = output.place().map_err(|error| output.failure(&error))?;
        if let Place::File(path) = &place {
            check_writable(path).map_err(|error| output.failure(&error))?;
            if path.exists() && !format.may_replace(path).map_err(|error| output.failure(&error))? {
                return Err(Failure::usage(format_args!(
                    "{option} would overwrite {}, which is not named *.{} and does not begin as \
                     our {kind} does\ntip: the word after {option} names the file to write; \
                     to replace this one, delete it first",
                    output.name(),
                    extensions[0]
                )));
            }
        }
        if let Some(warning) = format.warning(output.0) {
            console::remark(format_args!("warning: {}: {warning}", output.name()));
        }
        places.push((option, place));
    }
    match places.iter().array_combinations().find(|[a, b]| a.1 == b.1 && a.1 != Place::Stream) {
        Some([(one, _), (other, _)]) => {
            Err(Failure::usage(format_args!("{one} and {other} name the same file")))
        }
        None => Ok(()),
    }
}
