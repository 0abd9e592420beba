//! Signals, sent to the program while a child of its own is running.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Output};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{PROGRAM, Run, Scratch, board};

/// The program, waiting for `sh child.sh`, which never ends by itself.
pub struct Waiting {
    scratch: Scratch,
    program: Child,
    /// A pipe that closes only when the script and the child that it starts have both ended.
    alive: BufReader<File>,
}

impl Waiting {
    /// Runs the shell commands in `setup` first.
    pub fn start(setup: &str, args: &[&str]) -> Self {
        let scratch = Scratch::new();
        scratch.write("child.sh", "exec 3> alive; sleep 1000 & echo $! >&3; wait");
        scratch.run_other("mkfifo", &["alive"]).answer();
        let script = format!("ulimit -c 0; {setup}\nexec \"$0\" \"$@\"");
        let program = scratch.command("sh", &["-c", &script, PROGRAM]).args(args).spawn().unwrap();
        let mut alive = BufReader::new(File::open(scratch.path("alive")).unwrap());
        alive.read_line(&mut String::new()).unwrap();
        Self { scratch, program, alive }
    }

    fn for_solver(setup: &str, options: &[&str]) -> Self {
        Self::start(setup, &[&[&board("two-jumps"), "--solver", "sh child.sh"], options].concat())
    }

    pub fn send(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.program), signal).unwrap();
    }

    /// Waits for the program, and checks that it has left no process and no file.
    pub fn finish(self) -> Output {
        let output = self.program.wait_with_output().unwrap();
        assert_eq!(io::read_to_string(self.alive).unwrap(), "");
        assert_eq!(self.scratch.files(), ["alive", "child.sh"]);
        output
    }
}

#[test]
fn a_hang_up_that_was_ignored_stays_so_and_the_time_limit_ends_the_solver() {
    let waiting = Waiting::for_solver("trap '' HUP", &["--time-limit", "3"]);
    waiting.send(Signal::HUP);
    Run::from(waiting.finish()).fails(3, "out of time with no answer");
}

#[test]
fn an_interrupt_ends_the_solver_and_is_named() {
    for signal in [Signal::INT, Signal::TERM, Signal::QUIT] {
        let waiting = Waiting::for_solver("", &[]);
        waiting.send(signal);
        Run::from(waiting.finish()).fails(3, "interrupted with no answer");
    }
}

#[test]
fn with_nothing_to_tidy_up_an_interrupt_kills_the_program() {
    let scratch = Scratch::new();
    scratch.run_other("mkfifo", &["board"]).answer();
    let program = scratch.command(PROGRAM, &["board", "--encoding", "plain"]).spawn().unwrap();
    std::fs::write(scratch.path("board"), crate::data::text(board("hard-13-wrong-start"))).unwrap();
    kill_process(Pid::from_child(&program), Signal::INT).unwrap();
    assert_eq!(program.wait_with_output().unwrap().status.signal(), Some(Signal::INT.as_raw()));
}
