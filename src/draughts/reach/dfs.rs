//! Iterative deepening with a lower bound, as in IDA* (R. Korf, 1985): a depth-first search for a
//! game of each length in turn.

use super::Record;
use super::bounds::DistanceBounds;
use super::query::ReachQuery;
use crate::draughts::engine::{Bits, Counting, Engine, Memo, Ply, State};
use crate::error::Result;
use crate::limit::Clock;

const MEGABYTES: usize = 300;
const NAME: &str = "the search";

/// For a state: a bit for each number of full moves in which the target cannot be reached.
type Failures = u128;
const HOPELESS: Failures = Failures::MAX;

enum Descent {
    Found,
    TooShort,
    Hopeless,
}

pub(super) fn search<B: Bits>(
    engine: &Engine<B>,
    bounds: &DistanceBounds<B>,
    query: &ReachQuery,
    record: &Record,
) -> Result<()> {
    let memo = Memo::new(MEGABYTES << 20);
    let mut dfs = Dfs {
        engine,
        query,
        bounds,
        memo,
        plies: Vec::new(),
        game: Vec::new(),
        clock: Clock::new(&record.limit),
    };
    let mut plies = record.bound();
    while plies <= ReachQuery::MOST_PLIES {
        match dfs.visit(engine.state(&query.from), plies)? {
            Descent::Found => {
                dfs.game.reverse();
                return record.offer(engine.replayed(&query.from, &dfs.game)?);
            }
            Descent::TooShort if query.plies.is_none() => {
                plies = (plies + 2).max(record.bound());
            }
            _ => return Err(query.denied(NAME)),
        }
        record.tighten(plies)?;
    }
    Ok(())
}

struct Dfs<'a, B> {
    engine: &'a Engine<B>,
    query: &'a ReachQuery,
    bounds: &'a DistanceBounds<'a, B>,
    memo: Memo<B, Failures>,
    /// The moves of every state on the way, end to end.
    plies: Vec<Ply<B>>,
    /// The game that is found, from its last move back.
    game: Vec<Ply<B>>,
    clock: Clock<'a>,
}

impl<B: Bits> Dfs<'_, B> {
    fn visit(&mut self, state: State<B>, left: usize) -> Result<Descent> {
        if left == 0 && state == self.bounds.target {
            return Ok(Descent::Found);
        }
        self.clock.tick(1)?;
        let (failures, bit) = (self.memo.get(state).unwrap_or(0), 1 << (left / 2));
        if failures & bit != 0 {
            return Ok(if failures == HOPELESS { Descent::Hopeless } else { Descent::TooShort });
        }
        match self.bounds.prospect(state) {
            None => return Ok(Descent::Hopeless),
            Some(prospect) if left < prospect.least.max(1) => return Ok(Descent::TooShort),
            // Where the shortest game is wanted, a shorter one would have been found.
            Some(prospect) if left > prospect.most => return Ok(Descent::Hopeless),
            Some(_) => {}
        }
        let (first, mut outcome) = (self.plies.len(), Descent::Hopeless);
        self.engine.generate(state, Counting::Outcomes, &mut self.plies);
        for index in first..self.plies.len() {
            let ply = self.plies[index];
            match self.visit(state.after(ply), left - 1)? {
                Descent::Found => {
                    self.game.push(ply);
                    return Ok(Descent::Found);
                }
                Descent::TooShort => outcome = Descent::TooShort,
                Descent::Hopeless => {}
            }
        }
        self.plies.truncate(first);
        let learnt = match outcome {
            _ if self.query.plies.is_some() => bit,
            Descent::Hopeless => HOPELESS,
            _ => bit | (bit - 1),
        };
        self.memo.set(state, failures | learnt);
        Ok(outcome)
    }
}
