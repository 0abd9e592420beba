//! Jump-all: a search for 26×26 boards on which the SAT backend is slow.

use checkers_sat::jump_all::{self, Family};
use itertools::iproduct;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::measure::{print_header, quantile, save, typical};

const SIZE: usize = 26;
const SEEDS: u64 = 50;
const DENSITIES: [f64; 5] = [0.5, 0.7, 0.85, 0.95, 1.0];
const MUTANTS: usize = 2500;
/// Mutants are bred from this many of the slowest boards so far.
const PARENTS: usize = 40;

struct Trial {
    board: String,
    seconds: f64,
    megabytes: f64,
}

fn trial(board: String, runs: usize) -> Trial {
    let run = typical(runs, &[&save("board.txt", &board), "--cross-check"]);
    Trial { board, seconds: run.seconds, megabytes: run.megabytes }
}

/// Changes one square, or toggles the four around a red one, which keeps a circuit a circuit.
fn mutate(board: &str, (column, row, kind): (usize, usize, usize)) -> String {
    let mut bytes = board.as_bytes().to_vec();
    let at = |column: usize, row: usize| "26\n".len() + row * (SIZE + 1) + column;
    let places = match kind {
        0..2 => vec![(column, row)],
        _ => iproduct!([column, (column + 2) % SIZE], [row, (row + 2) % SIZE]).collect(),
    };
    for (column, row) in places {
        let cell = &mut bytes[at(column, row)];
        *cell = match (*cell, kind) {
            (b'.', _) => b'.',
            (b'_', 0) => b'B',
            (b'_', _) => b'W',
            _ => b'_',
        };
    }
    String::from_utf8(bytes).unwrap()
}

pub fn run() {
    let generate = |(&family, density, seed)| {
        jump_all::generate(family, SIZE, density, seed).unwrap().to_string()
    };
    let mut trials: Vec<Trial> =
        iproduct!(Family::ALL, DENSITIES, 0..SEEDS).map(|what| trial(generate(what), 1)).collect();
    let mut runner = TestRunner::deterministic();
    while trials.len() < Family::ALL.len() * DENSITIES.len() * SEEDS as usize + MUTANTS {
        trials.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        let (parent, change) =
            (0..PARENTS, (0..SIZE, 0..SIZE, 0..4usize)).new_tree(&mut runner).unwrap().current();
        let mutant = mutate(&trials[parent].board, change);
        if mutant != trials[parent].board {
            trials.push(trial(mutant, 1));
        }
    }
    // A single run may just have been unlucky, so the slowest are timed again.
    trials.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
    let again = trials[..PARENTS].iter().map(|slow| trial(slow.board.clone(), 5));
    let slowest = again.max_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap();

    print_header(&["Boards", "Median s", "Slowest s", "Most MB"]);
    println!(
        "| {} | {:.3} | {:.3} | {:.0} |",
        trials.len(),
        quantile(trials.iter().map(|trial| trial.seconds), 0.5),
        slowest.seconds,
        quantile(trials.iter().map(|trial| trial.megabytes), 1.0)
    );
    eprintln!("the slowest board is saved as {}", save("slowest.txt", &slowest.board));
}
