//! A file is a list or PDN, and reads the same with and without tags and titles.

use checkers_sat::draughts::{Element, Pdn, RuleSet, Rules};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::games::{on, random_game};
use crate::support::for_all;

/// All that is read of each game but its tags and its places.
fn gist(text: &str, set: RuleSet) -> Vec<String> {
    let pdn = Pdn::new(text, Rules::from(set).into()).unwrap();
    let in_words = |element: &Element| match element {
        Element::Move(it) => format!("{} {} {:?} {:?}", it.turn, it.text, it.marks, it.played),
        Element::Fault(_) => "fault".to_owned(),
        other => format!("{other:?}"),
    };
    let games = pdn.games().map(|record| record.replay().unwrap());
    games
        .map(|it| format!("{:?} {}", it.score, it.movetext.iter().map(in_words).join(" ")))
        .collect()
}

#[test]
fn a_game_reads_the_same_with_and_without_tags() {
    let between = [
        " ",
        " ",
        "\n",
        "\n\n",
        "!? ",
        " $7\n",
        "\n; 1-0 so far\n",
        "\n% start\n",
        "\n# W:W31\n",
        "\n+- ",
        "\nforced ",
        " {a\nB:W1 32-28} ",
        "\n(?!)\n",
        "\n= ",
        "\n3rd ",
        "\n[9-14] ",
    ];
    let end = select(&["", "*", "2-0", "½-½", "resigns", "1-1 {agreed}"][..]);
    let moves = vec((any::<Index>(), select(between.to_vec())), 2..12);
    let games = (select(RuleSet::ALL), moves, any::<bool>(), end);
    for_all(400, &games, |(set, moves, has_numbers, end)| {
        let (choices, gaps): (Vec<_>, Vec<_>) = moves.into_iter().unzip();
        let plies = random_game(set, &choices).into_iter().zip(gaps).enumerate();
        let words = plies.map(|(ply, (played, gap))| match ply % 2 {
            0 if has_numbers => format!("{}. {played}{gap}", ply / 2 + 1),
            _ => played + gap,
        });
        let game = format!("; a comment\n{}{end}\n", words.format(""));
        let untagged = gist(&game, set);
        assert_eq!(untagged.len(), 1, "{game}");
        assert_eq!(untagged, gist(&format!("[Event \"a\"]\n{game}"), set), "{game}");
    });
}

#[test]
fn a_title_is_skipped_but_a_damaged_fen_or_move_is_none() {
    let titles = [
        "Problems for Monday",
        "Round 3",
        "Games 1-10",
        "2026-05-12",
        "1. Endings\n=====",
        "Задачи",
    ];
    for title in titles {
        let run = on(format!("{title}\n\nW:W32:B27\n"), "captures --rules international");
        assert!(run.stderr.contains("g.pdn:1: note: the title above the list"), "{title}: {run:?}");
        assert_eq!(run.answer(), "32x21\n");
        let games = format!("{title}\n1. 32-28 19-23 *\n\n{title}\n1. 31-27");
        let run = on(games, "verify --rules international");
        assert_eq!(run.answer(), "2 games of 3 plies: 2 legal, 0 illegal\n", "{title}");
    }
    for damaged in ["W;W31;B20", "W W31,32 B20", "White:W31:B20", "31-50:B1-20", "b: 20"] {
        let run = on(format!("{damaged}\nW:W32:B27\n"), "captures --rules international");
        assert!(run.code == Some(2) && run.stderr.contains("error: g.pdn:1:"), "{run:?}");
        assert_eq!(run.stdout, "g.pdn:2: 32x21\n");
    }
    for damaged in ["1. 3228 is best", "3228 19-23", "Then 1. 32-2B", "32_28"] {
        let run = on(format!("{damaged}\n2. 31-27 19-23"), "verify --rules international");
        assert!(run.stdout.contains(": 0 legal"), "{damaged}: {run:?}");
    }
    let under_a_list = on("W:W32:B27\nProblems\n", "captures --rules international");
    assert!(under_a_list.stderr.contains("g.pdn:2:1: expected a FEN"), "{under_a_list:?}");
}

#[test]
fn the_comment_of_a_fen_is_its_title() {
    let list = "# My list\n\n# Above\n% <and> more\n1. W:W32:B27\nW:W32:B27 # Behind\n\
                # W:W1\nW:W32:B27\n";
    for head in ["\n", "[GameType \"20\"]\n"] {
        let run = on(format!("{head}{list}"), "solve --rules international --cooks");
        let titles = run.stdout.lines().take(3).map(|line| line.split(" sound").next().unwrap());
        assert!(
            titles.eq(["g.pdn:6: Above <and> more:", "g.pdn:7: Behind:", "g.pdn:9:"]),
            "{run:?}"
        );
    }
    let page = on(list, "solve --rules international --html -").answer();
    assert!(page.contains("Above &lt;and&gt; more") && page.contains("Behind"));
}

#[test]
fn a_bare_fen_that_is_followed_by_moves_is_a_game() {
    let run = on("start\nW:W32:B27\n32x21\nstart\n1. 32-28 *", "verify --rules international");
    assert_eq!(run.answer(), "3 games of 2 plies: 3 legal, 0 illegal\n");
}

#[test]
fn whatever_ends_a_game_and_repeats_its_result_tag_is_the_result() {
    for score in ["1+ - 1-", "1 1/2 - 1/2", "1.01-0.99", "7:3", "+/-1", "0-2 (time)", "draw"] {
        let game = format!("[Result \"{score}\"]\n1. 32-28 19-23 {score} {{agreed}}\n\n");
        let run = on(game.repeat(2), "verify --rules international");
        assert_eq!((&*run.stderr, &*run.stdout), ("", "2 games of 4 plies: 2 legal, 0 illegal\n"));
    }
    for score in ["1.5-0.5", "½-1½", "1+-1-", "1--1+", "1/2", "0-0"] {
        let run = on(format!("1. 32-28 {score} 1. 31-27"), "verify --rules international");
        assert_eq!(run.answer(), "2 games of 2 plies: 2 legal, 0 illegal\n", "{score}");
    }
    let tight = on("[FEN \"B:W32:B1\"] 1.1-5 *", "verify --rules english");
    assert_eq!(tight.answer(), "1 game of 1 ply: 1 legal, 0 illegal\n");
}

#[test]
fn brackets_hide_no_move_and_a_comment_may_hold_a_brace() {
    for stray in ["[19-25]", "[or 19-25]", "[%clk 5]"] {
        let run = on(format!("1. 32-28 {stray} *"), "verify --rules international");
        assert!(run.code == Some(2) && run.stderr.contains("1:10: this is no move"), "{run:?}");
    }
    for game in ["32-28 {the score was 1-0 :-{ }", "32-28 {not 31-27 :-{}", "[Round 1] 32-28"] {
        let run = on(format!("{game} 19-23 *"), "verify --rules international");
        assert_eq!(run.answer(), "1 game of 2 plies: 1 legal, 0 illegal\n", "{game}");
    }
}

#[test]
fn games_that_are_legal_under_other_rules_are_said_to_be() {
    // A Russian man would have to capture backwards, and a Czech one may not.
    let (czech, slip) = ("[FEN \"W:Wd4:Bc3\"] 1. d4-c5 *\n", "1. c3-c4 *\n");
    let note = |text: String| on(text, "verify --rules russian").stderr;
    let all = note(czech.repeat(2));
    assert!(
        all.starts_with("note: these games are legal under ") && all.contains("czech"),
        "{all}"
    );
    assert!(note(czech.repeat(2) + slip).starts_with("note: all but 1 game are legal under "));
    assert_eq!(note(czech.to_owned() + slip + slip), "");
}
