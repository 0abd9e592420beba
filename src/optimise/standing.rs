//! How good a best answer is known to be.

use std::fmt;

use super::{Best, Referee};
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
    unit: &'static str,
    /// `at most` or `at least`.
    side: &'static str,
}

impl Standing {
    /// Of an answer under these rules, with a bound of our own.
    pub(crate) fn new<R: Referee>(length: usize, bound: usize) -> Self {
        let side = if R::beats(1, 0) { "at most" } else { "at least" };
        Self { length, bound, bound_is_unchecked: false, unit: R::UNIT, side }
    }

    pub(super) fn counting(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// As it displays, but never as optimal.
    pub(crate) fn with_bound(self) -> String {
        let source = if self.bound_is_unchecked { " on the solver's word, unchecked" } else { "" };
        format!("{}, {} {}{source}", counted(self.length, self.unit), self.side, self.bound)
    }

    /// Whether it is proved that no answer is better.
    pub fn is_optimal(self) -> bool {
        self.length == self.bound && !self.bound_is_unchecked
    }
}

impl<T> Best<T> {
    pub fn standing<R: Referee>(&self) -> Standing {
        let Self { length, bound, bound_is_unchecked, .. } = *self;
        Standing { bound_is_unchecked, ..Standing::new::<R>(length, bound) }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_optimal() {
            return write!(f, "{}, optimal", counted(self.length, self.unit));
        }
        f.write_str(&self.with_bound())
    }
}
