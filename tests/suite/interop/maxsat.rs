//! `longest --wcnf`, and `--model` on a `MaxSAT` solver's answer.

use crate::data;
use crate::support::{Run, Scratch};

/// a5 takes b4 and d4, and leaves b2. The variables are a5; then b2, b4 and d4.
const LOST: &str = "5\nB._._\n.W.W.\n_._._\n.W._.\n_._._\n";

fn longest(scratch: &Scratch, puzzle: &str, options: &str) -> Run {
    scratch.run(&format!("longest {puzzle} {options}").split_whitespace().collect::<Vec<_>>())
}

#[test]
fn the_export_has_the_hard_clauses_of_the_formula_and_a_soft_one_for_each_piece() {
    let scratch = Scratch::new();
    let board = scratch.write("board", LOST);
    let clauses = |options| {
        let text = longest(&scratch, board, options).answer();
        text.lines()
            .filter(|line| !line.starts_with(['c', 'p']))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let hard = clauses("--at-least 0 --dimacs -").into_iter().map(|clause| format!("h {clause}"));
    let soft = ["1 2 0", "1 3 0", "1 4 0"].map(str::to_owned);
    assert_eq!(clauses("--wcnf -"), hard.chain(soft).collect::<Vec<_>>());
    longest(&scratch, board, "--wcnf board").fails(2, "would overwrite");
    longest(&scratch, board, "--wcnf f --backend dfs").fails(2, "builds no formula");
    longest(&scratch, board, "--wcnf f --json").fails(2, "cannot be used with");
    longest(&scratch, "board board", "--wcnf f").fails(2, "takes one input");
}

#[test]
fn an_optimum_is_held_against_its_cost_and_against_a_search() {
    let scratch = Scratch::new();
    let board = scratch.write("board", LOST);
    let decode = |puzzle, answer| {
        scratch.write("model", answer);
        longest(&scratch, puzzle, "--model model")
    };
    for model in ["o 1\ns OPTIMUM FOUND\nv 1011\n", "s OPTIMUM FOUND\no 1\nv 1 -2 3 4\n"] {
        let run = decode(board, model);
        assert_eq!(run.stderr, "2 captures, optimal\n");
        assert_eq!(run.answer(), "2\na5 c3 e5\n");
    }
    for stopped in ["o 2\ns SATISFIABLE\nv 1010\n", "o 2\nv 1010\n"] {
        assert_eq!(decode(board, stopped).stderr, "1 capture, at most 3\n");
    }
    decode(board, "o 2\ns OPTIMUM FOUND\nv 1010\n").fails(4, "denies a move of 2 captures");
    decode(board, "o 0\ns OPTIMUM FOUND\nv 1011\n").fails(4, "leaves 1");
    decode(board, "o 0\ns OPTIMUM FOUND\nv 1111\n").fails(4, "fails the replay");
    let quiet = decode("--rules english --fen W:W32:B1", "o 1\ns OPTIMUM FOUND\nv 0\n");
    assert_eq!((&*quiet.stdout, &*quiet.stderr), ("0\n", "0 captures, optimal\n"));
}

#[test]
#[ignore = "needs rc2.py, of PySAT"]
fn rc2_finds_the_optimum_in_both_forms() {
    let scratch = Scratch::new();
    let known = data::longest().into_iter().filter(|&(_, optimum)| optimum <= 51);
    let mut puzzles: Vec<String> = known
        .enumerate()
        .map(|(index, (path, _))| {
            scratch.write(&format!("board-{index}"), data::text(path)).to_owned()
        })
        .collect();
    for (name, text) in
        [("no-jump", "3\nB._\n._.\n_.W\n"), ("no-white", "2\nB.\n._\n"), ("no-king", "2\nW.\n._\n")]
    {
        puzzles.push(scratch.write(name, text).to_owned());
    }
    puzzles.extend(
        [
            "international --fen W:WK2:B7,8,17,18,45",
            "international --fen W:WK46,35:B8,9,12,19,28,30,39,40",
            "english --fen W:W27,9:B23,15,6",
            "english --fen W:W32:B1",
            "english --fen W:W32:B",
            "russian --fen W:Wh6:Bg7,c5,d2,a7",
            "italian --fen W:WK30:BK26,18,27,K20",
        ]
        .map(|position| format!("--rules {position}")),
    );
    for puzzle in &puzzles {
        let own = longest(&scratch, puzzle, "").answer();
        longest(&scratch, puzzle, "--wcnf f.wcnf").answer();
        for options in [&["-vv", "f.wcnf"][..], &["-vv", "--vnew", "f.wcnf"]] {
            scratch.write("model", scratch.run_other("rc2.py", options).answer());
            let run = longest(&scratch, puzzle, "--model model");
            assert!(run.stderr.ends_with(", optimal\n"), "{puzzle}: {run:?}");
            assert_eq!(run.stdout.lines().next(), own.lines().next(), "{puzzle}");
            let verify = format!("verify --longest {puzzle}");
            let answer = scratch.write("answer", run.answer());
            scratch.run_on(answer, &verify.split(' ').collect::<Vec<_>>()).answer();
        }
    }
}
