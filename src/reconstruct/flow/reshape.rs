//! Small edits that lead from one timeline without loose ends to another.
//!
//! A colour's number of moves depends only on the rows where its pawns are captured, so moving
//! captures is the way to lengthen a game, and to make the two colours' counts match.

use itertools::Itertools;

use super::prices::Aim;
use super::timeline::{Change, Looseness, Timed};
use super::tuning::reshape as tuning;
use super::worker::Worker;
use crate::reconstruct::field::longest_alternation;
use crate::reconstruct::puzzle::{ByColour, Colour};

/// The side with too few moves for the turns to alternate, and how many it lacks.
pub(super) fn shortfall(moves: ByColour<i32>) -> Option<(Colour, i32)> {
    match moves[Colour::Black] - moves[Colour::White] {
        0 | 1 => None,
        lead if lead < 0 => Some((Colour::Black, -lead)),
        lead => Some((Colour::White, lead - 1)),
    }
}

/// Mostly the length of the game; moves that the other side has yet to match count a little.
fn promise(moves: ByColour<i32>) -> i32 {
    2 * longest_alternation(Colour::Black, moves) + moves[Colour::Black] + moves[Colour::White]
}

impl Worker<'_> {
    /// One try at a longer game.
    pub fn lengthen(&mut self) {
        let before = self.timeline.move_counts();
        let victim = match shortfall(before) {
            Some((short, _)) if self.random.chance(tuning::CHANCE_OF_SHORTER_SIDE) => short,
            _ => Colour::to_move(self.random.below(2)),
        };
        let draws = 1 + self.random.below(tuning::MOST_DRAWS);
        let rows = 1 + self.random.below(tuning::MOST_ROWS) as i32;
        let is_whole = self.move_a_capture(victim, draws, rows);
        self.settle(is_whole && promise(self.timeline.move_counts()) >= promise(before));
    }

    /// One try at closing the gap between the sides, by lengthening one or shortening the other.
    pub fn balance(&mut self, short: Colour, lack: i32) {
        let rows = lack + self.random.below(2) as i32;
        let (victim, rows) = if self.random.chance(0.5) { (short, rows) } else { (!short, -rows) };
        let is_whole = self.move_a_capture(victim, 1, rows);
        let lack_now = shortfall(self.timeline.move_counts()).map_or(0, |(_, lack)| lack);
        self.settle(is_whole && lack_now <= lack);
    }

    /// One try at routing the pawns around a move differently, at any length.
    pub fn perturb(&mut self, centre: Timed) {
        let is_whole = self.reroute_around(centre);
        self.settle(is_whole);
    }

    fn settle(&mut self, is_good: bool) {
        self.keep_if(is_good);
        self.prices.fade_history();
    }

    /// Takes the earliest of `draws` random captures of `victim`, and has it happen about `rows`
    /// further on. Returns whether that left no loose end.
    fn move_a_capture(&mut self, victim: Colour, draws: usize, rows: i32) -> bool {
        let field = self.timeline.field;
        let captures = self.timeline.captures_of(victim).collect_vec();
        let candidates = (0..draws).filter_map(|_| self.random.pick(&captures));
        let Some((over, capture)) = candidates.min_by_key(|&(over, _)| field.advance(victim, over))
        else {
            return false;
        };
        if self.random.chance(tuning::CHANCE_OF_ERASING) {
            return self.reroute_around(capture);
        }
        let furthest = Aim::furthest(field, tuning::OTHER_WEIGHT);
        let advance = (field.advance(victim, over) + rows).min(furthest.advance);
        self.prices.aim[victim] = Aim { advance, weight: tuning::VICTIM_WEIGHT };
        self.prices.aim[!victim] = furthest;
        self.timeline.apply(Change::Removed(capture));
        // The victim goes first, while the squares that its old jumper vacated are still free.
        let spared = self.timeline.loose_ends_at(over).find(|end| end.kind == Looseness::Spare);
        spared.is_some_and(|end| self.repair(end)) && self.follow_up(0, tuning::CHAIN)
    }

    /// Erases the moves around `centre` and routes their pawns anew. Returns whether that left
    /// no loose end.
    fn reroute_around(&mut self, centre: Timed) -> bool {
        let field = self.timeline.field;
        self.prices.aim = ByColour::new(|_| {
            Aim::furthest(field, self.random.pick(&tuning::WEIGHTS_AFTER_ERASING).unwrap_or(0))
        });
        let radius = self.random.below(2);
        self.erase_around(centre.hop.to(), centre.time, radius);
        self.follow_up(0, tuning::CHAIN_AFTER_ERASING)
    }
}
