//! The choice between the ways to answer a question.

use crate::error::{Error, Result};

/// What answers a question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Whatever suits the question: SAT for jump-all, the DFS to list captures, and several methods
    /// together for a best answer. With an external solver it is [`Self::Sat`].
    #[default]
    Auto,
    /// A SAT solver.
    Sat,
    /// A depth-first search.
    Dfs,
    /// Both; there is an answer only if they agree.
    CrossCheck,
    /// Reconstruction's large-board search alone. It proves nothing, except by meeting the bound.
    Flow,
}

impl Backend {
    /// The backend that runs, given whether there is an external solver.
    pub(crate) fn with_solver(self, has_solver: bool) -> Result<Self> {
        match self {
            Self::Auto if has_solver => Ok(Self::Sat),
            Self::Dfs | Self::Flow if has_solver => {
                Err(Error::Usage("an external solver needs the SAT backend".to_owned()))
            }
            _ => Ok(self),
        }
    }

    /// The same for a question that has no flow search.
    pub(crate) fn without_flow(self, has_solver: bool) -> Result<Self> {
        if self == Self::Flow {
            return Err(Error::Usage("the flow search is for reconstruction alone".to_owned()));
        }
        self.with_solver(has_solver)
    }
}
