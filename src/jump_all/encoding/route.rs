//! The strong encoding, first half: the route, without steps. These clauses do the deciding.
//!
//! A route gives each piece a direction, and each square a *last exit*: the jump by which the king
//! leaves it for good. By the BEST theorem (van Aardenne-Ehrenfest and de Bruijn, 1951) it can be
//! walked as one move exactly if the directions balance at every square and the last exits form a
//! tree that leads to the end.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};

use super::graph::{Exit, JumpGraph};
use crate::jump_all::board::{LATTICES, lattice};
use crate::sat::{Cnf, Model, Term};
use crate::union_find::UnionFind;

pub(super) struct Route {
    /// Per square: the move starts here.
    pub start: Vec<Term>,
    /// Per square: the move ends here.
    pub end: Vec<Term>,
    /// Per piece: it is jumped upwards.
    upwards: Vec<Term>,
    /// Per square and exit: the king leaves this way on its final visit.
    pub last_exit: Vec<Vec<Term>>,
    /// Per lattice that holds a king: the move is in it, and its squares.
    lattices: Vec<(Term, Vec<usize>)>,
}

impl Route {
    /// Every family but the tree, which [`Self::require_tree`] or [`Self::cut_cycles`] adds.
    pub fn encode(cnf: &mut Cnf, graph: &JumpGraph, start: Vec<Term>, end: Vec<Term>) -> Self {
        let mut route = Self { start, end, upwards: vec![], last_exit: vec![], lattices: vec![] };
        // Per square: the move is in its lattice.
        let mut in_play = vec![Term::False; graph.squares.len()];
        for class in 0..LATTICES {
            let squares = graph.squares.iter().positions(|&at| lattice(at) == class).collect_vec();
            if squares.iter().any(|&square| graph.holds_king(square)) {
                let chosen = cnf.named_if(true, format_args!("lat[{class}]"));
                for &square in &squares {
                    in_play[square] = chosen;
                }
                route.lattices.push((chosen, squares));
            }
        }
        for piece in &graph.pieces {
            route.upwards.push(cnf.named_if(true, format_args!("up[{piece}]")));
        }
        for (here, exits, &in_play) in izip!(&graph.squares, &graph.exits, &in_play) {
            let ends = exits.iter().map(|exit| graph.squares[exit.to]);
            let last =
                |there| cnf.named_if(in_play != Term::False, format_args!("last[{here}][{there}]"));
            route.last_exit.push(ends.map(last).collect());
        }

        let mut clauses = RouteClauses { cnf, graph, route: &route };
        clauses.one_start_and_one_end(&in_play);
        for (chosen, squares) in &route.lattices {
            clauses.describe_lattice(*chosen, squares);
        }
        route
    }

    /// States once and for all that the last exits form a tree.
    pub fn require_tree(&self, cnf: &mut Cnf, graph: &JumpGraph) {
        let mut clauses = RouteClauses { cnf, graph, route: self };
        for (chosen, squares) in &self.lattices {
            clauses.last_exits_lead_to_the_end(*chosen, squares);
        }
    }

    /// States the same only where `model` breaks it, and says whether it does. Squares whose last
    /// exits lead into a cycle must hold the end, or have a last exit that leaves them.
    pub fn cut_cycles(&self, cnf: &mut Cnf, graph: &JumpGraph, model: &Model) -> bool {
        let exits_of = |from: usize| graph.exits[from].iter().zip(&self.last_exit[from]);
        let before = cnf.clause_count();
        for (chosen, squares) in self.lattices.iter().filter(|(chosen, _)| model.holds(*chosen)) {
            let mut parts = UnionFind::new(graph.squares.len());
            for &from in squares {
                for (exit, _) in exits_of(from).filter(|&(_, &last)| model.holds(last)) {
                    parts.union(from, exit.to);
                }
            }
            let mut ways_out = BTreeMap::<_, Vec<Term>>::new();
            for &from in squares {
                let part = parts.find(from);
                let leaving = exits_of(from).filter(|(exit, _)| parts.find(exit.to) != part);
                ways_out
                    .entry(part)
                    .or_default()
                    .extend(leaving.map(|(_, &last)| last).chain([self.end[from]]));
            }
            for ways in
                ways_out.into_values().filter(|ways| !ways.iter().any(|&way| model.holds(way)))
            {
                cnf.implies([*chosen], ways);
            }
        }
        cnf.clause_count() > before
    }

    /// The jump over this exit's piece goes the exit's way.
    pub fn follows(&self, exit: Exit) -> Term {
        let upwards = self.upwards[exit.piece];
        if exit.upwards { upwards } else { !upwards }
    }

    /// The route that `model` describes, with every variable replaced by its value.
    pub fn fixed_by(&self, model: &Model) -> Self {
        Self {
            start: model.constants(&self.start),
            end: model.constants(&self.end),
            upwards: model.constants(&self.upwards),
            last_exit: self.last_exit.iter().map(|exits| model.constants(exits)).collect(),
            lattices: Vec::new(),
        }
    }
}

struct RouteClauses<'a> {
    cnf: &'a mut Cnf,
    graph: &'a JumpGraph,
    route: &'a Route,
}

impl RouteClauses<'_> {
    /// A move has one start and one end, and both lie in its lattice.
    fn one_start_and_one_end(&mut self, in_play: &[Term]) {
        const FAMILY: &str = "One start, one end";
        for terms in [&self.route.start, &self.route.end] {
            let possible = terms.iter().positions(|&term| term != Term::False);
            self.cnf
                .family(FAMILY, possible.exactly_one().ok().map(|only| self.graph.squares[only]));
            self.cnf.exactly_one(terms);
            for (&term, &in_play, &square) in izip!(terms, in_play, &self.graph.squares) {
                self.cnf.family(FAMILY, square);
                self.cnf.implies([term], [in_play]);
            }
        }
    }

    /// What must hold if the move is in the lattice of `squares`, which is what `chosen` says.
    fn describe_lattice(&mut self, chosen: Term, squares: &[usize]) {
        self.every_piece_lies_in_the_lattice(chosen, squares);
        for &square in squares {
            self.other_kings_block(chosen, square);
            self.entries_balance_exits(chosen, square);
            self.one_last_exit(chosen, square);
        }
    }

    /// A king never leaves its lattice, so each piece needs a jump there.
    fn every_piece_lies_in_the_lattice(&mut self, chosen: Term, squares: &[usize]) {
        let mut has_jump = vec![false; self.graph.pieces.len()];
        for exit in squares.iter().flat_map(|&square| &self.graph.exits[square]) {
            has_jump[exit.piece] = true;
        }
        if let Some(piece) = has_jump.iter().position(|&has_jump| !has_jump) {
            self.cnf.family("Pieces lie in the lattice", self.graph.pieces[piece]);
            self.cnf.require(!chosen);
        }
    }

    /// The piece next to a king can only be taken through that king's square.
    fn other_kings_block(&mut self, chosen: Term, square: usize) {
        if self.graph.holds_king(square) {
            self.cnf.family("Other kings block", self.graph.squares[square]);
            self.cnf.implies([chosen], [self.route.start[square]]);
        }
    }

    /// The king leaves a square as often as it arrives, but once more at the start and once less
    /// at the end. Each of the two counts is bounded from above; together they are the degree.
    fn entries_balance_exits(&mut self, chosen: Term, square: usize) {
        self.cnf.family("Entries balance exits", self.graph.squares[square]);
        let exits = &self.graph.exits[square];
        let degree = exits.len();
        let leaves = exits.iter().map(|&exit| self.route.follows(exit)).collect_vec();
        let arrives = leaves.iter().map(|&leaves| !leaves).collect_vec();
        let (start, end) = (self.route.start[square], self.route.end[square]);
        for (jumps, one_more, one_less) in [(leaves, start, end), (arrives, end, start)] {
            self.cnf.at_most_if(&[chosen], degree.div_ceil(2), &jumps);
            self.cnf.at_most_if(&[chosen, !one_more], degree / 2, &jumps);
            self.cnf.at_most_if(&[chosen, one_less], degree / 2, &jumps);
            self.cnf.at_most_if(&[chosen, !one_more, one_less], (degree - 1) / 2, &jumps);
        }
    }

    /// Every square but the end is left for good at some point, along a jump's direction.
    fn one_last_exit(&mut self, chosen: Term, square: usize) {
        self.cnf.family("One last exit", self.graph.squares[square]);
        let (last_exits, end) = (&self.route.last_exit[square], self.route.end[square]);
        self.cnf.implies([chosen, !end], last_exits.iter().copied());
        self.cnf.at_most_one(last_exits);
        for (&last, &exit) in last_exits.iter().zip(&self.graph.exits[square]) {
            for consequence in [self.route.follows(exit), chosen, !end] {
                self.cnf.implies([last], [consequence]);
            }
        }
    }

    /// Each last exit is taken later than the one before it, so they cannot form a cycle.
    /// After round `d`, `far[v]` says that `d` last exits from `v` do not reach the end.
    fn last_exits_lead_to_the_end(&mut self, chosen: Term, squares: &[usize]) {
        const FAMILY: &str = "Last exits lead to the end";
        let mut far = self.route.end.iter().map(|&end| !end).collect_vec();
        for round in 1..=self.graph.steps().min(squares.len() - 1) {
            let nearer = far.clone();
            for &square in squares {
                let name = self.graph.squares[square];
                self.cnf.family(FAMILY, name);
                far[square] = self.cnf.named_if(true, format_args!("far[{round}][{name}]"));
                let exits = &self.graph.exits[square];
                // Redundant, but it lets propagation alone discover a cut-off part.
                let around = exits.iter().map(|exit| nearer[exit.to]);
                self.cnf.implies(around.chain([nearer[square]]), [far[square]]);
                for (&last, exit) in self.route.last_exit[square].iter().zip(exits) {
                    self.cnf.implies([last, nearer[exit.to]], [far[square]]);
                }
            }
        }
        for &square in squares {
            self.cnf.family(FAMILY, self.graph.squares[square]);
            self.cnf.implies([chosen], [!far[square]]);
        }
    }
}
