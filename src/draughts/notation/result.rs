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
fn plain(score: &str) -> String {
    score.chars().filter_map(plain_char).collect()
}

fn plain_char(c: char) -> Option<char> {
    (!is_blank(c)).then_some(if c == ':' || DASHES.contains(&c) { '-' } else { c })
}

/// The length of the `result` at the start of `text`, however that is spaced.
pub(super) fn repeated_length(text: &str, result: &str) -> Option<usize> {
    let mut found =
        text.char_indices().filter_map(|(at, c)| Some((at + c.len_utf8(), plain_char(c)?)));
    let mut wanted = result.chars().filter_map(plain_char);
    let length = wanted.try_fold(0, |_, c| found.next().filter(|it| it.1 == c).map(|it| it.0))?;
    let is_whole = !text[length..].starts_with(char::is_alphanumeric);
    (is_whole && result.contains(char::is_alphanumeric)).then_some(length)
}

/// The length of the score at the start of `text`: two shares of a game's one or two points, such
/// as `1-0` or `1½-½`. No move looks like that.
pub(super) fn score_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 12;
    let is_part = |c: &char| c.is_ascii_digit() || "./½+".contains(*c) || DASHES.contains(c);
    let length = text.chars().take(LONGEST).take_while(is_part).map(char::len_utf8).sum();
    let word = text[..length].trim_end_matches('.');
    let total =
        |(at, dash): (usize, &str)| Some(points(&word[..at])? + points(&word[at + dash.len()..])?);
    let is_score =
        word == "1/2" || word.match_indices(DASHES).filter_map(total).any(|it| it < 2.001);
    is_score.then_some(word.len())
}

/// Some tournaments put a sign behind the points for a draw.
fn points(text: &str) -> Option<f32> {
    match text.trim_end_matches(['+', '-']) {
        "1/2" | "½" => Some(0.5),
        "1½" => Some(1.5),
        number if number.starts_with(['0', '1', '2']) => number.parse().ok(),
        _ => None,
    }
}
