//! The `reach` command.

use std::cell::Cell;
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use checkers_sat::draughts::{self, Backend, Options, Position, ReachQuery, Reached};
use checkers_sat::render::{Card, Layout};
use checkers_sat::{Error, Formula, Limit};
use clap::{ArgGroup, Args, ValueHint};
use serde_json::json;

use crate::cli::args::{ANSWER, SEARCH, SatArgs, any_backend, seconds};
use crate::cli::draughts::{PositionArgs, options};
use crate::cli::export::Proof;
use crate::cli::failure::{CHECK_BY_PROOF, Outcome};
use crate::cli::io::worksheet::{PageArgs, Worksheet, title};
use crate::cli::pipeline::{Job, Question, with_bound};
use crate::cli::text::counted;

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat reach --rules english --fen B:W18,21,23,24,26-32:B1-10,12";

#[derive(Args)]
#[command(
    group(ArgGroup::new("export").args(["dimacs", "proof"]).multiple(true).conflicts_with_all(["json", "html"])),
    group(ArgGroup::new("uses_a_formula").args(["dimacs", "proof", "model"]).multiple(true).requires("plies")),
)]
pub(super) struct ReachArgs {
    /// The positions to reach; by default, or for `-`, standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub position: PositionArgs,
    /// The position to begin from
    #[arg(long, value_name = "FEN", default_value = "start")]
    from: String,
    /// Find a game of exactly N plies, not the shortest
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    #[command(flatten)]
    page: PageArgs,
    /// Draw the page's board from Black's side
    #[arg(long, help_heading = ANSWER, hide_short_help = true, requires = "html")]
    flip: bool,
    /// `auto` (the default), `sat` or `dfs`
    #[arg(long, value_name = "NAME", help_heading = SEARCH, hide_possible_values = true,
        value_parser = any_backend(), conflicts_with_all = ["cross_check", "model"])]
    backend: Option<Backend>,
    /// Stop with the best game so far
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds,
        default_value = "10", conflicts_with = "model")]
    time_limit: Duration,
    #[command(flatten)]
    sat: SatArgs,
}

pub(super) fn run(args: &ReachArgs) -> Outcome {
    let options = &options(args.sat.backend(args.backend)?, args.sat.solver.as_ref());
    let sheet = args.page.sheet(Layout::Games, title(&args.inputs, "Games"));
    sheet.for_each_input(&args.position.inputs(&args.inputs)?, &args.sat, |job, sheet| {
        let source = args.position.read_positions(job.input)?;
        let (count, positions) = source.positions()?;
        sheet.for_each_part(job, count, positions, |job, to| {
            let to = to?;
            let from = Position::from_fen(&args.from, to.rules())
                .map_err(|error| error.in_file("--from"))?;
            let mut query = ReachQuery::new(from, to);
            query.plies = args.plies;
            job.run(&Reach { args, options, job, sheet, query }, &Limit::after(args.time_limit))
        })
    })
}

struct Reach<'a> {
    args: &'a ReachArgs,
    options: &'a Options,
    job: Job<'a>,
    sheet: &'a Worksheet,
    query: ReachQuery,
}

impl Reach<'_> {
    /// Every use of a formula has been given its length.
    fn plies(&self) -> usize {
        self.query.plies.unwrap_or(0)
    }
}

impl Question for Reach<'_> {
    type Answer = Reached;
    const WAY_OUT: &'static str = "use --backend dfs";

    fn solve(&self, limit: &Limit) -> Result<Reached, Error> {
        let bound = Cell::new(0);
        let reached = with_bound(limit, "ply", "at least", |limit, show| {
            draughts::reach(&self.query, self.options, limit, &|plies, least| {
                show(plies, least);
                bound.set(least);
            })
        });
        if matches!(reached, Err(Error::OutOfTime)) && self.query.plies.is_none() && bound.get() > 1
        {
            let source =
                self.options.solver.as_ref().map_or("", |_| " on the solver's word, unchecked");
            let least = bound.get();
            self.job.remark(format_args!("note: a game would have at least {least} plies{source}"));
        }
        reached
    }

    fn formula(&self, limit: &Limit) -> Result<Formula, Error> {
        draughts::reach_formula(&self.query, self.plies(), self.args.sat.proof.is_some(), limit)
    }

    fn exported(&self, job: Job, _: &Formula, proof: Proof) -> Outcome {
        proof.tell(job, &self.claim());
        if proof == Proof::Written {
            job.remark("note: the formula's `trusted` lines say what the proof takes on trust");
        }
        Ok(())
    }

    fn claim(&self) -> String {
        format!("game of exactly {} exists", counted(self.plies(), "ply"))
    }

    fn decode(&self, model: impl Read) -> Result<Option<Self::Answer>, Error> {
        draughts::read_reach_model(&self.query, self.plies(), model)
    }

    fn print(&self, reached: &Reached) -> Outcome {
        let (Self { job, query, .. }, Reached { game, standing, .. }) = (self, reached);
        self.sheet.add(|| {
            let mut card = Card::default().with_line(game, self.args.flip);
            (card.title, card.task) = (format!("To {}", query.to), reached.to_string());
            card.details.push(query.to.rules().to_string());
            card
        });
        if job.wants_json() {
            let fields = json!({
                "from": query.from.to_string(),
                "length": standing.length,
                "lower_bound": standing.bound,
                "optimal": standing.is_optimal(),
                "bound_is_unchecked": standing.bound_is_unchecked,
                "moves": game.written(),
            });
            job.print_json_on(&query.to, fields)?;
        } else {
            job.print(
                game.pdn([("Event", reached.to_string())])
                    + if job.is_one_of_many { "\n" } else { "" },
            )?;
        }
        if standing.bound_is_unchecked {
            job.remark(CHECK_BY_PROOF);
        }
        job.remark(reached);
        Ok(())
    }
}
