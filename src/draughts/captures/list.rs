//! Every legal capture.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::longest::Run;
use super::sat::Decider;
use crate::Limit;
use crate::draughts::rules::all_captures::every_capture;
use crate::draughts::rules::priority::Merit;
use crate::draughts::rules::routes::{Routes, add_routes};
use crate::draughts::{Backend, Move, Options, Position};
use crate::error::{Error, Result};
use crate::text::counted;

/// The legal captures of a position.
#[derive(Clone, Debug)]
pub struct Captures {
    position: Position,
    moves: Vec<Move>,
    routes: u128,
}

impl Captures {
    /// One move for each outcome: a start, an end, a set of victims, and whether it crowns.
    ///
    /// They are sorted by the numbers of those squares, and do not depend on the backend.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The most pieces that one of them takes, or 0.
    pub fn longest(&self) -> usize {
        self.moves.iter().map(|capture| capture.captured().len()).fold(0, usize::max)
    }

    /// The number of routes: moves that differ in any landing square.
    pub fn routes(&self) -> u128 {
        self.routes
    }

    /// Shows `visit` every route, outcome by outcome, until it breaks off.
    ///
    /// # Errors
    /// [`Error::OutOfTime`].
    pub fn for_each_route(
        &self,
        limit: &Limit,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        for capture in &self.moves {
            if Routes::like(&self.position, capture, limit)?.visit(&mut visit)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// Finds the legal captures of the side to move, and counts their routes without walking them.
///
/// The SAT backend enumerates the outcomes; the routes of each are then counted among its victims.
///
/// # Errors
/// [`Error::TooManyRoutes`] if counting needs more than two million states, [`Error::OutOfTime`],
/// [`Error::Solver`] or [`Error::SolverGaveUp`] from an external solver, and
/// [`Error::WrongAnswer`] if a check fails.
pub fn captures(position: &Position, options: &Options, limit: &Limit) -> Result<Captures, Error> {
    let in_order = |(mut moves, routes): Listing| {
        moves.sort_by_cached_key(Move::outcome);
        (moves, routes)
    };
    let (moves, routes) = options.settled(Backend::Dfs).decide(
        position,
        limit,
        |decider| by_sat(position, decider, limit).map(in_order),
        || every_capture(position, limit).map(in_order),
        difference,
    )?;
    Ok(Captures { position: position.clone(), moves, routes })
}

/// A move for each outcome, and the number of routes.
type Listing = (Vec<Move>, u128);

fn by_sat(position: &Position, decider: &Decider, limit: &Limit) -> Result<Listing> {
    let mut demand = Merit::default();
    if position.rules().demands_most_pieces() {
        let best = match Run::to_the_end(position, limit).by_sat(decider) {
            // The list itself has not been begun.
            Err(Error::Unproved(_)) => Err(Error::OutOfTime),
            best => best,
        }?;
        demand = best.map_or(demand, |best| position.merit(&best.answer));
    }
    let (mut moves, mut count) = (Vec::new(), 0);
    for mover in position.capturers() {
        for outcome in decider.outcomes(mover, &demand)? {
            let mut routes = Routes::like(position, &outcome, limit)?;
            count = add_routes(count, routes.count()?)?;
            let _ = routes.visit(&mut |first| {
                moves.push(first);
                ControlFlow::Break(())
            })?;
        }
    }
    Ok((moves, count))
}

fn difference(by_sat: &Listing, by_dfs: &Listing) -> Option<[String; 2]> {
    let pairs = by_sat.0.iter().zip_longest(&by_dfs.0).map(itertools::EitherOrBoth::left_and_right);
    let first = pairs.into_iter().find(|(one, other)| one != other).unwrap_or_default();
    let in_words = |((moves, routes), example): (&Listing, Option<&Move>)| {
        let example = example.map_or(String::new(), |capture| format!(", among them {capture}"));
        format!("{} by {routes} routes{example}", counted(moves.len(), "outcome"))
    };
    (by_sat != by_dfs).then(|| [(by_sat, first.0), (by_dfs, first.1)].map(in_words))
}
