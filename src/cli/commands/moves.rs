//! The `moves` command.

use std::path::PathBuf;
use std::time::Duration;

use checkers_sat::Limit;
use checkers_sat::draughts::Position;
use clap::{Args, ValueHint};
use serde_json::json;

use crate::cli::args::{ANSWER, SEARCH, SatArgs, ShowArgs, seconds};
use crate::cli::draughts::PositionArgs;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::json;
use crate::cli::pipeline::for_each_input;

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat moves --rules english --fen start
  checkers-sat moves --rules russian positions.fen --json";

#[derive(Args)]
pub(super) struct MovesArgs {
    /// PDN files or lists of FENs; by default, or for `-`, standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub position: PositionArgs,
    /// Print only the number of moves
    #[arg(long, help_heading = ANSWER, conflicts_with = "json")]
    count: bool,
    /// Print one JSON object for each position
    #[arg(long, help_heading = ANSWER)]
    json: bool,
    /// The limit for each position
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds, default_value = "60")]
    time_limit: Duration,
}

pub(super) fn run(args: &MovesArgs) -> Outcome {
    let show = ShowArgs::new(args.json, None);
    for_each_input(&args.position.inputs(&args.inputs)?, &show, &SatArgs::NONE, |job| {
        job.for_each_position(&args.position.read_positions(job.input)?, |job, position| {
            let (limit, failure) =
                (&Limit::after(args.time_limit), |it| Failure::about(&job.name(), it));
            if args.json {
                let step = |(played, after)| {
                    json::both(json::of_move(&played), json!({"fen": Position::to_string(&after)}))
                };
                let moves = position.successors(limit).map_err(failure)?.into_iter().map(step);
                return job.print_json_on(&position, json!({"moves": moves.collect::<Vec<_>>()}));
            }
            let legal = position.legal_moves(limit).map_err(failure)?;
            if args.count {
                return job.answer(legal.len());
            }
            if legal.is_empty() {
                job.remark(format_args!("note: {} has no move, and has lost", position.turn()));
            }
            job.answer_each(&legal)
        })
    })
}
