//! One web page of games to step through, or of problems to try. Printed, it is a worksheet.

mod animation;
mod card;
mod html;
mod problem;

use itertools::Itertools;

use self::animation::{Animation, Frame, code};
pub use self::card::Card;
use self::html::{Html, fault, html, prose};
use super::canvas::{Canvas, Point, SCALE};
use super::position_picture::draw_piece;
use crate::draughts::{Piece, Rules};

/// How a page arranges its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One at a time, chosen from a list.
    Games,
    /// Side by side, with their solutions folded away.
    Problems,
}

/// A web page of [`Card`]s that needs no network. Printed, it is a worksheet.
pub struct Page {
    layout: Layout,
    /// Each kind of empty board is drawn once.
    frames: Vec<Frame>,
    cards: Vec<Html>,
    /// The list of games, or the solutions for print.
    entries: Vec<Html>,
}

impl Page {
    /// A browser opens so many at once.
    pub const MOST_CARDS: usize = 10_000;

    /// An empty page.
    pub fn new(layout: Layout) -> Self {
        Self { layout, frames: Vec::new(), cards: Vec::new(), entries: Vec::new() }
    }

    /// How many cards it has.
    pub fn cards(&self) -> usize {
        self.cards.len()
    }

    /// Whether any of them has a board.
    pub fn has_diagrams(&self) -> bool {
        !self.frames.is_empty()
    }

    /// Adds a card. Its `number` is also its link.
    pub fn add(&mut self, number: &str, card: Card) {
        let Card { title, details, tags, flag, task, verdict, remarks, animation } = card;
        let (task, details) = (task.as_str(), details.join(", "));
        let heading = html!("heading", number, title, flag, details);
        let tags = html!("tags", tags = tags.join(" · "));
        if self.layout == Layout::Games {
            self.entries.push(html!(
                "entry",
                number,
                heading = heading.clone(),
                tags = tags.clone(),
                task
            ));
        }
        let Some(Animation { frame, start, first, last, opens_as_usual, moves, tries }) = animation
        else {
            let body = vec![fault(&verdict), tags];
            return self.cards.push(html!("card", number, heading, size = "", shape = 1, body));
        };
        let remarks = remarks.iter().map(|it| html!("remark", remark = prose(it))).collect_vec();
        let text = html!("text", verdict = prose(&verdict), moves, remarks);
        let fen = (!frame.names.is_empty()).then(|| html!("fen"));
        let start = start.iter().join("");
        let controls = html!("controls", start, first = first.0, steps = last.0, fen);
        let diagram = self.diagram(&frame, &first.1, task);
        let body = if self.layout == Layout::Problems {
            self.entries.push(html!("solution", heading = heading.clone(), text = text.clone()));
            let tries = (!tries.is_empty()).then(|| html!("tries", tries));
            html!("problem", diagram, task, tries, controls, text, tags)
        } else {
            let last = (first.0 < last.0)
                .then(|| html!("last", task, diagram = self.diagram(&frame, &last.1, task)));
            let start = if opens_as_usual && last.is_some() { "usual" } else { "" };
            html!("packed", body = html!("game", start, diagram, task, last, controls, text, tags))
        };
        let size = if frame.is_large() { "large" } else { "" };
        let Point(width, height) = frame.view()[1];
        self.cards.push(html!(
            "card",
            number,
            heading,
            size,
            shape = format!("{:.3}", width / height),
            body
        ));
    }

    fn diagram(&mut self, frame: &Frame, cells: &[usize], label: &str) -> Html {
        let board = self.frames.iter().position(|it| it == frame).unwrap_or_else(|| {
            self.frames.push(frame.clone());
            self.frames.len() - 1
        });
        let (&Frame { columns, rows, .. }, step) = (frame, SCALE as usize);
        let pieces = cells[..columns * rows].iter().enumerate().filter(|&(_, &piece)| piece > 0);
        let pieces = pieces.map(|(cell, &piece)| {
            html!("piece", piece, x = cell % columns * step, y = cell / columns * step)
        });
        html!(
            "diagram",
            view = frame.view().iter().join(" "),
            label,
            board,
            pieces = pieces.collect_vec()
        )
    }

    /// The whole document.
    pub fn html(self, title: &str) -> String {
        let Self { layout, frames, cards, entries } = self;
        let pieces = Piece::ALL.into_iter().map(|piece| {
            let mut shapes = Canvas::default();
            draw_piece(&mut shapes, Point(0.5, 0.5), piece);
            html!("shape", piece = code(piece), shapes)
        });
        let boards = frames.into_iter().enumerate().map(|(board, frame)| {
            let (is_large, Frame { shapes, columns, names, has_numbers, .. }) =
                (frame.is_large(), frame);
            let labels = match has_numbers {
                true if columns <= Rules::LARGEST_REAL => "numbers",
                false if is_large => "coordinates",
                _ => "",
            };
            html!("board", board, labels, columns, names, shapes)
        });
        let shapes = pieces.chain(boards).collect_vec();
        let solutions = |solutions| Some(html!("solutions", solutions));
        let (layout, index, solutions) = match (layout, cards.len()) {
            (Layout::Games, 1) => ("single", None, None),
            (Layout::Games, _) => ("games", Some(html!("index", entries)), None),
            (Layout::Problems, 1) => ("single", None, solutions(entries)),
            (Layout::Problems, _) => ("problems", None, solutions(entries)),
        };
        let (style, script) = (Html::style(), Html::script());
        html!("page", title, style, layout, shapes, index, cards, solutions, script).into_string()
            + "\n"
    }
}
