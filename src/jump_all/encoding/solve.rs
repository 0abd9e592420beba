//! The SAT backend: asking a solver for one winning king after another.

use itertools::Itertools;

use super::graph::JumpGraph;
use super::route::Route;
use super::{Encoding, encode, graph_within_limit, walk};
use crate::Limit;
use crate::error::{Error, Result};
use crate::jump_all::{Board, Move, Options};
use crate::sat::{Cnf, Model, Session, Stats, Term, Verdict};

/// A move for each king that the solver lets win, on a board with at least one White piece.
pub(in crate::jump_all) fn winning_moves(
    board: &Board,
    options: &Options,
    limit: &Limit,
) -> Result<(Vec<Move>, Stats)> {
    let graph = graph_within_limit(board)?;
    let solver = options.solver.as_ref();
    if options.encoding == Encoding::Strong && solver.is_none() {
        return route_first(board, &graph, limit);
    }
    let (cnf, path) = encode(&graph, options.encoding);
    let session = Session::new(cnf, solver, limit);
    every_winner(board, &graph, session, &path.at[0], |model| path.decode(&graph, model))
}

/// Solves the strong formula in two parts. The route's clauses are a subset of it, so their
/// refutation is final. The far larger path is only built for a route that the solver has found,
/// with that route's values filled in, which leaves most of its clauses satisfied and unwritten.
fn route_first(board: &Board, graph: &JumpGraph, limit: &Limit) -> Result<(Vec<Move>, Stats)> {
    let mut cnf = Cnf::default();
    let could_be_at = walk::could_be_at(graph, &graph.kings);
    let [start, end] =
        [0, graph.steps()].map(|step| positions(&mut cnf, graph, &could_be_at, step));
    let route = Route::encode(&mut cnf, graph, start, end);

    let mut path_stats = Stats::default();
    let session = Session::new(cnf, None, limit);
    let (moves, mut stats) = every_winner(board, graph, session, &route.start, |model| {
        walk_along(graph, &route.fixed_by(model), limit, &mut path_stats)
    })?;
    stats += path_stats;
    Ok((moves, stats))
}

fn walk_along(graph: &JumpGraph, route: &Route, limit: &Limit, stats: &mut Stats) -> Result<Move> {
    let mut cnf = Cnf::default();
    let king = route.start.iter().positions(|&start| start == Term::True).collect_vec();
    let could_be_at = walk::could_be_at(graph, &king);
    let mut at = vec![route.start.clone()];
    at.extend((1..graph.steps()).map(|step| positions(&mut cnf, graph, &could_be_at, step)));
    at.push(route.end.clone());
    let path = walk::encode(&mut cnf, graph, route, at);

    let mut session = Session::new(cnf, None, limit);
    let verdict = session.solve()?;
    *stats += session.stats();
    match verdict {
        Verdict::Satisfiable(model) => path.decode(graph, &model),
        Verdict::Unsatisfiable => {
            Err(Error::WrongAnswer("the solver found a route, but no path along it".to_owned()))
        }
    }
}

fn positions(
    cnf: &mut Cnf,
    graph: &JumpGraph,
    could_be_at: impl Fn(usize, usize) -> bool,
    step: usize,
) -> Vec<Term> {
    let squares = 0..graph.squares.len();
    squares.map(|square| cnf.variable_if(could_be_at(step, square))).collect()
}

/// Solves, forbids the start of the king that won, and repeats until no other king can.
fn every_winner(
    board: &Board,
    graph: &JumpGraph,
    mut session: Session,
    start: &[Term],
    mut decode: impl FnMut(&Model) -> Result<Move>,
) -> Result<(Vec<Move>, Stats)> {
    let mut moves: Vec<Move> = Vec::new();
    while let Verdict::Satisfiable(model) = session.solve()? {
        let chain = board.replayed(decode(&model)?)?;
        let king = chain.king();
        if moves.iter().any(|earlier| earlier.king() == king) {
            return Err(Error::WrongAnswer(format!(
                "the solver's model breaks the formula: it moves {king}, which was ruled out"
            )));
        }
        moves.push(chain);
        if moves.len() == graph.kings.len() {
            break;
        }
        session.require(!start[graph.squares.partition_point(|&square| square < king)]);
    }
    Ok((moves, session.stats()))
}
