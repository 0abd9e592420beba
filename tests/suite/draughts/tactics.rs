//! `solve --combinations` and `--missed`.

use itertools::Itertools;

use super::games::on;
use super::material::review;
use crate::support::Scratch;

/// White can give one man for two, and does so only in the second game.
const GAMES: &str = r#"[Event "Club night"]
[White "Home"]
[Black "Away"]
[Result "1-0"]
[GameType "21"]
[FEN "W:W27,31,29:B1,17,19"]
21. ... 29-25 1-0

[GameType "21"]
[FEN "W:W27,31,29:B1,17,19"]
27-23 19x26 31x13 *
"#;

#[test]
fn a_miss_is_named_in_words_in_json_and_as_an_exercise() {
    let scratch = Scratch::new();
    scratch.write("g.pdn", GAMES);
    let run = |more: &[&str]| {
        scratch.run(&[&["solve", "g.pdn", "--missed", "--gain", "1", "--in", "3"], more].concat())
    };
    let words = run(&[]);
    assert_eq!(
        words.stdout,
        "g.pdn:7: game 1 (White Home, Black Away), move 21 (White): missed: 29-25 was played; \
         White gains 1 in 2: 1. 27-23 19x26 2. 31x13\n"
    );
    assert_eq!(
        words.stderr,
        "2 games: 1 missed\neach task is proved; that no move does better is an estimate\n"
    );
    let miss = run(&["--json"]).objects().into_iter().exactly_one().unwrap();
    assert_eq!(
        ["game", "ply", "move_number"].map(|field| miss[field].as_u64().unwrap()),
        [1, 0, 21]
    );
    assert_eq!(
        [&miss["kind"], &miss["played"], &miss["fen"]],
        ["missed", "29-25", "W:W27,29,31:B1,17,19"]
    );
    assert!(review(&miss, 12).over_the_move_played >= Some(7));
    let exercise = run(&["--pdn", "--html", "sheet.html"]).stdout;
    assert!(exercise.starts_with("[Event \"Club night\"]\n[White \"Home\"]"), "{exercise}");
    assert!(exercise.contains("[GameResult \"1-0\"]"), "{exercise}");
    assert!(scratch.run(&["verify", scratch.write("e.pdn", exercise)]).answer().contains("legal"));
    assert_eq!(scratch.read("sheet.html").matches("<article").count(), 1);
    assert_eq!(scratch.run(&["solve", "g.pdn", "--missed"]).answer(), words.stdout);
    assert_eq!(scratch.run(&["solve", "g.pdn", "--missed", "--game", "2"]).answer(), "");
    let read_back = scratch.run(&["solve", "e.pdn", "--cooks"]).answer();
    assert!(read_back.starts_with("sound: the solution gains 1, and no other"), "{read_back}");
}

/// An opening that passes by a well-known trap.
const OPENING: &str = "[GameType \"20\"] 1. 32-28 18-23 2. 33-29 23x32 3. 37x28 17-22 4. 28x17 11x22 \
                       5. 39-33 13-18 6. 44-39 *\n";

#[test]
fn each_trap_holds_under_a_deeper_search_and_is_read_back_as_sound() {
    let traps = on(OPENING, "solve --combinations --json --time-limit 100").objects();
    assert!(
        traps.iter().any(|it| it["after"][0] == "37-32" && it["keys"][0] == "23-29"),
        "{traps:?}"
    );
    for trap in &traps {
        assert!(trap["kind"] == "trap" && trap["length"].as_u64() >= Some(3), "{trap}");
        assert!(trap["keys"].as_array().unwrap().len() == 1 && review(trap, 8).holds, "{trap}");
    }
    let exercises = on(OPENING, "solve --combinations --pdn --time-limit 100").answer();
    let totals = format!(": {} sound, 0 cooked", traps.len());
    let verdicts = on(exercises, "solve --cooks --time-limit 100").stdout;
    assert!(verdicts.contains(&totals), "{verdicts}");
}

const KING_SHOT: &str = "[GameType \"20\"] [FEN \"B:W26,27,29,30,31,32,33,34,35,37,39,40,42,43,44,45:\
                         B2,7,8,9,11,12,13,14,15,16,18,19,20,23,25,28\"]";

#[test]
fn a_shot_that_wins_a_king_has_a_task_that_is_proved_when_it_is_read_back() {
    let exercise =
        on(format!("{KING_SHOT} 12-17"), "solve --missed --pdn --time-limit 100").answer();
    let task =
        "Black to play and gain 1 (a king counts 3) in 6; at move 1, missed: 12-17 was played";
    assert!(exercise.contains(task) && exercise.contains("1... 16-21"), "{exercise}");
    let read_back = &on(exercise, "solve --json --time-limit 100").objects()[0];
    assert_eq!([&read_back["finding"], &read_back["claim"]["verdict"]], ["gain", "proved"]);
}

#[test]
fn the_later_sacrifices_of_a_combination_that_is_played_are_no_new_ones() {
    let game =
        format!("{KING_SHOT} 16-21 26x6 20-24 29x20 15x24 33x22 7-11 6x17 12x21 27x16 18x47");
    let found = on(game, "solve --combinations --length 2- --time-limit 100").answer();
    let played = found.lines().filter(|line| line.contains(": played; ")).collect_vec();
    assert!(
        played.len() == 1 && played[0].contains("move 1 (Black): played; Black gains"),
        "{found}"
    );
}

#[test]
fn a_mere_gain_of_pieces_is_no_combination() {
    for (game_type, fen, played) in [
        // After 14-19, 38-33 wins the man back.
        (
            20,
            "B:W24,25,26,29,31,34,36,38,39,41,47,48,49:B7,11,12,13,14,15,16,17,18,22,23,27,28",
            "13-19",
        ),
        // Black is ahead, and a quiet move does as well.
        (20, "B:WK4,27,32,37,42:B16,19,21,26,40,K50", "40-44"),
        // There is no sacrifice.
        (21, "B:WK4,11,21,26,29,30,32:B1,2,3,6,9,20,24", "24-27"),
        // A capture is compulsory.
        (21, "W:W26,28,29,32:B1,3,4,14,22,23", "26x19"),
        // The gain loses the game, or a king.
        (25, "W:WKh8,a7:Bc7,f2", "h8-g7"),
        (20, "B:WK3,27,30,32,35:B15,18,K47", "15-20"),
    ] {
        let game = format!("[GameType \"{game_type}\"] [FEN \"{fen}\"] {played} *");
        assert_eq!(on(game, "solve --missed --time-limit 100").answer(), "", "{fen}");
    }
}

#[test]
fn a_combination_appears_once_however_many_moves_games_or_files_offer_it() {
    let scratch = Scratch::new();
    let twice = "[GameType \"21\"] [FEN \"W:W27,28,29,31,32:B1,3,4,17,19\"] 29-25 1-5 25-21 *";
    let turned = "[GameType \"21\"] [FEN \"B:B2,4,6:W14,16,32\"] 4-8 *";
    let files = [scratch.write("a.pdn", twice.repeat(2)), scratch.write("b.pdn", turned)];
    assert_eq!(scratch.run(&["solve", "b.pdn", "--missed"]).answer().lines().count(), 1);
    let run = scratch.run(&["solve", files[0], files[1], "--missed"]);
    assert!(run.stderr.starts_with("3 games: 1 missed\n"), "{run:?}");
}

#[test]
fn a_combination_is_the_same_however_far_its_last_capture_goes() {
    let game = |black| format!("[GameType \"21\"] [FEN \"W:W27,29,31:B1,{black}\"] 29-25 *\n");
    let found = |text: &str| on(text, "solve --missed").answer();
    let [left, right] = ["17,19", "18,19"].map(game);
    assert!(found(&left).contains("31x13") && found(&right).contains("31x15"));
    assert_eq!(found(&(left + &right)).lines().count(), 1);
}

#[test]
fn the_best_and_a_range_of_lengths_are_chosen_and_a_sheet_runs_from_easy_to_hard() {
    let games = format!("{KING_SHOT} 12-17 *\n{GAMES}");
    let lengths = |options: &str| {
        let run = on(&games, &format!("solve --missed --json --time-limit 100 {options}"));
        run.objects().iter().map(|it| it["length"].to_string()).join(" ")
    };
    // The king shot has two keys, so it is not the best.
    assert_eq!(["--best 1", "--length 2-5", "--length 3-"].map(lengths), ["2", "2", "6"]);
    let page = on(&games, "solve --missed --html - --time-limit 100").answer();
    assert!(page.find("gain 1 in 2").unwrap() < page.find(") in 6").unwrap());
    on(&games, "solve --combinations --length 5-3").fails(2, "a rising range");
}

#[test]
fn missed_with_a_length_alone_looks_for_wins() {
    let win = "[GameType \"20\"] [FEN \"W:W6,11,18,22,28:B17,32,36,37,43\"] 11-7 *\n";
    let found = on(format!("{GAMES}{win}"), "solve --missed --in 3").answer();
    assert_eq!(found.lines().count(), 1, "{found}");
    assert!(found.contains("missed: 11-7 was played; White wins in 3: 1. 6-1"), "{found}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_keeps_what_it_has_found() {
    use std::io::{BufRead, BufReader};

    use rustix::process::{Pid, Signal, kill_process};

    let scratch = Scratch::new();
    // The note on the word shows that the first game has been searched.
    scratch.write("g.pdn", GAMES.replacen("29-25", "29-25 word", 1) + &OPENING.repeat(1000));
    let words = ["solve", "g.pdn", "--combinations"];
    let mut program = scratch.command(crate::support::PROGRAM, &words).spawn().unwrap();
    let mut notes = BufReader::new(program.stderr.take().unwrap()).lines();
    notes.next();
    kill_process(Pid::from_child(&program), Signal::INT).unwrap();
    let totals = notes.next().unwrap().unwrap();
    assert!(totals.starts_with("interrupted, with ") && totals.contains(" 1 missed"), "{totals}");
    let run = crate::support::Run::from(program.wait_with_output().unwrap());
    assert!(run.code == Some(3) && run.stdout.contains("missed: 29-25 was played"), "{run:?}");
}
