//! Reconstruction as a formula: one layer per ply, up to a horizon that no game exceeds. See Kautz
//! and Selman, "Planning as satisfiability" (ECAI 1992).

mod choice;
mod plies;
mod reach;
mod tally;

use itertools::Itertools;

pub(super) use self::choice::decode;
use self::plies::{ONE_MOVE, Ply, known_occupancy, open_occupancy};
use self::reach::Reach;
use self::tally::Tally;
use super::bounds::cone_bound;
use super::field::{Field, Hop, longest_alternation, pawns};
use super::rules::puzzle::{ByColour, Colour};
use super::{Puzzle, Record};
use crate::Limit;
use crate::error::{Error, Result};
use crate::sat::{Cnf, Formula, Session, SolverCommand, Term, Verdict, check_size};

/// Raised whenever the clauses of an export change. Saved models do not depend on it.
const VERSION: u32 = 2;
/// Puzzles whose formula is estimated at more clauses than this are refused. It is half of
/// what other formulas may have.
pub(super) const LARGEST_PLAN: u64 = 10_000_000;
/// The estimate's weight: clauses for each move that is possible at some ply.
const CLAUSES_PER_MOVE: u64 = 14;

/// The formula that is satisfiable exactly when a game of `at_least` moves or more exists.
///
/// It describes games up to its horizon, which is the cone bound, or `at_least` if that is
/// greater. So a refutation rules out the lengths from `at_least` to the horizon, and for longer
/// games it rests on the cone bound. The horizon is never more than one move beyond the point at
/// which a side has run out of rows.
///
/// # Errors
/// [`Error::TooLarge`], before anything is built, and [`Error::OutOfTime`].
pub fn formula(puzzle: &Puzzle, at_least: usize, limit: &Limit) -> Result<Formula, Error> {
    let field = Field::of(puzzle);
    check_size(least_clauses(&field, at_least), LARGEST_PLAN)?;
    let length = at_least.min(moves_until_out_of_rows(&field) + 1);
    let horizon = cone_bound(&field).unwrap_or(0).max(length);
    let (mut cnf, finished) = Plan::unpruned(&field, horizon)?.encode(Cnf::annotated(), limit)?;
    cnf.family("Long enough", None);
    cnf.require(lasts(&finished, length));

    let description = format!("satisfiable exactly when a game of {at_least} or more moves exists");
    let mut formula = Formula::new(cnf, &description, limit)?;
    formula.describe("encoding", "reconstruct plies");
    formula.describe("version", VERSION);
    formula.describe("horizon", horizon);
    let text = puzzle.to_string();
    for (index, row) in text.lines().skip(1).filter(|row| !row.is_empty()).enumerate() {
        formula.describe(if index < puzzle.rows() { "earlier" } else { "later" }, row);
    }
    choice::name_variables(&field, finished.len(), &mut formula);
    Ok(formula)
}

/// Each move takes a pawn at least one row nearer to the far side.
fn moves_until_out_of_rows(field: &Field) -> usize {
    let rows_left = |colour| {
        let to_go = |spot| field.rows as i32 - 1 - field.advance(colour, spot);
        pawns(&field.earlier, colour).map(to_go).sum()
    };
    longest_alternation(Colour::Black, ByColour::new(rows_left)) as usize
}

/// Each spot costs a clause per ply, whatever else holds.
fn least_clauses(field: &Field, horizon: usize) -> u64 {
    (horizon as u64).saturating_add(1).saturating_mul(field.spot_count() as u64)
}

/// Asks for ever longer games until there is none, or the limit of `record` is reached.
pub(super) fn search(plan: &Plan, record: &Record, solver: Option<&SolverCommand>) -> Result<()> {
    search_in(plan, record, |cnf| Session::new(cnf, solver, &record.limit))
}

/// Like [`search`], in the session that `start` makes of the formula.
pub(super) fn search_in<'a>(
    plan: &Plan,
    record: &Record,
    start: impl FnOnce(Cnf) -> Session<'a>,
) -> Result<()> {
    let (cnf, finished) = plan.encode(Cnf::default(), &record.limit)?;
    let mut session = start(cnf);
    loop {
        let wanted = record.length_to_beat();
        if wanted > record.bound() {
            return Ok(());
        }
        session.require(lasts(&finished, wanted));
        let Verdict::Satisfiable(model) = session.solve()? else {
            return match (session.is_external(), wanted.checked_sub(1)) {
                (true, Some(bound)) => record.tighten_unchecked(bound),
                _ => record.rule_out(wanted, "the SAT solver"),
            };
        };
        let game = decode(plan.field, &model)?;
        if game.moves().len() < wanted {
            return Err(Error::WrongAnswer(format!(
                "the solver's model breaks the formula: its game is shorter than {wanted} moves"
            )));
        }
        record.offer(game)?;
    }
}

/// The game has at least `length` moves.
fn lasts(finished: &[Term], length: usize) -> Term {
    length.checked_sub(1).map_or(Term::True, |last| !finished[last])
}

/// A formula that is known to be small enough to build.
pub(super) struct Plan<'a> {
    field: &'a Field,
    horizon: usize,
    reach: Reach,
}

impl<'a> Plan<'a> {
    /// With every hop that the geometry allows, so that a refutation rests on the clauses alone.
    pub fn unpruned(field: &'a Field, horizon: usize) -> Result<Self> {
        let has_victim = |hop: &Hop| hop.over().is_none() || field.losses(!hop.colour) > 0;
        let all = Colour::BOTH.into_iter().flat_map(|colour| field.hops(colour));
        Self::new(field, &all.filter(has_victim).collect_vec(), horizon, LARGEST_PLAN)
    }

    /// For the games that use only `hops`, which are in the order of [`Field::hops`].
    pub fn new(field: &'a Field, hops: &[Hop], horizon: usize, most_clauses: u64) -> Result<Self> {
        // Checking the spots and the tallies first keeps the finer estimate, which looks at every
        // ply, from taking long.
        let mut estimate = least_clauses(field, horizon);
        if estimate <= u32::MAX.into() {
            estimate += Colour::BOTH
                .iter()
                .map(|&colour| Tally::new(field, colour, horizon).estimate())
                .sum::<u64>();
        }
        check_size(estimate, most_clauses)?;
        let reach = Reach::new(field, hops, horizon);
        let moves: usize = reach.hops.iter().map(Vec::len).sum();
        check_size(estimate + CLAUSES_PER_MOVE * moves as u64, most_clauses)?;
        Ok(Self { field, horizon, reach })
    }

    /// The clauses, and for each length up to the horizon a term that says the game is no longer.
    fn encode(&self, mut cnf: Cnf, limit: &Limit) -> Result<(Cnf, Vec<Term>)> {
        let Self { field, horizon, ref reach } = *self;
        cnf.family(ONE_MOVE, None);
        let choices = choice::numbered_choices(&mut cnf, field, reach);
        let mut tallies = ByColour::new(|colour| Tally::new(field, colour, horizon));
        let mut before = known_occupancy(&field.earlier);
        for (ply, choice) in choices.iter().enumerate() {
            limit.check()?;
            // The extra ply at the horizon has no moves: it only compares with the later snapshot.
            let (hops, after) = match reach.hops.get(ply) {
                Some(hops) => (&hops[..], open_occupancy(&mut cnf, field, reach, ply + 1)),
                None => (&[][..], known_occupancy(&field.later)),
            };
            let options = hops.iter().map(|&hop| (hop, cnf.variable())).collect_vec();
            let mover = Colour::to_move(ply);
            Ply { mover, choice, moves: &options, before: &before, after: &after }.encode(&mut cnf);
            tallies[!mover].count(&mut cnf, &options);
            before = after;
        }
        let finished = choices.iter().map(|choice| choice.finished).collect_vec();
        cnf.family(ONE_MOVE, None);
        for (&now, &next) in finished.iter().tuple_windows() {
            cnf.implies([now], [next]);
        }
        for colour in Colour::BOTH {
            tallies[colour].tie_to_length(&mut cnf, &finished);
        }
        Ok((cnf, finished))
    }
}
