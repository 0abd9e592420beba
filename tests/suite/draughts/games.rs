//! Whole games in PDN: `verify`, `--repair` and `show`.

use checkers_sat::Limit;
use checkers_sat::draughts::{Position, RuleSet};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;

use crate::support::{Run, Scratch, for_all};

pub fn on(text: impl AsRef<[u8]>, line: &str) -> Run {
    let (scratch, (command, rest)) = (Scratch::new(), line.split_once(' ').unwrap_or((line, "")));
    let file = scratch.write("g.pdn", text);
    scratch.run(&[command, file].into_iter().chain(rest.split_whitespace()).collect_vec())
}

#[test]
fn a_game_is_read_however_it_is_written() {
    let end = "W:W31,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:\
               B1,2,3,4,5,6,7,8,9,10,11,12,13,15,16,17,18,20,23\n";
    for text in [
        "1. 32-28 19-23 2. 28x19 14x23 *",
        "32-28 19-23 28x19 14x23",
        "1.32-28!? 19-23(?!) $7 2.28-19* 14:23 1-1",
        "1. 32x28 1... 19 - 23 2. 28x\r\n19 2. ... 14×23 1/2-1/2 {over}",
        "1. d4e5 g7f6 2. e5xg7 h8xf6 ½-½",
        "% note\n{first} [Белые \"А [\\\"Б\\\"] в\"]\n[Event \"two\nlines\"][Site \"C:\\\"]\n\
         32-28 {a\n[FEN \"W:W1\"]} 19-23 (18-23 (17-22) 38-32 1-0) 28x19 14x23 2-0",
        "My 3 best games\n[GameType \"99\"]\n1. 32-28 19-23 2. 28x19 14x23White resigns.",
        "/FEN \"B:W28,31,33-50:B1-20\"/ 1... 19-23 2. 28x19 14x23",
        "[FEN \"?:W28,31,33-50:B1-20\"] 19-23 28x19 14x23",
        "1. 31-27 /FEN \"start\"/ 1. 32-28 19-23 2. 28x19 14x23",
    ] {
        assert_eq!(on(text, "show --rules international --ply last").answer(), end, "{text}");
        let verdict = on(text, "verify --rules international").answer();
        assert!(verdict.ends_with(": 1 legal, 0 illegal\n"), "{text}: {verdict}");
    }
}

const KING: &str = "[GameType \"20\"] [FEN \"W:W46:B41,32,23,1\"]";

#[test]
fn a_game_of_a_book_or_a_site_ends_where_the_plain_one_does() {
    let russian = "[GameType \"25\"] c3-d4 f6-e5 d4:f6 g7:e5 a3-b4 h8-g7";
    let english = "[GameType \"21,W,8,8,N2,0\"] 22-18 11-15 18x11 8x15";
    let king = &*format!("{KING} 46x19 1-6");
    for (text, plain, note) in [
        ("[GameType \"25\"] 1. cd4 fe5 2.\nd:f6 ge5! 3. ab4 h-g7", russian, ""),
        ("[Variant \"Russian draughts\"] cd4 fe5 dxf6 g:e5 ab4 hg7", russian, ""),
        ("[Variant \"Pool\"]\n[GameType\n\"25\"] cd4 fe5 df6 ge5 ab4 hg7", russian, ""),
        ("[GameType \"21,W,8,8,A0,0\"] c3-d4 f6-e5 d4xf6 g7xe5", english, ""),
        ("[Variant \"American/English\"] c3-d4 f6-e5 d4xf6 g7xe5", english, "White is taken to"),
        ("[GameType \"21,W,8,8,N1,0\"] 11-15", "[GameType \"21\"] 11-15", "Black is taken to"),
        (&format!("{KING} 1. 46x37 37x28 2. 28x19 1-6"), king, "46x37 37x28 28x19 is read as one"),
        (
            "[Variant \"Spanish\"] c3-d4 f6-e5 d4xf6",
            "[GameType \"24\"] f3-e4 c6-d5 e4xc6",
            "a1 dark",
        ),
        (
            "[Variant \"Spanish\"] [FEN \"W:Wc3:Bd4\"] c3xe5",
            "[GameType \"24\"] [FEN \"W:Wf3:Be4\"] f3xd5",
            "a1 dark",
        ),
        (&format!("{KING} 46x28x19 1-6"), king, ""),
        (&format!("{KING} 46x19 {{a {{b}} 1-6"), king, ""),
        (
            &format!("{KING} 46x19 {{a\n[Event \"b\"]\n}} 1-6"),
            king,
            "1: note: this comment holds a tag",
        ),
        (&format!("[Result \"0-2\"] {king} 2-0"), king, "the Result tag says `0-2`"),
        (&format!("[Result \"1-0\"] {king} 2-0"), king, ""),
        (&format!("{king} /FEN \"W::\"/"), "[GameType \"20\"] [FEN \"W::\"]", "empties the board"),
    ] {
        let run = on(text, "show --ply last");
        assert!(
            run.stderr.contains(note) && run.stderr.is_empty() == note.is_empty(),
            "{text}: {run:?}"
        );
        assert_eq!(run.answer(), on(plain, "show --ply last").answer(), "{text}");
    }
    let split = format!("{KING} 46x37 37x28 28x19 {{a\n[Event \"b\"]}}");
    for (command, note) in [
        ("verify", "one capture"),
        ("solve --in 1", "one capture"),
        ("reach --plies 0", "holds a tag"),
    ] {
        assert!(on(&split, command).stderr.contains(note), "{command}");
    }
    let two = on("1. 32-28* 1. 32-28* 1... 19-23 *", "verify --rules international").answer();
    assert_eq!(two, "2 games of 3 plies: 2 legal, 0 illegal\n");
}

#[test]
fn leniency_hides_no_slip() {
    for (text, cause) in [
        (&*format!("{KING} 46x37 37x28 1-6"), "unfinished: from 28"),
        (&format!("{KING} 46x28 1-6"), "46x28 is illegal"),
        (&format!("{KING} 46x14x19"), "46x14x19 is illegal"),
        (&format!("{KING} 46x19 19x14"), "19x14 is illegal: Black is to move"),
        ("[GameType \"20\"] 32-28 28-23", "28-23 is illegal: Black is to move"),
        ("[GameType \"21\"] 22-18", "Black is to move"),
        ("[GameType \"21\"] c3-d4 e3-f4", "e3-f4 is illegal: Black is to move"),
        ("[GameType \"25\"] cd4 fe5 ab4", "a capture is compulsory"),
        ("[GameType \"24\"] f3-e4 f6-e5", "f6 is not a square that is played on"),
        ("[GameType \"25\"] cd6", "no such move from that file"),
    ] {
        let run = on(text, "verify");
        assert!(run.code == Some(1) && run.stdout.contains(cause), "{text}: {run:?}");
    }
}

#[test]
fn a_comment_that_has_lost_its_brace_is_an_error_and_swallows_no_game() {
    let second = "[GameType \"21\"]\n1. 11-19 {bad} *";
    for lost in ["{open 22-18 *\n\n", "{open\n", "{open 22-18 2. 15x22 {fine} 25x18 *\n"] {
        let run = on(format!("[GameType \"21\"]\n1. 11-15 {lost}{second}"), "verify");
        assert!(run.stderr.contains("g.pdn:2:10: this comment is never closed"), "{run:?}");
        assert!(run.stdout.ends_with("0 legal, 1 illegal, 1 not read to the end\n"), "{run:?}");
        assert_eq!(run.code, Some(2));
    }
}

#[test]
fn a_score_that_repeats_the_result_tag_is_no_move() {
    let opening = "1. 32-28 17-22 2. 28x17 12x21 3. 37-32 8-12 4. 41-37";
    for (result, end, plies) in [
        ("2-8", "2-8", 7),
        ("4-6", "4 - 6 {agreed}\n[Event \"next\"]", 7),
        ("10-0", "10-0", 7),
        ("1.5-0.5", "1.5-0.5", 7),
        ("2-8", "2-8 2-8", 8),
        ("2-8", "2-8 *", 8),
        ("2-8", "4... 2-8", 8),
        ("8-2", "2-8", 8),
    ] {
        let text = format!("[Event \"cup\"] [Result \"{result}\"] {opening} {end}");
        let game = &on(text, "verify --rules international --json").objects()[0];
        assert_eq!((&game["legal"], &game["plies"]), (&true.into(), &plies.into()), "{end}");
    }
}

#[test]
fn the_first_score_is_whites_on_a_site_where_white_begins() {
    for (tags, winner) in [
        ("[Variant \"American/English\"] [FEN \"W:Wc3:Bd4\"]", "white"),
        ("[Variant \"Pool\"] [FEN \"B:Wc3:Bd4\"]", "white"),
        ("[GameType \"21,W,8,8,N2,0\"] [FEN \"W:W22:B18\"]", "white"),
        ("[Variant \"English\"] [FEN \"W:W22:B18\"]", "black"),
        ("[GameType \"21\"] [FEN \"W:Wc3:Bd4\"]", "black"),
    ] {
        let problem = &on(format!("{tags} 1-0"), "solve --json").objects()[0];
        assert_eq!(problem["claim"]["result"], winner, "{tags}");
    }
}

#[test]
fn a_note_names_each_run_of_skipped_words_and_nothing_else() {
    let text =
        "My 3 games\n[GameType \"20\"]\n[Empty] 1. 32-28 forced 19-23 Black resigns 2-0\n\nThe end";
    let run = on(text, "verify");
    let named = run.stderr.split('`').skip(1).step_by(2).collect_vec();
    assert_eq!(named, ["My 3 games", "[Empty]", "forced", "Black resigns", "The end"]);
    assert_eq!(run.answer(), "1 game of 2 plies: 1 legal, 0 illegal\n");
    for damaged in ["[Empty 1. 32-28 *", "1. 32-28 \x01 *"] {
        assert_eq!(on(format!("[GameType \"20\"]\n{damaged}"), "verify").code, Some(2));
    }
}

#[test]
fn a_long_line_and_many_tags_are_read_or_refused_by_name() {
    let game = |bytes| format!("[GameType \"20\"] 1. 32-28 {{{}}} 19-23 *", "a".repeat(bytes));
    assert!(on(game(117_000), "verify").answer().starts_with("1 game of 2 plies: 1 legal"));
    let run = on(game(1_000_000), "verify");
    assert!(run.code == Some(2) && run.stderr.contains("the limit is 1,000,000 bytes"), "{run:?}");
    let tagged = |tags| {
        let tags = (0..tags).map(|number| format!("[Tag{number} \"a\"]")).join("\n");
        on(format!("{tags}\n[Result \"0-2\"] [GameType \"20\"] 32-28 2-0"), "verify")
    };
    assert!(tagged(100).stderr.contains("the Result tag says `0-2`"));
    let run = tagged(1000);
    assert!(run.code == Some(2) && run.stderr.contains("too many tags: the limit"), "{run:?}");
}

#[test]
fn a_game_that_black_starts_out_of_turn_begins_with_dots() {
    let reach = "reach --from B:W45:B20 --rules international";
    assert!(on("B:W40:B25", reach).answer().ends_with("\n1... 20-25 2. 45-40 *\n"));
    let line = on("B:Wc3:Bd4", "solve --rules russian").answer();
    assert!(line.contains(": 1... "), "{line}");
}

#[test]
fn later_moves_decide_an_abbreviation() {
    let start = "[GameType \"25\"] [FEN \"W:WKc3,Kc5:Bh6\"] cd4 hg5";
    assert!(on(start, "verify").stderr.contains("cd4 fits several moves"));
    let run = on(format!("{start} c5-a7"), "show --ply last");
    assert_eq!((&*run.stderr, &*run.stdout), ("", "B:WKa7,Kd4:Bg5\n"));
    let repairs = on("[GameType \"25\"] cd4 fe5 d:f8 ge5", "verify --repair").stdout;
    assert!(repairs.contains("d4:f6 in place of d:f8"), "{repairs}");
}

#[test]
fn another_encoding_is_noted_or_named() {
    let text = b"[GameType \"20\"]\n[Event \"\xd8\xe0\xf8\xea\xe8\"] 32-28";
    assert!(on(text, "show").stderr.contains("g.pdn:2: note: bytes that are not UTF-8"));
    let run = on(text, "show --charset windows-1251 --html -");
    assert!(run.stderr.is_empty() && run.stdout.contains("Шашки"), "{run:?}");
    on(text, "show --charset klingon").fails(2, "expected an encoding");
}

#[test]
fn a_file_of_games_may_be_larger_than_a_puzzle() {
    let scratch = Scratch::new();
    let padding = format!("{}\n", " ".repeat(1023)).repeat(17 << 10);
    let file = scratch.write("g.pdn", format!("[GameType \"20\"] 32-28 *\n{padding}"));
    assert!(scratch.run(&["verify", file]).answer().starts_with("1 game"));
    let sparse = std::fs::File::options().write(true).open(scratch.path(file)).unwrap();
    sparse.set_len(641 << 20).unwrap();
    scratch.run(&["verify", file]).fails(2, "the limit is 640 MiB");
}

#[test]
fn a_search_for_repairs_says_why_it_has_stopped() {
    let late =
        on("32-28 19-23 1-2", "verify --rules international --repair --time-limit 0.000000001");
    assert!(late.stdout.contains("out of time; raise --time-limit"), "{late:?}");
    // The king needs two moves to reach 49, and Black may answer them in hundreds of ways.
    let many =
        on("[GameType \"20\"] [FEN \"W:WK46:BK1,K2,K3,15\"] 49-44 15-20 44-39", "verify --repair");
    assert!(many.stdout.contains("only the nearest 100 are listed"), "{many:?}");
}

const MIXED: &str = "[GameType \"21\"]
1. 11-15 22-18 2. 9-13 *
[GameType \"20\"]
1. 32-28 19-23 (1... 19-24 2. 28-32)
2. 28x19 *
[GameType \"23,W,8,8,A0,0\"]
1. c3-d4 f6-e5 2. d4f6 *
[GameType \"28\"] [FEN \"W:W11:B14\"] 1. 11x18 1-0
[GameType \"20\"] 1. 32-28 1823 *
[GameType \"20\"] 1. ... 19-23 *
[GameType \"20\"] 1. 32-61 *
";

#[test]
fn every_illegal_move_is_named_and_the_next_game_is_still_played() {
    let run = on(MIXED, "verify");
    let expected = "\
g.pdn:2: game 1, move 2 (Black): 9-13 is illegal: a capture is compulsory, such as 15x22
g.pdn:4: game 2, move 2 (White) in a variation: 28-32 is illegal: a man may not go backwards, from 28 to 32
g.pdn:10: game 6, move 1 (White): 19-23 is illegal: White's move before it is left out
g.pdn:11: game 7, move 1 (White): 32-61 is illegal: square `61` is off the board: under international rules they run from 1 to 50
7 games of 10 plies: 2 legal, 4 illegal, 1 not read to the end
";
    assert_eq!((run.code, &*run.stdout), (Some(2), expected));
    assert!(run.stderr.contains("g.pdn:9:26: this is no move"), "{run:?}");
    assert_eq!(on(MIXED, "verify --game 2").code, Some(1));

    let objects = on(MIXED, "verify --json").objects();
    let gist = |it: &Value| format!("{} {} {}", it["game"], it["legal"], it["plies"]);
    let expected = "1 false 2, 2 false 3, 3 true 3, 4 true 1, 5 false 1, 6 false 0, 7 false 0";
    assert_eq!(objects.iter().map(gist).join(", "), expected);
    assert_eq!(objects[3]["fen"], "B:W18:B");
    assert!(objects[2]["fen"].as_str().unwrap().starts_with("B:Wf6,a3,"));
    assert_eq!(objects[0]["illegal"][0]["ply"], 3);
}

#[test]
fn each_of_several_files_is_checked_and_standard_input_is_left_alone() {
    let scratch = Scratch::new();
    scratch.write("a.pdn", "[GameType \"21\"] [FEN \"B:W18:B14\"] *");
    scratch.write("b.txt", "[GameType \"21\"] 1. 11-19 *");
    scratch.write("c.pdn", "14x23");
    let run = scratch.run(&["verify", "a.pdn", "b.txt"]);
    assert!(run.stdout.starts_with("a.pdn: 1 game of 0 plies: 1 legal"), "{run:?}");
    assert!(run.stdout.ends_with("b.txt: 1 game of 0 plies: 0 legal, 1 illegal\n"), "{run:?}");
    assert_eq!(run.code, Some(1));
    let run = scratch.run(&["verify", "a.pdn", "c.pdn", "--rules", "english"]);
    assert!(run.stdout.contains("c.pdn: 1 game"), "{run:?}");
    let in_a_loop = scratch.run_script(r#"echo kept | { "$0" verify a.pdn; cat; }"#);
    assert_eq!(in_a_loop.answer(), "1 game of 0 plies: 1 legal, 0 illegal\nkept\n");
    assert!(scratch.run_on("c.pdn", &["verify", "a.pdn", "-"]).answer().contains("14x23 is legal"));
}

#[test]
fn later_moves_decide_an_ambiguous_capture() {
    let start = "[FEN \"W:W27:B15,16,23,24\"] 1. 27x11";
    for (reply, left) in [("24-28", "16,28"), ("23-26", "15,26")] {
        let run = on(format!("{start} {reply}"), "show --rules english --ply 2");
        assert_eq!((&*run.stderr, run.stdout), ("", format!("W:W11:B{left}\n")));
    }
    assert!(on(start, "verify --rules english").stderr.contains("no later move decides"));
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    for (text, cause) in [
        ("[GameType \"23,B,8,8,A1,1\"]\n[FEN \"W:Wb1:Bc2\"] 1. b1xd3", "1:12: Jamaican"),
        ("[GameType \"20\"] 1. 32-28 (31-27 19-23", "1:26: this variation is never closed"),
        ("[GameType \"20\"] 1. 32-28 ) 19-23", "1:26: this bracket closes no variation"),
        ("[GameType \"20\"] 1. 32-28 { 19-23", "1:26: this comment is never closed"),
        ("[GameType \"20\"]\n[FEN \"W:W32,\n33,51\"] 32-28", "3:4: square `51` is off"),
        (&format!("[GameType \"20\"] 32-28 {}", "(".repeat(99)), "never closed"),
        (
            &format!("[GameType \"20\"] 32-28 {}{}", "(31-27 ".repeat(101), ")".repeat(101)),
            "too deep: the limit is 100",
        ),
        ("[Variant \"Frisian\"] 1. 32-28", "1:11: in the Variant tag, Frisian draughts is not"),
        ("[Variant \"Russian giveaway\"] 1. cd4", "is not a rule set"),
        ("1. 32-28", "name them with --rules"),
    ] {
        let run = on(text, "verify");
        assert!(run.code == Some(2) && run.stderr.contains(cause), "{text}: {run:?}");
    }
    let crowd = Position::from_fen(&"x\n".repeat(100_001), RuleSet::Pool).unwrap_err();
    assert!(crowd.to_string().starts_with("line 100001, column 1: there are too many"), "{crowd}");
    on("", "show --rules pool").fails(2, "there is no game");
}

#[test]
fn no_position_and_no_game_is_passed_over_in_silence() {
    let text = "[GameType \"20\"]\n1. 32-28 *\n[FEN \"W:W32:B28\"] 32x23 /FEN \"B:W23:B19\"/ *\n\
                2. W:W32:B27\nFEN: W:W33:B28\nW;W32:B27\n";
    let run = on(text, "captures --rules international");
    assert_eq!(run.stdout, "g.pdn:3: 32x23\ng.pdn:3: 19x28\ng.pdn:4: 32x21\ng.pdn:5: 33x22\n");
    assert!(
        run.stderr.contains("passed over 1 game without a FEN; `checkers-sat show`"),
        "{run:?}"
    );
    assert!(run.stderr.contains("g.pdn:6:2: expected a colon"), "{run:?}");
    assert_eq!(on(text, "captures --rules international --position 2").answer(), "19x28\n");
    on("1. 32-28 *", "captures --rules international").fails(2, "`checkers-sat show`");
}

#[test]
fn show_prints_fens_and_plain_diagrams() {
    let show = |options: &str| on(MIXED, &format!("show {options}"));
    assert_eq!(show("--game 4").answer(), "W:W11:B14\n");
    assert_eq!(show("--game 4 --ply all").answer(), "W:W11:B14\nB:W18:B\n");
    assert_eq!(show("--game 2").answer(), show("--game 2 --ply 3").answer());
    assert_eq!(show("--game 1 --ply 2").answer().lines().count(), 1);
    show("--game 1 --ply 3").fails(1, "9-13 is illegal");
    show("--game 4 --ply 2").fails(2, "it ends at 1");
    show("--game 8").fails(2, "it has 7 games");
    show("--svg -").fails(2, "--game");

    for (flip, corner) in [("", 1), ("--flip", 50)] {
        let svg = show(&format!("--game 2 --ply 0 --svg - {flip}")).answer();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let number = document
            .descendants()
            .find(|it| it.has_tag_name("text") && it.text() == Some(&corner.to_string()));
        let [x, y] =
            ["x", "y"].map(|axis| number.unwrap().attribute(axis).unwrap().parse::<f64>().unwrap());
        // The board starts at 8, and a square is 40 wide. This is the top row's second square.
        assert!((48.0..88.0).contains(&x) && (8.0..48.0).contains(&y), "{x} {y}");
    }
}

/// The moves of a random game, each in its long form.
pub fn random_game(set: RuleSet, choices: &[Index]) -> Vec<String> {
    let mut position = Position::start(set);
    let play = |choice: &Index| {
        let legal = position.legal_moves(&Limit::none()).unwrap();
        let chosen = legal.get(choice.index(legal.len().max(1)))?;
        position = position.play(chosen).unwrap();
        Some(chosen.to_string())
    };
    choices.iter().map_while(play).collect()
}

#[test]
fn each_kind_of_slip_gets_repairs_that_work() {
    let repaired = std::cell::Cell::new(0);
    let slips = (select(RuleSet::ALL), vec(any::<Index>(), 30), 0..16usize, 0..6usize);
    for_all(60, &slips.no_shrink(), |(set, choices, at, kind)| {
        let mut moves = random_game(set, &choices);
        match kind {
            _ if moves.len() < 30 => return,
            0 => moves[at] = moves[29].clone(),
            1 => moves.swap(at, at + 2),
            gap => drop(moves.drain(at..at + gap - 1)),
        }
        let run = on(moves.join(" "), &format!("verify --rules {set} --repair --json"));
        let object = &run.objects()[0];
        let Some(repairs) = object["repairs"].as_array() else { return };
        assert!(!repairs.is_empty(), "{set} {moves:?}");
        let ply = |number: &str, side: &str| {
            let is_first = side[1..].starts_with(&Position::start(set).turn().to_string());
            2 * (number.parse::<usize>().unwrap() - 1) + usize::from(!is_first)
        };
        let corrected = repairs.iter().map(|repair| {
            let mut moves = moves.iter().map(String::as_str).collect_vec();
            let words = repair.as_str().unwrap().split(' ').collect_vec();
            let at = ply(words[1], words[2]);
            match words[3..] {
                ["swap", .., number, side] => moves.swap(at, ply(number, side)),
                ["insert", ref missing @ .., "before", _] => {
                    drop(moves.splice(at..at, missing.to_vec()));
                }
                _ => moves[at] = words[3],
            }
            moves.join(" ") + " *\n"
        });
        on(corrected.collect::<String>(), &format!("verify --rules {set}")).answer();
        repaired.set(repaired.get() + 1);
    });
    assert!(repaired.get() >= 30, "{repaired:?}");
}

#[test]
fn a_repair_is_written_in_the_short_form_unless_that_is_ambiguous() {
    let repairs = |fen: &str, moves: &str| {
        let run = on(format!("[FEN \"{fen}\"] {moves}"), "verify --rules english --repair");
        run.stdout.lines().filter_map(|line| line.strip_prefix("  repair: ")).join("; ")
    };
    let fork = repairs("W:W27:B15,16,23,24", "1. 27-1 24-28");
    assert_eq!(fork, "move 1 (White): 27x18x11 in place of 27-1");
    assert_eq!(repairs("W:W27:B1,15,23", "1. 27-1 1-5"), "move 1 (White): 27x11 in place of 27-1");
}

#[test]
fn a_mutated_file_gives_no_panic_and_every_error_has_its_place() {
    let byte = prop_oneof![any::<u8>(), select(&b"[]{}()/\"*$%.:,-xW019 \n\r\xe2"[..])];
    for_all(120, &vec((any::<Index>(), byte, 0..3), 1..12), |edits| {
        let bytes = super::reading::mutated(MIXED, edits);
        let run = on(bytes, "verify --rules international --json");
        assert!(matches!(run.code, Some(0..=2)), "{run:?}");
        for error in run.stderr.lines().filter_map(|line| line.strip_prefix("error: g.pdn:")) {
            let place = error.split(':').take(2).map(str::parse::<usize>);
            assert_eq!(place.flatten().count(), 2, "{error}");
        }
    });
}
