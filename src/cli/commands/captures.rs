//! The `captures` command.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use checkers_sat::draughts::{self, Captures, Move, Position};
use checkers_sat::jump_all::Backend;
use checkers_sat::{Limit, render};
use clap::{ArgGroup, Args, ValueHint};
use serde::Serialize;

use crate::cli::args::{ANSWER, BACKENDS, SEARCH, SatArgs, ShowArgs, one_of, seconds};
use crate::cli::draughts::{PositionArgs, options};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::{console, json};
use crate::cli::pipeline::{Job, check_stdout_is_free, for_each_input};
use crate::cli::text::counted;

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat captures --rules russian --fen 'W:Wh6:Bg7,c5,d2'
  checkers-sat captures --rules english problems.pdn --count";

/// The default limit of the search. Printing has none, as its pace is the reader's.
const SEARCH_LIMIT: Duration = Duration::from_secs(60);
/// A JSON object is built whole, so it lists no more routes than this.
const MOST_ROUTES_IN_JSON: u128 = 100_000;
const ROUTES_PER_WRITE: usize = 1024;

#[derive(Args)]
#[command(group(ArgGroup::new("format").args(["count", "explain", "json"])))]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct CapturesArgs {
    /// PDN files or lists of FENs; by default, or for `-`, standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub position: PositionArgs,

    /// Print only the number of captures
    #[arg(long, help_heading = ANSWER)]
    count: bool,
    /// List every route of each capture
    #[arg(long, help_heading = ANSWER, conflicts_with = "explain")]
    routes: bool,
    /// Draw each capture as text
    #[arg(long, help_heading = ANSWER)]
    explain: bool,
    /// Print one JSON object for each position
    #[arg(long, help_heading = ANSWER)]
    json: bool,
    /// Also write a picture of the captures
    #[arg(long, value_name = "FILE", help_heading = ANSWER)]
    svg: Option<PathBuf>,

    /// Search by `dfs` (the default) or by `sat`
    #[arg(long, value_name = "NAME", help_heading = SEARCH, hide_possible_values = true,
        value_parser = one_of(BACKENDS), conflicts_with = "cross_check")]
    backend: Option<Backend>,
    /// Run SAT and DFS; answer only if they agree
    #[arg(long, help_heading = SEARCH)]
    cross_check: bool,
    /// The limit for each position [default: 60]
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds)]
    time_limit: Option<Duration>,
}

pub(super) fn run(args: &CapturesArgs) -> Outcome {
    let backend =
        SatArgs { cross_check: args.cross_check, ..SatArgs::NONE }.backend(args.backend)?;
    let options = &options(backend, None);
    let show = ShowArgs::new(args.json, args.svg.clone());
    check_stdout_is_free(&show, args.count || args.routes || args.explain)?;
    for_each_input(&args.position.inputs(&args.inputs)?, &show, &SatArgs::NONE, |job| {
        job.for_each_position(&args.position.read_positions(job.input)?, |job, position| {
            let limit = &args.time_limit.map_or(Limit::none(), Limit::after);
            let search = Limit::after(args.time_limit.unwrap_or(SEARCH_LIMIT));
            let captures = draughts::captures(&position, options, &search)
                .map_err(|error| Failure::about(&job.name(), error))?;
            let listing = Listing { args, job, position, limit };
            job.show(|| listing.picture(&captures), || listing.print(&captures))
        })
    })
}

struct Listing<'a> {
    args: &'a CapturesArgs,
    job: Job<'a>,
    position: Position,
    limit: &'a Limit,
}

/// A count may be too large for a `serde_json::Value`.
#[derive(Serialize)]
struct Json {
    longest: usize,
    routes: u128,
    moves: Vec<serde_json::Value>,
}

impl Listing<'_> {
    fn picture(&self, captures: &Captures) -> String {
        let title = counted(captures.moves().len(), "legal capture");
        render::position_svg(&self.position, captures.moves(), &title)
    }

    fn print(&self, captures: &Captures) -> Outcome {
        let Self { args, job, ref position, .. } = *self;
        if args.json {
            return job.print_json_on(position, self.json(captures)?);
        }
        if args.count {
            return job.answer(if args.routes {
                captures.routes()
            } else {
                captures.moves().len() as u128
            });
        }
        if captures.moves().is_empty() {
            job.remark(format_args!(
                "note: {} has no capture under {}",
                position.turn(),
                position.rules()
            ));
        }
        if args.routes {
            return self.in_batches(captures, |routes| job.answer_each(routes));
        }
        job.answer_each(captures.moves())?;
        if args.explain {
            job.print(render::position_diagram(
                position,
                captures.moves(),
                console::wants_colour(),
            ))?;
        }
        Ok(())
    }

    fn json(&self, captures: &Captures) -> Outcome<Json> {
        let (routes, mut moves) = (captures.routes(), Vec::new());
        if !self.args.routes {
            moves.extend(captures.moves().iter().map(json::of_move));
        } else if routes > MOST_ROUTES_IN_JSON {
            return Err(Failure::usage(format_args!(
                "{}: there are {routes} routes, and --json lists at most {MOST_ROUTES_IN_JSON}: drop --routes or --json",
                self.job.name()
            )));
        } else {
            self.in_batches(captures, |batch| {
                moves.extend(batch.iter().map(json::of_move));
                Ok(())
            })?;
        }
        Ok(Json { longest: captures.longest(), routes, moves })
    }

    /// Hands over the routes as they are found, since there may be millions.
    fn in_batches(&self, captures: &Captures, mut take: impl FnMut(&[Move]) -> Outcome) -> Outcome {
        let (mut batch, mut taken) = (Vec::new(), Ok(()));
        let walked = captures.for_each_route(self.limit, |route| {
            batch.push(route);
            if batch.len() == ROUTES_PER_WRITE {
                taken = take(&std::mem::take(&mut batch));
            }
            if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        taken.and_then(|()| take(&batch))?;
        walked.map_err(|error| Failure::about(&self.job.name(), error))
    }
}
