//! Working on several things at once, and handing over the results in their order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{iter, thread};

use crate::Limit;
use crate::error::Result;

/// Each may take half of the memory that a command promises to keep within.
const WORKERS: usize = 2;
/// A search recurses once for each ply of its longest line.
const STACK: usize = 64 << 20;

/// Lets `consume` draw the results of `work` on the `items`. The work is given `limit`, which is
/// also reached once no more is wanted. It runs on two threads, whose stacks hold any search.
pub(crate) fn in_order<T, U: Send, R>(
    items: impl Iterator<Item = T> + Send,
    limit: &Limit,
    work: impl Fn(T, &Limit) -> U + Sync,
    consume: impl FnOnce(&mut dyn Iterator<Item = U>) -> R,
) -> Result<R> {
    let is_unwanted = Arc::new(AtomicBool::new(false));
    let limit = &limit.clone().or_when(Arc::clone(&is_unwanted));
    let (items, work) = (&Mutex::new(items.enumerate()), &work);
    let take = move || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    let workers = thread::available_parallelism().map_or(1, |cores| WORKERS.min(cores.get()));
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in iter::repeat_n(sender, workers) {
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                iter::from_fn(take)
                    .try_for_each(|(place, item)| sender.send((place, work(item, limit))).ok())
            })?;
        }
        let mut early = BTreeMap::new();
        let consumed = consume(&mut (0..).map_while(move |place| {
            while !early.contains_key(&place) {
                early.extend([results.recv().ok()?]);
            }
            early.remove(&place)
        }));
        is_unwanted.store(true, Ordering::Relaxed);
        Ok(consumed)
    })
}
