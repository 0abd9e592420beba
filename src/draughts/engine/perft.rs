//! Perft: counting the games of some length, by which move generators are compared.

use super::{Bits, Counting, Engine, Ply, State, with_engine};
use crate::Limit;
use crate::draughts::rules::routes::{Routes, add_routes};
use crate::draughts::{Move, Position};
use crate::error::{Error, Result};

/// Below this depth a count takes too little time to look at the clock.
const WATCHED_DEPTH: usize = 4;

/// The deepest count. The search recurses once for each ply.
const MOST_PERFT_PLIES: usize = 200;

/// The number of sequences of `depth` legal moves.
///
/// ```
/// use checkers_sat::Limit;
/// use checkers_sat::draughts::{Counting, Position, RuleSet, perft};
///
/// let start = Position::start(RuleSet::English);
/// assert_eq!(perft(&start, 5, Counting::Outcomes, &Limit::none())?, 7361);
/// # Ok::<(), checkers_sat::Error>(())
/// ```
///
/// # Errors
/// [`Error::OutOfTime`], [`Error::Usage`] above 200 plies, and as for [`Position::legal_moves`].
pub fn perft(
    position: &Position,
    depth: usize,
    counting: Counting,
    limit: &Limit,
) -> Result<u128, Error> {
    if depth > MOST_PERFT_PLIES {
        return Err(Error::Usage(format!("perft counts at most {MOST_PERFT_PLIES} plies")));
    }
    if depth == 0 {
        return Ok(1);
    }
    let by_engine = with_engine!(position.rules(), |engine| {
        let mut walk = Walk { engine, counting, plies: Vec::new(), limit };
        walk.leaves(engine.state(position), depth)
    });
    if let Some(leaves) = by_engine {
        return limit.check().map(|()| leaves.into());
    }
    let mut parts = divide(position, depth, counting, limit)?.into_iter();
    parts.try_fold(0, |sum, (_, leaves)| add_routes(sum, leaves))
}

/// Each legal move, with its share of [`perft`]. A `depth` of 0 counts as 1.
///
/// # Errors
/// As for [`perft`].
pub fn divide(
    position: &Position,
    depth: usize,
    counting: Counting,
    limit: &Limit,
) -> Result<Vec<(Move, u128)>, Error> {
    limit.check()?;
    let share = |first: Move| {
        let ways = match counting {
            Counting::Routes if !first.captured().is_empty() => {
                Routes::like(position, &first, limit)?.count_long_forms()?
            }
            _ => 1,
        };
        let leaves = perft(&position.after(&first), depth.saturating_sub(1), counting, limit)?;
        Ok((first, ways.saturating_mul(leaves)))
    };
    position.legal_moves(limit)?.into_iter().map(share).collect()
}

struct Walk<'a, B> {
    engine: &'a Engine<B>,
    counting: Counting,
    /// The moves of every state on the way, end to end.
    plies: Vec<Ply<B>>,
    limit: &'a Limit,
}

impl<B: Bits> Walk<'_, B> {
    /// The last ply is counted without being played. At the limit, the count is too low.
    fn leaves(&mut self, state: State<B>, depth: usize) -> u64 {
        let Self { engine, counting, .. } = *self;
        if depth == 1 {
            return engine.count(state, counting, &mut self.plies) as u64;
        }
        if depth >= WATCHED_DEPTH && self.limit.is_reached() {
            return 0;
        }
        let (first, mut leaves) = (self.plies.len(), 0);
        engine.generate(state, counting, &mut self.plies);
        for index in first..self.plies.len() {
            let next = state.after(self.plies[index]);
            leaves += if depth == 2 {
                engine.count(next, counting, &mut self.plies) as u64
            } else {
                self.leaves(next, depth - 1)
            };
        }
        self.plies.truncate(first);
        leaves
    }
}
