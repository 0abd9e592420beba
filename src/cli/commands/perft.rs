//! The `perft` command.

use std::path::PathBuf;
use std::time::Duration;

use checkers_sat::Limit;
use checkers_sat::draughts::{Counting, Position, divide, perft};
use clap::{Args, ValueHint};
use serde::Serialize;

use crate::cli::args::{ANSWER, SEARCH, SatArgs, ShowArgs, seconds};
use crate::cli::draughts::PositionArgs;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::pipeline::{Job, for_each_input};

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat perft 9 --rules international
  checkers-sat perft 5 --rules english --fen B:W18,K27:B10,11 --divide";

#[derive(Args)]
pub(super) struct PerftArgs {
    /// How many plies
    depth: usize,
    /// PDN files or lists of FENs; by default the starting position
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// Count each route of a capture as a move
    #[arg(long, help_heading = ANSWER)]
    routes: bool,
    /// Also print the count under each first move
    #[arg(long, help_heading = ANSWER)]
    divide: bool,
    /// Print one JSON object for each position
    #[arg(long, help_heading = ANSWER)]
    json: bool,
    /// Give up after this long, for each position
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds)]
    time_limit: Option<Duration>,
}

/// A count may be too large for a `serde_json::Value`.
#[derive(Serialize)]
struct Json {
    depth: usize,
    count: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Share>>,
}

#[derive(Serialize)]
struct Share {
    text: String,
    count: u128,
}

pub(super) fn run(args: &PerftArgs) -> Outcome {
    let source = args.position.or_start(&args.inputs)?;
    let show = ShowArgs::new(args.json, None);
    for_each_input(&source.inputs(&args.inputs)?, &show, &SatArgs::NONE, |job| {
        job.for_each_position(&source.read_positions(job.input)?, |job, position| {
            count(args, job, &position)
        })
    })
}

fn count(args: &PerftArgs, job: Job, position: &Position) -> Outcome {
    let (depth, limit) = (args.depth, &args.time_limit.map_or(Limit::none(), Limit::after));
    let counting = if args.routes { Counting::Routes } else { Counting::Outcomes };
    let failure = |error| Failure::about(&job.name(), error);
    let (count, moves) = if args.divide && depth > 0 {
        let shares = divide(position, depth, counting, limit).map_err(failure)?.into_iter();
        let shares: Vec<_> =
            shares.map(|(it, count)| Share { text: it.to_string(), count }).collect();
        (shares.iter().map(|share| share.count).sum(), Some(shares))
    } else {
        (perft(position, depth, counting, limit).map_err(failure)?, None)
    };
    if args.json {
        return job.print_json_on(position, Json { depth, count, moves });
    }
    for Share { text, count } in moves.iter().flatten() {
        job.answer(format_args!("{text} {count}"))?;
    }
    job.answer(count)
}
