//! The `compose` command.

mod capture;
mod combination;

use std::path::PathBuf;
use std::time::Duration;

use checkers_sat::draughts::{CombinationSpec, Rank, RuleSet};
use clap::{ArgGroup, Args, value_parser};

use crate::cli::args::{ANSWER, EXTERNAL, SEARCH, one_of, seconds};
use crate::cli::draughts::{rule_set, sized};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::worksheet::PageArgs;

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat compose --rules english --in 4 --problems 12 --html sheet.html
  checkers-sat compose --rules english --captures 6 --unique --seed 3
  checkers-sat compose --rules international --dimacs f.cnf --proof f.drat";

/// Stands for the input's name, as there is none.
const NAME: &str = "compose";

#[derive(Args)]
#[command(group = ArgGroup::new("worksheet").arg("html").requires("moves"))]
pub(super) struct ComposeArgs {
    /// `international`, `english`, `russian` and six more
    #[arg(long, value_name = "NAME", value_parser = rule_set(), hide_possible_values = true,
        long_help = format!("The rules: {}", RuleSet::choices()))]
    rules: Option<RuleSet>,
    /// Play on an N×N board; N is even, from 8 to 52
    #[arg(long, value_name = "N", hide_short_help = true)]
    size: Option<usize>,
    /// A combination: White plays and wins in N
    #[arg(long = "in", value_name = "N",
        conflicts_with_all = ["piece", "captures", "unique", "explain", "svg", "dimacs", "proof"])]
    moves: Option<u8>,
    /// Compose N different combinations
    #[arg(long, value_name = "N", default_value_t = 1, hide_default_value = true, requires = "moves",
        value_parser = value_parser!(u16).range(1..=1000))]
    problems: u16,
    /// Who captures: `king` or `man`
    #[arg(long, value_name = "KIND", default_value = "king", hide_possible_values = true,
        value_parser = one_of([Rank::King, Rank::Man].map(|rank| (rank.name(), rank))))]
    piece: Rank,
    /// How many men it takes [default: the most, proved]
    #[arg(long, value_name = "K")]
    captures: Option<usize>,
    /// The men can be taken in one order only
    #[arg(long)]
    unique: bool,
    /// The same seed gives the same position
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Also draw the move as text
    #[arg(long, help_heading = ANSWER, conflicts_with = "json")]
    explain: bool,
    #[command(flatten)]
    page: PageArgs,
    /// Also write a picture of the move
    #[arg(long, value_name = "FILE", help_heading = ANSWER)]
    svg: Option<PathBuf>,
    /// The limit for each position
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds, default_value = "60")]
    time_limit: Duration,
    /// Write the formula for K captures, or record + 1
    #[arg(long, value_name = "FILE", help_heading = EXTERNAL)]
    dimacs: Option<PathBuf>,
    /// Write its UNSAT proof: DRAT, or LRAT for *.lrat
    #[arg(long, value_name = "FILE", help_heading = EXTERNAL)]
    proof: Option<PathBuf>,
}

pub(super) fn run(args: &ComposeArgs) -> Outcome {
    let set = args.rules.ok_or_else(|| {
        Failure::usage(format_args!("the rules are not named: add --rules; {}", RuleSet::choices()))
    })?;
    let rules = sized(set, args.size)?;
    let Some(moves) = args.moves else { return capture::run(args, rules) };
    let mut spec = CombinationSpec::new(rules, moves);
    spec.seed = args.seed;
    combination::run(args, spec)
}
