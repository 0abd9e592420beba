//! `--explain`: boards and sentences for the terminal. Colour adds emphasis, never meaning.

use std::collections::HashMap;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::words::{headline, marked_squares};
use crate::geometry::Square;
use crate::jump_all::stress::Contest;
use crate::jump_all::{Board, Cell, Dialect, Move, Reason, Solution, explain, solve_by_dfs};

/// An [`explanation`] of a larger board has no diagram.
const LARGEST_DRAWN: usize = 100;
const LINE_WIDTH: usize = 78;
const WINNER: Style = AnsiColor::Green.on_default().bold();
const FAINT: Style = Style::new().dimmed();
/// How each reason's squares are marked. No board has more reasons than this.
const MARKS: [(char, char, AnsiColor); 6] = [
    ('[', ']', AnsiColor::Red),
    ('(', ')', AnsiColor::Yellow),
    ('{', '}', AnsiColor::Cyan),
    ('<', '>', AnsiColor::Magenta),
    ('|', '|', AnsiColor::Blue),
    ('*', '*', AnsiColor::Green),
];

/// What is drawn on a square in place of its symbol.
type Labels = HashMap<Square, (String, Style)>;

/// The board as text, with each winning move of `solution` and the reason of every other king.
///
/// `solution` must be that of `board`. With `colour`, the text has ANSI escape sequences.
pub fn explanation(board: &Board, solution: &Solution, colour: bool) -> String {
    explanation_in(Dialect::Icpc, board, solution, colour)
}

/// The same in the symbols and the coordinates of a `contest`, with no colour.
pub fn contest_explanation(board: &Board, contest: Contest) -> String {
    explanation_in(contest.dialect(board), board, &solve_by_dfs(board), false)
}

fn explanation_in(dialect: Dialect, board: &Board, solution: &Solution, colour: bool) -> String {
    let (moves, reasons) = (solution.moves(), &explain(board));
    let mut transcript = Transcript { dialect, board, colour, lines: Vec::new() };
    let has_jumps = moves.iter().any(|chain| chain.jumps().next().is_some());
    if has_jumps {
        for chain in moves {
            transcript.winning_move(chain);
        }
    } else if reasons.is_empty() {
        transcript.diagram(&Labels::new());
        transcript.paragraph(if moves.is_empty() {
            "There is no Black king."
        } else {
            "There is no White piece, so every king wins without a jump."
        });
    }
    if !reasons.is_empty() {
        transcript.reasons(reasons);
    }
    if board.size() > LARGEST_DRAWN {
        transcript
            .paragraph("The board is too large to draw as text, but an SVG picture can show it.");
    }
    transcript.lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

struct Transcript<'a> {
    dialect: Dialect,
    board: &'a Board,
    colour: bool,
    lines: Vec<String>,
}

impl Transcript<'_> {
    fn paint(&self, text: &str, style: Style) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    fn symbol(&self, square: Square) -> char {
        self.dialect.symbol(self.board.symbol(square))
    }

    fn paragraph(&mut self, text: &str) {
        self.lines.extend([String::new(), text.to_owned()]);
    }

    fn winning_move(&mut self, chain: &Move) {
        let captures = chain.jumps().zip(1usize..);
        let mut labels: Labels = captures
            .map(|((from, to), number)| (from.midpoint(to), (number.to_string(), WINNER)))
            .collect();
        labels.insert(chain.start(), (format!("={}=", self.dialect.symbol('B')), WINNER));
        self.diagram(&labels);
        self.paragraph(&format!(
            "{}, taking the {}s in the order of their numbers:",
            headline(self.dialect, chain),
            self.dialect.victim()
        ));
        let route = chain.path().iter().map(|&square| self.dialect.square(square)).join(" ");
        self.lines
            .extend(textwrap::wrap(&route, LINE_WIDTH).iter().map(|line| format!("  {line}")));
    }

    fn reasons(&mut self, reasons: &[Reason]) {
        let mut labels = Labels::new();
        let mut sentences = vec![String::new()];
        for (reason, &(open, close, colour)) in reasons.iter().zip(MARKS.iter().cycle()) {
            let style = colour.on_default().bold();
            for square in marked_squares(reason) {
                labels
                    .entry(square)
                    .or_insert_with(|| (format!("{open}{}{close}", self.symbol(square)), style));
            }
            let reason = reason.in_words(self.dialect);
            sentences.push(format!("{} {reason}", self.paint(&format!("{open} {close}"), style)));
        }
        self.diagram(&labels);
        self.lines.extend(sentences);
    }

    fn diagram(&mut self, labels: &Labels) {
        let size = self.board.size();
        if size > LARGEST_DRAWN {
            return;
        }
        let width = labels.values().map(|(label, _)| label.len()).fold(3, usize::max);
        let margin = size.to_string().len();
        let letters =
            (0..size).map(|column| format!("{:^width$}", self.dialect.column(column))).join("");
        let letters = format!("{:margin$} {letters}", "");
        self.lines.extend([String::new(), letters.clone()]);
        for row in (0..size).rev() {
            let cell = |column| {
                let square = Square::new(column, row);
                let style = if self.board.cell(square) == Cell::Empty {
                    FAINT
                } else {
                    Style::new().bold()
                };
                let plain = (self.symbol(square).to_string(), style);
                let (label, style) = labels.get(&square).unwrap_or(&plain);
                self.paint(&format!("{label:^width$}"), *style)
            };
            let line =
                format!("{:margin$} {}", self.dialect.row(row), (0..size).map(cell).join(""));
            self.lines.push(line);
        }
        self.lines.push(letters);
    }
}
