//! Whether a piece can take every enemy in just one order.

use std::collections::HashSet;

use rustc_hash::FxBuildHasher;

use crate::Limit;
use crate::draughts::Move;
use crate::draughts::rules::jump_map::JumpMap;
use crate::draughts::rules::jumps::Mover;
use crate::draughts::rules::routes::MOST_STATES;
use crate::draughts::rules::taken::Taken;
use crate::error::{Error, Result};

/// In how many ways a piece takes every enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draughts) enum Ways {
    OneRoute,
    /// There is a choice of landing square, but not of the next victim.
    OneOrder,
    SeveralOrders,
}

/// Looks for other ways than `known`, which takes every enemy. It follows `known` first, since a
/// second order mostly parts from it late.
pub(in crate::draughts) fn ways_like(mover: Mover, known: &Move, limit: &Limit) -> Result<Ways> {
    let map = &JumpMap::of(mover);
    let mut search = Search { map, known, limit, dead_ends: HashSet::default(), ways: None };
    search.descend(0, &mut Taken::none(mover.position), 0, true)?;
    search.ways.ok_or_else(|| Error::WrongAnswer(format!("the DFS does not find {known}")))
}

struct Search<'a> {
    map: &'a JumpMap,
    known: &'a Move,
    limit: &'a Limit,
    dead_ends: HashSet<(usize, Taken), FxBuildHasher>,
    ways: Option<Ways>,
}

impl Search<'_> {
    /// Returns whether the enemies that are left after `done` jumps can all be taken.
    fn descend(
        &mut self,
        stand: usize,
        taken: &mut Taken,
        done: usize,
        is_in_order: bool,
    ) -> Result<bool> {
        let (map, known) = (self.map, self.known);
        let Some(&expected) = known.captured().get(done) else {
            self.ways = Some(match self.ways {
                _ if !is_in_order => Ways::SeveralOrders,
                None => Ways::OneRoute,
                Some(_) => Ways::OneOrder,
            });
            return Ok(true);
        };
        let state = (stand, taken.clone());
        if self.dead_ends.contains(&state) {
            return Ok(false);
        }
        self.limit.check()?;
        let mut choices = Vec::new();
        if done + map.within_reach(stand, taken) == known.captured().len() {
            for &(victim, ref landings) in
                map.jumps[stand].iter().filter(|jump| !taken.contains(jump.0))
            {
                choices.extend(landings.iter().map(|&landing| (victim, landing)));
            }
        }
        choices.sort_by_key(|&(victim, landing)| {
            (victim != expected, map.stands[landing].square != known.path()[done + 1])
        });
        let mut succeeds = false;
        for (victim, landing) in choices {
            taken.toggle(victim);
            succeeds |= self.ways == Some(Ways::SeveralOrders)
                || self.descend(landing, taken, done + 1, is_in_order && victim == expected)?;
            taken.toggle(victim);
        }
        if !succeeds && self.dead_ends.len() < MOST_STATES {
            self.dead_ends.insert(state);
        }
        Ok(succeeds)
    }
}
