//! What each phase of the search has cost and achieved.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::Result;
use crate::reconstruct::{Game, Record};
use crate::text::counted;

/// A phase that leaves a timeline without loose ends is also charged with its first balancing and
/// schedule, and credited if those make a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// Repairs, from the bare snapshots.
    Connect,
    Walk,
    /// Repairs of what a walk leaves loose.
    Mend,
    Unwind,
    /// Edits to a timeline whose turns do not alternate yet.
    Alternate,
    /// Edits to a game.
    Lengthen,
}

impl Phase {
    const ALL: [Self; 6] =
        [Self::Connect, Self::Walk, Self::Mend, Self::Unwind, Self::Alternate, Self::Lengthen];

    fn name(self) -> &'static str {
        match self {
            Self::Connect => "connect",
            Self::Walk => "walk",
            Self::Mend => "mend",
            Self::Unwind => "unwind",
            Self::Alternate => "alternate",
            Self::Lengthen => "lengthen",
        }
    }
}

/// What kept a timeline from being a game; less is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NearMiss {
    Passes(usize),
    LooseEnds(usize),
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, unit, fault) = match *self {
            Self::Passes(count) => (count, "turn", "on which a side had no move"),
            Self::LooseEnds(count) => (count, "pawn", "whose moves did not join up"),
        };
        write!(f, "the nearest attempt had {} {fault}", counted(count, unit))
    }
}

/// The counts of all flow searches on one puzzle. It displays as a line for each phase that ran.
#[derive(Default)]
pub struct Statistics(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    /// The phase that found the first game, and its length, unless another backend was sooner.
    first_game: Option<(Phase, usize)>,
    nearest: Option<NearMiss>,
    work: [u64; Phase::ALL.len()],
    /// The moves by which each phase raised the record, the first game's included.
    gained: [usize; Phase::ALL.len()],
}

impl Statistics {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn charge(&self, phase: Phase, work: u64) {
        self.counts().work[phase as usize] += work;
    }

    pub(super) fn note(&self, miss: NearMiss) {
        let nearest = &mut self.counts().nearest;
        *nearest = Some(nearest.map_or(miss, |nearest| nearest.min(miss)));
    }

    /// How near the best attempt came that was no game, in words.
    pub fn nearest(&self) -> Option<String> {
        self.counts().nearest.map(|miss| miss.to_string())
    }

    /// Offers `game` to `record`, and credits `phase` with the moves that this gains.
    pub(super) fn offer(&self, phase: Phase, game: Game, record: &Record) -> Result<()> {
        // Held throughout, so that two searches cannot claim the same moves.
        let mut counts = self.counts();
        let (before, length) = (record.length(), game.moves().len());
        record.offer(game)?;
        counts.gained[phase as usize] += length.saturating_sub(before.unwrap_or(0));
        if before.is_none() {
            counts.first_game = Some((phase, length));
        }
        Ok(())
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.counts();
        if let Some((phase, length)) = counts.first_game {
            writeln!(f, "first game: {}, by {}", counted(length, "move"), phase.name())?;
        }
        for phase in Phase::ALL {
            let (work, gained) = (counts.work[phase as usize], counts.gained[phase as usize]);
            if work > 0 {
                writeln!(f, "{}: {} gained, {work} work", phase.name(), counted(gained, "move"))?;
            }
        }
        Ok(())
    }
}
