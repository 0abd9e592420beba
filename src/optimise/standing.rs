//! How good a best answer is known to be.

use std::fmt;

use crate::text::counted;

/// The length of the best answer found, beside the bound on all answers.
///
/// It displays as `13 moves, optimal`, `413 captures, at most 435` or `20 plies, at least 16`. A
/// bound that we have not proved is named as the solver's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The answer's length.
    pub length: usize,
    /// No answer is better than this.
    pub bound: usize,
    /// The bound is an external solver's word, and nothing here has confirmed it.
    pub bound_is_unchecked: bool,
    pub(crate) unit: &'static str,
    /// `at most` or `at least`.
    pub(crate) side: &'static str,
}

impl Standing {
    /// Whether it is proved that no answer is better.
    pub fn is_optimal(self) -> bool {
        self.length == self.bound && !self.bound_is_unchecked
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.length, self.unit))?;
        if self.is_optimal() {
            return f.write_str(", optimal");
        }
        let source = if self.bound_is_unchecked { " on the solver's word, unchecked" } else { "" };
        write!(f, ", {} {}{source}", self.side, self.bound)
    }
}
