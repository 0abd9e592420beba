//! The cone bound: pawns pass through each other, and each victim goes as far as it can.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::reconstruct::field::{Field, Position, Side, Spot, longest_alternation, pawns};
use crate::reconstruct::puzzle::{ByColour, Colour, place};
use crate::text::counted;

/// An upper bound on the length of any game, or the simple cause why there is none.
pub(in crate::reconstruct) fn cone_bound(field: &Field) -> Result<usize> {
    let cones = Cones::new(field);
    let impossible = |cause| Error::Impossible(cones.describe(cause));
    let most = cones.most_moves(&field.earlier).map_err(impossible)?;
    let least = cones.least_moves(&field.earlier).map_err(impossible)?;
    for colour in Colour::BOTH {
        let losses = field.losses(!colour);
        if most[colour] < losses as i32 {
            return Err(Error::Impossible(format!(
                "{} loses {}, but {colour} cannot make that many captures",
                !colour,
                counted(losses, "pawn")
            )));
        }
    }
    let (black, white) = (Colour::Black, Colour::White);
    if most[black] < least[white] || least[black] > most[white] + 1 {
        let count = |colour| match (least[colour].max(0), most[colour]) {
            (least, most) if least == most => counted(most as usize, "move"),
            (least, most) => format!("{least} to {most} moves"),
        };
        return Err(Error::Impossible(format!(
            "the turns cannot alternate: Black must make {} and White {}, \
             but Black makes as many as White or one more",
            count(black),
            count(white)
        )));
    }
    Ok(longest_alternation(most) as usize)
}

/// Why a position cannot lead to the later snapshot.
#[derive(Clone, Copy, Debug)]
pub(in crate::reconstruct) enum Cause {
    Gained(Colour),
    /// A later pawn that no earlier one is left for.
    Unreachable(Colour, Spot),
    /// An earlier pawn that can neither be captured nor become a later one.
    Stranded(Colour, Spot),
}

pub(in crate::reconstruct) struct Cones<'a> {
    field: &'a Field,
    targets: ByColour<Vec<Spot>>,
    /// The greatest advance at which a pawn from each spot can be captured.
    furthest_capture: ByColour<Vec<Option<i32>>>,
}

impl<'a> Cones<'a> {
    pub fn new(field: &'a Field) -> Self {
        let furthest_capture = ByColour::new(|colour| {
            let mut furthest = vec![None; field.spot_count()];
            for spot in field.spots_from_far_side(colour) {
                let here = field.is_capturable(spot).then(|| field.advance(colour, spot));
                let ahead = Side::BOTH.map(|side| furthest[field.ahead(colour, spot, side)?]);
                furthest[spot] = here.max(ahead[0]).max(ahead[1]);
            }
            furthest
        });
        let targets = ByColour::new(|colour| pawns(&field.later, colour).collect());
        Self { field, targets, furthest_capture }
    }

    /// The most moves that each colour can make on the way from `position` to the later snapshot.
    pub fn most_moves(&self, position: &Position) -> Result<ByColour<i32>, Cause> {
        // Those that gain least from being captured get the first chance to survive.
        self.moves(position, |colour, spot| self.furthest_capture[colour][spot], |value| value)
    }

    fn least_moves(&self, position: &Position) -> Result<ByColour<i32>, Cause> {
        let where_it_stands = |colour: Colour, spot: Spot| {
            self.furthest_capture[colour][spot].map(|_| self.field.advance(colour, spot))
        };
        self.moves(position, where_it_stands, Reverse)
    }

    /// Counts the moves if each victim is captured at the advance `captured_at`. The sets of
    /// pawns that can survive together form a matroid, so choosing them by `priority` is optimal.
    fn moves<K: Ord>(
        &self,
        position: &Position,
        captured_at: impl Fn(Colour, Spot) -> Option<i32>,
        priority: impl Fn(i32) -> K,
    ) -> Result<ByColour<i32>, Cause> {
        let mut moves = ByColour::default();
        for colour in Colour::BOTH {
            let advance = |spot| self.field.advance(colour, spot);
            let targets = &self.targets[colour];
            let mut pawns = pawns(position, colour).collect_vec();
            let losses = pawns.len().checked_sub(targets.len()).ok_or(Cause::Gained(colour))?;
            pawns.sort_by_key(|&pawn| captured_at(colour, pawn).map(&priority));

            let mut matching = Matching::new(self.field, colour, targets);
            let victims = pawns.iter().copied().filter(|&pawn| !matching.add(pawn)).collect_vec();
            if let Some(target) = matching.unmatched_target() {
                return Err(Cause::Unreachable(colour, target));
            }
            for victim in victims {
                moves[colour] +=
                    captured_at(colour, victim).ok_or(Cause::Stranded(colour, victim))?;
            }
            moves[colour] += targets.iter().map(|&target| advance(target)).sum::<i32>();
            moves[colour] -= pawns.into_iter().map(advance).sum::<i32>();
            // A capture gains two rows in one move.
            moves[!colour] -= losses as i32;
        }
        Ok(moves)
    }

    fn describe(&self, cause: Cause) -> String {
        let field = self.field;
        match cause {
            Cause::Gained(colour) => format!(
                "{colour} gains pawns, from {} in the earlier snapshot to {} in the later",
                pawns(&field.earlier, colour).count(),
                self.targets[colour].len()
            ),
            Cause::Unreachable(colour, target) => {
                let in_reach =
                    pawns(&field.earlier, colour).any(|pawn| reaches(field, colour, pawn, target));
                let which = if in_reach { "that is not needed elsewhere " } else { "" };
                let place = place(field.square(target));
                format!("no earlier pawn {which}can reach the later {colour} pawn at {place}")
            }
            Cause::Stranded(colour, pawn) => format!(
                "the earlier {colour} pawn at {} can neither be captured nor become a later pawn",
                place(field.square(pawn))
            ),
        }
    }
}

/// Whether `to` lies in the forward cone of `from`.
fn reaches(field: &Field, colour: Colour, from: Spot, to: Spot) -> bool {
    let (columns, _) = field.square(from).gaps(field.square(to));
    field.advance(colour, to) - field.advance(colour, from) >= columns as i32
}

/// Pairs earlier pawns with later ones, by augmenting paths.
struct Matching<'a> {
    field: &'a Field,
    colour: Colour,
    targets: &'a [Spot],
    taken_by: Vec<Option<Spot>>,
    /// Targets that lead to no free one. A failed search leaves them marked.
    tried: Vec<bool>,
}

impl<'a> Matching<'a> {
    fn new(field: &'a Field, colour: Colour, targets: &'a [Spot]) -> Self {
        let (taken_by, tried) = (vec![None; targets.len()], vec![false; targets.len()]);
        Self { field, colour, targets, taken_by, tried }
    }

    /// Finds `pawn` a target, if that leaves all earlier ones with one too.
    fn add(&mut self, pawn: Spot) -> bool {
        let added = self.augment(pawn);
        if added {
            self.tried.fill(false);
        }
        added
    }

    fn augment(&mut self, pawn: Spot) -> bool {
        let (field, colour, targets) = (self.field, self.colour, self.targets);
        let mut in_reach =
            (0..targets.len()).filter(|&index| reaches(field, colour, pawn, targets[index]));
        let found = in_reach.clone().find(|&index| self.taken_by[index].is_none()).or_else(|| {
            in_reach.find(|&index| {
                !std::mem::replace(&mut self.tried[index], true)
                    && self.taken_by[index].is_some_and(|other| self.augment(other))
            })
        });
        found.inspect(|&index| self.taken_by[index] = Some(pawn)).is_some()
    }

    fn unmatched_target(&self) -> Option<Spot> {
        self.taken_by.iter().position(Option::is_none).map(|index| self.targets[index])
    }
}
