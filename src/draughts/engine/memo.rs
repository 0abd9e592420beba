//! A transposition table: what a search remembers of each state, in bounded memory.

use std::collections::HashMap;

use rustc_hash::FxBuildHasher;

use super::{Bits, State};

/// How many entries of this size a hash map can take within so many `bytes`. It has a power of two
/// of slots, and doubles when it is seven eighths full.
pub(in crate::draughts) fn capacity(bytes: usize, entry: usize) -> usize {
    (1 << (bytes / (entry + 1)).max(8).ilog2()) / 8 * 7 - 1
}

/// The keys are whole states, so that no collision can make an answer wrong.
pub(in crate::draughts) struct Memo<B, V> {
    by_turn: [HashMap<(B, B, B), V, FxBuildHasher>; 2],
    /// For each turn.
    room: usize,
}

impl<B: Bits, V: Copy> Memo<B, V> {
    pub fn new(bytes: usize) -> Self {
        Self { by_turn: Default::default(), room: capacity(bytes / 2, size_of::<((B, B, B), V)>()) }
    }

    #[inline]
    pub fn get(&self, state: State<B>) -> Option<V> {
        self.by_turn[state.turn as usize].get(&(state.own, state.other, state.kings)).copied()
    }

    /// A full memo takes no new state.
    #[inline]
    pub fn set(&mut self, state: State<B>, value: V) {
        let (table, key) =
            (&mut self.by_turn[state.turn as usize], (state.own, state.other, state.kings));
        if table.len() < self.room || table.contains_key(&key) {
            table.insert(key, value);
        }
    }

    /// Whether fewer than `slack` more states might fit.
    pub fn is_full(&self, slack: usize) -> bool {
        self.by_turn.iter().any(|table| table.len() + slack >= self.room)
    }

    pub fn retain(&mut self, is_kept: impl Fn(V) -> bool) {
        for table in &mut self.by_turn {
            // Removing in place would leave tombstones, and the table would double for them.
            let kept: Vec<_> = table.drain().filter(|&(_, value)| is_kept(value)).collect();
            table.extend(kept);
        }
    }
}
