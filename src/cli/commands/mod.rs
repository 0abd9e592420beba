//! The commands, one entry for each. Jump-all is the one that needs no name.

mod captures;
mod completions;
mod compose;
mod generate;
mod jump_all;
mod longest;
mod moves;
mod perft;
mod reach;
mod reconstruct;
mod show;
mod solve;
mod stress;
mod verify;

use std::io::{self, IsTerminal};

use clap::{CommandFactory, Parser, Subcommand};

use super::draughts::PositionArgs;
use super::failure::Outcome;
use super::help::{self, TEMPLATE};
use super::io::console;

const EXAMPLES: &str = "\
Examples:
  checkers-sat board.txt --explain --svg move.svg
  checkers-sat board.txt --dimacs f.cnf --proof f.drat";

const EXIT_CODES: &str = "\
Exit codes:
  0  answered, even if with `None`
  1  a checked answer or program is wrong, or what was asked for does not exist
  2  bad input or usage
  3  no answer: out of time, interrupted, or the solver gave up
  4  backends disagree, or a solver's answer fails the replay";

/// Which Black kings can capture every White piece in one move? Decided by SAT.
#[derive(Parser)]
#[command(
    name = "checkers-sat",
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    override_usage = "checkers-sat [OPTIONS] [BOARD]...  or  checkers-sat <COMMAND>",
    help_template = TEMPLATE,
    after_help = EXAMPLES,
    after_long_help = format!("{EXAMPLES}\n\n{EXIT_CODES}"),
)]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    pub board: jump_all::BoardArgs,
}

// Only the command that is run has its options built, so that jump-all starts quickly.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find the most pieces that one move can capture
    #[command(help_template = TEMPLATE, after_help = longest::EXAMPLES)]
    Longest(longest::LongestArgs),
    /// List the legal captures of draughts positions
    #[command(help_template = TEMPLATE, after_help = captures::EXAMPLES)]
    Captures(captures::CapturesArgs),
    /// List the legal moves of draughts positions
    #[command(help_template = TEMPLATE, after_help = moves::EXAMPLES)]
    Moves(moves::MovesArgs),
    /// Count move sequences, to check a move generator
    #[command(help_template = TEMPLATE, after_help = perft::EXAMPLES)]
    Perft(perft::PerftArgs),
    /// Print the positions of PDN games as FENs, or draw one
    #[command(help_template = TEMPLATE, after_help = show::EXAMPLES)]
    Show(show::GamesArgs),
    /// Prove who wins a draughts problem, and how
    #[command(help_template = TEMPLATE, after_help = solve::EXAMPLES)]
    Solve(solve::SolveArgs),
    /// Find the shortest game that leads to a position
    #[command(help_template = TEMPLATE, after_help = reach::EXAMPLES)]
    Reach(reach::ReachArgs),
    /// Compose a combination, or a record capture
    #[command(help_template = TEMPLATE, after_help = compose::EXAMPLES)]
    Compose(compose::ComposeArgs),
    /// Find the longest move sequence between two snapshots
    #[command(help_template = TEMPLATE, after_help = reconstruct::EXAMPLES)]
    Reconstruct(reconstruct::GameArgs),
    /// Judge an answer to a puzzle, or validate an input
    #[command(after_help = verify::EXAMPLES)]
    Verify(verify::VerifyArgs),
    /// Find a small input on which your own program is wrong
    #[command(after_help = stress::EXAMPLES)]
    Stress(stress::StressArgs),
    /// Write a board, a reconstruction puzzle, or a judge's tests
    #[command(
        subcommand,
        after_help = "Examples:\n  \
        checkers-sat generate board --size 26 --family trail --seed 7\n  \
        checkers-sat generate game --columns 50 --rows 50 --pawns 300 --moves 3000\n  \
        checkers-sat generate tests data/ --count"
    )]
    Generate(generate::Generate),
    /// Write a completion script for a shell
    #[command(after_help = "Example:\n  source <(checkers-sat completions bash)")]
    Completions { shell: clap_complete::Shell },
}

pub(super) fn dispatch(cli: &Cli) -> Outcome {
    // Each command that reads standard input when no file and no position is named.
    let reader = match &cli.command {
        None => Some(("", &cli.board.inputs, Some(&cli.board.position))),
        Some(Command::Longest(it)) => Some(("longest", &it.inputs, Some(&it.position))),
        Some(Command::Captures(it)) => Some(("captures", &it.inputs, Some(&it.position))),
        Some(Command::Moves(it)) => Some(("moves", &it.inputs, Some(&it.position))),
        Some(Command::Show(it)) => Some(("show", &it.inputs, Some(&it.position))),
        Some(Command::Solve(it)) => Some(("solve", &it.inputs, Some(&it.position))),
        Some(Command::Reach(it)) => Some(("reach", &it.inputs, Some(&it.position))),
        Some(Command::Reconstruct(it)) => Some(("reconstruct", &it.inputs, None)),
        Some(_) => None,
    };
    if let Some((name, inputs, position)) = reader
        && !position.is_some_and(PositionArgs::has_fen)
        && inputs.is_empty()
        && io::stdin().is_terminal()
    {
        return help::in_place_of_waiting(Cli::command(), name);
    }
    match &cli.command {
        None => jump_all::run(&cli.board),
        Some(Command::Longest(args)) => longest::run(args),
        Some(Command::Captures(args)) => captures::run(args),
        Some(Command::Moves(args)) => moves::run(args),
        Some(Command::Perft(args)) => perft::run(args),
        Some(Command::Show(args)) => show::run(args),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Reach(args)) => reach::run(args),
        Some(Command::Compose(args)) => compose::run(args),
        Some(Command::Reconstruct(args)) => reconstruct::run(args),
        Some(Command::Verify(args)) => verify::run(args),
        Some(Command::Stress(args)) => stress::run(args),
        Some(Command::Generate(what)) => generate::run(what),
        Some(Command::Completions { shell }) => console::print(completions::script(*shell)),
    }
}
