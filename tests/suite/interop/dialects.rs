//! The many ways in which solvers write an answer.

use checkers_sat::Error;
use checkers_sat::jump_all::{Board, longest};

/// The king is variable 1. It can take the piece of variable 2 or that of 3, but not both.
fn board() -> Board {
    "5\n_._._\n._.W.\n_.B._\n.W._.\n_._._".parse().unwrap()
}

fn read(text: &str) -> Result<Option<String>, Error> {
    let found = longest::read_model(&board(), None, text.as_bytes())?;
    Ok(found.and_then(|it| it.capture).map(|it| it.to_string()))
}

#[test]
fn every_dialect_gives_the_same_move() {
    for text in [
        "c hello\ns SATISFIABLE\nv 1 -2\nv 3 0\nc bye\n",
        "s SATISFIABLE\r\nv 3 1\r\nv 0",
        "v 1 -2 3 0\ns SATISFIABLE\n",
        "s SATISFIABLE\nv 1\n-2\n3 0\n",
        "SAT\n1 -2 3 0\n",
        "WARNING: a log line\nSAT\n1\n-2\n3\n0\n",
        // z3, Glucose's result file, and splr.
        "s SATISFIABLE\nv 1 -2 3 \n",
        "sat\r\n1 -2 3 \r\n",
        "1 -2 3 0\n",
        "s SATISFIABLE: my #1.cnf\nv 1 -2 3 0\n",
        "\x1b[001m\x1b[034ms SATISFIABLE\x1b[000m: f.cnf\nv 1 -2 3 0\n",
        // Lists of models.
        "SAT\n1 -2 3 0\nSAT\n1 2 3 0\nUNSAT\n",
        "v 1 -2 3 0\nv 1 2 3 0\ns SATISFIABLE\n",
        "s SATISFIABLE\nv 1 -2 3 0\ns SOLUTIONS 1\n",
        "s SATISFIABLE\nv 1 -2 3 0\ns INDETERMINATE\n",
        // MiniSat's result file, written into the middle of its buffered log.
        "|  100 | 5SAT\n1 -2 3 0\n6 |\nSATISFIABLE\n",
    ] {
        assert_eq!(read(text).unwrap().unwrap(), "c3 e5", "{text:?}");
    }
}

#[test]
fn unsatisfiable_and_unknown_are_told_apart() {
    for text in [
        "s UNSATISFIABLE\n",
        "UNSAT\n",
        "s UNSATISFIABLE: f.cnf\n0\n",
        "s SOLUTIONS 0\n",
        "timeout\nUNSAT",
    ] {
        assert!(longest::read_model(&board(), Some(2), text.as_bytes()).unwrap().is_none());
    }
    for text in [
        "s UNKNOWN",
        "c UNKNOWN",
        "s INDETERMINATE",
        "INDET",
        "c s UNKNOWN",
        "timeout\n",
        "s UNKNOWN (TimeOut): f.cnf\n",
    ] {
        assert!(matches!(read(text), Err(Error::SolverGaveUp)), "{text}");
    }
}

#[test]
fn each_fault_is_named() {
    for (text, cause) in [
        ("", "no verdict"),
        ("v 1 0", "no verdict"),
        ("s SATISF", "cut-off verdict"),
        ("s SATISFIABLE\n", "no model follows"),
        ("s SATISFIABLE\nv 1 2", "cut off"),
        ("s SATISFIABLE\nv 1 2 ", "cut off"),
        ("s SATISFIABLE\nv 1 2\n", "cut off"),
        ("s SATISFIABLE\nv 1 2 \nv 3 4 \n", "cut off"),
        ("c a log\ns SATISFIABLE\nv 1 2 \n", "cut off"),
        ("1 -2 3", "cut off"),
        ("0\n", "no verdict"),
        ("1 2 0\n-1 0\n0\n", "no verdict"),
        ("SAT\n1 x 0", "`x` is not a literal"),
        ("SAT\n1 -1 0", "contradicts an earlier literal"),
        ("SAT\n1 # 2 0", "`#` is not a literal"),
        ("SAT\n1 0 2 0", "follows the model's closing 0"),
        ("SAT\n99999999999 0", "too large"),
        ("SAT\nUNSAT", "contradicts an earlier one"),
        ("s UNSATISFIABLE\nv 1 0", "contradicts the verdict"),
        ("p cnf 1 1\n1 0", "this is a formula"),
    ] {
        let Err(Error::Input(error)) = read(text) else {
            panic!("{text:?} was not refused");
        };
        assert!(error.message().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn both_forms_of_maxsat_give_the_same_move() {
    for (text, is_optimal) in [
        ("o 7\no 1\ns OPTIMUM FOUND\nv 101\n", true),
        ("c log\r\ns OPTIMUM FOUND\r\no 1\r\nv 1 -2 3\r\n", true),
        ("o 4\nv 010\no 1\nv 101\ns OPTIMUM FOUND", true),
        ("o 1\ns OPTIMUM FOUND\nv 1 -2\nv 3 0\n", true),
        ("o 1\ns OPTIMUM FOUND\nv 1 0 1 0\n", true),
        ("o 1\ns OPTIMUM FOUND\nv 10\nv 10\n", true),
        ("o 1\ns UNKNOWN\nv 101\n", false),
        ("o 4\nv 010\no 1\nv 101\n", false),
        ("o 1\ns SATISFIABLE\nv 101\n", false),
    ] {
        let found = longest::read_model(&board(), None, text.as_bytes()).unwrap().unwrap();
        assert_eq!(found.standing.is_optimal(), is_optimal, "{text:?}");
        assert_eq!(found.capture.unwrap().to_string(), "c3 e5", "{text:?}");
    }
}

#[test]
fn each_fault_of_a_maxsat_answer_is_named() {
    for (text, cause) in [
        ("o 1\ns OPTIMUM FOUND\n", "no model follows"),
        ("o 1\ns OPTIMUM FOUND\nv 10", "cut off"),
        ("o 1\ns OPTIM", "cut-off verdict"),
        ("o 1\n", "gave up"),
        ("o 1\ns OPTIMUM FOUND\nv 1 x\n", "`x` is not a literal"),
        ("o 1\ns OPTIMUM FOUND\nv 1 -1\n", "contradicts"),
        ("o 1\ns UNKNOWN\n", "gave up"),
        ("c a formula\nh 1 0\n1 -1 0\n", "this is a formula"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.to_string().contains(cause), "{text:?}: {error}");
    }
}
