//! Choosing among combinations: which are the same, which are the best, and which are hard.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::{Origin, Tactic};
use crate::draughts::{Line, Move};
use crate::geometry::Colour;

/// What a combination that was played or missed counts above a trap.
const BONUS_FOR_BEING_REAL: usize = 3;

/// The numbers of a move's two ends, from the attacker's side of the board.
type Ends = [usize; 2];

impl Tactic {
    /// Grows with the moves that a pupil has to see, and with the pieces that are given up on the way.
    pub fn difficulty(&self) -> usize {
        let line = self.report.line();
        line.moves.len() + greatest_sacrifice(&line)
    }

    /// Keeps each combination of several games once, and of those only the `best` so many. Each of
    /// the `found` comes with a label of yours, and they stay in their order.
    pub fn select<T>(found: Vec<(T, Self)>, best: Option<usize>) -> Vec<(T, Self)> {
        let mut seen = HashSet::new();
        let is_new = |(_, (_, tactic)): &(usize, (T, Self))| {
            let line = tactic.report.line();
            let rules = line.start().rules();
            // The sacrifices may come in another order, or lead to the same capture in another way.
            let moves = line.moves.iter().map(|it| ends(&line, it)).sorted().collect();
            let key_and_point = vec![ends(&line, &line.moves[0]), ends(&line, point(&line))];
            let forms = [moves, key_and_point, lead_up(&line)];
            forms.map(|form| seen.insert((rules.set(), rules.size(), form))) == [true; 3]
        };
        let real_first = found.into_iter().enumerate().sorted_by_key(|(_, it)| it.1.is_trap());
        let ranked =
            real_first.filter(is_new).sorted_by_cached_key(|(_, it)| Reverse(it.1.merit()));
        let kept = ranked.take(best.unwrap_or(usize::MAX));
        kept.sorted_by_key(|&(place, _)| place).map(|(_, labelled)| labelled).collect()
    }

    fn is_trap(&self) -> bool {
        matches!(self.origin, Origin::Trap(_))
    }

    /// One key comes first, and then a deep sacrifice, a large capture and a real game.
    fn merit(&self) -> (bool, usize) {
        let line = self.report.line();
        let bonus = if self.is_trap() { 0 } else { BONUS_FOR_BEING_REAL };
        let beauty = 2 * greatest_sacrifice(&line) + point(&line).captured().len();
        (self.report.has_one_key(), beauty + bonus)
    }
}

/// Whether two lines of one game lead the same side to the same capture, or to a capture in the same way.
pub(super) fn is_like(one: &Line, other: &Line) -> bool {
    one.start().turn() == other.start().turn()
        && (ends(one, point(one)) == ends(other, point(other)) || lead_up(one) == lead_up(other))
}

/// The moves before the [`point`], and the square that it starts from. Where it ends may differ.
fn lead_up(line: &Line) -> Vec<Ends> {
    let point = point(line);
    let before = line.moves.iter().take_while(|&it| it != point).map(|it| ends(line, it));
    before.chain([[ends(line, point)[0]; 2]]).collect()
}

/// The attacker's largest capture.
fn point(line: &Line) -> &Move {
    line.moves.iter().step_by(2).max_by_key(|it| it.captured().len()).unwrap_or(&line.moves[0])
}

fn ends(line: &Line, played: &Move) -> Ends {
    let rules = line.start().rules();
    [played.start(), played.end()].map(|square| match line.start().turn() {
        Colour::White => rules.number(square),
        Colour::Black => rules.square_count() + 1 - rules.number(square),
    })
}

/// The most pieces that the attacker is down at any time.
fn greatest_sacrifice(line: &Line) -> usize {
    let signs = [-1, 1].into_iter().cycle();
    let losses = line.moves.iter().zip(signs).map(|(it, sign)| sign * it.captured().len() as isize);
    let balances = losses.scan(0, |balance, loss| {
        *balance += loss;
        Some(*balance)
    });
    balances.max().unwrap_or(0).max(0) as usize
}
