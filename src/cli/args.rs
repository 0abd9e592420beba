//! The command line: what can be asked, and what cannot be asked together.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueHint};

use crate::jump_all::{self, Encoding, Family};
use crate::reconstruct::{self, Placement, Playout};
use crate::sat::SolverCommand;

const TEMPLATE: &str = "{about}\n{usage-heading} {usage}\n\n{all-args}{after-help}";

const EXAMPLES: &str = "\
Examples:
  checkers-sat board.txt --explain --svg move.svg
  checkers-sat board.txt --dimacs f.cnf --proof f.drat";

const EXIT_CODES: &str = "\
Exit codes:
  0  answered, with `None` too
  1  a checked answer is wrong, or no sequence exists
  2  bad input or usage
  3  out of time with no answer
  4  backends disagree, or a solver's answer fails the replay";

const GAME_EXAMPLES: &str = "\
Examples:
  checkers-sat reconstruct game.txt --svg game.svg > moves.txt
  checkers-sat reconstruct game.txt --at-least 14 --dimacs f.cnf --proof f.drat";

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
    pub command: Option<Command>,
    #[command(flatten)]
    pub board: BoardArgs,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find the longest game between two snapshots
    #[command(help_template = TEMPLATE, after_help = GAME_EXAMPLES)]
    Reconstruct(GameArgs),
    /// Check a move against a board, or a move list against a game
    #[command(after_help = "Examples:\n  checkers-sat verify board.txt move.txt\n  \
        checkers-sat reconstruct game.txt | checkers-sat verify game.txt -")]
    Verify(VerifyArgs),
    /// Write a board or a game with a known answer
    #[command(
        subcommand,
        after_help = "Examples:\n  \
        checkers-sat generate board --size 26 --family trail --seed 7\n  \
        checkers-sat generate game --columns 50 --rows 50 --pawns 300 --moves 3000"
    )]
    Generate(Generate),
    /// Write a completion script for a shell
    #[command(after_help = "Example:\n  source <(checkers-sat completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(
    group(ArgGroup::new("format").args(["count", "moves", "explain", "json"])),
    group(ArgGroup::new("export").args(["dimacs", "proof"]).multiple(true).conflicts_with("format")),
)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct BoardArgs {
    /// Board files; standard input if there is none, or for `-`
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
    #[command(flatten)]
    pub show: ShowArgs,

    /// Decide by `sat` (the default) or by `dfs`
    #[arg(long, value_name = "NAME", help_heading = SEARCH, hide_possible_values = true,
        value_parser = one_of(jump_all::Backend::CHOICES, jump_all::Backend::name),
        conflicts_with_all = ["cross_check", "model"])]
    pub backend: Option<jump_all::Backend>,
    /// The formula: `strong` (the default) or `plain`
    #[arg(long, value_name = "NAME", help_heading = SEARCH, hide_possible_values = true,
        value_parser = one_of(&[Encoding::Strong, Encoding::Plain], Encoding::name))]
    pub encoding: Option<Encoding>,
    /// Give up after this long, for each board
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds, conflicts_with = "model")]
    pub time_limit: Option<Duration>,
    /// Print variables, clauses and times on stderr
    #[arg(long, help_heading = SEARCH, conflicts_with = "model")]
    pub stats: bool,
    #[command(flatten)]
    pub sat: SatArgs,
}

#[derive(Args)]
#[command(
    group(ArgGroup::new("export").args(["dimacs", "proof"]).multiple(true).requires("at_least").conflicts_with("json")),
    group(ArgGroup::new("uses_a_formula").args(["dimacs", "proof", "model"]).multiple(true)),
)]
pub(super) struct GameArgs {
    /// Game files; standard input if there is none, or for `-`
    #[arg(value_name = "GAME", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub show: ShowArgs,

    /// `auto` (the default), `sat`, `dfs` or `flow`
    #[arg(long, value_name = "NAME", help_heading = SEARCH, hide_possible_values = true,
        value_parser = one_of(reconstruct::Backend::CHOICES, reconstruct::Backend::name),
        conflicts_with_all = ["cross_check", "model"])]
    pub backend: Option<reconstruct::Backend>,
    /// Then print the best game so far
    #[arg(long, value_name = "SECONDS", help_heading = SEARCH, value_parser = seconds,
        default_value = "10", conflicts_with = "model")]
    pub time_limit: Duration,
    /// Seed of the large-board search
    #[arg(long, value_name = "N", help_heading = SEARCH, default_value_t = 0, conflicts_with = "uses_a_formula")]
    pub seed: u64,
    #[command(flatten)]
    pub sat: SatArgs,
    /// The formula asks for a game of K or more moves
    #[arg(long, value_name = "K", help_heading = EXTERNAL, requires = "uses_a_formula")]
    pub at_least: Option<usize>,
}

const ANSWER: &str = "Answer";
const SEARCH: &str = "Search";
const EXTERNAL: &str = "External solvers";

#[derive(Args)]
pub(super) struct ShowArgs {
    /// Print one JSON object for each input
    #[arg(long, help_heading = ANSWER)]
    pub json: bool,
    /// Also write a picture of the answer
    #[arg(long, value_name = "FILE", help_heading = ANSWER, conflicts_with = "export")]
    pub svg: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct SatArgs {
    /// Run SAT and DFS; answer only if they agree
    #[arg(long, help_heading = SEARCH, conflicts_with_all = ["export", "model"])]
    pub cross_check: bool,
    /// Write the formula and stop; `-` is stdout
    #[arg(long, value_name = "FILE", help_heading = EXTERNAL)]
    pub dimacs: Option<PathBuf>,
    /// Write a refutation: DRAT, or LRAT for *.lrat
    #[arg(long, value_name = "FILE", help_heading = EXTERNAL)]
    pub proof: Option<PathBuf>,
    /// Turn a solver's answer back into moves
    #[arg(long, value_name = "FILE", help_heading = EXTERNAL, conflicts_with_all = ["export", "json", "svg"])]
    pub model: Option<PathBuf>,
    /// Use `cadical`, `minisat {cnf} {out}` or the like
    #[arg(long, value_name = "COMMAND", help_heading = EXTERNAL, value_hint = ValueHint::CommandString,
        conflicts_with_all = ["export", "model"])]
    pub solver: Option<SolverCommand>,
}

impl SatArgs {
    pub fn exports(&self) -> bool {
        self.dimacs.is_some() || self.proof.is_some()
    }

    /// The first option given that makes sense for the SAT backend only.
    pub fn needing_sat(&self) -> Option<&'static str> {
        let given = [
            ("--dimacs", self.dimacs.is_some()),
            ("--proof", self.proof.is_some()),
            ("--solver", self.solver.is_some()),
        ];
        given.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }
}

#[derive(Args)]
pub(super) struct VerifyArgs {
    /// A board or a game; `-` is standard input
    pub puzzle: PathBuf,
    /// A move as `--moves` prints it, or a list as `reconstruct` prints it
    pub moves: PathBuf,
}

#[derive(Subcommand)]
pub(super) enum Generate {
    /// A jump-all board whose answer follows from its construction
    Board {
        /// Rows and columns, up to 1000
        #[arg(long, default_value_t = 26)]
        size: usize,
        /// The first four have one winner, the next two, and the four after that none
        #[arg(long, default_value = "trail", value_parser = one_of(Family::ALL, Family::name))]
        family: Family,
        /// Roughly the share of capturable squares that hold a piece, from 0 to 1
        #[arg(long, default_value_t = 0.9)]
        density: f64,
        /// The same seed always gives the same board
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// A solvable game, from a random playout
    Game {
        /// From 3 to 50
        #[arg(long, default_value_t = 8)]
        columns: usize,
        /// From 3 to 50
        #[arg(long, default_value_t = 8)]
        rows: usize,
        /// Pawns a side [default: one for every eight squares]
        #[arg(long)]
        pawns: Option<usize>,
        /// Moves to play, unless a side is stuck sooner
        #[arg(long, default_value_t = 20)]
        moves: usize,
        /// Where the pawns start
        #[arg(long, default_value = "home",
            value_parser = one_of(&[Placement::Home, Placement::Scattered], Placement::name))]
        layout: Placement,
        /// The chance, from 0 to 1, that a side captures when it can
        #[arg(long, default_value_t = Playout::DEFAULT_CAPTURES)]
        captures: f64,
        /// The same seed always gives the same game
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

/// Parses a library enum by name, without tying the library's types to clap.
fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |text| {
        all.iter().copied().find(|&value| name(value) == text).ok_or("unknown name")
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0 && seconds.is_finite());
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
