//! Smaller puzzles that still have a game: each edits the playout, and plays what is left of it.

use std::iter::successors;
use std::ops::Range;

use itertools::{Itertools, chain};

use super::sample::Sample;
use crate::geometry::{Colour, Square};
use crate::reconstruct::rules::replay::play;
use crate::reconstruct::{Move, Puzzle};

enum Edit {
    /// Keeps these moves. It begins with one of Black's.
    Moves(Range<usize>),
    /// Drops these pawns, counted in reading order.
    Pawns(Range<usize>),
    /// Cuts lines off the board: `left` and `top` add up to an even number, to keep the colours.
    Crop { left: usize, top: usize, right: usize, bottom: usize },
}

/// The boldest cuts come first.
pub(crate) fn smaller(sample: &Sample) -> impl Iterator<Item = Sample> + use<> {
    let Sample { puzzle, playout, .. } = sample;
    let (moves, pawns) = (playout.moves().len(), puzzle.earlier().len());
    let shorter = halvings(moves).flat_map(move |cut| {
        [Edit::Moves(0..moves - cut), Edit::Moves(cut.next_multiple_of(2).min(moves)..moves)]
    });
    let cropped = halvings(puzzle.columns().max(puzzle.rows())).flat_map(|cut| {
        let even = cut.next_multiple_of(2);
        [[0, 0, cut, 0], [0, 0, 0, cut], [even, 0, 0, 0], [0, even, 0, 0], [cut, cut, 0, 0]]
            .map(|[left, top, right, bottom]| Edit::Crop { left, top, right, bottom })
    });
    let fewer = halvings(pawns).flat_map(move |cut| {
        (0..pawns).step_by(cut).map(move |first| Edit::Pawns(first..first + cut))
    });
    let sample = sample.clone();
    chain!(shorter, cropped, fewer).filter_map(move |edit| edit.applied(&sample))
}

/// Half of `length`, a quarter, and so on down to 1.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    successors(Some(length), |&part| (part > 1).then(|| part.div_ceil(2))).skip(1)
}

impl Edit {
    fn applied(&self, sample: &Sample) -> Option<Sample> {
        let (mut puzzle, mut moves) = (sample.puzzle.clone(), sample.playout.moves().to_vec());
        match *self {
            Self::Moves(ref kept) => {
                for (ply, &next) in moves[..kept.start].iter().enumerate() {
                    play(&mut puzzle.earlier, Colour::to_move(ply), next).ok()?;
                }
                moves = moves[kept.clone()].to_vec();
            }
            Self::Pawns(ref dropped) => {
                for (square, _) in
                    puzzle.earlier().into_iter().take(dropped.end).skip(dropped.start)
                {
                    puzzle.earlier[square] = None;
                }
            }
            Self::Crop { left, top, right, bottom } => {
                let columns = puzzle.columns().checked_sub(left + right)?;
                let rows = puzzle.rows().checked_sub(top + bottom)?;
                let pawns = puzzle.earlier().into_iter().filter_map(|(at, colour)| {
                    let (column, row) =
                        (at.column().checked_sub(left)?, at.row().checked_sub(top)?);
                    (column < columns && row < rows).then(|| (Square::new(column, row), colour))
                });
                puzzle = Puzzle::new(columns, rows, &pawns.collect_vec(), &[]).ok()?;
                // Line 0 is off the board, so a move that was cut off is illegal.
                for next in &mut moves {
                    *next = Move {
                        column: next.column.saturating_sub(left),
                        row: next.row.saturating_sub(top),
                        new_column: next.new_column.saturating_sub(left),
                    };
                }
            }
        }
        puzzle.later = puzzle.earlier.clone();
        let mut turns = [0, 1].map(|first| moves.iter().copied().skip(first).step_by(2));
        let next_legal = |ply: usize| {
            turns[ply % 2].find(|&next| play(&mut puzzle.later, Colour::to_move(ply), next).is_ok())
        };
        let playout = (0..).map_while(next_legal).collect();
        Some(Sample { puzzle, playout, style: sample.style }).filter(is_a_real_game)
    }
}

/// With no move, or with one colour, a program might fail for another reason than the one found.
fn is_a_real_game(sample: &Sample) -> bool {
    let colours = sample.puzzle.earlier().into_iter().map(|(_, colour)| colour);
    !sample.playout.moves().is_empty() && !colours.into_iter().all_equal()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reconstruct::stress::games::games;

    #[test]
    fn every_smaller_puzzle_is_smaller_and_has_its_game() {
        let bulk = |Sample { puzzle, playout, .. }: &Sample| {
            puzzle.columns() + puzzle.rows() + puzzle.earlier().len() + playout.moves().len()
        };
        let mut count = 0;
        for sample in games(30, 0, Some(12)).unwrap() {
            for small in smaller(&sample) {
                small.puzzle.verify(&small.playout).unwrap();
                assert!(bulk(&small) < bulk(&sample));
                count += 1;
            }
        }
        assert!(count > 300, "{count}");
    }
}
