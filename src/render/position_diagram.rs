//! A draughts position for the terminal. Colour adds emphasis, never meaning.

use std::collections::HashMap;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::words::{move_in_words, position_in_words};
use crate::draughts::{Move, Piece, Position, Rank};
use crate::geometry::{Colour, Square, column_name};

const LINE_WIDTH: usize = 78;
const ROUTE: Style = AnsiColor::Green.on_default().bold();
const VICTIM: Style = AnsiColor::Red.on_default().bold();
const PIECES: &str = "w and b are men, W and B kings.";
const MARKS: &str = "=w= moves, b:1 is its first victim, ( ) is a landing and / \\ a flight.";

type Labels = HashMap<Square, (String, Style)>;

/// A text diagram of `position` with White at the bottom, for each of `moves` or else just once.
/// It names the rules. A move under other rules is left out.
pub fn position_diagram(position: &Position, moves: &[Move], colour: bool) -> String {
    let moves = moves.iter().filter(|capture| capture.rules() == position.rules()).collect_vec();
    if moves.is_empty() {
        return plain_diagram(position, false, colour);
    }
    let mut lines = vec![heading(position), MARKS.to_owned()];
    for capture in moves {
        lines.extend(board(position, &labels(position, capture), false, colour));
        lines.push(String::new());
        lines.extend(
            textwrap::wrap(&move_in_words(capture), LINE_WIDTH).into_iter().map(String::from),
        );
    }
    joined(&lines)
}

/// The position alone, from White's side or else from Black's.
pub fn plain_diagram(position: &Position, is_flipped: bool, colour: bool) -> String {
    joined(&[vec![heading(position)], board(position, &Labels::new(), is_flipped, colour)].concat())
}

fn heading(position: &Position) -> String {
    format!("\n{} {PIECES}", position_in_words(position))
}

fn joined(lines: &[String]) -> String {
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

fn letter(piece: Piece) -> char {
    let letter = if piece.colour == Colour::White { 'w' } else { 'b' };
    if piece.rank == Rank::King { letter.to_ascii_uppercase() } else { letter }
}

fn labels(position: &Position, capture: &Move) -> Labels {
    let mut labels = Labels::new();
    for (&from, &to) in capture.path().iter().tuple_windows() {
        let stroke =
            if (from.column() < to.column()) == (from.row() < to.row()) { "/" } else { "\\" };
        for square in from.towards(to) {
            let label = labels.entry(square).or_insert_with(|| (stroke.to_owned(), ROUTE));
            if label.0 != stroke {
                "X".clone_into(&mut label.0);
            }
        }
    }
    for &landing in capture.path() {
        labels.insert(landing, (format!("({})", position.rules().name(landing)), ROUTE));
    }
    let letter_on = |square| position.piece(square).map_or('?', letter);
    for (order, &victim) in (1..).zip(capture.captured()) {
        labels.insert(victim, (format!("{}:{order}", letter_on(victim)), VICTIM));
    }
    labels.insert(capture.start(), (format!("={}=", letter_on(capture.start())), ROUTE));
    labels
}

/// Empty squares show their numbers; where squares have letters, those run along the edge.
fn board(position: &Position, labels: &Labels, is_flipped: bool, colour: bool) -> Vec<String> {
    let (rules, size) = (position.rules(), position.rules().size());
    let width = labels.values().map(|(label, _)| label.len()).fold(4, usize::max);
    let cell = |square| {
        let (label, style) = match (labels.get(&square), position.piece(square)) {
            (Some(marked), _) => marked.clone(),
            (None, Some(piece)) => (letter(piece).to_string(), Style::new().bold()),
            _ if !rules.is_in_play(square) => (String::new(), Style::new()),
            _ if rules.has_numbers() => (rules.name(square), Style::new().dimmed()),
            _ => (".".to_owned(), Style::new().dimmed()),
        };
        let style = if colour { style } else { Style::new() };
        format!("{style}{label:^width$}{style:#}")
    };
    let edge = format!("   +{}+", "-".repeat(size * width));
    let mut lines = vec![String::new(), edge.clone()];
    let turned = |line| if is_flipped { size - 1 - line } else { line };
    for row in (0..size).rev().map(turned) {
        let number = if rules.has_numbers() { String::new() } else { (row + 1).to_string() };
        let cells = (0..size).map(|column| cell(Square::new(turned(column), row)));
        lines.push(format!("{number:>2} |{}|", cells.format("")));
    }
    lines.push(edge);
    if !rules.has_numbers() {
        let letters = (0..size).map(|column| format!("{:^width$}", column_name(turned(column))));
        lines.push(format!("    {}", letters.format("")));
    }
    lines
}
