//! Running the program on one input, and ruling on what it does.

use std::ffi::OsString;
use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::process::Command;
use std::time::{Duration, SystemTime};

use super::{Error, Failure, Flaw};
use crate::Limit;
use crate::process::{self, Allowance, Ending};

/// Output is a flood once it is this many bytes longer than two right answers.
const SPARE_OUTPUT: u64 = 1 << 16;

/// See [`Failure::findings`].
pub(crate) type Findings = Vec<(&'static str, String)>;

/// One input, and how the output for it is judged.
pub(crate) trait Case {
    type Board: Clone;
    /// What a right output earns, such as a score.
    type Merit;

    fn board(&self) -> &Self::Board;
    fn input(&self) -> String;
    fn expected(&self) -> String;
    /// About how many bytes a right output can have.
    fn longest_answer(&self) -> usize;
    fn judge(&self, output: &str) -> Result<Self::Merit, Findings>;
}

pub(crate) enum Trial<C: Case> {
    Passed {
        merit: C::Merit,
        time: Duration,
    },
    Failed(Failure<C::Board>),
    /// The caller's limit was reached.
    Stopped,
}

#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    name: &'a OsString,
    arguments: &'a [OsString],
    /// The wall-clock time for one input.
    pub time_limit: Duration,
    /// The caller's own reason to stop.
    pub limit: &'a Limit,
}

impl<'a> Program<'a> {
    /// `command` is a program and its arguments. No shell is involved.
    pub fn new(
        command: &'a [OsString],
        time_limit: Duration,
        limit: &'a Limit,
    ) -> Result<Self, Error> {
        let (name, arguments) = command.split_first().ok_or(Error::NoProgram)?;
        Ok(Self { name, arguments, time_limit, limit })
    }

    pub fn within(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    pub(crate) fn try_on<C: Case>(self, case: &C) -> Result<Trial<C>, Error> {
        let input = InputFile::holding(&case.input()).map_err(Error::TemporaryFile)?;
        let stdin = input.0.try_clone().map_err(Error::TemporaryFile)?;
        let mut command = Command::new(self.name);
        command.args(self.arguments);
        let output = SPARE_OUTPUT + 2 * case.longest_answer() as u64;
        let allowance =
            Allowance { time: self.time_limit, output, result_file: None, limit: self.limit };
        let run = process::run(command, stdin.into(), allowance)
            .map_err(|cause| Error::CannotRun { program: self.name.clone(), cause })?;

        let [stdout, stderr] =
            [&run.stdout, &run.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        let (time, mut findings) = (run.time, Vec::new());
        let flaw = match run.ending {
            Ending::Cancelled => return Ok(Trial::Stopped),
            Ending::TimedOut => Flaw::TimeOut,
            Ending::Flooded => Flaw::Flood,
            Ending::Exited(status) if !status.success() => Flaw::Crash(status),
            Ending::Exited(_) => match case.judge(&stdout) {
                Ok(merit) => return Ok(Trial::Passed { merit, time }),
                Err(found) => {
                    findings = found;
                    Flaw::WrongAnswer
                }
            },
        };
        Ok(Trial::Failed(Failure {
            board: case.board().clone(),
            input: case.input(),
            flaw,
            findings,
            expected: case.expected(),
            stdout,
            stderr,
            time,
            has_read_input: input.was_read().unwrap_or(true),
            is_repeatable: true,
        }))
    }
}

/// Judges redirect from a file, and some programs seek in it or map it.
struct InputFile(File);

impl InputFile {
    const NEVER: SystemTime = SystemTime::UNIX_EPOCH;

    fn holding(text: &str) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        file.write_all(text.as_bytes())?;
        file.rewind()?;
        // Only a hint rests on this, so a file system may refuse it.
        let _ = file.set_times(FileTimes::new().set_accessed(Self::NEVER));
        Ok(Self(file))
    }

    /// Mapping the file, or opening `/dev/stdin` anew, moves only the time of access.
    fn was_read(mut self) -> io::Result<bool> {
        Ok(self.0.stream_position()? > 0 || self.0.metadata()?.accessed()? != Self::NEVER)
    }
}
