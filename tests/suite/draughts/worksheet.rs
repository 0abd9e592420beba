//! What a worksheet answers to each move, held against the brute force and plain minimax.

use std::collections::BTreeSet;

use checkers_sat::draughts::{self, Notation, Position, RuleSet};
use checkers_sat::{Limit, Square};
use itertools::Itertools;
use serde_json::Value;

use super::oracle::{At, Oracle, square};
use super::positions::{ending, sample};
use super::solving::{IN_THREE, is_won, lead, successors};
use crate::support::Scratch;

/// Captures that share their ends, or have several routes: the rules, the position and the task.
pub const TANGLED: [(RuleSet, &str, &str); 4] = [
    (RuleSet::International, "W:WK46:B37,19", "--in 1"),
    (RuleSet::International, "W:WK2:B8,23,38,44", "--in 1"),
    (RuleSet::English, "W:W8,K32:B2,5,6,10,16,17,18,25,26,27,K31", "--gain 1 --in 1"),
    (RuleSet::English, "W:WK8,K23:B2,4,6,10,11,18,19,21,25,27,K29", "--gain 1 --in 1"),
];

/// The first turn of a card, if it has something to play, with each answer's `verdict` and words.
pub fn first_turn(card: &str) -> Option<Value> {
    let data = card.split_once("application/json\">")?.1.split_once("</script>").unwrap().0;
    let [mut turn, sayings]: [Value; 2] = serde_json::from_str(data).unwrap();
    spell_out(&mut turn, &sayings);
    Some(turn)
}

fn spell_out(turn: &mut Value, sayings: &Value) {
    for answer in turn["moves"].as_array_mut().unwrap() {
        let saying = &sayings[answer["says"].as_u64().unwrap() as usize];
        let name = |field| answer[field][0].as_str().unwrap_or_default();
        let words = saying["words"].as_str().unwrap();
        answer["says"] =
            words.replace("{move}", name("step")).replace("{reply}", name("reply")).into();
        answer["verdict"] = saying["verdict"].clone();
        if let Some(next) = answer.pointer_mut("/then/turn") {
            spell_out(next, sayings);
        }
    }
}

/// The JSON and the card of each position.
fn sheet(set: RuleSet, text: &str, options: &str) -> Vec<(Value, String)> {
    let scratch = Scratch::new();
    let file = scratch.write("p.pdn", text);
    let line =
        format!("solve {file} --rules {set} --time-limit 100 --json --html p.html {options}");
    let objects = scratch.run(&line.split_whitespace().collect_vec()).objects();
    let page = scratch.read("p.html");
    let cards = page.split("</main>").next().unwrap().split("<article").skip(1);
    objects.into_iter().zip_eq(cards.map(str::to_owned)).collect()
}

pub fn moves(turn: &Value) -> &[Value] {
    turn["moves"].as_array().unwrap()
}

fn routes(position: &Position, step: &Value) -> Vec<Vec<At>> {
    let size = position.rules().size() as i32;
    let routes: Vec<Vec<i32>> = serde_json::from_value(step[1].clone()).unwrap();
    let at = |cell| (cell % size, size - 1 - cell / size);
    routes.into_iter().map(|route| route.into_iter().map(at).collect()).collect()
}

/// The position after a move or a reply, to which each of its routes has to lead.
pub fn after(position: &Position, step: &Value) -> Position {
    let ends = routes(position, step).into_iter().map(|route| {
        let path: Vec<Square> = route.into_iter().map(square).collect();
        let played = draughts::verify(position, &Notation::new(path), &Limit::none());
        position.play(&played.unwrap().unwrap()).unwrap()
    });
    ends.dedup().exactly_one().expect("the routes are of one move")
}

/// Checks a turn with so many moves `left` and all after it, and returns the verdicts that it met.
fn check(position: &Position, turn: &Value, target: Option<i32>, left: usize) -> Vec<String> {
    let legal = Oracle::new(position).moves();
    let offered =
        moves(turn).iter().flat_map(|it| routes(position, &it["step"])).sorted().collect_vec();
    assert_eq!(offered, legal.iter().map(|it| it.path.clone()).collect_vec(), "{position}");
    assert_eq!(turn["mustCapture"], legal.iter().any(|it| !it.victims.is_empty()), "{position}");
    let mut verdicts = Vec::new();
    for answer in moves(turn) {
        let next = after(position, &answer["step"]);
        let is_right = is_won(&next, target, left - 1);
        assert_eq!(
            answer["verdict"],
            if is_right { "right" } else { "wrong" },
            "{position} {answer}"
        );
        verdicts.push(answer["verdict"].to_string());
        let replied = answer.get("reply").map(|reply| after(&next, reply));
        match (is_right, replied) {
            (true, Some(replied)) => {
                verdicts.extend(check(&replied, &answer["then"]["turn"], target, left - 1));
            }
            (true, None) => assert!(answer["says"].as_str().unwrap().ends_with("Solved!")),
            (false, replied) => {
                let ways = successors(&replied.expect("a wrong move has its refutation"));
                assert!(
                    left == 1 || !ways.iter().any(|it| is_won(it, target, left - 2)),
                    "{answer}"
                );
            }
        }
    }
    verdicts
}

fn check_all(set: RuleSet, positions: &[Position], options: &str) -> Vec<String> {
    let cards = sheet(set, &positions.iter().join("\n"), options);
    let verdicts = positions.iter().zip_eq(cards).flat_map(|(position, (json, card))| {
        let (turn, length) = (first_turn(&card), json["length"].as_u64());
        assert_eq!(turn.is_some(), length.is_some(), "{json}");
        let target = options.contains("--gain 1").then(|| lead(position) + 1);
        turn.map_or(vec![], |turn| check(position, &turn, target, length.unwrap() as usize))
    });
    verdicts.collect()
}

#[test]
fn every_legal_route_is_offered_and_judged_as_by_plain_minimax() {
    for (set, fen, options) in TANGLED {
        let verdicts = check_all(set, &[Position::from_fen(fen, set).unwrap()], options);
        assert!(!verdicts.is_empty(), "{fen}");
    }
    for (set, options) in [(RuleSet::English, "--in 3"), (RuleSet::Russian, "--gain 1 --in 2")] {
        let mut positions = sample(60, &ending(set, 3));
        positions.retain(|it| it.pieces().map(|it| it.1.colour).unique().count() == 2);
        let counts = check_all(set, &positions, options).into_iter().counts();
        assert!(counts.len() == 2 && counts.values().all(|&count| count > 10), "{counts:?}");
    }
}

/// All that a turn and those after it may say.
fn sayings(turn: &Value) -> BTreeSet<String> {
    let of_answer = |answer: &Value| {
        let later = answer["then"].get("turn").map(sayings).unwrap_or_default();
        let [verdict, says] = ["verdict", "says"].map(|it| answer[it].as_str().unwrap());
        later.into_iter().chain([format!("{verdict}: {says}")])
    };
    moves(turn).iter().flat_map(of_answer).collect()
}

#[test]
fn each_verdict_is_in_a_pupils_words() {
    use RuleSet::{English, International};
    let (ending, lone_kings) = ("W:WK13,K16:BK25", "W:WK14:BK6");
    let cases: [(_, _, _, &[&str]); 6] = [
        (
            International,
            IN_THREE,
            "--in 4",
            &[
                "right: 6-1 is right. Black answers 32x12.",
                "wrong: 1x26 is wrong: White can no longer win in 3. Black answers 17x6.",
                "right: 11x13 is right. Solved!",
            ],
        ),
        (
            International,
            IN_THREE,
            "",
            &[
                "wrong: 11-7 is wrong: White can no longer win. Black answers 32x1.",
                "unknown: 18-12 does not win in 10 moves, and it is not known whether it wins later.",
                "unknown: It is not known whether 1x26 wins. The solution has another move.",
            ],
        ),
        (
            English,
            ending,
            "--in 6",
            &[
                "wrong: 13-9 is too slow: it wins, but not in 3. Black answers 25-21.",
                "right: 17-21 is right. Black answers 29-25.",
            ],
        ),
        (
            English,
            ending,
            "",
            &[
                "right: 13-9 still wins, but seems only to lose time. Find a way forward.",
                "right: 16-11 is right. Black answers 25-30.",
                "right: 16-20 is right: White wins, whatever Black does. Solved!",
            ],
        ),
        (
            English,
            lone_kings,
            "",
            &[
                "wrong: 14-17 is wrong: it loses. Black answers 6-9.",
                "right: 14-18 is right: White draws, whatever Black does. Solved!",
            ],
        ),
        // A draw goes on along its author's line.
        (
            English,
            "[FEN \"W:WK14:BK6\"] 14-18 6-1 18-15 1/2-1/2",
            "",
            &[
                "right: 14-18 is right. Black answers 6-1.",
                "right: 18-15 is right: White draws, whatever Black does. Solved!",
            ],
        ),
    ];
    for (set, text, options, expected) in cases {
        let said = sayings(&first_turn(&sheet(set, text, options)[0].1).unwrap());
        assert!(expected.iter().all(|&it| said.contains(it)), "{text} {options}: {said:#?}");
    }
}

#[test]
fn an_exercise_asks_for_the_gain_that_lasts_and_hides_the_games_move() {
    let game = "[FEN \"B:Wf6,h6,a3,e3,b2,d2,f2,e1:Bb8,d8,f8,h8,a5,c5\"] f8-e7 *";
    let card = &sheet(RuleSet::Czech, game, "--missed")[0].1;
    let said = sayings(&first_turn(card).unwrap());
    for words in [
        "right: f8-e7 gains 1, but that is not expected to last. Find a better move.",
        "right: h8xf6 is right. Solved!",
    ] {
        assert!(said.contains(words), "{said:#?}");
    }
    let parts = card.split("<details").map(|part| part.contains("was played"));
    assert_eq!(parts.collect_vec(), [false, true]);
}

#[test]
fn a_card_with_nothing_to_play_has_no_dead_controls() {
    let cards = sheet(RuleSet::International, &format!("start\n{IN_THREE}"), "--in 3");
    for control in ["class=\"drill\"", "data-by", "type=\"range\"", ">Solution<"] {
        assert_eq!([0, 1].map(|it| cards[it].1.contains(control)), [false, true], "{control}");
    }
}
