//! Building and inspecting puzzles without text.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use checkers_sat::Colour::{Black, White};
use checkers_sat::reconstruct::{self, Fault, Game, Options, Puzzle};
use checkers_sat::{Limit, SetupError, Square};

use crate::data;
use crate::support::game;

fn at(column: usize, row: usize) -> Square {
    Square::at(column, row).unwrap()
}

/// Black steps, White steps in its way, and Black captures.
fn capture() -> (Puzzle, Game) {
    let earlier = [(at(1, 0), White), (at(2, 3), Black)];
    let puzzle = Puzzle::new(4, 4, &earlier, &[(at(3, 0), Black)]).unwrap();
    (puzzle, "3\n3 4 2\n2 1 3\n2 3 4".parse().unwrap())
}

#[test]
fn a_built_puzzle_is_the_one_that_its_text_gives() {
    let (puzzle, _) = capture();
    assert_eq!(puzzle, "4 4\n.W..\n....\n....\n..B.\n\n...B\n....\n....\n....".parse().unwrap());
    assert_eq!(puzzle.earlier(), [(at(1, 0), White), (at(2, 3), Black)]);
    assert_eq!(puzzle.later(), [(at(3, 0), Black)]);
}

#[test]
fn each_fault_of_a_setup_has_its_error() {
    let later = |pawns: &[_]| Puzzle::new(4, 4, &[], pawns).unwrap_err();
    assert_eq!(later(&[(at(4, 1), White)]), SetupError::OffBoard(at(4, 1)));
    assert_eq!(later(&[(at(1, 1), White)]), SetupError::NotInPlay(at(1, 1)));
    assert_eq!(later(&[(at(1, 0), White), (at(1, 0), Black)]), SetupError::Occupied(at(1, 0)));
    for (columns, rows) in [(2, 4), (4, 51), (usize::MAX, 4)] {
        assert!(matches!(Puzzle::new(columns, rows, &[], &[]), Err(SetupError::OutOfRange { .. })));
    }
}

#[test]
fn a_wrong_ending_and_an_illegal_move_are_located() {
    let (puzzle, game) = capture();
    assert_eq!(puzzle.verify(&game), Ok(()));
    assert_eq!(puzzle.verify(&Game::default()), Err(Fault::WrongEnd(at(1, 0))));
    let illegal = puzzle.verify(&"1\n1 1 2".parse().unwrap());
    assert!(matches!(illegal, Err(Fault::IllegalMove { number: 1, .. })));
}

#[test]
fn a_report_can_end_the_search_at_its_first_game() {
    let puzzle: Puzzle = data::text(game("50x50-300-scattered-3000")).parse().unwrap();
    let (stop, reported) = (Arc::new(AtomicBool::new(false)), Cell::new(None));
    let limit = Limit::none().or_when(Arc::clone(&stop));
    let found = reconstruct::solve_observed(
        &puzzle,
        &Options::default(),
        &limit,
        &|progress| {
            reported.set(progress.length);
            stop.store(progress.length.is_some(), Ordering::Relaxed);
        },
        &reconstruct::Statistics::default(),
    );
    assert!(reported.get().is_some_and(|length| length <= found.unwrap().game.moves().len()));
}

#[test]
fn every_clause_of_an_export_is_in_one_of_the_documented_families() {
    let puzzle: Puzzle = data::text(game("sample")).parse().unwrap();
    let formula = reconstruct::formula(&puzzle, 13, &Limit::none()).unwrap();
    let families: BTreeSet<_> = formula.each_clause().map(|clause| clause.family()).collect();
    assert_eq!(families.len(), 6, "{families:?}");
    for family in families {
        let row = format!("\n| {family} |");
        assert!(
            include_str!("../../../docs/internals/reconstruction.md").contains(&row),
            "{family}"
        );
    }
}

#[test]
fn a_search_without_a_game_says_how_near_it_came() {
    use checkers_sat::Error;
    use checkers_sat::reconstruct::{Backend, Playout, Statistics};
    let (puzzle, _) = reconstruct::generate(&Playout::new(20, 20, 80, 600)).unwrap();
    let pawns_left_after = |work| {
        let (mut options, statistics) = (Options::default(), Statistics::default());
        (options.backend, options.work_budget) = (Backend::Flow, Some(work));
        let outcome =
            reconstruct::solve_observed(&puzzle, &options, &Limit::none(), &|_| (), &statistics);
        assert!(matches!(outcome, Err(Error::OutOfTime)));
        let words = statistics.nearest().unwrap();
        let count = words.strip_suffix(" pawns whose moves did not join up").unwrap();
        count.strip_prefix("the nearest attempt had ").unwrap().parse::<usize>().unwrap()
    };
    assert!(pawns_left_after(5_000) < pawns_left_after(1));
}
