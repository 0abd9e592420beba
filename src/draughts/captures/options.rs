//! Choosing a backend, and comparing the two.

use super::sat::Decider;
use crate::Limit;
use crate::draughts::Position;
use crate::error::{Error, Result};
use crate::optimise::Backend;
use crate::sat::SolverCommand;

/// How to answer a question about a position. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What decides.
    pub backend: Backend,
    /// A program to use in place of varisat. Its winners and captures are cross-checked, since
    /// nothing else would expose a false "unsatisfiable". Its longest capture is confirmed by varisat
    /// where only the longest is legal; elsewhere its bound is held against a short search.
    pub solver: Option<SolverCommand>,
}

impl Options {
    /// These options, with the cross-check if SAT is left to an external solver, and otherwise with
    /// the question's `usual` backend for [`Backend::Auto`].
    pub(in crate::draughts) fn settled(&self, usual: Backend) -> Self {
        let backend = match self.backend {
            Backend::Auto | Backend::Sat if self.solver.is_some() => Backend::CrossCheck,
            Backend::Auto => usual,
            given => given,
        };
        Self { backend, ..self.clone() }
    }

    /// Answers by the chosen backends. Where both run, `difference` says in words how the answer
    /// by SAT differs from that of the DFS, if it does.
    pub(in crate::draughts) fn decide<T>(
        &self,
        position: &Position,
        limit: &Limit,
        by_sat: impl FnOnce(&Decider) -> Result<T>,
        by_dfs: impl FnOnce() -> Result<T>,
        difference: impl FnOnce(&T, &T) -> Option<[String; 2]>,
    ) -> Result<T> {
        if self.backend.without_flow(self.solver.is_some())? == Backend::Dfs {
            return limit.timing(by_dfs);
        }
        let answer = by_sat(&Decider::new(position, self.solver.as_ref(), limit))?;
        if self.backend != Backend::CrossCheck {
            return Ok(answer);
        }
        match difference(&answer, &limit.timing(by_dfs)?) {
            None => Ok(answer),
            Some([by_sat, by_dfs]) => Err(Error::WrongAnswer(format!(
                "the backends disagree: the SAT solver finds {by_sat}, the DFS finds {by_dfs}"
            ))),
        }
    }
}
