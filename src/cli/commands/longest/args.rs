//! The options of `longest`.

use std::path::PathBuf;
use std::time::Duration;

use checkers_sat::jump_all::Backend;
use clap::{ArgGroup, Args, ValueHint};

use crate::cli::args::{EXTERNAL, SEARCH, SatArgs, ShowArgs, any_backend, seconds};
use crate::cli::draughts::PositionArgs;

#[derive(Args)]
#[command(
    group(ArgGroup::new("export").args(["dimacs", "proof"]).multiple(true).requires("at_least").conflicts_with("json")),
    group(ArgGroup::new("uses_a_formula").args(["dimacs", "proof", "model"]).multiple(true)),
)]
pub(crate) struct LongestArgs {
    /// Boards or positions; by default, or for `-`, standard input
    #[arg(value_name = "BOARD", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub show: ShowArgs,

    /// `auto` (the default), `sat` or `dfs`
    #[arg(long, value_name = "NAME", help_heading = SEARCH, hide_possible_values = true,
        value_parser = any_backend(), conflicts_with_all = ["cross_check", "model"])]
    pub backend: Option<Backend>,
    /// Stop with the best move so far
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds,
        default_value = "10", conflicts_with = "model")]
    pub time_limit: Duration,
    #[command(flatten)]
    pub sat: SatArgs,
    /// Write the question for a MaxSAT solver, and stop
    #[arg(long, value_name = "FILE", help_heading = EXTERNAL, hide_short_help = true,
        conflicts_with_all = ["uses_a_formula", "at_least", "json", "svg", "cross_check", "solver"])]
    #[expect(clippy::doc_markdown, reason = "this is the option's help")]
    pub wcnf: Option<PathBuf>,
    /// Make the formula ask for K or more captures
    #[arg(long, value_name = "K", help_heading = EXTERNAL, requires = "uses_a_formula")]
    pub at_least: Option<usize>,
    #[command(flatten)]
    pub position: PositionArgs,
}
