//! Trying one case after another, until one fails.

use std::collections::HashSet;

use super::shrink::{Shrinker, fingerprint};
use super::{Case, Error, Failure, Program, Report, Trial};

/// Runs `program` on the `cases`, and lets `shrink` offer smaller ones for the first that fails.
/// `sum_up` makes what the report keeps of each that passes.
pub(crate) fn search<B: Clone, C: Case<Board = B>, P>(
    program: Program,
    cases: impl IntoIterator<Item = C>,
    shrink: impl FnOnce(&mut Shrinker<C>) -> Result<(), Error>,
    sum_up: impl Fn(&C, C::Merit) -> Result<P, Error>,
    on_progress: &dyn Fn(&Report<B, P>),
) -> Result<Report<B, P>, Error> {
    let (mut report, mut tried) = (Report::BLANK, HashSet::new());
    for case in cases {
        tried.insert(fingerprint(&case));
        match program.try_on(&case)? {
            Trial::Passed { merit, time } => {
                let passed = sum_up(&case, merit);
                // An interrupted search has not found what it would have.
                if program.limit.is_reached() {
                    break;
                }
                report.passed.push((passed?, time));
                on_progress(&report);
            }
            Trial::Failed(first) => {
                let usual_time = report.longest_time();
                let show = &mut |failure: &Failure<_>| {
                    report.failure = Some(failure.clone());
                    on_progress(&report);
                };
                let mut shrinker = Shrinker::new(program, (case, first), tried, usual_time, show);
                shrink(&mut shrinker)?;
                report.failure = Some(shrinker.confirmed()?);
                break;
            }
            Trial::Stopped => break,
        }
    }
    Ok(Report { was_stopped: program.limit.is_reached(), ..report })
}
