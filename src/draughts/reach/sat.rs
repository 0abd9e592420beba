//! The SAT backend, the export, and the game in another solver's model.

use std::io::Read;

use super::encoding::encode;
use super::query::ReachQuery;
use super::{Reached, Record, own_search};
use crate::Limit;
use crate::draughts::Line;
use crate::draughts::game_sat::{SquareIndex, positions_in};
use crate::error::{Error, Result};
use crate::optimise::{Referee, audit_denial};
use crate::sat::{Cnf, Formula, Session, SolverCommand, Verdict, read_verdict};
use crate::text::counted;

/// Raised whenever the clauses of an export change. Saved models do not depend on it.
const VERSION: u32 = 1;

/// Asks for each length in turn, from the record's bound up.
pub(super) fn search(
    query: &ReachQuery,
    record: &Record,
    solver: Option<&SolverCommand>,
) -> Result<()> {
    let (board, limit) = (&SquareIndex::new(query.from.rules()), &record.limit);
    loop {
        let plies = record.bound();
        let mut cnf = Cnf::default();
        let game = cnf.within(limit, |cnf| encode(cnf, board, query, plies))?;
        if let Some(line) = game.solve(&mut Session::new(cnf, solver, limit))? {
            return record.offer(line);
        }
        if query.plies.is_some() || query.longest().is_some_and(|longest| plies + 2 > longest) {
            return Err(query.denied("the SAT solver"));
        }
        match plies + 2 {
            bound if bound > ReachQuery::MOST_PLIES => return Ok(()),
            bound if solver.is_some() => record.tighten_unchecked(bound)?,
            bound => record.tighten(bound)?,
        }
    }
}

/// The formula for a game of exactly so many `plies`. If it is `to_be_refuted`, it is solved first,
/// and gains the clauses that were needed against illegal models.
///
/// # Errors
/// [`Error::Usage`] on a board over 12×12 or for over 250 plies, [`Error::TooLarge`] and [`Error::OutOfTime`].
pub fn reach_formula(
    query: &ReachQuery,
    plies: usize,
    to_be_refuted: bool,
    limit: &Limit,
) -> Result<Formula> {
    super::check_size(query)?;
    ReachQuery::check_plies(plies)?;
    let (board, mut cnf) = (&SquareIndex::new(query.from.rules()), Cnf::annotated());
    let game = cnf.within(limit, |cnf| encode(cnf, board, query, plies))?;
    let stated = cnf.clause_count();
    if to_be_refuted {
        let mut session = Session::new(cnf, None, limit);
        game.solve(&mut session)?;
        cnf = std::mem::take(session.cnf());
    }
    let added = cnf.clause_count() - stated;
    let description = format!(
        "every legal game of {} between the two positions satisfies it",
        counted(plies, "ply")
    );
    let mut formula = Formula::new(cnf, &description, limit)?;
    let header = [
        ("encoding", "draughts plies".to_owned()),
        ("version", VERSION.to_string()),
        ("rules", board.rules.to_string()),
        ("from", query.from.to_string()),
        ("fen", query.to.to_string()),
        ("plies", plies.to_string()),
        ("squares", "a1 is White's near left corner; ways 0 to 3 are down left, down right, up left, up right".to_owned()),
        ("white_man[t][s]", "after t plies, a White man stands on s; so too for the other pieces".to_owned()),
        ("from[t][s]", "ply t starts on s; it ends on to[t][s], and takes each victim[t][s]".to_owned()),
        ("jumps_man[t][s][w]", "in ply t a man jumps over s, along way w".to_owned()),
        ("trusted", "that no game is lost by the families `Where the pieces can be`, `Each goal has a man in reach` and `The tally of rows`".to_owned()),
        ("trusted", format!("the last {}, added against illegal models while solving", counted(added, "clause"))),
        ("models", "one may still hold a loose loop or an outranked capture; --solver rules those out".to_owned()),
    ];
    for (key, value) in header {
        formula.describe(key, value);
    }
    Ok(formula)
}

/// The game in a solver's answer to a [`reach_formula`]. `None` is that there is none of so many `plies`,
/// as a search of two seconds has confirmed.
///
/// # Errors
/// As for [`read_model`](crate::draughts::read_model).
pub fn read_reach_model(
    query: &ReachQuery,
    plies: usize,
    answer: impl Read,
) -> Result<Option<Reached>> {
    super::check_size(query)?;
    ReachQuery::check_plies(plies)?;
    let Verdict::Satisfiable(model) = read_verdict(answer)? else {
        let query = &ReachQuery { plies: Some(plies), ..query.clone() };
        let own = |limit: &Limit| own_search(query, limit);
        return audit_denial::<ReachQuery, _>(Some(0), own).map(|()| None);
    };
    let positions =
        positions_in(&model, &SquareIndex::new(query.from.rules()), query.from.turn(), plies)?;
    let line = Line::through(&positions)?.map_err(|ply| {
        Error::WrongAnswer(format!(
            "the model fails the replay: no legal move leads from {} to {}; if it is a model of this \
             formula, it breaks a rare rule that --solver would add",
            positions[ply],
            positions[ply + 1]
        ))
    })?;
    query.measure(&line)?;
    Ok(Some(Reached::unproved(query, line)))
}
