//! Writing moves and games as PDN 3.0.

use crate::draughts::{Line, Move, Position, Rules};
use crate::{Colour, Limit};

impl Line {
    /// Each move as PDN 3.0 wants it.
    pub fn written(&self) -> Vec<String> {
        self.positions
            .iter()
            .zip(&self.moves)
            .map(|(position, legal)| position.written(legal))
            .collect()
    }

    /// The number of the move at this `ply`, and whether it is the second under that number. Where
    /// Black opens a game, problem books number whichever side begins `1.`.
    pub(in crate::draughts) fn move_number(&self, ply: usize) -> (usize, bool) {
        let start = self.start();
        let waits = start.turn() == Colour::Black && start.rules().first_to_move() == Colour::White;
        let ply = ply + usize::from(waits);
        (ply / 2 + 1, ply % 2 == 1)
    }

    /// A move in the place of this `ply`, such as `2. 28x19` or `2... 14x23`.
    pub(crate) fn in_place_of(&self, ply: usize, played: &Move) -> String {
        let (number, is_second) = self.move_number(ply);
        let dots = if is_second { "..." } else { "." };
        format!("{number}{dots} {}", self.positions[ply].written(played))
    }

    /// Each move, with its number unless the one before it has the same.
    pub(crate) fn numbered(&self) -> Vec<String> {
        let numbered =
            self.moves.iter().enumerate().map(|(ply, played)| match self.move_number(ply) {
                (_, true) if ply > 0 => self.positions[ply].written(played),
                _ => self.in_place_of(ply, played),
            });
        numbered.collect()
    }

    /// As a game of PDN. The line states its own rules and start, so any of `tags` that would is
    /// left out.
    pub fn pdn(
        &self,
        tags: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> String {
        const WIDTH: usize = 79;
        const OWN_TAGS: [&str; 4] = ["GameType", "Variant", "FEN", "SetUp"];
        let (start, mut text, mut row) = (&self.positions[0], String::new(), String::new());
        for (name, value) in tags {
            if !OWN_TAGS.iter().any(|own| own.eq_ignore_ascii_case(name.as_ref())) {
                text += &tag(name.as_ref(), value.as_ref());
            }
        }
        text += &tag("GameType", &start.rules().game_type());
        if *start != Position::start(start.rules()) {
            text += &tag("FEN", &start.to_string());
        }
        for word in self.numbered() {
            if row.len() + word.len() >= WIDTH {
                text.extend([std::mem::take(&mut row).trim_end(), "\n"]);
            }
            row.extend([&word, " "]);
        }
        text + &row + "*\n"
    }
}

/// A tag on one line, whatever its name and its value hold.
fn tag(name: &str, value: &str) -> String {
    let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
    let value = value.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""))
}

impl Position {
    /// The form of a `legal` move that PDN 3.0 wants: the start and the end, unless those might fit
    /// another move too.
    pub fn written(&self, legal: &Move) -> String {
        let ends = |it: &Move| [it.start(), it.end()];
        let is_alone =
            |all: Vec<Move>| all.iter().filter(|it| ends(it) == ends(legal)).count() == 1;
        let is_real = self.rules().size() <= Rules::LARGEST_REAL;
        if legal.captured().is_empty()
            || !(is_real && self.legal_moves(&Limit::none()).is_ok_and(is_alone))
        {
            return legal.to_string();
        }
        let [start, end] = ends(legal).map(|square| self.rules().name(square));
        format!("{start}{}{end}", legal.separator())
    }
}
