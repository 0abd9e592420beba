//! A picture of a board: each move as numbered arrows, or else the marked reasons.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::canvas::{Canvas, Font, INK, PAPER, PIECE_RADIUS, Panel, Pen, Point};
use super::words::{headline, marked_squares};
use crate::geometry::{Square, column_name};
use crate::jump_all::{Board, Dialect, Fault, Move, Obstacle, Reason, explain};
use crate::text::{counted, listed};
use crate::{Clause, Formula, Longest};

const MARGIN: f64 = 1.1;
/// A smaller board is centred in this width, to leave room for the caption.
const NARROWEST: f64 = 7.0;
const SURVIVOR: &str = "#ff8c1a";
const JUMP_LINE: Pen = Pen { colour: "#8d93a1", width: 0.07 };
/// A move's colour runs through these from its first jump to its last.
const ROUTE_COLOURS: [[f64; 3]; 4] =
    [[0.0, 133.0, 112.0], [29.0, 98.0, 214.0], [146.0, 52.0, 190.0], [216.0, 48.0, 52.0]];
/// A move shorter than this uses only the start of the colour range.
const JUMPS_FOR_ALL_COLOURS: usize = 8;
const REASON_COLOURS: [&str; 6] =
    ["#d83034", "#1d62d6", "#008570", "#9234be", "#c96a00", "#5b6270"];

/// An SVG picture of each of `moves` as numbered arrows, or with none, of why no king wins.
///
/// A move that does not win is drawn as far as it is legal, with its fault and the pieces it leaves.
pub fn board_svg(board: &Board, moves: &[Move]) -> String {
    let mut picture = Picture::new(board);
    if moves.is_empty()
        || moves.iter().all(|chain| chain.path().len() == 1 && board.verify(chain).is_ok())
    {
        let reasons = explain(board);
        let losers: usize = reasons.iter().map(|reason| reason.kings.len()).sum();
        let title = match moves {
            [] if losers == board.kings().len() => "No king wins",
            [] => "No move is given",
            _ => "Nothing to capture",
        };
        let bottom = picture.reasons(title, &reasons);
        return picture.finish(1, bottom, title);
    }
    let (mut titles, mut bottom) = (Vec::new(), 0f64);
    for (index, chain) in moves.iter().enumerate() {
        let verdict = board.verify(chain);
        let (legal, attempt) = match verdict {
            Ok(()) | Err(Fault::PiecesLeft(_)) => (chain.path(), None),
            Err(Fault::IllegalJump { number, from, to, .. }) => {
                (&chain.path()[..number], Some([from, to]))
            }
            Err(Fault::NoKing(start)) => (&[][..], Some([start; 2])),
        };
        let (title, note) = match verdict {
            Ok(()) => (headline(Dialect::Icpc, chain), String::new()),
            Err(fault) => {
                (format!("{} does not win", chain.start()), format!("The fault: {fault}."))
            }
        };
        bottom = bottom.max(picture.route(index, &title, legal, attempt, &note));
        titles.push(title);
    }
    picture.finish(moves.len(), bottom, &titles.join("; "))
}

/// An SVG picture of the longest capture on `board`, with the survivors marked.
pub fn longest_svg(board: &Board, found: &Longest<Move>) -> String {
    let (mut picture, title) = (Picture::new(board), found.to_string());
    let on_board =
        found.capture.iter().flat_map(Move::path).take_while(|at| at.row() < board.size());
    let bottom = picture.route(0, &title, &on_board.copied().collect_vec(), None, "");
    picture.finish(1, bottom, &title)
}

/// An SVG picture of the squares that the clauses of `core` are about, with a colour for each family.
pub fn core_svg(board: &Board, core: &Formula) -> String {
    let families = core.each_clause().map(|clause| clause.family()).unique();
    let mark = |family| {
        let clauses = core.each_clause().filter(|clause| clause.family() == family).collect_vec();
        let squares = clauses.iter().filter_map(Clause::square).unique().collect_vec();
        let place =
            if squares.is_empty() { String::new() } else { format!(", on {}", listed(&squares)) };
        (squares, format!("{family}: {}{place}.", counted(clauses.len(), "clause")))
    };
    let (mut picture, title) =
        (Picture::new(board), format!("Refuted by {}", counted(core.clauses(), "clause")));
    let bottom = picture.marks(&title, None, &families.map(mark).collect_vec());
    picture.finish(1, bottom, &title)
}

struct Picture<'a> {
    canvas: Canvas,
    board: &'a Board,
    /// The width of one panel.
    side: f64,
    /// Captions grow with the board, so that they stay legible when it is scaled to a slide.
    text_size: f64,
}

impl<'a> Picture<'a> {
    fn new(board: &'a Board) -> Self {
        let side = (board.size() as f64).max(NARROWEST);
        Self { canvas: Canvas::default(), board, side, text_size: (side / 36.0).max(0.36) }
    }

    fn finish(self, panels: usize, bottom: f64, title: &str) -> String {
        self.canvas.finish(Point(panels as f64 * (self.side + MARGIN) + MARGIN, bottom), title)
    }

    /// Draws the `index`th empty board under `title`. Returns it, and where its caption starts.
    fn panel(&mut self, index: usize, title: &str) -> (Panel, Point) {
        let size = self.board.size();
        let left = MARGIN + index as f64 * (self.side + MARGIN);
        let corner = Point(left + (self.side - size as f64) / 2.0, 3.2 * self.text_size);
        let panel = Panel { corner, columns: size, rows: size, first_row_is_at_top: false };
        let title_font = Font::label(1.4 * self.text_size, INK);
        self.canvas.text(Point(left + self.side / 2.0, corner.1 / 2.0), title, title_font);
        self.canvas.board(panel, |square| self.board.is_dark(square), column_name);
        (panel, Point(left, corner.1 + size as f64 + 0.9 + self.text_size))
    }

    fn kings(&mut self, panel: Panel) {
        for king in self.board.kings() {
            let centre = panel.centre(king);
            self.canvas.piece(centre, INK);
            self.canvas.crown(centre);
        }
    }

    /// Writes wrapped text from `at` down, and returns the height at which the next may start.
    fn caption(&mut self, at: Point, width: f64, text: &str) -> f64 {
        let font = Font { size: self.text_size, colour: INK, is_bold: false, is_centred: false };
        self.canvas.paragraph(at, width, text, font)
    }

    /// Draws the move through `squares`, and then an illegal `attempt`. Returns the height that the
    /// panel needs.
    fn route(
        &mut self,
        index: usize,
        title: &str,
        squares: &[Square],
        attempt: Option<[Square; 2]>,
        note: &str,
    ) -> f64 {
        let (panel, caption) = self.panel(index, title);
        let mut sentences = Vec::new();
        if let [_, .., end] = *squares {
            self.arrows(panel, squares, end);
            sentences.push(format!("Numbers give the order of capture. The move ends on {end}."));
        }
        let captured: HashSet<_> =
            squares.iter().tuple_windows().map(|(from, &to)| from.midpoint(to)).collect();
        let survivors =
            self.board.white_pieces().into_iter().filter(|piece| !captured.contains(piece));
        match survivors.map(|piece| self.canvas.piece(panel.centre(piece), SURVIVOR)).count() {
            0 => {}
            count => sentences.push(format!("Left in orange: {}.", counted(count, "White piece"))),
        }
        self.kings(panel);
        if let Some(ends) = attempt {
            // A square far off the board is drawn just beyond its edge.
            let last = self.board.size() as f64;
            let [from, to] = ends.map(|at| {
                let offset = Point((at.column() as f64).min(last), -(at.row() as f64).min(last));
                panel.centre(Square::new(0, 0)) + offset
            });
            self.canvas.forbidden(from, to);
        }
        sentences.push(note.to_owned());
        self.caption(caption, self.side, sentences.join(" ").trim_end())
    }

    fn arrows(&mut self, panel: Panel, squares: &[Square], end: Square) {
        /// How far from a landing's centre the route starts to bend towards the next jump.
        const BEND: f64 = 0.5;
        let jumps: Vec<(Point, Point)> =
            squares.iter().map(|&square| panel.centre(square)).tuple_windows().collect();
        let colour =
            |jump| route_colour(jump as f64 / (jumps.len() - 1).max(JUMPS_FOR_ALL_COLOURS) as f64);

        self.canvas.circle(
            panel.centre(end),
            0.5,
            "none",
            Pen { colour: &colour(jumps.len() - 1), width: 0.08 },
        );
        for (jump, &(from, to)) in jumps.iter().enumerate() {
            let (colour, along) = (colour(jump), (to - from).unit() * BEND);
            let pen = Pen { colour: &colour, width: 0.11 };
            let start = if jump == 0 { from } else { from + along };
            if let Some(&(_, next)) = jumps.get(jump + 1) {
                let onwards = to + (next - to).unit() * BEND;
                self.canvas.path(
                    format_args!("M{start} {}Q{to} {onwards}", to - along),
                    "none",
                    pen,
                );
            } else {
                self.canvas.line(&[start, to - along * 1.4], pen);
            }
            self.canvas.arrowhead(from, to - along * 0.95, 0.38, &colour);
        }
        for (jump, &(from, to)) in jumps.iter().enumerate() {
            let (centre, number) = ((from + to) * 0.5, (jump + 1).to_string());
            self.canvas.circle(
                centre,
                PIECE_RADIUS + 0.05,
                PAPER,
                Pen { colour: &colour(jump), width: 0.06 },
            );
            let size = (1.28 / number.len() as f64).min(0.52);
            self.canvas.text(centre, &number, Font::label(size, INK));
        }
    }

    /// Returns the height that the panel needs.
    fn reasons(&mut self, title: &str, reasons: &[Reason]) -> f64 {
        // Dead ends and separate parts can be seen only once the jumps are drawn.
        let is_about_jumps = |reason: &&Reason| {
            matches!(
                reason.obstacle,
                Obstacle::Blocked | Obstacle::CutOff | Obstacle::DeadEnds | Obstacle::WrongStart
            )
        };
        let king = reasons.iter().find(is_about_jumps).map(|reason| reason.kings[0]);
        let mark = |reason: &Reason| (marked_squares(reason), reason.to_string());
        self.marks(title, king, &reasons.iter().map(mark).collect_vec())
    }

    /// Rings each set of squares in the colour of its sentence, over the jumps of the lattice of
    /// `king`. Returns the height that the panel needs.
    fn marks(&mut self, title: &str, king: Option<Square>, marks: &[(Vec<Square>, String)]) -> f64 {
        let (panel, mut caption) = self.panel(0, title);
        if let Some(king) = king {
            for (from, to) in self.board.jumps_in_lattice_of(king) {
                self.canvas.line(&[panel.centre(from), panel.centre(to)], JUMP_LINE);
            }
        }
        for piece in self.board.white_pieces() {
            self.canvas.piece(panel.centre(piece), PAPER);
        }
        self.kings(panel);
        let mut rings = HashMap::new();
        for ((squares, sentence), colour) in marks.iter().zip(REASON_COLOURS.iter().cycle()) {
            for &square in squares.iter().filter(|square| square.row() < panel.rows) {
                // A square with several marks gets a ring for each, one around the other.
                let around = rings.entry(square).and_modify(|rings| *rings += 1.0).or_insert(0.0);
                let pen = Pen { colour, width: 0.15 };
                self.canvas.circle(panel.centre(square), 0.5 + *around * pen.width, "none", pen);
            }
            let (size, indent) = (self.text_size, 1.5 * self.text_size);
            self.canvas.circle(
                caption + Point(0.5 * size, 0.0),
                0.4 * size,
                "none",
                Pen { colour, width: 0.18 * size },
            );
            caption.1 = self.caption(caption + Point(indent, 0.0), self.side - indent, sentence);
        }
        caption.1
    }
}

/// The colour at `progress`, from 0 to 1, along [`ROUTE_COLOURS`].
fn route_colour(progress: f64) -> String {
    let position = progress * (ROUTE_COLOURS.len() - 1) as f64;
    let (below, above) =
        (ROUTE_COLOURS[position.floor() as usize], ROUTE_COLOURS[position.ceil() as usize]);
    let [red, green, blue] =
        [0, 1, 2].map(|part| (below[part] + (above[part] - below[part]) * position.fract()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
