//! `solve --missed` on real games, with each exercise held against a deeper search.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use crate::measure::PROGRAM;

#[path = "../suite/draughts/material.rs"]
mod material;

/// Names a PDN file, and perhaps options such as `--rules english`.
const GAMES: &str = "GAMES";

pub fn run() {
    let games = std::env::var(GAMES).expect("the variable GAMES names a PDN file");
    let (mut command, started) = (Command::new(PROGRAM), Instant::now());
    let run =
        command.args(["solve", "--missed", "--json"]).args(games.split(' ')).output().unwrap();
    let totals = String::from_utf8_lossy(&run.stderr);
    println!("{}, in {:.1?}", totals.lines().last().unwrap_or_default(), started.elapsed());
    let mut counts = [0; 3];
    for miss in String::from_utf8_lossy(&run.stdout).lines() {
        let miss: Value = miss.parse().unwrap();
        let plies = miss["estimate"]["plies"].as_u64().map_or(9, |plies| plies as u8 + 1);
        let advantage = material::advantage(&miss, plies);
        println!(
            "game {}, ply {}: {advantage:+} tenths at {plies} plies",
            miss["game"], miss["ply"]
        );
        counts[(1 - advantage.signum()) as usize] += 1;
    }
    let [better, level, worse] = counts;
    println!("The key is better in {better}, level in {level} and worse in {worse}.");
}
