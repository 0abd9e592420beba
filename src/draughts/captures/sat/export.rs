//! A position's formula for other solvers, and the move in their models.

use std::io::Read;

use itertools::Itertools;

use super::Capture;
use crate::draughts::captures::longest::own_search;
use crate::draughts::{Move, Notation, Options, PRIORITY_LIMIT, Position, Rules, longest, verify};
use crate::error::{Error, Result};
use crate::optimise::{Best, Referee, audit, audit_denial};
use crate::sat::{
    Cnf, Formula, MOST_CLAUSES, Misses, Model, Reply, Term, Totalizer, Verdict, check_size,
    read_reply,
};
use crate::text::counted;
use crate::{Limit, Longest};

/// Raised whenever the clauses of an export change. Saved models do not depend on it.
const VERSION: u32 = 2;

/// The formula that is satisfiable exactly when a legal capture takes `at_least` pieces or more.
///
/// It is self-contained: every model holds such a capture, though perhaps an unfinished or
/// outranked one.
///
/// # Errors
/// [`Error::TooLarge`] and [`Error::OutOfTime`].
pub fn formula(position: &Position, at_least: usize, limit: &Limit) -> Result<Formula, Error> {
    let mut cnf = Cnf::annotated();
    cnf.within(limit, |cnf| encode(cnf, position, at_least))??;
    let pieces = counted(at_least.max(1), "piece");
    let description = format!("satisfiable exactly when a legal capture takes {pieces} or more");
    described(cnf, position, &description, limit)
}

/// Any capture, or none if there is none, with a soft clause for each enemy.
///
/// # Errors
/// As for [`formula`].
pub fn weighted_formula(position: &Position, limit: &Limit) -> Result<Formula> {
    let mut cnf = Cnf::annotated();
    let mut taken = Vec::new();
    if !position.capturers().is_empty() {
        taken = cnf.within(limit, |cnf| encode(cnf, position, 0))??;
    }
    // The pieces out of reach count too, so that the cost is the number of pieces left.
    cnf.family("Out of reach", None);
    for _ in taken.len()..position.enemies().len() {
        let never = cnf.variable();
        cnf.require(!never);
        taken.push(never);
    }
    let description = "the least cost is the fewest enemy pieces that one legal move can leave";
    Ok(described(cnf, position, description, limit)?.rewarding(&taken))
}

fn described(cnf: Cnf, position: &Position, description: &str, limit: &Limit) -> Result<Formula> {
    let mut formula = Formula::new(cnf, description, limit)?;
    describe(&mut formula, position.rules());
    formula.describe("fen", position);
    Ok(formula)
}

/// Writes the header lines that every formula about draughts has.
pub(in crate::draughts) fn describe(formula: &mut Formula, rules: Rules) {
    formula.describe("encoding", "draughts route");
    formula.describe("version", VERSION);
    formula.describe("rules", rules);
    formula.describe(
        "squares",
        "a1 is White's near left corner; axis 0 rises to the right, 1 to the left",
    );
    formula.describe("jumped[p][s][a]", "piece p jumps the piece on s along axis a");
    formula.describe("last[p][s][t]", "its last jump is over s, towards t");
    formula.describe("begins[p][s][a]", "it leaves its first square s along axis a");
    formula.describe("turns[p][s][n]", "it turns on s at least n times");
}

/// Turns a solver's answer to a [`formula`] of any release, or a `MaxSAT` solver's, into a legal
/// capture. If the rules demand another than the model's, it is that one, with a note.
///
/// `at_least` is what the formula asks for, if that is known. `None` is that no capture takes so
/// many. That, and an optimum, are held against a search of two seconds.
///
/// # Errors
/// [`Error::Input`] if the answer is unreadable or cut off, [`Error::SolverGaveUp`] if it is
/// "unknown", [`Error::WrongAnswer`] if it is proved false, and [`Error::Unconfirmed`].
pub fn read_model(
    position: &Position,
    at_least: Option<usize>,
    answer: impl Read,
) -> Result<Option<Longest<Move>>, Error> {
    let own = |limit: &Limit| own_search(position, limit);
    // A model is a capture, so it takes a piece whatever is asked for.
    let at_least = at_least.map(|pieces| pieces.max(1));
    let Reply { verdict: Verdict::Satisfiable(model), optimum } = read_reply(answer)? else {
        return audit_denial::<Position, _>(at_least, own).map(|()| None);
    };
    let pieces = position.enemies().len();
    let (answer, bound) = if optimum.is_some() && position.capturers().is_empty() {
        (None, 0)
    } else {
        (Some(capture_in(position, &model)?), pieces)
    };
    let length = answer.as_ref().map_or(0, |capture| capture.captured().len());
    Position::check_length(length, at_least)?;
    let said = Best { answer, length, bound, bound_is_unchecked: false }.trusting(optimum, pieces);
    made_legal(position, Longest::of::<Position>(audit::<Position, _>(said, &Limit::none(), own)?))
        .map(Some)
}

/// The formula knows nothing of priority.
fn made_legal(position: &Position, mut found: Longest<Move>) -> Result<Longest<Move>> {
    let Some(capture) = &found.capture else { return Ok(found) };
    let (written, limit) =
        (Notation::new(capture.path().iter().copied()), Limit::after(PRIORITY_LIMIT));
    if let Err(fault) = verify(position, &written, &limit)? {
        let legal = longest(position, &Options::default(), &limit, &|_| ())?;
        if legal.standing.length > found.standing.bound {
            return Err(Error::WrongAnswer(format!(
                "the solver's optimum is {}, but a capture takes {}",
                found.standing.length, legal.standing.length
            )));
        }
        found.note = Some(format!("the model holds {capture}, but {fault}"));
        (found.capture, found.standing.length) = (legal.capture, legal.standing.length);
    }
    // Where only the longest is legal, the test of legality has proved the bound.
    if position.rules().demands_most_pieces() {
        let standing = &mut found.standing;
        (standing.bound, standing.bound_is_unchecked) = (standing.length, false);
    }
    Ok(found)
}

fn capture_in(position: &Position, model: &Model) -> Result<Move> {
    let captures = numbered_captures(&mut Cnf::default(), position)?;
    let mut paths = captures.iter().map(|(_, capture)| capture.path(model));
    let path = paths.find(|path| !path.is_empty());
    position.completed(&path.unwrap_or_default())
}

/// For each piece that has a jump, the term that chooses it and its capture.
///
/// A saved model is decoded by these variables, so their numbers are fixed for good: whatever needs
/// another variable belongs in [`encode`].
fn numbered_captures(cnf: &mut Cnf, position: &Position) -> Result<Vec<(Term, Capture)>> {
    let (mut estimate, mut captures) = (0, Vec::new());
    for mover in position.capturers() {
        let moves = cnf.named_if(true, format_args!("moves[{}]", mover.start.square));
        let capture = Capture::given(cnf, mover, moves, &[]);
        estimate += capture.estimate();
        check_size(estimate + cnf.clause_count() as u64, MOST_CLAUSES)?;
        captures.push((moves, capture));
    }
    Ok(captures)
}

/// Returns a term for each piece that could be taken.
fn encode(cnf: &mut Cnf, position: &Position, at_least: usize) -> Result<Vec<Term>> {
    let (choices, captures): (Vec<_>, Vec<_>) =
        numbered_captures(cnf, position)?.into_iter().unzip();
    cnf.family("One piece moves", None);
    cnf.exactly_one(&choices);
    let taken = |enemy| {
        cnf.family("Each piece once", enemy);
        let is_taken = cnf.or(&captures.iter().map(|capture| capture.takes[enemy]).collect_vec());
        cnf.name(is_taken, format_args!("taken[{enemy}]"))
    };
    let mut taken = position.enemies().into_iter().map(taken).collect_vec();
    taken.retain(|&term| term != Term::False);
    let count = Totalizer::estimate(taken.len(), taken.len().saturating_sub(at_least));
    check_size(count + captures.iter().map(Capture::estimate).sum::<u64>(), MOST_CLAUSES)?;
    for capture in &captures {
        capture.connect(cnf);
    }
    cnf.family("Enough pieces", None);
    Misses::of(&taken).require(cnf, at_least);
    Ok(taken)
}
