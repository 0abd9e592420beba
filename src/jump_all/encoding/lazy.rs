//! The lazy encoding: which two jumps follow each other at each square. It has no steps.
//!
//! A model is at most one open trail and some closed loops. While there are several, each is told
//! to link to another, and the solver is asked again. Every winning move keeps those clauses, so a
//! refutation is final.

use itertools::Itertools;
use itertools::MinMaxResult::MinMax;

use crate::Limit;
use crate::error::{Error, Result};
use crate::jump_all::lattice::Lattice;
use crate::jump_all::{Board, Move};
use crate::sat::{Cnf, Model, Session, SolverCommand, Term, Verdict};
use crate::union_find::UnionFind;

/// The ways to pair the four diagonals of a square.
const PAIRINGS: [[[usize; 2]; 2]; 3] = [[[0, 1], [2, 3]], [[0, 2], [1, 3]], [[0, 3], [1, 2]]];

/// The move of each king that the solver lets win. Two kings of one lattice block each other, so
/// each lattice has its own formula and at most one winner.
pub(super) fn winning_moves(
    board: &Board,
    solver: Option<&SolverCommand>,
    limit: &Limit,
) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    let pieces = board.white_pieces().len();
    for lattice in Lattice::all_of(board) {
        let mut session = Session::new(Cnf::default(), solver, limit);
        if let Some(chain) = winning_move(&lattice, pieces, &mut session, limit)? {
            moves.push(board.replayed(chain)?);
        }
    }
    Ok(moves)
}

fn winning_move(
    lattice: &Lattice,
    pieces_on_board: usize,
    session: &mut Session,
    limit: &Limit,
) -> Result<Option<Move>> {
    // These few clauses refute most lattices of a board with many kings, so they are solved first.
    let starts = one_king_takes_every_piece(session.cnf(), lattice, pieces_on_board);
    if session.denies(&[])? {
        return Ok(None);
    }
    let links = Links::encode(session.cnf(), lattice, &starts, limit)?;
    while let Verdict::Satisfiable(model) = session.solve()? {
        if session.is_external() {
            session.cnf().check(&model)?;
        }
        if !links.join_parts(session.cnf(), &model) {
            let king = starts.iter().position(|&start| model.holds(start));
            let king =
                king.ok_or_else(|| Error::WrongAnswer("the model moves no king".to_owned()))?;
            return Ok(Some(links.follow(lattice.kings[king], &model)));
        }
    }
    Ok(None)
}

/// Every piece needs a jump in the lattice. The piece next to a king can only be taken through
/// that king's square, so every king must be the one that starts. Returns each king's `start`.
fn one_king_takes_every_piece(
    cnf: &mut Cnf,
    lattice: &Lattice,
    pieces_on_board: usize,
) -> Vec<Term> {
    let starts = cnf.variables(lattice.kings.len());
    cnf.exactly_one(&starts);
    for &start in &starts {
        cnf.require(start);
    }
    cnf.require((lattice.pieces.len() == pieces_on_board).into());
    starts
}

/// The two pieces are jumped one after the other, by way of the square that they share.
#[derive(Clone, Copy)]
struct Link {
    pieces: [u32; 2],
    /// The pairing that it belongs to.
    holds: Term,
}

impl Link {
    fn partner_of(self, piece: usize) -> Option<usize> {
        let [first, second] = self.pieces.map(|piece| piece as usize);
        (piece == first).then_some(second).or((piece == second).then_some(first))
    }
}

struct Links<'a> {
    lattice: &'a Lattice,
    all: Vec<Link>,
    /// Where each square's links begin in `all`, and where the last square's end.
    firsts: Vec<usize>,
}

impl<'a> Links<'a> {
    fn encode(cnf: &mut Cnf, lattice: &'a Lattice, starts: &[Term], limit: &Limit) -> Result<Self> {
        let mut links = Self { lattice, all: Vec::new(), firsts: vec![0] };
        let ends = cnf.variables(lattice.squares.len());
        cnf.at_most_one(&ends);
        for (square, &end) in ends.iter().enumerate() {
            let start =
                lattice.kings.binary_search(&square).map_or(Term::False, |king| starts[king]);
            links.pieces_pair_up(cnf, square, [start, end]);
            links.firsts.push(links.all.len());
            if square.is_multiple_of(1 << 10) {
                limit.check()?;
            }
        }
        Ok(links)
    }

    fn at(&self, square: usize) -> &[Link] {
        &self.all[self.firsts[square]..self.firsts[square + 1]]
    }

    /// The pieces beside a square are paired in exactly one way. A piece without a partner is the
    /// first or the last jump. In a closed tour those two count as partners.
    fn pieces_pair_up(&mut self, cnf: &mut Cnf, square: usize, start_or_end: [Term; 2]) {
        let mut beside = self.lattice.beside(square);
        let slots = [(); 4].map(|()| beside.next().map(|piece| piece as u32));
        // Pieces fill the slots from the first, so without a third all three ways are the same.
        let ways = if slots[2].is_some() { &PAIRINGS[..] } else { &PAIRINGS[..1] };
        let pairings = cnf.variables(ways.len());
        cnf.exactly_one(&pairings);
        for (way, holds) in ways.iter().zip(pairings) {
            for pair in way {
                match pair.map(|slot| slots[slot]) {
                    [Some(first), Some(second)] => {
                        self.all.push(Link { pieces: [first, second], holds });
                    }
                    [None, None] => {}
                    _ => cnf.implies([holds], start_or_end),
                }
            }
        }
    }

    /// If `model` has several parts, requires of each a link to a piece outside it, and says so.
    fn join_parts(&self, cnf: &mut Cnf, model: &Model) -> bool {
        let count = self.lattice.pieces.len();
        let mut parts = UnionFind::new(count);
        for link in self.all.iter().filter(|link| model.holds(link.holds)) {
            parts.union(link.pieces[0] as usize, link.pieces[1] as usize);
        }
        let leaders = (0..count).map(|piece| parts.find(piece)).collect_vec();
        if leaders.iter().all_equal() {
            return false;
        }
        let mut ways_out = vec![Vec::new(); count];
        for square in 0..self.lattice.squares.len() {
            let meeting = self.lattice.beside(square).map(|piece| leaders[piece]).minmax();
            let pairing = self.at(square).iter().find(|link| model.holds(link.holds));
            // Where two parts meet, each of the other pairings links them. Saying "not this one"
            // lets the clause propagate; listing the others costs a conflict for most loops.
            if let (MinMax(first, second), Some(pairing)) = (meeting, pairing)
                && first != second
            {
                ways_out[first].push(!pairing.holds);
                ways_out[second].push(!pairing.holds);
            }
        }
        for (piece, links) in ways_out.into_iter().enumerate() {
            if leaders[piece] == piece {
                cnf.any(links);
            }
        }
        true
    }

    /// Reads the move from a model that has one part.
    fn follow(&self, king: usize, model: &Model) -> Move {
        let lattice = self.lattice;
        let next_after = |square, piece| {
            let links = self.at(square).iter().filter(|link| model.holds(link.holds));
            links.copied().find_map(|link| link.partner_of(piece))
        };
        // An open trail starts with the piece that has no link. A closed one may start anywhere.
        let first = lattice.beside(king).min_by_key(|&piece| next_after(king, piece).is_some());
        let jumps = std::iter::successors(first.map(|piece| (king, piece)), |&(from, piece)| {
            let to = lattice.beyond(from, piece);
            Some((to, next_after(to, piece)?))
        });
        let landings = jumps.map(|(from, piece)| lattice.squares[lattice.beyond(from, piece)]);
        Move::new(lattice.squares[king], landings.take(lattice.pieces.len()))
    }
}
