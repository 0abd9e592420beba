//! The default search for the longest capture. It drops the demand that the pieces be connected,
//! which leaves a matching problem ([`t_join`]), and brings that demand back step by step.
//!
//! [`blocks`] cuts a lattice at its bridges, and [`tree_bound()`] bounds every king. A king's move is
//! a chain of [`visits`] to blocks, each solved by a [`block_search`]. This file picks the next
//! king.

mod block_search;
mod blocks;
mod blossom;
mod branch_and_bound;
mod crossover;
mod lagrangian;
mod min_cut;
mod t_join;
mod tree_bound;
mod visits;

use std::collections::BTreeSet;

use itertools::Itertools;

use self::blocks::Blocks;
use self::tree_bound::{most_by_parity, tree_bound};
use self::visits::Visits;
use super::record::Record;
use crate::error::Result;
use crate::jump_all::Board;
use crate::jump_all::lattice::Lattice;

/// A lattice, and one of its kings.
type King = (usize, usize);

pub(super) fn search(board: &Board, record: &Record) -> Result<()> {
    let lattices = Lattice::all_of(board).collect_vec();
    let limit = &record.limit;
    let blocks = lattices.iter().map(|lattice| limit.check().map(|()| Blocks::new(lattice)));
    let blocks: Vec<Blocks> = blocks.try_collect()?;
    let mut kings = Kings {
        visits: blocks.iter().map(|blocks| Visits::new(blocks, limit)).collect(),
        bounds: lattices.iter().map(|lattice| vec![usize::MAX; lattice.kings.len()]).collect(),
        ranking: BTreeSet::new(),
        leader: None,
        record,
    };
    kings.bound_all(&blocks, |block| Ok(most_by_parity(block)))?;

    // The highest bound must fall for a proof, but among many kings it is a new one each time. So
    // half of the work goes to the king with the longest move.
    let (mut on_leader, mut on_highest, mut turns) = (0, 0, 0);
    while let Some(&(_, highest)) = kings.ranking.last().filter(|it| kings.is_open(it.1)) {
        match kings.leader.filter(|&(_, leader)| on_leader < on_highest && kings.is_open(leader)) {
            Some((_, leader)) => on_leader += kings.improve(leader)?,
            None => on_highest += kings.improve(highest)?,
        }
        turns += 1;
        // One join for each block is worth its time only if it may spare many kings theirs.
        if turns == 2 && kings.ranking.iter().filter(|it| kings.is_open(it.1)).count() > 2 {
            kings.bound_all(&blocks, |block| t_join::most_with_four_ends(block, limit))?;
        }
    }
    record.rule_out(record.length_to_beat(), "the joins")
}

struct Kings<'a> {
    visits: Vec<Visits<'a>>,
    bounds: Vec<Vec<usize>>,
    /// The kings by their bounds.
    ranking: BTreeSet<(usize, King)>,
    /// The longest move found here, and its king.
    leader: Option<(usize, King)>,
    record: &'a Record<'a>,
}

impl Kings<'_> {
    fn is_open(&self, (lattice, king): King) -> bool {
        self.bounds[lattice][king] >= self.record.length_to_beat()
    }

    fn lower(&mut self, (lattice, king): King, bound: usize) {
        let old = &mut self.bounds[lattice][king];
        self.ranking.remove(&(*old, (lattice, king)));
        *old = bound.min(*old);
        self.ranking.insert((*old, (lattice, king)));
    }

    fn announce_bound(&self) -> Result<()> {
        self.record.tighten(self.ranking.last().map_or(0, |&(bound, _)| bound))
    }

    fn bound_all(
        &mut self,
        lattices: &[Blocks],
        most_in: impl Fn(&Lattice) -> Result<usize>,
    ) -> Result<()> {
        for (lattice, blocks) in lattices.iter().enumerate() {
            for (king, bound) in
                tree_bound(blocks, &most_in, &self.record.limit)?.into_iter().enumerate()
            {
                self.lower((lattice, king), bound);
            }
        }
        self.announce_bound()
    }

    /// Gives a king a turn, and returns the work that it took.
    fn improve(&mut self, (lattice, king): King) -> Result<usize> {
        let visits = &mut self.visits[lattice];
        let (length, bound) = visits.improve(king)?;
        let work = std::mem::take(&mut visits.work);
        if length >= self.record.length_to_beat() {
            self.record.offer(visits.best_move(king))?;
        }
        self.leader = self.leader.max(Some((length, (lattice, king))));
        self.lower((lattice, king), bound);
        self.announce_bound().map(|()| work)
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::Limit;
    use crate::geometry::Square;
    use crate::jump_all::{Options, longest};
    use crate::optimise::Referee;
    use crate::random::Random;

    /// Each king is worked on to the end, which the search itself does for very few.
    #[test]
    fn every_bound_of_every_king_holds_and_the_best_is_the_sat_optimum() {
        let (mut random, limit) = (Random::new(5), Limit::none());
        let mut second_turns = 0;
        for round in 0..200 {
            let (size, density) = (7 + random.below(24), 0.5 + 0.05 * random.below(8) as f64);
            let mut strew = |offset, chance| {
                let all = iproduct!((offset..size).step_by(2), (offset..size).step_by(2));
                let chosen = all.filter(|_| random.chance(chance));
                chosen.map(|(column, row)| Square::new(column, row)).collect_vec()
            };
            let (kings, pieces) = (strew(0, [0.02, 0.06, 0.25][round % 3]), strew(1, density));
            let board = Board::new(size, &kings, &pieces).unwrap();
            let optimum = longest::solve(&board, &Options::default(), &limit, &|_| ()).unwrap();

            let mut best = 0;
            for lattice in Lattice::all_of(&board) {
                let blocks = Blocks::new(&lattice);
                let rough = tree_bound(&blocks, |it| Ok(most_by_parity(it)), &limit).unwrap();
                let fine =
                    tree_bound(&blocks, |it| t_join::most_with_four_ends(it, &limit), &limit);
                let mut visits = Visits::new(&blocks, &limit);
                for (king, mut lowest) in fine.unwrap().into_iter().enumerate() {
                    assert!(lowest <= rough[king], "{board}");
                    let mut length = 0;
                    while length < lowest {
                        let (found, bound) = visits.improve(king).unwrap();
                        (length, lowest) = (found, lowest.min(bound));
                        second_turns += usize::from(length < lowest);
                    }
                    assert_eq!(length, lowest, "{board}");
                    assert!(board.measure(&visits.best_move(king)).unwrap() >= length, "{board}");
                    best = best.max(length);
                }
            }
            assert_eq!(best, optimum.standing.length, "{board}");

            let record = Record::new(&board, pieces.len(), &limit);
            record.offer(None).unwrap();
            let found = record.run(&[&|| search(&board, &record)], &|_| ()).unwrap();
            assert_eq!([found.length, found.bound], [best; 2], "{board}");
        }
        assert!(second_turns > 0);
    }
}
