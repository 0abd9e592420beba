//! Jump-all: which pieces of the side to move can take every enemy in one legal move?

use itertools::Itertools;

use super::dfs::Deepest;
use super::sat::Decider;
use crate::Limit;
use crate::draughts::rules::priority::Merit;
use crate::draughts::{Backend, Move, Options, Position};
use crate::error::{Error, Result};
use crate::text::listed;

/// The pieces that can take every enemy.
#[derive(Clone, Debug)]
pub struct Winners {
    moves: Vec<Move>,
}

impl Winners {
    /// One legal move for each such piece, in the order of the squares' numbers.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// Finds the pieces that take every enemy in one legal move. Without an enemy there is none.
///
/// # Errors
/// [`Error::OutOfTime`], [`Error::Solver`] or [`Error::SolverGaveUp`] from an external solver, and
/// [`Error::WrongAnswer`] if a check fails.
pub fn winners(position: &Position, options: &Options, limit: &Limit) -> Result<Winners, Error> {
    let difference = |by_sat: &Vec<Move>, by_dfs: &Vec<Move>| {
        let both = [by_sat, by_dfs];
        let gists =
            both.map(|all| all.iter().map(|it| (it.start(), position.merit(it))).collect_vec());
        (gists[0] != gists[1]).then(|| both.map(|moves| listed(moves)))
    };
    let moves = options.settled(Backend::Sat).decide(
        position,
        limit,
        |decider| by_sat(position, decider),
        || by_dfs(position, limit),
        difference,
    )?;
    Ok(Winners { moves })
}

fn by_sat(position: &Position, decider: &Decider) -> Result<Vec<Move>> {
    let everything = Merit { pieces: position.enemies().len(), ..Merit::default() };
    let moves = decider.find_each(&everything)?;
    match moves.first() {
        Some(first) if position.counts_kings() => {
            let best = decider.break_ties(first.clone())?;
            decider.find_each(&position.merit(&best))
        }
        _ => Ok(moves),
    }
}

fn by_dfs(position: &Position, limit: &Limit) -> Result<Vec<Move>> {
    let everything = position.enemies().len();
    let mut moves = Vec::new();
    for mover in position.capturers() {
        moves.extend(Deepest::search(mover, everything, limit, &|_| Ok(()))?);
    }
    Ok(moves.into_iter().max_set_by_key(|capture| position.merit(capture)))
}
