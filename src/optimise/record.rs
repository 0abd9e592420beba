//! The best answer and the best bound so far, shared by everything that searches.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Limit;
use crate::error::{Error, Result};
use crate::text::counted;

/// The rules of a puzzle whose answers have a length.
pub(crate) trait Referee: Sync {
    type Answer: Clone + Send;
    /// What an answer is called in messages, such as `game`.
    const ANSWER: &str;
    /// What its length counts, such as `move`.
    const UNIT: &str;

    /// Replays `answer` and returns its length. An illegal one is [`Error::WrongAnswer`].
    fn measure(&self, answer: &Self::Answer) -> Result<usize>;

    /// Whether an answer of this `length` is better than one of the `other`.
    fn beats(length: usize, other: usize) -> bool {
        length > other
    }

    fn in_words(length: usize) -> String {
        counted(length, Self::UNIT)
    }

    /// Refuses a model whose answer is shorter than its formula asks.
    fn check_length(length: usize, at_least: Option<usize>) -> Result<()> {
        match at_least.filter(|&least| length < least) {
            Some(least) => Err(Error::WrongAnswer(format!(
                "the model's {} has {}, not {least} or more",
                Self::ANSWER,
                Self::in_words(length)
            ))),
            None => Ok(()),
        }
    }
}

/// An answer that has passed the replay, and how good an answer could be.
#[derive(Clone, Debug)]
pub(crate) struct Best<T> {
    pub answer: T,
    pub length: usize,
    pub bound: usize,
    /// The bound is an external solver's word, and nothing here has confirmed it.
    pub bound_is_unchecked: bool,
}

pub(crate) struct Record<'a, R: Referee> {
    referee: &'a R,
    state: Mutex<State<R::Answer>>,
    settled: Arc<AtomicBool>,
    answered: Arc<AtomicBool>,
    /// The caller's limit, which is also reached as soon as nothing is left to find out.
    pub limit: Limit,
}

struct State<T> {
    best: Option<(T, usize)>,
    bound: usize,
    /// The best bound that does not rest on an external solver. Never tighter than `bound`.
    own_bound: usize,
    /// The length of an answer that is known to exist, although no search here has offered it.
    witness: Option<usize>,
}

impl<'a, R: Referee> Record<'a, R> {
    pub fn new(referee: &'a R, bound: usize, limit: &Limit) -> Self {
        let settled = Arc::new(AtomicBool::new(false));
        Self {
            referee,
            state: Mutex::new(State { best: None, bound, own_bound: bound, witness: None }),
            limit: limit.clone().or_when(Arc::clone(&settled)),
            settled,
            answered: Arc::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State<R::Answer>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a search that wants only some answer.
    pub fn limit_or_first_answer(&self) -> Limit {
        self.limit.clone().or_when(Arc::clone(&self.answered))
    }

    pub fn length(&self) -> Option<usize> {
        self.state().best.as_ref().map(|&(_, length)| length)
    }

    /// The shortest length that would be news.
    pub fn length_to_beat(&self) -> usize {
        self.length().map_or(0, |length| length + 1)
    }

    pub fn bound(&self) -> usize {
        self.state().bound
    }

    /// Replays `answer`, and keeps it if it is the best so far.
    pub fn offer(&self, answer: R::Answer) -> Result<()> {
        let length = self.referee.measure(&answer)?;
        let mut state = self.state();
        if state.best.as_ref().is_none_or(|&(_, best)| R::beats(length, best)) {
            state.best = Some((answer, length));
            self.answered.store(true, Ordering::Relaxed);
        }
        self.compare(&state)
    }

    /// Notes a proof that no answer is better than `bound`.
    pub fn tighten(&self, bound: usize) -> Result<()> {
        let mut state = self.state();
        if R::beats(state.own_bound, bound) {
            state.own_bound = bound;
        }
        drop(state);
        self.tighten_unchecked(bound)
    }

    /// Notes an external solver's word that no answer is better than `bound`.
    pub fn tighten_unchecked(&self, bound: usize) -> Result<()> {
        let mut state = self.state();
        if R::beats(state.bound, bound) {
            state.bound = bound;
        }
        self.compare(&state)
    }

    /// Notes that an answer of this `length` exists, so that no bound can deny it.
    pub fn witness(&self, length: usize) -> Result<()> {
        let mut state = self.state();
        state.witness = Some(length);
        self.compare(&state)
    }

    /// Notes a proof, found `by` some search, that no answer has `length` or more.
    pub fn rule_out(&self, length: usize, by: &str) -> Result<()> {
        match length.checked_sub(1) {
            Some(bound) => self.tighten(bound),
            None => Err(Error::Impossible(format!("{by} has ruled out every {}", R::ANSWER))),
        }
    }

    /// Tells every search to stop.
    pub fn settle(&self) {
        self.settled.store(true, Ordering::Relaxed);
    }

    fn compare(&self, state: &State<R::Answer>) -> Result<()> {
        let length = state.best.as_ref().map(|best| best.1);
        let mut known = length.into_iter().chain(state.witness);
        if let Some(length) = known.find(|&length| R::beats(length, state.bound)) {
            return Err(Error::WrongAnswer(format!(
                "the backends disagree: one claims that no {0} is better than {1}, \
                 another has found a legal {0} of {2}",
                R::ANSWER,
                R::in_words(state.bound),
                R::in_words(length)
            )));
        }
        if length == Some(state.bound) {
            self.settle();
        }
        Ok(())
    }

    pub fn best(&self) -> Option<Best<R::Answer>> {
        let state = self.state();
        let (answer, length) = state.best.clone()?;
        let (bound, bound_is_unchecked) = (state.bound, R::beats(state.own_bound, state.bound));
        Some(Best { answer, length, bound, bound_is_unchecked })
    }
}
