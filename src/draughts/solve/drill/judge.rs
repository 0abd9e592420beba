//! Whether one move of a pupil's meets the task, by the search that suits the task.

use crate::Limit;
use crate::draughts::engine::{Bits, Ply, State};
use crate::draughts::solve::env::{Env, Share};
use crate::draughts::solve::goal::Goal;
use crate::draughts::solve::halt::{Halting, stopped};
use crate::draughts::solve::keys::Exact;
use crate::draughts::solve::open_ended::Prover;
use crate::draughts::solve::tablebase::Tablebase;
use crate::draughts::{Finding, Line, Move, Position, Report, Stipulation};
use crate::error::Result;

/// What the depth-limited search may spend on one move.
const EXACT_VISITS: usize = 500_000;
/// The same for the proof-number search, whose visits cost more.
const PROOF_VISITS: usize = 16_384;

pub(super) enum Proof {
    /// With the line from the diagram, and on against the longest defence.
    Holds(Line),
    Fails,
    Open,
}

pub(super) struct Judge<'a, 't, B> {
    env: Env<'a, B>,
    goal: Goal,
    search: Search<'a, 't, B>,
}

enum Search<'a, 't, B> {
    /// For a task with this length, or for a gain that has none.
    Exact(Exact<'t, B>, Option<u8>),
    /// For the pupil's win, of any length.
    Win(Prover<'a, B>, &'t mut Tablebase<'a, B>),
    /// For the opponent's win, which the pupil has to avoid.
    Draw(Prover<'a, B>, &'t mut Tablebase<'a, B>),
}

pub(super) fn goal<B: Bits>(env: Env<B>, report: &Report) -> Goal {
    Goal::new(env.engine.state(&report.position), report.stipulation)
}

impl<'a, 't, B: Bits> Judge<'a, 't, B> {
    pub fn new(env: Env<'a, B>, report: &Report, tables: &'t mut Tablebase<'a, B>) -> Self {
        let (goal, pupil) = (goal(env, report), report.position.turn());
        let prover = |attacker| Prover::new(env, attacker, Share::MainProof);
        let search = match (&report.finding, report.length()) {
            (Finding::Draw { .. }, _) => Search::Draw(prover(!pupil), tables),
            (Finding::Win(_), None) => Search::Win(prover(pupil), tables),
            (_, length) => {
                let exact = Exact::new(env, goal, pupil, Share::DepthLimited, Some(tables));
                Search::Exact(exact, length)
            }
        };
        Self { env, goal, search }
    }

    /// Whether the pupil, who has just moved, has reached the goal.
    pub fn is_goal(&self, position: &Position) -> bool {
        let engine = self.env.engine;
        self.goal.defences(engine, engine.state(position), &mut Vec::new()) == 0
    }

    /// Of the last move of a `branch` from the diagram.
    pub fn prove(&mut self, branch: &Line) -> Result<Proof> {
        let rest = match (stopped(self.rest_after(branch))?, &self.search) {
            (Ok(Some(rest)), _) => self.env.engine.replayed(branch.end(), &rest)?,
            (Err(_), _) | (Ok(None), Search::Exact(_, None)) => return Ok(Proof::Open),
            (Ok(None), _) => return Ok(Proof::Fails),
        };
        let mut whole = branch.clone();
        rest.moves.into_iter().for_each(|played| whole.push(played));
        Ok(Proof::Holds(whole))
    }

    /// The checked rest of the game, which is empty for a draw. `None` if the last move fails.
    fn rest_after(&mut self, branch: &Line) -> Halting<Option<Vec<Ply<B>>>> {
        let (state, ply) = (self.env.engine.state(branch.end()), branch.moves.len() - 1);
        match &mut self.search {
            Search::Exact(exact, length) => {
                exact.search.visits_left = EXACT_VISITS;
                exact.after(&branch.positions[ply], &branch.moves[ply], left(*length, ply))
            }
            Search::Win(prover, tables) => {
                let wins = prover.decide(state, tables, PROOF_VISITS)?;
                wins.then(|| prover.line(state, tables)).transpose()
            }
            Search::Draw(prover, tables) => {
                Ok((!prover.decide(state, tables, PROOF_VISITS)?).then(Vec::new))
            }
        }
    }

    /// A reply to the last move of a `branch`, after which the task is proved to be out of reach.
    pub fn refute(&mut self, branch: &Line) -> Result<Option<Move>> {
        let (engine, position) = (self.env.engine, branch.end());
        let after = |reply: &Move| engine.state(&position.after(reply));
        let mut replies = position.legal_moves(&Limit::none())?;
        // Many replies may do, and one that gives a piece away would not convince.
        replies.sort_by_cached_key(|reply| {
            (engine.jumpers(after(reply)).any(), std::cmp::Reverse(reply.captured().len()))
        });
        for reply in replies {
            if stopped(self.is_out_of_reach(after(&reply), branch.moves.len() + 1))? == Ok(true) {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// With the pupil to move in `state`, at this `ply`.
    fn is_out_of_reach(&mut self, state: State<B>, ply: usize) -> Halting<bool> {
        Ok(match &mut self.search {
            Search::Exact(exact, length) => {
                exact.search.visits_left = EXACT_VISITS;
                length.is_some() && exact.search.fewest(state, left(*length, ply))?.is_none()
            }
            Search::Win(prover, tables) => !prover.decide(state, tables, PROOF_VISITS)?,
            Search::Draw(prover, tables) => prover.decide(state, tables, PROOF_VISITS)?,
        })
    }
}

/// The moves that the pupil has from this `ply` on.
fn left(length: Option<u8>, ply: usize) -> u8 {
    length.unwrap_or(Stipulation::MOST_MOVES).saturating_sub((ply / 2) as u8)
}
