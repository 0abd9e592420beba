//! Many inputs, odd names, and outputs that never destroy anything.

use itertools::Itertools;

use crate::data;
use crate::support::{Scratch, board, game};

fn scratch_with_boards() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.in", data::text(board("two-jumps")));
    scratch.write("b.in", data::text(board("sample-1")));
    scratch.write("bad.in", "3\nB._\n");
    scratch
}

#[test]
fn many_files_get_a_line_each_and_a_bad_one_does_not_stop_the_rest() {
    let scratch = scratch_with_boards();
    assert_eq!(scratch.run(&["b.in", "a.in", "--count"]).answer(), "b.in: 0\na.in: 1\n");
    assert_eq!(scratch.run(&["a.in", "b.in", "--moves"]).answer(), "a.in: b6 d4 f6\nb.in: None\n");
    let run = scratch.run(&["a.in", "bad.in", "missing.in", "b.in"]);
    assert_eq!((run.code, &*run.stdout), (Some(2), "a.in: b6\nb.in: None\n"));
    assert!(
        run.stderr.contains("bad.in:2:4: a row is missing")
            && run.stderr.contains("missing.in: cannot be read")
    );

    let file = scratch.write("game.in", data::text(game("sample")));
    assert_eq!(
        scratch.run(&["reconstruct", file, file]).answer(),
        "game.in: 13 moves, optimal\n".repeat(2)
    );
}

#[test]
fn an_option_for_one_file_refuses_several_inputs() {
    let scratch = scratch_with_boards();
    for option in ["--dimacs", "--proof", "--svg", "--model"] {
        scratch.run(&["a.in", "b.in", option, "out"]).fails(2, "takes one input");
    }
}

#[test]
fn no_output_overwrites_an_input_or_another_output() {
    let scratch = scratch_with_boards();
    std::fs::hard_link(scratch.path("b.in"), scratch.path("link.in")).unwrap();
    for option in ["--dimacs", "--proof", "--svg"] {
        scratch.run(&["b.in", option, "./b.in"]).fails(2, "would overwrite the input");
        scratch.run(&["b.in", option, "link.in"]).fails(2, "would overwrite the input");
        scratch.run_on("b.in", &[option, "b.in"]).fails(2, "would overwrite the input");
    }
    scratch.run(&["b.in", "--dimacs", "f", "--proof", "./f"]).fails(2, "name the same file");
    scratch.run(&["b.in", "--dimacs", "no/folder"]).fails(2, "no/folder: cannot be written");
    scratch.run(&["b.in", "--svg", "."]).fails(2, "cannot be written");
    assert_eq!(scratch.read("b.in"), data::text(board("sample-1")));
}

#[test]
fn an_output_replaces_only_an_empty_file_or_its_own_kind() {
    let scratch = scratch_with_boards();
    scratch.write("g.pdn", "[GameType \"21\"] 1. 11-15 *");
    let commands = [
        ("b.in --dimacs", "f.CNF"),
        ("b.in --proof", "f.lrat"),
        ("b.in --svg", "f.svg"),
        ("longest b.in --wcnf", "f.wcnf"),
        ("show g.pdn --html", "f.htm"),
    ];
    let write = |command: &str, name| scratch.run(&command.split(' ').chain([name]).collect_vec());
    let outputs = commands.map(|(command, _)| {
        write(command, scratch.write("out", "")).answer();
        scratch.read("out")
    });
    let strangers = ["int main() {}\n", "1. W:W31:B20\n", "1\n2 3 0\n", "p cnf 1 1\n1 0\n", "\n"];
    for ((command, usual_name), own) in commands.into_iter().zip(&outputs) {
        for content in outputs.iter().map(String::as_str).chain(strangers) {
            let run = write(command, scratch.write("out", content));
            if content == own {
                run.answer();
            } else {
                run.fails(2, "would overwrite out, which is not named *.");
                assert_eq!(scratch.read("out"), content);
            }
        }
        write(command, scratch.write(usual_name, strangers[3])).answer();
        assert_ne!(scratch.read(usual_name), strangers[3]);
    }
}

#[test]
fn a_name_that_ends_like_a_folder_makes_no_file() {
    let scratch = scratch_with_boards();
    for name in ["new/", "new/.", "b.in/"] {
        scratch.run(&["a.in", "--dimacs", name]).fails(2, "it names a folder");
    }
    assert_eq!(scratch.files(), ["a.in", "b.in", "bad.in"]);
}

#[test]
fn a_name_that_promises_another_format_gets_a_warning() {
    let scratch = scratch_with_boards();
    for (option, name, warning) in [
        ("--svg", "m.PNG", "warning: m.PNG: --svg writes SVG, not PNG\n"),
        ("--dimacs", "f.drat", "warning: f.drat: --dimacs writes DIMACS, not DRAT\n"),
        (
            "--dimacs",
            "f.cnf.gz",
            "warning: f.cnf.gz: --dimacs writes DIMACS as plain text, not compressed as .gz\n",
        ),
        (
            "--proof",
            "p.lrat.xz",
            "warning: p.lrat.xz: --proof writes DRAT as plain text, not compressed as .xz\n",
        ),
        ("--proof", "p.lrat", ""),
        ("--dimacs", "f.txt", ""),
    ] {
        let run = scratch.run(&["b.in", option, name]);
        assert_eq!((run.code, &*run.stderr), (Some(0), warning));
        assert!(!scratch.read(name).is_empty());
    }
}

#[test]
fn a_proof_that_runs_out_of_time_leaves_the_old_file() {
    let scratch = Scratch::new();
    let old = scratch.write("f.drat", "old");
    let hopeless = board("hard-13-wrong-start");
    scratch
        .run(&[&hopeless, "--encoding", "plain", "--time-limit", "0.3", "--proof", old])
        .fails(3, "out of time");
    assert_eq!((scratch.read(old), scratch.files()), ("old".to_owned(), vec![old.to_owned()]));
}

#[test]
fn no_failed_run_touches_an_existing_file() {
    let scratch = Scratch::new();
    let (old, hopeless) = (scratch.write("old", ""), board("hard-13-wrong-start"));
    scratch.write("g.pdn", "[GameType \"21\"] 1. 11-15 *");
    scratch.write("p.fen", "start\nW:W99:B1\n");
    for (command, code, cause) in [
        ("show g.pdn --ply 9 --html old", 2, "it ends at 1"),
        ("reach p.fen missing.fen --rules english --html old", 2, "missing.fen: cannot be read"),
        ("BOARD --encoding plain --time-limit 0.3 --proof new --dimacs old", 3, "out of time"),
    ] {
        let words = command.split(' ').map(|word| if word == "BOARD" { &hopeless } else { word });
        let run = scratch.run(&words.collect::<Vec<_>>());
        assert!(run.code == Some(code) && run.stderr.contains(cause), "{run:?}");
        assert_eq!((&*scratch.read(old), scratch.files().len()), ("", 3), "{command}");
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::support::PROGRAM;

    #[test]
    fn a_failed_write_leaves_the_old_file() {
        let scratch = Scratch::new();
        let old = scratch.write("f.cnf", "old");
        let with_a_full_disk = r#"trap '' XFSZ; ulimit -f 8; exec "$0" "$1" --dimacs f.cnf"#;
        scratch
            .run_other("sh", &["-c", with_a_full_disk, PROGRAM, &board("sample-2")])
            .fails(2, "cannot be written");
        assert_eq!((scratch.read(old), scratch.files()), ("old".to_owned(), vec![old.to_owned()]));
    }

    #[test]
    fn links_and_permissions_survive_a_write() {
        let scratch = scratch_with_boards();
        let target = scratch.path(scratch.write("target", ""));
        fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
        symlink("target", scratch.path("link")).unwrap();
        scratch.run(&["a.in", "--dimacs", "link"]).answer();
        assert!(scratch.path("link").is_symlink() && scratch.read("target").contains("p cnf"));
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(
            scratch.run(&["a.in", "--dimacs", "/dev/stdout"]).answer(),
            scratch.read("target")
        );
    }

    #[test]
    fn a_link_is_judged_by_the_file_that_it_leads_to() {
        let scratch = scratch_with_boards();
        symlink(scratch.write("mine.cpp", "int main() {}"), scratch.path("f.cnf")).unwrap();
        scratch.run(&["a.in", "--dimacs", "f.cnf"]).fails(2, "would overwrite f.cnf");
    }

    #[test]
    fn a_hostile_file_name_stays_text() {
        let scratch = scratch_with_boards();
        let name = scratch.write("x\n\x1b[2J\u{9b}\"<&>.in", data::text(board("two-jumps")));
        let lines = scratch.run(&[name, "b.in"]).answer();
        assert_eq!(lines, "x\u{fffd}\u{fffd}[2J\u{fffd}\"<&>.in: b6\nb.in: None\n");
        let json = scratch.run(&[name, "--json"]).answer();
        assert!(!json.trim_end().contains(char::is_control));
        assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["file"], name);
        for option in ["--svg", "--dimacs"] {
            assert_eq!(
                scratch.run(&[name, option, "-"]).answer(),
                scratch.run(&["a.in", option, "-"]).answer()
            );
        }
    }
}
