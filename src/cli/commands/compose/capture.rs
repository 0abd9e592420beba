//! `compose` without `--in`: a position in which one move takes everything.

use std::slice;

use checkers_sat::draughts::{self, Brief, Composition, Count, Rules};
use checkers_sat::{Error, Limit, render};
use serde_json::json;

use super::{ComposeArgs, NAME};
use crate::cli::args::{SatArgs, ShowArgs};
use crate::cli::export::{Proof, export, uses_stdout};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::input::Input;
use crate::cli::io::{console, json};
use crate::cli::pipeline::{Job, check_stdout_is_free, for_each_input, with_progress};
use crate::cli::text::counted;

pub(super) fn run(args: &ComposeArgs, rules: Rules) -> Outcome {
    let mut brief = Brief::new(rules, args.piece);
    brief.captures = args.captures.map_or(Count::Most, Count::Exactly);
    (brief.is_unique, brief.seed) = (args.unique, args.seed);
    let brief = &brief;
    let show = ShowArgs::new(args.page.json, args.svg.clone());
    let sat = &SatArgs { dimacs: args.dimacs.clone(), proof: args.proof.clone(), ..SatArgs::NONE };
    check_stdout_is_free(&show, args.explain)?;
    if uses_stdout(sat) && (args.page.json || args.explain) {
        return Err(Failure::usage(
            "a formula or a proof cannot share standard output with an answer: name a file",
        ));
    }
    let limit = &Limit::after(args.time_limit);
    for_each_input(&[Input::named(NAME)], &show, sat, |job| {
        if sat.exports() && args.captures.is_some() {
            export_formula(brief, sat, limit)?;
        }
        let found = with_progress(limit, "capture", |limit, report| {
            draughts::compose(brief, limit, report)
        });
        let found = found.map_err(|error| match error {
            Error::Impossible(cause) => {
                Failure::Error(Status::Negative, format!("impossible: {cause}"))
            }
            other => other.into(),
        })?;
        let composed = Composed { args, brief, job, is_silent: uses_stdout(sat), found };
        job.show(|| composed.picture(), || composed.print())?;
        if !sat.exports() || args.captures.is_some() {
            return Ok(());
        }
        if !composed.found.standing.is_optimal() {
            let message = "the record is not proved, so no formula is written";
            return Err(Failure::Error(Status::OutOfTime, message.to_owned()));
        }
        let mut one_more = brief.clone();
        one_more.captures = Count::AtLeast(composed.found.standing.length + 1);
        export_formula(&one_more, sat, limit)
    })
}

fn export_formula(brief: &Brief, sat: &SatArgs, limit: &Limit) -> Outcome {
    let formula = draughts::compose_formula(brief, limit)?;
    match export(&formula, sat, limit)? {
        Proof::NotAskedFor => {}
        Proof::Written => console::remark(format_args!(
            "proved: no {brief}\nnote: the proof takes on trust the clauses against loose loops{}, which were \
             added while solving; the formula's `trusted` lines say which they are",
            if brief.is_unique { " and against second orders" } else { "" }
        )),
        Proof::NothingToRefute => console::remark(format_args!(
            "note: a {brief}, so there is nothing to refute and no proof is written"
        )),
    }
    Ok(())
}

struct Composed<'a> {
    args: &'a ComposeArgs,
    brief: &'a Brief,
    job: Job<'a>,
    /// An export has taken standard output.
    is_silent: bool,
    found: Composition,
}

impl Composed<'_> {
    /// `9 captures by a king, optimal: 10 is impossible`.
    fn summary(&self) -> String {
        let (brief, standing) = (self.brief, self.found.standing);
        // A further piece can block a second order, so with one a longer capture may have a single order.
        let [manner, proviso] = if brief.is_unique {
            [" in a single order", " with no other piece on the board"]
        } else {
            [""; 2]
        };
        let verdict = match brief.captures {
            Count::Most if standing.is_optimal() => {
                format!(", optimal: {} is impossible{proviso}", standing.length + 1)
            }
            Count::Most => format!(", at most {}{proviso}", standing.bound),
            _ => String::new(),
        };
        format!(
            "{} by a {}{manner}{verdict}",
            counted(standing.length, "capture"),
            brief.piece.name()
        )
    }

    fn picture(&self) -> String {
        render::position_svg(
            self.found.position(),
            slice::from_ref(self.found.capture()),
            &self.summary(),
        )
    }

    fn print(&self) -> Outcome {
        let Self { args, job, ref found, .. } = *self;
        let (position, capture) = (found.position(), found.capture());
        if args.page.json {
            // There is a bound only where the most is asked for.
            let bound = args.captures.is_none().then(|| found.upper_bound());
            let fields = json!({
                "piece": args.piece.name(),
                "unique": args.unique,
                "length": found.standing.length,
                "upper_bound": bound,
                "optimal": bound.map(|_| found.standing.is_optimal()),
                "moves": [json::of_move(capture)],
            });
            job.print_json_on(position, json::present(fields))?;
        } else if !self.is_silent {
            job.print(format_args!("{position}\n{capture}\n"))?;
        }
        if args.explain {
            job.print(render::position_diagram(
                position,
                slice::from_ref(capture),
                console::wants_colour(),
            ))?;
        }
        job.remark(format_args!("{}: {}", position.rules(), self.summary()));
        Ok(())
    }
}
