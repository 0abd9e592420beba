//! The few shapes that the pictures are made of, as SVG without scripts, links or style sheets.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Sub};

use itertools::Itertools;

use crate::geometry::Square;

/// The side of a square, in pixels. Every other length here is in squares.
pub(super) const SCALE: f64 = 40.0;
pub(super) const INK: &str = "#1f2430";
pub(super) const PAPER: &str = "#ffffff";
const LIGHT_SQUARE: &str = "#faf6ee";
pub(super) const DARK_SQUARE: &str = "#e3d8c3";
const FAINT_INK: &str = "#6b6558";
pub(super) const PIECE_RADIUS: f64 = 0.4;
/// The average width of a character, as a share of the font size, in the widest likely font.
pub(super) const CHARACTER_WIDTH: f64 = 0.56;

#[derive(Clone, Copy, Debug)]
pub(super) struct Point(pub f64, pub f64);

impl Point {
    pub fn unit(self) -> Self {
        self * self.0.hypot(self.1).recip()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", px(self.0), px(self.1))
    }
}

fn px(length: f64) -> f64 {
    (length * SCALE * 10.0).round() / 10.0
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub colour: &'a str,
    pub width: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Font<'a> {
    pub size: f64,
    pub colour: &'a str,
    pub is_bold: bool,
    pub is_centred: bool,
}

impl<'a> Font<'a> {
    pub fn label(size: f64, colour: &'a str) -> Self {
        Self { size, colour, is_bold: true, is_centred: true }
    }
}

/// Where one board lies on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub corner: Point,
    pub columns: usize,
    pub rows: usize,
    pub first_row_is_at_top: bool,
}

impl Panel {
    pub fn centre(self, square: Square) -> Point {
        let down =
            if self.first_row_is_at_top { square.row() } else { self.rows - 1 - square.row() };
        self.corner + Point(square.column() as f64 + 0.5, down as f64 + 0.5)
    }
}

#[derive(Default)]
pub(super) struct Canvas(String);

impl Canvas {
    fn add(&mut self, element: fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{element}");
    }

    /// What has been drawn, to be part of a larger picture.
    pub fn shapes(self) -> String {
        self.0
    }

    pub fn finish(self, size: Point, title: &str) -> String {
        let (width, height) = (px(size.0), px(size.1));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
             width=\"{width}\" height=\"{height}\" role=\"img\" \
             font-family=\"Helvetica, Arial, sans-serif\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{}</svg>\n",
            escaped(title),
            self.0
        )
    }

    /// Text whose middle is level with `at`.
    pub fn text(&mut self, at: Point, text: &str, font: Font) {
        let weight = if font.is_bold { r#" font-weight="bold""# } else { "" };
        let anchor = if font.is_centred { r#" text-anchor="middle""# } else { "" };
        self.add(format_args!(
            r#"<text x="{}" y="{}" font-size="{}" fill="{}"{weight}{anchor}>{}</text>"#,
            px(at.0),
            px(at.1 + 0.35 * font.size),
            px(font.size),
            font.colour,
            escaped(text)
        ));
    }

    pub fn circle(&mut self, at: Point, radius: f64, fill: &str, pen: Pen) {
        self.add(format_args!(
            r#"<circle cx="{}" cy="{}" r="{}" fill="{fill}" stroke="{}" stroke-width="{}"/>"#,
            px(at.0),
            px(at.1),
            px(radius),
            pen.colour,
            px(pen.width)
        ));
    }

    pub fn piece(&mut self, at: Point, fill: &str) {
        self.circle(at, PIECE_RADIUS, fill, Pen { colour: INK, width: 0.04 });
    }

    /// A path in SVG's own notation.
    pub fn path(&mut self, outline: fmt::Arguments, fill: &str, pen: Pen) {
        let Pen { colour, width } = pen;
        self.add(format_args!(
            r#"<path d="{outline}" fill="{fill}" stroke="{colour}" stroke-width="{}"/>"#,
            px(width)
        ));
    }

    pub fn line(&mut self, points: &[Point], pen: Pen) {
        self.path(format_args!("M{}", points.iter().format(" ")), "none", pen);
    }

    pub fn polygon(&mut self, points: &[Point], colour: &str) {
        self.path(
            format_args!("M{}Z", points.iter().format(" ")),
            colour,
            Pen { colour, width: 0.02 },
        );
    }

    /// The head of an arrow that comes from `from` and has its tip at `tip`.
    pub fn arrowhead(&mut self, from: Point, tip: Point, length: f64, colour: &str) {
        let along = (tip - from).unit() * length;
        let across = Point(-along.1, along.0) * 0.5;
        self.polygon(&[tip, tip - along + across, tip - along - across], colour);
    }

    /// An illegal move: a red ring, and an arrow out of it if it leads anywhere.
    pub fn forbidden(&mut self, from: Point, to: Point) {
        let pen = Pen { colour: "#ff1f1f", width: 0.13 };
        self.circle(from, 0.5, "none", pen);
        if (to.0 - from.0).hypot(to.1 - from.1) > 0.5 {
            let along = (to - from).unit();
            self.line(&[from + along * 0.5, to - along * 0.3], pen);
            self.arrowhead(from, to, 0.45, pen.colour);
        }
    }

    /// The mark of a king.
    pub fn crown(&mut self, at: Point) {
        const GOLD: &str = "#e0a010";
        let half = [(0.17, 0.15), (0.22, -0.1), (0.09, 0.0), (0.0, -0.17)];
        let other_half = half.iter().rev().map(|&(x, y)| (-x, y));
        let outline = half.into_iter().chain(other_half).map(|(x, y)| at + Point(x, y));
        self.polygon(&outline.collect_vec(), GOLD);
    }

    /// Writes `text` from `at` down, wrapped to `width`. Returns where the next thing may start.
    pub fn paragraph(&mut self, at: Point, width: f64, text: &str, font: Font) -> f64 {
        let lines = textwrap::wrap(text, (width / (CHARACTER_WIDTH * font.size)) as usize);
        let height_of = |line: usize| at.1 + 1.35 * font.size * line as f64;
        for (index, line) in lines.iter().enumerate() {
            self.text(Point(at.0, height_of(index)), line, font);
        }
        height_of(lines.len()) + 0.4 * font.size
    }

    /// An empty board with its coordinates.
    pub fn board(
        &mut self,
        panel: Panel,
        is_dark: impl Fn(Square) -> bool,
        column_label: impl Fn(usize) -> String,
    ) {
        self.chequers(panel, is_dark, Some(&column_label));
    }

    /// An empty board, with coordinates if there are labels for the columns. One dashed line draws
    /// all dark squares of a row.
    pub fn chequers(
        &mut self,
        panel: Panel,
        is_dark: impl Fn(Square) -> bool,
        column_label: Option<&dyn Fn(usize) -> String>,
    ) {
        let Panel { corner, columns, rows, .. } = panel;
        let (right, down) = (Point(columns as f64, 0.0), Point(0.0, rows as f64));
        let corners = [corner, corner + right, corner + right + down, corner + down];
        self.polygon(&corners, LIGHT_SQUARE);
        let font = Font {
            is_bold: false,
            ..Font::label(if columns.max(rows) > 12 { 0.46 } else { 0.36 }, FAINT_INK)
        };
        for row in 0..rows {
            let first = Square::new(usize::from(!is_dark(Square::new(0, row))), row);
            let start = panel.centre(first) - Point(0.5, 0.0);
            self.add(format_args!(
                r#"<path d="M{start}H{}" stroke="{DARK_SQUARE}" stroke-width="{SCALE}" stroke-dasharray="{SCALE}" stroke-linecap="butt"/>"#,
                px(corners[1].0)
            ));
            if column_label.is_some() {
                self.text(Point(corner.0 - 0.5, start.1), &(row + 1).to_string(), font);
            }
        }
        for (column, label) in (0..columns).zip(column_label.into_iter().cycle()) {
            self.text(corner + down + Point(column as f64 + 0.5, 0.45), &label(column), font);
        }
        self.path(
            format_args!("M{}Z", corners.iter().format(" ")),
            "none",
            Pen { colour: FAINT_INK, width: 0.03 },
        );
    }
}
