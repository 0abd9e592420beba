//! Deadlines and cancellation.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::Stats;
use crate::error::{Error, Result};

/// When a search has to stop.
#[derive(Clone, Debug)]
pub struct Limit {
    deadline: Option<Instant>,
    flags: Vec<Arc<AtomicBool>>,
    meters: Vec<Arc<Mutex<Stats>>>,
}

impl Limit {
    /// Never stops.
    pub const fn none() -> Self {
        Self { deadline: None, flags: Vec::new(), meters: Vec::new() }
    }

    /// Stops once `duration` has passed, counted from this call.
    pub fn after(duration: Duration) -> Self {
        Self::none().or_after(duration)
    }

    /// Also stops once `duration` has passed.
    pub(crate) fn or_after(self, duration: Duration) -> Self {
        let deadlines = [self.deadline, Instant::now().checked_add(duration)];
        Self { deadline: deadlines.into_iter().flatten().min(), ..self }
    }

    /// Also stops once `flag` is set, by another thread or a signal handler.
    #[must_use]
    pub fn or_when(mut self, flag: Arc<AtomicBool>) -> Self {
        self.flags.push(flag);
        self
    }

    /// Runs `search` under this limit, and adds up what it gives SAT solvers, even if it fails.
    pub fn metering<T>(&self, search: impl FnOnce(&Self) -> T) -> (T, Stats) {
        let (mut metered, meter) = (self.clone(), Arc::default());
        metered.meters.push(Arc::clone(&meter));
        (search(&metered), meter.lock().map(|stats| *stats).unwrap_or_default())
    }

    pub(crate) fn spend(&self, stats: Stats) {
        self.meters.iter().flat_map(|meter| meter.lock()).for_each(|mut sum| *sum += stats);
    }

    /// Runs a DFS, and spends its time.
    pub(crate) fn timing<T>(&self, dfs: impl FnOnce() -> T) -> T {
        let (started, answer) = (Instant::now(), dfs());
        self.spend(Stats { dfs: Some(started.elapsed()), ..Stats::default() });
        answer
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.deadline.is_none() && self.flags.is_empty()
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.flags.iter().any(|flag| flag.load(Ordering::Relaxed))
    }

    /// Whether the time is up, or the flag is set.
    pub fn is_reached(&self) -> bool {
        self.is_interrupted() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_reached() {
            return Err(Error::OutOfTime);
        }
        Ok(())
    }
}

/// A [`Limit`] for an inner loop, where reading the time at every step would cost too much.
pub(crate) struct Clock<'a> {
    limit: &'a Limit,
    /// Since the last look.
    work: usize,
}

impl<'a> Clock<'a> {
    /// The time is read after so much work. A unit is a step of at most a few microseconds.
    pub const PERIOD: usize = 1024;

    /// Its first tick reads the time.
    pub fn new(limit: &'a Limit) -> Self {
        Self { limit, work: Self::PERIOD }
    }

    /// Counts `work` towards the next [`tick`](Self::tick).
    #[inline]
    pub fn add(&mut self, work: usize) {
        self.work += work;
    }

    #[inline]
    pub fn tick(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work < Self::PERIOD {
            return Ok(());
        }
        self.work = 0;
        self.limit.check()
    }
}
