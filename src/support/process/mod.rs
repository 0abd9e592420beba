//! A child program with a deadline, and how it ended.

mod group;
mod pipes;

use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use self::group::Group;
use self::pipes::Pipes;
use crate::Limit;

const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

/// What a program may use before it is ended.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    /// Wall-clock time.
    pub time: Duration,
    /// The most bytes on standard output, and in `result_file`.
    pub output: u64,
    pub result_file: Option<&'a Path>,
    /// The caller's own reason to stop.
    pub limit: &'a Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    /// The caller's limit was reached.
    Cancelled,
}

pub(crate) struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The end of what was written to standard error.
    pub stderr: Vec<u8>,
    pub time: Duration,
}

/// Runs `command` in a process group of its own, none of which is left when this returns.
pub(crate) fn run(mut command: Command, stdin: Stdio, allowance: Allowance) -> io::Result<Run> {
    // Pipes, unlike files, lose nothing when the program opens `/dev/stdout` anew.
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group = Group::start(command)?;
    let started = Instant::now();
    let mut pipes = Pipes::start(group.pipes(), allowance.output)?;
    let is_file_flooded = || {
        let file = allowance.result_file.and_then(|path| path.metadata().ok());
        file.is_some_and(|file| file.len() > allowance.output)
    };
    let cut_short = loop {
        if group.leader_has_exited()? {
            break None;
        } else if allowance.limit.is_reached() {
            break Some(Ending::Cancelled);
        } else if pipes.is_flooded() || is_file_flooded() {
            break Some(Ending::Flooded);
        } else if started.elapsed() > allowance.time {
            break Some(Ending::TimedOut);
        }
        // Short runs are noticed promptly, and long ones are not polled needlessly.
        pipes.listen((started.elapsed() / 16).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
    };
    let time = started.elapsed();
    let status = group.end()?;
    pipes.drain();
    let on_its_own = if pipes.is_flooded() { Ending::Flooded } else { Ending::Exited(status) };
    let (stdout, stderr) = pipes.into_bytes();
    Ok(Run { ending: cut_short.unwrap_or(on_its_own), stdout, stderr, time })
}

/// An error of [`run`], as the rest of a sentence about the program.
pub(crate) fn why_not_run(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "was not found; is it installed and on PATH?".to_owned(),
        _ => format!("cannot be run: {error}"),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn run_script(script: &str, time: Duration) -> Run {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        let allowance = Allowance { time, output: 1000, result_file: None, limit: &Limit::none() };
        run(command, Stdio::null(), allowance).unwrap()
    }

    #[test]
    fn a_child_left_behind_does_not_hold_up_the_result() {
        let run = run_script("sleep 1000 & echo out; echo err >&2; exit 7", Duration::MAX);
        assert!(matches!(run.ending, Ending::Exited(status) if status.code() == Some(7)));
        assert_eq!((&*run.stdout, &*run.stderr), (&b"out\n"[..], &b"err\n"[..]));
    }

    #[test]
    fn a_program_is_ended_at_either_allowance() {
        let silent = run_script("exec >&- 2>&-; sleep 1000", Duration::from_millis(20));
        assert_eq!(silent.ending, Ending::TimedOut);
        for script in ["yes", "yes | head -n 501"] {
            assert_eq!(run_script(script, Duration::MAX).ending, Ending::Flooded, "{script}");
        }
    }

    #[test]
    fn only_the_end_of_a_long_log_is_kept() {
        let run = run_script("yes | head -n 100000 >&2; echo last >&2", Duration::MAX);
        assert!(matches!(run.ending, Ending::Exited(status) if status.success()));
        assert!(run.stderr.len() < 100_000 && run.stderr.ends_with(b"y\nlast\n"));
    }
}
