//! A search of the material that shares nothing with the library's, for the tests and the benchmark.

use std::collections::HashMap;

use checkers_sat::Limit;
use checkers_sat::draughts::{self, Move, Notation, Piece, Position, Rank, RuleSet};
use serde_json::Value;

const WIN: i32 = 10_000;

/// How many tenths of a man the key of a `miss` does better than the move played, so many quiet
/// `plies` deep.
pub fn advantage(miss: &Value, plies: u8) -> i32 {
    let text = |field: &Value| field.as_str().unwrap().to_owned();
    let set: RuleSet = text(&miss["rules"]).parse().unwrap();
    let position = Position::from_fen(&text(&miss["fen"]), set).unwrap();
    let mut search = Search::default();
    let [key, played] = [&miss["line"][0], &miss["played"]].map(|written| {
        let written = &Notation::parse_all(&text(written), position.rules()).unwrap()[0];
        let legal = draughts::verify(&position, written, &Limit::none()).unwrap().unwrap();
        -search.value(&after(&position, &legal), plies - 1)
    });
    key - played
}

/// Whether the side to move is known to get a value, by the position, the depth and that value.
#[derive(Default)]
struct Search(HashMap<(Position, u8, i32), bool>);

impl Search {
    fn value(&mut self, position: &Position, depth: u8) -> i32 {
        let (mut least, mut most) = (-200, 200);
        while least < most {
            let middle = least + (most - least + 1) / 2;
            self.0.clear();
            (least, most) = if self.reaches(position, depth, middle) {
                (middle, most)
            } else {
                (least, middle - 1)
            };
        }
        least
    }

    fn reaches(&mut self, position: &Position, depth: u8, target: i32) -> bool {
        if let Some(&known) = self.0.get(&(position.clone(), depth, target)) {
            return known;
        }
        let moves = position.legal_moves(&Limit::none()).unwrap();
        let left = match moves.first() {
            None => return -WIN >= target,
            Some(first) if !first.captured().is_empty() => depth,
            Some(_) if depth == 0 => return count(position) >= target,
            Some(_) => depth - 1,
        };
        let reaches = moves.iter().any(|it| !self.reaches(&after(position, it), left, 1 - target));
        if depth > 1 {
            self.0.insert((position.clone(), depth, target), reaches);
        }
        reaches
    }
}

fn count(position: &Position) -> i32 {
    let is_short = matches!(position.rules().set(), RuleSet::English | RuleSet::Italian);
    let worth = |piece: Piece| match piece.rank {
        Rank::Man => 10,
        Rank::King if is_short => 13,
        Rank::King => 30,
    };
    let sign = |piece: Piece| if piece.colour == position.turn() { 1 } else { -1 };
    position.pieces().map(|(_, piece)| sign(piece) * worth(piece)).sum()
}

/// Without the check of `Position::play`, which would take most of the time.
fn after(position: &Position, legal: &Move) -> Position {
    let left = position.pieces().filter(|(square, _)| !legal.captured().contains(square));
    let pieces = left.map(|(square, piece)| match piece {
        _ if square != legal.start() => (square, piece),
        _ if legal.crowns() => (legal.end(), Piece { rank: Rank::King, ..piece }),
        _ => (legal.end(), piece),
    });
    Position::new(position.rules(), !position.turn(), pieces).unwrap()
}
