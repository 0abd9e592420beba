//! One king's move as a chain of visits: to the blocks from which it can return to its own square
//! (its *home*), and then over bridges to one block after another.
//!
//! What a move can still take after a bridge does not depend on how it came there, so that result
//! is memoised for all kings.

use std::collections::HashMap;
use std::iter::successors;

use itertools::Itertools;

use super::block_search::{BlockSearch, ExitValues};
use super::blocks::{Blocks, Gate};
use super::lagrangian::Multipliers;
use crate::Limit;
use crate::error::Result;
use crate::jump_all::Move;
use crate::jump_all::lattice::Lattice;

/// In its turn, a visit solves joins of this many pieces in all, or else one.
const PIECES_PER_TURN: usize = 2000;

/// How a visit begins.
#[derive(Clone, Copy)]
enum Arrival {
    /// On the square of this one of the lattice's kings.
    King(usize),
    Gate(Gate),
}

/// What is known of the rest of a move, from some entry on.
#[derive(Default)]
struct Visit {
    /// The longest way found takes these pieces here and leaves by `exit`.
    pieces: Vec<usize>,
    exit: Option<Gate>,
    /// It is at least this long, as later visits may have gained since.
    length: usize,
    bound: usize,
    /// The exit that the bound rests on.
    bounding_exit: Option<Gate>,
    /// It is dropped once the length meets the bound.
    search: Option<Box<BlockSearch>>,
}

pub(super) struct Visits<'a> {
    blocks: &'a Blocks<'a>,
    by_entry: Vec<Option<Box<Visit>>>,
    /// For a block, the most adjusted multipliers of a visit where it is largest, and their lattice.
    warm_starts: HashMap<usize, (Multipliers, Lattice)>,
    limit: &'a Limit,
    /// The pieces and squares that have been looked at.
    pub work: usize,
}

impl<'a> Visits<'a> {
    pub fn new(blocks: &'a Blocks<'a>, limit: &'a Limit) -> Self {
        let entries = 2 * blocks.lattice.pieces.len() + blocks.lattice.kings.len();
        Self {
            blocks,
            by_entry: (0..entries).map(|_| None).collect(),
            warm_starts: HashMap::new(),
            limit,
            work: 0,
        }
    }

    fn index(&self, entry: Arrival) -> usize {
        match entry {
            Arrival::King(king) => 2 * self.blocks.lattice.pieces.len() + king,
            Arrival::Gate(gate) => gate.index(self.blocks.lattice),
        }
    }

    fn get(&self, entry: Arrival) -> Option<&Visit> {
        self.by_entry[self.index(entry)].as_deref()
    }

    /// The entries that follow each other from `king` on, by way of `exit`.
    fn chain(&self, king: usize, exit: fn(&Visit) -> Option<Gate>) -> Vec<Arrival> {
        let next = |&entry: &Arrival| self.get(entry).and_then(exit).map(Arrival::Gate);
        successors(Some(Arrival::King(king)), next).collect()
    }

    /// Works a little on the moves of `king`. Returns a length that it reaches, and a bound.
    ///
    /// The first call makes every visit that the king can. Later ones repeat those that the bound
    /// rests on. Either way the last comes first.
    pub fn improve(&mut self, king: usize) -> Result<(usize, usize)> {
        let mut waiting = self.chain(king, |visit| visit.bounding_exit);
        while let Some(&entry) = waiting.last() {
            self.limit.check()?;
            let (pieces, exits) = self.ground(entry);
            let before = waiting.len();
            let next = exits.iter().map(|&exit| Arrival::Gate(exit));
            waiting.extend(next.filter(|&next| self.get(next).is_none()));
            if waiting.len() == before {
                waiting.pop();
                self.revise(entry, &pieces, &exits)?;
            }
        }
        Ok(self.get(Arrival::King(king)).map_or((0, usize::MAX), |it| (it.length, it.bound)))
    }

    pub fn best_move(&self, king: usize) -> Option<Move> {
        let lattice = self.blocks.lattice;
        let mut is_used = vec![false; lattice.pieces.len()];
        for visit in self.chain(king, |visit| visit.exit).into_iter().filter_map(|it| self.get(it))
        {
            let bridge = visit.exit.map(|exit| exit.piece);
            visit.pieces.iter().copied().chain(bridge).for_each(|piece| is_used[piece] = true);
        }
        lattice.euler_trail(lattice.kings[king], is_used)
    }

    /// The pieces that a visit may take, and its exits.
    fn ground(&self, entry: Arrival) -> (Vec<usize>, Vec<Gate>) {
        match entry {
            Arrival::Gate(gate) => {
                let block = &self.blocks.all[self.blocks.behind(gate)];
                let exits = block.exits.iter().filter(|exit| exit.piece != gate.piece);
                (block.pieces.clone(), exits.copied().collect())
            }
            Arrival::King(king) => {
                let home = self.blocks.home(self.blocks.lattice.kings[king]);
                let blocks = home.blocks.iter().map(|&block| &self.blocks.all[block]);
                let pieces = blocks.clone().flat_map(|block| &block.pieces).chain(&home.links);
                let exits = blocks.flat_map(|block| &block.exits).copied();
                let exits = exits.filter(|&exit| self.blocks.leaves(&home, exit));
                (pieces.copied().sorted().collect(), exits.chain(home.exits.clone()).collect())
            }
        }
    }

    fn largest_block(&self, entry: Arrival) -> usize {
        match entry {
            Arrival::Gate(gate) => self.blocks.behind(gate),
            Arrival::King(king) => {
                let home = self.blocks.home(self.blocks.lattice.kings[king]).blocks.into_iter();
                home.max_by_key(|&block| self.blocks.all[block].pieces.len()).unwrap_or_default()
            }
        }
    }

    fn revise(&mut self, entry: Arrival, pieces: &[usize], exits: &[Gate]) -> Result<()> {
        self.work += 1;
        if self.get(entry).is_some_and(|visit| visit.length == visit.bound) {
            return Ok(());
        }
        let index = self.index(entry);
        let mut visit = self.by_entry[index].take().unwrap_or_default();
        if pieces.is_empty() {
            (visit.length, visit.exit) = self.best_of(exits.iter(), |next| next.length);
            (visit.bound, visit.bounding_exit) = self.best_of(exits.iter(), |next| next.bound);
        } else {
            self.cross(&mut visit, entry, pieces, exits)?;
        }
        if visit.length == visit.bound {
            (visit.search, visit.bounding_exit) = (None, None);
        }
        self.by_entry[index] = Some(visit);
        Ok(())
    }

    /// The exit that leads to most by some `measure`, and how much that is with its own piece.
    fn best_of<'b>(
        &self,
        exits: impl Iterator<Item = &'b Gate>,
        measure: fn(&Visit) -> usize,
    ) -> (usize, Option<Gate>) {
        let rate = |&exit: &Gate| Some((1 + measure(self.get(Arrival::Gate(exit))?), Some(exit)));
        exits.filter_map(rate).max_by_key(|&(most, _)| most).unwrap_or((0, None))
    }

    fn cross(
        &mut self,
        visit: &mut Visit,
        entry: Arrival,
        pieces: &[usize],
        exits: &[Gate],
    ) -> Result<()> {
        let lattice = self.blocks.lattice;
        let block = lattice.part(pieces);
        let place =
            |square: usize| block.squares.partition_point(|&it| it < lattice.squares[square]);
        let mut exits_at = vec![Vec::new(); block.squares.len()];
        for &exit in exits {
            exits_at[place(exit.from(lattice))].push(exit);
        }
        let best_exits = |measure| -> (Vec<_>, Vec<_>) {
            exits_at.iter().map(|exits| self.best_of(exits.iter(), measure)).unzip()
        };
        let (found, found_exits) = best_exits(|next| next.length);
        let (bound, bounding_exits) = best_exits(|next| next.bound);
        let beyond = ExitValues { found, bound };

        let start = match entry {
            Arrival::King(king) => lattice.kings[king],
            Arrival::Gate(gate) => gate.to,
        };
        let search =
            visit.search.get_or_insert_with(|| BlockSearch::new(&block, place(start)).into());
        let largest = self.largest_block(entry);
        let warm_start = self.warm_starts.get(&largest);
        let greatest_age = warm_start.map_or(0, |(multipliers, _)| multipliers.age);
        if let Some((multipliers, old)) =
            warm_start.filter(|_| 2 * search.multipliers.age < greatest_age)
        {
            search.multipliers = multipliers.moved(old, &block);
        }
        for _ in 0..PIECES_PER_TURN.div_ceil(pieces.len()) {
            search.advance(&block, &beyond, self.limit)?;
            self.work += pieces.len();
            if search.is_settled(&beyond) {
                break;
            }
        }
        visit.pieces = search.best.pieces().map(|piece| pieces[piece]).collect();
        visit.exit = found_exits[search.best.end];
        visit.length = visit.pieces.len() + beyond.found[search.best.end];
        (visit.bound, visit.bounding_exit) = (search.bound, bounding_exits[search.bounding_end]);
        if search.multipliers.age > greatest_age.max(1) {
            self.warm_starts.insert(largest, (search.multipliers.clone(), block));
        }
        Ok(())
    }
}
