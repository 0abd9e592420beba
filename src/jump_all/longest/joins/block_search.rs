//! The longest way across one block from one square. Each step solves one T-join, either for the
//! [Lagrangian relaxation](super::lagrangian) or for the [branch and
//! bound](super::branch_and_bound). That lowers the bound, and a [crossover](super::crossover) with
//! the join may lengthen the move.

use super::branch_and_bound::BranchAndBound;
use super::crossover::crossover;
use super::lagrangian::{Multipliers, UNIT};
use super::min_cut::cuts;
use super::t_join::Join;
use crate::Limit;
use crate::error::Result;
use crate::jump_all::lattice::Lattice;

/// For each square of a block, the pieces that a move can take after leaving the block there.
pub(super) struct ExitValues {
    pub found: Vec<usize>,
    pub bound: Vec<usize>,
}

pub(super) struct BlockSearch {
    /// The best move so far.
    pub best: Join,
    /// It counts the pieces beyond the end.
    pub bound: usize,
    /// Where the last join ended: the bound may be too high because of what lies beyond it.
    pub bounding_end: usize,
    pub multipliers: Multipliers,
    tree: BranchAndBound,
    /// The joins with multipliers that come before the next node.
    turns_to_wait: usize,
    /// How many loose loops there are without multipliers.
    loose_loops: Option<usize>,
}

impl BlockSearch {
    pub fn new(block: &Lattice, start: usize) -> Self {
        Self {
            best: Join { is_used: vec![false; block.pieces.len()], start, end: start },
            bound: usize::MAX,
            bounding_end: start,
            multipliers: Multipliers::default(),
            tree: BranchAndBound::new(),
            turns_to_wait: 1,
            loose_loops: None,
        }
    }

    /// Whether more joins are of no use, unless something changes beyond the block.
    pub fn is_settled(&self, beyond: &ExitValues) -> bool {
        self.best.length(&beyond.bound) >= self.bound
    }

    /// Solves one more join. The more loose loops there are, the less often it is for a tree node.
    pub fn advance(&mut self, block: &Lattice, beyond: &ExitValues, limit: &Limit) -> Result<()> {
        let start = self.best.start;
        let (join, bound) = if self.turns_to_wait == 0 {
            self.turns_to_wait = self.loose_loops.unwrap_or(0);
            (self.tree.examine(block, start, &beyond.bound, limit)?, self.tree.bound())
        } else {
            self.turns_to_wait -= 1;
            let weights = self.multipliers.weights(block, start, &beyond.bound);
            let join = Join::best(block, start, &weights, limit)?;
            let (cuts, bound) = (cuts(block, &join, limit)?, weights.of(&join) / UNIT);
            if self.loose_loops.is_none() {
                self.turns_to_wait = *self.loose_loops.insert(cuts.len().max(1));
            }
            self.multipliers.adjust(block, &join, cuts);
            (join, bound as usize)
        };
        self.bound = self.bound.min(bound);
        self.bounding_end = join.end;
        let mut other = join.without_loose_loops(block);
        if other.length(&beyond.found) >= self.best.length(&beyond.found) {
            std::mem::swap(&mut other, &mut self.best);
        }
        for other in [other, join] {
            self.best = crossover(block, &self.best, &other, &beyond.found);
        }
        Ok(())
    }
}
