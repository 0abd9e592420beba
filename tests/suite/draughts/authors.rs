//! What `solve` says of an author's solution, with and without `--cooks`.

use itertools::Itertools;
use serde_json::json;

use super::solving::IN_THREE;
use crate::support::{Run, Scratch, run_line};

const SOLUTION: &str = "1. 6-1 32x12 2. 1x31 36x18 3. 11x13";

fn problem(game_type: u8, fen: &str, moves: &str) -> String {
    format!("[GameType \"{game_type}\"]\n[FEN \"{fen}\"]\n{moves}\n\n")
}

fn solve(pdn: &str, options: &[&str]) -> Run {
    let scratch = Scratch::new();
    scratch.run(&[&["solve", scratch.write("p.pdn", pdn), "--time-limit", "100"], options].concat())
}

fn remarks(pdn: &str, options: &[&str]) -> String {
    solve(pdn, options).stdout.lines().filter(|line| line.contains("author")).join("\n")
}

#[test]
fn a_wrong_move_is_refuted_with_its_branch() {
    let in_three = |moves| problem(20, IN_THREE, moves);
    assert_eq!(remarks(&in_three("1. 6-1 32x12 2. 1x31 *"), &[]), "");
    assert_eq!(
        remarks(&in_three("1. 11-7 *"), &["--in", "3"]),
        "the author's 1. 11-7 does not win in 3; it may need more moves"
    );
    let slip = problem(21, "W:WK10,K15:BK1", "1. 15-11 1-5 2. 10-6 5-1 3. 11-8 1x10 *");
    let remark = remarks(&slip, &[]);
    assert!(
        remark.starts_with("the author's 3. 11-8, in the branch 1. 15-11, does not win"),
        "{remark}"
    );
    let judged = solve(&problem(20, "W:WK46,K50:B36", "1. 46-41 36x47 *"), &["--json"]).objects();
    assert_eq!(judged[0]["author"], json!({"ply": 1, "move": "46-41", "verdict": "refuted"}));
}

#[test]
fn the_claim_is_judged_in_a_loss_and_in_a_draw() {
    let lost = |moves| remarks(&problem(21, "W:W24:B11,26", moves), &[]);
    let wrong = "the author claims a win for White, but it is a win for Black";
    // In English draughts the first score is Black's.
    assert_eq!([lost("1. 24-19 0-1"), lost("1. 24-19 *")], [wrong, wrong]);
    assert_eq!(lost("1. 24-19 1-0"), "the author claims a win for Black, which is right");
    let drawn = |moves| remarks(&problem(21, "W:WK14:BK22", moves), &[]);
    assert_eq!(drawn("1. 14-9 0-1"), "the author claims a win for White, but it is a draw");
    assert_eq!(drawn("1. 14-9 1/2-1/2"), "");
    assert_eq!(drawn("1. 14-18 1/2-1/2"), "the author's 1. 14-18 does not draw");
}

#[test]
fn an_illegal_or_unreadable_solution_is_never_sound() {
    for (moves, remark, verdict) in [
        ("1. 6-1 32x12 2. 1-6 *", "fails at line 3, move 2 (White): 1-6 is illegal: ", "unsound"),
        (
            "1. 6-1 (1. 6-2) 32x12 *",
            "at line 3, move 1 (White) in a variation: 6-2 is illegal",
            "unsound",
        ),
        ("1. 6-1 32x12 {oops", "is unreadable at line 3, column 14: ", "undecided"),
    ] {
        let pdn = problem(20, IN_THREE, moves);
        assert!(remarks(&pdn, &[]).contains(remark), "{}", remarks(&pdn, &[]));
        assert!(solve(&pdn, &["--cooks"]).stdout.contains(&format!("{verdict}: the author")));
        assert!(!solve(&pdn, &["--json"]).stdout.contains("sound"));
    }
}

#[test]
fn each_problem_gets_one_verdict_and_the_totals_come_last() {
    let collection = [
        problem(20, IN_THREE, &format!("{SOLUTION} *")),
        problem(20, "W:WK46,K50:B36", "1. 50-45 *"),
        problem(20, "W:WK46,K50:B36", "1. 46-41 *"),
        problem(21, "W:W9,18:B14,K3", "*"),
        problem(20, "W:W28,K46:B23,31", "1. 28x19 31-36 2. 19-14 *"),
    ];
    let run = solve(&collection.concat(), &["--cooks"]);
    let verdicts =
        run.stdout.lines().map(|line| line.split([':', ';']).nth(2).unwrap_or(line).trim());
    assert_eq!(
        verdicts.collect_vec(),
        [
            "sound",
            "cooked",
            "unsound",
            "sound",
            "has a dual",
            "5 problems: 2 sound, 1 cooked, 1 with a dual, 1 unsound, 0 undecided"
        ],
        "{run:?}"
    );
    assert!(run.stdout.contains("sound: the solution wins, and no other first move wins in "));
    assert_eq!(run.code, Some(1));
}

#[test]
#[ignore = "composing for flying kings is slow"]
fn composed_problems_are_numbered_and_sound_and_get_no_remark() {
    let pdn = run_line("compose --rules russian --in 3 --problems 2 --time-limit 200").answer();
    assert!(pdn.contains("[Event \"Problem 2: White to play and win in 3\"]"), "{pdn}");
    assert_eq!(remarks(&pdn, &[]), "");
    assert!(solve(&pdn, &["--cooks"]).answer().contains("2 problems: 2 sound, "));
}

#[test]
fn a_length_that_the_author_never_claimed_refutes_nothing() {
    let pdn = problem(20, IN_THREE, &format!("{SOLUTION} 2-0"));
    let answer = &solve(&pdn, &["--in", "2", "--cooks", "--json"]).objects()[0];
    assert_eq!(
        [&answer["claim"]["verdict"], &answer["soundness"]["verdict"]],
        ["unproved", "undecided"]
    );
    let claimed = format!("[Exercise \"White to play and win in 2\"]{pdn}");
    let verdict = solve(&claimed, &["--cooks"]).stdout;
    assert!(
        verdict.starts_with("unsound: the author claims a win for White in 2, which cannot"),
        "{verdict}"
    );
}

#[test]
fn a_second_key_is_a_cook_unless_it_only_lands_elsewhere_as_the_game_ends() {
    for (game_type, fen, moves, verdict) in [
        (
            29,
            "W:WKd4,g3:Bc5,f4",
            "1. d4xb6 f4xh2 2. b6-g1 *",
            "cooked: another first move wins: 1. d4xa7",
        ),
        (
            29,
            "W:WKd4:Bc5",
            "1. d4xb6 *",
            "sound: the solution wins, and no other first move wins, but for other landing squares",
        ),
        (
            21,
            "W:WK27,K26:BK25,21",
            "0-1",
            "cooked: several first moves win: 1. 27-23, 1. 27-24, 1. 27-31, 1. 27-32",
        ),
        (21, "W:WK14:BK22", "1/2-1/2", "cooked: several first moves draw: 1. 14-9, 1. 14-10"),
        (21, "W:W24:B11,26", "1-0", "after 1. 24-"),
    ] {
        let printed = solve(&problem(game_type, fen, moves), &["--cooks"]).stdout;
        assert!(printed.lines().next().unwrap().contains(verdict), "{printed}");
    }
}

#[test]
fn a_miscopied_diagram_gets_its_cause_and_no_verdict() {
    for (fen, cause) in [
        ("B:WK14:B32", "p.pdn:2: the Black man on 32 stands on its crowning row: write K32"),
        ("W::.", "the board has no pieces"),
        ("W:WK14", "Black has no pieces"),
    ] {
        solve(&problem(21, fen, "1/2-1/2"), &[]).fails(2, cause);
    }
}

#[test]
fn problems_are_chosen_by_ranges_and_named_by_their_events() {
    let pdn = (1..=5)
        .map(|number| format!("[Event \"No. {number}\"]{}", problem(20, IN_THREE, "*")))
        .join("");
    let chosen = solve(&pdn, &["--cooks", "--in", "3", "--position", "4-,1-2,2"]).answer();
    assert!(chosen.starts_with("p.pdn:2: No. 1: sound: 1. 6-1 wins, and no other"), "{chosen}");
    let events = chosen.lines().filter_map(|line| line.split(": ").nth(1)).take(4).join(", ");
    assert_eq!(events, "No. 1, No. 2, No. 4, No. 5");
    solve(&pdn, &["--position", "2-6"]).fails(2, "--position 6 is asked for, but it has 5");
    solve(&pdn, &["--position", "3-2"]).fails(2, "rising ranges");
}
