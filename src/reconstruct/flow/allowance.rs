//! Work, the search's own clock. It reads the same on every run, so a seed repeats exactly.

use crate::Limit;

/// How much work has been done, and whether more may be. A unit is about one node of a repair.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    limit: &'a Limit,
    budget: u64,
    used: u64,
}

impl<'a> Allowance<'a> {
    pub fn new(limit: &'a Limit, budget: Option<u64>) -> Self {
        Self { limit, budget: budget.unwrap_or(u64::MAX), used: 0 }
    }

    pub fn charge(&mut self, work: usize) {
        self.used += work as u64;
    }

    pub fn used(&self) -> u64 {
        self.used
    }

    pub fn is_spent(&self) -> bool {
        self.used >= self.budget || self.limit.is_reached()
    }
}

/// Notices when a phase has gone as long without progress as it took to make all it has made.
pub(super) struct Stall {
    started: u64,
    last_progress: u64,
}

impl Stall {
    pub fn new(allowance: &Allowance) -> Self {
        Self { started: allowance.used, last_progress: allowance.used }
    }

    pub fn note_progress(&mut self, allowance: &Allowance) {
        self.last_progress = allowance.used;
    }

    /// `grace` is the work that is granted on top, which matters to small puzzles.
    pub fn has_set_in(&self, allowance: &Allowance, grace: usize) -> bool {
        allowance.used - self.last_progress > self.last_progress - self.started + grace as u64
    }
}
