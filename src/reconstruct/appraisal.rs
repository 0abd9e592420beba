//! Setting a legal game beside the best known.
//!
//! The snapshots fix how many rows the survivors gain and how many captures there are. So two games
//! differ in length by exactly the rows that their victims gain before they fall.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;

use super::bounds::cone_bound;
use super::field::Field;
use super::rules::puzzle::{Colour, place};
use super::{Game, Options, Puzzle, Statistics, solve_observed};
use crate::error::{Error, Result};
use crate::geometry::Square;
use crate::text::counted;
use crate::{Limit, Progress};

/// How many of the dearest captures are named.
const MOST_NAMED: usize = 8;

/// It displays as a few lines, the last without a line feed.
pub(crate) struct Appraisal {
    score: usize,
    pub best_known: usize,
    pub upper_bound: usize,
    /// The captures on other rows than the best game's, the dearest first.
    deviations: Vec<Deviation>,
}

#[derive(Clone, Copy)]
struct Fall {
    move_number: usize,
    victim: Colour,
    square: Square,
}

struct Deviation {
    own: Fall,
    /// Where the best game takes a victim of that colour instead.
    best_row: usize,
}

impl Deviation {
    /// Negative if the victim falls later than in the best game.
    fn cost(&self) -> isize {
        (self.best_row as isize - self.own.square.row() as isize) * self.own.victim.forwards()
    }
}

impl Appraisal {
    /// Searches until `limit` for a game longer than the legal `game`.
    pub fn of(
        puzzle: &Puzzle,
        game: &Game,
        limit: &Limit,
        report: &dyn Fn(Progress),
    ) -> Result<Self> {
        let (found, upper_bound) = match solve_observed(
            puzzle,
            &Options::default(),
            limit,
            report,
            &Statistics::default(),
        ) {
            Ok(solution) => (solution.game, solution.standing.bound),
            Err(Error::OutOfTime) => (Game::default(), cone_bound(&Field::of(puzzle))?),
            Err(other) => return Err(other),
        };
        let score = game.moves().len();
        let best = if found.moves().len() > score { &found } else { game };
        let mut deviations = Vec::new();
        for colour in Colour::BOTH {
            deviations.extend(paired(falls(puzzle, game, colour), &falls(puzzle, best, colour)));
        }
        deviations.sort_by_key(|it| (Reverse(it.cost()), it.own.move_number));
        Ok(Self { score, best_known: best.moves().len(), upper_bound, deviations })
    }
}

/// The captures of `victim`'s pawns, by row.
fn falls(puzzle: &Puzzle, game: &Game, victim: Colour) -> Vec<Fall> {
    let plies = puzzle.play_out(game).history.into_iter().enumerate();
    plies
        .filter(|&(ply, _)| Colour::to_move(ply) != victim)
        .filter_map(|(ply, played)| {
            Some(Fall { move_number: ply + 1, victim, square: played.captured? })
        })
        .sorted_by_key(|fall| fall.square.row())
        .collect()
}

/// Captures on the same row cancel out, and the rest are paired in the order of their rows.
fn paired(own: Vec<Fall>, best: &[Fall]) -> impl Iterator<Item = Deviation> + use<> {
    let (mut only_own, mut only_best) = (Vec::new(), Vec::new());
    let best_rows = best.iter().map(|fall| fall.square.row());
    for pair in own.into_iter().merge_join_by(best_rows, |own, row| own.square.row().cmp(row)) {
        match pair.left_and_right() {
            (Some(own), None) => only_own.push(own),
            (None, Some(row)) => only_best.push(row),
            _ => {}
        }
    }
    only_own.into_iter().zip(only_best).map(|(own, best_row)| Deviation { own, best_row })
}

impl fmt::Display for Appraisal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, best_known, upper_bound, ref deviations } = *self;
        write!(f, "score {score}, best known {best_known}, bound {upper_bound}")?;
        if score == best_known {
            return f.write_str(if score == upper_bound {
                ": optimal"
            } else {
                ": no longer game was found"
            });
        }
        let points = |cost: isize| counted(cost.unsigned_abs(), "point");
        write!(
            f,
            "\n{} lost, one for each row that a victim fell too early:",
            counted(best_known - score, "point")
        )?;
        let (early, late) = deviations.split_at(deviations.partition_point(|it| it.cost() > 0));
        let (named, rest) = early.split_at(early.len().min(MOST_NAMED));
        for deviation @ Deviation { own, best_row } in named {
            write!(
                f,
                "\n  {}: move {} takes a {} pawn at {}, where the best game takes one on row {}",
                points(deviation.cost()),
                own.move_number,
                own.victim,
                place(own.square),
                best_row + 1
            )?;
        }
        for (group, words) in [(rest, "more"), (late, "won back")] {
            if !group.is_empty() {
                let total = points(group.iter().map(Deviation::cost).sum());
                write!(f, "\n  {total} {words}, on {}", counted(group.len(), "other victim"))?;
            }
        }
        Ok(())
    }
}
