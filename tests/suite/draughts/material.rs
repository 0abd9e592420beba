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

/// The least and the most that a position is worth, by the depth.
#[derive(Default)]
struct Search(HashMap<(Position, u8), (i32, i32)>);

impl Search {
    fn value(&mut self, position: &Position, depth: u8) -> i32 {
        let (mut least, mut most, mut guess) = (-WIN, WIN, count(position));
        while least < most {
            let target = guess.max(least + 1);
            guess = self.bound(position, depth, target);
            (least, most) = if guess >= target { (guess, most) } else { (least, guess) };
        }
        guess
    }

    /// A lower bound of `target` or more, or else an upper bound below it.
    fn bound(&mut self, position: &Position, depth: u8, target: i32) -> i32 {
        let key = (depth > 1).then(|| (position.clone(), depth));
        let (least, most) =
            key.as_ref().and_then(|it| self.0.get(it).copied()).unwrap_or((-WIN, WIN));
        if least >= target || most < target {
            return if least >= target { least } else { most };
        }
        let moves = position.legal_moves(&Limit::none()).unwrap();
        let left = match moves.first() {
            None => return -WIN,
            Some(first) if !first.captured().is_empty() => depth,
            Some(_) if depth == 0 => return count(position),
            Some(_) => depth - 1,
        };
        let mut best = -WIN;
        for legal in &moves {
            best = best.max(-self.bound(&after(position, legal), left, 1 - target));
            if best >= target {
                break;
            }
        }
        self.0.extend(
            key.map(|key| (key, if best >= target { (best, most) } else { (least, best) })),
        );
        best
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
