//! Puzzles in which a few pawns tunnel through an army. The benchmark uses them too.

use checkers_sat::reconstruct::{self, Playout, Puzzle, Style};
use itertools::Itertools;

/// Black's few pawns follow the gaps that travel back through White's army.
pub fn playout(columns: usize, rows: usize, captures: f64, seed: u64) -> Playout {
    let percent =
        |least: usize, choices: usize| columns * rows / 2 * (least + seed as usize % choices) / 100;
    let mut playout = Playout::new(columns, rows, percent(4, 8), 9000);
    (playout.white_pawns, playout.style) = (Some(percent(72, 15)), Style::Scan);
    (playout.captures, playout.seed) = (captures, seed);
    playout
}

/// The puzzle of a playout with even sides, from its second move on, with the board turned round and
/// the colours swapped.
pub fn with_white_tunnelling(playout: &Playout) -> Puzzle {
    let mut first_move = playout.clone();
    first_move.moves = 1;
    let [earlier, later] = [&first_move, playout].map(|playout| {
        let text = reconstruct::generate(playout).unwrap().0.to_string();
        let swapped = |symbol| match symbol {
            'B' => 'W',
            'W' => 'B',
            other => other,
        };
        let rows = text.lines().rev().take(playout.rows);
        rows.map(|row| row.chars().rev().map(swapped).collect::<String>()).join("\n")
    });
    format!("{} {}\n{earlier}\n\n{later}", playout.columns, playout.rows).parse().unwrap()
}
