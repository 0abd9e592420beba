//! Reconstruction: the given games, at the default time limit.

use serde_json::Value;

use crate::data;
use crate::measure::{Measured, PROGRAM, measure, print_header, save, typical};

/// The length of a run's game, which must pass `verify`.
pub fn verified_length(puzzle: &str, run: &Measured) -> usize {
    let score = typical(1, &["verify", puzzle, &save("moves.txt", &run.stdout)]);
    score.stdout.trim().parse().unwrap()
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
        "`--backend sat` s",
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
        let by_sat = known.is_exact.then(|| {
            let run = measure(PROGRAM, &["reconstruct", &known.path, "--backend", "sat", "--json"]);
            let answer: Value = serde_json::from_str(&run.stdout).unwrap();
            assert!(
                answer["optimal"] == true && answer["length"] == known.best_known,
                "{}",
                known.name
            );
            format!("{:.2}", run.seconds)
        });
        let ratio = |other: usize| {
            if length == other { 1.0 } else { length as f64 / other as f64 }
        };
        println!(
            "| {} | {length} | {bound} | {:.3} | {:.3} | {:.2} | {:.0} | {} |",
            known.name,
            ratio(bound),
            ratio(known.best_known),
            run.seconds,
            run.megabytes,
            by_sat.unwrap_or_default()
        );
        total += length;
        total_known += known.best_known;
    }
    println!("| **Sum** | {total} | | | {:.3} | | | |", total as f64 / total_known as f64);
}
