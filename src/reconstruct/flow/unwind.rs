//! Taking moves back from the later snapshot, turn by turn, to free pawns that have tunnelled.
//!
//! Such a pawn gets out only while gaps keep coming to it, and a gap that has passed never returns.
//! So the pawn that is furthest from home goes first, and lends its priority to those in its way, as
//! in PIBT (Okumura and others, IJCAI 2019). No move is taken back that walls a pawn in.

use std::collections::BinaryHeap;

use itertools::Itertools;

use super::meter::Meter;
use super::statistics::Phase;
use super::tuning::unwind as tuning;
use crate::random::Random;
use crate::reconstruct::Record;
use crate::reconstruct::field::{Field, Hop, Position, Side, Spot, pawns};
use crate::reconstruct::rules::puzzle::{ByColour, Colour};
use crate::support::flow_network::FlowNetwork;

/// Hill climbing: the attempt that got furthest is cut at random, and continued in another way.
pub(super) struct Unwinder<'a> {
    start: Past<'a>,
    /// Its moves, the last of the game first.
    best: Vec<Hop>,
    failures: usize,
}

enum Attempt {
    /// It has reached the earlier snapshot. The moves are in the order of play.
    Game(Vec<Hop>),
    /// The moves that were taken back, the last of the game first, until a side had none.
    Stuck(Vec<Hop>),
}

impl<'a> Unwinder<'a> {
    /// Unless there are many captures, which are only put back where they happen to fit.
    pub fn new(field: &'a Field) -> Option<Self> {
        let captures = field.losses(Colour::Black) + field.losses(Colour::White);
        let are_few =
            captures * tuning::PAWNS_PER_CAPTURE <= field.earlier.iter().flatten().count();
        let start = are_few.then(|| Past::new(field))??;
        Some(Self { start, best: Vec::new(), failures: 0 })
    }

    /// Goes on for so much more `work` while `record` has no game, and returns one if it finds one.
    pub fn find_game(&mut self, work: u64, record: &Record, meter: &mut Meter) -> Option<Vec<Hop>> {
        meter.enter(Phase::Unwind);
        let (field, end) = (self.start.field, meter.used() + work);
        let progress = |hops: &[Hop]| {
            hops.len() + field.rows * hops.iter().filter_map(|hop| hop.over()).count()
        };
        while meter.used() < end && record.length().is_none() && !meter.is_spent() {
            let hops = match self.attempt(meter) {
                Attempt::Game(game) => return Some(game),
                Attempt::Stuck(hops) => hops,
            };
            self.failures =
                if progress(&hops) > progress(&self.best) { 0 } else { self.failures + 1 };
            if self.failures > tuning::MOST_FAILURES {
                self.best.clear();
            } else if progress(&hops) >= progress(&self.best) {
                self.best = hops;
            }
        }
        None
    }

    fn attempt(&self, meter: &mut Meter) -> Attempt {
        meter.charge(self.start.field.spot_count());
        let mut hops = self.prefix(&mut meter.random).to_vec();
        let either = Colour::BOTH[meter.random.below(2)];
        let (mut past, mut mover) = self.start.before(&hops, either);
        // Gaps that set out together pile up in front of a wall of pawns, so some attempts see each
        // gap through before the next.
        let (is_one_by_one, mut gap) = (meter.random.chance(0.5), None);
        while !past.is_earlier_snapshot() {
            meter.charge(1 + past.field.spot_count() / tuning::SQUARES_PER_WORK);
            let hop = past.take_back_one(mover, gap, &mut meter.random);
            let Some(hop) = hop.filter(|_| !meter.is_spent()) else { return Attempt::Stuck(hops) };
            hops.push(hop);
            mover = !mover;
            gap =
                gap.filter(|&gap| past.can_enter(mover, gap)).or(is_one_by_one.then_some(hop.to()));
        }
        hops.reverse();
        Attempt::Game(hops)
    }

    /// The best attempt, cut anywhere or, half of the time, more likely near its end.
    fn prefix(&self, random: &mut Random) -> &[Hop] {
        let length = self.best.len();
        let most_cut = if random.chance(0.5) { random.below(length + 1) } else { length };
        &self.best[..length - random.below(most_cut + 1)]
    }
}

/// A position on the way back to the earlier snapshot.
#[derive(Clone)]
struct Past<'a> {
    field: &'a Field,
    position: Position,
    /// With time ignored, a way back for each pawn to an earlier one, and from there to a sink.
    ways: ByColour<FlowNetwork>,
    /// The steps to a spot that are known to be in no such flow.
    is_barred: Vec<ByColour<[bool; 2]>>,
    /// The captured pawns that are still to be put back.
    victims: ByColour<i32>,
    /// What their rows must add up to, for the turns to alternate.
    capture_rows: i32,
}

impl<'a> Past<'a> {
    /// The later snapshot, as if White had moved last.
    fn new(field: &'a Field) -> Option<Self> {
        let (sink, victims) =
            (field.spot_count(), ByColour::new(|colour| field.losses(colour) as i32));
        let mut ways = ByColour::new(|colour| {
            let steps = field.hops(colour).filter(|hop| hop.over().is_none());
            let homes = pawns(&field.earlier, colour).map(|spot| (spot, sink, 1));
            FlowNetwork::new(
                sink + 1,
                steps.map(|hop| (hop.to(), hop.from(), usize::MAX)).chain(homes),
            )
        });
        let has_ways =
            |colour| pawns(&field.later, colour).all(|spot| ways[colour].augment(spot, sink));
        let lead = field.base_moves(Colour::Black) - field.base_moves(Colour::White);
        Colour::BOTH.into_iter().all(has_ways).then(|| Self {
            field,
            position: field.later.clone(),
            ways,
            is_barred: vec![ByColour::default(); sink],
            victims,
            capture_rows: lead + victims[Colour::Black] * (field.rows as i32 - 1),
        })
    }

    /// The position before these `hops`, and the side whose move is to be taken back next. With no
    /// hops, that is the side which is taken to have moved `last`.
    fn before(&self, hops: &[Hop], last: Colour) -> (Self, Colour) {
        let (mut past, last) = (self.clone(), hops.first().map_or(last, |hop| hop.colour));
        past.capture_rows -= i32::from(last == Colour::Black);
        for &hop in hops {
            past.take_back_if(hop, |_| true);
        }
        (past, hops.last().map_or(last, |hop| !hop.colour))
    }

    fn is_earlier_snapshot(&self) -> bool {
        self.position == self.field.earlier && self.capture_rows == 0
    }

    /// A capture if one fits, or else a step into the `gap` that is being seen through, or else any step.
    fn take_back_one(
        &mut self,
        mover: Colour,
        gap: Option<Spot>,
        random: &mut Random,
    ) -> Option<Hop> {
        self.capture(mover, random)
            .or_else(|| {
                let gap = gap.filter(|&gap| self.can_enter(mover, gap))?;
                self.step(mover, Some(gap), random)
            })
            .or_else(|| self.step(mover, None, random))
    }

    fn capture(&mut self, mover: Colour, random: &mut Random) -> Option<Hop> {
        if self.victims[!mover] == 0 {
            return None;
        }
        let (field, gaps) = (self.field, self.position.iter().positions(Option::is_none));
        let jumps = gaps.flat_map(|over| field.jumps_over(mover, over));
        let mut jumps = jumps.filter(|hop| hop.could_have_led_to(&self.position)).collect_vec();
        random.shuffle(&mut jumps);
        jumps.into_iter().find(|&hop| self.take_back_if(hop, Self::has_hope))
    }

    /// Takes back the step of the pawn that has, or has been lent, the highest priority,
    /// into that `gap` if one is given.
    fn step(&mut self, mover: Colour, gap: Option<Spot>, random: &mut Random) -> Option<Hop> {
        let (field, rows_to_go) = (self.field, ByColour::new(|colour| self.rows_to_go(colour)));
        let priority = |spot: Spot| {
            let rows = rows_to_go[self.position[spot]?][field.square(spot).row()];
            Some((tuning::PRIORITY_PER_ROW * rows + random.below(tuning::NOISE) as i32, spot))
        };
        let mut queue: BinaryHeap<_> = field.spots().filter_map(priority).collect();
        let mut waiting = self.position.clone();
        while let Some((priority, spot)) = queue.pop() {
            let Some(colour) = waiting[spot].take() else { continue };
            let first = Side::BOTH[random.below(2)];
            for side in [first, first.opposite()] {
                let is_open = !self.is_barred[spot][colour][side as usize];
                let Some(from) = field.behind(colour, spot, side).filter(|_| is_open) else {
                    continue;
                };
                if self.position[from].is_some() {
                    queue.push((priority - tuning::LOST_IN_LENDING, from));
                } else if colour == mover
                    && gap.is_none_or(|gap| gap == from)
                    && let Some(hop) = field.step(colour, from, side)
                    && self.take_back_if(hop, Self::has_hope)
                {
                    return Some(hop);
                }
            }
        }
        None
    }

    /// The pawns of `colour` that could step back to `spot`, if it were empty.
    fn waiting_for(&self, colour: Colour, spot: Spot) -> impl Iterator<Item = Spot> {
        Side::BOTH.into_iter().filter_map(move |side| {
            let pawn = self.field.ahead(colour, spot, side)?;
            (self.position[pawn] == Some(colour) && !self.is_barred[pawn][colour][side as usize])
                .then_some(pawn)
        })
    }

    fn can_enter(&self, colour: Colour, gap: Spot) -> bool {
        self.position[gap].is_none() && self.waiting_for(colour, gap).next().is_some()
    }

    /// For each row, how far back its pawns may have to go if the pawns keep their order.
    fn rows_to_go(&self, colour: Colour) -> Vec<i32> {
        let (field, mut rows) = (self.field, vec![0; self.field.rows]);
        let [now, earlier] = [&self.position, &field.earlier].map(|position| {
            field.spots_from_far_side(colour).filter(move |&spot| position[spot] == Some(colour))
        });
        for (spot, home) in now.zip(earlier) {
            rows[field.square(spot).row()] =
                field.advance(colour, spot) - field.advance(colour, home);
        }
        rows
    }

    /// Takes `hop` back if every pawn keeps a way home, and the position then `is_wanted`.
    fn take_back_if(&mut self, hop: Hop, is_wanted: fn(&Self) -> bool) -> bool {
        let (colour, sink) = (hop.colour, self.field.spot_count());
        if !self.ways[colour].augment(hop.from(), hop.to()) {
            self.is_barred[hop.to()][colour][hop.side as usize] |= hop.over().is_none();
            return false;
        }
        let before = (self.victims, self.capture_rows);
        hop.take_back(&mut self.position);
        if let Some(over) = hop.over() {
            self.victims[!colour] -= 1;
            self.capture_rows -= self.field.square(over).row() as i32;
            // The victim may need steps that no other pawn did.
            self.is_barred.fill(ByColour::default());
        }
        let goes_on =
            is_wanted(self) && hop.over().is_none_or(|over| self.ways[!colour].augment(over, sink));
        if !goes_on {
            hop.play(&mut self.position);
            self.ways[colour].augment(hop.to(), hop.from());
            (self.victims, self.capture_rows) = before;
        }
        goes_on
    }

    fn has_hope(&self) -> bool {
        self.has_rows_for_captures() && !self.walls_in_a_pawn()
    }

    /// A capture is put back behind some pawn, and among the rows that have yet to change.
    fn has_rows_for_captures(&self) -> bool {
        let (field, position) = (self.field, &self.position);
        let row = |spot: Option<Spot>| spot.map_or(0, |spot| field.square(spot).row() as i32);
        let changes = |&spot: &Spot| position[spot] != field.earlier[spot];
        let (top, bottom) = (row(field.spots().find(changes)), row(field.spots().rfind(changes)));
        let top_black = row(pawns(position, Colour::Black).next());
        let bottom_white = row(position.iter().rposition(|&it| it == Some(Colour::White)));
        let sum = |black, white| {
            self.victims[Colour::Black] * black + self.victims[Colour::White] * white
        };
        (sum(top + 1, top_black + 1)..=sum(bottom_white - 1, bottom - 1))
            .contains(&self.capture_rows)
    }

    /// Whether a pawn that must still move is one to which no chain of steps can bring a gap.
    fn walls_in_a_pawn(&self) -> bool {
        let (field, mut stuck) = (self.field, self.position.clone());
        let mut gaps = stuck.iter().positions(Option::is_none).collect_vec();
        while let Some(gap) = gaps.pop() {
            for colour in Colour::BOTH {
                self.waiting_for(colour, gap)
                    .for_each(|pawn| gaps.extend(stuck[pawn].take().and(Some(pawn))));
            }
        }
        stuck.iter().zip(&field.earlier).any(|(pawn, earlier)| pawn.is_some() && pawn != earlier)
    }
}
