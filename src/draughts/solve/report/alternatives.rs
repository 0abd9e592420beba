//! What the winner's other winning moves come to. One that wins only by coming back to the diagram,
//! or to a position of the solution before it, loses time and is no second solution.

use crate::draughts::engine::{Bits, Ply};
use crate::draughts::solve::env::{Effort, Env, Share};
use crate::draughts::solve::goal::Goal;
use crate::draughts::solve::halt::{Halting, Stop, stopped};
use crate::draughts::solve::keys::Exact;
use crate::draughts::solve::open_ended::Prover;
use crate::draughts::solve::tablebase::Tablebase;
use crate::draughts::{Line, Move, Position, Rank, Stipulation};
use crate::error::Result;

/// The work for each move, several times what has first proved it: by proof numbers, and by depth.
const PROOF_VISITS: usize = 131_072;
const EXACT_VISITS: usize = 2_000_000;

/// A move that wins in the place of one of the solution's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Alternative {
    /// The ply of [the examined line](super::Report::examined) that it replaces, from 0.
    pub ply: usize,
    /// The move.
    pub played: Move,
    /// How it wins.
    pub course: Course,
}

/// How an [`Alternative`] wins.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Course {
    /// Without coming back. The line runs from the diagram, and no defence holds out for longer.
    Wins(Line),
    /// The defender can force it to come back.
    LosesTime,
    /// The search for a line has stopped.
    Unknown(Stop),
}

impl Alternative {
    /// Whether it is proved to be a second solution. Only a king's quiet move can be taken back.
    pub(super) fn is_new(&self, solution: &Line) -> bool {
        let mover = solution.positions[self.ply].piece(self.played.start());
        match self.course {
            Course::Wins(_) => true,
            Course::LosesTime => false,
            Course::Unknown(_) => {
                !self.played.captured().is_empty() || mover.is_some_and(|it| it.rank == Rank::Man)
            }
        }
    }

    /// Follows up the `rivals` that meet the `task` at this `ply` of a `solution`.
    pub(in crate::draughts::solve) fn all<B: Bits>(
        env: Env<B>,
        solution: &Line,
        task: Stipulation,
        ply: usize,
        rivals: impl IntoIterator<Item = Move>,
    ) -> Result<Vec<Self>> {
        let unknown = |played| Self { ply, played, course: Course::Unknown(Stop::Work) };
        let mut all: Vec<_> = rivals.into_iter().map(unknown).collect();
        if all.is_empty() {
            return Ok(all);
        }
        let (position, state) = (&solution.positions[ply], |it| env.engine.state(it));
        let goal = Goal::new(state(solution.start()), task);
        let left = task.within.map(|most| most.saturating_sub((ply / 2) as u8));
        let passed = solution.positions[..=ply].iter().rev().step_by(2).map(state).collect();
        let ended =
            Tablebase::avoiding(env, passed).escalated(goal, state(position), |tables, effort| {
                let prover = Prover::new(env, position.turn(), Share::MainProof);
                let mut search = Search { env, goal, position, prover, tables, effort };
                let mut stop = None;
                for it in all.iter_mut().filter(|it| matches!(it.course, Course::Unknown(_))) {
                    match stopped(search.rest_after(&it.played, left))? {
                        Ok(Some(rest)) => {
                            let mut line = solution.up_to(ply);
                            line.push(it.played.clone());
                            let rest = env.engine.replayed(line.end(), &rest)?;
                            rest.moves.into_iter().for_each(|played| line.push(played));
                            it.course = Course::Wins(line);
                        }
                        Ok(None) => it.course = Course::LosesTime,
                        Err(cause) => stop = Some(cause),
                    }
                }
                stop.map_or(Ok(()), |stop| Err(stop.into()))
            });
        if let Err(stop) = stopped(ended)? {
            let open = all.iter_mut().filter(|it| matches!(it.course, Course::Unknown(_)));
            open.for_each(|it| it.course = Course::Unknown(stop));
        }
        Ok(all)
    }
}

/// One attempt at the moves of a `position`, with `tables` that avoid it.
struct Search<'a, 't, B> {
    env: Env<'a, B>,
    goal: Goal,
    position: &'t Position,
    prover: Prover<'a, B>,
    tables: &'t mut Tablebase<'a, B>,
    effort: Effort,
}

/// The checked rest of the game, or `None` if there is no such win.
type Rest<B> = Halting<Option<Vec<Ply<B>>>>;

impl<B: Bits> Search<'_, '_, B> {
    /// With so many moves `left`, or at any length.
    fn rest_after(&mut self, rival: &Move, left: Option<u8>) -> Rest<B> {
        let visits = self.effort.visits();
        if let Some(left) = left {
            return self.quickest(rival, left, visits);
        }
        if self.effort == Effort::Glance {
            // The tables of a small ending are at hand, and give best play.
            return Err(Stop::Work.into());
        }
        let state = self.env.engine.state(&self.position.after(rival));
        let proved =
            match stopped(self.prover.decide(state, self.tables, visits.min(PROOF_VISITS)))? {
                Ok(true) => Ok(self.prover.line(state, self.tables)?),
                Ok(false) => return Ok(None),
                Err(stop) => Err(stop),
            };
        if self.tables.value(state).is_none() {
            let most = if proved.is_ok() { Effort::Glance.visits() } else { EXACT_VISITS };
            let quickest = self.quickest(rival, Stipulation::MOST_MOVES, visits.min(most));
            if let Ok(Some(rest)) = stopped(quickest)? {
                return Ok(Some(rest));
            }
        }
        Ok(Some(proved?))
    }

    fn quickest(&self, rival: &Move, moves: u8, visits: usize) -> Rest<B> {
        let (attacker, tables) = (self.position.turn(), Some(&*self.tables));
        let mut exact = Exact::new(self.env, self.goal, attacker, Share::DepthLimited, tables);
        exact.search.visits_left = visits;
        exact.after(self.position, rival, moves)
    }
}
