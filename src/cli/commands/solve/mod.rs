//! The `solve` command.

mod json;
mod problems;
mod progress;
mod tactics;

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use checkers_sat::Limit;
use checkers_sat::draughts::{Inquiry, Solver, TacticsQuery};
use checkers_sat::render::Layout;
use clap::{ArgGroup, Args, ValueHint, value_parser};

use self::progress::WaitingLine;
use self::tactics::Harvest;
use crate::cli::args::{ANSWER, SEARCH, SatArgs, seconds};
use crate::cli::draughts::{PositionArgs, Selection};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::interrupt::{self, Watch};
use crate::cli::io::worksheet::{PageArgs, Worksheet, title};

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat solve problems.pdn --rules english --cooks
  checkers-sat solve --rules english --fen W:W27,31,19:B17,12,5 --in 5
  checkers-sat solve games.pdn --combinations --best 24 --html sheet.html";

#[derive(Args)]
#[command(group(ArgGroup::new("tactics").args(["combinations", "missed"])))]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct SolveArgs {
    /// PDN files or lists of FENs; by default, or for `-`, standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub position: PositionArgs,
    /// Find the fewest moves up to N, and every key
    #[arg(long = "in", value_name = "N")]
    within: Option<u8>,
    /// It is enough to get K pieces further ahead
    #[arg(long, value_name = "K", value_parser = value_parser!(u8).range(1..))]
    gain: Option<u8>,
    /// Say of each problem whether it is sound
    #[arg(long, conflicts_with_all = ["gain", "combinations", "missed"])]
    cooks: bool,
    /// Find the combinations and traps in games
    #[arg(long)]
    combinations: bool,
    /// Find only the combinations that were missed
    #[arg(long, hide_short_help = true)]
    missed: bool,
    /// Keep only the best N combinations
    #[arg(long, value_name = "N", requires = "tactics", hide_short_help = true,
        value_parser = value_parser!(u16).range(1..))]
    best: Option<u16>,
    /// Keep only combinations of so many moves, such as 4 or 3-5
    #[arg(long, value_name = "RANGE", requires = "tactics", conflicts_with = "within",
        hide_short_help = true, value_parser = lengths)]
    length: Option<RangeInclusive<u8>>,
    /// Look for combinations only in these games, such as 7 or 1-30,42
    #[arg(long, value_name = "LIST", requires = "tactics", hide_short_help = true)]
    game: Option<Selection>,
    #[command(flatten)]
    page: PageArgs,
    /// Print the combinations as PDN exercises
    #[arg(long, help_heading = ANSWER, hide_short_help = true, requires = "tactics",
        conflicts_with = "json")]
    pdn: bool,
    /// The limit for each position
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds, default_value = "10")]
    time_limit: Duration,
}

fn lengths(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
    let usual = TacticsQuery::default().moves;
    let end = |text: &str, open: u8| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = end(least, *usual.start()).zip(end(most, *usual.end())).map(|(a, b)| a..=b);
    range
        .filter(|range| !range.is_empty() && range.end() >= usual.start())
        .ok_or("expected a number of moves from 2, or a rising range such as 3-5")
}

impl SolveArgs {
    fn tactics_query(&self) -> TacticsQuery {
        let mut query = TacticsQuery::default();
        let up_to = self.within.map(|most| *query.moves.start()..=most);
        query.moves = self.length.clone().or(up_to).unwrap_or(query.moves);
        query.wins_only = self.missed && self.within.is_some() && self.gain.is_none();
        (query.gain, query.missed_only) = (self.gain, self.missed);
        query.time_limit = Some(self.time_limit);
        query
    }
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
    let mut inquiry = Inquiry::default();
    (inquiry.stipulation.within, inquiry.stipulation.gain) = (args.within, args.gain);
    inquiry.stipulation.check().map_err(|error| Failure::about("--in", error))?;
    inquiry.time_limit = Some(args.time_limit);
    let progress = &WaitingLine::default();
    let report = |activity| progress.show(activity);
    let solver = &Solver::new().with_progress(&report);
    let sheet = args.page.sheet(Layout::Problems, title(&args.inputs, "Problems"));
    let sheet = sheet.with_json_version(json::VERSION);
    // A pupil may try any move, so a worksheet needs them all searched.
    inquiry.cooks = args.cooks || sheet.is_wanted();
    let inputs = &args.position.inputs(&args.inputs)?;
    let (harvest, done) = (RefCell::new(Harvest::default()), Cell::new(0));
    sheet.for_each_input(inputs, &SatArgs::NONE, |job, sheet| {
        let run = &Run { args, solver, inquiry, progress, sheet };
        let (source, watch) = (args.position.read_positions(job.input), Watch::new(&Limit::none()));
        if !args.combinations && !args.missed {
            return problems::solve_all(run, job, &source?, &watch.limit);
        }
        let input = inputs[done.replace(done.get() + 1)];
        let searched = source
            .and_then(|source| harvest.borrow_mut().search(run, input, &source, &watch.limit));
        let is_last = done.get() == inputs.len() || interrupt::was_pressed();
        let is_refused = !job.is_one_of_many && matches!(searched, Err(Failure::Error(..)));
        if !is_last || is_refused {
            return searched;
        }
        searched.and(harvest.take().tell(run, job, &watch.limit))
    })
}
