//! Many inputs, odd names, and outputs that never destroy anything.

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
fn no_output_replaces_a_puzzle_but_each_replaces_its_own_kind() {
    let scratch = scratch_with_boards();
    scratch.write("g.pdn", "[GameType \"21\"] 1. 11-15 *");
    let board = data::text(board("sample-2"));
    let precious = [
        board.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        board.into_bytes(),
        data::text(game("sample")).into_bytes(),
        b"Title\nB._\n.W\n".to_vec(),
        b"4\n-+-+\n+-o-\n-K-+\n+-+-\n".to_vec(),
        b"1\n2 3 1\n".to_vec(),
        b"# mine\nW:W31:B20\n".to_vec(),
        b"My games\n\n1. 32-28 19-23 2-0\n".to_vec(),
        b"[Event \"Caf\xe9\"]\n".to_vec(),
    ];
    for command in [
        "b.in --dimacs out",
        "b.in --proof out",
        "b.in --svg out",
        "longest b.in --wcnf out",
        "show g.pdn --html out",
    ] {
        let words = &command.split(' ').collect::<Vec<_>>();
        for content in &precious {
            scratch.write("out", content);
            scratch.run(words).fails(2, "would overwrite out, which holds");
            assert_eq!(&std::fs::read(scratch.path("out")).unwrap(), content);
        }
        scratch.write("out", "old");
        (0..2).for_each(|_| drop(scratch.run(words).answer()));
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
    let (old, hopeless) = (scratch.write("old", "old"), board("hard-13-wrong-start"));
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
        assert_eq!((&*scratch.read(old), scratch.files().len()), ("old", 3), "{command}");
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
        let target = scratch.path(scratch.write("target", "old"));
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
