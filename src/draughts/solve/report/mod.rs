//! The one report on a problem. Every search adds to one table of the moves at the key, and the
//! verdict follows from that table, so no two views of a problem can disagree.

mod alternatives;
mod author;
mod cooks;
mod problem;
mod verdict;
mod words;

use std::time::Duration;

use itertools::Itertools;

pub use self::alternatives::{Alternative, Course};
pub use self::author::{Author, Judgement, Ruling};
pub(in crate::draughts) use self::cooks::Cooks;
pub use self::problem::{Flaw, Problem};
pub use self::verdict::Soundness;
use super::env::Env;
use super::goal::Goal;
use super::{Drill, Finding, Rivals, Solution, Stipulation, Stop};
use crate::Limit;
use crate::draughts::engine::Bits;
use crate::draughts::{Line, Move, Position};
use crate::error::Result;

/// What to find out about a problem. Start from the default and set what you need.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Inquiry {
    /// What it leaves unset is taken from the problem's own task.
    pub stipulation: Stipulation,
    /// Whether to look for second solutions.
    pub cooks: bool,
    /// For each position, and anew for its cooks. A wait for another thread is free.
    pub time_limit: Option<Duration>,
}

impl Inquiry {
    pub(super) fn limit(self, outer: &Limit) -> Limit {
        outer.clone().or_after(self.time_limit.unwrap_or(Duration::MAX))
    }
}

/// All that is proved of a problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The diagram.
    pub position: Position,
    /// What has been asked of it.
    pub stipulation: Stipulation,
    /// The answer to that.
    pub finding: Finding,
    /// The claim and the solution that came with it.
    pub author: Option<Author>,
    /// The line that is searched for second solutions: the author's if that holds, and else ours.
    pub examined: Line,
    /// Every legal move in the place of that line's key.
    pub choices: Vec<Choice>,
    /// The second ways later in an author's line, each with the ply that it replaces.
    pub duals: Vec<(usize, Move)>,
    /// What the other keys and later winning moves come to, if cooks were looked for.
    pub alternatives: Vec<Alternative>,
    /// The later move at which the search for duals has stopped, with its ply.
    open_dual: Option<(usize, Move)>,
    /// What a pupil can play, once it is made a [`worksheet`](super::Solver::worksheet).
    pub(crate) drill: Option<Drill>,
    /// Whether second solutions were looked for.
    is_examined: bool,
    /// What has cut that search short.
    examination_stop: Option<Stop>,
    was_interrupted: bool,
}

/// A move that could be played for a problem's key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub played: Move,
    /// Whether it achieves the result.
    pub prospect: Prospect,
    /// So many moves, itself included, are proved not to be enough.
    pub too_few: u8,
}

/// Whether a move achieves what is asked for: the win, the gain or the draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prospect {
    /// It is proved to.
    Key,
    /// It gains the pieces, but a search of the material expects that not to last.
    Fleeting,
    /// It is proved not to, in any number of moves.
    Fails,
    /// Neither is proved.
    Open,
}

impl Report {
    /// With the facts that the `finding` holds.
    pub(super) fn new(
        position: &Position,
        stipulation: Stipulation,
        finding: Finding,
    ) -> Result<Self> {
        let mut report = Self {
            position: position.clone(),
            stipulation,
            finding,
            author: None,
            examined: Line::at(position.clone()),
            choices: Vec::new(),
            duals: Vec::new(),
            alternatives: Vec::new(),
            open_dual: None,
            drill: None,
            is_examined: false,
            examination_stop: None,
            was_interrupted: false,
        };
        report.examine(report.line()).map(|()| report)
    }

    pub(super) fn of<B: Bits>(env: Env<B>, problem: &Problem, inquiry: Inquiry) -> Result<Self> {
        let (position, mut asked) = (problem.solution.start(), inquiry.stipulation);
        if asked.gain.is_none() {
            asked = Stipulation { within: asked.within, ..problem.task };
        }
        asked.within =
            asked.within.or(problem.task.within.filter(|_| asked.has_aim_of(problem.task)));
        let mut limit = inquiry.limit(env.limit);
        let mut finding = env.solver.solve(position, asked, &limit)?;
        if inquiry.cooks {
            limit = inquiry.limit(env.limit);
        }
        let was_interrupted = || env.limit.is_interrupted();
        let (outer, env) = (env, Env { limit: &limit, ..env });
        let author = Author::judge(env, problem, asked, &finding)?;
        let proof = author.as_ref().and_then(|author| author.proof.clone());
        if let (&Finding::Unknown { stop, .. }, Some(line)) = (&finding, proof) {
            // The author has shown the way, though not the fewest moves.
            let stop = asked.within.and(Some(stop));
            let solution = Solution { stop, ..Solution::new(line, false) };
            finding =
                if asked.gain.is_some() { Finding::Gain(solution) } else { Finding::Win(solution) };
        }
        let mut report = Self::new(position, asked, finding)?;
        author.map(|author| report.hear(author)).transpose()?;
        if inquiry.cooks {
            report.look_for_cooks(env)?;
            report.follow_alternatives(Env { limit: &inquiry.limit(outer.limit), ..env })?;
        }
        Ok(Self { was_interrupted: was_interrupted(), ..report })
    }

    pub(super) fn with_drill(self, drill: Option<Drill>) -> Self {
        Self { drill, ..self }
    }

    /// Starts the table afresh, for the key of this `line`.
    fn examine(&mut self, line: Line) -> Result<()> {
        let (ours, ply) = (self.line(), self.key_ply());
        let legal = line.positions.get(ply).map(|it| it.legal_moves(&Limit::none())).transpose()?;
        let open = |played| Choice { played, prospect: Prospect::Open, too_few: 0 };
        self.choices = legal.into_iter().flatten().map(open).collect();
        match self.finding.clone() {
            Finding::Draw { moves, undecided } => {
                let (too_few, open) = (vec![0; moves.len()], undecided);
                self.learn_of(&Rivals { winning: moves, too_few, open, searched: 0 });
            }
            Finding::Win(solution) | Finding::Gain(solution) | Finding::Loss(solution) => {
                if let Some(key) =
                    ours.moves.get(ply).filter(|_| ours.plies_shared_with(&line) >= ply)
                {
                    self.learn(key, Prospect::Key);
                }
                solution.other_keys.inspect(|rivals| self.learn_of(rivals));
            }
            Finding::NotWithin(too_few) | Finding::Unknown { too_few, .. } => {
                self.choices.iter_mut().for_each(|choice| choice.too_few = too_few);
            }
        }
        self.examined = line;
        Ok(())
    }

    pub(super) fn learn(&mut self, played: &Move, prospect: Prospect) {
        let same = self.choices.iter_mut().filter(|it| it.played.outcome() == played.outcome());
        same.filter(|it| it.prospect == Prospect::Open).for_each(|it| it.prospect = prospect);
    }

    /// An open move that the `rivals` do not list has been refuted, so their key must be known by now.
    fn learn_of(&mut self, rivals: &Rivals) {
        for choice in self.choices.iter_mut().filter(|choice| choice.prospect == Prospect::Open) {
            let place = |moves: &[Move]| {
                moves.iter().position(|it| it.outcome() == choice.played.outcome())
            };
            let (prospect, too_few) = match (place(&rivals.winning), place(&rivals.open)) {
                (Some(index), _) => (Prospect::Key, rivals.too_few[index]),
                (None, Some(_)) => (Prospect::Open, rivals.searched),
                (None, None) => (Prospect::Fails, 0),
            };
            (choice.prospect, choice.too_few) = (prospect, choice.too_few.max(too_few));
        }
    }

    fn hear(&mut self, author: Author) -> Result<()> {
        let (ours, line) = (self.line(), &author.line);
        if let (Some(Judgement::Holds), Some(_)) = (author.judgement, author.key()) {
            self.examine(line.clone())?;
            // Where the author's move is not ours, both win.
            let ply = line.plies_shared_with(&ours);
            let is_later =
                ply > self.key_ply() && ply % 2 == self.key_ply() && ply < line.moves.len();
            let dual =
                ours.moves.get(ply).filter(|it| is_later && !line.only_lands_elsewhere(ply, it));
            self.duals.extend(dual.map(|dual| (ply, dual.clone())));
        }
        let is_at_our_key = author.key_ply() == self.key_ply()
            && line.plies_shared_with(&self.examined) >= self.key_ply();
        author.key().filter(|_| is_at_our_key).inspect(|key| self.learn(key, author.key));
        self.author = Some(author.beside(&ours));
        Ok(())
    }

    fn look_for_cooks<B: Bits>(&mut self, env: Env<B>) -> Result<()> {
        self.is_examined = true;
        let ply = self.key_ply();
        if matches!(self.finding, Finding::Unknown { .. }) && self.stipulation.gain.is_none() {
            self.learn_of(&Cooks::unrefuted(env, &self.position)?);
        }
        if self.finding.solution().is_none() || self.examined.moves.is_empty() {
            return Ok(());
        }
        let line = &self.examined.after_plies(ply);
        let cooks = match self.most_moves() {
            None => Cooks::at_any_length(env, line, true)?,
            Some(_) if !self.follows_author() => return Ok(()),
            Some(most) => {
                let goal = Goal::new(env.engine.state(line.start()), self.stipulation);
                Cooks::within(env, line, goal, most)?
            }
        };
        self.learn_of(&cooks.keys);
        self.examination_stop = cooks.stop;
        self.open_dual = cooks.open_dual.map(|(later, rival)| (ply + later, rival));
        // A diagram alone has no line that could have a dual.
        if self.follows_author() {
            self.duals.extend(cooks.duals.into_iter().map(|(later, dual)| (ply + later, dual)));
            self.duals.sort_by_cached_key(|(ply, dual)| (*ply, dual.outcome()));
            self.duals.dedup_by_key(|(ply, dual)| (*ply, dual.outcome()));
        }
        Ok(())
    }

    /// Finds a line for each cook and dual, and keeps as duals only those that do more than lose time.
    fn follow_alternatives<B: Bits>(&mut self, env: Env<B>) -> Result<()> {
        if self.finding.solution().is_none() {
            return Ok(());
        }
        let task = Stipulation { within: self.most_moves(), ..self.stipulation };
        let keys = self.other_keys().map(|key| (self.key_ply(), key.clone())).collect_vec();
        let rivals = keys.into_iter().chain(std::mem::take(&mut self.duals));
        for (ply, moves) in &rivals.chunk_by(|&(ply, _)| ply) {
            let moves = moves.map(|(_, played)| played);
            self.alternatives.extend(Alternative::all(env, &self.examined, task, ply, moves)?);
        }
        let key_ply = self.key_ply();
        for it in self.alternatives.iter().filter(|it| it.ply > key_ply) {
            if it.is_new(&self.examined) {
                self.duals.push((it.ply, it.played.clone()));
            } else if matches!(it.course, Course::Unknown(Stop::Limit)) && self.open_dual.is_none()
            {
                self.open_dual = Some((it.ply, it.played.clone()));
                self.examination_stop = Some(Stop::Limit);
            }
        }
        Ok(())
    }

    /// The line of the finding, or else just the position.
    pub fn line(&self) -> Line {
        let alone = || Line::at(self.position.clone());
        self.finding.solution().map_or_else(alone, |solution| solution.line.clone())
    }

    /// The key is the winner's first move, so it is the second ply if the side to move loses.
    pub(super) fn key_ply(&self) -> usize {
        usize::from(matches!(self.finding, Finding::Loss(_)))
    }

    /// The fewest moves that meet a stipulation with a length or a gain.
    pub fn length(&self) -> Option<u8> {
        let solution = self.finding.solution().filter(|it| it.other_keys.is_some())?;
        Some(solution.line.moves.len().div_ceil(2) as u8)
    }

    /// How many moves a key may take.
    fn most_moves(&self) -> Option<u8> {
        self.stipulation.within.or(self.length())
    }

    /// The choices with this prospect.
    pub fn moves(&self, prospect: Prospect) -> impl Iterator<Item = &Move> {
        self.choices.iter().filter(move |it| it.prospect == prospect).map(|it| &it.played)
    }

    /// How many moves deep the open choices have been searched, if there are any.
    pub fn searched(&self) -> Option<u8> {
        self.choices.iter().filter(|it| it.prospect == Prospect::Open).map(|it| it.too_few).min()
    }

    /// The choices that may yet meet a stipulation's length, or hold a draw.
    pub fn undecided(&self) -> impl Iterator<Item = &Move> {
        let is_undecided = match self.finding {
            Finding::Draw { .. } => true,
            Finding::Win(_) | Finding::Gain(_) => self.searched() < self.most_moves(),
            _ => false,
        };
        self.moves(Prospect::Open).filter(move |_| is_undecided)
    }

    /// What has left a part of the stipulation's question open.
    pub fn stop(&self) -> Option<Stop> {
        match self.finding {
            Finding::Unknown { stop, .. } => Some(stop),
            _ => self.finding.solution()?.stop,
        }
    }

    /// Whether the first move has to capture.
    pub fn starts_with_capture(&self) -> bool {
        !self.position.capturers().is_empty()
    }
}
