//! Holding an author's solution against what can be proved.

use super::{Flaw, Problem, Prospect};
use crate::draughts::engine::{Bits, Ply, State};
use crate::draughts::solve::env::{Effort, Env, Share};
use crate::draughts::solve::goal::Goal;
use crate::draughts::solve::halt::{Halting, Stop, stopped};
use crate::draughts::solve::keys::Exact;
use crate::draughts::solve::open_ended::Prover;
use crate::draughts::solve::tablebase::Tablebase;
use crate::draughts::{Finding, GameResult, Line, Move, Rivals, Stipulation};
use crate::error::Result;

/// The work for one move of the author's: about a second.
const VISITS_PER_MOVE: usize = 2_000_000;

/// What an author has claimed, and what has become of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Author {
    /// The solution, as far as it is legal and can be read: its main line, or else the variation
    /// that does not hold.
    pub line: Line,
    /// The result. With a gain in the `task`, it only names the side.
    pub claim: GameResult,
    /// The result is written with White's score first, although Black opens a game.
    pub is_reversed: bool,
    /// As in the [`Problem`].
    pub task: Stipulation,
    /// As in the [`Problem`].
    pub flaw: Option<Flaw>,
    /// There is none if a gain is asked about that the author has not claimed.
    pub judgement: Option<Judgement>,
    /// The ply of the move that fails or is unproved, or else of the first that leaves the report's line.
    pub ply_at_issue: Option<usize>,
    /// What is proved of the key by itself.
    pub(super) key: Prospect,
    /// A checked game that starts with that key, if it wins for the side to move.
    pub(super) proof: Option<Line>,
    /// The replies to an unproved move that are still to be met.
    pub(super) open_defences: Vec<Move>,
}

/// Whether a solution bears its claim out. Plies count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judgement {
    /// The result is right, and each move of the side that has to achieve it is proved.
    Holds,
    /// This other result is proved.
    WrongResult(GameResult),
    /// The task cannot be met in as few moves as the author claims.
    TooShort,
    /// The move at this ply is proved to throw the result away.
    Refuted(usize),
    /// The move at this ply is too slow for a length that the author has not claimed. It may still win.
    NotWithin(usize),
    /// The move at this ply is neither proved nor refuted.
    Unproved(usize, Stop),
    /// The result is neither proved nor refuted.
    Undecided,
}

impl Judgement {
    /// Whether the author is proved wrong.
    pub(super) fn is_refutation(self) -> bool {
        matches!(self, Self::WrongResult(_) | Self::TooShort | Self::Refuted(_))
    }
}

/// What has become of an author's claim, with the gravest of its faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// A move of the solution is illegal.
    Illegal,
    /// The result or a move is proved wrong.
    Refuted,
    /// A part of the solution cannot be read.
    Unreadable,
    /// The result and each move are proved.
    Proved,
    /// None of these.
    Unproved,
}

impl Author {
    /// What its [`flaw`](Self::flaw) and its [`judgement`](Self::judgement) come to.
    pub fn ruling(&self) -> Ruling {
        match (&self.flaw, self.judgement) {
            (Some(Flaw::Illegal(_)), _) => Ruling::Illegal,
            (_, Some(judgement)) if judgement.is_refutation() => Ruling::Refuted,
            (Some(Flaw::Unreadable(_)), _) => Ruling::Unreadable,
            (_, Some(Judgement::Holds)) => Ruling::Proved,
            _ => Ruling::Unproved,
        }
    }

    /// The same with its [`ply_at_issue`](Self::ply_at_issue), where the report's line is `ours`.
    pub(super) fn beside(self, ours: &Line) -> Self {
        let ply = self.judgement.and_then(|judgement| match judgement {
            Judgement::Holds if self.flaw.is_none() => Some(self.line.plies_shared_with(ours)),
            Judgement::WrongResult(_) | Judgement::TooShort => Some(self.key_ply()),
            Judgement::Refuted(ply) | Judgement::Unproved(ply, _) | Judgement::NotWithin(ply) => {
                Some(ply)
            }
            Judgement::Holds | Judgement::Undecided => None,
        });
        Self { ply_at_issue: ply.filter(|&ply| ply < self.line.moves.len()), ..self }
    }

    /// The first ply of the side that has to achieve the result.
    pub(super) fn key_ply(&self) -> usize {
        usize::from(self.claim == GameResult::Win(!self.line.start().turn()))
    }

    /// The move at that ply.
    pub(super) fn key(&self) -> Option<&Move> {
        self.line.moves.get(self.key_ply())
    }

    /// `finding` is what has been proved for the stipulation that is `asked`.
    pub(super) fn judge<B: Bits>(
        env: Env<B>,
        problem: &Problem,
        asked: Stipulation,
        finding: &Finding,
    ) -> Result<Option<Self>> {
        let Some(claim) = problem.claim() else { return Ok(None) };
        let as_written = Self::claiming(env, claim, problem, asked, finding)?;
        let Some(reversed) = problem.reversed_claim() else { return Ok(Some(as_written)) };
        let is_proved = as_written.judgement == Some(Judgement::WrongResult(reversed));
        if is_proved || as_written.judgement == Some(Judgement::Undecided) {
            let author = Self::claiming(env, reversed, problem, asked, finding)?;
            if is_proved || author.proof.is_some() {
                return Ok(Some(Self { is_reversed: true, ..author }));
            }
        }
        Ok(Some(as_written))
    }

    /// Judges the main line, and then each variation until one is refuted.
    fn claiming<B: Bits>(
        env: Env<B>,
        claim: GameResult,
        problem: &Problem,
        asked: Stipulation,
        finding: &Finding,
    ) -> Result<Self> {
        let side = match claim {
            GameResult::Win(winner) => winner,
            GameResult::Draw => problem.solution.start().turn(),
        };
        let mut lines = problem.lines(side).into_iter().map(|line| Self {
            line,
            claim,
            is_reversed: false,
            task: problem.task,
            flaw: problem.flaw.clone(),
            judgement: None,
            ply_at_issue: None,
            key: Prospect::Open,
            proof: None,
            open_defences: Vec::new(),
        });
        let mut author = lines.next().expect("there is a main line");
        if !asked.has_aim_of(author.task) {
            return Ok(author);
        }
        author.judgement = author.on_the_result(finding);
        if author.judgement.is_some() {
            return Ok(author);
        }
        author.judgement = Some(author.on_the_moves(env, asked, finding, 0)?);
        let main = author.line.clone();
        for mut variation in lines {
            if author.judgement.is_some_and(Judgement::is_refutation) {
                break;
            }
            let shared = variation.line.plies_shared_with(&main);
            let judgement = variation.on_the_moves(env, asked, finding, shared)?;
            let is_first_doubt =
                author.judgement == Some(Judgement::Holds) && judgement != Judgement::Holds;
            if is_first_doubt || judgement.is_refutation() {
                // The key is the main line's, unless the defender moves first.
                author.key = if shared > 0 { author.key } else { variation.key };
                (author.line, author.judgement) = (variation.line, Some(judgement));
                author.open_defences = variation.open_defences;
            }
        }
        Ok(author)
    }

    /// The judgement, if the `finding` leaves the moves nothing to add.
    fn on_the_result(&self, finding: &Finding) -> Option<Judgement> {
        let mover = self.line.start().turn();
        let is_too_short = |too_few: usize| self.task.within.is_some_and(|it| too_few >= it.into());
        let result = match finding {
            Finding::Win(it) | Finding::Gain(it) if is_too_short(it.line.moves.len() / 2) => {
                return Some(Judgement::TooShort);
            }
            Finding::Win(_) | Finding::Gain(_) => GameResult::Win(mover),
            Finding::Loss(_) => GameResult::Win(!mover),
            Finding::Draw { .. } => GameResult::Draw,
            &Finding::NotWithin(most) if is_too_short(most.into()) => {
                return Some(Judgement::TooShort);
            }
            // The mover's win is the only result that a move of the author's can prove by itself.
            Finding::Unknown { .. }
                if self.claim == GameResult::Win(mover) && self.key().is_some() =>
            {
                return None;
            }
            Finding::NotWithin(_) | Finding::Unknown { .. } => return Some(Judgement::Undecided),
        };
        (result != self.claim).then_some(Judgement::WrongResult(result))
    }

    /// So many of the first plies are `judged` already.
    fn on_the_moves<B: Bits>(
        &mut self,
        env: Env<B>,
        asked: Stipulation,
        finding: &Finding,
        judged: usize,
    ) -> Result<Judgement> {
        let (line, key_ply) = (&self.line, self.key_ply());
        let state = |ply: usize| env.engine.state(&line.positions[ply]);
        let goal = Goal::new(state(0), asked);
        let lengths =
            [asked.within, self.task.within, asked.gain.and(Some(Stipulation::MOST_MOVES))];
        let within = lengths.into_iter().flatten().min();
        let shared = finding.solution().map_or(0, |proved| line.plies_shared_with(&proved.line));
        let is_due = |&ply: &usize| {
            ply < 2 || goal.defences(env.engine, state(ply - 1), &mut Vec::new()) > 0
        };
        let plies = (key_ply..line.moves.len()).step_by(2).take_while(is_due);
        let open = plies.filter(|&ply| ply >= shared.max(judged)).collect();
        let mut trial = Trial { env, line, open, failed: None, proof: None, defences: Vec::new() };
        let ended = Tablebase::escalate(env, goal, state(0), |tables, effort| match within {
            Some(most) => trial.within(goal, most, tables, effort),
            None => trial.at_any_length(self.claim, tables, effort),
        });
        let Trial { open, failed, proof, defences, .. } = trial;
        self.open_defences = defences;
        self.key = match failed {
            Some(ply) if ply == key_ply && within.is_none() => Prospect::Fails,
            _ if failed == Some(key_ply) || open.contains(&key_ply) => Prospect::Open,
            _ => Prospect::Key,
        };
        self.proof = proof.map(|plies| env.engine.replayed(line.start(), &plies)).transpose()?;
        Ok(match (failed, stopped(ended)?, open.first()) {
            (Some(ply), ..) if within == self.task.within => Judgement::Refuted(ply),
            (Some(ply), ..) => Judgement::NotWithin(ply),
            (None, Err(stop), Some(&ply)) => Judgement::Unproved(ply, stop),
            (None, ..) => Judgement::Holds,
        })
    }
}

struct Trial<'a, B> {
    env: Env<'a, B>,
    line: &'a Line,
    /// The plies that are still to be judged.
    open: Vec<usize>,
    /// The first that has failed.
    failed: Option<usize>,
    proof: Option<Vec<Ply<B>>>,
    /// The replies to the first open ply that are not met yet.
    defences: Vec<Move>,
}

/// The checked rest of a game that is won, or nothing for a draw. `None` if the move fails.
type Rest<B> = Halting<Option<Vec<Ply<B>>>>;

impl<B: Bits> Trial<'_, B> {
    fn within(
        &mut self,
        goal: Goal,
        most: u8,
        tables: &Tablebase<B>,
        effort: Effort,
    ) -> Halting<()> {
        let Self { env, line, .. } = *self;
        let mut exact =
            Exact::new(env, goal, line.start().turn(), Share::DepthLimited, Some(tables));
        exact.search.visits_left = effort.visits();
        let left = |ply: usize| usize::from(most).saturating_sub(ply / 2) as u8;
        let ended = self.each(|ply| exact.after(&line.positions[ply], &line.moves[ply], left(ply)));
        self.note_defences(|ply, state| exact.search.has_proved(state, left(ply + 2)))?;
        ended
    }

    fn at_any_length(
        &mut self,
        claim: GameResult,
        tables: &mut Tablebase<B>,
        effort: Effort,
    ) -> Halting<()> {
        let Self { env, line, .. } = *self;
        let attacker = match claim {
            GameResult::Win(winner) => winner,
            GameResult::Draw => !line.start().turn(),
        };
        let mut prover = Prover::new(env, attacker, Share::MainProof);
        let mut visits = effort.visits().min(VISITS_PER_MOVE);
        let ended = self.each(|ply| {
            let state = env.engine.state(&line.positions[ply + 1]);
            // A move that leads up to an unproved one is unlikely to be easier.
            let wins = prover.decide(state, tables, visits).inspect_err(|_| visits /= 4)?;
            let rest = if wins { prover.line(state, tables)? } else { Vec::new() };
            Ok((wins != (claim == GameResult::Draw)).then_some(rest))
        });
        self.note_defences(|_, state| prover.has_settled(state, tables))?;
        ended
    }

    fn note_defences(&mut self, is_met: impl Fn(usize, State<B>) -> bool) -> Result<()> {
        if let Some(&ply) = self.open.first() {
            let position = &self.line.positions[ply + 1];
            self.defences = Rivals::all(position)?.open;
            self.defences
                .retain(|reply| !is_met(ply, self.env.engine.state(&position.after(reply))));
        }
        Ok(())
    }

    /// Goes from the last move to the first, as each proof is a part of the one before it.
    fn each(&mut self, mut rest_after: impl FnMut(usize) -> Rest<B>) -> Halting<()> {
        let (engine, mut stop) = (self.env.engine, None);
        for index in (0..self.open.len()).rev() {
            match stopped(rest_after(self.open[index]))? {
                Ok(Some(rest)) => {
                    if self.open.remove(index) == 0 {
                        let key = engine.ply(engine.state(self.line.start()), &self.line.moves[0]);
                        self.proof = Some([vec![key], rest].concat());
                    }
                }
                Ok(None) => {
                    self.failed = Some(self.open[index]);
                    self.open.truncate(index);
                    stop = None;
                }
                Err(cause) => stop = Some(cause),
            }
        }
        stop.map_or(Ok(()), |stop| Err(stop.into()))
    }
}
