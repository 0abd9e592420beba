//! The SAT backend: core-guided maximising of the [parity formula](super::parity), one lattice at a
//! time.

use itertools::Itertools;

use super::parity::Parity;
use super::record::Record;
use crate::error::Result;
use crate::jump_all::Board;
use crate::jump_all::lattice::Lattice;
use crate::optimise::{Bound, Bounds};
use crate::sat::{Cnf, Goal, Model, Session, SolverCommand, maximise};

/// Up to this many pieces the solver is quick. A contest board has 144.
pub(super) const FEW_PIECES: usize = 300;

/// Searches until the longest move is proved.
pub(super) fn prove(board: &Board, solver: Option<&SolverCommand>, record: &Record) -> Result<()> {
    let lattices = Lattice::all_of(board).sorted_by_key(|lattice| lattice.pieces.len()).rev();
    let lattices = lattices.collect_vec();
    let bounds = Bounds::new(lattices.iter().map(|it| it.pieces.len()).collect(), record)?;
    for (index, lattice) in lattices.iter().enumerate() {
        if bounds.of(index).is_open() {
            lengthen(lattice, solver, bounds.of(index), record)?;
        }
    }
    Ok(())
}

/// Finds the longest move in `lattice`, if it beats the record.
fn lengthen(
    lattice: &Lattice,
    solver: Option<&SolverCommand>,
    bound: Bound<Board>,
    record: &Record,
) -> Result<()> {
    let mut cnf = Cnf::default();
    let parity = &Parity::encode(&mut cnf, lattice);
    let mut goal = Longer { parity, bound, record, is_checked: solver.is_none() };
    maximise(&mut Session::new(cnf, solver, &record.limit), &parity.used, &mut goal).map(drop)
}

struct Longer<'a> {
    parity: &'a Parity<'a>,
    bound: Bound<'a, Board>,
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
        self.bound.lower_to(most, self.is_checked)
    }
}
