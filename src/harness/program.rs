//! Running the program on one input, and ruling on what it does.

use std::ffi::OsString;
use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::process::Command;
use std::time::{Duration, SystemTime};

use super::{Error, Failure, Flaw, Options};
use crate::Limit;
use crate::process::{self, Allowance, Ending};

/// Output is a flood once it is this many bytes longer than two right answers.
const SPARE_OUTPUT: u64 = 1 << 16;

/// See [`Failure::findings`].
pub(crate) type Findings = Vec<(&'static str, String)>;

/// One input, and how the output for it is judged.
pub(crate) trait Case {
    type Board: Clone;
    /// What is measured in an output, such as its score. A crash or the like gets the default.
    type Merit: Default;
    /// The time after which shrinking ends, whatever is left of its budgets.
    const LONGEST_SHRINKING: Duration = Duration::MAX;

    fn board(&self) -> &Self::Board;
    fn input(&self) -> String;
    fn expected(&self) -> String;
    /// About how many bytes a right output can have.
    fn longest_answer(&self) -> usize;
    /// An error is the referee's own, and not the program's.
    fn judge(&self, output: &str) -> crate::error::Result<Ruling<Self::Merit>>;
}

pub(crate) struct Ruling<M> {
    pub merit: M,
    pub fault: Option<(Flaw, Findings)>,
}

impl<M: Default> Ruling<M> {
    pub fn right(merit: M) -> Self {
        Self { merit, fault: None }
    }

    pub fn flawed(flaw: Flaw, findings: Findings) -> Self {
        Self { merit: M::default(), fault: Some((flaw, findings)) }
    }

    pub fn wrong(findings: Findings) -> Self {
        Self::flawed(Flaw::WrongAnswer, findings)
    }
}

pub(crate) struct Trial<C: Case> {
    pub merit: C::Merit,
    pub time: Duration,
    pub failure: Option<Failure<C::Board>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    name: &'a OsString,
    arguments: &'a [OsString],
    /// The wall-clock time for one input.
    pub time_limit: Duration,
    pub keeps_going: bool,
    /// The caller's own reason to stop.
    pub limit: &'a Limit,
}

impl<'a> Program<'a> {
    /// `command` is a program and its arguments. No shell is involved.
    pub fn new<T>(
        command: &'a [OsString],
        options: &Options<T>,
        limit: &'a Limit,
    ) -> Result<Self, Error> {
        let (name, arguments) = command.split_first().ok_or(Error::NoProgram)?;
        let (time_limit, keeps_going) = (options.time_limit, options.keep_going);
        Ok(Self { name, arguments, time_limit, keeps_going, limit })
    }

    pub fn within(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// `None` if the caller's limit is reached.
    pub(crate) fn try_on<C: Case>(self, case: &C) -> Result<Option<Trial<C>>, Error> {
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
        let Ruling { merit, fault } = match run.ending {
            Ending::Cancelled => return Ok(None),
            Ending::TimedOut => Ruling::flawed(Flaw::TimeOut, vec![]),
            Ending::Flooded => Ruling::flawed(Flaw::Flood, vec![]),
            Ending::Exited(status) if status.success() => case.judge(&stdout)?,
            Ending::Exited(status) => Ruling::flawed(Flaw::Crash(status), vec![]),
        };
        let time = run.time;
        let failure = fault.map(|(flaw, findings)| Failure {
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
        });
        Ok(Some(Trial { merit, time, failure }))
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
