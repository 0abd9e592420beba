//! One web page of games to step through, or of problems to play. Printed, it is a worksheet.

mod animation;
mod article;
mod boards;
mod card;
mod drill;
mod problem;
mod prose;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::boards::Boards;
pub use self::card::Card;
use crate::error::{Error, Result};
use crate::text::printable;

/// A browser opens so many at once.
const MOST_CARDS: usize = 10_000;
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("board.js"),
    include_str!("player.js"),
    include_str!("drill.js"),
    include_str!("page.js")
);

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
    boards: Boards,
    cards: Vec<Markup>,
    /// The list of games, or the solutions for print.
    entries: Vec<Markup>,
}

impl Page {
    /// An empty page.
    pub fn new(layout: Layout) -> Self {
        Self { layout, boards: Boards::default(), cards: Vec::new(), entries: Vec::new() }
    }

    /// Asks whether so many `more` cards fit, before the work of making them.
    ///
    /// # Errors
    /// [`Error::Usage`] if the page would have over 10,000.
    pub fn check_room(&self, more: usize) -> Result<(), Error> {
        let wanted = self.cards.len().saturating_add(more);
        if wanted > MOST_CARDS {
            let cause =
                format!("the page would have {wanted} diagrams, and the limit is {MOST_CARDS}");
            return Err(Error::Usage(cause));
        }
        Ok(())
    }

    /// Adds a card. Its `number` is also its link.
    #[expect(clippy::needless_pass_by_value, reason = "a card is made for one place on one page")]
    pub fn add(&mut self, number: &str, card: Card) {
        let (article, entry) = match self.layout {
            Layout::Games => (card.as_game(number, &mut self.boards), card.entry(number)),
            Layout::Problems => (card.as_problem(number, &mut self.boards), card.solution(number)),
        };
        self.cards.push(article);
        self.entries.push(entry);
    }

    /// The whole document, unless no card has a diagram.
    ///
    /// # Errors
    /// As for [`check_room`](Self::check_room).
    pub fn html(self, title: &str) -> Result<Option<String>, Error> {
        self.check_room(0)?;
        if self.boards.is_empty() {
            return Ok(None);
        }
        let document = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    style { (PreEscaped(STYLE)) }
                }
                (self.body(title))
            }
        };
        // Escaping keeps a user's text from being markup, and this keeps it from reordering a line.
        Ok(Some(document.into_string().lines().map(|line| printable(line) + "\n").collect()))
    }

    fn body(&self, title: &str) -> Markup {
        let kind = match (self.layout, self.cards.len()) {
            (_, 1) => "single",
            (Layout::Games, _) => "games",
            (Layout::Problems, _) => "problems",
        };
        let on_lines = |parts: &[Markup]| html! { @for part in parts { "\n" (part) } };
        html! {
            body class=(kind) {
                (self.boards.definitions())
                h1 { (title) }
                @if self.layout == Layout::Problems { p.score {} }
                @if self.layout == Layout::Games && self.cards.len() > 1 {
                    a.back href="#" { "‹ All games" }
                    nav {
                        input type="search" aria-label="Filter" autocomplete="off"
                            placeholder="Filter by player, event, date or any tag";
                        p role="status" {}
                        (on_lines(&self.entries))
                    }
                }
                main { (on_lines(&self.cards)) }
                @if self.layout == Layout::Problems {
                    section.solutions { h1 { "Solutions" } (on_lines(&self.entries)) }
                }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    }
}
