//! The first phase: from two bare snapshots to a timeline without loose ends.

use super::allowance::Stall;
use super::prices::Aim;
use super::timeline::{LooseEnd, Looseness};
use super::tuning::connect as tuning;
use super::worker::Worker;
use crate::reconstruct::puzzle::ByColour;

/// Where the pawns that must be lost are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ambition {
    /// Onwards, as long as a capture is easy to arrange.
    Modest,
    /// As far as they can go.
    Furthest,
}

/// One pass over all loose ends.
#[derive(Clone, Copy)]
struct Round {
    number: usize,
    /// How many rounds in a row have not lowered the number of loose ends.
    fruitless: usize,
}

impl Worker<'_> {
    /// Returns whether every loose end was tied up before progress or the allowance ran out.
    pub fn connect(&mut self, ambition: Ambition) -> bool {
        self.router.patience = match ambition {
            Ambition::Modest => tuning::MODEST_PATIENCE,
            Ambition::Furthest => tuning::FURTHEST_PATIENCE,
        };
        let mut stall = Stall::new(&self.allowance);
        let mut fewest = usize::MAX;
        let mut round = Round { number: 0, fruitless: 0 };
        while self.timeline.loose_end_count() > 0 {
            for end in self.loose_ends_in_turn() {
                if self.allowance.is_spent()
                    || round.fruitless > 0 && stall.has_set_in(&self.allowance, tuning::GRACE)
                {
                    return false;
                }
                self.prices.aim = ByColour::new(|_| self.aim(ambition, round));
                self.tie_up(end, round);
                self.shake_if_due();
            }
            self.prices.fade_history();
            round = Round { number: round.number + 1, fruitless: round.fruitless + 1 };
            if self.timeline.loose_end_count() < fewest {
                (fewest, round.fruitless) = (self.timeline.loose_end_count(), 0);
                stall.note_progress(&self.allowance);
            }
        }
        true
    }

    /// In random order, but the survivors are routed before the victims get in their way.
    fn loose_ends_in_turn(&mut self) -> Vec<LooseEnd> {
        let spots = self.timeline.field.spots();
        let mut ends: Vec<_> = spots.flat_map(|spot| self.timeline.loose_ends_at(spot)).collect();
        self.random.shuffle(&mut ends);
        ends.sort_by_key(|end| end.kind == Looseness::Spare);
        ends
    }

    /// Staying greedy would leave some pawns uncaptured for ever, so later rounds aim at random.
    fn aim(&mut self, ambition: Ambition, round: Round) -> Aim {
        let field = self.timeline.field;
        let (rounds, weight) = match ambition {
            Ambition::Modest => (tuning::MODEST_ROUNDS, tuning::MODEST_WEIGHT),
            Ambition::Furthest => (tuning::FURTHEST_ROUNDS, tuning::FURTHEST_WEIGHT),
        };
        if round.number < rounds {
            return Aim::furthest(field, weight);
        }
        Aim {
            advance: self.random.below(field.rows) as i32,
            weight: self.random.pick(&tuning::RANDOM_WEIGHTS).unwrap_or(0),
        }
    }

    /// Runs a chain of repairs from a loose end, and keeps it unless it leaves more of them.
    fn tie_up(&mut self, listed: LooseEnd, round: Round) {
        // Earlier chains have shifted the spans, and may have tied this end up already.
        let is_listed = |end: &LooseEnd| (end.colour, end.kind) == (listed.colour, listed.kind);
        let Some(end) = self.timeline.loose_ends_at(listed.spot).find(is_listed) else {
            return;
        };
        let before = self.timeline.loose_end_count();
        if round.fruitless > 0 && round.fruitless.is_multiple_of(tuning::ERASING_PERIOD) {
            let loose_event = end.span + usize::from(end.kind == Looseness::Missing);
            let radius = 1 + self.random.below(2);
            self.erase_around(end.spot, self.timeline.events(end.spot)[loose_event].time, radius);
            self.follow_up(before - 1, tuning::CHAIN_AFTER_ERASING);
        } else if self.repair(end) {
            let repairs = if round.number == 0 { tuning::FIRST_CHAIN } else { tuning::LATER_CHAIN };
            self.follow_up(before - 1, repairs);
        }
        // Loose ends mostly come in pairs; allowing one more pair gets out of a local minimum.
        let is_stuck = round.fruitless > tuning::ROUNDS_UNTIL_STUCK;
        let tolerated =
            if is_stuck && self.random.chance(tuning::CHANCE_OF_SETBACK) { 2 } else { 0 };
        self.keep_if(self.timeline.loose_end_count() <= before + tolerated);
    }
}
