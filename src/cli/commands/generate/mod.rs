//! The `generate` command.

mod kattis;
mod test_set;

use checkers_sat::jump_all::{self, Family};
use checkers_sat::reconstruct::{self, Placement, Playout, Style};
use clap::{Args, Subcommand};

use crate::cli::args::one_of;
use crate::cli::failure::Outcome;
use crate::cli::io::console;
use crate::cli::text::counted;

const DEFAULT_SIZE: usize = 26;
const SQUARES_PER_DEFAULT_PAWN: usize = 8;

#[derive(Subcommand)]
pub(super) enum Generate {
    /// A jump-all board whose answer follows from its construction
    Board {
        /// Rows and columns, up to 1000 [default: 26, or enough for --pieces]
        #[arg(long)]
        size: Option<usize>,
        /// One winner: circuit, trail, bridge, decoys. Two: two-winners. None: wrong-start,
        /// four-odd, split, blocked. Unknown: random
        #[arg(long, default_value = "trail", hide_possible_values = true,
            value_parser = one_of(Family::ALL.iter().map(|&family| (family.name(), family))))]
        family: Family,
        /// Roughly the share of capturable squares that hold a piece, from 0 to 1
        #[arg(long, default_value_t = 0.9)]
        density: f64,
        /// About this many White pieces, in place of --density
        #[arg(long, value_name = "N", conflicts_with = "density")]
        pieces: Option<usize>,
        /// The same seed always gives the same board
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// A solvable reconstruction puzzle, made by playing moves
    Game(GameArgs),
    /// A judge's inputs and answers for one of the contests
    Tests(test_set::TestsArgs),
}

#[derive(Args)]
pub(super) struct GameArgs {
    /// From 3 to 50
    #[arg(long, default_value_t = 8)]
    columns: usize,
    /// From 3 to 50
    #[arg(long, default_value_t = 8)]
    rows: usize,
    /// Pawns a side [default: one for every eight squares]
    #[arg(long)]
    pawns: Option<usize>,
    /// Black's pawns, in place of --pawns
    #[arg(long, value_name = "PAWNS")]
    black: Option<usize>,
    /// White's pawns, in place of --pawns
    #[arg(long, value_name = "PAWNS")]
    white: Option<usize>,
    /// Moves to play, unless a side is stuck sooner
    #[arg(long, default_value_t = 20)]
    moves: usize,
    /// Where the pawns start
    #[arg(long, default_value = "home",
        value_parser = one_of([Placement::Home, Placement::Scattered].map(|layout| (layout.name(), layout))))]
    layout: Placement,
    /// How the moves are chosen
    #[arg(long, default_value = "random",
        value_parser = one_of(Style::ALL.iter().map(|&style| (style.name(), style))))]
    style: Style,
    /// The chance, from 0 to 1, that a side captures when it can
    #[arg(long, default_value_t = Playout::new(0, 0, 0, 0).captures)]
    captures: f64,
    /// The same seed always gives the same puzzle
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(what: &Generate) -> Outcome {
    match *what {
        Generate::Board { size, family, density, pieces, seed } => console::print(match pieces {
            Some(pieces) => jump_all::generate_with_pieces(family, size, pieces, seed)?,
            None => jump_all::generate(family, size.unwrap_or(DEFAULT_SIZE), density, seed)?,
        }),
        Generate::Game(ref args) => game(args),
        Generate::Tests(ref args) => test_set::run(args),
    }
}

fn game(args: &GameArgs) -> Outcome {
    let GameArgs { columns, rows, pawns, black, white, moves, layout, style, captures, seed } =
        *args;
    let pawns = pawns.unwrap_or(columns.saturating_mul(rows) / SQUARES_PER_DEFAULT_PAWN);
    let mut playout = Playout::new(columns, rows, pawns, moves);
    (playout.black_pawns, playout.white_pawns, playout.placement) = (black, white, layout);
    (playout.style, playout.captures, playout.seed) = (style, captures, seed);
    let (puzzle, game) = reconstruct::generate(&playout)?;
    console::print(puzzle)?;
    let played = game.moves().len();
    let why = if played < moves { ", after which a side could not move" } else { "" };
    console::remark(format_args!("{} played{why}", counted(played, "move")));
    Ok(())
}
