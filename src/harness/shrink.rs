//! From a failing case to a smaller one that fails in the same way. Each kind of case proposes its
//! own candidates; running them, the budgets and the last check are here.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem::replace;
use std::time::{Duration, Instant};

use super::{Case, Error, Failure, Flaw, Program};

const GREEDY: Budget = Budget { runs: 200, time: Duration::from_secs(3) };
/// A candidate that hangs is the dearest kind, so greedy shrinking puts up with only so many.
const MOST_STRAY_TIME_OUTS: usize = 12;
const SHORTEST_TRY: Duration = Duration::from_millis(100);

/// An amount of work, which is used up once both its runs and its time are.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub runs: usize,
    pub time: Duration,
}

pub(super) type Failed<C> = (C, Failure<<C as Case>::Board>);

pub(super) fn fingerprint(case: &impl Case) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(case.input())
}

pub(crate) struct Shrinker<'a, C: Case> {
    program: Program<'a>,
    time_per_try: Duration,
    show: &'a mut dyn FnMut(&Failure<C::Board>),
    tried: HashSet<u64>,
    smallest: Failed<C>,
    /// The failures before it, from the first on.
    larger: Vec<Failed<C>>,
    runs: usize,
    stray_time_outs: usize,
    started: Instant,
}

impl<'a, C: Case> Shrinker<'a, C> {
    /// `usual_time` is the longest that the program has taken over a case that it passed.
    pub(super) fn new(
        program: Program<'a>,
        first: Failed<C>,
        mut tried: HashSet<u64>,
        usual_time: Duration,
        show: &'a mut dyn FnMut(&Failure<C::Board>),
    ) -> Self {
        show(&first.1);
        tried.insert(fingerprint(&first.0));
        let whole = program.time_limit;
        let time_per_try = match first.1.flaw {
            // Every step of shrinking a time-out would cost the whole limit. So a case that takes
            // far longer than usual counts for now, and only the last is held to the limit.
            Flaw::TimeOut => usual_time.saturating_mul(4).max(SHORTEST_TRY).min(whole / 8),
            _ => usual_time.max(first.1.time).saturating_mul(4).clamp(whole / 4, whole),
        };
        Self {
            program,
            time_per_try,
            show,
            tried,
            smallest: first,
            larger: Vec::new(),
            runs: 0,
            stray_time_outs: 0,
            started: Instant::now(),
        }
    }

    pub fn smallest(&self) -> &C {
        &self.smallest.0
    }

    /// The budget that is used up once `more` has been spent from now on.
    pub fn after(&self, more: Budget) -> Budget {
        Budget { runs: self.runs + more.runs, time: self.started.elapsed() + more.time }
    }

    /// For a time-out, all budgets together are one time limit.
    pub fn has_spent(&self, budget: Budget) -> bool {
        self.program.limit.is_reached()
            || self.started.elapsed() >= C::LONGEST_SHRINKING
            || match self.smallest.1.flaw {
                Flaw::TimeOut => self.started.elapsed() >= self.program.time_limit,
                _ => self.runs >= budget.runs && self.started.elapsed() >= budget.time,
            }
    }

    /// Tries `candidate` if it is new, and keeps it if it fails in the same way.
    pub fn improves(&mut self, candidate: C) -> Result<bool, Error> {
        if !self.tried.insert(fingerprint(&candidate)) {
            return Ok(false);
        }
        self.runs += 1;
        let trial = self.program.within(self.time_per_try).try_on(&candidate)?;
        let Some(failure) = trial.and_then(|it| it.failure) else { return Ok(false) };
        if failure.flaw.kind() != self.smallest.1.flaw.kind() {
            self.stray_time_outs += usize::from(matches!(failure.flaw, Flaw::TimeOut));
            return Ok(false);
        }
        (self.show)(&failure);
        self.larger.push(replace(&mut self.smallest, (candidate, failure)));
        Ok(true)
    }

    /// Takes the first of the `smaller` cases that fails, and shrinks that in its turn. Each must be
    /// smaller by some measure, and the boldest cut should come first.
    pub fn greedily<S: IntoIterator<Item = C>>(
        &mut self,
        smaller: impl Fn(&C) -> S,
    ) -> Result<(), Error> {
        let mut candidates = smaller(self.smallest()).into_iter();
        while !self.has_spent(GREEDY)
            && self.stray_time_outs < MOST_STRAY_TIME_OUTS
            && let Some(candidate) = candidates.next()
        {
            if self.improves(candidate)? {
                candidates = smaller(self.smallest()).into_iter();
            }
        }
        Ok(())
    }

    /// The smallest failure, after a look at whether it happens every time. For a time-out, the
    /// smallest that is found to exceed the real limit, or else the first.
    pub(super) fn confirmed(self) -> Result<Failure<C::Board>, Error> {
        let Self { program, smallest: (case, mut failure), larger: mut slow, .. } = self;
        if !matches!(failure.flaw, Flaw::TimeOut) {
            failure.is_repeatable = program.try_on(&case)?.is_none_or(|it| it.failure.is_some());
            return Ok(failure);
        }
        slow.push((case, failure));
        let (first, limit) =
            (slow.remove(0), program.limit.clone().or_after(program.time_limit / 2));
        while let Some((case, _)) = slow.pop().filter(|_| !limit.is_reached()) {
            let failure = program.try_on(&case)?.and_then(|it| it.failure);
            if let Some(failure) = failure.filter(|it| it.flaw == Flaw::TimeOut) {
                return Ok(failure);
            }
            slow.truncate(slow.len().div_ceil(2));
        }
        Ok(first.1)
    }
}
