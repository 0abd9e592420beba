//! The SAT backend: core-guided maximising of the [parity formula](super::parity), one lattice at a
//! time.

use std::iter::successors;

use itertools::Itertools;

use super::parity::Parity;
use super::record::Record;
use crate::Limit;
use crate::error::Result;
use crate::jump_all::Board;
use crate::jump_all::lattice::Lattice;
use crate::optimise::{Bound, Bounds};
use crate::sat::{Cnf, Goal, Model, Session, SolverCommand, maximise};

/// Up to this many pieces the solver is quick. A contest board has 144.
pub(super) const FEW_PIECES: usize = 300;
/// The pieces within this many squares of a king are the first that are asked about.
const FIRST_RADIUS: usize = 26;
/// With more kings than this, most of a board is near one.
const MOST_KINGS_APART: usize = 64;

/// Searches until the longest move is proved.
pub(super) fn prove(board: &Board, solver: Option<&SolverCommand>, record: &Record) -> Result<()> {
    let lattices = Lattice::all_of(board).sorted_by_key(|lattice| lattice.pieces.len()).rev();
    let lattices: Vec<_> = lattices.map(|whole| in_reach(whole, &record.limit)).try_collect()?;
    let bounds = Bounds::new(lattices.iter().map(|it| it.pieces.len()).collect(), record)?;
    for (index, lattice) in lattices.iter().enumerate() {
        if bounds.of(index).is_open() {
            lengthen(lattice, solver, Some(bounds.of(index)), record)?;
        }
    }
    Ok(())
}

/// A large lattice has no model until most of its cores are found. So that a limit
/// still leaves a move, this solves ever more of the pieces nearest to one king.
pub(super) fn grow(board: &Board, record: &Record) -> Result<()> {
    let Some(lattice) = Lattice::all_of(board).max_by_key(|lattice| lattice.pieces.len()) else {
        return Ok(());
    };
    let king = lattice.kings.iter().max_by_key(|&&king| lattice.beside(king).len()).copied();
    let nearest = (0..lattice.pieces.len())
        .sorted_by_cached_key(|&piece| king.map(|king| distance(&lattice, king, piece)))
        .collect_vec();
    successors(Some(FEW_PIECES / 8), |count| Some(count + count / 2))
        .take_while(|&count| count < nearest.len())
        .try_for_each(|count| lengthen(&lattice.part(&nearest[..count]), None, None, record))
}

fn distance(lattice: &Lattice, king: usize, piece: usize) -> usize {
    let (columns, rows) = lattice.squares[king].gaps(lattice.place_of(piece));
    columns.max(rows)
}

/// The part near the kings, if the solver refutes that a move gets further; else the whole.
/// On a sparse board that saves finding a core for every piece out of reach.
fn in_reach(whole: Lattice, limit: &Limit) -> Result<Lattice> {
    if whole.kings.len() > MOST_KINGS_APART {
        return Ok(whole);
    }
    for radius in [FIRST_RADIUS, 2 * FIRST_RADIUS] {
        let is_near =
            |&piece: &usize| whole.kings.iter().any(|&it| distance(&whole, it, piece) <= radius);
        let near = whole.part(&(0..whole.pieces.len()).filter(is_near).collect_vec());
        if near.pieces.len() == whole.pieces.len() {
            break;
        }
        let is_on_border = |&square: &usize| {
            let same = whole.squares.partition_point(|&it| it < near.squares[square]);
            near.beside(square).len() < whole.beside(same).len()
        };
        let mut cnf = Cnf::default();
        let parity = Parity::encode(&mut cnf, &near);
        cnf.any((0..near.squares.len()).filter(is_on_border).map(|square| parity.end[square]));
        if Session::new(cnf, None, limit).denies(&[])? {
            return Ok(near);
        }
    }
    Ok(whole)
}

/// Finds the longest move in `lattice`, if it beats the record. A mere part has no `bound` to lower.
fn lengthen(
    lattice: &Lattice,
    solver: Option<&SolverCommand>,
    bound: Option<Bound<Board>>,
    record: &Record,
) -> Result<()> {
    let mut cnf = Cnf::default();
    let parity = &Parity::encode(&mut cnf, lattice);
    let mut goal = Longer { parity, bound, record, is_checked: solver.is_none() };
    maximise(&mut Session::new(cnf, solver, &record.limit), &parity.used, &mut goal).map(drop)
}

struct Longer<'a> {
    parity: &'a Parity<'a>,
    bound: Option<Bound<'a, Board>>,
    record: &'a Record<'a>,
    is_checked: bool,
}

impl Goal for Longer<'_> {
    fn inspect(&mut self, model: &Model, cnf: &mut Cnf) -> Result<()> {
        self.parity.cut_loose_loops(cnf, model);
        let chain = self.parity.decode(model);
        if chain.as_ref().is_some_and(|chain| chain.jumps().count() >= self.score_to_beat()) {
            self.record.offer(chain)?;
        }
        Ok(())
    }

    fn score_to_beat(&self) -> usize {
        self.record.length_to_beat()
    }

    fn bounded(&mut self, most: usize) -> Result<()> {
        self.bound.map_or(Ok(()), |bound| bound.lower_to(most, self.is_checked))
    }
}
