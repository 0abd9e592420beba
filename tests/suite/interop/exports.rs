//! Formulas, models and proofs, without any external program.

use std::time::Duration;

use checkers_sat::draughts::{self, Position, RuleSet};
use checkers_sat::jump_all::{self, Board, Encoding, longest};
use checkers_sat::{Error, Formula, Limit, ProofFormat, reconstruct};
use itertools::Itertools;

use super::lrat;
use crate::data;
use crate::support::{Scratch, board, game, run, solver_answer};

/// Solves a formula from its DIMACS text, as an external solver would, and returns whether it is
/// satisfiable. A model goes to `check_model`; otherwise the LRAT proof is checked.
pub fn check_formula(formula: &Formula, check_model: impl Fn(&[u8])) -> bool {
    let mut dimacs = Vec::new();
    formula.write_dimacs(&mut dimacs).unwrap();
    let clauses = lrat::read_strict_dimacs(str::from_utf8(&dimacs).unwrap());
    let mut proof = Vec::new();
    let is_refuted = formula.refute(ProofFormat::Lrat, &mut proof, &Limit::none()).unwrap();

    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(&dimacs[..]).unwrap();
    assert_eq!(solver.solve().unwrap(), !is_refuted);
    match solver.model() {
        Some(model) => {
            check_model(format!("s SATISFIABLE\nv {} 0\n", model.iter().join(" ")).as_bytes());
        }
        None => assert_eq!(lrat::check(&clauses, str::from_utf8(&proof).unwrap()), Ok(())),
    }
    !is_refuted
}

#[test]
fn an_export_is_the_same_on_every_run_and_names_its_variables() {
    let scratch = Scratch::new();
    for encoding in ["strong", "plain"] {
        let export = |file| {
            scratch.run(&[&board("decoys-12"), "--encoding", encoding, "--dimacs", file]).answer()
        };
        let dimacs = export("-");
        assert_eq!(export("f.cnf"), "");
        assert_eq!(scratch.read("f.cnf"), dimacs);
        assert!(dimacs.contains(&format!("\nc encoding: jump-all {encoding}\nc version: 4\n")));
        assert!(dimacs.contains("\nc varname 1 pos[0][") && dimacs.contains(" cap[18]["));
    }
}

#[test]
fn the_documented_numbering_makes_a_model() {
    // Around c5 and e5, the squares with a jump are b4 d4 f4 b6 d6 f6: numbers 1 to 6 at step 0.
    let scratch = Scratch::new();
    let model = scratch.write("model", "s SATISFIABLE\nv 4 8 18 0\n");
    assert_eq!(scratch.run(&[&board("two-jumps"), "--model", model]).answer(), "b6 d4 f6\n");
    let dimacs = run(&[&board("two-jumps"), "--dimacs", "-"]).answer();
    for name in ["4 pos[0][b6]", "8 pos[1][d4]", "18 pos[2][f6]"] {
        assert!(dimacs.contains(&format!("c varname {name}\n")), "{name}");
    }
}

#[test]
fn saved_models_stay_decodable() {
    let scratch = Scratch::new();
    let saved = |name| data::path(&format!("saved/{name}"));
    for model in ["sample-2-strong.cadical", "sample-2-plain.minisat"] {
        let chain = run(&[&board("sample-2"), "--model", &saved(model)]).answer();
        assert!(chain.starts_with("d2 ") && chain.split(' ').count() == 13, "{chain}");
        run(&[&board("circuit-12"), "--model", &saved(model)]).fails(4, "the model");
    }
    let model = saved("sample-13-moves.cadical");
    let moves = run(&["reconstruct", &game("sample"), "--model", &model]).answer();
    assert_eq!(
        scratch.run(&["verify", &game("sample"), scratch.write("moves", moves)]).answer(),
        "13\n"
    );
    run(&["reconstruct", &game("6x8-6-home-24"), "--model", &model]).fails(4, "fails the replay");
    run(&["reconstruct", &game("sample"), "--model", &model, "--at-least", "14"])
        .fails(4, "not 14 or more");
}

#[test]
fn each_kind_of_answer_has_its_exit_code() {
    let scratch = Scratch::new();
    let decode =
        |answer| scratch.run(&[&board("two-jumps"), "--model", scratch.write("f.out", answer)]);
    decode("s UNSATISFIABLE\n").fails(4, "the SAT solver finds none, the DFS finds b6");
    decode("s UNKNOWN\n").fails(3, "gave up");
    decode("s SATISFIABLE\nv 4 8").fails(2, "f.out:2:6: the model is cut off");
    decode("SAT\n4 8 0").fails(4, "after 2 jumps the king is on no square");
    decode("SAT\n4 5 8 18 0").fails(4, "on b6 and d6 at once");
    decode("SAT\n4 8 16 0").fails(4, "already captured");
    let answer = scratch.write("f.out", "UNSAT\n");
    let lost = scratch.run(&[&board("sample-1"), "--model", answer]);
    assert_eq!((lost.code, &*lost.stdout, &*lost.stderr), (Some(0), "None\n", ""));
    let position = |fen| scratch.run(&["--rules", "english", "--fen", fen, "--model", answer]);
    position("W:W27:B23").fails(4, "the solver denies a capture of 1 piece");
    assert_eq!(position("W:W27:B23,1").answer(), "None\n");
    let deny = |length: &[&str]| {
        scratch.run(&[&["reconstruct", &game("sample"), "--model", answer], length].concat())
    };
    deny(&[]).fails(1, "the solver's word, unchecked");
    deny(&["--at-least", "13"]).fails(4, "the solver denies a game of 13 moves");
    deny(&["--at-least", "14"]).fails(1, "as a search of our own confirms");
}

/// Runs a command with `--dimacs` and `--proof`, and checks the one against the other.
pub fn check_lrat(command: &[&str]) -> String {
    let scratch = Scratch::new();
    let answer =
        scratch.run(&[command, &["--dimacs", "f.cnf", "--proof", "f.lrat"]].concat()).answer();
    let clauses = lrat::read_strict_dimacs(&scratch.read("f.cnf"));
    assert_eq!(lrat::check(&clauses, &scratch.read("f.lrat")), Ok(()), "{command:?}");
    answer
}

#[test]
fn lrat_proofs_pass_an_independent_check() {
    for known in data::boards().iter().filter(|known| known.count == 0 && known.size <= 12) {
        assert_eq!(check_lrat(&[&known.path]), "None\n");
    }
    assert_eq!(check_lrat(&[&board("four-odd-26")]), "None\n");
    check_lrat(&["reconstruct", &game("sample"), "--at-least", "14"]);
}

#[test]
fn a_formula_that_is_refuted_while_it_loads_has_whole_proofs() {
    for name in ["corner.txt", "middle.txt"] {
        for encoding in ["strong", "plain"] {
            let command = [&*solver_answer(name), "--encoding", encoding];
            check_lrat(&command);
            let drat = run(&[&command[..], &["--proof", "-"]].concat()).answer();
            assert_eq!(drat.lines().last(), Some("0"), "{command:?}");
        }
    }
}

#[test]
fn the_answers_of_other_solvers_are_read() {
    let decode = |name| run(&[&solver_answer("one-jump.txt"), "--model", &solver_answer(name)]);
    for name in
        ["enumerated.out", "literals-only.out", "no-closing-zero.out", "verdict-with-name.out"]
    {
        assert_eq!(decode(name).answer(), "a3 c1\n", "{name}");
    }
    let lost =
        run(&[&solver_answer("corner.txt"), "--model", &solver_answer("unsat-then-zero.out")]);
    assert_eq!(lost.answer(), "None\n");
    decode("commented-unknown.out").fails(3, "gave up");
}

#[test]
fn a_model_that_is_cut_anywhere_is_refused() {
    let one_jump = data::text(solver_answer("one-jump.txt")).parse().unwrap();
    for name in ["literals-only.out", "no-closing-zero.out", "verdict-with-name.out"] {
        let whole = data::text(solver_answer(name));
        for length in whole.find("-1 -2").unwrap() + 5..whole.len() - 1 {
            let error = jump_all::read_model(&one_jump, &whole.as_bytes()[..length]).unwrap_err();
            assert!(error.to_string().contains("cut off"), "{:?}: {error}", &whole[..length]);
        }
    }
}

#[test]
fn a_proof_does_not_refute_another_formula() {
    let scratch = Scratch::new();
    scratch.run(&[&board("wrong-start-12"), "--proof", "f.lrat"]).answer();
    let winnable =
        lrat::read_strict_dimacs(&run(&[&board("circuit-12"), "--dimacs", "-"]).answer());
    assert!(lrat::check(&winnable, &scratch.read("f.lrat")).is_err());
}

#[test]
fn no_proof_is_written_when_there_is_nothing_to_refute() {
    let scratch = Scratch::new();
    for command in
        [&[&*board("sample-2")][..], &["reconstruct", &game("sample"), "--at-least", "13"]]
    {
        let run = scratch.run(&[command, &["--proof", "f.drat"]].concat());
        assert!(run.code == Some(0) && run.stderr.contains("nothing to refute"), "{run:?}");
        assert_eq!(scratch.files(), [""; 0]);
    }
}

#[test]
fn every_builder_stops_at_its_limit() {
    let board: Board = data::text(board("trail-12")).parse().unwrap();
    let puzzle = data::text(game("sample")).parse().unwrap();
    let position = Position::from_fen("W:WK2:B7,8,17,18", RuleSet::International).unwrap();
    let build = |limit: &Limit| {
        [
            jump_all::formula_within(&board, Encoding::Strong, limit),
            jump_all::formula_within(&board, Encoding::Plain, limit),
            longest::formula(&board, 3, limit),
            draughts::formula(&position, 3, limit),
            reconstruct::formula(&puzzle, 3, limit),
        ]
    };
    for outcome in build(&Limit::after(Duration::ZERO)) {
        assert!(matches!(outcome, Err(Error::OutOfTime)), "{outcome:?}");
    }
    let clauses = |limit| build(&limit).map(|formula| formula.unwrap().clauses());
    assert_eq!(clauses(Limit::after(Duration::from_secs(3600))), clauses(Limit::none()));
}
