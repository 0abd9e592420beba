//! The `generate` command.

use super::args::Generate;
use super::console;
use super::failure::Outcome;
use crate::jump_all;
use crate::reconstruct::{self, Playout};
use crate::text::counted;

const SQUARES_PER_DEFAULT_PAWN: usize = 8;

pub(super) fn run(what: &Generate) -> Outcome {
    match *what {
        Generate::Board { size, family, density, seed } => {
            console::print(jump_all::generate(family, size, density, seed)?)
        }
        Generate::Game { columns, rows, pawns, moves, layout, captures, seed } => {
            let pawns = pawns.unwrap_or(columns.saturating_mul(rows) / SQUARES_PER_DEFAULT_PAWN);
            let playout =
                Playout { columns, rows, pawns, moves, placement: layout, captures, seed };
            let (puzzle, game) = reconstruct::generate(&playout)?;
            console::print(puzzle)?;
            let played = game.moves().len();
            let why = if played < moves { ", after which a side could not move" } else { "" };
            console::remark(format_args!("{} played{why}", counted(played, "move")));
            Ok(())
        }
    }
}
