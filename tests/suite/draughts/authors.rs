//! What `solve` says of an author's solution, with and without `--cooks`.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::sample::select;
use serde_json::json;

use super::solving::IN_THREE;
use crate::support::{Run, Scratch, for_all, run_line};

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
    assert_eq!([lost("0-1"), lost("1. 24-19 *")], [wrong, wrong]);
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
        let judged = solve(&pdn, &["--cooks"]).stdout;
        assert!(judged.contains(&format!("{verdict}: ")) && judged.contains(remark), "{judged}");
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
    let verdicts = run
        .stdout
        .lines()
        .filter(|line| !line.starts_with(' '))
        .map(|line| line.split([':', ';']).nth(2).unwrap_or(line).trim());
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

#[test]
fn problems_get_the_same_verdicts_as_setups_in_one_game_and_as_separate_games() {
    let problems = vec![
        (IN_THREE, SOLUTION),
        (IN_THREE, "1. 11-8"),
        (IN_THREE, "1. 6-1 (1. 6-2) 32x12"),
        (IN_THREE, "1. 6-1 32y12"),
        (IN_THREE, ""),
        ("W:WK46,K50:B36", "1. 46-41"),
        ("?:W32:B27", "1. 32x21"),
        ("W:W99", "1. 32x21"),
    ];
    for_all(6, &vec(select(problems), 3..6), |problems| {
        let verdicts = |head: &str, form: fn(&str, &str) -> String| {
            let text = problems.iter().map(|(fen, moves)| form(fen, moves)).join("");
            let options = ["--cooks", "--in", "3", "--rules", "international"];
            let run = solve(&format!("{head}\n{text}"), &options);
            (run.code, run.stdout)
        };
        let apart = verdicts("", |fen, moves| format!("[FEN \"{fen}\"] {moves} *\n"));
        let together = verdicts("[Site \"\"]", |fen, moves| format!("/FEN \"{fen}\"/ {moves}\n"));
        assert_eq!(apart, together);
    });
}

#[test]
fn the_library_blames_no_diagram_for_the_moves_of_the_next() {
    use checkers_sat::draughts::{Context, Pdn, Problem};
    let text = problem(20, IN_THREE, &format!("{SOLUTION} /FEN \"{IN_THREE}\"/ 1. 11-8 x9 *"));
    let pdn = Pdn::new(text, Context::default()).unwrap();
    let first = Problem::of(&pdn.games().next().unwrap().replay().unwrap());
    assert_eq!((first.solution.moves().len(), first.flaw), (5, None));
}

#[test]
fn a_variation_against_another_defence_is_judged_and_a_try_is_not() {
    for (moves, verdict) in [
        (
            "2. 2-6 (2. 2-7 15-10)",
            "unsound: the author's 2. 15-10, in the branch 1... 2-7, does not",
        ),
        ("2. 2-6 (2. 2-6 (2. 2-7 15-10))", "unsound: the author's 2. 15-10"),
        ("2. 2-7 15-10 (2... 17-14)", "unsound: the author's 2. 15-10"),
        ("2. 2-6 (2. 2-7 15-10?)", "sound: "),
        ("2. 2-6 (2. 2-7 15-10 $2)", "sound: "),
        ("2. 2-7 17-14 (2... 15-10)", "sound: "),
        ("2. 2-7 15-10??", "sound: "),
    ] {
        let pdn = problem(21, "W:WK10,15:B2,14", &format!("1... 10x17 {moves} *"));
        let printed = solve(&pdn, &["--cooks"]).stdout;
        assert!(printed.replace("has a dual", "sound").starts_with(verdict), "{moves}: {printed}");
    }
}

#[test]
fn an_english_result_that_is_written_the_other_way_round_is_said_to_be() {
    let verdict =
        |game_type, fen, moves| solve(&problem(game_type, fen, moves), &["--cooks"]).stdout;
    let note = "the result is written the other way round, and is read as a win for White";
    let right = verdict(21, "W:WK10,15:B2,14", "1... 10x17 2. 2-6 1-0");
    assert!(right.starts_with("sound: the solution wins") && right.contains(note), "{right}");
    let wrong = verdict(21, "W:WK10,15:B2,14", "1... 10x17 2. 2-7 15-10 1-0");
    assert!(wrong.starts_with("unsound: the author's 2. 15-10") && wrong.contains(note), "{wrong}");
    let other_rules = verdict(20, IN_THREE, "1. 6-1 0-2");
    assert!(other_rules.starts_with("unsound: the author claims a win for Black"), "{other_rules}");
}

#[test]
fn a_proved_win_outlasts_a_deadline_for_the_rest() {
    let scratch = Scratch::new();
    scratch.write("p.pdn", problem(20, "W:W13,K15,23,30,35,K45:B9,10,14,24", "1. 15x33 *"));
    let run = scratch.run(&["solve", "p.pdn", "--cooks", "--time-limit", "1", "--json"]);
    let object = &run.objects()[0];
    assert_eq!([&object["finding"], &object["soundness"]["verdict"]], ["win", "undecided"]);
    assert!(object["soundness"]["reason"].as_str().unwrap().starts_with("White wins: 1. "));
    assert_eq!(run.code, Some(3));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_every_position_that_was_begun_its_verdict() {
    use std::io::{BufRead, BufReader, Read};

    use rustix::process::{Pid, Signal, kill_process};

    let scratch = Scratch::new();
    // The first is no ending, which might have to wait for the other thread.
    scratch.write("p.fen", "W:W46,47,48,49,50:B41,32,23,14\nstart\nstart\nstart\nstart\n");
    let words = ["solve", "p.fen", "--rules", "international", "--cooks", "--time-limit", "1000"];
    let mut program = scratch.command(crate::support::PROGRAM, &words).spawn().unwrap();
    let (mut printed, mut text) = (BufReader::new(program.stdout.take().unwrap()), String::new());
    printed.read_line(&mut text).unwrap();
    kill_process(Pid::from_child(&program), Signal::INT).unwrap();
    printed.read_to_string(&mut text).unwrap();
    assert_eq!(program.wait().unwrap().code(), Some(3));
    assert!(text.starts_with("p.fen:1: sound: ") && text.ends_with(" not reached\n"), "{text}");
    assert!(!text.contains("no verdict"), "{text}");
}

#[test]
fn an_error_object_has_the_version_and_the_line_of_the_others() {
    let objects = solve("W:W32:B27\nW:W99\n", &["--rules", "international", "--json"]).objects();
    assert_eq!([&objects[1]["version"], &objects[1]["source_line"]], [2, 2]);
    assert!(objects[1]["line"].is_null() && objects[1]["error"].is_string());
}

#[test]
fn a_move_that_only_comes_back_to_the_diagram_is_no_cook() {
    let ending = problem(21, "W:WK27,K23:BK28,12", "0-1");
    let verdict = "sound: 1. 27-32 wins, and no other first move wins, except that 1. 23-18, \
                   1. 23-19, 1. 23-26 only lose time\n";
    assert!(solve(&ending, &["--cooks"]).answer().starts_with(verdict));
    let object = &solve(&ending, &["--cooks", "--json"]).objects()[0];
    let first = json!({"ply": 1, "move": "23-18", "course": "loses_time"});
    assert_eq!(object["soundness"]["alternatives"][0], first);
}

#[test]
fn each_cook_and_dual_has_its_length_and_a_legal_line() {
    for (fen, moves) in
        [("W:WK46,K50:B36", "1. 50-45 *"), ("W:W28,K46:B23,31", "1. 28x19 31-36 2. 19-14 *")]
    {
        let pdn = problem(20, fen, moves);
        let (text, json) = (solve(&pdn, &["--cooks"]).stdout, solve(&pdn, &["--cooks", "--json"]));
        let alternatives =
            json.objects()[0]["soundness"]["alternatives"].as_array().unwrap().clone();
        let wins = alternatives.iter().filter(|it| it["course"] == "wins").collect_vec();
        assert!(!wins.is_empty(), "{json:?}");
        for it in wins {
            let name = format!("{} wins in {}: ", it["move"].as_str().unwrap(), it["length"]);
            assert!(text.contains(&name), "{name}: {text}");
            let line = it["line"].as_array().unwrap().iter().filter_map(|it| it.as_str()).join(" ");
            let end = super::games::on(problem(20, fen, &line), "show --ply last").answer();
            assert!(
                super::games::on(end, "solve --rules international").answer().contains("has lost")
            );
        }
    }
}

#[test]
fn an_undecided_verdict_names_what_is_still_open() {
    let scratch = Scratch::new();
    let verdict = |moves| {
        scratch.write("p.pdn", problem(20, "start", moves));
        scratch.run(&["solve", "p.pdn", "--cooks", "--time-limit", "0.05"]).stdout
    };
    let (diagram, authors) = (verdict("*"), verdict("1. 32-28 2-0"));
    assert!(diagram.starts_with("undecided: out of time; still open: 1. 31-26, "), "{diagram}");
    assert!(authors.contains("1. 32-28 is not proved to win against 1... 16-21, "), "{authors}");
}
