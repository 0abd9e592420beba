//! The commands on positions: answers, verdicts, refusals, pictures and exports.

use checkers_sat::draughts::{Position, RuleSet, Rules};
use itertools::Itertools;
use serde_json::{Value, json};

use super::known;
use crate::data;
use crate::support::{Run, Scratch, run_line as run};

const RING: &str = "--rules international --fen W:WK2:B7,8,17,18";

fn run_in(scratch: &Scratch, line: &str) -> Run {
    scratch.run(&line.split(' ').collect_vec())
}

#[test]
fn jump_all_names_the_winner_in_the_notation_of_the_rules() {
    let answers = [
        ("--rules english --fen W:W27:B15,23", "27\n"),
        ("--rules english --fen W:W26,27:B23", "Multiple\n"),
        ("--rules english --fen W:W26,27:B23 --count", "2\n"),
        ("--rules italian --fen W:WK26,27:B22 --moves", "26x19\n"),
        ("--rules russian --fen W:W12:B8 --moves --cross-check", "h6:f8\n"),
        ("--rules english --fen W:W18:B23", "None\n"),
        ("--rules english --fen W:W18:B", "None\n"),
        ("--rules english --fen ?:W18:B14 --turn black --backend dfs", "14\n"),
        ("--rules english --size 26 --fen W:W338:B324 --moves", "338x311\n"),
    ];
    for (line, answer) in answers {
        assert_eq!(run(line).answer(), answer, "{line}");
    }
}

#[test]
fn captures_lists_outcomes_or_routes() {
    for backend in ["--backend dfs", "--backend sat", "--cross-check"] {
        let answer = |more: &str| run(&format!("captures {RING} {backend}{more}")).answer();
        assert_eq!(answer(""), "2x11x22x13x2\n");
        assert_eq!(answer(" --routes"), "2x11x22x13x2\n2x13x22x11x2\n");
        assert_eq!([answer(" --count"), answer(" --count --routes")], ["1\n", "2\n"]);
    }
}

#[test]
fn a_straight_run_lands_just_behind_its_victim() {
    for command in ["captures", "captures --backend sat", "longest", "longest --backend dfs"] {
        let answer = run(&format!("{command} --rules international --fen W:WK46:B14,37")).answer();
        assert!(answer.contains("46x32x10\n"), "{command}: {answer}");
    }
}

#[test]
fn a_bad_position_does_not_stop_the_others() {
    let scratch = Scratch::new();
    scratch.write("a.fen", b"W:Wh6:Bg7\r\n\r\nW:Wh6:Bg\xff\r\nW:Wa1\r\n");
    let run = run_in(&scratch, "captures --rules russian a.fen --count");
    assert_eq!((run.code, &*run.stdout), (Some(2), "a.fen:1: 1\na.fen:4: 0\n"));
    assert!(run.stderr.contains("a.fen:3:8:"), "{run:?}");

    let run = run_in(&scratch, "captures --rules russian a.fen --json");
    let objects: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let crowning =
        json!({"text": "h6:f8", "path": ["h6", "f8"], "captured": ["g7"], "crowned": true});
    let expected = json!({"version": 1, "file": "a.fen", "line": 1, "rules": "russian", "size": 8,
        "fen": "W:Wh6:Bg7", "longest": 1, "routes": 1, "moves": [crowning]});
    assert_eq!(objects[0], expected);
    assert_eq!(
        (&objects[1]["line"], &objects[1]["exit_code"], objects.len()),
        (&json!(3), &json!(2), 3)
    );
}

#[test]
fn the_moves_of_a_game_are_not_played() {
    let scratch = Scratch::new();
    scratch.write("a.pdn", "[GameType \"21\"]\n[FEN \"W:W22:B18\"]\n1. 22x15 1-0\n");
    let run = scratch.run_on("a.pdn", &["longest"]);
    assert!(run.stderr.contains("the moves are not played"), "{run:?}");
    assert_eq!(run.answer(), "1\n22x15\n");
}

#[test]
fn verify_says_why_a_move_is_illegal() {
    let verdicts = [
        ("international W:WK2:B7,8,17,18", "2x2", "is legal"),
        ("international W:WK2:B7,8,17,18", "2x13x22", "unfinished: from 22 it must go on over 17"),
        ("international W:WK2:B7,8,17,18", "2x22", "unfinished"),
        ("international W:WK2:B7,8,17,18", "2x13x22x11x2x13", "8 is jumped twice"),
        ("international W:W32,45:B19,28,40", "45x34", "a longer capture is compulsory: 32x23x14"),
        ("international W:W32,45:B19,28", "45-40", "a capture is compulsory"),
        ("international W:W32:B1", "32-28", "is legal"),
        ("international W:W32:B1", "32-37", "backwards"),
        ("international W:W32:B1", "32x23", "no piece to jump"),
        ("international W:W32:B1", "31-27", "no piece on 31"),
        ("international W:W32:B23", "32x19", "only a flying king"),
        ("international W:WK46,32:B37", "46x28", "32 is in the way"),
        ("english W:W27:B14,15,22,23,24,16", "27x11", "ambiguous: it fits"),
        ("english W:W18:B23", "18x27", "backwards"),
        ("russian W:WKa1:Bc3,f4", "a1:h8", "from e5 it must go on over f4"),
        ("czech W:WKa1,h2:Bb2,g3", "h2xf4", "by a king is compulsory"),
        ("spanish W:W2,4:B6,K7", "2x11", "more kings is compulsory"),
        ("italian W:W30:BK26", "30x21", "may not take the king"),
        ("italian W:WK30:BK26,18,27,K20", "30x23x16", "meets a king sooner"),
    ];
    let scratch = Scratch::new();
    for (position, written, verdict) in verdicts {
        let (rules, fen) = position.split_once(' ').unwrap();
        let run = scratch.run(&[
            "verify",
            "--rules",
            rules,
            "--fen",
            fen,
            scratch.write("move", written),
        ]);
        assert!(
            run.stdout.contains(verdict) && run.stdout.contains(rules),
            "{position} {written}: {run:?}"
        );
        assert_eq!(run.code, Some(i32::from(verdict != "is legal")), "{position} {written}");
    }
}

#[test]
fn what_cannot_apply_is_refused() {
    let scratch = Scratch::new();
    scratch.write("two.fen", "W:W32:B28\nW:W33:B28\n");
    scratch.write("board.txt", "3\nB._\n.W.\n_._\n");
    let refusals = [
        ("two.fen", "the choices are international, english"),
        ("compose", "the choices are international, english"),
        ("captures --rules turkish two.fen", "Turkish draughts is not supported"),
        ("captures --rules pool --size 9 two.fen", "must be even"),
        ("captures --rules pool --size 54 two.fen", "from 8 to 52"),
        ("captures --rules pool --fen ?:W1", "--turn"),
        ("captures --rules pool --fen W:W1 two.fen", "one or the other"),
        ("captures board.txt", "contest puzzle"),
        ("longest --rules pool board.txt", "--rules is for draughts positions"),
        ("--rules pool --fen W:W1 --encoding plain", "--encoding is for contest boards"),
        ("--rules pool --fen W:W1 --usaco", "--usaco is for contest boards"),
        ("--rules international two.fen --svg a.svg", "--position"),
        ("--rules international two.fen --position 3", "it has 2 positions"),
        ("verify --rules international two.fen board.txt", "--position"),
        ("compose --rules pool --captures 0", "at least one piece"),
    ];
    for (line, cause) in refusals {
        run_in(&scratch, line).fails(2, cause);
    }
    assert_eq!(run_in(&scratch, "--rules international two.fen --position 2").answer(), "33\n");
}

#[test]
fn an_unproved_capture_is_not_printed_where_only_the_longest_is_legal() {
    let hardest = known::large().into_iter().max_by_key(|row| row.longest).unwrap();
    let search = format!(
        "longest --size {} --fen {} --backend dfs --time-limit 0.2",
        hardest.size, hardest.fen
    );
    run(&format!("{search} --rules international")).fails(3, "no answer is proved to be the best");
}

#[test]
fn a_composition_is_read_back_and_verified() {
    let scratch = Scratch::new();
    let composed =
        run("compose --rules russian --piece man --captures 7 --unique --seed 3").answer();
    let [_, written] = composed.lines().collect_array().unwrap();
    scratch.write("p.fen", &composed);
    scratch.write("move.txt", written);
    assert!(
        run_in(&scratch, "verify p.fen move.txt --rules russian").answer().contains("7 pieces")
    );
    assert_eq!(run_in(&scratch, "p.fen --rules russian --count").answer(), "1\n");
    run("compose --rules english --captures 10").fails(1, "no king takes 10 pieces");
    run("compose --rules english --captures 18446744073709551615").fails(1, "no king takes");
}

#[test]
fn pictures_and_diagrams_name_the_rules_and_number_the_squares() {
    let commands = [RING.to_owned(), format!("longest {RING}"), format!("captures {RING}")];
    for command in commands.into_iter().chain(["compose --rules international".to_owned()]) {
        let svg = run(&format!("{command} --svg -")).answer();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        let texts = texts.filter_map(|node| node.text()).collect_vec();
        assert!(texts.join(" ").contains("under international rules") && !svg.contains("NaN"));
        assert!((1..=50).all(|number| texts.contains(&&*number.to_string())), "{command}");
    }
    let text = run("--rules spanish --fen W:WK1:B10,K32 --explain").answer();
    let rows =
        text.lines().filter(|line| line.contains('|')).map(|row| row.split_whitespace().join(" "));
    let rows = rows.collect_vec();
    assert_eq!([&rows[0], &rows[6], &rows[7]], ["| B 31 30 29 |", "| 8 7 6 \\ |", "| 4 3 2 =W= |"]);
    assert!(
        text.contains("under spanish rules") && text.contains("and leaves 1 piece on 32"),
        "{text}"
    );
}

#[test]
fn the_default_proves_a_tree_of_jumps() {
    let tree = data::path("draughts/tree-52.fen");
    let run = run(&format!("longest --rules english --size 52 {tree}"));
    assert_eq!(run.stderr, "18 captures, optimal\n");
}

#[test]
fn a_formula_for_no_pieces_asks_for_one() {
    for (black, claim) in
        [(1, "proved: no move captures 1 or more"), (27, "a move captures 1 or more")]
    {
        let run =
            run(&format!("longest --rules english --fen W:W32:B{black} --at-least 0 --proof f"));
        assert!(run.code == Some(0) && run.stderr.contains(claim), "{run:?}");
    }
}

#[test]
fn a_long_fen_is_spread_over_comments_that_every_checker_reads() {
    let file = data::path("draughts/long-fen-26.fen");
    let options = format!("--rules international --size 26 {file}");
    let dimacs = run(&format!("{options} --dimacs -")).answer();
    assert!(dimacs.lines().filter(|line| line.starts_with('c')).all(|line| line.len() <= 1024));
    let parts = dimacs.lines().filter_map(|line| line.strip_prefix("c fen: ")).collect_vec();
    let read =
        |fen: &str| Position::from_fen(fen, Rules::with_size(RuleSet::International, 26).unwrap());
    assert_eq!((parts.len(), read(&parts.concat())), (2, read(&data::text(file))));
}

#[test]
fn a_proof_of_a_record_says_what_it_takes_on_trust() {
    let scratch = Scratch::new();
    let run = run_in(&scratch, "compose --rules english --unique --dimacs f.cnf --proof f.drat");
    assert!(
        run.stderr.contains("proved: no king takes 7 pieces or more")
            && run.stderr.contains("on trust")
    );
    assert_eq!(run.stderr.matches("with no other piece on the board").count(), 2, "{run:?}");
    assert_eq!(run.answer().lines().count(), 2);
    assert_eq!(scratch.read("f.cnf").matches("c trusted: ").count(), 2);

    let run = run_in(&scratch, "compose --rules english --captures 9 --proof none.drat");
    assert!(run.stderr.contains("nothing to refute"), "{run:?}");
    assert_eq!(scratch.files(), ["f.cnf", "f.drat"]);
}

#[test]
#[ignore = "needs rate"]
fn rate_accepts_the_proofs() {
    let claims = [
        ("compose --rules international --captures 20", 1),
        ("compose --rules russian --piece man", 0),
        ("--rules english --fen W:WK30:B26,7,8,15,16", 0),
        (&format!("longest {RING} --at-least 5"), 0),
    ];
    for (claim, code) in claims {
        let scratch = Scratch::new();
        assert_eq!(
            run_in(&scratch, &format!("{claim} --dimacs f.cnf --proof f.drat")).code,
            Some(code)
        );
        assert!(
            scratch.run_other("rate", &["f.cnf", "f.drat"]).answer().contains("s VERIFIED"),
            "{claim}"
        );
    }
}

#[test]
#[ignore = "needs cadical"]
fn cadical_finds_legal_moves_in_the_exports_and_as_the_solver() {
    let scratch = Scratch::new();
    for row in known::generated().iter().step_by(3) {
        let longest = format!("longest --rules {} --fen {}", row.rules, row.fen);
        let asked = format!("{longest} --at-least {}", row.longest);
        run_in(&scratch, &format!("{asked} --dimacs f.cnf")).answer();
        scratch.write("model", scratch.run_other("cadical", &["-q", "f.cnf"]).stdout);
        for line in [format!("{asked} --model model"), format!("{longest} --solver cadical")] {
            let answer = run_in(&scratch, &line).answer();
            let [length, written] = answer.lines().collect_array().unwrap();
            assert_eq!(length, row.longest.to_string(), "{line}");
            scratch.write("move", written);
            run_in(&scratch, &format!("verify --rules {} --fen {} move", row.rules, row.fen))
                .answer();
        }
    }
}
