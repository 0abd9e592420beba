//! The tactics that were missed in a game. A count of pieces proves a gain, but says too little: the
//! piece may be won back, or a king may have paid for it. So a search of the material has to agree.

mod material;

use std::cmp::{Ordering, Reverse};
use std::fmt;

use itertools::Itertools;

use self::material::{MAN, Material, WIN};
use super::env::{Env, Share};
use super::goal::Goal;
use super::halt::{Halting, Stop, stopped};
use super::keys::Exact;
use super::tablebase::{Tablebase, Value};
use super::{Finding, Inquiry, Prospect, Report, Rivals, Solution, Stipulation};
use crate::draughts::engine::Bits;
use crate::draughts::{Line, Move, Position};
use crate::error::Result;

const USUAL_MOVES: u8 = 4;
/// The quiet plies after the move in the first search of the material, unless the gain needs more.
const LEAST_DEPTH: u8 = 5;
/// A miss must also show in so many further searches, each two plies deeper.
const DEEPENINGS: u8 = 3;
/// They end early when one move needs more visits than this, which take about a tenth of a second.
const VISITS: usize = 600_000;
/// A gain may let a short king in, and still count.
const SLACK: i16 = 3;

/// What became of a position's chance to meet a stipulation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Chance {
    /// The position had none.
    None,
    /// It had a gain that is not expected to last.
    Fleeting,
    /// The move took it, left it in place, or does as well.
    Kept,
    /// The move let it go.
    Missed(Box<Miss>),
    /// Another compulsory capture was better. The pieces have just been paid for, so it is no exercise.
    InExchange(Box<Miss>),
    /// The move let go a combination that the same side has missed before.
    MissedAgain,
    /// The search has stopped.
    Unknown(Stop),
}

/// A proved win or gain, which as many further moves are proved not to bring after the move played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Miss {
    /// The position as a problem.
    pub report: Report,
    /// Why a gain is expected to last. A win needs none.
    pub estimate: Option<Estimate>,
}

/// The mover's lead in men, by a search that proves nothing. A king counts 1.3, or 3 if it flies.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// How many quiet plies deep the search went.
    pub plies: u8,
    /// After the key. It is infinite if the game is won.
    pub key: f32,
    /// After the move that was played.
    pub played: f32,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [key, played] = [self.key, self.played].map(|men| match men {
            f32::INFINITY => "a win".to_owned(),
            f32::NEG_INFINITY => "a loss".to_owned(),
            _ => format!("{men:+}"),
        });
        let plies = self.plies;
        write!(
            f,
            "the gain is proved, and a search of {plies} quiet plies estimates the lead in men "
        )?;
        write!(f, "at {key} after the key and {played} after the move played")
    }
}

pub(super) fn chances<B: Bits>(env: Env<B>, game: &Line, inquiry: Inquiry) -> Result<Vec<Chance>> {
    let Stipulation { within, gain } = inquiry.stipulation;
    let gain = gain.or(within.is_none().then_some(1));
    let mut chances = Vec::new();
    for (position, played) in game.positions.iter().zip(&game.moves) {
        let limited = Env { limit: &inquiry.limit(env.limit), ..env };
        let found = chance(limited, position, played, gain, within.unwrap_or(USUAL_MOVES));
        let is_old = |miss: &Miss| {
            chances.iter().any(|it| matches!(it, Chance::Missed(old) if old.is_like(miss)))
        };
        chances.push(match stopped(found)? {
            Err(_) if env.limit.is_reached() => break,
            Ok(Chance::Missed(miss)) if is_old(&miss) => Chance::MissedAgain,
            found => found.unwrap_or_else(Chance::Unknown),
        });
    }
    Ok(chances)
}

impl Miss {
    /// Whether one side has the same key in both, or the same last capture.
    fn is_like(&self, other: &Self) -> bool {
        let [one, other] = [self, other].map(|miss| miss.report.line());
        let ends =
            |line: &Line| [&line.moves[0], &line.moves[line.moves.len() - 1]].map(Move::outcome);
        one.start().turn() == other.start().turn()
            && ends(&one).iter().zip(ends(&other)).any(|(a, b)| *a == b)
    }
}

fn chance<B: Bits>(
    env: Env<B>,
    position: &Position,
    played: &Move,
    gain: Option<u8>,
    most: u8,
) -> Halting<Chance> {
    let root = env.engine.state(position);
    let mut exact = Exact::new(env, Goal::new(root, gain), root.turn, Share::DepthLimited, None);
    let Some(fewest) = exact.search.fewest(root, most)? else { return Ok(Chance::None) };
    if exact.after(position, played, most + 1)?.is_some() {
        return Ok(Chance::Kept);
    }
    let mut rivals = Rivals::all(position)?;
    exact.deepen(position, &mut rivals, most)?;
    let mut judge = Judge { env, material: Material::new(env), position };
    let needed = judge.material.count(root) + MAN * i16::from(gain.unwrap_or(0)) - SLACK;
    let (mut keys, mut estimate) = (rivals.winning.iter().map(|key| (key, 0)).collect_vec(), None);
    let first = LEAST_DEPTH.max((2 * fewest).saturating_sub(3));
    for depth in (first..=first + 2 * DEEPENINGS).step_by(2) {
        let visits = if depth > first { VISITS } else { usize::MAX };
        let moves = keys.iter().map(|key| key.0).chain([played]);
        let values = match stopped(
            moves.map(|it| judge.value(it, depth, visits)).collect::<Halting<Vec<_>>>(),
        )? {
            Err(Stop::Work) => break,
            values => values?,
        };
        let as_played = values[keys.len()];
        keys.iter_mut()
            .zip(values)
            .for_each(|(key, value)| key.1 = if gain.is_some() { value } else { WIN });
        keys.retain(|key| key.1 >= needed);
        let Some(best) = keys.iter().map(|key| key.1).max() else { return Ok(Chance::Fleeting) };
        keys.retain(|key| key.1 >= as_played + MAN - SLACK);
        if keys.is_empty() {
            return Ok(Chance::Kept);
        }
        estimate = gain.map(|_| Estimate {
            plies: depth + 1,
            key: in_men(best),
            played: in_men(as_played),
        });
    }
    let too_few =
        |key: &Move| rivals.winning.iter().position(|it| it == key).map(|at| rivals.too_few[at]);
    keys.sort_by_key(|&(key, value)| (Reverse(value), too_few(key)));
    let mut lasting = Vec::new();
    for (key, _) in keys {
        let line = best_line(env, &mut exact, position, key, too_few(key).unwrap_or(0) + 1)?;
        if judge.tables_allow(&line, played)? {
            lasting.push(line);
        }
    }
    let Some(line) = lasting.first() else { return Ok(Chance::Kept) };
    let solution = Solution {
        other_keys: Some(rivals.without(&line.moves[0])),
        may_end_early: exact.has_ended_early(),
        ..Solution::new(line.clone(), gain.is_none())
    };
    let finding = if gain.is_some() { Finding::Gain(solution) } else { Finding::Win(solution) };
    let mut report = Report::new(position, Stipulation { within: Some(most), gain }, finding)?;
    for choice in report.choices.iter_mut().filter(|choice| choice.prospect == Prospect::Key) {
        if lasting.iter().all(|line| line.moves[0] != choice.played) {
            choice.prospect = Prospect::Fleeting;
        }
    }
    let is_in_exchange = gain.is_some() && report.starts_with_capture();
    let miss = Box::new(Miss { report, estimate });
    Ok(if is_in_exchange { Chance::InExchange(miss) } else { Chance::Missed(miss) })
}

/// The longest defence against a `key` that needs so many `moves`. Of the later moves that make the
/// gain as quickly, each is the one that keeps the most.
fn best_line<B: Bits>(
    env: Env<B>,
    exact: &mut Exact<B>,
    position: &Position,
    key: &Move,
    moves: u8,
) -> Halting<Line> {
    let (mut line, mut next) = (Line::at(position.clone()), key.clone());
    for left in (1..=moves).rev() {
        let rest = exact.after(line.end(), &next, left)?.unwrap_or_default();
        line.push(next);
        let Some(&defence) = rest.first() else { break };
        line.push(env.engine.replayed(line.end(), &[defence])?.moves.remove(0));
        let mut rivals = Rivals::all(line.end())?;
        exact.deepen(line.end(), &mut rivals, left - 1)?;
        let mut judge = Judge { env, material: Material::new(env), position: line.end() };
        let values: Vec<_> = rivals
            .winning
            .iter()
            .map(|it| judge.value(it, LEAST_DEPTH, usize::MAX))
            .try_collect()?;
        let quickest =
            values.iter().zip(&rivals.too_few).map(|(value, too_few)| (too_few, Reverse(value)));
        next = rivals.winning.swap_remove(quickest.position_min().unwrap_or(0));
    }
    Ok(line)
}

/// Compares the moves of one position.
struct Judge<'a, B> {
    env: Env<'a, B>,
    material: Material<'a, B>,
    position: &'a Position,
}

impl<B: Bits> Judge<'_, B> {
    fn value(&mut self, played: &Move, depth: u8, visits: usize) -> Halting<i16> {
        self.material.visits_left = visits;
        Ok(-self.material.value(self.env.engine.state(&self.position.after(played)), depth)?)
    }

    /// Whether the key of this `line` has a better result than the move `played`, as far as small
    /// endgame tables can tell. Where they hold only the line's end, that must not be lost.
    fn tables_allow(&self, line: &Line, played: &Move) -> Halting<bool> {
        let result = |after_a_move: &Position| -> Halting<_> {
            let (state, mut tables) =
                (self.env.engine.state(after_a_move), Tablebase::new(self.env));
            if after_a_move.is_over() {
                return Ok(Some(Ordering::Greater));
            }
            tables
                .plan(state)?
                .filter(|plan| plan.is_cheap)
                .map(|plan| tables.complete(plan))
                .transpose()?;
            Ok(tables.value(state).map(|value| Value::DRAW.cmp(&value)))
        };
        if let Some(as_played) = result(&self.position.after(played))?
            && let Some(by_key) = result(&line.positions[1])?
        {
            return Ok(by_key > as_played);
        }
        Ok(result(line.end())?.is_none_or(Ordering::is_ge))
    }
}

fn in_men(value: i16) -> f32 {
    f32::from(value) / if value.abs() == WIN { 0.0 } else { f32::from(MAN) }
}
