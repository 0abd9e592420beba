//! Two positions, and what simple counting says of the games between them.

use itertools::Itertools;

use crate::draughts::{Line, Piece, Position, Rank};
use crate::error::{Error, Result};
use crate::geometry::{Colour, Square};
use crate::optimise::Referee;
use crate::text::counted;

/// The two positions between which [`reach`](super::reach) looks for a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReachQuery {
    /// Where the game begins.
    pub from: Position,
    /// Where it ends, under the same rules.
    pub to: Position,
    /// The length of the game, up to 250, if it is not the shortest that is wanted.
    pub plies: Option<usize>,
}

pub(super) fn squares_of(position: &Position, colour: Colour, rank: Rank) -> Vec<Square> {
    position.pieces().filter(|it| it.1 == Piece { colour, rank }).map(|it| it.0).collect_vec()
}

impl ReachQuery {
    /// No longer game is looked for.
    pub(super) const MOST_PLIES: usize = 250;

    /// Asks for the shortest game.
    pub fn new(from: Position, to: Position) -> Self {
        Self { from, to, plies: None }
    }

    /// 0 if every game has an even number of plies, and else 1.
    pub(super) fn parity(&self) -> usize {
        usize::from(self.from.turn() != self.to.turn())
    }

    /// How many pieces this side loses.
    pub(super) fn losses(&self, colour: Colour) -> usize {
        self.from.squares_of(colour).count().saturating_sub(self.to.squares_of(colour).count())
    }

    /// How many rows this side's men have advanced in all. It falls with each man that is lost.
    pub(super) fn progress(&self, colour: Colour) -> isize {
        let rows = |position: &Position| -> usize {
            let men = squares_of(position, colour, Rank::Man).into_iter();
            men.map(|square| position.rules().advance(colour, square)).sum()
        };
        rows(&self.to) as isize - rows(&self.from) as isize
    }

    /// Whether this side can have a king at some time.
    pub(super) fn has_kings(&self, colour: Colour) -> bool {
        self.losses(colour) > 0 || !squares_of(&self.to, colour, Rank::King).is_empty()
    }

    /// No game has more plies than this, since a side without kings runs out of moves.
    pub(super) fn longest(&self) -> Option<usize> {
        let mover = self.from.turn();
        let plies = |(colour, waits): (Colour, isize)| {
            // A jump backwards is a move itself, and two more to make up for it.
            let setbacks = if self.from.rules().men_capture_backwards() {
                3 * self.losses(!colour)
            } else {
                0
            };
            (2 * (self.progress(colour) + setbacks as isize) + waits).max(0) as usize
        };
        [(mover, 0), (!mover, 1)].into_iter().filter(|it| !self.has_kings(it.0)).map(plies).min()
    }

    pub(super) fn check_plies(plies: usize) -> Result<()> {
        if plies > Self::MOST_PLIES {
            return Err(Error::Usage(format!("a game has at most {} plies", Self::MOST_PLIES)));
        }
        Ok(())
    }

    /// Refuses what is plain at a glance.
    pub(super) fn check(&self) -> Result<()> {
        let Self { from, to, plies } = self;
        let kind = |position: &Position| (position.rules().set(), position.rules().size());
        if kind(from) != kind(to) {
            return Err(Error::Usage("a game has one set of rules".to_owned()));
        }
        Self::check_plies(plies.unwrap_or(0))?;
        for colour in Colour::BOTH {
            let men = |position| squares_of(position, colour, Rank::Man).len();
            let pieces = |position: &Position| position.squares_of(colour).count();
            for (what, before, after) in
                [("pieces", pieces(from), pieces(to)), ("men", men(from), men(to))]
            {
                if after > before {
                    return Err(Error::Impossible(format!(
                        "{colour} has more {what} than before: {after} for {before}"
                    )));
                }
            }
            let is_new = |square: &Square| from.piece(*square) != to.piece(*square);
            let mut arrivals = squares_of(to, colour, Rank::Man).into_iter().filter(is_new);
            if let Some(square) = arrivals.find(|&square| to.rules().crowns(colour, square)) {
                let name = to.rules().name(square);
                return Err(Error::Impossible(format!(
                    "the {colour} man on {name} would have been crowned"
                )));
            }
        }
        match *plies {
            Some(plies) if plies % 2 != self.parity() => Err(Error::Impossible(format!(
                "after {} it is {}'s turn, not {}'s",
                counted(plies, "ply"),
                !to.turn(),
                to.turn()
            ))),
            _ => Ok(()),
        }
    }

    /// That `by` has proved that there is no game.
    pub(super) fn denied(&self, by: &str) -> Error {
        let length =
            self.plies.map_or(String::new(), |plies| format!(" of {}", counted(plies, "ply")));
        Error::Impossible(format!("{by} has ruled out every game{length}"))
    }
}

impl Referee for ReachQuery {
    type Answer = Line;
    const ANSWER: &str = "game";
    const UNIT: &str = "ply";

    /// A line holds legal moves only.
    fn measure(&self, line: &Line) -> Result<usize> {
        let plies = line.moves.len();
        if line.positions[0] != self.from
            || *line.end() != self.to
            || self.plies.is_some_and(|it| it != plies)
        {
            return Err(Error::WrongAnswer(format!(
                "the game that was found leads from {} to {}, in {}",
                line.positions[0],
                line.end(),
                counted(plies, "ply")
            )));
        }
        Ok(plies)
    }

    fn beats(length: usize, other: usize) -> bool {
        length < other
    }
}
