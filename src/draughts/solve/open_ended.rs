//! Who wins, in however many moves: from the endgame tables, or else by proof-number search.

use super::check::{Check, flawed};
use super::dfpn::{Dfpn, VISITS_PER_SLICE};
use super::env::{Activity, Effort, Env, Share};
use super::goal::Goal;
use super::halt::{Halt, Halting, Stop, stopped};
use super::keys::Exact;
use super::tablebase::{Tablebase, Value};
use super::{Finding, Rivals, Solution, Stipulation};
use crate::draughts::engine::{Bits, Ply, State};
use crate::draughts::{Move, Position};
use crate::error::Result;
use crate::geometry::Colour;

/// In most problems the side to move wins, so it gets so many time slices for each of the other's.
const FAVOUR: usize = 8;

pub(super) fn solve<B: Bits>(env: Env<B>, position: &Position) -> Result<Finding> {
    let root = env.engine.state(position);
    let mut partial_draw = None;
    let found = Tablebase::escalate(env, Goal::Win, root, |tables, effort| {
        let (plies, is_best_play) = match (tables.value(root), effort) {
            (Some(value), _) => (look_up(env, root, value, tables)?, true),
            (None, Effort::Glance) => (Some(quickest(env, root)?), true),
            (None, _) => match race(env, root, tables, effort.visits())? {
                Some(plies) => shorten(env, root, plies, tables).map(|it| (Some(it.0), it.1))?,
                None => (None, false),
            },
        };
        let Some(plies) = plies else {
            let (moves, undecided) = drawing_moves(env, position, tables)?;
            let is_whole = undecided.is_empty();
            let draw = Finding::Draw { moves, undecided };
            // The tables would decide the other first moves too.
            partial_draw = Some(draw.clone());
            return if is_whole { Ok(draw) } else { Err(Stop::Work.into()) };
        };
        let solution = Solution::new(env.engine.replayed(position, &plies)?, is_best_play);
        Ok(if plies.len() % 2 == 1 { Finding::Win(solution) } else { Finding::Loss(solution) })
    });
    Ok(stopped(found)?
        .unwrap_or_else(|stop| partial_draw.unwrap_or(Finding::Unknown { stop, too_few: 0 })))
}

/// The best play from a `state` that the tables hold, unless it is a draw.
fn look_up<B: Bits>(
    env: Env<B>,
    state: State<B>,
    value: Value,
    tables: &Tablebase<B>,
) -> Halting<Option<Vec<Ply<B>>>> {
    let Some(plies) = value.plies() else { return Ok(None) };
    let winner = if value > Value::DRAW { state.turn } else { !state.turn };
    let line =
        Check::new(env, Goal::Win, winner).line(state, &mut |at| Ok(tables.best_move(at)))?;
    if line.len() != plies {
        return Err(flawed("the longest defence is not as long as the tables say"));
    }
    Ok(Some(line))
}

/// The quickest win of the side to move, if a glance finds it.
fn quickest<B: Bits>(env: Env<B>, state: State<B>) -> Halting<Vec<Ply<B>>> {
    let mut exact = Exact::new(env, Goal::Win, state.turn, Share::SideQuestion, None);
    exact.search.visits_left = Effort::Glance.visits();
    let fewest = exact.search.fewest(state, Stipulation::MOST_MOVES)?.ok_or(Stop::Work)?;
    exact.search.visits_left = usize::MAX;
    exact.line(state, fewest)
}

/// Tries to prove a win for each side in turn. `None` once both are disproved.
fn race<B: Bits>(
    env: Env<B>,
    root: State<B>,
    tables: &mut Tablebase<B>,
    visits: usize,
) -> Halting<Option<Vec<Ply<B>>>> {
    let sides = [(root.turn, Share::MainProof), (!root.turn, Share::SecondProof)];
    let mut provers = Vec::from(sides.map(|(side, share)| Prover::new(env, side, share)));
    let mut dropped_out = None;
    for slice in 1..=visits / VISITS_PER_SLICE {
        let Some(last) = provers.len().checked_sub(1) else {
            return dropped_out.map_or(Ok(None), Err);
        };
        let turn = if slice.is_multiple_of(FAVOUR + 1) { last } else { 0 };
        env.report(Activity::Proof(slice * VISITS_PER_SLICE));
        match provers[turn].search.work_on(root, tables) {
            Ok(Some(true)) => {
                let mut winner = provers.swap_remove(turn);
                drop(provers);
                return winner.line(root, tables).map(Some);
            }
            Ok(Some(false)) => drop(provers.remove(turn)),
            Ok(None) => {}
            // The other side's win may still be proved.
            Err(full @ Halt::Stopped(Stop::Memory)) => {
                provers.remove(turn);
                dropped_out = Some(full);
            }
            Err(halt) => return Err(halt),
        }
    }
    Err(Stop::Work.into())
}

/// A proof does not look for the quickest win, so best play takes over from the first move at which
/// it is soon found. Also says whether that makes all of the line best play.
fn shorten<B: Bits>(
    env: Env<B>,
    mut state: State<B>,
    mut plies: Vec<Ply<B>>,
    tables: &Tablebase<B>,
) -> Halting<(Vec<Ply<B>>, bool)> {
    for played in 0..plies.len() {
        let best = match tables.value(state) {
            Some(value) => look_up(env, state, value, tables),
            None if (plies.len() - played) % 2 == 1 => quickest(env, state).map(Some),
            None => Ok(None),
        };
        if let Ok(Some(best)) = stopped(best)? {
            plies.splice(played.., best);
            return Ok((plies, played == 0));
        }
        state = state.after(plies[played]);
    }
    let is_over = plies.is_empty();
    Ok((plies, is_over))
}

/// The first moves that hold a drawn `position`, and those that are undecided.
fn drawing_moves<B: Bits>(
    env: Env<B>,
    position: &Position,
    tables: &mut Tablebase<B>,
) -> Halting<(Vec<Move>, Vec<Move>)> {
    let mut opponent = Prover::new(env, !position.turn(), Share::SecondProof);
    let (mut moves, mut undecided) = (Vec::new(), Vec::new());
    for first in Rivals::all(position)?.open {
        let state = env.engine.state(&position.after(&first));
        match stopped(opponent.decide(state, tables, 8 * Effort::Glance.visits()))? {
            Ok(true) => {}
            Ok(false) => moves.push(first),
            Err(_) => undecided.push(first),
        }
    }
    Ok((moves, undecided))
}

/// The proof-number search for one side, with a check for its wins.
pub(super) struct Prover<'a, B> {
    search: Dfpn<'a, B>,
    check: Check<'a, B>,
}

impl<'a, B: Bits> Prover<'a, B> {
    pub fn new(env: Env<'a, B>, attacker: Colour, share: Share) -> Self {
        Self {
            search: Dfpn::new(env, attacker, share),
            check: Check::new(env, Goal::Win, attacker),
        }
    }

    /// Whether the attacker wins from `state`, if so many `visits` tell. A win is not checked yet.
    pub fn decide(
        &mut self,
        state: State<B>,
        tables: &mut Tablebase<B>,
        visits: usize,
    ) -> Halting<bool> {
        for _ in 0..visits.div_ceil(VISITS_PER_SLICE) {
            if let Some(wins) = self.search.work_on(state, tables)? {
                return Ok(wins);
            }
        }
        Err(Stop::Work.into())
    }

    /// Checks the win that has been proved from `state`, and returns one game of it.
    pub fn line(&mut self, state: State<B>, tables: &Tablebase<B>) -> Halting<Vec<Ply<B>>> {
        let mut choose =
            |state| Ok(self.search.choose(state, tables).filter(|_| !tables.avoids(state)));
        self.check.line(state, &mut choose)
    }

    /// Whether the search so far has proved or disproved a win from `state`.
    pub fn has_settled(&self, state: State<B>, tables: &Tablebase<B>) -> bool {
        self.search.settled(state, tables).is_some()
    }
}
