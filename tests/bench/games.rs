//! Reconstruction: the given games, at the default time limit.

use serde_json::Value;

use crate::data::{self, KnownGame};
use crate::measure::{Measured, PROGRAM, capped, measure, print_header, save, typical};

/// The length of a run's game, which must pass `verify`.
pub fn verified_length(puzzle: &str, run: &Measured) -> usize {
    let score = typical(1, &["verify", puzzle, &save("moves.txt", &run.stdout)]);
    score.stdout.trim().parse().unwrap()
}

/// How long an exact backend takes to prove the known optimum, or `None` if its time runs out.
fn seconds_to_prove(known: &KnownGame, backend: &str) -> Option<f64> {
    let run = measure(PROGRAM, &["reconstruct", &known.path, "--backend", backend, "--json"]);
    assert!(matches!(run.code, Some(0 | 3)), "{}: {}", known.name, run.stderr);
    let answer: Value = serde_json::from_str(&run.stdout).ok()?;
    (answer["optimal"] == true).then(|| {
        assert_eq!(answer["length"], known.best_known, "{}", known.name);
        run.seconds
    })
}

pub fn run() {
    print_header(&[
        "Game",
        "Moves",
        "Bound",
        "÷ bound",
        "÷ best known",
        "s",
        "MB",
        "`sat` s",
        "`dfs` s",
    ]);
    let (mut total, mut total_known) = (0, 0);
    for known in data::games() {
        let run = typical(1, &["reconstruct", &known.path]);
        let length = verified_length(&known.path, &run);
        assert!(length <= known.upper_bound, "{}", known.name);
        let bound = run
            .stderr
            .trim()
            .rsplit(' ')
            .next()
            .and_then(|word| word.parse().ok())
            .unwrap_or(length);
        let [by_sat, by_dfs] = ["sat", "dfs"].map(|backend| {
            if known.is_exact { capped(seconds_to_prove(&known, backend)) } else { String::new() }
        });
        let ratio = |other: usize| {
            if length == other { 1.0 } else { length as f64 / other as f64 }
        };
        println!(
            "| {} | {length} | {bound} | {:.3} | {:.3} | {:.2} | {:.0} | {by_sat} | {by_dfs} |",
            known.name,
            ratio(bound),
            ratio(known.best_known),
            run.seconds,
            run.megabytes
        );
        total += length;
        total_known += known.best_known;
    }
    println!("| **Sum** | {total} | | | {:.3} | | | | |", total as f64 / total_known as f64);
}
