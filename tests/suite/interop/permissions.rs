//! What a user may write decides what is written. Root may write anything, so it gives way here.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;

use rustix::process::geteuid;

use crate::data;
use crate::support::{Run, Scratch, board};

const NOBODY: u32 = 65534;

/// A scratch folder with a board, and a read-only folder that holds a writable file.
struct User(Scratch);

impl User {
    fn new() -> Self {
        let user = Self(Scratch::new());
        // The build folder may be closed to other users. A child makes the copy, since a file that
        // this process has had open for writing may be busy when it is run.
        user.0.run_script(r#"cp "$0" program; mkdir closed"#).answer();
        user.0.write("board", data::text(board("sample-2")));
        user.0.write("closed/open", "old");
        for (name, mode) in [
            ("", 0o777),
            ("program", 0o755),
            ("board", 0o644),
            ("closed/open", 0o666),
            ("closed", 0o555),
        ] {
            user.set_mode(name, mode);
        }
        user
    }

    fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.0.path(name), Permissions::from_mode(mode)).unwrap();
    }

    fn run(&self, script: &str) -> Run {
        let mut command = self.0.command("sh", &["-c", script]);
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.output().unwrap().into()
    }
}

impl Drop for User {
    fn drop(&mut self) {
        self.set_mode("closed", 0o755);
    }
}

#[test]
fn an_unwritable_output_is_refused_before_the_search() {
    // The game would not even be found: the refusal has to come before it is read.
    User::new()
        .run("./program reconstruct missing --svg closed/new.svg")
        .fails(2, "closed/new.svg: cannot be written: Permission denied");
}

#[test]
fn a_file_that_the_user_may_not_write_is_not_replaced() {
    let user = User::new();
    // Only its group may write to it, which is neither its owner nor anybody else.
    user.set_mode(user.0.write("theirs", "old"), 0o464);
    user.run("./program board --dimacs theirs").fails(2, "Permission denied");
    assert_eq!(user.0.read("theirs"), "old");
}

#[test]
fn a_file_that_cannot_be_replaced_in_one_step_is_refused() {
    let user = User::new();
    user.run("./program board --dimacs closed/open").fails(2, "Permission denied");
    assert_eq!(user.0.read("closed/open"), "old");
}

#[test]
#[ignore = "needs root"]
fn as_root_a_file_keeps_its_owner() {
    let scratch = Scratch::new();
    let file = scratch.path(scratch.write("f", ""));
    chown(&file, Some(NOBODY), Some(NOBODY)).expect("only root can give a file away");
    scratch.run(&[&board("two-jumps"), "--dimacs", "f"]).answer();
    assert!(file.metadata().unwrap().uid() == NOBODY && scratch.read("f").contains("p cnf"));
}
