//! The best game and the best bound so far, shared by everything that searches.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Game, Puzzle};
use crate::Limit;
use crate::error::{Error, Result};

pub(super) struct Record<'a> {
    puzzle: &'a Puzzle,
    state: Mutex<State>,
    settled: Arc<AtomicBool>,
    /// The caller's limit, which is also reached as soon as nothing is left to find out.
    pub limit: Limit,
}

struct State {
    best: Option<Game>,
    bound: usize,
}

impl<'a> Record<'a> {
    pub fn new(puzzle: &'a Puzzle, bound: usize, limit: &Limit) -> Self {
        let settled = Arc::new(AtomicBool::new(false));
        Self {
            puzzle,
            state: Mutex::new(State { best: None, bound }),
            limit: limit.clone().or_when(Arc::clone(&settled)),
            settled,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn length(&self) -> Option<usize> {
        self.state().best.as_ref().map(|game| game.moves().len())
    }

    /// The shortest length that would be news.
    pub fn length_to_beat(&self) -> usize {
        self.length().map_or(0, |length| length + 1)
    }

    pub fn bound(&self) -> usize {
        self.state().bound
    }

    /// Replays `game`, and keeps it if it is the longest so far.
    pub fn offer(&self, game: Game) -> Result<()> {
        let game = self.puzzle.replayed(game)?;
        let mut state = self.state();
        if state.best.as_ref().is_none_or(|best| game.moves().len() > best.moves().len()) {
            state.best = Some(game);
        }
        self.compare(&state)
    }

    /// Notes a proof that no game is longer than `bound`.
    pub fn tighten(&self, bound: usize) -> Result<()> {
        let mut state = self.state();
        state.bound = state.bound.min(bound);
        self.compare(&state)
    }

    /// Notes a proof, found `by` some search, that no game has `length` moves or more.
    pub fn rule_out(&self, length: usize, by: &str) -> Result<()> {
        match length.checked_sub(1) {
            Some(bound) => self.tighten(bound),
            None => Err(Error::Impossible(format!("{by} has ruled out every game"))),
        }
    }

    /// Tells every search to stop.
    pub fn settle(&self) {
        self.settled.store(true, Ordering::Relaxed);
    }

    fn compare(&self, state: &State) -> Result<()> {
        match state.best.as_ref().map(|game| game.moves().len()) {
            Some(length) if length > state.bound => Err(Error::WrongAnswer(format!(
                "the backends disagree: one claims that no game is longer than {}, \
                 another has found a legal game of {length} moves",
                state.bound
            ))),
            Some(length) if length == state.bound => {
                self.settle();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub fn best(&self) -> Option<Game> {
        self.state().best.clone()
    }
}
