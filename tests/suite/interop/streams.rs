//! Outputs that are standard output under another name, and pipes that close early.

use std::io;
use std::os::unix::fs::symlink;

use crate::data;
use crate::support::{PROGRAM, Run, Scratch, board};

fn scratch_with_lost_board() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("lost", data::text(board("sample-1")));
    scratch
}

#[test]
fn every_name_for_standard_output_acts_as_a_dash() {
    let scratch = scratch_with_lost_board();
    symlink("/dev/stdout", scratch.path("link")).unwrap();
    for options in ["--svg", "--proof p --dimacs", "--proof"] {
        let expected = scratch.run_script(&format!(r#""$0" lost {options} -"#)).answer();
        for name in ["/dev/stdout", "/dev/fd/1", "/dev/./stdout", "link", "/dev/fd/3", "f"] {
            scratch.run_script(&format!(r#""$0" lost {options} {name} > f 3>&1"#)).answer();
            assert!(scratch.read("f") == expected, "{options} {name}");
        }
        assert!(scratch.run_script(&format!(r#""$0" lost {options} link"#)).answer() == expected);
    }
    scratch.run(&["lost", "--svg", "/dev/stdout", "--count"]).fails(2, "standard output");
    scratch.run(&["lost", "--dimacs", "-", "--proof", "link"]).fails(2, "name the same file");
    scratch.run_script(r#""$0" lost --svg /dev/null --count > /dev/null"#).answer();
}

#[test]
fn a_remark_does_not_overwrite_an_output_on_standard_error() {
    let scratch = scratch_with_lost_board();
    let formula = scratch.run(&["lost", "--dimacs", "-"]).answer();
    scratch.run_script(r#""$0" lost --stats --dimacs /dev/stderr 2> f"#).answer();
    assert!(scratch.read("f").strip_prefix(&formula).is_some_and(|rest| rest.contains("clauses")));
}

#[test]
fn a_proof_is_written_although_nobody_reads_the_formula() {
    let scratch = scratch_with_lost_board();
    let (_, unread) = io::pipe().unwrap();
    let mut command = scratch.command(PROGRAM, &["lost", "--dimacs", "-", "--proof", "p"]);
    let run = Run::from(command.stdout(unread).output().unwrap());
    assert_eq!((run.code, &*run.stderr), (Some(0), ""));
    assert!(scratch.read("p") == scratch.run(&["lost", "--proof", "-"]).answer());
}

#[test]
fn a_named_pipe_that_closes_early_is_a_failure() {
    let scratch = Scratch::new();
    scratch.write("big", data::text(board("trail-26")));
    scratch
        .run_script(r#"mkfifo pipe; : < pipe & exec "$0" big --dimacs pipe"#)
        .fails(2, "pipe: cannot be written: its reader left");
}

#[test]
fn a_process_substitution_and_an_open_descriptor_are_written_to() {
    let scratch = scratch_with_lost_board();
    let formula = scratch.run(&["lost", "--dimacs", "-"]).answer();
    let script =
        r#"echo old > log; "$0" lost --dimacs /dev/fd/3 3>> log; "$0" lost --dimacs >(cat)"#;
    assert!(scratch.run_other("bash", &["-c", script, PROGRAM]).answer() == formula);
    assert!(scratch.read("log") == format!("old\n{formula}"));
}
