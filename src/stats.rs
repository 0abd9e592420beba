//! What a search has cost.

use std::ops::AddAssign;
use std::time::Duration;

/// How much a SAT solver was given, and how long it took, summed by [`Limit::metering`](crate::Limit::metering).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of variables.
    pub variables: usize,
    /// The number of clauses, with those added between calls.
    pub clauses: usize,
    /// How often the solver was asked.
    pub calls: usize,
    /// The time spent loading clauses and solving.
    pub solving: Duration,
    /// Whether the formula was solved in stages: first a part of it, and then the rest with that
    /// part's values filled in. Far fewer clauses then reach the solver than an export has.
    pub is_staged: bool,
    /// How long the DFS took, if it ran beside the solver or in its place.
    pub dfs: Option<Duration>,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.variables += other.variables;
        self.clauses += other.clauses;
        self.calls += other.calls;
        self.solving += other.solving;
        self.is_staged |= other.is_staged;
        self.dfs = self.dfs.into_iter().chain(other.dfs).reduce(|sum, time| sum + time);
    }
}
