//! Reconstruction on seeded random puzzles. A work budget, not a clock, ends the flow search.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use checkers_sat::reconstruct::{
    self, Backend, Options, Placement, Playout, Puzzle, Solution, Style,
};
use checkers_sat::{Error, Limit};
use proptest::prelude::*;
use proptest::sample::select;

use crate::data;
use crate::game::oracle::longest_game;
use crate::support::{for_all, game};

fn solve(puzzle: &Puzzle, backend: Backend, budget: u64) -> Result<Solution, Error> {
    let mut options = Options::default();
    (options.backend, options.work_budget) = (backend, Some(budget));
    let solution = reconstruct::solve(puzzle, &options, &Limit::none())?;
    assert_eq!(puzzle.verify(&solution.game), Ok(()));
    Ok(solution)
}

/// Of every style, with sides of any two sizes, and up to a full board.
fn playouts(largest: usize, most_pawns: usize) -> impl Strategy<Value = Playout> {
    let manner = (
        select(&[Placement::Home, Placement::Scattered][..]),
        select(Style::ALL),
        select(&[0.0, 0.2, 1.0][..]),
        any::<u64>(),
    );
    (3..=largest, 3..=largest, 1..=most_pawns, 1..=most_pawns, 0.1..1.0, manner).prop_map(
        |(columns, rows, black, white, share, manner)| {
            let room = columns * rows / 2;
            let black = black.min(room / 2);
            let moves = (share * (2 * black.min(white) * rows) as f64) as usize;
            let mut playout = Playout::new(columns, rows, black, moves);
            playout.white_pawns = Some(white.min(room - black));
            (playout.placement, playout.style, playout.captures, playout.seed) = manner;
            playout
        },
    )
}

/// Small playouts, sparse or crowded, half of them with two dark squares of the later snapshot exchanged.
fn small_puzzles() -> impl Strategy<Value = Puzzle> {
    (
        prop_oneof![2 => playouts(6, 2), 1 => playouts(4, 4)],
        any::<Option<[prop::sample::Index; 2]>>(),
    )
        .prop_map(|(playout, exchange)| {
            let mut text = reconstruct::generate(&playout).unwrap().0.to_string().into_bytes();
            let (width, height) = (playout.columns, playout.rows);
            let later = text.len() - (width + 1) * height;
            let dark = itertools::iproduct!(0..height, 0..width)
                .filter(|(row, column)| (row + column) % 2 == 1);
            let dark: Vec<usize> =
                dark.map(|(row, column)| later + row * (width + 1) + column).collect();
            let pawns: Vec<usize> = dark.iter().copied().filter(|&at| text[at] != b'.').collect();
            if let Some([pawn, square]) = exchange {
                text.swap(*pawn.get(&pawns), *square.get(&dark));
            }
            Puzzle::read(&text[..]).unwrap()
        })
}

/// The exact backends agree on every puzzle. The flow search is incomplete: it is never wrong, and
/// with little work it misses the optimum of at most one puzzle in forty.
#[test]
fn every_backend_agrees_with_an_unpruned_search() {
    let (seen, missed) = (RefCell::new([0; 2]), Cell::new(0));
    for_all(400, &small_puzzles(), |puzzle| {
        let optimum = longest_game(&puzzle);
        seen.borrow_mut()[usize::from(optimum.is_some())] += 1;
        for backend in
            [Backend::Sat, Backend::Dfs, Backend::Auto, Backend::CrossCheck, Backend::Flow]
        {
            // Where there is no game, the flow search can only spend its budget.
            let budget = if optimum.is_some() { 40_000 } else { 5_000 };
            match (solve(&puzzle, backend, budget), optimum) {
                (Ok(found), Some(optimum)) if backend == Backend::Flow => {
                    missed.set(missed.get() + usize::from(found.standing.length < optimum));
                    assert!(found.standing.bound >= optimum, "{puzzle}");
                }
                (Ok(found), Some(optimum)) => {
                    assert_eq!(
                        (found.standing.length, found.standing.bound),
                        (optimum, optimum),
                        "{backend:?}\n{puzzle}"
                    );
                }
                (Err(Error::Impossible(_)), None) => {}
                (Err(Error::OutOfTime), _) if backend == Backend::Flow => {
                    missed.set(missed.get() + usize::from(optimum.is_some()));
                }
                (other, _) => panic!("{backend:?} gives {other:?}, not {optimum:?}, for\n{puzzle}"),
            }
        }
    });
    assert!(seen.borrow().iter().all(|&count| count >= 50), "unreachable, reachable: {seen:?}");
    assert!(missed.get() <= 10, "the flow search missed {missed:?} optima");
}

#[test]
fn an_export_is_satisfiable_exactly_up_to_the_optimum() {
    for_all(150, &small_puzzles(), |puzzle| {
        let optimum = longest_game(&puzzle);
        for at_least in [0, optimum.unwrap_or(1), optimum.unwrap_or(1) + 1] {
            let formula = reconstruct::formula(&puzzle, at_least, &Limit::none()).unwrap();
            let is_satisfiable = crate::interop::exports::check_formula(&formula, |answer| {
                let solution = reconstruct::read_model(&puzzle, None, answer).unwrap().unwrap();
                assert!(solution.standing.length >= at_least);
            });
            assert_eq!(is_satisfiable, optimum >= Some(at_least), "{at_least}\n{puzzle}");
        }
    });
}

#[test]
fn the_flow_search_matches_or_beats_a_playout_within_two_million_units_of_work() {
    for_all(40, &playouts(20, 60), |playout| {
        let (puzzle, played) = reconstruct::generate(&playout).unwrap();
        let (wanted, is_matched) = (played.moves().len(), Arc::new(AtomicBool::new(false)));
        let mut options = Options::default();
        (options.backend, options.work_budget) = (Backend::Flow, Some(2_000_000));
        // Stopping at a match only saves time: the search never loses a game that it has found.
        let limit = Limit::none().or_when(Arc::clone(&is_matched));
        let found = reconstruct::solve_observed(
            &puzzle,
            &options,
            &limit,
            &|progress| {
                is_matched.store(progress.length >= Some(wanted), Ordering::Relaxed);
            },
            &reconstruct::Statistics::default(),
        );
        assert!(found.is_ok_and(|found| found.standing.length >= wanted), "{playout:?}");
    });
}

#[test]
fn the_flow_search_is_repeatable_and_nears_the_bound_at_full_size() {
    let puzzle: Puzzle = data::text(game("50x50-100-scattered-1500")).parse().unwrap();
    let [first, second] = [(); 2].map(|()| solve(&puzzle, Backend::Flow, 1_500_000).unwrap());
    assert_eq!(first, second);
    assert_eq!(first.standing.bound, 3415);
    assert!(first.standing.length > 3415 * 92 / 100, "{first}");
}

#[test]
fn known_optima_are_proved() {
    for known in data::games().iter().filter(|known| known.is_exact) {
        let puzzle: Puzzle = data::text(&known.path).parse().unwrap();
        for backend in [Backend::Auto, Backend::Sat] {
            let found = solve(&puzzle, backend, 1_000_000).unwrap();
            assert!(found.standing.is_optimal(), "{} {backend:?}", known.name);
            assert_eq!(Some(found.standing.bound), known.upper_bound, "{} {backend:?}", known.name);
        }
    }
}

#[test]
fn games_in_which_one_side_is_fed_to_the_other_are_solved_and_proved() {
    let names = ["fed-4x50-20-20", "fed-8x50-16-16", "hunted-50x50-200-10"];
    let games = data::lopsided_games();
    for name in names {
        let known = games.iter().find(|known| known.name == name).unwrap();
        let puzzle: Puzzle = data::text(&known.path).parse().unwrap();
        let found = solve(&puzzle, Backend::Flow, 20_000_000).unwrap();
        assert_eq!(Some(found.standing.length), known.playout, "{name}");
        assert!(found.standing.is_optimal(), "{name}: {found}");
    }
}

#[test]
fn a_spent_budget_is_not_called_impossible() {
    let puzzle: Puzzle = data::text(game("20x20-40-home-400")).parse().unwrap();
    assert!(matches!(solve(&puzzle, Backend::Flow, 1), Err(Error::OutOfTime)));
}

#[test]
fn a_few_pawns_of_either_colour_tunnel_through_an_army() {
    let mut options = Options::default();
    (options.backend, options.work_budget) = (Backend::Flow, Some(20_000_000));
    for seed in [2, 6] {
        let mut playout = super::tunnels::playout(16, 30, 0.0, seed);
        (playout.black_pawns, playout.white_pawns) = (Some(22), Some(180));
        let (puzzle, game) = reconstruct::generate(&playout).unwrap();
        let mirrored = super::tunnels::with_white_tunnelling(&playout);
        for (puzzle, length) in [(puzzle, game.moves().len()), (mirrored, game.moves().len() - 1)] {
            let found = reconstruct::solve(&puzzle, &options, &Limit::none()).unwrap();
            assert_eq!((found.standing.length, found.standing.is_optimal()), (length, true));
        }
    }
}
