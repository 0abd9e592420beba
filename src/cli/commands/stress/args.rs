//! The options of `stress`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use checkers_sat::SolverCommand;
use checkers_sat::draughts::RuleSet;
use checkers_sat::harness::Options;
use clap::{Args, ValueHint};

use crate::cli::args::seconds;
use crate::cli::draughts::rule_set;

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct StressArgs {
    /// The program and its arguments; it reads stdin
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true,
        value_hint = ValueHint::CommandWithArguments)]
    pub(super) command: Vec<OsString>,
    /// Test a program that counts the winning kings
    #[arg(long)]
    pub(super) count: bool,
    /// Test a solution of USACO's Checkers
    #[arg(long, conflicts_with = "count")]
    pub(super) usaco: bool,
    /// Test a solution of reconstruction puzzles
    #[arg(long = "reconstruct", alias = "game", conflicts_with_all = ["count", "usaco"])]
    pub(super) game: bool,
    /// Test a move generator: a FEN in, legal moves out
    #[arg(long, value_name = "NAME", value_parser = rule_set(), hide_possible_values = true,
        conflicts_with_all = ["count", "usaco", "game", "max_size"])]
    pub(super) rules: Option<RuleSet>,
    /// Test a SAT encoder: a board in, DIMACS out
    #[arg(long, conflicts_with_all = ["count", "usaco", "game", "rules"])]
    pub(super) encoder: bool,
    /// With --encoder: solve with another program
    #[arg(long, value_name = "COMMAND", value_hint = ValueHint::CommandString, requires = "encoder", hide_short_help = true,
        conflicts_with_all = ["count", "usaco", "game", "rules"])]
    pub(super) solver: Option<SolverCommand>,
    /// Go on after a failure, and end with the totals
    #[arg(long)]
    pub(super) keep_going: bool,
    /// Print the totals and the failures as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// How many [default: 1000; 70 games; 200 formulas]
    #[arg(long, value_name = "N", value_parser = above_zero)]
    runs: Option<usize>,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0, hide_short_help = true)]
    seed: u64,
    /// The largest board [default: the contest's]
    #[arg(long, value_name = "N")]
    max_size: Option<usize>,
    /// For each input [default: 2; 10 with --encoder]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl StressArgs {
    /// The `defaults` of a task, with what has been asked for in their place.
    pub(super) fn over<T>(&self, defaults: Options<T>) -> Options<T> {
        let mut options = defaults;
        options.runs = self.runs.unwrap_or(options.runs);
        options.time_limit = self.time_limit.unwrap_or(options.time_limit);
        (options.seed, options.max_size) = (self.seed, self.max_size);
        options.keep_going = self.keep_going;
        options
    }
}

fn above_zero(text: &str) -> Result<usize, &'static str> {
    text.parse().map(NonZeroUsize::get).map_err(|_| "expected a whole number above 0")
}
