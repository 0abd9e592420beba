//! The [parity formula](super::parity) for export: for all lattices, with connectivity stated up front.

use itertools::Itertools;

use crate::Limit;
use crate::error::{Error, Result};
use crate::geometry::Square;
use crate::jump_all::lattice::Lattice;
use crate::jump_all::{Board, Move};
use crate::sat::{Cnf, Formula, MOST_CLAUSES, Misses, Model, Network, Term, Totalizer, check_size};

/// Raised whenever the clauses change. Saved models do not depend on it.
const VERSION: u32 = 1;

/// The formula that is satisfiable exactly when a king can capture `at_least` pieces in one move.
///
/// # Errors
/// [`Error::TooLarge`], before anything is built, and [`Error::OutOfTime`].
pub fn formula(board: &Board, at_least: usize, limit: &Limit) -> Result<Formula, Error> {
    let description = format!(
        "satisfiable exactly when a Black king can capture {at_least} or more pieces in one move"
    );
    Ok(described(board, at_least, &description, limit)?.0)
}

/// Any move or none, with a soft clause for each White piece.
///
/// # Errors
/// As for [`formula`].
pub fn weighted_formula(board: &Board, limit: &Limit) -> Result<Formula> {
    let description = "the least cost is the fewest White pieces that one move can leave";
    described(board, 0, description, limit).map(|(formula, used)| formula.rewarding(&used))
}

/// The formula, and its variable for each White piece.
fn described(
    board: &Board,
    at_least: usize,
    description: &str,
    limit: &Limit,
) -> Result<(Formula, Vec<Term>)> {
    let lattices = Lattice::all_of(board).collect_vec();
    let estimate = |lattice: &Lattice| {
        let (squares, pieces) = (lattice.squares.len(), lattice.pieces.len());
        (squares * (squares + 2 * pieces)) as u64 + Totalizer::estimate(pieces, pieces)
    };
    check_size(lattices.iter().map(estimate).sum(), MOST_CLAUSES)?;

    let mut cnf = Cnf::annotated();
    let used = cnf.within(limit, |cnf| encode(cnf, board, &lattices, at_least))?;
    let mut formula = Formula::new(cnf, description, limit)?;
    formula.describe("encoding", "longest parity");
    formula.describe("version", VERSION);
    board.describe_in(&mut formula);
    formula.describe("start[s]", "the king on square s moves");
    formula.describe("used[s]", "the piece on square s is captured");
    Ok((formula, used))
}

fn encode(cnf: &mut Cnf, board: &Board, lattices: &[Lattice], at_least: usize) -> Vec<Term> {
    // These come first, in this order, so that a saved model stays readable.
    let mut named = |name, squares: Vec<Square>| {
        let variable = |square| (square, cnf.named_if(true, format_args!("{name}[{square}]")));
        BySquare(squares.into_iter().map(variable).collect())
    };
    let (start, used) = (named("start", board.kings()), named("used", board.white_pieces()));

    cnf.family("One start, one end", None);
    let starts = start.0.iter().map(|&(_, start)| start).collect_vec();
    cnf.at_most_one(&starts);
    let mut lattices_of_piece = vec![Vec::new(); used.0.len()];
    let mut any_lattice = vec![Term::from(at_least == 0)];
    for lattice in lattices {
        let chosen = describe_lattice(cnf, lattice, &start, &used, at_least);
        for piece in 0..lattice.pieces.len() {
            lattices_of_piece[used.index_of(lattice.place_of(piece))].push(chosen);
        }
        any_lattice.push(chosen);
    }
    cnf.family("Enough pieces", None);
    cnf.any(any_lattice);
    for (&(piece, used), lattices) in used.0.iter().zip(lattices_of_piece) {
        cnf.family("Pieces lie in the lattice", piece);
        cnf.implies([used], lattices);
    }
    used.0.into_iter().map(|(_, used)| used).collect()
}

/// A variable for each of some squares, in ascending order.
struct BySquare(Vec<(Square, Term)>);

impl BySquare {
    fn index_of(&self, square: Square) -> usize {
        self.0.partition_point(|&(other, _)| other < square)
    }

    fn at(&self, square: Square) -> Term {
        self.0[self.index_of(square)].1
    }
}

/// What must hold if the move is in `lattice`. Returns the term that says it is.
fn describe_lattice(
    cnf: &mut Cnf,
    lattice: &Lattice,
    start: &BySquare,
    used: &BySquare,
    at_least: usize,
) -> Term {
    let start_on = |square| {
        if lattice.holds_king(square) { start.at(lattice.squares[square]) } else { Term::False }
    };
    let starts = (0..lattice.squares.len()).map(start_on).collect_vec();
    cnf.family("One start, one end", None);
    let chosen = cnf.or(&starts);
    let ends = lattice
        .squares
        .iter()
        .map(|square| cnf.named_if(true, format_args!("end[{square}]")))
        .collect_vec();
    cnf.at_most_one(&ends);

    let jumped = |piece| {
        let place = lattice.place_of(piece);
        let [from, to] = lattice.pieces[piece].map(|square| lattice.squares[square]);
        cnf.family("Pieces lie in the lattice", place);
        let jumped = cnf.named_if(true, format_args!("jump[{from}][{to}]"));
        cnf.define_or(!jumped, &[!chosen, !used.at(place)]);
        jumped
    };
    let jumped = (0..lattice.pieces.len()).map(jumped).collect_vec();
    for (square, &name) in lattice.squares.iter().enumerate() {
        let beside = lattice.beside(square).map(|piece| jumped[piece]);
        cnf.family("Other kings block", name);
        for jumped in beside.clone().filter(|_| lattice.holds_king(square)) {
            cnf.implies([jumped], [starts[square]]);
        }
        cnf.family("Even squares", name);
        cnf.even(&beside.chain([starts[square], ends[square]]).collect_vec());
    }
    the_king_reaches_every_jump(cnf, lattice, &starts, &jumped);

    cnf.family("Enough pieces", None);
    let is_enough = Misses::of(&by_halves(lattice, &jumped)).reaches(cnf, at_least);
    cnf.implies([chosen], [is_enough]);
    chosen
}

fn the_king_reaches_every_jump(cnf: &mut Cnf, lattice: &Lattice, starts: &[Term], jumped: &[Term]) {
    let mut network = Network::new(lattice.squares.len());
    for (square, &start) in starts.iter().enumerate() {
        network.source(square, start);
    }
    for (&[from, to], &jumped) in lattice.pieces.iter().zip(jumped) {
        network.link(from, to, jumped);
        network.need(from, jumped);
        network.need(to, jumped);
    }
    let labels = lattice.squares.iter().map(|&square| (square, square.to_string())).collect_vec();
    network.connect(cnf, labels.len() - 1, "The king reaches every jump", &labels);
}

/// `jumped`, ordered so that each subtree of a totalizer is a compact patch.
fn by_halves(lattice: &Lattice, jumped: &[Term]) -> Vec<Term> {
    fn halve(pieces: &mut [(Square, Term)], by_column: bool) {
        if pieces.len() > 2 {
            pieces.sort_by_key(|&(at, _)| {
                if by_column { (at.column(), at.row()) } else { (at.row(), at.column()) }
            });
            let (first, second) = pieces.split_at_mut(pieces.len() / 2);
            halve(first, !by_column);
            halve(second, !by_column);
        }
    }
    let mut pieces = jumped
        .iter()
        .enumerate()
        .map(|(piece, &term)| (lattice.place_of(piece), term))
        .collect_vec();
    halve(&mut pieces, false);
    pieces.into_iter().map(|(_, term)| term).collect()
}

/// The move in a model of an exported formula, with the pieces that the model says it takes.
pub(super) fn decode(board: &Board, model: &Model) -> (Option<Move>, Vec<Square>) {
    let (kings, pieces) = (board.kings(), board.white_pieces());
    let chosen = |squares: &[Square], first: usize| {
        (0..squares.len())
            .filter(|index| model.is_set(first + index))
            .map(|index| squares[index])
            .collect_vec()
    };
    let (starts, used) = (chosen(&kings, 0), chosen(&pieces, kings.len()));
    let chain = Lattice::all_of(board).find_map(|lattice| {
        let start = lattice.squares.binary_search(starts.first()?).ok()?;
        let is_used = |piece| used.binary_search(&lattice.place_of(piece)).is_ok();
        lattice.euler_trail(start, (0..lattice.pieces.len()).map(is_used).collect())
    });
    (chain, used)
}
