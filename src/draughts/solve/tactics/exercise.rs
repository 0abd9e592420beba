//! Setting a combination as a problem: its task, and the proof that the key meets it.

use super::appraisal::Appraisal;
use crate::draughts::engine::{Bits, Ply};
use crate::draughts::solve::check::Check;
use crate::draughts::solve::env::Share;
use crate::draughts::solve::goal::Goal;
use crate::draughts::solve::halt::{Halting, Stop, stopped};
use crate::draughts::solve::keys::Exact;
use crate::draughts::{
    Finding, Line, Move, Position, Prospect, Report, Rivals, Solution, Stipulation,
};

/// What the exact search may spend on other ways to meet the task: about a tenth of a second.
const VISITS: usize = 500_000;

/// A task with a line that has been checked against every defence.
pub(super) struct Exercise {
    task: Stipulation,
    pub line: Line,
    may_end_early: bool,
}

impl Exercise {
    /// The attacker's moves. A last quiet one, which only lets an exchange end, is not counted.
    pub fn moves_to_see(&self) -> u8 {
        let is_idle = |last: &Move| last.captured().is_empty() && !last.crowns();
        let moves = &self.line.moves;
        (moves.len().div_ceil(2) - usize::from(moves.last().is_some_and(is_idle))) as u8
    }
}

impl<B: Bits> Appraisal<'_, B> {
    /// The problem that `key` solves in `position`, unless the attacker captures nothing in it.
    pub(super) fn exercise(
        &mut self,
        position: &Position,
        key: Ply<B>,
    ) -> Halting<Option<Exercise>> {
        let (env, root, most) = (self.env, self.root, self.most_moves());
        let Some(task) = self.task(key)? else { return Ok(None) };
        let (mut shot, mut check) =
            (self.shot(task), Check::new(env, Goal::new(root, task), root.turn));
        let rest = check.line(root.after(key), &mut |state| shot.choose(state, most))?;
        let plies = [vec![key], rest].concat();
        if plies.iter().step_by(2).all(|ply| !ply.victims.any()) {
            return Ok(None);
        }
        Ok(Some(Exercise {
            task: Stipulation { within: Some(plies.len().div_ceil(2) as u8), ..task },
            line: env.engine.replayed(position, &plies)?,
            may_end_early: check.has_ended_early,
        }))
    }

    /// The `exercise` with the other first moves that meet its task. Only the `sacrifices` are
    /// expected to keep their gain.
    pub(super) fn report(&self, exercise: Exercise, sacrifices: &[Ply<B>]) -> Halting<Report> {
        let (env, root, Exercise { task, line, may_end_early }) = (self.env, self.root, exercise);
        let (goal, position) = (Goal::new(root, task), &line.start().clone());
        let mut exact = Exact::new(env, goal, root.turn, Share::DepthLimited, None);
        exact.search.visits_left = VISITS;
        let mut rivals = Rivals::of(&line, 0)?;
        let stop = match stopped(exact.deepen(position, &mut rivals, task.within.unwrap_or(0)))? {
            Err(Stop::Limit) => return Err(Stop::Limit.into()),
            ended => ended.err(),
        };
        let solution = Solution {
            other_keys: Some(rivals),
            may_end_early,
            stop,
            ..Solution::new(line, false)
        };
        let finding = if goal == Goal::Win { Finding::Win } else { Finding::Gain }(solution);
        let mut report = Report::new(position, task, finding)?;
        for choice in report.choices.iter_mut().filter(|it| it.prospect == Prospect::Key) {
            if goal != Goal::Win && !sacrifices.contains(&env.engine.ply(root, &choice.played)) {
                choice.prospect = Prospect::Fleeting;
            }
        }
        Ok(report)
    }

    /// The most that `key` achieves in as few moves as it needs to achieve anything: a win, a gain
    /// of pieces, or else a gain that counts kings.
    fn task(&mut self, key: Ply<B>) -> Halting<Option<Stipulation>> {
        let (root, least, most) = (self.root, self.least, self.most_moves());
        let Some(moves) = self.shot(least).fewest(root, key, most)? else { return Ok(None) };
        let mut meets = |task| self.shot(task).succeeds(root, key, moves);
        let win = Stipulation::default();
        if meets(win)? {
            return Ok(Some(win));
        }
        let pieces = Stipulation { gain: Some(1), ..win };
        let mut task = if least.counts_kings && meets(pieces)? { pieces } else { least };
        loop {
            let greater = Stipulation { gain: task.gain.map(|gain| gain + 1), ..task };
            if !meets(greater)? {
                return Ok(Some(task));
            }
            task = greater;
        }
    }
}
