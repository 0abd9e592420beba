//! Reconstruction on playouts of every shape and style: one set to report on, and one to tune on.
//!
//! The program stops neither at a first game, nor at a playout's length, nor at a work budget, so
//! these parts call the library.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use checkers_sat::reconstruct::{
    self, Backend, Options, Placement, Playout, Puzzle, Solution, Style,
};
use checkers_sat::{Error, Limit};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::data;
use crate::measure::{CAP, capped, print_header, quantile};

#[path = "../suite/game/tunnels.rs"]
mod tunnels;

/// For the published figures only. If a result on it ever guides a change, replace it.
const REPORT_SEED: u8 = 4;
const TUNING_SEED: u8 = 2;
const TUNING_WORK: u64 = 1_000_000;
const PLAYOUTS: usize = 500;
const MOST_PAWNS_TO_ONE: f64 = 25.0;
const SECONDS: [f64; 4] = [0.25, 1.0, 2.0, CAP];
const SEEDS: u64 = 20;

fn playouts(style: Style) -> impl Strategy<Value = Playout> {
    let side = || prop_oneof![3..=8usize, 3..=20usize, 3..=50usize, Just(50)];
    let crowding = prop_oneof![6 => 0.0..1.0f64, 1 => 0.9..1.0f64, 1 => Just(1.0)];
    let lopsidedness = prop_oneof![1 => Just(0.0), 2 => -1.0..1.0f64];
    let duration = prop_oneof![2 => 0.0..1.0f64, 1 => Just(1.0)];
    let placement = select(&[Placement::Home, Placement::Scattered][..]);
    let captures = select(&[0.0, 0.01, 0.05, 0.2, 0.5, 1.0][..]);
    (side(), side(), crowding, lopsidedness, duration, (placement, captures, any::<u64>()))
        .prop_map(move |(columns, rows, crowding, lopsidedness, duration, manner)| {
            let pawns = ((crowding * (columns * rows / 2) as f64) as usize).max(2);
            let black = (pawns as f64 / (1.0 + MOST_PAWNS_TO_ONE.powf(lopsidedness))).round();
            let black = (black as usize).clamp(1, pawns - 1);
            let moves = duration * duration * (2 * black.min(pawns - black) * rows) as f64;
            let mut playout = Playout::new(columns, rows, black, moves.ceil() as usize);
            (playout.white_pawns, playout.style) = (Some(pawns - black), style);
            (playout.placement, playout.captures, playout.seed) = manner;
            playout
        })
}

struct Case {
    playout: Playout,
    puzzle: Puzzle,
    played: usize,
}

/// The styles in turn, without the playouts in which no move could be played.
fn cases(seed: u8) -> impl Iterator<Item = Case> {
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let mut runner = TestRunner::new_with_rng(Config::default(), random);
    let next = move |&style: &Style| {
        let playout = playouts(style).new_tree(&mut runner).unwrap().current();
        let (puzzle, game) = reconstruct::generate(&playout).unwrap();
        Case { playout, puzzle, played: game.moves().len() }
    };
    Style::ALL.iter().cycle().map(next).filter(|case| case.played > 0).take(PLAYOUTS)
}

/// The solution, if the search found one. It must be legal, and its bound must allow the playout.
fn checked(case: &Case, outcome: Result<Solution, Error>) -> Option<Solution> {
    let Case { playout, puzzle, played } = case;
    match outcome {
        Ok(found) => {
            assert_eq!(puzzle.verify(&found.game), Ok(()), "{playout:?}");
            assert!(found.standing.bound >= *played, "{playout:?}");
            Some(found)
        }
        Err(Error::OutOfTime) => None,
        Err(error) => panic!("{playout:?}: {error}"),
    }
}

/// Seconds until there was a game, and until there was one of the wanted length; infinite for never.
/// Progress is reported ten times a second, so a search that goes on is timed up to 0.1 s too long.
#[derive(Clone, Copy)]
struct Times {
    first: f64,
    matched: f64,
}

fn timed(puzzle: &Puzzle, seed: u64, wanted: usize) -> (Times, Result<Solution, Error>) {
    let (started, is_matched) = (Instant::now(), Arc::new(AtomicBool::new(false)));
    let times = Cell::new(Times { first: f64::INFINITY, matched: f64::INFINITY });
    let note = |length: Option<usize>| {
        let now = started.elapsed().as_secs_f64().min(CAP);
        let since =
            |earlier: f64, least| if length >= Some(least) { earlier.min(now) } else { earlier };
        let Times { first, matched } = times.get();
        times.set(Times { first: since(first, 0), matched: since(matched, wanted) });
        is_matched.store(length >= Some(wanted), Ordering::Relaxed);
    };
    let mut options = Options::default();
    options.seed = seed;
    let limit = Limit::after(Duration::from_secs_f64(CAP)).or_when(Arc::clone(&is_matched));
    let outcome = reconstruct::solve_observed(
        puzzle,
        &options,
        &limit,
        &|now| note(now.length),
        &reconstruct::Statistics::default(),
    );
    note(outcome.as_ref().ok().map(|it| it.standing.length));
    (times.get(), outcome)
}

/// How many of the `times` are within each of [`SECONDS`].
fn counts_within(times: &[f64]) -> String {
    let within = |limit| times.iter().filter(|&&seconds| seconds <= limit).count();
    SECONDS.map(within).iter().join(" | ")
}

/// How soon the playouts have a game, and how soon they are matched or beaten.
pub fn run() {
    let trial = |case: Case| {
        let (times, outcome) = timed(&case.puzzle, 0, case.played);
        let length = checked(&case, outcome).map(|found| found.standing.length);
        if length < Some(case.played) {
            eprintln!("{length:?} against {} for {:?}", case.played, case.playout);
        }
        (case.playout.style, times)
    };
    let trials = cases(REPORT_SEED).map(trial).collect_vec();
    let later = ["1 s", "2 s", "10 s"];
    print_header(
        &[&["Style", "Playouts", "A game in 0.25 s"], &later[..], &["Matched in 0.25 s"], &later]
            .concat(),
    );
    for style in Style::ALL.iter().map(Some).chain([None]) {
        let chosen = trials.iter().filter(|trial| style.is_none_or(|&style| trial.0 == style));
        let (first, matched): (Vec<_>, Vec<_>) =
            chosen.map(|(_, times)| (times.first, times.matched)).unzip();
        let (name, count) = (style.map_or("**All**", |style| style.name()), first.len());
        println!("| {name} | {count} | {} | {} |", counts_within(&first), counts_within(&matched));
    }
}

/// The distribution, over seeds, of the time to a first game on each of the lopsided games.
pub fn run_first() {
    print_header(&["Game", "Median s", "90% s", "Most s", "In 0.25 s", "1 s", "2 s", "10 s"]);
    let print_row = |name: &str, times: &[f64]| {
        let seconds = [0.5, 0.9, 1.0].map(|share| quantile(times.iter().copied(), share));
        let seconds = seconds.map(|seconds| capped(seconds.is_finite().then_some(seconds)));
        println!("| {name} | {} | {} |", seconds.join(" | "), counts_within(times));
    };
    let (mut all, mut first_three) = (Vec::new(), Vec::new());
    for known in data::lopsided_games() {
        let puzzle: Puzzle = data::text(&known.path).parse().unwrap();
        let seconds = |seed| {
            let (times, outcome) = timed(&puzzle, seed, 0);
            assert!(matches!(outcome, Ok(_) | Err(Error::OutOfTime)), "{}", known.name);
            times.first
        };
        let times = (1..=SEEDS).map(seconds).collect_vec();
        print_row(&known.name, &times);
        first_three.extend(&times[..3]);
        all.extend(times);
    }
    print_row("**Seeds 1 to 3**", &first_three);
    print_row("**All**", &all);
}

/// What the flow search alone achieves with a fixed amount of work, however busy the machine is.
pub fn tune() {
    let mut options = Options::default();
    (options.backend, options.work_budget) = (Backend::Flow, Some(TUNING_WORK));
    let solve =
        |case: Case| checked(&case, reconstruct::solve(&case.puzzle, &options, &Limit::none()));
    let found = cases(TUNING_SEED).filter_map(solve).collect_vec();
    let optimal = found.iter().filter(|found| found.standing.is_optimal()).count();
    let moves: usize = found.iter().map(|it| it.standing.length).sum();
    print_header(&["Playouts", "A game", "At the bound", "Moves"]);
    println!("| {PLAYOUTS} | {} | {optimal} | {moves} |", found.len());
}

/// How soon there is a game where a few pawns of either colour have tunnelled through an army.
pub fn run_tunnels() {
    print_header(&["Tunnellers", "Captures", "Puzzles", "In 0.25 s", "1 s", "2 s", "10 s"]);
    let mut seed = 1000 * u64::from(REPORT_SEED);
    for (is_white, captures) in [false, true].into_iter().cartesian_product([0.0, 0.002]) {
        let sizes = [16, 36, 40, 44, 50].into_iter().cartesian_product([30, 36, 40, 46, 50]);
        let seconds = |(columns, rows)| {
            seed += 1;
            let playout = tunnels::playout(columns, rows, captures, seed);
            let puzzle = if is_white {
                tunnels::with_white_tunnelling(&playout)
            } else {
                reconstruct::generate(&playout).unwrap().0
            };
            let (times, outcome) = timed(&puzzle, 0, 0);
            assert!(matches!(outcome, Ok(_) | Err(Error::OutOfTime)), "{playout:?}");
            times.first
        };
        let (times, colour) =
            (sizes.map(seconds).collect_vec(), if is_white { "White" } else { "Black" });
        println!("| {colour} | {captures} | {} | {} |", times.len(), counts_within(&times));
    }
}
