//! A problem as a pupil plays it: at each of the pupil's turns, every legal move with what is proved
//! of it. A page that has this tree needs to know no rule.

mod judge;
mod mopping_up;

use std::ops::ControlFlow;

use self::judge::{Judge, Proof};
use super::env::{Effort, Env};
use super::halt::{Halting, Stop, stopped};
use super::tablebase::Tablebase;
use super::{Choice, Finding, Inquiry, Judgement, Prospect, Report};
use crate::Limit;
use crate::draughts::engine::Bits;
use crate::draughts::rules::routes::Routes;
use crate::draughts::{Line, Move, Position};
use crate::error::Result;

/// Other right moves than the solution's are played to their end while the tree has room for so many
/// more turns. An ending can have thousands.
const SPARE_TURNS: usize = 12;
/// Of one move. A flying king on a crowded board can have millions, which all come to the same.
const MOST_ROUTES: usize = 256;

/// A turn of the pupil's.
#[derive(Clone, Debug)]
pub(crate) struct Drill {
    /// One for each legal move.
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub played: Move,
    /// The ways to make it, which differ in their landings. None is the beginning of another.
    pub routes: Vec<Move>,
    pub verdict: Verdict,
}

/// Whether a move meets the task.
#[derive(Clone, Debug)]
pub(crate) enum Verdict {
    /// It is proved to.
    Right(Sequel),
    /// It is proved not to, perhaps with a reply after which that is proved as well.
    Wrong(Failing, Option<Move>),
    /// Neither is proved, except that so many moves from the diagram are too few.
    Unknown { too_few: u8 },
}

/// What comes after a right move.
#[derive(Clone, Debug)]
pub(crate) enum Sequel {
    /// The defence, and the pupil's next turn.
    Defence(Move, Drill),
    /// The goal is reached.
    Goal,
    /// The rest is proved, and is not played.
    Assured,
    /// The win that is known after it comes back to this position, so the turn is still to be solved.
    LosesTime,
    /// The same, as the gain is not expected to last.
    Fleeting,
}

/// How a wrong move fails.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Failing {
    /// It lets the goal go, for as many moves as the task allows.
    Misses,
    /// It is proved to reach the goal, but only in more moves than that.
    TooSlow,
}

impl Drill {
    /// The first turn, if the side to move has a key.
    pub(super) fn of<B: Bits>(
        env: Env<B>,
        report: &Report,
        inquiry: Inquiry,
    ) -> Result<Option<Self>> {
        if report.key_ply() > 0 || report.moves(Prospect::Key).next().is_none() {
            return Ok(None);
        }
        let (first_limit, root) = (inquiry.limit(env.limit), env.engine.state(&report.position));
        let first = Env { limit: &first_limit, ..env };
        let grown = Tablebase::escalate(first, judge::goal(env, report), root, |tables, effort| {
            grow(first, report, tables, effort)
        });
        if let Ok(drill) = stopped(grown)? {
            return Ok(Some(drill));
        }
        // The tables were not ready in time, and a search can still decide many of the moves.
        let second_limit = inquiry.limit(env.limit);
        let second = Env { limit: &second_limit, ..env };
        Ok(stopped(grow(second, report, &mut Tablebase::new(second), Effort::Unlimited))?.ok())
    }
}

fn grow<'a, B: Bits>(
    env: Env<'a, B>,
    report: &Report,
    tables: &mut Tablebase<'a, B>,
    effort: Effort,
) -> Halting<Drill> {
    let (judge, may_give_up) = (Judge::new(env, report, tables), effort != Effort::Unlimited);
    // A draw has no line but its author's.
    let is_draw = matches!(report.finding, Finding::Draw { .. });
    let line = if is_draw { report.examined.clone() } else { report.line() };
    Grower { judge, report, spare_turns: SPARE_TURNS, may_give_up }.turn(&line, 0)
}

struct Grower<'a, 't, B> {
    judge: Judge<'a, 't, B>,
    report: &'t Report,
    spare_turns: usize,
    /// A better attempt comes after this one, so it stops at the first move that it cannot decide.
    may_give_up: bool,
}

/// A verdict, or a right move's line from the diagram, from which its verdict is still to be grown.
enum Shoot {
    Done(Verdict),
    Line(Line),
}

impl<B: Bits> Grower<'_, '_, B> {
    /// The turn at this `ply` of a `line` whose moves are right.
    fn turn(&mut self, line: &Line, ply: usize) -> Halting<Drill> {
        let position = &line.positions[ply];
        // All of a turn is judged before any of the next, so that early moves get the spare turns.
        let mut shoots = Vec::new();
        for played in position.legal_moves(&Limit::none())? {
            let shoot = match line.moves.get(ply) {
                Some(own) if own.outcome() == played.outcome() => Shoot::Line(line.clone()),
                _ => self.rival(line, ply, &played)?,
            };
            shoots.push((played, shoot));
        }
        let attempts = shoots.into_iter().map(|(played, shoot)| {
            let verdict = match shoot {
                Shoot::Done(verdict) => verdict,
                Shoot::Line(line) => Verdict::Right(self.sequel(&line, ply)?),
            };
            Ok(Attempt { routes: routes(position, &played)?, played, verdict })
        });
        Ok(Drill { attempts: attempts.collect::<Halting<_>>()? })
    }

    fn sequel(&mut self, line: &Line, ply: usize) -> Halting<Sequel> {
        Ok(if self.judge.is_goal(&line.positions[ply + 1]) {
            Sequel::Goal
        } else if self.turns_after(line, ply) > 0 {
            Sequel::Defence(line.moves[ply + 1].clone(), self.turn(line, ply + 2)?)
        } else {
            Sequel::Assured
        })
    }

    /// How many turns the pupil has left in a `line`, after the one at this `ply`.
    fn turns_after(&self, line: &Line, ply: usize) -> usize {
        let is_won = matches!(self.report.finding, Finding::Win(_)) && line.end().is_over();
        let end = is_won.then(|| line.mopping_up()).flatten().unwrap_or(line.moves.len());
        end.saturating_sub(ply + 1) / 2
    }

    /// Another move than that of the `line`.
    fn rival(&mut self, line: &Line, ply: usize, played: &Move) -> Halting<Shoot> {
        let mut branch = line.up_to(ply);
        branch.push(played.clone());
        let is_same = |it: &&Choice| ply == 0 && it.played.outcome() == played.outcome();
        let choice = self.report.choices.iter().find(is_same);
        let verdict = match choice.and_then(|choice| self.reported(choice)) {
            Some(verdict) => verdict,
            None => match self.judge.prove(&branch)? {
                Proof::Holds(whole) => return Ok(self.accept(line, ply, whole)),
                Proof::Fails => Verdict::Wrong(Failing::Misses, None),
                Proof::Open if self.may_give_up => return Err(Stop::Work.into()),
                Proof::Open => match self.authors_line(&branch) {
                    Some(whole) => return Ok(self.accept(line, ply, whole)),
                    // The report has proved this key, and for the task's length unless it was cut short.
                    None if choice.is_some() && self.report.stop().is_none() => {
                        Verdict::Right(Sequel::Assured)
                    }
                    None => Verdict::Unknown { too_few: 0 },
                },
            },
        };
        let Verdict::Wrong(failing, _) = verdict else { return Ok(Shoot::Done(verdict)) };
        match self.judge.refute(&branch)? {
            None if self.may_give_up => Err(Stop::Work.into()),
            reply => Ok(Shoot::Done(Verdict::Wrong(failing, reply))),
        }
    }

    /// What the report says of a first move, so that the two agree. A key still needs its line.
    fn reported(&self, &Choice { prospect, too_few, .. }: &Choice) -> Option<Verdict> {
        let is_late = self.report.length().is_some_and(|length| too_few >= length);
        Some(match prospect {
            Prospect::Fails => Verdict::Wrong(Failing::Misses, None),
            Prospect::Open if is_late => Verdict::Wrong(Failing::Misses, None),
            Prospect::Open => Verdict::Unknown { too_few },
            Prospect::Key | Prospect::Fleeting if is_late => Verdict::Wrong(Failing::TooSlow, None),
            Prospect::Fleeting => Verdict::Right(Sequel::Fleeting),
            Prospect::Key => return None,
        })
    }

    /// The author's moves have had a longer search than a pupil's get, though not for the fewest moves.
    fn authors_line(&self, branch: &Line) -> Option<Line> {
        let author = self.report.author.as_ref()?;
        let is_proved = author.judgement == Some(Judgement::Holds)
            && self.report.length().is_none()
            && author.line.plies_shared_with(branch) == branch.moves.len();
        is_proved.then(|| author.line.clone())
    }

    /// `whole` is a right line that leaves the `line` at this `ply`.
    fn accept(&mut self, line: &Line, ply: usize, whole: Line) -> Shoot {
        let passed = &line.positions[..line.positions.len().min(ply + 2)];
        let is_draw = matches!(self.report.finding, Finding::Draw { .. });
        if !is_draw && whole.positions[ply + 2..].iter().any(|it| passed.contains(it)) {
            return Shoot::Done(Verdict::Right(Sequel::LosesTime));
        }
        match self.spare_turns.checked_sub(self.turns_after(&whole, ply)) {
            Some(left) => {
                self.spare_turns = left;
                Shoot::Line(whole)
            }
            None => Shoot::Done(Verdict::Right(Sequel::Assured)),
        }
    }
}

fn routes(position: &Position, legal: &Move) -> Result<Vec<Move>> {
    if legal.captured().is_empty() {
        return Ok(vec![legal.clone()]);
    }
    let mut routes = Vec::new();
    let _ = Routes::like(position, legal, &Limit::none())?.visit(&mut |route| {
        routes.push(route);
        if routes.len() < MOST_ROUTES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(routes)
}
