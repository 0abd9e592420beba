//! The SAT backend: asking a solver for one winning king after another.

use super::formula::{Encoding, encode, graph_within_limit};
use super::graph::JumpGraph;
use super::route::Route;
use super::{lazy, walk};
use crate::error::{Error, Result};
use crate::jump_all::{Board, Move};
use crate::sat::{Cnf, Model, Session, SolverCommand, Term, Verdict};
use crate::{Limit, Stats};

/// How many steps of the path are solved at a time.
const STRETCH: usize = 4;

/// A move for each king that the solver lets win, on a board with at least one White piece.
pub(in crate::jump_all) fn winning_moves(
    board: &Board,
    encoding: Encoding,
    solver: Option<&SolverCommand>,
    limit: &Limit,
) -> Result<Vec<Move>> {
    if encoding == Encoding::Lazy {
        return lazy::winning_moves(board, solver, limit);
    }
    let graph = graph_within_limit(board)?;
    if encoding == Encoding::Strong && solver.is_none() {
        return in_stages(board, &graph, limit);
    }
    let mut cnf = Cnf::default();
    let path = cnf.within(limit, |cnf| encode(cnf, &graph, encoding))?;
    let session = Session::new(cnf, solver, limit);
    every_winner(board, &graph, session, &path.at[0], |model, _| {
        path.decode(&graph, model).map(Some)
    })
}

/// Solves the strong formula in two parts. The route's clauses follow from it, so their refutation
/// is final. The far larger path is only built for a route that the solver has found, with that
/// route's values filled in, which leaves most of its clauses satisfied and unwritten.
fn in_stages(board: &Board, graph: &JumpGraph, limit: &Limit) -> Result<Vec<Move>> {
    let mut cnf = Cnf::default();
    let could_be_at = walk::could_be_at(graph, &graph.kings);
    let [start, end] =
        [0, graph.steps()].map(|step| positions(&mut cnf, graph, &could_be_at, step));
    let route = Route::encode(&mut cnf, graph, start, end);

    limit.spend(Stats { is_staged: true, ..Stats::default() });
    let session = Session::new(cnf, None, limit);
    every_winner(board, graph, session, &route.start, |model, cnf| {
        if route.cut_cycles(cnf, graph, model) {
            return Ok(None);
        }
        walk_along(graph, &route.fixed_by(model), limit).map(Some)
    })
}

/// Solves the path a few steps at a time. Any beginning that keeps to the route's last exits can
/// be completed, so no stretch is ever taken back, and each needs only the squares near its start.
fn walk_along(graph: &JumpGraph, route: &Route, limit: &Limit) -> Result<Move> {
    let no_path =
        || Error::WrongAnswer("the solver found a route, but no path along it".to_owned());
    let mut here = route.start.iter().position(|&start| start == Term::True).ok_or_else(no_path)?;
    let (king, mut landings) = (graph.squares[here], Vec::new());
    let mut gone = vec![Term::False; graph.pieces.len()];
    while landings.len() < graph.steps() {
        let mut cnf = Cnf::default();
        let could_be_at = walk::could_be_at(graph, &[here]);
        let mut at = vec![(0..graph.squares.len()).map(|square| (square == here).into()).collect()];
        let steps = 1..=STRETCH.min(graph.steps() - landings.len());
        at.extend(steps.map(|step| positions(&mut cnf, graph, &could_be_at, step)));
        let path = walk::stretch(&mut cnf, graph, route, at, &gone);

        let Verdict::Satisfiable(model) = Session::new(cnf, None, limit).solve()? else {
            return Err(no_path());
        };
        for (from, to) in path.decode(graph, &model)?.jumps() {
            gone[graph.pieces.partition_point(|&piece| piece < from.midpoint(to))] = Term::True;
            here = graph.squares.partition_point(|&square| square < to);
            landings.push(to);
        }
    }
    Ok(Move::new(king, landings))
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
/// `decode` may add clauses against a model in place of reading a move from it.
fn every_winner(
    board: &Board,
    graph: &JumpGraph,
    mut session: Session,
    start: &[Term],
    mut decode: impl FnMut(&Model, &mut Cnf) -> Result<Option<Move>>,
) -> Result<Vec<Move>> {
    let mut moves: Vec<Move> = Vec::new();
    while let Verdict::Satisfiable(model) = session.solve()? {
        let Some(chain) = decode(&model, session.cnf())? else {
            continue;
        };
        let chain = board.replayed(chain)?;
        let king = chain.start();
        if moves.iter().any(|earlier| earlier.start() == king) {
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
    Ok(moves)
}
