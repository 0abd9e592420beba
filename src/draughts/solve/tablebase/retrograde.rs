//! Solving one pair of slices, from the tables of its successors.
//!
//! The forward passes settle the positions with a capture, and count the others' open moves. Values
//! then spread backwards by un-moves, one ply at a time: a position is won as soon as one move leads
//! to a loss, and lost when its count has run down to 0. What is left is drawn.

use std::mem;

use super::forward::Forward;
use super::placements::{Ordinal, Placements};
use super::slice::Slice;
use super::{Tablebase, Value};
use crate::draughts::engine::Bits;
use crate::draughts::solve::halt::{Halting, Stop};
use crate::limit::Clock;

/// The ranks of the waiting side's kings, and of the mover's.
type Cell = (Ordinal, Ordinal);

/// One slice of the pair, while it is being solved.
struct Half<'a, B> {
    men: B,
    own: &'a Placements<B>,
    other: &'a Placements<B>,
    /// For an open position, the value of the best move that the forward passes have found.
    values: Vec<Value>,
    /// How many moves are not known to lose. It is 0 once the value is final.
    escapes: Vec<u8>,
    /// The positions that the forward passes have found to win. A slide may still win sooner.
    promised: ByPlies,
    /// The positions that have their value, and have yet to be un-moved from.
    decided: ByPlies,
}

/// Positions by their distance to the end.
#[derive(Default)]
struct ByPlies(Vec<Vec<Cell>>);

impl ByPlies {
    #[inline]
    fn push(&mut self, cell: Cell, value: Value) {
        let Some(plies) = value.plies() else { return };
        if plies >= self.0.len() {
            self.0.resize_with(plies + 1, Vec::new);
        }
        self.0[plies].push(cell);
    }

    fn take(&mut self, plies: usize) -> Vec<Cell> {
        self.0.get_mut(plies).map(mem::take).unwrap_or_default()
    }
}

/// The values of a [`Pair`](super::Pair).
pub(super) fn solve<B: Bits>(tables: &Tablebase<B>, slice: Slice<B>) -> Halting<Vec<Value>> {
    let (turned, clock) = (slice.turned(tables.env.engine), &mut Clock::new(tables.env.limit));
    let slices = &[slice, turned][..=usize::from(turned != slice)];
    let passes: Vec<_> = slices.iter().map(|&slice| Forward::new(tables, slice)).collect();
    let captures: Vec<_> =
        passes.iter().map(|pass| pass.captures(clock)).collect::<Result<_, _>>()?;
    // Each half with the one that its slides lead to.
    let partners = || (0..slices.len()).zip((0..slices.len()).rev());
    let mut halves = Vec::new();
    for (this, partner) in partners() {
        let (men, values) = (slices[this].men(), captures[this].clone());
        halves.push(Half::new(men, values, &passes[this], &captures[partner], clock)?);
    }
    for &state in &tables.avoided {
        let (own, white) =
            (Slice::of(tables.env.engine, state), tables.env.engine.for_white(state));
        let rank = |side: B| tables.numbering.rank(side & white.kings).0 as Ordinal;
        if let Some(half) = slices.iter().position(|&slice| slice == own) {
            halves[half].hold_to_a_draw((rank(white.other), rank(white.own)));
        }
    }
    let mut plies = 0;
    while halves.iter().any(|half| plies < half.promised.0.len().max(half.decided.0.len())) {
        if plies >= Value::MOST_PLIES {
            return Err(Stop::Depth.into());
        }
        for half in &mut halves {
            for cell in half.promised.take(plies) {
                half.learn(cell, plies, true);
            }
        }
        for (this, partner) in partners() {
            for cells in halves[this].decided.take(plies).chunks(Clock::PERIOD) {
                clock.tick(cells.len())?;
                halves[partner].unmove(cells, plies + 1);
            }
        }
        plies += 1;
    }
    let mut values = Vec::with_capacity(halves.len() * halves[0].values.len());
    for half in &halves {
        let cells = half.values.iter().zip(&half.escapes);
        values
            .extend(cells.map(|(&value, &escapes)| if escapes > 0 { Value::DRAW } else { value }));
    }
    Ok(values)
}

impl<'a, B: Bits> Half<'a, B> {
    fn new(
        men: B,
        values: Vec<Value>,
        forward: &Forward<'a, B>,
        replies: &[Value],
        clock: &mut Clock,
    ) -> Halting<Self> {
        let (own, other, escapes) = (forward.movers, forward.waiters, vec![0; values.len()]);
        let (promised, decided) = Default::default();
        let mut half = Self { men, own, other, values, escapes, promised, decided };
        forward.quiet_moves(replies, clock, |ours, columns, row| {
            for ((theirs, &least), &open) in columns.iter().zip(&row.least).zip(&row.open) {
                let best = if least < Value::OPEN { least.before() } else { Value::LOST };
                half.begin((theirs.turned, ours.turned), best, open);
            }
        })?;
        Ok(half)
    }

    #[inline]
    fn index(&self, (other, own): Cell) -> usize {
        usize::from(other) * self.own.all.len() + usize::from(own)
    }

    /// Notes the `best` known quiet move of a position, and how many are `open`, unless it has a capture.
    #[inline]
    fn begin(&mut self, cell: Cell, best: Value, open: u8) {
        let index = self.index(cell);
        let is_open = self.values[index] == Value::OPEN;
        let escapes = u8::from(is_open) * (open + u8::from(best >= Value::DRAW));
        self.escapes[index] = escapes;
        self.values[index] = if is_open { best } else { self.values[index] };
        if is_open & ((best > Value::DRAW) | (escapes == 0)) {
            (if escapes == 0 { &mut self.decided } else { &mut self.promised }).push(cell, best);
        }
    }

    /// Settles a position that is still open as drawn, so that no win passes through it.
    fn hold_to_a_draw(&mut self, cell: Cell) {
        let index = self.index(cell);
        if mem::take(&mut self.escapes[index]) > 0 {
            self.values[index] = Value::DRAW;
        }
    }

    /// Tells each position that has a slide to one of `cells`, in the other half, that the slide
    /// ends the game in so many `plies`.
    fn unmove(&mut self, cells: &[Cell], plies: usize) {
        let (own, other) = (self.own, self.other);
        for &(moved, waiting) in cells {
            let ours = &own.all[usize::from(own.all[usize::from(moved)].turned)];
            let theirs = other.all[usize::from(waiting)].turned;
            let taken = self.men | other.all[usize::from(theirs)].kings;
            for slide in own.slides(ours) {
                self.learn((theirs, slide.to), plies, !slide.path.meets(taken));
            }
        }
    }

    /// A move of this position wins in `plies`, or loses in so many, if it `is_possible`.
    /// That is a parameter because a branch on it would be mispredicted all the time.
    #[inline]
    fn learn(&mut self, cell: Cell, plies: usize, is_possible: bool) {
        let index = self.index(cell);
        let escapes = &mut self.escapes[index];
        let counts = is_possible & (*escapes > 0);
        *escapes -= u8::from(counts) * if plies % 2 == 1 { *escapes } else { 1 };
        if counts & (*escapes == 0) {
            let value = self.values[index].max(Value::ending_in(plies));
            self.values[index] = value;
            self.decided.push(cell, value);
        }
    }
}
