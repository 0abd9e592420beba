//! `solve`, against plain minimax and on problems whose answers are known.

use std::collections::BTreeSet;

use checkers_sat::Limit;
use checkers_sat::draughts::{
    self, Finding, Notation, Position, RuleSet, Solver, Stipulation, Stop,
};
use itertools::Itertools;
use serde_json::{Value, json};

use super::positions::{ending, sample};
use crate::support::{Scratch, run_line};

const NEVER: &Limit = &Limit::none();
pub const IN_THREE: &str = "W:W6,11,18,22,28:B17,32,36,37,43";

pub fn successors(position: &Position) -> Vec<Position> {
    position.legal_moves(NEVER).unwrap().iter().map(|it| position.play(it).unwrap()).collect()
}

pub fn after(position: &Position, text: &Value) -> Position {
    let written = Notation::parse_all(text.as_str().unwrap(), position.rules()).unwrap().remove(0);
    position.play(&draughts::verify(position, &written, NEVER).unwrap().unwrap()).unwrap()
}

pub fn played_out(position: &Position, line: &Value) -> Position {
    line.as_array().unwrap().iter().fold(position.clone(), |position, text| after(&position, text))
}

/// Of the side to move.
pub fn lead(position: &Position) -> i32 {
    position.pieces().map(|(_, piece)| if piece.colour == position.turn() { 1 } else { -1 }).sum()
}

/// Whether the side that has just moved gets to `target`, or wins, in `moves` more.
pub fn is_won(position: &Position, target: Option<i32>, moves: usize) -> bool {
    let replies = position.legal_moves(NEVER).unwrap();
    let is_ahead = target.is_some_and(|target| -lead(position) >= target);
    if replies.first().is_none_or(|reply| is_ahead && reply.captured().is_empty()) {
        return true;
    }
    moves > 0
        && successors(position)
            .iter()
            .all(|next| successors(next).iter().any(|it| is_won(it, target, moves - 1)))
}

fn solve_all(positions: &[Position], options: &str) -> Vec<Value> {
    let scratch = Scratch::new();
    scratch.write("p.fen", positions.iter().join("\n"));
    let command = format!("solve p.fen --json --rules {} {options}", positions[0].rules().set());
    let run = scratch.run(&command.split(' ').collect_vec());
    assert_eq!(run.objects().len(), positions.len(), "{run:?}");
    run.objects()
}

#[test]
fn the_exact_answer_is_that_of_plain_minimax() {
    let mut long_wins = 0;
    for (&set, gain) in RuleSet::ALL.iter().cartesian_product([None, Some(1)]) {
        let (positions, most) = (sample(25, &ending(set, 3)), if gain.is_some() { 2 } else { 3 });
        let options = format!("--in {most}") + if gain.is_some() { " --gain 1" } else { "" };
        for (position, answer) in positions.iter().zip(solve_all(&positions, &options)) {
            let target = gain.map(|gain| lead(position) + gain);
            let keys = |moves: usize| -> BTreeSet<_> {
                let keys =
                    successors(position).into_iter().filter(|it| is_won(it, target, moves - 1));
                keys.map(|it| it.to_string()).collect()
            };
            let found = answer["keys"]
                .as_array()
                .unwrap()
                .iter()
                .map(|key| after(position, key).to_string());
            let expected = keys(most);
            assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{answer}");
            assert_eq!(
                answer["finding"],
                if expected.is_empty() { "not_within" } else { gain.map_or("win", |_| "gain") },
                "{answer}"
            );
            if !expected.is_empty() {
                let fewest = (1..most).find(|&moves| !keys(moves).is_empty()).unwrap_or(most);
                assert_eq!(answer["length"], fewest, "{answer}");
                assert_eq!(answer["line"].as_array().unwrap().len(), 2 * fewest - 1, "{answer}");
                assert!(is_won(&played_out(position, &answer["line"]), target, 0), "{answer}");
                long_wins += usize::from(fewest > 1);
            }
        }
    }
    assert!(long_wins > 40, "{long_wins}");
}

/// A gain is never called a win, whatever becomes of the one line that is printed.
#[test]
fn the_words_are_those_of_plain_minimax() {
    let (scratch, mut gains_that_end_the_game) = (Scratch::new(), 0);
    for (&set, gain) in RuleSet::ALL.iter().cartesian_product([None, Some(1)]) {
        let positions = sample(40, &ending(set, 2));
        scratch.write("p.fen", positions.iter().join("\n"));
        let options = if gain.is_some() { " --gain 1" } else { "" };
        let command = format!("solve p.fen --in 2 --rules {set}{options}");
        let printed = scratch.run(&command.split(' ').collect_vec()).answer();
        for (number, position) in (1..).zip(&positions) {
            let label = format!("p.fen:{number}: ");
            let words = printed.lines().find_map(|line| line.strip_prefix(&label)).unwrap();
            let (side, target) = (position.turn(), gain.map(|gain| lead(position) + gain));
            let suffices = |target, moves: usize| {
                successors(position).iter().any(|it| is_won(it, target, moves - 1))
            };
            let words = words.replace(&format!(" or leaves {} no move", !side), "");
            let expected = match ((1..=2).find(|&moves| suffices(target, moves)), gain) {
                (Some(moves), None) => format!("{side} wins in {moves}: "),
                (Some(moves), Some(_)) => format!("{side} gains 1 in {moves}"),
                (None, None) => format!("none: {side} cannot force a win in 2"),
                (None, Some(_)) => format!("none: {side} cannot force a gain of 1 in 2"),
            };
            assert!(words.starts_with(&expected), "{set} {position}: {words}");
            gains_that_end_the_game += usize::from(gain.is_some() && suffices(None, 2));
        }
        assert!(gain.is_none() || !printed.contains("win"), "{printed}");
    }
    assert!(gains_that_end_the_game > 20, "{gains_that_end_the_game}");
}

#[test]
fn a_gain_is_told_from_a_win_and_from_a_block() {
    let lost = "solve --rules pool --fen W:W23,32:BK11,24 --gain 1 --in 2";
    assert!(run_line(lost).answer().starts_with("White gains 1 in 2: "));
    let answer = run_line(&format!("{lost} --json")).objects().remove(0);
    assert_eq!(
        ["version", "result", "finding"].map(|it| answer[it].clone()),
        [json!(2), json!(null), json!("gain")]
    );
    let blocked = run_line("solve --rules english --fen W:W30,K29:B21 --gain 1 --in 1").answer();
    assert!(
        blocked.starts_with("White gains 1 or leaves Black no move in 1: 1. 29-25"),
        "{blocked}"
    );
}

#[test]
fn a_proved_win_is_printed_though_other_first_moves_are_undecided() {
    let run =
        run_line(&format!("solve --rules international --fen {IN_THREE} --in 20 --time-limit 1"));
    assert!(run.stdout.starts_with("White wins in 3: 1. 6-1 "), "{run:?}");
    assert!(run.stdout.contains("\nundecided first moves, searched only to move "), "{run:?}");
    assert!(!run.stdout.contains("no other") && run.code == Some(3), "{run:?}");
}

#[test]
fn each_reason_for_stopping_is_named() {
    let deep = run_line("solve --rules english --fen W:WK1:BK32 --gain 1");
    assert!(
        deep.stdout.starts_with("unknown: White cannot force a gain of 1 in 100, and no deeper")
    );
    let slow = run_line("solve --rules english --fen start --time-limit 0.05");
    assert_eq!(slow.stdout, "unknown: out of time; try a longer --time-limit\n");
    let start = Position::start(RuleSet::English);
    let cramped = Solver::new().with_memory(1).solve(&start, Stipulation::default(), NEVER);
    assert!(matches!(cramped, Ok(Finding::Unknown { stop: Stop::Memory, .. })), "{cramped:?}");
}

/// The distances are Michel Grimminck's.
#[test]
fn an_ending_has_its_published_distance_with_and_without_a_length() {
    let endings = [("W:W23:B5,6", 29), ("W:W21:B3,4", 33), ("W:WK6,K22,K27:BK49", 15)];
    let positions =
        endings.map(|(fen, _)| Position::from_fen(fen, RuleSet::International).unwrap());
    for options in ["--time-limit 100", "--in 17 --time-limit 100"] {
        for (answer, (_, plies)) in solve_all(&positions, options).iter().zip(endings) {
            assert_eq!(answer["line"].as_array().unwrap().len(), plies, "{answer}");
            assert_eq!(answer["best_play"], true);
        }
    }
}

#[test]
fn an_answer_does_not_depend_on_its_place_in_the_file() {
    let mut positions = sample(12, &ending(RuleSet::English, 2));
    positions.push(Position::from_fen("W:W19,27,31:B5,12,17", RuleSet::English).unwrap());
    let lines = |positions: &[Position]| {
        solve_all(positions, "--time-limit 100")
            .into_iter()
            .map(|it| it["line"].clone())
            .collect_vec()
    };
    let forwards = lines(&positions);
    positions.reverse();
    assert_eq!(forwards, lines(&positions).into_iter().rev().collect_vec());
}

#[test]
fn a_combination_has_its_line_its_keys_and_its_duals() {
    let solve =
        |options: &str| run_line(&format!("solve --rules international --fen {options}")).answer();
    let line = "1. 6-1 32x12 2. 1x31 36x18 3. 11x13";
    assert_eq!(
        solve(IN_THREE),
        format!(
            "White wins: {line}\nthis is best play: the quickest win against the longest defence, in 5 plies\n"
        )
    );
    assert_eq!(
        solve(&format!("{IN_THREE} --in 3")),
        format!("White wins in 3: {line}\nno other first move wins in 3\n")
    );
    assert_eq!(solve(&format!("{IN_THREE} --in 2")), "none: White cannot force a win in 2\n");
    assert_eq!(
        solve("W:W7:BK45"),
        "none: neither side can force a win\nit is a draw, which White holds with 7-1, 7-2\n"
    );
    assert_eq!(solve("W:W6:B1"), "White has no move, and has lost\n");
    let answer: Value = solve("W:WK46,K50:B36 --in 2 --json").parse().unwrap();
    assert_eq!((&answer["length"], answer["keys"].as_array().unwrap().len()), (&json!(2), 17));
    assert!(
        solve("W:W33:B19,28 --gain 1 --in 2")
            .starts_with("White gains 1 in 1, starting with a compulsory capture")
    );
    assert!(solve("W:WK46:B31 --in 3").contains("\nas quick, later in the line: 2. 41-5, "));
}

#[test]
fn two_kings_beat_one_in_the_double_corner() {
    let answer = run_line("solve --rules english --fen W:WK29,K30:BK1 --time-limit 100").answer();
    assert!(answer.starts_with("White wins: 1. "), "{answer}");
}

#[test]
fn the_order_is_kept_past_an_unknown_and_a_bad_position() {
    let scratch = Scratch::new();
    scratch.write("p.fen", format!("start\n{IN_THREE}\nW:W6:B1"));
    let run =
        scratch.run(&["solve", "p.fen", "--rules", "international", "--time-limit", "1", "--json"]);
    let results = run
        .objects()
        .iter()
        .map(|it| format!("{} {}", it["source_line"], it["finding"]))
        .join(", ");
    assert_eq!((&*results, run.code), (r#"1 "unknown", 2 "win", 3 "loss""#, Some(3)));
    scratch.write("p.fen", format!("W:W99:B1\n{IN_THREE}"));
    let run = scratch.run(&["solve", "p.fen", "--rules", "international"]);
    assert!(run.code == Some(2) && run.stdout.starts_with("p.fen:2: White wins"), "{run:?}");
    run_line("solve --rules english --fen start --size 14").fails(2, "up to 12x12");
    run_line("solve --rules english --fen start --in 0").fails(2, "--in");
}

#[test]
fn jump_all_points_to_solve_once() {
    let scratch = Scratch::new();
    let run = scratch.run(&[
        scratch.write("p.fen", format!("{IN_THREE}\nstart")),
        "--rules",
        "international",
    ]);
    assert_eq!(run.stderr.matches("checkers-sat solve").count(), 1);
    assert_eq!(run_line("--rules english --fen W:W22:B18").stderr, "");
}
