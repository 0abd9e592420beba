//! A game as a first board and the cells that each move changes.

use itertools::{Itertools, izip};

use super::html::{Html, fault, html, prose};
use crate::draughts::{Element, Line, Piece, Position, Rank, Written};
use crate::geometry::{Colour, Square};
use crate::reconstruct::{Game, Played, Puzzle, is_dark};
use crate::render::canvas::{Canvas, Panel, Point};
use crate::render::position_picture::{View, empty_board};

/// What a cell holds for this piece. An empty one holds 0.
pub(super) fn code(piece: Piece) -> usize {
    1 + piece.index()
}

/// A board, row by row from the top left. A position has one more: a man of the side to move.
pub(super) type Cells = Vec<usize>;

/// An empty board.
#[derive(Clone, PartialEq)]
pub(super) struct Frame {
    pub shapes: Html,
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

pub(super) struct Animation {
    pub(super) frame: Frame,
    pub(super) start: Cells,
    /// The step that it opens on, and the board there.
    pub(super) first: (usize, Cells),
    /// The same for the main line's end.
    pub(super) last: (usize, Cells),
    pub(super) opens_as_usual: bool,
    pub(super) moves: Html,
    pub(super) tries: Vec<Html>,
}

/// Where the squares of a position are drawn.
#[derive(Clone, Copy)]
struct Layout(View, usize);

impl Layout {
    fn of(position: &Position, is_flipped: bool) -> Self {
        Self(View::of(position, Point(0.0, 0.0), is_flipped), position.rules().size())
    }

    /// It opens at the `first` of the main line's `steps`.
    fn animation(self, steps: &[Position], first: usize, moves: Html) -> Animation {
        let (rules, mut canvas, last) = (steps[0].rules(), Canvas::default(), steps.len() - 1);
        empty_board(&mut canvas, self.0, rules, None);
        let names =
            rules.squares().map(|it| format!("{}:{}", self.cell(it), rules.name(it))).join(" ");
        let (columns, rows, has_numbers) = (self.1, self.1, rules.has_numbers());
        Animation {
            frame: Frame { shapes: canvas.into(), columns, rows, has_numbers, names },
            start: self.cells(&steps[0]),
            first: (first, self.cells(&steps[first])),
            last: (last, self.cells(&steps[last])),
            opens_as_usual: first == 0 && steps[0] == Position::start(rules),
            moves,
            tries: Vec::new(),
        }
    }

    fn cell(self, square: Square) -> usize {
        let Point(x, y) = self.0.centre(square);
        y as usize * self.1 + x as usize
    }

    fn cells(self, position: &Position) -> Cells {
        let mut cells = vec![0; self.1 * self.1];
        position.pieces().for_each(|(square, piece)| cells[self.cell(square)] = code(piece));
        cells.push(man(position.turn()));
        cells
    }

    /// Adds the position after each step of these `elements` to the `steps` of their line.
    fn moves(self, elements: &[Element], steps: &mut Vec<Position>) -> Html {
        // A variation replaces the move before it, and else starts where the line has come to.
        let (mut branch, mut is_behind_move) = (steps.len() - 1, false);
        let parts = elements.iter().map(|element| {
            let follows_move =
                std::mem::replace(&mut is_behind_move, matches!(element, Element::Move(_)));
            let here = steps.len() - 1;
            match element {
                Element::Move(written) => {
                    let name = name_of(written, follows_move);
                    branch = here;
                    let Some(played) = &written.played else { return html!("unplayed", name) };
                    self.step(&name, steps[here].after(played), steps)
                }
                Element::Setup(position) => {
                    branch = here + 1;
                    let fen = html!("comment", text = position.to_string());
                    vec![self.step("New position:", position.clone(), steps), fen].into()
                }
                Element::Variation(line) => self.variation(line, branch, steps),
                Element::Comment(text) | Element::Text(text) => {
                    html!("comment", text = prose(text))
                }
                Element::Fault(text) => fault(text),
            }
        });
        parts.collect_vec().into()
    }

    fn step(self, name: &str, next: Position, steps: &mut Vec<Position>) -> Html {
        let cells = izip!(0.., self.cells(&steps[steps.len() - 1]), self.cells(&next));
        steps.push(next);
        step(name, cells.filter(|it| it.1 != it.2).map(|(cell, _, piece)| (cell, piece)))
    }

    /// It branches off `after` so many of the `steps` of the line around it.
    fn variation(self, line: &[Element], after: usize, steps: &[Position]) -> Html {
        html!("variation", after, moves = self.moves(line, &mut vec![steps[after].clone()]))
    }
}

/// A move with its number and its marks. A numeric annotation glyph becomes its usual symbol.
fn name_of(Written { turn, text, marks, .. }: &Written, follows_move: bool) -> String {
    const GLYPHS: &str = "$1 ! $2 ? $3 !! $4 ?? $5 !? $6 ?! $7 □ $10 = $11 = $12 = $13 ∞ $14 ⩲ $15 ⩱ \
        $16 ± $17 ∓ $18 +− $19 −+ $22 ⨀ $23 ⨀ $36 ↑ $37 ↑ $40 → $41 → $132 ⇆ $133 ⇆ $146 N";
    let mut name = match (turn.is_second, follows_move) {
        (false, _) => format!("{}. {text}", turn.number),
        (true, true) => text.clone(),
        (true, false) => format!("{}... {text}", turn.number),
    };
    for mark in marks {
        let symbol =
            GLYPHS.split(' ').tuples().find(|(code, _)| code == mark).map_or(&**mark, |it| it.1);
        name.extend([if symbol.starts_with(['!', '?', '*', '(']) { "" } else { " " }, symbol]);
    }
    name
}

impl Animation {
    /// It opens after so many plies of the main line, or at its very start.
    pub fn of(start: &Position, text: &[Element], ply: Option<usize>, is_flipped: bool) -> Self {
        let (layout, mut steps) = (Layout::of(start, is_flipped), vec![start.clone()]);
        let moves = layout.moves(text, &mut steps);
        let is_played =
            |it: &&Element| matches!(it, Element::Move(Written { played: Some(_), .. }));
        let mut plies = text
            .iter()
            .filter(|it| is_played(it) || matches!(it, Element::Setup(_)))
            .positions(|it| is_played(&it));
        layout.animation(
            &steps,
            ply.map_or(0, |ply| plies.nth(ply).unwrap_or(steps.len() - 1)),
            moves,
        )
    }

    /// The `line` may be folded away from some ply on, under a summary. Each of the `tries` is a first
    /// move, `legal` or `illegal`, by its squares and with what to tell a pupil who makes it.
    pub fn of_problem(
        line: &Line,
        fold: Option<(usize, String)>,
        authors: &[Element],
        tries: impl Iterator<Item = (&'static str, Vec<Square>, String)>,
    ) -> Self {
        let (layout, mut steps) = (Layout::of(line.start(), false), vec![line.start().clone()]);
        let text = line.movetext();
        let (open, folded) = text.split_at(fold.as_ref().map_or(text.len(), |fold| fold.0));
        let mut moves = vec![layout.moves(open, &mut steps)];
        moves.extend(
            fold.map(|(_, summary)| {
                html!("fold", summary, moves = layout.moves(folded, &mut steps))
            }),
        );
        if !authors.is_empty() {
            let heading = Element::Comment("The author's line:".to_owned());
            moves.push(layout.variation(&[&[heading], authors].concat(), 0, &steps));
        }
        let tries = tries.map(|(kind, path, reply)| {
            html!("try", kind, path = path.into_iter().map(|it| layout.cell(it)).join(" "), reply)
        });
        Self { tries: tries.collect(), ..layout.animation(&steps, 0, moves.into()) }
    }

    pub fn of_reconstruction(puzzle: &Puzzle, game: &Game) -> Self {
        let (columns, rows, mut canvas) = (puzzle.columns(), puzzle.rows(), Canvas::default());
        let panel = Panel { corner: Point(0.0, 0.0), columns, rows, first_row_is_at_top: true };
        canvas.board(panel, is_dark, |column| (column + 1).to_string());
        let [start, end]: [Cells; 2] = [&puzzle.earlier, &puzzle.later]
            .map(|board| board.squares().map(|square| board[square].map_or(0, man)).collect());
        let cell = |square: Square| square.row() * columns + square.column();
        let name = |square: Square| format!("({},{})", square.column() + 1, square.row() + 1);
        let history = puzzle.play_out(game).history.into_iter().enumerate();
        let moves = history.map(|(ply, Played { from, to, captured })| {
            let sign = if captured.is_some() { '×' } else { '→' };
            let changes = [(cell(from), 0), (cell(to), man(Colour::to_move(ply)))].into_iter();
            let name = format!("{}. {}{sign}{}", ply + 1, name(from), name(to));
            step(&name, changes.chain(captured.map(|victim| (cell(victim), 0))))
        });
        let shapes = canvas.into();
        Self {
            frame: Frame { shapes, columns, rows, has_numbers: false, names: String::new() },
            first: (0, start.clone()),
            start,
            last: (game.moves().len(), end),
            opens_as_usual: false,
            moves: moves.collect_vec().into(),
            tries: Vec::new(),
        }
    }
}

fn man(colour: Colour) -> usize {
    code(Piece { colour, rank: Rank::Man })
}

/// A change is a cell with what it holds afterwards.
fn step(name: &str, changes: impl Iterator<Item = (usize, usize)>) -> Html {
    html!("step", name, changes = changes.map(|(cell, piece)| format!("{cell}:{piece}")).join(" "))
}
