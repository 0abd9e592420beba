//! Whether a position holds a combination: a shot that gains more than any other move, and keeps it.
//! All of this is an estimate.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;

use super::material::{MAN, Material, WIN};
use super::shot::{Lasting, Shot};
use crate::draughts::Stipulation;
use crate::draughts::engine::{Bits, Ply, State};
use crate::draughts::solve::env::Env;
use crate::draughts::solve::goal::Goal;
use crate::draughts::solve::halt::{Halting, Stop, stopped};

/// A combination gains so much more than any other move: a man, less a short king that it lets in.
const MARGIN: i16 = 7;
/// A side that leads by so much needs no combination.
const DECISIVE_LEAD: i16 = 2 * MAN;
/// The quiet plies that are searched behind a shot. The cheap searches weed most shots out.
const DEPTHS_BEHIND_A_SHOT: [u8; 3] = [0, 2, 6];
/// The quiet plies in which the first moves are compared, each of them included.
const DEPTH: u8 = 8;
/// A deeper comparison is given up at so many visits, which take under a second.
const VISITS: usize = 4_000_000;

/// What a search of the material expects of a [`Tactic`](super::Tactic). It displays as a sentence on
/// what is proved and what is not.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// How many quiet plies deep the search went.
    pub plies: u8,
    /// After the key.
    pub key: Outlook,
    /// After the move that was played, if that missed the combination.
    pub played: Option<Outlook>,
}

/// Where a search of the material ends, for the side that has the combination.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// So many men ahead. A king counts 1.3, or 3 if it flies.
    Lead(f64),
    /// The game is won.
    Win,
    /// The game is lost.
    Loss,
}

impl Outlook {
    fn of(value: i16) -> Self {
        match value {
            WIN => Self::Win,
            _ if value == -WIN => Self::Loss,
            _ => Self::Lead(f64::from(value) / f64::from(MAN)),
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the task is proved; that no move does better is estimated, {} plies deep",
            self.plies
        )
    }
}

/// A position in which the side to move has no capture.
pub(super) struct Appraisal<'a, B> {
    pub env: Env<'a, B>,
    pub root: State<B>,
    /// The least that a shot has to achieve. It has a length.
    pub least: Stipulation,
    material: Material<'a, B>,
    /// The attacker's lead, or 0 if it is behind: to win a piece back is no combination.
    floor: i16,
}

/// The first moves of the best shots, the best first.
pub(super) struct Keys<B> {
    pub plies: Vec<Ply<B>>,
    depth: u8,
    value: i16,
}

impl<'a, B: Bits> Appraisal<'a, B> {
    /// `asked` has a length, and a gain unless only a win will do.
    pub fn new(env: Env<'a, B>, root: State<B>, asked: Stipulation) -> Option<Self> {
        let material = Material::new(env);
        let lead = material.count(root);
        let behind = if asked.counts_kings {
            -lead / MAN
        } else {
            root.other.count() as i16 - root.own.count() as i16
        };
        // With flying kings a side may be ahead although it has fewer pieces.
        let arrears = behind.min((MAN - 1 - lead) / MAN).max(0) as u8;
        let least = Stipulation { gain: asked.gain.map(|gain| gain.max(arrears + 1)), ..asked };
        (lead < DECISIVE_LEAD && !env.engine.jumpers(root).any()).then(|| Self {
            env,
            root,
            least,
            material,
            floor: lead.max(0),
        })
    }

    pub fn is_level(&self) -> bool {
        self.root.own.count() == self.root.other.count()
            && self.material.count(self.root).abs() < MARGIN
    }

    pub fn most_moves(&self) -> u8 {
        self.least.within.unwrap_or(Stipulation::MOST_MOVES)
    }

    /// The search for shots that meet the `task`, and that last.
    pub fn shot(&mut self, task: Stipulation) -> Shot<'_, 'a, B> {
        self.shot_lasting(task, DEPTHS_BEHIND_A_SHOT[2])
    }

    fn shot_lasting(&mut self, task: Stipulation, depth: u8) -> Shot<'_, 'a, B> {
        let lasting = Lasting { material: &mut self.material, depth, target: self.floor + MARGIN };
        Shot::new(self.env, Goal::new(self.root, task), lasting)
    }

    /// The sacrifices that begin a shot.
    pub fn sacrifices(&mut self) -> Halting<Vec<Ply<B>>> {
        let (engine, root, most) = (self.env.engine, self.root, self.most_moves());
        let mut keys = engine.legal(root);
        keys.retain(|&key| engine.jumpers(root.after(key)).any());
        for depth in DEPTHS_BEHIND_A_SHOT {
            let mut shot = self.shot_lasting(self.least, depth);
            let mut lasts = |key| Ok(shot.succeeds(root, key, most)?.then_some(key));
            keys = keys
                .into_iter()
                .filter_map(|key| lasts(key).transpose())
                .collect::<Halting<_>>()?;
        }
        Ok(keys)
    }

    /// The best of the `sacrifices`, if no other move comes near.
    pub fn keys(&mut self, sacrifices: &[Ply<B>]) -> Halting<Option<Keys<B>>> {
        self.compare(sacrifices, DEPTH, self.floor + MAN)
    }

    /// The same `keys` as deeper searches see them, up to so many quiet `plies`.
    pub fn confirmed(
        &mut self,
        sacrifices: &[Ply<B>],
        mut keys: Keys<B>,
        plies: u8,
    ) -> Halting<Option<Keys<B>>> {
        for depth in (DEPTH + 2..=plies).step_by(2) {
            self.material.visits_left = VISITS;
            let compared = self.compare(sacrifices, depth, keys.value);
            self.material.visits_left = usize::MAX;
            match stopped(compared)? {
                Ok(Some(deeper)) => keys = deeper,
                Ok(None) => return Ok(None),
                Err(Stop::Work) => break,
                Err(stop) => return Err(stop.into()),
            }
        }
        Ok(Some(keys))
    }

    fn compare(
        &mut self,
        sacrifices: &[Ply<B>],
        depth: u8,
        guess: i16,
    ) -> Halting<Option<Keys<B>>> {
        let (root, material) = (self.root, &mut self.material);
        let value = |&key| Ok((key, material.value(root.after(key), depth - 1, guess)?));
        let mut keys = sacrifices.iter().map(value).collect::<Halting<Vec<_>>>()?;
        keys.sort_by_key(|&(_, value)| Reverse(value));
        let Some(&(_, value)) = keys.first().filter(|best| best.1 >= self.floor + MARGIN) else {
            return Ok(None);
        };
        let near = value - MARGIN + 1;
        for other in self.env.engine.legal(root) {
            if !sacrifices.contains(&other)
                && material.reaches(root.after(other), depth - 1, near)?
            {
                return Ok(None);
            }
        }
        let plies = keys.iter().filter(|key| key.1 >= near).map(|key| key.0).collect_vec();
        Ok(Some(Keys { plies, depth, value }))
    }

    pub fn estimate(&mut self, keys: &Keys<B>, missed_by: Option<Ply<B>>) -> Halting<Estimate> {
        let value = |ply| self.material.value(self.root.after(ply), keys.depth - 1, self.floor);
        let played = missed_by.map(value).transpose()?.map(Outlook::of);
        Ok(Estimate { plies: keys.depth, key: Outlook::of(keys.value), played })
    }
}
