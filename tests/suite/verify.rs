//! `verify` on every kind of answer, and as an input validator.

use serde_json::Value;

use crate::data;
use crate::support::{Run, Scratch, board, game};

const NO_WHITE: &str = "3\nB._\n._.\n_.B\n";
const NO_JUMP: &str = "3\nB._\n._.\n_.W\n";
/// a5 takes two of the three pieces.
const LOST: &str = "5\nB._._\n.W.W.\n_._._\n.W._.\n_._._\n";

fn verify(scratch: &Scratch, options: &str, answer: &str) -> Run {
    let args: Vec<&str> = ["verify"].into_iter().chain(options.split_whitespace()).collect();
    scratch.run_on(scratch.write("answer", answer), &args)
}

#[track_caller]
fn pipe_back(scratch: &Scratch, puzzle: &str, question: &str, form: &str) {
    let command = format!("{question} {puzzle}");
    let printed = scratch.run(&command.split_whitespace().collect::<Vec<_>>()).answer();
    let run = verify(scratch, &format!("{puzzle} {form}"), &printed);
    assert!(run.code == Some(0) && !run.stdout.is_empty(), "{command} | {form}: {printed}{run:?}");
}

#[test]
fn every_printed_answer_is_accepted() {
    let scratch = Scratch::new();
    let questions = [
        ("", ""),
        ("", "--location"),
        ("--count", ""),
        ("--count", "--count"),
        ("--moves", ""),
        ("--explain", ""),
        ("--json", ""),
        ("longest", ""),
        ("longest", "--longest"),
        ("longest --json", ""),
    ];
    let known = ["two-jumps", "two-winners", "sample-1"].map(|name| data::text(board(name)));
    for text in known.iter().map(String::as_str).chain([NO_WHITE, NO_JUMP, LOST]) {
        scratch.write("board", text);
        for (question, form) in
            questions.into_iter().chain([("--usaco", ""), ("--usaco", "--usaco")])
        {
            pipe_back(&scratch, "board", question, form);
        }
    }
    for position in [
        "international --fen W:WK2:B7,8,17,18",
        "international --fen W:W32,33:B28",
        "english --fen W:W32:B1",
        "english --fen W:W27:B15,16,23,24",
        "russian --fen W:Wh6:Bg7,c5,d2",
    ] {
        for (question, form) in questions {
            pipe_back(&scratch, &format!("--rules {position}"), question, form);
        }
    }
    scratch.write("game", data::text(game("sample")));
    for question in ["reconstruct", "reconstruct --json"] {
        pipe_back(&scratch, "game", question, "");
    }
}

#[test]
fn a_wrong_answer_a_malformed_one_and_a_bad_puzzle_are_told_apart() {
    let scratch = Scratch::new();
    scratch.write("one", data::text(board("two-jumps")));
    scratch.write("two", data::text(board("two-winners")));
    scratch.write("game", data::text(game("sample")));
    scratch.write("lost", LOST);
    scratch.write("no-white", NO_WHITE);
    scratch.write("bad", "3\nB._\n");
    let english = "--rules english --fen W:W27,5:B23,15,1";
    let json = |fields: &str| format!(r#"{{"location":"b6",{fields}}}"#);
    let wrong = [
        ("one", "None", "only the king on b6"),
        ("one", "Multiple", "the location Multiple is wrong"),
        ("one", "d4", "the location d4 is wrong"),
        ("one", "0", "the count 0 is wrong"),
        ("one", "impossible", "only the king on b6"),
        ("one --count", "2", "the count 2 is wrong"),
        ("one", &json(r#""count":2,"moves":[]"#), "the count 2 is wrong"),
        ("one", &json(r#""count":1,"moves":[["b6","d4"]]"#), "leaves 1 White piece"),
        ("two", "c3", "each of 2 kings"),
        ("lost", "a5", "no king captures"),
        ("lost", "1\na5 c3", "1 capture, but a move takes 2"),
        ("lost", "3\na5 c3 e5", "the move takes 2 pieces"),
        ("lost", "2\na5 c3 e1", "no White piece on d2"),
        ("lost --longest", "0", "but a move takes 2"),
        ("lost --longest", "2", "no move is given"),
        ("no-white --count", "0", "each of 2 kings"),
        ("no-white --location", "a3", "each of 2 kings"),
        ("game", "1\n1 1 2", "move 1"),
        (english, "27", "no piece takes everything"),
        (english, "Multiple", "is wrong"),
        (english, "1\n27x18", "unfinished"),
        ("--rules english --fen W:W27,9:B23,15,6", "1\n9x2", "but a move takes 2"),
        ("--rules international --fen W:W32:B28 --location", "1", "only the piece on 32"),
    ];
    let malformed = [
        ("one", "", "there is no move"),
        ("one", "none", "`none` is not a square, `Multiple`"),
        ("one", "-1", "a count of 0 or more"),
        ("one", "{}", "this JSON is no answer"),
        ("lost", "None\nNone", "2:1: unexpected text"),
        ("lost", "2\na5 3c", "2:4: `3c` is not a square"),
        ("lost --count", "", "there is no answer"),
        ("lost --count", "None", "`None` is not a count"),
        ("lost --location", "0", "`0` is not a square"),
        ("lost --usaco", "None", "a row and a column"),
        ("game", "2\n1 1 2", "the list has 1 move"),
    ];
    let others = [("bad", "None", "a row is missing")];
    for (cases, verdict, code) in
        [(&wrong[..], "wrong", 1), (&malformed, "malformed_answer", 2), (&others, "bad_puzzle", 2)]
    {
        for &(options, answer, cause) in cases {
            let run = verify(&scratch, &format!("{options} --json"), answer);
            let object: Value = serde_json::from_str(&run.stdout).unwrap();
            assert!(
                run.code == Some(code)
                    && object["exit_code"] == code
                    && object["verdict"] == verdict
                    && object["message"].as_str().unwrap().contains(cause),
                "{options} {answer:?}: {run:?}"
            );
        }
    }
    assert!(verify(&scratch, "one missing --json", "").stdout.contains(r#""undecided""#));
    verify(&scratch, "-", NO_JUMP).fails(2, "only once");
    verify(&scratch, "game --count", "1")
        .fails(2, "--count: this form of answer cannot be used with a game");
}

#[test]
fn explain_accounts_for_every_point_that_was_lost() {
    let scratch = Scratch::new();
    scratch.write("game", data::text(game("sample")));
    let published = data::text(data::path("games/sample-11-moves.out"));
    let text = verify(&scratch, "game --explain", &published).answer();
    assert!(text.starts_with("11\nscore 11, best known 13, bound 13\n2 points lost"), "{text}");
    let points = |line: &str| {
        let points: i32 = line.split_whitespace().next().unwrap().parse().unwrap();
        if line.contains("won back") { -points } else { points }
    };
    assert_eq!(text.lines().skip(3).map(points).sum::<i32>(), 2, "{text}");
    let best = scratch.run(&["reconstruct", "game"]).answer();
    let json = verify(&scratch, "game --explain --json", &best).answer();
    assert!(
        json.contains(r#"optimal","exit_code":0,"score":13,"best_known":13,"upper_bound":13}"#)
    );
}

#[test]
fn strict_accepts_what_each_statement_allows_and_names_the_first_breach() {
    let scratch = Scratch::new();
    let usaco = "4\n-K-+\n+-o-\n-+-+\n+-+-\n";
    let pawns = "3 3\n...\n...\n.B.\n\n...\nB..\n...\n";
    let large = scratch.run(&["generate", "board", "--size", "27"]).answer();
    let largest = scratch.run(&["generate", "board", "--size", "26"]).answer();
    for (options, text) in [
        ("", NO_JUMP),
        ("", "2\n.B\nW.\n"),
        ("", &largest),
        ("--count", NO_WHITE),
        ("--usaco", usaco),
        ("", pawns),
        ("", &pawns.replace("\n\n", "\n")),
        ("", &data::text(game("sample"))),
    ] {
        assert!(
            verify(&scratch, &format!("--strict {options}"), text).answer().starts_with("valid")
        );
    }
    for (options, text, breach) in [
        ("", "", "1:1: expected the size, from 2 to 26, found the end of the file"),
        ("", NO_WHITE, "there is no `W`"),
        ("", &large, "1:1: the size must be from 2 to 26"),
        ("", &format!("0{NO_JUMP}"), "leading zero"),
        (
            "",
            &format!("\u{feff}{NO_JUMP}"),
            "1:1: expected the size, from 2 to 26, found a byte order",
        ),
        ("", &format!("{NO_JUMP}\n"), "5:1: expected the end of the file, found a line feed"),
        ("", NO_JUMP.trim_end(), "4:4: expected a line feed, found the end of the file"),
        ("", &NO_JUMP.replace('\n', "\r\n"), "1:2: expected a line feed, found a carriage return"),
        ("", &NO_JUMP.replace('\n', " \n"), "1:2: expected a line feed, found a space"),
        ("", &NO_JUMP.replace('W', "w"), "4:3: expected a black square (`_`, `B`, `W`), found `w`"),
        ("", &NO_JUMP.replace('_', "."), "2:3: expected a black square"),
        (
            "",
            &NO_JUMP.replace("B.", "B\0."),
            "2:2: expected a red square (`.`), found the byte 0x00",
        ),
        ("", usaco, "2:1: expected a black square"),
        ("--count", pawns, "1:2: expected a line feed"),
        ("--usaco", "3\n-K-\n+-o\n-+-\n", "from 4 to 500"),
        ("--usaco", "4\nK-+-\n-o-+\n+-+-\n-+-+\n", "2:1: expected a red square (`-`)"),
        ("--usaco", &usaco.replace('K', "+"), "there is no `K`"),
        ("", &pawns.replace("3 3", "3  3"), "1:3: expected the number of rows"),
        ("", &pawns.replace("3 3", "3 51"), "from 3 to 50"),
        ("", &pawns.replace("\n\n", "\n\n\n"), "6:1: expected a light square"),
        ("", &pawns.replace(".B.", "B.."), "4:1: expected a light square (`.`), found `B`"),
    ] {
        verify(&scratch, &format!("--strict {options}"), text).fails(2, breach);
    }
}

#[test]
fn strict_takes_many_files_and_names_each() {
    let scratch = Scratch::new();
    for (name, text) in [("a", NO_JUMP), ("b", NO_WHITE), ("c", LOST), ("d", NO_JUMP)] {
        scratch.write(name, text);
    }
    assert_eq!(verify(&scratch, "--strict --count a b c d", "").answer().lines().count(), 4);
    let run = verify(&scratch, "--strict a b c d", "");
    let valid: Vec<_> = run.stdout.lines().map(|line| &line[..8]).collect();
    assert_eq!((run.code, valid), (Some(2), vec!["a: valid", "c: valid", "d: valid"]));
    assert!(run.stderr.starts_with("error: b: there is no `W`"), "{run:?}");
    let objects = verify(&scratch, "--strict --json a b c", "").objects();
    assert!(objects.iter().map(|it| &it["verdict"]).eq(["right", "bad_puzzle", "right"]));
    verify(&scratch, "a b c", "").fails(2, "only PDN games and --strict take more files");
    verify(&scratch, "--strict --reconstruct a", "").fails(2, "expected a space");
}

#[test]
fn usaco_names_squares_by_row_and_column() {
    let scratch = Scratch::new();
    scratch.write("board", "4\n-+-+\n+-o-\n-K-+\n+-+-\n");
    for (answer, words) in [
        ("3 2\n1 4\n", "(3,2) captures every opposing piece, in 1 jump\n"),
        ("1 4\n3 2\n", "there is no king on (1,4)\n"),
        ("3 2\n", "the move is legal, but leaves 1 opposing piece: (2,3)\n"),
        (
            "3 2\n1 4\n3 2\n",
            "jump 2, from (1,4) to (3,2), is illegal: the piece on (2,3) is already captured\n",
        ),
    ] {
        assert_eq!(verify(&scratch, "board --usaco", answer).stdout, words);
    }
    assert!(verify(&scratch, "board --usaco", "impossible").stdout.contains("the king on (3,2)"));
}

#[test]
fn a_contests_form_is_read_as_words_with_nothing_after_them() {
    let scratch = Scratch::new();
    scratch.write("won", "4\n-+-+\n+-o-\n-K-+\n+-+-\n");
    scratch.write("lost", LOST);
    scratch.write("pawns", "3 3\n...\n...\n.B.\n\n...\nB..\n...\n");
    for (options, right) in [
        ("won --usaco", "3 2\n1 4\n"),
        ("lost --usaco", "impossible\n"),
        ("lost --location", "None\n"),
        ("lost --count", "0\n"),
        ("pawns --reconstruct", "1\n2 3 1\n"),
    ] {
        let saved_on_windows = format!("\u{feff}{}", right.replace('\n', "\r\n"));
        for same in [right.replace('\n', " "), right.replace(' ', "\n\t"), saved_on_windows] {
            verify(&scratch, options, &same).answer();
        }
        let utf16 = format!("\u{feff}{right}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>();
        let words = ["verify"].into_iter().chain(options.split(' ')).collect::<Vec<_>>();
        scratch.run_on(scratch.write("utf16", utf16), &words).fails(2, "but printable ASCII");
        for junk in ["junk", "1", "# junk", "\0", "\x1a", "\u{a0}"] {
            let run = verify(&scratch, &format!("{options} --json"), &format!("{right}{junk}"));
            assert_eq!(run.objects()[0]["verdict"], "malformed_answer", "{options} {junk:?}");
        }
    }
    verify(&scratch, "won --usaco", "3 2\n1 4 # done").fails(2, "2:5: a contest's answer has no");
    verify(&scratch, "pawns --reconstruct", r#"{"length":1,"moves":[[2,3,1]]}"#).fails(2, "1:1");
    verify(&scratch, "won --reconstruct", "0").fails(2, "cannot be used with a board");
}
