//! The exact answer within so many moves: the fewest moves, every key, and the duals.
//!
//! A key is a first move that meets the stipulation. A dual is a second way for the winner later on.

use super::check::{Check, flawed};
use super::depth_limited::DepthLimited;
use super::env::{Env, Share};
use super::goal::Goal;
use super::halt::{Halting, Stop, stopped};
use super::tablebase::Tablebase;
use super::{Finding, Rivals, Solution, Stipulation};
use crate::Limit;
use crate::draughts::engine::{Bits, Ply, State};
use crate::draughts::{Line, Move, Position};
use crate::error::Result;
use crate::geometry::Colour;

pub(super) fn solve<B: Bits>(
    env: Env<B>,
    position: &Position,
    stipulation: Stipulation,
) -> Result<Finding> {
    let root = env.engine.state(position);
    let (goal, most) = (Goal::new(root, stipulation), stipulation.within);
    let (mut best, mut too_few) = (None, 0);
    let ended = Tablebase::escalate(env, goal, root, |tables, effort| {
        let mut exact = Exact::new(env, goal, root.turn, Share::DepthLimited, Some(tables));
        exact.search.visits_left = effort.visits();
        let fewest = exact.search.fewest(root, most.unwrap_or(Stipulation::MOST_MOVES));
        too_few = too_few.max(exact.search.too_few(root));
        let Some(fewest) = fewest? else { return Ok(()) };
        let solution = exact.solution(position, fewest, most.unwrap_or(fewest))?;
        best.insert(solution).stop.map_or(Ok(()), |stop| Err(stop.into()))
    });
    Ok(match (best, stopped(ended)?.err(), most) {
        (Some(solution), stop, _) if goal == Goal::Win => {
            Finding::Win(Solution { stop, ..solution })
        }
        (Some(solution), ..) => Finding::Gain(solution),
        (None, None, Some(most)) => Finding::NotWithin(most),
        (None, stop, _) => Finding::Unknown { stop: stop.unwrap_or(Stop::Depth), too_few },
    })
}

/// The depth-limited search, with each of its wins checked.
pub(super) struct Exact<'a, B> {
    env: Env<'a, B>,
    pub search: DepthLimited<'a, B>,
    check: Check<'a, B>,
    attacker: Colour,
}

impl<'a, B: Bits> Exact<'a, B> {
    pub fn new(
        env: Env<'a, B>,
        goal: Goal,
        attacker: Colour,
        share: Share,
        tables: Option<&'a Tablebase<'a, B>>,
    ) -> Self {
        let search = DepthLimited::new(env, goal, share, tables.filter(|_| goal == Goal::Win));
        Self { env, search, check: Check::new(env, goal, attacker), attacker }
    }

    /// The best play of both sides from `state`, where the attacker is said to need at most `moves`.
    pub fn line(&mut self, state: State<B>, moves: u8) -> Halting<Vec<Ply<B>>> {
        let line = self.check.line(state, &mut |state| self.search.choose(state, moves))?;
        let plies = line.len() + usize::from(state.turn == self.attacker);
        if plies > 2 * usize::from(moves) {
            return Err(flawed("some defence holds out for longer"));
        }
        Ok(line)
    }

    /// The best play after `played`, if that reaches the goal within `moves`, itself included.
    pub fn after(
        &mut self,
        position: &Position,
        played: &Move,
        moves: u8,
    ) -> Halting<Option<Vec<Ply<B>>>> {
        let state = self.env.engine.state(&position.after(played));
        let wins = moves > 0 && self.search.is_won(state, moves - 1)?;
        wins.then(|| self.line(state, moves - 1)).transpose()
    }

    /// Searches the open `rivals` in `position` one move deeper at a time, up to `most`.
    pub fn deepen(&mut self, position: &Position, rivals: &mut Rivals, most: u8) -> Halting<()> {
        while rivals.searched < most {
            let mut index = 0;
            while let Some(rival) = rivals.open.get(index) {
                if self.after(position, rival, rivals.searched + 1)?.is_some() {
                    rivals.add_winner(index);
                } else {
                    index += 1;
                }
            }
            rivals.searched += 1;
        }
        Ok(())
    }

    /// The goal takes `fewest` moves. A stop after the line is found leaves the rest of the
    /// solution partial.
    pub fn solution(&mut self, position: &Position, fewest: u8, most: u8) -> Halting<Solution> {
        let plies = self.line(self.env.engine.state(position), fewest)?;
        let line = self.env.engine.replayed(position, &plies)?;
        let (mut keys, mut duals) = (Rivals::of(&line, 0)?, Vec::new());
        let mut search = || {
            self.deepen(position, &mut keys, fewest)?;
            for (ply, left) in (0..line.moves.len()).step_by(2).zip((1..=fewest).rev()).skip(1) {
                let mut rivals = Rivals::of(&line, ply)?;
                self.deepen(&line.positions[ply], &mut rivals, left)?;
                rivals.winning.retain(|dual| !line.only_lands_elsewhere(ply, dual));
                duals.extend(rivals.winning.into_iter().map(|dual| (ply, dual)));
            }
            self.deepen(position, &mut keys, most)
        };
        let stop = stopped(search())?.err();
        let may_end_early = self.check.has_ended_early;
        Ok(Solution {
            other_keys: Some(keys),
            duals,
            may_end_early,
            stop,
            ..Solution::new(line, true)
        })
    }
}

impl Rivals {
    /// Every legal move, none of them searched yet. Listing them is quick and has no limit, so that
    /// a deadline cannot undo what is already proved.
    pub(super) fn all(position: &Position) -> Result<Self> {
        let open = position.legal_moves(&Limit::none())?;
        Ok(Self { winning: Vec::new(), too_few: Vec::new(), open, searched: 0 })
    }

    /// The other legal moves at this `ply`.
    pub(super) fn of(line: &Line, ply: usize) -> Result<Self> {
        Ok(Self::all(&line.positions[ply])?.without(&line.moves[ply]))
    }

    pub(super) fn without(&self, own: &Move) -> Self {
        let is_rival = |played: &Move| played.outcome() != own.outcome();
        let winners = self.winning.iter().cloned().zip(self.too_few.iter().copied());
        let (winning, too_few) = winners.filter(|it| is_rival(&it.0)).unzip();
        let open = self.open.iter().filter(|it| is_rival(it)).cloned().collect();
        Self { winning, too_few, open, searched: self.searched }
    }

    /// Moves the open rival at `index` among the winning ones, which stay in the order of legal moves.
    pub(super) fn add_winner(&mut self, index: usize) {
        let winner = self.open.remove(index);
        let place = self.winning.partition_point(|other| other.outcome() < winner.outcome());
        self.winning.insert(place, winner);
        self.too_few.insert(place, self.searched);
    }
}
