//! The longest legal capture.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use super::dfs::Deepest;
use super::sat::Decider;
use crate::draughts::{Backend, Move, Options, Position, Rules};
use crate::error::{Error, Result};
use crate::optimise::{Best, Record, Referee, Task, audit};
use crate::text::counted;
use crate::{Limit, Longest, Progress};

/// Finds a legal capture that takes as many pieces as any, and tells `report` how far it has come.
///
/// At the `limit`, the best so far is returned if the rules leave the choice free. Where they
/// demand the most pieces it might be illegal, so it is [`Error::Unproved`].
///
/// # Errors
/// That, [`Error::OutOfTime`], [`Error::Solver`] or [`Error::SolverGaveUp`] from an external solver,
/// and [`Error::WrongAnswer`] if a check fails.
pub fn longest(
    position: &Position,
    options: &Options,
    limit: &Limit,
    report: &dyn Fn(Progress),
) -> Result<Longest<Move>, Error> {
    let found = search(position, options, limit, report);
    audit::<Position, _>(found, limit, |limit| own_search(position, limit))
        .map(Longest::of::<Position>)
}

pub(super) fn own_search(position: &Position, limit: &Limit) -> Result<Best<Option<Move>>> {
    search(position, &Options::default(), limit, &|_| ())
}

fn search(
    position: &Position,
    options: &Options,
    limit: &Limit,
    report: &dyn Fn(Progress),
) -> Result<Best<Option<Move>>> {
    let is_cross_checked = options.backend == Backend::CrossCheck;
    let only_best_is_legal = position.rules().demands_most_pieces();
    let needs_proof = only_best_is_legal || is_cross_checked;
    let run = Run { position, limit, report, needs_proof };
    let difference = |by_sat: &Option<Best<Move>>, by_dfs: &Option<Best<Move>>| {
        let [by_sat, by_dfs] = [&by_sat.as_ref()?.answer, &by_dfs.as_ref()?.answer];
        (position.standing(by_sat) != position.standing(by_dfs)).then(|| {
            [by_sat, by_dfs].map(|it| format!("{it} ({})", counted(it.captured().len(), "piece")))
        })
    };
    let best = options.decide(
        position,
        limit,
        |decider| match (&options.solver, options.backend) {
            (Some(_), _) if only_best_is_legal => {
                run.by_sat(decider)?.map(|claimed| run.confirmed(claimed)).transpose()
            }
            // On a real board, SAT alone proves every position in a moment.
            (None, Backend::Auto) if position.rules().size() > Rules::LARGEST_REAL => {
                run.by_both(decider)
            }
            _ => run.by_sat(decider),
        },
        || run.by_dfs(),
        difference,
    )?;
    let nothing = Best { answer: None, length: 0, bound: 0, bound_is_unchecked: false };
    Ok(best.map_or(nothing, |Best { answer, length, bound, bound_is_unchecked }| Best {
        answer: Some(answer),
        length,
        bound,
        bound_is_unchecked: bound_is_unchecked && !is_cross_checked,
    }))
}

impl Referee for Position {
    type Answer = Move;
    const ANSWER: &str = "capture";
    const UNIT: &str = "piece";

    fn measure(&self, capture: &Move) -> Result<usize> {
        Ok(self.replayed(capture.path())?.captured().len())
    }
}

type Search<'a> = &'a (dyn Fn(&Record<Position>) -> Result<()> + Sync);

/// One search for the longest capture.
pub(in crate::draughts) struct Run<'a> {
    position: &'a Position,
    limit: &'a Limit,
    report: &'a dyn Fn(Progress),
    /// Whether an answer that is not proved to be the longest is of no use.
    needs_proof: bool,
}

impl<'a> Run<'a> {
    pub fn to_the_end(position: &'a Position, limit: &'a Limit) -> Self {
        Self { position, limit, report: &|_| (), needs_proof: true }
    }

    pub fn by_sat(&self, decider: &Decider) -> Result<Option<Best<Move>>> {
        let best = self.watched(&[&|record| decider.lengthen(record)])?;
        best.map(|best| with_ties_broken(best, decider)).transpose()
    }

    /// SAT is far ahead on a crowded board, and the DFS where the jumps form a tree.
    fn by_both(&self, decider: &Decider) -> Result<Option<Best<Move>>> {
        let position = self.position;
        let best = self.watched(&[
            &|record| Decider::new(position, None, &record.limit).lengthen(record),
            &|record| deepen(position, record, &record.limit).map(drop),
        ])?;
        best.map(|best| with_ties_broken(best, decider)).transpose()
    }

    /// Passes on an external solver's best capture once varisat has found that none outranks it.
    fn confirmed(&self, claimed: Best<Move>) -> Result<Best<Move>> {
        let standing = |best: &Best<Move>| self.position.standing(&best.answer);
        match self.by_sat(&Decider::new(self.position, None, self.limit))? {
            Some(own) if standing(&own) > standing(&claimed) => Err(Error::WrongAnswer(format!(
                "the backends disagree: the solver finds nothing better than {}, varisat finds {}",
                claimed.answer, own.answer
            ))),
            _ => Ok(Best { bound_is_unchecked: false, ..claimed }),
        }
    }

    fn by_dfs(&self) -> Result<Option<Best<Move>>> {
        let (position, limit) = (self.position, self.limit);
        // The record ends the search at a capture of every piece, which may still be outranked.
        let finished = Mutex::new(None);
        let best = self.watched(&[&|record| {
            let best = deepen(position, record, limit)?;
            *finished.lock().unwrap_or_else(PoisonError::into_inner) = best;
            Ok(())
        }])?;
        match (best, finished.into_inner().unwrap_or_else(PoisonError::into_inner)) {
            (Some(best), Some(answer)) => Ok(Some(Best { answer, ..best })),
            (Some(best), None) if position.counts_kings() => {
                Err(Error::Unproved(best.standing::<Position>()))
            }
            (best, _) => Ok(best),
        }
    }

    fn watched(&self, searches: &[Search]) -> Result<Option<Best<Move>>> {
        if self.position.capturers().is_empty() {
            return Ok(None);
        }
        let record = Record::new(self.position, self.position.enemies().len(), self.limit);
        let tasks = searches.iter().map(|search| || search(&record)).collect_vec();
        let tasks = tasks.iter().map(|task| task as Task).collect_vec();
        let best = match record.run(&tasks, self.report) {
            Err(Error::OutOfTime) if !self.limit.is_reached() => Err(Error::WrongAnswer(
                "the backends disagree: the solver denies every capture, but there is a jump"
                    .to_owned(),
            )),
            best => best,
        }?;
        if self.needs_proof && best.length < best.bound {
            let unproved = Error::Unproved(best.standing::<Position>());
            return Err(if self.limit.is_reached() { unproved } else { Error::SolverGaveUp });
        }
        Ok(Some(best))
    }
}

fn with_ties_broken(best: Best<Move>, decider: &Decider) -> Result<Best<Move>> {
    Ok(Best { answer: decider.break_ties(best.answer)?, ..best })
}

/// Searches every piece's captures to the end. Returns the best of those that it has offered.
fn deepen(position: &Position, record: &Record<Position>, limit: &Limit) -> Result<Option<Move>> {
    let mut best: Option<Move> = None;
    for mover in position.capturers() {
        let least = record.length().unwrap_or(0) + usize::from(!position.counts_kings());
        let found = Deepest::search(mover, least, limit, &|it| record.offer(it.clone()))?;
        best = found.into_iter().chain(best).max_by_key(|it| position.standing(it));
    }
    record.tighten(record.length().unwrap_or(0)).map(|()| best)
}
