//! The formula for the longest capture in one lattice. It has no steps.
//!
//! `used[w]` says that piece `w` is taken. Beside each square, the used pieces, `start` and `end`
//! are even in number. A model is then one move and some *loose loops*, which the king does not
//! reach. Those are cut off lazily, like the subtours of Dantzig, Fulkerson and Johnson ("Solution
//! of a large-scale traveling-salesman problem", 1954).

use itertools::Itertools;

use crate::jump_all::Move;
use crate::jump_all::lattice::Lattice;
use crate::sat::{Cnf, Model, Network, Term};

pub(super) struct Parity<'a> {
    lattice: &'a Lattice,
    pub used: Vec<Term>,
    start: Vec<Term>,
    pub end: Vec<Term>,
    /// Every used piece must be joined to the start.
    network: Network,
}

impl<'a> Parity<'a> {
    pub fn encode(cnf: &mut Cnf, lattice: &'a Lattice) -> Self {
        let squares = 0..lattice.squares.len();
        let start = squares.clone().map(|at| cnf.variable_if(lattice.holds_king(at))).collect_vec();
        let end = cnf.variables(squares.len());
        cnf.exactly_one(&start);
        cnf.exactly_one(&end);
        let used = cnf.variables(lattice.pieces.len());
        let mut network = Network::new(squares.len());
        for square in squares {
            let beside = lattice.beside(square).map(|piece| used[piece]);
            for used in beside.clone().filter(|_| lattice.holds_king(square)) {
                cnf.implies([used], [start[square]]);
            }
            cnf.even(&beside.chain([start[square], end[square]]).collect_vec());
            network.source(square, start[square]);
        }
        for (&used, &[first, second]) in used.iter().zip(&lattice.pieces) {
            network.link(first, second, used);
            network.need(first, used);
        }
        Self { lattice, used, start, end, network }
    }

    /// Adds a clause against each loose loop of `model`: if a piece in it is taken, then so is one
    /// across its border, or the move starts in it.
    pub fn cut_loose_loops(&self, cnf: &mut Cnf, model: &Model) {
        self.network.cut(model, cnf);
    }

    /// The move in `model`, without the loose loops.
    pub fn decode(&self, model: &Model) -> Option<Move> {
        let king = self.start.iter().position(|&start| model.holds(start))?;
        self.lattice.euler_trail(king, self.used.iter().map(|&used| model.holds(used)).collect())
    }
}
