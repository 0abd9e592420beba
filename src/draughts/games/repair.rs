//! The smallest corrections after which the rest of a game is legal.
//!
//! The mistake may lie long before the move that shows it, so each is tried at every earlier ply.

use std::collections::HashSet;
use std::fmt;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::game::Game;
use super::written::{Turn, Written};
use crate::Limit;
use crate::draughts::engine::{Bits, Counting, Engine, Ply, State, too_large, with_engine};
use crate::draughts::{Position, Stop};
use crate::error::{Error, Result};

/// The numbers of plies that may be left out, by the size of the correction. The first size also
/// has one wrong move, and two swapped.
const GAPS: [&[usize]; 3] = [&[1], &[2], &[3, 4]];
const MOST_REPAIRS: usize = 100;
/// Two moves that are swapped are at most this many plies apart.
const WIDEST_SWAP: usize = 100;
const MOST_DEAD_ENDS: usize = 1 << 20;

/// A correction after which the rest of a game is legal. It displays as `move 4 (Black): 10-14 in
/// place of 14-10`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Repair {
    /// At this turn, the first move should be the second.
    Wrong(Turn, String, String),
    /// These two moves should change places.
    Swapped([(Turn, String); 2]),
    /// Before this move, these are left out.
    LeftOut(Turn, String, Vec<String>),
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(turn, old, new) => write!(f, "{turn}: {new} in place of {old}"),
            Self::Swapped([(turn, first), (later, second)]) => {
                write!(f, "{turn}: swap {first} with {second} of {later}")
            }
            Self::LeftOut(turn, next, moves) => {
                write!(f, "{turn}: insert {} before {next}", moves.join(" "))
            }
        }
    }
}

/// The smallest corrections of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repairs {
    /// Those nearest to the illegal move come first.
    pub found: Vec<Repair>,
    /// Why there may be more: the limit is reached, or [`Stop::Work`] at 100 repairs.
    pub stop: Option<Stop>,
}

impl Game {
    /// The corrections for the illegal move of the main line, if it has one.
    ///
    /// # Errors
    /// [`Error::Usage`] on a board above 12×12.
    pub fn repairs(&self, limit: &Limit) -> Result<Repairs, Error> {
        let moves = self.moves().take(self.repairable.end).skip(self.repairable.start);
        let written = &moves.filter(|_| self.main_illegal().is_some()).cloned().collect_vec();
        let (positions, mut found) = (&self.main.positions[self.repairable.start..], Vec::new());
        let searched = with_engine!(self.start.rules(), |engine| {
            let wishes = written.iter().map(|it| wish(engine, it)).collect();
            let (dead_ends, found) = (HashSet::default(), &mut found);
            Search { engine, written, positions, wishes, dead_ends, limit, found }.run()
        });
        let stop = match searched.unwrap_or_else(|| Err(too_large("games are repaired"))) {
            Err(Error::OutOfTime) => Some(Stop::Limit),
            searched => searched.map(|()| (found.len() > MOST_REPAIRS).then_some(Stop::Work))?,
        };
        found.truncate(MOST_REPAIRS);
        Ok(Repairs { found, stop })
    }
}

/// The squares that may be the start, and the end, of a written move.
fn wish<B: Bits>(engine: &Engine<B>, written: &Written) -> [B; 2] {
    written.forms.iter().flatten().fold([B::NONE; 2], |[starts, _], form| {
        [starts | engine.bit(form.squares[0]), engine.bit(form.squares[form.squares.len() - 1])]
    })
}

struct Search<'a, B> {
    engine: &'a Engine<B>,
    written: &'a [Written],
    /// Before each of the moves, up to the illegal one.
    positions: &'a [Position],
    wishes: Vec<[B; 2]>,
    /// States from which the moves from some index on cannot be played.
    dead_ends: HashSet<(State<B>, usize), FxBuildHasher>,
    limit: &'a Limit,
    found: &'a mut Vec<Repair>,
}

impl<B: Bits> Search<'_, B> {
    fn run(&mut self) -> Result<()> {
        let places = (0..self.positions.len().min(self.written.len())).rev();
        for (size, gaps) in GAPS.into_iter().enumerate() {
            for at in places.clone() {
                let state = self.engine.state(&self.positions[at]);
                if size == 0 {
                    self.insert(at, state, &mut Vec::new(), 1, at + 1)?;
                    self.swap(at, state)?;
                }
                for &gap in gaps {
                    self.insert(at, state, &mut Vec::new(), gap, at)?;
                }
            }
            if !self.found.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Tries every way to make `plies` `length` long, and to go on with the move at `next`.
    fn insert(
        &mut self,
        at: usize,
        state: State<B>,
        plies: &mut Vec<Ply<B>>,
        length: usize,
        next: usize,
    ) -> Result<()> {
        if self.found.len() > MOST_REPAIRS {
            return Ok(());
        }
        if plies.len() == length {
            return if self.is_playable(state, next, next) {
                self.inserted(at, plies, next)
            } else {
                Ok(())
            };
        }
        self.limit.check()?;
        for ply in self.engine.legal(state) {
            plies.push(ply);
            self.insert(at, state.after(ply), plies, length, next)?;
            plies.pop();
        }
        Ok(())
    }

    fn inserted(&mut self, at: usize, plies: &[Ply<B>], next: usize) -> Result<()> {
        let line = self.engine.replayed(&self.positions[at], plies)?;
        if !self.is_legal(line.end(), &self.written[next..])? {
            return Ok(());
        }
        let (Written { turn, .. }, mut moves) = (&self.written[at], line.written());
        self.found.push(if next == at {
            Repair::LeftOut(*turn, self.written[at].text.clone(), moves)
        } else {
            Repair::Wrong(*turn, self.written[at].text.clone(), moves.remove(0))
        });
        Ok(())
    }

    fn swap(&mut self, at: usize, state: State<B>) -> Result<()> {
        for other in at + 1..self.written.len().min(at + WIDEST_SWAP) {
            if self.found.len() > MOST_REPAIRS {
                break;
            }
            self.limit.check()?;
            self.wishes.swap(at, other);
            let is_playable = self.is_playable(state, at, other + 1);
            self.wishes.swap(at, other);
            if is_playable {
                let mut rest = self.written[at..].to_vec();
                rest.swap(0, other - at);
                if self.is_legal(&self.positions[at], &rest)? {
                    let both = [at, other].map(|index| &self.written[index]);
                    self.found.push(Repair::Swapped(both.map(|it| (it.turn, it.text.clone()))));
                }
            }
        }
        Ok(())
    }

    /// Whether moves with the wished ends can be played from `first` to the last. The wishes are
    /// as they are written from `unchanged` on.
    fn is_playable(&mut self, state: State<B>, first: usize, unchanged: usize) -> bool {
        let (mut open, mut seen, mut plies) = (vec![(state, first)], Vec::new(), Vec::new());
        while let Some((state, index)) = open.pop() {
            let Some(&[from, to]) = self.wishes.get(index) else {
                // What was passed on the way is no dead end after all.
                for passed in &seen {
                    self.dead_ends.remove(passed);
                }
                return true;
            };
            if !state.own.meets(from) {
                continue;
            }
            if index >= unchanged {
                if !self.dead_ends.insert((state, index)) {
                    continue;
                }
                seen.push((state, index));
            }
            self.engine.generate(state, Counting::Outcomes, &mut plies);
            let fitting = plies.drain(..).filter(|ply| ply.from.meets(from) && ply.to == to);
            open.extend(fitting.map(|ply| (state.after(ply), index + 1)));
        }
        if self.dead_ends.len() > MOST_DEAD_ENDS {
            self.dead_ends.clear();
        }
        false
    }

    /// The engine sees only a move's ends, so the rules have the last word.
    fn is_legal(&self, start: &Position, moves: &[Written]) -> Result<bool> {
        let mut positions = vec![start.clone()];
        for written in moves {
            self.limit.check()?;
            let mut next = Vec::new();
            for position in &positions {
                let legal = written.readings(position, self.limit)?.unwrap_or_default();
                next.extend(legal.iter().map(|it| position.after(it)));
            }
            positions = next.into_iter().unique().collect();
        }
        Ok(!positions.is_empty())
    }
}
