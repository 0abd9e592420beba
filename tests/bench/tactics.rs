//! `solve --combinations` on real games, with its exercises held against a deeper search.

use serde_json::Value;

use crate::measure::{PROGRAM, measure};

#[path = "../suite/draughts/material.rs"]
mod material;

/// Names a PDN file, and perhaps options such as `--rules english`.
const GAMES: &str = "GAMES";
/// So many exercises are reviewed at most, spread over the file. One may take minutes.
const SAMPLE: &str = "SAMPLE";

pub fn run() {
    let games = std::env::var(GAMES).expect("the variable GAMES names a PDN file");
    let sample = std::env::var(SAMPLE).map_or(20, |it| it.parse().expect("SAMPLE is a number"));
    let words = ["solve", "--combinations", "--json"].into_iter().chain(games.split(' '));
    let run = measure(PROGRAM, &words.collect::<Vec<_>>());
    let totals = run.stderr.lines().rfind(|line| line.contains(" missed, ")).unwrap_or(&run.stderr);
    println!("{totals}, in {:.1} s and {:.0} MB", run.seconds, run.megabytes);
    let exercises: Vec<Value> = run.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let (mut reviewed, mut hold, mut worse) = (0, 0, 0);
    let step = exercises.len().div_ceil(usize::max(sample, 1)).max(1);
    for exercise in exercises.iter().step_by(step).take(sample) {
        let plies = exercise["estimate"]["plies"].as_u64().unwrap() as u8 + 4;
        let review = material::review(exercise, plies);
        let verdict = if review.holds { "holds" } else { "does not hold" };
        println!("{} {} {verdict} at {plies} plies", exercise["kind"], exercise["fen"]);
        reviewed += 1;
        hold += usize::from(review.holds);
        worse += usize::from(review.over_the_move_played.is_some_and(|tenths| tenths < 0));
    }
    println!(
        "Four plies deeper, {hold} of {reviewed} hold; {worse} keys are worse than the move played."
    );
}
