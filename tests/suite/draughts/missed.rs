//! `solve --missed`.

use checkers_sat::draughts::{Position, RuleSet};
use itertools::Itertools;

use super::material::advantage;
use super::solving::{after, is_won, lead, successors};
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
        "g.pdn:7: game 1 (White Home, Black Away), move 21 (White): 29-25 was played, \
         but White gains 1 in 2: 1. 27-23 19x26 2. 31x13; the gain is proved, and a search of 12 \
         quiet plies estimates the lead in men at +1.3 after the key and -0.3 after the move played\n"
    );
    assert_eq!(words.stderr, "2 games, 4 positions: 1 missed, 2 taken or kept, 0 undecided\n");
    let miss = run(&["--json"]).objects().into_iter().exactly_one().unwrap();
    assert_eq!(
        ["game", "ply", "move_number"].map(|field| miss[field].as_u64().unwrap()),
        [1, 0, 21]
    );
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

#[test]
fn the_misses_of_a_careless_game_are_among_those_of_plain_minimax_and_last() {
    let mut game = vec![Position::start(RuleSet::English)];
    let mut moves = Vec::new();
    for ply in 0..60 {
        let legal = game[ply].legal_moves(&checkers_sat::Limit::none()).unwrap();
        let Some(played) = legal.get(ply * 7 % legal.len().max(1)) else { break };
        game.push(after(&game[ply], &played.to_string().into()));
        moves.push(played.to_string());
    }
    let is_missed = |&ply: &usize| {
        let target = Some(lead(&game[ply]) + 1);
        successors(&game[ply]).iter().any(|it| is_won(it, target, 1))
            && !is_won(&game[ply + 1], target, 2)
    };
    let by_count = (0..moves.len()).filter(is_missed).collect_vec();
    let scratch = Scratch::new();
    scratch.write("g.pdn", moves.join(" "));
    let command = "solve g.pdn --rules english --missed --gain 1 --in 2 --json";
    let run = scratch.run(&command.split(' ').collect_vec());
    for miss in run.objects() {
        assert!(by_count.contains(&(miss["ply"].as_u64().unwrap() as usize)), "{miss}");
        assert!(advantage(&miss, 7) > 0, "{miss}");
    }
    assert!(!run.objects().is_empty());
}

#[test]
fn the_wrong_one_of_two_captures_is_a_note_and_no_exercise() {
    let scratch = Scratch::new();
    scratch.write("g.pdn", "[GameType \"21\"] [FEN \"W:W26,28,29,32:B1,3,4,14,22,23\"] 1. 26x19 *");
    let run = scratch.run(&["solve", "g.pdn", "--missed", "--gain", "2", "--in", "1"]);
    assert_eq!(run.stdout, "");
    assert!(run.stderr.contains("another capture than 26x19 was better: White gains 2"), "{run:?}");
    assert!(run.stderr.contains("0 missed (1 more in the middle of an exchange)"), "{run:?}");
}

#[test]
fn a_gain_that_loses_the_game_or_a_king_is_no_exercise() {
    let scratch = Scratch::new();
    for game in [
        "[GameType \"25\"] [FEN \"W:WKh8,a7:Bc7,f2\"] 1. h8-g7 *",
        "[GameType \"20\"] [FEN \"B:WK3,27,30,32,35:B15,18,K47\"] 1... 15-20 *",
    ] {
        let file = scratch.write("g.pdn", game);
        assert!(
            scratch
                .run(&["solve", file, "--gain", "1", "--in", "3"])
                .answer()
                .contains(" gains 1 in ")
        );
        assert_eq!(scratch.run(&["solve", file, "--missed", "--time-limit", "100"]).answer(), "");
    }
}

#[test]
fn a_combination_that_is_missed_twice_is_one_exercise() {
    let scratch = Scratch::new();
    let game = "[GameType \"21\"] [FEN \"W:W27,28,29,31,32:B1,3,4,17,19\"] 29-25 1-5 25-21 *";
    let run = scratch.run(&[
        "solve",
        scratch.write("g.pdn", game),
        "--missed",
        "--gain",
        "1",
        "--in",
        "2",
    ]);
    assert!(run.stderr.contains("1 missed (1 more missed again)"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_says_how_many_games_are_left() {
    use std::io::{BufRead, BufReader};

    use rustix::process::{Pid, Signal, kill_process};

    let scratch = Scratch::new();
    // The first game's note shows that the search has begun.
    scratch.write(
        "g.pdn",
        "[GameType \"20\"] word *\n".to_owned() + &"[GameType \"20\"] 32-28 *\n".repeat(3),
    );
    let words = ["solve", "g.pdn", "--missed", "--in", "40", "--time-limit", "1000"];
    let mut program = scratch.command(crate::support::PROGRAM, &words).spawn().unwrap();
    let mut notes = BufReader::new(program.stderr.take().unwrap()).lines();
    notes.next();
    kill_process(Pid::from_child(&program), Signal::INT).unwrap();
    let totals = notes.next().unwrap().unwrap();
    assert!(totals.starts_with("interrupted, with 3 games left; so far 1 game, "), "{totals}");
    assert_eq!(program.wait().unwrap().code(), Some(3));
}
