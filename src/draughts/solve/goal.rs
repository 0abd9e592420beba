//! What the attacker plays for.

use super::Stipulation;
use crate::draughts::engine::{Bits, Counting, Engine, Ply, State};

/// What a king counts above a man, where a stipulation counts kings.
const CROWN: i64 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// To leave the defender without a move.
    Win,
    /// That, or to be so many `men` ahead while the defender has no capture. A king counts so many
    /// more for its `crown`.
    Lead { men: i64, crown: i64 },
}

impl Goal {
    /// For the side to move in `root`, which is to win, or else to make the `stipulation`'s gain.
    pub fn new<B: Bits>(root: State<B>, stipulation: Stipulation) -> Self {
        let crown = if stipulation.counts_kings { CROWN } else { 0 };
        let ahead = |gain| Self::Lead { men: lead(root, crown) + i64::from(gain), crown };
        stipulation.gain.map_or(Self::Win, ahead)
    }

    /// Whether the attacker plainly cannot get there with its move in `state`.
    #[inline]
    pub fn is_far<B: Bits>(self, engine: &Engine<B>, state: State<B>) -> bool {
        let is_near =
            || matches!(self, Self::Lead { men, crown } if lead(state, crown) + crown >= men);
        engine.other_has_room(state) && !engine.jumpers(state).any() && !is_near()
    }

    /// Whether a gain has not been made, with the defender to move in `state`.
    #[inline]
    pub fn lacks_its_lead<B: Bits>(self, state: State<B>) -> bool {
        matches!(self, Self::Lead { men, crown } if -lead(state, crown) < men)
    }

    /// Whether a new king would make the gain, with the defender to move in `state`.
    #[inline]
    pub fn lacks_only_a_king<B: Bits>(self, state: State<B>) -> bool {
        matches!(self, Self::Lead { men, crown } if crown - lead(state, crown) >= men)
    }

    /// How many moves the defender has in `state`, or 0 if the goal is reached there.
    #[inline]
    pub fn defences<B: Bits>(
        self,
        engine: &Engine<B>,
        state: State<B>,
        scratch: &mut Vec<Ply<B>>,
    ) -> usize {
        if self != Self::Win && !self.lacks_its_lead(state) && !engine.jumpers(state).any() {
            return 0;
        }
        engine.count(state, Counting::Outcomes, scratch)
    }
}

/// Of the side to move.
#[inline]
fn lead<B: Bits>(State { own, other, kings, .. }: State<B>, crown: i64) -> i64 {
    let more = |pieces: B| i64::from((own & pieces).count()) - i64::from((other & pieces).count());
    more(own | other) + if crown > 0 && kings.any() { crown * more(kings) } else { 0 }
}
