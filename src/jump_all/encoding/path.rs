//! The position variables `pos[t][s]` of the plain and the strong encoding, and decoding a move
//! from them.

use itertools::Itertools;

use super::graph::JumpGraph;
use crate::error::{Error, Result};
use crate::geometry::Square;
use crate::jump_all::Move;
use crate::sat::{Cnf, Model, Term};
use crate::text::{counted, listed};

pub(super) struct Path {
    /// `at[t][v]`: the king is on square `v` after `t` jumps.
    pub at: Vec<Vec<Term>>,
}

/// The position variables of an exported formula. They come first, step by step and square by
/// square, with a number even for those that are not `possible`; [`decode_saved`] relies on it.
pub(super) fn numbered_positions(
    cnf: &mut Cnf,
    graph: &JumpGraph,
    possible: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<Term>> {
    assert_eq!(cnf.variable_count(), 0, "the positions are numbered from 1");
    let mut layer = |step| {
        let position = |(index, &square)| {
            cnf.family("Out of reach", square);
            let position = cnf.named_if(true, format_args!("pos[{step}][{square}]"));
            cnf.only_if(possible(step, index), position)
        };
        graph.squares.iter().enumerate().map(position).collect()
    };
    (0..=graph.steps()).map(&mut layer).collect()
}

impl Path {
    pub fn decode(&self, graph: &JumpGraph, model: &Model) -> Result<Move> {
        decode(&graph.squares, self.at.len() - 1, |step, square| model.holds(self.at[step][square]))
    }
}

/// Reads the move from a model of any exported formula, whatever its encoding or version.
pub(super) fn decode_saved(squares: &[Square], steps: usize, model: &Model) -> Result<Move> {
    decode(squares, steps, |step, square| model.is_set(step * squares.len() + square))
}

fn decode(squares: &[Square], steps: usize, is_at: impl Fn(usize, usize) -> bool) -> Result<Move> {
    let position = |step| {
        let places = (0..squares.len()).filter(|&square| is_at(step, square));
        let found = match places.map(|square| squares[square]).collect_vec()[..] {
            [only] => return Ok(only),
            [] => "on no square".to_owned(),
            ref several => format!("on {} at once", listed(several)),
        };
        Err(Error::WrongAnswer(format!(
            "the model is no move on this board: after {} the king is {found}",
            counted(step, "jump")
        )))
    };
    let start = position(0)?;
    let landings: Vec<Square> = (1..=steps).map(position).try_collect()?;
    Ok(Move::new(start, landings))
}
