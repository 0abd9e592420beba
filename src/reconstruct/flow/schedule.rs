//! Reordering the moves: so that the turns alternate, or at random.
//!
//! Two moves must keep their order only if they touch the same square.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::allowance::Allowance;
use super::reshape::shortfall;
use super::timeline::{Time, Timed, Timeline};
use super::tuning::{improve, work};
use crate::random::Random;
use crate::reconstruct::field::Hop;
use crate::reconstruct::puzzle::{ByColour, Colour};

const NONE: u32 = u32::MAX;

/// For each of a sequence of moves, the next move on each of its two or three squares.
fn followers(hops: &[Hop], spots: usize) -> Vec<[u32; 3]> {
    let mut next_on = vec![NONE; spots];
    let mut followers = vec![[NONE; 3]; hops.len()];
    for (index, hop) in hops.iter().enumerate().rev() {
        for (slot, spot) in hop.spots().enumerate() {
            followers[index][slot] = std::mem::replace(&mut next_on[spot], index as u32);
        }
    }
    followers
}

fn present(followers: [u32; 3]) -> impl Iterator<Item = usize> {
    followers.into_iter().filter(|&index| index != NONE).map(|index| index as usize)
}

/// An order of the moves in which the turns alternate as well as could be found.
pub(super) struct Schedule {
    pub hops: Vec<Hop>,
    /// The places in the order where the side to move has to pass.
    pub passes: Vec<usize>,
}

impl Schedule {
    /// Schedules forwards and backwards in turn, each try taking its priorities from the last.
    pub fn of(timeline: &Timeline, allowance: &mut Allowance) -> Self {
        let spots = timeline.field.spot_count();
        let work = work::PER_SCHEDULE + timeline.len() / work::SCHEDULED_MOVES_PER_UNIT;
        let last_mover = !Colour::to_move(timeline.len());
        let mut hops = alternate(&timeline.hops(), spots, Colour::Black);
        let mut best = Self::judged(hops.clone());
        allowance.charge(work);
        // Where the counts do not match, no order avoids these passes.
        let unavoidable = shortfall(timeline.move_counts()).map_or(0, |(_, lack)| lack as usize);
        let mut fruitless = 0;
        let mut is_backwards = true;
        while best.passes.len() > unavoidable
            && fruitless < improve::FRUITLESS_SCHEDULES
            && !allowance.is_spent()
        {
            if is_backwards {
                hops.reverse();
                hops = alternate(&hops, spots, last_mover);
                hops.reverse();
            } else {
                hops = alternate(&hops, spots, Colour::Black);
            }
            is_backwards = !is_backwards;
            allowance.charge(work);
            let next = Self::judged(hops.clone());
            fruitless += 1;
            if next.passes.len() < best.passes.len() {
                (best, fruitless) = (next, 0);
            }
        }
        best
    }

    fn judged(hops: Vec<Hop>) -> Self {
        let previous = [Colour::White].into_iter().chain(hops.iter().map(|hop| hop.colour));
        let passes =
            hops.iter().zip(previous).positions(|(hop, previous)| hop.colour == previous).collect();
        Self { hops, passes }
    }
}

/// List scheduling. A side plays the move that soonest frees a move of the other side.
pub(super) fn alternate(hops: &[Hop], spots: usize, first: Colour) -> Vec<Hop> {
    let followers = followers(hops, spots);
    let mut frees = vec![NONE; hops.len()];
    let mut waits_for = vec![0u8; hops.len()];
    for index in (0..hops.len()).rev() {
        for next in present(followers[index]) {
            let opponent =
                if hops[next].colour == hops[index].colour { frees[next] } else { next as u32 };
            frees[index] = frees[index].min(opponent);
            waits_for[next] += 1;
        }
    }
    let entry = |index: usize| Reverse(u64::from(frees[index]) << 32 | index as u64);
    let mut ready = ByColour::new(|colour| {
        let is_ready = |&index: &usize| waits_for[index] == 0 && hops[index].colour == colour;
        (0..hops.len()).filter(is_ready).map(entry).collect::<BinaryHeap<_>>()
    });
    let mut order = Vec::with_capacity(hops.len());
    let mut mover = first;
    while let Some(Reverse(chosen)) = ready[mover].pop().or_else(|| ready[!mover].pop()) {
        let index = chosen as u32 as usize;
        order.push(hops[index]);
        mover = !hops[index].colour;
        for next in present(followers[index]) {
            waits_for[next] -= 1;
            if waits_for[next] == 0 {
                ready[hops[next].colour].push(entry(next));
            }
        }
    }
    order
}

/// Spreads `hops`, the timeline's moves in a valid order, evenly over time, then shifts each at
/// random between its neighbours. That opens new gaps for repairs to slip through.
pub(super) fn shake(timeline: &mut Timeline, hops: &[Hop], random: &mut Random) {
    let spots = timeline.field.spot_count();
    let spacing = Time::MAX / (hops.len() as Time + 1);
    let mut times = (1..=hops.len() as Time).map(|rank| rank * spacing).collect_vec();
    let followers = followers(hops, spots);
    let mut latest_on = vec![0; spots];
    for (index, hop) in hops.iter().enumerate() {
        let after = hop.spots().map(|spot| latest_on[spot]).max().unwrap_or(0);
        let before = present(followers[index]).map(|next| times[next]).min().unwrap_or(Time::MAX);
        // An eighth is kept clear at each end, so that there is always room to squeeze in.
        let room = (before - after) as usize;
        times[index] = after + (room / 8 + random.below(room / 4 * 3)) as Time;
        hop.spots().for_each(|spot| latest_on[spot] = times[index]);
    }
    timeline.retime(hops.iter().zip(times).map(|(&hop, time)| Timed { time, hop }));
}
