//! The `solve` command.

mod json;
mod missed;
mod problems;
mod progress;

use std::path::PathBuf;
use std::time::Duration;

use checkers_sat::Limit;
use checkers_sat::draughts::{Inquiry, Solver, Stipulation};
use checkers_sat::render::Layout;
use clap::{Args, ValueHint, value_parser};

use self::progress::WaitingLine;
use crate::cli::args::{ANSWER, SEARCH, SatArgs, seconds};
use crate::cli::draughts::{PositionArgs, Selection};
use crate::cli::failure::Outcome;
use crate::cli::io::interrupt::Watch;
use crate::cli::io::worksheet::{PageArgs, Worksheet, title};

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat solve problems.pdn --rules english --html sheet.html
  checkers-sat solve --rules english --fen W:W27,31,19:B17,12,5 --in 5
  checkers-sat solve problems.pdn --cooks
  checkers-sat solve games.pdn --missed --html exercises.html";

#[derive(Args)]
pub(super) struct SolveArgs {
    /// PDN files or lists of FENs; by default, or for `-`, standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub position: PositionArgs,
    /// Find the fewest moves up to N, and every key
    #[arg(long = "in", value_name = "N",
        value_parser = value_parser!(u8).range(1..=i64::from(Stipulation::MOST_MOVES)))]
    within: Option<u8>,
    /// It is enough to get K pieces further ahead
    #[arg(long, value_name = "K", value_parser = value_parser!(u8).range(1..))]
    gain: Option<u8>,
    /// Say of each problem whether it is sound
    #[arg(long, conflicts_with_all = ["gain", "missed"])]
    cooks: bool,
    /// Find the wins or gains that were missed in games
    #[arg(long)]
    missed: bool,
    /// With --missed: take only these games, such as 7 or 1-30,42
    #[arg(long, value_name = "LIST", requires = "missed", hide_short_help = true)]
    game: Option<Selection>,
    #[command(flatten)]
    page: PageArgs,
    /// Print what was missed as PDN exercises
    #[arg(long, help_heading = ANSWER, requires = "missed", conflicts_with = "json")]
    pdn: bool,
    /// The limit for each position
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds, default_value = "10")]
    time_limit: Duration,
}

/// What all the files of one run share.
#[derive(Clone, Copy)]
struct Run<'a> {
    args: &'a SolveArgs,
    solver: &'a Solver<'a>,
    inquiry: Inquiry,
    progress: &'a WaitingLine,
    sheet: &'a Worksheet,
}

pub(super) fn run(args: &SolveArgs) -> Outcome {
    let progress = &WaitingLine::default();
    let report = |activity| progress.show(activity);
    let solver = &Solver::new().with_progress(&report);
    let sheet = args.page.sheet(Layout::Problems, title(&args.inputs, "Problems"));
    let sheet = sheet.with_json_version(json::VERSION);
    sheet.for_each_input(&args.position.inputs(&args.inputs)?, &SatArgs::NONE, |job, sheet| {
        let mut inquiry = Inquiry::default();
        (inquiry.stipulation.within, inquiry.stipulation.gain) = (args.within, args.gain);
        // A pupil may try any move, so a worksheet needs them all searched.
        inquiry.cooks = args.cooks || sheet.is_wanted();
        inquiry.time_limit = Some(args.time_limit);
        let run = &Run { args, solver, inquiry, progress, sheet };
        let source = &args.position.read_positions(job.input)?;
        let watch = Watch::new(&Limit::none());
        if args.missed {
            missed::search_games(run, job, source, &watch.limit)
        } else {
            problems::solve_all(run, job, source, &watch.limit)
        }
    })
}
