//! The textbook encoding: a bounded path and nothing more. It is short, and hard to solve.

use itertools::Itertools;

use super::graph::JumpGraph;
use super::path::{Path, numbered_positions};
use crate::sat::{Cnf, Term};

/// A group of up to this size is kept free of helper variables, so that it can be read.
const LARGEST_PAIRWISE: usize = 32;

fn exactly_one(cnf: &mut Cnf, terms: &[Term]) {
    cnf.any(terms.iter().copied());
    cnf.at_most_one_pairwise_up_to(LARGEST_PAIRWISE, terms);
}

pub(super) fn encode(cnf: &mut Cnf, graph: &JumpGraph) -> Path {
    let at = numbered_positions(cnf, graph, |_, _| true);
    let mut layer = |step| {
        let capture = |piece| cnf.named_if(true, format_args!("cap[{step}][{piece}]"));
        graph.pieces.iter().map(capture).collect_vec()
    };
    let captures = (1..=graph.steps()).map(&mut layer).collect_vec();
    a_king_starts(cnf, graph, &at);
    one_square_and_one_capture_per_step(cnf, &at, &captures);
    jumps_follow_the_board(cnf, graph, &at, &captures);
    each_piece_is_captured_once(cnf, graph, &captures);
    other_kings_block(cnf, graph, &at);
    Path { at }
}

/// A term for each step, and in it for each square or each piece.
type Layers = [Vec<Term>];

/// The move begins on a square that holds a king.
fn a_king_starts(cnf: &mut Cnf, graph: &JumpGraph, at: &Layers) {
    cnf.family("A king starts", None);
    cnf.any(graph.kings.iter().map(|&king| at[0][king]));
}

/// The king is in one place at a time, and a jump takes one piece.
fn one_square_and_one_capture_per_step(cnf: &mut Cnf, at: &Layers, captures: &Layers) {
    cnf.family("One square, one capture", None);
    for choice in at.iter().chain(captures) {
        exactly_one(cnf, choice);
    }
}

/// The king captures a piece next to it, and lands just beyond that piece.
fn jumps_follow_the_board(cnf: &mut Cnf, graph: &JumpGraph, at: &Layers, captures: &Layers) {
    for ((before, after), captures) in at.iter().tuple_windows().zip(captures) {
        for (from, exits) in graph.exits.iter().enumerate() {
            cnf.family("Jumps follow the board", graph.squares[from]);
            cnf.implies([before[from]], exits.iter().map(|exit| captures[exit.piece]));
            for exit in exits {
                cnf.implies([before[from], captures[exit.piece]], [after[exit.to]]);
            }
        }
    }
}

/// A winning move takes every piece, and a captured piece is gone.
fn each_piece_is_captured_once(cnf: &mut Cnf, graph: &JumpGraph, captures: &Layers) {
    for piece in 0..graph.pieces.len() {
        cnf.family("Each piece once", graph.pieces[piece]);
        exactly_one(cnf, &captures.iter().map(|step| step[piece]).collect_vec());
    }
}

/// A king's square is free only if that king is the one that moves.
fn other_kings_block(cnf: &mut Cnf, graph: &JumpGraph, at: &Layers) {
    for (later, &king) in at[1..].iter().cartesian_product(&graph.kings) {
        cnf.family("Other kings block", graph.squares[king]);
        cnf.implies([later[king]], [at[0][king]]);
    }
}
