//! The options of `verify`.

use std::path::PathBuf;
use std::time::Duration;

use checkers_sat::contest::{Form, Judge};
use clap::{ArgGroup, Args};

use crate::cli::args::seconds;
use crate::cli::draughts::{PositionArgs, Selection};

#[derive(Args)]
#[command(group(ArgGroup::new("form").args(["location", "count", "usaco", "reconstruct", "longest", "explain"])))]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct VerifyArgs {
    /// A contest's puzzle, a position or PDN games; `-` is standard input
    #[arg(required_unless_present_any = ["fen", "strict"])]
    pub puzzle: Option<PathBuf>,
    /// The answer, by default standard input; with --fen, name only this
    #[arg(conflicts_with = "fen")]
    pub answer: Option<PathBuf>,
    /// Further files of games, or with --strict, of puzzles.
    #[arg(hide = true)]
    pub more: Vec<PathBuf>,

    /// The answer must be a square, `Multiple` or `None`
    #[arg(long, hide_short_help = true)]
    location: bool,
    /// The answer must be the number of winners
    #[arg(long)]
    count: bool,
    /// The answer must be USACO's move, or `impossible`
    #[arg(long)]
    usaco: bool,
    /// The answer must be a reconstruction's list of moves
    #[arg(long, hide_short_help = true)]
    reconstruct: bool,
    /// The answer must be the output of `longest`
    #[arg(long, hide_short_help = true)]
    longest: bool,
    /// Validate input files against the contest's statement
    #[arg(long, conflicts_with_all = ["longest", "explain", "svg", "time_limit", "rules", "fen", "size", "turn", "position", "charset"])]
    pub strict: bool,
    /// Compare a reconstruction with the best known
    #[arg(long)]
    pub explain: bool,
    /// List the smallest corrections of a PDN game
    #[arg(long, conflicts_with_all = ["form", "strict", "svg"])]
    pub repair: bool,
    /// Replay only these games of a PDN file, such as 7 or 1-30,42
    #[arg(long, value_name = "LIST", hide_short_help = true, conflicts_with_all = ["form", "strict", "svg"])]
    pub game: Option<Selection>,
    /// Print the verdict as a JSON object
    #[arg(long)]
    pub json: bool,
    /// Also write a picture of the moves, right or wrong
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Limit the search for a better answer, or for each game's repairs
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10", hide_short_help = true)]
    pub time_limit: Duration,
    #[command(flatten)]
    pub position: PositionArgs,
}

impl VerifyArgs {
    pub(super) fn judge(&self) -> Judge {
        let mut judge = Judge::default();
        (judge.appraises, judge.draws) = (self.explain, self.svg.is_some());
        judge.form = self.form().map(|(_, form)| form);
        judge
    }

    /// The form that the answer must have, with the option that says so.
    pub(super) fn form(&self) -> Option<(&'static str, Form)> {
        let given = [
            self.location.then_some(("--location", Form::Location)),
            self.count.then_some(("--count", Form::Count)),
            self.usaco.then_some(("--usaco", Form::Usaco)),
            self.reconstruct.then_some(("--reconstruct", Form::Game)),
            self.longest.then_some(("--longest", Form::Longest)),
        ];
        given.into_iter().flatten().next()
    }
}
