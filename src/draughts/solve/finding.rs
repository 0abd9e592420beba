//! What is asked of a position, and what has been proved.

use super::Stop;
use crate::draughts::{Line, Move};
use crate::error::Error;

/// What the side to move has to do. By default it has to win, in any number of moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stipulation {
    /// Asks for the fewest moves, up to so many, and for every first move that needs no more. It is
    /// from 1 to 100.
    pub within: Option<u8>,
    /// It is enough to get so many pieces further ahead, with no capture left for the opponent.
    pub gain: Option<u8>,
    /// In that gain a king counts as three men, so that making or taking one is a gain too.
    pub counts_kings: bool,
}

impl Stipulation {
    /// The most that [`within`](Self::within) may be.
    pub(super) const MOST_MOVES: u8 = 100;

    /// Refuses a length or a gain that is out of range, as every search does.
    ///
    /// # Errors
    /// [`Error::Usage`].
    pub fn check(self) -> Result<(), Error> {
        let most = Self::MOST_MOVES;
        if self.within.is_some_and(|moves| !(1..=most).contains(&moves)) {
            return Err(Error::Usage(format!("a task has 1 to {most} moves")));
        }
        if self.gain == Some(0) {
            return Err(Error::Usage("a gain is of 1 piece or more".to_owned()));
        }
        Ok(())
    }

    /// Whether both ask for a win, or for the same gain.
    pub(super) fn has_aim_of(self, other: Self) -> bool {
        (self.gain, self.counts_kings) == (other.gain, other.counts_kings)
    }
}

/// What is proved, from the point of view of the side to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// It leaves the opponent without a move, against every defence.
    Win(Solution),
    /// It makes the stipulated gain. That does not say who wins the game.
    Gain(Solution),
    /// The opponent wins, against every defence.
    Loss(Solution),
    /// Neither side can force a win.
    #[non_exhaustive]
    Draw {
        /// The first moves that are proved to hold the draw.
        moves: Vec<Move>,
        /// Those that are not proved to hold it, nor to lose.
        undecided: Vec<Move>,
    },
    /// The stipulation cannot be met in so many moves.
    NotWithin(u8),
    /// The question is still open.
    #[non_exhaustive]
    Unknown {
        /// Why.
        stop: Stop,
        /// So many moves are proved not to be enough.
        too_few: u8,
    },
}

/// How a win or a gain is forced. It has been checked against every defence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// One game, from the position to the goal.
    pub line: Line,
    /// Whether the line is the quickest win against the longest defence. If not, it is one of many.
    pub is_best_play: bool,
    /// The winner's other first moves, if the stipulation has a length or a gain.
    pub(in crate::draughts) other_keys: Option<Rivals>,
    /// The winner's later moves that are as quick, each with the ply of the line that it replaces.
    pub duals: Vec<(usize, Move)>,
    /// Whether some defence against a gain ends with no move left, before the pieces are won.
    pub may_end_early: bool,
    /// What has kept the search for other keys or for duals from its end.
    pub stop: Option<Stop>,
}

/// What is known of the moves that could be played in the place of one.
#[derive(Clone, Debug)]
pub(in crate::draughts) struct Rivals {
    /// Those that are proved to reach the goal too.
    pub winning: Vec<Move>,
    /// For each of those, how many moves are proved not to be enough.
    pub too_few: Vec<u8>,
    /// Those that may do so, but only in more than [`searched`](Self::searched) moves.
    pub open: Vec<Move>,
    /// How many moves deep the open ones have been searched.
    pub searched: u8,
}

impl Finding {
    /// The solution of a win, a gain or a loss.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Win(solution) | Self::Gain(solution) | Self::Loss(solution) => Some(solution),
            Self::Draw { .. } | Self::NotWithin(_) | Self::Unknown { .. } => None,
        }
    }
}

impl Solution {
    pub(super) fn new(line: Line, is_best_play: bool) -> Self {
        let duals = Vec::new();
        Self { line, is_best_play, other_keys: None, duals, may_end_early: false, stop: None }
    }
}
