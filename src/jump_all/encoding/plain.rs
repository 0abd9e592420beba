//! The textbook encoding: a bounded path and nothing more. It is short, and hard to solve.

use itertools::Itertools;

use super::graph::JumpGraph;
use super::path::{Path, numbered_positions};
use crate::sat::Cnf;

pub(super) fn encode(cnf: &mut Cnf, graph: &JumpGraph) -> Path {
    let at = numbered_positions(cnf, graph, |step, square| step > 0 || graph.holds_king(square));
    let captures = (0..graph.steps()).map(|_| cnf.variables(graph.pieces.len())).collect();
    let path = Path { at, captures };
    one_square_and_one_capture_per_step(cnf, &path);
    jumps_follow_the_board(cnf, graph, &path);
    each_piece_is_captured_once(cnf, graph, &path);
    other_kings_block(cnf, graph, &path);
    path
}

/// The king is in one place at a time, and a jump takes one piece.
fn one_square_and_one_capture_per_step(cnf: &mut Cnf, path: &Path) {
    for choice in path.at.iter().chain(&path.captures) {
        cnf.exactly_one(choice);
    }
}

/// The king captures a piece next to it, and lands just beyond that piece.
fn jumps_follow_the_board(cnf: &mut Cnf, graph: &JumpGraph, path: &Path) {
    for ((before, after), captures) in path.at.iter().tuple_windows().zip(&path.captures) {
        for (from, exits) in graph.exits.iter().enumerate() {
            cnf.implies([before[from]], exits.iter().map(|exit| captures[exit.piece]));
            for exit in exits {
                cnf.implies([before[from], captures[exit.piece]], [after[exit.to]]);
            }
        }
    }
}

/// A winning move takes every piece, and a captured piece is gone.
fn each_piece_is_captured_once(cnf: &mut Cnf, graph: &JumpGraph, path: &Path) {
    for piece in 0..graph.pieces.len() {
        cnf.exactly_one(&path.captures.iter().map(|step| step[piece]).collect_vec());
    }
}

/// A king's square is free only if that king is the one that moves.
fn other_kings_block(cnf: &mut Cnf, graph: &JumpGraph, path: &Path) {
    for (at, &king) in path.at[1..].iter().cartesian_product(&graph.kings) {
        cnf.implies([at[king]], [path.at[0][king]]);
    }
}
