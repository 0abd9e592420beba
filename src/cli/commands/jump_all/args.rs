//! The options of jump-all, and the remarks that `--stats` asks for.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use checkers_sat::jump_all::{Backend, Encoding, Options};
use checkers_sat::{Formula, Stats};
use clap::{ArgGroup, Args, ValueHint};

use crate::cli::args::{
    ANSWER, BACKENDS, SEARCH, SatArgs, ShowArgs, builds_no_formula, one_of, seconds,
};
use crate::cli::draughts::PositionArgs;
use crate::cli::export::{Proof, uses_stdout};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::pipeline::Job;
use crate::cli::text::counted;

#[derive(Args)]
#[command(
    group(ArgGroup::new("format").args(["count", "moves", "explain", "usaco", "json", "clauses"])),
    group(ArgGroup::new("export").args(["dimacs", "proof"]).multiple(true).conflicts_with("format")),
)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct BoardArgs {
    /// Boards or draughts positions; standard input if there is none, or for `-`
    #[arg(value_name = "BOARD", value_hint = ValueHint::FilePath, hide_short_help = true)]
    pub inputs: Vec<PathBuf>,

    /// Print the number of winning kings
    #[arg(long, help_heading = ANSWER, conflicts_with = "model")]
    pub count: bool,
    /// Print each winning move: b6 d4 f6
    #[arg(long, help_heading = ANSWER)]
    pub moves: bool,
    /// Draw the board, and say why each king wins or not
    #[arg(long, help_heading = ANSWER, conflicts_with = "model")]
    pub explain: bool,
    /// Print one winning move as USACO asks, or `impossible`
    #[arg(long, help_heading = ANSWER)]
    pub usaco: bool,
    /// Print the formula's clauses, with named variables
    #[arg(long, help_heading = ANSWER, conflicts_with_all = ["svg", "model", "solver", "cross_check", "stats", "time_limit"])]
    pub clauses: bool,
    /// Print a minimal set of clauses that refutes a lost board; --dimacs exports it
    #[arg(long, help_heading = ANSWER,
        conflicts_with_all = ["count", "moves", "explain", "usaco", "clauses", "model", "solver", "cross_check", "stats"])]
    pub core: bool,
    #[command(flatten)]
    pub show: ShowArgs,

    /// Decide by `sat` (the default) or by `dfs`
    #[arg(long, value_name = "NAME", help_heading = SEARCH, hide_possible_values = true,
        value_parser = one_of(BACKENDS),
        conflicts_with_all = ["cross_check", "model"])]
    backend: Option<Backend>,
    /// The formula: `auto` (the default), `strong`, `lazy` or `plain`
    #[arg(long, value_name = "NAME", help_heading = SEARCH, hide_possible_values = true,
        value_parser = one_of([Encoding::Auto, Encoding::Strong, Encoding::Plain, Encoding::Lazy].map(|encoding| (encoding.name(), encoding))))]
    encoding: Option<Encoding>,
    /// Give up after this long, for each board
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds, conflicts_with = "model")]
    pub time_limit: Option<Duration>,
    /// Print variables, clauses and times on stderr
    #[arg(long, help_heading = SEARCH, conflicts_with = "model")]
    pub stats: bool,
    #[command(flatten)]
    pub sat: SatArgs,
    #[command(flatten)]
    pub position: PositionArgs,
}

impl BoardArgs {
    pub fn backend(&self) -> Outcome<Backend> {
        self.sat.backend(self.backend)
    }

    /// What the library is to do with a board.
    pub fn options(&self) -> Outcome<Options> {
        let backend = self.backend()?;
        let listing = self.listing();
        if let (Backend::Dfs, Some(option)) =
            (backend, listing.or(self.encoding.map(|_| "--encoding")))
        {
            return Err(builds_no_formula(option));
        }
        let needs_whole_formula = listing.or(self.sat.with_a_file());
        if let (Some(Encoding::Lazy), Some(option)) = (self.encoding, needs_whole_formula) {
            return Err(Failure::usage(format_args!(
                "--encoding lazy cannot be used with {option}: that formula is only completed as it is \
             solved, so it cannot be written out; --solver runs your own solver on it"
            )));
        }
        let mut options = Options::default();
        (options.backend, options.solver) = (backend, self.sat.solver.clone());
        options.encoding = self.encoding.unwrap_or_default();
        Ok(options)
    }

    /// The first option given that a position cannot take.
    pub fn for_contest_boards(&self) -> Option<&'static str> {
        self.usaco.then_some("--usaco").or(self.listing()).or(self.encoding.map(|_| "--encoding"))
    }

    fn listing(&self) -> Option<&'static str> {
        self.clauses.then_some("--clauses").or(self.core.then_some("--core"))
    }

    /// The lines of `--stats` for a search.
    pub fn tell_cost(&self, job: Job, cost: Stats, started: Instant) {
        let Stats { variables, clauses, calls, solving, is_staged, dfs, .. } = cost;
        let asked = counted(calls, "solver call");
        let lines = [
            (calls > 0).then(|| format!("sat: {variables} variables, {clauses} clauses, {asked}, {solving:.1?} in the solver")),
            is_staged.then(|| "solved in stages, so --dimacs has more clauses".into()),
            dfs.map(|time| format!("dfs: {time:.1?}")),
            Some(format!("total time: {:.1?}", started.elapsed())),
        ];
        lines.into_iter().flatten().filter(|_| self.stats).for_each(|line| job.remark(line));
    }

    /// After an export. A proof is also an answer: `None`, or else the `location` of the winners.
    pub fn exported(
        &self,
        job: Job,
        formula: &Formula,
        started: Instant,
        proof: Proof,
        claim: &str,
        location: impl FnOnce() -> Outcome<String>,
    ) -> Outcome {
        if self.stats {
            let (variables, clauses, time) =
                (formula.variables(), formula.clauses(), started.elapsed());
            job.remark(format_args!(
                "formula: {variables} variables, {clauses} clauses, {time:.1?}"
            ));
        }
        let location = match proof {
            Proof::NotAskedFor => return Ok(()),
            Proof::Written => "None".to_owned(),
            Proof::NothingToRefute => {
                proof.tell(job, claim);
                location()?
            }
        };
        if uses_stdout(&self.sat) { Ok(()) } else { job.answer(location) }
    }
}
