//! The formula as people read it: names, families and cores.

use std::cell::Cell;

use checkers_sat::jump_all::{self, Board, Encoding};
use checkers_sat::{Formula, Limit};
use itertools::Itertools;
use varisat::{ExtendFormula, Lit, Solver};

use crate::data;
use crate::support::{Scratch, board, for_all, game, run};

const LOST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/lost.txt");

fn clauses_of(formula: &Formula) -> Vec<Vec<isize>> {
    formula.each_clause().map(|clause| clause.literals().collect()).collect()
}

fn is_satisfiable(clauses: &[Vec<isize>]) -> bool {
    let mut solver = Solver::new();
    for clause in clauses {
        solver.add_clause(&clause.iter().copied().map(Lit::from_dimacs).collect_vec());
    }
    solver.solve().unwrap()
}

fn assert_minimal(core: &[Vec<isize>], is_satisfiable: impl Fn(&[Vec<isize>]) -> bool) {
    assert!(!is_satisfiable(core));
    for dropped in 0..core.len() {
        assert!(
            is_satisfiable(&[&core[..dropped], &core[dropped + 1..]].concat()),
            "{dropped} of {core:?}"
        );
    }
}

#[test]
fn every_variable_has_a_name_of_its_own_and_no_clause_is_repeated() {
    let (decoys, sample) = (board("decoys-12"), game("sample"));
    for args in [
        &[LOST][..],
        &[&decoys],
        &[&decoys, "--encoding", "plain"],
        &["longest", &decoys, "--at-least", "5"],
        &["reconstruct", &sample, "--at-least", "13"],
    ] {
        let dimacs = run(&[args, &["--dimacs", "-"]].concat()).answer();
        let names =
            dimacs.lines().filter_map(|line| line.strip_prefix("c varname ")?.split_once(' '));
        let (numbers, names): (Vec<_>, Vec<_>) = names.unzip();
        assert!(numbers.iter().map(|number| number.parse::<usize>().unwrap()).eq(1..=names.len()));
        assert!(names.iter().all_unique(), "{args:?}");
        let clauses = dimacs.lines().filter(|line| !line.starts_with(['c', 'p'])).collect_vec();
        assert!(dimacs.contains(&format!("\np cnf {} {}\n", names.len(), clauses.len())));
        assert!(clauses.iter().all_unique(), "{args:?}");
    }
}

#[test]
fn the_listing_is_the_export_under_the_headings_of_the_manual() {
    let manual = data::text(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/internals/jump-all.md"));
    for (encoding, name) in [(Encoding::Strong, "strong"), (Encoding::Plain, "plain")] {
        let file = board("decoys-12");
        let formula = jump_all::formula(&data::text(&file).parse().unwrap(), encoding).unwrap();
        let listing = run(&[&file, "--clauses", "--encoding", name]).answer();
        let mut listed = 0;
        for section in listing.split("\n\n").skip(1) {
            let (family, count) = section.lines().next().unwrap().split_once(": ").unwrap();
            assert!(manual.contains(&format!("| {family} |")), "{family}");
            assert!(count.starts_with(&format!("{} clause", section.lines().count() - 1)));
            listed += section.lines().count() - 1;
        }
        assert_eq!(listed, formula.clauses());
    }
    let listing = run(&[&board("two-jumps"), "--clauses", "--encoding", "plain"]).answer();
    for clause in [
        "b6  pos[0][b6] ∧ cap[1][c5] → pos[1][d4]",
        "c5  cap[1][c5] → ¬cap[2][c5]",
        "pos[0][b4] → ¬pos[0][d4]",
    ] {
        assert!(listing.contains(&format!("  {clause}\n")), "{clause}");
    }
}

#[test]
fn a_core_is_a_minimal_refutation_and_exists_only_for_a_lost_board() {
    let largest = Cell::new(0);
    for_all(60, &super::properties::boards(), |chars| {
        let formula = jump_all::formula(&chars.board(), Encoding::Strong).unwrap();
        let core = formula.core(&Limit::none()).unwrap();
        assert_eq!(core.is_some(), chars.winners().is_empty());
        if let Some(core) = core.as_ref().map(clauses_of) {
            let all = clauses_of(&formula);
            assert!(core.iter().all(|clause| all.contains(clause)));
            assert_minimal(&core, is_satisfiable);
            largest.set(largest.get().max(core.len()));
        }
    });
    assert!(largest.get() >= 20);
}

#[test]
fn the_core_of_the_example_fits_a_slide_and_is_drawn() {
    let scratch = Scratch::new();
    let listing = scratch.run(&[LOST, "--core", "--svg", "core.svg"]).answer();
    assert!(
        listing.lines().count() <= 15 && listing.contains("Entries balance exits"),
        "{listing}"
    );
    assert!(scratch.read("core.svg").contains("Entries balance exits"));
    run(&[&board("two-jumps"), "--core"]).fails(1, "a king wins");
}

#[test]
fn a_core_is_exported_with_the_numbers_and_names_of_the_whole_formula() {
    let scratch = Scratch::new();
    let listing = scratch.run(&[LOST, "--core", "--dimacs", "core.cnf"]).answer();
    assert_eq!(listing, run(&[LOST, "--core"]).answer());
    let (core, whole) = (scratch.read("core.cnf"), run(&[LOST, "--dimacs", "-"]).answer());
    assert_eq!(run(&[LOST, "--core", "--dimacs", "-"]).answer(), core);

    let object = run(&[LOST, "--core", "--json"]).objects().remove(0);
    let (mut clauses, mut lines) = (Vec::new(), Vec::new());
    for clause in object["clauses"].as_array().unwrap() {
        let literals: Vec<isize> = serde_json::from_value(clause["literals"].clone()).unwrap();
        let [family, square, text] =
            ["family", "square", "text"].map(|key| clause[key].as_str().unwrap());
        assert!(listing.contains(family) && listing.contains(&format!("{square}  {text}\n")));
        lines.push(format!("{} 0", literals.iter().join(" ")));
        clauses.push(literals);
    }
    assert_minimal(&clauses, is_satisfiable);
    assert!(core.ends_with(&format!(" {}\n{}\n", lines.len(), lines.join("\n"))), "{core}");
    let variables = object["variables"].as_array().unwrap();
    assert!(listing.starts_with(&format!("{} clauses over {} ", clauses.len(), variables.len())));
    let names = variables
        .iter()
        .map(|it| format!("c varname {} {}", it["number"], it["name"].as_str().unwrap()));
    for line in names.chain(lines) {
        assert!(core.lines().contains(&&*line) && whole.lines().contains(&&*line), "{line}");
    }

    scratch.run(&[&board("two-jumps"), "--core", "--dimacs", "won.cnf"]).fails(1, "a king wins");
    assert_eq!(scratch.files(), ["core.cnf"]);
}

#[test]
#[ignore = "needs cadical"]
fn an_external_solver_confirms_that_a_core_is_minimal() {
    let scratch = Scratch::new();
    for file in [LOST, &board("split-12"), &board("blocked-12"), &board("four-odd-12")] {
        let formula =
            jump_all::formula(&data::text(file).parse::<Board>().unwrap(), Encoding::Strong)
                .unwrap();
        let core = formula.core(&Limit::none()).unwrap().unwrap();
        assert_eq!(run(&[file, "--core"]).answer(), core.to_string());
        assert_minimal(&clauses_of(&core), |clauses| {
            let lines = clauses.iter().map(|clause| clause.iter().chain([&0]).join(" ")).join("\n");
            let dimacs = format!("p cnf {} {}\n{lines}\n", core.variables(), clauses.len());
            let exit = scratch.run_other("cadical", &[scratch.write("f.cnf", dimacs)]).code;
            assert!(matches!(exit, Some(10 | 20)));
            exit == Some(10)
        });
    }
}

#[test]
fn the_plain_formula_of_a_few_pieces_has_only_positions_and_captures() {
    for pieces in ["2", "4", "6"] {
        let board = format!("\"$0\" generate board --family trail --pieces {pieces} --seed 1");
        let listing = Scratch::new()
            .run_script(&format!("{board} | \"$0\" --encoding plain --clauses"))
            .answer();
        let names = listing.split_whitespace().filter_map(|word| Some(word.split_once('[')?.0));
        let kinds = names.map(|name| name.trim_start_matches('¬')).unique().sorted();
        assert_eq!(kinds.collect_vec(), ["cap", "pos"]);
    }
}

#[test]
fn the_plain_formula_has_the_same_families_at_every_size_and_prunes_nothing() {
    for pieces in [2, 8, 9, 40] {
        let board = format!("\"$0\" generate board --family trail --pieces {pieces} --seed 1");
        let board: Board = Scratch::new().run_script(&board).answer().parse().unwrap();
        let formula = jump_all::formula(&board, Encoding::Plain).unwrap();
        let families = formula.each_clause().map(|clause| clause.family()).dedup().collect_vec();
        let textbook = [
            "A king starts",
            "One square, one capture",
            "Jumps follow the board",
            "Each piece once",
        ];
        // The only king's start is no constant, so the last family is not simplified away.
        assert_eq!(families, [&textbook[..], &["Other kings block"]].concat());
        assert_eq!(clauses_of(&formula).iter().filter(|it| it.len() == 1).count(), 1, "the start");
    }
}
