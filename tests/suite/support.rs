//! Running the program in a scratch folder, and running seeded properties.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use itertools::Itertools;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use tempfile::TempDir;

use crate::data;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_checkers-sat");

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A program in `tests/contestant`. It is built here, since `cargo test --test suite` builds no example.
pub fn built_example(name: &str) -> String {
    let program = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let beside_cargo = Path::new(env!("CARGO")).with_file_name("rustc");
    let rustc = if beside_cargo.exists() { &beside_cargo } else { Path::new("rustc") };
    let source = format!("{ROOT}/tests/contestant/{name}.rs");
    let built = Command::new(rustc).args(["--edition=2024", &source, "-o", &program]).output();
    Run::from(built.unwrap()).answer();
    program
}

pub fn board(name: &str) -> String {
    data::path(&format!("boards/{name}.txt"))
}

pub fn game(name: &str) -> String {
    data::path(&format!("games/{name}.txt"))
}

pub fn solver_answer(name: &str) -> String {
    data::path(&format!("solver-answers/{name}"))
}

/// Checks `property` on the same `cases` values on every run, and shrinks a failure.
pub fn for_all<S: Strategy>(cases: u32, values: &S, property: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(values, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Tests that run as a background job ignore Ctrl-C, and so would the program. A signal that has a
/// handler here is back to its default in every child.
#[cfg(unix)]
fn stop_passing_on_ignored_signals() {
    use signal_hook::consts::{SIGINT, SIGQUIT};
    static DONE: std::sync::Once = std::sync::Once::new();
    DONE.call_once(|| {
        for signal in [SIGINT, SIGQUIT] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

/// An empty folder, which is the program's working folder and its place for temporary files.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        #[cfg(unix)]
        stop_passing_on_ignored_signals();
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write<'a>(&self, name: &'a str, content: impl AsRef<[u8]>) -> &'a str {
        fs::write(self.path(name), content).unwrap();
        name
    }

    pub fn read(&self, name: &str) -> String {
        data::text(self.path(name))
    }

    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        entries
            .map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned())
            .sorted()
            .collect()
    }

    pub fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).env("TMPDIR", self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run_other(&self, program: &str, args: &[&str]) -> Run {
        let output = self.command(program, args).output();
        output.unwrap_or_else(|error| panic!("`{program}` is needed for this test: {error}")).into()
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_other(PROGRAM, args)
    }

    /// Runs a line of `sh`, in which `"$0"` is the program.
    pub fn run_script(&self, script: &str) -> Run {
        self.run_other("sh", &["-c", script, PROGRAM])
    }

    /// Runs the program with `file` as its standard input.
    pub fn run_on(&self, file: &str, args: &[&str]) -> Run {
        let stdin = File::open(self.path(file)).unwrap();
        self.command(PROGRAM, args).stdin(stdin).output().unwrap().into()
    }
}

pub fn run(args: &[&str]) -> Run {
    Scratch::new().run(args)
}

/// Runs the program on the words of `line`.
pub fn run_line(line: &str) -> Run {
    run(&line.split(' ').collect_vec())
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    /// Asserts exit code 0, and returns standard output.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    /// The JSON objects on standard output.
    pub fn objects(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| line.parse().unwrap()).collect()
    }

    /// Asserts the exit code, an empty standard output, and that the message names `cause`.
    #[track_caller]
    pub fn fails(self, code: i32, cause: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(code), ""), "{self:?}");
        assert!(self.stderr.contains(cause), "no {cause:?} in {self:?}");
    }
}
