//! The check of a win: every defence is played out against the attacker's choices.
//!
//! It believes nothing that a search has stored, and shares only the moves and the goal with it.

use std::collections::HashMap;

use rustc_hash::FxBuildHasher;

use super::env::{Activity, Env, Share};
use super::goal::Goal;
use super::halt::{Halt, Halting, Stop};
use crate::draughts::engine::{Bits, Counting, Ply, State, capacity};
use crate::error::Error;
use crate::geometry::Colour;
use crate::limit::Clock;

/// The attacker's move in a state, if it claims to have one.
pub(super) type Choice<'a, B> = &'a mut dyn FnMut(State<B>) -> Halting<Option<Ply<B>>>;

/// The plies that are left, and the place of the next among the legal moves.
type Step = (u16, u16);

pub(super) struct Check<'a, B> {
    env: Env<'a, B>,
    clock: Clock<'a>,
    goal: Goal,
    attacker: Colour,
    /// The states with the attacker to move. One has `None` while the walk is below it.
    walked: HashMap<(B, B, B), Option<Step>, FxBuildHasher>,
    /// The most states that fit into the memory.
    room: usize,
    /// The defences of every state on the way, end to end.
    plies: Vec<Ply<B>>,
    /// Whether some defence has run out of moves before a gain was made.
    pub has_ended_early: bool,
}

impl<'a, B: Bits> Check<'a, B> {
    pub fn new(env: Env<'a, B>, goal: Goal, attacker: Colour) -> Self {
        let room = capacity(env.bytes(Share::Check), size_of::<((B, B, B), Option<Step>)>());
        let (clock, walked, plies) = (Clock::new(env.limit), HashMap::default(), Vec::new());
        Self { env, clock, goal, attacker, walked, room, plies, has_ended_early: false }
    }

    /// Checks that `choose` reaches the goal from `state` against every defence, and returns the
    /// game against the longest.
    pub fn line(&mut self, mut state: State<B>, choose: Choice<B>) -> Halting<Vec<Ply<B>>> {
        self.env.report(Activity::Check);
        let mut line = Vec::new();
        loop {
            let step = if state.turn == self.attacker {
                self.attack(state, choose)
            } else {
                self.defend(state, choose)
            };
            let (left, place) =
                step.inspect_err(|_| self.walked.retain(|_, known| known.is_some()))?;
            if left == 0 {
                return Ok(line);
            }
            let ply = self.env.engine.legal(state)[usize::from(place)];
            line.push(ply);
            state = state.after(ply);
        }
    }

    fn attack(&mut self, state: State<B>, choose: Choice<B>) -> Halting<Step> {
        let (key, is_full) =
            ((state.own, state.other, state.kings), self.walked.len() >= self.room);
        match self.walked.get(&key) {
            Some(known) => return known.ok_or_else(|| flawed("it goes round in a circle")),
            None if is_full => return Err(Stop::Memory.into()),
            None => self.walked.insert(key, None),
        };
        let (chosen, first) = (choose(state)?, self.generate(state)?);
        let legal = self.plies.drain(first..).zip(0..).find(|&(ply, _)| Some(ply) == chosen);
        let (ply, place) = legal.ok_or_else(|| flawed("it has no legal answer to some defence"))?;
        let step = (self.defend(state.after(ply), choose)?.0 + 1, place);
        self.walked.insert(key, Some(step));
        Ok(step)
    }

    /// The longest defence.
    fn defend(&mut self, state: State<B>, choose: Choice<B>) -> Halting<Step> {
        if self.goal.defences(self.env.engine, state, &mut self.plies) == 0 {
            self.has_ended_early |= self.goal.lacks_its_lead(state);
            return Ok((0, 0));
        }
        let (first, mut longest) = (self.generate(state)?, (0, 0));
        for (index, place) in (first..self.plies.len()).zip(0..) {
            longest =
                longest.max((self.attack(state.after(self.plies[index]), choose)?.0 + 1, place));
        }
        self.plies.truncate(first);
        Ok(longest)
    }

    /// Appends the legal moves, and returns where they begin.
    fn generate(&mut self, state: State<B>) -> Halting<usize> {
        let first = self.plies.len();
        self.env.engine.generate(state, Counting::Outcomes, &mut self.plies);
        self.clock.tick(self.plies.len() - first)?;
        Ok(first)
    }
}

pub(super) fn flawed(cause: &str) -> Halt {
    Error::WrongAnswer(format!("the win that was found fails the check: {cause}")).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limit;
    use crate::draughts::engine::Engine;
    use crate::draughts::{Position, RuleSet, Solver};

    #[test]
    fn a_strategy_that_dithers_or_gives_up_is_refused() {
        let position = Position::from_fen("W:WK29:BK4", RuleSet::English).unwrap();
        let (engine, limit) = (&Engine::<u64>::new(position.rules()).unwrap(), &Limit::none());
        let walk = |choose: Choice<u64>| {
            let env = Env { engine, limit, solver: &Solver::new() };
            let line =
                Check::new(env, Goal::Win, Colour::White).line(engine.state(&position), choose);
            format!("{line:?}")
        };
        let first_move = |state| engine.legal(state).into_iter().min_by_key(|ply| ply.to);
        assert!(walk(&mut |state| Ok(first_move(state))).contains("circle"));
        assert!(walk(&mut |_| Ok(None)).contains("no legal answer"));
        let to_nowhere = |ply| Ply { to: 1 << 20, ..ply };
        assert!(
            walk(&mut |state| Ok(first_move(state).map(to_nowhere))).contains("no legal answer")
        );
    }
}
