//! The options of `stress`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use checkers_sat::SolverCommand;
use checkers_sat::draughts::RuleSet;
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
    /// With --reconstruct: score a failure 0, and go on
    #[arg(long, requires = "game", conflicts_with_all = ["count", "usaco", "rules"])]
    pub(super) keep_going: bool,
    /// Test a move generator: a FEN in, legal moves out
    #[arg(long, value_name = "NAME", value_parser = rule_set(), hide_possible_values = true,
        conflicts_with_all = ["count", "usaco", "game", "max_size"])]
    pub(super) rules: Option<RuleSet>,
    /// Test a SAT encoder: a board in, DIMACS out
    #[arg(long, conflicts_with_all = ["count", "usaco", "game", "rules", "keep_going"])]
    pub(super) encoder: bool,
    /// With --encoder: solve with another program
    #[arg(long, value_name = "COMMAND", value_hint = ValueHint::CommandString, requires = "encoder", hide_short_help = true,
        conflicts_with_all = ["count", "usaco", "game", "rules"])]
    pub(super) solver: Option<SolverCommand>,
    /// How many [default: 1000; 70 games; 200 formulas]
    #[arg(long, value_name = "N", value_parser = above_zero)]
    pub(super) runs: Option<usize>,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0, hide_short_help = true)]
    pub(super) seed: u64,
    /// The largest board [default: the contest's, or 10]
    #[arg(long, value_name = "N")]
    pub(super) max_size: Option<usize>,
    /// The limit for each input
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "2",
        default_value_if("encoder", "true", "10"))]
    pub(super) time_limit: Duration,
}

fn above_zero(text: &str) -> Result<usize, &'static str> {
    text.parse().map(NonZeroUsize::get).map_err(|_| "expected a whole number above 0")
}
