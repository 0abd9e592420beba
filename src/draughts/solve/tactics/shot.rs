//! The search for a shot: a line in which every reply is a capture. That keeps the tree narrow.

use super::material::Material;
use crate::draughts::engine::{Bits, Counting, Memo, Ply, State};
use crate::draughts::solve::env::{Env, Share};
use crate::draughts::solve::goal::Goal;
use crate::draughts::solve::halt::Halting;
use crate::limit::Clock;

/// A king shot ends a step before the far row, and the defender may give a piece to delay that step.
const MOVES_TO_CROWN: u8 = 2;

/// What the end of each line must still be worth, some quiet plies later.
pub(super) struct Lasting<'m, 'a, B> {
    pub material: &'m mut Material<'a, B>,
    pub depth: u8,
    pub target: i16,
}

pub(super) struct Shot<'m, 'a, B> {
    env: Env<'a, B>,
    clock: Clock<'a>,
    goal: Goal,
    lasting: Lasting<'m, 'a, B>,
    /// So many moves are not enough in a state.
    too_few: Memo<B, u8>,
    /// Those of every state on the way, end to end.
    plies: Vec<Ply<B>>,
}

impl<'m, 'a, B: Bits> Shot<'m, 'a, B> {
    pub fn new(env: Env<'a, B>, goal: Goal, lasting: Lasting<'m, 'a, B>) -> Self {
        let (clock, too_few) = (Clock::new(env.limit), Memo::new(env.bytes(Share::SecondProof)));
        Self { env, clock, goal, lasting, too_few, plies: Vec::new() }
    }

    /// The first move of a quickest shot of at `most` so many moves.
    pub fn choose(&mut self, state: State<B>, most: u8) -> Halting<Option<Ply<B>>> {
        (1..=most).find_map(|moves| self.attack(state, moves).transpose()).transpose()
    }

    /// The fewest moves in which `key` reaches the goal, if that is no more than `most`.
    pub fn fewest(&mut self, state: State<B>, key: Ply<B>, most: u8) -> Halting<Option<u8>> {
        for moves in 1..=most {
            if self.succeeds(state, key, moves)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    fn attack(&mut self, state: State<B>, moves: u8) -> Halting<Option<Ply<B>>> {
        // With a capture to make there is little choice, and a look at the memo would cost more.
        let is_stored = moves > 1 && !self.env.engine.jumpers(state).any();
        if is_stored && self.too_few.get(state).is_some_and(|too_few| moves <= too_few) {
            return Ok(None);
        }
        let found = self.find(state, |this, ply| this.succeeds(state, ply, moves))?;
        if is_stored && found.is_none() {
            self.too_few.set(state, moves);
        }
        Ok(found)
    }

    /// Whether `ply` reaches the goal within so many `moves`, itself included.
    #[inline]
    pub fn succeeds(&mut self, state: State<B>, ply: Ply<B>, moves: u8) -> Halting<bool> {
        let (engine, next) = (self.env.engine, state.after(ply));
        let further = if engine.jumpers(next).any() {
            moves - 1
        } else if !engine.can_step(next) {
            return Ok(true);
        } else if self.goal == Goal::Win {
            0
        } else if !self.goal.lacks_its_lead(next) {
            let Lasting { material, depth, target } = &mut self.lasting;
            return material.reaches(next, *depth, *target);
        } else if ply.victims.any() {
            self.moves_to_collect(next).min(moves - 1)
        } else {
            0
        };
        let holds = |this: &mut Self, reply| Ok(this.attack(next.after(reply), further)?.is_none());
        Ok(further > 0 && self.find(next, holds)?.is_none())
    }

    /// A shot may end in a threat that no reply meets: to crown a man, or to take one. This is how
    /// many moves it gets for that, with the defender free to move in `state`.
    fn moves_to_collect(&self, state: State<B>) -> u8 {
        if self.goal.lacks_only_a_king(state) && self.env.engine.may_be_crowned(state) {
            MOVES_TO_CROWN
        } else {
            1
        }
    }

    /// The first legal move that passes the `test`.
    #[inline]
    fn find(
        &mut self,
        state: State<B>,
        test: impl Fn(&mut Self, Ply<B>) -> Halting<bool>,
    ) -> Halting<Option<Ply<B>>> {
        let first = self.plies.len();
        self.env.engine.generate(state, Counting::Outcomes, &mut self.plies);
        self.clock.tick(1)?;
        let mut found = None;
        for index in first..self.plies.len() {
            if test(self, self.plies[index])? {
                found = Some(self.plies[index]);
                break;
            }
        }
        self.plies.truncate(first);
        Ok(found)
    }
}
