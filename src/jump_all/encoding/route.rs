//! The strong encoding, first half: the route, without steps. These clauses do the deciding.
//!
//! A route gives each piece a direction and each square a last exit. By the BEST theorem it can
//! be walked as one move exactly if the directions balance at every square and the last exits
//! form a tree that leads to the end.

use std::array;

use itertools::Itertools;

use super::graph::{Exit, JumpGraph};
use crate::jump_all::board::{LATTICES, lattice};
use crate::sat::{Cnf, Model, Term};

pub(super) struct Route {
    /// Per square: the move starts here.
    pub start: Vec<Term>,
    /// Per square: the move ends here.
    pub end: Vec<Term>,
    /// Per piece: it is jumped upwards.
    upwards: Vec<Term>,
    /// Per square and exit: the king leaves this way on its final visit.
    pub last_exit: Vec<Vec<Term>>,
}

impl Route {
    pub fn encode(cnf: &mut Cnf, graph: &JumpGraph, start: Vec<Term>, end: Vec<Term>) -> Self {
        let in_lattice: [Term; LATTICES] = array::from_fn(|class| {
            cnf.variable_if(graph.kings.iter().any(|&king| lattice(graph.squares[king]) == class))
        });
        let in_play = graph.squares.iter().map(|&square| in_lattice[lattice(square)]).collect_vec();
        let upwards = cnf.variables(graph.pieces.len());
        let last_exit = (graph.exits.iter().zip(&in_play))
            .map(|(exits, &in_play)| {
                exits.iter().map(|_| cnf.variable_if(in_play != Term::False)).collect()
            })
            .collect();
        let route = Self { start, end, upwards, last_exit };

        let mut clauses = RouteClauses { cnf, graph, route: &route, in_play };
        clauses.one_start_and_one_end();
        for (class, &chosen) in in_lattice.iter().enumerate() {
            if chosen != Term::False {
                let squares = graph.squares.iter().positions(|&square| lattice(square) == class);
                clauses.describe_lattice(chosen, &squares.collect_vec());
            }
        }
        route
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
        }
    }
}

struct RouteClauses<'a> {
    cnf: &'a mut Cnf,
    graph: &'a JumpGraph,
    route: &'a Route,
    /// Per square: the move is in this square's lattice.
    in_play: Vec<Term>,
}

impl RouteClauses<'_> {
    /// A move has one start and one end, and both lie in its lattice.
    fn one_start_and_one_end(&mut self) {
        for terms in [&self.route.start, &self.route.end] {
            self.cnf.exactly_one(terms);
            for (&term, &in_play) in terms.iter().zip(&self.in_play) {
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
        self.last_exits_lead_to_the_end(chosen, squares);
    }

    /// A king never leaves its lattice, so each piece needs a jump there.
    fn every_piece_lies_in_the_lattice(&mut self, chosen: Term, squares: &[usize]) {
        let exits = squares.iter().flat_map(|&square| &self.graph.exits[square]);
        if exits.map(|exit| exit.piece).unique().count() < self.graph.pieces.len() {
            self.cnf.require(!chosen);
        }
    }

    /// The piece next to a king can only be taken through that king's square.
    fn other_kings_block(&mut self, chosen: Term, square: usize) {
        if self.graph.holds_king(square) {
            self.cnf.implies([chosen], [self.route.start[square]]);
        }
    }

    /// The king leaves a square as often as it arrives, but once more at the start and once less
    /// at the end. Each of the two counts is bounded from above; together they are the degree.
    fn entries_balance_exits(&mut self, chosen: Term, square: usize) {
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
        let mut far = self.route.end.iter().map(|&end| !end).collect_vec();
        for _ in 0..self.graph.steps().min(squares.len() - 1) {
            let nearer = far.clone();
            for &square in squares {
                far[square] = self.cnf.variable();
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
            self.cnf.implies([chosen], [!far[square]]);
        }
    }
}
