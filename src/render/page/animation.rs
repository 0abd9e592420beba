//! A game as a first board and the cells that each move changes.

use itertools::Itertools;
use maud::{Markup, html};

use super::boards::{Cells, Frame, Grid, changes, man};
use super::prose::{fault, prose};
use crate::draughts::{Element, Line, Position, Written};
use crate::geometry::{Colour, Square};
use crate::reconstruct::{Game, Played, Puzzle, is_dark};
use crate::render::canvas::{Canvas, Panel, Point};

pub(super) struct Animation {
    pub frame: Frame,
    pub start: Cells,
    /// What it opens on.
    pub first: Still,
    /// The main line's end.
    pub last: Still,
    pub opens_as_usual: bool,
    /// In any of its lines.
    pub has_steps: bool,
    pub moves: Markup,
}

/// The board after some step of the main line.
pub(super) struct Still {
    pub step: usize,
    pub cells: Cells,
    /// That step's move with its number, unless it is the start or a setup.
    pub after: Option<String>,
    /// The side to move, in a game of draughts.
    pub turn: Option<Colour>,
}

impl Animation {
    /// It opens after so many plies of the main line, or at its very start.
    pub fn of(start: &Position, text: &[Element], ply: Option<usize>, is_flipped: bool) -> Self {
        let mut walk = Walk::from(start, Grid::of(start, is_flipped));
        let moves = walk.through(text);
        let is_played =
            |it: &&Element| matches!(it, Element::Move(Written { played: Some(_), .. }));
        let mut plies = text
            .iter()
            .filter(|it| is_played(it) || matches!(it, Element::Setup(_)))
            .positions(|it| is_played(&it));
        walk.animation(ply.map_or(0, |ply| plies.nth(ply).unwrap_or(walk.last())), moves)
    }

    /// The `line` may be folded away from some ply on, under a summary.
    pub fn of_problem(line: &Line, fold: Option<(usize, String)>, authors: &[Element]) -> Self {
        let mut walk = Walk::from(line.start(), Grid::of(line.start(), false));
        let text = line.movetext();
        let (open, folded) = text.split_at(fold.as_ref().map_or(text.len(), |fold| fold.0));
        let heading = Element::Comment("The author's line:".to_owned());
        let moves = html! {
            (walk.through(open))
            @if let Some((_, summary)) = fold {
                details.fold { summary { (summary) } (walk.through(folded)) }
            }
            @if !authors.is_empty() { " " (walk.variation(&[&[heading], authors].concat(), 0)) }
        };
        walk.animation(0, moves)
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
        let (names, moves): (Vec<_>, Vec<_>) = history
            .map(|(ply, Played { from, to, captured })| {
                let sign = if captured.is_some() { '×' } else { '→' };
                let moved = [(cell(from), 0), (cell(to), man(Colour::to_move(ply)))].into_iter();
                let name = format!("{}. {}{sign}{}", ply + 1, name(from), name(to));
                let step = step(&name, &changes(moved.chain(captured.map(|it| (cell(it), 0)))));
                (name, step)
            })
            .unzip();
        let shapes = canvas.shapes();
        Self {
            frame: Frame { shapes, columns, rows, has_numbers: false, names: String::new() },
            first: Still { step: 0, cells: start.clone(), after: None, turn: None },
            start,
            last: Still { step: names.len(), cells: end, after: names.last().cloned(), turn: None },
            opens_as_usual: false,
            has_steps: !names.is_empty(),
            moves: spaced(moves.into_iter()),
        }
    }
}

/// One line of a game, as far as it has been written out.
struct Walk {
    grid: Grid,
    /// The start, and the position after each step.
    positions: Vec<Position>,
    /// The move that has led to each, with its number.
    names: Vec<Option<String>>,
    /// Its variations count too.
    has_steps: bool,
}

impl Walk {
    fn from(start: &Position, grid: Grid) -> Self {
        Self { grid, positions: vec![start.clone()], names: vec![None], has_steps: false }
    }

    fn last(&self) -> usize {
        self.positions.len() - 1
    }

    /// It opens at the `first` of these steps.
    fn animation(&self, first: usize, moves: Markup) -> Animation {
        let start = &self.positions[0];
        let still = |step: usize| Still {
            step,
            cells: self.grid.cells(&self.positions[step]),
            after: self.names[step].clone(),
            turn: Some(self.positions[step].turn()),
        };
        Animation {
            frame: self.grid.frame(),
            start: self.grid.cells(start),
            first: still(first),
            last: still(self.last()),
            opens_as_usual: first == 0 && *start == Position::start(start.rules()),
            has_steps: self.has_steps,
            moves,
        }
    }

    fn through(&mut self, elements: &[Element]) -> Markup {
        // A variation replaces the move before it, and else starts where the line has come to.
        let (mut branch, mut is_behind_move) = (self.last(), false);
        spaced(elements.iter().map(|element| {
            let follows_move =
                std::mem::replace(&mut is_behind_move, matches!(element, Element::Move(_)));
            let here = self.last();
            match element {
                Element::Move(written) => {
                    let name = name_of(written, follows_move);
                    branch = here;
                    let Some(played) = &written.played else { return html! { s { (name) } } };
                    self.names.push(Some(name_of(written, false)));
                    self.step(&name, self.positions[here].after(played))
                }
                Element::Setup(position) => {
                    branch = here + 1;
                    self.names.push(None);
                    html! { (self.step("New position:", position.clone())) " " i { (position) } }
                }
                Element::Variation(line) => self.variation(line, branch),
                Element::Comment(text) => html! { i { (prose(text)) } },
                Element::Text(text) => {
                    html! { i { (prose(&text.split(' ').map(sign_of).join(" "))) } }
                }
                Element::Fault(text) => fault(text),
            }
        }))
    }

    fn step(&mut self, name: &str, next: Position) -> Markup {
        let changes = self.grid.between(&self.positions[self.last()], &next);
        self.positions.push(next);
        self.has_steps = true;
        step(name, &changes)
    }

    /// It branches off `after` so many steps of this line.
    fn variation(&mut self, line: &[Element], after: usize) -> Markup {
        let mut inner = Self::from(&self.positions[after], self.grid);
        let moves = inner.through(line);
        self.has_steps |= inner.has_steps;
        html! { div.line data-after=(after) { "(" (moves) ")" } }
    }
}

fn step(name: &str, changes: &str) -> Markup {
    html! { span data-changes=(changes) { (name) } }
}

fn spaced(parts: impl Iterator<Item = Markup>) -> Markup {
    html! { @for (index, part) in parts.enumerate() { @if index > 0 { " " } (part) } }
}

/// A move with its number and its marks.
fn name_of(Written { turn, text, marks, .. }: &Written, follows_move: bool) -> String {
    let mut name = match (turn.is_second, follows_move) {
        (false, _) => format!("{}. {text}", turn.number),
        (true, true) => text.clone(),
        (true, false) => format!("{}... {text}", turn.number),
    };
    for sign in marks.iter().map(|mark| sign_of(mark)) {
        name.extend([if sign.starts_with(['!', '?', '*', '(']) { "" } else { " " }, sign]);
    }
    name
}

/// A numeric annotation glyph in signs that every font has, or in words. Anything else stays.
fn sign_of(mark: &str) -> &str {
    match mark {
        "$1" => "!",
        "$2" => "?",
        "$3" => "!!",
        "$4" => "??",
        "$5" => "!?",
        "$6" => "?!",
        "$7" => "forced",
        "$10" | "$11" | "$12" => "=",
        "$13" => "unclear",
        "$14" => "+=",
        "$15" => "=+",
        "$16" => "+/-",
        "$17" => "-/+",
        "$18" => "+-",
        "$19" => "-+",
        "$22" | "$23" => "zugzwang",
        "$36" | "$37" => "initiative",
        "$40" | "$41" => "attack",
        "$132" | "$133" => "counterplay",
        "$146" => "novelty",
        _ => mark,
    }
}
