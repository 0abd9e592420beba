//! The captions and marks that terminal text and pictures share.

use crate::draughts::{self, Position};
use crate::geometry::Square;
use crate::jump_all::{Dialect, Move, Obstacle, Reason};
use crate::text::counted;

/// The squares that show a reason: those it names, or else the kings themselves. A king that
/// blocks has a reason of its own, so that one marks it.
pub(super) fn marked_squares(reason: &Reason) -> Vec<Square> {
    match (reason.obstacle, &reason.squares[..]) {
        (Obstacle::Blocked, [_, pieces @ ..]) => [&reason.kings, pieces].concat(),
        (_, []) => reason.kings.clone(),
        (_, squares) => squares.to_vec(),
    }
}

pub(super) fn headline(dialect: Dialect, chain: &Move) -> String {
    format!("{} wins in {}", dialect.square(chain.start()), counted(chain.jumps().count(), "jump"))
}

/// `White to move, under english rules.`
pub(super) fn position_in_words(position: &Position) -> String {
    format!("{} to move, under {}.", position.turn(), position.rules())
}

/// The long form, with spaces at which it can be broken if it is too long for a line.
pub(super) fn move_in_words(capture: &draughts::Move) -> String {
    const LONGEST_UNBROKEN: usize = 12;
    let mut text = capture.to_string();
    if capture.path().len() > LONGEST_UNBROKEN {
        let names: Vec<_> = capture.path().iter().map(|&at| capture.rules().name(at)).collect();
        text = names.join(&format!(" {} ", capture.separator()));
    }
    let crowning = if capture.crowns() { ", and crowns" } else { "" };
    format!("{text} takes {}{crowning}.", counted(capture.captured().len(), "piece"))
}
