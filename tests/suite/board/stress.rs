//! `stress`, on the solutions in `tests/contestant` and on shell scripts.

use std::sync::LazyLock;

use checkers_sat::Limit;
use checkers_sat::jump_all::{self, Backend, Board, Options};
use itertools::Itertools;
use rustix::process::Signal;

use crate::data;
use crate::interop::signals::Waiting;
use crate::support::{ROOT, Run, Scratch, built_example, run};

pub static CONTESTANT: LazyLock<String> = LazyLock::new(|| built_example("contestant"));

/// Unless the options set a limit, it is one that a loaded machine will not reach.
fn stress(options: &[&str], command: &[&str]) -> Run {
    let limit = if options.contains(&"--time-limit") { &[][..] } else { &["--time-limit", "60"] };
    run(&[&["stress"], limit, options, &["--"], command].concat())
}

fn stress_script(options: &[&str], script: &str) -> Run {
    stress(options, &["sh", "-c", script])
}

/// Asserts exit code 1 and what standard error begins with, and returns the board.
#[track_caller]
fn caught(run: &Run, what: &str) -> Board {
    assert!(run.code == Some(1) && run.stderr.starts_with(what), "{run:?}");
    run.stdout.parse().unwrap()
}

pub fn winners(board: &Board) -> usize {
    let mut options = Options::default();
    options.backend = Backend::Dfs;
    jump_all::solve(board, &options, &Limit::none()).unwrap().moves().len()
}

#[test]
fn each_small_flaw_is_caught_and_shrunk_as_the_manual_says() {
    check_flaws(|size| size <= 8);
}

#[test]
#[ignore = "shrinking large boards is slow"]
fn each_large_flaw_is_caught_and_shrunk_as_the_manual_says() {
    check_flaws(|size| size > 8);
}

/// Those whose shrunk board has a size that `is_chosen`.
fn check_flaws(is_chosen: fn(usize) -> bool) {
    let page = data::text(format!("{ROOT}/tests/contestant/README.md"));
    let rows = page.lines().map(|line| line.split('|').map(str::trim).collect_vec());
    let rows = rows.filter(|cells| cells.len() == 9 && cells[1].starts_with('`')).collect_vec();
    assert!(rows.len() >= 15);
    let number = |cell: &str| cell.split('×').next().unwrap().parse::<usize>().unwrap();
    let rows = rows
        .iter()
        .filter(|cells| cells[3] != "time-out" && is_chosen(number(cells[5])))
        .collect_vec();
    assert!(rows.len() >= 4);
    for cells in rows {
        let (flaw, what) = (cells[1].trim_matches('`'), cells[3]);
        let run = stress(&[], &[&CONTESTANT, flaw]);
        let board = caught(&run, what);
        assert!(run.stderr.contains(&format!(" after {} board", cells[4])), "{flaw}: {run:?}");
        if what == "wrong answer" {
            let [size, pieces] = [cells[5], cells[6]].map(number);
            assert!(
                board.size() <= size && board.white_pieces().len() <= pieces,
                "{flaw}: {run:?}"
            );
        }

        let scratch = Scratch::new();
        let right = scratch.run(&[scratch.write("saved", &run.stdout)]).answer();
        let again = scratch.run_other("sh", &["-c", r#""$0" "$1" < saved"#, &CONTESTANT, flaw]);
        assert_ne!(again.stdout, right, "{flaw}");
        assert!(run.stderr.contains(&format!("\nexpected: {right}")), "{flaw}: {run:?}");
    }
}

#[test]
#[ignore = "it waits for time-outs"]
fn a_search_that_is_too_slow_is_caught() {
    let run = stress(&["--time-limit", "1"], &[&CONTESTANT, "too-slow"]);
    assert!(caught(&run, "time-out (over 1 s)").white_pieces().len() > 10, "{run:?}");
}

#[test]
fn a_right_solution_passes_in_each_format() {
    for (format, size) in [(&[][..], "26"), (&["--count"], "26"), (&["--usaco"], "40")] {
        let options = [format, &["--runs", "200", "--max-size", size]].concat();
        let run = stress(&options, &[&[&CONTESTANT, "none"], format].concat());
        assert!(
            run.stderr.starts_with(&format!("passed 200 boards up to {size}×{size}:")),
            "{run:?}"
        );
        assert_eq!(run.answer(), "");
    }
}

#[test]
fn to_keep_going_counts_every_board_and_shrinks_one_of_each_kind() {
    let options = ["--runs", "30", "--max-size", "5"];
    let boards = boards_tried(&options, "").into_iter().map(|it| it.parse::<Board>().unwrap());
    let (crashes, others): (Vec<_>, Vec<_>) = boards.partition(|board| board.size() == 2);
    let wrong = others.iter().filter(|board| winners(board) > 0).count();
    let script = "read n; echo None; test $n != 2";
    let run = stress_script(&[&options[..], &["--keep-going"]].concat(), script);
    let totals =
        [("right", others.len() - wrong), ("wrong answer", wrong), ("crash", crashes.len())];
    let rest = [("time-out", 0), ("flood", 0), ("total", 30)];
    let table = totals.iter().chain(&rest).map(|(name, n)| format!("{name:22}{n:9}\n")).join("");
    assert!(run.code == Some(1) && run.stderr.ends_with(&table), "{run:?}");
    assert!(
        run.stderr.starts_with(&format!("wrong answer on {wrong} boards; smallest found: 3×3"))
    );
    assert!(run.stdout.lines().filter(|line| line.len() == 1).eq(["3", "2"]), "{run:?}");
}

#[test]
fn a_wrong_count_and_a_wrong_move_are_caught() {
    let run = stress(&["--count"], &[&CONTESTANT, "first-winner", "--count"]);
    assert_eq!(winners(&caught(&run, "wrong answer")), 2);
    assert!(run.stderr.contains("\nexpected: 2\nreceived: 1\n"), "{run:?}");

    let run = stress(&["--usaco"], &[&CONTESTANT, "backwards", "--usaco"]);
    assert_eq!(caught(&run, "wrong answer").white_pieces().len(), 1);
    assert!(
        run.stdout.starts_with("4\n-") && run.stderr.contains("\nreplay:   there is no king on (")
    );
}

#[test]
fn usaco_is_explained_in_its_own_symbols_and_coordinates() {
    for flaw in ["backwards", "kings-block", "other-rows", "wrong-start", "connectivity", "modulo"]
    {
        let run = stress(&["--usaco"], &[&CONTESTANT, flaw, "--usaco"]);
        caught(&run, "wrong answer");
        let is_a_name = |(a, b): (char, char)| a.is_ascii_lowercase() && b.is_ascii_digit();
        let is_icpc = run.stderr.contains(['B', 'W', '_']);
        assert!(!is_icpc && !run.stderr.chars().tuple_windows().any(is_a_name), "{run:?}");
        // The explanation's first square is a king's.
        let (_, explanation) = run.stderr.split_once("\n\n").unwrap();
        let square = explanation.split(['(', ')']).find_map(|inner| {
            let (row, column) = inner.split_once(',')?;
            Some((row.parse::<usize>().ok()?, column.parse::<usize>().ok()?))
        });
        let (row, column) = square.unwrap();
        assert_eq!(&run.stdout.lines().nth(row).unwrap()[column - 1..column], "K", "{run:?}");
    }
}

#[test]
fn an_index_that_wraps_is_caught_in_every_contest() {
    let flaws = ["negative-index", "modulo", "flat-array"];
    let formats = [&[][..], &["--count"], &["--usaco"]];
    for (seed, (flaw, format)) in flaws.into_iter().cartesian_product(formats).enumerate() {
        let seed = seed.to_string();
        let options = [format, &["--seed", &seed, "--max-size", "8", "--runs", "150"]].concat();
        let run = stress(&options, &[&[&CONTESTANT, flaw], format].concat());
        assert!(caught(&run, "wrong answer").white_pieces().len() <= 3, "{run:?}");
    }
}

/// The boards that a right solution is given.
fn boards_tried(options: &[&str], format: &str) -> Vec<String> {
    let scratch = Scratch::new();
    let script = r#"tee -a boards | "$0" none "$1"; echo >> boards"#;
    let command = ["--time-limit", "60", "--", "sh", "-c", script, &CONTESTANT, format];
    scratch.run(&[&["stress"], options, &command].concat()).answer();
    scratch.read("boards").split_terminator("\n\n").map(str::to_owned).collect()
}

#[test]
fn the_boards_are_varied_and_keep_the_contests_promises() {
    let texts = boards_tried(&["--runs", "200"], "");
    assert!(texts.len() == 200 && texts.iter().all_unique());
    assert!(texts.iter().all(|text| text.contains('B') && text.contains('W')));
    let boards = texts.iter().map(|text| text.parse::<Board>().unwrap()).collect_vec();
    assert!(boards[..50].iter().all(|board| board.size() <= 8));
    assert_eq!(boards.iter().map(Board::size).minmax().into_option(), Some((2, 26)));
    let kinds = boards.iter().zip(&texts).map(|(board, text)| {
        let is_top_left_red = text.lines().nth(1).unwrap().starts_with('.');
        (board.size() > 8, board.size() % 2, is_top_left_red, winners(board) > 0)
    });
    assert_eq!(kinds.unique().count(), 16);
    assert!(boards.iter().filter(|board| winners(board) > 0).count() > 60);

    for text in boards_tried(&["--runs", "60", "--usaco", "--max-size", "9"], "--usaco") {
        let (size, rows) = text.split_once('\n').unwrap();
        assert!((4..=9).contains(&size.parse().unwrap()) && rows.starts_with('-'), "{text}");
        assert!(rows.contains('K') && rows.contains('o'), "{text}");
    }
}

#[test]
fn a_seed_gives_the_same_boards_and_there_may_be_few() {
    let with_seed = |seed| boards_tried(&["--runs", "10", "--seed", seed], "");
    assert!(with_seed("1") == with_seed("1") && with_seed("1") != with_seed("2"));
    assert_eq!(boards_tried(&["--max-size", "2"], "").len(), 4);
}

#[test]
fn words_are_compared_and_not_the_space_between_them() {
    let on_2x2 = |script| stress_script(&["--max-size", "2"], script);
    on_2x2(r"printf '\n  None \r\n\n'; echo a log >&2").answer();
    for script in ["echo none", "echo None None", "true"] {
        caught(&on_2x2(script), "wrong answer after 0 boards");
    }
    caught(&on_2x2("echo None; exit 3"), "crash (exit status: 3)");
    caught(&on_2x2("echo None; kill -KILL $$"), "crash (signal: 9");
    caught(&on_2x2("yes None"), "flood of output");
    assert!(on_2x2("echo 0").stderr.contains("use --count"));
    assert!(on_2x2("mkdir ran || echo None").stderr.contains("passed this board on a second try"));
}

#[test]
fn the_programs_output_stays_harmless_text() {
    let run = stress_script(
        &[],
        r"printf '\033[2J\377\rx\n%0999d' 0 | tee /dev/stderr; yes | head -n 99",
    );
    caught(&run, "wrong answer");
    assert!(!run.stderr.replace('\n', "").contains(char::is_control) && run.stderr.len() < 2000);
    assert!(run.stderr.contains("received: \u{fffd}[2J\u{fffd}\u{fffd}x\n"), "{run:?}");
}

#[test]
fn what_cannot_be_tested_is_refused() {
    stress(&[], &["no-such-program"]).fails(2, "`no-such-program` was not found");
    stress(&[], &["echo None; true"]).fails(2, "was not found");
    stress(&[], &[]).fails(2, "<PROGRAM>");
    stress(&["--runs", "0"], &["true"]).fails(2, "above 0");
    stress(&["--max-size", "27"], &["true"]).fails(2, "of size 2 to 26, not 27");
    stress(&["--usaco", "--max-size", "3"], &["true"]).fails(2, "of size 4 to 500, not 3");
    stress(&["--usaco", "--count"], &["true"]).fails(2, "cannot be used with");
}

#[test]
fn a_program_that_uses_files_gets_a_hint() {
    let has_hint = |script, hint| stress_script(&[], script).stderr.contains(hint);
    for script in ["cat checkers.in", "echo None > checkers.out", "echo None"] {
        assert!(has_hint(script, "did not read the board"), "{script}");
    }
    assert!(!has_hint("read n; echo None", "a file"));
    assert!(has_hint("read n; echo None > checkers.out", "writes its answer to a file"));
}

#[test]
fn a_slip_in_the_command_gets_a_hint() {
    stress(&[], &["python3 mine.py"]).fails(2, "write `-- python3 mine.py`");
    stress(&[], &["cat | cat"]).fails(2, "write `-- sh -c 'cat | cat'`");
    let scratch = Scratch::new();
    // The second is on PATH too, so the wrong program runs.
    for (name, code) in [("mine", 2), ("test", 1)] {
        scratch.write(name, "");
        let run = scratch.run(&["stress", name]);
        assert!(run.code == Some(code) && run.stderr.contains(&format!("`./{name}`")), "{run:?}");
    }
    let is_stray = |options: &[&str], flag| {
        let run = stress(&[options, &["--runs", "3"]].concat(), &[&CONTESTANT, "none", flag]);
        run.stderr.contains(" went to the program")
    };
    assert!(is_stray(&[], "--count") && is_stray(&[], "--seed=4"));
    assert!(!is_stray(&["--count"], "--count") && !is_stray(&[], "--fast"));
}

#[test]
fn a_failure_with_no_white_piece_is_called_an_open_case() {
    let script =
        r#"board=$(cat); case $board in *W*) echo "$board" | "$0" none --count;; *) echo 0; esac"#;
    let run = stress(&["--count"], &["sh", "-c", script, &CONTESTANT]);
    assert!(caught(&run, "wrong answer").white_pieces().is_empty());
    assert!(run.stderr.contains("the statement leaves open"), "{run:?}");
}

#[test]
fn no_child_outlives_an_interrupted_run() {
    let waiting = Waiting::start("", &["stress", "--time-limit", "600", "--", "sh", "child.sh"]);
    waiting.send(Signal::INT);
    Run::from(waiting.finish()).fails(3, "interrupted: no board was answered");
}
