//! The `reconstruct` command.

use std::io::Read;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use checkers_sat::reconstruct::{self, Backend, Move, Options, Puzzle, Solution, Statistics};
use checkers_sat::render::{Card, Layout};
use checkers_sat::{Content, Error, Formula, Limit, render};
use clap::{ArgGroup, Args, ValueHint};
use serde_json::json;

use crate::cli::args::{ANSWER, EXTERNAL, SEARCH, SatArgs, one_of, seconds};
use crate::cli::best;
use crate::cli::failure::Outcome;
use crate::cli::io::input::CharsetArgs;
use crate::cli::io::worksheet::{PageArgs, Worksheet, title};
use crate::cli::pipeline::{Job, Question, with_progress};

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat reconstruct game.txt --svg game.svg > moves.txt
  checkers-sat reconstruct game.txt --at-least 14 --dimacs f.cnf --proof f.drat";

const BACKENDS: [(&str, Backend); 4] = [
    ("auto", Backend::Auto),
    ("sat", Backend::Sat),
    ("dfs", Backend::Dfs),
    ("flow", Backend::Flow),
];

#[derive(Args)]
#[command(
    group(ArgGroup::new("export").args(["dimacs", "proof"]).multiple(true).requires("at_least").conflicts_with_all(["json", "html"])),
    group(ArgGroup::new("uses_a_formula").args(["dimacs", "proof", "model"]).multiple(true)),
)]
pub(super) struct GameArgs {
    /// Reconstruction puzzles; by default, or for `-`, standard input
    #[arg(value_name = "PUZZLE", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    charset: CharsetArgs,
    #[command(flatten)]
    page: PageArgs,
    /// Also write a picture of the answer
    #[arg(long, value_name = "FILE", help_heading = ANSWER, conflicts_with = "export")]
    svg: Option<PathBuf>,

    /// `auto` (the default), `sat`, `dfs` or `flow`
    #[arg(long, value_name = "NAME", help_heading = SEARCH, hide_possible_values = true,
        value_parser = one_of(BACKENDS),
        conflicts_with_all = ["cross_check", "model"])]
    backend: Option<Backend>,
    /// Stop with the best answer so far
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds,
        default_value = "10", conflicts_with = "model")]
    time_limit: Duration,
    /// Seed of the large-board search
    #[arg(long, value_name = "N", help_heading = SEARCH, default_value_t = 0, conflicts_with = "uses_a_formula")]
    seed: u64,
    /// Print each phase's gains and work on stderr
    #[arg(long, help_heading = SEARCH, hide_short_help = true, conflicts_with = "uses_a_formula")]
    stats: bool,
    #[command(flatten)]
    sat: SatArgs,
    /// Make the formula ask for K or more moves
    #[arg(long, value_name = "K", help_heading = EXTERNAL, requires = "uses_a_formula")]
    at_least: Option<usize>,
}

pub(super) fn run(args: &GameArgs) -> Outcome {
    let options = &options(args)?;
    let sheet = args.page.sheet(Layout::Games, title(&args.inputs, "Reconstruction"));
    sheet.with_svg(args.svg.as_deref()).for_each_input(
        &args.charset.inputs(&args.inputs),
        &args.sat,
        |job, sheet| {
            let puzzle = job.input.puzzle(&job.input.text()?, Some(Content::Game))?;
            job.run(
                &Reconstruct { args, options, job, sheet, puzzle },
                &Limit::after(args.time_limit),
            )
        },
    )
}

fn options(args: &GameArgs) -> Outcome<Options> {
    let mut options = Options::default();
    options.backend = args.sat.backend(args.backend)?;
    (options.solver, options.seed) = (args.sat.solver.clone(), args.seed);
    Ok(options)
}

struct Reconstruct<'a> {
    args: &'a GameArgs,
    options: &'a Options,
    job: Job<'a>,
    sheet: &'a Worksheet,
    puzzle: Puzzle,
}

impl Question for Reconstruct<'_> {
    type Answer = Solution;
    const WAY_OUT: &'static str = "use --backend auto or flow, which take any size";

    fn solve(&self, limit: &Limit) -> Result<Solution, Error> {
        let (statistics, started) = (Statistics::default(), Instant::now());
        let outcome = with_progress(limit, "move", |limit, report| {
            reconstruct::solve_observed(&self.puzzle, self.options, limit, report, &statistics)
        });
        if self.args.stats {
            statistics.to_string().lines().for_each(|line| self.job.remark(line));
            self.job.remark(format_args!("total time: {:.1?}", started.elapsed()));
        }
        if matches!(outcome, Err(Error::OutOfTime)) {
            let nearest = statistics.nearest().map_or(String::new(), |miss| format!("{miss}; "));
            let otherwise = match self.options.backend {
                Backend::Auto | Backend::Flow => "another --seed",
                _ => "the default backend",
            };
            self.job.remark(format_args!(
                "note: {nearest}a game may still exist: try a longer --time-limit, or {otherwise}"
            ));
        }
        outcome
    }

    fn formula(&self, limit: &Limit) -> Result<Formula, Error> {
        reconstruct::formula(&self.puzzle, self.args.at_least.unwrap_or(0), limit)
    }

    fn claim(&self) -> String {
        format!("game of {} or more moves exists", self.args.at_least.unwrap_or(0))
    }

    fn decode(&self, model: impl Read) -> Result<Option<Self::Answer>, Error> {
        reconstruct::read_model(&self.puzzle, self.args.at_least, model)
    }

    fn picture(&self, solution: &Solution) -> String {
        render::game_svg(&self.puzzle, &solution.game, &solution.to_string())
    }

    fn print(&self, solution: &Solution) -> Outcome {
        self.sheet.add(|| {
            let mut card = Card::default().with_reconstruction(&self.puzzle, solution);
            card.title = title(&[self.job.input.path.into()], "");
            card
        });
        let numbers = |next: &Move| [next.column, next.row, next.new_column];
        let moves = solution.game.moves().iter().map(numbers);
        let details = json!({"moves": moves.collect::<Vec<_>>()});
        best::print(self.job, solution.standing, &solution.game.to_string(), None, details)
    }
}
