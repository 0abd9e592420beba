//! The solved slices that one search leaves for the next.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::Pair;
use super::slice::Slice;
use crate::draughts::Rules;
use crate::draughts::engine::Bits;

/// What a pair of slices costs beside its values, in the cache and in a search's own index.
pub(super) const BYTES_PER_PAIR: usize = 400;

type Key = (Rules, Slice<u128>);

#[derive(Default)]
pub(in crate::draughts::solve) struct Cache(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    pairs: HashMap<Key, Pair, FxBuildHasher>,
    bytes: usize,
}

impl Cache {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn get<B: Bits>(&self, rules: Rules, slice: Slice<B>) -> Option<Pair> {
        self.lock().pairs.get(&key(rules, slice)).cloned()
    }

    pub(super) fn put<B: Bits>(&self, rules: Rules, slice: Slice<B>, values: &Pair) {
        let mut contents = self.lock();
        if contents.pairs.insert(key(rules, slice), Arc::clone(values)).is_none() {
            contents.bytes += values.len() + BYTES_PER_PAIR;
        }
    }

    /// Drops what no search is using, until no more than `bytes` are kept. Small slices go first:
    /// they have many men, so another position is less likely to reach them.
    pub fn shrink_to(&self, bytes: usize) {
        let mut contents = self.lock();
        if contents.bytes <= bytes {
            return;
        }
        let idle = contents.pairs.iter().filter(|(_, values)| Arc::strong_count(values) == 1);
        let idle = idle.map(|(&key, values)| (values.len(), key));
        for (length, key) in idle.sorted_unstable_by_key(|pair| pair.0) {
            if contents.bytes <= bytes {
                break;
            }
            contents.pairs.remove(&key);
            contents.bytes -= length + BYTES_PER_PAIR;
        }
    }
}

fn key<B: Bits>(rules: Rules, slice: Slice<B>) -> Key {
    let Slice { own_men, other_men, own_kings, other_kings } = slice;
    (rules, Slice { own_men: own_men.into(), other_men: other_men.into(), own_kings, other_kings })
}
