//! The formats of USACO's December 2008 "Checkers", which asks for any one winning move.
//!
//! [`Board::read`] reads that contest's boards like any other.

use itertools::Itertools;

use super::{Board, Move};
use crate::geometry::Square;
use crate::input::{InputError, Symbols, TextLine, Word, WordsPerLine, lines};

pub(crate) const NO_MOVE: &str = "impossible";
pub(crate) const WORDS_PER_LINE: WordsPerLine = WordsPerLine(2, 2);

/// The board in the contest's symbols: `-`, `+`, `K` and `o`.
pub(crate) fn board_text(board: &Board) -> String {
    board.to_string().chars().map(|symbol| Symbols::Usaco.written_for(symbol)).collect()
}

/// The contest's output: `row column` for the start and each landing, counted from 1 at the top
/// left, or else `impossible`. Each line ends in a line feed.
pub fn answer(board: &Board, chain: Option<&Move>) -> String {
    let line = |square: &Square| {
        format!("{} {}\n", board.size().saturating_sub(square.row()), square.column() + 1)
    };
    chain.map_or_else(|| format!("{NO_MOVE}\n"), |chain| chain.path().iter().map(line).collect())
}

/// Reads what [`answer`] writes. The move has not been replayed.
pub(crate) fn read_answer(board: &Board, text: &str) -> Result<Option<Move>, InputError> {
    let only_word = lines(text).exactly_one().ok().and_then(TextLine::exactly);
    if only_word.is_some_and(|[word]| word.text == NO_MOVE) {
        return Ok(None);
    }
    let square = |line: TextLine| match line.exactly().map(|words| words.map(Word::number)) {
        Some([Some(row), Some(column)])
            if [row, column].iter().all(|at| (1..=board.size()).contains(at)) =>
        {
            Ok(Square::new(column - 1, board.size() - row))
        }
        _ => {
            Err(line.error(format!("expected a row and a column, each from 1 to {}", board.size())))
        }
    };
    let squares: Vec<Square> = lines(text).map(square).try_collect()?;
    let (&start, landings) = squares.split_first().ok_or_else(|| {
        InputError::new(format!("there is no move: expected lines of `row column`, or `{NO_MOVE}`"))
    })?;
    Ok(Some(Move::new(start, landings.iter().copied())))
}
