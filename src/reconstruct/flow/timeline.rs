//! The search's state: a set of timed moves, listed on every square that they touch.
//!
//! Turn order is ignored, and the moves need not fit together. Between two consecutive events on
//! a square lies a *span*. Where a span's first event leaves a pawn that its second does not
//! expect, or the second expects one that the first does not leave, there is a *loose end*.
//! A timeline without loose ends is a legal sequence of moves.

use itertools::Itertools;

use crate::random::Random;
use crate::reconstruct::field::{Content, Field, Hop, Position, Side, Spot, content_index};
use crate::reconstruct::rules::puzzle::{ByColour, Colour};

/// Only the order of times matters. The snapshots are at 0 and at `Time::MAX`.
pub(super) type Time = u32;

/// A random offset into `room` that keeps one of its `parts` clear at each end.
pub(super) fn inside(room: Time, parts: usize, random: &mut Random) -> Time {
    let margin = room as usize / parts;
    (margin + random.below(room as usize - 2 * margin)) as Time
}

/// A range of times, both ends included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub first: Time,
    pub last: Time,
}

impl Interval {
    pub const ALWAYS: Self = Self { first: 0, last: Time::MAX };

    pub fn is_empty(self) -> bool {
        self.first > self.last
    }

    pub fn within(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), last: self.last.min(other.last) }
    }

    pub fn after(self, time: Time) -> Self {
        Self { first: self.first.max(time.saturating_add(1)), ..self }
    }

    pub fn before(self, time: Time) -> Self {
        Self { last: self.last.min(time.saturating_sub(1)), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Timed {
    pub time: Time,
    pub hop: Hop,
}

/// What a move, or a snapshot, does to one square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub time: Time,
    pub before: Option<Colour>,
    pub after: Option<Colour>,
    /// `None` for a snapshot.
    pub hop: Option<Hop>,
}

impl Event {
    pub fn timed(self) -> Option<Timed> {
        self.hop.map(|hop| Timed { time: self.time, hop })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Looseness {
    /// A pawn arrives and never leaves.
    Spare,
    /// A pawn leaves that never arrived.
    Missing,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LooseEnd {
    pub spot: Spot,
    /// The span after the event with this index.
    pub span: usize,
    pub colour: Colour,
    pub kind: Looseness,
}

/// How many loose ends a span has, if its first event leaves one thing and its second expects another.
pub(super) fn loose_ends_between(left: Content, expected: Content) -> i32 {
    const BY_CONTENTS: [[i32; 3]; 3] = [[0, 2, 1], [2, 0, 1], [1, 1, 0]];
    BY_CONTENTS[content_index(left)][content_index(expected)]
}

/// What happens on a spot to the pawns of one colour, whatever the time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traffic {
    pub steps: [i16; 2],
    pub jumps: [i16; 2],
    pub victims: i16,
    pub spare: i16,
    pub missing: i16,
}

impl Traffic {
    pub fn is_loose(self) -> bool {
        self.spare + self.missing > 0
    }

    pub fn has_step(self, side: Side) -> bool {
        self.steps[side as usize] > 0
    }

    pub fn has_jump(self, side: Side) -> bool {
        self.jumps[side as usize] > 0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Added(Timed),
    Removed(Timed),
}

impl Change {
    pub fn timed(self) -> Timed {
        let (Self::Added(timed) | Self::Removed(timed)) = self;
        timed
    }
}

#[derive(Clone)]
pub(super) struct Timeline<'a> {
    pub field: &'a Field,
    events: Vec<Vec<Event>>,
    traffic: ByColour<Vec<Traffic>>,
    loose_ends: usize,
    move_counts: ByColour<i32>,
    captures_owed: ByColour<i32>,
    /// The changes since the last commit.
    journal: Vec<Change>,
}

impl<'a> Timeline<'a> {
    /// The two snapshots, with no move between them.
    pub fn new(field: &'a Field) -> Self {
        let snapshots = |spot: Spot| {
            let event = |time, pawn| Event { time, before: pawn, after: pawn, hop: None };
            vec![event(0, field.earlier[spot]), event(Time::MAX, field.later[spot])]
        };
        let mut timeline = Self {
            field,
            events: field.spots().map(snapshots).collect(),
            traffic: ByColour::new(|_| vec![Traffic::default(); field.spot_count()]),
            loose_ends: 0,
            move_counts: ByColour::default(),
            captures_owed: ByColour::new(|colour| field.losses(colour) as i32),
            journal: Vec::new(),
        };
        for spot in field.spots() {
            timeline.count_span(spot, field.earlier[spot], field.later[spot], 1);
        }
        timeline
    }

    /// The timeline with these moves, in this order.
    pub fn playing(field: &'a Field, hops: &[Hop]) -> Self {
        let mut timeline = Self::new(field);
        for (rank, &hop) in (1..).zip(hops) {
            timeline.apply(Change::Added(Timed { time: 1000 * rank, hop }));
        }
        timeline.commit();
        timeline
    }

    pub fn events(&self, spot: Spot) -> &[Event] {
        &self.events[spot]
    }

    /// What stands on each spot at `time`, before any move that is made then.
    pub fn position_at(&self, time: Time) -> Position {
        let content =
            |events: &Vec<Event>| events[events.partition_point(|event| event.time < time)].before;
        self.events.iter().map(content).collect()
    }

    pub fn traffic(&self, colour: Colour) -> &[Traffic] {
        &self.traffic[colour]
    }

    pub fn loose_end_count(&self) -> usize {
        self.loose_ends
    }

    pub fn move_counts(&self) -> ByColour<i32> {
        self.move_counts
    }

    pub fn len(&self) -> usize {
        (self.move_counts[Colour::Black] + self.move_counts[Colour::White]) as usize
    }

    /// How many pawns `colour` has yet to lose; negative if it has lost too many.
    pub fn captures_owed(&self, colour: Colour) -> i32 {
        self.captures_owed[colour]
    }

    pub fn loose_end_count_at(&self, spot: Spot) -> usize {
        let traffic = Colour::BOTH.map(|colour| self.traffic[colour][spot]);
        traffic.iter().map(|traffic| (traffic.spare + traffic.missing) as usize).sum()
    }

    pub fn loose_ends_at(&self, spot: Spot) -> impl Iterator<Item = LooseEnd> {
        let events = if self.loose_end_count_at(spot) > 0 { self.events(spot) } else { &[] };
        let spans =
            events.windows(2).enumerate().filter(|(_, pair)| pair[0].after != pair[1].before);
        spans.flat_map(move |(span, pair)| {
            [(pair[0].after, Looseness::Spare), (pair[1].before, Looseness::Missing)]
                .into_iter()
                .filter_map(move |(pawn, kind)| Some(LooseEnd { spot, span, colour: pawn?, kind }))
        })
    }

    pub fn moves_touching(&self, spot: Spot) -> impl Iterator<Item = Timed> {
        self.events[spot].iter().filter_map(|event| event.timed())
    }

    /// Each capture of a pawn of this colour, with the spot where it happens.
    pub fn captures_of(&self, victim: Colour) -> impl Iterator<Item = (Spot, Timed)> {
        let spots = self.field.spots().filter(move |&spot| self.traffic[victim][spot].victims > 0);
        spots.flat_map(move |spot| {
            let is_capture =
                move |timed: &Timed| timed.hop.colour != victim && timed.hop.over() == Some(spot);
            self.moves_touching(spot).filter(is_capture).map(move |timed| (spot, timed))
        })
    }

    /// Every move, in the order of time.
    pub fn moves(&self) -> Vec<Timed> {
        let mut moves = Vec::with_capacity(self.len());
        for spot in self.field.spots() {
            moves.extend(self.moves_touching(spot).filter(|timed| timed.hop.from() == spot));
        }
        moves.sort_unstable_by_key(|timed| (u64::from(timed.time) << 32) + timed.hop.from() as u64);
        moves
    }

    pub fn hops(&self) -> Vec<Hop> {
        self.moves().into_iter().map(|timed| timed.hop).collect()
    }

    /// Gives all moves new times, which must keep their order on each square, and commits.
    pub fn retime(&mut self, moves: impl IntoIterator<Item = Timed>) {
        let mut next_event = vec![1; self.events.len()];
        for Timed { time, hop } in moves {
            for spot in hop.spots() {
                let event = &mut self.events[spot][next_event[spot]];
                debug_assert_eq!(event.hop, Some(hop));
                event.time = time;
                next_event[spot] += 1;
            }
        }
        self.commit();
    }

    /// Makes the change, unless the move's time is taken or the move to remove is not there.
    /// Either only leaves a loose end for a later repair.
    pub fn apply(&mut self, change: Change) {
        let Timed { time, hop } = change.timed();
        let is_possible = match change {
            Change::Added(_) => hop.spots().all(|spot| self.find(spot, time).is_err()),
            Change::Removed(_) => self
                .find(hop.from(), time)
                .is_ok_and(|index| self.events[hop.from()][index].hop == Some(hop)),
        };
        if is_possible {
            self.perform(change);
            self.journal.push(change);
        }
    }

    /// On each square within `radius` of `centre`, erases up to `reach` moves before `time`, and as
    /// many after it.
    pub fn erase_around(&mut self, centre: Spot, time: Time, radius: usize, reach: usize) {
        let field = self.field;
        let is_near = |&spot: &Spot| {
            let (columns, rows) = field.square(spot).gaps(field.square(centre));
            columns.max(rows) <= radius
        };
        for spot in field.spots().filter(is_near) {
            let events = self.events(spot);
            let middle = events.partition_point(|event| event.time < time);
            let near = &events[middle.saturating_sub(reach)..(middle + reach).min(events.len())];
            for timed in near.iter().filter_map(|event| event.timed()).collect_vec() {
                self.apply(Change::Removed(timed));
            }
        }
    }

    pub fn journal(&self) -> &[Change] {
        &self.journal
    }

    pub fn commit(&mut self) {
        self.journal.clear();
    }

    /// Commits the changes since the last commit if they are good, and undoes them otherwise.
    pub fn keep_if(&mut self, is_good: bool) {
        if !is_good {
            self.roll_back_to(0);
        }
        self.commit();
    }

    /// Undoes all but the first `kept` changes since the last commit.
    pub fn roll_back_to(&mut self, kept: usize) {
        for change in self.journal.split_off(kept).into_iter().rev() {
            self.perform(match change {
                Change::Added(timed) => Change::Removed(timed),
                Change::Removed(timed) => Change::Added(timed),
            });
        }
    }

    fn find(&self, spot: Spot, time: Time) -> Result<usize, usize> {
        self.events[spot].binary_search_by_key(&time, |event| event.time)
    }

    fn perform(&mut self, change: Change) {
        let Timed { time, hop } = change.timed();
        let (mover, side) = (hop.colour, hop.side as usize);
        let sign = if matches!(change, Change::Added(_)) { 1 } else { -1 };
        let mut edit = |spot, before, after| {
            self.edit(spot, Event { time, before, after, hop: Some(hop) }, sign);
        };
        edit(hop.from(), Some(mover), None);
        edit(hop.to(), None, Some(mover));
        if let Some(over) = hop.over() {
            edit(over, Some(!mover), None);
            self.traffic[mover][hop.from()].jumps[side] += sign;
            self.traffic[!mover][over].victims += sign;
            self.captures_owed[!mover] -= i32::from(sign);
        } else {
            self.traffic[mover][hop.from()].steps[side] += sign;
        }
        self.move_counts[mover] += i32::from(sign);
    }

    /// Inserts `event` if `sign` is 1, and removes it if it is -1.
    fn edit(&mut self, spot: Spot, event: Event, sign: i16) {
        let (Ok(index) | Err(index)) = self.find(spot, event.time);
        let events = &mut self.events[spot];
        if sign < 0 {
            events.remove(index);
        }
        let (left, expected) = (events[index - 1].after, events[index].before);
        if sign > 0 {
            events.insert(index, event);
        }
        self.count_span(spot, left, expected, -sign);
        self.count_span(spot, left, event.before, sign);
        self.count_span(spot, event.after, expected, sign);
    }

    fn count_span(
        &mut self,
        spot: Spot,
        left: Option<Colour>,
        expected: Option<Colour>,
        sign: i16,
    ) {
        if left == expected {
            return;
        }
        if let Some(colour) = left {
            self.traffic[colour][spot].spare += sign;
            self.loose_ends = self.loose_ends.wrapping_add_signed(sign.into());
        }
        if let Some(colour) = expected {
            self.traffic[colour][spot].missing += sign;
            self.loose_ends = self.loose_ends.wrapping_add_signed(sign.into());
        }
    }
}

#[cfg(test)]
impl Timeline<'_> {
    /// Whether the rules let the moves, in their order, lead from one snapshot to the other.
    pub fn replays(&self) -> bool {
        let mut position = self.field.earlier.clone();
        let play = |hop: Hop| hop.is_legal_in(&position).then(|| hop.play(&mut position));
        self.hops().into_iter().map(play).all(|played| played.is_some())
            && position == self.field.later
    }
}

/// The field of a playout with some captures, and its moves.
#[cfg(test)]
pub(super) fn playout(seed: u64) -> (Field, Vec<Hop>) {
    use crate::reconstruct::{Playout, generate};

    let playout = Playout { seed, captures: 0.5, ..Playout::new(10, 10, 10, 70) };
    let (puzzle, game) = generate(&playout).unwrap();
    let field = Field::of(&puzzle);
    let hop = |(ply, &next)| {
        field.hops(Colour::to_move(ply)).find(|&hop| field.game([hop]).moves() == [next]).unwrap()
    };
    let hops = game.moves().iter().enumerate().map(hop).collect();
    (field, hops)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black steps, White steps in its way, and Black captures.
    fn capture() -> (Field, [Hop; 3]) {
        let field = Field::drawn(".W.. .... .... ..B.", "...B .... .... ....");
        let hops = [((2, 3), (1, 2)), ((1, 0), (2, 1)), ((1, 2), (3, 0))];
        let hops = hops.map(|(from, to)| field.hop(from, to));
        (field, hops)
    }

    #[test]
    fn only_a_legal_order_has_no_loose_end() {
        let (field, [black, white, jump]) = capture();
        let loose = |hops: &[Hop]| Timeline::playing(&field, hops).loose_end_count();
        assert_eq!(loose(&[]), 3);
        assert_eq!(loose(&[black, white, jump]), 0);
        assert_eq!(loose(&[white, black, jump]), 0);
        // The victim is missing at the jump, and spare once it has come.
        assert_eq!(loose(&[black, jump, white]), 2);
    }

    #[test]
    fn a_bad_change_is_undone_with_all_its_counts() {
        let (field, hops) = capture();
        let mut timeline = Timeline::playing(&field, &hops);
        timeline.apply(Change::Removed(timeline.moves()[2]));
        assert_eq!((timeline.loose_end_count(), timeline.captures_owed(Colour::White)), (3, 1));
        timeline.keep_if(false);
        assert_eq!((timeline.loose_end_count(), timeline.captures_owed(Colour::White)), (0, 0));
        assert_eq!(timeline.hops(), hops);
        assert_eq!(timeline.position_at(Time::MAX), field.later);
    }
}
