//! The result of a game, as a `Result` tag or the word behind the last move gives it.

use super::cursor::DASHES;
use crate::draughts::Rules;
use crate::geometry::Colour;
use crate::input::is_blank;

/// How a game ends, or is said to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// This side wins.
    Win(Colour),
    /// Neither does.
    Draw,
}

impl GameResult {
    /// The first score is that of the side that opens a game: in English draughts, Black.
    /// `*`, and the `0-0` of a double forfeit, are no result.
    pub(in crate::draughts) fn read(text: &str, rules: Rules) -> Option<Self> {
        match &*plain(text) {
            "1-0" | "2-0" | "10-0" => Some(Self::Win(rules.first_to_move())),
            "0-1" | "0-2" | "0-10" => Some(Self::Win(!rules.first_to_move())),
            "1-1" | "5-5" | "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" => Some(Self::Draw),
            _ => None,
        }
    }
}

/// A score with no spaces, and a hyphen.
pub(super) fn plain(score: &str) -> String {
    score.replace(is_blank, "").replace(DASHES, "-").replace(':', "-")
}
