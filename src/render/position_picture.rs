//! A picture of a draughts position, with White at the bottom and a board for each move.

use itertools::Itertools;

use super::canvas::{Canvas, DARK_SQUARE, Font, INK, PAPER, PIECE_RADIUS, Panel, Pen, Point};
use super::words::{move_in_words, position_in_words};
use crate::draughts::{Move, Piece, Position, Rank, Rules};
use crate::geometry::{Colour, Square, column_name};
use crate::text::printable;

const MARGIN: f64 = 1.0;
const MOST_BOARDS: usize = 12;
const BOARDS_IN_A_ROW: usize = 3;
const ROUTE: &str = "#1d62d6";
const ORDER: &str = "#c4262b";
const SQUARE_NUMBER: &str = "#6b6558";
/// Smaller than on a contest board, to leave room for the square's number.
const RADIUS: f64 = 0.85 * PIECE_RADIUS;

/// An SVG picture of `position` under `title`, which names the rules and shows each of `moves` on a
/// board of its own, up to twelve. A move under other rules is left out.
pub fn position_svg(position: &Position, moves: &[Move], title: &str) -> String {
    let moves = moves.iter().filter(|capture| capture.rules() == position.rules()).collect_vec();
    let side = position.rules().size() as f64;
    let boards = moves.len().clamp(1, MOST_BOARDS);
    let in_a_row = if boards == 4 { 2 } else { boards.min(BOARDS_IN_A_ROW) };
    let width = in_a_row as f64 * (side + MARGIN) + MARGIN;
    let mut canvas = Canvas::default();
    let plain =
        Font { size: (side / 34.0).max(0.32), colour: INK, is_bold: false, is_centred: false };

    let title = printable(title);
    let mut setting = position_in_words(position);
    if moves.len() > boards {
        setting = format!("{setting} Only the first {boards} moves are drawn.");
    }
    let bold = Font { size: 1.35 * plain.size, is_bold: true, ..plain };
    let mut top =
        canvas.paragraph(Point(MARGIN, 2.0 * plain.size), width - 2.0 * MARGIN, &title, bold);
    top = canvas.paragraph(
        Point(MARGIN, top - plain.size / 2.0),
        width - 2.0 * MARGIN,
        &setting,
        plain,
    );

    for row in &(0..boards).chunks(in_a_row) {
        let mut bottom = top;
        for (place, index) in row.enumerate() {
            let corner = Point(MARGIN + place as f64 * (side + MARGIN), top);
            let capture = moves.get(index).copied();
            let below = corner
                + Point(
                    0.0,
                    board(&mut canvas, View::of(position, corner, false), position, capture)
                        + plain.size,
                );
            let caption = capture.map_or(String::new(), move_in_words);
            bottom = bottom.max(canvas.paragraph(below, side, &caption, plain));
        }
        top = bottom;
    }
    canvas.finish(Point(width, top), &format!("{title}. {setting}"))
}

/// A diagram as a book prints it: the board and the side to move, and no answer.
pub fn diagram_svg(position: &Position, is_flipped: bool) -> String {
    let (side, mut canvas) = (position.rules().size() as f64, Canvas::default());
    let margin = if position.rules().has_numbers() { 0.2 } else { MARGIN };
    let corner = Point(margin, 0.2);
    let height = board(&mut canvas, View::of(position, corner, is_flipped), position, None);
    let font = Font { is_bold: false, ..Font::label((side / 24.0).max(0.36), INK) };
    let caption = corner + Point(side / 2.0, height + font.size / 2.0);
    canvas.text(caption, &format!("{} to move", position.turn()), font);
    canvas.finish(Point(side + 2.0 * margin, caption.1 + font.size), &position_in_words(position))
}

/// A board from White's side, or from Black's.
#[derive(Clone, Copy)]
pub(super) struct View(Panel);

impl View {
    pub fn of(position: &Position, corner: Point, is_flipped: bool) -> Self {
        let size = position.rules().size();
        Self(Panel { corner, columns: size, rows: size, first_row_is_at_top: is_flipped })
    }

    /// The panel turns only the rows, so this turns the columns.
    fn mirrored(self, square: Square) -> Square {
        let Panel { columns, first_row_is_at_top: is_flipped, .. } = self.0;
        if is_flipped { Square::new(columns - 1 - square.column(), square.row()) } else { square }
    }

    pub fn centre(self, square: Square) -> Point {
        self.0.centre(self.mirrored(square))
    }
}

/// Returns the height that the board takes.
fn board(canvas: &mut Canvas, view: View, position: &Position, capture: Option<&Move>) -> f64 {
    let rules = position.rules();
    empty_board(canvas, view, rules, capture);
    for (square, piece) in position.pieces() {
        draw_piece(canvas, view.centre(square), piece);
    }
    if let Some(capture) = capture {
        marks(canvas, view, capture);
    }
    rules.size() as f64 + if rules.has_numbers() { 0.2 } else { 0.9 }
}

/// The squares with their names, and the route of a `capture`.
pub(super) fn empty_board(canvas: &mut Canvas, view: View, rules: Rules, capture: Option<&Move>) {
    let is_dark = |square| rules.is_in_play(view.mirrored(square));
    if rules.has_numbers() {
        canvas.chequers(view.0, is_dark, None);
    } else {
        let letter = |column| column_name(view.mirrored(Square::new(column, 0)).column());
        canvas.board(view.0, is_dark, letter);
    }
    if let Some(capture) = capture {
        route(canvas, view, capture);
    }
    for square in rules.squares().filter(|_| rules.has_numbers()) {
        let is_crossed = capture.is_some_and(|capture| passes(capture, square));
        number(canvas, view.centre(square), &rules.name(square), is_crossed);
    }
}

fn passes(capture: &Move, square: Square) -> bool {
    let mut legs = capture.path().iter().tuple_windows();
    capture.path().contains(&square) || legs.any(|(&from, &to)| from.towards(to).contains(&square))
}

/// In the square's top left corner, which no piece covers. Where a route may, it gets a backing.
fn number(canvas: &mut Canvas, centre: Point, name: &str, is_crossed: bool) {
    let size = (0.48 / name.len() as f64).min(0.22);
    let at = centre + Point(-0.48, -0.39);
    if is_crossed {
        let (width, half) = (0.56 * size * name.len() as f64, 0.42 * size);
        let corners = [(0.0, -half), (width, -half), (width, half), (0.0, half)];
        canvas.polygon(&corners.map(|(x, y)| at + Point(x, y)), DARK_SQUARE);
    }
    canvas.text(at, name, Font { size, colour: SQUARE_NUMBER, is_bold: false, is_centred: false });
}

pub(super) fn draw_piece(canvas: &mut Canvas, centre: Point, piece: Piece) {
    let fill = if piece.colour == Colour::White { PAPER } else { INK };
    canvas.circle(centre, RADIUS, fill, Pen { colour: INK, width: 0.04 });
    if piece.rank == Rank::King {
        canvas.crown(centre);
    }
}

/// One line through all the landings, with rounded turns so that two passes stay apart.
fn route(canvas: &mut Canvas, view: View, capture: &Move) {
    const ROUNDING: f64 = 0.45;
    let points = capture.path().iter().map(|&square| view.centre(square)).collect_vec();
    let turns = points.iter().tuple_windows().map(|(&from, &at, &to)| {
        let [before, after] = [from, to].map(|other| at + (other - at).unit() * ROUNDING);
        format!("L{before}Q{at} {after}")
    });
    let (start, end) = (points[0], view.centre(capture.end()));
    let pen = Pen { colour: ROUTE, width: 0.09 };
    canvas.path(format_args!("M{start}{}L{end}", turns.format("")), "none", pen);
    for (&from, &to) in points.iter().tuple_windows() {
        canvas.arrowhead(from, to - (to - from).unit() * ROUNDING, 0.34, ROUTE);
    }
    canvas.circle(end, RADIUS + 0.09, "none", Pen { width: 0.07, ..pen });
}

/// A badge on each victim gives the order of capture.
fn marks(canvas: &mut Canvas, view: View, capture: &Move) {
    for (order, &victim) in (1..).zip(capture.captured()) {
        let (at, order) = (view.centre(victim) + Point(0.26, -0.28), format!("{order}"));
        canvas.circle(at, 0.23, ORDER, Pen { colour: PAPER, width: 0.03 });
        canvas.text(at, &order, Font::label((0.62 / order.len() as f64).min(0.31), PAPER));
    }
}
