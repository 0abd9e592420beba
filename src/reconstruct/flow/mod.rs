//! The flow search: a local search for long games on boards of any size.
//!
//! Its state is a [timeline] of moves that need not fit together yet. [Repairs](repair) reroute one
//! pawn at a time, and soon make most timelines legal; the [walk] also manages dense captures, and
//! [unwinding](unwind) pawns that tunnel. The result is [scheduled](schedule) into turns and
//! [lengthened](improve), and the search restarts when that stalls.
//! `docs/internals/reconstruction.md` has an example.

mod improve;
mod meter;
mod repair;
mod schedule;
mod statistics;
mod timeline;
mod tuning;
mod unwind;
mod walk;
mod wander;

use self::improve::{Until, improve};
use self::meter::Meter;
use self::repair::{Ambition, connect};
use self::statistics::Phase;
pub use self::statistics::Statistics;
use self::timeline::Timeline;
use self::unwind::Unwinder;
use self::wander::Wanderer;
use super::Record;
use super::field::Field;
use crate::error::Result;

/// How a search begins. Two that run side by side should differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strategy {
    /// With near captures, which soon give some game.
    NearCaptures,
    /// With the walk until there is some game, and then with far captures.
    FarCaptures,
}

/// Walks until `record` has a game, whoever found it, or for about as long as that mostly takes.
pub(super) fn find_any_game(
    field: &Field,
    record: &Record,
    statistics: &Statistics,
    seed: u64,
    budget: Option<u64>,
) -> Result<()> {
    let usual = (tuning::attempt::OPENING_PER_SQUARE * field.spot_count()) as u64;
    let (limit, budget) = (record.limit_or_first_answer(), budget.unwrap_or(usual).min(usual));
    Wanderer::new(field)
        .find_any_game(record, &mut Meter::new(seed, &limit, Some(budget), statistics))
}

/// Offers ever longer games to `record`, until its limit is reached or `budget` is spent.
pub(super) fn search(
    field: &Field,
    record: &Record,
    statistics: &Statistics,
    strategy: Strategy,
    seed: u64,
    budget: Option<u64>,
) -> Result<()> {
    let meter = &mut Meter::new(seed, &record.limit, budget, statistics);
    let (mut wanderer, mut unwinder) = (Wanderer::new(field), None);
    let mut ambition = match strategy {
        Strategy::NearCaptures => Ambition::Modest,
        Strategy::FarCaptures => Ambition::Furthest,
    };
    if strategy == Strategy::FarCaptures {
        wanderer.find_any_game(record, meter)?;
    }
    while !meter.is_spent() {
        let (length_before, work_before) = (record.length(), meter.used());
        // Far captures make the longest games, but are the slowest to fit together. So any game
        // comes first, and near captures are also the way out where far ones do not work.
        let is_first = length_before.is_none() && ambition == Ambition::Modest;
        let until = if is_first { Until::FirstGame } else { Until::Stalled };
        let mut timeline = Timeline::new(field);
        meter.enter(Phase::Connect);
        meter.charge(field.spot_count());
        let most_waste =
            if is_first { tuning::attempt::LITTLE_WASTE } else { tuning::attempt::MUCH_WASTE };
        let is_whole = connect(&mut timeline, ambition, most_waste, meter);
        let has_game = is_whole && improve(&mut timeline, record, until, meter)?;
        let is_too_far = !has_game && ambition == Ambition::Furthest;
        ambition = if is_too_far { Ambition::Modest } else { Ambition::Furthest };
        if has_game && is_first {
            continue;
        }
        if has_game && record.length() > length_before {
            wanderer.move_to(timeline);
        }
        let share = if has_game { 1 } else { tuning::attempt::WALKING_PER_FAILURE };
        let turn = share * (meter.used() - work_before);
        if record.length().is_none()
            && let Some(unwinder) = unwinder.get_or_insert_with(|| Unwinder::new(field))
            && let Some(hops) =
                unwinder.find_game(tuning::attempt::UNWINDING_PER_WALKING * turn, record, meter)
        {
            meter.offer(field.game(hops.iter().copied()), record)?;
            let mut timeline = Timeline::playing(field, &hops);
            improve(&mut timeline, record, Until::Stalled, meter)?;
            wanderer.move_to(timeline);
        }
        let turn_ends = meter.used() + turn;
        while meter.used() < turn_ends && !meter.is_spent() {
            wanderer.wander(record, meter)?;
        }
    }
    Ok(())
}
