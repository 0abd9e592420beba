//! Testing an external solver's word. Its "unsatisfiable" comes without a proof, so a short search
//! of our own tries to confirm it, or to find an answer that it denies.

use std::time::Duration;

use super::{Best, Record, Referee};
use crate::Limit;
use crate::error::{Error, Result};

const PATIENCE: Duration = Duration::from_secs(2);

/// Passes on what a search by an external solver has `said`, unless our `own` contradicts it.
pub(crate) fn audit<R: Referee, T>(
    said: Result<Best<T>>,
    limit: &Limit,
    own: impl FnOnce(&Limit) -> Result<Best<T>>,
) -> Result<Best<T>> {
    match said {
        Ok(best) if best.bound_is_unchecked => {
            let is_proved = rules_out::<R, T>(|length| R::beats(length, best.bound), limit, own)?;
            Ok(Best { bound_is_unchecked: !is_proved, ..best })
        }
        Err(Error::Impossible(_)) if !rules_out::<R, T>(|_| true, limit, own)? => {
            Err(Error::Unconfirmed(format!("there is no {}", R::ANSWER)))
        }
        other => other,
    }
}

/// Runs our `own` search beside a solver that fills the `record`. A solver that denies every length
/// never comes to an end, and would leave nothing to [`audit`].
pub(crate) fn watch<R: Referee>(
    record: &Record<R>,
    own: impl FnOnce(&Limit) -> Result<Best<R::Answer>>,
) -> Result<()> {
    match own(&record.limit.clone().or_after(PATIENCE)) {
        Ok(found) => record.witness(found.length),
        Err(Error::Impossible(_) | Error::OutOfTime) => Ok(()),
        Err(error) => Err(error),
    }
}

/// Succeeds if our `own` search proves what a solver says: that no answer has `at_least`. If that
/// length is not known, there is nothing to hold the solver to.
pub(crate) fn audit_denial<R: Referee, T>(
    at_least: Option<usize>,
    own: impl FnOnce(&Limit) -> Result<Best<T>>,
) -> Result<()> {
    match at_least {
        Some(least) if rules_out::<R, T>(|length| length >= least, &Limit::none(), own)? => Ok(()),
        _ => Err(Error::Unconfirmed(format!("there is no {} as the formula asks for", R::ANSWER))),
    }
}

/// Whether `own` proves that no answer has a length that the solver `denies`. It is an error if it finds one.
fn rules_out<R: Referee, T>(
    denies: impl Fn(usize) -> bool,
    limit: &Limit,
    own: impl FnOnce(&Limit) -> Result<Best<T>>,
) -> Result<bool> {
    match own(&limit.clone().or_after(PATIENCE)) {
        Ok(found) if denies(found.length) => Err(Error::WrongAnswer(format!(
            "the backends disagree: the solver denies a {} of {}, but our own search finds one",
            R::ANSWER,
            R::in_words(found.length)
        ))),
        Ok(found) => Ok(!denies(found.bound)),
        Err(Error::Impossible(_)) => Ok(true),
        Err(Error::OutOfTime | Error::Unproved(_)) => Ok(false),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Longest;
    use crate::jump_all::Board;

    #[test]
    fn a_word_that_no_search_decides_stays_the_solvers() {
        let best = |bound, bound_is_unchecked| {
            Ok(Best { answer: None::<()>, length: 7, bound, bound_is_unchecked })
        };
        let summary = |own_bound| {
            let audited =
                audit::<Board, _>(best(7, true), &Limit::none(), |_| best(own_bound, false));
            Longest::of::<Board>(audited.unwrap()).to_string()
        };
        assert_eq!(summary(7), "7 captures, optimal");
        assert_eq!(summary(8), "7 captures, at most 7 on the solver's word, unchecked");
        let denied = audit_denial::<Board, _>(Some(8), |_| best(8, false));
        assert!(matches!(denied, Err(Error::Unconfirmed(_))));
    }
}
