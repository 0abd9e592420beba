//! Running another program as the solver.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::Duration;

use itertools::Itertools;
use tempfile::TempDir;

use crate::Limit;
use crate::error::{Error, Result};
use crate::process::{self, Allowance, Ending};
use crate::sat::dimacs::solver_output::MODEL_MEBIBYTES;
use crate::sat::dimacs::write::write_dimacs;
use crate::sat::{Cnf, Verdict, read_verdict};
use crate::text::{printable, quoted};

/// The exit codes of a solver that ended in order: unknown, SAT, `CryptoMiniSat`'s unknown, UNSAT,
/// and clasp's SAT with the search interrupted or exhausted.
const ORDERLY_EXITS: [i32; 6] = [0, 10, 15, 20, 11, 30];
/// clasp's exit code at its own limit. With any other verdict than "unknown", it is a failure.
const INTERRUPTED_EXIT: i32 = 1;

/// The command line of an external SAT solver, such as `cadical` or `minisat {cnf} {out}`.
///
/// Words are split and quoted as in a shell, but no shell is run. `{cnf}` stands for the
/// formula's file, which is appended if it is not mentioned. The answer is read from the file
/// `{out}` if that is mentioned, else from standard output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolverCommand {
    program: String,
    arguments: Vec<String>,
}

impl FromStr for SolverCommand {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let usage = |fault| Error::Usage(format!("the solver command {fault}"));
        let mut words =
            shlex::split(line).ok_or_else(|| usage("has an unclosed quote"))?.into_iter();
        let mut command = Self {
            program: words.next().ok_or_else(|| usage("is empty"))?,
            arguments: words.collect(),
        };
        if !command.mentions("{cnf}") {
            command.arguments.push("{cnf}".to_owned());
        }
        Ok(command)
    }
}

impl SolverCommand {
    fn mentions(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|word| word.contains(placeholder))
    }

    pub(super) fn solve(&self, cnf: &Cnf, limit: &Limit) -> Result<Verdict> {
        let no_room = |error| self.failure(&format!("cannot be given a temporary file: {error}"));
        let folder = private_folder().map_err(no_room)?;
        let [formula, result] = ["formula.cnf", "result"].map(|name| folder.path().join(name));
        File::create(&formula).and_then(|file| write_dimacs(cnf, file)).map_err(no_room)?;
        limit.check()?;

        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(|word| fill_in(word, &formula, &result)));
        let result_file = self.mentions("{out}").then_some(result.as_path());
        let allowance =
            Allowance { time: Duration::MAX, output: MODEL_MEBIBYTES << 20, result_file, limit };
        let run = process::run(command, Stdio::null(), allowance)
            .map_err(|error| self.failure(&process::why_not_run(&error)))?;
        match run.ending {
            Ending::Exited(status) => self.verdict(status, &run, result_file),
            Ending::Flooded => {
                Err(self.failure(&format!("printed more than {MODEL_MEBIBYTES} MiB")))
            }
            Ending::TimedOut | Ending::Cancelled => Err(Error::OutOfTime),
        }
    }

    fn verdict(
        &self,
        status: ExitStatus,
        run: &process::Run,
        result_file: Option<&Path>,
    ) -> Result<Verdict> {
        let failure = |what: &str| self.failure(&format!("{what}{}", last_words(&run.stderr)));
        let printed = || read_verdict(&run.stdout[..]);
        let filed = result_file.map(|path| match File::open(path) {
            Ok(file) => read_verdict(file),
            Err(_) => Err(failure("wrote no result file")),
        });
        let answer = match filed {
            None => printed(),
            // At its own limit, a solver may leave the file empty, half written or unmade.
            Some(Err(_)) if matches!(printed(), Err(Error::SolverGaveUp)) => printed(),
            Some(answer) => answer,
        };
        let is_orderly = status.code().is_some_and(|code| ORDERLY_EXITS.contains(&code));
        match answer {
            Err(Error::SolverGaveUp) if status.code() == Some(INTERRUPTED_EXIT) => answer,
            _ if !is_orderly => Err(failure(&format!("failed ({status})"))),
            Err(Error::Input(fault)) => {
                Err(failure(&format!("gave no usable answer: {}", fault.message())))
            }
            _ => answer,
        }
    }

    fn failure(&self, what: &str) -> Error {
        Error::Solver(format!("the solver {} {what}", quoted(&self.program)))
    }
}

/// Replaces the placeholders, keeping paths that are not UTF-8 intact.
fn fill_in(word: &str, formula: &Path, result: &Path) -> OsString {
    let with_result = |part: &str| part.split("{out}").map(OsString::from).collect_vec();
    let parts = word.split("{cnf}").map(|part| with_result(part).join(result.as_os_str()));
    parts.collect_vec().join(formula.as_os_str())
}

/// A temporary folder that other users cannot look into.
fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("checkers-sat-").tempdir()
}

fn last_words(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    text.lines().map(str::trim).rfind(|line| !line.is_empty()).map_or_else(String::new, |line| {
        format!("; it said: {}", printable(&line.chars().take(200).collect::<String>()))
    })
}
