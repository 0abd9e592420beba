//! The variables that say what is played at each ply: their numbers, names and meaning.
//!
//! They come first in every formula, ply by ply: `finished`, `rightwards`, `capture`, and then
//! `from` for each dark square in reading order. Saved models are decoded by this numbering, so
//! it must never change.

use itertools::Itertools;

use super::reach::Reach;
use crate::error::{Error, Result};
use crate::reconstruct::field::{Field, Hop};
use crate::reconstruct::{Game, Move};
use crate::sat::{Cnf, Formula, Model, Term};

const FLAGS: [&str; 3] = ["finished", "rightwards", "capture"];

pub(super) struct Choice {
    /// The game is over before this ply.
    pub finished: Term,
    pub rightwards: Term,
    pub capture: Term,
    /// Per spot: the pawn that moves stands here.
    pub from: Vec<Term>,
}

/// A choice for each ply, and one more for the horizon, where nothing can move.
pub(super) fn numbered_choices(cnf: &mut Cnf, field: &Field, reach: &Reach) -> Vec<Choice> {
    assert_eq!(cnf.variable_count(), 0, "the choices are numbered from 1");
    let choice = |hops: &[Hop]| {
        let [finished, rightwards, capture] = FLAGS.map(|_| cnf.variable());
        let mut can_move = vec![false; field.spot_count()];
        for &hop in hops {
            can_move[hop.from()] = true;
        }
        let pawns = cnf.variables(can_move.len()).into_iter().zip(can_move);
        let from = pawns.map(|(moves, possible)| cnf.only_if(possible, moves)).collect();
        Choice { finished, rightwards, capture, from }
    };
    reach.hops.iter().map(Vec::as_slice).chain([&[][..]]).map(choice).collect()
}

pub(super) fn name_variables(field: &Field, plies: usize, formula: &mut Formula) {
    let labels = (1..=plies).flat_map(|ply| {
        let from = field.spots().map(move |spot| {
            let square = field.square(spot);
            format!("from[{ply}][{},{}]", square.column() + 1, square.row() + 1)
        });
        FLAGS.iter().map(move |flag| format!("{flag}[{ply}]")).chain(from)
    });
    for (index, label) in labels.enumerate() {
        formula.name_index(index, label);
    }
}

/// Reads the game from a model of any formula for this puzzle. It has not been replayed yet.
pub(in crate::reconstruct) fn decode(field: &Field, model: &Model) -> Result<Game> {
    let mut moves = Vec::new();
    loop {
        let first = moves.len() * (FLAGS.len() + field.spot_count());
        let [finished, rightwards, capture] = [0, 1, 2].map(|flag| model.is_set(first + flag));
        let named = field.spots().filter(|spot| model.is_set(first + FLAGS.len() + spot));
        let from = match (finished, &named.collect_vec()[..]) {
            (true, []) => return Ok(moves.into_iter().collect()),
            (false, &[from]) => field.square(from),
            _ => {
                return Err(Error::WrongAnswer(format!(
                    "the model is no game on this board: it does not name one pawn for move {}",
                    moves.len() + 1
                )));
            }
        };
        let (column, row, change) = (from.column() + 1, from.row() + 1, 1 + usize::from(capture));
        let new_column = if rightwards { column + change } else { column.saturating_sub(change) };
        moves.push(Move { column, row, new_column });
    }
}
