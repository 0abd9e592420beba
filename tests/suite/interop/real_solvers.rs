//! Debian's solvers and the proof checker `rate`, run for real. `.ci/run` installs them.

use crate::data::{self, KnownBoard};
use crate::interop::exports::check_lrat;
use crate::support::{Scratch, board, game, run, solver_answer};

fn contest_boards() -> impl Iterator<Item = KnownBoard> {
    data::boards().into_iter().filter(|known| known.size <= 26)
}

/// A few full-size boards bring out long models. `CaDiCaL` and `MiniSat` get them all further down.
fn check_solver(solver: &str) {
    let full_size = ["trail-26", "split-26", "hard-13-wrong-start"];
    for known in contest_boards().filter(|it| it.size <= 12 || full_size.contains(&&*it.name)) {
        let answer = run(&[&known.path, "--solver", solver]).answer();
        assert_eq!(answer.trim_end(), known.location, "{}", known.name);
    }
    assert_eq!(run(&[&solver_answer("one-jump.txt"), "--solver", solver]).answer(), "a3\n");
    let options = ["--solver", solver, "--encoding", "plain", "--count", "--cross-check"];
    assert_eq!(run(&[&[&*board("block-12")][..], &options].concat()).answer(), "2\n");
    let run = run(&["reconstruct", &game("sample"), "--solver", solver, "--time-limit", "600"]);
    assert_eq!(run.stderr, "13 moves, optimal\n");
}

#[test]
#[ignore = "needs cadical"]
fn cadical_gives_every_answer() {
    check_solver("cadical");
}

#[test]
#[ignore = "needs minisat"]
fn minisat_gives_every_answer() {
    check_solver("minisat {cnf} {out}");
    check_solver("minisat {cnf} /dev/stdout");
    run(&[&board("sample-2"), "--solver", "minisat"]).fails(2, "`minisat {cnf} {out}`");
}

#[test]
#[ignore = "needs picosat"]
fn picosat_gives_every_answer() {
    check_solver("picosat");
}

#[test]
#[ignore = "needs cryptominisat5"]
fn cryptominisat_gives_every_answer() {
    check_solver("cryptominisat5");
}

#[test]
#[ignore = "needs clasp"]
fn clasp_gives_every_answer() {
    check_solver("clasp");
}

#[test]
#[ignore = "needs z3"]
fn z3_gives_every_answer() {
    check_solver("z3");
}

#[test]
#[ignore = "needs clasp, cryptominisat5 and picosat"]
fn the_first_of_a_list_of_models_is_taken() {
    for solver in ["clasp --models 3", "cryptominisat5 --maxsol 3", "picosat --all"] {
        for (name, answer) in [("one-jump.txt", "a3\n"), ("middle.txt", "None\n")] {
            assert_eq!(
                run(&[&solver_answer(name), "--solver", solver]).answer(),
                answer,
                "{solver}"
            );
        }
    }
}

#[test]
#[ignore = "needs cadical, clasp and z3"]
fn a_solver_at_its_own_limit_has_given_up() {
    for solver in ["cadical -t 1", "clasp --time-limit=1", "z3 -T:1"] {
        run(&[&board("hard-13-wrong-start"), "--encoding", "plain", "--solver", solver])
            .fails(3, "gave up");
    }
}

#[test]
#[ignore = "needs cadical and minisat"]
fn solvers_agree_on_every_export_and_their_models_decode() {
    let scratch = Scratch::new();
    for known in contest_boards() {
        scratch.run(&[&known.path, "--dimacs", "f.cnf"]).answer();
        let verdict = Some(if known.count > 0 { 10 } else { 20 });
        let cadical = scratch.run_other("cadical", &["--strict", "f.cnf"]);
        let minisat = scratch.run_other("minisat", &["f.cnf", "minisat.out"]);
        assert_eq!((cadical.code, minisat.code), (verdict, verdict), "{}", known.name);
        for answer in [scratch.write("cadical.out", cadical.stdout), "minisat.out"] {
            let decoded = scratch.run(&[&known.path, "--model", answer]).answer();
            assert!(
                known.count > 1 || decoded.split_whitespace().next() == Some(&known.location),
                "{decoded}"
            );
        }
    }
}

#[test]
#[ignore = "needs rate"]
fn every_lost_board_has_a_proof_that_checks() {
    let scratch = Scratch::new();
    let prove = |command: &[&str]| {
        scratch.run(&[command, &["--dimacs", "f.cnf", "--proof", "f.drat"]].concat()).answer();
        assert_eq!(scratch.read("f.drat").lines().last(), Some("0"), "{command:?}");
        let check = scratch.run_other("rate", &["f.cnf", "f.drat"]).answer();
        assert!(check.contains("s VERIFIED"), "{command:?}: {check}");
    };
    for known in contest_boards().filter(|known| known.count == 0) {
        prove(&[&known.path]);
        check_lrat(&[&known.path]);
    }
    prove(&[&solver_answer("corner.txt")]);
    prove(&["reconstruct", &game("sample"), "--at-least", "14"]);
    prove(&[&board("wrong-start-12"), "--encoding", "plain"]);

    scratch
        .run(&[&board("circuit-12"), "--encoding", "plain", "--dimacs", "winnable.cnf"])
        .answer();
    let check = scratch.run_other("rate", &["winnable.cnf", "f.drat"]);
    assert!(check.code == Some(1) && check.stdout.contains("s NOT VERIFIED"), "{check:?}");
}
