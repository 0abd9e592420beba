//! A timeline with the tools to change it: single repairs, chains of them, and erasing.

use itertools::Itertools;

use super::allowance::Allowance;
use super::prices::Prices;
use super::repair::Router;
use super::schedule::{alternate, shake};
use super::timeline::{Change, LooseEnd, Looseness, Time, Timed, Timeline};
use super::tuning::{price, search, work};
use super::view::View;
use crate::random::Random;
use crate::reconstruct::field::{Field, Hop, Spot};
use crate::reconstruct::puzzle::{ByColour, Colour};

/// The state of one attempt.
pub(super) struct Worker<'a> {
    pub timeline: Timeline<'a>,
    pub prices: Prices,
    pub random: Random,
    pub allowance: Allowance<'a>,
    pub router: Router,
    /// The work done when each colour's jumps were last priced, and the times last shaken.
    priced_at: ByColour<Option<u64>>,
    shaken_at: u64,
}

impl<'a> Worker<'a> {
    pub fn new(field: &'a Field, seed: u64, mut allowance: Allowance<'a>) -> Self {
        allowance.charge(field.spot_count());
        Self {
            timeline: Timeline::new(field),
            prices: Prices::new(field),
            random: Random::new(seed),
            router: Router::new(field),
            priced_at: ByColour::default(),
            shaken_at: allowance.used(),
            allowance,
        }
    }

    /// Ties up one loose end, which may loosen others. Returns whether it found a way.
    pub fn repair(&mut self, end: LooseEnd) -> bool {
        let colour = end.colour;
        if end.kind == Looseness::Spare && self.timeline.owes_captures(colour) {
            self.reprice_if_due(!colour);
        }
        let Self { timeline, prices, random, router, .. } = self;
        let (changes, work) = match end.kind {
            Looseness::Spare => {
                router.route(View::<true> { timeline, colour }, end, prices, random)
            }
            Looseness::Missing => {
                router.route(View::<false> { timeline, colour }, end, prices, random)
            }
        };
        self.allowance.charge(work);
        let Some(changes) = changes else { return false };
        for &change in &changes {
            self.timeline.apply(change);
        }
        for change in changes {
            let hop = change.timed().hop;
            match (change, hop.over()) {
                (Change::Removed(_), Some(over)) => {
                    self.prices.note_conflict(over, price::HISTORY_OF_UNDONE_CAPTURE);
                }
                (_, None) if self.timeline.traffic(!colour)[hop.to()].is_loose() => {
                    self.prices.note_conflict(hop.to(), price::HISTORY_OF_CUT);
                }
                _ => {}
            }
        }
        true
    }

    fn reprice_if_due(&mut self, jumper: Colour) {
        let (now, interval) = (
            self.allowance.used(),
            work::BETWEEN_PRICINGS_PER_SQUARE * self.timeline.field.spot_count(),
        );
        if self.priced_at[jumper].is_none_or(|then| now - then > interval as u64) {
            self.prices.reprice_jumps(&self.timeline, jumper);
            self.priced_at[jumper] = Some(now);
        }
    }

    /// Repairs the loose ends that the uncommitted changes have caused, until only `target` are
    /// left on the whole board. Returns whether that took no more than `repairs`.
    pub fn follow_up(&mut self, target: usize, repairs: usize) -> bool {
        let mut failures = 0;
        for _ in 0..repairs {
            if self.timeline.loose_end_count() <= target
                || failures > search::MOST_FAILURES
                || self.allowance.is_spent()
            {
                break;
            }
            // A missing pawn has fewer ways out than a spare one, so it goes first, unless that
            // order has already led to a dead end.
            let ends = fresh_loose_ends(&self.timeline);
            let end = match failures {
                0 => ends.find_or_first(|end| end.kind == Looseness::Missing),
                _ => self.random.pick(&ends.collect_vec()),
            };
            let Some(end) = end else { break };
            failures += usize::from(!self.repair(end));
        }
        self.timeline.loose_end_count() <= target
    }

    /// On each square within `radius` of `centre`, erases the one or two moves before `time`,
    /// and as many after it.
    pub fn erase_around(&mut self, centre: Spot, time: Time, radius: usize) {
        let field = self.timeline.field;
        let reach = 1 + self.random.below(2);
        let is_near = |&spot: &Spot| {
            let (columns, rows) = field.square(spot).gaps(field.square(centre));
            columns.max(rows) <= radius
        };
        for spot in field.spots().filter(is_near) {
            let events = self.timeline.events(spot);
            let middle = events.partition_point(|event| event.time < time);
            let near = &events[middle.saturating_sub(reach)..(middle + reach).min(events.len())];
            for timed in near.iter().filter_map(|event| event.timed()).collect_vec() {
                self.timeline.apply(Change::Removed(timed));
            }
        }
    }

    /// Commits the changes since the last commit if they are good, and undoes them otherwise.
    pub fn keep_if(&mut self, is_good: bool) {
        if !is_good {
            self.timeline.roll_back();
        }
        self.timeline.commit();
        self.allowance.charge(1);
    }

    /// Shakes the times up, if enough work has been done since last time to pay for it.
    pub fn shake_if_due(&mut self) {
        if self.allowance.used() - self.shaken_at
            > (work::BETWEEN_SHAKES_PER_MOVE * self.timeline.len()) as u64
        {
            let mut order = self.timeline.hops();
            if self.timeline.loose_end_count() > 0 {
                // Left alone, one colour drifts ahead of the other while the lines are laid, and
                // the turns can then never alternate.
                order = alternate(&order, self.timeline.field.spot_count(), Colour::Black);
            }
            self.shake(&order);
        }
    }

    /// Gives the moves random new times, keeping roughly to `order`.
    pub fn shake(&mut self, order: &[Hop]) {
        shake(&mut self.timeline, order, &mut self.random);
        self.shaken_at = self.allowance.used();
    }
}

/// The loose ends next to an uncommitted change, the newest first.
fn fresh_loose_ends(timeline: &Timeline) -> impl Iterator<Item = LooseEnd> {
    timeline.journal().iter().rev().flat_map(move |change| {
        let Timed { time, hop } = change.timed();
        hop.spots().flat_map(|spot| timeline.loose_ends_at(spot)).filter(move |end| {
            let events = timeline.events(end.spot);
            (events[end.span].time..=events[end.span + 1].time).contains(&time)
        })
    })
}
