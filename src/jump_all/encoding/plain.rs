//! The textbook encoding: a bounded path and nothing more. It is short, and hard to solve.

use itertools::Itertools;

use super::graph::JumpGraph;
use super::path::{Path, numbered_positions};
use super::walk::could_be_at;
use crate::sat::{Cnf, Term};

/// Such a board's formula is for reading: it has no helper variable, and no clause about a square
/// that is too far from every king.
fn is_small(graph: &JumpGraph) -> bool {
    graph.pieces.len() <= 8 && graph.squares.len() <= 32
}

fn exactly_one(cnf: &mut Cnf, graph: &JumpGraph, terms: &[Term]) {
    cnf.any(terms.iter().copied());
    if is_small(graph) { cnf.at_most_one_pairwise(terms) } else { cnf.at_most_one(terms) }
}

pub(super) fn encode(cnf: &mut Cnf, graph: &JumpGraph) -> Path {
    let is_near = is_small(graph).then(|| could_be_at(graph, &graph.kings));
    let at = numbered_positions(cnf, graph, |step, square| match &is_near {
        Some(is_near) => is_near(step, square),
        None => step > 0 || graph.holds_king(square),
    });
    let mut layer = |step| {
        let capture = |piece| cnf.named_if(true, format_args!("cap[{step}][{piece}]"));
        graph.pieces.iter().map(capture).collect_vec()
    };
    let captures = (1..=graph.steps()).map(&mut layer).collect_vec();
    one_square_and_one_capture_per_step(cnf, graph, &at, &captures);
    jumps_follow_the_board(cnf, graph, &at, &captures);
    each_piece_is_captured_once(cnf, graph, &captures);
    other_kings_block(cnf, graph, &at);
    Path { at }
}

/// A term for each step, and in it for each square or each piece.
type Layers = [Vec<Term>];

/// The king is in one place at a time, and a jump takes one piece.
fn one_square_and_one_capture_per_step(
    cnf: &mut Cnf,
    graph: &JumpGraph,
    at: &Layers,
    captures: &Layers,
) {
    cnf.family("One square, one capture", None);
    for choice in at.iter().chain(captures) {
        exactly_one(cnf, graph, choice);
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
        exactly_one(cnf, graph, &captures.iter().map(|step| step[piece]).collect_vec());
    }
}

/// A king's square is free only if that king is the one that moves.
fn other_kings_block(cnf: &mut Cnf, graph: &JumpGraph, at: &Layers) {
    for (later, &king) in at[1..].iter().cartesian_product(&graph.kings) {
        cnf.family("Other kings block", graph.squares[king]);
        cnf.implies([later[king]], [at[0][king]]);
    }
}
