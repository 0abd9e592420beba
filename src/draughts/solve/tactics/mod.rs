//! The combinations of a game: those that were played, those that were missed, and the traps that
//! another move would have fallen into.
//!
//! `shot` finds a forcing line, `appraisal` estimates whether it is the best play, `exercise` proves
//! its task, and `selection` tells it from those that are found already.

mod appraisal;
mod exercise;
mod material;
mod selection;
mod shot;

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use self::appraisal::Appraisal;
pub use self::appraisal::{Estimate, Outlook};
use self::exercise::Exercise;
use super::env::Env;
use super::halt::{Halting, Stop, stopped};
use super::{Inquiry, Report, Rivals, Stipulation};
use crate::draughts::engine::Bits;
use crate::draughts::{Line, Move, Position};
use crate::error::Result;

/// A shorter trap is a mere oversight.
const LEAST_MOVES_OF_A_TRAP: u8 = 3;
/// The quiet plies to which a combination is confirmed. What real players did or left is rare, and
/// more often looks different at a greater depth.
const DEPTH_FOR_A_TRAP: u8 = 10;
const DEPTH_FOR_REAL_PLAY: u8 = 12;

/// Which combinations to look for. Start from the default, which is all of them, and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TacticsQuery {
    /// How many moves the attacker may need; 2 to 10 by default.
    pub moves: RangeInclusive<u8>,
    /// The least gain of pieces. By default any gain will do, and so will a king.
    pub gain: Option<u8>,
    /// Only those that win the game outright.
    pub wins_only: bool,
    /// Only those that a player missed.
    pub missed_only: bool,
    /// For each position of the game, and once more for its traps.
    pub time_limit: Option<Duration>,
}

impl Default for TacticsQuery {
    fn default() -> Self {
        Self { moves: 2..=10, gain: None, wins_only: false, missed_only: false, time_limit: None }
    }
}

/// What the search of one game has found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tactics {
    /// Each combination once, in the order of the game.
    pub found: Vec<Tactic>,
    /// The plies whose search was cut short.
    pub undecided: Vec<(usize, Stop)>,
    /// The [`Limit`](crate::Limit) was reached before the end of the game.
    pub is_unfinished: bool,
}

/// A combination that a game holds, or nearly did. It displays as where it comes from, such as
/// `missed: 29-25 was played`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tactic {
    /// The ply of the game's main line at which it was played, missed or avoided, from 0.
    pub ply: usize,
    /// Which of those.
    pub origin: Origin,
    /// The position as a problem, with its proved task and solution.
    pub report: Report,
    /// Why it is expected to be the best play.
    pub estimate: Estimate,
}

/// Where a [`Tactic`] comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Origin {
    /// Its key was played.
    Played,
    /// This other move was played.
    Missed(Move),
    /// A move that was not played would have allowed it. The line is that move, and any exchange
    /// that it forces.
    Trap(Line),
}

impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Origin::Played => write!(f, "played"),
            Origin::Missed(played) => {
                write!(f, "missed: {} was played", self.report.position.written(played))
            }
            Origin::Trap(line) => {
                let mut moves = line.written();
                moves[0].push('?');
                write!(f, "after {}, which was not played", moves.join(" "))
            }
        }
    }
}

/// The search of one position of a game.
type Pass<B> = fn(&mut Finder, Env<B>, usize) -> Halting<()>;

pub(super) fn find<B: Bits>(env: Env<B>, game: &Line, query: &TacticsQuery) -> Result<Tactics> {
    let inquiry = Inquiry { time_limit: query.time_limit, ..Inquiry::default() };
    let (mut finder, mut tactics) = (Finder { game, query, found: Vec::new() }, Tactics::default());
    // What really happened comes first, so that a trap never takes its place.
    let passes: [Pass<B>; 2] =
        [|it, env, ply| it.as_played(env, ply), |it, env, ply| it.traps(env, ply)];
    let passes = &passes[..if query.missed_only { 1 } else { 2 }];
    for (pass, ply) in itertools::iproduct!(passes, 0..game.moves.len()) {
        let limit = &inquiry.limit(env.limit);
        let ended = stopped(pass(&mut finder, Env { limit, ..env }, ply))?;
        if env.limit.is_reached() {
            tactics.is_unfinished = true;
            break;
        }
        tactics.undecided.extend(ended.err().map(|stop| (ply, stop)));
    }
    finder.found.retain(|it| !query.missed_only || matches!(it.origin, Origin::Missed(_)));
    finder.found.sort_by_key(|it| it.ply);
    Ok(Tactics { found: finder.found, ..tactics })
}

struct Finder<'a> {
    game: &'a Line,
    query: &'a TacticsQuery,
    found: Vec<Tactic>,
}

impl Finder<'_> {
    /// The combination of the position at this `ply`, whether it was played or missed.
    fn as_played<B: Bits>(&mut self, env: Env<B>, ply: usize) -> Halting<()> {
        let (position, played) = (&self.game.positions[ply], &self.game.moves[ply]);
        let Some(mut appraisal) = self.appraisal(env, position) else { return Ok(()) };
        let sacrifices = &appraisal.sacrifices()?;
        let Some(keys) = appraisal.keys(sacrifices)? else { return Ok(()) };
        let Some(keys) = appraisal.confirmed(sacrifices, keys, DEPTH_FOR_REAL_PLAY)? else {
            return Ok(());
        };
        let own = env.engine.ply(appraisal.root, played);
        let (origin, key, missed_by) = if keys.plies.contains(&own) {
            (Origin::Played, own, None)
        } else {
            (Origin::Missed(played.clone()), keys.plies[0], Some(own))
        };
        if missed_by.is_none() && self.goes_on_with_a_combination(ply) {
            return Ok(());
        }
        if let Some(exercise) = appraisal.exercise(position, key)?.filter(|it| self.is_wanted(it)) {
            let (report, estimate) =
                (appraisal.report(exercise, sacrifices)?, appraisal.estimate(&keys, missed_by)?);
            self.found.push(Tactic { ply, origin, report, estimate });
        }
        Ok(())
    }

    /// Whether only captures have answered the attacker since it played a key.
    fn goes_on_with_a_combination(&self, ply: usize) -> bool {
        let is_forced = |reply: &Move| !reply.captured().is_empty();
        self.found.iter().any(|earlier| {
            matches!(earlier.origin, Origin::Played)
                && (ply - earlier.ply).is_multiple_of(2)
                && self.game.moves[earlier.ply + 1..ply].iter().step_by(2).all(is_forced)
        })
    }

    /// The combinations that each other move at this `ply` would have allowed.
    fn traps<B: Bits>(&mut self, env: Env<B>, ply: usize) -> Halting<()> {
        for mistake in Rivals::of(self.game, ply)?.open {
            let mut line = Line::at(self.game.positions[ply].clone());
            line.push(mistake);
            // A move that forces an exchange is judged when that is over.
            while let [only] = &Rivals::all(line.end())?.open[..]
                && !only.captured().is_empty()
            {
                line.push(only.clone());
            }
            if line.moves.len() % 2 == 1
                && let Some((report, estimate)) = self.trap(env, line.end())?
            {
                self.found.push(Tactic { ply, origin: Origin::Trap(line), report, estimate });
            }
        }
        Ok(())
    }

    /// The tests come in the order of their cost.
    fn trap<B: Bits>(
        &self,
        env: Env<B>,
        position: &Position,
    ) -> Halting<Option<(Report, Estimate)>> {
        let Some(mut appraisal) = self.appraisal(env, position).filter(Appraisal::is_level) else {
            return Ok(None);
        };
        let sacrifices = &appraisal.sacrifices()?;
        let mut exercises = Vec::new();
        for &key in sacrifices {
            let exercise = appraisal.exercise(position, key)?;
            let is_wanted =
                |it: &Exercise| it.moves_to_see() >= LEAST_MOVES_OF_A_TRAP && self.is_wanted(it);
            exercises.extend(exercise.filter(is_wanted).map(|exercise| (key, exercise)));
        }
        if !exercises.is_empty()
            && let Some(keys) = appraisal.keys(sacrifices)?
            && let Some((key, exercise)) = exercises.into_iter().find(|it| keys.plies == [it.0])
            && let report = appraisal.report(exercise, sacrifices)?
            && report.has_one_key()
            && let Some(keys) = appraisal.confirmed(sacrifices, keys, DEPTH_FOR_A_TRAP)?
            && keys.plies == [key]
        {
            return Ok(Some((report, appraisal.estimate(&keys, None)?)));
        }
        Ok(None)
    }

    fn appraisal<'a, B: Bits>(
        &self,
        env: Env<'a, B>,
        position: &Position,
    ) -> Option<Appraisal<'a, B>> {
        let TacticsQuery { moves, gain, wins_only, .. } = self.query;
        let asked = Stipulation {
            within: Some(*moves.end()),
            gain: (!wins_only).then(|| gain.unwrap_or(1)),
            counts_kings: gain.is_none() && position.rules().kings_fly(),
        };
        Appraisal::new(env, env.engine.state(position), asked)
    }

    fn is_wanted(&self, exercise: &Exercise) -> bool {
        let is_old = |it: &Tactic| selection::is_like(&it.report.examined, &exercise.line);
        self.query.moves.contains(&(exercise.line.moves.len().div_ceil(2) as u8))
            && !self.found.iter().any(is_old)
    }
}
