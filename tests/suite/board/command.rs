//! The main command and `verify`, as a user runs them.

use std::io::Read;

use crate::data;
use crate::support::{PROGRAM, Run, Scratch, board, run};

#[test]
fn both_backends_give_every_known_answer() {
    let boards = data::boards();
    assert_eq!(boards.len(), 42);
    for known in boards {
        let (path, location) = (known.path.as_str(), format!("{}\n", known.location));
        assert_eq!(run(&[path, "--backend", "dfs"]).answer(), location, "{}", known.name);
        let count = run(&[path, "--cross-check", "--count"]).answer();
        assert_eq!(count, format!("{}\n", known.count), "{}", known.name);
        assert_eq!(run(&[path, "--encoding", "lazy"]).answer(), location, "{}", known.name);
        if known.size <= 12 {
            assert_eq!(run(&[path, "--encoding", "plain"]).answer(), location, "{}", known.name);
        }
    }
}

#[test]
fn standard_input_is_read_as_on_a_judge() {
    let run = Scratch::new().run_on(&board("sample-2"), &[]);
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (Some(0), "d2\n", ""));
}

#[test]
fn moves_are_one_line_per_winner() {
    assert_eq!(run(&[&board("two-jumps"), "--moves"]).answer(), "b6 d4 f6\n");
    assert_eq!(run(&[&board("two-winners"), "--moves"]).answer(), "c3 e5\nc5 e3\n");
    assert_eq!(run(&[&board("sample-1"), "--moves"]).answer(), "");
}

#[test]
fn without_white_pieces_every_king_wins_and_a_note_says_so() {
    let scratch = Scratch::new();
    let file = scratch.write("kings.txt", "3\nB._\n._.\n_.B\n");
    for backend in ["sat", "dfs"] {
        let run = scratch.run(&[file, "--count", "--backend", backend]);
        assert!(run.stderr.contains("no White piece"), "{run:?}");
        assert_eq!(run.answer(), "2\n");
    }
    assert_eq!(
        scratch.run(&[scratch.write("no-king.txt", "3\n_._\n.W.\n_._\n")]).answer(),
        "None\n"
    );
}

#[test]
fn the_default_is_step_indexed_on_contest_boards_and_lazy_on_large_ones() {
    for (name, encoding) in [("block-26", "strong"), ("trail-52", "lazy"), ("trail-260", "lazy")] {
        let run = run(&[&board(name), "--stats"]);
        assert!(
            run.code == Some(0) && run.stderr.starts_with(&format!("encoding: {encoding}\n")),
            "{run:?}"
        );
    }
    assert!(
        run(&[&board("trail-52"), "--stats", "--encoding", "strong"]).stderr.contains("strong")
    );
}

#[test]
fn a_huge_step_indexed_formula_is_refused_with_a_way_out() {
    run(&[&board("trail-260"), "--encoding", "strong"])
        .fails(2, "--encoding lazy and --backend dfs");
    run(&[&board("trail-260"), "--dimacs", "-"]).fails(2, "the limit is 20000000");
}

#[test]
fn dfs_answers_the_largest_board_with_thousands_of_kings() {
    let scratch = Scratch::new();
    let text = run(&["generate", "board", "--size", "1000", "--family", "decoys"]).answer();
    assert!(text.matches('B').count() > 10_000 && text.matches('W').count() > 200_000);
    let moves =
        scratch.run(&[scratch.write("big.txt", text), "--backend", "dfs", "--moves"]).answer();
    assert_eq!(moves.lines().count(), 1);
    scratch.run(&["verify", "big.txt", scratch.write("move.txt", moves)]).answer();
}

#[test]
fn the_time_limit_stops_a_hopeless_search() {
    run(&[&board("hard-13-wrong-start"), "--encoding", "plain", "--time-limit", "0.2"])
        .fails(3, "out of time");
    assert_eq!(run(&[&board("sample-2"), "--time-limit", "1e300"]).answer(), "d2\n");
}

#[test]
fn the_time_limit_stops_an_export_while_it_is_built() {
    let scratch = Scratch::new();
    let args = [&*board("trail-52"), "--dimacs", "f.cnf", "--time-limit", "0.001"];
    scratch.run(&args).fails(3, "out of time");
    assert_eq!(scratch.files(), [""; 0]);
}

#[test]
fn stats_go_to_standard_error() {
    let run = run(&[&board("sample-2"), "--stats", "--cross-check"]);
    for word in ["variables", "clauses", "dfs: ", "total time"] {
        assert!(run.stderr.contains(word), "{run:?}");
    }
    assert_eq!(run.answer(), "d2\n");
    let lost = crate::support::run(&[&board("wrong-start-12"), "--stats"]);
    assert!(lost.stderr.contains(" 1 solver call, "), "{lost:?}");
}

#[test]
fn stats_are_printed_at_the_time_limit_too_and_name_a_staged_solve() {
    let hard =
        run(&[&board("wrong-start-26"), "--stats", "--encoding", "plain", "--time-limit", "1"]);
    assert!(hard.stderr.contains("encoding: plain\nsat: ") && !hard.stderr.contains("stages"));
    hard.fails(3, " 1 solver call, ");
    assert!(run(&[&board("sample-2"), "--stats"]).stderr.contains("solved in stages"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let scratch = Scratch::new();
    for args in
        [&[&board("trail-26"), "--dimacs", "-"][..], &["generate", "board", "--size", "1000"]]
    {
        let mut child = scratch.command(PROGRAM, args).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!((run.code, &*run.stderr), (Some(0), ""));
    }
}

#[test]
fn a_closed_pipe_keeps_the_earlier_failures_of_a_batch() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let (scratch, sample) = (Scratch::new(), board("sample-2"));
    let mut command = scratch.command(PROGRAM, &["missing.txt", &sample, &sample]);
    Run::from(command.stdout(writer).output().unwrap()).fails(2, "missing.txt");
}

#[test]
#[cfg(target_os = "linux")]
fn the_answer_is_printed_although_its_picture_cannot_be_written() {
    let run = run(&[&board("sample-2"), "--svg", "/dev/full"]);
    assert_eq!((run.code, &*run.stdout), (Some(2), "d2\n"));
    assert!(run.stderr.contains("/dev/full: cannot be written"), "{run:?}");
}

#[test]
fn a_misspelt_command_is_suggested() {
    for args in [&["reconstrct", "game.txt"][..], &["reconstrct", "--seed", "1"]] {
        run(args).fails(2, "did you mean `checkers-sat reconstruct`?");
    }
    assert!(!run(&["missing"]).stderr.contains("did you mean"));
}

#[test]
fn options_that_cannot_go_together_are_refused() {
    let sample = board("sample-2");
    for options in [
        "--count --moves",
        "--json --explain",
        "--cross-check --backend dfs",
        "--backend dfs --encoding plain",
        "--backend dfs --dimacs f",
        "--backend dfs --proof f",
        "--backend dfs --solver cadical",
        "--dimacs f --count",
        "--dimacs f --json",
        "--dimacs f --svg g",
        "--dimacs f --cross-check",
        "--dimacs f --model g",
        "--proof f --solver cadical",
        "--model f --count",
        "--model f --json",
        "--model f --solver cadical",
        "--svg - --count",
        "--usaco --count",
        "--encoding lazy --dimacs f",
        "--encoding lazy --proof f",
        "--encoding lazy --model f",
        "--encoding lazy --clauses",
        "--encoding lazy --core",
        "--backend dfs --core",
        "--clauses --core",
        "--core --count",
        "--core --json --dimacs f",
        "--clauses --svg f",
    ] {
        let args: Vec<&str> = [sample.as_str()].into_iter().chain(options.split(' ')).collect();
        let scratch = Scratch::new();
        let cause =
            if options.starts_with("--svg") { "cannot share" } else { "cannot be used with" };
        scratch.run(&args).fails(2, cause);
        assert_eq!(scratch.files(), [""; 0], "{options}");
    }
    for limit in ["0", "nan", "inf", "soon"] {
        run(&[&sample, "--time-limit", limit]).fails(2, "seconds above 0");
    }
}

#[test]
fn usaco_boards_are_read_and_answered_in_kind() {
    let scratch = Scratch::new();
    let won = scratch.write("won.txt", "5\nK-+-+\n-o-o-\n+-+-+\n-+-+-\n+-+-+\n");
    assert_eq!(scratch.run(&[won]).answer(), "a5\n");
    let lines = scratch.run(&[won, "--usaco"]).answer();
    assert_eq!(lines, "1 1\n3 3\n1 5\n");
    assert!(scratch.run(&["verify", won, scratch.write("out", lines)]).answer().starts_with("a5 "));
    assert_eq!(scratch.run(&["longest", won]).answer(), "2\na5 c3 e5\n");
    assert_eq!(run(&[&board("sample-1"), "--usaco"]).answer(), "impossible\n");
    let titled = scratch.write("titled.txt", "OK\n--------\n3\nB._\n.W.\n_._\n");
    assert_eq!(scratch.run(&[titled]).answer(), "a3\n");
    for (text, cause) in [
        ("3\nK-+\n-W-\n+-+", "3:2: unknown character 'W': a square is one of `-`, `+`, `K`, `o`"),
        ("3\nK-+\n-o-\n+--", "c1 is a black square (`+`), not `-`"),
    ] {
        scratch.run(&[scratch.write("bad.txt", text)]).fails(2, cause);
    }
}

#[test]
fn a_blocked_king_carries_the_mark_of_its_own_reason() {
    let scratch = Scratch::new();
    let file = scratch.write("blocked.txt", "5\nB._._\n.W._.\n_.B._\n._._.\n_._._\n");
    let run = scratch.run(&[file, "--explain"]);
    assert!(run.stderr.contains("checkers-sat longest"), "{run:?}");
    let text = run.answer();
    for part in ["5 (B)", "3  _  . [B]", "[ ] c3 cannot win", "( ) a5 cannot win"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn verify_and_a_model_draw_the_move_that_they_are_given() {
    let scratch = Scratch::new();
    for (chain, code, words) in [
        ("b6 d4 f6", 0, "b6 wins in 2 jumps"),
        ("b6 d4", 1, "orange"),
        ("b6 d4 z99", 1, "b6 does not win"),
        ("z99 x97", 1, "z99 does not win"),
    ] {
        let run = scratch.run(&[
            "verify",
            &board("two-jumps"),
            scratch.write("move", chain),
            "--svg",
            "m.svg",
        ]);
        assert!(
            run.code == Some(code) && scratch.read("m.svg").contains(words),
            "{chain}: {run:?}"
        );
    }
    let model = scratch.write("model", "s SATISFIABLE\nv 4 8 18 0\n");
    assert!(
        scratch
            .run(&[&board("two-jumps"), "--model", model, "--svg", "-"])
            .answer()
            .contains("b6 wins")
    );
    scratch
        .run(&["verify", &board("two-jumps"), "move", "--svg", "move"])
        .fails(2, "would overwrite");
}

#[test]
fn verify_names_each_kind_of_wrong_move() {
    let scratch = Scratch::new();
    let check =
        |name, chain| scratch.run(&["verify", &board(name), scratch.write("move.txt", chain)]);
    assert_eq!(
        check("two-jumps", "B6 d4 f6\r\n").answer(),
        "b6 captures every White piece, in 2 jumps\n"
    );
    assert_eq!(check("two-winners", "c3 e5\nc5 e3\n").answer().lines().count(), 2);
    for (name, chain, verdict) in [
        ("two-jumps", "d4 f6", "there is no Black king on d4"),
        ("two-jumps", "z99 x97", "there is no Black king on z99"),
        ("two-jumps", "b6 d4", "leaves 1 White piece: e5"),
        ("two-jumps", "b6 c5", "jump 1, from b6 to c5, is illegal: a jump goes exactly two"),
        ("two-jumps", "b6 d8", "there is no White piece on c7"),
        (
            "two-jumps",
            "b6 d4 b6",
            "jump 2, from d4 to b6, is illegal: the piece on c5 is already captured",
        ),
        ("two-jumps", "b6 d4 z26", "z26 is off the board"),
        ("kings-block-each-other", "c5 e3", "e3 is occupied"),
    ] {
        let run = check(name, chain);
        assert!(run.code == Some(1) && run.stdout.contains(verdict), "{chain}: {run:?}");
    }
    check("two-jumps", "b6 4d").fails(2, "move.txt:1:4: `4d` is not a square");
    check("two-jumps", "").fails(2, "there is no move");
    run(&["verify", "-", "-"]).fails(2, "only once");
}
