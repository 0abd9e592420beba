//! `stress --encoder`, on the manual's encoder with one mistake at a time, and on our own exports.

use checkers_sat::jump_all::Board;
use itertools::Itertools;
use serde_json::json;

use crate::data;
use crate::support::{PROGRAM, ROOT, Run, Scratch};

const MISSING: &str = "a constraint is missing";
const TOO_STRONG: &str = "unsatisfiable, but a king wins: a constraint is too strong\nmove:";
const BLOCK: &str = "for t, king in product(steps, kings):";
const NAME: &str = r#"f"{kind}[{step}][{chr(ord('a') + square[0])}{square[1]}]""#;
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
        assert!(run.stderr.lines().count() <= 24 && run.stderr.contains("`c varname "), "{run:?}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_mistake_that_needs_a_large_board_is_found_and_told_on_one_screen() {
    let number = "numbers.setdefault(name, len(numbers) + 1)";
    let glued = (NAME, r#"f"{kind}{step}{square[0]}{square[1]}""#);
    let capped = ("len(pieces) + 1)", "min(len(pieces), 20) + 1)");
    let highest = ("len(numbers), len(clauses)", "max(numbers.values()), len(clauses)");
    let stride = "numbers.setdefault(name, 2 * ((step * 25 + square[0]) * 25 + square[1]) + (kind == 'cap'))";
    for (edits, says) in [
        (&[glued][..], "two variables with one number"),
        (&[capped], "look for a fixed limit"),
        (&[(number, stride), highest], " are both variable "),
    ] {
        let run = with_edits(&Scratch::new(), "", edits);
        assert_says(&run, 1, &[TOO_STRONG, says]);
        assert!(run.stdout.parse::<Board>().unwrap().size() > 10, "{run:?}");
        assert!(run.stderr.lines().count() <= 24, "{run:?}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_right_encoder_passes_with_names_that_count_rows_from_the_top() {
    let run = with_edits(&Scratch::new(), "", &[("int(size) - y)", "y + 1)")]);
    assert_says(&run, 0, &["passed 200 boards"]);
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
fn a_long_core_is_shown_by_its_forms_and_the_kinds_of_its_variables() {
    let names = (1..=40).map(|it| format!("c varname {it} {}_{it}\n", ["odd", "even"][1 - it % 2]));
    let chain = (1..40).map(|it| format!("-{it} {} 0\n", it + 1));
    let text = format!("p cnf 40 41\n1 0\n{}-40 0\n{}", { chain }.join(""), { names }.join(""));
    let core = [
        "core:     41 clauses have no model, but without any one the rest has; among them",
        "line 2: odd_1",
        "20 like line 3: odd_1 → even_2",
        "19 like line 4: even_2 → odd_3",
        "line 42: ¬even_40",
        "their variables are 20 odd and 20 even\n",
    ];
    assert_says(&printing("--max-size 3", &text), 1, &[&core.join("\n          ")]);
}

#[test]
fn names_never_decide() {
    let script = r#""$0" --dimacs - | sed 's/pos\[0\]/pos[99]/'"#;
    let run = stress(&Scratch::new(), "--runs 16", &["sh", "-c", script, PROGRAM]);
    assert_says(&run, 0, &["passed 16 boards"]);
}

#[test]
fn a_model_is_told_in_its_authors_names_and_replayed_only_in_ours() {
    let told = |names: &[&str]| {
        let lines = (1..).zip(names).map(|(it, name)| format!("c varname {it} {name}\n{it} 0\n"));
        let text = format!("p cnf {0} {0}\n{1}", names.len(), { lines }.join(""));
        let run = printing("--max-size 2", &text);
        assert_says(&run, 1, &["wrongly satisfiable after 0 boards", MISSING, "cannot win"]);
        run.stderr
    };
    let theirs = told(&["('at', 0, 1)", "eats 1", "('at', 1, 1)"]);
    assert!(theirs.contains("\ntrue:     ('at', 0, 1) and ('at', 1, 1)\n          eats 1\n"));
    for text in [theirs, told(&["pos[0][a0]", "pos[1][c2]"])] {
        assert!(!text.contains("replay"), "{text}");
    }
    let ours = told(&["pos[0][h8]"]);
    assert!(
        ours.contains("no Black king on h8\nsquares:  the replay takes a1 for the bottom left")
    );
    let many = told(&["a", "b", "c", "d1", "d2", "e"]);
    assert!(many.contains("c\n          also 2 d and 1 e\n"), "{many}");
    let clash = printing("--max-size 2", "c varname 1 a\nc varname 1 b\np cnf 1 1\n1 0\n");
    assert_says(&clash, 1, &["\nnames:    a and b are both variable 1\n"]);
}

#[test]
fn what_is_not_dimacs_gets_its_line_and_cause() {
    for (text, cause) in [
        ("", "there is no formula"),
        ("c\n1 0\np cnf 1 1\n", "line 2, `1 0`: expected the header"),
        ("p cnf 1\n", "line 1, `p cnf 1`: expected the header"),
        ("p cnf 1 1\np cnf 1 1\n", "line 2, `p cnf 1 1`: this is a second header"),
        ("p cnf 2 1\n[1, 2] 0\n", "line 2, `[1, 2] 0`: expected a clause"),
        ("p cnf 2 1\n2147483648 0\n", "line 2, `2147483648 0`: a variable's number is too large"),
        ("p cnf 2 2\n1 0\n0 1 0\n", "line 3, `0 1 0`: 0 ends a clause, so it cannot be a variable"),
        ("p cnf 2 2\n1 0\n-1 0 0\n", "line 3, `-1 0 0`: 0 ends a clause, so it cannot be"),
        ("p cnf 2 2\n-0 1 0\n", "line 2, `-0 1 0`: 0 ends a clause, so it cannot be"),
        (
            "p cnf 2 2\n1\n2\nc\n",
            "line 2, `1`: the clause does not end in 0, which is missing on 2 of 2",
        ),
        (
            "p cnf 2 3\n1 0\n2\n1 2 0\n",
            "line 3, `2`: the clause does not end in 0, which is missing on 1 of 3",
        ),
        ("p cnf 2 2\n1\n2 0\n1\n", "line 4, `1`: the last clause does not end in 0"),
    ] {
        let run = printing("--max-size 2", text);
        assert_says(&run, 1, &["not DIMACS after 0 boards", &format!("\nformat:   {cause}")]);
    }
}

#[test]
fn a_wrong_count_is_a_fault_of_format_and_the_clauses_are_still_judged() {
    // No king wins on any of the four boards of this size.
    for (text, cause) in [
        (
            "c\np cnf 1 3\n1 0\n-1 0\n",
            "line 2, `p cnf 1 3`: it declares 3 clauses, but there are 2",
        ),
        (
            "p cnf 1 2\n7 0 -7 0\n",
            "line 1, `p cnf 1 2`: it declares 1 variable, but number 7 is used",
        ),
        ("p cnf 1 3\n1 0 -1 0\n", "but there are 2; line 2 has a 0 inside"),
    ] {
        let run = printing("--max-size 2", text);
        assert_says(&run, 1, &["wrong header on 4 boards", "the clauses are right", cause]);
    }
    assert_says(&printing("--max-size 2", "p cnf 1 2\n1\n0 -1 0"), 0, &["passed 4 boards"]);
    let run = printing("--max-size 3", "p cnf 1 3\n1 0\n-1 0\n");
    assert_says(&run, 1, &[TOO_STRONG, "\nwrong header on "]);
    run.stdout.parse::<Board>().unwrap();
}

#[test]
fn to_keep_going_gives_the_totals_and_a_board_for_each_kind_of_failure() {
    let script = r#"read n; case $n in 2) exit 1;; 3) echo p cnf 0 0;; 4) echo p cnf 0 1; echo 0;;
        5) echo oops;; *) (echo $n; cat) | "$0" --dimacs -;; esac"#;
    let logged = format!("tee -a boards | {{ {script}; }}");
    let scratch = Scratch::new();
    let run = stress(&scratch, "--keep-going --json --runs 32", &["sh", "-c", &logged, PROGRAM]);
    let log = scratch.read("boards");
    let mut lines = log.lines();
    let mut next_board = || {
        let size: usize = lines.next().unwrap().parse().unwrap();
        lines.by_ref().take(size).join("\n").parse::<Board>().unwrap()
    };
    let outcomes = (0..32).map(|_| next_board()).counts_by(|board| {
        match (board.size(), super::stress::winners(&board)) {
            (2, _) => "crash",
            (3, 0) => "wrongly_satisfiable",
            (4, 1..) => "wrongly_unsatisfiable",
            (5, _) => "format",
            _ => "right",
        }
    });
    let [object] = &run.objects()[..] else { panic!("{run:?}") };
    assert_eq!((outcomes.len(), &object["verdict"]), (5, &json!("failed")));
    for (outcome, count) in object["outcomes"].as_object().unwrap() {
        let expected = outcomes.get(&**outcome).copied().unwrap_or(0);
        let name = if outcome == "time_out" { "time-out" } else { &outcome.replace('_', " ") };
        assert_eq!(count, expected, "{outcome}");
        assert_says(&run, 1, &[&format!("\n{name:22}{expected:9}\n")]);
    }
    let failures = object["failures"].as_array().unwrap().iter();
    let failures =
        failures.map(|it| (it["outcome"].as_str().unwrap(), &it["input"].as_str().unwrap()[..1]));
    let kinds = ["wrongly_satisfiable", "wrongly_unsatisfiable", "format", "crash"];
    assert!(failures.eq(kinds.into_iter().zip(["3", "4", "5", "2"])), "{object}");
    assert!(object["formulas"]["yours"]["mean_clauses"].as_u64() > Some(0), "{object}");
    assert_says(&run, 1, &[&format!("not DIMACS on {} board", outcomes["format"]), TOO_STRONG]);
}

#[test]
fn a_formula_that_is_not_decided_has_not_passed() {
    let scratch = Scratch::new();
    let solver = format!("sh {}", scratch.write("solver", "echo s UNKNOWN"));
    let stress = |options: &[&str]| {
        let program = ["--solver", &solver, PROGRAM, "--dimacs", "-"];
        scratch.run(&[&["stress", "--encoder", "--time-limit", "60"], options, &program].concat())
    };
    let run = stress(&[]);
    assert_says(&run, 3, &["undecided after 0 boards passed", "the encoder has not passed"]);
    let run = stress(&["--runs", "3", "--keep-going", "--json"]);
    assert_says(&run, 3, &["undecided on 3 boards"]);
    let object = run.objects().remove(0);
    assert_eq!(
        [&object["verdict"], &object["outcomes"]["undecided"]],
        [&json!("undecided"), &json!(3)]
    );
}

#[test]
fn the_help_gives_the_real_defaults() {
    use checkers_sat::jump_all::stress::{self, encoder};
    let (contest, encoder) = (stress::Options::default(), encoder::Options::default());
    let games = checkers_sat::reconstruct::stress::Options::default().runs;
    let [seconds, longer] = [contest.time_limit, encoder.time_limit].map(|it| it.as_secs());
    let help = Scratch::new().run(&["stress", "-h"]).answer();
    for defaults in [
        format!("[default: {seconds}; {longer} with --encoder]"),
        format!("[default: {}; {games} games; {} formulas]", contest.runs, encoder.runs),
    ] {
        assert!(help.contains(&defaults), "{help}");
    }
}

#[test]
fn a_solver_that_lies_or_crashes_is_no_failure_of_the_program() {
    for (answer, code, words) in [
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
