//! The choice of an [`Encoding`], the estimate of its size, and building it for export.

use super::graph::JumpGraph;
use super::path::{Path, numbered_positions};
use super::route::Route;
use super::{path, plain, walk};
use crate::Limit;
use crate::error::{Error, Result};
use crate::jump_all::board::CONTEST_SIZE;
use crate::jump_all::{Board, Move};
use crate::sat::{Cnf, Formula, MOST_CLAUSES, Model, check_size};

/// Raised whenever the clauses of an export change. Saved models do not depend on it.
const VERSION: u32 = 4;
/// Past the contests' size, the default is lazy once the estimate is above this.
const MOST_CLAUSES_BY_DEFAULT: u64 = 500_000;
/// The estimate's weights: clauses per step for each piece, and for each square with a jump.
const CLAUSES_PER_PIECE: u64 = 12;
const CLAUSES_PER_SQUARE: u64 = 8;

/// How the puzzle is put into clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// [`Self::Strong`], but [`Self::Lazy`] where a large board is to be solved.
    #[default]
    Auto,
    /// The bounded path, with redundant clauses that make every contest board easy. An export and an
    /// external solver get it whole, and varisat [in stages](crate::Stats::is_staged).
    Strong,
    /// The textbook bounded path alone, for teaching and as a hard benchmark.
    Plain,
    /// No steps, and connectivity only where a model lacks it. It answers every board, but grows
    /// as it is solved, and so cannot be exported.
    Lazy,
}

impl Encoding {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Strong => "strong",
            Self::Plain => "plain",
            Self::Lazy => "lazy",
        }
    }

    /// What a solver is given for this `board`.
    #[must_use]
    pub fn on(self, board: &Board) -> Self {
        let is_large = || board.size() > CONTEST_SIZE && estimate(board) > MOST_CLAUSES_BY_DEFAULT;
        match self {
            Self::Auto if is_large() => Self::Lazy,
            Self::Auto => Self::Strong,
            given => given,
        }
    }
}

pub(in crate::jump_all) fn formula(
    board: &Board,
    encoding: Encoding,
    limit: &Limit,
) -> Result<Formula> {
    if encoding == Encoding::Lazy {
        return Err(Error::Usage(
            "the lazy formula cannot be exported: it is only completed as it is solved".to_owned(),
        ));
    }
    let encoding = if encoding == Encoding::Plain { encoding } else { Encoding::Strong };
    let graph = graph_within_limit(board)?;
    let mut cnf = Cnf::annotated();
    cnf.within(limit, |cnf| encode(cnf, &graph, encoding))?;
    let description =
        "satisfiable exactly when a Black king can capture every White piece in one move";
    let mut formula = Formula::new(cnf, description, limit)?;
    formula.describe("encoding", format_args!("jump-all {}", encoding.name()));
    formula.describe("version", VERSION);
    board.describe_in(&mut formula);
    formula.describe("pos[t][s]", "the king is on square s after t jumps");
    formula.describe("cap[t][s]", "jump t captures the piece on square s");
    Ok(formula)
}

/// The move in a model of an exported formula. It has not been replayed yet.
pub(in crate::jump_all) fn decode(board: &Board, model: &Model) -> Result<Move> {
    path::decode_saved(&JumpGraph::squares_of(board), board.white_pieces().len(), model)
}

/// About how many clauses a step-indexed formula has.
fn estimate(board: &Board) -> u64 {
    let pieces = board.white_pieces().len() as u64;
    let squares = JumpGraph::squares_of(board).len() as u64;
    (pieces + 1) * (CLAUSES_PER_PIECE * pieces + CLAUSES_PER_SQUARE * squares)
}

pub(super) fn graph_within_limit(board: &Board) -> Result<JumpGraph> {
    check_size(estimate(board), MOST_CLAUSES)?;
    Ok(JumpGraph::of(board))
}

/// Writes a step-indexed formula, whole.
pub(super) fn encode(cnf: &mut Cnf, graph: &JumpGraph, encoding: Encoding) -> Path {
    // A move of no jumps has no route to describe.
    if encoding == Encoding::Plain || graph.steps() == 0 {
        return plain::encode(cnf, graph);
    }
    let at = numbered_positions(cnf, graph, walk::could_be_at(graph, &graph.kings));
    let route = Route::encode(cnf, graph, at[0].clone(), at[graph.steps()].clone());
    route.require_tree(cnf, graph);
    walk::whole(cnf, graph, &route, at)
}
