//! Looking for second solutions: another first move is a cook, and another later move is a dual.

use crate::draughts::engine::Bits;
use crate::draughts::solve::env::{Env, Share};
use crate::draughts::solve::goal::Goal;
use crate::draughts::solve::halt::{Halting, Stop, stopped};
use crate::draughts::solve::keys::Exact;
use crate::draughts::solve::open_ended::Prover;
use crate::draughts::solve::tablebase::{Plan, Tablebase};
use crate::draughts::{Line, Move, Position, Rivals, Stipulation};
use crate::error::Result;

/// What the proof-number search may spend on each other first move, and on each later one.
const VISITS_PER_COOK: usize = 32_768;
const VISITS_PER_DUAL: usize = 8192;
/// What the depth-limited search may spend beyond the length of the solution.
const VISITS_TO_GO_FURTHER: usize = 300_000;
/// How deep it tries to go however short the solution is.
const LEAST_FURTHER: u8 = 12;

/// The second solutions of a line that starts with a move of the winner's.
pub(in crate::draughts) struct Cooks {
    /// The other first moves.
    pub keys: Rivals,
    /// The winner's other moves later on, each with the ply of the solution that it replaces.
    pub duals: Vec<(usize, Move)>,
    /// What has kept the search from going as deep as the solution is long.
    pub stop: Option<Stop>,
    /// The later move at which it has stopped, with its ply.
    pub(super) open_dual: Option<(usize, Move)>,
}

impl Cooks {
    fn none(line: &Line) -> Result<Self> {
        Ok(Self { keys: Rivals::of(line, 0)?, duals: Vec::new(), stop: None, open_dual: None })
    }

    /// Every dual that reaches the `goal` in at `most` so many moves from the start. The first moves
    /// are left open, since the search for the fewest moves has been through them.
    pub(super) fn within<B: Bits>(env: Env<B>, line: &Line, goal: Goal, most: u8) -> Result<Self> {
        let mut cooks = Self::none(line)?;
        let ended =
            Tablebase::escalate(env, goal, env.engine.state(line.start()), |tables, effort| {
                let winner = line.start().turn();
                let mut exact = Exact::new(env, goal, winner, Share::DepthLimited, Some(tables));
                exact.search.visits_left = effort.visits();
                cooks.duals.clear();
                cooks.find_duals(line, |ply, rival| {
                    let left = usize::from(most).saturating_sub(ply / 2) as u8;
                    Ok(exact.after(&line.positions[ply], rival, left)?.is_some())
                })
            });
        Ok(Self { stop: stopped(ended)?.err(), ..cooks })
    }

    /// The first moves of a `position` that no short search refutes. Its own search has failed.
    pub(super) fn unrefuted<B: Bits>(env: Env<B>, position: &Position) -> Result<Rivals> {
        let (mut moves, mut tables) = (Rivals::all(position)?, Tablebase::new(env));
        let mut prover = Prover::new(env, position.turn(), Share::MainProof);
        for index in (0..moves.open.len()).rev() {
            let state = env.engine.state(&position.after(&moves.open[index]));
            if stopped(prover.decide(state, &mut tables, VISITS_PER_COOK))? == Ok(false) {
                moves.open.remove(index);
            }
        }
        Ok(moves)
    }

    /// Unless the search `is_thorough`, one cook is enough.
    pub(in crate::draughts::solve) fn at_any_length<B: Bits>(
        env: Env<B>,
        line: &Line,
        is_thorough: bool,
    ) -> Result<Self> {
        let mut cooks = Self::none(line)?;
        let ended = cooks.search(env, line, is_thorough);
        Ok(Self { stop: stopped(ended)?.err(), ..cooks })
    }

    /// Proof-number search finds long wins and refutes some moves for good. The depth-limited search
    /// then goes through the rest, as deep as the solution is long, and further if that is cheap.
    fn search<B: Bits>(&mut self, env: Env<B>, line: &Line, is_thorough: bool) -> Halting<()> {
        let (start, mut tables) = (line.start(), Tablebase::new(env));
        let mut plan = tables.plan(env.engine.state(start))?;
        if let Some(plan) = plan.take_if(|plan| plan.is_cheap) {
            tables.complete(plan)?;
        }
        let mut prover = Prover::new(env, start.turn(), Share::MainProof);
        self.sift_keys(env, &mut prover, &mut tables, line)?;
        self.find_duals(line, |ply, rival| {
            let state = env.engine.state(&line.positions[ply].after(rival));
            match stopped(prover.decide(state, &mut tables, VISITS_PER_DUAL))? {
                Ok(true) => prover.line(state, &tables).map(|_| true),
                Err(Stop::Limit) => Err(Stop::Limit.into()),
                Ok(false) | Err(_) => Ok(false),
            }
        })?;
        drop(prover);
        if self.keys.open.is_empty() || !(is_thorough || self.keys.winning.is_empty()) {
            return Ok(());
        }
        let deep = |times: usize| {
            (times * line.moves.len().div_ceil(2)).min(Stipulation::MOST_MOVES.into()) as u8
        };
        let mut exact =
            Exact::new(env, Goal::Win, start.turn(), Share::DepthLimited, Some(&tables));
        // Once there is a cook, no depth is needed for the verdict.
        let needed = if self.keys.winning.is_empty() { deep(1) } else { 0 };
        exact.search.visits_left = plan.as_ref().map_or(usize::MAX, Plan::visits_worth_trying);
        match (stopped(exact.deepen(start, &mut self.keys, needed))?, plan) {
            (Err(Stop::Work | Stop::Memory), Some(plan)) => {
                drop(exact);
                tables.complete(plan)?;
                let mut prover = Prover::new(env, start.turn(), Share::SideQuestion);
                return self.sift_keys(env, &mut prover, &mut tables, line);
            }
            (searched, _) => searched?,
        }
        exact.search.visits_left = VISITS_TO_GO_FURTHER;
        let further = stopped(exact.deepen(start, &mut self.keys, deep(2).max(LEAST_FURTHER)))?;
        further.or_else(|stop| if stop == Stop::Work { Ok(()) } else { Err(stop.into()) })
    }

    /// Takes each first move that the `prover` soon decides out of the open ones.
    fn sift_keys<B: Bits>(
        &mut self,
        env: Env<B>,
        prover: &mut Prover<B>,
        tables: &mut Tablebase<B>,
        line: &Line,
    ) -> Halting<()> {
        for index in (0..self.keys.open.len()).rev() {
            let state = env.engine.state(&line.start().after(&self.keys.open[index]));
            match stopped(prover.decide(state, tables, VISITS_PER_COOK))? {
                Ok(true) => prover.line(state, tables).map(|_| self.keys.add_winner(index))?,
                Ok(false) => drop(self.keys.open.remove(index)),
                Err(Stop::Limit) => return Err(Stop::Limit.into()),
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// `wins` says whether a rival of some ply does, and has checked it.
    fn find_duals(
        &mut self,
        line: &Line,
        mut wins: impl FnMut(usize, &Move) -> Halting<bool>,
    ) -> Halting<()> {
        for ply in (2..line.moves.len()).step_by(2) {
            for rival in Rivals::of(line, ply)?.open {
                self.open_dual = Some((ply, rival.clone()));
                if wins(ply, &rival)? && !line.only_lands_elsewhere(ply, &rival) {
                    self.duals.push((ply, rival));
                }
            }
        }
        self.open_dual = None;
        Ok(())
    }
}
