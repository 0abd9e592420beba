//! Questions about a given position, put to a SAT solver one capturing piece at a time.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Capture;
use crate::Limit;
use crate::draughts::rules::jumps::Mover;
use crate::draughts::rules::priority::Merit;
use crate::draughts::{Move, Position, Rank};
use crate::error::{Error, Result};
use crate::optimise::{Bound, Bounds, Record};
use crate::sat::{Cnf, Goal, Misses, Model, Session, SolverCommand, Term, maximise};

/// Where any complete capture is legal, these percentages of the prey are tried first.
const WARM_UP: [usize; 3] = [0, 40, 70];

pub(in crate::draughts) struct Decider<'a> {
    position: &'a Position,
    command: Option<&'a SolverCommand>,
    limit: &'a Limit,
}

impl<'a> Decider<'a> {
    pub fn new(
        position: &'a Position,
        command: Option<&'a SolverCommand>,
        limit: &'a Limit,
    ) -> Self {
        Self { position, command, limit }
    }

    /// Puts the formula for a capture by `mover` of at least the merit `demand` before `ask`.
    fn session<T>(
        &self,
        mover: Mover,
        demand: &Merit,
        ask: impl FnOnce(&Capture, &mut Session) -> Result<T>,
    ) -> Result<T> {
        self.limit.check()?;
        let mut cnf = Cnf::default();
        let capture = Capture::given(&mut cnf, mover, Term::True, opening_of(demand));
        for (terms, least) in
            [(capture.prey_terms(), demand.pieces), (kings_of(&capture, mover), demand.kings)]
        {
            if least > 0 {
                Misses::of(&terms).require(&mut cnf, least);
            }
        }
        ask(&capture, &mut Session::new(cnf, self.command, self.limit))
    }

    /// A complete capture by `mover` with at least the pieces and kings of `demand`, in its order.
    fn find(&self, mover: Mover, demand: &Merit) -> Result<Option<Move>> {
        if demand.is_by_king && mover.start.rank == Rank::Man {
            return Ok(None);
        }
        let found = self.session(mover, demand, |capture, session| {
            let model = capture.solve(session, &[])?;
            model.map(|model| mover.position.completed(&capture.path(&model))).transpose()
        })?;
        match found {
            Some(capture) if capture.captured().len() < demand.pieces => Err(Error::WrongAnswer(
                format!("the solver's model holds {capture}, which is shorter than it claims"),
            )),
            found => Ok(found),
        }
    }

    /// Offers `record` ever longer captures, and lowers its bound until the two meet.
    pub fn lengthen(&self, record: &Record<Position>) -> Result<()> {
        let capturers = self.position.capturers();
        let bounds = Bounds::new(vec![record.bound(); capturers.len()], record)?;
        // Kings tend to take most, and a long capture makes short work of the other pieces.
        for (index, mover) in
            capturers.into_iter().enumerate().sorted_by_key(|(_, mover)| mover.start.rank).rev()
        {
            let is_checked = self.command.is_none();
            self.session(mover, &Merit::default(), |capture, session| {
                let mut goal =
                    Longer { capture, mover, record, bound: bounds.of(index), is_checked };
                if !mover.position.rules().demands_most_pieces() {
                    capture.warm_up(session, &WARM_UP, &mut goal)?;
                }
                let bound = most_of(session, &capture.prey_terms(), &mut goal)?;
                goal.bounded(bound.unwrap_or(0))
            })?;
        }
        Ok(())
    }

    /// Given a longest capture, finds one of that length that no other outranks.
    pub fn break_ties(&self, mut best: Move) -> Result<Move> {
        let position = self.position;
        if !position.counts_kings() {
            return Ok(best);
        }
        let capturers = position.capturers();
        let Merit { pieces, is_by_king, .. } = position.merit(&best);
        if position.bare_merit(Rank::King).is_by_king && !is_by_king {
            let demand = Merit { pieces, is_by_king: true, ..Merit::default() };
            best = self.find_any(&capturers, &demand)?.unwrap_or(best);
        }
        for &mover in &capturers {
            best = self.with_most_kings(mover, best)?;
        }
        for place in 0..position.merit(&best).order.len() {
            let mut demand = position.merit(&best);
            if demand.order[place] == Rank::Man && demand.order[place..].contains(&Rank::King) {
                demand.order.truncate(place);
                demand.order.push(Rank::King);
                best = self.find_any(&capturers, &demand)?.unwrap_or(best);
            }
        }
        Ok(best)
    }

    /// Such a capture by every piece that has one.
    pub fn find_each(&self, demand: &Merit) -> Result<Vec<Move>> {
        let capturers = self.position.capturers().into_iter();
        capturers.filter_map(|mover| self.find(mover, demand).transpose()).collect()
    }

    fn find_any(&self, movers: &[Mover], demand: &Merit) -> Result<Option<Move>> {
        movers.iter().find_map(|&mover| self.find(mover, demand).transpose()).transpose()
    }

    /// `best`, or a capture by `mover` that is as good but for taking more kings.
    fn with_most_kings(&self, mover: Mover, best: Move) -> Result<Move> {
        let Merit { pieces, is_by_king, kings, .. } = self.position.merit(&best);
        let all = self.position.enemies().into_iter().filter(|&at| self.position.has_king_on(at));
        let is_outranked = is_by_king && mover.start.rank == Rank::Man;
        if is_outranked || kings == all.count().min(pieces) {
            return Ok(best);
        }
        self.session(mover, &Merit { pieces, ..Merit::default() }, |capture, session| {
            let mut goal = MoreKings { capture, mover, best };
            most_of(session, &kings_of(capture, mover), &mut goal)?;
            Ok(goal.best)
        })
    }

    /// One move for each outcome of `mover`'s complete captures of merit `demand`, the greatest.
    pub fn outcomes(&self, mover: Mover, demand: &Merit) -> Result<Vec<Move>> {
        if demand.is_by_king && mover.start.rank == Rank::Man {
            return Ok(Vec::new());
        }
        self.session(mover, demand, |capture, session| {
            capture.require_complete(session.cnf(), mover);
            let mut found = BTreeMap::new();
            while let Some(model) = capture.solve(session, &[])? {
                let mut path = capture.path(&model);
                let last = capture.exclude(&model, session.cnf());
                let further = last.into_iter().flat_map(|jump| mover.landings(jump).skip(1));
                for end in path.pop().into_iter().chain(further.map(|stand| stand.square)) {
                    let capture = mover.position.replayed(&[&path[..], &[end]].concat())?;
                    found.entry(capture.outcome()).or_insert(capture);
                }
            }
            Ok(found.into_values().collect())
        })
    }
}

fn kings_of(capture: &Capture, mover: Mover) -> Vec<Term> {
    let kings = capture.prey().filter(|&(square, _)| mover.position.has_king_on(square));
    kings.map(|(_, term)| term).collect()
}

fn most_of(session: &mut Session, terms: &[Term], goal: &mut impl Goal) -> Result<Option<usize>> {
    if session.is_external() {
        return maximise(session, terms, goal);
    }
    let rungs = Misses::of(terms).ladder(session.cnf(), goal.score_to_beat());
    maximise(session, &rungs, goal)
}

/// The ranks that need steps. The counts settle a last run of one rank, if the order is whole.
fn opening_of(demand: &Merit) -> &[Rank] {
    let order = &demand.order[..];
    if order.len() < demand.pieces {
        return order;
    }
    let last_change = order.iter().rposition(|rank| Some(rank) != order.last());
    &order[..last_change.map_or(0, |place| place + 1)]
}

struct Longer<'a> {
    capture: &'a Capture,
    mover: Mover<'a>,
    record: &'a Record<'a, Position>,
    bound: Bound<'a, Position>,
    is_checked: bool,
}

impl Goal for Longer<'_> {
    fn inspect(&mut self, model: &Model, cnf: &mut Cnf) -> Result<()> {
        self.capture.cut(model, cnf);
        self.record.offer(self.mover.position.completed(&self.capture.path(model))?)
    }

    fn score_to_beat(&self) -> usize {
        self.record.length_to_beat()
    }

    fn bounded(&mut self, bound: usize) -> Result<()> {
        self.bound.lower_to(bound, self.is_checked)
    }
}

struct MoreKings<'a> {
    capture: &'a Capture,
    mover: Mover<'a>,
    best: Move,
}

impl Goal for MoreKings<'_> {
    fn inspect(&mut self, model: &Model, cnf: &mut Cnf) -> Result<()> {
        self.capture.cut(model, cnf);
        let position = self.mover.position;
        let found = position.completed(&self.capture.path(model))?;
        if position.merit(&found) > position.merit(&self.best) {
            self.best = found;
        }
        Ok(())
    }

    fn score_to_beat(&self) -> usize {
        self.mover.position.merit(&self.best).kings + 1
    }

    fn bounded(&mut self, _: usize) -> Result<()> {
        Ok(())
    }
}
