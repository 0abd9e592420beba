//! Running searches side by side, and comparing their results.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::{Best, Record, Referee};
use crate::error::{Error, Result};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// How far a running search has come. It is reported about ten times a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The length of the best answer so far, if there is one.
    pub length: Option<usize>,
    /// No answer is better than this.
    pub bound: usize,
}

pub(crate) type Task<'a> = &'a (dyn Fn() -> Result<()> + Sync);

impl<R: Referee> Record<'_, R> {
    /// Runs each task on a thread of its own. The first to fail, or to panic, stops the others.
    pub fn run(&self, tasks: &[Task], report: &dyn Fn(Progress)) -> Result<Best<R::Answer>> {
        let mut first_failure = None;
        thread::scope(|scope| {
            let (sender, outcomes) = mpsc::channel();
            for &task in tasks {
                let sender = sender.clone();
                scope.spawn(move || {
                    let outcome = panic::catch_unwind(AssertUnwindSafe(task));
                    drop(sender.send(outcome.unwrap_or_else(|panic| {
                        self.settle();
                        panic::resume_unwind(panic)
                    })));
                });
            }
            drop(sender);
            loop {
                match outcomes.recv_timeout(PROGRESS_INTERVAL) {
                    Ok(Ok(()) | Err(Error::OutOfTime)) => {}
                    Ok(Err(error)) => {
                        self.settle();
                        first_failure.get_or_insert(error);
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        report(Progress { length: self.length(), bound: self.bound() });
                    }
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        match (first_failure, self.best()) {
            (None | Some(Error::SolverGaveUp), Some(best)) => Ok(best),
            (Some(Error::Impossible(cause)), Some(_)) => Err(Error::WrongAnswer(format!(
                "the backends disagree: one found a legal {}, although {cause}",
                R::ANSWER
            ))),
            (Some(error), _) => Err(error),
            (None, None) => Err(Error::OutOfTime),
        }
    }
}

/// An answer only if both backends prove the same optimum, or both that there is no answer.
pub(crate) fn cross_check<R: Referee>(
    by_sat: Result<Best<R::Answer>>,
    by_dfs: impl FnOnce() -> Result<Best<R::Answer>>,
) -> Result<Best<R::Answer>> {
    let optimum = |outcome: &Result<Best<R::Answer>>| match outcome {
        Ok(best) if best.length == best.bound => Some(Some(best.length)),
        Err(Error::Impossible(_)) => Some(None),
        _ => None,
    };
    let unproved = |best: Best<R::Answer>| Err(Error::Unproved(best.standing::<R>()));
    let Some(sat_optimum) = optimum(&by_sat) else {
        return by_sat.and_then(unproved);
    };
    let by_dfs = by_dfs();
    let Some(dfs_optimum) = optimum(&by_dfs) else {
        return by_dfs.and_then(unproved);
    };
    if sat_optimum != dfs_optimum {
        let in_words =
            |optimum: Option<usize>| optimum.map_or(format!("no {}", R::ANSWER), R::in_words);
        return Err(Error::WrongAnswer(format!(
            "the backends disagree on the optimum: the SAT solver finds {}, the DFS finds {}",
            in_words(sat_optimum),
            in_words(dfs_optimum)
        )));
    }
    by_sat.map(|best| Best { bound_is_unchecked: false, ..best })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limit;

    struct Numbers;

    impl Referee for Numbers {
        type Answer = usize;
        const ANSWER: &str = "number";
        const UNIT: &str = "unit";

        fn measure(&self, &number: &usize) -> Result<usize> {
            Ok(number)
        }
    }

    #[test]
    fn a_task_that_panics_stops_its_sibling() {
        let record = Record::new(&Numbers, 9, &Limit::none());
        let endless = || loop {
            record.limit.check()?;
            thread::yield_now();
        };
        let run = || record.run(&[&endless, &|| panic!("on purpose")], &|_| ());
        assert!(panic::catch_unwind(AssertUnwindSafe(run)).is_err());
    }

    #[test]
    fn a_bound_is_unchecked_until_it_is_proved_here() {
        let record = Record::new(&Numbers, 9, &Limit::none());
        record.offer(3).unwrap();
        record.tighten_unchecked(5).unwrap();
        assert!(record.best().unwrap().bound_is_unchecked);
        record.tighten(5).unwrap();
        assert!(!record.best().unwrap().bound_is_unchecked);
        assert!(matches!(record.offer(6), Err(Error::WrongAnswer(_))));
    }
}
