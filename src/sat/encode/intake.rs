//! The deadline for writing a formula, kept where the encoders need not look at it.

use super::cnf::CLAUSES_PER_CHECK;
use crate::Limit;

/// Whether a formula still takes new clauses.
#[derive(Clone, Debug, Default)]
pub(super) enum Intake {
    #[default]
    Open,
    Until(Limit),
    Closed,
}

impl Intake {
    /// Whether one more clause may join so many. After one refusal, none may.
    #[inline]
    pub fn admits(&mut self, clauses: usize) -> bool {
        if let Self::Until(limit) = self
            && clauses.is_multiple_of(CLAUSES_PER_CHECK)
            && limit.is_reached()
        {
            *self = Self::Closed;
        }
        !matches!(self, Self::Closed)
    }
}
