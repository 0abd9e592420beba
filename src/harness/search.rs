//! Trying one case after another, and then shrinking a failure of each kind.

use std::collections::HashSet;

use super::shrink::{Failed, Shrinker, fingerprint};
use super::{Case, Error, Failure, Flaw, Program, Report, Trial};

/// Runs `program` on the `cases`, and lets `shrink` offer smaller ones for each kind of failure.
/// `sum_up` makes what the report keeps of each case.
pub(crate) fn search<B: Clone, C: Case<Board = B>, P>(
    program: Program,
    cases: impl IntoIterator<Item = C>,
    shrink: impl Fn(&mut Shrinker<C>) -> Result<(), Error>,
    sum_up: impl Fn(&C, C::Merit) -> Result<P, Error>,
    on_progress: &dyn Fn(&Report<B, P>),
) -> Result<Report<B, P>, Error> {
    let (mut report, mut passed, mut examples) = (Report::BLANK, HashSet::new(), Vec::new());
    for case in cases {
        let Some(Trial { merit, time, failure }) = program.try_on(&case)? else { break };
        let summary = sum_up(&case, merit);
        // An interrupted search has not found what it would have.
        if program.limit.is_reached() {
            break;
        }
        let flaw = failure.as_ref().map(|it| it.flaw);
        if let Some(failure) = failure {
            report.failed.push((summary?, time, failure.flaw));
            keep_shortest(&mut examples, (case, failure));
        } else {
            report.passed.push((summary?, time));
            passed.insert(fingerprint(&case));
        }
        on_progress(&report);
        // A wrong header must not hide what is wrong with the clauses.
        if !program.keeps_going && flaw.is_some_and(|flaw| flaw != Flaw::WrongHeader) {
            break;
        }
    }

    examples.sort_by_key(|(_, failure)| failure.flaw.kind());
    let (usual_time, mut failures) = (report.longest_time(), Vec::new());
    for example in examples {
        // A smaller board tells no more about a header, and is hardly undecided.
        if matches!(example.1.flaw, Flaw::WrongHeader | Flaw::Undecided) {
            failures.push(example.1);
            continue;
        }
        let show = &mut |failure: &Failure<_>| {
            report.failure = Some(failure.clone());
            on_progress(&report);
        };
        let mut shrinker = Shrinker::new(program, example, passed.clone(), usual_time, show);
        shrink(&mut shrinker)?;
        failures.push(shrinker.confirmed()?);
    }
    let mut failures = failures.into_iter();
    let (failure, other_failures) = (failures.next(), failures.collect());
    Ok(Report { failure, other_failures, was_stopped: program.limit.is_reached(), ..report })
}

/// Of each kind of failure, the one with the shortest input is the best to shrink.
fn keep_shortest<C: Case>(examples: &mut Vec<Failed<C>>, new: Failed<C>) {
    match examples.iter_mut().find(|old| old.1.flaw.kind() == new.1.flaw.kind()) {
        Some(old) if new.1.input.len() < old.1.input.len() => *old = new,
        Some(_) => {}
        None => examples.push(new),
    }
}
