//! Beam search: a breadth-first search that keeps only the most promising states of each ply.
//!
//! It is run again with ever wider beams. One that never had to drop a state has seen every game, so
//! its result is proved.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Record;
use super::bounds::DistanceBounds;
use super::query::ReachQuery;
use crate::draughts::engine::{Bits, Counting, Engine, Ply, State};
use crate::error::Result;
use crate::limit::Clock;

const FIRST_WIDTH: usize = 32;
const WIDENING: usize = 3;
const GREATEST_WIDTH: usize = 300_000;
/// In all the plies of one beam.
const MOST_NODES: usize = 6_000_000;

/// The way to a state: a node of the ply before, and a move by its place among the legal ones.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    choice: u16,
}

struct Node<B> {
    state: State<B>,
    link: Link,
    /// The lower, the better.
    rank: u64,
}

pub(super) fn search<B: Bits>(
    engine: &Engine<B>,
    bounds: &DistanceBounds<B>,
    query: &ReachQuery,
    record: &Record,
) -> Result<()> {
    let beam = Beam { engine, query, record, bounds };
    let mut width = FIRST_WIDTH;
    while width <= GREATEST_WIDTH && !beam.sweep(width)? {
        width *= WIDENING;
    }
    Ok(())
}

struct Beam<'a, B> {
    engine: &'a Engine<B>,
    query: &'a ReachQuery,
    record: &'a Record<'a>,
    bounds: &'a DistanceBounds<'a, B>,
}

impl<B: Bits> Beam<'_, B> {
    /// Looks for a better game than the record's. Returns whether nothing is left to do.
    fn sweep(&self, width: usize) -> Result<bool> {
        let Self { engine, query, record, .. } = *self;
        let to_beat = record.length();
        let longest = query
            .plies
            .or(to_beat.map(|plies| plies.saturating_sub(2)))
            .unwrap_or(ReachQuery::MOST_PLIES);
        let (mut states, mut links) = (vec![engine.state(&query.from)], Vec::<Vec<Link>>::new());
        let (mut kept, mut nodes, mut is_whole) = (HashSet::<_, FxBuildHasher>::default(), 0, true);
        let mut was_too_long = false;
        while !states.is_empty() && nodes < MOST_NODES {
            let is_due = query.plies.is_none_or(|plies| plies == links.len());
            if let Some(place) =
                states.iter().position(|&it| it == self.bounds.target).filter(|_| is_due)
            {
                record.offer(engine.replayed(&query.from, &self.game(&links, place))?)?;
                return if is_whole {
                    record.tighten(links.len()).map(|()| true)
                } else {
                    Ok(false)
                };
            }
            let Some(left) = longest.checked_sub(links.len() + 1) else {
                (states, was_too_long) = (Vec::new(), true);
                break;
            };
            let mut next = self.successors(&states, left, &kept, &mut was_too_long)?;
            is_whole &= next.len() <= width;
            self.narrow(&mut next, width);
            nodes += next.len();
            links.push(next.iter().map(|node| node.link).collect());
            states = next.into_iter().map(|node| node.state).collect();
            // Men alone never come back to a position, and a game of a given length may have to.
            if query.plies.is_none() {
                kept.extend(states.iter().filter(|state| state.kings.any()));
            }
        }
        match to_beat {
            _ if !is_whole || !states.is_empty() => Ok(!states.is_empty()),
            Some(plies) => record.tighten(plies).map(|()| true),
            None if was_too_long && query.plies.is_none() => Ok(true),
            None => Err(query.denied("the search")),
        }
    }

    /// The new states after one more ply from which the target might be reached in those `left`.
    fn successors(
        &self,
        states: &[State<B>],
        left: usize,
        kept: &HashSet<State<B>, FxBuildHasher>,
        was_too_long: &mut bool,
    ) -> Result<Vec<Node<B>>> {
        let (mut seen, mut next, mut plies) =
            (HashSet::<_, FxBuildHasher>::default(), Vec::new(), Vec::new());
        let mut clock = Clock::new(&self.record.limit);
        for (parent, &before) in (0_u32..).zip(states) {
            self.engine.generate(before, Counting::Outcomes, &mut plies);
            clock.tick(plies.len())?;
            for (choice, state) in (0..).zip(plies.drain(..).map(|ply| before.after(ply))) {
                let is_new = self.bounds.doomed(state).is_some()
                    && !kept.contains(&state)
                    && seen.insert(state);
                let Some(prospect) = is_new.then(|| self.bounds.prospect(state)).flatten() else {
                    continue;
                };
                *was_too_long |= prospect.least > left;
                if prospect.least <= left && (self.query.plies.is_none() || left <= prospect.most) {
                    let rank = (prospect.guess as u64) << 32 | FxBuildHasher.hash_one(state) >> 32;
                    next.push(Node { state, link: Link { parent, choice }, rank });
                }
            }
        }
        Ok(next)
    }

    /// Guesses do not compare across the stages of the captures, so each stage gets a share of the
    /// width. Captures are the hard part, and one more that is still due quarters it.
    fn narrow(&self, nodes: &mut Vec<Node<B>>, width: usize) {
        if nodes.len() <= width {
            return;
        }
        nodes.sort_unstable_by_key(|node| node.rank);
        let mut places = HashMap::<_, u64, FxBuildHasher>::default();
        for node in &mut *nodes {
            let [own, other] = self.bounds.doomed(node.state).unwrap_or_default();
            let place = places.entry((own, other)).or_default();
            *place += 1;
            node.rank = *place << (2 * own.max(other)).min(36);
        }
        nodes.select_nth_unstable_by_key(width, |node| node.rank);
        nodes.truncate(width);
    }

    fn game(&self, links: &[Vec<Link>], mut place: usize) -> Vec<Ply<B>> {
        let mut choices = Vec::new();
        for links in links.iter().rev() {
            choices.push(usize::from(links[place].choice));
            place = links[place].parent as usize;
        }
        let mut state = self.engine.state(&self.query.from);
        let play = |choice: usize| {
            let ply = self.engine.legal(state)[choice];
            state = state.after(ply);
            ply
        };
        choices.into_iter().rev().map(play).collect()
    }
}
