//! Whether the goal can be forced within so many moves: a search of the AND/OR tree by iterative
//! deepening, with a transposition table.

use super::env::{Activity, Env, Share};
use super::goal::Goal;
use super::halt::{Halting, Stop};
use super::tablebase::{Tablebase, Value};
use crate::draughts::engine::{Bits, Counting, Memo, Ply, State};
use crate::limit::Clock;

/// In moves of the attacker, who is to move.
#[derive(Clone, Copy)]
struct Bounds {
    too_few: u8,
    enough: u8,
}

const UNKNOWN: Bounds = Bounds { too_few: 0, enough: u8::MAX };

pub(super) struct DepthLimited<'a, B> {
    env: Env<'a, B>,
    clock: Clock<'a>,
    /// They hold wins, so they are of no use for a gain.
    tables: Option<&'a Tablebase<'a, B>>,
    goal: Goal,
    memo: Memo<B, Bounds>,
    plies: Vec<Ply<B>>,
    /// Those of every state on the way, end to end, each with its place in the order of search.
    children: Vec<(usize, State<B>)>,
    /// When these are used up, the search stops.
    pub visits_left: usize,
}

impl<'a, B: Bits> DepthLimited<'a, B> {
    pub fn new(
        env: Env<'a, B>,
        goal: Goal,
        share: Share,
        tables: Option<&'a Tablebase<'a, B>>,
    ) -> Self {
        let (memo, plies, children) = (Memo::new(env.bytes(share)), Vec::new(), Vec::new());
        Self {
            env,
            clock: Clock::new(env.limit),
            tables,
            goal,
            memo,
            plies,
            children,
            visits_left: usize::MAX,
        }
    }

    /// The fewest moves that the attacker needs in `state`, if it is no more than `most`.
    pub fn fewest(&mut self, state: State<B>, most: u8) -> Halting<Option<u8>> {
        self.children.clear();
        for moves in 1..=most {
            self.env.report(Activity::Depth(moves));
            if self.attack(state, moves)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// So many moves are proved not to be enough in `state`.
    pub fn too_few(&self, state: State<B>) -> u8 {
        self.memo.get(state).unwrap_or(UNKNOWN).too_few
    }

    /// Whether the search so far has proved that so many `moves` are enough in `state`.
    pub fn has_proved(&self, state: State<B>, moves: u8) -> bool {
        self.memo.get(state).is_some_and(|known| known.enough <= moves)
    }

    /// Whether the attacker, who has just moved, needs no more than `moves` further ones.
    pub fn is_won(&mut self, state: State<B>, moves: u8) -> Halting<bool> {
        if self.goal.defences(self.env.engine, state, &mut self.plies) == 0 {
            return Ok(true);
        }
        // A quick win is found sooner by deepening.
        for moves in 1..=moves {
            if !self.defend(state, moves)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The first move of a quickest win of no more than `most` moves.
    pub fn choose(&mut self, state: State<B>, most: u8) -> Halting<Option<Ply<B>>> {
        if let Some(tables) = self.tables.filter(|tables| tables.value(state).is_some()) {
            return Ok(tables.best_move(state));
        }
        let plies = self.env.engine.legal(state);
        for further in 0..most {
            for &ply in &plies {
                let next = state.after(ply);
                let defences = self.goal.defences(self.env.engine, next, &mut self.plies);
                self.clock.tick(defences)?;
                if defences == 0 || further > 0 && !self.defend(next, further)? {
                    return Ok(Some(ply));
                }
            }
        }
        Ok(None)
    }

    fn attack(&mut self, state: State<B>, moves: u8) -> Halting<bool> {
        self.visits_left = self.visits_left.checked_sub(1).ok_or(Stop::Work)?;
        if let Some(value) = self.tables.and_then(|tables| tables.value(state)) {
            return Ok(value >= Value::ending_in(2 * usize::from(moves) - 1));
        }
        // The last move is cheaper to try than to look up.
        let known = if moves > 1 { self.memo.get(state).unwrap_or(UNKNOWN) } else { UNKNOWN };
        if moves <= known.too_few || moves >= known.enough {
            return Ok(moves >= known.enough);
        }
        let (first, mut wins) = (self.children.len(), false);
        self.generate(state)?;
        while let Some(ply) = self.plies.pop() {
            let defences = self.goal.defences(self.env.engine, state.after(ply), &mut self.plies);
            self.clock.tick(1 + defences)?;
            wins |= defences == 0;
            if moves > 1 {
                self.children.push((defences, state.after(ply)));
            }
        }
        if moves == 1 {
            return Ok(wins);
        }
        wins = wins || self.any_child(first, |this, child| Ok(!this.defend(child, moves - 1)?))?;
        self.children.truncate(first);
        let learnt = if wins {
            Bounds { enough: moves, ..known }
        } else {
            Bounds { too_few: moves, ..known }
        };
        self.memo.set(state, learnt);
        Ok(wins)
    }

    /// Whether some reply holds out against `moves` further ones.
    fn defend(&mut self, state: State<B>, moves: u8) -> Halting<bool> {
        let first = self.children.len();
        self.generate(state)?;
        while let Some(ply) = self.plies.pop() {
            let next = state.after(ply);
            // Where pieces are what counts, to offer one is the last resort.
            let is_costly = self.goal != Goal::Win && self.env.engine.jumpers(next).any();
            let place = match moves {
                _ if is_costly => usize::MAX,
                1 if self.goal.is_far(self.env.engine, next) => {
                    self.children.truncate(first);
                    return Ok(true);
                }
                1 => 0,
                _ => match self.memo.get(next).unwrap_or(UNKNOWN) {
                    known if moves <= known.too_few => 0,
                    known => {
                        let was_held = known.too_few + 1 == moves;
                        let attacks =
                            self.env.engine.count(next, Counting::Outcomes, &mut self.plies);
                        self.clock.tick(attacks)?;
                        attacks * if was_held { 1 } else { 2 }
                    }
                },
            };
            self.children.push((place, next));
        }
        let holds = self.any_child(first, |this, child| Ok(!this.attack(child, moves)?))?;
        self.children.truncate(first);
        Ok(holds)
    }

    #[inline]
    fn generate(&mut self, state: State<B>) -> Halting<()> {
        self.plies.clear();
        self.env.engine.generate(state, Counting::Outcomes, &mut self.plies);
        Ok(self.clock.tick(self.plies.len())?)
    }

    fn any_child(
        &mut self,
        first: usize,
        test: impl Fn(&mut Self, State<B>) -> Halting<bool>,
    ) -> Halting<bool> {
        self.children[first..].sort_unstable_by_key(|child| child.0);
        for index in first..self.children.len() {
            if test(self, self.children[index].1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
