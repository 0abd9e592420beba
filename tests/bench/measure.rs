//! Timing a process, and printing a table.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Instant;

use itertools::Itertools;
use wait4::Wait4;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_checkers-sat");
/// No solver is given more seconds than this.
pub const CAP: f64 = 10.0;

pub struct Measured {
    pub seconds: f64,
    pub megabytes: f64,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A path for a file that lives only as long as the benchmark needs it.
pub fn scratch(name: &str) -> String {
    format!("{}/bench-{name}", env!("CARGO_TARGET_TMPDIR"))
}

pub fn save(name: &str, content: &impl ToString) -> String {
    let path = scratch(name);
    fs::write(&path, content.to_string()).unwrap();
    path
}

pub fn measure(program: &str, args: &[&str]) -> Measured {
    let (stdout, stderr) = (scratch("stdout"), scratch("stderr"));
    let mut command = Command::new(program);
    command.args(args).stdin(Stdio::null());
    command.stdout(File::create(&stdout).unwrap()).stderr(File::create(&stderr).unwrap());
    let started = Instant::now();
    let usage = command
        .spawn()
        .and_then(|mut child| child.wait4())
        .unwrap_or_else(|error| panic!("the benchmark needs `{program}`: {error}"));
    Measured {
        seconds: started.elapsed().as_secs_f64(),
        megabytes: usage.rusage.maxrss as f64 / 1e6,
        code: usage.status.code(),
        stdout: crate::data::text(stdout),
        stderr: crate::data::text(stderr),
    }
}

/// The median of several runs of the program, all of which must succeed.
pub fn typical(runs: usize, args: &[&str]) -> Measured {
    let all = (0..runs).map(|_| measure(PROGRAM, args));
    let all = all.inspect(|run| assert_eq!(run.code, Some(0), "{args:?}: {}", run.stderr));
    all.sorted_by(|a, b| a.seconds.total_cmp(&b.seconds)).nth(runs / 2).unwrap()
}

/// The seconds that `solver` takes on the export of `board`, or `None` past the cap.
pub fn external(solver: &str, board: &str, encoding: &str, is_winnable: bool) -> Option<f64> {
    let formula = scratch("formula.cnf");
    typical(1, &[board, "--encoding", encoding, "--dimacs", &formula]);
    let cap = CAP.to_string();
    let run = match solver {
        "cadical" => measure(solver, &["-q", "-n", "-t", &cap, &formula]),
        _ => measure(solver, &["-verb=0", &format!("-cpu-lim={cap}"), &formula]),
    };
    if !matches!(run.code, Some(10 | 20)) {
        assert!(run.seconds > 0.9 * CAP, "{solver} failed: {}", run.stderr);
        return None;
    }
    assert_eq!(run.code == Some(10), is_winnable, "{solver} on {board}");
    Some(run.seconds).filter(|&seconds| seconds < CAP)
}

pub fn capped(seconds: Option<f64>) -> String {
    seconds.map_or(format!("> {CAP}"), |seconds| format!("{seconds:.2}"))
}

/// The value below which this `share` of the values lies.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let sorted = values.into_iter().sorted_by(f64::total_cmp).collect_vec();
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

pub fn print_header(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}
