//! `stress --encoder`, on the manual's encoder with one mistake at a time, and on our own exports.

use checkers_sat::jump_all::Board;
use itertools::Itertools;

use crate::data;
use crate::support::{PROGRAM, ROOT, Run, Scratch};

const MISSING: &str = "a constraint is missing";
const TOO_STRONG: &str = "unsatisfiable, but a king wins: a constraint is too strong\nmove:";
const BLOCK: &str = "for t, king in product(steps, kings):";
const NAMES: &str = "in numbers.items()";

/// What to replace in the encoder, with what, and the cause to be named.
const MISTAKES: [(&str, &str, &str); 11] = [
    ("for piece in pieces:  #", "for piece in []:  #", MISSING),
    (BLOCK, "for t, king in []:", MISSING),
    (BLOCK, "for t, king in product(steps[:-1], kings):", MISSING),
    ("clauses.append([variable(\"pos\", 0, king) for king in kings])", "", MISSING),
    ("clauses.append([-here] + ", "([-here] + ", MISSING),
    ("(x + 2 * dx, y", "((x + 2 * dx) % int(size), y", MISSING),
    ("for king in kings])", "for king in kings[:1]])", TOO_STRONG),
    ("king), variable(\"pos\", 0, king)]", "king)]", TOO_STRONG),
    ("product([-1, 1], [-1, 1])", "product([-1, 1], [1])", TOO_STRONG),
    ("len(pieces) + 1)", "len(pieces) + 2)", TOO_STRONG),
    (
        BLOCK,
        "clauses += [[-variable('pos', t, s), -variable('pos', u, s)] \
         for s in squares for t, u in combinations(steps, 2)]\nfor t, king in product(steps, kings):",
        TOO_STRONG,
    ),
];

fn stress(scratch: &Scratch, options: &str, command: &[&str]) -> Run {
    let words = format!("stress --encoder --time-limit 60 {options} --");
    scratch.run(&words.split_whitespace().chain(command.iter().copied()).collect_vec())
}

/// Tests the manual's encoder after these replacements.
fn with_edits(scratch: &Scratch, options: &str, edits: &[(&str, &str)]) -> Run {
    let source = data::text(format!("{ROOT}/docs/examples/encoder.py"));
    let edited = edits.iter().fold(source, |source, (old, new)| {
        assert_eq!(source.matches(old).count(), 1, "{old}");
        source.replace(old, new)
    });
    stress(scratch, options, &["python3", "-S", scratch.write("e.py", edited)])
}

fn printing(options: &str, text: &str) -> Run {
    let scratch = Scratch::new();
    stress(&scratch, options, &["cat", scratch.write("f.cnf", text)])
}

#[track_caller]
fn assert_says(run: &Run, code: i32, parts: &[&str]) {
    assert!(run.code == Some(code) && parts.iter().all(|it| run.stderr.contains(it)), "{run:?}");
}

#[test]
#[ignore = "needs python3"]
fn each_typical_mistake_is_named_on_a_few_pieces_even_without_names() {
    for (old, new, cause) in MISTAKES {
        let run = with_edits(&Scratch::new(), "", &[(old, new), (NAMES, "in []")]);
        assert_says(&run, 1, &[cause]);
        assert!(run.stdout.parse::<Board>().unwrap().white_pieces().len() <= 6, "{run:?}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_named_model_is_replayed() {
    let (old, new, _) = MISTAKES[0];
    let run = with_edits(&Scratch::new(), "", &[(old, new)]);
    assert_says(&run, 1, &["\nmodel: ", "\nreplay:   jump 2, from ", " is already captured"]);
}

#[test]
#[ignore = "needs python3 and cadical"]
fn a_right_encoder_passes_even_if_it_sets_positions_that_it_does_not_use() {
    let loose = (
        "exactly_one([variable(\"pos\", t,",
        "(exactly_one if t == 0 else len)([variable(\"pos\", t,",
    );
    let run = with_edits(&Scratch::new(), "--runs 100 --solver cadical", &[loose]);
    assert_says(&run, 0, &["passed 100 boards, and 0 undecided"]);
}

#[test]
fn our_own_exports_pass_and_cost_what_the_comparison_says() {
    for encoding in ["plain", "strong"] {
        let run = stress(
            &Scratch::new(),
            "--runs 60",
            &[PROGRAM, "--encoding", encoding, "--dimacs", "-"],
        );
        assert_says(&run, 0, &["passed 60 boards, and 0 undecided"]);
        let sizes = |name| {
            let row = run.stderr.lines().find_map(|line| line.strip_prefix(name)).unwrap();
            row.split_whitespace().take(2).collect_vec()
        };
        assert_eq!(sizes("yours"), sizes(encoding));
        assert_ne!(sizes("plain"), sizes("strong"));
    }
}

#[test]
fn a_core_is_minimal_and_has_lines_and_names() {
    let text = "c\r\np  cnf 200000000 5\r\n1\t0 c a unit\n  c varname 2 go\n3 200000000 0\n-1\n2 0\n\n1 -1 0\n-2 0\n";
    let core = "line 3: x1\n          line 7: x1 → go\n          line 10: ¬go\n";
    assert_says(&printing("", text), 1, &[TOO_STRONG, core]);
    assert_says(&printing("", "p cnf 0 1\n0\n"), 1, &["has\n          line 2: the empty clause\n"]);
}

#[test]
fn an_illegal_model_fails_even_where_a_king_wins() {
    let script = r#""$0" --dimacs - | sed 's/pos\[0\]/pos[99]/'"#;
    let run = stress(&Scratch::new(), "", &["sh", "-c", script, PROGRAM]);
    assert_says(
        &run,
        1,
        &["a king wins, but a model holds an illegal move", "there is no Black king"],
    );
    assert_says(&printing("", "p cnf 0 0"), 1, &["satisfiable, but no king wins", "cannot win"]);
}

#[test]
fn what_is_not_dimacs_gets_its_line_and_cause() {
    for (text, cause) in [
        ("", "there is no formula"),
        ("c\n1 0\np cnf 1 1\n", "line 2, `1 0`: expected the header"),
        ("p cnf 1\n", "line 1, `p cnf 1`: expected the header"),
        ("c\np cnf 1 2\n1 0\n", "line 2, `p cnf 1 2`: it declares 2 clauses, but there are 1"),
        (
            "p cnf 1 1\n1 -7 0\n",
            "line 1, `p cnf 1 1`: it declares 1 variable, but number 7 is used",
        ),
        ("p cnf 2 1\n[1, 2] 0\n", "line 2, `[1, 2] 0`: expected a clause"),
        ("p cnf 2 2\n1\n2\nc\n", "line 2, `1`: the clause does not end in 0"),
    ] {
        assert_says(&printing("--max-size 2", text), 1, &[&format!("not DIMACS: {cause}")]);
    }
}

#[test]
fn a_solver_that_gives_up_lies_or_is_missing_is_no_failure_of_the_program() {
    for (answer, code, words) in [
        ("echo s UNKNOWN", 0, "passed 0 boards, and 20 undecided"),
        ("echo s UNSATISFIABLE", 4, "the solver refutes a formula that has a model"),
        ("echo s SATISFIABLE; echo v 0", 4, "the solver's model breaks the formula"),
        ("exit 7", 2, "the solver `sh` failed"),
    ] {
        let scratch = Scratch::new();
        let solver = format!("sh {}", scratch.write("solver", answer));
        let options =
            ["stress", "--encoder", "--runs", "20", "--time-limit", "60", "--solver", &solver];
        assert_says(
            &scratch.run(&[&options[..], &[PROGRAM, "--dimacs", "-"]].concat()),
            code,
            &[words],
        );
    }
}
