//! What the searches on one position share: the rules, the limit and the memory.

use std::fmt;

use super::Solver;
use crate::Limit;
use crate::draughts::engine::Engine;

/// What a [`Solver`] is working on. It displays as a few words for a status line.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Activity {
    /// The depth-limited search has come to so many moves.
    Depth(u8),
    /// The proof-number search has visited so many positions.
    Proof(usize),
    /// Endgame tables are being built.
    #[non_exhaustive]
    Tables {
        /// The bytes that are solved.
        done: usize,
        /// The bytes that the position needs.
        total: usize,
    },
    /// A win is being played out against every defence.
    Check,
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Depth(moves) => write!(f, "searching to move {moves}"),
            Self::Proof(visits) => write!(f, "{}k positions searched", visits / 1000),
            Self::Tables { done, total } => {
                write!(f, "tables, {} of {} MB", done >> 20, total >> 20)
            }
            Self::Check => write!(f, "checking the win"),
        }
    }
}

/// Percentages of the solver's memory. Two searches fit side by side with their checks and the
/// tables on their way. The tables of an ending leave room for one check.
#[derive(Clone, Copy)]
pub(super) enum Share {
    TablesOfAnEnding = 64,
    /// For later positions. The allocator cannot reuse all that is dropped, so this leaves some slack.
    TablesKept = 40,
    DepthLimited = 28,
    MainProof = 17,
    Check = 16,
    TablesOnTheWay = 10,
    SecondProof = 5,
    SideQuestion = 2,
}

/// How hard one attempt at a question may try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// A few milliseconds, before any tables are planned.
    Glance,
    Visits(usize),
    Unlimited,
}

impl Effort {
    pub fn visits(self) -> usize {
        match self {
            Self::Glance => 30_000,
            Self::Visits(visits) => visits,
            Self::Unlimited => usize::MAX,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Env<'a, B> {
    pub engine: &'a Engine<B>,
    pub limit: &'a Limit,
    pub solver: &'a Solver<'a>,
}

impl<B> Env<'_, B> {
    pub fn bytes(self, share: Share) -> usize {
        (self.solver.megabytes << 20) / 100 * share as usize
    }

    pub fn report(self, activity: Activity) {
        (self.solver.report)(activity);
    }
}
