//! Which boards are tried in place of one that fails: its [edits](super::edits), and fresh ones.

use std::time::Duration;

use super::Options;
use super::boards::{Boards, SMALL_SIZE};
use super::edits::{EditKind, KINDS, crops};
use super::judge::{BoardCase, OnBoard};
use super::sketch::Sketch;
use crate::harness::{Budget, Error, Shrinker};

/// With no more White pieces than this, a small board can be followed by eye.
const FEW_WHITES: usize = 6;
const EDITING: Budget = Budget { runs: 150, time: Duration::from_secs(3) };
const LOOKING_AFRESH: Budget = Budget { runs: 30, time: Duration::from_secs(1) };
const LAST_CROP: Budget = Budget { runs: 20, time: Duration::ZERO };
/// The most boards that are drawn afresh, if the best so far is easy to follow and if it is not.
const FRESH_BOARDS: [usize; 2] = [150, 3000];

fn is_easy_to_follow(sketch: &Sketch) -> bool {
    sketch.size <= SMALL_SIZE && sketch.whites.len() <= FEW_WHITES
}

/// The order in which boards are preferred. Pieces that lie closer together can be cropped later.
fn burden(sketch: &Sketch) -> impl Ord + use<> {
    let (low, high) = sketch.bounds();
    let span = high - low;
    let things = 2 * sketch.whites.len() + sketch.kings.len() + sketch.size as usize;
    (!is_easy_to_follow(sketch), things, span.0 + span.1)
}

/// No board is larger than `largest`.
pub(super) fn shrink(
    shrinker: &mut Shrinker<impl OnBoard>,
    options: &Options,
    largest: i32,
) -> Result<(), Error> {
    edit(shrinker, EDITING)?;
    // The same flaw may show on a smaller board that no edit leads to.
    let budget = shrinker.after(LOOKING_AFRESH);
    let largest = largest.min(shrinker.smallest().case().sketch.size.max(SMALL_SIZE));
    for (drawn, sketch) in Boards::for_shrinking(options, largest).enumerate() {
        let most =
            FRESH_BOARDS[usize::from(!is_easy_to_follow(&shrinker.smallest().case().sketch))];
        if drawn >= most || shrinker.has_spent(budget) {
            break;
        }
        if improves(shrinker, sketch)? {
            edit(shrinker, shrinker.after(LOOKING_AFRESH))?;
        }
    }
    edit_by(shrinker, crops, shrinker.after(LAST_CROP)).map(drop)
}

/// Tries `candidate` if the contest could set it, and it is smaller.
fn improves(shrinker: &mut Shrinker<impl OnBoard>, candidate: Sketch) -> Result<bool, Error> {
    let BoardCase { contest, sketch: best, .. } = shrinker.smallest().case();
    // A board that lacks a colour would show another flaw than the one that was found.
    let colours = |sketch: &Sketch| [sketch.kings.is_empty(), sketch.whites.is_empty()];
    let case = contest
        .admitted(candidate)
        .filter(|candidate| colours(candidate) == colours(best) && burden(candidate) < burden(best))
        .and_then(|candidate| BoardCase::new(*contest, candidate))
        .and_then(|case| shrinker.smallest().on(case));
    case.map_or(Ok(false), |case| shrinker.improves(case))
}

/// Applies edits until none helps.
fn edit(shrinker: &mut Shrinker<impl OnBoard>, budget: Budget) -> Result<(), Error> {
    let mut has_helped = true;
    while std::mem::take(&mut has_helped) {
        for kind in KINDS {
            has_helped |= edit_by(shrinker, kind, budget)?;
        }
    }
    Ok(())
}

/// Whether some edit of this `kind` has helped.
fn edit_by(
    shrinker: &mut Shrinker<impl OnBoard>,
    kind: EditKind,
    budget: Budget,
) -> Result<bool, Error> {
    let (mut edits, mut next, mut has_helped) =
        (kind(&shrinker.smallest().case().sketch), 0, false);
    while let Some(edit) = edits.get(next).filter(|_| !shrinker.has_spent(budget)) {
        if improves(shrinker, edit.applied(&shrinker.smallest().case().sketch))? {
            // The list is made anew, and what failed at its start would mostly fail again.
            (edits, next, has_helped) = (kind(&shrinker.smallest().case().sketch), next / 2, true);
        } else {
            next += 1;
        }
    }
    Ok(has_helped)
}
