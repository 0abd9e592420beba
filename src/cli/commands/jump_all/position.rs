//! Jump-all on a position: which piece of the side to move takes everything?

use std::cell::Cell;
use std::io::Read;
use std::time::Instant;

use checkers_sat::draughts::{self, Move, Options, Position};
use checkers_sat::{Error, Formula, Limit, Longest, render};
use itertools::Itertools;
use serde_json::json;

use super::args::BoardArgs;
use crate::cli::draughts::{Source, options};
use crate::cli::export::Proof;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::interrupt::Watch;
use crate::cli::io::{console, json};
use crate::cli::pipeline::{Job, Question};
use crate::cli::text::counted;

pub(super) fn run(args: &BoardArgs, job: Job, source: &Source) -> Outcome {
    if let Some(option) = args.for_contest_boards() {
        return Err(Failure::usage(format_args!(
            "{}: {option} is for contest boards, and cannot be used with a draughts position",
            job.input.name()
        )));
    }
    let options = &options(args.backend()?, args.sat.solver.as_ref());
    let has_none = &Cell::new(false);
    let outcome = job.for_each_position(source, |job, position| {
        if position.enemies().is_empty() {
            job.remark("note: there is no piece to capture, so no move takes everything");
        }
        let limit = args.time_limit.map_or(Limit::none(), Limit::after);
        job.run(
            &JumpAll { args, options, job, position, started: Instant::now(), has_none },
            &limit,
        )
    });
    if has_none.get() {
        console::remark(
            "tip: that asks for one move; `checkers-sat solve` finds a forced win of several",
        );
    }
    outcome
}

struct JumpAll<'a> {
    args: &'a BoardArgs,
    options: &'a Options,
    job: Job<'a>,
    position: Position,
    started: Instant,
    /// Whether some position of this input has been answered with `None`.
    has_none: &'a Cell<bool>,
}

struct Answer {
    /// A model shows one winner, and says nothing of the other pieces.
    winners: Vec<Move>,
    /// The longest legal capture, if it is proved, there is no winner and the output is to show why.
    nearest: Option<Longest<Move>>,
}

impl Answer {
    fn drawn(&self) -> &[Move] {
        self.nearest.as_ref().map_or(&self.winners, |nearest| nearest.capture.as_slice())
    }
}

impl Question for JumpAll<'_> {
    type Answer = Answer;
    const WAY_OUT: &'static str = "without an export, the formula is far smaller";

    fn solve(&self, limit: &Limit) -> Result<Answer, Error> {
        let watch = self.options.solver.as_ref().map(|_| Watch::new(limit));
        let limit = watch.as_ref().map_or(limit, |watch| &watch.limit);
        let (found, stats) =
            limit.metering(|limit| draughts::winners(&self.position, self.options, limit));
        self.args.tell_cost(self.job, stats, self.started);
        let mut answer = Answer { winners: found?.moves().to_vec(), nearest: None };
        if answer.winners.is_empty() && (self.args.explain || self.args.show.svg.is_some()) {
            answer.nearest = self.nearest(limit)?;
        }
        Ok(answer)
    }

    fn formula(&self, limit: &Limit) -> Result<Formula, Error> {
        draughts::formula(&self.position, self.position.enemies().len(), limit)
    }

    fn exported(&self, job: Job, formula: &Formula, proof: Proof) -> Outcome {
        self.args.exported(job, formula, self.started, proof, &self.claim(), || {
            Ok(self
                .location(draughts::winners(&self.position, self.options, &Limit::none())?.moves()))
        })
    }

    fn claim(&self) -> String {
        "piece takes everything".to_owned()
    }

    fn decode(&self, model: impl Read) -> Result<Option<Self::Answer>, Error> {
        let found =
            draughts::read_model(&self.position, Some(self.position.enemies().len()), model)?;
        let (winner, note) = found.map_or((None, None), |it| (it.capture, it.note));
        note.inspect(|note| self.job.remark(format_args!("note: {note}")));
        Ok(Some(Answer { winners: winner.into_iter().collect(), nearest: None }))
    }

    fn picture(&self, answer: &Answer) -> String {
        render::position_svg(&self.position, answer.drawn(), &self.verdict(answer))
    }

    fn print(&self, answer: &Answer) -> Outcome {
        let (Self { args, job, position, .. }, winners) = (self, &answer.winners);
        let location = self.location(winners);
        self.has_none.set(self.has_none.get() || winners.is_empty());
        if args.show.json {
            let moves = winners.iter().map(json::names_in).map(|[path, _]| path).collect_vec();
            job.print_json_on(
                position,
                json!({"location": location, "count": moves.len(), "moves": moves}),
            )
        } else if args.count {
            job.answer(winners.len())
        } else if args.explain {
            job.answer(location)?;
            job.print(render::position_diagram(position, answer.drawn(), console::wants_colour()))?;
            job.print(format_args!("\n{}.\n", self.verdict(answer)))
        } else if (args.moves && !job.is_one_of_many)
            || (!winners.is_empty() && (args.moves || args.sat.model.is_some()))
        {
            job.answer_each(winners)
        } else {
            job.answer(location)
        }
    }
}

impl JumpAll<'_> {
    /// That no piece wins is proved already, so it is the answer even if this search is cut short.
    fn nearest(&self, limit: &Limit) -> Result<Option<Longest<Move>>, Error> {
        match draughts::longest(
            &self.position,
            &options(self.options.backend, None),
            limit,
            &|_| (),
        ) {
            Ok(longest) if longest.standing.is_optimal() => Ok(Some(longest)),
            Ok(_) | Err(Error::OutOfTime | Error::Unproved(_)) => {
                self.job
                    .remark("note: the longest capture was not proved in time, and is not shown");
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn location(&self, winners: &[Move]) -> String {
        match winners {
            [] => "None".to_owned(),
            [only] => self.position.rules().name(only.start()),
            _ => "Multiple".to_owned(),
        }
    }

    fn verdict(&self, answer: &Answer) -> String {
        let (rules, mut left) = (self.position.rules(), self.position.enemies());
        match (&answer.winners[..], answer.nearest.as_ref().map(|it| &it.capture)) {
            ([], None) => "No piece takes everything".to_owned(),
            ([], Some(None)) => {
                format!("No piece takes everything: {} has no capture", self.position.turn())
            }
            ([], Some(Some(nearest))) => {
                left.retain(|enemy| !nearest.captured().contains(enemy));
                format!(
                    "No piece takes everything: the longest legal capture takes {}, and leaves {} on {}",
                    counted(nearest.captured().len(), "piece"),
                    counted(left.len(), "piece"),
                    rules.listed(&left)
                )
            }
            ([only], _) => format!("The piece on {} takes everything", rules.name(only.start())),
            (several, _) => format!(
                "The pieces on {} each take everything",
                rules.listed(&several.iter().map(Move::start).collect_vec())
            ),
        }
    }
}
