//! The diagrams of a page. Each kind of empty board and of piece is drawn once, and the diagrams
//! refer to those.

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

use crate::draughts::{Piece, Position, Rank, Rules};
use crate::geometry::{Colour, Square};
use crate::render::canvas::{Canvas, Point, SCALE};
use crate::render::position_picture::{View, draw_piece, empty_board};

/// A board, row by row from the top left. A position has one more: a man of the side to move.
pub(super) type Cells = Vec<usize>;

/// What a cell holds for this piece. An empty one holds 0.
fn code(piece: Piece) -> usize {
    1 + piece.index()
}

pub(super) fn man(colour: Colour) -> usize {
    code(Piece { colour, rank: Rank::Man })
}

/// As the script reads them: each cell with what it holds afterwards.
pub(super) fn changes(cells: impl Iterator<Item = (usize, usize)>) -> String {
    cells.map(|(cell, piece)| format!("{cell}:{piece}")).join(" ")
}

/// Where the squares of a position are drawn.
#[derive(Clone, Copy)]
pub(super) struct Grid(View, Rules);

impl Grid {
    pub fn of(position: &Position, is_flipped: bool) -> Self {
        Self(View::of(position, Point(0.0, 0.0), is_flipped), position.rules())
    }

    pub fn cell(self, square: Square) -> usize {
        let Point(x, y) = self.0.centre(square);
        y as usize * self.1.size() + x as usize
    }

    pub fn cells(self, position: &Position) -> Cells {
        let mut cells = vec![0; self.1.size().pow(2)];
        position.pieces().for_each(|(square, piece)| cells[self.cell(square)] = code(piece));
        cells.push(man(position.turn()));
        cells
    }

    /// The [`changes`] from one position to the next.
    pub fn between(self, before: &Position, after: &Position) -> String {
        let before = self.cells(before);
        changes(self.cells(after).into_iter().enumerate().filter(|&(cell, it)| before[cell] != it))
    }

    pub fn frame(self) -> Frame {
        let (Self(view, rules), mut canvas) = (self, Canvas::default());
        empty_board(&mut canvas, view, rules, None);
        let names =
            rules.squares().map(|it| format!("{}:{}", self.cell(it), rules.name(it))).join(" ");
        let (columns, rows, has_numbers) = (rules.size(), rules.size(), rules.has_numbers());
        Frame { shapes: canvas.shapes(), columns, rows, has_numbers, names }
    }
}

/// An empty board.
#[derive(Clone, PartialEq)]
pub(super) struct Frame {
    /// As a [`Canvas`] has drawn them.
    pub shapes: String,
    pub columns: usize,
    pub rows: usize,
    /// If not, it has coordinates on the left and below.
    pub has_numbers: bool,
    /// `cell:name` for each square, in the order of a FEN. Without any, there is no FEN.
    pub names: String,
}

impl Frame {
    /// Then it has larger coordinates, and a sheet of paper to itself.
    pub fn is_large(&self) -> bool {
        self.columns.max(self.rows) > 20
    }

    /// The corner and the size of what is shown, with the coordinates.
    pub fn view(&self) -> [Point; 2] {
        let margin = if self.has_numbers { 0.05 } else { 1.0 };
        let corner = Point(-margin, -0.05);
        [corner, Point(self.columns as f64 + 0.05, self.rows as f64 + margin) - corner]
    }
}

/// The empty boards that a page's diagrams have used.
#[derive(Default)]
pub(super) struct Boards(Vec<Frame>);

impl Boards {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn diagram(&mut self, frame: &Frame, cells: &[usize], label: &str) -> Markup {
        let board = self.0.iter().position(|it| it == frame).unwrap_or_else(|| {
            self.0.push(frame.clone());
            self.0.len() - 1
        });
        let (&Frame { columns, rows, .. }, side) = (frame, SCALE as usize);
        let pieces = cells[..columns * rows].iter().enumerate().filter(|&(_, &piece)| piece > 0);
        html! {
            svg viewBox=(frame.view().iter().join(" ")) role="img" aria-label=(label) {
                use href={ "#board" (board) } {}
                g.marks {}
                g.pieces {
                    @for (cell, piece) in pieces {
                        @let (x, y) = (cell % columns * side, cell / columns * side);
                        use href={ "#piece" (piece) } x=(x) y=(y) {}
                    }
                }
            }
        }
    }

    /// What the diagrams refer to.
    pub fn definitions(&self) -> Markup {
        let shapes_of = |piece| {
            let mut canvas = Canvas::default();
            draw_piece(&mut canvas, Point(0.5, 0.5), piece);
            PreEscaped(canvas.shapes())
        };
        html! {
            svg.shapes aria-hidden="true" {
                defs {
                    @for piece in Piece::ALL {
                        g id={ "piece" (code(piece)) } { (shapes_of(piece)) }
                    }
                    @for (board, frame) in self.0.iter().enumerate() {
                        g id={ "board" (board) }
                            .numbers[frame.has_numbers && frame.columns <= Rules::LARGEST_REAL]
                            .coordinates[!frame.has_numbers && frame.is_large()]
                            data-columns=(frame.columns) data-names=(frame.names)
                        {
                            (PreEscaped(&frame.shapes))
                        }
                    }
                }
            }
        }
    }
}
