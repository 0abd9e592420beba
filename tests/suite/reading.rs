//! Input as people bring it: what is forgiven, what is refused, and that nothing panics.

use std::fs;
use std::io::{self, Read};

use checkers_sat::jump_all::{self, Board, Family, Move};
use checkers_sat::reconstruct::{self, Game, Puzzle};
use checkers_sat::{SetupError, Square};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::data;
use crate::support::{Scratch, board, for_all, game, run};

fn files_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(data::path(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path().display().to_string()).sorted().collect()
}

#[test]
fn every_accepted_file_answers_d2() {
    let files = files_in("inputs/accept");
    assert_eq!(files.len(), 10);
    for file in files {
        assert_eq!(run(&[&file]).answer(), "d2\n", "{file}");
    }
}

#[test]
fn every_refused_file_names_its_cause_and_place() {
    let causes = [
        "colours-do-not-alternate.txt:2:1: the colours do not alternate",
        "empty.txt: the input is empty",
        "game-not-board.txt:1:1: this looks like a game of two snapshots: use `checkers-sat reconstruct`",
        "piece-on-red.txt:2:1: the piece `W` on a10 stands on a red square",
        "row-missing.txt:10:11: a row is missing: expected 10 rows, found 9",
        "row-short.txt:5:10: this row is too short",
        "size-huge.txt:1:1: the size `99999999999999999999` is out of range",
        "size-one.txt:1:1: the size `1` is out of range",
        "two-boards.txt:12:1: a second puzzle starts here",
        "unknown-character.txt:10:2: unknown character 'X': a square is one of `.`, `_`, `B`, `W`\n \
         10 | .X.B.B._._\n    |  ^\n",
    ];
    for (file, cause) in files_in("inputs/refuse").iter().zip_eq(causes) {
        run(&[file]).fails(2, cause);
    }
}

/// The same text, as saved, pasted or typed in other ways.
fn disguises(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect_vec();
    let (size_line, rows) = text.split_once('\n').unwrap();
    let texts = [
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.replace('\n', " \t# note\r\n\n\u{a0}"),
        text.to_lowercase(),
        format!("\u{feff}{}\x1a", text.trim_end()),
        format!("Problem B: Checkers\n2015-11-14\n```text\n{text}```\n"),
        format!("{size_line}\n{}", rows.chars().join("\u{202f}")),
        format!("A title\n{rows}"),
    ];
    let mut disguises = texts.map(String::into_bytes).to_vec();
    disguises.push(utf16(&format!("\u{feff}{text}"), u16::to_be_bytes));
    disguises.push([b"Caf\xe9\n\xa0", text.as_bytes()].concat());
    disguises
}

#[test]
fn boards_and_games_are_forgiven_alike() {
    let text = data::text(board("sample-2"));
    for bytes in disguises(&text) {
        assert_eq!(Board::read(&bytes[..]).map(|board| board.to_string()), Ok(text.clone()));
    }
    let text = data::text(game("sample"));
    for bytes in disguises(&text).into_iter().chain([text.replace("\n\n", "\n").into_bytes()]) {
        assert_eq!(Puzzle::read(&bytes[..]).map(|puzzle| puzzle.to_string()), Ok(text.clone()));
    }
}

#[test]
fn utf16_without_a_mark_needs_its_name_for_every_kind_of_input() {
    let scratch = Scratch::new();
    for (name, text) in [
        ("board", &*data::text(board("two-jumps"))),
        ("answer", "b6\n"),
        ("model", "SAT\n4 8 18 0\n"),
        ("puzzle", &data::text(game("sample"))),
        ("games", "[White \"Фадеев\"] [GameType \"20\"] 32-28"),
    ] {
        scratch.write(name, text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec());
    }
    for (command, printed) in [
        ("board", "b6"),
        ("verify board answer", "b6 is right"),
        ("board --model model", "b6 d4 f6"),
        ("reconstruct puzzle", "13\n"),
        ("show games --html -", "Фадеев"),
    ] {
        let words = command.split(' ').collect_vec();
        scratch.run(&words).fails(2, "tip: name its encoding with --charset");
        let named = scratch.run(&[&words[..], &["--charset", "utf-16le"]].concat()).answer();
        assert!(named.contains(printed), "{command}: {named}");
    }
    let game = scratch.write("nul", "[GameType \"21\"]\n1. 1\x001-15 *");
    scratch.run(&["verify", game]).fails(2, "nul:2:5: this is a NUL character");
}

#[test]
fn damaged_boards_are_not_guessed_at() {
    for (text, cause, position) in [
        ("BX_\n.W.\n_._", "unknown character 'X'", (1, 2)),
        ("xyz\n.W.\n_._", "unknown character 'x'", (1, 1)),
        ("BX_\nB._\n.W.\n_._", "unknown character 'X'", (1, 2)),
        ("3\nTitle\nB._\n.W.\n_._", "unknown character 'T'", (2, 1)),
        ("3.0\nB._\n.W.\n_._", "one whole number", (1, 1)),
        ("-3\nB._\n.W.\n_._", "`-3` is negative", (1, 1)),
        ("1001\nB._", "from 2 to 1000", (1, 1)),
        ("3\nB._.\n.W.\n_._", "too long", (2, 4)),
        ("3\nB._\n.W.\n_._\n._.", "too many rows", (5, 1)),
        ("3\nB._\n.W.\n_._\nAnswer: a3", "unexpected text", (5, 1)),
        ("3\nB._\n.W.\n_..", "c1 is a black square", (4, 3)),
        ("3\nB..\n.WW\n...", "c2 stands on a red square", (3, 3)),
        ("B...\n.W..\n\n....\n....", "looks like a game", (1, 1)),
        ("3\n", "no rows follow", (1, 2)),
    ] {
        let error = text.parse::<Board>().unwrap_err();
        assert!(error.message().contains(cause), "{text:?}: {error}");
        assert_eq!(error.position(), Some(position), "{text:?}");
    }
}

#[test]
fn an_undecodable_square_is_an_error() {
    for bytes in [&b"3\nB._\n.\xe9.\n_._"[..], b"\nB._\n.\xff.\n_._"] {
        let error = Board::read(bytes).unwrap_err();
        assert!(error.message().contains("this row is too short"), "{error}");
        assert_eq!(error.position().unwrap().0, 3);
    }
}

#[test]
fn damaged_games_are_not_guessed_at() {
    let sample = data::text(game("sample"));
    for (text, cause, position) in [
        (
            sample.replace("6 8", "8 6"),
            "swapped: columns come first, so this should be `6 8`",
            (1, 1),
        ),
        (
            sample.replacen(".W....", "W.....", 1),
            "column 1, row 1 stands on a light square",
            (2, 1),
        ),
        (sample.replace("...W..", "....W."), "column 5, row 7 stands on a light square", (17, 5)),
        (sample.replace("6 8", "6 51"), "from 3 to 50", (1, 3)),
        (sample.replace("6 8", "6 8 1"), "two whole numbers", (1, 1)),
        (sample.replace("W.....\n", ""), "a row is missing", (17, 7)),
        (".W.\n...\n\n...\n...\n...\n...".to_owned(), "differ in height", (4, 1)),
        (data::text(board("sample-2")), "looks like a jump-all board", (1, 1)),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(error.position(), Some(position), "{error}");
    }
}

#[test]
fn a_board_is_built_from_squares_only_if_they_fit() {
    let build = |size, kings: &[&str], pieces: &[&str]| {
        let squares = |names: &[&str]| names.iter().map(|name| name.parse().unwrap()).collect_vec();
        Board::new(size, &squares(kings), &squares(pieces))
    };
    assert_eq!(build(3, &["a3"], &["b2"]).unwrap().to_string(), "3\nB._\n.W.\n_._\n");
    let at = |name: &str| name.parse::<Square>().unwrap();
    assert_eq!(build(3, &["a3"], &["d2"]), Err(SetupError::OffBoard(at("d2"))));
    assert_eq!(build(3, &["a3"], &["a2"]), Err(SetupError::NotInPlay(at("a2"))));
    assert_eq!(build(3, &["a3"], &["a3"]), Err(SetupError::Occupied(at("a3"))));
    assert!(matches!(build(1001, &[], &[]), Err(SetupError::OutOfRange { most: 1000, .. })));
    assert!(Square::at(0, usize::MAX).is_err() && "3a".parse::<Square>().is_err());
    assert_eq!("four-odd".parse(), Ok(Family::FourOdd));
    assert!("odd".parse::<Family>().unwrap_err().message().contains("four-odd"));
}

#[test]
fn endless_input_is_refused_unread() {
    let mut endless = io::repeat(b'.').take(u64::MAX);
    assert!(Board::read(&mut endless).unwrap_err().message().contains("too large"));
    assert!(u64::MAX - endless.limit() < 17 << 20);
}

#[test]
fn an_error_shows_a_short_and_harmless_snippet() {
    let text = format!("1000\n{}\x1b[2J{}", "._".repeat(300), "._".repeat(300));
    let shown = text.parse::<Board>().unwrap_err().to_string();
    let [_, snippet, caret] = shown.lines().collect_array().unwrap();
    assert!(!shown.contains('\x1b') && snippet.len() < 130, "{shown}");
    assert_eq!(snippet.chars().position(|c| c == '\u{fffd}'), caret.find('^'));
}

#[test]
fn no_bytes_make_a_reader_panic() {
    let samples = [board("sample-2"), game("sample"), data::path("games/sample-11-moves.out")];
    let mut samples = samples.map(|file| data::text(file).into_bytes()).to_vec();
    samples.extend([b"s SATISFIABLE\nv 1 -2 3 0\n".to_vec(), b"b6 d4 f6".to_vec()]);
    let byte = prop_oneof![any::<u8>(), select(&b"._BW \n\r#0123456789-"[..])];
    let damaged = (select(samples), vec((any::<Index>(), 0..3usize, byte), 0..4)).prop_map(
        |(mut bytes, edits)| {
            for (index, removed, byte) in edits {
                let at = index.index(bytes.len());
                bytes.splice(at..(at + removed).min(bytes.len()), [byte]);
            }
            bytes
        },
    );
    let sample_board: Board = data::text(board("two-jumps")).parse().unwrap();
    let sample_puzzle: Puzzle = data::text(game("sample")).parse().unwrap();
    for_all(5000, &prop_oneof![vec(any::<u8>(), 0..200), damaged], |bytes| {
        match Board::read(&bytes[..]) {
            Ok(board) => assert_eq!(board.to_string().parse(), Ok(board)),
            Err(error) => assert!(!error.to_string().contains(['\x1b', '\r'])),
        }
        if let Ok(puzzle) = Puzzle::read(&bytes[..]) {
            assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
        }
        let text = String::from_utf8_lossy(&bytes);
        if let Ok(game) = text.parse::<Game>() {
            assert!(sample_puzzle.verify(&game).is_err() || game.moves().len() == 11);
        }
        if let Ok(chain) = text.parse::<Move>() {
            assert_eq!(sample_board.verify(&chain).is_ok(), chain.to_string() == "b6 d4 f6");
        }
        assert!(!matches!(jump_all::read_model(&sample_board, &bytes[..]), Ok(Some(_))));
        assert!(!matches!(reconstruct::read_model(&sample_puzzle, None, &bytes[..]), Ok(Some(_))));
    });
}

#[test]
fn squares_are_named_like_the_cells_of_a_spreadsheet() {
    use checkers_sat::Square;
    for (column, name) in [(0, "a7"), (25, "z7"), (26, "aa7"), (701, "zz7"), (999, "all7")] {
        let square = Square::at(column, 6).unwrap();
        assert_eq!((square.to_string(), name.parse().ok()), (name.to_owned(), Some(square)));
    }
    for name in ["", "a", "7", "a0", "a+1", "a-1", "7a", "é1", "zzzzzz1", "a99999"] {
        assert!(name.parse::<Square>().is_err(), "{name}");
    }
}
