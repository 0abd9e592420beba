//! The longest capture on contest boards.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use checkers_sat::jump_all::{self, Backend, Board, Move, Options, longest};
use checkers_sat::{Limit, Longest, Progress, Square};
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::oracle::Chars;
use crate::data;
use crate::support::{Scratch, board, for_all, run};

fn solve(board: &Board, backend: Backend) -> Longest<Move> {
    let mut options = Options::default();
    options.backend = backend;
    let found = longest::solve(board, &options, &Limit::none(), &|_| ()).unwrap();
    assert!(found.standing.is_optimal(), "{found}\n{board}");
    assert_eq!(
        found.capture.as_ref().map_or(0, |chain| chain.captured().len()),
        found.standing.length
    );
    found
}

/// Pieces strewn over the odd rows, a few on the even ones, and kings anywhere on the even ones.
fn strewn(
    sizes: std::ops::Range<usize>,
    densities: std::ops::Range<f64>,
) -> impl Strategy<Value = Board> {
    (sizes, densities).prop_flat_map(|(size, density)| {
        (vec(0.0..1.0, size * size), vec(any::<Index>(), 0..5)).prop_map(move |(draws, kings)| {
            let dark = iproduct!(0..size, 0..size).filter(|(column, row)| (column + row) % 2 == 0);
            let dark = dark.map(|(column, row)| Square::at(column, row).unwrap()).zip(draws);
            let is_piece =
                |&(at, draw): &(Square, f64)| draw < if at.row() % 2 == 1 { density } else { 0.04 };
            let [pieces, free] = <[Vec<_>; 2]>::from(dark.partition(is_piece))
                .map(|list| list.into_iter().map(|(at, _)| at).collect_vec());
            let kings = kings.iter().filter(|_| !free.is_empty()).map(|index| *index.get(&free));
            Board::new(size, &kings.unique().collect_vec(), &pieces).unwrap()
        })
    })
}

#[test]
fn every_backend_and_brute_force_agree_under_every_symmetry() {
    let longest_seen = Cell::new(0);
    for_all(120, &prop_oneof![strewn(3..12, 0.6..1.0), strewn(12..22, 0.3..0.6)], |board| {
        let chars = Chars::of(&board);
        let expected = chars.longest();
        longest_seen.set(longest_seen.get().max(expected));
        for (symmetry, backend) in iproduct!(0..8, [Backend::Sat, Backend::Dfs, Backend::Auto]) {
            assert_eq!(
                solve(&chars.turned(symmetry).board(), backend).standing.length,
                expected,
                "{board}"
            );
        }
    });
    assert!(longest_seen.get() >= 18);
}

/// These are large enough for the question of how far a move gets.
#[test]
fn the_backends_agree_on_large_sparse_boards() {
    for_all(40, &strewn(50..110, 0.25..0.4), |board| {
        let lengths =
            [Backend::Sat, Backend::Dfs, Backend::Auto].map(|it| solve(&board, it).standing.length);
        assert!(lengths.iter().all_equal(), "{lengths:?}\n{board}");
    });
}

/// These have too many pieces for the automatic backend to call the solver.
#[test]
fn the_joins_prove_the_sat_optimum() {
    for_all(8, &strewn(44..48, 0.65..0.7), |board| {
        let [auto, sat] = [Backend::Auto, Backend::Sat].map(|it| solve(&board, it).standing.length);
        assert_eq!(auto, sat, "{board}");
    });
}

#[test]
fn trees_corridors_and_decoy_kings_are_proved() {
    for (path, optimum) in data::longest_shapes() {
        let chars = Chars::of(&data::text(&path).parse().unwrap());
        for symmetry in [0, 3, 5] {
            assert_eq!(
                solve(&chars.turned(symmetry).board(), Backend::Auto).standing.length,
                optimum,
                "{path}"
            );
        }
    }
}

#[test]
fn the_default_finds_a_move_behind_any_number_of_decoy_kings() {
    let board: Board =
        data::text(data::path("longest/shapes/decoy-kings-67-16.txt")).parse().unwrap();
    let is_long = Arc::new(AtomicBool::new(false));
    let limit = Limit::after(Duration::from_secs(60)).or_when(Arc::clone(&is_long));
    let watch = |progress: Progress| is_long.store(progress.length > Some(100), Ordering::Relaxed);
    assert!(
        longest::solve(&board, &Options::default(), &limit, &watch).unwrap().standing.length > 100
    );
}

#[test]
fn everything_is_taken_exactly_when_a_king_wins() {
    let large = (proptest::sample::select(jump_all::Family::ALL), 37..42usize, any::<u64>());
    let large = large.prop_filter_map("only a winner is quick to prove", |(family, size, seed)| {
        (family.winners() > Some(0)).then(|| jump_all::generate(family, size, 0.95, seed).unwrap())
    });
    let small = super::properties::boards().prop_map(|chars| chars.board());
    for_all(200, &prop_oneof![40 => small, 1 => large], |board| {
        let winners = jump_all::solve(&board, &Options::default(), &Limit::none()).unwrap();
        let takes_all = solve(&board, Backend::Sat).standing.length == board.white_pieces().len();
        assert_eq!(takes_all && !board.kings().is_empty(), !winners.moves().is_empty(), "{board}");
    });
}

#[test]
fn an_export_is_satisfiable_exactly_up_to_the_optimum() {
    for_all(80, &strewn(3..13, 0.5..1.0), |board| {
        let optimum = Chars::of(&board).longest();
        for at_least in [0, optimum, optimum + 1] {
            let formula = longest::formula(&board, at_least, &Limit::none()).unwrap();
            let is_satisfiable = crate::interop::exports::check_formula(&formula, |answer| {
                assert!(
                    longest::read_model(&board, None, answer).unwrap().unwrap().standing.length
                        >= at_least
                );
            });
            assert_eq!(is_satisfiable, at_least <= optimum, "{at_least}\n{board}");
        }
    });
}

/// With varisat's cores trusted as they come, some of these get a false optimum.
#[test]
fn known_optima_are_proved_under_every_symmetry() {
    let known = data::longest();
    assert_eq!(known.len(), 20);
    for (path, optimum) in known {
        let chars = Chars::of(&data::text(&path).parse().unwrap());
        for symmetry in 0..if path.contains("cores-") { 8 } else { 1 } {
            assert_eq!(
                solve(&chars.turned(symmetry).board(), Backend::Sat).standing.length,
                optimum,
                "{path}"
            );
        }
    }
}

#[test]
fn the_command_prints_the_number_the_move_and_the_claim() {
    let scratch = Scratch::new();
    let file = scratch.write("b.txt", "5\nB._._\n.W.W.\n_._._\n._._.\nW._._\n");
    for options in [&[][..], &["--backend", "dfs"], &["--cross-check", "--svg", "m.svg"]] {
        let run = scratch.run(&[&["longest", file], options].concat());
        assert_eq!((&*run.stdout, &*run.stderr), ("2\na5 c3 e5\n", "2 captures, optimal\n"));
    }
    assert!(scratch.read("m.svg").contains("orange"));
    let object: Value = scratch.run(&["longest", file, "--json"]).answer().parse().unwrap();
    let expected = json!({"version": 1, "file": "b.txt", "length": 2, "upper_bound": 2, "optimal": true,
        "bound_is_unchecked": false, "move": ["a5", "c3", "e5"], "captured": ["b4", "d4"]});
    assert_eq!(object, expected);
    let stuck = scratch.write("stuck.txt", "2\nB.\n.W\n");
    assert_eq!(scratch.run(&["longest", stuck]).answer(), "0\n");
    assert_eq!(
        scratch.run(&["longest", file, stuck]).answer(),
        "b.txt: 2 captures, optimal\nstuck.txt: 0 captures, optimal\n"
    );
}

#[test]
fn the_limit_leaves_a_legal_move_and_a_bound() {
    let pieces =
        iproduct!(0..130, 0..130).filter(|(x, y)| (x * x * y + 3 * y * y + 5 * x) % 101 < 62);
    let pieces = pieces.map(|(x, y)| Square::at(2 * x + 1, 2 * y + 1).unwrap()).collect_vec();
    let kings = [(130, 130), (130, 132), (60, 60)].map(|(x, y)| Square::at(x, y).unwrap());
    let board = Board::new(261, &kings, &pieces).unwrap();
    let stop_early = |backend| {
        let mut options = Options::default();
        options.backend = backend;
        // The DFS offers its move only when it turns back or is stopped, so it gets a few reports.
        let (stop, reports) = (Arc::new(AtomicBool::new(false)), Cell::new(0));
        let watch = |progress: Progress| {
            let has_started = progress.length > Some(0) || progress.bound < pieces.len();
            reports.set(reports.get() + usize::from(has_started));
            stop.store(reports.get() >= 3, Ordering::Relaxed);
        };
        let limit = Limit::none().or_when(Arc::clone(&stop));
        let found = longest::solve(&board, &options, &limit, &watch).unwrap();
        let chain = found.capture.as_ref().expect("a move");
        assert!(matches!(board.verify(chain), Err(jump_all::Fault::PiecesLeft(_))));
        assert_eq!(chain.captured().len(), found.standing.length);
        assert!(!found.standing.is_optimal(), "{found}");
        found
    };
    let all = [Backend::Sat, Backend::Dfs, Backend::Auto].map(stop_early);
    assert!(iproduct!(&all, &all).all(|(one, other)| one.standing.length <= other.standing.bound));
}

#[test]
fn the_documented_numbering_makes_a_model() {
    // The king on b6 is variable 1, and the pieces on c5 and e5 are 2 and 3.
    let scratch = Scratch::new();
    let decode = |answer, at_least| {
        scratch.run(&[
            "longest",
            &board("two-jumps"),
            "--model",
            scratch.write("f.out", answer),
            "--at-least",
            at_least,
        ])
    };
    assert_eq!(decode("SAT\n1 2 3 0", "2").answer(), "2\nb6 d4 f6\n");
    decode("SAT\n1 2 -3 0", "2").fails(4, "has 1 capture, not 2 or more");
    decode("SAT\n1 -2 3 0", "1").fails(4, "cannot take the pieces");
    decode("UNSAT", "3").fails(1, "captures 3 or more pieces, as a search of our own confirms");
    decode("UNSAT", "2").fails(4, "the solver denies a move of 2 captures");
}

#[test]
#[cfg(unix)]
fn an_external_solvers_bound_is_held_against_a_search() {
    run(&["longest", &board("two-jumps"), "--solver", "sh -c 'echo UNSAT'"])
        .fails(4, "the solver denies a move of 2 captures");
    let stubborn = "sh -c 'echo SAT; echo 1 0'";
    run(&["longest", &board("two-jumps"), "--solver", stubborn]).fails(4, "breaks the formula");
    run(&[&board("two-jumps"), "--encoding", "lazy", "--solver", stubborn])
        .fails(4, "breaks the formula");
}

#[test]
#[ignore = "needs cadical and rate"]
fn external_programs_confirm_the_optimum() {
    let scratch = Scratch::new();
    let file = data::path("longest/14-85-1.txt");
    assert!(scratch.run(&["longest", &file, "--solver", "cadical"]).answer().starts_with("22\n"));
    scratch.run(&["longest", &file, "--at-least", "22", "--dimacs", "f.cnf"]).answer();
    let model = scratch.write("f.out", scratch.run_other("cadical", &["f.cnf"]).stdout);
    assert!(scratch.run(&["longest", &file, "--model", model]).answer().starts_with("22\n"));
    scratch
        .run(&["longest", &file, "--at-least", "23", "--dimacs", "f.cnf", "--proof", "f.drat"])
        .answer();
    assert!(scratch.run_other("rate", &["f.cnf", "f.drat"]).answer().contains("s VERIFIED"));
    for known in data::boards().iter().filter(|known| known.size <= 52) {
        let count =
            run(&[&known.path, "--encoding", "lazy", "--solver", "cadical", "--count"]).answer();
        assert_eq!(count, format!("{}\n", known.count), "{}", known.name);
    }
}
