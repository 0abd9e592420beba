//! The benchmark. It times whole processes, and prints the figures behind `docs/performance.md`.
//!
//! `cargo bench` runs `boards` and `games`; `cargo bench -- NAME...` runs the named parts.

mod boards;
#[path = "../suite/data.rs"]
mod data;
mod draughts;
mod endings;
mod games;
mod hunt;
mod large;
mod longest;
mod maxsat;
mod measure;
mod play;
mod playouts;
mod problems;
mod shapes;
mod solvers;
mod tactics;

use std::process::ExitCode;

use itertools::Itertools;

const PARTS: &[(&str, fn())] = &[
    ("boards", boards::run),
    ("large", large::run),
    ("longest", longest::run),
    ("maxsat", maxsat::run),
    ("strewn", longest::run_strewn),
    ("draughts", draughts::run),
    ("play", play::run),
    ("reach", problems::run_reach),
    ("combinations", problems::run_combinations),
    ("endings", endings::run),
    ("tactics", tactics::run),
    ("games", games::run),
    ("first", playouts::run_first),
    ("playouts", playouts::run),
    ("tunnels", playouts::run_tunnels),
    ("tuning", playouts::tune),
    ("hunt", hunt::run),
    ("solvers", solvers::run),
];

fn main() -> ExitCode {
    let (flags, mut names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    // `cargo test --all-targets` also runs this program, but without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    if names.is_empty() {
        names = vec!["boards".to_owned(), "games".to_owned()];
    }
    for name in names {
        let Some((_, run)) = PARTS.iter().find(|(known, _)| *known == name) else {
            eprintln!(
                "there is no part `{name}`; choose from {}",
                PARTS.iter().map(|part| part.0).join(", ")
            );
            return ExitCode::FAILURE;
        };
        run();
        println!();
    }
    ExitCode::SUCCESS
}
