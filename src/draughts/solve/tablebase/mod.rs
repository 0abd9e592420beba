//! Endgame tables: the distance to the end of every position, by retrograde analysis.
//!
//! The method is that of K. Thompson, "Retrograde Analysis of Certain Endgames" (1986), in slices as
//! in R. Lake, J. Schaeffer and P. Lu, "Solving Large Retrograde Analysis Problems Using a Network
//! of Workstations" (1994). Only the slices that a position can reach are solved, and in memory.
//!
//! A search sees only the slices that it has asked for itself. The [`Cache`] saves the work of
//! solving them again, so an answer does not depend on what was solved before it.

#![expect(clippy::needless_bitwise_bool, reason = "a branch here would often be mispredicted")]

mod cache;
mod forward;
mod placements;
mod retrograde;
mod slice;
mod value;

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use self::cache::BYTES_PER_PAIR;
pub(super) use self::cache::Cache;
use self::placements::Numbering;
use self::slice::Slice;
pub(super) use self::value::Value;
use super::env::{Activity, Effort, Env, Share};
use super::goal::Goal;
use super::halt::{Halt, Halting, Stop};
use crate::draughts::engine::{Bits, Counting, Ply, State};
use crate::support::in_order::in_order;

/// The most positions in a slice when all the men are crowned. This allows six pieces on 8×8, five
/// on 10×10 and four on 12×12.
const LARGEST_SLICE: usize = 25_000_000;
/// The same for the endings that a search meets on its way: one piece fewer.
const LARGEST_ON_THE_WAY: usize = 2_500_000;
const CHEAP_BYTES: usize = 64 << 20;
/// A thread takes slices of about so many bytes at a time.
const BATCH: usize = 200_000;

/// The values of a slice, followed by those of the turned slice if that is another.
type Pair = Arc<[Value]>;

pub(super) struct Tablebase<'a, B> {
    env: Env<'a, B>,
    numbering: Numbering<'a, B>,
    solved: HashMap<Slice<B>, Table, FxBuildHasher>,
    /// No solved position has more pieces.
    most_pieces: u32,
    bytes: usize,
    /// How many more positions [`Self::work_towards`] may solve.
    credit: usize,
    /// These count as drawn. They are all in one pair of slices, which is kept out of the cache.
    avoided: Vec<State<B>>,
}

/// A row for each placement of the waiting side's kings, and in it a value for each of the mover's.
struct Table {
    pair: Pair,
    start: u32,
    width: u32,
}

impl Table {
    #[inline]
    fn values(&self) -> &[Value] {
        &self.pair[self.start as usize..]
    }
}

/// All the pairs of slices that a position can reach.
pub(super) struct Plan<B> {
    /// Each pair is one higher than the highest of its successors.
    heights: HashMap<Slice<B>, usize, FxBuildHasher>,
    /// The memory that they take, which is also a measure of the work.
    bytes: usize,
    /// Whether it takes a second or two at most, so that no search is worth trying first.
    pub is_cheap: bool,
}

impl<B> Plan<B> {
    /// A search that might save the tables gets about a tenth of their time.
    pub fn visits_worth_trying(&self) -> usize {
        self.bytes / 400
    }
}

impl<'a, B: Bits> Tablebase<'a, B> {
    pub fn new(env: Env<'a, B>) -> Self {
        let (numbering, solved) = (Numbering::new(env.engine), HashMap::default());
        Self { env, numbering, solved, most_pieces: 0, bytes: 0, credit: 0, avoided: Vec::new() }
    }

    /// Tables for what follows the first of the `states`, in which no win may pass through any of them.
    /// One side is to move in all.
    pub fn avoiding(env: Env<'a, B>, mut states: Vec<State<B>>) -> Self {
        let tables = Self::new(env);
        // A game never comes back to a pair that it has left.
        let pair = states.first().map(|&state| tables.pair_of(state));
        states.retain(|&state| Some(tables.pair_of(state)) == pair);
        Self { avoided: states, ..tables }
    }

    pub fn avoids(&self, state: State<B>) -> bool {
        self.avoided.contains(&state)
    }

    /// Whether a pair has its usual values, which the cache may hold.
    fn is_shared(&self, slice: Slice<B>) -> bool {
        self.avoided.first().is_none_or(|&state| self.pair_of(state) != slice)
    }

    fn cached(&self, slice: Slice<B>) -> Option<Pair> {
        self.env.solver.cache.get(self.env.engine.rules, slice).filter(|_| self.is_shared(slice))
    }

    /// Makes an `attempt` at a question about `root`. If a win is sought in an ending, attempts that search are
    /// cut short, and the last has the tables of all that `root` can reach.
    pub fn escalate<T>(
        env: Env<'a, B>,
        goal: Goal,
        root: State<B>,
        attempt: impl FnMut(&mut Self, Effort) -> Halting<T>,
    ) -> Halting<T> {
        Self::new(env).escalated(goal, root, attempt)
    }

    /// The same with these tables to begin with.
    pub fn escalated<T>(
        self,
        goal: Goal,
        root: State<B>,
        mut attempt: impl FnMut(&mut Self, Effort) -> Halting<T>,
    ) -> Halting<T> {
        let is_cut_short =
            |it: &Halting<T>| matches!(it, Err(Halt::Stopped(Stop::Work | Stop::Memory)));
        let (env, mut tables) = (self.env, self);
        if goal != Goal::Win {
            return attempt(&mut tables, Effort::Unlimited);
        }
        if tables.is_ending(root) {
            let glanced = attempt(&mut tables, Effort::Glance);
            if !is_cut_short(&glanced) {
                return glanced;
            }
        }
        let Some(plan) = tables.plan(root)? else {
            env.solver.cache.shrink_to(env.bytes(Share::TablesOnTheWay));
            return attempt(&mut tables, Effort::Unlimited);
        };
        if !plan.is_cheap {
            env.solver.cache.shrink_to(env.bytes(Share::TablesKept));
            let searched = attempt(&mut tables, Effort::Visits(plan.visits_worth_trying()));
            if !is_cut_short(&searched) {
                return searched;
            }
        }
        tables.complete(plan)?;
        attempt(&mut tables, Effort::Unlimited)
    }

    /// Whether `state` has few enough pieces to be [planned](Self::plan).
    pub fn is_ending(&self, state: State<B>) -> bool {
        self.fits(state, LARGEST_SLICE)
    }

    /// Whether it has few enough for [`Self::work_towards`].
    #[inline]
    pub fn is_small_ending(&self, state: State<B>) -> bool {
        self.fits(state, LARGEST_ON_THE_WAY)
    }

    #[inline]
    fn fits(&self, state: State<B>, largest: usize) -> bool {
        let ways = |side: B| self.numbering.count(side.count() as usize).filter(|_| side.any());
        ways(state.own).zip(ways(state.other)).is_some_and(|(own, other)| own * other <= largest)
    }

    #[inline]
    pub fn value(&self, state: State<B>) -> Option<Value> {
        if self.avoids(state) {
            return Some(Value::DRAW);
        }
        if (state.own | state.other).count() > self.most_pieces {
            return None;
        }
        // A side with five kings has no rank.
        let is_numbered = |side: B| self.numbering.count(side.count() as usize).is_some();
        (is_numbered(state.own) && is_numbered(state.other))
            .then(|| self.probe(self.env.engine.for_white(state)))?
    }

    /// The value with White to move.
    #[inline]
    fn probe(&self, State { own, other, kings, .. }: State<B>) -> Option<Value> {
        if !own.any() {
            return Some(Value::LOST);
        }
        let (column, own_kings) = self.numbering.rank(own & kings);
        let (row, other_kings) = self.numbering.rank(other & kings);
        let slice =
            Slice { own_men: own & !kings, other_men: other & !kings, own_kings, other_kings };
        let table = self.solved.get(&slice)?;
        Some(table.values()[row * table.width as usize + column])
    }

    #[inline]
    fn after_capture(&self, state: State<B>) -> Value {
        self.probe(state).expect("a slice is solved after all its successors")
    }

    /// The first of the best moves in a solved `state`.
    pub fn best_move(&self, state: State<B>) -> Option<Ply<B>> {
        let (best, mut plies) = (self.value(state), Vec::with_capacity(64));
        self.env.engine.generate(state, Counting::Outcomes, &mut plies);
        plies.into_iter().find(|&ply| self.value(state.after(ply)).map(Value::before) == best)
    }

    /// What it takes to solve `state`, unless that is more than fits into the memory.
    pub fn plan(&self, state: State<B>) -> Halting<Option<Plan<B>>> {
        let mut plan = Plan { heights: HashMap::default(), bytes: 0, is_cheap: false };
        let fits = self.is_ending(state) && self.height(self.pair_of(state), &mut plan)?.is_some();
        plan.is_cheap = self.is_small_ending(state) || plan.bytes <= CHEAP_BYTES;
        Ok(fits.then_some(plan))
    }

    fn height(&self, slice: Slice<B>, plan: &mut Plan<B>) -> Halting<Option<usize>> {
        if let Some(&height) = plan.heights.get(&slice) {
            return Ok(Some(height));
        }
        self.env.limit.check()?;
        plan.bytes += self.cost(slice);
        if plan.bytes > self.env.bytes(Share::TablesOfAnEnding) {
            return Ok(None);
        }
        let mut height = 0;
        for next in slice.successors(self.env.engine) {
            let Some(below) = self.height(next, plan)? else { return Ok(None) };
            height = height.max(below + 1);
        }
        plan.heights.insert(slice, height);
        Ok(Some(height))
    }

    /// Solves all of a `plan`. Slices of one height need nothing of each other, so two threads share them.
    pub fn complete(&mut self, plan: Plan<B>) -> Halting<()> {
        let (env, mut missing) = (self.env, Vec::new());
        for (slice, height) in plan.heights {
            match self.cached(slice) {
                Some(pair) => self.insert(slice, pair),
                None => missing.push((height, slice)),
            }
        }
        let mut left: usize = missing.iter().map(|&(_, slice)| self.cost(slice)).sum();
        env.solver.cache.shrink_to(env.bytes(Share::TablesKept).saturating_sub(left));
        // The largest go first, so that the threads end together.
        missing
            .sort_unstable_by_key(|&(height, it)| (height, std::cmp::Reverse(self.cost(it)), it));
        for level in missing.chunk_by(|a, b| a.0 == b.0) {
            env.report(Activity::Tables { done: plan.bytes - left, total: plan.bytes });
            for (slice, pair) in self.solve_all(level)? {
                left -= self.cost(slice);
                self.insert(slice, pair);
            }
        }
        Ok(())
    }

    fn solve_all(&self, level: &[(usize, Slice<B>)]) -> Halting<Vec<(Slice<B>, Pair)>> {
        let mut bytes = 0;
        let batches = level.split_inclusive(|&(_, slice)| {
            bytes = if bytes < BATCH { bytes } else { 0 } + self.cost(slice);
            bytes >= BATCH
        });
        let solve = |batch: &[(usize, Slice<B>)]| -> Halting<Vec<_>> {
            batch.iter().map(|&(_, slice)| Ok((slice, self.solve(slice)?))).collect()
        };
        match batches.collect_vec()[..] {
            [only] => solve(only),
            ref batches => in_order(
                batches.iter(),
                self.env.limit,
                |batch, _| solve(batch),
                |solved| solved.flatten_ok().collect(),
            )?,
        }
    }

    /// Solves as many more `positions`, or saves them up, on the way to a small ending.
    pub fn work_towards(&mut self, state: State<B>, positions: usize) -> Halting<()> {
        self.credit += positions;
        self.afford(self.pair_of(state)).map(drop)
    }

    /// Whether `slice` is solved now. One that comes from the cache is paid for like any other.
    fn afford(&mut self, slice: Slice<B>) -> Halting<bool> {
        if self.solved.contains_key(&slice) {
            return Ok(true);
        }
        for next in slice.successors(self.env.engine) {
            if !self.afford(next)? {
                return Ok(false);
            }
        }
        let cost = self.cost(slice);
        if cost > self.credit || self.bytes + cost > self.env.bytes(Share::TablesOnTheWay) {
            return Ok(false);
        }
        self.credit -= cost;
        self.insert(slice, self.cached(slice).map_or_else(|| self.solve(slice), Ok)?);
        Ok(true)
    }

    fn solve(&self, slice: Slice<B>) -> Halting<Pair> {
        let pair = retrograde::solve(self, slice)?.into();
        if self.is_shared(slice) {
            self.env.solver.cache.put(self.env.engine.rules, slice, &pair);
        }
        Ok(pair)
    }

    fn insert(&mut self, slice: Slice<B>, pair: Pair) {
        let [own, other] = self.placements(slice).map(|count| count as u32);
        let start = pair.len() as u32 - own * other;
        self.bytes += self.cost(slice);
        let pieces = slice.men().count() + (slice.own_kings + slice.other_kings) as u32;
        self.most_pieces = self.most_pieces.max(pieces);
        let turned = Table { pair: Arc::clone(&pair), start, width: other };
        self.solved.insert(slice.turned(self.env.engine), turned);
        self.solved.insert(slice, Table { pair, start: 0, width: own });
    }

    fn pair_of(&self, state: State<B>) -> Slice<B> {
        Slice::of(self.env.engine, state).canonical(self.env.engine)
    }

    fn placements(&self, slice: Slice<B>) -> [usize; 2] {
        [slice.own_kings, slice.other_kings].map(|kings| self.numbering.count(kings).unwrap_or(0))
    }

    /// The bytes of a pair.
    fn cost(&self, slice: Slice<B>) -> usize {
        let halves = 1 + usize::from(slice.turned(self.env.engine) != slice);
        halves * self.placements(slice).iter().product::<usize>() + BYTES_PER_PAIR
    }
}
